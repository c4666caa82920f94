//! Decides which of the inbox's returns count.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::form_origins::FormHistory;
use super::intake::{Intake, take_in};
use super::judging::{FormFault, FormVerdict, InboxItem, Judge, MissingForm};
use super::lapses::{OrderlessMail, ignore_untouched, untouched};
use super::lines::{FormInForce, add_up, settle_answers};
use super::lines_mail::{LinesMail, Standing};
use super::return_files::ReturnFiles;
use super::screening::{drop_former_players, screen, set_aside_from_others, spoil_twins};
use super::silence::{name_suspects, no_return};
use super::sorted::{Returned, SortedReturns};
use crate::base::{Awaits, Code, Name, Place, Problem, Severity};
use crate::formats::name_of;
use crate::game::campaign::{CampaignData, Player};
use crate::mail::Postmark;
use crate::mail::compose::receipt::Rejection;
use crate::mail::unpack::Inbox;
use crate::player::form::Form;
use crate::tables::Strictness;

pub fn sort(inbox: Inbox, history: &FormHistory, files: &ReturnFiles) -> SortedReturns {
    let campaign = &history.now.campaign;
    let players = Player::all(&campaign.state);
    let judge = Judge { campaign, players: &players, history };
    let Intake { items: mut all, lines, mail_texts, mails_from, for_other_months, read } =
        take_in(inbox.deliveries, &judge, files);
    let mut sorted = SortedReturns { mail_texts, mails_from, for_other_months, ..SortedReturns::default() };
    (sorted.read, sorted.files) = read.into_iter().unzip();
    sorted.read.dedup();
    let mut sorter = Sorter { campaign, files, sorted, unread: Vec::new() };
    for (item, warning) in drop_former_players(&mut all, campaign) {
        // A text file is read only if it is named for a player, and a leaver's has to go to the archive all the same.
        if !sorter.sorted.read.contains(&item.path) {
            sorter.sorted.read.push(item.path);
        }
        sorter.sorted.problems.push(warning);
    }
    sorter.sorted.problems.dedup();
    if files.in_folder {
        sorter.sorted.problems.extend(screen(&mut all, campaign));
    }
    sorter.take_lines(lines, &players, history);
    set_aside_from_others(&mut all, campaign);
    ignore_untouched(&mut all, campaign);
    if files.in_folder {
        spoil_twins(&mut all);
    }
    let silent = name_suspects(&mut all, &judge, &sorter.sorted.heard_from());
    sorter.drop_earlier(&mut all);
    sorter.drop_faults_that_lines_follow(&mut all);
    let mut lapses = Vec::new();
    let forms = sorter.gather(all, &mut lapses);
    sorter.sorted.problems.extend(inbox.passed_over);
    // In a campaign's folder the roll call gives these warnings, since it knows who need not write.
    if !files.in_folder {
        for player in silent {
            sorter.sorted.problems.push(no_return(player, campaign, sorter.sorted.has_written(&player.name)));
        }
    }
    forms.into_iter().for_each(|(name, forms)| sorter.take(&name, forms));
    sorter.add_up_lines();
    sorter.release_what_is_put_right();
    sorter.release_answered_forms();

    let mut sorted = sorter.sorted;
    let alone =
        sorted.returns.iter().filter(|it| !sorted.lines_of(&it.player.name).any(LinesMail::is_to_be_added));
    let warnings: Vec<Problem> = alone.filter_map(|it| untouched(&it.player.name, &it.form)).collect();
    sorted.problems.extend(warnings);
    let by_form = sorted.counting().map(|it| (it.player.name.clone(), it.postmark.as_ref()));
    let by_lines =
        sorted.lines.iter().filter(|mail| mail.has_requests() && mail.standing == Standing::Counts);
    let counted = by_form.chain(by_lines.map(|mail| (Name::new(&mail.player), mail.postmark.as_ref())));
    sorted.lapses = OrderlessMail::to_tell(lapses, &counted.collect());
    sorted
}

struct Sorter<'a> {
    campaign: &'a CampaignData,
    files: &'a ReturnFiles,
    sorted: SortedReturns,
    /// The index and mail of each problem about something unread that was surely meant to bring orders.
    unread: Vec<(usize, Postmark)>,
}

impl Sorter<'_> {
    /// Puts each player's mails together, after any that the archive's record gives, and settles whether each is confirmed.
    fn take_lines(&mut self, mut fresh: Vec<LinesMail>, players: &[Player], history: &FormHistory) {
        let mut recorded = self.files.lines.clone();
        recorded
            .iter_mut()
            .for_each(|mail| mail.player = history.todays_name(&Name::new(&mail.player)).to_string());
        fresh.retain(|mail| self.files.is_replay || recorded.iter().all(|it| it.key != mail.key));
        for player in players {
            for mut mail in recorded.extract_if(.., |mail| mail.is_from(&player.name)) {
                let renames = history.origin(mail.edition.as_deref()).renames_for(player, self.campaign);
                mail.lines.iter_mut().for_each(|line| line.follow(&renames));
                self.sorted.lines.push(mail);
            }
            let mut theirs: Vec<LinesMail> =
                fresh.extract_if(.., |mail| mail.is_from(&player.name)).collect();
            settle_answers(&mut theirs, &player.name, history);
            let is_taken = |mail: &&mut LinesMail| {
                (mail.is_collected || self.files.is_collecting) && mail.standing != Standing::Declined
            };
            for mail in theirs.iter_mut().filter(is_taken) {
                if mail.awaits_ok() && !mail.is_collected {
                    let cause = format!(
                        "{} has not confirmed these lines, and they are collected all the same",
                        player.name
                    );
                    let cure = "if they may not be theirs, or not for this month, delete their rows in the new workbook";
                    self.sorted.problems.push(Problem::warning(
                        Code::Unconfirmed,
                        Place::file(&mail.file),
                        cause,
                        cure,
                    ));
                }
                mail.standing = Standing::Counts;
            }
            self.sorted.lines.append(&mut theirs);
        }
        for mail in recorded.iter().filter(|mail| mail.is_to_be_added()) {
            let cause = format!(
                "{}'s lines counted when the month was resolved, and nobody now has that Player",
                mail.player
            );
            let cure = "put their name back; or add --anyway to go on without them";
            let lost = Problem::warning(Code::ReturnLost, Place::file(&mail.file), cause, cure);
            self.sorted.problems.push(lost.holding(Awaits::Referee));
        }
    }

    /// Drops each form that can't be read, if its player has since given their orders in lines instead.
    fn drop_faults_that_lines_follow(&mut self, all: &mut Vec<InboxItem>) {
        all.retain(|item| {
            if item.form.is_ok() || !item.is_a_return() {
                return true;
            }
            let (Some(player), Some(date)) = (item.player, item.date()) else { return true };
            let is_later =
                |mail: &&LinesMail| mail.is_a_return() && mail.arrival.is_some() && mail.is_later_than(date);
            let Some(later) = self.sorted.lines_of(&player.name).find(is_later) else { return true };
            let cause = format!(
                "this can't be used, and {} has since sent lines in {}",
                player.name,
                name_of(&later.file)
            );
            let warning =
                Problem::warning(Code::EarlierReturn, Place::file(&item.file), cause, "nothing need be done");
            self.sorted.problems.push(warning);
            false
        });
    }

    /// Sets aside the lines that a form has replaced, and each form that a `Start again` has.
    fn add_up_lines(&mut self) {
        let SortedReturns { returns, collected, lines, problems, outranked, .. } = &mut self.sorted;
        for mails in lines.chunk_by_mut(|one, next| one.player == next.player) {
            let name = Name::new(&mails[0].player);
            let place = returns.iter().position(|it| it.player.name == name);
            let returned =
                place.map(|place| &returns[place]).or(collected.iter().find(|it| it.player.name == name));
            let form = returned.map(|it| FormInForce {
                round: self.files.rank_of(&it.path),
                delivery: it.delivery,
                digest: it.form.digest(),
                postmark: it.postmark.as_ref(),
                is_untouched: it.form.is_untouched(),
                is_collected: place.is_none(),
            });
            let mut replaced = Vec::new();
            if !add_up(mails, form)
                && let Some(dropped) = place.map(|place| returns.remove(place))
            {
                outranked.push((dropped.path, dropped.form.digest().into()));
                replaced.push(dropped.file);
            }
            let is_news =
                |mail: &&LinesMail| mail.arrival.is_some() && !mail.is_collected && mail.has_requests();
            let mails = mails.iter().filter(|mail| mail.standing == Standing::Replaced).filter(is_news);
            for file in replaced.into_iter().chain(mails.map(|mail| mail.file.clone())) {
                let cause = format!(
                    "the orders in this no longer count, since a form or a \"Start again\" of {name}'s comes after it"
                );
                let cure = "a form that is not in a mail comes after every mail, so if these lines are the later, paste \
                            them into a text file named for their player";
                problems.push(Problem::warning(Code::EarlierReturn, Place::file(file), cause, cure));
            }
        }
    }

    /// Lifts the hold of each unread item whose player has since sent a sound return.
    fn release_what_is_put_right(&mut self) {
        let SortedReturns { returns, collected, lines, problems, .. } = &mut self.sorted;
        for (place, problem) in problems.iter_mut().enumerate().filter(|it| it.1.code != Code::DoubledReturn)
        {
            let Some(Awaits::Player(name)) = &problem.awaits else { continue };
            let own = self.unread.iter().find(|unread| unread.0 == place).map(|(_, postmark)| postmark);
            let is_put_right = match returns.iter().chain(&*collected).find(|it| it.player.name == *name) {
                // A form that is just as it went out may be the wrong copy, and so the same mishap again.
                Some(Returned { form, .. }) if form.is_untouched() => own.is_none(),
                Some(Returned { postmark: Some(form), .. }) => own.is_none_or(|own| form.is_later_than(own)),
                Some(_) => true,
                None => self.campaign.has_return_from(name),
            };
            let mut by_lines = lines.iter().filter(|mail| mail.is_from(name) && mail.is_a_return());
            if is_put_right || by_lines.any(|mail| own.is_none_or(|own| mail.is_later_than(own))) {
                problem.awaits = None;
            }
        }
    }

    /// Marks each form whose player has written since the receipt that told of its unread words, just as for a slip.
    fn release_answered_forms(&mut self) {
        let SortedReturns { returns, lines, .. } = &mut self.sorted;
        for Returned { player, path, form, .. } in returns {
            let (digest, round) = (form.digest_with_words(), self.files.rank_of(path));
            let mut mails =
                lines.iter().filter(|it| it.is_from(&player.name) && it.standing == Standing::Counts);
            form.is_answered_for = mails.any(|mail| mail.follows.contains(&digest) || mail.round > round);
        }
    }

    /// Drops each return whose player has sent a later one. Only a return that can be read takes another's place.
    fn drop_earlier(&mut self, all: &mut Vec<InboxItem>) {
        let rank = |item: &InboxItem| self.files.rank_of(&item.path);
        let is_later = |new: &InboxItem, old: &InboxItem| {
            let by_postmark = || self.files.in_folder && new.is_later_than(old.date());
            if rank(new) == rank(old) { by_postmark() } else { rank(new) > rank(old) }
        };
        let mut place = 0;
        while let Some(old) = all.get(place) {
            let name = if old.is_a_return() { old.player.map(|player| &player.name) } else { None };
            let is_theirs =
                |new: &InboxItem| new.form.is_ok() && new.player.map(|player| &player.name) == name;
            let later = (0..all.len()).filter(|&new| is_theirs(&all[new]) && is_later(&all[new], old));
            let last =
                || later.reduce(|one, other| if is_later(&all[other], &all[one]) { other } else { one });
            let Some((name, last)) = name.and_then(|name| Some((name, last()?))) else {
                place += 1;
                continue;
            };
            let [was, is] = [old, &all[last]].map(|item| item.form.as_ref().ok().map(Form::digest));
            if rank(old) < rank(&all[last]) {
                self.sorted.outranked.extend(was.map(|digest| (old.path.clone(), digest.into())));
            }
            // The file that a row of the Returns sheet came from still counts, until that row is deleted.
            let is_collected =
                self.campaign.returns.iter().any(|row| row.player == *name && Some(&*row.digest) == was);
            if is_collected && !self.files.outrank_collected && was != is {
                place += 1;
                continue;
            } else if was != is && !self.campaign.has_return_from(name) {
                let later = name_of(&all[last].file);
                let cause = format!("{name} has since sent {later}, which counts in place of this");
                let cure = "to have this one count, move the later one out of the way";
                let warning = Problem::warning(Code::EarlierReturn, Place::file(&old.file), cause, cure);
                self.sorted.problems.push(warning);
                all[last].is_second_thought = true;
            }
            all.remove(place);
        }
    }

    /// Returns each player's different forms. Mails with no form are added to `lapses`, and all else is reported.
    fn gather(
        &mut self,
        all: Vec<InboxItem>,
        lapses: &mut Vec<(Name, OrderlessMail)>,
    ) -> BTreeMap<Name, Vec<Returned>> {
        let mut forms: BTreeMap<Name, Vec<Returned>> = BTreeMap::new();
        for item in all {
            let postmark = item.date().cloned();
            let InboxItem { delivery, path, player, form, origin, is_second_thought, .. } = item;
            match (player, form) {
                (Some(player), Ok(form)) => {
                    let theirs = forms.entry(player.name.clone()).or_default();
                    let same = theirs.iter().position(|old| old.form.digest() == form.digest());
                    let file = path.display().to_string();
                    let returned = Returned {
                        player: player.clone(),
                        path,
                        file,
                        form,
                        origin,
                        rows_kept: 0,
                        postmark,
                        delivery,
                    };
                    match same {
                        None => theirs.push(returned),
                        // The earlier return may share a file with another player's, and so be met again by `redo`.
                        Some(same) if is_second_thought => theirs[same] = returned,
                        Some(_) => {}
                    }
                }
                (None, Ok(_)) => {}
                (_, Err(FormFault { problems, verdict: FormVerdict::Rejected(rejection) })) => {
                    self.reject(player, path, problems, rejection)
                }
                (_, Err(FormFault { problems, verdict })) => {
                    for mut problem in problems {
                        if let (Some(player), Some(awaits)) = (player, &mut problem.awaits) {
                            *awaits = Awaits::Player(player.name.clone());
                        }
                        if let Some(postmark) = &postmark
                            && let FormVerdict::Lacking(MissingForm::Unopened(_) | MissingForm::Untouched) =
                                verdict
                        {
                            self.unread.push((self.sorted.problems.len(), postmark.clone()));
                        }
                        self.sorted.problems.push(problem);
                    }
                    if let (Some(player), Some(postmark), FormVerdict::Lacking(lack)) =
                        (player, postmark, verdict)
                    {
                        lapses.push((player.name.clone(), OrderlessMail { path, postmark, lack }));
                    }
                }
            }
        }
        forms
    }

    fn reject(
        &mut self,
        player: Option<&Player>,
        path: PathBuf,
        mut problems: Vec<Problem>,
        rejection: Rejection,
    ) {
        let is_collected = player.is_some_and(|player| self.campaign.has_return_from(&player.name));
        let is_lenient = self.files.strictness == Strictness::Lenient;
        let may_wait = self.files.in_folder && (is_collected || is_lenient);
        // A path that was mistyped is the referee's slip, and no player's.
        // `redo` sees for itself whether each return of the archive that counted still does.
        let is_archived = self.files.is_replay && !self.files.is_given_now(&path);
        let is_excusable =
            |problem: &Problem| problem.is_error() && (is_archived || problem.code != Code::CannotRead);
        for problem in problems.iter_mut().filter(|problem| is_excusable(problem)) {
            if may_wait || is_archived {
                problem.severity = Severity::Warning;
                problem.append(", so it is set aside");
            } else if self.files.in_folder && !self.files.is_replay {
                problem.help += "; or go on without it, by `hexreeve turn --lenient`";
            }
        }
        self.sorted.problems.extend(problems);
        if let Some(player) = player {
            self.sorted.rejected.insert(player.name.clone(), (path, rejection));
        }
    }

    /// Accepts a player's return. If there are two different ones, nothing shows which is meant, so neither counts.
    fn take(&mut self, name: &Name, mut forms: Vec<Returned>) {
        let collected = self.campaign.returns.iter().find(|row| row.player == *name);
        let is_collected =
            |new: &mut Returned| collected.is_some_and(|old| *old.digest == *new.form.digest());
        self.sorted.collected.extend(forms.extract_if(.., is_collected));
        let collected = if self.files.outrank_collected { None } else { collected };
        let (first, cure, seconds) = match (collected, &forms[..]) {
            (Some(old), _) => (
                &*old.file,
                format!(
                    "to take the new one instead, delete {name}'s row on the Returns sheet of the -orders workbook"
                ),
                &forms[..],
            ),
            (None, [first, seconds @ ..]) if !seconds.is_empty() => {
                let cure = if seconds.iter().any(|second| second.path == first.path) {
                    "save the one that you want by itself, and move the file that has both out of the way"
                } else {
                    "move the one that you don't want out of the way"
                };
                (first.form.file.as_str(), cure.into(), seconds)
            }
            (None, _) => return self.sorted.returns.extend(forms),
        };
        let taken = if collected.is_some() { ", which you have collected," } else { "" };
        for second in seconds {
            let file = &second.form.file;
            let cause = format!("{name} has sent two different returns, {first}{taken} and {file}");
            let is_by_mail = forms.iter().all(|returned| returned.postmark.is_some());
            let is_lenient = self.files.strictness == Strictness::Lenient;
            let problem = Problem::error(Code::DoubledReturn, Place::file(file), cause, &cure);
            // Only the referee can have put a bare file there, so that is theirs to move.
            self.sorted.problems.push(match collected {
                Some(_) if self.files.in_folder => {
                    let help = format!("{cure}; with --anyway, the one that you collected stands");
                    Problem { help, ..problem.into_warning() }.holding(Awaits::Player(name.clone()))
                }
                None if self.files.in_folder && is_by_mail && is_lenient => {
                    let cause = format!("{}, so neither counts", problem.message);
                    problem.into_warning().with_cause(cause)
                }
                None if is_by_mail => problem,
                _ => problem.holding(Awaits::Referee),
            });
            let rejection = if collected.is_some() { Rejection::Collected } else { Rejection::Doubled };
            self.sorted.rejected.insert(name.clone(), (second.path.clone(), rejection));
        }
    }
}

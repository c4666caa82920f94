//! Decides which of the inbox's returns count.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::form_origins::{FormHistory, FormOrigin};
use super::judging::{FormFault, FormVerdict, InboxItem, Judge, MissingForm};
use super::lapses::{OrderlessMail, ignore_untouched, untouched};
use super::mail_texts::{self, IncomingMail, MailText};
use super::return_files::ReturnFiles;
use super::screening::{is_sent_draft, mailed_fault, screen, set_aside_from_others, spoil_twins};
use super::silence::{name_suspects, no_return};
use crate::base::{Awaits, Code, Name, Place, Problem, Severity};
use crate::formats::name_of;
use crate::game::campaign::{CampaignData, Player};
use crate::mail::compose::receipt::Rejection;
use crate::mail::unpack::Inbox;
use crate::mail::{Author, Postmark};
use crate::player::form::Form;
use crate::tables::Strictness;

/// A return that counts.
pub struct Returned {
    pub player: Player,
    pub path: PathBuf,
    /// The return's path as text.
    pub file: String,
    /// The form as it was typed, with the names that it went out with.
    pub form: Form,
    pub origin: FormOrigin,
    /// The number of rows that the referee has typed for the player and that stand beside the return.
    pub rows_kept: usize,
    /// The postmark of the mail that dates the return, if it came in a mail.
    postmark: Option<Postmark>,
}

/// The contents of the inbox, sorted into the returns that count and everything else.
#[derive(Default)]
pub struct SortedReturns {
    /// The returns that count and have not been collected, in order of their players' names.
    pub returns: Vec<Returned>,
    /// The returns that are on the Returns sheet already.
    pub collected: Vec<Returned>,
    /// For each player whose last return doesn't count, its file and the reason.
    pub rejected: BTreeMap<Name, (PathBuf, Rejection)>,
    /// For each player, a mail that brought no orders, if no return of theirs has come since.
    pub lapses: BTreeMap<Name, OrderlessMail>,
    /// The text of every mail from a person, whether or not it brought a return that counts.
    pub mail_texts: Vec<MailText>,
    /// How many mails have come from each player, whatever they brought.
    pub mails_from: BTreeMap<Name, usize>,
    /// The file and the digest of each return whose place a late one has taken.
    pub outranked: Vec<(PathBuf, String)>,
    /// The files that have anything for another month.
    pub for_other_months: Vec<PathBuf>,
    /// The path of every mail and return, whether or not it counts.
    pub read: Vec<PathBuf>,
    /// The names that messages give to the files in `read`, and to the workbooks within them.
    pub files: BTreeSet<String>,
    /// The problems that concern a whole return or mail, and not one of its rows.
    pub problems: Vec<Problem>,
}

impl SortedReturns {
    /// Lists every return that counts, whether or not it has been collected.
    pub fn counting(&self) -> impl Iterator<Item = &Returned> {
        self.returns.iter().chain(&self.collected)
    }

    /// Lists the players who have sent a return for this month that has not been collected, sound or not.
    pub fn with_returns_for_this_month(&self) -> impl Iterator<Item = &Name> {
        let is_current = |(_, (_, why)): &(&Name, &(PathBuf, Rejection))| {
            matches!(why, Rejection::Spoilt(_) | Rejection::Doubled | Rejection::Collected)
        };
        let faulty = self.rejected.iter().filter(is_current).map(|(name, _)| name);
        let sound = self.returns.iter().map(|returned| &returned.player.name);
        sound.chain(faulty).collect::<BTreeSet<_>>().into_iter()
    }

    /// Whether anything from the player is in the inbox, sound or not.
    pub fn has_written(&self, player: &Name) -> bool {
        self.mails_from.contains_key(player) || self.has_mishap(player)
    }

    /// Whether that player has sent something that was meant for orders, and that doesn't count.
    pub fn has_mishap(&self, player: &Name) -> bool {
        let is_theirs =
            |problem: &Problem| matches!(&problem.awaits, Some(Awaits::Player(name)) if name == player);
        self.rejected.contains_key(player) || self.problems.iter().any(is_theirs)
    }
}

pub fn sort(inbox: Inbox, history: &FormHistory, files: &ReturnFiles) -> SortedReturns {
    let campaign = &history.now.campaign;
    let players = Player::all(&campaign.state);
    let judge = Judge { campaign, players: &players, history };
    let mut sorter = Sorter { campaign, files, sorted: SortedReturns::default(), unread: Vec::new() };
    let mut all = Vec::new();
    let mut mails = Vec::new();
    for (number, mut delivery) in inbox.deliveries.into_iter().enumerate() {
        mail_texts::forget_quoted_links(&mut delivery, history);
        let mut items = judge.judge(number, &mut delivery);
        let is_late = files.given_now.iter().any(|given| delivery.path.starts_with(given));
        if files.is_replay {
            let had = items.len();
            items.retain(|it| !it.is_for_another_month());
            // A file of late returns may be the inbox, which has the open month's mail too.
            let is_left = is_late && !items.iter().any(|it| it.stamped.is_some());
            if is_left || items.len() < had {
                sorter.sorted.for_other_months.push(delivery.path.clone());
            }
            if is_left && !(delivery.is_named && items.iter().any(InboxItem::is_a_return)) {
                continue;
            }
        }
        let is_personal = |it: &Postmark| it.author == Author::Person && !is_sent_draft(it, campaign);
        let is_another_games = !items.is_empty()
            && items.iter().all(|it| {
                matches!(it.origin, FormOrigin::Unknown) && mailed_fault(it, Code::ForeignReturn).is_some()
            });
        if delivery.postmark.as_ref().is_some_and(is_personal) && !is_another_games {
            let forms_of = items.iter().filter_map(|it| it.stamped.clone()).collect();
            let is_taken_in = files.taken_in.contains(&delivery.digest);
            mails.push(IncomingMail { words: delivery.words, forms_of, is_taken_in });
        }
        // No form counted in a mail that is here only for its words.
        all.extend(items.into_iter().filter(|it| !files.letters.contains(&it.path)));
    }
    (sorter.sorted.mail_texts, sorter.sorted.mails_from) = mail_texts::read(&mails, &players, history);
    // Any other file may be the referee's own, and is left where it is.
    for item in all.iter().filter(|item| item.postmark.is_some() || item.is_a_return()) {
        sorter.sorted.read.push(item.path.clone());
        sorter.sorted.files.insert(item.file.clone());
    }
    sorter.sorted.read.dedup();
    if files.in_folder {
        sorter.sorted.problems = screen(&mut all, campaign);
    }
    set_aside_from_others(&mut all, campaign);
    ignore_untouched(&mut all, campaign);
    if files.in_folder {
        spoil_twins(&mut all);
    }
    let silent = name_suspects(&mut all, &judge);
    sorter.drop_earlier(&mut all);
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
    sorter.release_what_is_put_right();

    let mut sorted = sorter.sorted;
    sorted.problems.extend(sorted.returns.iter().filter_map(|it| untouched(&it.player.name, &it.form)));
    let counted = sorted.counting().map(|it| (&it.player.name, it.postmark.as_ref()));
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
    /// Lifts the hold of each unread item whose player has since sent a sound return.
    fn release_what_is_put_right(&mut self) {
        let SortedReturns { returns, collected, problems, .. } = &mut self.sorted;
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
            if is_put_right {
                problem.awaits = None;
            }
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
            let InboxItem { path, player, form, origin, is_second_thought, .. } = item;
            match (player, form) {
                (Some(player), Ok(form)) => {
                    let theirs = forms.entry(player.name.clone()).or_default();
                    let same = theirs.iter().position(|old| old.form.digest() == form.digest());
                    let file = path.display().to_string();
                    let returned =
                        Returned { player: player.clone(), path, file, form, origin, rows_kept: 0, postmark };
                    match same {
                        None => theirs.push(returned),
                        // The earlier one may share a file with another's return, and so be met again by `redo`.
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
        let is_archived =
            self.files.is_replay && !self.files.given_now.iter().any(|given| path.starts_with(given));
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

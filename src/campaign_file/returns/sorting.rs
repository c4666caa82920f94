//! Decides which of the inbox's returns count.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::judging::{Faulty, Judge, Judged, Verdict};
use super::lapses::{Lapsed, ignore_untouched, untouched};
use super::said::{self, Said};
use super::screening::{screen, spoil_twins};
use super::silence::{name_suspects, no_return};
use crate::base::Name;
use crate::campaign::{Campaign, Player};
use crate::fault::Code;
use crate::files::inbox::{Delivery, Inbox, Words};
use crate::files::{Postmark, name_of};
use crate::forms::Form;
use crate::problem::{Place, Problem, Severity};
use crate::sheets::Strictness;

use crate::workbooks::player::receipt::Rejection;

/// Where a month's returns are, and by which rules they are sorted.
#[derive(Clone, Default)]
pub struct ReturnFiles {
    pub paths: Vec<PathBuf>,
    /// One of these takes the place of any other from its player.
    pub late: Vec<PathBuf>,
    /// For a turn that is redone: mails of which only the text counted.
    pub letters: Vec<PathBuf>,
    /// For a turn that is redone, whose returns were all meant to count.
    pub outrank_collected: bool,

    /// A campaign's folder takes in mail that nobody has looked at, so it decides more for itself.
    pub in_folder: bool,
    pub strictness: Strictness,
}

/// A return that counts.
pub struct Returned {
    pub player: Player,
    pub path: PathBuf,
    /// That path as text.
    pub file: String,
    pub form: Form,
    /// Of the mail that it came in.
    postmark: Option<Postmark>,
}

#[derive(Default)]
pub struct Sorted {
    /// By player.
    pub returns: Vec<Returned>,
    /// Those that are on the Returns sheet already.
    pub collected: Vec<Returned>,
    /// For each player whose last return doesn't count, its file and the reason.
    pub rejected: BTreeMap<Name, (PathBuf, Rejection)>,
    /// For each player, a mail that brought no orders, if no return of theirs has come since.
    pub lapses: BTreeMap<Name, Lapsed>,
    /// The text of every mail from a player, whether or not it brought a return that counts.
    pub said: Vec<Said>,
    /// Every mail and return, whether or not it counts.
    pub read: Vec<PathBuf>,
    /// What messages call those, and the workbooks within them.
    pub files: BTreeSet<String>,
    /// With whole returns.
    pub problems: Vec<Problem>,
}

/// Each workbook of the inbox and all else in it, and the words of each delivery.
fn judged<'a>(deliveries: Vec<Delivery>, judge: &Judge<'a>) -> (Vec<Judged<'a>>, Vec<Vec<Words>>) {
    let (mut all, mut words) = (Vec::new(), Vec::new());
    for (number, mut delivery) in deliveries.into_iter().enumerate() {
        words.push(std::mem::take(&mut delivery.words));
        all.extend(judge.judge(number, delivery));
    }
    (all, words)
}

impl Sorted {
    /// Takes only the text of these mails.
    pub(super) fn hear(&mut self, inbox: Inbox, campaign: &Campaign) {
        let players = Player::all(&campaign.state);
        let (all, words) = judged(inbox.deliveries, &Judge { campaign, players: &players });
        self.said.extend(said::in_mails(&all, &words, campaign));
        self.read.extend(inbox.paths);
    }
}

pub fn sort(inbox: Inbox, campaign: &Campaign, files: &ReturnFiles) -> Sorted {
    let players = Player::all(&campaign.state);
    let judge = Judge { campaign, players: &players };
    let mut sorter = Sorter { campaign, files, sorted: Sorted::default() };
    let (mut all, words) = judged(inbox.deliveries, &judge);
    // Any other file may be the referee's own, and is left where it is.
    for judged in all.iter().filter(|judged| judged.postmark.is_some() || judged.is_a_return()) {
        sorter.sorted.read.push(judged.path.clone());
        sorter.sorted.files.insert(judged.file.clone());
    }
    sorter.sorted.read.dedup();
    if files.in_folder {
        sorter.sorted.problems = screen(&mut all, campaign);
    }
    sorter.sorted.said = said::in_mails(&all, &words, campaign);
    ignore_untouched(&mut all, campaign);
    if files.in_folder {
        spoil_twins(&mut all);
    }
    let silent = name_suspects(&mut all, &judge);
    sorter.drop_earlier(&mut all);
    let mut lapses = Vec::new();
    let forms = sorter.gather(all, &mut lapses);
    sorter.sorted.problems.extend(inbox.passed_over);
    // A folder knows who else need not write, and gives these itself.
    sorter
        .sorted
        .problems
        .extend(silent.into_iter().filter(|_| !files.in_folder).map(|player| no_return(player, campaign)));
    forms.into_iter().for_each(|(name, forms)| sorter.take(&name, forms));

    let mut sorted = sorter.sorted;
    sorted.problems.extend(sorted.returns.iter().filter_map(|it| untouched(&it.player.name, &it.form)));
    let counted =
        sorted.returns.iter().chain(&sorted.collected).map(|it| (&it.player.name, it.postmark.as_ref()));
    sorted.lapses = Lapsed::to_tell(lapses, &counted.collect());
    sorted
}

struct Sorter<'a> {
    campaign: &'a Campaign,
    files: &'a ReturnFiles,
    sorted: Sorted,
}

impl Sorter<'_> {
    /// Only a return that can be read takes the place of another.
    fn drop_earlier(&mut self, all: &mut Vec<Judged>) {
        let is_late = |judged: &Judged| self.files.late.iter().any(|late| judged.path.starts_with(late));
        let is_later = |new: &Judged, old: &Judged| {
            let by_postmark = || self.files.in_folder && new.is_later_than(old.postmark.as_ref());
            if is_late(new) == is_late(old) { by_postmark() } else { is_late(new) }
        };
        let mut place = 0;
        while let Some(old) = all.get(place) {
            let name = old.player.filter(|_| old.is_a_return()).map(|player| &player.name);
            let is_theirs = |new: &Judged| new.form.is_ok() && new.player.map(|player| &player.name) == name;
            let later = (0..all.len()).filter(|&new| is_theirs(&all[new]) && is_later(&all[new], old));
            let last =
                || later.reduce(|one, other| if is_later(&all[other], &all[one]) { other } else { one });
            let Some((name, last)) = name.and_then(|name| Some((name, last()?))) else {
                place += 1;
                continue;
            };
            let [was, is] = [old, &all[last]].map(|judged| judged.form.as_ref().ok().map(Form::digest));
            if was != is && !self.campaign.has_return_from(name) {
                let cause = format!(
                    "{name} has since sent {}, which counts in place of this",
                    name_of(&all[last].file)
                );
                let cure = "to have this one count, move the later one out of the way";
                self.sorted.problems.push(Problem::warning(
                    Code::EarlierReturn,
                    Place::file(&old.file),
                    cause,
                    cure,
                ));
                all[last].is_second_thought = true;
            }
            all.remove(place);
        }
    }

    /// Each player's different forms. Their mails that had none join `lapses`, and all else is reported.
    fn gather(
        &mut self,
        all: Vec<Judged>,
        lapses: &mut Vec<(Name, Lapsed)>,
    ) -> BTreeMap<Name, Vec<Returned>> {
        let mut forms: BTreeMap<Name, Vec<Returned>> = BTreeMap::new();
        for Judged { path, postmark, player, form, is_second_thought, .. } in all {
            match (player, form) {
                (Some(player), Ok(form)) => {
                    let theirs = forms.entry(player.name.clone()).or_default();
                    let same = theirs.iter().position(|old| old.form.digest() == form.digest());
                    let file = path.display().to_string();
                    let returned = Returned { player: player.clone(), path, file, form, postmark };
                    match same {
                        None => theirs.push(returned),
                        // The earlier one may share a file with another's return, and so be met again by `redo`.
                        Some(same) if is_second_thought => theirs[same] = returned,
                        Some(_) => {}
                    }
                }
                (None, Ok(_)) => {}
                (_, Err(Faulty { problems, verdict: Verdict::Rejected(rejection) })) => {
                    self.reject(player, path, problems, rejection)
                }
                (_, Err(Faulty { problems, verdict })) => {
                    self.sorted.problems.extend(problems);
                    if let (Some(player), Some(postmark), Verdict::Lacking(lack)) =
                        (player, postmark, verdict)
                    {
                        lapses.push((player.name.clone(), Lapsed { path, postmark, lack }));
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
        let may_wait = self.files.in_folder && (is_collected || self.files.strictness == Strictness::Lenient);
        // A path that was mistyped is the referee's slip, and no player's.
        for problem in
            problems.iter_mut().filter(|problem| problem.is_error() && problem.code != Code::CannotRead)
        {
            if may_wait {
                problem.severity = Severity::Warning;
                problem.message += ", so it is set aside";
            } else if self.files.in_folder {
                problem.help += "; or go on without it, by `hexreeve turn --lenient`";
            }
        }
        self.sorted.problems.extend(problems);
        if let Some(player) = player {
            self.sorted.rejected.insert(player.name.clone(), (path, rejection));
        }
    }

    /// Of two different returns there is no telling which is meant, so neither counts.
    fn take(&mut self, name: &Name, mut forms: Vec<Returned>) {
        let collected = self.campaign.returns.iter().find(|row| row.player == *name);
        let is_collected =
            |new: &mut Returned| collected.is_some_and(|old| *old.digest == *new.form.digest());
        self.sorted.collected.extend(forms.extract_if(.., is_collected));
        let collected = collected.filter(|_| !self.files.outrank_collected);
        let (first, cure, seconds) = match (collected, &forms[..]) {
            (Some(old), _) => (
                &*old.file,
                format!("to take the new one instead, delete {name}'s row on the Returns sheet"),
                &forms[..],
            ),
            (None, [first, seconds @ ..]) if !seconds.is_empty() => {
                let cure = match seconds.iter().any(|second| second.path == first.path) {
                    true => {
                        "save the one that you want by itself, and move the file that has both out of the way"
                    }
                    false => "move the one that you don't want out of the way",
                };
                (first.form.file.as_str(), cure.into(), seconds)
            }
            (None, _) => return self.sorted.returns.extend(forms),
        };
        for second in seconds {
            let (place, cause) = (
                Place::file(&second.form.file),
                format!("{name} has sent two different returns, {first} and {}", second.form.file),
            );
            self.sorted.problems.push(match collected.is_some() && self.files.in_folder {
                true => Problem::warning(
                    Code::DoubledReturn,
                    place,
                    cause + ", and the one that you collected stands",
                    &cure,
                ),
                false => Problem::error(Code::DoubledReturn, place, cause, &cure),
            });
            let rejection = if collected.is_some() { Rejection::Collected } else { Rejection::Doubled };
            self.sorted.rejected.insert(name.clone(), (second.path.clone(), rejection));
        }
    }
}

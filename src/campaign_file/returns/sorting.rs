//! Decides which of the inbox's returns count.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::judging::{Judge, Judged};
use super::screening::screen;
use crate::base::{Name, joined};
use crate::campaign::{Campaign, Player};
use crate::fault::Code;
use crate::files::inbox::Inbox;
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
    /// That path, for messages.
    pub file: String,
    pub form: Form,
}

#[derive(Default)]
pub struct Sorted {
    /// By player.
    pub returns: Vec<Returned>,
    /// Those that are on the Returns sheet already.
    pub collected: Vec<Returned>,
    /// For each player whose last return doesn't count, its file and the reason.
    pub rejected: BTreeMap<Name, (PathBuf, Rejection)>,
    /// Every mail and return, whether or not it counts.
    pub read: Vec<PathBuf>,
    /// The files that are neither.
    pub passed_over: Vec<String>,
    /// With whole returns.
    pub problems: Vec<Problem>,
}

pub fn sort(inbox: Inbox, campaign: &Campaign, files: &ReturnFiles) -> Sorted {
    let players = Player::all(&campaign.state);
    let judge = Judge { campaign, players: &players };
    let sorted = Sorted { passed_over: inbox.passed_over, ..Sorted::default() };
    let mut sorter = Sorter { campaign, files, sorted };
    let mut all: Vec<Judged> =
        inbox.arrivals.into_iter().filter_map(|arrival| judge.judge(arrival)).collect();
    sorter.sorted.read = all.iter().map(|judged| judged.path.clone()).collect();
    sorter.sorted.read.dedup();
    if files.in_folder {
        sorter.sorted.problems = screen(&mut all, campaign);
    }
    let silent = name_suspects(&mut all, &judge);
    sorter.drop_earlier(&mut all);
    let mut forms: BTreeMap<&Name, Vec<Returned>> = BTreeMap::new();
    for Judged { path, player, form, .. } in all {
        match (player, form) {
            (Some(player), Ok(form)) => {
                let returned =
                    Returned { player: player.clone(), file: path.display().to_string(), path, form };
                let theirs = forms.entry(&player.name).or_default();
                if theirs.iter().all(|old| old.form.digest() != returned.form.digest()) {
                    theirs.push(returned);
                }
            }
            (_, Err(faulty)) => sorter.reject(player, path, faulty.problems, faulty.rejection),
            (None, Ok(_)) => {}
        }
    }
    // A folder knows who else need not write, and gives these itself.
    for player in silent.into_iter().filter(|_| !files.in_folder) {
        sorter.sorted.problems.push(sorter.sorted.no_return(player));
    }
    forms.into_iter().for_each(|(name, forms)| sorter.take(name, forms));
    sorter.sorted
}

impl Sorted {
    pub fn no_return(&self, player: &Player) -> Problem {
        let cause = format!("{} has sent no return, so their rows in the campaign stand", player.name);
        let mut cure = "remind them, or go on without".to_owned();
        if (1..=10).contains(&self.passed_over.len()) {
            cure += &format!(
                ". Passed over as neither a workbook nor an .eml: {}",
                joined(&self.passed_over, "and")
            );
        }
        Problem::warning(Code::NoReturn, Place::default(), cause, cure)
    }
}

/// Says whose each file with no Stamp may be. Returns those from whom nothing seems to have come.
fn name_suspects<'a>(all: &mut [Judged<'a>], judge: &Judge<'a>) -> Vec<&'a Player> {
    let is_heard = |name: &Name| {
        all.iter().any(|judged| judged.stamped.as_ref() == Some(name)) || judge.campaign.has_return_from(name)
    };
    let mut silent: Vec<&Player> = judge.players.iter().filter(|player| !is_heard(&player.name)).collect();
    let mut suspects = Vec::new();
    for judged in all.iter_mut().filter(|judged| judged.stamped.is_none()) {
        let suspect = judged.player.or_else(|| judge.guess(&judged.path));
        for problem in judged.form.as_mut().err().into_iter().flat_map(|faulty| &mut faulty.problems) {
            problem.message += &match suspect {
                Some(player) => format!("; it seems to be from {}", player.name),
                None if silent.is_empty() => String::new(),
                None => {
                    format!("; it may be from {}", joined(silent.iter().map(|player| &player.name), "or"))
                }
            };
            suspects.extend(suspect.filter(|_| problem.is_error()).map(|player| &player.name));
        }
    }
    silent.retain(|player| !suspects.contains(&&player.name));
    silent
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
            let postmarks = new.postmark.as_ref().zip(old.postmark.as_ref()).filter(|_| self.files.in_folder);
            let by_postmark = || postmarks.is_some_and(|(new, old)| Postmark::is_later_than(new, old));
            if is_late(new) == is_late(old) { by_postmark() } else { is_late(new) }
        };
        let mut place = 0;
        while let Some(old) = all.get(place) {
            let is_a_return = old.form.as_ref().err().is_none_or(|faulty| faulty.rejection.is_some());
            let name = old.player.filter(|_| is_a_return).map(|player| &player.name);
            let is_theirs = |new: &&Judged| new.form.is_ok() && new.player.map(|player| &player.name) == name;
            let later = all.iter().filter(is_theirs).filter(|new| is_later(new, old));
            let Some((name, last)) =
                name.zip(later.reduce(|one, other| if is_later(other, one) { other } else { one }))
            else {
                place += 1;
                continue;
            };
            let digest = |judged: &Judged| judged.form.as_ref().ok().map(Form::digest);
            if digest(old) != digest(last) && !self.campaign.has_return_from(name) {
                let cause =
                    format!("{name} has since sent {}, which counts in place of this", name_of(&last.path));
                let cure = "to have this one count, move the later one out of the way";
                self.sorted.problems.push(Problem::warning(
                    Code::EarlierReturn,
                    Place::file(old.path.display()),
                    cause,
                    cure,
                ));
            }
            all.remove(place);
        }
    }

    fn reject(
        &mut self,
        player: Option<&Player>,
        path: PathBuf,
        mut problems: Vec<Problem>,
        rejection: Option<Rejection>,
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
        if let Some((player, rejection)) = player.zip(rejection) {
            self.sorted.rejected.insert(player.name.clone(), (path, rejection));
        }
    }

    /// Of two different returns there is no telling which is meant, so neither counts.
    fn take(&mut self, name: &Name, mut forms: Vec<Returned>) {
        let collected = self.campaign.returns.iter().find(|row| row.player == *name);
        let is_collected = |new: &mut Returned| collected.is_some_and(|old| *old.digest == new.form.digest());
        self.sorted.collected.extend(forms.extract_if(.., is_collected));
        let collected = collected.filter(|_| !self.files.outrank_collected);
        let (first, cure, seconds) = match (collected, &forms[..]) {
            (Some(old), _) => (
                &*old.file,
                format!("to take the new one instead, delete {name}'s row on the Returns sheet"),
                &forms[..],
            ),
            (None, [first, seconds @ ..]) if !seconds.is_empty() => {
                (first.file.as_str(), "move the one that you don't want out of the way".into(), seconds)
            }
            (None, _) => return self.sorted.returns.extend(forms),
        };
        for second in seconds {
            let (place, cause) = (
                Place::file(&second.file),
                format!("{name} has sent two different returns, {first} and {}", second.file),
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

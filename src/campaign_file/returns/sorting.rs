//! Decides whose each workbook in the inbox is, and whether it counts.

use std::collections::BTreeMap;
use std::path::Path;

use crate::base::{Name, file_slug, joined};
use crate::campaign::{Campaign, Player, addresses};
use crate::fault::Code;
use crate::files::inbox::{Arrival, Inbox};
use crate::forms::{Form, stamp_of};
use crate::grid::Grid;
use crate::problem::{Place, Problem};
use crate::schema::tables::{CAMPAIGN, ORDERS, PURCHASES};
use crate::view::Stamp;

/// A return that counts.
pub struct Returned {
    pub player: Player,
    pub file: String,
    pub form: Form,
}

/// The good returns by player, and a problem for each bad one and each silent player.
pub fn sort(inbox: Inbox, campaign: &Campaign) -> (Vec<Returned>, Vec<Problem>) {
    let players = Player::all(&campaign.state);
    let mut sorter = Sorter { campaign, players: &players, forms: BTreeMap::new(), problems: Vec::new() };
    let mut unknown = Vec::new();
    for Arrival { is_named, sender, workbook } in inbox.arrivals {
        let found = workbook.and_then(|grid| sorter.take(&grid, is_named));
        unknown.extend(found.err().map(|problem| (problem, sender)));
    }

    let is_heard =
        |player: &Player| sorter.forms.contains_key(&player.name) || campaign.has_return_from(&player.name);
    let mut silent: Vec<&Player> = players.iter().filter(|player| !is_heard(player)).collect();
    let mut suspects = Vec::new();
    for (mut problem, sender) in unknown {
        let suspect = sorter.guess(problem.file().unwrap_or_default(), sender.as_deref());
        problem.message += &match suspect {
            Some(player) => format!("; it seems to be from {}", player.name),
            None if silent.is_empty() => String::new(),
            None => format!("; it may be from {}", joined(silent.iter().map(|player| &player.name), "or")),
        };
        suspects.extend(suspect.filter(|_| problem.is_error()).map(|player| &player.name));
        sorter.problems.push(problem);
    }
    silent.retain(|player| !suspects.contains(&&player.name));
    sorter.problems.extend(silent.into_iter().map(|player| no_return(player, &inbox.passed_over)));
    sorter.finish()
}

fn no_return(player: &Player, passed_over: &[String]) -> Problem {
    let cause = format!("{} has sent no return, so their rows in the campaign stand", player.name);
    let mut cure = "remind them, or go on without".to_owned();
    if (1..=10).contains(&passed_over.len()) {
        cure += &format!(". Passed over as neither a workbook nor an .eml: {}", joined(passed_over, "and"));
    }
    Problem::warning(Code::NoReturn, Place::default(), cause, cure)
}

struct Sorter<'a> {
    campaign: &'a Campaign,
    players: &'a [Player],
    /// Every player who sent something, with each different good return of theirs.
    forms: BTreeMap<Name, Vec<Returned>>,
    problems: Vec<Problem>,
}

impl<'a> Sorter<'a> {
    /// An error is a workbook that nobody's name is on.
    fn take(&mut self, grid: &Grid, is_named: bool) -> Result<(), Problem> {
        let Some(stamp) = stamp_of(grid) else {
            let has = |sheet| grid.sheet(sheet).is_some();
            let looks_like_a_form = (has(ORDERS.sheet) || has(PURCHASES.sheet)) && !has(CAMPAIGN.sheet);
            let cause = "this is not a player's workbook, or its Stamp sheet has been changed or removed";
            let cure = "have the orders typed into the workbook that was sent out";
            let problem = Problem::error(Code::NotAReturn, Place::file(&grid.file), cause, cure);
            return if is_named || looks_like_a_form { Err(problem) } else { Ok(()) };
        };
        let returned = self.player(&stamp, &grid.file).and_then(|player| {
            let needed = [!player.open_orders().is_empty(), !player.corporations.is_empty()];
            let in_return = |mut problem: Problem| {
                problem.message = format!("in {}'s return, {}", player.name, problem.message);
                problem
            };
            let form = Form::read(grid, needed)
                .map_err(|faults| faults.into_iter().map(in_return).collect::<Vec<_>>())?;
            Ok(Returned { player: player.clone(), file: grid.file.clone(), form })
        });
        let forms = self.forms.entry(stamp.player).or_default();
        match returned {
            Ok(new) if forms.iter().any(|old| old.form.digest() == new.form.digest()) => {}
            Ok(new) => forms.push(new),
            Err(problems) => self.problems.extend(problems),
        }
        Ok(())
    }

    fn player(&self, stamp: &Stamp, file: &str) -> Result<&'a Player, Vec<Problem>> {
        let Stamp { campaign, player: name, month, .. } = stamp;
        let (ours, now) = (Stamp::new(self.campaign, name, *month), self.campaign.state.month);
        let afresh = "send them a fresh form from `hexreeve players`";
        let (code, cause, cure) = match self.players.iter().find(|player| player.name == *name) {
            _ if *campaign != ours.campaign => (
                Code::ForeignReturn,
                format!("{name}'s return is for the campaign \"{campaign}\", not \"{}\"", ours.campaign),
                format!("move it out of the way; if you have renamed the campaign, {afresh}"),
            ),
            _ if *stamp != ours => (
                Code::BadToken,
                format!("this is stamped as {name}'s return, but its token is not this campaign's"),
                format!("its Stamp sheet or your Seed has been changed; {afresh}"),
            ),
            _ if *month != now => (
                Code::StaleReturn,
                format!("{name}'s return is for {}, and this month is {}", month.in_words(), now.in_words()),
                match *month < now {
                    true => "move it out of the way, and ask them to fill in this month's form".into(),
                    false => "use that month's campaign workbook".into(),
                },
            ),
            None => (
                Code::ForeignReturn,
                format!("this is {name}'s return, and no realm or corporation has that Player"),
                format!("move it out of the way; if you have renamed the player, {afresh}"),
            ),
            Some(player) => return Ok(player),
        };
        Err(vec![Problem::error(code, Place::file(file), cause, cure)])
    }

    /// Only ever to word a message: a return is never accepted by its sender or its name.
    fn guess(&self, file: &str, sender: Option<&str>) -> Option<&'a Player> {
        let is_sender = |player: &&Player| {
            let mut own = player.rows(&self.campaign.state).flat_map(|(_, email)| addresses(email));
            own.any(|address| sender.is_some_and(|sender| sender.eq_ignore_ascii_case(&address)))
        };
        let words =
            format!("-{}-", file_slug(&Path::new(file).file_stem().unwrap_or_default().to_string_lossy()));
        let is_in_name = |player: &&Player| words.contains(&format!("-{}-", file_slug(player.name.as_str())));
        let named = self.players.iter().filter(is_in_name).max_by_key(|player| player.name.key().len());
        self.players.iter().find(is_sender).or(named)
    }

    /// Of two different returns there is no telling which is meant, so neither counts.
    fn finish(mut self) -> (Vec<Returned>, Vec<Problem>) {
        let mut taken = Vec::new();
        for (name, mut forms) in self.forms {
            let collected = self.campaign.returns.iter().find(|row| row.player == name);
            forms.retain(|new| collected.is_none_or(|old| *old.digest != new.form.digest()));
            let (first, cure, seconds) = match (collected, &forms[..]) {
                (Some(old), _) => (
                    &*old.file,
                    format!("to take the new one instead, delete {name}'s row on the Returns sheet"),
                    &forms[..],
                ),
                (None, [first, seconds @ ..]) if !seconds.is_empty() => {
                    (first.file.as_str(), "move the one that you don't want out of the way".into(), seconds)
                }
                (None, _) => {
                    taken.extend(forms);
                    continue;
                }
            };
            self.problems.extend(seconds.iter().map(|second| {
                let cause = format!("{name} has sent two different returns, {first} and {}", second.file);
                Problem::error(Code::DoubledReturn, Place::file(&second.file), cause, &cure)
            }));
        }
        (taken, self.problems)
    }
}

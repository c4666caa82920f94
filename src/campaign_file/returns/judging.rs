//! Decides whose each workbook of the inbox is, and whether it can be read.

use std::path::PathBuf;

use super::unread;
use crate::base::{Name, file_slug};
use crate::campaign::{Campaign, Player};
use crate::fault::Code;
use crate::files::inbox::{Arrival, Delivery, Unopened};
use crate::files::{Author, Postmark, name_of};
use crate::forms::{Form, stamp_of};
use crate::grid::Grid;
use crate::problem::{Place, Problem};
use crate::schema::tables::{CAMPAIGN, ORDERS, PURCHASES};
use crate::view::Stamp;
use crate::workbooks::player::receipt::Rejection;

/// A workbook, or all else that came in one delivery.
pub struct Judged<'a> {
    /// Its place among the inbox's deliveries.
    pub delivery: usize,
    pub path: PathBuf,
    /// For messages.
    pub file: String,
    pub postmark: Option<Postmark>,
    /// The name on its Stamp, true or not.
    pub stamped: Option<Name>,
    /// By its token; or, for one that doesn't count, by the address that it came from.
    pub player: Option<&'a Player>,
    pub form: Result<Form, Faulty>,
    /// It has taken the place of a different one.
    pub is_second_thought: bool,
}

pub struct Faulty {
    /// For the referee.
    pub problems: Vec<Problem>,
    pub verdict: Verdict,
}

/// For its player.
pub enum Verdict {
    /// A return that doesn't count.
    Rejected(Rejection),
    /// A mail that has no return.
    Lacking(Lack),
    /// What came beside a return, or in no mail.
    Aside,
}

/// The later in this list, the more surely it was meant to bring orders.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lack {
    Attachment,
    Untouched,
    Unopened(Unopened),
}

impl Faulty {
    pub fn rejected(rejection: Rejection, problem: Problem) -> Self {
        Self { problems: vec![problem], verdict: Verdict::Rejected(rejection) }
    }
}

impl Judged<'_> {
    pub fn is_a_return(&self) -> bool {
        self.form.as_ref().err().is_none_or(|faulty| matches!(faulty.verdict, Verdict::Rejected(_)))
    }

    pub fn is_filled_in(&self) -> bool {
        self.form.as_ref().is_ok_and(Form::is_filled_in)
    }

    pub fn is_later_than(&self, other: Option<&Postmark>) -> bool {
        self.postmark.as_ref().zip(other).is_some_and(|(own, other)| own.is_later_than(other))
    }
}

pub struct Judge<'a> {
    pub campaign: &'a Campaign,
    pub players: &'a [Player],
}

/// Whether it has anything to do with the game.
fn may_be_a_form(grid: &Grid) -> bool {
    let has = |sheet| grid.sheet(sheet).is_some();
    stamp_of(grid).is_some() || (has(ORDERS.sheet) || has(PURCHASES.sheet)) && !has(CAMPAIGN.sheet)
}

impl<'a> Judge<'a> {
    /// Each of its workbooks, and then the rest of it.
    pub fn judge(&self, number: usize, mut delivery: Delivery) -> Vec<Judged<'a>> {
        let is_stray =
            |it: &mut Arrival| !delivery.is_named && !it.workbook.as_ref().ok().is_none_or(may_be_a_form);
        let strays = delivery.arrivals.extract_if(.., is_stray);
        delivery.unopened.extend(strays.map(|stray| (Unopened::Unstamped, stray.name)));
        let sender = self.sender(delivery.postmark.as_ref());
        let judged = |file, postmark, (stamped, player, form)| {
            let (delivery, path) = (number, delivery.path.clone());
            Judged { delivery, path, file, postmark, stamped, player, form, is_second_thought: false }
        };
        let mut all = Vec::new();
        for Arrival { file, is_ours, workbook, .. } in std::mem::take(&mut delivery.arrivals) {
            let mut one = judged(file, delivery.postmark.clone(), self.workbook(workbook, sender));
            // A player may fill in the form where it lies, and then forward the mail that it came in.
            let is_only_ours = is_ours && !one.is_filled_in();
            if let Some(postmark) =
                one.postmark.as_mut().filter(|it| is_only_ours && it.author == Author::Person)
            {
                postmark.author = Author::Ourselves;
            }
            all.push(one);
        }

        let (problems, stand_in) =
            unread::of(&delivery, &all.iter().map(|it| it.form.as_ref().ok()).collect::<Vec<_>>());
        let verdict = match all.is_empty() && delivery.postmark.is_some() {
            true => Verdict::Lacking(stand_in.map_or(Lack::Attachment, Lack::Unopened)),
            false => Verdict::Aside,
        };
        if !problems.is_empty() {
            let rest = (None, sender, Err(Faulty { problems, verdict }));
            all.push(judged(delivery.file.clone(), delivery.postmark.clone(), rest));
        }
        all
    }

    /// The name on its Stamp, its player and its form.
    fn workbook(
        &self,
        workbook: Result<Grid, Problem>,
        mut player: Option<&'a Player>,
    ) -> (Option<Name>, Option<&'a Player>, Result<Form, Faulty>) {
        let unreadable = |problem| Faulty::rejected(Rejection::Unreadable, problem);
        let stamp = workbook.as_ref().ok().and_then(stamp_of);
        let form = match (workbook, &stamp) {
            (Err(problem), _) => Err(unreadable(problem)),
            (Ok(grid), None) => {
                let cause = "this is not a player's workbook, or its Stamp sheet has been changed or removed";
                let cure = "have the orders typed into the workbook that was sent out";
                Err(unreadable(Problem::error(Code::NotAReturn, Place::file(&grid.file), cause, cure)))
            }
            (Ok(grid), Some(stamp)) => match self.player(stamp, &grid.file) {
                Ok(owner) => {
                    player = Some(owner);
                    let needed = [!owner.realms.is_empty(), !owner.corporations.is_empty()];
                    Form::read(&grid, needed).map_err(|faults| spoilt(owner, faults))
                }
                Err(problem) if problem.code == Code::StaleReturn => {
                    player = self.players.iter().find(|player| player.name == stamp.player);
                    Err(Faulty::rejected(Rejection::OtherMonth(stamp.month), problem))
                }
                Err(problem) => Err(unreadable(problem)),
            },
        };
        (stamp.map(|stamp| stamp.player), player, form)
    }

    fn player(&self, stamp: &Stamp, file: &str) -> Result<&'a Player, Problem> {
        let Stamp { campaign, player: name, month, .. } = stamp;
        let (ours, now) = (Stamp::new(self.campaign, name, *month), self.campaign.state.month);
        let calendar = &self.campaign.state.calendar;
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
                format!(
                    "{name}'s return is for {}, and this month is {}",
                    calendar.in_words(*month),
                    calendar.in_words(now)
                ),
                match *month < now {
                    true => format!(
                        "move it out of the way, and ask them to fill in this month's form; to let it count late, \
                         give it to `hexreeve redo --from {month} --orders`"
                    ),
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
        Err(Problem::error(code, Place::file(file), cause, cure))
    }

    /// None if two players share the address.
    fn sender(&self, postmark: Option<&Postmark>) -> Option<&'a Player> {
        let is_theirs =
            |player: &&Player| postmark.is_some_and(|it| it.is_from(&player.addresses(&self.campaign.state)));
        let mut senders = self.players.iter().filter(is_theirs);
        senders.next().filter(|_| senders.next().is_none())
    }

    /// Only ever to word a message: a return is never accepted by its sender or its name.
    pub fn guess(&self, file: &str) -> Option<&'a Player> {
        let words = format!("-{}-", file_slug(&name_of(file)));
        let is_in_name = |player: &&Player| words.contains(&format!("-{}-", file_slug(player.name.as_str())));
        self.players.iter().filter(is_in_name).max_by_key(|player| player.name.key().len())
    }
}

fn spoilt(player: &Player, faults: Vec<Problem>) -> Faulty {
    let in_return = |fault: &Problem| Problem {
        message: format!("in {}'s return, {}", player.name, fault.message),
        ..fault.clone()
    };
    Faulty {
        problems: faults.iter().map(in_return).collect(),
        verdict: Verdict::Rejected(Rejection::Spoilt(faults)),
    }
}

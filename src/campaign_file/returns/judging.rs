//! Decides whose one workbook of the inbox is, and whether it can be read.

use std::path::{Path, PathBuf};

use crate::base::{Name, file_slug};
use crate::campaign::{Campaign, Player};
use crate::fault::Code;
use crate::files::Postmark;
use crate::files::inbox::Arrival;
use crate::forms::{Form, stamp_of};
use crate::problem::{Place, Problem};
use crate::schema::tables::{CAMPAIGN, ORDERS, PURCHASES};
use crate::view::Stamp;
use crate::workbooks::player::receipt::Rejection;

pub struct Judged<'a> {
    pub path: PathBuf,
    pub postmark: Option<Postmark>,
    /// The name on its Stamp, true or not.
    pub stamped: Option<Name>,
    /// By its token; or, for one that doesn't count, by the address that it came from.
    pub player: Option<&'a Player>,
    pub form: Result<Form, Faulty>,
}

pub struct Faulty {
    /// For the referee.
    pub problems: Vec<Problem>,
    /// For its player. A mail with no workbook is no return, and has none.
    pub rejection: Option<Rejection>,
}

pub struct Judge<'a> {
    pub campaign: &'a Campaign,
    pub players: &'a [Player],
}

impl<'a> Judge<'a> {
    /// None for a workbook that has nothing to do with the game.
    pub fn judge(&self, Arrival { path, is_named, postmark, workbook }: Arrival) -> Option<Judged<'a>> {
        let unreadable = |problem: Problem| Faulty {
            rejection: problem.is_error().then_some(Rejection::Unreadable),
            problems: vec![problem],
        };
        let stamp = workbook.as_ref().ok().and_then(stamp_of);
        let mut player = self.sender(postmark.as_ref());
        let form = match (workbook, &stamp) {
            (Err(problem), _) => Err(unreadable(problem)),
            (Ok(grid), None) => {
                let has = |sheet| grid.sheet(sheet).is_some();
                let looks_like_a_form = (has(ORDERS.sheet) || has(PURCHASES.sheet)) && !has(CAMPAIGN.sheet);
                if !is_named && !looks_like_a_form {
                    return None;
                }
                let cause = "this is not a player's workbook, or its Stamp sheet has been changed or removed";
                let cure = "have the orders typed into the workbook that was sent out";
                Err(unreadable(Problem::error(Code::NotAReturn, Place::file(&grid.file), cause, cure)))
            }
            (Ok(grid), Some(stamp)) => match self.player(stamp, &grid.file) {
                Ok(owner) => {
                    player = Some(owner);
                    let needed = [!owner.open_orders().is_empty(), !owner.corporations.is_empty()];
                    Form::read(&grid, needed).map_err(|faults| spoilt(owner, faults))
                }
                Err(problem) if problem.code == Code::StaleReturn => {
                    player = self.players.iter().find(|player| player.name == stamp.player);
                    Err(Faulty {
                        problems: vec![problem],
                        rejection: Some(Rejection::OtherMonth(stamp.month)),
                    })
                }
                Err(problem) => Err(unreadable(problem)),
            },
        };
        Some(Judged { path, postmark, stamped: stamp.map(|stamp| stamp.player), player, form })
    }

    fn player(&self, stamp: &Stamp, file: &str) -> Result<&'a Player, Problem> {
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
    pub fn guess(&self, file: &Path) -> Option<&'a Player> {
        let words = format!("-{}-", file_slug(&file.file_stem().unwrap_or_default().to_string_lossy()));
        let is_in_name = |player: &&Player| words.contains(&format!("-{}-", file_slug(player.name.as_str())));
        self.players.iter().filter(is_in_name).max_by_key(|player| player.name.key().len())
    }
}

fn spoilt(player: &Player, faults: Vec<Problem>) -> Faulty {
    let in_return = |fault: &Problem| Problem {
        message: format!("in {}'s return, {}", player.name, fault.message),
        ..fault.clone()
    };
    Faulty { problems: faults.iter().map(in_return).collect(), rejection: Some(Rejection::Spoilt(faults)) }
}

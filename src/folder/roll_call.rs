//! Who has been heard from this month.

use super::place::Folder;
use crate::base::{Percent, count, joined, words};
use crate::campaign::{Campaign, Player};
use crate::campaign_file::returns::{Intake, no_return};
use crate::campaign_file::{CampaignFile, Failure};
use crate::fault::Code;
use crate::grid::Value;
use crate::problem::{Place, Problem};
use crate::schema::context::Context;
use crate::schema::tables::{ORDERS, PURCHASES};
use crate::sheets::Strictness;
use crate::state::VoyageStatus;

words! {
    /// The JSON gives these words.
    Heard {
        Silent = "silent",
        Returned = "returned",
        Collected = "collected",
        Typed = "typed",
        NothingToDecide = "nothing to decide",
    }
}

pub struct RollCall {
    pub players: Vec<(Player, Heard)>,
    quorum: Percent,
}

impl RollCall {
    /// The campaign may have the returns in it or not.
    pub fn of(folder: &Folder, campaign: &Campaign, intake: &Intake) -> Self {
        let mut players: Vec<_> =
            Player::all(&campaign.state).into_iter().map(|player| (player, Heard::Silent)).collect();
        let archive = folder.archive();
        let as_written = std::cell::LazyCell::new(|| match archive.is_edited(folder.plain_workbook()) {
            Some(false) if folder.plain_workbook() == folder.workbook => AsWritten::Unedited,
            _ => CampaignFile::open(&archive.copy_of(folder.plain_workbook()), Strictness::Lenient)
                .map_or(AsWritten::Unknown, |opened| AsWritten::Was(Box::new(opened.campaign))),
        });
        for (player, heard) in &mut players {
            *heard = if intake.returns().iter().any(|returned| returned.player.name == player.name) {
                Heard::Returned
            } else if campaign.has_return_from(&player.name) {
                Heard::Collected
            } else if as_written.has_been_typed_for(player, campaign) {
                Heard::Typed
            } else if player.has_something_to_decide(&campaign.state) {
                Heard::Silent
            } else {
                Heard::NothingToDecide
            };
        }
        Self { players, quorum: campaign.rules.settings.quorum }
    }

    pub fn those(&self, kinds: &[Heard]) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|(_, heard)| kinds.contains(heard)).map(|(player, _)| player)
    }

    pub fn silent(&self) -> impl Iterator<Item = &Player> {
        self.those(&[Heard::Silent])
    }

    pub fn has_a_return(&self) -> bool {
        self.those(&[Heard::Returned, Heard::Collected]).next().is_some()
    }

    pub fn heard(&self) -> usize {
        self.players.len() - self.silent().count()
    }

    /// Enough players have been heard from for the month to go ahead (G9).
    pub fn has_quorum(&self) -> bool {
        Percent::ALL.times(self.heard() as i64) >= self.quorum.times(self.players.len() as i64)
    }

    /// "1 of 3 players has been heard from, and the Quorum is 50%: nothing has come from Bo or Cy".
    pub fn shortfall(&self) -> String {
        let (heard, all) = (self.heard(), count(self.players.len() as i64, "player", "players"));
        let verb = if heard == 1 { "has" } else { "have" };
        let silent = joined(self.silent().map(|player| &player.name), "or");
        format!(
            "{heard} of {all} {verb} been heard from, and the Quorum is {}: nothing has come from {silent}",
            self.quorum
        )
    }

    pub fn require_quorum(&self, folder: &Folder) -> Result<(), Failure> {
        if self.has_quorum() {
            return Ok(());
        }
        let cause = self.shortfall();
        let cure =
            "put their replies in inbox, or add --anyway to resolve the month on their standing orders";
        let cure = folder.stranded_returns().unwrap_or(cure.into());
        Err(vec![Problem::error(Code::NoQuorum, Place::file(folder.workbook.display()), cause, cure)])
    }

    /// In a whole folder, of each silent player. Given a file, only if all who could have written are silent.
    pub fn warnings(&self, folder: &Folder, campaign: &Campaign, intake: &Intake) -> Vec<Problem> {
        if folder.is_whole() {
            let has_tried = |player: &&Player| intake.sorted.rejected.contains_key(&player.name);
            return self
                .silent()
                .filter(|player| !has_tried(player))
                .map(|player| no_return(player, campaign))
                .collect();
        }
        let has_word = self.has_a_return() || self.those(&[Heard::Typed]).next().is_some();
        let cause = "no player has been heard from, so the month has only their standing orders";
        let cure = "if they have written, resolve it again with --force, and with --orders for their replies";
        let warning =
            Problem::warning(Code::NobodyHeard, Place::file(folder.workbook.display()), cause, cure);
        (!has_word && self.silent().next().is_some()).then_some(warning).into_iter().collect()
    }
}

/// The month as its turn left it.
enum AsWritten {
    Unedited,
    Was(Box<Campaign>),
    Unknown,
}

impl AsWritten {
    fn has_been_typed_for(&self, player: &Player, campaign: &Campaign) -> bool {
        match self {
            Self::Unedited => false,
            Self::Was(written) => {
                let then = Player::all(&written.state).into_iter().find(|other| other.name == player.name);
                // A newcomer's standing orders came with their realm.
                let Some(then) = then else { return Self::Unknown.has_been_typed_for(player, campaign) };
                let before = rows(&then, written);
                rows(player, campaign).iter().any(|(row, _)| before.iter().all(|(old, _)| old != row))
            }
            Self::Unknown => rows(player, campaign).iter().any(|&(_, may_be_left_over)| !may_be_left_over),
        }
    }
}

/// Their orders and purchases as cells, each with whether a turn would have kept it.
fn rows(player: &Player, campaign: &Campaign) -> Vec<(Vec<Value>, bool)> {
    let context = &Context::of(&campaign.state, &campaign.rules);
    let orders = player.holdings().flat_map(|giver| campaign.submission.orders_of(giver));
    let orders = orders.filter(|order| !order.form.kind.is_referees());
    let orders = orders.map(|order| (ORDERS.write(order.form.clone(), context).1, order.form.repeats));
    let voyages = &campaign.state.voyages;
    let lines =
        voyages.each(|voyage| &voyage.purchases).filter(|&(id, _)| player.holds(voyages[id].corporation));
    let lines = lines.map(|line| {
        (line.1.repeats || voyages[line.0].status != VoyageStatus::InPort, PURCHASES.write(line, context).1)
    });
    orders.chain(lines.map(|(waits, cells)| (cells, waits))).collect()
}

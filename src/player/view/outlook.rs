//! Predicts how next month will go for a player if nothing changes.
//!
//! The engine rehearses the month in a world that holds only what the player knows, so no figure can depend on another
//! player's orders, a Ruling or a hidden threat.

use std::collections::HashSet;

use super::hints;
use crate::base::{HexGrid, Owner, RealmId, RowId, Stocks};
use crate::game::knowledge::KnownWorld;
use crate::game::turn::{self, Accounts, Concern, Rehearsal, Submission};

/// How the coming month looks to a realm's player if nothing changes.
#[derive(Clone, Debug, Default)]
pub struct Outlook {
    pub accounts: Accounts,
    /// The realm's stocks at the end of the rehearsed month.
    pub closing: Stocks,
    pub warnings: Vec<String>,
    /// The odds of each of the month's attacks and marches, if the Hints setting is on.
    pub odds: Vec<String>,
}

pub struct PlayerRehearsal(Rehearsal, HexGrid);

impl PlayerRehearsal {
    pub fn new(known: &KnownWorld, submission: &Submission, seed: &str) -> Self {
        Self(turn::rehearse(&known.state, submission, &known.rules, seed), known.state.grid)
    }

    pub fn take(&mut self, realm: RealmId) -> Outlook {
        Outlook {
            odds: self.0.accounts[realm].odds.iter().filter_map(|odds| hints::odds(odds, self.1)).collect(),
            accounts: std::mem::take(&mut self.0.accounts[realm]),
            closing: self.0.closing[realm],
            warnings: self.warnings(|owner| owner == Owner::Realm(realm)),
        }
    }

    /// Returns the rows of the orders that are sure to be refused.
    pub fn refused_rows(&self) -> HashSet<RowId> {
        let refusals = self.0.remarks.iter().filter(|remark| remark.concern == Concern::OrderRefused);
        refusals.map(|remark| remark.row).collect()
    }

    pub fn voyage_warnings(&self) -> Vec<String> {
        self.warnings(|owner| matches!(owner, Owner::Corporation(_)))
    }

    /// Returns the rehearsal's warnings for the wanted owners, leaving out those that a player can do nothing about.
    fn warnings(&self, is_wanted: impl Fn(Owner) -> bool) -> Vec<String> {
        let remarks = self.0.remarks.iter().filter(|remark| remark.owner.is_some_and(&is_wanted));
        let told = remarks.filter_map(|remark| match remark.concern {
            Concern::ValueRolled | Concern::NeedsHex | Concern::NeedsUnit => None,
            // Only the referee can supply a missing price, so the player is not given the cure.
            Concern::PurchaseNotAttempted => Some(remark.message.clone()),
            _ => Some(format!("{}; {}", remark.message, remark.cure)),
        });
        told.collect()
    }
}

//! A campaign, with all that one month hands to the next.

use crate::base::{Name, Text};
use crate::rules::{Rules};
use crate::state::{HistoryRow, LedgerRow, LogRow, Return, State};

#[derive(Clone, Debug, Default)]
pub struct Campaign {
    pub name: Text,
    pub seed: Text,
    pub referee_email: Text,
    pub rules: Rules,
    pub state: State,
    /// What happened in the month last resolved.
    pub log: Vec<LogRow>,
    pub ledger: Vec<LedgerRow>,
    pub history: Vec<HistoryRow>,
    pub returns: Vec<Return>,
}

impl Campaign {
    /// Whether the player's orders are already collected this month.
    pub fn has_return_from(&self, player: &Name) -> bool {
        self.returns.iter().any(|row| row.player == *player)
    }
}

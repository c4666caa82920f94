//! What ties a player's workbook to its campaign, player and month.

use crate::base::{Month, Name};
use crate::campaign::Campaign;
use crate::dice::{Purpose, Stream};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub campaign: Name,
    pub player: Name,
    pub month: Month,
    /// It can't be made without the seed. It begins with a letter, so that no spreadsheet rounds it.
    pub token: Name,
}

impl Stamp {
    /// Forms already sent rely on this method, so it can never change.
    pub fn new(campaign: &Campaign, player: &Name, month: Month) -> Self {
        const DIGITS: usize = 36;
        let parts = [&*campaign.seed, &campaign.name, player.as_str(), &month.to_string()];
        let mut dice = Stream::new(Purpose::Token, &parts);
        let token: String = (0..DIGITS).map(|_| (dice.face(10) - 1).to_string()).collect();
        Self {
            campaign: Name::new(&campaign.name),
            player: player.clone(),
            month,
            token: Name::new(&format!("T{token}")),
        }
    }
}

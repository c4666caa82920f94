//! What ties a player's workbook to its campaign, player and month.

use crate::base::{Month, Name};
use crate::campaign::Campaign;
use crate::dice::{Purpose, Stream};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub campaign: Name,
    pub player: Name,
    pub month: Month,
    /// It can't be made without the seed. All letters, so that no spreadsheet takes it for a number.
    pub token: Name,
}

impl Stamp {
    /// Forms already sent rely on this method, so it can never change.
    pub fn new(campaign: &Campaign, player: &Name, month: Month) -> Self {
        const LETTERS: usize = 24;
        let parts = [&*campaign.seed, &campaign.name, player.as_str(), &month.to_string()];
        let mut dice = Stream::new(Purpose::Token, &parts);
        let token: String = (0..LETTERS).map(|_| char::from(b'a' + dice.face(26) as u8 - 1)).collect();
        Self { campaign: Name::new(&campaign.name), player: player.clone(), month, token: Name::new(&token) }
    }
}

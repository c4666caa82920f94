//! Makes the stamp that ties a player's workbook to its campaign, player and month.

use crate::base::{Month, Name, digest};
use crate::game::campaign::CampaignData;
use crate::game::dice::{DiceStream, Purpose};

/// What ties a player's workbook to its campaign, player and month.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub campaign: Name,
    pub player: Name,
    pub month: Month,
    /// A code that can't be forged without the seed. It begins with a letter, so that no spreadsheet rounds it.
    pub token: Name,
}

impl Stamp {
    const CODE_LENGTH: usize = 7;
    const CODE_LETTERS: &[u8; 16] = b"BCDFGHJKMNPRSTWX";

    pub fn new(campaign: &CampaignData, player: &Name, month: Month) -> Self {
        let token = token(&campaign.seed, &campaign.name, player, month);
        Self { campaign: Name::new(&campaign.name), player: player.clone(), month, token }
    }

    /// Returns the short code that a mail carries to show whose it is and which month it is for. It has no vowel, so
    /// that it spells no word. Mails already sent rely on this method, so it must never change.
    pub fn code(&self) -> String {
        let digest = digest(&[b"code", self.token.as_str().as_bytes()]);
        let digits = digest.chars().filter_map(|digit| digit.to_digit(16));
        digits.take(Self::CODE_LENGTH).map(|digit| char::from(Self::CODE_LETTERS[digit as usize])).collect()
    }

    pub fn may_be_a_code(word: &str) -> bool {
        word.len() == Self::CODE_LENGTH && word.bytes().all(|letter| Self::CODE_LETTERS.contains(&letter))
    }

    /// Returns whether the token matches `seed` and the names on the stamp, even if those have since been changed.
    pub fn is_made_from(&self, seed: &str) -> bool {
        self.token == token(seed, self.campaign.as_str(), &self.player, self.month)
    }
}

/// Derives a stamp's token from the seed. Forms already sent rely on this method, so it must never change.
fn token(seed: &str, campaign: &str, player: &Name, month: Month) -> Name {
    const DIGITS: usize = 36;
    let mut dice = DiceStream::new(Purpose::Token, &[seed, campaign, player.as_str(), &month.to_string()]);
    let digits: String = (0..DIGITS).map(|_| (dice.face(10) - 1).to_string()).collect();
    Name::new(&format!("T{digits}"))
}

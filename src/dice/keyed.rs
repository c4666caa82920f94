//! Rolls that depend on their key and nothing else. Every stored campaign relies on this
//! method, so it can never change; test vectors pin it.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::{Dice, RollName};
use crate::base::{Month, Word, normalise};

/// Keeps apart the dice of different uses of one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Play,
    /// Rolling a new campaign's map.
    Map,
    /// One future of a forecast, counted from 0.
    Forecast(u32),
    /// Stamping a player's workbook.
    Token,
}

impl Purpose {
    fn label(self) -> String {
        match self {
            Self::Play => "play".into(),
            Self::Map => "map".into(),
            Self::Token => "token".into(),
            Self::Forecast(run) => format!("forecast {run}"),
        }
    }
}

/// What a roll depends on (G4).
pub struct RollKey<'a> {
    pub purpose: Purpose,
    pub seed: &'a str,
    /// None for a hex's values, which are the same whenever they are rolled (E5).
    pub month: Option<Month>,
    pub owner: &'a str,
    pub name: RollName,
    pub subject: &'a str,
    /// How many rolls with the same key came before.
    pub earlier: u32,
}

impl RollKey<'_> {
    pub fn roll(&self, dice: Dice) -> i64 {
        let month = self.month.map(|month| month.to_string()).unwrap_or_default();
        let earlier = self.earlier.to_string();
        let parts = [self.seed, &month, self.owner, self.name.word(), self.subject, &earlier];
        Stream::new(self.purpose, &parts).roll(dice)
    }
}

/// SHA-256 of the purpose and the normalised parts, each after its length.
fn digest(purpose: Purpose, parts: &[&str]) -> [u8; 32] {
    let mut hash = Sha256::new();
    for part in [purpose.label()].into_iter().chain(parts.iter().map(|part| normalise(part))) {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize().into()
}

/// An endless run of fair dice.
pub struct Stream(ChaCha8Rng);

impl Stream {
    pub fn new(purpose: Purpose, parts: &[&str]) -> Self {
        Self(ChaCha8Rng::from_seed(digest(purpose, parts)))
    }

    pub fn roll(&mut self, dice: Dice) -> i64 {
        dice.result((0..dice.count).map(|_| self.face(dice.sides)).fold(0, i64::saturating_add))
    }

    /// From 1 to `sides`. Draws in the last, incomplete run of `sides` would favour low faces.
    pub fn face(&mut self, sides: i64) -> i64 {
        let sides = sides.max(1).unsigned_abs();
        let fair_below = u64::MAX - u64::MAX % sides;
        loop {
            let draw = self.0.next_u64();
            if draw < fair_below {
                return (draw % sides) as i64 + 1;
            }
        }
    }
}

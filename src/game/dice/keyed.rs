//! Rolls that depend on their key and nothing else. Every stored campaign relies on this
//! method, so it can never change; test vectors pin it.

use std::borrow::Cow;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::expression::Dice;
use super::names::RollName;
use crate::base::{Month, Word, push_normalised};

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
    /// A steward's, which no seed goes into.
    Whim,
}

impl Purpose {
    fn label(self) -> Cow<'static, str> {
        match self {
            Self::Play => "play".into(),
            Self::Map => "map".into(),
            Self::Token => "token".into(),
            Self::Whim => "whim".into(),
            Self::Forecast(run) => format!("forecast {run}").into(),
        }
    }
}

/// The first parts of what a roll depends on (G4), which all of a month's rolls share.
pub struct Occasion {
    key: RollKey,
    /// The length of those parts. Each roll writes its own after them.
    shared: usize,
}

impl Occasion {
    /// A hex's values have no month, being the same whenever they are rolled (E5).
    pub fn new(purpose: Purpose, seed: &str, month: Option<Month>) -> Self {
        let month = month.map(|month| month.to_string()).unwrap_or_default();
        let key = RollKey::new(&[&purpose.label(), seed, &month]);
        Self { shared: key.0.len(), key }
    }

    /// `earlier` is how many rolls with the same owner, name and subject came before.
    pub fn roll(&mut self, owner: &str, name: RollName, subject: &str, earlier: u32, dice: Dice) -> i64 {
        let earlier = if earlier == 0 { "0".into() } else { Cow::from(earlier.to_string()) };
        self.key.0.truncate(self.shared);
        self.key.extend(&[owner, name.word(), subject, &earlier]);
        self.key.stream().roll(dice)
    }
}

/// Normalised parts, each after its length in 8 bytes.
struct RollKey(Vec<u8>);

impl RollKey {
    fn new(parts: &[&str]) -> Self {
        let mut key = Self(Vec::with_capacity(160));
        key.extend(parts);
        key
    }

    fn extend(&mut self, parts: &[&str]) {
        let key = &mut self.0;
        for part in parts {
            key.extend([0; 8]);
            let start = key.len();
            push_normalised(key, part);
            let length = (key.len() - start) as u64;
            key[start - 8..start].copy_from_slice(&length.to_le_bytes());
        }
    }

    fn stream(&self) -> DiceStream {
        DiceStream(ChaCha8Rng::from_seed(Sha256::digest(&self.0).into()))
    }
}

/// An endless run of fair dice.
pub struct DiceStream(ChaCha8Rng);

impl DiceStream {
    pub fn new(purpose: Purpose, parts: &[&str]) -> Self {
        let mut key = RollKey::new(&[&purpose.label()]);
        key.extend(parts);
        key.stream()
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

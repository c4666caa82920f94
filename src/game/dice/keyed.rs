//! A roll is computed from a hash of its key, and depends on nothing else. Every stored campaign relies on this method,
//! so it can never change, and test vectors pin it.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::expression::Dice;
use super::names::RollName;
use crate::base::{Month, Word, push_normalised};

/// What dice are being rolled for. The purpose is part of every key, so different uses of one seed get unrelated dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Play,
    /// The dice generate a map, place a realm on it or name a hex.
    Map,
    /// The dice play one run of a forecast. Runs are numbered from 0.
    Forecast(u32),
    /// The dice make the token that is stamped on a player's workbook.
    Token,
    /// The dice make a steward's arbitrary choices. Their key does not include the campaign's seed.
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

/// Makes the rolls of one month. It holds the start of their keys (G4), which is the purpose, the seed and the month.
pub struct MonthDice {
    key: Vec<u8>,
    /// The length in bytes of the start that all the keys share. Each roll appends its own parts after it.
    shared: usize,
}

impl MonthDice {
    /// Starts a month's keys. `month` is `None` for a hex's values, which are the same in every month (E5).
    pub fn new(purpose: Purpose, seed: &str, month: Option<Month>) -> Self {
        let month = month.map(|month| month.to_string()).unwrap_or_default();
        let mut key = Vec::with_capacity(160);
        push_key_parts(&mut key, &[&purpose.label(), seed, &month]);
        Self { shared: key.len(), key }
    }

    /// Returns the digest of a roll's key. `earlier` is the number of earlier rolls with the same owner, name and subject.
    pub fn digest(&mut self, owner: &str, name: RollName, subject: &str, earlier: u32) -> KeyDigest {
        let earlier = if earlier == 0 { "0".into() } else { Cow::from(earlier.to_string()) };
        self.key.truncate(self.shared);
        push_key_parts(&mut self.key, &[owner, name.word(), subject, &earlier]);
        KeyDigest::new(&self.key)
    }

    pub fn roll(&mut self, owner: &str, name: RollName, subject: &str, earlier: u32, dice: Dice) -> i64 {
        self.digest(owner, name, subject, earlier).stream().roll(dice)
    }
}

/// The hash of a roll's key, from which its dice follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct KeyDigest([u8; 32]);

/// A digest is a hash already, so a hash map needs only its first bytes.
impl Hash for KeyDigest {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.0[..8]);
    }
}

impl KeyDigest {
    fn new(key: &[u8]) -> Self {
        Self(Sha256::digest(key).into())
    }

    pub fn stream(self) -> DiceStream {
        DiceStream(ChaCha8Rng::from_seed(self.0))
    }
}

/// Appends parts to a roll's key. Each is written as its length in 8 little-endian bytes, and then its normalised text.
fn push_key_parts(key: &mut Vec<u8>, parts: &[&str]) {
    for part in parts {
        key.extend([0; 8]);
        let start = key.len();
        push_normalised(key, part);
        let length = (key.len() - start) as u64;
        key[start - 8..start].copy_from_slice(&length.to_le_bytes());
    }
}

/// An endless sequence of fair dice, which is the same every time for the same key.
pub struct DiceStream(ChaCha8Rng);

impl DiceStream {
    pub fn new(purpose: Purpose, parts: &[&str]) -> Self {
        let mut key = Vec::with_capacity(160);
        push_key_parts(&mut key, &[&purpose.label()]);
        push_key_parts(&mut key, parts);
        KeyDigest::new(&key).stream()
    }

    pub fn roll(&mut self, dice: Dice) -> i64 {
        dice.result((0..dice.count).map(|_| self.face(dice.sides)).fold(0, i64::saturating_add))
    }

    /// Rolls one die, from 1 to `sides`. Draws beyond the last whole multiple of `sides` are skipped, to keep it fair.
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

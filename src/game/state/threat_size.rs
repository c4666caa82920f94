//! The words in which a player is told a threat's secret Strength (G11).

use crate::base::{Word, thousands, words};

words! {
    /// A band of Strengths. A player, a steward and every hint of odds know the band and no more.
    ThreatSize {
        Feeble = "Feeble",
        Weak = "Weak",
        Sturdy = "Sturdy",
        Strong = "Strong",
        Fierce = "Fierce",
        Terrible = "Terrible",
    }
}

/// The greatest Strength of each size but the last, which has no limit.
const LIMITS: [i64; 5] = [15, 30, 60, 100, 150];

impl ThreatSize {
    pub fn from_strength(strength: i64) -> Self {
        Self::ALL[LIMITS.partition_point(|&limit| limit < strength)]
    }

    pub fn least(self) -> i64 {
        LIMITS[..self as usize].last().map_or(1, |limit| limit + 1)
    }

    pub fn most(self) -> Option<i64> {
        LIMITS.get(self as usize).copied()
    }

    /// Describes the size, as in "sturdy (Strength 31 to 60)".
    pub fn in_words(self) -> String {
        let band = match self.most() {
            Some(most) => format!("{} to {most}", self.least()),
            None => format!("over {}", thousands(self.least() - 1)),
        };
        format!("{} (Strength {band})", self.word().to_lowercase())
    }
}

//! A figure that only the ledger changes.

/// A stock or a hex's families: whole, never negative (G2), and changed only by a [`Ledger`](super::Ledger).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub(super) i64);

impl Tally {
    /// The figure that a month starts with.
    pub fn opening(amount: i64) -> Self {
        Self(amount)
    }

    pub fn get(self) -> i64 {
        self.0
    }
}

//! Keeps the code outside `state` from changing a stock except through the [`Ledger`](super::Ledger).

/// The amount of a stock, or the families of a hex. It is never negative (G2), and only the ledger can change it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub(super) i64);

impl Tally {
    /// Returns a tally with the amount that a month starts with.
    pub fn opening(amount: i64) -> Self {
        Self(amount)
    }

    pub fn get(self) -> i64 {
        self.0
    }
}

//! The referee defines orders of their own as rows of the Order types sheet (rules K1 and K2).

use super::events::Endings;
use super::language::{Conditions, Price, Step};
use crate::base::{Name, RowId, Text, words};

words! {
    /// The kind of hex that an order of the referee's own can be given for.
    Reach { Own = "Own", Foreign = "Foreign", InRange = "In range" }
}

#[derive(Clone, Debug, Default)]
pub struct OrderType {
    pub row: RowId,
    pub name: Name,
    /// The kind of hex that the order is given for. It is `None` for an order that takes no hex.
    pub reach: Option<Reach>,
    pub price: Price,
    pub only_if: Conditions,
    pub limit: Option<i64>,
    pub difficulty: Option<i64>,
    pub endings: Endings,
    pub referee_decides: bool,
    pub description: Text,
    pub origin: Text,
    /// Whether this default row is out of play, because it names something that the referee has removed.
    pub is_left_out: bool,
}

impl OrderType {
    pub const USUAL_LIMIT: i64 = 100;
    /// The highest Limit allowed. With the cap of `MOST_STEPS` consequences, it bounds the work that one order causes.
    pub const HIGHEST_LIMIT: i64 = 1_000;
    pub const MOST_STEPS: usize = 20;

    /// Returns how many times a realm can give this order in a month.
    pub fn limit(&self) -> i64 {
        if self.is_left_out { 0 } else { self.limit.unwrap_or(Self::USUAL_LIMIT) }
    }

    /// Returns whether the order always succeeds, so that its If good happens at once (K2).
    pub fn is_sure(&self) -> bool {
        self.difficulty.is_none() && !self.referee_decides
    }

    pub fn is_rolled(&self) -> bool {
        self.difficulty.is_some() && !self.referee_decides
    }

    pub fn takes_a_unit(&self) -> bool {
        self.is_rolled() || self.is_sure() && self.endings.if_good.steps().iter().any(Step::concerns_a_unit)
    }
}

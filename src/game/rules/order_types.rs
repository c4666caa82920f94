//! K. The rows of Order types.

use super::events::Endings;
use super::language::{Price, Step};
use crate::base::{Name, RowId, Text, words};

words! {
    /// The hexes that an order can be given for.
    Reach { Own = "Own", Foreign = "Foreign", InRange = "In range" }
}

#[derive(Clone, Debug, Default)]
pub struct OrderType {
    pub row: RowId,
    pub name: Name,
    /// None takes no hex.
    pub reach: Option<Reach>,
    pub price: Price,
    pub limit: Option<i64>,
    pub difficulty: Option<i64>,
    pub endings: Endings,
    pub referee_decides: bool,
    pub description: Text,
    pub origin: Text,
    /// It is a default row that names something which the referee has removed.
    pub is_left_out: bool,
}

impl OrderType {
    pub const USUAL_LIMIT: i64 = 100;
    /// These two bound what one row of Orders can set going.
    pub const HIGHEST_LIMIT: i64 = 1_000;
    pub const MOST_STEPS: usize = 20;

    /// How many times a realm can give it in a month.
    pub fn limit(&self) -> i64 {
        if self.is_left_out { 0 } else { self.limit.unwrap_or(Self::USUAL_LIMIT) }
    }

    /// Its If good happens at once.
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

//! Holds all that is read from the referee's own map.

use super::own_columns::OwnColumns;
use crate::base::Problem;
use crate::game::generator::Territory;
use crate::game::rules::Rules;

pub struct OwnMap {
    pub territory: Territory,
    /// The campaign's rules, with a row added for each of the map's terrains that they lacked.
    pub rules: Rules,
    pub own_columns: OwnColumns,
    pub warnings: Vec<Problem>,
}

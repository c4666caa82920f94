//! Y. The rows of the Calendar.

use super::language::Consequences;
use crate::base::{Name, RowId, Text};

#[derive(Clone, Debug, Default)]
pub struct CalendarMonth {
    pub row: RowId,
    pub number: i64,
    pub name: Name,
    pub season: Option<Name>,
    /// The consequences that happen to every realm as this month begins (Y2).
    pub each_month: Consequences,
    pub origin: Text,
}

//! These types describe a table and its columns. Running a table's declaration produces them.

use super::codecs::CellKind;
use crate::base::{Format, tidy};
use crate::formats::grid::{Row, Value};
use crate::game::campaign::Player;

/// The group of tabs that a sheet belongs to in the workbook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TabGroup {
    /// The sheets that the referee and the players fill in.
    Entry,
    /// The sheets in which the program keeps its records, such as the Log.
    Record,
    State,
    Rules,
}

/// How much of a column a workbook must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// The column must be present, and must have a value on every row.
    Required,
    /// The column must be present, but its cells may be blank.
    Header,
    Optional,
    /// The column holds a formula for people to look at. The program never reads it.
    Derived,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: &'static str,
    pub need: Need,
    pub kind: CellKind,
    /// The note on the column's header, which says what to type.
    pub note: &'static str,
    /// The first format that has this column. In an older workbook, a column of this name is the referee's own.
    pub since: Format,
    pub audience: Audience,
    /// Whether a player's form has this column to fill in. The form never shows what the referee has typed in it.
    pub is_asked_of_players: bool,
    /// The header note that replaces `note` in a player's workbook.
    pub players_note: Option<&'static str>,
    /// Whether the column only explains or keeps records, and changes nothing in play.
    pub only_explains: bool,
    /// Whether the column holds a stock. The referee's edit to one is a gift or fine, so `redo` keeps the difference.
    pub is_stock: bool,
}

impl Column {
    pub fn new(name: &'static str, need: Need, kind: CellKind, note: &'static str) -> Self {
        Self {
            name,
            need,
            kind,
            note,
            since: Format::One,
            audience: Audience::Referee,
            is_asked_of_players: false,
            players_note: None,
            only_explains: false,
            is_stock: false,
        }
    }

    /// Returns whether a player's copy of the table has this column.
    pub fn is_for_players(&self) -> bool {
        !matches!(self.audience, Audience::Referee | Audience::Witness) || self.is_asked_of_players
    }
}

/// The players who may learn what is in a column, or the value of a setting. The referee always may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// No player may learn the value, except by what it does in play. This is the default for every column.
    Referee,
    /// Players who meet the value in play, or whom it concerns, are told of it but are never given the column.
    Witness,
    /// The player who owns the row is given the column.
    Owner,
    /// Every player who has a realm is given the column.
    Rulers,
    /// Every player who has a corporation is given the column.
    Directors,
    Everyone,
}

impl Audience {
    /// Returns whether `player` is given a column with this audience, on their own rows or on a rule table.
    pub fn includes(self, player: &Player) -> bool {
        match self {
            Self::Referee | Self::Witness => false,
            Self::Owner | Self::Everyone => true,
            Self::Rulers => !player.realms.is_empty(),
            Self::Directors => !player.corporations.is_empty(),
        }
    }
}

/// Whether the order of a table's rows affects play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowOrder {
    Any,
    /// The order matters among rows that have the same first cell, such as one realm's orders (G5).
    ByOwner,
}

/// The description of a table. Unlike a `Table` it has no row type, so the schemas of all tables fit in one list.
#[derive(Clone, Debug)]
pub struct TableSchema {
    pub sheet: &'static str,
    pub group: TabGroup,
    pub since: Format,
    /// The columns that together identify a row. If the list is empty, the first column identifies it.
    pub key: &'static [&'static str],
    pub order: RowOrder,
    pub only_explains: bool,
    /// Whether every turn writes the table afresh, so that a later month needs nothing that is on it.
    pub is_rewritten: bool,
    pub columns: Vec<Column>,
}

impl TableSchema {
    /// Returns a copy of the schema that has only the columns for which `keeps` is true.
    pub fn narrowed(&self, keeps: impl Fn(&Column) -> bool) -> Self {
        Self {
            columns: self.columns.iter().filter(|column| keeps(column)).cloned().collect(),
            ..self.clone()
        }
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|known| known.name == column)
    }

    /// Returns a row's cells in the declared order, with an empty value for each missing or derived column. `places`
    /// gives the sheet's column for each declared column.
    pub fn values<'r>(&self, places: &[Option<u16>], row: &'r Row) -> impl Iterator<Item = &'r Value> {
        places.iter().zip(&self.columns).map(|(place, column)| match place {
            Some(place) if column.need != Need::Derived => row.value(*place),
            _ => &Value::Empty,
        })
    }

    /// Describes a row's filled cells for a message, like `Order "Survey", Hex "0604"`. `values` are in declared order.
    pub fn describe_row<'r>(&self, values: impl IntoIterator<Item = &'r Value>) -> String {
        let filled = self.columns.iter().zip(values).filter(|(_, value)| !value.is_blank());
        let cells = filled.map(|(column, value)| format!("{} \"{}\"", column.name, tidy(&value.shown())));
        cells.collect::<Vec<_>>().join(", ")
    }
}

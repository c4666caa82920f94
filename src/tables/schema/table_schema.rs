//! All that is declared of a table and its columns.

use super::codecs::CellKind;
use crate::base::{Format, tidy};
use crate::formats::grid::{Row, Value};
use crate::game::campaign::Player;

/// A sheet's place among the tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TabGroup {
    /// Filled in by the referee and players.
    Entry,
    /// Written afresh each month.
    Record,
    State,
    Rules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// The column, and a value on every row.
    Required,
    /// Only the column.
    Header,
    Optional,
    /// A formula for the reader's benefit, which is never read.
    Derived,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: &'static str,
    pub need: Need,
    pub kind: CellKind,
    /// What to type.
    pub note: &'static str,
    /// The first format to have it. In an older workbook, the name is the referee's own.
    pub since: Format,
    pub audience: Audience,
    /// A player's form has it to fill in, but never shows what the referee has typed there.
    pub is_asked_of_players: bool,
    /// In place of `note`, in a player's workbook.
    pub players_note: Option<&'static str>,
    /// It explains or keeps track, and changes nothing in play.
    pub only_explains: bool,
    /// What the referee types here is a gift or a fine, and `redo` carries it as a difference.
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

    /// Whether a player's copy of its table has it.
    pub fn is_for_players(&self) -> bool {
        self.audience.is_given_the_column() || self.is_asked_of_players
    }
}

/// Who may learn what is in a column, or the value of a setting. The referee always may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// It changes a player's files only by what it does in play. All that isn't marked has this.
    Referee,
    /// Those who come upon it in play, or whom it is about. They are told of it, but never given the column.
    Witness,
    /// The player whose row it is.
    Owner,
    /// Every player who has a realm.
    Rulers,
    /// Every player who has a corporation.
    Directors,
    Everyone,
}

impl Audience {
    fn is_given_the_column(self) -> bool {
        !matches!(self, Self::Referee | Self::Witness)
    }

    /// Whether this player is given it, on a row of their own or of the rules.
    pub fn includes(self, player: &Player) -> bool {
        match self {
            Self::Referee | Self::Witness => false,
            Self::Owner | Self::Everyone => true,
            Self::Rulers => !player.realms.is_empty(),
            Self::Directors => !player.corporations.is_empty(),
        }
    }
}

/// Whether it counts in what order a table's rows stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowOrder {
    Any,
    /// Among those with the same first cell (G5).
    ByOwner,
}

/// A table without its row type.
#[derive(Clone, Debug)]
pub struct TableSchema {
    pub sheet: &'static str,
    pub group: TabGroup,
    pub since: Format,
    /// The columns that say which row is which. With none, the first does.
    pub key: &'static [&'static str],
    pub order: RowOrder,
    pub only_explains: bool,
    /// Its sheet is made hidden, as nobody need read it.
    pub is_hidden: bool,
    /// Every turn writes it afresh, so a later month needs nothing that is on it.
    pub is_rewritten: bool,
    pub columns: Vec<Column>,
}

impl TableSchema {
    /// With only some of its columns.
    pub fn narrowed(&self, keeps: impl Fn(&Column) -> bool) -> Self {
        Self {
            columns: self.columns.iter().filter(|column| keeps(column)).cloned().collect(),
            ..self.clone()
        }
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|known| known.name == column)
    }

    /// A row's cells in the declared order, less those that are never read. `places` has the
    /// sheet's column for each declared one.
    pub fn values<'r>(&self, places: &[Option<u16>], row: &'r Row) -> impl Iterator<Item = &'r Value> {
        places.iter().zip(&self.columns).map(|(place, column)| match place {
            Some(place) if column.need != Need::Derived => row.value(*place),
            _ => &Value::Empty,
        })
    }

    /// Those cells as `Order "Survey", Hex "0604"`.
    pub fn in_words<'r>(&self, values: impl IntoIterator<Item = &'r Value>) -> String {
        let filled = self.columns.iter().zip(values).filter(|(_, value)| !value.is_blank());
        let cells = filled.map(|(column, value)| format!("{} \"{}\"", column.name, tidy(&value.shown())));
        cells.collect::<Vec<_>>().join(", ")
    }
}

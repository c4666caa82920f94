//! Finds the header row of a list of hexes, and tells what each of its columns is.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::base::{Address, Code, Cure, Fault, Word, quoted, words};
use crate::formats::grid::{Cell, MOST_TITLE_ROWS, Row, Sheet};
use crate::tables::headers::{is_slip, key};
use crate::tables::schema::column;

words! {
    /// A column that a list may have, and that the program reads.
    ListField {
        Hex = "Hex",
        Column = "Column",
        Row = "Row",
        Terrain = "Terrain",
        Name = "Name",
        Realm = "Realm",
        Player = "Player",
        Families = "Families",
        Morale = "Morale",
        Capital = "Capital",
        SubsistenceValue = "Subsistence value",
        ResourceValue = "Resource value",
        River = "River",
        Road = "Road",
    }
}

impl ListField {
    pub fn usual_headers() -> Vec<&'static str> {
        Self::ALL.iter().flat_map(|field| field.headers()).filter(|header| header.len() > 1).collect()
    }

    /// Returns the headers that mean this field. Of two in one list, the one that is earlier here is read.
    fn headers(self) -> impl Iterator<Item = &'static str> {
        let others: &[&str] = match self {
            Self::Hex => &["Hex no", "Hex number", "Hex ID", "Hex ref", "Coordinates", "Coords"],
            Self::Column => &["Col", "X"],
            Self::Row => &["Y"],
            Self::Terrain => &["Terrain type"],
            Self::Name => &["Hex name", "Place name", "Place"],
            Self::Realm => &["Owner", "Owned by"],
            Self::Player => &["Played by"],
            Self::River => &["Rivers"],
            Self::Road => &["Roads"],
            _ => &[],
        };
        [self.word()].into_iter().chain(others.iter().copied())
    }

    fn is_a_number(self) -> bool {
        matches!(self, Self::Families | Self::SubsistenceValue | Self::ResourceValue)
    }
}

/// A header that begins with one of these may count either families or persons, so it gets a warning and is not read.
const PEOPLE: [&str; 5] = ["pop", "people", "inhabitants", "households", "families"];

pub struct ListColumns {
    /// The index of the header row in the sheet's list of rows.
    pub header: usize,
    places: BTreeMap<ListField, u16>,
}

impl ListColumns {
    /// Returns the columns of the row that is most like a list's header, if any is.
    pub fn find(sheet: &Sheet) -> Option<Self> {
        let filled = sheet.rows.iter().enumerate().filter(|(_, row)| row.is_filled()).take(MOST_TITLE_ROWS);
        let found = filled.map(|(header, row)| Self { header, places: fields_in(row) });
        let is_a_header = |it: &Self| it.places.len() > 1 && (it.has_hexes() || it.has(ListField::Terrain));
        found.filter(is_a_header).min_by_key(|it| (!it.are_enough(), Reverse(it.places.len())))
    }

    pub fn place(&self, field: ListField) -> Option<u16> {
        self.places.get(&field).copied()
    }

    pub fn has(&self, field: ListField) -> bool {
        self.places.contains_key(&field)
    }

    pub fn is_read(&self, column: u16) -> bool {
        self.places.values().any(|&place| place == column)
    }

    fn has_hexes(&self) -> bool {
        self.has(ListField::Hex) || self.has(ListField::Column) && self.has(ListField::Row)
    }

    pub fn are_enough(&self) -> bool {
        self.has_hexes() && self.has(ListField::Terrain)
    }

    /// Whether the sheet has the headers that the program writes on Hexes, which no list of the referee's would have.
    pub fn are_the_programs(&self, sheet: &Sheet) -> bool {
        let has = |header| sheet.rows[self.header].cells.iter().any(|cell| cell.value.as_text() == header);
        has(column::GOOD_MONTHS) && has(column::UNFED_MONTHS)
    }

    /// Returns the fault of a list that lacks a column which it needs.
    pub fn lack(&self, sheet: &Sheet) -> Option<(Address, Fault)> {
        let row = &sheet.rows[self.header];
        let (field, cure) = if !self.has_hexes() {
            (
                ListField::Hex,
                "head the hexes' numbers \"Hex\", or give them in two columns headed \"Column\" and \"Row\"",
            )
        } else if !self.has(ListField::Terrain) {
            (ListField::Terrain, "add a column headed \"Terrain\", with a name like Forest for each hex")
        } else {
            return None;
        };
        let slip = row.cells.iter().find(|cell| is_slip(&cell.value.shown(), field.word()));
        let cure = if slip.is_some() { Cure::did_you_mean(field.word()) } else { cure.into() };
        let at = Address::new(row.number, slip.or(row.cells.first()).map_or(0, |cell| cell.column));
        Some((at, Fault::new(Code::MissingColumn, format!("the list has no {field} column"), cure)))
    }

    /// Returns a warning for each header that is not read, but looks like that of a field which the list lacks.
    pub fn slips(&self, sheet: &Sheet) -> Vec<(Address, Fault)> {
        let row = &sheet.rows[self.header];
        let has_figures = |column: u16| {
            let mut cells = sheet.rows[self.header + 1..].iter().filter_map(|row| row.cell(column));
            cells.find(|cell| cell.is_filled()).is_some_and(Cell::is_figure)
        };
        let slip = |cell: &Cell| {
            let typed = cell.value.shown();
            let lacking =
                ListField::ALL.iter().filter(|&&field| field > ListField::Terrain && !self.has(field));
            let is_of_people = PEOPLE.iter().any(|word| key(&typed).starts_with(word));
            let mut alike = lacking.filter(|&&field| {
                field == ListField::Families && is_of_people
                    || field.headers().any(|header| is_slip(&typed, header))
            });
            let field = alike.find(|field| !field.is_a_number() || has_figures(cell.column))?;
            let cause = format!(
                "{} is kept as a column of your own, which plays no part in the game",
                quoted(&typed)
            );
            let cure = Cure::did_you_mean(field.word()).then("If so, correct the header and begin again");
            Some((Address::new(row.number, cell.column), Fault::new(Code::MisspeltColumn, cause, cure)))
        };
        row.cells.iter().filter(|cell| !self.is_read(cell.column)).filter_map(slip).collect()
    }
}

fn fields_in(row: &Row) -> BTreeMap<ListField, u16> {
    // Each header is given whole, and without any remark in brackets.
    let keys = |cell: &Cell| {
        let text = cell.value.as_text();
        (cell.column, key(&text), key(text.split(['(', '[']).next().unwrap_or_default()))
    };
    let typed: Vec<(u16, String, String)> = row.cells.iter().map(keys).collect();
    // X and Y are no headers where they follow W, as they do along the top of a grid.
    let has_w = typed.iter().any(|(_, whole, _)| whole == "w");
    let place = |field: ListField| {
        // A remark after a number's header may be its unit, as in "Families (hundreds)".
        let column = |header: String| {
            let found = typed.iter().find(|(_, whole, _)| *whole == header);
            found.or_else(|| typed.iter().find(|(_, _, short)| *short == header && !field.is_a_number()))
        };
        let found = field.headers().filter(|header| header.len() > 1 || !has_w).map(key).find_map(column);
        found.map(|&(column, ..)| (field, column))
    };
    let mut places: BTreeMap<ListField, u16> = ListField::ALL.iter().copied().filter_map(place).collect();
    if places.contains_key(&ListField::Hex) {
        places.retain(|field, _| !matches!(field, ListField::Column | ListField::Row));
    }
    places
}

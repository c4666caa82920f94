//! Finds what has been renamed between two copies of a month, and puts the new names in place of the old.
//!
//! Renames are needed for a form that was sent before a rename, and for a month that is redone across one.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::lineage;
use super::sheet_copy::{SheetCopy, TablePosition, TableRow};
use crate::base::Name;
use crate::formats::grid::Value;
use crate::tables::book::{OutputBook, TableArea};
use crate::tables::name_places::{places_outside, replaced};
use crate::tables::schema::column;
use crate::tables::schema::tables::{
    BUILDING_TYPES, CALENDAR, CORPORATIONS, EQUIPMENT, EVENTS, FEATURES, HEXES, ORDER_TYPES, REALMS,
    TEMPERAMENTS, TERRAIN, TOLD, TOPICS, TROOP_TYPES, UNITS, VOYAGES,
};
use crate::tables::told::LEFT;

/// Each sheet and column that defines names, with the columns of any sheet in which such a name fills a whole cell.
const NAMING: [(&str, &str, &[&str]); 15] = [
    (REALMS.sheet, column::REALM, &[column::REALM]),
    (CORPORATIONS.sheet, column::CORPORATION, &[column::CORPORATION, column::REALM]),
    (VOYAGES.sheet, column::VOYAGE, &[column::VOYAGE, column::UNIT]),
    (REALMS.sheet, column::PLAYER, &[column::PLAYER, column::REALM]),
    (CORPORATIONS.sheet, column::PLAYER, &[column::PLAYER, column::REALM]),
    (UNITS.sheet, column::UNIT, &[column::UNIT]),
    (HEXES.sheet, column::NAME, &[column::HEX]),
    (TROOP_TYPES.sheet, column::TYPE, &[column::TYPE]),
    (BUILDING_TYPES.sheet, column::TYPE, &[column::TYPE]),
    (EQUIPMENT.sheet, column::ITEM, &[column::ITEM]),
    (ORDER_TYPES.sheet, column::ORDER, &[column::ORDER]),
    (TOPICS.sheet, column::TOPIC, &[column::TOPIC]),
    (TERRAIN.sheet, column::TERRAIN, &[column::TERRAIN]),
    (TEMPERAMENTS.sheet, column::TEMPERAMENT, &[column::TEMPERAMENT]),
    (CALENDAR.sheet, column::SEASON, &[column::SEASON]),
];
/// The sheets on which one thing's old name may be given to another.
const NAME_REUSING_SHEETS: [&str; 5] =
    [REALMS.sheet, CORPORATIONS.sheet, VOYAGES.sheet, UNITS.sheet, HEXES.sheet];
/// The columns whose renames are not followed, but whose names may contain a renamed thing's name and appear in orders.
const ALSO_NAMES: [(&str, &str); 2] = [(EVENTS.sheet, column::TITLE), (FEATURES.sheet, column::FEATURE)];

#[derive(Clone)]
pub struct Rename {
    pub sheet: &'static str,
    column: &'static str,
    stands_alone_in: &'static [&'static str],
    pub old: Name,
    pub new: Name,
    /// For a unit, the old and new names of its realm, since another realm may have a unit of the same name.
    pub realm: Vec<Name>,
    /// Whether another kind of thing still has the old name. If so, only the `stands_alone_in` columns are changed.
    is_shared: bool,
    /// Whether another thing of the same kind now has the old name.
    is_passed_on: bool,
    /// The names still in use that contain the old name, such as "Fenstead Guard" for "Fenstead".
    longer_names: Vec<Name>,
}

/// What has been renamed between two copies of a month.
#[derive(Clone, Default)]
pub struct Renames(Vec<Rename>);

/// Whether the cell that gives a thing its name is changed along with the cells that refer to the thing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NameCell {
    Renamed,
    Kept,
}

fn names_in(book: &OutputBook, sheet: &str, column: &str) -> Vec<Name> {
    let Some(area) = book.area(sheet) else { return Vec::new() };
    let Some((place, sheet)) = area.column(column).zip(book.grid.sheet(&area.sheet)) else {
        return Vec::new();
    };
    let rows = sheet.rows.iter().filter(|row| row.number > area.header);
    rows.map(|row| Name::new(&row.value(place).shown())).collect()
}

/// Returns a player's email addresses, which may be on any of that player's rows of Realms or Corporations.
fn emails_of(player: &Name, book: &OutputBook) -> BTreeSet<Name> {
    let rows = [REALMS.sheet, CORPORATIONS.sheet]
        .map(|it| names_in(book, it, column::PLAYER).into_iter().zip(names_in(book, it, column::EMAIL)));
    let own = rows.into_iter().flatten().filter(|(name, email)| name == player && !email.key().is_empty());
    own.map(|(_, email)| email).collect()
}

fn has_left(player: &Name, book: &OutputBook) -> bool {
    let mut rows =
        names_in(book, TOLD.sheet, column::SHEET).into_iter().zip(names_in(book, TOLD.sheet, column::NAME));
    rows.any(|(sheet, name)| sheet.is(LEFT) && name == *player)
}

impl Renames {
    /// Finds the things whose rows have new names. On most sheets, the old name must also have gone out of use.
    pub fn between(before: &OutputBook, now: &OutputBook) -> Self {
        let mut renames: Vec<Rename> =
            NAMING.into_iter().filter_map(|naming| renamed(naming, before, now)).flatten().collect();
        if renames.is_empty() {
            return Self::default();
        }
        let columns = NAMING.iter().map(|&(sheet, column, _)| (sheet, column)).chain(ALSO_NAMES);
        let in_use: Vec<(&str, Vec<Name>)> =
            columns.map(|(sheet, column)| (sheet, names_in(now, sheet, column))).collect();
        for rename in &mut renames {
            let others =
                in_use.iter().filter(|(sheet, _)| *sheet != UNITS.sheet || rename.sheet != UNITS.sheet);
            rename.is_shared =
                !rename.is_passed_on && others.flat_map(|(_, names)| names).any(|name| *name == rename.old);
            let is_longer = |name: &&Name| **name != rename.old && name.key().contains(rename.old.key());
            rename.longer_names =
                in_use.iter().flat_map(|(_, names)| names).filter(is_longer).cloned().collect();
        }
        // Longer names come first, so that "Fenstead Guard" is replaced before "Fenstead" is.
        renames.sort_by_key(|rename| std::cmp::Reverse(rename.old.key().len()));
        Self(renames)
    }

    /// Finds only renames whose old name is gone. `redo` matches rows by name, so to it a reused name is a cell edit.
    pub(super) fn without_reused_names(before: &OutputBook, now: &OutputBook) -> Self {
        Self::between(before, now).only(|rename| !rename.is_passed_on)
    }

    /// Returns these renames, each changed to start from the new name that `earlier` gave to the same thing.
    pub(super) fn after(mut self, earlier: &Self) -> Self {
        for rename in &mut self.0 {
            let is_its =
                |it: &&Rename| (it.sheet, it.column, &it.old) == (rename.sheet, rename.column, &rename.old);
            if let Some(first) = earlier.0.iter().find(is_its) {
                rename.old = first.new.clone();
            }
        }
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = &Rename> {
        self.0.iter()
    }

    pub fn only(&self, is_wanted: impl Fn(&Rename) -> bool) -> Self {
        Self(self.0.iter().filter(|rename| is_wanted(rename)).cloned().collect())
    }

    /// Returns the current name of the player who was called `name`.
    pub fn player(&self, name: &Name) -> Name {
        let rename = self.0.iter().find(|rename| rename.column == column::PLAYER && rename.old == *name);
        rename.map_or(name, |rename| &rename.new).clone()
    }

    /// Returns the text of an Orders or Purchases cell with new names for old, or `None` if it has no old name.
    pub fn follow_on_form(&self, column: &str, typed: &str) -> Option<String> {
        let renames =
            || self.0.iter().filter(|it| column == column::DETAIL || it.stands_alone_in.contains(&column));
        let whole = renames().find_map(|rename| rename.follow(column, typed, false));
        if whole.is_some() || column != column::DETAIL {
            return whole;
        }
        // All names are replaced in one pass, since one thing's new name may be another's old name.
        let mut places: Vec<(Range<usize>, &Name)> = Vec::new();
        for rename in renames().filter(|rename| !rename.is_shared) {
            for place in rename.places_in(typed) {
                if places.iter().all(|(other, _)| other.end <= place.start || place.end <= other.start) {
                    places.push((place, &rename.new));
                }
            }
        }
        replaced(typed, places)
    }

    /// Applies to `written` and `other` the renames that `renamed` already has, so that the three copies of a table
    /// line up. A column in which `renamed` still has the old name is left as it is.
    pub(super) fn carry_over<'a>(
        &self,
        area: &TableArea,
        written: &mut [TableRow<'a>],
        renamed: &[TableRow],
        other: &mut [TableRow<'a>],
        name_cell: NameCell,
    ) {
        let realm_column = area.column(column::REALM);
        for (rename, (place, column)) in
            self.0.iter().flat_map(|it| area.declared().map(move |column| (it, column)))
        {
            let gives_the_name = (area.schema.sheet, column.name) == (rename.sheet, rename.column);
            let follow = |row: &TableRow, within_text: bool| {
                let Value::Text(text) = &row.cells.get(&place)?.value else { return None };
                let is_its_realms = |at: u16| rename.realm.contains(&Name::new(&row.shown(at)));
                if !rename.realm.is_empty() && !realm_column.is_some_and(is_its_realms) {
                    None
                } else if gives_the_name {
                    (name_cell == NameCell::Renamed && Name::new(text) == rename.old)
                        .then(|| rename.new.to_string())
                } else {
                    rename.follow(column.name, text, within_text)
                }
            };
            let has_old_name =
                |rows: &[TableRow], within_text| rows.iter().any(|row| follow(row, within_text).is_some());
            if has_old_name(renamed, false) {
                continue;
            }
            let within_text = ([column::DETAIL, column::IN_THE_REPORT].contains(&column.name)
                || has_old_name(written, true))
                && !has_old_name(renamed, true);
            for row in written.iter_mut().chain(other.iter_mut()) {
                if let Some((text, entry)) = follow(row, within_text).zip(row.cells.get_mut(&place)) {
                    entry.value = Value::text(text);
                }
            }
        }
    }
}

fn renamed(
    (sheet, column, stands_alone_in): (&'static str, &'static str, &'static [&'static str]),
    before: &OutputBook,
    now: &OutputBook,
) -> Option<Vec<Rename>> {
    let area = now.area(sheet)?;
    if names_in(before, sheet, column) == names_in(now, sheet, column) {
        return None;
    }
    let mut position = TablePosition::new(now.grid.sheet(&area.sheet)?, area);
    let [old_rows, new_rows] =
        [before, now].map(|book| SheetCopy::new(book, &area.sheet, Some(&mut position)).rows);
    let cell =
        |row: &TableRow, name| Name::new(&area.column(name).map(|at| row.shown(at)).unwrap_or_default());
    let realm = |row: &TableRow| (sheet == UNITS.sheet).then(|| cell(row, column::REALM));
    let in_use: HashSet<(Option<Name>, Name)> =
        new_rows.iter().map(|row| (realm(row), cell(row, column))).collect();
    let players_before =
        [REALMS.sheet, CORPORATIONS.sheet].map(|it| names_in(before, it, column::PLAYER)).concat();

    let may_be_passed_on = column != column::PLAYER && NAME_REUSING_SHEETS.contains(&sheet);
    let origins = if may_be_passed_on {
        lineage::origins_by_contents(&old_rows, &new_rows, area, area.column(column)?)
    } else {
        lineage::origins_of_edited(&old_rows, &new_rows, area)
    };
    let rename = |(origin, new_row): (Option<usize>, &TableRow)| {
        let old_row = &old_rows[origin?];
        let [old, new] = [old_row, new_row].map(|row| cell(row, column));
        // A Player whose address changes too is another person, who must not be given the previous player's form.
        let is_another_person = column == column::PLAYER
            && (emails_of(&old, before) != emails_of(&new, now)
                || players_before.contains(&new)
                || has_left(&old, now));
        let is_passed_on = in_use.contains(&(realm(new_row), old.clone()));
        let has_both_names = old != new && !old.key().is_empty() && !new.key().is_empty();
        (has_both_names && (may_be_passed_on || !is_passed_on) && !is_another_person).then(|| Rename {
            sheet,
            column,
            stands_alone_in,
            old,
            new,
            realm: [old_row, new_row].into_iter().filter_map(realm).collect(),
            is_shared: false,
            is_passed_on,
            longer_names: Vec::new(),
        })
    };
    Some(origins.into_iter().zip(&new_rows).filter_map(rename).collect())
}

impl Rename {
    /// Returns the text of a cell in `column` with the new name for the old, or `None` if nothing is replaced.
    fn follow(&self, column: &str, text: &str, within_text: bool) -> Option<String> {
        if self.is_shared && !self.stands_alone_in.contains(&column) {
            return None;
        } else if Name::new(text) == self.old {
            return Some(self.new.to_string());
        } else if !within_text {
            return None;
        }
        replaced(text, self.places_in(text).into_iter().map(|place| (place, &self.new)).collect())
    }

    /// Returns the byte ranges at which `text` has the old name, except where it is part of a longer name.
    fn places_in(&self, text: &str) -> Vec<Range<usize>> {
        places_outside(&self.old, &self.longer_names, text)
    }
}

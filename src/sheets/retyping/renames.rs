//! The realms, corporations and voyages that the referee has renamed. The other copies are given the new
//! names too, so that a row which the mended month brings still has its owner.

use std::collections::HashMap;

use super::contents::{Contents, Frame, TableRow};
use super::lineage;
use crate::grid::Value;
use crate::schema::Choices;
use crate::sheets::book::{Area, Book};
use crate::state::Listing;

const OWNERS: [Listing; 3] = [Listing::Realms, Listing::Corporations, Listing::Voyages];

/// By each listing's old names.
pub struct Renames([HashMap<String, Value>; 3]);

impl Renames {
    pub fn between(written: &Book, edited: &Book) -> Self {
        let of = |listing: Listing| {
            let area = edited.area(listing.sheet())?;
            let (mut frame, key) =
                (Frame::of(edited.grid.sheet(&area.sheet)?, area), area.column(listing.column())?);
            let [old, new] =
                [written, edited].map(|book| Contents::of(book, &area.sheet, Some(&mut frame)).rows);
            let pairs = lineage::origins_of_edited(&old, &new, area).into_iter().zip(&new);
            let names = pairs.filter_map(|(origin, row)| Some((old[origin?].shown(key), row.shown(key))));
            Some(names.filter(|(old, new)| old != new).map(|(old, new)| (old, Value::text(new))).collect())
        };
        Self(OWNERS.map(|listing| of(listing).unwrap_or_default()))
    }

    /// The cell that gives a thing its name is left, since the change to that is an edit like any other.
    pub fn apply(&self, rows: &mut [TableRow], area: &Area) {
        for (listing, names) in OWNERS.iter().zip(&self.0).filter(|(_, names)| !names.is_empty()) {
            let refers = |name, choices: &Choices| {
                area.heading.sheet != listing.sheet()
                    && (name == listing.column()
                        || *choices == Choices::Column(listing.sheet(), listing.column()))
            };
            for (place, _) in area.declared().filter(|(_, column)| refers(column.name, &column.kind.choices))
            {
                for entry in rows.iter_mut().filter_map(|row| row.cells.get_mut(&place)) {
                    names.get(&entry.value.shown()).into_iter().for_each(|name| entry.value = name.clone());
                }
            }
        }
    }
}

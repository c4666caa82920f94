//! Orders and purchases that a lenient reading passes over, and what the Log says of them.

use std::collections::HashSet;

use super::reader::Reader;
use crate::base::{Owner, RowId};
use crate::schema::{Audience, Column};
use crate::state::{Transcript, Unreadable};

pub struct Spoilt {
    pub row: RowId,
    pub owner: Option<Owner>,
    pub is_purchase: bool,
    /// It may be a Ruling, so its owner is told nothing.
    pub is_secret: bool,
}

/// Makes warnings of the rows' errors. An owner hears only of the columns that are marked for them.
pub fn excuse(reader: &mut Reader, mut rows: Vec<Spoilt>) -> Vec<Unreadable> {
    let ids: HashSet<RowId> = rows.iter().map(|spoilt| spoilt.row).collect();
    let causes = reader.excuse(|row| ids.contains(&row));
    // By owner, so that other realms' rows can lie between them (G5).
    rows.sort_by_key(|spoilt| spoilt.owner);
    let unreadable = |Spoilt { row, owner, is_purchase, is_secret }| {
        let (found, cells) = reader.layout.row(row)?;
        let transcript = |is_told: fn(&Column) -> bool| {
            let columns = || found.columns.iter().zip(&found.heading.columns);
            let told: Vec<Option<u16>> =
                columns().map(|(place, column)| place.filter(|_| is_told(column))).collect();
            let causes = causes.get(&row).into_iter().flatten().filter(|(place, _)| told.contains(place));
            Transcript {
                typed: found.heading.in_words(found.heading.values(&told, cells)),
                causes: causes.map(|(_, cause)| cause.clone()).collect(),
            }
        };
        let for_owner = (!is_secret).then(|| transcript(|column| column.audience == Audience::Owner));
        Some(Unreadable { row, owner, is_purchase, in_full: transcript(|_| true), for_owner })
    };
    rows.into_iter().filter_map(unreadable).collect()
}

//! This file handles the orders and purchases that a lenient reading refuses, and prepares what the Log says of them.

use std::collections::HashMap;

use super::reader::{REFUSED_CLAUSE, TableReader};
use crate::base::{Name, Owner, RowId};
use crate::game::state::{Letter, Readership, State, Transcript, Unreadable};
use crate::tables::schema::codecs::{AnyProse, Codec};
use crate::tables::schema::{Audience, Column, column};

#[derive(Clone, Copy)]
pub struct RefusedRow {
    pub row: RowId,
    pub owner: Option<Owner>,
    pub intent: RowIntent,
}

/// The kind of thing that a faulty row seems to have been meant as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowIntent {
    Purchase,
    Order,
    /// The row is a letter. Even a strict reading only warns of it, because no letter stops a month (L3).
    Message,
    Ruling,
    /// The row's kind can't be guessed. It may be a Ruling, so its owner is told nothing.
    Unknown,
}

/// Returns the letter that a refused row leaves for the referee, if any. A Message is kept so that the referee can
/// correct its address, and the Note on any other row but a Ruling becomes a remark.
fn letter(reader: &TableReader, refused: &RefusedRow, state: &State) -> Option<Letter> {
    let typed =
        |column| AnyProse.read(reader.value(refused.row, column), &reader.context).unwrap_or_default();
    let from =
        refused.owner.map_or_else(|| Name::new(&typed(column::REALM)), |owner| state.name_of(owner).clone());
    let note = typed(column::NOTE);
    let detail = typed(column::DETAIL);
    let letter = match refused.intent {
        RowIntent::Message if note.is_empty() => Letter::to_referee(&from, "", detail),
        RowIntent::Message => {
            // A "?" after a valid address keeps the letter from being delivered until the referee removes it.
            let mark = match state.readership(&Name::new(&detail)) {
                Readership::Player(_) | Readership::Everyone => "?",
                Readership::Referee | Readership::Unknown => "",
            };
            let letter = Letter::to_referee(&from, "", note);
            if detail.is_empty() {
                letter
            } else {
                Letter { to: Name::new(&format!("{detail}{mark}")), ..letter }
            }
        }
        RowIntent::Ruling => return None,
        RowIntent::Purchase | RowIntent::Order | RowIntent::Unknown => {
            Letter::to_referee(&from, "A refused row", note)
        }
    };
    (!letter.text.is_empty()).then_some(letter)
}

/// Turns the rows' errors into warnings, and returns what the Log says of each row. A row's owner is told only of the
/// columns whose audience is `Owner`.
pub fn downgrade_errors(
    reader: &mut TableReader,
    mut rows: Vec<RefusedRow>,
    state: &State,
) -> Vec<Unreadable> {
    let ending = |refused: &RefusedRow| {
        if refused.intent == RowIntent::Message {
            ", so the letter goes to the referee instead"
        } else {
            REFUSED_CLAUSE
        }
    };
    let endings: HashMap<RowId, &str> = rows.iter().map(|refused| (refused.row, ending(refused))).collect();
    let causes = reader.downgrade_errors(|row| endings.get(&row).copied());
    // The rows are sorted by owner, so that it doesn't matter how different realms' rows are interleaved (G5).
    rows.sort_by_key(|refused| refused.owner);
    let unreadable = |refused: RefusedRow| {
        let RefusedRow { row, owner, intent } = refused;
        let letter = letter(reader, &refused, state);
        let is_purchase = intent == RowIntent::Purchase;
        let is_secret =
            matches!(intent, RowIntent::Ruling | RowIntent::Unknown) || is_purchase && owner.is_none();
        let (found, cells) = reader.layout.row(row)?;
        let transcript = |is_told: fn(&Column) -> bool| {
            let columns = found.columns.iter().zip(&found.schema.columns);
            let told: Vec<Option<u16>> =
                columns.map(|(&place, column)| if is_told(column) { place } else { None }).collect();
            let causes = causes.get(&row).into_iter().flatten().filter(|(place, _)| told.contains(place));
            Transcript {
                typed: found.schema.describe_row(found.schema.values(&told, cells)),
                causes: causes.map(|(_, cause)| cause.clone()).collect(),
            }
        };
        let for_owner = (!is_secret).then(|| transcript(|column| column.audience == Audience::Owner));
        Some(Unreadable {
            row,
            owner,
            is_purchase,
            is_a_line: false,
            in_full: transcript(|_| true),
            for_owner,
            letter,
        })
    };
    rows.into_iter().filter_map(unreadable).collect()
}

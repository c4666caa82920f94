//! Orders and purchases that a lenient reading passes over, and what the Log says of them.

use std::collections::HashMap;

use super::reader::{EXCUSED, TableReader};
use crate::base::{Name, Owner, RowId};
use crate::game::state::{Letter, Readership, State, Transcript, Unreadable};
use crate::tables::schema::codecs::{AnyProse, Codec};
use crate::tables::schema::{Audience, Column, column};

#[derive(Clone, Copy)]
pub struct Spoilt {
    pub row: RowId,
    pub owner: Option<Owner>,
    pub meant: Meant,
}

/// What the row seems to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meant {
    Purchase,
    Order,
    /// It is passed over however strict the reading, since no letter stops a month (L3).
    Message,
    Ruling,
    /// It may be a Ruling, so its owner is told nothing.
    Unknown,
}

/// One that can't be delivered is left with the referee, who may mend its address. Any other row's Note is a remark.
fn letter(reader: &TableReader, spoilt: &Spoilt, state: &State) -> Option<Letter> {
    let typed = |column| AnyProse.read(reader.value(spoilt.row, column), &reader.context).unwrap_or_default();
    let from =
        spoilt.owner.map_or_else(|| Name::new(&typed(column::REALM)), |owner| state.name_of(owner).clone());
    let (note, detail) = (typed(column::NOTE), typed(column::DETAIL));
    let letter = match spoilt.meant {
        Meant::Message if note.is_empty() => Letter::to_referee(&from, "", detail),
        Meant::Message => {
            // The mark keeps it from going any further until the referee takes that away.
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
        Meant::Ruling => return None,
        Meant::Purchase | Meant::Order | Meant::Unknown => Letter::to_referee(&from, "A refused row", note),
    };
    (!letter.text.is_empty()).then_some(letter)
}

/// Makes warnings of the rows' errors. An owner hears only of the columns that are marked for them.
pub fn excuse(reader: &mut TableReader, mut rows: Vec<Spoilt>, state: &State) -> Vec<Unreadable> {
    let ending = |spoilt: &Spoilt| {
        if spoilt.meant == Meant::Message { ", so the letter goes to the referee instead" } else { EXCUSED }
    };
    let endings: HashMap<RowId, &str> = rows.iter().map(|spoilt| (spoilt.row, ending(spoilt))).collect();
    let causes = reader.excuse(|row| endings.get(&row).copied());
    // By owner, so that other realms' rows can lie between them (G5).
    rows.sort_by_key(|spoilt| spoilt.owner);
    let unreadable = |spoilt: Spoilt| {
        let (Spoilt { row, owner, meant }, letter) = (spoilt, letter(reader, &spoilt, state));
        let is_purchase = meant == Meant::Purchase;
        let is_secret = matches!(meant, Meant::Ruling | Meant::Unknown) || is_purchase && owner.is_none();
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
        Some(Unreadable { row, owner, is_purchase, in_full: transcript(|_| true), for_owner, letter })
    };
    rows.into_iter().filter_map(unreadable).collect()
}

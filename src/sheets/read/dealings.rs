//! Letters and Offers.

use super::reader::Reader;
use crate::base::{Name, RowId};
use crate::fault::{Code, Fault, suggest};
use crate::grid::Value;
use crate::schema::tables::{LETTERS, OFFERS};
use crate::state::{EVERYONE, Letter, LetterStatus, Offer, Readership, State};

pub fn read(reader: &mut Reader, state: &mut State) {
    let rows = reader.rows_sound_in(&OFFERS, &["From", "To", "Offer"]);
    state.offers = reader.unique(rows, "Offer", Offer::key);
    for offer in state.offers.iter().filter(|offer| offer.from == offer.to) {
        let fault = Fault::new(Code::Contradiction, "a realm can't deal with itself", "name another realm");
        reader.fault(offer.row, "To", fault);
    }

    // No letter stops a month (L3).
    let (rows, faults) = reader.rows_and_faults(&LETTERS);
    for (row, column, fault) in faults {
        reader.warn(row, column, Fault { cause: format!("{}, so it counts as blank", fault.cause), ..fault });
    }
    state.letters = rows.into_iter().map(|(_, letter)| letter).collect();
    state.letters.iter().for_each(|letter| check(reader, letter, state));
}

fn check(reader: &mut Reader, letter: &Letter, state: &State) {
    let is_unknown = |name: &Name| state.readership(name) == Readership::Unknown;
    let is_played_by_referee = |name: &Name| state.letters.iter().any(|other| other.from == *name);
    if letter.status == LetterStatus::New && is_unknown(&letter.to) && !is_played_by_referee(&letter.to) {
        warn_of_name(reader, letter.row, "To", "the letter stays with you", state);
    }
    if !letter.reply.is_empty() && letter.status != LetterStatus::Answered && is_unknown(&letter.from) {
        warn_of_name(reader, letter.row, "From", "the Reply goes to nobody", state);
    }
    if letter.text.is_empty() && letter.reply.is_empty() {
        let fault = Fault::new(
            Code::BlankCell,
            "this letter has no Text, so it isn't sent",
            "write it, or delete the row",
        );
        reader.warn(letter.row, "Text", fault);
    }
    for column in ["Text", "Reply"] {
        if let Value::Error(error) = reader.value(letter.row, column).clone() {
            let cause =
                format!("this {column} cell holds the error value {error}, which is sent as it stands");
            let cure = "to begin a text with = or -, type an apostrophe first";
            reader.warn(letter.row, column, Fault::new(Code::ErrorValue, cause, cure));
        }
    }
}

fn warn_of_name(reader: &mut Reader, row: RowId, column: &str, so: &str, state: &State) {
    let holders = state.owners().flat_map(|owner| [Some(state.name_of(owner)), state.player_of(owner)]);
    let mut names: Vec<&str> = holders.flatten().map(Name::as_str).chain([EVERYONE]).collect();
    names.sort();
    names.dedup();
    let typed = reader.value(row, column).shown();
    let cure = suggest(&typed, &names, "name a realm, a corporation or a player");
    let complaint = format!("is no realm, corporation or player, so {so}");
    reader.warn(row, column, Fault::of(Code::UnknownName, typed, &complaint, cure));
}

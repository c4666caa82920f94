//! This file reads Letters and Offers.

use super::reader::TableReader;
use crate::base::{Code, CorporationId, Fault, Name, RealmId, suggest};
use crate::formats::grid::Value;
use crate::game::state::{EVERYONE, Letter, LetterStatus, Readership, StandingOffer, State};
use crate::tables::schema::column;
use crate::tables::schema::tables::{LETTERS, OFFERS, REALMS};

pub fn read(reader: &mut TableReader, state: &mut State) {
    state.offers = reader.unique_rows(&OFFERS, column::OFFER, StandingOffer::key);
    for offer in state.offers.iter().filter(|offer| offer.from == offer.to) {
        let fault = Fault::new(Code::Contradiction, "a realm can't deal with itself", "name another realm");
        reader.error(offer.row, column::TO, fault);
    }

    state.letters = reader.rows(&LETTERS).into_iter().map(|(_, letter)| letter).collect();
    state.letters.iter().for_each(|letter| check_letter(reader, letter, state));
}

/// Checks one row of Letters. Nothing that a player writes stops a month (L3), but what the referee has typed and would
/// be lost does.
fn check_letter(reader: &mut TableReader, letter: &Letter, state: &State) {
    let is_unknown = |name: &Name| state.readership(name) == Readership::Unknown;
    let is_played_by_referee = |name: &Name| state.letters.iter().any(|other| other.from == *name);
    if letter.status == LetterStatus::New && is_unknown(&letter.to) && !is_played_by_referee(&letter.to) {
        if letter.written.is_empty() && state.readership(&letter.from) == Readership::Referee {
            let fault = unknown_name(&letter.to, "your letter would not be sent", state, reader);
            reader.error(letter.row, column::TO, fault);
        } else {
            let fault = unknown_name(&letter.to, "the letter stays with you", state, reader);
            reader.warn(letter.row, column::TO, fault);
        }
    }
    if !letter.reply.is_empty() && letter.status != LetterStatus::Answered && is_unknown(&letter.from) {
        let fault = unknown_name(&letter.from, "the Reply would go to nobody", state, reader);
        reader.error(letter.row, column::FROM, fault);
    }
    if letter.text.is_empty() && letter.reply.is_empty() {
        let fault = Fault::new(
            Code::BlankCell,
            "this letter has no Text, so it isn't sent",
            "write it, or delete the row",
        );
        reader.warn(letter.row, column::TEXT, fault);
    }
    for column in [column::TEXT, column::REPLY] {
        if let Value::Error(error) = reader.value(letter.row, column).clone() {
            let cause =
                format!("this {column} cell holds the error value {error}, which would be sent as it stands");
            let cure = "to begin a text with = or -, type an apostrophe first";
            reader.error(letter.row, column, Fault::new(Code::ErrorValue, cause, cure));
        }
    }
}

fn unknown_name(typed: &Name, consequence: &str, state: &State, reader: &TableReader) -> Fault {
    let holders = state.owners().flat_map(|owner| [Some(state.name_of(owner)), state.player_of(owner)]);
    let mut names: Vec<&str> = holders.flatten().map(Name::as_str).chain([EVERYONE]).collect();
    names.sort();
    names.dedup();
    let cure = suggest(typed.as_str(), &names, "name a realm, a corporation or a player");
    let complaint = format!("is no realm, corporation or player, so {consequence}");
    // Without a Realms sheet, the rows that need a realm have already said so.
    let is_echo = reader.is_absent(REALMS.sheet) && reader.has_errors()
        || reader.context.find::<RealmId>(typed.as_str()).is_err_and(|fault| fault.is_echo)
        || reader.context.find::<CorporationId>(typed.as_str()).is_err_and(|fault| fault.is_echo);
    Fault { is_echo, ..Fault::about_value(Code::UnknownName, typed, &complaint, cure) }
}

//! This file reads Corporations, Voyages and the Manifest.

use std::collections::HashMap;

use super::reader::TableReader;
use crate::base::{Code, Fault, Name, file_slug};
use crate::game::state::{Listing, State};
use crate::tables::schema::column;
use crate::tables::schema::tables::{CORPORATIONS, MANIFEST, VOYAGES};

pub fn read(reader: &mut TableReader, state: &mut State) {
    state.corporations = reader.listed(&CORPORATIONS, Listing::Corporations, |corporation| &corporation.name);
    state.voyages = reader.listed(&VOYAGES, Listing::Voyages, |voyage| &voyage.name);
    for (_, (voyage, cargo)) in reader.rows_valid_in(&MANIFEST, &[column::VOYAGE]) {
        state.voyages[voyage].manifest.push(cargo);
    }
    // A corporation can't share a realm's name, because the Log identifies a row's owner by name alone.
    for corporation in state.corporations.iter() {
        if state.realms.iter().any(|realm| realm.name == corporation.name) {
            let cause = format!("\"{}\" is also the name of a realm", corporation.name);
            let fault = Fault::new(Code::Duplicate, cause, "rename one of them");
            reader.error(corporation.row, column::CORPORATION, fault);
        }
    }
    check_players(reader, state);
}

/// Checks that every player's name gives a file name of its own, since each player's files are named after them.
fn check_players(reader: &mut TableReader, state: &State) {
    let rulers = state.realms.iter().map(|realm| (realm.row, &realm.player));
    let directors = state.corporations.iter().map(|corporation| (corporation.row, &corporation.player));
    let mut slugs: HashMap<String, &Name> = HashMap::new();
    for (row, player) in rulers.chain(directors) {
        let Some(player) = player else { continue };
        let slug = file_slug(player.as_str());
        let first = *slugs.entry(slug.clone()).or_insert(player);
        if slug.is_empty() {
            let cause = format!("\"{player}\" has no letter or digit to name files after");
            let cure = "type the player's name, or leave it blank";
            reader.error(row, column::PLAYER, Fault::new(Code::OutOfRange, cause, cure));
        } else if first != player {
            let cause =
                format!("the players \"{player}\" and \"{first}\" would share the file name \"{slug}\"");
            let cure = "spell them alike if they are one person, or else tell them apart";
            reader.error(row, column::PLAYER, Fault::new(Code::Duplicate, cause, cure));
        }
    }
}

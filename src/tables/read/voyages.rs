//! This file reads Corporations, Voyages and the Manifest.

use std::collections::HashMap;

use super::reader::TableReader;
use crate::base::{Code, Fault, Name, RowId, file_slug};
use crate::game::state::{Listing, State};
use crate::tables::schema::column;
use crate::tables::schema::tables::{CORPORATIONS, MANIFEST, VOYAGES};

pub fn read(reader: &mut TableReader, state: &mut State) {
    state.corporations = reader.listed(&CORPORATIONS, Listing::Corporations, |corporation| &corporation.name);
    state.voyages = reader.listed(&VOYAGES, Listing::Voyages, |voyage| &voyage.name);
    for (_, (voyage, cargo)) in reader.rows_sound_in(&MANIFEST, &["Voyage"]) {
        state.voyages[voyage].manifest.push(cargo);
    }
    // A corporation can't share a realm's name, because the Log identifies a row's owner by name alone.
    for corporation in state
        .corporations
        .iter()
        .filter(|corporation| state.realms.iter().any(|realm| realm.name == corporation.name))
    {
        let cause = format!("\"{}\" is also the name of a realm", corporation.name);
        reader.fault(
            corporation.row,
            column::CORPORATION,
            Fault::new(Code::Duplicate, cause, "rename one of them"),
        );
    }
    check_players(reader, state);
}

/// Checks that every player's name gives a file name of its own, since each player's files are named after them.
fn check_players(reader: &mut TableReader, state: &State) {
    let rulers = state.realms.iter().map(|realm| (realm.row, &realm.player));
    let directors = state.corporations.iter().map(|corporation| (corporation.row, &corporation.player));
    let mut slugs: HashMap<String, &Name> = HashMap::new();
    let players: Vec<(RowId, &Name)> =
        rulers.chain(directors).filter_map(|(row, player)| Some((row, player.as_ref()?))).collect();
    for (row, player) in players {
        let slug = file_slug(player.as_str());
        let first = *slugs.entry(slug.clone()).or_insert(player);
        if slug.is_empty() {
            let cause = format!("\"{player}\" has no letter or digit to name files after");
            reader.fault(
                row,
                column::PLAYER,
                Fault::new(Code::OutOfRange, cause, "type the player's name, or leave it blank"),
            );
        } else if first != player {
            let cause =
                format!("the players \"{player}\" and \"{first}\" would share the file name \"{slug}\"");
            reader.fault(
                row,
                column::PLAYER,
                Fault::new(
                    Code::Duplicate,
                    cause,
                    "spell them alike if they are one person, or else tell them apart",
                ),
            );
        }
    }
}

//! What `new` says of a map that the referee already has.

use std::path::Path;

use serde_json::json;

use super::outcome::Outcome;
use super::terminal::printable;
use crate::base::{Code, Failure, HexGrid, Place, Problem, Word, count};
use crate::formats::maps::{self, Imported};
use crate::game::generator::{NoRoom, Territory, Unseated};
use crate::game::rules::Visibility;
use crate::tables::default_rules;

pub fn open(file: &Path) -> Result<Imported, Failure> {
    maps::open(file, default_rules()).map_err(|mut problems| {
        for problem in problems.iter_mut().filter(|it| !file.exists() && it.suggestion().is_none()) {
            problem.help += "; or give the size of a map to roll, like 20x15";
        }
        problems
    })
}

/// The figures by which the referee can see that it has been read rightly.
pub fn tell(file: &Path, Territory { grid, map, .. }: &Territory, outcome: &mut Outcome) {
    let (lands, low) = (map.lands(), grid.low_columns.word());
    let features = || lands.iter().flat_map(|land| &land.features);
    let (hexes, all) = (lands.len(), features().count());
    let names = lands.iter().filter(|land| !land.name.is_empty()).count();
    let hidden = features().filter(|feature| feature.visibility == Visibility::Hidden).count();
    let [first, last] =
        [lands.first(), lands.last()].map(|land| land.map(|it| grid.label(it.hex)).unwrap_or_default());
    outcome.say(format!(
        "{} has {}, from {first} to {last}, with the {} columns lower.\nIt gives {} and {}{}.",
        printable(&file.display().to_string()),
        count(hexes as i64, "hex", "hexes"),
        low.to_lowercase(),
        count(names as i64, "name", "names"),
        count(all as i64, "feature", "features"),
        if hidden == 0 { String::new() } else { format!(", {hidden} of them Hidden") },
    ));
    let file = file.to_string_lossy();
    outcome.field(
        "map",
        json!({ "file": file, "hexes": hexes, "names": names, "features": all, "hidden": hidden }),
    );
}

pub fn no_room(unseated: Unseated, players: usize, grid: HexGrid, file: Option<&Path>) -> Problem {
    let (cause, cure) = match unseated {
        Unseated::At { player, capital, lack, instead } => (
            format!("{player}'s capital can't be at {}: {}", grid.label(capital), lack.in_words(grid)),
            match instead {
                Some(hex) => format!("the nearest hex with room is {}; or leave out --at", grid.label(hex)),
                None => {
                    "no other hex has room either, so add land to the map or move the other capitals".into()
                }
            },
        ),
        Unseated::Crowded(0) => {
            (NoRoom::Anywhere.in_words(grid), "add land to the map: a realm begins with seven hexes".into())
        }
        Unseated::Crowded(most) => (
            format!(
                "room was found for only {most} of the {players} realms, each a hex of dry land and the six round it"
            ),
            "add land to the map, begin with fewer players, or place them yourself with --at".into(),
        ),
    };
    Problem::error(
        Code::NoRoom,
        file.map(|file| Place::file(file.display())).unwrap_or_default(),
        cause,
        cure,
    )
}

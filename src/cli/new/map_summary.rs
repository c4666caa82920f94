//! The figures by which the referee can see that their map has been read correctly.

use std::path::Path;

use serde::Serialize;

use crate::base::{HexLayout, Way, Word, count, excerpt, first_few, joined};
use crate::cli::outcome::Outcome;
use crate::cli::terminal::printable;
use crate::game::generator::Territory;
use crate::game::rules::Visibility;
use crate::game::state::{Map, State};
use crate::tables::own_map::OwnColumns;

#[derive(Serialize)]
pub struct MapSummary {
    file: String,
    hexes: usize,
    names: usize,
    features: usize,
    hidden: usize,
    realms: usize,
    /// The number of hexes that have a river.
    rivers: usize,
    /// The number of hexes that have a road.
    roads: usize,
    /// The headers of the referee's own columns.
    columns: Vec<String>,
    /// The number of features that the program has added.
    stocked: usize,
}

fn features_on(map: &Map) -> usize {
    map.lands().iter().map(|land| land.features.len()).sum()
}

impl MapSummary {
    pub fn new(file: &Path, Territory { map, holdings, .. }: &Territory, own_columns: &OwnColumns) -> Self {
        let lands = map.lands();
        let features = lands.iter().flat_map(|land| &land.features);
        let hexes_with = |way: Way| lands.iter().filter(|land| land.ways.course(way).is_there()).count();
        Self {
            file: file.to_string_lossy().into(),
            hexes: lands.len(),
            names: lands.iter().filter(|land| !land.name.is_empty()).count(),
            features: features_on(map),
            hidden: features.filter(|feature| feature.visibility == Visibility::Hidden).count(),
            realms: holdings.len(),
            rivers: hexes_with(Way::River),
            roads: hexes_with(Way::Road),
            columns: own_columns.headers().map(String::from).collect(),
            stocked: 0,
        }
    }

    /// Says what the map gave, and what has been added to it in the new campaign's `state`.
    pub fn tell(mut self, State { grid, map, .. }: &State, outcome: &mut Outcome) {
        self.stocked = features_on(map) - self.features;
        let counted = |number: usize, one, many| count(number as i64, one, many);
        let [first, last] = [map.lands().first(), map.lands().last()]
            .map(|land| land.map(|it| grid.label(it.hex)).unwrap_or_default());
        let staggered = grid.low_columns.word().to_lowercase();
        let layout = match grid.layout {
            HexLayout::FlatTop => format!("the {staggered} columns lower"),
            HexLayout::PointsUp => format!("their points up and the {staggered} rows to the right"),
        };
        let hidden =
            if self.hidden == 0 { String::new() } else { format!(", {} of them Hidden", self.hidden) };
        let others = [
            (self.realms, "realm", "realms"),
            (self.rivers, "hex with a river", "hexes with a river"),
            (self.roads, "hex with a road", "hexes with a road"),
        ];
        let others = others.into_iter().filter(|&(number, ..)| number > 0);
        let given = others
            .chain([(self.names, "name", "names"), (self.features, "feature", "features")])
            .map(|(number, one, many)| counted(number, one, many));
        let mut lines = vec![
            format!(
                "{} has {}, from {first} to {last}, with {layout}.",
                self.file,
                counted(self.hexes, "hex", "hexes")
            ),
            format!("It gives {}{hidden}.", joined(given, "and")),
        ];
        if !self.columns.is_empty() {
            let headers = joined(first_few(self.columns.iter().map(excerpt), 8), "and");
            lines.push(format!("Hexes keeps these columns as your own, which no player sees: {headers}."));
        }
        if self.stocked > 0 {
            let features = counted(self.stocked, "feature", "features");
            lines.push(format!(
                "It had next to nothing to find, so it is stocked with {features}, such as lairs, ruins and villages.\n\
                 They are on the Features sheet. To have none, begin again with --bare."
            ));
        }
        let lines = lines.iter().flat_map(|text| text.lines()).map(printable);
        outcome.say(lines.collect::<Vec<_>>().join("\n"));
        outcome.field("map", self);
    }
}

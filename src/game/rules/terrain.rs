//! A terrain is a kind of land or water. It sets what a hex may yield, and how hard the hex is to march through.

use std::fmt;
use std::iter::successors;

use super::settings::Settings;
use crate::base::{Exact, Hundredths, Id, List, Name, RowId, TerrainId, Text, words};

words! {
    /// One of the two stocks that land yields.
    Yield { Subsistence = "Subsistence", Resource = "Resource" }
}

#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub row: RowId,
    pub name: Name,
    /// The terrain from which this one takes any value that its own row leaves blank.
    pub like: Option<TerrainId>,
    /// The row as it was typed. It is kept beside the filled-in values, so that a blank cell is written back blank.
    pub cells: TerrainCells,
    /// Whether the terrain is open water, which can't be claimed, settled or marched into.
    pub is_water: bool,
    /// The Speed that it costs to enter a hex of this terrain (W5).
    pub going: i64,
    /// For each [`Yield`], the value that a hex gets on each face of a d10 (E5).
    pub values: [[Hundredths; 10]; 2],
    pub origin: Text,
}

/// The cells of a terrain's own row, before its blanks are filled from its Like. `None` is a blank cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct TerrainCells {
    pub is_water: Option<bool>,
    pub going: Option<i64>,
    pub values: [[Option<Hundredths>; 10]; 2],
}

impl Terrain {
    pub fn value(&self, of: Yield, d10: i64) -> Hundredths {
        self.values[of as usize][d10 as usize - 1]
    }

    /// Fills this terrain's blank values from `like`, whose own blanks must already have been filled.
    fn fill_blanks(&mut self, like: &Self) {
        let TerrainCells { is_water, going, values } = self.cells;
        self.going = going.unwrap_or(like.going).max(1);
        self.is_water = is_water.unwrap_or(like.is_water);
        self.values = std::array::from_fn(|of| {
            std::array::from_fn(|face| values[of][face].unwrap_or(like.values[of][face]))
        });
        if self.like.is_none() {
            // With no Like, a blank means 0 or dry land. Both ways of typing that must look the same to `verify`.
            let values = self.values.map(|faces| faces.map(Some));
            self.cells = TerrainCells { is_water: self.is_water.then_some(true), going, values };
        }
    }
}

impl List<TerrainId, Terrain> {
    /// Fills every terrain's blank values, following chains of Likes of any length. Returns one terrain from each
    /// circle of Likes, so that the circle can be reported.
    pub fn follow_likes(&mut self) -> Vec<TerrainId> {
        let mut is_reached = vec![false; self.iter().len()];
        let mut circles = Vec::new();
        for first in self.ids() {
            let mut chain = Vec::new();
            let mut next = Some(first);
            while let Some(id) = next.filter(|id| !is_reached[id.index()]) {
                is_reached[id.index()] = true;
                chain.push(id);
                next = self[id].like;
            }
            circles.extend(next.filter(|id| chain.contains(id)));
            for id in chain.into_iter().rev() {
                let like = self[id].like.map(|like| self[like].clone()).unwrap_or_default();
                self[id].fill_blanks(&like);
            }
        }
        circles
    }

    /// Adds a terrain for each pair of a new name and the terrain that it is like. Every terrain's id may change.
    pub fn add_likes<'a>(&mut self, added: impl Iterator<Item = (&'a Name, &'a Name)>) {
        let named = |terrain: &Terrain| (terrain.clone(), terrain.like.map(|like| self[like].name.clone()));
        let mut rows: Vec<(Terrain, Option<Name>)> = self.iter().map(named).collect();
        for (name, like) in added.filter(|(name, _)| self.iter().all(|terrain| terrain.name != **name)) {
            let terrain = Terrain { name: name.clone(), origin: "House".into(), ..Terrain::default() };
            rows.push((terrain, Some(like.clone())));
        }
        rows.sort_by(|(a, _), (b, _)| a.name.cmp(&b.name));
        let id = |name: &Name| {
            rows.binary_search_by(|(terrain, _)| terrain.name.cmp(name)).ok().map(TerrainId::at)
        };
        let linked = |(terrain, like): &(Terrain, Option<Name>)| Terrain {
            like: like.as_ref().and_then(id),
            ..terrain.clone()
        };
        *self = rows.iter().map(linked).collect();
        self.follow_likes();
    }

    /// Returns a terrain, then its Like, and so on. The chain is cut short, so a circle of Likes can't loop for ever.
    pub fn lineage(&self, id: TerrainId) -> impl Iterator<Item = &Terrain> {
        const MOST_STEPS: usize = 20;
        successors(Some(&self[id]), |terrain| terrain.like.map(|like| &self[like])).take(MOST_STEPS)
    }
}

/// Returns a terrain's Going as text for the players. The text is blank in a campaign without war.
pub fn going(terrain: &Terrain, settings: &Settings) -> String {
    if !settings.war {
        return String::new();
    }
    if terrain.is_water { "no way".into() } else { terrain.going.to_string() }
}

/// The range and mean of what a terrain yields, which is all that a player learns of its table (E5).
pub struct Tendency {
    least: Hundredths,
    most: Hundredths,
    mean: Hundredths,
}

impl Tendency {
    pub fn new(terrain: &Terrain, of: Yield) -> Self {
        let faces = terrain.values[of as usize];
        let least = faces.into_iter().min().unwrap_or_default();
        let most = faces.into_iter().max().unwrap_or_default();
        let mean = (Exact::from(faces.into_iter().sum::<Hundredths>()) / faces.len() as i64).hundredths();
        Self { least, most, mean }
    }
}

impl fmt::Display for Tendency {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { least, most, .. } if least == most => write!(f, "always {least}"),
            Self { least, most, mean } => write!(f, "{mean} on average, from {least} to {most}"),
        }
    }
}

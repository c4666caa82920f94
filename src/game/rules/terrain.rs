//! The kinds of land and water, and what they give.

use std::iter::successors;

use std::fmt;

use super::settings::Settings;
use crate::base::{Exact, Hundredths, Id, List, Name, RowId, TerrainId, Text, words};

words! {
    /// The two things that land gives.
    Yield { Subsistence = "Subsistence", Resource = "Resource" }
}

#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub row: RowId,
    pub name: Name,
    /// The terrain that fills its blank cells.
    pub like: Option<TerrainId>,
    /// Kept apart from what they come to, so that a blank cell is written back blank.
    pub cells: TerrainCells,
    /// Open water can't be claimed or settled.
    pub is_water: bool,
    /// What it costs in Speed to enter (W5).
    pub going: i64,
    /// For each [`Yield`], the value on each face of a d10 (E5).
    pub values: [[Hundredths; 10]; 2],
    pub origin: Text,
}

/// What a terrain's own row says. None is a blank cell.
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

    /// `like` has had its own blanks filled.
    fn fill_blanks(&mut self, like: &Self) {
        let TerrainCells { is_water, going, values } = self.cells;
        self.going = going.unwrap_or(like.going).max(1);
        self.is_water = is_water.unwrap_or(like.is_water);
        self.values = std::array::from_fn(|of| {
            std::array::from_fn(|face| values[of][face].unwrap_or(like.values[of][face]))
        });
        if self.like.is_none() {
            // With no Like a blank is 0 and dry, so the two spellings must not differ to `verify`.
            let values = self.values.map(|faces| faces.map(Some));
            self.cells = TerrainCells { is_water: self.is_water.then_some(true), going, values };
        }
    }
}

impl List<TerrainId, Terrain> {
    /// Fills every blank cell, down chains of any length. Returns a terrain of each circle, whose Like is passed over.
    pub fn follow_likes(&mut self) -> Vec<TerrainId> {
        let (mut is_reached, mut circles) = (vec![false; self.iter().len()], Vec::new());
        for first in self.ids() {
            let (mut chain, mut next) = (Vec::new(), Some(first));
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

    /// Gives each new name a row that is like the terrain named with it. Every id may change.
    pub fn add_likes<'a>(&mut self, added: impl Iterator<Item = (&'a Name, &'a Name)>) {
        let named = |terrain: &Terrain| (terrain.clone(), terrain.like.map(|like| self[like].name.clone()));
        let mut rows: Vec<(Terrain, Option<Name>)> = self.iter().map(named).collect();
        for (name, like) in added.filter(|(name, _)| self.iter().all(|terrain| terrain.name != **name)) {
            rows.push((
                Terrain { name: name.clone(), origin: "House".into(), ..Terrain::default() },
                Some(like.clone()),
            ));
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

    /// A terrain, its Like, and so on, as far as could tell anything of how it looks.
    pub fn lineage(&self, id: TerrainId) -> impl Iterator<Item = &Terrain> {
        const MOST_STEPS: usize = 20;
        successors(Some(&self[id]), |terrain| terrain.like.map(|like| &self[like])).take(MOST_STEPS)
    }
}

/// How hard a terrain is to march through, in words. It is blank in a campaign without war.
pub fn going(terrain: &Terrain, settings: &Settings) -> String {
    match (settings.war, terrain.is_water) {
        (false, _) => String::new(),
        (true, true) => "no way".into(),
        (true, false) => terrain.going.to_string(),
    }
}

/// What a terrain tends to yield, which is all that a player learns of its table (E5).
pub struct Tendency {
    least: Hundredths,
    most: Hundredths,
    mean: Hundredths,
}

impl Tendency {
    pub fn new(terrain: &Terrain, of: Yield) -> Self {
        let faces = terrain.values[of as usize];
        let (least, most) =
            (faces.into_iter().min().unwrap_or_default(), faces.into_iter().max().unwrap_or_default());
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

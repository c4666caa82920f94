//! Finds the places where a new realm of seven hexes can stand.

use crate::base::{Cure, Hex, HexGrid, Name, joined, loose_matches, nearest};
use crate::game::rules::Rules;
use crate::game::state::{Land, Map, State};

/// Two realms of seven hexes overlap if their capitals are nearer than this.
pub const NEAREST: i64 = 3;

/// Capitals are no better placed for being farther apart than this.
pub const FAR_ENOUGH: i64 = 12;

/// The reason why there is no room for a capital and the six hexes around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRoom {
    Anywhere,
    OffTheMap,
    Water(Hex),
    /// This hex of the realm already has an owner, families or buildings.
    Settled(Hex),
    /// Another player's capital is to be at this hex, and the two realms would overlap.
    TooNear(Hex),
}

impl NoRoom {
    pub fn in_words(self, grid: HexGrid) -> String {
        match self {
            Self::Anywhere => "the map has no free hex of dry land with six more round it".into(),
            Self::OffTheMap => "that hex and the six round it are not all on the map".into(),
            Self::Water(hex) => format!("hex {} would be part of the realm, and is water", grid.label(hex)),
            Self::Settled(hex) => {
                format!("hex {} would be part of the realm, and is settled", grid.label(hex))
            }
            Self::TooNear(hex) => format!("the realm would overlap the one round {}", grid.label(hex)),
        }
    }
}

/// Returns the seven hexes of a realm with this capital, the capital first, or the reason why they are not free.
pub fn site<'a>(state: &'a State, rules: &Rules, capital: Hex) -> Result<Vec<&'a Land>, NoRoom> {
    let lands: Vec<&Land> = state.map.get(capital).into_iter().chain(state.around(capital)).collect();
    for land in &lands {
        if rules.terrain[land.terrain].is_water {
            return Err(NoRoom::Water(land.hex));
        } else if land.owner.is_some() || land.families.get() > 0 || !land.buildings.is_empty() {
            return Err(NoRoom::Settled(land.hex));
        }
    }
    if lands.len() == 7 { Ok(lands) } else { Err(NoRoom::OffTheMap) }
}

/// A search for `wanted` capitals that are far enough from each other and from the `given` ones.
pub struct Spacing<'a> {
    pub grid: HexGrid,
    pub given: &'a [Hex],
    pub wanted: usize,
}

impl Spacing<'_> {
    /// Chooses the earliest of `sites` that are `apart` hexes from each other. At a dead end it backtracks, until it
    /// has looked at `budget` more sites. The error is the largest number of capitals that it found room for.
    pub fn choose(&self, sites: &[Hex], apart: i64, mut budget: usize) -> Result<Vec<Hex>, usize> {
        let mut chosen: Vec<usize> = Vec::new();
        let mut next = 0;
        let mut most = 0;
        while chosen.len() < self.wanted {
            let others = || chosen.iter().rev().map(|&place| &sites[place]).chain(self.given);
            let is_free =
                |&place: &usize| others().all(|&other| self.grid.distance(sites[place], other) >= apart);
            if let Some(place) = (next..sites.len()).find(is_free) {
                chosen.push(place);
                next = place + 1;
                most = most.max(chosen.len());
            } else {
                budget = budget.checked_sub(sites.len() - next + 1).ok_or(most)?;
                next = chosen.pop().ok_or(most)? + 1;
            }
        }
        Ok(chosen.into_iter().map(|place| sites[place]).collect())
    }

    /// Chooses sites as far apart as a map of `hexes` hexes allows, but no nearer to each other than `nearest`.
    pub fn spread(&self, sites: &[Hex], hexes: usize, nearest: i64, budget: usize) -> Option<Vec<Hex>> {
        let widest = (hexes / (self.wanted + self.given.len()).max(1)).isqrt() as i64;
        (nearest..=widest.min(FAR_ENOUGH)).rev().find_map(|apart| self.choose(sites, apart, budget).ok())
    }
}

/// Finds the hex that the referee has typed for a capital, by its number or by its name on the map.
pub fn capital_called(typed: &str, grid: HexGrid, map: &Map) -> Result<Hex, Cure> {
    if let Some(hex) = grid.parse_printed(typed) {
        return Ok(hex);
    }
    let named = map.lands().iter().filter(|land| !land.name.is_empty());
    let named: Vec<(Name, Hex)> = named.map(|land| (Name::new(&land.name), land.hex)).collect();
    let by_number =
        format!("give its column and then its row, like {}", grid.label(Hex { column: 3, row: 4 }));
    match loose_matches(typed, named.iter().map(|(name, hex)| (name, *hex)))[..] {
        [hex] => Ok(hex),
        [] => Err(nearest(typed, named.iter().map(|(name, _)| name.as_str()))
            .map_or(by_number.into(), Cure::did_you_mean)),
        ref several => Err(format!(
            "several hexes have that name, so give {}",
            joined(several.iter().map(|&hex| grid.label(hex)), "or")
        )
        .into()),
    }
}

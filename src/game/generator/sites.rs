//! Finds the places where a new realm of seven hexes can stand.

use crate::base::{Cure, Hex, HexGrid, Name, joined, loose_matches, nearest};
use crate::game::rules::Rules;
use crate::game::state::{Map, State};

/// No two new capitals are nearer than this, so each may have the six hexes around it.
pub const NEAREST: i64 = 3;

/// Capitals are no better placed for being farther apart than this.
pub const FAR_ENOUGH: i64 = 12;

/// The reason why there is no room for a new realm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRoom {
    Anywhere,
    OffTheMap,
    Water(Hex),
    /// This hex already has an owner, families or buildings.
    Settled(Hex),
    /// Another player's capital is to be at this hex, and the two realms would overlap.
    TooNear(Hex),
    /// The capital is on a piece of free, dry land that has only this many hexes.
    Cramped(usize),
}

impl NoRoom {
    pub fn in_words(self, grid: HexGrid) -> String {
        match self {
            Self::Anywhere => "the map has no seven free hexes of dry land together".into(),
            Self::OffTheMap => "that hex is not on the map".into(),
            Self::Water(hex) => format!("hex {} is water", grid.label(hex)),
            Self::Settled(hex) => format!("hex {} is settled", grid.label(hex)),
            Self::TooNear(hex) => format!("the realm would overlap the one round {}", grid.label(hex)),
            Self::Cramped(hexes) => {
                format!("a realm begins with seven hexes, and the free, dry land there has only {hexes}")
            }
        }
    }
}

/// The seven hexes of a new realm: its capital, and then the others from the nearest outwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site(pub [Hex; 7]);

impl Site {
    /// Returns the capital with the six nearest hexes that can be reached from it. `lack_at` tells why a hex can't be
    /// part of a realm, if it can't.
    pub fn around(
        capital: Hex,
        grid: HexGrid,
        lack_at: impl Fn(Hex) -> Option<NoRoom>,
    ) -> Result<Self, NoRoom> {
        if let Some(lack) = lack_at(capital) {
            return Err(lack);
        }
        let mut hexes = [capital; 7];
        let mut border: Vec<Hex> = Vec::new();
        for taken in 1..hexes.len() {
            for next in grid.neighbours(hexes[taken - 1]) {
                if !hexes.contains(&next) && !border.contains(&next) && lack_at(next).is_none() {
                    border.push(next);
                }
            }
            let nearest = (0..border.len()).min_by_key(|&place| grid.distance(capital, border[place]));
            hexes[taken] = border.remove(nearest.ok_or(NoRoom::Cramped(taken))?);
        }
        Ok(Self(hexes))
    }

    pub fn capital(&self) -> Hex {
        self.0[0]
    }

    /// Returns whether the realm is compact and away from the map's edge. It may still be by the sea.
    pub fn is_well_shaped(&self, state: &State) -> bool {
        let capital = self.capital();
        state.around(capital).count() == 6 && self.0.iter().all(|&hex| state.grid.distance(capital, hex) <= 2)
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().any(|hex| other.0.contains(hex))
    }
}

/// Returns the reason why a hex of the campaign's map can't be part of a new realm, if it can't.
pub fn lack_at(state: &State, rules: &Rules, hex: Hex) -> Option<NoRoom> {
    let Some(land) = state.map.get(hex) else { return Some(NoRoom::OffTheMap) };
    if rules.terrain[land.terrain].is_water {
        Some(NoRoom::Water(hex))
    } else if land.owner.is_some() || land.families.get() > 0 || !land.buildings.is_empty() {
        Some(NoRoom::Settled(hex))
    } else {
        None
    }
}

/// A search for `wanted` sites that are far enough from each other and from the `given` ones.
pub struct Spacing<'a> {
    pub grid: HexGrid,
    pub given: &'a [Site],
    /// The capitals of the realms that are on the map already.
    pub neighbours: &'a [Hex],
    pub wanted: usize,
}

impl Spacing<'_> {
    /// Chooses the earliest of `sites` whose capitals are `apart` hexes from each other. At a dead end it backtracks,
    /// until it has looked at `budget` more sites. The error is the largest number that it found room for.
    pub fn choose(&self, sites: &[Site], apart: i64, mut budget: usize) -> Result<Vec<Site>, usize> {
        let mut chosen: Vec<usize> = Vec::new();
        let mut next = 0;
        let mut most = 0;
        while chosen.len() < self.wanted {
            let others = || chosen.iter().rev().map(|&place| &sites[place]).chain(self.given);
            let is_free = |&place: &usize| {
                let site = &sites[place];
                let is_far = |other: Hex| self.grid.distance(site.capital(), other) >= apart;
                others().all(|other| is_far(other.capital()))
                    && self.neighbours.iter().all(|&other| is_far(other))
                    && !others().any(|other| site.overlaps(other))
            };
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
    pub fn spread(&self, sites: &[Site], hexes: usize, nearest: i64, budget: usize) -> Option<Vec<Site>> {
        let realms = self.wanted + self.given.len() + self.neighbours.len();
        let widest = (hexes / realms.max(1)).isqrt() as i64;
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

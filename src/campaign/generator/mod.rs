//! Rolls a new campaign: a country, its features, and an equal start for each player.

mod content;
mod country;
mod features;
mod starts;

use std::str::FromStr;

use super::whole::Campaign;
use crate::base::{Hex, HexGrid, Month, Name, Text, Word};
use crate::dice::{Purpose, Stream};
use crate::rules::Rules;
use crate::state::{Land, Map, State};
use country::Country;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapSize {
    pub columns: u16,
    pub rows: u16,
}

impl MapSize {
    const USUAL: Self = Self { columns: 20, rows: 15 };
    const MOST_HEXES: u32 = 240_000;

    /// The usual map, grown until each player has room to expand.
    pub fn for_players(players: usize) -> Self {
        const HEXES_EACH: usize = 40;
        let scaled = |quarters: u16| Self {
            columns: Self::USUAL.columns * quarters / 4,
            rows: Self::USUAL.rows * quarters / 4,
        };
        let is_enough =
            |size: &Self| usize::from(size.columns) * usize::from(size.rows) >= players * HEXES_EACH;
        (4..112).map(scaled).find(is_enough).unwrap_or(scaled(112))
    }

    fn hexes(self) -> impl Iterator<Item = Hex> {
        (1..=self.columns).flat_map(move |column| (1..=self.rows).map(move |row| Hex { column, row }))
    }
}

impl FromStr for MapSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |digits: &str| digits.trim().parse().ok().filter(|side| (1..=999).contains(side));
        let sides =
            text.split_once(['x', 'X', '×']).and_then(|(columns, rows)| side(columns).zip(side(rows)));
        match sides {
            Some((columns, rows)) if u32::from(columns) * u32::from(rows) <= Self::MOST_HEXES => {
                Ok(Self { columns, rows })
            }
            Some(_) => Err("a new map has at most 240,000 hexes".into()),
            None => Err("write it as columns by rows, like 20x15, each from 1 to 999".into()),
        }
    }
}

pub struct Plan {
    pub name: Text,
    pub seed: Text,
    pub start: Month,
    /// None makes the sheets and rules only.
    pub map: Option<MapSize>,
    pub players: Vec<Name>,
}

/// `rules` are the defaults, whose names the templates use. None if the players don't fit the map.
pub fn generate(plan: Plan, rules: Rules) -> Option<Campaign> {
    let mut state = State { month: plan.start, ..State::default() };
    if let Some(size) = plan.map {
        state.grid = HexGrid { digits: if size.columns.max(size.rows) > 99 { 6 } else { 4 }, ..state.grid };
        let mut dice = Stream::new(Purpose::Map, &[&plan.seed]);
        let mut country = Country::roll(size, state.grid, &mut dice);
        let capitals = starts::choose_capitals(&mut country, plan.players.len(), &mut dice)?;
        let land = |hex| Land {
            hex,
            terrain: rules
                .terrain
                .find(|terrain| terrain.name.is(country.at(hex).word()))
                .unwrap_or_default(),
            ..Land::default()
        };
        state.map = Map::new(size.hexes().map(land).collect());
        starts::found_realms(
            &mut state,
            &rules,
            &country,
            plan.players.into_iter().zip(capitals).collect(),
            &mut dice,
        );
        features::scatter(&mut state, &country, &mut dice);
    }
    Some(Campaign { name: plan.name, seed: plan.seed, rules, state, ..Campaign::default() })
}

impl Stream {
    /// From 0 up to, but not including, `count`.
    fn below(&mut self, count: usize) -> usize {
        self.face(count as i64) as usize - 1
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

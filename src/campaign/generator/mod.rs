//! Rolls a new campaign: a country, its features, and an equal start for each player.

mod content;
mod country;
mod features;
mod joining;
mod size;
mod starts;

pub use joining::{NoRoom, join};
pub use size::MapSize;
pub use starts::Newcomer;

use super::mailing::Mailing;
use super::whole::Campaign;
use crate::base::{HexGrid, Month, Text, Word};
use crate::dice::{Purpose, Stream};
use crate::rules::Rules;
use crate::state::{Land, Map, State};
use crate::turn::Submission;
use country::Country;

pub struct Plan {
    pub name: Text,
    pub seed: Text,
    pub start: Month,
    /// None makes the sheets and rules only.
    pub map: Option<MapSize>,
    pub players: Vec<Newcomer>,
    pub referee_email: Text,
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
        starts::found_realms(&mut state, &rules, plan.players.into_iter().zip(capitals).collect(), &mut dice);
        features::scatter(&mut state, &rules, &mut dice);
    }
    let mut submission = Submission::default();
    submission.give(state.realms.ids().flat_map(|realm| starts::standing_orders(&state, &rules, realm)));
    let mailing = Mailing { referee_email: plan.referee_email, ..Mailing::default() };
    Some(Campaign {
        name: plan.name,
        seed: plan.seed,
        mailing,
        rules,
        state,
        submission,
        ..Campaign::default()
    })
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

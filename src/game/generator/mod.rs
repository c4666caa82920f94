//! Makes a new campaign, on a generated map or the referee's own, with an equal start for each player.

mod content;
mod country;
mod features;
mod joining;
mod seating;
mod sites;
mod size;
mod starts;

pub use joining::join;
pub use seating::SeatingError;
pub use sites::{NoRoom, capital_called};
pub use size::MapSize;
pub use starts::Newcomer;

use super::campaign::{CampaignData, Game, Mailing};
use super::dice::{DiceStream, Purpose};
use super::rules::Rules;
use super::state::{Land, Map, State};
use super::turn::Submission;
use crate::base::{Hex, HexGrid, Month, Text, Word};
use country::Country;

#[derive(Default)]
pub struct CampaignPlan {
    pub name: Text,
    pub seed: Text,
    pub start: Month,
    pub last_month: Option<Month>,
    pub game: Game,
    /// The size of the map to generate. With `None`, the campaign has its sheets and rules but no map or realms.
    pub map: Option<MapSize>,
    pub players: Vec<Newcomer>,
    pub referee_email: Text,
}

/// A map that the referee has drawn, on which a new campaign is to be set.
pub struct Territory {
    pub grid: HexGrid,
    pub map: Map,
    /// The hexes that the referee's map marks as for the referee only.
    pub secret: Vec<Hex>,
}

/// Makes a campaign on a generated map. `rules` must be the default rules, since the templates use their names.
pub fn generate(plan: CampaignPlan, rules: Rules) -> Result<CampaignData, SeatingError> {
    let mut state = State { month: plan.start, ..State::default() };
    if plan.map.is_some() && plan.game == Game::Ships {
        starts::found_corporations(
            &mut state,
            &plan.players,
            &mut DiceStream::new(Purpose::Map, &[&plan.seed]),
        );
    } else if let Some(size) = plan.map {
        state.grid = size.grid();
        let mut dice = DiceStream::new(Purpose::Map, &[&plan.seed]);
        let mut country = Country::roll(size, state.grid, &mut dice);
        let capitals = seating::on_generated_map(&mut country, &plan.players, &mut dice)?;
        let terrain = |hex| rules.terrain.find(|terrain| terrain.name.is(country.at(hex).word()));
        let land = |hex| Land { hex, terrain: terrain(hex).unwrap_or_default(), ..Land::default() };
        state.map = Map::new(size.hexes().map(land).collect());
        starts::found_realms(&mut state, &rules, plan.game, &plan.players, &capitals, &mut dice);
        features::scatter(&mut state, &rules, &mut dice);
        features::guard_the_best(&mut state, &rules, &plan.seed, &mut dice);
    }
    Ok(into_campaign(plan, rules, state))
}

/// Makes a campaign on the referee's own map, ignoring `plan.map`. Only the realms are added to that map.
pub fn generate_on_map(
    Territory { grid, map, secret }: Territory,
    plan: CampaignPlan,
    rules: Rules,
) -> Result<CampaignData, SeatingError> {
    let mut state = State { month: plan.start, grid, map, ..State::default() };
    let mut dice = DiceStream::new(Purpose::Map, &[&plan.seed]);
    let capitals = seating::on_referees_map(&state, &rules, &secret, &plan.players, &mut dice)?;
    starts::found_realms(&mut state, &rules, plan.game, &plan.players, &capitals, &mut dice);
    Ok(into_campaign(plan, rules, state))
}

fn into_campaign(plan: CampaignPlan, rules: Rules, state: State) -> CampaignData {
    let mut submission = Submission::default();
    submission.give(state.realms.ids().flat_map(|realm| starts::standing_orders(&state, &rules, realm)));
    let CampaignPlan { name, seed, game, last_month, referee_email, .. } = plan;
    let mailing = Mailing { referee_email, ..Mailing::default() };
    CampaignData {
        name,
        seed,
        game,
        last_month,
        mailing,
        rules,
        state,
        submission,
        ..CampaignData::default()
    }
}

impl DiceStream {
    /// Returns a random number from 0 up to, but not including, `count`.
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

//! Makes a new campaign, on a generated map or the referee's own, with an equal start for each player.

mod content;
mod country;
mod features;
mod garrison;
mod holdings;
mod joining;
mod mismatch;
mod seating;
mod sites;
mod size;
mod starts;

pub use holdings::Holding;
pub use joining::join;
pub use seating::SeatingError;
pub use sites::{NoRoom, capital_called};
pub use size::MapSize;
pub use starts::{Newcomer, Plot};

use std::collections::HashSet;

use super::campaign::{CampaignData, Game, Mailing};
use super::dice::{DiceStream, Purpose};
use super::rules::Rules;
use super::state::{Land, Map, State};
use super::turn::Submission;
use crate::base::{Hex, HexGrid, Month, RealmId, Text, Word};
use country::Country;
use starts::Start;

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
    /// Whether the referee's own map is left as it is, even if it has next to no features.
    pub is_bare: bool,
}

/// A map that the referee has drawn, on which a new campaign is to be set.
pub struct Territory {
    pub grid: HexGrid,
    pub map: Map,
    /// The hexes that the referee's map marks as for the referee only.
    pub secret: Vec<Hex>,
    /// The realms that the map has already. Their hexes have no owner in `map` yet.
    pub holdings: Vec<Holding>,
    /// The hexes about which the referee has written something that `map` doesn't hold.
    pub annotated: Vec<Hex>,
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
        let sites = seating::on_generated_map(&mut country, &plan.players, &mut dice)?;
        let terrain = |hex| rules.terrain.find(|terrain| terrain.name.is(country.at(hex).word()));
        let land = |hex| Land { hex, terrain: terrain(hex).unwrap_or_default(), ..Land::default() };
        state.map = Map::new(size.hexes().map(land).collect());
        let starts = plan.players.iter().zip(sites).map(|(it, site)| Start::on_site(it.clone(), site));
        starts::found_realms(&mut state, &rules, plan.game, starts.collect(), &mut dice);
        features::stock(&mut state, &rules, &plan.seed, &HashSet::new(), &mut dice);
    }
    Ok(into_campaign(plan, rules, state))
}

/// Makes a campaign on the referee's own map, ignoring `plan.map`. The realms are added to that map, and so are
/// features if it has next to none.
pub fn generate_on_map(
    Territory { grid, map, secret, holdings, annotated }: Territory,
    plan: CampaignPlan,
    rules: Rules,
) -> Result<CampaignData, SeatingError> {
    let mut state = State { month: plan.start, grid, map, ..State::default() };
    let mut dice = DiceStream::new(Purpose::Map, &[&plan.seed]);
    let is_filled =
        |land: &&Land| !land.name.is_empty() || !land.features.is_empty() || land.families.get() > 0;
    let filled = state.map.lands().iter().filter(is_filled).map(|land| land.hex);
    let spared: HashSet<Hex> = filled.chain(annotated).chain(secret.iter().copied()).collect();

    let (mut starts, landless) = holdings::share_out(holdings, &plan.players, &state)?;
    // The holdings get their ids only once every realm's name is known. Until then, any owner keeps others off them.
    for plot in starts.iter().flat_map(|start| start.others.iter().chain([&start.capital])) {
        state.map[plot.hex].owner = Some(RealmId::default());
    }
    let capitals: Vec<Hex> = starts.iter().map(|start| start.capital.hex).collect();
    let sites = seating::on_referees_map(&state, &rules, &secret, &capitals, &landless, &mut dice)?;
    starts.extend(landless.into_iter().zip(sites).map(|(it, site)| Start::on_site(it, site)));
    starts::found_realms(&mut state, &rules, plan.game, starts, &mut dice);
    if !plan.is_bare && features::is_bare(&state, &rules) {
        features::stock(&mut state, &rules, &plan.seed, &spared, &mut dice);
    }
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

//! Plays many possible futures of a campaign, and sums up how each realm fares in them.

use rayon::prelude::*;

use super::spread::Spread;
use crate::base::{Id, List, Month, Morale, RealmId, Stocks, words};
use crate::game::campaign::CampaignData;
use crate::game::dice::Purpose;
use crate::game::rules::Rules;
use crate::game::state::State;
use crate::game::steward::{self, Almanac};
use crate::game::turn::{Accounts, DiceSource, Submission, advance_unrecorded};

words! {
    /// A kind of misfortune whose chance a forecast reports.
    Trouble { Famine = "Famine", Unrest = "Unrest", Rebellion = "Rebellion", UnpaidTroops = "Unpaid troops" }
}

impl Trouble {
    /// A trouble is highlighted when it occurs in at least this share of the futures.
    pub const WORTH_NOTICE: f64 = 0.1;

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Famine => "a hex goes unfed",
            Self::Unrest => "a hex ends a month Unstable, or rebels",
            Self::Rebellion => "a hex rises in rebellion",
            Self::UnpaidTroops => "a unit goes unpaid or unfed",
        }
    }
}

/// The size of a forecast: how many futures are played, and for how many months each. Both are at least 1.
#[derive(Clone, Copy, Debug)]
pub struct ForecastSpan {
    pub runs: u32,
    pub months: u16,
}

impl ForecastSpan {
    /// The limit on [`Self::realm_months`]. Each month of each realm in each future takes 40 bytes of memory.
    pub const MOST_REALM_MONTHS: u64 = 25_000_000;

    /// Returns runs × months × realms. Fewer than 100 runs count as 100, so that the months always fit on one sheet.
    pub fn realm_months(self, state: &State) -> u64 {
        u64::from(self.runs.max(100)) * u64::from(self.months) * state.realms.iter().len() as u64
    }
}

/// The result of a forecast, which gives each realm one [`Prospect`] for each month to come.
pub type Forecast = List<RealmId, Vec<Prospect>>;

/// The range of states in which one realm may end one month, over all the futures.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    pub month: Month,
    pub stocks: Stocks<Spread>,
    /// For each [`Trouble`], the share of futures, from 0 to 1, in which it has occurred by this month.
    pub troubles: [f64; 4],
}

/// The state in which one realm ends one month of one future.
#[derive(Clone, Copy)]
struct RealmStanding {
    stocks: Stocks,
    has_met: [bool; 4],
}

/// Plays the futures under `rules`. The campaign's seed and entered dice are never read, so its real rolls stay secret.
/// A future's dice depend only on its number, so threads don't matter, and other `rules` meet the same luck.
pub fn forecast(
    campaign: &CampaignData,
    rules: &Rules,
    span: ForecastSpan,
    on_future: impl Fn() + Sync,
) -> Forecast {
    let state = &campaign.state;
    let mut orders = campaign.with_returns();
    let mut start = orders.state_to_play_ahead(state, rules);
    orders.entered_rolls.clear();
    start.voyages.iter_mut().flat_map(|voyage| &mut voyage.purchases).for_each(|line| line.roll = None);
    let has_stewards =
        state.owners().any(|owner| state.stewardship(owner).stand_in(&rules.settings).is_some());
    let almanac = has_stewards.then(|| Almanac::new(rules));
    let play = |run| {
        let future = play_future(start.clone(), orders.clone(), rules, almanac.as_ref(), run, span.months);
        on_future();
        future
    };
    let futures: Vec<Vec<RealmStanding>> = (0..span.runs).into_par_iter().map(play).collect();

    let months = std::iter::successors(Some(state.month), |&month| Some(state.calendar.next(month)));
    let months: Vec<Month> = months.take(span.months.into()).collect();
    let realms = state.realms.iter().len();
    let prospects = |realm: RealmId| {
        let prospect = |(ahead, &month): (usize, &Month)| {
            let standings: Vec<RealmStanding> =
                futures.iter().map(|future| future[ahead * realms + realm.index()]).collect();
            prospect(month, &standings)
        };
        months.par_iter().enumerate().map(prospect).collect()
    };
    state.realms.ids().map(prospects).collect()
}

/// Plays one future, and returns every realm's standing after the first month, then after the second, and so on.
fn play_future(
    mut state: State,
    mut orders: Submission,
    rules: &Rules,
    almanac: Option<&Almanac>,
    run: u32,
    months: u16,
) -> Vec<RealmStanding> {
    let mut has_met = state.realms.map(|_| [false; 4]);
    let mut standings = Vec::with_capacity(usize::from(months) * has_met.iter().len());
    for _ in 0..months {
        if let Some(almanac) = almanac {
            steward::stand_in(&mut state, &mut orders, rules, almanac);
        }
        let accounts =
            advance_unrecorded(&mut state, &mut orders, rules, DiceSource::new("", Purpose::Forecast(run)));
        for (id, realm) in state.realms.entries() {
            let Accounts { unfed_hexes, rebellions, unpaid_units, .. } = accounts[id];
            let unstable = state.hexes_with_morale(id, Morale::Unstable);
            let troubles = [unfed_hexes, unstable + rebellions, rebellions, unpaid_units];
            has_met[id] = std::array::from_fn(|trouble| has_met[id][trouble] || troubles[trouble] > 0);
            standings.push(RealmStanding { stocks: realm.stocks(), has_met: has_met[id] });
        }
    }
    standings
}

fn prospect(month: Month, standings: &[RealmStanding]) -> Prospect {
    let met = |trouble: usize| standings.iter().filter(|standing| standing.has_met[trouble]).count();
    let spread =
        |stock| Spread::from_values(standings.iter().map(|standing| standing.stocks[stock]).collect());
    let troubles = std::array::from_fn(|trouble| met(trouble) as f64 / standings.len() as f64);
    Prospect { month, stocks: Stocks::from_fn(spread), troubles }
}

//! A campaign's futures under its own rules and, beside them, under changed ones.

use super::futures::{Forecast, ForecastSpan, Prospect, Trouble, forecast};
use crate::base::{RealmId, Stock, Word, count, joined};
use crate::game::campaign::CampaignData;
use crate::game::rules::Rules;
use crate::game::state::State;

/// A rule setting, and the value that it is tried at.
#[derive(Clone, Debug)]
pub struct Trial {
    pub setting: &'static str,
    pub value: String,
}

pub struct Study<'a> {
    pub campaign: &'a CampaignData,
    pub reach: ForecastSpan,
    pub changes: &'a [Trial],
    /// Under the campaign's rules and then, if there are changes, under those.
    sides: Vec<Forecast>,
}

impl<'a> Study<'a> {
    /// `changed` are the rules with all of `changes` made.
    pub fn new(
        campaign: &'a CampaignData,
        reach: ForecastSpan,
        changes: &'a [Trial],
        changed: &Rules,
        on_future: impl Fn() + Sync,
    ) -> Self {
        let rules = [&campaign.rules].into_iter().chain((!changes.is_empty()).then_some(changed));
        let sides = rules.map(|rules| forecast(campaign, rules, reach, &on_future)).collect();
        Self { campaign, reach, changes, sides }
    }

    /// Month by month, under each set of rules.
    pub fn courses(&self, realm: RealmId) -> impl Iterator<Item = &[Prospect]> {
        self.sides.iter().map(move |side| &side[realm][..])
    }

    /// The last month, under each set of rules.
    pub fn ends(&self, realm: RealmId) -> impl Iterator<Item = &Prospect> {
        self.courses(realm).filter_map(<[_]>::last)
    }

    /// How many sets of rules there are.
    pub fn sides(&self) -> usize {
        self.sides.len()
    }

    /// Of each [`Trouble`] in turn, under each set of rules.
    pub fn chances(&self, realm: RealmId) -> impl Iterator<Item = f64> {
        (0..Trouble::ALL.len())
            .flat_map(move |trouble| self.ends(realm).map(move |end| end.troubles[trouble]))
    }

    /// The stock as it is now, and then its last percentiles under each set of rules.
    pub fn figures(&self, realm: RealmId, stock: Stock) -> impl Iterator<Item = i64> {
        let percentiles = self.ends(realm).flat_map(move |end| end.stocks[stock].percentiles);
        [self.campaign.state.realms[realm].stock(stock)].into_iter().chain(percentiles)
    }

    /// In words.
    pub fn last_month(&self) -> String {
        let State { month, calendar, .. } = &self.campaign.state;
        calendar.in_words((1..self.reach.months).fold(*month, |month, _| calendar.next(month)))
    }

    /// A column's header for each set of rules.
    pub fn headers(&self, header: &str) -> Vec<String> {
        [header.to_owned(), format!("{header}, changed")].into_iter().take(self.sides.len()).collect()
    }

    /// "1,000 futures of 24 months from March 1247, on standing orders".
    pub fn in_words(&self) -> String {
        let state = &self.campaign.state;
        let has_stewards = state.owners().any(|owner| state.stewardship(owner).steward.is_some());
        format!(
            "{} of {} from {}, on standing orders{}",
            count(self.reach.runs.into(), "future", "futures"),
            count(self.reach.months.into(), "month", "months"),
            state.month_in_words(),
            if has_stewards { " and by stewards" } else { "" }
        )
    }

    pub fn changes_in_words(&self) -> Option<String> {
        let changes = self.changes.iter().map(|Trial { setting, value }| format!("{setting} at {value}"));
        (!self.changes.is_empty())
            .then(|| format!("Changed: the same dice, with {}.", joined(changes, "and")))
    }
}

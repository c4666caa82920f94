//! A study forecasts a campaign under its own rules and, for comparison, under changed settings.

use super::futures::{Forecast, ForecastSpan, Prospect, Trouble, forecast};
use crate::base::{RealmId, Stock, Word, count, joined};
use crate::game::campaign::CampaignData;
use crate::game::rules::Rules;
use crate::game::state::State;

/// A setting of the Rules sheet, with the different value that a forecast tries for it.
#[derive(Clone, Debug)]
pub struct Trial {
    pub setting: &'static str,
    pub value: String,
}

pub struct Study<'a> {
    pub campaign: &'a CampaignData,
    pub span: ForecastSpan,
    pub changes: &'a [Trial],
    /// The forecast under the campaign's own rules and then, if there are changes, the one under the changed rules.
    forecasts: Vec<Forecast>,
}

impl<'a> Study<'a> {
    /// Runs the forecasts. `changed` is the campaign's rules with all of `changes` applied.
    pub fn new(
        campaign: &'a CampaignData,
        reach: ForecastSpan,
        changes: &'a [Trial],
        changed: &Rules,
        on_future: impl Fn() + Sync,
    ) -> Self {
        let rules = [&campaign.rules].into_iter().chain((!changes.is_empty()).then_some(changed));
        let forecasts = rules.map(|rules| forecast(campaign, rules, reach, &on_future)).collect();
        Self { campaign, span: reach, changes, forecasts }
    }

    /// Returns the realm's prospects month by month, once for each set of rules.
    pub fn monthly_prospects(&self, realm: RealmId) -> impl Iterator<Item = &[Prospect]> {
        self.forecasts.iter().map(move |forecast| &forecast[realm][..])
    }

    /// Returns the realm's prospect in the last month, once for each set of rules.
    pub fn final_prospects(&self, realm: RealmId) -> impl Iterator<Item = &Prospect> {
        self.monthly_prospects(realm).filter_map(<[_]>::last)
    }

    /// Returns the number of sets of rules that were forecast, which is 2 if there are changes and otherwise 1.
    pub fn rule_set_count(&self) -> usize {
        self.forecasts.len()
    }

    /// Returns the realm's chance of meeting each [`Trouble`] by the last month, under each set of rules in turn.
    pub fn chances(&self, realm: RealmId) -> impl Iterator<Item = f64> {
        (0..Trouble::ALL.len())
            .flat_map(move |trouble| self.final_prospects(realm).map(move |end| end.troubles[trouble]))
    }

    /// Returns the realm's present stock, followed by its percentiles in the last month under each set of rules.
    pub fn figures(&self, realm: RealmId, stock: Stock) -> impl Iterator<Item = i64> {
        let percentiles = self.final_prospects(realm).flat_map(move |end| end.stocks[stock].percentiles);
        [self.campaign.state.realms[realm].stock(stock)].into_iter().chain(percentiles)
    }

    /// Returns the name of the last month that is forecast, such as "February 1249".
    pub fn last_month(&self) -> String {
        let State { month, calendar, .. } = &self.campaign.state;
        calendar.in_words((1..self.span.months).fold(*month, |month, _| calendar.next(month)))
    }

    /// Returns a column header for each set of rules: `header` itself, and then `header` marked as changed.
    pub fn headers(&self, header: &str) -> Vec<String> {
        [header.to_owned(), format!("{header}, changed")].into_iter().take(self.forecasts.len()).collect()
    }

    /// Describes the study, as in "1,000 futures of 24 months from March 1247, on standing orders".
    pub fn in_words(&self) -> String {
        let state = &self.campaign.state;
        let has_stewards = state.owners().any(|owner| state.stewardship(owner).steward.is_some());
        format!(
            "{} of {} from {}, on standing orders{}",
            count(self.span.runs.into(), "future", "futures"),
            count(self.span.months.into(), "month", "months"),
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

//! Works out what a player may be told about their own return.
//!
//! The return is merged, read and rehearsed in a campaign that holds only what the player knows. So not even the
//! absence of a fault can reveal that a name is a realm's, or that a hex is on the map.

use super::merge::{PlayerReturn, merge};
use super::returned::Form;
use super::went_out::SentRows;
use crate::base::{Code, Name, Owner, Problem, tidy};
use crate::formats::grid::Value;
use crate::game::campaign::{CampaignData, Player};
use crate::game::turn::quote;
use crate::player::view::{Outlook, PlayerRehearsal};
use crate::tables::schema::column;
use crate::tables::schema::context::Context;
use crate::tables::schema::tables::{ORDERS, PURCHASES, schema_of};
use crate::tables::{self, Layout};

/// What a player may be told of their own return, worked out in a world of only what they know.
pub struct ReturnReview {
    /// Each order that was read without error, in words.
    pub orders: Vec<String>,
    /// Each purchase that was read without error, in words, with its chance in percent if it has a price.
    pub purchases: Vec<(String, Option<i64>)>,
    /// The problems with the return, each placed at a cell of the player's own file.
    pub faults: Vec<Problem>,
    /// The problems about realms that the player has never met, and must not learn whether they exist. A name that is
    /// close to a known realm's is taken for a typo, and is in `faults` instead.
    pub unchecked: Vec<Problem>,
    /// Each row that the player has struck out, in words.
    pub struck: Vec<String>,
    /// Whether the form's rows are exactly as they were sent to the player.
    pub is_untouched: bool,
    has_a_sure_refusal: bool,
    pub outlooks: Vec<(Name, Outlook)>,
    pub voyage_warnings: Vec<String>,
}

impl ReturnReview {
    /// Returns a short reason why the player is likely to want to send another form, if there is such a reason.
    pub fn doubt(&self) -> Option<&'static str> {
        if self.faults.iter().any(Problem::is_error) {
            Some("a row of their form can't be understood")
        } else if self.faults.iter().any(|fault| fault.awaits.is_some()) {
            Some("something on their form is not read")
        } else if self.is_untouched {
            Some("their form is just as it went out")
        } else {
            self.has_a_sure_refusal.then_some("an order of theirs will be refused")
        }
    }

    pub fn new(campaign: &CampaignData, player: &Player, form: &Form) -> Result<Self, Problem> {
        let (mut known, submission) = campaign.as_known_to(player);
        known.forget_strangers(&player.holdings().collect::<Vec<Owner>>());
        let state = known.state.clone();
        let rules = known.rules.clone();
        let mut theirs = CampaignData { state, rules, submission, ..CampaignData::default() };
        let mut grid = tables::write(&theirs, &Layout::default())?.0.grid;
        let names = campaign.names_known_to(player);
        let merged = merge(
            &mut grid,
            &theirs,
            &[PlayerReturn { player, form, names: &names, went_out: &SentRows::All }],
        );
        let problems = tables::read_choices(grid, &mut theirs, &names);
        let (unchecked, found): (Vec<Problem>, Vec<Problem>) =
            problems.into_iter().partition(|problem| problem.facts.may_be_a_stranger);
        let unchecked = unchecked.into_iter().map(|problem| merged.trace(problem)).collect();
        let found = found.into_iter().map(|problem| merged.trace(problem));
        let is_ignored = |warning: &&Problem| matches!(warning.code, Code::RefereesCell | Code::Unread);
        let ignored = merged.warnings.iter().filter(is_ignored);
        // The cures of the merge's warnings are written for the referee, so they are removed.
        let mut faults: Vec<Problem> =
            found.chain(ignored.map(|warning| warning.clone().with_cure(""))).collect();
        faults.sort_by_key(|fault| (fault.place.sheet.clone(), fault.place.cell));

        let CampaignData { state, rules, submission, .. } = theirs;
        let context = &Context::new(&state, &rules);
        let orders = submission.orders().iter().map(|order| ORDERS.write(order.form.clone(), context).1);
        let orders = orders.map(|cells| in_words(ORDERS.sheet, column::ORDER, &cells)).collect();
        let purchase = |(id, line)| {
            let chance = quote(&line, &state.corporations[state.voyages[id].corporation], &rules).ok();
            let chance = chance.map(|quote| quote.chance(&rules));
            (in_words(PURCHASES.sheet, column::TYPE, &PURCHASES.write((id, line), context).1), chance)
        };
        let purchases = state.voyages.each(|voyage| &voyage.purchases).map(purchase).collect();

        known.state = state;
        known.add_unknown_hexes(submission.mentions().hexes);
        let mut rehearsal = PlayerRehearsal::new(&known, &submission, &campaign.seed);
        let outlooks = player
            .realms
            .iter()
            .map(|&id| (known.state.realms[id].name.clone(), rehearsal.take(id)))
            .collect();
        let struck = form.struck.iter().map(|row| in_words(row.schema.sheet, row.kind_column(), &row.values));
        Ok(Self {
            orders,
            purchases,
            faults,
            unchecked,
            struck: struck.collect(),
            is_untouched: form.is_untouched(),
            has_a_sure_refusal: rehearsal.has_a_sure_refusal(),
            outlooks,
            voyage_warnings: rehearsal.voyage_warnings(),
        })
    }
}

/// Describes a row, as in "Avalon: Survey (Hex 0604, Repeat yes)". `what` is the column that gives the row's kind.
fn in_words(sheet: &str, what: &str, cells: &[Value]) -> String {
    let filled = schema_of(sheet).columns.iter().zip(cells).skip(1).filter(|(_, cell)| !cell.is_blank());
    let (kind, rest): (Vec<_>, Vec<_>) = filled.partition(|(column, _)| column.name == what);
    let rest: Vec<String> =
        rest.iter().map(|(column, cell)| format!("{} {}", column.name, tidy(&cell.shown()))).collect();
    let kind: String = kind.iter().map(|(_, cell)| cell.shown()).collect();
    if rest.is_empty() {
        format!("{}: {kind}", cells[0])
    } else {
        format!("{}: {kind} ({})", cells[0], rest.join(", "))
    }
}

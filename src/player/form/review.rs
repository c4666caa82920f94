//! Works out what a player may be told about their own return.
//!
//! The return is merged, read and rehearsed in a campaign that holds only what the player knows. So not even the
//! absence of a fault can reveal that a name is a realm's, or that a hex is on the map.

use super::costs::{FREE, NOT_KNOWN, SPENT, running_costs_without};
use super::merge::merge;
use super::merged::PlayerReturn;
use super::returned::Form;
use super::sent_lines::{SentLine, SentLines};
use super::went_out::SentRows;
use crate::base::{Code, Name, Owner, Problem, Stock, VoyageId, joined, tidy};
use crate::formats::grid::Value;
use crate::game::campaign::{CampaignData, Player};
use crate::game::lines::{spell_order, spell_purchase};
use crate::game::state::Purchase;
use crate::game::turn::{Order, amount_of, quote};
use crate::player::view::{Outlook, PlayerRehearsal, PlayerView};
use crate::tables::schema::column::COST;
use crate::tables::schema::tables::schema_of;
use crate::tables::{self, Layout};

/// An order or a purchase in its one spelling, with a note on its cost or its chance.
pub struct ReviewedLine {
    pub line: String,
    pub note: String,
}

/// What a player may be told of their own return, worked out in a world of only what they know.
pub struct ReturnReview {
    /// The whole month's orders as they now stand, without any that can't be read.
    pub orders: Vec<ReviewedLine>,
    pub purchases: Vec<ReviewedLine>,
    /// For each mail with lines, its slips.
    pub slips: Vec<Vec<SentLine>>,
    /// The problems with the return, each placed at a cell of the player's own file.
    pub faults: Vec<Problem>,
    /// The problems about realms that the player has never met, and must not learn whether they exist. A name that is
    /// close to a known realm's is taken for a typo, and is in `faults` instead.
    pub unchecked: Vec<Problem>,
    /// Each row that the player has struck out, in words.
    pub struck: Vec<String>,
    /// Whether the form's rows are exactly as they were sent to the player, and no lines have come beside it.
    pub is_untouched: bool,
    has_a_sure_refusal: bool,
    pub outlooks: Vec<(Name, Outlook)>,
    pub voyage_warnings: Vec<String>,
}

impl ReturnReview {
    /// Returns whether the month waits for the player to answer for something on their form that is not read.
    pub fn has_unread_orders(&self) -> bool {
        self.faults.iter().any(|fault| fault.awaits.is_some())
    }

    /// Returns a short reason why the player is likely to want to send another form, if there is such a reason.
    pub fn doubt(&self) -> Option<&'static str> {
        if self.faults.iter().any(Problem::is_error) {
            Some("a row of their form can't be understood")
        } else if self.has_unread_orders() {
            Some("something on their form is not read")
        } else if self.is_untouched {
            Some("their form is just as it went out")
        } else {
            self.has_a_sure_refusal.then_some("an order of theirs will be refused")
        }
    }

    pub fn new(
        campaign: &CampaignData,
        player: &Player,
        form: Option<&Form>,
        lines: &[SentLines],
    ) -> Result<Self, Problem> {
        let (mut known, submission) = campaign.as_known_to(player);
        known.forget_strangers(&player.holdings().collect::<Vec<Owner>>());
        let state = known.state.clone();
        let rules = known.rules.clone();
        let mut theirs = CampaignData { state, rules, submission, ..CampaignData::default() };
        let mut grid = tables::write(&theirs, &Layout::default())?.0.grid;
        let names = campaign.names_known_to(player);
        let mut merged = merge(
            &mut grid,
            &theirs,
            &[PlayerReturn { player, form, lines, names: &names, went_out: &SentRows::All }],
        );
        let problems = tables::read_choices(grid, &mut theirs, &names);
        let (unchecked, found): (Vec<Problem>, Vec<Problem>) =
            problems.into_iter().partition(|problem| problem.facts.may_be_a_stranger);
        let unchecked = unchecked.into_iter().map(|problem| merged.trace(problem)).collect();
        let found = found.into_iter().map(|problem| merged.trace(problem));
        // A player who has answered for the unread words is not asked for them again, or an order might come twice.
        let is_answered_for = form.is_some_and(|form| form.is_answered_for);
        let is_ignored = |warning: &&Problem| {
            warning.code == Code::RefereesCell || warning.code == Code::Unread && !is_answered_for
        };
        let ignored = merged.warnings.iter().filter(is_ignored);
        // The cures of the merge's warnings are written for the referee, so they are replaced.
        let for_the_player = |warning: &Problem| {
            let cure = if warning.code == Code::Unread {
                "if you meant an order, please send it again as one"
            } else {
                ""
            };
            warning.clone().with_cure(cure)
        };
        let mut faults: Vec<Problem> = found.chain(ignored.map(for_the_player)).collect();
        faults.sort_by_key(|fault| (fault.place.sheet.clone(), fault.place.cell, fault.place.line));

        let CampaignData { state, submission, .. } = theirs;
        known.state = state;
        known.add_unknown_hexes(submission.mentions().hexes);
        let mut rehearsal = PlayerRehearsal::new(&known, &submission, &campaign.seed);
        let refused = rehearsal.refused_rows();
        let mut view = PlayerView::from_known(campaign, player, &known, &submission);
        // The rehearsal has judged each condition, so a receipt names only those that fail, among its warnings.
        view.open_orders.iter_mut().flat_map(|order| &mut order.tariffs).for_each(|it| it.condition.clear());
        let costs = running_costs_without(&view, &refused);
        let order = |(order, costs): (&Order, Vec<_>)| ReviewedLine {
            line: spell_order(order, &known),
            note: cost_in_words(order, &costs, refused.contains(&order.form.row)),
        };
        let orders = submission.orders().iter().zip(costs).map(order).collect();
        let purchase = |(id, line): (VoyageId, Purchase)| {
            let voyage = &known.state.voyages[id];
            let quote = quote(&line, &known.state.corporations[voyage.corporation], &known.rules).ok();
            let chance = quote.map(|quote| format!("Its chance is {}%.", quote.chance(&known.rules)));
            ReviewedLine { line: spell_purchase(voyage, &line, &known), note: chance.unwrap_or_default() }
        };
        let purchases = known.state.voyages.each(|voyage| &voyage.purchases).map(purchase).collect();

        let outlooks = player
            .realms
            .iter()
            .map(|&id| (known.state.realms[id].name.clone(), rehearsal.take(id)))
            .collect();
        let struck = form.iter().flat_map(|form| &form.struck);
        let struck = struck.map(|row| in_words(row.schema.sheet, row.kind_column(), &row.values));
        Ok(Self {
            orders,
            purchases,
            slips: merged.outcomes.remove(0).slips,
            faults,
            unchecked,
            struck: struck.collect(),
            is_untouched: form.is_some_and(Form::is_untouched) && lines.is_empty(),
            has_a_sure_refusal: !refused.is_empty(),
            outlooks,
            voyage_warnings: rehearsal.voyage_warnings(),
        })
    }
}

/// Says what an order costs and what is left after it, from the cells that the form's running cost would show.
fn cost_in_words(order: &Order, cells: &[(&str, Value)], is_refused: bool) -> String {
    let cell = |column| cells.iter().find(|(own, _)| *own == column).map(|(_, value)| value);
    let cost = cell(COST).map(Value::shown).unwrap_or_default();
    let remainder = |&(stock, left, taken): &(Stock, _, _)| match (cell(taken)?, cell(left)?) {
        (Value::Number(taken), Value::Number(left)) if *taken > 0.0 => Some((stock, *left as i64)),
        _ => None,
    };
    let (left, lacking): (Vec<_>, Vec<_>) = SPENT.iter().filter_map(remainder).partition(|it| it.1 >= 0);
    let in_words =
        |stocks: &[(Stock, i64)]| joined(stocks.iter().map(|&(it, left)| amount_of(left.abs(), it)), "and");
    if order.form.is_skipped {
        "Skipped this month, and back in the next.".into()
    } else if is_refused && lacking.is_empty() {
        "This will be refused, for the reason below.".into()
    } else if cost.is_empty() || cost == NOT_KNOWN || cost == FREE {
        String::new()
    } else if !lacking.is_empty() {
        format!("Costs {cost}, and you would be {} short.", in_words(&lacking))
    } else if left.is_empty() {
        format!("Cost: {cost}.")
    } else {
        format!("Costs {cost}, which leaves {}.", in_words(&left))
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

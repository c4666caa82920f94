//! Carries out Assign best (E6) just before production, when all that bears on the month's harvest is known.

use std::cmp::Reverse;

use super::production::Labour;
use super::upkeep;
use crate::base::{Exact, Hex, Hundredths, MOST, Percent, RealmId, Stock};
use crate::game::rules::{CalendarMonth, Consequence, Effect, Shift, Thing, Yield};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, EconomyNews};
use crate::game::turn::orders::Action;
use crate::game::turn::orders::common::most_lots;
use crate::game::turn::submission::Order;

/// The share of a month's food that is kept in store beyond what the orders need.
const MARGIN: Percent = Percent::whole(10);

/// The number of coming months in which a lean one is stored for.
const MONTHS_AHEAD: usize = 6;

/// Sets the Resource workers of a realm that has given Assign best, and returns the labour of each hex that produces
/// this month, in order. For any other realm it does nothing, and returns no hexes.
pub fn assign(turn: &mut Turn, realm: RealmId, orders: &[Order]) -> Vec<(Hex, Labour)> {
    let Some(source) = turn.agendas[realm].assigns_best else { return Vec::new() };
    let mut hexes = turn.state.controlled_hexes(realm);
    hexes.retain(|&hex| !turn.is_occupied(hex));
    let labour: Vec<(Hex, Labour)> =
        hexes.into_iter().map(|hex| (hex, Labour::new(turn, realm, hex))).collect();
    let in_force = || orders.iter().filter(|order| order.is_in_force()).map(|order| &order.action);
    let is_named = |hex: Hex| in_force().any(|action| matches!(action, Action::Assign(it) if it.hex == hex));

    let ration = turn.rules.settings.subsistence_per_family;
    let of_families = labour.iter().map(|(_, it)| Exact::from((Exact::from(it.families) * ration).floor()));
    let eaten = (of_families.sum::<Exact>() + upkeep::rations_due(turn, realm)).floor();
    let to_keep = (Exact::from(eaten) * (MARGIN + Percent::ALL.times(lean_months(turn)))
        + asked_for(in_force(), realm, turn))
    .ceil();
    let kept_share = (Exact::from(1) - upkeep::spoilage(turn, realm)).hundredths().max(Hundredths(1));
    let before_spoilage = (Exact::from(to_keep) / kept_share).ceil();

    // Everyone who may begins on Resource, and the families who give up least for their food are then sent to farm.
    let mut lacking = eaten + before_spoilage - turn.state.realms[realm].subsistence.get();
    let mut free = Vec::with_capacity(labour.len());
    for (hex, labour) in &labour {
        let land = &mut turn.state.map[*hex];
        if !is_named(*hex) {
            land.resource_workers = most_workers(labour);
            free.push((*hex, labour));
        }
        lacking -= labour.output(Yield::Subsistence, land.resource_workers).total;
    }
    free.retain(|(_, labour)| labour.each(Yield::Subsistence).is_positive());
    free.sort_by_cached_key(|&(hex, labour)| {
        let food = labour.each(Yield::Subsistence);
        ((labour.each(Yield::Resource) * 10_000 / food).floor(), Reverse(food.hundredths()), hex)
    });
    for (hex, labour) in free {
        if lacking <= 0 {
            break;
        }
        let workers = &mut turn.state.map[hex].resource_workers;
        let fewest = (*workers).min(labour.has_collection().into());
        let before = labour.output(Yield::Subsistence, *workers).total;
        *workers = (*workers - (Exact::from(lacking) / labour.each(Yield::Subsistence)).ceil()).max(fewest);
        lacking -= labour.output(Yield::Subsistence, *workers).total - before;
    }
    let workers =
        labour.iter().map(|(hex, _)| turn.state.map[*hex].resource_workers).fold(0, i64::saturating_add);
    let news = EconomyNews::AssignedBest { workers, eaten, to_keep, lacking: lacking.max(0) };
    turn.tell(At::for_owner(realm).from(source), news);
    labour
}

/// Returns the most families who are worth setting to Resource. One stays on the farm if that alone earns a collection.
fn most_workers(labour: &Labour) -> i64 {
    let at_work = labour.families - labour.idle;
    match (labour.each(Yield::Resource).is_positive(), labour.has_collection()) {
        (true, true) => (at_work - 1).max(0),
        (true, false) => at_work,
        (false, has_collection) => at_work.min(has_collection.into()),
    }
}

/// Returns the Subsistence that this month's orders ask for, whether or not there was enough to pay for them.
fn asked_for<'o>(actions: impl Iterator<Item = &'o Action>, realm: RealmId, turn: &Turn) -> Exact {
    let settings = &turn.rules.settings;
    let mut lots = 0;
    let mut others = Exact::ZERO;
    for action in actions {
        match action {
            Action::Invest(invest) => lots = (lots + invest.lots.or_all(MOST)).min(MOST),
            Action::Own(_) | Action::Send(_) => others = others + action.fee(turn.rules).total().subsistence,
            _ => {}
        }
    }
    others
        + Exact::from(lots.min(most_lots(realm, turn.state, settings).unwrap_or(MOST)))
            * settings.investment_cost
}

/// Counts the coming months whose Each month takes food or lowers the harvest (Y2).
fn lean_months(turn: &Turn) -> i64 {
    let is_lean = |month: &&CalendarMonth| {
        month.each_month.steps().iter().any(|step| match step.does {
            Consequence::Change { effect, raises, .. } => {
                !raises && matches!(effect, Effect::Harvest | Effect::SubsistenceValue)
            }
            Consequence::Shift(Shift { gains, thing: Thing::Stock(stock), .. }) => {
                !gains && stock == Stock::Subsistence
            }
            _ => false,
        })
    };
    let coming = turn.rules.months.iter().cycle().skip(turn.state.month.number.into()).take(MONTHS_AHEAD);
    coming.filter(is_lean).count() as i64
}

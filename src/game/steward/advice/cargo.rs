//! Suggests purchases for a ship in port. They share its hold, so each has room whatever comes of the others.

use super::suggestion::{Proposal, Suggestion};
use crate::base::{Exact, Stock, count, thousands};
use crate::game::rules::Rules;
use crate::game::state::{Corporation, Goods, Purchase, Quantity};
use crate::game::steward::almanac::Almanac;
use crate::game::steward::briefing::Ship;
use crate::game::steward::shipping;
use crate::game::steward::taste::Taste;
use crate::game::turn::{amount_of, quote};

/// Suggests up to `most` lots, of different goods. The first takes what the others leave, and they take a sixth each.
pub fn for_ship(
    ship: &Ship,
    buyer: &Corporation,
    most: usize,
    almanac: &Almanac,
    taste: Taste,
) -> Vec<Suggestion> {
    let rules = &almanac.rules;
    let mut lines: Vec<Purchase> =
        shipping::purchases(ship, almanac, taste).into_iter().map(|(_, line)| line).collect();
    lines.retain(|line| quote(line, buyer, rules).is_ok_and(|lot| lot.chance(rules) > 0));
    lines.dedup_by_key(|line| line.goods);
    lines.sort_by_key(|line| (line.goods != Goods::Settlers, line.goods == Goods::Equipment));
    lines.truncate(most);
    let small = ship.slots / 6;
    let large = ship.slots - small * (lines.len() as i64 - 1);
    let suggest = |(place, line): (usize, Purchase)| {
        let slots = if place == 0 { large } else { small };
        let whole = quote(&line, buyer, rules).ok()?;
        let lot = if whole.slots > slots { whole.cut_to(slots, rules)? } else { whole };
        let quality = line.quality.filter(|&quality| quality != rules.modifiers.usual());
        let line = Purchase { quantity: Quantity::Number(lot.amount), quality, ..line };
        let gain =
            format!("Brings {}, with a chance of {}%.", landed(&line, lot.amount, rules), lot.chance(rules));
        let price = Some(format!("{} of {} slots", thousands(lot.slots), thousands(ship.slots)));
        Some(Suggestion { proposal: Proposal::Purchase(ship.id, Box::new(line)), price, gain })
    };
    lines.into_iter().enumerate().filter_map(suggest).collect()
}

/// Says what a lot becomes when it lands (A2).
fn landed(line: &Purchase, amount: i64, rules: &Rules) -> String {
    let settings = &rules.settings;
    let made = |each: i64, stock| amount_of((Exact::from(amount) / each).floor(), stock);
    match (line.goods, line.item.as_ref().and_then(|item| rules.listed(item))) {
        (Goods::Settlers, _) => made(settings.people_per_family, Stock::Families),
        (Goods::Food, _) => made(settings.food_per_subsistence, Stock::Subsistence),
        (Goods::Materials, _) => made(settings.materials_per_resource, Stock::Resource),
        (_, Some(listed)) => format!("gear that can {}", listed.when_used.words().trim_end_matches('.')),
        (_, None) => count(amount, "item", "items"),
    }
}

//! What a corporation's steward buys for its ships, and the orders that it gives.

use super::almanac::Almanac;
use super::briefing::Ship;
use super::taste::Taste;
use crate::base::{Id, MOST, Name, VoyageId};
use crate::game::rules::{Equipment, Quality};
use crate::game::state::{Corporation, Goods, Purchase, Quantity};
use crate::game::turn::orders::improve::Improve;
use crate::game::turn::{Action, quote};

/// Lists a ship's purchases. A failed check takes no room, so the list runs from the best hope to what fills the hold.
pub fn purchases(ship: &Ship, almanac: &Almanac, taste: Taste) -> Vec<(VoyageId, Purchase)> {
    let rules = &almanac.rules;
    let settings = &rules.settings;
    if !ship.awaits_a_list || !taste.is_enterprising {
        return Vec::new();
    }
    let mut lines = Vec::new();
    let mut buy = |goods, item: Option<&Name>, quality: Option<Quality>, slots: f64, each: f64| {
        let amount = (slots / each.max(0.01)).min(MOST as f64) as i64;
        let quantity = Quantity::Number(amount);
        let place = lines.len() + 1;
        let line = Purchase { place, goods, item: item.cloned(), quality, quantity, ..Purchase::default() };
        lines.extend((amount > 0).then_some((ship.id, line)));
    };
    let hold = ship.slots as f64;
    let gear = if ship.colony_has_room { taste.gear * hold } else { hold };
    let is_wanted =
        |it: &&Equipment| it.is_for_a_unit() == taste.is_warlike && it.is_for_a_hex() != taste.is_warlike;
    // An item is bought only if the hold has room for enough of it to equip 200 people.
    let handy = rules.equipment.iter().filter(is_wanted).filter_map(|listed| {
        let line = Purchase {
            goods: Goods::Equipment,
            item: Some(listed.item.clone()),
            quantity: Quantity::Number(listed.enough_for(200)),
            ..Purchase::default()
        };
        let lot = quote(&line, &Corporation::default(), rules).ok().filter(|lot| lot.slots as f64 <= gear)?;
        let each = lot.slots.max(1) as f64 / lot.amount.max(1) as f64;
        Some((&listed.item, each, listed.enough_for(settings.families_per_hex)))
    });
    let handy: Vec<_> = handy.collect();
    if let Some(place) = ship.whim.checked_rem(handy.len() as u64) {
        let (item, each, enough) = handy[place as usize];
        buy(Goods::Equipment, Some(item), None, gear.min(enough as f64 * each), each);
    }
    if ship.colony_has_room {
        let usual = rules.modifiers.usual;
        for quality in (usual.saturating_sub(2)..=usual).rev() {
            buy(Goods::Settlers, None, Some(Quality::at(quality)), hold, settings.slots_per_person.to_f64());
        }
    }
    for goods in [Goods::Materials, Goods::Food] {
        buy(goods, None, None, hold, settings.slots_per_unit.to_f64());
    }
    lines
}

pub fn orders(fleet: &[Ship], taste: Taste, given: &[&Action]) -> Vec<Action> {
    let may_rise = fleet.iter().any(|ship| ship.has_treasure)
        && !given.iter().any(|action| matches!(action, Action::Improve(_)));
    match taste.improves {
        Some(modifier) if may_rise => vec![Improve { modifier }.into()],
        _ => Vec::new(),
    }
}

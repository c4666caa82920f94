//! Runs the upkeep phase: feeding, spoilage, and pay for troops and buildings (E3, E4, T3).

use crate::base::{BuildingTypeId, Exact, Hex, MOST, Percent, RealmId, Stock};
use crate::game::rules::Effect;
use crate::game::state::{Duty, Reason, Unit};
use crate::game::turn::context::Turn;
use crate::game::turn::context::agenda::Supply;
use crate::game::turn::log::{At, EconomyNews, Grievance};

pub fn run(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        feed(turn, realm);
        spoil(turn, realm);
        pay_units(turn, realm, Stock::Gold);
        pay_buildings(turn, realm);
    }
}

fn add_due(turn: &mut Turn, realm: RealmId, stock: Stock, due: i64) {
    let accounts = &mut turn.accounts[realm];
    let sum = if stock == Stock::Gold { &mut accounts.upkeep } else { &mut accounts.food_needed };
    *sum = (*sum + due).min(MOST);
}

/// Feeds each hex from its own harvest, and then feeds troops and the hexes that are short from the store (E3).
fn feed(turn: &mut Turn, realm: RealmId) {
    let ration = turn.rules.settings.subsistence_per_family;
    let mut families = 0;
    let mut eaten = 0;
    let mut short: Vec<(Hex, i64)> = Vec::new();
    for (hex, harvest) in std::mem::take(&mut turn.agendas[realm].harvests) {
        let living = turn.state.map[hex].families.get();
        let need = (Exact::from(living) * ration).floor();
        add_due(turn, realm, Stock::Subsistence, need);
        let own = -turn.post(realm, Some(hex), Stock::Subsistence, -need.min(harvest), Reason::Eaten);
        families += living;
        eaten += own;
        if own < need {
            short.push((hex, need - own));
        }
    }
    if families > 0 {
        let in_store = turn.state.realms[realm].stock(Stock::Subsistence);
        turn.tell(At::for_owner(realm), EconomyNews::AteOwnHarvests { families, eaten, in_store });
    }

    pay_units(turn, realm, Stock::Subsistence);
    let capital = turn.state.realms[realm].capital;
    short.sort_by_key(|&(hex, shortfall)| (Some(hex) != capital, shortfall, hex));
    for (hex, shortfall) in short {
        let at = At::for_owner(realm).in_hex(hex);
        let given = -turn.post(realm, Some(hex), Stock::Subsistence, -shortfall, Reason::EatenFromStore);
        if given == shortfall {
            turn.tell(at, EconomyNews::FedFromStore { shortfall });
            continue;
        }
        let went_without = Exact::from(shortfall - given) / ration;
        let due = (went_without * turn.rules.settings.starvation).ceil();
        let starved = -turn.post(realm, Some(hex), Stock::Families, -due, Reason::Starvation);
        let marks = turn.mark(hex);
        marks.is_unfed = true;
        marks.grievances.push(Grievance::Hunger);
        turn.accounts[realm].unfed_hexes += 1;
        turn.tell(at, EconomyNews::Unfed { shortfall, given, went_without: went_without.ceil(), starved });
    }
}

/// Returns the share of a realm's stored Subsistence that rots in a month (E4).
pub fn spoilage(turn: &Turn, realm: RealmId) -> Percent {
    (turn.rules.settings.spoilage + Percent(turn.state.realms[realm].effect(Effect::Spoilage))).capped()
}

fn spoil(turn: &mut Turn, realm: RealmId) {
    let share = spoilage(turn, realm);
    let before = turn.state.realms[realm].stock(Stock::Subsistence);
    let spoiled =
        -turn.post(realm, None, Stock::Subsistence, -(Exact::from(before) * share).floor(), Reason::Spoilage);
    if spoiled > 0 {
        turn.tell(At::for_owner(realm), EconomyNews::Spoiled { share, before, spoiled });
    }
}

/// Returns the food that a unit takes from the store, or `None` if it feeds itself (E3, W16).
fn rations(unit: &Unit, realm: RealmId, turn: &Turn) -> Option<i64> {
    let settings = &turn.rules.settings;
    let supply = turn.agendas[realm].supply.get(&unit.name);
    supply.map_or(unit.duty == Duty::Mercenary, |&supply| supply == Supply::Line).then(|| {
        let families = (Exact::from(unit.all_men()) / settings.people_per_family).ceil();
        (Exact::from(families) * settings.subsistence_per_family).floor()
    })
}

pub fn rations_due(turn: &Turn, realm: RealmId) -> Exact {
    turn.state.realms[realm].units.iter().filter_map(|unit| rations(unit, realm, turn)).map(Exact::from).sum()
}

/// Gives each unit its gold or its food, in full or not at all (T3). All units but levies take gold. Mercenaries and
/// units on a supply line take food.
fn pay_units(turn: &mut Turn, realm: RealmId, stock: Stock) {
    let settings = &turn.rules.settings;
    let at = At::for_owner(realm);
    for index in 0..turn.state.realms[realm].units.len() {
        let unit = &turn.state.realms[realm].units[index];
        let supply = turn.agendas[realm].supply.get(&unit.name).copied();
        let share = unit.share_of_upkeep(settings);
        let due = match stock {
            Stock::Gold => (share > Percent::NONE).then(|| unit.wages(turn.rules)),
            _ => rations(unit, realm, turn),
        };
        let (Some(due), 1..) = (due, unit.all_men()) else { continue };
        let Unit { kind, row, .. } = *unit;
        let name = unit.name.clone();
        let men = unit.all_men();
        let reason =
            if stock == Stock::Gold { Reason::Upkeep(name.clone()) } else { Reason::Rations(name.clone()) };
        add_due(turn, realm, stock, due);
        let in_hand = turn.state.realms[realm].stock(stock);
        if due <= in_hand {
            turn.post(realm, None, stock, -due, reason);
            let is_on_a_line = supply.is_some();
            turn.tell(at, EconomyNews::UnitKept { unit: name, men, kind, stock, due, share, is_on_a_line });
        } else {
            let [deserters, men] = turn.state.realms[realm].units[index].lose_deserters(settings.desertion);
            turn.accounts[realm].unpaid_units += 1;
            turn.tell(at, EconomyNews::UnitUnpaid { unit: name, row, men, stock, due, in_hand, deserters });
        }
    }
}

/// Returns a realm's finished buildings in the order in which they are paid, each with whether it is already idle.
fn buildings<'t>(turn: &'t Turn, realm: RealmId) -> impl Iterator<Item = (Hex, BuildingTypeId, bool)> + 't {
    let lands = turn.state.controlled(realm);
    let idle = &turn.agendas[realm].idle_works;
    let built = lands.flat_map(|land| land.finished_buildings().map(|building| (land.hex, building.kind)));
    built.map(|(hex, kind)| (hex, kind, idle.binary_search(&(hex, kind)).is_ok()))
}

/// Returns the buildings that there will be no gold for once `income` has come in and the troops are paid, in sorted
/// order. Buildings that are already idle are left out.
pub fn will_go_unpaid(turn: &Turn, realm: RealmId, income: i64) -> Vec<(Hex, BuildingTypeId)> {
    let realm_state = &turn.state.realms[realm];
    let mut gold = (realm_state.stock(Stock::Gold) + income).min(MOST);
    let mut pay = |due: i64| (due <= gold).then(|| gold -= due).is_some();
    for unit in &realm_state.units {
        pay(unit.wages(turn.rules));
    }
    let unpaid = buildings(turn, realm)
        .filter(|&(_, kind, is_idle)| !is_idle && !pay(turn.rules.building_types[kind].upkeep));
    unpaid.map(|(hex, kind, _)| (hex, kind)).collect()
}

fn pay_buildings(turn: &mut Turn, realm: RealmId) {
    for (hex, kind, is_idle) in buildings(turn, realm).collect::<Vec<_>>() {
        let plan = &turn.rules.building_types[kind];
        add_due(turn, realm, Stock::Gold, plan.upkeep);
        let is_paid = !is_idle && plan.upkeep <= turn.state.realms[realm].stock(Stock::Gold);
        if is_paid {
            turn.post(realm, Some(hex), Stock::Gold, -plan.upkeep, Reason::Upkeep(plan.name.clone()));
        } else {
            turn.agendas[realm].unpaid_buildings.push((hex, kind));
        }
        if plan.upkeep > 0 {
            turn.tell(At::for_owner(realm).in_hex(hex), EconomyNews::BuildingKept { kind, is_paid });
        }
    }
}

//! Runs the arrivals phase: voyages unload, and whole lots in Stores become stocks and families (A1 to A4).

use crate::base::{Exact, Hex, Hundredths, MOST, Morale, Name, RealmId, Stock, Word};
use crate::game::rules::{Effect, Rules};
use crate::game::state::{ActiveEffect, Cargo, Duty, Goods, Reason, Unit, Verdict, Voyage, VoyageStatus};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, NoLanding, VoyageNews};
use crate::game::turn::mechanics::hex_names::name_if_unnamed;

pub fn run(turn: &mut Turn) {
    let mut has_landed = turn.state.realms.map(|_| false);
    let mut voyages = std::mem::take(&mut turn.state.voyages);
    for voyage in voyages.iter_mut().filter(|voyage| voyage.will_unload()) {
        voyage.status =
            if voyage.months_back.is_some() { VoyageStatus::Returning } else { VoyageStatus::Done };
        voyage.months_left = voyage.months_back.map_or(0, |months| months.max(1));
        let Voyage { colony, months_left: months_back, .. } = *voyage;
        let news = VoyageNews::Unloads { name: voyage.name.clone(), colony, months_back };
        turn.tell(At::for_owner(voyage.corporation), news);
        if let Some(colony) = colony {
            has_landed[colony] |= unload(turn, voyage, colony);
            turn.agendas[colony].in_harbour.push(voyage.name.clone());
        }
    }
    turn.state.voyages = voyages;

    let settings = &turn.rules.settings;
    for realm in turn.state.realms.ids() {
        convert(turn, realm, Goods::Food, Stock::Subsistence, settings.food_per_subsistence);
        convert(turn, realm, Goods::Materials, Stock::Resource, settings.materials_per_resource);
        if !has_landed[realm] {
            land_settlers(turn, realm, None);
        }
    }
}

/// Lands a voyage's cargo in its colony, and returns whether the cargo included settlers.
fn unload(turn: &mut Turn, voyage: &Voyage, colony: RealmId) -> bool {
    let is_aboard = |cargo: &&Cargo| cargo.verdict == Verdict::Bought && cargo.amount > 0;
    let mut lots: Vec<&Cargo> = voyage.manifest.iter().filter(is_aboard).collect();
    // The lots are sorted so that the Manifest's row order can't decide which mercenaries get a numbered name (G5).
    lots.sort_by_key(|cargo| {
        (cargo.goods, &cargo.item, cargo.quality, cargo.amount, cargo.traits, cargo.is_mounted())
    });
    let (mercenaries, goods): (Vec<_>, Vec<_>) =
        lots.into_iter().partition(|cargo| cargo.goods == Goods::Mercenaries);

    for &cargo in &goods {
        match &cargo.item {
            Some(item) if cargo.goods == Goods::Equipment => {
                turn.store(colony, item.clone(), cargo.quality, cargo.amount)
            }
            _ => turn.store(colony, Name::new(cargo.goods.word()), None, cargo.amount),
        }
        let news = VoyageNews::Delivered { voyage: voyage.name.clone(), cargo: Box::new(cargo.clone()) };
        turn.tell(At::for_owner(colony), news);
        start_quality_effect(turn, voyage, colony, cargo);
    }
    let has_settlers = goods.iter().any(|cargo| cargo.goods == Goods::Settlers);
    if has_settlers {
        land_settlers(turn, colony, voyage.hex);
    }
    for cargo in mercenaries {
        muster(turn, voyage, colony, cargo);
    }
    has_settlers
}

/// Starts the effect that the quality of a large lot has on the colony for some months (A4).
fn start_quality_effect(turn: &mut Turn, voyage: &Voyage, colony: RealmId, cargo: &Cargo) {
    let Rules { modifiers: table, settings, .. } = turn.rules;
    let (effect, people) = match cargo.goods {
        Goods::Food => (Effect::MoraleRating, Exact::from(cargo.amount) / settings.units_per_person),
        Goods::Materials => (Effect::BuildingHp, Exact::from(cargo.amount) / settings.units_per_person),
        Goods::Settlers => (Effect::Collection, Exact::from(cargo.amount)),
        Goods::Mercenaries | Goods::Equipment => return,
    };
    let size = cargo.size.unwrap_or(table.size_of(people.ceil()));
    let quality = cargo.quality.unwrap_or(table.usual());
    let months = (Exact::from(settings.months_per_size_step) * table.steps(size)).floor();
    let amount = Hundredths::whole(-table.band(quality).modifier);
    if months <= 0 || amount == Hundredths::ZERO {
        return;
    }
    let lot = format!("{} {}", table.band(quality).quality, cargo.goods.word().to_lowercase());
    let source = format!("{lot} from {}", voyage.name).into();
    let active = ActiveEffect { effect, amount, months_left: Some(months), source, ..Default::default() };
    turn.start_effect(colony, active);
    let news = VoyageNews::QualityTells { goods: cargo.goods, size, quality, effect, amount, months };
    turn.tell(At::for_owner(colony), news);
}

/// Lands a lot of mercenaries as a new unit (A3).
fn muster(turn: &mut Turn, voyage: &Voyage, colony: RealmId, cargo: &Cargo) {
    let home = voyage.hex.filter(|&hex| turn.state.controls(colony, hex));
    let realm = &mut turn.state.realms[colony];
    let unit = Unit {
        name: cargo.item.as_ref().unwrap_or(&voyage.name).numbered(|name| realm.unit(name).is_some()),
        kind: if cargo.is_mounted() { turn.rules.cavalry } else { turn.rules.infantry },
        men: cargo.amount,
        duty: Duty::Mercenary,
        home: home.or(realm.capital),
        traits: cargo.traits.unwrap_or_default(),
        ..Unit::default()
    };
    realm.enlist(unit.clone());
    let news = VoyageNews::Mustered { voyage: voyage.name.clone(), unit: Box::new(unit) };
    turn.tell(At::for_owner(colony), news);
}

fn in_store(turn: &Turn, realm: RealmId, goods: Goods) -> i64 {
    let stores = turn.state.realms[realm].stores.iter();
    stores.filter(|stored| stored.item.is(goods.word())).map(|stored| stored.amount).sum()
}

fn take_from_store(turn: &mut Turn, realm: RealmId, goods: Goods, mut amount: i64) {
    turn.sorted_stores(realm).retain_mut(|stored| {
        if !stored.item.is(goods.word()) {
            return true;
        }
        let taken = stored.amount.min(amount);
        stored.amount -= taken;
        amount -= taken;
        stored.amount > 0
    });
}

/// Turns whole lots of goods in Stores into a stock. The odd units stay in Stores (A2).
fn convert(turn: &mut Turn, realm: RealmId, goods: Goods, stock: Stock, per_lot: i64) {
    let units = in_store(turn, realm, goods);
    let made = turn.post(realm, None, stock, units / per_lot, Reason::Cargo);
    if made > 0 {
        take_from_store(turn, realm, goods, made * per_lot);
        let left = units - made * per_lot;
        turn.tell(At::for_owner(realm), VoyageNews::Converted { goods, stock, made, per_lot, left });
    }
}

/// Turns the settlers in Stores into families, in the `wanted` hex if they can land there and otherwise in the capital
/// (A2). `wanted` is the voyage's Hex, so it is `None` for settlers who have waited from an earlier month.
fn land_settlers(turn: &mut Turn, realm: RealmId, wanted: Option<Hex>) {
    let settings = &turn.rules.settings;
    let settlers = in_store(turn, realm, Goods::Settlers);
    if settlers < settings.people_per_family {
        return;
    }
    let state = &*turn.state;
    let realm_state = &state.realms[realm];
    let must_pay = settings.settlers_pay_for_land && !realm_state.hexes.is_empty();
    let price = if must_pay { realm_state.land_price(0, settings) } else { 0 };
    let families = settlers / settings.people_per_family;
    let diverted = wanted.and_then(|hex| Some((hex, why_not_in(hex, realm, families, price, turn)?)));
    let capital = realm_state.capital;
    let landing = if diverted.is_some() { None } else { wanted };
    let Some(hex) = landing.or(turn.seat_of(realm).filter(|&hex| state.controls(realm, hex))) else {
        return turn.tell(At::for_owner(realm), VoyageNews::NowhereToLand { settlers });
    };

    let at = At::for_owner(realm).in_hex(hex);
    if state.map[hex].owner.is_none() {
        let is_capital = capital.is_none();
        turn.ledger.annex(turn.state, realm, hex, if is_capital { Morale::Loyal } else { Morale::Stable });
        turn.state.realms[realm].capital.get_or_insert(hex);
        turn.state.realms[realm].make_up_a_hex();
        name_if_unnamed(hex, realm, turn.state, turn.rules);
        turn.post(realm, Some(hex), Stock::Gold, -price, Reason::LandForSettlers);
        turn.tell(at, VoyageNews::HexTaken { is_capital, price });
    }
    let wanting = (settlers / settings.people_per_family).min(turn.state.map[hex].room(settings));
    let families = turn.post(realm, Some(hex), Stock::Families, wanting, Reason::SettlersLanded);
    let spare =
        if settings.settlers_spill_over { settlers / settings.people_per_family - families } else { 0 };
    let spilt =
        spare.min(turn.state.room(realm, settings)).min(MOST - turn.state.realms[realm].families.get());
    let landed = (families + spilt) * settings.people_per_family;
    take_from_store(turn, realm, Goods::Settlers, landed);
    let instead_of = diverted.filter(|&(wanted, _)| wanted != hex);
    turn.tell(at, VoyageNews::Settled { families, spilt, waiting: settlers - landed, instead_of });
    turn.settle_anywhere(realm, At::for_owner(realm), spilt, &Reason::SettlersLanded);
}

/// Returns why settlers can't land in a hex, or `None` if they can. Any hex after a realm's first is had on the terms of
/// a Claim, but for its distance (A2). What the realm knows is checked first, so that no reason gives a secret away.
fn why_not_in(hex: Hex, id: RealmId, families: i64, price: i64, turn: &Turn) -> Option<NoLanding> {
    let Turn { state, rules, .. } = turn;
    let settings = &rules.settings;
    let realm = &state.realms[id];
    let land = &state.map[hex];
    let is_taken = land.owner.is_some() || rules.terrain[land.terrain].is_water;
    if state.controls(id, hex) {
        return None;
    } else if realm.hexes.is_empty() || land.owner == Some(id) {
        return is_taken.then_some(NoLanding::NotFree);
    }
    let is_in_range = |range| realm.hexes.iter().any(|&own| state.grid.distance(own, hex) <= range);
    let reasons = [
        (!settings.settler_range.is_none_or(is_in_range), NoLanding::TooFar),
        (realm.hexes.len() as i64 >= settings.hexes_per_realm, NoLanding::TooManyHexes),
        (!realm.has_surveyed(hex), NoLanding::NotSurveyed),
        (families < settings.families_to_claim, NoLanding::TooFew),
        (price > realm.gold.get(), NoLanding::TooDear(price)),
        (state.known_threat(id, hex).is_some(), NoLanding::Threatened),
        (is_taken, NoLanding::NotFree),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

//! Settles which hexes are occupied, sacked and conquered at the end of the war phase (W13 to W15).

use std::collections::BTreeMap;

use super::routing::Aim;
use super::sightings::note_seen;
use super::war_state::{Force, Sacks, WarState};
use crate::base::{Exact, Hex, MOST, RealmId, Stock};
use crate::game::state::{Deed, Reason, State, Unit};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{AimFailure, At, Grievance, Halt, SpoilsNews};
use crate::game::turn::phases::production;

const PLUNDERED: [Stock; 3] = [Stock::Gold, Stock::Subsistence, Stock::Resource];

/// One realm's attempt to sack or conquer one hex, with the combined strength of its forces that have that aim there.
struct Bid {
    at: At,
    realm: RealmId,
    strength: Exact,
    failure: Option<AimFailure>,
}

type Bids = BTreeMap<(Hex, Aim), Vec<Bid>>;

/// A hex that is sacked or conquered, with its owner and the realm that does it.
#[derive(Clone, Copy)]
struct Prize {
    hex: Hex,
    owner: RealmId,
    by: RealmId,
}

pub fn take(turn: &mut Turn, war: &WarState) -> Sacks {
    let mut bids = bids(war, turn);
    if bids.is_empty() && turn.diplomacy.is_peaceful() {
        return Sacks::new();
    }
    let holds = holds(war, turn);
    let failure =
        |hex| holds.get(&hex).map_or(Some(AimFailure::TooFewMen), |hold| hold.as_ref().err().copied());
    refuse_unaffordable(&mut bids, failure, turn);
    let mut conquests = winners(&mut bids, Aim::Conquer, failure, turn);
    for hex in spared_capitals(&conquests, turn) {
        conquests.remove(&hex);
        for bid in bids.entry((hex, Aim::Conquer)).or_default() {
            bid.failure = Some(AimFailure::LastHex);
        }
    }
    let State { calendar, month, map, .. } = &*turn.state;
    let is_recent =
        |then| (0..i64::from(calendar.months_in_a_year())).contains(&calendar.months_since(then, *month));
    let no_sack = |hex| {
        failure(hex)
            .or(conquests.contains_key(&hex).then_some(AimFailure::BeingConquered))
            .or(map[hex].sacked.is_some_and(is_recent).then_some(AimFailure::LatelySacked))
    };
    let sacks = winners(&mut bids, Aim::Sack, no_sack, turn);
    tell_failures(bids, turn);
    pay_for(&conquests, turn);
    pillage(&conquests, &sacks, turn);
    conquer(&conquests, turn);
    for (hex, enemies) in holds.into_iter().filter_map(|(hex, hold)| Some((hex, hold.ok()?))) {
        let marks = turn.mark(hex);
        marks.is_occupied = true;
        marks.is_blemished = true;
        if conquests.contains_key(&hex) {
            continue;
        }
        let Some(owner) = turn.state.owner_of(hex) else { continue };
        for &enemy in enemies.iter().filter(|&&enemy| sacks.get(&hex).is_none_or(|sack| sack.by != enemy)) {
            turn.tell(At::for_owner(enemy).in_hex(hex), SpoilsNews::Occupies(owner));
        }
        turn.tell(At::for_owner(owner).in_hex(hex), SpoilsNews::Occupied(enemies));
    }
    sacks.values().map(|sack| (sack.hex, sack.by)).collect()
}

/// Logs the aims that a realm can see will fail, for a rehearsal, and returns its other sacks as if they succeed.
pub fn foresee(turn: &mut Turn, war: &WarState) -> Sacks {
    let mut bids = bids(war, turn);
    refuse_unaffordable(&mut bids, |_| None, turn);
    let sacking = bids.iter().filter(|((_, aim), _)| *aim == Aim::Sack);
    let sound = sacking.flat_map(|(&(hex, _), bids)| {
        bids.iter().filter(|bid| bid.failure.is_none()).map(move |bid| (hex, bid.realm))
    });
    let sacks = sound.collect();
    tell_failures(bids, turn);
    sacks
}

/// Returns a bid for each unbeaten force that aims to sack or conquer, in whatever hex it ends the month. A force that
/// is still on its way makes no bid for a hex that isn't an enemy's.
fn bids(war: &WarState, turn: &Turn) -> Bids {
    let mut bids = Bids::new();
    let has_an_aim = |force: &&Force| force.aim != Aim::Defend && force.halt != Some(Halt::Beaten);
    for force in war.forces.iter().filter(has_an_aim) {
        let hex = force.hex();
        let realm = force.realm;
        let is_an_enemys = war.ground.may_be_an_enemys(hex, realm, turn);
        if !is_an_enemys && force.halt != Some(Halt::Arrived) {
            continue;
        }
        let was_own = |next| turn.agendas[realm].old_hexes.binary_search(&next).is_ok();
        let troops = || force.members.iter().map(|&(troop, _)| troop);
        let failure = if !is_an_enemys {
            Some(AimFailure::NotAnEnemys)
        } else if force.aim == Aim::Conquer && !turn.state.grid.neighbours(hex).any(was_own) {
            Some(AimFailure::DoesNotTouch)
        } else {
            troops().all(|troop| war.troops[troop].fit(turn) == 0).then_some(AimFailure::TooFewMen)
        };
        let strength = war.strength(troops(), turn);
        let here = bids.entry((hex, force.aim)).or_default();
        if let Some(bid) = here.last_mut().filter(|bid| bid.realm == realm) {
            bid.strength = bid.strength + strength;
            bid.failure = bid.failure.and(failure);
        } else {
            let at = At::for_owner(realm).in_hex(hex).from(force.members[0].1.source);
            here.push(Bid { at, realm, strength, failure });
        }
    }
    bids
}

/// Returns, for each owned hex with an enemy in it, the enemies who occupy it or the reason that they don't (W13).
fn holds(war: &WarState, turn: &Turn) -> BTreeMap<Hex, Result<Vec<RealmId>, AimFailure>> {
    let hold = |(hex, troops): (Hex, Vec<usize>)| {
        let land = turn.state.map.get(hex)?;
        let owner = turn.state.owner_of(hex)?;
        let realms = war.by_realm(&troops).map(|(realm, _)| realm);
        let (enemies, others): (Vec<_>, Vec<_>) =
            realms.partition(|&realm| turn.diplomacy.are_enemies(owner, realm));
        let men: Exact = troops.iter().map(|&troop| Exact::from(war.troops[troop].fit(turn))).sum();
        let lacking = Exact::from(land.families.get()) * turn.rules.settings.men_to_hold - men;
        if enemies.is_empty() {
            None
        } else if !others.is_empty() {
            Some((hex, Err(AimFailure::Contested)))
        } else if lacking.is_positive() {
            Some((hex, Err(AimFailure::TooFewMen)))
        } else {
            Some((hex, Ok(enemies)))
        }
    };
    war.stacks(turn).into_iter().filter_map(hold).collect()
}

/// Fails each bid to conquer that its realm can't pay for, taking the hexes in order of number (O10). A bid that is
/// bound to meet `failure` uses none of the realm's gold.
fn refuse_unaffordable(bids: &mut Bids, failure: impl Fn(Hex) -> Option<AimFailure>, turn: &Turn) {
    let mut prices: BTreeMap<RealmId, Vec<i64>> = BTreeMap::new();
    let conquests = bids.iter_mut().filter(|((hex, aim), _)| *aim == Aim::Conquer && failure(*hex).is_none());
    for bid in conquests.flat_map(|(_, bids)| bids).filter(|bid| bid.failure.is_none()) {
        let realm = &turn.state.realms[bid.realm];
        let earlier = prices.entry(bid.realm).or_default();
        let price = realm.conquest_price(earlier.len(), &turn.rules.settings);
        let left = realm.gold.get() - earlier.iter().sum::<i64>();
        if price > left {
            bid.failure = Some(AimFailure::TooDear { price, left });
        } else {
            earlier.push(price);
        }
    }
}

/// Takes the price of each conquest, by how large the realms were before any, and counts the hexes as lost (O10).
fn pay_for(conquests: &BTreeMap<Hex, Prize>, turn: &mut Turn) {
    let mut taken = turn.state.realms.map(|_| 0);
    let mut prices = Vec::new();
    for prize in conquests.values() {
        prices.push(turn.state.realms[prize.by].conquest_price(taken[prize.by], &turn.rules.settings));
        taken[prize.by] += 1;
    }
    conquests.values().zip(prices).for_each(|(prize, price)| turn.pay_for_land(prize.by, prize.hex, price));
    for prize in conquests.values() {
        let lost = &mut turn.state.realms[prize.owner].hexes_lost;
        *lost = (*lost + 1).min(MOST);
    }
}

/// Picks the winning bid for `aim` in each hex: the strongest, and of equals the earlier name (G5). Every other bid is
/// given the reason that it fails.
fn winners(
    bids: &mut Bids,
    aim: Aim,
    failure: impl Fn(Hex) -> Option<AimFailure>,
    turn: &Turn,
) -> BTreeMap<Hex, Prize> {
    let mut prizes = BTreeMap::new();
    for (&(hex, _), bids) in bids.iter_mut().filter(|((_, other), _)| *other == aim) {
        let Some(owner) = turn.state.owner_of(hex) else { continue };
        bids.iter_mut().for_each(|bid| bid.failure = bid.failure.or_else(|| failure(hex)));
        let sound = bids.iter().filter(|bid| bid.failure.is_none());
        let strongest = sound
            .reduce(|best, next| if (next.strength - best.strength).is_positive() { next } else { best });
        let Some(by) = strongest.map(|bid| bid.realm) else { continue };
        for bid in bids.iter_mut().filter(|bid| bid.realm != by) {
            bid.failure.get_or_insert(AimFailure::Outdone(by));
        }
        prizes.insert(hex, Prize { hex, owner, by });
    }
    prizes
}

fn tell_failures(bids: Bids, turn: &mut Turn) {
    for ((_, aim), bids) in bids {
        for (at, failure) in bids.into_iter().filter_map(|bid| Some((bid.at, bid.failure?))) {
            turn.tell(at, SpoilsNews::AimFails(aim, failure));
        }
    }
}

/// Returns the capital of each realm that would lose all its land, if the setting Last hex is safe is on (W15).
fn spared_capitals(conquests: &BTreeMap<Hex, Prize>, turn: &Turn) -> Vec<Hex> {
    if !turn.rules.settings.last_hex_is_safe {
        return Vec::new();
    }
    let losers = conquests.values().map(|prize| &turn.state.realms[prize.owner]);
    let losers = losers.filter(|realm| realm.hexes.iter().all(|hex| conquests.contains_key(hex)));
    losers
        .filter_map(|realm| realm.capital.or_else(|| turn.most_populous(realm.hexes.iter().copied())))
        .collect()
}

/// Moves the plunder from capitals and sacks. All is taken before any is given, so no realm loses what it just won.
fn pillage(conquests: &BTreeMap<Hex, Prize>, sacks: &BTreeMap<Hex, Prize>, turn: &mut Turn) {
    let settings = &turn.rules.settings;
    let mut loot = Vec::new();
    for &Prize { hex, owner, by } in conquests.values() {
        let is_capital = turn.state.realms[owner].capital == Some(hex);
        let plunder = is_capital.then(|| {
            PLUNDERED.map(|stock| {
                let share =
                    (Exact::from(turn.state.realms[owner].stock(stock)) * settings.capital_plunder).floor();
                turn.post(owner, Some(hex), stock, -share, Reason::Plunder(by));
                loot.push((by, hex, stock, share, Reason::Plunder(owner)));
                (stock, share)
            })
        });
        let families = turn.state.map[hex].families.get();
        turn.tell(At::for_owner(by).in_hex(hex), SpoilsNews::Conquered { by, owner, families, plunder });
        turn.note_deed(by, Deed::Conquest, vec![hex], Some(owner));
    }
    for &Prize { hex, owner, by } in sacks.values() {
        let tax = production::usual_tax(turn, owner, hex);
        let due = (Exact::from(tax) * settings.sack_months).floor();
        let gold = -turn.post(owner, Some(hex), Stock::Gold, -due, Reason::Sack(by));
        loot.push((by, hex, Stock::Gold, gold, Reason::Sack(owner)));
        let deaths = (Exact::from(turn.state.map[hex].families.get()) * settings.sack_deaths).floor();
        turn.post(owner, Some(hex), Stock::Families, -deaths, Reason::Sack(by));
        turn.state.map[hex].sacked = Some(turn.state.month);
        turn.mark(hex).grievances.push(Grievance::Sack);
        turn.tell(At::for_owner(by).in_hex(hex), SpoilsNews::Sacked { by, owner, tax, gold, deaths });
        turn.note_deed(by, Deed::Sack, vec![hex], Some(owner));
    }
    for (realm, hex, stock, amount, reason) in loot {
        turn.post(realm, Some(hex), stock, amount, reason);
    }
}

fn conquer(conquests: &BTreeMap<Hex, Prize>, turn: &mut Turn) {
    for &Prize { hex, owner, .. } in conquests.values() {
        // The loser keeps a record of the hexes that it could see from the lost hex.
        for beyond in turn.state.grid.neighbours(hex) {
            if turn.state.owner_of(beyond) != Some(owner) {
                note_seen(owner, beyond, turn);
            }
        }
        if turn.state.realms[owner].capital == Some(hex) {
            move_capital(owner, conquests, turn);
        }
    }
    // A levy can't stay in a lost hex, and nor can a unit with men on an errand, who come home to their own land.
    let stays = |unit: &Unit| unit.away == 0 && !unit.duty.is_levy();
    for &Prize { hex, owner, by } in conquests.values() {
        turn.end_events_in(owner, hex);
        turn.hand_over(hex, Some(by), Reason::Conquest, stays);
        turn.subdue(by, hex);
    }
}

/// Moves a realm's capital to the most populous hex that it keeps or, if it keeps none, that it has just conquered.
fn move_capital(realm: RealmId, conquests: &BTreeMap<Hex, Prize>, turn: &mut Turn) {
    let kept = turn.state.realms[realm].hexes.iter().copied().filter(|hex| !conquests.contains_key(hex));
    let won = conquests.values().filter(|prize| prize.by == realm).map(|prize| prize.hex);
    let capital = turn.most_populous(kept).or_else(|| turn.most_populous(won));
    turn.move_capital(realm, capital);
}

//! Applies what features give to realms that clear or contact them, and what threats do if left alone (X10, X11).

use std::cmp::Reverse;

use super::consequences::{Cause, CauseKind};
use crate::base::{Exact, Hex, MOST, Name, Percent, RealmId, Stock};
use crate::game::dice::RollName;
use crate::game::knowledge::glimpse;
use crate::game::rules::Consequence;
use crate::game::state::{Attitude, Knowledge, Lender, Reason, Sighting, State, ThreatSize};
use crate::game::turn::context::Turn;
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{At, WildNews};

/// Drops a beaten feature to Strength 0, and tells the other realms that lose its Each month. The caller gives the
/// Reward, so that the Log tells of the victory first.
pub fn clear(turn: &mut Turn, by: RealmId, hex: Hex, name: &Name) {
    let Some(feature) = turn.state.map[hex].features.iter_mut().find(|it| it.name == *name) else { return };
    let was_a_threat = feature.is_threat();
    feature.strength = 0;
    let is_missed = !feature.each_month.is_empty();
    let cleared = &mut turn.state.realms[by].threats_cleared;
    *cleared = (*cleared + i64::from(was_a_threat)).min(MOST);
    for realm in turn.state.realms.ids().filter(|&realm| is_missed && realm != by) {
        let realm_state = &mut turn.state.realms[realm];
        if realm_state.report(hex, Some(name)).is_some_and(|known| known.status == Sighting::InContact) {
            realm_state.report_mut(hex, Some(name), Sighting::Cleared).status = Sighting::Cleared;
            turn.tell(At::for_owner(realm).in_hex(hex), WildNews::ContactLost(name.clone()));
        }
    }
}

/// Gives a realm the Reward of a feature that it has cleared. A step that needs one of the realm's own hexes goes to
/// the capital, unless the realm owns the feature's hex (X10).
pub fn reward(turn: &mut Turn, realm: RealmId, at: At, name: &Name, unit: Option<Name>) {
    let Some(feature) = at.hex.and_then(|hex| turn.state.map[hex].feature(name)) else { return };
    let reward = feature.reward.clone();
    let cause = Cause { unit, ..Cause::named(name, CauseKind::Once) };
    for step in reward.steps() {
        // A `raise` or `lower` stays with the feature's hex, ready for when the realm claims it.
        let is_of_the_land = matches!(step.does, Consequence::Change { .. });
        let is_here = is_of_the_land
            || !step.needs_own_hex()
            || at.hex.and_then(|hex| turn.state.owner_of(hex)) == Some(realm);
        turn.follow_step(realm, if is_here { at } else { At { hex: None, ..at } }, &cause, step);
    }
}

/// Applies the Each month of every feature that a realm is In contact with, to the realm as a whole (X10).
pub fn trade(turn: &mut Turn, realm: RealmId) {
    let contacts = turn.state.realms[realm].knowledge.iter().filter(|it| it.status == Sighting::InContact);
    let features =
        contacts.filter_map(|known| turn.state.map.get(known.hex)?.feature(known.feature.as_ref()?));
    let gifts =
        features.filter(|it| !it.each_month.is_empty()).map(|it| (it.name.clone(), it.each_month.clone()));
    for (name, each_month) in gifts.collect::<Vec<_>>() {
        let cause = Cause::named(&name, CauseKind::EachMonth(Lender::Feature));
        turn.follow(realm, At::for_owner(realm), &cause, &each_month);
    }
}

/// Lets each threat in or beside a realm's land raid and then grow (X11). This runs after income and pay,
/// so that a threat which is cleared in time does no harm, and a realm that has spent all its gold is robbed all the same.
pub fn raid_and_grow(turn: &mut Turn) {
    let settings = &turn.rules.settings;
    if settings.raid_chance == Percent::NONE && settings.threat_growth == Percent::NONE {
        return;
    }
    let mut lairs = Vec::new();
    for realm in turn.state.realms.ids() {
        for (lair, victim) in lairs_near(turn.state, realm) {
            for threat in 0..turn.state.map[lair].features.len() {
                raid(turn, realm, victim, lair, threat);
            }
            lairs.push((lair, realm));
        }
    }
    lairs.sort();
    for neighbours in lairs.chunk_by(|one, next| one.0 == next.0) {
        let (lair, first) = neighbours[0];
        grow(turn, lair, first);
        neighbours.iter().for_each(|&(_, realm)| watch(turn.state, realm, lair));
    }
}

/// Returns each hex with a threat in reach of a realm, paired with the realm's most populous hex in or beside it.
fn lairs_near(state: &State, realm: RealmId) -> impl Iterator<Item = (Hex, Hex)> + use<> {
    let mut pairs = Vec::with_capacity(16);
    for land in state.controlled(realm) {
        let lairs = state.around(land.hex).chain([land]).filter(|near| near.threats().next().is_some());
        lairs.for_each(|lair| pairs.push((lair.hex, Reverse(land.families.get()), land.hex)));
    }
    pairs.sort_unstable();
    pairs.dedup_by_key(|&mut (lair, ..)| lair);
    pairs.into_iter().map(|(lair, _, victim)| (lair, victim))
}

fn raid(turn: &mut Turn, realm: RealmId, victim: Hex, lair: Hex, index: usize) {
    let settings = &turn.rules.settings;
    let threat = &turn.state.map[lair].features[index];
    if !threat.is_threat() {
        return;
    }
    let feature = threat.name.clone();
    let strength = threat.strength;
    let at = At::for_owner(realm).in_hex(victim);
    if !turn.happens(at, RollName::Raid, turn.subject_in(lair, &feature), settings.raid_chance) {
        return;
    }
    let roll =
        turn.throw(Throw::new(at, RollName::RaidLoot, turn.subject_in(lair, &feature), settings.raid_dice));
    // The loot is rounded up to a ten, since the exact product would tell the victim the threat's Strength.
    let loot = (Exact::from((Exact::from(strength) * roll.result / 10).ceil()) * 10).floor();
    turn.tell_roll(at, roll, WildNews::Loot { feature: feature.clone(), strength });
    let gold = -turn.post(realm, Some(victim), Stock::Gold, -loot, Reason::Raid(feature.clone()));
    turn.mark(victim).is_blemished = true;

    // The realm now knows of the feature and knows it to be hostile, even if it was once cleared or friendly.
    let seen = glimpse(turn.state, turn.rules, lair, Some(&feature));
    let report = turn.state.realms[realm].report_mut(lair, Some(&feature), Sighting::Known);
    report.status = report.status.min(Sighting::Located);
    report.attitude = Some(Attitude::Hostile);
    if report.seen.month.is_none() {
        report.seen = seen;
    }
    turn.tell(at, WildNews::Raid { feature, lair, gold });
}

fn grow(turn: &mut Turn, lair: Hex, beside: RealmId) {
    let settings = &turn.rules.settings;
    for index in 0..turn.state.map[lair].features.len() {
        let threat = &mut turn.state.map[lair].features[index];
        let from = threat.strength;
        let to = (from + (Exact::from(from) * settings.threat_growth).ceil()).min(settings.threat_limit);
        if threat.is_threat() && to > from {
            threat.strength = to;
            let feature = threat.name.clone();
            turn.tell(At::for_owner(beside).in_hex(lair), WildNews::Grows { feature, from, to });
        }
    }
}

/// Brings up to date how strong the threats that a realm knows of in a hex look, since they are in view (G11).
fn watch(state: &mut State, realm: RealmId, lair: Hex) {
    let State { map, realms, .. } = state;
    for threat in map[lair].threats() {
        if realms[realm].report(lair, Some(&threat.name)).is_some_and(Knowledge::is_of_a_threat) {
            let report = realms[realm].report_mut(lair, Some(&threat.name), Sighting::Known);
            report.seen.size = Some(ThreatSize::from_strength(threat.strength));
        }
    }
}

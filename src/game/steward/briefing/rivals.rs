//! Works out what a steward is told of other realms: their wars and ranks from the Gazette, and the troops in view.

use std::cell::LazyCell;

use super::facts::{Neighbour, Outland, SeenForce};
use crate::base::{Name, RealmId};
use crate::game::knowledge::sightings;
use crate::game::rules::{Rules, Standings};
use crate::game::state::{Diplomacy, Relation, Sighted, State, Wish};
use crate::game::turn::mechanics::estimates::SeenPower;

pub fn neighbours(
    id: RealmId,
    outlands: &[Outland],
    (state, rules): (&State, &Rules),
    diplomacy: &Diplomacy,
) -> Vec<Neighbour> {
    let ranking = LazyCell::new(|| {
        if rules.settings.standings == Standings::None {
            Vec::new()
        } else {
            state.ranked(|realm| realm.last_renown)
        }
    });
    // The Gazette names only so many realms, so a steward can't tell the rest apart.
    let rank = |realm| {
        ranking.iter().take(State::MOST_RANKED).position(|&(_, ranked)| ranked == realm).unwrap_or(usize::MAX)
    };
    let is_one_sided = |it: &&Relation| it.wish == Wish::War && state.wish(it.towards, it.realm) != Wish::War;
    let is_by_a_leader = |it: &&Relation| rank(it.realm) < rank(it.towards) && rank(it.realm) < rank(id);
    let victims: Vec<RealmId> =
        state.relations.iter().filter(is_one_sided).filter(is_by_a_leader).map(|it| it.towards).collect();

    let relations = state.relations.iter().filter(|it| it.realm == id || it.towards == id);
    let quarrels = relations.flat_map(|it| [it.realm, it.towards]).chain(diplomacy.enemies_of(id));
    let mut realms: Vec<RealmId> = outlands.iter().filter_map(|it| it.owner).chain(quarrels).collect();
    realms.extend(&victims);
    realms.sort();
    realms.dedup();
    let last_word =
        |realm, towards| state.relation(realm, towards).map_or(Wish::Peace, Relation::eventual_wish);
    let neighbour = |realm| Neighbour {
        realm,
        standing: diplomacy.between(id, realm),
        our_wish: last_word(id, realm),
        their_wish: last_word(realm, id),
        has_allies: diplomacy.allies_of(realm).next().is_some(),
        has_a_player: state.realms[realm].player.is_some(),
        safe_for: state.realms[realm].safe_for.max(state.relation(id, realm).map_or(0, |it| it.truce)),
        is_ahead: outlands.iter().any(|it| it.owner == Some(realm) && it.distance == 1)
            && rank(realm) < rank(id),
        is_a_victim: victims.contains(&realm),
    };
    realms.into_iter().filter(|&realm| realm != id).map(neighbour).collect()
}

pub fn forces(id: RealmId, neighbours: &[Neighbour], state: &State, rules: &Rules) -> Vec<SeenForce> {
    let hostile = neighbours.iter().filter(|it| it.is_hostile());
    let enemies: Vec<&Name> = hostile.map(|it| &state.realms[it.realm].name).collect();
    if enemies.is_empty() {
        return Vec::new();
    }
    let force = |seen: Sighted| {
        let power = SeenPower::new(&seen, rules)?;
        let men = power.fewest.midpoint(power.most.unwrap_or(2.0 * power.fewest));
        Some(SeenForce { hex: seen.hex, power: power.each(0.5) * men })
    };
    let seen = sightings(state, rules, id).into_iter();
    seen.filter(|it| it.month == Some(state.month) && enemies.contains(&&it.whose))
        .filter_map(force)
        .collect()
}

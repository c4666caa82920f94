//! Works out from the realms' wishes which of them are at war and which are allied (W1, W3).

use std::collections::BTreeSet;

use super::war::Wish;
use super::world::State;
use crate::base::{Id, RealmId};
use crate::game::rules::Settings;

/// A symmetric relation between realms, in which each pair is stored in both orders.
type RealmPairs = BTreeSet<(RealmId, RealmId)>;

#[derive(Clone, Debug, Default)]
pub struct Diplomacy {
    wars: RealmPairs,
    alliances: RealmPairs,
}

fn partners(pairs: &RealmPairs, realm: RealmId) -> impl Iterator<Item = RealmId> {
    let from = pairs.range((realm, RealmId::at(0))..);
    from.take_while(move |(first, _)| *first == realm).map(|&(_, other)| other)
}

impl Diplomacy {
    /// Works out the wars and alliances. There are none of either if the War setting is off.
    pub fn new(state: &State, settings: &Settings) -> Self {
        let wishing = |wish| {
            let rows = state.relations.iter().filter(move |relation| settings.war && relation.wish == wish);
            rows.map(|relation| relation.key())
        };
        let alliances: RealmPairs = wishing(Wish::Alliance)
            .filter(|&(realm, other)| state.wish(other, realm) == Wish::Alliance)
            .collect();
        let mut wars = RealmPairs::new();
        for (aggressor, victim) in wishing(Wish::War) {
            let joins =
                |&ally: &RealmId| !alliances.contains(&(aggressor, ally)) && state.realms[ally].safe_for == 0;
            for enemy in partners(&alliances, victim).filter(joins).chain([victim]) {
                wars.extend([(aggressor, enemy), (enemy, aggressor)]);
            }
        }
        Self { wars, alliances }
    }

    pub fn is_peaceful(&self) -> bool {
        self.wars.is_empty()
    }

    pub fn are_enemies(&self, realm: RealmId, other: RealmId) -> bool {
        self.wars.contains(&(realm, other))
    }

    pub fn are_allies(&self, realm: RealmId, other: RealmId) -> bool {
        self.alliances.contains(&(realm, other))
    }

    /// Returns whether the two realms are really at war, allied or at peace, which may differ from what one wishes.
    pub fn between(&self, realm: RealmId, other: RealmId) -> Wish {
        if self.are_enemies(realm, other) {
            return Wish::War;
        }
        if self.are_allies(realm, other) { Wish::Alliance } else { Wish::Peace }
    }

    pub fn enemies_of(&self, realm: RealmId) -> impl Iterator<Item = RealmId> {
        partners(&self.wars, realm)
    }

    pub fn allies_of(&self, realm: RealmId) -> impl Iterator<Item = RealmId> {
        partners(&self.alliances, realm)
    }

    /// Returns each pair of enemies and each pair of allies once, with the realm whose name sorts earlier first.
    pub fn pairs(&self) -> impl Iterator<Item = (RealmId, RealmId)> {
        self.wars.iter().chain(&self.alliances).copied().filter(|(realm, other)| realm < other)
    }
}

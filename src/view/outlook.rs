//! How next month looks to a player if nothing changes.
//!
//! The engine rehearses it in a world that holds only what they know, so no figure can hang on
//! another's orders, a Ruling or a hidden threat.

use std::collections::BTreeSet;

use crate::turn;
use crate::base::{Hex, Hundredths, Morale, Owner, RealmId, Stocks, Word};
use crate::campaign::{Campaign, Player};
use crate::dice::{RollName};
use crate::rules::{Field, Rules, Story, Topic, Visibility};
use crate::state::{Action, Attitude, EnteredRoll, Event, Feature, Land, Map, Order, OrderKind, Realm, Sighting, State, Voyage};
use crate::turn::{Accounts, Concern, Rehearsal};
use super::{without_rolls};
use super::atlas::{Atlas};

#[derive(Clone, Debug, Default)]
pub struct Outlook {
    pub accounts: Accounts,
    /// Its stocks as that month ends.
    pub closing: Stocks,
    pub warnings: Vec<String>,
}

pub(super) struct Ahead(Rehearsal);

impl Ahead {
    pub fn of(campaign: &Campaign, player: &Player, atlas: &Atlas) -> Self {
        let rules = &campaign.rules;
        let unnamed = |&field| Topic { field, cost: 1, ..Topic::default() };
        let rules =
            Rules { topics: Field::ALL.iter().map(unnamed).collect(), events: Vec::new(), ..rules.clone() };
        Self(turn::rehearse(&known_world(&campaign.state, player, atlas), &rules, &campaign.seed))
    }

    pub fn take(&mut self, realm: RealmId) -> Outlook {
        Outlook {
            accounts: std::mem::take(&mut self.0.accounts[realm]),
            closing: self.0.closing[realm],
            warnings: self.warnings(|owner| owner == Owner::Realm(realm)),
        }
    }

    pub fn voyage_warnings(&self) -> Vec<String> {
        self.warnings(|owner| matches!(owner, Owner::Corporation(_)))
    }

    /// Only those that a player can do something about.
    fn warnings(&self, is_wanted: impl Fn(Owner) -> bool) -> Vec<String> {
        let remarks = self.0.remarks.iter().filter(|remark| remark.owner.is_some_and(&is_wanted));
        let told = remarks.filter_map(|remark| match remark.concern {
            Concern::ValueRolled | Concern::NeedsHex => None,
            // The cure for a missing price is the referee's.
            Concern::PurchaseNotAttempted => Some(remark.message.clone()),
            _ => Some(format!("{}; {}", remark.message, remark.cure)),
        });
        told.collect()
    }
}

/// Ids stay the campaign's, so every other realm keeps its place, as a bare name.
fn known_world(state: &State, player: &Player, atlas: &Atlas) -> State {
    let realms = state.realms.entries().map(|(id, realm)| match player.holds(id) {
        true => own_realm(realm),
        false => Realm { name: realm.name.clone(), ..Realm::default() },
    });
    let voyages = state.voyages.iter().filter(|voyage| player.holds(voyage.corporation));
    let mut world = State {
        month: state.month,
        grid: state.grid,
        realms: realms.collect(),
        corporations: state.corporations.clone(),
        voyages: voyages.map(|voyage| own_voyage(voyage, state, player)).collect(),
        entered_rolls: state.entered_rolls.iter().filter(|roll| is_public(roll)).cloned().collect(),
        ..State::default()
    };

    let seen: BTreeSet<Hex> =
        atlas.tiles.iter().filter(|tile| tile.ground.is_some()).map(|tile| tile.hex).collect();
    let named = atlas.tiles.iter().map(|tile| tile.hex).chain(world.realms.iter().flat_map(hexes_named));
    let named: BTreeSet<Hex> = named.collect();
    let lands = named.into_iter().map(|hex| known_land(state, player, hex, seen.contains(&hex)));
    world.map = Map::new(lands.collect());
    for land in world.map.lands() {
        if let Some(neighbour) = land.owner.filter(|&owner| !player.holds(owner)) {
            world.realms[neighbour].hexes.push(land.hex);
        }
    }
    world
}

/// The totals on the order form, and a realm's own values, must be the ones that the month will use.
fn is_public(roll: &EnteredRoll) -> bool {
    use RollName::*;
    matches!(roll.name, Growth | Decline | SubsistenceValue | ResourceValue)
}

fn own_realm(realm: &Realm) -> Realm {
    let as_told = |event: &Event| Event { story: Story::default(), ruled: None, ..event.clone() };
    Realm {
        orders: realm.orders.iter().filter(|order| order.form.kind != OrderKind::Ruling).cloned().collect(),
        events: realm.events.iter().filter(|event| event.is_open()).map(as_told).collect(),
        research: Vec::new(),
        ..realm.clone()
    }
}

/// What it lands in another's realm, or in a hex whose worth they don't know, is not foreseen.
fn own_voyage(voyage: &Voyage, state: &State, player: &Player) -> Voyage {
    Voyage {
        colony: voyage.colony.filter(|&colony| player.holds(colony)),
        hex: voyage.hex.filter(|&hex| state.map[hex].owner.is_some_and(|owner| player.holds(owner))),
        purchases: without_rolls(&voyage.purchases),
        ..voyage.clone()
    }
}

/// The engine expects each of them to be on the map.
fn hexes_named(realm: &Realm) -> impl Iterator<Item = Hex> {
    let of_order = |order: &Order| match order.action {
        Action::Claim { from, .. } => [order.form.hex, from],
        _ => [order.form.hex, None],
    };
    let events = realm.events.iter().map(|event| event.hex);
    let effects = realm.effects.iter().map(|active| active.hex);
    let homes = realm.units.iter().map(|unit| unit.home);
    realm.orders.iter().flat_map(of_order).chain(events).chain(effects).chain(homes).flatten()
}

fn known_land(state: &State, player: &Player, hex: Hex, is_seen: bool) -> Land {
    let land = &state.map[hex];
    let as_found = |feature: &Feature| {
        let status = player.realms.iter().filter_map(|&realm| state.sighting(realm, land, feature)).max()?;
        let reports =
            player.realms.iter().filter_map(|&realm| state.realms[realm].report(hex, Some(&feature.name)));
        let is_in_plain_view = land.owner.is_some_and(|owner| player.holds(owner));
        Some(Feature {
            name: feature.name.clone(),
            visibility: if is_in_plain_view { feature.visibility } else { Visibility::Hidden },
            attitude: reports.filter_map(|report| report.attitude).max().unwrap_or(Attitude::Hostile),
            strength: i64::from(status != Sighting::Cleared),
            ..Feature::default()
        })
    };
    let features = land.features.iter().filter_map(as_found).collect();
    if land.owner.is_some_and(|owner| player.holds(owner)) {
        return Land { features, ..land.clone() };
    }
    let reported = player.realms.iter().filter_map(|&realm| state.realms[realm].report(hex, None));
    let values = reported.map(|report| report.values).max().unwrap_or_default();
    let owner = land.owner.filter(|_| is_seen);
    Land {
        hex,
        terrain: if is_seen { land.terrain } else { Default::default() },
        owner,
        morale: owner.map(|_| Morale::Stable),
        // A blank one would be rolled from the seed, and so be the true value.
        values: values.map(|value| value.or(Some(Hundredths::ZERO))),
        features,
        ..Land::default()
    }
}

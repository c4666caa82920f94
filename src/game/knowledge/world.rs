//! Builds a copy of the world that holds only what one player knows, and in which the engine can still play a month.

use std::collections::{BTreeMap, BTreeSet};

use super::country::{KnownLand, known_lands};
use super::forces::{known_relations, sightings};
use super::{holdings, names};
use crate::base::{CorporationId, Hex, Hundredths, Morale, Name, Owner, RealmId};
use crate::game::rules::{Conditions, Disclosure, Reach, Rules, Visibility};
use crate::game::state::{
    Attitude, Corporation, Diplomacy, Event, Feature, Glimpse, Land, Realm, Relation, Sighting, Situation,
    StandingOffer, State, ThreatSize, Voyage,
};

/// The state and rules as one player knows them. Other realms and corporations stay as bare names, so that ids match.
pub struct KnownWorld {
    pub state: State,
    pub rules: Rules,
    /// The player's own realms.
    pub realms: Vec<RealmId>,
    pub own_corporations: Vec<CorporationId>,
    /// The names of the player's realms, and then of those known from the map, orders, deals, letters or wars.
    pub realm_names: Vec<Name>,
    /// The writers of the letters in the player's report this month, whether or not they are real people.
    pub correspondents: Vec<Name>,
    /// The hexes that any of the player's realms knows about, in order of number.
    pub lands: Vec<KnownLand>,
    /// The fields of research in which one of the player's realms has something left to study.
    pub open_fields: Vec<Name>,
}

/// The hexes and realms that a set of orders names.
#[derive(Default)]
pub struct Mentions {
    pub hexes: Vec<Hex>,
    pub realms: Vec<RealmId>,
    /// The realms that are named only by their players' names, each with that name. Their own names are secret.
    pub strangers: Vec<(RealmId, Name)>,
}

impl KnownWorld {
    /// Builds the world as the player of `held` knows it. `in_orders` is what that player's own orders name.
    pub fn new(state: &State, rules: &Rules, held: &[Owner], in_orders: Mentions) -> Self {
        let own: Vec<RealmId> = state.realms.ids().filter(|&id| held.contains(&id.into())).collect();
        let lands = merge_known_lands(own.iter().flat_map(|&id| known_lands(state, rules, id)));
        let told = holdings::disclosure(state, rules, &own);
        let open = own.iter().flat_map(|&id| state.realms[id].open_events()).map(Event::heading).collect();
        let known_rules = holdings::known_rules(&told, &open);
        let voyages = state.voyages.iter().filter(|voyage| held.contains(&voyage.corporation.into()));
        let realms = state.realms.entries().map(|(id, realm)| {
            if own.contains(&id) {
                Realm {
                    sightings: sightings(state, rules, id),
                    ..holdings::known_realm(realm, rules, &known_rules)
                }
            } else {
                holdings::foreign_realm(realm)
            }
        });
        let corporations = state.corporations.entries().map(|(id, corporation)| {
            if held.contains(&id.into()) {
                holdings::known_corporation(corporation)
            } else {
                Corporation { name: corporation.name.clone(), ..Corporation::default() }
            }
        });
        let is_due = |voyage: &&Voyage| {
            voyage.is_due_for_treasure(rules)
                && voyage.colony.is_some_and(|colony| own.contains(&colony))
                && !held.contains(&voyage.corporation.into())
        };
        let is_theirs = |charter: &&Relation<CorporationId>| {
            own.contains(&charter.realm) || held.contains(&charter.towards.into())
        };
        // A voyage's hex is left out unless the player owns it, so that landing there can't reveal the hex's values.
        let voyage = |voyage: &Voyage| {
            let hex =
                voyage.hex.filter(|&hex| state.map[hex].owner.is_some_and(|owner| own.contains(&owner)));
            holdings::known_voyage(voyage, hex)
        };
        let visitors = state.voyages.iter().filter(is_due).map(holdings::known_visiting_ship);
        let mut world = State {
            month: state.month,
            calendar: state.calendar.clone(),
            grid: state.grid,
            realms: realms.collect(),
            corporations: corporations.collect(),
            voyages: voyages.map(voyage).chain(visitors).collect(),
            charters: state.charters.iter().filter(is_theirs).cloned().collect(),
            offers: names::offers(state, held).cloned().collect(),
            relations: known_relations(state, rules, &own),
            ..State::default()
        };

        // The engine expects every hex that is named to be on the map.
        let offered = world.offers.iter().flat_map(StandingOffer::hexes);
        let named = world.realms.iter().flat_map(hexes_named).chain(in_orders.hexes).chain(offered);
        let mut hexes: BTreeMap<Hex, Option<&KnownLand>> = named.map(|hex| (hex, None)).collect();
        if rules.settings.war {
            // Troops know where the map ends beside any hex that has been reported.
            let reports = world.realms.iter().flat_map(|realm| &realm.knowledge);
            let beside = reports.filter(|it| it.feature.is_none()).flat_map(|it| state.around(it.hex));
            hexes.extend(beside.map(|land| (land.hex, None)));
        }
        hexes.extend(lands.iter().map(|known| (known.hex, Some(known))));
        let land = |(hex, known)| land_as_known(state, &told, &own, hex, known);
        world.map = state.map.part(hexes.into_iter().map(land).collect());
        for land in world.map.lands() {
            if let Some(neighbour) = land.owner.filter(|owner| !own.contains(owner)) {
                world.realms[neighbour].hexes.push(land.hex);
            }
        }

        let name = |realm: RealmId| &state.realms[realm].name;
        let seen = lands.iter().filter_map(|known| known.ground.as_ref()?.owner.as_ref());
        let (related, sighted) = names::met_in_war(state, rules, &own);
        let dealt_with = in_orders.realms.into_iter().chain(names::partners(state, held)).chain(related);
        let mut others: BTreeSet<&Name> = dealt_with.map(name).chain(seen).collect();
        let correspondents = names::correspondents(state, held.first().and_then(|&own| state.player_of(own)));
        let is_heard_of = |name: &&Name| correspondents.contains(name) || sighted.contains(name);
        others.extend(state.realms.ids().map(name).filter(is_heard_of));
        others.retain(|&other| own.iter().all(|&id| name(id) != other));
        for (realm, player) in &in_orders.strangers {
            if !others.contains(name(*realm)) {
                world.realms[*realm].name = player.clone();
                others.insert(player);
            }
        }
        let realm_names: Vec<Name> = own.iter().copied().map(name).chain(others).cloned().collect();
        let diplomacy = Diplomacy::new(state, &rules.settings);
        let is_open = |field: &&Name| {
            own.iter().any(|&id| Situation::new(state, rules, &diplomacy, id).can_study(field))
        };
        let open_fields = rules.fields().into_iter().filter(is_open).cloned().collect();
        // Whoever has never heard of a realm has not heard of its ruler.
        for realm in world.realms.iter_mut().filter(|realm| {
            !realm_names.contains(&realm.name)
                || in_orders.strangers.iter().any(|(_, player)| *player == realm.name)
        }) {
            realm.ruler = Default::default();
        }
        let own_corporations = state.corporations.ids().filter(|&id| held.contains(&id.into())).collect();
        Self {
            state: world,
            rules: known_rules,
            realms: own,
            own_corporations,
            realm_names,
            correspondents,
            lands,
            open_fields,
        }
    }

    /// Blanks the names of the realms and corporations that the player has never heard of.
    pub fn forget_strangers(&mut self, held: &[Owner]) {
        for realm in self.state.realms.iter_mut().filter(|realm| !self.realm_names.contains(&realm.name)) {
            realm.name = Name::default();
        }
        let known: Vec<Name> = self.corporations().cloned().collect();
        for id in self.state.corporations.ids().filter(|&id| !held.contains(&id.into())) {
            if !known.contains(&self.state.corporations[id].name) {
                self.state.corporations[id].name = Name::default();
            }
        }
    }

    /// Adds an empty stand-in for each of `hexes` that the player's map lacks, whether or not the hex really exists.
    pub fn add_unknown_hexes(&mut self, hexes: Vec<Hex>) {
        let map = &mut self.state.map;
        let unknown: BTreeSet<Hex> = hexes.into_iter().filter(|&hex| map.get(hex).is_none()).collect();
        let land = |hex| Land { hex, values: [Some(Hundredths::ZERO); 2], ..Land::default() };
        *map = map.part(map.lands().iter().cloned().chain(unknown.into_iter().map(land)).collect());
    }

    /// Returns the situation of each of the player's realms, as the month begins.
    fn situations(&self) -> impl Iterator<Item = Situation<'_>> {
        let diplomacy = Diplomacy::new(&self.state, &self.rules.settings);
        self.realms.iter().map(move |&realm| Situation::new(&self.state, &self.rules, &diplomacy, realm))
    }

    /// Returns whether any of the player's realms could meet the conditions this month.
    pub fn could_meet(&self, conditions: &Conditions, reach: Option<Reach>) -> bool {
        conditions.is_empty() || self.situations().any(|situation| situation.could_meet(conditions, reach))
    }

    /// Returns the realms that the player can deal with. The player's own are included only if there are several.
    pub fn trading_partners(&self) -> impl Iterator<Item = &Name> + Clone {
        self.realm_names.iter().skip(usize::from(self.realms.len() == 1))
    }

    pub fn has_met_a_realm(&self) -> bool {
        self.trading_partners().next().is_some()
    }

    /// Returns the corporations that have written to the player, or that the player's realms have a relation with.
    pub fn corporations(&self) -> impl Iterator<Item = &Name> {
        let is_chartered =
            |id| self.state.charters.iter().any(|it| it.towards == id && self.realms.contains(&it.realm));
        let names = self.state.corporations.entries().map(|(id, corporation)| (id, &corporation.name));
        names
            .filter(move |&(id, name)| is_chartered(id) || self.correspondents.contains(name))
            .map(|(_, name)| name)
    }

    /// Returns the terrains that the player has seen, in order of name.
    pub fn terrains_seen(&self) -> Vec<Name> {
        let seen = self.lands.iter().filter_map(|land| land.ground.as_ref()?.terrain.clone());
        seen.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Returns the offers that await the player's answer.
    pub fn offers_to_them(&self) -> impl Iterator<Item = &StandingOffer> {
        self.state.offers.iter().filter(|offer| self.realms.contains(&offer.to))
    }

    /// Returns the events that the player can answer, realm by realm, in order of hex and id.
    pub fn open_events(&self) -> impl Iterator<Item = &Event> {
        self.realms.iter().flat_map(|&id| self.state.realms[id].open_events())
    }

    /// Returns the name by which an order refers to an event: its title, or its id if another event goes by that title.
    pub fn name_of<'a>(&self, event: &'a Event) -> &'a Name {
        let events = self.realms.iter().flat_map(|&id| &self.state.realms[id].events);
        let heading = event.heading();
        let namesakes = events.filter(|other| other.heading() == heading || other.id == *heading);
        if namesakes.count() > 1 { &event.id } else { heading }
    }
}

/// Merges what several realms know into one entry for each hex. The latest glimpse of the ground wins.
fn merge_known_lands(lands: impl Iterator<Item = KnownLand>) -> Vec<KnownLand> {
    let mut merged: BTreeMap<Hex, KnownLand> = BTreeMap::new();
    for KnownLand { hex, ground, mut features } in lands {
        let known = merged.entry(hex).or_insert(KnownLand { hex, ground: None, features: Vec::new() });
        known.ground = [known.ground.take(), ground].into_iter().flatten().max_by_key(|seen| seen.month);
        features.retain(|found| known.features.iter().all(|other| other.name != found.name));
        known.features.append(&mut features);
    }
    merged.into_values().collect()
}

fn hexes_named(realm: &Realm) -> impl Iterator<Item = Hex> {
    let events = realm.events.iter().map(|event| event.hex);
    let effects = realm.effects.iter().map(|active| active.hex);
    events.chain(effects).chain(realm.units.iter().flat_map(|unit| [unit.home, unit.hex])).flatten()
}

fn land_as_known(
    state: &State,
    told: &Disclosure,
    own: &[RealmId],
    hex: Hex,
    known: Option<&KnownLand>,
) -> Land {
    let rules = told.rules;
    let land = &state.map[hex];
    let reports = |feature| own.iter().filter_map(move |&realm| state.realms[realm].report(hex, feature));
    let features = land.features.iter().filter_map(|feature| {
        let status = own.iter().filter_map(|&realm| state.sighting(realm, land, feature)).max()?;
        let is_in_plain_view = own.iter().any(|&realm| land.is_in_plain_view(feature, realm));
        let attitude = reports(Some(&feature.name)).filter_map(|report| report.attitude).max();
        let each_month = (status == Sighting::InContact).then(|| told.consequences(&feature.each_month));
        Some(Feature {
            name: feature.name.clone(),
            visibility: if is_in_plain_view { Visibility::Obvious } else { Visibility::Hidden },
            attitude: attitude.unwrap_or(Attitude::Hostile),
            // A threat in plain view needs no report, so its size is kept as the least Strength that looks so.
            strength: if is_in_plain_view && rules.settings.hints && feature.is_threat() {
                ThreatSize::from_strength(feature.strength).least()
            } else {
                i64::from(status != Sighting::Cleared)
            },
            each_month: each_month.unwrap_or_default(),
            ..Feature::default()
        })
    });
    if land.owner.is_some_and(|owner| own.contains(&owner)) {
        return holdings::known_land(land, features.collect());
    }
    let Glimpse { terrain, owner, ways, .. } =
        known.and_then(|known| known.ground.clone()).unwrap_or_default();
    let owner = owner.and_then(|name| state.realms.find(|realm| realm.name == name));
    // The player's realm may have owned the hex when it was last seen, but the player knows that it doesn't now.
    let owner = owner.filter(|owner| !own.contains(owner));
    let values = reports(None).map(|report| report.values).max().unwrap_or_default();
    let terrain = terrain.and_then(|name| rules.terrain.find(|terrain| terrain.name == name));
    Land {
        hex,
        terrain: terrain.unwrap_or_default(),
        ways,
        owner,
        morale: owner.map(|_| Morale::Stable),
        // A blank value would be rolled from the seed, and so would reveal the true one.
        values: values.map(|value| value.or(Some(Hundredths::ZERO))),
        features: features.collect(),
        ..Land::default()
    }
}

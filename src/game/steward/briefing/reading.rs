//! Makes a realm's briefing from the campaign, leaving every secret out.

use super::facts::{Briefing, Company, Estate, Kit, OpenField, Outland, PendingEvent, SeenFeature};
use super::permits::Permits;
use super::rivals;
use crate::base::{Hundredths, MOST, Morale, Name, RealmId};

use crate::game::rules::{Equipment, Rules, Yield};
use crate::game::state::{
    Attitude, Diplomacy, Event, Glimpse, Knowledge, Land, Realm, Sighting, Situation, State, ThreatSize,
    Unit, Voyage, Ware,
};
use crate::game::steward::almanac::Almanac;
use crate::game::steward::taste::Taste;
use crate::game::turn::mechanics::estimates::share;
use crate::game::turn::mechanics::power::{self, Role};
use crate::game::turn::orders::equip;

/// The furthest that a steward looks from its land, in hexes, however far expeditions may go.
const FURTHEST: i64 = 3;

impl<'a> Briefing<'a> {
    pub fn new(
        id: RealmId,
        (state, rules): (&'a State, &'a Rules),
        diplomacy: &Diplomacy,
        almanac: &'a Almanac,
        taste: Taste,
    ) -> Self {
        let realm = &state.realms[id];
        let settings = &rules.settings;
        let situation = Situation::new(state, rules, diplomacy, id);
        let reader = BriefingReader { id, realm, state, rules, almanac, situation };
        let is_friendly = |voyage: &&Voyage| {
            let is_its_own = state.corporations[voyage.corporation].player == realm.player;
            voyage.colony == Some(id)
                && voyage.is_due_for_treasure(rules)
                && (is_its_own || state.has_charter(voyage.corporation, id))
        };
        let is_unstable = |event: &Event| {
            let hex = event.hex.or(realm.capital);
            hex.is_some_and(|hex| state.controls(id, hex) && state.map[hex].morale == Some(Morale::Unstable))
        };
        let events = realm.open_events().into_iter().map(|event| PendingEvent {
            id: &event.id,
            title: event.heading(),
            is_in_an_unstable_hex: is_unstable(event),
            price_factor: event.price_factor(settings),
        });
        let mut briefing = Self {
            name: &realm.name,
            month: state.month,
            grid: state.grid,
            middle_of_the_map: state.map.middle(),
            stocks: realm.stocks(),
            permits: Permits::new(situation, realm, rules),
            safe_for: realm.safe_for,
            hexes_lost: realm.hexes_lost,
            conquest_price: realm.conquest_price(0, settings),
            has_a_player: realm.player.is_some(),
            morale_rating: realm.morale_rating(),
            power_factors: [Role::Attacking, Role::Defending]
                .map(|role| share(power::effect_factor(realm, role)).max(0.0)),
            estates: reader.estates(),
            companies: realm.units.iter().filter_map(|unit| reader.company(unit)).collect(),
            outlands: reader.outlands(if taste.is_enterprising {
                settings.expedition_range.min(FURTHEST)
            } else {
                1
            }),
            finds: reader.finds(),
            events: events.collect(),
            studies: almanac.fields.iter().filter_map(|field| reader.study(field)).collect(),
            kits: reader.kits(),
            offers: state.offers.iter().filter(|offer| offer.to == id && offer.is_shown).collect(),
            ships: state.voyages.iter().filter(is_friendly).map(|voyage| &voyage.name).collect(),
            neighbours: Vec::new(),
            forces: Vec::new(),
        };
        if settings.war {
            briefing.neighbours = rivals::neighbours(id, &briefing.outlands, (state, rules), diplomacy);
            briefing.forces = rivals::forces(id, &briefing.neighbours, state, rules);
        }
        briefing
    }
}

struct BriefingReader<'a> {
    id: RealmId,
    realm: &'a Realm,
    state: &'a State,
    rules: &'a Rules,
    almanac: &'a Almanac,
    situation: Situation<'a>,
}

impl<'a> BriefingReader<'a> {
    fn estates(&self) -> Vec<Estate<'a>> {
        let month = usize::from(self.state.month.number).checked_sub(1);
        let weather = month.and_then(|month| self.almanac.weather.get(month));
        let mut everywhere = weather.copied().unwrap_or_default();
        let (local, general): (Vec<_>, Vec<_>) =
            self.realm.effects.iter().partition(|active| active.hex.is_some());
        general.iter().for_each(|active| everywhere.raise(active.effect, active.amount.to_f64()));
        let estate = |land: &'a Land| {
            let mut merits = everywhere;
            let here = local.iter().filter(|active| active.hex == Some(land.hex));
            here.for_each(|active| {
                merits.raise(active.effect, active.amount_among(land.families.get()).to_f64())
            });
            land.finished_buildings().for_each(|building| merits.add(&self.almanac.merits[building.kind]));
            let value = |kind: Yield| {
                let usual = self.almanac.tendencies[land.terrain][kind as usize];
                land.value(kind).map_or(usual, Hundredths::to_f64)
            };
            Estate {
                hex: land.hex,
                families: land.families.get(),
                workers: land.resource_workers,
                tax: (self.rules.settings.tax_per_family.to_f64() + merits.tax).max(0.0)
                    * (1.0 + merits.income).max(0.0),
                food: (value(Yield::Subsistence) + merits.food).max(0.0) * (1.0 + merits.harvest).max(0.0),
                resource: (value(Yield::Resource) + merits.resource).max(0.0),
                morale: land.morale.unwrap_or(Morale::Stable),

                buildings: &land.buildings,
            }
        };
        self.state.owned(self.id).map(estate).collect()
    }

    fn company(&self, unit: &'a Unit) -> Option<Company<'a>> {
        let each = |role| power::of_troops(self.realm, unit, 1, role, self.rules).hundredths().to_f64();
        Some(Company {
            unit,
            hex: self.realm.station(unit)?,
            is_at_home: self.state.is_in_own_land(self.id, unit, &self.rules.settings),
            attack: each(Role::Attacking),
            defence: each(Role::Defending),
        })
    }

    fn months_since(&self, seen: &Glimpse) -> i64 {
        seen.month.map_or(0, |then| self.state.calendar.months_since(then, self.state.month))
    }

    /// Lists the hexes on the realm's border and then ring by ring up to `range`, going on only from visited hexes.
    fn outlands(&self, range: i64) -> Vec<Outland> {
        let map = &self.state.map;
        let mut outlands: Vec<Outland> = Vec::with_capacity(64);
        let mut is_met = vec![false; map.lands().len()];
        self.realm.hexes.iter().filter_map(|&hex| map.place_of(hex)).for_each(|place| is_met[place] = true);
        let mut ring = self.state.controlled_hexes(self.id);
        let mut places = Vec::with_capacity(48);
        for distance in 1..=range.max(1) {
            for hex in ring.drain(..) {
                for place in self.state.grid.neighbours(hex).filter_map(|next| map.place_of(next)) {
                    if !std::mem::replace(&mut is_met[place], true) {
                        places.push(place);
                    }
                }
            }
            // The map and the realm's Knowledge are both in order of hex, so one pass finds all of a ring's reports.
            places.sort_unstable();
            let mut reports = self.realm.knowledge.iter().peekable();
            for land in places.drain(..).map(|place| &map.lands()[place]) {
                while reports.next_if(|it| it.hex < land.hex).is_some() {}
                let report = reports.next_if(|it| it.hex == land.hex && it.feature.is_none());
                let outland = self.outland(land, report, distance);
                ring.extend(outland.visited.map(|_| land.hex));
                outlands.push(outland);
            }
        }
        outlands
    }

    fn outland(&self, land: &Land, report: Option<&Knowledge>, distance: i64) -> Outland {
        let (terrain, owner) = match report.map(|report| &report.seen) {
            _ if distance == 1 => (Some(land.terrain), land.owner),
            None => (None, None),
            Some(seen) => (
                self.rules.terrain.find(|terrain| Some(&terrain.name) == seen.terrain.as_ref()),
                seen.owner.as_ref().and_then(|owner| self.state.realms.find(|realm| realm.name == *owner)),
            ),
        };
        let visit = report.filter(|report| report.status > Sighting::Seen);
        let survey = report.filter(|report| report.status == Sighting::Surveyed);
        Outland {
            hex: land.hex,
            distance,
            terrain,
            owner: owner.filter(|&owner| owner != self.id),
            visited: visit.map(|report| self.months_since(&report.seen)),
            was_its_own: survey.is_some_and(|report| report.seen.owner.is_some()),
            survey: survey.map(|report| report.values.map(|value| value.unwrap_or_default().to_f64())),
        }
    }

    fn finds(&self) -> Vec<SeenFeature<'a>> {
        let uncleared = self.realm.knowledge.iter().filter(|known| known.status != Sighting::Cleared);
        let reported = uncleared.filter_map(|known| {
            Some(SeenFeature {
                hex: known.hex,
                name: known.feature.as_ref()?,
                status: known.status,
                is_hostile: known.is_of_a_threat(),
                size: known.size_told(&self.rules.settings),
                months_ago: self.months_since(&known.seen),
            })
        });
        let mut finds: Vec<SeenFeature> = reported.collect();
        for land in self.state.owned(self.id) {
            let in_view = land.features.iter().filter(|feature| land.is_in_plain_view(feature, self.id));
            let unreported = in_view.filter(|it| self.realm.report(land.hex, Some(&it.name)).is_none());
            finds.extend(unreported.map(|feature| {
                SeenFeature {
                    hex: land.hex,
                    name: &feature.name,
                    status: Sighting::Located,
                    is_hostile: feature.attitude == Attitude::Hostile,
                    size: (self.rules.settings.hints && feature.is_threat())
                        .then(|| ThreatSize::from_strength(feature.strength)),
                    months_ago: MOST,
                }
            }));
        }
        finds
    }

    fn study(&self, field: &'a Name) -> Option<OpenField<'a>> {
        let Some(row) = self.realm.under_way(field, self.rules) else {
            let unfunded = OpenField { field, funded: 0, may_come_good: false };
            return self.situation.can_study(field).then_some(unfunded);
        };
        let may_come_good = self.rules.settings.hints && row.funded >= self.rules.topics[row.topic].cost;
        Some(OpenField { field, funded: row.funded, may_come_good })
    }

    fn kits(&self) -> Vec<Kit<'a>> {
        let held = self.realm.stores.iter().filter_map(|stored| self.almanac.rules.listed(&stored.item));
        let mut items: Vec<&Equipment> = held.filter(|listed| !listed.when_used.is_empty()).collect();
        items.sort_by_key(|listed| &listed.item);
        items.dedup_by_key(|listed| &listed.item);
        let kit = |listed: &'a Equipment| {
            let has_it = |unit, hex| self.realm.use_of(&listed.item, unit, hex).is_some();
            let hexes = if listed.is_for_a_hex() { &self.realm.hexes[..] } else { &[] };
            let units = if listed.is_for_a_unit() { &self.realm.units[..] } else { &[] };
            let is_served = |unit: &&'a Unit| {
                has_it(Some(&unit.name), None) || equip::is_outdone(listed, unit, self.realm)
            };
            Kit {
                listed,
                amount: self.realm.holds(&Ware::Item(listed.item.clone())),
                hexes: hexes.iter().copied().filter(|&hex| has_it(None, Some(hex))).collect(),
                units: units.iter().filter(is_served).map(|unit| &unit.name).collect(),
            }
        };
        items.into_iter().map(kit).collect()
    }
}

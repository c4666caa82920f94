//! Judges whether conditions hold for a realm as things stand, and whether the realm can see that they don't (K3).

use rustc_hash::FxHashMap;

use super::diplomacy::Diplomacy;
use super::land::Land;
use super::offer::Ware;
use super::realm::Progress;
use super::world::State;
use crate::base::{CorporationId, Hex, Name, RealmId, Stocks, TopicId, Way, Ways, Word};
use crate::game::rules::{Alternatives, Condition, Conditions, HexTest, Named, Reach, Rules, Test, Thing};

/// One realm at one moment, which is all that a condition can ask about.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    state: &'a State,
    rules: &'a Rules,
    realm: RealmId,
    is_at_war: bool,
    stocks: Stocks,
    earlier_lands: Option<&'a FxHashMap<Hex, Land>>,
}

impl<'a> Situation<'a> {
    pub fn new(state: &'a State, rules: &'a Rules, diplomacy: &Diplomacy, realm: RealmId) -> Self {
        let is_at_war = diplomacy.enemies_of(realm).next().is_some();
        Self { state, rules, realm, is_at_war, stocks: state.realms[realm].stocks(), earlier_lands: None }
    }

    /// Returns the situation as it would be with other stocks, such as what a steward's orders so far will leave.
    pub fn with_stocks(self, stocks: Stocks) -> Self {
        Self { stocks, ..self }
    }

    /// Returns the situation with these earlier copies standing in for any of their hexes that the realm doesn't own.
    pub fn with_earlier_lands(self, lands: &'a FxHashMap<Hex, Land>) -> Self {
        Self { earlier_lands: Some(lands), ..self }
    }

    /// Returns whether every condition truly holds. `hex` is the hex concerned, if there is one.
    pub fn meets(&self, conditions: &Conditions, hex: Option<Hex>) -> bool {
        conditions.iter().all(|condition| self.passes(&condition.test, hex) != condition.is_negated)
    }

    /// Returns the first condition that the realm can see to fail. The answer depends on nothing that is secret from it.
    pub fn seen_to_fail<'c>(&self, conditions: &'c Conditions, hex: Option<Hex>) -> Option<&'c Condition> {
        conditions
            .iter()
            .find(|condition| self.is_seen_to_pass(&condition.test, hex) == Some(condition.is_negated))
    }

    /// Returns whether the realm could meet the conditions this month, in some hex of the kind that an order takes. What
    /// is counted is left aside, since earlier orders may change it, and so is any hex that the realm doesn't own.
    pub fn could_meet(&self, conditions: &Conditions, reach: Option<Reach>) -> bool {
        let could_in = |hex: Option<Hex>| {
            conditions.iter().all(|condition| match condition.test {
                Test::Count(..) => true,
                Test::OfTheHex(_) if matches!(reach, Some(Reach::Foreign | Reach::InRange)) => true,
                ref test => self.passes(test, hex) != condition.is_negated,
            })
        };
        match reach {
            Some(Reach::Own) => self.state.controlled(self.realm).any(|land| could_in(Some(land.hex))),
            _ => could_in(None),
        }
    }

    /// Returns the topics in this field that the realm can take up now (B2).
    pub fn ready_topics(self, field: &Name) -> impl Iterator<Item = TopicId> {
        let ready = self.state.realms[self.realm].topics_within_reach(field, self.rules);
        ready.filter(move |&topic| self.meets(&self.rules.topics[topic].only_if, None))
    }

    pub fn can_study(self, field: &Name) -> bool {
        self.state.realms[self.realm].under_way(field, self.rules).is_some()
            || self.ready_topics(field).next().is_some()
    }

    fn passes(&self, test: &Test, hex: Option<Hex>) -> bool {
        let realm = &self.state.realms[self.realm];
        match (test, hex) {
            (Test::OfTheHex(test), Some(hex)) => self.hex_passes(test, self.land(hex)),
            (Test::OfTheHex(test) | Test::OfAnyHex(test), _) => {
                self.state.controlled(self.realm).any(|land| self.hex_passes(test, land))
            }
            (Test::Knows(topics), _) => {
                let mut discovered = realm.research.iter().filter(|row| row.status == Progress::Discovered);
                discovered.any(|row| topics.includes(&self.rules.topics[row.topic].name))
            }
            (Test::Count(thing, bound), _) => bound.admits(self.count(thing)),
            (Test::In(times), _) => self.rules.month(self.state.month).is_some_and(|month| {
                month.season.iter().chain([&month.name]).any(|name| times.includes(name))
            }),
            (Test::AtWar, _) => self.is_at_war,
        }
    }

    fn land(&self, hex: Hex) -> &Land {
        let earlier = self.earlier_lands.and_then(|lands| lands.get(&hex));
        earlier.filter(|land| land.owner != Some(self.realm)).unwrap_or(&self.state.map[hex])
    }

    fn hex_passes(&self, test: &HexTest, land: &Land) -> bool {
        match test {
            HexTest::On(names) => self.is_on(names, land),
            HexTest::Beside(names) => {
                self.state.around(land.hex).any(|next| self.is_on(names, self.land(next.hex)))
            }
            HexTest::Has(names) => {
                let mut built = land.finished_buildings().map(|it| &self.rules.building_types[it.kind].name);
                built.any(|name| names.includes(name)) || has_a_way(names, land.ways)
            }
            HexTest::Is(morale) => land.owner.is_some() && land.morale == Some(*morale),
            HexTest::IsCapital => {
                land.owner.is_some_and(|owner| self.state.realms[owner].capital == Some(land.hex))
            }
            HexTest::Families(bound) => bound.admits(land.families.get()),
        }
    }

    fn is_on(&self, names: &Alternatives, land: &Land) -> bool {
        names.includes(&self.rules.terrain[land.terrain].name) || has_a_way(names, land.ways)
    }

    /// Returns whether the test passes as far as the realm knows, or `None` if the realm can't tell. Of a hex that is
    /// not its own, it knows only the ground, and only where that is in view or has been reported.
    fn is_seen_to_pass(&self, test: &Test, hex: Option<Hex>) -> Option<bool> {
        let is_own = |hex| self.state.owner_of(hex) == Some(self.realm);
        let (Test::OfTheHex(of_the_hex), Some(abroad)) = (test, hex.filter(|&hex| !is_own(hex))) else {
            return Some(self.passes(test, hex));
        };
        let is_seen_on = |names, hex: Hex| {
            if self.state.grid.in_and_beside(hex).any(is_own) {
                return Some(self.state.map.get(hex).is_some() && self.is_on(names, self.land(hex)));
            }
            let seen = &self.state.realms[self.realm].report(hex, None)?.seen;
            Some(names.includes(seen.terrain.as_ref()?) || has_a_way(names, seen.ways))
        };
        match of_the_hex {
            HexTest::On(names) => is_seen_on(names, abroad),
            HexTest::Beside(names) => {
                let seen: Vec<Option<bool>> =
                    self.state.grid.neighbours(abroad).map(|next| is_seen_on(names, next)).collect();
                if seen.contains(&Some(true)) { Some(true) } else { (!seen.contains(&None)).then_some(false) }
            }
            HexTest::Has(_) | HexTest::Is(_) | HexTest::IsCapital | HexTest::Families(_) => None,
        }
    }

    fn count(&self, thing: &Thing) -> i64 {
        let realm = &self.state.realms[self.realm];
        let men = |kind: Option<_>| {
            let units = realm.units.iter().filter(|unit| kind.is_none_or(|kind| unit.kind == kind));
            units.map(|unit| unit.all_men()).fold(0, i64::saturating_add)
        };
        match thing {
            Thing::Stock(stock) => self.stocks[*stock],
            Thing::Men => men(None),
            Thing::Named(name) => match self.rules.named(name) {
                Some(Named::Item(item)) => realm.holds(&Ware::Item(item.clone())),
                Some(Named::Troops(kind)) => men(Some(kind)),
                Some(Named::Renown) => self.state.renown(self.realm, self.rules),
                Some(Named::Wealth) => {
                    self.state.corporation_of(self.realm).map_or(0, |id| self.state.corporations[id].wealth)
                }
                None if name.is(Rules::HEXES) => realm.hexes.len() as i64,
                None => 0,
            },
        }
    }
}

fn has_a_way(names: &Alternatives, ways: Ways) -> bool {
    Way::ALL.iter().any(|&way| ways.course(way).is_there() && names.includes_way(way))
}

impl State {
    /// Returns the corporation whose Wealth a realm's consequences and conditions mean. It has the realm's player, and
    /// one that supplies the realm comes first. A realm with no player has only one that supplies it.
    pub fn corporation_of(&self, realm: RealmId) -> Option<CorporationId> {
        let player = &self.realms[realm].player;
        let is_theirs = |&id: &CorporationId| self.corporations[id].player == *player;
        let suppliers = self.voyages.iter().filter(|voyage| voyage.colony == Some(realm));
        let supplier = suppliers.map(|voyage| voyage.corporation).filter(is_theirs).min();
        supplier.or_else(|| player.as_ref().and(self.corporations.ids().find(is_theirs)))
    }
}

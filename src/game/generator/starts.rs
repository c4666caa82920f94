//! Creates each new player's realm, corporation and voyage. All get the same figures, so the starts are fair.

use std::collections::HashSet;

use super::content::{self, Names, Part, StartRow};
use super::country::Landform;
use crate::base::{Hex, Hundredths, Id, Morale, Name, RealmId, Text, shortened};
use crate::game::dice::DiceStream;
use crate::game::rules::{Rules, Yield};
use crate::game::state::{
    Building, Corporation, Land, Realm, State, Steward, Stewardship, Tally, Unit, Voyage,
};
use crate::game::turn::Order;
use crate::game::turn::orders::assign::Assign;
use crate::game::turn::orders::common::Quota;
use crate::game::turn::orders::invest::Invest;
use crate::game::turn::orders::resolve::Resolve;

pub fn is_good_start(capital: Landform, mut around: impl Iterator<Item = Landform>) -> bool {
    capital <= Landform::Forest && around.all(|ground| ground <= Landform::Hills)
}

/// A player, or a rival played by a steward, who is to be given a realm.
#[derive(Clone, Default)]
pub struct Newcomer {
    /// The player's name. A rival has no player.
    pub player: Option<Name>,
    pub steward: Option<Steward>,
    pub email: Text,
    /// The realm's name. With `None`, a name is taken from the templates.
    pub realm: Option<Name>,
    /// The capital's hex. With `None`, the generator chooses one.
    pub capital: Option<Hex>,
}

/// Adds a realm, a corporation and a voyage for each newcomer, after any that the campaign already has.
pub fn found_realms(state: &mut State, rules: &Rules, players: Vec<(Newcomer, Hex)>, dice: &mut DiceStream) {
    let mut names = content::names();
    dice.shuffle(&mut names);
    let mut taken = names_in_use(state);
    taken.extend(players.iter().filter_map(|(newcomer, _)| newcomer.realm.clone()));
    names.sort_by_key(|names| [&names.realm, &names.company].map(|name| taken.contains(&Name::new(name))));
    let mut unused = |name: &str| {
        let name = Name::new(name).numbered(|name| taken.contains(name));
        taken.insert(name.clone());
        name
    };
    let named = |((Newcomer { player, steward, email, realm, .. }, capital), names): (_, &Names)| {
        let realm = realm.unwrap_or_else(|| unused(&names.realm));
        let [town, company, ship] = [&names.capital, &names.company, &names.ship].map(|name| unused(name));
        // The realm's troops are named after its capital, which keeps any name that the map already gives it.
        let town = Some(Name::new(&shortened(&state.map[capital].name, 200)))
            .filter(|own| !own.key().is_empty())
            .unwrap_or(town);
        let mut around: Vec<_> =
            state.around(capital).map(|land| (land.hex, Landform::from_land(land, rules))).collect();
        around.sort_by_key(|&(_, ground)| ground);
        let village = |((hex, ground), stem): ((Hex, Landform), &str)| {
            (hex, unused(&format!("{stem}{}", ground.ending())))
        };
        let villages = around.into_iter().zip(names.villages.split(' ')).map(village).collect();
        Founder {
            player,
            stewardship: Stewardship { steward, silent_months: 0 },
            email,
            capital,
            realm,
            town,
            villages,
            company,
            ship,
            leader: names.leader.clone(),
        }
    };
    let mut founders: Vec<Founder> = players.into_iter().zip(names.iter().cycle()).map(named).collect();
    let start = Start(content::start());

    // The founders are sorted first, because an id is a position in a list that is sorted by name.
    founders.sort_by(|a, b| a.realm.cmp(&b.realm));
    let mut directors = Vec::new();
    for founder in &founders {
        let realm = start.realm(state, rules, RealmId::at(state.realms.iter().len()), founder, dice);
        directors.push((state.realms.push(realm), founder));
    }
    directors.sort_by(|a, b| a.1.company.cmp(&b.1.company));
    let voyage = |(realm, founder): (RealmId, &Founder)| Voyage {
        name: founder.ship.clone(),
        corporation: state.corporations.push(start.corporation(founder, dice)),
        colony: Some(realm),
        slots: start.number(Part::Slots),
        months_out: start.number(Part::MonthsOut),
        months_back: Some(start.number(Part::MonthsBack)),
        ..Voyage::default()
    };
    let mut voyages: Vec<Voyage> = directors.into_iter().map(voyage).collect();
    voyages.sort_by(|a, b| a.name.cmp(&b.name));
    for voyage in voyages {
        state.voyages.push(voyage);
    }
}

fn names_in_use(state: &State) -> HashSet<Name> {
    let realms = state.realms.iter().map(|realm| realm.name.clone());
    let corporations = state.corporations.iter().map(|corporation| corporation.name.clone());
    let voyages = state.voyages.iter().map(|voyage| voyage.name.clone());
    let places =
        state.map.lands().iter().filter(|land| !land.name.is_empty()).map(|land| Name::new(&land.name));
    realms.chain(corporations).chain(voyages).chain(places).collect()
}

struct Founder {
    player: Option<Name>,
    stewardship: Stewardship,
    email: Text,
    capital: Hex,
    realm: Name,
    company: Name,
    ship: Name,
    town: Name,
    /// The six hexes around the capital with their names, from the best farmland down.
    villages: Vec<(Hex, Name)>,
    leader: String,
}

struct Start(Vec<StartRow>);

impl Start {
    fn rows(&self, part: Part) -> impl Iterator<Item = &StartRow> {
        self.0.iter().filter(move |row| row.part == part)
    }

    fn number(&self, part: Part) -> i64 {
        self.rows(part).filter_map(|row| row.number).sum()
    }

    fn realm(
        &self,
        state: &mut State,
        rules: &Rules,
        id: RealmId,
        founder: &Founder,
        dice: &mut DiceStream,
    ) -> Realm {
        let capital = founder.capital;
        let places = [(capital, founder.town.clone())].into_iter().chain(founder.villages.clone());
        let mut hexes = Vec::new();
        for ((hex, name), row) in places.zip(self.rows(Part::Hex)) {
            hexes.push(hex);
            let land = &mut state.map[hex];
            if land.name.is_empty() {
                land.name = name.text();
            }
            land.owner = Some(id);
            land.morale = Some(if hex == capital { Morale::Loyal } else { Morale::Stable });
            land.families = Tally::opening(row.number.unwrap_or(0));
            land.values = [row.subsistence_value, row.resource_value]
                .map(|value| value.map(|value| Hundredths((value * 100.0).round() as i64)));
            land.resource_workers = row.resource_workers.unwrap_or(0);
        }

        let seat = &mut state.map[capital];
        let is_built = |name: &Name| self.rows(Part::Building).any(|row| name.is(&row.kind));
        let kinds = rules.building_types.entries().filter(|(_, kind)| is_built(&kind.name));
        seat.buildings =
            kinds.map(|(kind, plan)| Building { kind, hp: Some(plan.hp), ..Building::default() }).collect();
        hexes.sort();

        let [gold, subsistence, resource, families] =
            [Part::Gold, Part::Subsistence, Part::Resource, Part::Hex]
                .map(|part| Tally::opening(self.number(part)));
        let (name, player) = (founder.realm.clone(), founder.player.clone());
        let mut realm = Realm {
            name,
            player,
            email: founder.email.clone(),
            stewardship: founder.stewardship,
            capital: Some(capital),
            safe_for: if rules.settings.war { rules.settings.months_of_grace } else { 0 },
            gold,
            subsistence,
            resource,
            families,
            hexes,
            ..Realm::default()
        };
        let temperaments: Vec<_> = rules.temperaments.ids().collect();
        for (place, row) in self.rows(Part::Unit).enumerate() {
            // The first unit is the same for every realm. Each later one has a leader with a random temperament.
            let is_led = place > 0;
            realm.enlist(Unit {
                name: Name::new(&format!("{} {}", founder.town, row.name)),
                kind: rules.troop_types.find(|kind| kind.name.is(&row.kind)).unwrap_or(rules.infantry),
                men: row.number.unwrap_or(0),
                home: Some(capital),
                leader: if is_led { founder.leader.as_str().into() } else { Default::default() },
                temperament: dice.pick(&temperaments).copied().filter(|_| is_led),
                ..Unit::default()
            });
        }
        realm
    }

    fn corporation(&self, founder: &Founder, dice: &mut DiceStream) -> Corporation {
        let mut modifiers: Vec<i64> = self.rows(Part::Modifier).filter_map(|row| row.number).collect();
        dice.shuffle(&mut modifiers);
        let [food, materials, population] = std::array::from_fn(|_| modifiers.pop().unwrap_or(0));
        let (name, player) = (founder.company.clone(), founder.player.clone());
        Corporation {
            name,
            player,
            stewardship: founder.stewardship,
            wealth: self.number(Part::Wealth),
            food,
            materials,
            population,
            ..Corporation::default()
        }
    }
}

/// Returns a new realm's standing orders, which keep its workers on Resource, invest a little and answer every event. A
/// realm that has a steward gets none, since the steward would be bound by them.
pub fn standing_orders(state: &State, rules: &Rules, realm: RealmId) -> impl Iterator<Item = Order> {
    let mut working: Vec<&Land> = state.owned(realm).filter(|land| land.resource_workers > 0).collect();
    working.sort_by_key(|land| land.value(Yield::Resource));
    let assign = |land: &Land| Assign { hex: land.hex, workers: Quota::Number(land.resource_workers) };
    let assignments = working.into_iter().map(move |land| Order::new(realm, assign(land), state, rules));
    let invest = Order::new(realm, Invest { lots: Quota::Number(1) }, state, rules);
    let orders =
        assignments.chain([invest, Order::new(realm, Resolve::default(), state, rules)]).map(Order::standing);
    orders.filter(move |_| state.realms[realm].stewardship.steward.is_none())
}

//! Creates each new realm, corporation and voyage. All of one size get the same figures, so the starts are fair.

use std::collections::HashSet;

use super::content::{NAMES, Names, Part, StartRow, start_rows, start_total};
use super::country::Landform;
use super::garrison::Garrison;
use super::sites::Site;
use crate::base::{Hex, Hundredths, Id, Morale, Name, RealmId, Text, shortened};
use crate::game::campaign::{Game, GamePart};
use crate::game::dice::DiceStream;
use crate::game::rules::Rules;
use crate::game::state::{
    Building, Corporation, Land, Realm, State, Steward, Stewardship, Tally, Unit, Voyage,
};
use crate::game::turn::Order;
use crate::game::turn::orders::assign_best::AssignBest;
use crate::game::turn::orders::common::Quota;
use crate::game::turn::orders::invest::Invest;
use crate::game::turn::orders::resolve::Resolve;

/// Returns whether the terrains of a site's hexes, the capital's first, are all good to farm.
pub fn is_good_start([capital, others @ ..]: [Landform; 7]) -> bool {
    capital <= Landform::Forest && others.iter().all(|&ground| ground <= Landform::Hills)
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

/// A hex of a new realm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plot {
    pub hex: Hex,
    /// The hex's families. With `None`, it gets the usual number.
    pub families: Option<i64>,
}

/// A newcomer, with the land that is to be their realm.
pub struct Start {
    pub newcomer: Newcomer,
    pub capital: Plot,
    pub others: Vec<Plot>,
    /// Whether the program chose the hexes, and so makes up names for them too.
    pub is_made_up: bool,
}

impl Start {
    pub fn on_site(newcomer: Newcomer, site: Site) -> Self {
        let [capital, others @ ..] = site.0.map(|hex| Plot { hex, families: None });
        Self { newcomer, capital, others: others.into(), is_made_up: true }
    }
}

/// Returns the templates' sets of names in a random order, with those that are `taken` last.
fn shuffled_names(taken: &HashSet<Name>, dice: &mut DiceStream) -> Vec<&'static Names> {
    let mut names: Vec<&Names> = NAMES.iter().collect();
    dice.shuffle(&mut names);
    names.sort_by_key(|names| [&names.realm, &names.company].map(|name| taken.contains(&Name::new(name))));
    names
}

/// Returns a name that is not yet `taken`, numbered if need be, and takes it.
fn take_name(name: &str, taken: &mut HashSet<Name>) -> Name {
    let name = Name::new(name).numbered(|name| taken.contains(name));
    taken.insert(name.clone());
    name
}

/// Adds a realm for each newcomer, after any that the campaign already has. Each gets a corporation and a voyage too,
/// if the game has ships.
pub fn found_realms(
    state: &mut State,
    rules: &Rules,
    game: Game,
    mut starts: Vec<Start>,
    dice: &mut DiceStream,
) {
    let mut taken = names_in_use(state);
    taken.extend(starts.iter().filter_map(|start| start.newcomer.realm.clone()));
    let names = shuffled_names(&taken, dice);
    let mut unused = |name: &str| take_name(name, &mut taken);
    let mut founders = Vec::new();
    for (start, names) in starts.iter_mut().zip(names.iter().cycle()) {
        let realm = start.newcomer.realm.clone().unwrap_or_else(|| unused(&names.realm));
        let [town, company, ship] = [&names.capital, &names.company, &names.ship].map(|name| unused(name));
        start.others.sort_by_cached_key(|plot| Landform::from_land(&state.map[plot.hex], rules));
        if start.is_made_up {
            name_if_nameless(&mut state.map[start.capital.hex], &town);
            for (plot, stem) in start.others.iter().zip(names.villages.split(' ')) {
                let land = &mut state.map[plot.hex];
                let village = unused(&format!("{stem}{}", Landform::from_land(land, rules).ending()));
                name_if_nameless(land, &village);
            }
        }
        founders.push(Founder { start, realm, company, ship, leader: &names.leader });
    }

    // The founders are sorted first, because an id is a position in a list that is sorted by name.
    founders.sort_by(|a, b| a.realm.cmp(&b.realm));
    let mut fleets = Vec::new();
    for founder in founders {
        let realm = founder.realm(state, rules, dice);
        let Founder { start, company, ship, .. } = founder;
        fleets.push(Fleet {
            newcomer: &start.newcomer,
            company,
            ship,
            colony: Some(state.realms.push(realm)),
        });
    }
    if game.includes(GamePart::Ships) {
        launch(fleets, state, dice);
    }
}

fn name_if_nameless(land: &mut Land, name: &Name) {
    if land.name.is_empty() {
        land.name = name.text();
    }
}

/// Adds a corporation and a voyage for each newcomer, in a game that has no realms.
pub fn found_corporations(state: &mut State, players: &[Newcomer], dice: &mut DiceStream) {
    let mut taken = names_in_use(state);
    let names = shuffled_names(&taken, dice);
    let fleets = players.iter().zip(names.iter().cycle()).map(|(newcomer, names)| {
        let [company, ship] = [&names.company, &names.ship].map(|name| take_name(name, &mut taken));
        Fleet { newcomer, company, ship, colony: None }
    });
    launch(fleets.collect(), state, dice);
}

/// A newcomer, with the names that have been chosen for the new corporation and its ship.
struct Fleet<'a> {
    newcomer: &'a Newcomer,
    company: Name,
    ship: Name,
    colony: Option<RealmId>,
}

fn launch(mut fleets: Vec<Fleet>, state: &mut State, dice: &mut DiceStream) {
    fleets.sort_by(|a, b| a.company.cmp(&b.company));
    let voyage = |fleet: Fleet| Voyage {
        corporation: state.corporations.push(fleet.corporation(dice)),
        name: fleet.ship,
        colony: fleet.colony,
        slots: start_total(Part::Slots),
        months_out: start_total(Part::MonthsOut),
        months_back: Some(start_total(Part::MonthsBack)),
        ..Voyage::default()
    };
    let mut voyages: Vec<Voyage> = fleets.into_iter().map(voyage).collect();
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

/// A start whose hexes are sorted from the best farmland down, with the names that have been chosen for it.
struct Founder<'a> {
    start: &'a Start,
    realm: Name,
    company: Name,
    ship: Name,
    leader: &'a str,
}

impl Founder<'_> {
    /// Gives the realm's hexes to the realm with this id, and fills in each figure that the referee's map has not.
    /// The template's hexes are spread over however many the realm has. Returns the hexes in order of number.
    fn settle(&self, id: RealmId, state: &mut State) -> Vec<Hex> {
        let Start { capital, others, .. } = self.start;
        let rows: Vec<&StartRow> = start_rows(Part::Hex).collect();
        let mut hexes = Vec::new();
        for (rank, plot) in [capital].into_iter().chain(others).enumerate() {
            let row = rows[rank * rows.len() / (others.len() + 1)];
            let usual_families = row.number.unwrap_or(0);
            let families = plot.families.unwrap_or(usual_families);
            let land = &mut state.map[plot.hex];
            land.owner = Some(id);
            land.morale.get_or_insert(if plot == capital { Morale::Loyal } else { Morale::Stable });
            land.families = Tally::opening(families);
            for (value, usual) in land.values.iter_mut().zip([row.subsistence_value, row.resource_value]) {
                *value = value.or(usual.map(|usual| Hundredths((usual * 100.0).round() as i64)));
            }
            land.resource_workers = row.resource_workers.unwrap_or(0) * families / usual_families.max(1);
            hexes.push(plot.hex);
        }
        hexes.sort();
        hexes
    }

    /// Returns the new realm, after giving it its hexes on the map under the next id that is free.
    fn realm(&self, state: &mut State, rules: &Rules, dice: &mut DiceStream) -> Realm {
        let Start { newcomer, capital: Plot { hex: capital, .. }, .. } = self.start;
        let hexes = self.settle(RealmId::at(state.realms.iter().len()), state);

        let families: i64 = hexes.iter().map(|&hex| state.map[hex].families.get()).sum();
        let usual_families = start_total(Part::Hex);

        let garrison = Garrison::new(families, hexes.len(), rules);
        for (plot, kinds) in
            [&self.start.capital].into_iter().chain(&self.start.others).zip(garrison.buildings)
        {
            let built =
                |kind| Building { kind, hp: Some(rules.building_types[kind].hp), ..Building::default() };
            state.map[plot.hex].buildings = kinds.into_iter().map(built).collect();
        }
        // The realm's troops are named after its capital, if that has a name.
        let town = Name::new(&shortened(&state.map[*capital].name, 200));
        let town = if town.key().is_empty() { &self.realm } else { &town };

        let opening = |part| Tally::opening(start_total(part) * families / usual_families);
        let mut realm = Realm {
            name: self.realm.clone(),
            player: newcomer.player.clone(),
            email: newcomer.email.clone(),
            stewardship: Stewardship { steward: newcomer.steward, silent_months: 0 },
            capital: Some(*capital),
            safe_for: if rules.settings.war { rules.settings.months_of_grace } else { 0 },
            gold: opening(Part::Gold),
            subsistence: opening(Part::Subsistence),
            resource: opening(Part::Resource),
            families: Tally::opening(families),
            hexes,
            ..Realm::default()
        };

        let temperaments: Vec<_> = rules.temperaments.ids().collect();
        for (place, (row, (kind, men))) in start_rows(Part::Unit).zip(garrison.troops).enumerate() {
            // The first unit is the same for every realm. Each later one has a leader with a random temperament.
            let is_led = place > 0;
            // A temperament is drawn even for a unit with no leader, so that each seed keeps its campaign.
            let temperament = dice.pick(&temperaments).copied();
            if men == 0 {
                continue;
            }
            realm.enlist(Unit {
                name: Name::new(&format!("{town} {}", row.name)),
                kind,
                men,
                home: Some(*capital),
                leader: if is_led { self.leader.into() } else { Default::default() },
                temperament: if is_led { temperament } else { None },
                ..Unit::default()
            });
        }
        realm
    }
}

impl Fleet<'_> {
    fn corporation(&self, dice: &mut DiceStream) -> Corporation {
        let mut modifiers: Vec<i64> = start_rows(Part::Modifier).filter_map(|row| row.number).collect();
        dice.shuffle(&mut modifiers);
        let [food, materials, population] = std::array::from_fn(|_| modifiers.pop().unwrap_or(0));
        Corporation {
            name: self.company.clone(),
            player: self.newcomer.player.clone(),
            stewardship: Stewardship { steward: self.newcomer.steward, silent_months: 0 },
            wealth: start_total(Part::Wealth),
            food,
            materials,
            population,
            ..Corporation::default()
        }
    }
}

/// The lots of investment that a new realm's Subsistence must cover, if it is to buy one each month and still eat.
const LOTS_IN_HAND: i64 = 4;

/// Returns a new realm's standing orders, which set its families to work, invest a little and answer every event. A
/// realm that has a steward gets none, since the steward would be bound by them.
pub fn standing_orders(state: &State, rules: &Rules, realm: RealmId) -> Vec<Order> {
    if state.realms[realm].stewardship.steward.is_some() {
        return Vec::new();
    }
    let assign = Order::new(realm, AssignBest, state, rules);
    let invest = Order::new(realm, Invest { lots: Quota::Number(1) }, state, rules);
    let resolve = Order::new(realm, Resolve::default(), state, rules);
    let can_invest = state.realms[realm].subsistence.get() / LOTS_IN_HAND >= rules.settings.investment_cost;
    [Some(assign), can_invest.then_some(invest), Some(resolve)]
        .into_iter()
        .flatten()
        .map(Order::standing)
        .collect()
}

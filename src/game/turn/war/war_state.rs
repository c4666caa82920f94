//! Tracks where every unit is during the war phase, and what has happened to it this month.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::routing::{AcceptedMarch, Aim, MarchRoute};
use crate::base::{BuildingTypeId, Exact, Hex, Name, RealmId};
use crate::game::knowledge::{Footing, KnownGround, Tenure};
use crate::game::state::{Deed, Manoeuvre, Unit};
use crate::game::turn::context::Turn;
use crate::game::turn::log::Halt;
use crate::game::turn::mechanics::power::{self, Role};
use crate::game::turn::phases::{production, upkeep};

/// The ground that forces move over: the true map in a real month, or each realm's idea of it in a rehearsal.
#[derive(Default)]
pub enum Battleground {
    #[default]
    Actual,
    /// The ground as each realm knows it. Only realms with troops on the move or abroad have an entry.
    Expected(FxHashMap<RealmId, KnownGround>),
}

impl Battleground {
    pub fn expected(turn: &Turn) -> Self {
        let Turn { state, rules, .. } = turn;
        let is_afield = |&id: &RealmId| {
            !turn.agendas[id].marches.is_empty()
                || state.realms[id].units.iter().any(|unit| !state.is_in_own_land(id, unit, &rules.settings))
        };
        let known_ground = |id| (id, KnownGround::new(id, state, rules, &turn.diplomacy));
        Self::Expected(state.realms.ids().filter(is_afield).map(known_ground).collect())
    }

    /// Returns whether a hex belongs to an enemy of the realm. In a rehearsal, a hex that the realm doesn't know may.
    pub fn may_be_an_enemys(&self, hex: Hex, realm: RealmId, turn: &Turn) -> bool {
        matches!(self, Self::Expected(known_grounds) if known_grounds.get(&realm).is_some_and(|it| !it.knows(hex)))
            || self.at(hex, realm, turn).tenure() == Some(&Tenure::Enemy)
    }

    pub fn at(&self, hex: Hex, realm: RealmId, turn: &Turn) -> Footing {
        match self {
            Self::Expected(known_grounds) if known_grounds.contains_key(&realm) => {
                known_grounds[&realm].at(hex).clone()
            }
            _ => Footing::new(hex, realm, turn.state, turn.rules, &turn.diplomacy),
        }
    }
}

/// One unit's position and condition during the war phase.
#[derive(Default)]
pub struct Troop {
    pub realm: RealmId,
    /// The unit's index among its realm's units, which stays valid until a hex changes hands.
    index: usize,
    pub hex: Hex,
    /// The index of the unit's force, if the unit has a March.
    pub force: Option<usize>,
    began_in_friendly_land: bool,
    pub has_moved: bool,
    pub has_fought: bool,
    pub has_lost_men: bool,
    pub is_beaten: bool,
}

impl Troop {
    pub fn unit<'t>(&self, turn: &'t Turn) -> &'t Unit {
        &turn.state.realms[self.realm].units[self.index]
    }

    pub fn unit_mut<'t>(&self, turn: &'t mut Turn) -> &'t mut Unit {
        &mut turn.state.realms[self.realm].units[self.index]
    }

    /// Returns the number of the unit's men who can fight. Men on an errand take no part in the war (W7).
    pub fn fit(&self, turn: &Turn) -> i64 {
        self.unit(turn).at_home()
    }

    pub fn power(&self, turn: &Turn, role: Role) -> Exact {
        power::of_troops(&turn.state.realms[self.realm], self.unit(turn), self.fit(turn), role, turn.rules)
    }

    /// Returns the unit's Attack plus its Defence (W6).
    pub fn strength(&self, turn: &Turn) -> Exact {
        self.power(turn, Role::Attacking) + self.power(turn, Role::Defending)
    }

    pub fn move_to(&mut self, hex: Hex, turn: &mut Turn) {
        self.hex = hex;
        self.has_moved = true;
        self.unit_mut(turn).hex = Some(hex);
    }
}

/// The units of one realm that march together, because they share a start, a route and an aim (W5).
#[derive(Default)]
pub struct Force {
    pub realm: RealmId,
    pub route: Vec<Hex>,
    pub aim: Aim,
    /// The index of each member among the troops, with its March.
    pub members: Vec<(usize, AcceptedMarch)>,
    pub has_a_levy: bool,
    pub speed_left: i64,
    /// The number of hexes of the route that the force has entered, which is also its index in `route`.
    pub entered: usize,
    pub waits: i64,
    pub halt: Option<Halt>,
}

impl Force {
    pub fn hex(&self) -> Hex {
        self.route[self.entered]
    }

    pub fn goal(&self) -> Hex {
        self.route[self.route.len() - 1]
    }
}

/// All that the war phase keeps from one step to the next.
#[derive(Default)]
pub struct WarState {
    pub ground: Battleground,
    /// Every unit that stands in a hex, in order of realm and then name.
    pub troops: Vec<Troop>,
    pub forces: Vec<Force>,
    /// Each hex that has had a battle this month, paired with each realm that fought there.
    pub fought: FxHashSet<(Hex, RealmId)>,
    /// The hexes whose buildings have lost a battle this month, and so fight no more (W8).
    pub fallen_walls: FxHashSet<Hex>,
    /// The buildings that the month's gold won't cover, in sorted order, for each realm that is at war.
    unpaid: FxHashMap<RealmId, Vec<(Hex, BuildingTypeId)>>,
}

/// The indices of the troops that have fit men in each hex, in order of realm and then name.
pub type Stacks = BTreeMap<Hex, Vec<usize>>;

/// The hexes that were sacked this month, each with the realm that sacked it.
pub type Sacks = BTreeSet<(Hex, RealmId)>;

impl WarState {
    pub fn muster(turn: &mut Turn, ground: Battleground) -> Self {
        let mut war = Self { ground, ..Self::default() };
        for realm in turn.state.realms.ids() {
            let mut marches = std::mem::take(&mut turn.agendas[realm].marches);
            let mut forces = BTreeMap::new();
            let realm_state = &turn.state.realms[realm];
            for (index, unit) in realm_state.units.iter().enumerate() {
                let Some(hex) = realm_state.station(unit) else { continue };
                // A March is dropped if the unit has left its starting hex, as when that hex was traded away.
                let march = marches.remove(&unit.name).filter(|march| march.route.hexes[0] == hex);
                let force = march.map(|march| war.join_force(march, &mut forces, (realm, unit), turn));
                let began_in_friendly_land = war.ground.at(hex, realm, turn).is_friendly();
                war.troops.push(Troop {
                    realm,
                    index,
                    hex,
                    force,
                    began_in_friendly_land,
                    ..Troop::default()
                });
            }
            let has_buildings = || turn.state.owned(realm).any(|land| !land.buildings.is_empty());
            if turn.diplomacy.enemies_of(realm).next().is_some() && has_buildings() {
                let income = production::tax_of(turn, realm);
                war.unpaid.insert(realm, upkeep::will_go_unpaid(turn, realm, income));
            }
        }
        war
    }

    /// Puts the troop that is about to be added into the force with its route and aim, and returns that force's index.
    fn join_force(
        &mut self,
        march: AcceptedMarch,
        forces: &mut BTreeMap<(Vec<Hex>, Aim), usize>,
        (realm, unit): (RealmId, &Unit),
        turn: &Turn,
    ) -> usize {
        let AcceptedMarch { route: MarchRoute { hexes: ref route, .. }, aim, .. } = march;
        let speed = turn.rules.troop_types[unit.kind].speed();
        let index = *forces.entry((route.clone(), aim)).or_insert_with(|| {
            self.forces.push(Force {
                realm,
                route: route.clone(),
                aim,
                speed_left: speed,
                ..Force::default()
            });
            self.forces.len() - 1
        });
        let force = &mut self.forces[index];
        force.speed_left = force.speed_left.min(speed);
        force.has_a_levy |= unit.duty.is_levy();
        force.members.push((self.troops.len(), march));
        index
    }

    pub fn stacks(&self, turn: &Turn) -> Stacks {
        let mut stacks = Stacks::new();
        for (index, troop) in self.troops.iter().enumerate().filter(|(_, troop)| troop.fit(turn) > 0) {
            stacks.entry(troop.hex).or_default().push(index);
        }
        stacks
    }

    /// Splits a list of troop indices, which must be in order of realm, into one slice for each realm.
    pub fn by_realm<'a>(&'a self, troops: &'a [usize]) -> impl Iterator<Item = (RealmId, &'a [usize])> {
        let runs = troops.chunk_by(|&one, &next| self.troops[one].realm == self.troops[next].realm);
        runs.map(|run| (self.troops[run[0]].realm, run))
    }

    pub fn strength(&self, troops: impl IntoIterator<Item = usize>, turn: &Turn) -> Exact {
        troops.into_iter().map(|troop| self.troops[troop].strength(turn)).sum()
    }

    /// Returns the realm that a hex's buildings fight for, with their Attack and Defence, if they fight at all (W8).
    pub fn walls(&self, hex: Hex, turn: &Turn) -> Option<(RealmId, [Exact; 2])> {
        let land = turn.state.map.get(hex)?;
        if land.buildings.is_empty() || self.fallen_walls.contains(&hex) {
            return None;
        }
        let (realm, unpaid) = land.controller().and_then(|realm| Some((realm, self.unpaid.get(&realm)?)))?;
        let power = |role| {
            let paid = land.finished_buildings().filter(|it| unpaid.binary_search(&(hex, it.kind)).is_err());
            power::of_buildings(&turn.state.realms[realm], paid, role, turn.rules)
        };
        Some((realm, [Role::Attacking, Role::Defending].map(power)))
    }

    /// Returns the units with wounded that began the month in own or allied land and have had no battle (W11).
    pub fn rested(&self, turn: &Turn) -> Vec<(RealmId, Name)> {
        let rested = self.troops.iter().filter(|troop| troop.began_in_friendly_land && !troop.has_fought);
        let wounded = rested.filter(|troop| troop.unit(turn).wounded > 0);
        wounded.map(|troop| (troop.realm, troop.unit(turn).name.clone())).collect()
    }
}

impl Turn<'_> {
    /// Records a march, battle, retreat, sack or conquest, so that the maps can draw it.
    pub(super) fn note_deed(
        &mut self,
        realm: RealmId,
        deed: Deed,
        hexes: Vec<Hex>,
        against: Option<RealmId>,
    ) {
        if self.keeps_records {
            let name = |realm: RealmId| self.state.realms[realm].name.clone();
            let against = against.map(name);
            let manoeuvre = Manoeuvre { realm: name(realm), deed, hexes, against, ..Default::default() };
            self.state.manoeuvres.push(manoeuvre);
        }
    }
}

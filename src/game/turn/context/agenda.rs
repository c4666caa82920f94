//! What one phase leaves for a later one. None of it outlives the month (G8).

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::base::{BuildingTypeId, Hex, Hundredths, Morale, Name, OrderTypeId, RealmId, RowId, Stocks};
use crate::game::knowledge::KnownGround;
use crate::game::rules::Stance;
use crate::game::state::{ActiveEffect, State};
use crate::game::turn::log::{Grievance, Party};
use crate::game::turn::orders::common::Quota;
use crate::game::turn::war::routing::{Marching, Remainder};

/// A realm's accepted orders that take effect later in the month.
#[derive(Default)]
pub struct Agenda {
    /// How many hexes roll for Growth and Decline, fixed as the month begins (N3).
    pub growth_hexes: i64,
    pub investments: Vec<(RowId, i64)>,
    /// The ships that have unloaded here this month (R1).
    pub in_harbour: Vec<Name>,
    /// The levied men of each hex who have died this month (T2).
    pub fallen_levies: BTreeMap<Hex, i64>,
    pub gains: Vec<Placement>,
    pub losses: Vec<Placement>,
    pub answers: Vec<Answer>,
    pub adventure: Option<RowId>,
    /// How many times each of the referee's own orders has been given (K1).
    pub times_given: FxHashMap<OrderTypeId, i64>,
    pub attempts: Vec<Attempt>,
    pub expeditions: Vec<Expedition>,
    /// The realms on which it has declared war this month.
    pub declared_on: Vec<RealmId>,
    /// If it has a March: what it knew of the ground as the month began, and the hexes that it had then, by number.
    pub known_ground: KnownGround,
    pub old_hexes: Vec<Hex>,
    /// By unit.
    pub marches: BTreeMap<Name, Marching>,
    /// The row of each March that was accepted with a number of men, and the unit that those men now are.
    pub counted_marches: Vec<(RowId, Name)>,
    pub remainders: Vec<Remainder>,
    /// The hexes that its explorers or spies have looked into.
    pub scouted: Vec<Hex>,
    /// Of each unit that is too far out to feed itself (W16).
    pub supply: BTreeMap<Name, Supply>,

    /// Of each inhabited, controlled hex, which eats its own first (E3).
    pub harvests: Vec<(Hex, i64)>,
    /// The buildings whose Each month has begun, and those of them that will go unpaid. Both are sorted.
    pub works: Vec<(Hex, BuildingTypeId)>,
    pub idle_works: Vec<(Hex, BuildingTypeId)>,
    /// Sorted.
    pub unpaid_buildings: Vec<(Hex, BuildingTypeId)>,
}

impl Agenda {
    pub fn new(state: &State, realm: RealmId) -> Self {
        let is_inhabited = state.controlled(realm).any(|land| land.families.get() > 0);
        let growth_hexes = if is_inhabited { state.controlled(realm).count() as i64 } else { 0 };
        Self { growth_hexes, ..Self::default() }
    }

    /// A unit has lost more men than it had at home. The last to be sent out are the first lost.
    pub fn thin_parties(&mut self, unit: &Name, mut lost: i64) {
        let parties = self.expeditions.iter_mut().rev().flat_map(|sent| match &mut sent.errand {
            Errand::Attack { parties, .. } => parties.as_mut_slice(),
            Errand::Explore { party, .. } => std::slice::from_mut(party),
            Errand::HireExplorer | Errand::Survey => &mut [],
        });
        for party in parties.filter(|party| party.unit == *unit) {
            let part = party.men.min(lost);
            (party.men, lost) = (party.men - part, lost - part);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Supply {
    Line,
    CutOff,
}

/// A Gain or Lose order.
pub struct Placement {
    pub source: RowId,
    pub hex: Hex,
    pub families: Quota,
}

/// A Resolve order, for one event.
#[derive(Default)]
pub struct Answer {
    pub source: RowId,
    pub event: Name,
    pub gold: i64,
    pub unit: Option<Name>,
    pub choice: Option<Name>,
}

/// One of the referee's own orders that is to be rolled for (K2).
pub struct Attempt {
    pub source: RowId,
    pub kind: OrderTypeId,
    pub hex: Option<Hex>,
    pub unit: Option<Name>,
    pub times: i64,
}

pub struct Expedition {
    pub source: RowId,
    pub hex: Hex,
    pub errand: Errand,
}

pub enum Errand {
    /// With no feature, the target is the realm's own rebels.
    Attack {
        feature: Option<Name>,
        parties: Vec<Party>,
    },
    Explore {
        party: Party,
        stance: Stance,
    },
    HireExplorer,
    Survey,
}

impl Errand {
    /// Lowest first, so that a threat can be cleared and its hex surveyed in one month (X8).
    pub fn rank(&self) -> u8 {
        match self {
            Self::Attack { .. } => 0,
            Self::Explore { .. } => 1,
            Self::HireExplorer => 2,
            Self::Survey => 3,
        }
    }
}

/// What has befallen a hex this month.
#[derive(Default)]
pub struct HexMarks {
    pub began_unstable: bool,
    pub gave_boon: bool,
    pub levy_disbanded: bool,
    pub is_unfed: bool,
    pub is_occupied: bool,
    /// Something short of a grievance keeps this from being a good month (M3).
    pub is_blemished: bool,
    pub bad_events: i64,
    pub grievances: Vec<Grievance>,
}

impl HexMarks {
    pub fn at_start(state: &State) -> FxHashMap<Hex, Self> {
        let lands = state.realms.ids().flat_map(|realm| state.owned(realm));
        let unstable = lands.filter(|land| land.morale == Some(Morale::Unstable));
        unstable.map(|land| (land.hex, Self { began_unstable: true, ..Self::default() })).collect()
    }
}

/// A realm's month in figures.
#[derive(Clone, Debug, Default)]
pub struct Accounts {
    /// Once the Calendar has had its way.
    pub to_spend: Stocks,
    /// What the month and its buildings then lend it, if records are kept.
    pub lent: Vec<ActiveEffect>,
    pub tax: i64,
    pub harvest: i64,
    pub resource: i64,
    /// Gold due for garrison and buildings, paid or not.
    pub upkeep: i64,
    pub lost_to_bandits: i64,
    /// Subsistence needed by families and mercenaries, eaten or not.
    pub food_needed: i64,
    pub unfed_hexes: i64,
    pub unpaid_units: i64,
    pub rebellions: i64,
    pub defence: Hundredths,
    pub defence_needed: i64,
    pub growth: i64,
    pub decline: i64,
}

impl Accounts {
    pub fn is_defence_thin(&self) -> bool {
        self.defence < Hundredths::whole(self.defence_needed)
    }
}

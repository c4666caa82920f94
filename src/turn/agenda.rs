//! What one phase leaves for a later one. None of it outlives the month (G8).

use rustc_hash::FxHashMap;

use super::log::{Grievance, Party};
use super::ordering::Quota;
use crate::base::{BuildingTypeId, Hex, Hundredths, Morale, Name, RealmId, RowId};
use crate::rules::Stance;
use crate::state::State;

/// A realm's accepted orders that take effect later in the month.
#[derive(Default)]
pub struct Agenda {
    /// How many hexes roll for Growth and Decline, fixed as the month begins (N3).
    pub growth_hexes: i64,
    pub investments: Vec<(RowId, i64)>,
    pub gains: Vec<Placement>,
    pub losses: Vec<Placement>,
    pub answers: Vec<Answer>,
    pub adventure: Option<RowId>,
    pub expeditions: Vec<Expedition>,

    /// Of each inhabited, controlled hex, which eats its own first (E3).
    pub harvests: Vec<(Hex, i64)>,
    /// Sorted.
    pub unpaid_buildings: Vec<(Hex, BuildingTypeId)>,
}

impl Agenda {
    pub fn new(state: &State, realm: RealmId) -> Self {
        let is_inhabited = state.controlled(realm).any(|land| land.families.get() > 0);
        let growth_hexes = if is_inhabited { state.controlled(realm).count() as i64 } else { 0 };
        Self { growth_hexes, ..Self::default() }
    }
}

/// A Gain or Lose order.
pub struct Placement {
    pub source: RowId,
    pub hex: Hex,
    pub families: Quota,
}

/// A Resolve order, for one event.
pub struct Answer {
    pub source: RowId,
    pub event: Name,
    pub gold: i64,
    pub with_troops: bool,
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
pub struct Marks {
    pub began_unstable: bool,
    pub gave_boon: bool,
    pub levy_disbanded: bool,
    pub is_unfed: bool,
    /// Something short of a grievance keeps this from being a good month (M3).
    pub is_blemished: bool,
    pub bad_events: i64,
    pub grievances: Vec<Grievance>,
}

impl Marks {
    pub fn at_start(state: &State) -> FxHashMap<Hex, Self> {
        let lands = state.realms.ids().flat_map(|realm| state.owned(realm));
        let unstable = lands.filter(|land| land.morale == Some(Morale::Unstable));
        unstable.map(|land| (land.hex, Self { began_unstable: true, ..Self::default() })).collect()
    }
}

/// A realm's month in figures.
#[derive(Clone, Debug, Default)]
pub struct Accounts {
    pub tax: i64,
    pub harvest: i64,
    pub resource: i64,
    /// Gold due for garrison and buildings, paid or not.
    pub upkeep: i64,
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

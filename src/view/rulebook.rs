//! The rules that a player may read: all but the Topics, the Event tables and what lies behind them.

use crate::base::{BuildingTypeId, List, TemperamentId, TroopTypeId};
use crate::rules::{BuildingType, Equipment, Modifiers, Rules, Searching, Settings, Temperament, TroopType};

pub struct Rulebook {
    pub settings: Settings,
    pub modifiers: Modifiers,
    pub equipment: Vec<Equipment>,
    pub searching: [Searching; 3],
    pub temperaments: List<TemperamentId, Temperament>,
    pub troop_types: List<TroopTypeId, TroopType>,
    pub building_types: List<BuildingTypeId, BuildingType>,
}

impl Rulebook {
    pub(super) fn of(rules: &Rules) -> Self {
        Self {
            // It is the Difficulty of every event that states none.
            settings: Settings { default_difficulty: 0, ..rules.settings.clone() },
            modifiers: rules.modifiers.clone(),
            equipment: rules.equipment.clone(),
            searching: rules.searching.clone(),
            temperaments: rules.temperaments.clone(),
            troop_types: rules.troop_types.clone(),
            building_types: rules.building_types.clone(),
        }
    }
}

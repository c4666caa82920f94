//! The campaign's own rule numbers and tables. Their defaults live in `templates/`.

mod consequence;
mod modifiers;
mod months;
mod settings;
mod tables;
mod terrain;

pub use consequence::{Amount, Consequence, Consequences, Effect, Step};
pub use modifiers::{Band, Modifiers, Quality, Rarity, Size};
pub use months::CalendarMonth;
pub use settings::{Oversize, Settings};
pub use tables::{
    BuildingType, Equipment, EventCard, EventTable, Field, Searcher, Searching, Stance, Story, Temperament,
    Topic, TroopType, Visibility, Weight,
};
pub use terrain::{Terrain, Yield};

use crate::base::{BuildingTypeId, List, Name, TemperamentId, TerrainId, TopicId, TroopTypeId};

/// Every list is sorted by name.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub settings: Settings,
    /// From the first month of the year.
    pub months: Vec<CalendarMonth>,
    pub modifiers: Modifiers,
    pub equipment: Vec<Equipment>,
    /// One row for each [`Searcher`], in its order.
    pub searching: [Searching; 3],
    pub temperaments: List<TemperamentId, Temperament>,
    pub terrain: List<TerrainId, Terrain>,
    pub troop_types: List<TroopTypeId, TroopType>,
    /// The types that levies and mercenaries are made of.
    pub peasants: TroopTypeId,
    pub infantry: TroopTypeId,
    pub cavalry: TroopTypeId,
    pub building_types: List<BuildingTypeId, BuildingType>,
    pub topics: List<TopicId, Topic>,
    pub events: Vec<EventCard>,
}

impl Rules {
    pub fn listed(&self, item: &Name) -> Option<&Equipment> {
        let place = self.equipment.binary_search_by(|listed| listed.item.cmp(item));
        place.ok().map(|place| &self.equipment[place])
    }

    pub fn searching(&self, troops: TroopTypeId) -> &Searching {
        &self.searching[self.troop_types[troops].searches_as as usize]
    }

    pub fn event_table(&self, table: EventTable) -> impl Iterator<Item = &EventCard> {
        self.events.iter().filter(move |card| card.table == table)
    }
}

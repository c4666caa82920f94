//! The campaign's own rule numbers and tables. Their defaults live in `templates/`.

mod effect;
mod events;
mod language;
mod modifiers;
mod months;
mod names;
mod order_types;
mod settings;
mod tables;
mod terrain;

pub use effect::Effect;
pub use events::{Endings, EventCard, EventChoice, EventTable, Story};
pub use language::{Amount, Consequence, Consequences, Price, Scale, Shift, Step, Term, Thing};
pub use modifiers::{Band, Modifiers, Quality, Rarity, Size};
pub use months::CalendarMonth;
pub use names::Named;
pub use order_types::{OrderType, Reach};
pub use settings::{Oversize, Settings, Standings};
pub use tables::{
    BuildingType, Equipment, Field, Level, Searcher, Searching, Stance, Temperament, Topic, TroopType,
    Visibility, Weight,
};
pub use terrain::{Tendency, Terrain, Yield, going};

use crate::base::{
    BuildingTypeId, List, Month, Name, OrderTypeId, TemperamentId, TerrainId, TopicId, TroopTypeId, Word,
};

/// Every list is sorted by name.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub settings: Settings,
    /// From the first month of the year.
    pub months: Vec<CalendarMonth>,
    pub modifiers: Modifiers,
    pub equipment: Vec<Equipment>,
    /// By number. With none, treasure is of no use.
    pub levels: Vec<Level>,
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
    pub order_types: List<OrderTypeId, OrderType>,
    /// By title, and then table.
    pub events: Vec<EventCard>,
    /// By title, and then choice.
    pub choices: Vec<EventChoice>,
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
        self.events.iter().filter(move |card| card.table.is(table.word()) && !card.is_left_out)
    }

    pub fn choices_for<'a>(&'a self, title: &Name) -> impl Iterator<Item = &'a EventChoice> + use<'a> {
        let from = &self.choices[self.choices.partition_point(|choice| choice.title < *title)..];
        from[..from.partition_point(|choice| choice.title == *title)]
            .iter()
            .filter(|choice| !choice.is_left_out)
    }

    pub fn month(&self, month: Month) -> Option<&CalendarMonth> {
        self.months.get(usize::from(month.number).checked_sub(1)?)
    }

    /// Those that have a topic: the published ones first, and then by name.
    pub fn fields(&self) -> Vec<&Name> {
        let mut fields: Vec<&Name> = self.topics.iter().map(|topic| &topic.field).collect();
        fields.sort_by_key(|&field| {
            (Field::ALL.iter().position(|it| field.is(it.word())).unwrap_or(usize::MAX), field)
        });
        fields.dedup();
        fields
    }
}

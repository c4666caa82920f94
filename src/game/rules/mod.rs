//! The rules are a campaign's own settings and tables, which the referee may edit. Their defaults are in `templates/`.

mod condition_names;
mod disclosure;
mod effect;
mod events;
mod language;
mod modifiers;
mod names;
mod order_types;
mod settings;
mod tables;
mod terrain;

pub use disclosure::Disclosure;
pub use effect::Effect;
pub use events::{Endings, EventCard, EventChoice, EventStory, EventTable};
pub use language::{
    Alternatives, Amount, Condition, Conditions, Consequence, Consequences, HexTest, Price, Scale, Shift,
    Step, Term, Test, Thing,
};
pub use modifiers::{Band, Modifiers, Quality, Rarity, Size};
pub use names::Named;
pub use order_types::{OrderType, Reach};
pub use settings::{Oversize, Settings, Standings};
pub use tables::{
    BuildingType, CalendarMonth, Equipment, Field, Level, Searcher, Searching, Stance, Temperament, Topic,
    TroopType, Visibility, Weight,
};
pub use terrain::{Tendency, Terrain, Yield, going};

use crate::base::{
    BuildingTypeId, List, Month, Name, OrderTypeId, TemperamentId, TerrainId, TopicId, TroopTypeId, Word,
};

/// A campaign's settings and rule tables. Each list is sorted by name, unless its comment gives another order.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub settings: Settings,
    /// The rows of the Calendar, starting from the first month of the year.
    pub months: Vec<CalendarMonth>,
    pub modifiers: Modifiers,
    pub equipment: Vec<Equipment>,
    /// The levels that a corporation can reach, sorted by number. If there are none, treasure is of no use.
    pub levels: Vec<Level>,
    /// The chances on an expedition for each [`Searcher`], in the order of that enum.
    pub searching: [Searching; 3],
    pub temperaments: List<TemperamentId, Temperament>,
    pub terrain: List<TerrainId, Terrain>,
    pub troop_types: List<TroopTypeId, TroopType>,
    /// The troop type of levies. Mercenaries are of the `infantry` type, or the `cavalry` type if mounted.
    pub peasants: TroopTypeId,
    pub infantry: TroopTypeId,
    pub cavalry: TroopTypeId,
    pub building_types: List<BuildingTypeId, BuildingType>,
    pub topics: List<TopicId, Topic>,
    pub order_types: List<OrderTypeId, OrderType>,
    /// The rows of Event tables, sorted by title and then by table.
    pub events: Vec<EventCard>,
    /// The rows of Event choices, sorted by title and then by the choice's name.
    pub choices: Vec<EventChoice>,
}

impl Rules {
    pub fn listed(&self, item: &Name) -> Option<&Equipment> {
        let place = self.equipment.binary_search_by(|listed| listed.item.cmp(item));
        place.ok().map(|place| &self.equipment[place])
    }

    /// Returns the referee's own counts, which are the items that are marked as not cargo (K4).
    pub fn counts(&self) -> impl Iterator<Item = &Name> {
        self.equipment.iter().filter(|listed| listed.is_a_count).map(|listed| &listed.item)
    }

    pub fn is_a_count(&self, item: &Name) -> bool {
        self.listed(item).is_some_and(|listed| listed.is_a_count)
    }

    /// Lists the consequences in every cell of the rule sheets.
    pub fn consequences(&self) -> impl Iterator<Item = &Consequences> {
        let of_events = self.events.iter().map(|card| &card.story.endings);
        let endings = of_events
            .chain(self.choices.iter().map(|it| &it.endings))
            .chain(self.order_types.iter().map(|it| &it.endings));
        endings
            .flat_map(Endings::both)
            .chain(self.months.iter().map(|month| &month.each_month))
            .chain(self.equipment.iter().map(|listed| &listed.when_used))
            .chain(self.building_types.iter().flat_map(|plan| [&plan.when_built, &plan.each_month]))
            .chain(self.topics.iter().map(|topic| &topic.reward))
    }

    /// Lists the conditions in every Only if cell.
    pub fn conditions(&self) -> impl Iterator<Item = &Conditions> {
        let of_events = self.events.iter().map(|card| &card.only_if);
        of_events
            .chain(self.choices.iter().map(|choice| &choice.only_if))
            .chain(self.order_types.iter().map(|kind| &kind.only_if))
            .chain(self.building_types.iter().map(|plan| &plan.only_if))
            .chain(self.troop_types.iter().map(|kind| &kind.only_if))
            .chain(self.topics.iter().map(|topic| &topic.only_if))
    }

    pub fn searching(&self, troops: TroopTypeId) -> &Searching {
        &self.searching[self.troop_types[troops].searches_as as usize]
    }

    pub fn event_table(&self, table: EventTable) -> impl Iterator<Item = &EventCard> {
        self.events.iter().filter(move |card| card.table.is(table.word()) && !card.is_left_out)
    }

    pub fn choices_for<'a>(&'a self, title: &Name) -> impl Iterator<Item = &'a EventChoice> + use<'a> {
        let from = &self.choices[self.choices.partition_point(|choice| choice.title < *title)..];
        let of_title = &from[..from.partition_point(|choice| choice.title == *title)];
        of_title.iter().filter(|choice| !choice.is_left_out)
    }

    pub fn month(&self, month: Month) -> Option<&CalendarMonth> {
        self.months.get(usize::from(month.number).checked_sub(1)?)
    }

    /// Returns the fields of research that have a topic: the published fields first, and then the rest by name.
    pub fn fields(&self) -> Vec<&Name> {
        let mut fields: Vec<&Name> = self.topics.iter().map(|topic| &topic.field).collect();
        fields.sort_by_key(|&field| {
            (Field::ALL.iter().position(|it| field.is(it.word())).unwrap_or(usize::MAX), field)
        });
        fields.dedup();
        fields
    }
}

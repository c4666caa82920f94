//! These types hold a realm, with its effects, stores, knowledge and research.

use super::event::{Event, PastEvent};
use super::land::{Attitude, Land};
use super::offer::Ware;
use super::steward::Stewardship;
use super::tally::Tally;
use super::threat_size::ThreatSize;
use super::unit::{Traits, Unit};
use super::war::Sighted;
use crate::base::{
    BuildingTypeId, Exact, Hex, Hundredths, Month, Name, RowId, Stock, Stocks, Text, TopicId, Ways, words,
};
use crate::game::rules::{Effect, Quality, Rules, Settings};

#[derive(Clone, Debug, Default)]
pub struct Realm {
    pub row: RowId,
    pub name: Name,
    pub player: Option<Name>,
    pub email: Text,
    /// The name of whoever rules the realm in the story, which may be blank.
    pub ruler: Name,
    pub capital: Option<Hex>,
    pub gold: Tally,
    pub subsistence: Tally,
    pub resource: Tally,
    /// The families in all the realm's hexes. Rebellious hexes count, so that a rebellion doesn't unbalance the ledger.
    pub families: Tally,
    pub own_morale_rating: i64,
    /// The number of months for which the realm can neither declare war nor have war declared on it (W2).
    pub safe_for: i64,
    pub stewardship: Stewardship,
    pub threats_cleared: i64,
    /// The Renown that consequences have given the realm, less what they have taken (S4).
    pub renown_granted: i64,
    /// The number of hexes that were conquered from the realm and that it has not yet made up, which it may do free (O11).
    pub hexes_lost: i64,
    /// The realm's Renown as last month ended, by which the Gazette ranks it (S4). History stores it.
    pub last_renown: Option<i64>,
    /// The hexes that the realm owns, in order of number.
    pub hexes: Vec<Hex>,

    /// The realm's units, sorted by name.
    pub units: Vec<Unit>,
    pub effects: Vec<ActiveEffect>,
    pub stores: Vec<Stored>,
    pub events: Vec<Event>,
    /// The events that the realm has had, sorted by title.
    pub past_events: Vec<PastEvent>,
    /// What the realm has learnt of hexes and their features, sorted by hex and then by feature.
    pub knowledge: Vec<Knowledge>,
    /// Where the realm last saw other realms' troops, sorted by hex and then by realm.
    pub sightings: Vec<Sighted>,
    /// The topics that the realm is funding or has discovered, sorted by topic.
    pub research: Vec<TopicProgress>,
    /// Whether this stands for a foreign realm in one player's `KnownWorld`. If so, its empty fields mean "unknown".
    pub is_foreign: bool,
}

impl Realm {
    /// Whether a player or a steward plays the realm. Any other is the referee's own, and may be a secret.
    pub fn is_a_contender(&self) -> bool {
        self.player.is_some() || self.stewardship.steward.is_some()
    }

    /// Returns the realm's name with any Ruler's, as in "Avalon under Queen Maud".
    pub fn with_its_ruler(&self) -> String {
        if self.ruler.key().is_empty() {
            self.name.to_string()
        } else {
            format!("{} under {}", self.name, self.ruler)
        }
    }

    pub fn stock(&self, stock: Stock) -> i64 {
        self.stocks()[stock]
    }

    pub fn stocks(&self) -> Stocks {
        let Self { gold, subsistence, resource, families, .. } = *self;
        Stocks { gold, subsistence, resource, families }.map(Tally::get)
    }

    /// Returns how much of the ware the realm has. An item is counted at all its qualities together.
    pub fn holds(&self, ware: &Ware) -> i64 {
        match ware {
            Ware::Stock(stock) => self.stock(*stock),
            Ware::Item(item) => {
                self.stores.iter().filter(|stored| stored.item == *item).map(|stored| stored.amount).sum()
            }
        }
    }

    /// Returns the total amount of one kind of effect that is running on the whole realm.
    pub fn effect(&self, effect: Effect) -> Hundredths {
        let applies =
            |it: &&ActiveEffect| it.effect == effect && (it.hex.is_none() || !effect.can_be_local());
        self.effects.iter().filter(applies).map(|active| active.amount).sum()
    }

    /// Returns the total amount of each of these effects on what a hex yields, counting those on the whole realm.
    pub fn effects_on<const N: usize>(&self, land: &Land, effects: [Effect; N]) -> [Hundredths; N] {
        let mut sums = [Hundredths::ZERO; N];
        for active in self.effects.iter().filter(|active| active.hex.is_none_or(|hex| hex == land.hex)) {
            if let Some(place) = effects.iter().position(|&effect| effect == active.effect) {
                sums[place] = sums[place] + active.amount_among(land.families.get());
            }
        }
        sums
    }

    /// Returns the gold that one more hex costs the realm, if it gains `earlier` others first (O10).
    pub fn land_price(&self, earlier: usize, settings: &Settings) -> i64 {
        settings.land_price(self.hexes.len(), self.hexes_lost, earlier)
    }

    /// Returns the gold that it costs to keep a conquered hex, which is half of what any other would cost (O10).
    pub fn conquest_price(&self, earlier: usize, settings: &Settings) -> i64 {
        self.land_price(earlier, settings) / 2
    }

    /// Counts a hex that the realm has just gained as making up for one that it has lost, if it has lost any (O11).
    pub fn make_up_a_hex(&mut self) {
        self.hexes_lost = (self.hexes_lost - 1).max(0);
    }

    /// Returns the realm's own morale rating plus every effect on it, rounded down (M8).
    pub fn morale_rating(&self) -> i64 {
        (Exact::from(self.effect(Effect::MoraleRating)) + self.own_morale_rating).floor()
    }

    /// Returns the unit's traits with every running effect on them applied, but for those of its arms.
    pub fn traits_of(&self, unit: &Unit) -> Traits {
        let is_on_it = |it: &&ActiveEffect| {
            it.effect.is_of_a_unit()
                && !it.is_an_arm()
                && it.unit.as_ref().is_none_or(|name| *name == unit.name)
        };
        let on_it = || self.effects.iter().filter(is_on_it);
        if on_it().next().is_none() {
            return unit.traits;
        }
        let sum = |effect| on_it().filter(|active| active.effect == effect).map(|active| active.amount).sum();
        Effect::OF_A_UNIT.into_iter().fold(unit.traits, |traits, effect| traits.raised(effect, sum(effect)))
    }

    /// Returns what the best of a unit's arms adds to one of its traits, since arms of one kind don't add up (R5).
    pub fn best_arm(&self, unit: &Unit, effect: Effect) -> Hundredths {
        let is_its = |it: &&ActiveEffect| {
            it.effect == effect && it.is_an_arm() && it.unit.as_ref() == Some(&unit.name)
        };
        self.effects
            .iter()
            .filter(is_its)
            .map(|arm| arm.amount_among(unit.all_men()))
            .max()
            .unwrap_or_default()
    }

    /// Returns the unit's points, each of which adds `Power per point` to its power in a fight (X4).
    pub fn points_of(&self, unit: &Unit) -> Hundredths {
        if self.effects.iter().all(|active| !active.effect.is_of_a_unit()) {
            return Hundredths::whole(unit.traits.points());
        }
        let arms = Effect::OF_A_UNIT.into_iter().map(|effect| self.best_arm(unit, effect));
        Hundredths::whole(self.traits_of(unit).points()) + arms.sum()
    }

    /// Returns the longest-lasting effect that still runs from equipping this unit or hex with the item (R4).
    pub fn use_of(&self, item: &Name, unit: Option<&Name>, hex: Option<Hex>) -> Option<&ActiveEffect> {
        let is_there = |active: &ActiveEffect| match (&active.unit, active.hex) {
            (Some(equipped), _) => Some(equipped) == unit,
            (None, equipped) => equipped.is_none() || equipped == hex,
        };
        let from_item = self.effects.iter().filter(|it| is_there(it) && item.is_spelt(&it.source));
        from_item.max_by_key(|it| it.months_left.unwrap_or(i64::MAX))
    }

    pub fn progress(&self, topic: TopicId) -> Option<Progress> {
        let place = self.research.binary_search_by_key(&topic, |row| row.topic).ok()?;
        Some(self.research[place].status)
    }

    /// Returns the topic that the realm is funding in this field, if there is one (B2).
    pub fn under_way(&self, field: &Name, rules: &Rules) -> Option<&TopicProgress> {
        let mut funded = self.research.iter().filter(|row| row.status == Progress::Funding);
        funded.find(|row| rules.topics[row.topic].field == *field)
    }

    /// Returns the topics in this field that the realm has not begun, and whose prerequisites it has discovered.
    pub fn topics_within_reach(&self, field: &Name, rules: &Rules) -> impl Iterator<Item = TopicId> {
        let is_known = |&need: &TopicId| self.progress(need) == Some(Progress::Discovered);
        let in_field = rules.topics.entries().filter(move |(_, topic)| topic.field == *field);
        in_field
            .filter(move |&(id, topic)| self.progress(id).is_none() && topic.needs.iter().all(is_known))
            .map(|(id, _)| id)
    }

    pub fn drop_effects_of_lost_units(&mut self) {
        let is_there = |name: &Name| self.units.binary_search_by(|unit| unit.name.cmp(name)).is_ok();
        self.effects
            .retain(|active| !active.effect.is_of_a_unit() || active.unit.as_ref().is_none_or(is_there));
    }

    pub fn unit(&self, name: &Name) -> Option<&Unit> {
        self.find_unit(name).ok().map(|place| &self.units[place])
    }

    pub fn unit_mut(&mut self, name: &Name) -> Option<&mut Unit> {
        self.find_unit(name).ok().map(|place| &mut self.units[place])
    }

    fn find_unit(&self, name: &Name) -> Result<usize, usize> {
        self.units.binary_search_by(|unit| unit.name.cmp(name))
    }

    /// Returns the hex in which the unit stands (W7). It is `None` in a colony that has not yet been founded.
    pub fn station(&self, unit: &Unit) -> Option<Hex> {
        unit.hex.or(unit.home).or(self.capital)
    }

    pub fn enlist(&mut self, unit: Unit) {
        let place = self.units.partition_point(|other| other.name < unit.name);
        self.units.insert(place, unit);
    }

    pub fn levies_of(&self, hex: Hex) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.is_levy_of(hex))
    }

    pub fn open_events(&self) -> Vec<&Event> {
        let mut events = self.open_events_called(None);
        events.sort_by_key(|event| event.place_in_list());
        events
    }

    /// Returns the open events that a Resolve order's Detail means. A blank Detail means them all. Any other means the
    /// event with that id, or else every event with that title.
    pub fn open_events_called(&self, named: Option<&Name>) -> Vec<&Event> {
        let open = || self.events.iter().filter(|event| event.is_open());
        match open().find(|event| Some(&event.id) == named) {
            Some(event) => vec![event],
            None => open().filter(|event| named.is_none() || event.title.as_ref() == named).collect(),
        }
    }

    /// Returns the open events that a Resolve order's Detail answers, and any choice that follows a colon (V4). Each
    /// colon is tried in turn, since a title may have one of its own.
    pub fn answered_by(&self, detail: Option<&Name>) -> (Vec<&Event>, Option<Name>) {
        let whole = self.open_events_called(detail);
        let typed = if whole.is_empty() { detail.map_or("", Name::as_str) } else { "" };
        let mut splits = typed.rmatch_indices(':').map(|(colon, _)| {
            let choice = Some(Name::new(&typed[colon + 1..])).filter(|choice| !choice.key().is_empty());
            (self.open_events_called(Some(&Name::new(&typed[..colon]))), choice)
        });
        splits.find(|(events, _)| !events.is_empty()).unwrap_or((whole, None))
    }

    /// Returns what was last reported to the realm about a hex, or about one of its features.
    pub fn report(&self, hex: Hex, feature: Option<&Name>) -> Option<&Knowledge> {
        self.find_report(hex, feature).ok().map(|place| &self.knowledge[place])
    }

    pub fn has_surveyed(&self, hex: Hex) -> bool {
        self.report(hex, None).is_some_and(|known| known.status == Sighting::Surveyed)
    }

    /// Returns the realm's report on a hex or feature for editing, and first adds one at `status` if there is none.
    pub fn report_mut(&mut self, hex: Hex, feature: Option<&Name>, status: Sighting) -> &mut Knowledge {
        let place = self.find_report(hex, feature).unwrap_or_else(|place| {
            let report = Knowledge { hex, feature: feature.cloned(), status, ..Knowledge::default() };
            self.knowledge.insert(place, report);
            place
        });
        &mut self.knowledge[place]
    }

    fn find_report(&self, hex: Hex, feature: Option<&Name>) -> Result<usize, usize> {
        self.knowledge.binary_search_by(|known| (known.hex, known.feature.as_ref()).cmp(&(hex, feature)))
    }
}

/// A raising or lowering that is running on a realm, a hex or a unit. It is a row of the Effects sheet.
#[derive(Clone, Debug, Default)]
pub struct ActiveEffect {
    pub row: RowId,
    pub hex: Option<Hex>,
    pub effect: Effect,
    pub amount: Hundredths,
    /// The months for which the effect still runs. `None` means for ever.
    pub months_left: Option<i64>,
    pub source: Text,
    /// The unit that an effect on troops applies to. `None` means every unit.
    pub unit: Option<Name>,
    /// The number of men or families that an item was bought for (R5). It is `None` for an effect that is no item's.
    pub serves: Option<i64>,
    /// The calendar month, feature or building whose Each month cell gave this effect, which is removed as the month
    /// ends. It is `None` for any other effect.
    pub lender: Option<Lender>,
}

impl ActiveEffect {
    /// Returns the amount for each of so many men or families. An item that serves fewer is shared among them (R5).
    pub fn amount_among(&self, people: i64) -> Hundredths {
        match self.serves {
            Some(served) if served < people => (Exact::from(self.amount) * served / people).hundredths(),
            _ => self.amount,
        }
    }

    /// Returns whether the effect comes of an item that raises one of a unit's traits.
    pub fn is_an_arm(&self) -> bool {
        self.serves.is_some() && self.unit.is_some() && self.amount > Hundredths::ZERO
    }

    pub fn is_from_an_item(&self, rules: &Rules) -> bool {
        rules.listed(&Name::new(&self.source)).is_some_and(|listed| !listed.when_used.is_empty())
    }
}

/// The kind of thing whose Each month cell has given a realm an effect for the current month only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lender {
    Calendar,
    /// A feature that the realm is in contact with (X10).
    Feature,
    Building(Hex, BuildingTypeId),
}

/// An amount of one item at one quality that a realm holds, which is a row of the Stores sheet.
#[derive(Clone, Debug, Default)]
pub struct Stored {
    pub row: RowId,
    pub item: Name,
    pub quality: Option<Quality>,
    pub amount: i64,
}

words! {
    /// How well a realm knows something, from least to most. The first three are for hexes, and the rest for features.
    Sighting {
        Seen = "Seen",
        Explored = "Explored",
        Surveyed = "Surveyed",
        Known = "Known",
        Located = "Located",
        InContact = "In contact",
        Cleared = "Cleared",
    }
}

#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    pub row: RowId,
    pub hex: Hex,
    pub feature: Option<Name>,
    pub status: Sighting,
    pub attitude: Option<Attitude>,
    /// The hex's Subsistence and Resource values as they were reported. A charlatan reports false ones (X6).
    pub values: [Option<Hundredths>; 2],
    pub seen: Glimpse,
}

impl Knowledge {
    /// Returns what the player may be told was seen. A feature that is only Known has its description left out.
    pub fn told(&self, settings: &Settings) -> Glimpse {
        let description =
            if self.status == Sighting::Known { Text::default() } else { self.seen.description.clone() };
        Glimpse { description, size: self.size_told(settings), ..self.seen.clone() }
    }

    /// Returns how strong a threat looked, which a player is told under Hints once it is located (G11).
    pub fn size_told(&self, settings: &Settings) -> Option<ThreatSize> {
        let is_located = matches!(self.status, Sighting::Located | Sighting::InContact);
        if settings.hints && is_located { self.seen.size } else { None }
    }

    /// Returns whether the row is of a feature that the realm takes to be a threat.
    pub fn is_of_a_threat(&self) -> bool {
        self.feature.is_some()
            && self.status != Sighting::Cleared
            && self.attitude.is_none_or(|it| it == Attitude::Hostile)
    }
}

/// How a hex or a feature looked when a realm's people were last there.
#[derive(Clone, Debug, Default)]
pub struct Glimpse {
    /// The month of the visit. It is `None` only while a row that the referee has typed is being read.
    pub month: Option<Month>,
    /// The hex's terrain. This and `owner` are names, not ids, since what was seen may be gone from the campaign.
    pub terrain: Option<Name>,
    pub owner: Option<Name>,
    pub ways: Ways,
    /// How strong the feature looked, if it was a threat.
    pub size: Option<ThreatSize>,
    /// The description of a feature, or of what `reveal` showed in a hex.
    pub description: Text,
}

words! {
    Progress { Funding = "Funding", Discovered = "Discovered" }
}

#[derive(Clone, Debug, Default)]
pub struct TopicProgress {
    pub row: RowId,
    pub topic: TopicId,
    pub funded: i64,
    pub status: Progress,
}

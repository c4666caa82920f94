//! Renames one thing in every cell of a campaign that means it. Letters and notes are people's own words, and stay.

use std::collections::BTreeSet;

use super::book::OutputBook;
use super::name_places::{places_outside, replaced};
use super::schema::column;
use super::schema::tables::*;
use super::told::{LEFT, PLAYERS};
use crate::base::{Address, Name, Span, Word, other_numbers, words};
use crate::formats::grid::formulas::{ranges_read, with_text_replaced};
use crate::formats::grid::{Formula, Value};
use crate::game::campaign::{CampaignData, Player};
use crate::game::state::Goods;
use crate::game::turn::OrderKind;

words! {
/// The kinds of thing that `hexreeve rename` can rename.
NamedKind {
Realm = "realm",
Corporation = "corporation",
Player = "player",
Unit = "unit",
Voyage = "voyage",
Item = "item",
Building = "building",
TroopType = "troop type",
Season = "season",
}
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct NamedThing {
    pub kind: NamedKind,
    pub name: Name,
    /// The realm of a unit, since each realm names its own.
    pub realm: Option<Name>,
}

/// Lists every thing of the campaign that can be renamed.
pub fn named_things(CampaignData { state, rules, .. }: &CampaignData) -> BTreeSet<NamedThing> {
    let mut things = BTreeSet::new();
    let mut add = |kind, name: &Name, realm: Option<&Name>| {
        things.insert(NamedThing { kind, name: name.clone(), realm: realm.cloned() });
    };
    rules.equipment.iter().for_each(|listed| add(NamedKind::Item, &listed.item, None));
    for realm in state.realms.iter() {
        add(NamedKind::Realm, &realm.name, None);
        realm.units.iter().for_each(|unit| add(NamedKind::Unit, &unit.name, Some(&realm.name)));
        let items = realm.stores.iter().filter(|stored| Goods::parse(stored.item.as_str()).is_none());
        items.for_each(|stored| add(NamedKind::Item, &stored.item, None));
    }
    state.corporations.iter().for_each(|it| add(NamedKind::Corporation, &it.name, None));
    Player::all(state).iter().for_each(|player| add(NamedKind::Player, &player.name, None));
    state.voyages.iter().for_each(|voyage| add(NamedKind::Voyage, &voyage.name, None));
    rules.building_types.iter().for_each(|plan| add(NamedKind::Building, &plan.name, None));
    rules.troop_types.iter().for_each(|kind| add(NamedKind::TroopType, &kind.name, None));
    rules
        .months
        .iter()
        .flat_map(|month| &month.season)
        .for_each(|season| add(NamedKind::Season, season, None));
    things
}

/// Lists the names that can't be renamed here, but that a cell may hold beside one that can.
fn other_names(CampaignData { state, rules, .. }: &CampaignData) -> impl Iterator<Item = Name> {
    let lands = state.map.lands();
    let features = lands.iter().flat_map(|land| &land.features).map(|feature| &feature.name);
    let events = state.realms.iter().flat_map(|realm| &realm.events).map(|event| event.heading());
    let cards = rules.events.iter().map(|card| &card.title);
    let topics = rules.topics.iter().map(|topic| &topic.name);
    let orders = rules.order_types.iter().map(|kind| &kind.name);
    let names = features.chain(events).chain(cards).chain(topics).chain(orders).cloned();
    names.chain(lands.iter().map(|land| Name::new(&land.name)))
}

/// How a cell may hold the name that is being changed.
#[derive(Clone, Copy, PartialEq)]
enum Mention {
    /// The name fills the cell.
    Whole,
    /// The name is among words that the program reads, in any letter case.
    Read,
    /// The name is in a sentence that the program wrote, and so is spelt just as it is declared.
    Written,
}

/// The columns that hold consequences, conditions or prices.
const IN_THE_RULES_WORDS: [&str; 11] = [
    column::ONLY_IF,
    column::IF_GOOD,
    column::IF_BAD,
    column::REWARD,
    column::EACH_MONTH,
    column::WHEN_BUILT,
    column::WHEN_USED,
    column::NEEDS,
    column::PRICE,
    column::GIVES,
    column::ASKS,
];

const NAMING_A_REALM: [&str; 9] = [
    column::REALM,
    column::CORPORATION,
    column::FROM,
    column::TO,
    column::TOWARDS,
    column::WHOSE,
    column::OWNER,
    column::COLONY,
    column::AGAINST,
];

struct Renamer<'a> {
    thing: &'a NamedThing,
    new: &'a Name,
    /// The names in use that contain the old one, such as "Fenstead Guard" for "Fenstead".
    longer_names: Vec<Name>,
    /// Whether anything else has the old name, so that a sentence which has it may mean either.
    is_shared: bool,
    /// Whether a realm or a corporation has the old name, which on a letter then never means a player.
    is_an_owners: bool,
}

/// Gives a thing its new name throughout a campaign's sheets, and returns how many cells have changed.
pub fn rename(thing: &NamedThing, new: &Name, campaign: &CampaignData, book: &mut OutputBook) -> usize {
    let mut others = named_things(campaign);
    others.remove(thing);
    let is_an_owner = |it: &&NamedThing| [NamedKind::Realm, NamedKind::Corporation].contains(&it.kind);
    let is_an_owners = others.iter().filter(is_an_owner).any(|other| other.name == thing.name);
    // Another realm's unit of the same name is told apart by the Realm of each row.
    others.retain(|other| (other.kind, &other.name) != (thing.kind, &thing.name));
    let names = others.into_iter().map(|other| other.name).chain(other_names(campaign));
    let (namesakes, longer_names): (Vec<Name>, _) =
        names.filter(|name| name.key().contains(thing.name.key())).partition(|name| *name == thing.name);
    let renamer = Renamer { thing, new, longer_names, is_shared: !namesakes.is_empty(), is_an_owners };

    let mut changed = 0;
    for area in &book.areas {
        let Some(sheet) = book.grid.sheets.iter_mut().find(|sheet| sheet.name == area.sheet) else {
            continue;
        };
        let mut changes = Vec::new();
        for row in sheet.rows.iter().filter(|row| row.number > area.header) {
            let beside = |column: &str| {
                area.column(column).map(|at| Name::new(&row.value(at).as_text())).unwrap_or_default()
            };
            for (place, column) in area.declared() {
                if let Value::Text(text) = row.value(place)
                    && let Some(mention) = renamer.mention(area.schema.sheet, column.name, &beside)
                    && let Some(text) = renamer.follow(text, mention)
                {
                    changes.push((Address::new(row.number, place), text));
                }
            }
        }
        changed += changes.len();
        changes.into_iter().for_each(|(at, text)| sheet.cell_mut(at).value = Value::text(text));
    }
    changed + rename_in_formulas(&thing.name, new, book)
}

/// Changes the name where it is quoted in a formula whose ranges now have the new name and not the old. It returns how
/// many formulas have changed.
fn rename_in_formulas(old: &Name, new: &Name, book: &mut OutputBook) -> usize {
    let has = |ranges: &[(String, Span)], name: &Name| {
        ranges.iter().any(|(sheet, span)| {
            let mut cells = book.grid.sheet(sheet).into_iter().flat_map(|sheet| sheet.cells());
            cells.any(|(at, cell)| span.holds(at) && Name::new(&cell.value.as_text()) == *name)
        })
    };
    let mut changes = Vec::new();
    for (place, sheet) in book.grid.sheets.iter().enumerate() {
        for (at, formula) in sheet.cells().filter_map(|(at, cell)| Some((at, cell.formula.as_deref()?))) {
            let text = with_text_replaced(&formula.text, old.as_str(), new.as_str());
            let ranges = if text == formula.text { Vec::new() } else { ranges_read(&text, &sheet.name) };
            if has(&ranges, new) && !has(&ranges, old) {
                changes.push((place, at, Formula { text, ..formula.clone() }));
            }
        }
    }
    let count = changes.len();
    for (place, at, formula) in changes {
        let sheet = &mut book.grid.sheets[place];
        sheet.cell_mut(at).formula = Some(Box::new(formula));
        sheet.has_changed_cells = true;
    }
    count
}

impl Renamer<'_> {
    /// Says how a cell may mention the thing, if it may at all. `beside` gives another cell of its row.
    fn mention(&self, sheet: &str, column: &str, beside: &dyn Fn(&str) -> Name) -> Option<Mention> {
        let kind = self.thing.kind;
        if self.thing.realm.as_ref().is_some_and(|realm| beside(column::REALM) != *realm) {
            return None;
        }
        let order = || OrderKind::parse(beside(column::ORDER).as_str());
        // A building or a season may share its name with an item, which a consequence is more likely to mean.
        let is_in_the_rules = matches!(kind, NamedKind::Item | NamedKind::TroopType)
            || matches!(kind, NamedKind::Building | NamedKind::Season) && !self.is_shared;
        let is_sentence = match column {
            column::WHAT_HAPPENED
            | column::IN_THE_REPORT
            | column::REASON
            | column::WHY
            | column::SUBJECT => true,
            column::TARGET => sheet == LOG.sheet,
            column::SOURCE => sheet == EFFECTS.sheet,
            _ => false,
        };
        if self.fills(sheet, column, beside) {
            Some(Mention::Whole)
        } else if sheet == ORDERS.sheet && column == column::DETAIL {
            order().is_some_and(|order| self.may_be_in_detail_of(order)).then_some(Mention::Read)
        } else if is_in_the_rules && IN_THE_RULES_WORDS.contains(&column)
            || is_in_the_rules
                && sheet == TOLD.sheet
                && [column::NOW, column::BEFORE].contains(&column)
                && !beside(column::SHEET).is(LEFT)
            || kind == NamedKind::TroopType && (sheet, column) == (SIGHTINGS.sheet, column::KIND)
            || kind == NamedKind::Season && (sheet, column) == (EVENT_TABLES.sheet, column::SEASON)
            || !self.is_shared && (sheet, column) == (DICE.sheet, column::SUBJECT)
        {
            Some(Mention::Read)
        } else {
            (is_sentence && !self.is_shared).then_some(Mention::Written)
        }
    }

    /// Whether a cell of this column, if it is just the old name, means the thing.
    fn fills(&self, sheet: &str, column: &str, beside: &dyn Fn(&str) -> Name) -> bool {
        let is_told_under =
            |told: &str| (sheet, column) == (TOLD.sheet, column::NAME) && beside(column::SHEET).is(told);
        let is_a_route = || sheet == ORDERS.sheet && beside(column::ORDER).is(OrderKind::Route.word());
        match self.thing.kind {
            NamedKind::Realm | NamedKind::Corporation => NAMING_A_REALM.contains(&column),
            NamedKind::Player => {
                let is_on_a_letter = sheet == LETTERS.sheet && [column::FROM, column::TO].contains(&column)
                    || (sheet, column) == (CHRONICLE.sheet, column::REALM);
                column == column::PLAYER || is_told_under(PLAYERS) || is_on_a_letter && !self.is_an_owners
            }
            NamedKind::Unit => column == column::UNIT && !is_a_route(),
            NamedKind::Voyage => column == column::VOYAGE || column == column::UNIT && is_a_route(),
            NamedKind::Item => {
                column == column::ITEM && !beside(column::TYPE).is(Goods::Mercenaries.word())
                    || (sheet, column) == (EFFECTS.sheet, column::SOURCE)
                    || is_told_under(EQUIPMENT.sheet)
            }
            NamedKind::Building => {
                column == column::TYPE && [BUILDINGS.sheet, BUILDING_TYPES.sheet].contains(&sheet)
                    || is_told_under(BUILDING_TYPES.sheet)
            }
            NamedKind::TroopType => {
                column == column::TYPE && [UNITS.sheet, TROOP_TYPES.sheet].contains(&sheet)
                    || is_told_under(TROOP_TYPES.sheet)
            }
            NamedKind::Season => (sheet, column) == (CALENDAR.sheet, column::SEASON),
        }
    }

    fn may_be_in_detail_of(&self, order: OrderKind) -> bool {
        use OrderKind::{
            Accept, Build, Declare, Equip, Export, Message, Offer, Recruit, Route, Ruling, Send, Transfer,
        };
        match self.thing.kind {
            NamedKind::Player if self.is_an_owners => false,
            NamedKind::Realm | NamedKind::Corporation | NamedKind::Player => {
                [Accept, Declare, Message, Offer, Route, Send].contains(&order)
            }
            NamedKind::Unit => order == Transfer,
            NamedKind::Voyage => order == Export,
            NamedKind::Item => [Equip, Offer, Ruling, Send].contains(&order),
            NamedKind::Building => order == Build || order == Ruling && !self.is_shared,
            NamedKind::TroopType => [Recruit, Ruling].contains(&order),
            NamedKind::Season => order == Ruling && !self.is_shared,
        }
    }

    /// Returns a cell's text with the new name in it, or `None` if it doesn't mention the thing.
    fn follow(&self, text: &str, mention: Mention) -> Option<String> {
        let old = &self.thing.name;
        let mut places = match mention {
            Mention::Whole => return (Name::new(text) == *old).then(|| self.new.to_string()),
            Mention::Written if !text.contains(old.as_str()) => return None,
            Mention::Read | Mention::Written => places_outside(old, &self.longer_names, text),
        };
        if mention == Mention::Written {
            places.retain(|place| text[place.clone()] == *old.as_str());
        } else if matches!(self.thing.kind, NamedKind::Item | NamedKind::TroopType) {
            let plurals = other_numbers(old.key()).into_iter().map(|other| Name::new(&other));
            let plurals: BTreeSet<Name> =
                plurals.filter(|other| other != old && !self.longer_names.contains(other)).collect();
            places.extend(plurals.iter().flat_map(|other| places_outside(other, &self.longer_names, text)));
        }
        replaced(text, places.into_iter().map(|place| (place, self.new)).collect())
    }
}

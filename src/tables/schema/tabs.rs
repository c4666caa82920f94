//! Says what each table's tab is for, and whether a new workbook shows it.

use super::tables::*;
use crate::game::campaign::GamePart::{self, Colonies, Every, Realms, Ships};
use TabUse::{Hidden, Internal, Shown};

pub const HOW_TO_SHOW: &str = "right-click any tab and choose Unhide, or Show Sheet in LibreOffice";

#[derive(Clone, Copy, PartialEq)]
pub enum TabUse {
    /// The tab is shown if its part of the game is played.
    Shown,
    /// The tab is hidden until the referee wants it.
    Hidden,
    /// The tab is for the program's own use, and has been hidden in every format.
    Internal,
}

pub struct TableTab {
    pub sheet: &'static str,
    pub part: GamePart,
    pub usage: TabUse,
    /// What the tab holds, as words that can follow "it has".
    pub holds: &'static str,
}

const fn tab(sheet: &'static str, part: GamePart, usage: TabUse, holds: &'static str) -> TableTab {
    TableTab { sheet, part, usage, holds }
}

static TABS: &[TableTab] = &[
    tab(LOG.sheet, Every, Shown, "what happened last month, with the working for every figure"),
    tab(LEDGER.sheet, Realms, Hidden, "each change to a realm's stocks last month"),
    tab(HISTORY.sheet, Realms, Hidden, "each realm's figures at the end of every month"),
    tab(
        CHRONICLE.sheet,
        Every,
        Hidden,
        "the campaign's story, with every letter and any news for the Gazette",
    ),
    tab(ORDERS.sheet, Realms, Shown, "the month's orders"),
    tab(PURCHASES.sheet, Ships, Shown, "what each ship is to buy"),
    tab(EVENTS.sheet, Realms, Shown, "the events that are open"),
    tab(LETTERS.sheet, Every, Shown, "letters, and your replies"),
    tab(DICE.sheet, Every, Hidden, "rolls that you fix, or throw at the table"),
    tab(CAMPAIGN.sheet, Every, Shown, "the campaign's name, month and settings"),
    tab(REALMS.sheet, Realms, Shown, "the realms and their players"),
    tab(HEXES.sheet, Realms, Shown, "the land and its people"),
    tab(FEATURES.sheet, Realms, Shown, "the lairs, ruins and villages"),
    tab(KNOWLEDGE.sheet, Realms, Hidden, "what each realm has seen of the map"),
    tab(UNITS.sheet, Realms, Shown, "the troops"),
    tab(BUILDINGS.sheet, Realms, Shown, "what has been built"),
    tab(RESEARCH.sheet, Realms, Hidden, "what each realm is studying, and has discovered"),
    tab(EFFECTS.sheet, Realms, Hidden, "the bonuses and penalties that are in force"),
    tab(CORPORATIONS.sheet, Ships, Shown, "the corporations and their players"),
    tab(VOYAGES.sheet, Ships, Shown, "the ships"),
    tab(MANIFEST.sheet, Ships, Hidden, "each ship's cargo, with the roll for every purchase"),
    tab(STORES.sheet, Realms, Hidden, "the items that each realm holds"),
    tab(OFFERS.sheet, Realms, Hidden, "the offers that stand between realms"),
    tab(RELATIONS.sheet, Realms, Hidden, "who wishes war or an alliance with whom"),
    tab(SIGHTINGS.sheet, Realms, Hidden, "the foreign troops that each realm has seen"),
    tab(RETURNS.sheet, Every, Hidden, "whose orders you have collected this month"),
    tab(RULES.sheet, Every, Shown, "the rules' numbers"),
    tab(CALENDAR.sheet, Every, Hidden, "the months' names and seasons"),
    tab(MODIFIERS.sheet, Ships, Hidden, "what size, quality and rarity add to a purchase check"),
    tab(EQUIPMENT.sheet, Every, Hidden, "the items, with their prices and weights"),
    tab(LEVELS.sheet, Colonies, Hidden, "the treasure that a corporation needs for each level"),
    tab(SEARCHING.sheet, Realms, Hidden, "the chances of finding a feature"),
    tab(TEMPERAMENTS.sheet, Realms, Hidden, "how leaders may disobey"),
    tab(TERRAIN.sheet, Realms, Hidden, "what each kind of land yields"),
    tab(TROOP_TYPES.sheet, Realms, Hidden, "what each kind of troops costs and does"),
    tab(BUILDING_TYPES.sheet, Realms, Hidden, "what each kind of building costs and does"),
    tab(TOPICS.sheet, Realms, Hidden, "what can be discovered"),
    tab(ORDER_TYPES.sheet, Realms, Hidden, "orders of your own making"),
    tab(EVENT_TABLES.sheet, Realms, Hidden, "the events that can be drawn"),
    tab(EVENT_CHOICES.sheet, Realms, Hidden, "the ways in which an event can be answered"),
    tab(ROLLS.sheet, Every, Hidden, "the list of rolls that Dice can fix"),
    tab(ORDER_NAMES.sheet, Every, Internal, "the list behind the dropdown on Orders"),
    tab(PAST_EVENTS.sheet, Realms, Internal, "the events that each realm has had lately"),
    tab(MANOEUVRES.sheet, Realms, Internal, "last month's marches and battles, for the maps"),
    tab(TOLD.sheet, Every, Internal, "what the players have been told, and who has left"),
    tab(AS_WRITTEN.sheet, Every, Internal, "what this workbook had when it was written"),
];

impl TableTab {
    /// Returns the tab of the table on `sheet`. It panics if no table has that sheet, which is a bug in the caller.
    pub fn for_sheet(sheet: &str) -> &'static Self {
        TABS.iter().find(|tab| tab.sheet == sheet).expect("every table is listed in TABS")
    }

    /// Returns the sentence that ends a message which points into this tab while it is hidden.
    pub fn how_to_find(&self) -> String {
        format!("The {} tab, which has {}, is hidden. To show it, {HOW_TO_SHOW}", self.sheet, self.holds)
    }
}

//! Every table of the workbook is declared here, once.

mod as_written;
mod dealings;
mod entries;
mod events;
mod order_types;
mod orders;
mod records;
mod rolls;
mod rules;
mod settings;
mod state;
mod voyages;
mod war;

pub use as_written::{AS_WRITTEN, WrittenColumn};
pub use dealings::{CHRONICLE, LETTERS, OFFERS, TOLD};
pub use entries::{DICE, PURCHASES};
pub use events::{EVENT_CHOICES, EVENT_TABLES, EVENTS, PAST_EVENTS};
pub use order_types::{ORDER_NAMES, ORDER_TYPES};
pub use orders::{ORDERS, asked};
pub use records::{HISTORY, LEDGER, LOG, RETURNS};
pub use rolls::{ROLLS, RollRow};
pub use rules::{
    BUILDING_TYPES, CALENDAR, EQUIPMENT, LEVELS, MODIFIERS, SEARCHING, TEMPERAMENTS, TERRAIN, TOPICS,
    TROOP_TYPES,
};
pub use settings::{CAMPAIGN, CAMPAIGN_SETTINGS, Header, RULE_SETTINGS, RULES, SettingRow};
pub use state::{BUILDINGS, EFFECTS, FEATURES, HEXES, KNOWLEDGE, REALMS, RESEARCH, STORES, UNITS};
pub use voyages::{CORPORATIONS, MANIFEST, VOYAGES};
pub use war::{MANOEUVRES, RELATIONS, SIGHTINGS};

use std::sync::LazyLock;

use super::{Choices, Column, TableSchema, column};

/// The schema of every table, in the order of a new workbook's tabs.
pub static ALL: LazyLock<Vec<TableSchema>> = LazyLock::new(|| {
    vec![
        LOG.heading(),
        LEDGER.heading(),
        HISTORY.heading(),
        CHRONICLE.heading(),
        ORDERS.heading(),
        PURCHASES.heading(),
        EVENTS.heading(),
        LETTERS.heading(),
        DICE.heading(),
        CAMPAIGN.heading(),
        REALMS.heading(),
        HEXES.heading(),
        FEATURES.heading(),
        KNOWLEDGE.heading(),
        UNITS.heading(),
        BUILDINGS.heading(),
        RESEARCH.heading(),
        EFFECTS.heading(),
        CORPORATIONS.heading(),
        VOYAGES.heading(),
        MANIFEST.heading(),
        STORES.heading(),
        OFFERS.heading(),
        RELATIONS.heading(),
        SIGHTINGS.heading(),
        RETURNS.heading(),
        RULES.heading(),
        CALENDAR.heading(),
        MODIFIERS.heading(),
        EQUIPMENT.heading(),
        LEVELS.heading(),
        SEARCHING.heading(),
        TEMPERAMENTS.heading(),
        TERRAIN.heading(),
        TROOP_TYPES.heading(),
        BUILDING_TYPES.heading(),
        TOPICS.heading(),
        ORDER_TYPES.heading(),
        EVENT_TABLES.heading(),
        EVENT_CHOICES.heading(),
        ROLLS.heading(),
        ORDER_NAMES.heading(),
        PAST_EVENTS.heading(),
        MANOEUVRES.heading(),
        TOLD.heading(),
        AS_WRITTEN.heading(),
    ]
});

/// The schemas of the Campaign and Rules sheets, in which each setting is described as if it were a column.
pub static SETTINGS: LazyLock<[TableSchema; 2]> =
    LazyLock::new(|| [CAMPAIGN_SETTINGS.heading(), RULE_SETTINGS.heading()]);

/// Returns whether other cells name this column's entries in free text, where a rename could go unnoticed.
pub fn is_named_in_text(sheet: &str, column: &str) -> bool {
    let offers_it = |other: &Column| matches!(other.kind.choices, Choices::Offered(on, list) if (on, list) == (sheet, column));
    // No column offers the troop types as suggestions, but consequences name them in free text.
    (sheet, column) == (TROOP_TYPES.sheet, column::TYPE)
        || ALL.iter().flat_map(|schema| &schema.columns).any(offers_it)
}

/// Returns the schema of the table on `sheet`. It panics if no table has that sheet, which is a bug in the caller.
pub fn heading(sheet: &str) -> &'static TableSchema {
    ALL.iter().find(|schema| schema.sheet == sheet).expect("every table is listed in ALL")
}

/// Returns the sheet name for a page of a table. A table that is too long for "Log" continues on "Log 2", and so on.
pub fn page_name(sheet: &str, page: usize) -> String {
    if page == 1 { sheet.into() } else { format!("{sheet} {page}") }
}

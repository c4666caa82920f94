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
pub use orders::{ORDERS, cell_prompt};
pub use records::{HISTORY, LEDGER, LOG, RETURNS};
pub use rolls::{ROLLS, RollRow};
pub use rules::{
    BUILDING_TYPES, CALENDAR, EQUIPMENT, LEVELS, MODIFIERS, SEARCHING, TEMPERAMENTS, TERRAIN, TOPICS,
    TROOP_TYPES,
};
pub use settings::{CAMPAIGN, CAMPAIGN_SETTINGS, CampaignSettings, RULE_SETTINGS, RULES, SettingRow};
pub use state::{BUILDINGS, EFFECTS, FEATURES, HEXES, KNOWLEDGE, REALMS, RESEARCH, STORES, UNITS};
pub use voyages::{CORPORATIONS, MANIFEST, VOYAGES};
pub use war::{MANOEUVRES, RELATIONS, SIGHTINGS};

use std::sync::LazyLock;

use super::{Choices, Column, TableSchema, column};

/// The schema of every table, in the order of a new workbook's tabs.
pub static ALL: LazyLock<Vec<TableSchema>> = LazyLock::new(|| {
    vec![
        LOG.schema(),
        LEDGER.schema(),
        HISTORY.schema(),
        CHRONICLE.schema(),
        ORDERS.schema(),
        PURCHASES.schema(),
        EVENTS.schema(),
        LETTERS.schema(),
        DICE.schema(),
        CAMPAIGN.schema(),
        REALMS.schema(),
        HEXES.schema(),
        FEATURES.schema(),
        KNOWLEDGE.schema(),
        UNITS.schema(),
        BUILDINGS.schema(),
        RESEARCH.schema(),
        EFFECTS.schema(),
        CORPORATIONS.schema(),
        VOYAGES.schema(),
        MANIFEST.schema(),
        STORES.schema(),
        OFFERS.schema(),
        RELATIONS.schema(),
        SIGHTINGS.schema(),
        RETURNS.schema(),
        RULES.schema(),
        CALENDAR.schema(),
        MODIFIERS.schema(),
        EQUIPMENT.schema(),
        LEVELS.schema(),
        SEARCHING.schema(),
        TEMPERAMENTS.schema(),
        TERRAIN.schema(),
        TROOP_TYPES.schema(),
        BUILDING_TYPES.schema(),
        TOPICS.schema(),
        ORDER_TYPES.schema(),
        EVENT_TABLES.schema(),
        EVENT_CHOICES.schema(),
        ROLLS.schema(),
        ORDER_NAMES.schema(),
        PAST_EVENTS.schema(),
        MANOEUVRES.schema(),
        TOLD.schema(),
        AS_WRITTEN.schema(),
    ]
});

/// The schemas of the Campaign and Rules sheets, in which each setting is described as if it were a column.
pub static SETTINGS: LazyLock<[TableSchema; 2]> =
    LazyLock::new(|| [CAMPAIGN_SETTINGS.schema(), RULE_SETTINGS.schema()]);

/// Returns whether other cells name this column's entries in free text, where a rename could go unnoticed.
pub fn is_named_in_text(sheet: &str, column: &str) -> bool {
    let offers_it = |other: &Column| matches!(other.kind.choices, Choices::SuggestedColumn(on, list) if (on, list) == (sheet, column));
    // No column offers the troop types as suggestions, but consequences name them in free text.
    (sheet, column) == (TROOP_TYPES.sheet, column::TYPE)
        || ALL.iter().flat_map(|schema| &schema.columns).any(offers_it)
}

/// Returns the schema of the table on `sheet`. It panics if no table has that sheet, which is a bug in the caller.
pub fn schema_of(sheet: &str) -> &'static TableSchema {
    ALL.iter().find(|schema| schema.sheet == sheet).expect("every table is listed in ALL")
}

/// Returns the sheet name for a page of a table. A table that is too long for "Log" continues on "Log 2", and so on.
pub fn page_name(sheet: &str, page: usize) -> String {
    if page == 1 { sheet.into() } else { format!("{sheet} {page}") }
}

//! The default rules are compiled in from `templates/`. Each older format's defaults are frozen in their own folder.

use std::sync::LazyLock;

use serde::Deserialize;

use super::context::Context;
use super::tables::RULE_SETTINGS;
use crate::base::{Address, Format, RowId};
use crate::formats::grid::{Sheet, Value};
use crate::game::rules::Settings;

macro_rules! templates {
    ($folder:literal: $($sheet:literal),*) => {
        &[$(($sheet, include_str!(concat!("../../../templates/", $folder, $sheet, ".csv")))),*]
    };
}

/// Returns the name and CSV text of each default rule sheet. A rule table that is not listed is empty in that format.
fn templates(format: Format) -> &'static [(&'static str, &'static str)] {
    match format {
        Format::One => templates!(
            "format-1/": "Calendar", "Modifiers", "Equipment", "Searching", "Temperaments", "Terrain", "Troop types",
            "Building types", "Topics", "Event tables"
        ),
        Format::Two => templates!(
            "format-2/": "Calendar", "Modifiers", "Equipment", "Searching", "Temperaments", "Terrain", "Troop types",
            "Building types", "Topics", "Order types", "Event tables", "Event choices", "Levels"
        ),
        Format::Three => templates!(
            "": "Calendar", "Modifiers", "Equipment", "Searching", "Temperaments", "Terrain", "Troop types",
            "Building types", "Topics", "Order types", "Event tables", "Event choices", "Levels"
        ),
    }
}

fn settings_template(format: Format) -> &'static str {
    match format {
        Format::One => include_str!("../../../templates/format-1/Rules.csv"),
        Format::Two => include_str!("../../../templates/format-2/Rules.csv"),
        Format::Three => include_str!("../../../templates/Rules.csv"),
    }
}

/// Returns an older format's header notes, one to a line. The newest format's notes are in the table declarations.
pub fn frozen_header_notes(format: Format) -> &'static str {
    match format {
        Format::One => include_str!("../../../templates/format-1/header-notes.txt"),
        Format::Two => include_str!("../../../templates/format-2/header-notes.txt"),
        Format::Three => "",
    }
}

/// Returns the name of each default rule sheet except Rules, with a function that builds the sheet.
pub fn sheets(format: Format) -> impl Iterator<Item = (&'static str, impl Fn() -> Sheet)> {
    templates(format).iter().map(|&(name, text)| (name, move || sheet(name, text)))
}

fn sheet(name: &str, text: &str) -> Sheet {
    let mut sheet = Sheet::new(name);
    let records = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).into_records();
    for (row, record) in (0..).zip(records) {
        let record = record.expect("the templates are well-formed CSV");
        for (column, field) in (0..).zip(&record).filter(|(_, field)| !field.is_empty()) {
            sheet.cell_mut(Address::new(row, column)).value = Value::text(field);
        }
    }
    sheet
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct DefaultValue {
    pub setting: String,
    pub value: String,
    pub origin: String,
}

/// The explanation of what a setting is for, which is the same whichever format's defaults a campaign has.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Explanation {
    /// The number of the rule that the setting belongs to, such as "P5".
    pub rule: String,
    /// A clause that says what the setting does.
    pub meaning: String,
}

fn rows<R: serde::de::DeserializeOwned>(format: Format) -> impl Iterator<Item = R> {
    let rows = csv::Reader::from_reader(settings_template(format).as_bytes()).into_deserialize();
    rows.map(|row| row.expect("the templates are well-formed CSV"))
}

/// The explanation of every rule setting, in the order in which the settings are declared.
pub static EXPLANATIONS: LazyLock<Vec<Explanation>> = LazyLock::new(|| rows(Format::NEWEST).collect());

/// Returns a format's default for every rule setting, in the declared order. A setting that is newer than the format
/// gets a value that leaves play unchanged.
pub fn values(format: Format) -> Vec<DefaultValue> {
    let mut rows: Vec<DefaultValue> = rows(format).collect();
    let declared = RULE_SETTINGS.schema();
    rows.sort_by_cached_key(|row| declared.position(&row.setting));
    rows
}

pub fn settings(format: Format) -> Settings {
    let values: Vec<Value> = values(format).into_iter().map(|row| Value::text(row.value)).collect();
    let mut settings = Settings::default();
    RULE_SETTINGS.read_into(
        &mut settings,
        RowId::NEW,
        &values.iter().collect::<Vec<_>>(),
        &Context::default(),
    );
    settings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_has_a_sound_default_for_every_setting() {
        let declared: Vec<_> = RULE_SETTINGS.schema().columns.iter().map(|column| column.name).collect();
        let names = |rows: Vec<DefaultValue>| rows.into_iter().map(|row| row.setting).collect::<Vec<_>>();
        assert_eq!(
            names(rows(Format::NEWEST).collect()),
            declared,
            "templates/Rules.csv is in the declared order"
        );
        for format in Format::ALL {
            assert_eq!(names(values(format)), declared, "{format:?}");
            for DefaultValue { setting, value, .. } in values(format) {
                assert!(crate::tables::change_setting(&mut Settings::default(), &setting, &value).is_ok());
            }
        }
    }

    #[test]
    fn every_default_says_whether_it_is_published_or_house() {
        let mut origins: Vec<String> = values(Format::NEWEST).into_iter().map(|row| row.origin).collect();
        for sheet in sheets(Format::NEWEST).map(|(_, sheet)| sheet()) {
            let column =
                sheet.rows[0].cells.iter().find(|cell| cell.value.shown() == "Origin").unwrap().column;
            origins.extend(sheet.rows[1..].iter().map(|row| row.value(column).shown()));
        }
        origins.retain(|origin| !origin.starts_with("Published") && origin != "House");
        assert!(origins.is_empty(), "{origins:?}");
    }
}

//! The default rules, compiled in from `templates/`.

use crate::base::{RowId};
use crate::grid::{Address, Row, Sheet, Value};
use crate::rules::{Settings};
use super::context::{Context};
use super::tables::{RULES, RULE_SETTINGS, SettingRow};

macro_rules! templates {
    ($($sheet:literal),*) => {
        [$(($sheet, include_str!(concat!("../../templates/", $sheet, ".csv")))),*]
    };
}

const TEMPLATES: [(&str, &str); 10] = templates!(
    "Rules",
    "Modifiers",
    "Equipment",
    "Searching",
    "Temperaments",
    "Terrain",
    "Troop types",
    "Building types",
    "Topics",
    "Event tables"
);

pub fn sheet_names() -> impl Iterator<Item = &'static str> {
    TEMPLATES.iter().map(|&(name, _)| name)
}

pub fn template(name: &str) -> Sheet {
    let text = TEMPLATES.iter().find(|&&(sheet, _)| sheet == name).map_or("", |&(_, text)| text);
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

/// The rows of the default Rules sheet, which lists the settings in their declared order.
pub fn setting_rows() -> Vec<SettingRow> {
    let read = |row: &Row| {
        let mut setting = SettingRow::default();
        RULES.read_into(
            &mut setting,
            RowId::NEW,
            &[0, 1, 2, 3].map(|column| row.value(column)),
            &Context::default(),
        );
        setting
    };
    template(RULES.sheet).rows[1..].iter().map(read).collect()
}

pub fn settings() -> Settings {
    let (rows, mut settings) = (setting_rows(), Settings::default());
    let values: Vec<&Value> = rows.iter().map(|row| &row.value).collect();
    RULE_SETTINGS.read_into(&mut settings, RowId::NEW, &values, &Context::default());
    settings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_template_lists_every_setting_in_its_declared_order() {
        let declared: Vec<_> =
            RULE_SETTINGS.heading().columns.iter().map(|column| column.name.to_owned()).collect();
        assert_eq!(setting_rows().iter().map(|row| row.name.to_string()).collect::<Vec<_>>(), declared);
    }

    #[test]
    fn every_default_says_whether_it_is_published_or_house() {
        for sheet in sheet_names().map(template) {
            let origin =
                sheet.rows[0].cells.iter().find(|cell| cell.value.shown() == "Origin").unwrap().column;
            for row in &sheet.rows[1..] {
                let origin = row.value(origin).shown();
                assert!(
                    origin.starts_with("Published") || origin == "House",
                    "{} row {}",
                    sheet.name,
                    row.number + 1
                );
            }
        }
    }
}

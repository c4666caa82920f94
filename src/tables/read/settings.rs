//! This file reads the Campaign and Rules sheets, whose rows are settings.

use super::reader::{Lookup, TableReader};
use crate::base::{Code, Cure, Fault, Format, HexGrid, Name, Problem, RowId, file_slug, nearest, suggest};
use crate::formats::grid::Value;
use crate::game::rules::Settings;
use crate::tables::schema::context::Context;
use crate::tables::schema::declaration::{self, Table};
use crate::tables::schema::tables::{
    CAMPAIGN, CAMPAIGN_SETTINGS, CampaignSettings, RULE_SETTINGS, RULES, SettingRow,
};
use crate::tables::schema::{column, defaults, setting};

/// Reads the Campaign sheet. A newer format is the only error returned, since the rest may be beyond this release.
pub fn header(reader: &mut TableReader) -> Result<CampaignSettings, Vec<Problem>> {
    super::calendar::learn_names(reader);
    let mut header = CampaignSettings::default();
    let rows = read(reader, &CAMPAIGN, &CAMPAIGN_SETTINGS, &mut header);
    let row_of = |setting| rows.iter().find(|row| row.name.is(setting)).map_or(RowId::NEW, |row| row.row);
    let newest = Format::NEWEST.number();
    if let Some(format) = header.format.filter(|&format| format > newest) {
        let cause =
            format!("this workbook is in format {format}, and this release reads formats up to {newest}");
        let place = reader.layout.place(row_of(setting::FORMAT), &[column::VALUE]);
        return Err(vec![Problem::error(Code::NewerFormat, place, cause, "install a newer hexreeve")]);
    }
    if !header.name.is_empty() && file_slug(&header.name).is_empty() {
        let fault = Fault::new(
            Code::OutOfRange,
            "the Name has no letter or digit to name files after",
            "give it one",
        );
        reader.error(row_of(setting::NAME), column::VALUE, fault);
    }
    if let Some(fault) = short_seed(&header.seed) {
        reader.warn(row_of(setting::SEED), column::VALUE, fault);
    }
    let digits = header.hex_digits.map_or(HexGrid::default().digits, |digits| digits as usize);
    if !digits.is_multiple_of(2) {
        let fault = Fault::new(
            Code::OutOfRange,
            "Hex digits is odd, but column and row take half each",
            "use 4, 6 or 8",
        );
        reader.error(row_of(setting::HEX_DIGITS), column::VALUE, fault);
    }
    reader.context.hex_digits_unknown = !reader.is_valid(row_of(setting::HEX_DIGITS));
    reader.context.grid = HexGrid { digits, layout: header.layout, low_columns: header.low_columns };
    reader.layout.campaign_settings = rows;
    Ok(header)
}

/// Returns a fault if the seed is short. A player can test millions of guesses at the seed against their form's Stamp.
pub fn short_seed(seed: &str) -> Option<Fault> {
    let fewest = if seed.contains(char::is_alphabetic) { 12 } else { 18 };
    let cause = "the Seed is so short that a player could guess it from their Stamp, and foresee every roll";
    let cure = "just after a turn, type a longer one, such as six random words, in the new workbook, and make the \
                forms again with `hexreeve players --force`. It changes the dice to come, and no form made with \
                the old one is taken back";
    (1..fewest).contains(&seed.chars().count()).then(|| Fault::new(Code::ShortSeed, cause, cure))
}

pub fn rule_settings(reader: &mut TableReader, format: Format) -> Settings {
    let mut settings = defaults::settings(format);
    reader.layout.rule_settings = read(reader, &RULES, &RULE_SETTINGS, &mut settings);
    settings
}

/// Sets one rule setting from text, as if it were typed on the Rules sheet. Returns the setting's proper name.
pub fn change_setting(settings: &mut Settings, name: &str, value: &str) -> Result<&'static str, Fault> {
    let known = RULE_SETTINGS.schema().columns;
    let Some(place) = known.iter().position(|setting| Name::new(name).is(setting.name)) else {
        let names: Vec<&str> = known.iter().map(|setting| setting.name).collect();
        let cure = suggest(name, &names, "use a name from the Setting column of the Rules sheet");
        return Err(Fault::new(Code::UnknownSetting, format!("\"{name}\" is not a setting"), cure));
    };
    let value = Value::text(value);
    let mut cells = vec![&Value::Empty; known.len()];
    cells[place] = &value;
    match RULE_SETTINGS.read_into(settings, RowId::NEW, &cells, &Context::default()).pop() {
        Some((_, fault)) => Err(fault),
        None => Ok(known[place].name),
    }
}

/// Reads a sheet's settings into `values`, leaving any that are blank or missing unchanged. Returns the sheet's rows.
fn read<S: Default>(
    reader: &mut TableReader,
    sheet: &Table<SettingRow>,
    settings: &Table<S>,
    values: &mut S,
) -> Vec<SettingRow> {
    let schema = settings.schema();
    let known = &schema.columns;
    let rows = reader.rows_valid_in(sheet, &[column::SETTING]);
    let rows = reader.unique(rows, column::SETTING, |row| row.name.clone());
    let mut given: Vec<Option<&SettingRow>> =
        known.iter().map(|setting| rows.iter().find(|row| row.name.is(setting.name))).collect();

    // The program writes a row for every setting, so an unknown row beside a missing one is probably a rename. An older
    // workbook that was typed, though, may have had rows of its own for years.
    let may_be_renamed =
        !reader.provenance.is_typed() || sheet.sheet == RULES.sheet && reader.format == Format::NEWEST;
    for row in rows.iter().filter(|row| !known.iter().any(|setting| row.name.is(setting.name))) {
        let missing: Vec<&str> = known
            .iter()
            .zip(&given)
            .filter(|(_, row)| row.is_none())
            .map(|(setting, _)| setting.name)
            .collect();
        let cause = format!("\"{}\" is not a setting", row.name);
        match nearest(row.name.as_str(), missing.iter().copied()).and_then(|near| schema.position(near)) {
            Some(meant) => {
                let fault = Fault::new(Code::UnknownSetting, cause, Cure::did_you_mean(known[meant].name));
                reader.error(row.row, column::SETTING, fault);
                given[meant] = Some(row);
            }
            // A row with no value is a heading or a remark.
            None if row.value.is_blank() => {}
            None if may_be_renamed && !missing.is_empty() => {
                let cause =
                    format!("{cause}, and may be meant for one that has no row, such as {}", missing[0]);
                let cure =
                    "give it the setting's own name; if the row is your own, move it to a sheet of your own";
                reader.error(row.row, column::SETTING, Fault::new(Code::UnknownSetting, cause, cure));
            }
            None => {
                let fault = Fault::new(
                    Code::UnknownSetting,
                    format!("{cause}, so it is kept but not used"),
                    "move it to a sheet of your own, or delete it",
                );
                reader.warn(row.row, column::SETTING, fault);
            }
        }
    }

    let cells: Vec<&Value> = given.iter().map(|row| row.map_or(&Value::Empty, |row| &row.value)).collect();
    for (place, fault) in settings.read_into(values, RowId::NEW, &cells, &reader.context) {
        match given[place] {
            Some(row) => reader.error(row.row, column::VALUE, fault),
            None if matches!(reader.look_up(sheet.sheet), Lookup::Found(_)) => {
                let name = Name::new(known[place].name);
                let wanted = declaration::note_as_cure(known[place].note);
                let cure = format!("add a row with the Setting \"{name}\" and as its Value: {wanted}");
                let fault = Fault::new(Code::MissingRow, format!("{} has no {name} row", sheet.sheet), cure);
                reader.error_in_table(sheet.sheet, fault);
            }
            None => {}
        }
    }
    rows
}

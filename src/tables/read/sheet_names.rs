//! These checks report sheets that are misspelt, duplicated, or missing although every campaign needs them.

use super::reader::{Lookup, TableReader};
use crate::base::{Code, Cure, Place, Problem, joined, normalise};
use crate::tables::headers;
use crate::tables::schema::TableSchema;
use crate::tables::schema::tables::{self, CAMPAIGN, CORPORATIONS, HEXES, REALMS, VOYAGES};

pub fn check(reader: &mut TableReader) {
    check_names(reader);
    let halves =
        [[CAMPAIGN.sheet, REALMS.sheet, HEXES.sheet], [CAMPAIGN.sheet, CORPORATIONS.sheet, VOYAGES.sheet]];
    let [realms, voyages] = halves.map(|half| {
        half.into_iter().filter(|sheet| reader.look_up(sheet) == Lookup::Absent).collect::<Vec<_>>()
    });
    let missing = if voyages.len() < realms.len() { voyages } else { realms };
    if !missing.is_empty() {
        let cause = format!("there is no {} sheet", joined(&missing, "or"));
        let cure = "a campaign needs Campaign, Realms and Hexes, or Campaign, Corporations and Voyages; `hexreeve new NAME --blank` makes them all";
        reader.report(Problem::error(Code::MissingSheet, Place::file(reader.layout.file()), cause, cure));
        missing.into_iter().for_each(|sheet| reader.mark_broken(sheet));
    }
}

/// Reports misspelt and duplicated sheets, such as "Order" or a second "Orders ", which would otherwise go unread.
fn check_names(reader: &mut TableReader) {
    let layout = &reader.layout;
    let sheets = &layout.grid.sheets[..layout.own_sheets];
    let keys: Vec<String> = sheets.iter().map(|sheet| normalise(&sheet.name)).collect();
    let place_of = |schema: &TableSchema| keys.iter().position(|key| key.eq_ignore_ascii_case(schema.sheet));
    let missing: Vec<&TableSchema> = tables::ALL.iter().filter(|schema| place_of(schema).is_none()).collect();
    let mut problems = Vec::new();
    let mut misspelt = Vec::new();
    for (place, (sheet, key)) in sheets.iter().zip(&keys).enumerate() {
        let error =
            |code, cause: String, cure: Cure| Problem::error(code, layout.place_on(sheet, None), cause, cure);
        let is_meant = |schema: &&&TableSchema| {
            headers::is_slip(&sheet.name, schema.sheet) && headers::find(sheet, schema).0.is_some()
        };
        if let Some(schema) = tables::ALL.iter().find(|schema| key.eq_ignore_ascii_case(schema.sheet)) {
            if place_of(schema) != Some(place) {
                let cause = format!("this is a second {} sheet", schema.sheet);
                let cure = "put their rows on one, or rename the other";
                problems.push(error(Code::Duplicate, cause, cure.into()));
            }
        } else if let Some(schema) = missing.iter().find(is_meant) {
            let cause = format!("\"{}\" is not a sheet that the program reads", sheet.name);
            let cure = Cure::did_you_mean(schema.sheet)
                .then("If the sheet is your own, give it a name less like that");
            problems.push(error(Code::MisspeltSheet, cause, cure));
            misspelt.push(schema.sheet);
        }
    }
    problems.into_iter().for_each(|problem| reader.report(problem));
    misspelt.into_iter().for_each(|sheet| reader.mark_broken(sheet));
}

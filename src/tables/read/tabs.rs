//! These checks report sheets that are misspelt, duplicated, or missing although every campaign needs them.

use super::reader::{Lookup, TableReader};
use crate::base::{Code, Cure, Place, Problem, joined, normalise};
use crate::tables::headers;
use crate::tables::schema::{TableSchema, tables};

pub fn check(reader: &mut TableReader) {
    check_names(reader);
    let halves = [["Campaign", "Realms", "Hexes"], ["Campaign", "Corporations", "Voyages"]];
    let [realms, voyages] = halves.map(|half| {
        half.into_iter().filter(|sheet| reader.look_up(sheet) == Lookup::Absent).collect::<Vec<_>>()
    });
    let missing = if voyages.len() < realms.len() { voyages } else { realms };
    if !missing.is_empty() {
        let cause = format!("there is no {} sheet", joined(&missing, "or"));
        let cure = "a campaign needs Campaign, Realms and Hexes, or Campaign, Corporations and Voyages; `hexreeve new NAME --blank` makes them all";
        reader.report(Problem::error(Code::MissingSheet, Place::file(reader.layout.file()), cause, cure));
        missing.into_iter().for_each(|sheet| reader.give_up_on(sheet));
    }
}

/// Reports misspelt and duplicated sheets, such as "Order" or a second "Orders ", which would otherwise go unread.
fn check_names(reader: &mut TableReader) {
    let layout = &reader.layout;
    let sheets = &layout.grid.sheets[..layout.own_sheets];
    let keys: Vec<String> = sheets.iter().map(|sheet| normalise(&sheet.name)).collect();
    let place_of =
        |heading: &TableSchema| keys.iter().position(|key| key.eq_ignore_ascii_case(heading.sheet));
    let missing: Vec<&TableSchema> =
        tables::ALL.iter().filter(|heading| place_of(heading).is_none()).collect();
    let (mut problems, mut misspelt) = (Vec::new(), Vec::new());
    for (place, (sheet, key)) in sheets.iter().zip(&keys).enumerate() {
        let error =
            |code, cause: String, cure: Cure| Problem::error(code, layout.place_on(sheet, None), cause, cure);
        let is_meant = |heading: &&&TableSchema| {
            headers::is_slip(&sheet.name, heading.sheet) && headers::find(sheet, heading).0.is_some()
        };
        if let Some(heading) = tables::ALL.iter().find(|heading| key.eq_ignore_ascii_case(heading.sheet)) {
            if place_of(heading) != Some(place) {
                let cause = format!("this is a second {} sheet", heading.sheet);
                problems.push(error(
                    Code::Duplicate,
                    cause,
                    "put their rows on one, or rename the other".into(),
                ));
            }
        } else if let Some(heading) = missing.iter().find(is_meant) {
            let cause = format!("\"{}\" is not a sheet that the program reads", sheet.name);
            let cure = Cure::did_you_mean(heading.sheet)
                .then("If the sheet is your own, give it a name less like that");
            problems.push(error(Code::MisspeltSheet, cause, cure));
            misspelt.push(heading.sheet);
        }
    }
    problems.into_iter().for_each(|problem| reader.report(problem));
    misspelt.into_iter().for_each(|sheet| reader.give_up_on(sheet));
}

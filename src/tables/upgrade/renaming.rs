//! Renames a sheet, column or row of the referee's whose name a newer format needs, and warns of the change.

use crate::base::{Code, Format, Name, Place, Problem, joined, tidy};
use crate::formats::grid::Grid;
use crate::formats::grid::formulas::{Renamed, Renaming, may_use_old_name};

/// Returns an unused name such as "Your Letters", which is too unlike "Letters" to be taken for a misspelling of it.
pub fn free_name(old: &str, is_taken: impl Fn(&str) -> bool) -> String {
    Name::new(&format!("Your {old}")).numbered(|name| is_taken(name.as_str())).to_string()
}

pub fn warning(renaming: &Renaming, grid: &Grid) -> Problem {
    const MOST_NAMED: usize = 5;
    let in_doubt = &in_doubt(renaming, grid);
    let (what, cell) = match renaming.what {
        Renamed::Sheet => ("sheet", None),
        Renamed::Column(cell) => ("column", Some(cell)),
        Renamed::Setting(cell) => ("row", Some(cell)),
    };
    let file = grid.sheet(&renaming.sheet).and_then(|sheet| sheet.file.as_ref()).unwrap_or(&grid.file);
    // The warning points into the file that was read, where a renamed sheet still has its old name.
    let sheet = if cell.is_some() { &renaming.sheet } else { &renaming.old };
    let place = Place { sheet: Some(sheet.clone()), cell, ..Place::file(file) };
    let old = tidy(&renaming.old);
    let new = &renaming.new;
    let cause = format!(
        "the program now uses the name \"{old}\", so your own {what} is renamed \"{new}\" in the new copy"
    );
    let check = match in_doubt.len() {
        0 => "Check only those that take its name from a cell".into(),
        1..=MOST_NAMED => format!("Check {}, where the old name is still typed", joined(in_doubt, "and")),
        _ => format!(
            "Check {} and the others where the old name is still typed",
            in_doubt[..MOST_NAMED].join(", ")
        ),
    };
    let cure = format!(
        "it keeps all that it holds, and formulas that point at it follow it. {check}. If you meant it \
             for the program, set Format to {} on the Campaign sheet",
        Format::NEWEST.number()
    );
    Problem::warning(Code::Renamed, place, cause, cure)
}

/// Returns the addresses of the cells whose formulas may still refer to the old name.
fn in_doubt(renaming: &Renaming, grid: &Grid) -> Vec<String> {
    let mut cells = Vec::new();
    for sheet in &grid.sheets {
        let formulas = sheet.cells().filter_map(|(at, cell)| Some((at, cell.formula.as_ref()?)));
        let in_doubt = formulas.filter(|(_, formula)| may_use_old_name(&formula.text, renaming));
        cells.extend(in_doubt.map(|(at, _)| format!("{}!{at}", sheet.name)));
    }
    cells
}

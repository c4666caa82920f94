//! Something of the referee's that gives up its name to the program.

use crate::base::{Format, Name, joined, tidy};
use crate::fault::Code;
use crate::grid::{Address, Grid};
use crate::problem::{Place, Problem};

pub struct Renaming {
    /// As it is now called.
    pub sheet: String,
    pub what: Renamed,
    pub old: String,
    pub new: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Renamed {
    Sheet,
    /// With the cell that holds the name.
    Column(Address),
    Setting(Address),
}

/// "Your Letters", which is too unlike "Letters" to be taken for a slip for it.
pub fn free_name(old: &str, is_taken: impl Fn(&str) -> bool) -> String {
    Name::new(&format!("Your {old}")).numbered(|name| is_taken(name.as_str())).to_string()
}

impl Renaming {
    /// `in_doubt` are the formulas that may not have followed it.
    pub fn warning(&self, grid: &Grid, in_doubt: &[String]) -> Problem {
        const MOST_NAMED: usize = 5;
        let (what, cell) = match self.what {
            Renamed::Sheet => ("sheet", None),
            Renamed::Column(cell) => ("column", Some(cell)),
            Renamed::Setting(cell) => ("row", Some(cell)),
        };
        let file = grid.sheet(&self.sheet).and_then(|sheet| sheet.file.as_ref()).unwrap_or(&grid.file);
        // The place is in the file that was read, where a sheet still has its old name.
        let sheet = if cell.is_some() { &self.sheet } else { &self.old };
        let place = Place { sheet: Some(sheet.clone()), cell, ..Place::file(file) };
        let (old, new) = (tidy(&self.old), &self.new);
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
}

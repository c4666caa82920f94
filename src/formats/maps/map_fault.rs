//! The reasons why a map can't be read.

use std::fmt::Display;
use std::path::Path;

use crate::base::{Address, Code, Failure, Fault, Place, Problem, count, thousands};
use crate::formats::FileFault;
use crate::game::generator::MapSize;

/// The most hexes that a map may have, and the most symbols and labels together. Each takes a row of a sheet.
pub const MOST_THINGS: usize = MapSize::MOST_HEXES as usize;

#[derive(Debug)]
pub enum MapFault {
    File(FileFault),
    Whole(Fault),
    /// A fault on a line of a text file. Lines are counted from 1.
    OnLine(usize, Fault),
    InCell(String, Address, Fault),
}

/// The faults of a map. All are counted but only the first are kept, since a file of some other kind would have one on
/// every line.
#[derive(Debug, Default)]
pub struct MapFaults {
    listed: Vec<MapFault>,
    unlisted: usize,
}

impl From<MapFault> for MapFaults {
    fn from(fault: MapFault) -> Self {
        Self { listed: vec![fault], unlisted: 0 }
    }
}

impl MapFaults {
    const MOST_LISTED: usize = 50;

    pub fn add(&mut self, fault: MapFault) {
        if self.listed.len() < Self::MOST_LISTED {
            self.listed.push(fault);
        } else {
            self.unlisted += 1;
        }
    }

    /// Fails with the faults, if there are any.
    pub fn check(self) -> Result<(), Self> {
        if self.listed.is_empty() { Ok(()) } else { Err(self) }
    }

    pub fn about(self, file: &Path) -> Failure {
        let mut problems: Failure =
            self.listed.into_iter().map(|fault| fault.about(file.display())).collect();
        if self.unlisted > 0
            && let Some(last) = problems.last_mut()
        {
            let more = count(self.unlisted as i64, "more fault follows", "more faults follow");
            last.append(&format!(" ({more}, too many to list)"));
            last.facts.unlisted = self.unlisted;
        }
        problems
    }
}

impl MapFault {
    pub fn not_a_map(cause: impl Into<String>) -> Self {
        let cure = "use a Worldographer .wxx file, Text Mapper's text with lines like `0101 forest`, or an .xlsx, \
                    .ods or .csv sheet that has a terrain in each cell, or is a list with the columns Hex and Terrain";
        Self::Whole(Fault::new(Code::NotAMap, cause, cure))
    }

    pub fn too_many(things: &str) -> Self {
        let cause = format!("the map has more than the limit of {} {things}", thousands(MOST_THINGS as i64));
        Self::Whole(Fault::new(Code::TooLarge, cause, "save a copy with only the part that you will play on"))
    }

    pub fn too_many_steps() -> Self {
        Self::too_many("steps of rivers and roads")
    }

    pub fn about(self, file: impl Display) -> Problem {
        let (place, fault) = match self {
            Self::File(fault) => return fault.about(file),
            Self::Whole(fault) => (Place::file(file), fault),
            Self::OnLine(line, fault) => {
                (Place::file(file), Fault { cause: format!("line {line}: {}", fault.cause), ..fault })
            }
            Self::InCell(sheet, cell, fault) => {
                (Place { sheet: Some(sheet), cell: Some(cell), ..Place::file(file) }, fault)
            }
        };
        Problem::at(place, fault)
    }
}

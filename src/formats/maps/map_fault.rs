//! The reasons why a map can't be read.

use std::fmt::Display;

use crate::base::{Address, Code, Fault, Place, Problem, thousands};
use crate::formats::FileFault;
use crate::game::generator::MapSize;

/// The most faults that are reported for one map, since a file of some other kind would have one on every line.
pub const MOST_FAULTS: usize = 20;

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

impl From<MapFault> for Vec<MapFault> {
    fn from(fault: MapFault) -> Self {
        vec![fault]
    }
}

impl MapFault {
    pub fn not_a_map(cause: impl Into<String>) -> Self {
        let cure = "use a Worldographer .wxx file, Text Mapper's text with lines like `0101 forest`, or an .xlsx, \
                    .ods or .csv sheet with a terrain in each cell";
        Self::Whole(Fault::new(Code::NotAMap, cause, cure))
    }

    pub fn too_many(things: &str) -> Self {
        let cause = format!("the map has more than the limit of {} {things}", thousands(MOST_THINGS as i64));
        Self::Whole(Fault::new(Code::TooLarge, cause, "save a copy with only the part that you will play on"))
    }

    pub fn about(self, file: impl Display) -> Problem {
        let (place, Fault { code, cause, cure, .. }) = match self {
            Self::File(fault) => return fault.about(file),
            Self::Whole(fault) => (Place::file(file), fault),
            Self::OnLine(line, fault) => {
                (Place::file(file), Fault { cause: format!("line {line}: {}", fault.cause), ..fault })
            }
            Self::InCell(sheet, cell, fault) => {
                (Place { sheet: Some(sheet), cell: Some(cell), ..Place::file(file) }, fault)
            }
        };
        Problem::error(code, place, cause, cure)
    }
}

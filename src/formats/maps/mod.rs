//! Imports the referee's own hex map. Only that file is read: nothing that it names is fetched or included.

mod chart;
mod courses;
mod headings;
mod map_fault;
mod numbering;
mod sheet;
mod territory;
#[cfg(test)]
mod tests;
mod text_mapper;
mod words;
mod worldographer;

pub use chart::{Chart, ChartTile, Mark, MarkKind, Omission, Spot};
pub use headings::line_number;
pub use map_fault::{MOST_THINGS, MapFault, MapFaults};
pub use numbering::Numbering;
pub use sheet::terrain_in;
pub use words::{Cover, is_terrain, label};

use std::path::Path;

use super::grid::{Grid, MOST_TITLE_ROWS, SheetFilter};
use super::{ExpectedSheet, FileFault, csv, detect, text};
use crate::base::{Fault, Place, Problem};
use crate::game::generator::Territory;
use crate::game::rules::Rules;

/// A map's file, once its format is known.
pub enum MapFile {
    /// A map that a map program has saved.
    Drawn(Chart),
    /// A workbook or a CSV file, whose cells may be a grid of terrains or a list of hexes.
    Cells(Box<Grid>),
}

pub struct Imported {
    pub territory: Territory,
    /// The campaign's rules, with a row added for each of the map's terrains that they lacked.
    pub rules: Rules,
    /// The campaign's number for each spot of the chart.
    pub numbering: Numbering,
    pub warnings: Vec<Problem>,
}

impl MapFile {
    /// Tells a map's format from its bytes. `path` only tells CSV from other text, and the headers of `list` help to
    /// tell the separator of a CSV file.
    pub fn decode(path: &Path, bytes: &[u8], list: Option<&ExpectedSheet>) -> Result<Self, MapFaults> {
        if worldographer::is_gzip(bytes) {
            return worldographer::read(bytes).map(Self::Drawn);
        }
        match detect::grid(SheetFilter::Sheets(|_| true), bytes) {
            Err(FileFault::NotAWorkbook) => {}
            grid => return Ok(Self::Cells(grid.map_err(MapFault::File)?.into())),
        }
        let decoded = text::decode(bytes);
        let text = &decoded.text;
        let is_csv = path
            .extension()
            .is_some_and(|kind| ["csv", "tsv"].iter().any(|it| kind.eq_ignore_ascii_case(it)));
        if worldographer::is_xml(text) {
            worldographer::read(bytes).map(Self::Drawn)
        } else if !is_csv && text.contains('\0') {
            Err(MapFault::not_a_map("this is a picture, or some other file that has no hexes to read").into())
        } else if !is_csv && !has_headers(text, list) && text_mapper::is_text_mapper(text) {
            text_mapper::read(&decoded.into_text().map_err(MapFault::File)?).map(Self::Drawn)
        } else if is_csv || text.contains('\t') {
            // Excel saves a sheet as text with tabs, and calls it .txt.
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let sheet = decoded.into_text().and_then(|text| csv::read_sheet(&name, &text, list));
            Ok(Self::Cells(Grid { sheets: vec![sheet.map_err(MapFault::File)?], ..Grid::default() }.into()))
        } else {
            Err(MapFault::not_a_map("no line of this file gives a hex").into())
        }
    }

    /// Returns the map's chart. Cells are read as a grid of terrains.
    pub fn into_chart(self) -> Result<Chart, MapFaults> {
        match self {
            Self::Drawn(chart) => Ok(chart),
            Self::Cells(grid) => sheet::read(&grid),
        }
    }
}

/// Whether some text has a list's headers between tabs. The rows of such a list look much like Text Mapper's lines.
fn has_headers(text: &str, list: Option<&ExpectedSheet>) -> bool {
    let is_header = |field: &str| {
        list.is_some_and(|it| it.headers.iter().any(|it| it.eq_ignore_ascii_case(field.trim())))
    };
    let mut lines = text.lines().take(MOST_TITLE_ROWS).filter(|line| !line.starts_with('#'));
    lines.any(|line| line.split('\t').filter(|field| is_header(field)).count() > 1)
}

/// Numbers a chart's hexes and gives them their terrains. `path` is named in the warnings.
pub fn import(path: &Path, chart: &Chart, mut rules: Rules) -> Result<Imported, MapFault> {
    let numbering = Numbering::new(chart).map_err(MapFault::Whole)?;
    let (territory, faults) = territory::from_chart(chart, &numbering, &mut rules)?;
    let warning = |it: Fault| Problem::warning(it.code, Place::file(path.display()), it.cause, it.cure);
    Ok(Imported { territory, rules, numbering, warnings: faults.into_iter().map(warning).collect() })
}

//! Imports the referee's own hex map. Only that file is read: nothing that it names is fetched or included.

mod chart;
mod map_fault;
mod numbering;
mod sheet;
mod territory;
#[cfg(test)]
mod tests;
mod text_mapper;
mod words;
mod worldographer;

use std::path::Path;

use super::grid::{Grid, SheetFilter};
use super::{FileFault, bytes_of, csv, detect, text};
use crate::base::{Fault, Place, Problem};
use crate::game::generator::Territory;
use crate::game::rules::Rules;
use chart::Chart;
use map_fault::MapFault;

pub struct Imported {
    pub territory: Territory,
    /// The campaign's rules, with a row added for each of the map's terrains that they lacked.
    pub rules: Rules,
    pub warnings: Vec<Problem>,
}

pub fn open(path: &Path, rules: Rules) -> Result<Imported, Vec<Problem>> {
    if path.exists() && !path.is_file() {
        return Err(vec![MapFault::not_a_map("this is not a file").about(path.display())]);
    }
    read(path, &bytes_of(path).map_err(|problem| vec![problem])?, rules)
}

/// Reads a map, whose format is told from its bytes. `path` only tells CSV from other text, and is named in messages.
pub fn read(path: &Path, bytes: &[u8], mut rules: Rules) -> Result<Imported, Vec<Problem>> {
    let about = |fault: MapFault| fault.about(path.display());
    let chart = chart_of(path, bytes).map_err(|faults| Vec::from_iter(faults.into_iter().map(about)))?;
    let (territory, faults) =
        territory::from_chart(&chart, &mut rules).map_err(|fault| vec![about(fault)])?;
    let warning = |it: Fault| Problem::warning(it.code, Place::file(path.display()), it.cause, it.cure);
    Ok(Imported { territory, rules, warnings: faults.into_iter().map(warning).collect() })
}

fn chart_of(path: &Path, bytes: &[u8]) -> Result<Chart, Vec<MapFault>> {
    if worldographer::is_gzip(bytes) {
        return worldographer::read(bytes);
    }
    match detect::grid(SheetFilter::Sheets(|_| true), bytes) {
        Err(FileFault::NotAWorkbook) => {}
        grid => return sheet::read(&grid.map_err(MapFault::File)?),
    }
    let decoded = text::decode(bytes);
    let text = &decoded.text;
    let is_csv =
        path.extension().is_some_and(|kind| ["csv", "tsv"].iter().any(|it| kind.eq_ignore_ascii_case(it)));
    if worldographer::is_xml(text) {
        worldographer::read(bytes)
    } else if text.contains('\0') {
        Err(MapFault::not_a_map("this is a picture, or some other file that has no hexes to read").into())
    } else if !is_csv && text_mapper::is_text_mapper(text) {
        text_mapper::read(&decoded.into_text().map_err(MapFault::File)?)
    } else if is_csv || text.contains('\t') {
        // Excel saves a sheet as text with tabs, and calls it .txt.
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let sheet = decoded.into_text().and_then(|text| csv::read_sheet(&name, &text, None));
        sheet::read(&Grid { sheets: vec![sheet.map_err(MapFault::File)?], ..Grid::default() })
    } else {
        Err(MapFault::not_a_map("no line of this file gives a hex").into())
    }
}

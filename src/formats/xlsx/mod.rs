//! Reads xlsx and xlsm cell by cell, so that a stray cell far out costs nothing.

mod cells;
pub mod contents;
mod palette;
pub mod relationships;
pub mod rows;
pub mod scan;
pub mod stylesheet;

use std::collections::HashSet;
use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use calamine::{Reader, Xlsx};

use super::FileFault;
use super::grid::original::Original;
use super::grid::{Grid, Row, Sheet, SheetFilter};
use super::package::{Package, key};
use super::xml::XmlEvent;
use contents::{Tab, WorkbookParts};
use palette::StyleTable;
use relationships::part_of;
use rows::MixedTexts;
use scan::SheetScan;
use stylesheet::Stylesheet;

pub fn read(mut package: Package, wanted: SheetFilter) -> Result<Grid, FileFault> {
    let contents = WorkbookParts::read(&mut package)?;
    let stylesheet = Stylesheet::read(&mut package, &contents)?;
    let tabs: Vec<(&Tab, &str)> = contents.tabs.iter().filter_map(|tab| Some((tab, tab.part()?))).collect();
    let bytes = package.bytes;
    let is_refused = AtomicBool::new(false);
    let mut surveys = || survey_all(&mut package, &contents, &tabs, wanted);
    let values = || {
        let mut workbook = Xlsx::new(Cursor::new(bytes))?;
        let mut palette = StyleTable::default();
        let read = |(tab, _): &(&Tab, &str)| {
            if !tab.has_cells() || !wanted.includes(&tab.name) {
                return Ok(Vec::new());
            }
            cells::read(&mut workbook, &tab.name, &mut palette, &stylesheet.formats, &is_refused)
        };
        let rows: Vec<Vec<Row>> = tabs.iter().map(read).collect::<Result<_, _>>()?;
        Ok::<_, FileFault>((palette, rows))
    };

    let (surveys, values) =
        rayon::join(|| surveys().inspect_err(|_| is_refused.store(true, Ordering::Relaxed)), values);
    let surveys = surveys?;
    let (mut palette, values) = values?;

    let completed = |(SheetScan { sheet, rows }, values)| {
        let mut sheet = Sheet { rows: values, ..sheet };
        cells::complete(&mut sheet, rows, &mut palette);
        sheet
    };
    let original =
        || Arc::new(Original { bytes: bytes.into(), counts_from_1904: contents.counts_from_1904() });
    Ok(Grid {
        sheets: surveys.into_iter().zip(values).map(completed).collect(),
        styles: palette.styles,
        original: matches!(wanted, SheetFilter::Whole).then(original),
        names: contents.names(),
        left_behind: contents.lost().map(|thing| (None, thing)).collect(),
        ..Grid::default()
    })
}

fn survey_all(
    package: &mut Package,
    contents: &WorkbookParts,
    tabs: &[(&Tab, &str)],
    wanted: SheetFilter,
) -> Result<Vec<SheetScan>, FileFault> {
    let texts = part_of(&contents.related, "sharedStrings");
    let mixed = texts.map(|part| mixed_texts(package, part)).transpose()?.unwrap_or_default();
    let known = tabs.iter().map(|&(_, part)| part).chain(texts).chain([contents.part.as_str()]);
    let mut seen: HashSet<String> = known.map(key).collect();
    let survey = |&(tab, part): &(&Tab, &str)| {
        if !wanted.includes(&tab.name) {
            return Ok(SheetScan { sheet: Sheet::new(&tab.name), ..SheetScan::default() });
        }
        scan::read(package, tab, part, &mixed, &mut seen)
    };
    let surveys = tabs.iter().map(survey).collect::<Result<_, _>>()?;
    if let SheetFilter::Whole = wanted {
        // The remaining parts will be copied to the next workbook, so each is read now to check that it is whole.
        let rest = package.reached(&[&contents.related[..], &contents.beside].concat(), &mut seen)?;
        rest.iter()
            .filter_map(|relation| relation.part.as_ref())
            .try_for_each(|part| package.contents(part).map(drop))?;
    }
    Ok(surveys)
}

fn mixed_texts(package: &mut Package, part: &str) -> Result<MixedTexts, FileFault> {
    // Most workbooks have no rich text, and looking for any is much quicker than building every string's tree.
    let mut has_any = false;
    package.walk(part, |piece| {
        has_any |= matches!(piece, XmlEvent::Open("r" | "rPh", _));
        Ok(())
    })?;
    let mut mixed = MixedTexts::new();
    let mut place = 0;
    if has_any {
        package.each_in(part, "sst", |text| {
            mixed.extend(rows::is_mixed(&text).then(|| (place, Arc::new(text))));
            place += 1;
            Ok(())
        })?;
    }
    Ok(mixed)
}

//! Reads xlsx and xlsm cell by cell, so that a stray cell far out costs nothing.

mod cells;
pub mod filled_down;
pub mod parts;
pub mod relationships;
pub mod rows;
pub mod scan;
mod style_table;
pub mod stylesheet;

use std::cmp::Reverse;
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
use parts::{Tab, WorkbookParts};
use relationships::part_of;
use rows::{RichTexts, RowScan};
use style_table::StyleTable;
use stylesheet::Stylesheet;

pub fn read(mut package: Package, wanted: SheetFilter) -> Result<Grid, FileFault> {
    let contents = WorkbookParts::read(&mut package)?;
    let stylesheet = Stylesheet::read(&mut package, &contents)?;
    let tabs: Vec<(&Tab, &str)> = contents.tabs.iter().filter_map(|tab| Some((tab, tab.part()?))).collect();
    let types = package.tree("[Content_Types].xml").unwrap_or_default();
    let is_xlsm = types.elements().any(|entry| entry.get("ContentType") == Some(parts::MACRO_ENABLED));
    let bytes = package.bytes;
    let is_refused = AtomicBool::new(false);
    let is_read = |tab: &Tab| tab.relation.kind() == "worksheet" && wanted.includes(&tab.name);
    let sizes: Vec<u64> =
        tabs.iter().map(|(tab, part)| if is_read(tab) { package.size(part) } else { 0 }).collect();
    let is_second = second_readers_sheets(&sizes);
    let mut scans = || scan_sheets(&mut package, &contents, &tabs, wanted);
    let values = |reader_is_second: bool| {
        let mut table = StyleTable::default();
        let mut rows = vec![Vec::new(); tabs.len()];
        if !reader_is_second || is_second.contains(&true) {
            let mut workbook = Xlsx::new(Cursor::new(bytes))?;
            for (place, (tab, _)) in tabs.iter().enumerate() {
                if is_read(tab) && is_second[place] == reader_is_second {
                    rows[place] =
                        cells::read(&mut workbook, &tab.name, &mut table, &stylesheet.formats, &is_refused)?;
                }
            }
        }
        Ok::<_, FileFault>((table, rows))
    };

    let (first, (scans, second)) = rayon::join(
        || values(false),
        || {
            rayon::join(
                || scans().inspect_err(|_| is_refused.store(true, Ordering::Relaxed)),
                || values(true),
            )
        },
    );
    let scans = scans?;
    let (mut table, first) = first?;
    let either = |(first, second): (Vec<Row>, Vec<Row>)| if first.is_empty() { second } else { first };
    let values = first.into_iter().zip(second?.1).map(either);

    let completed = |((sheet, rows), values)| {
        let mut sheet = Sheet { rows: values, ..sheet };
        cells::complete(&mut sheet, rows, &mut table);
        sheet
    };
    let original = || {
        Arc::new(Original {
            bytes: bytes.into(),
            counts_from_1904: contents.counts_from_1904(),
            has_macros: contents.has_macros(),
            is_converted: false,
        })
    };
    Ok(Grid {
        sheets: scans.into_iter().zip(values).map(completed).collect(),
        styles: table.styles,
        original: matches!(wanted, SheetFilter::Whole).then(original),
        names: contents.names(),
        is_macro_enabled: is_xlsm || contents.has_macros(),
        left_behind: contents.lost().map(|thing| (None, thing)).collect(),
        ..Grid::default()
    })
}

/// Chooses the sheets that a second thread is to read, from the sizes of their XML. That thread has to open the workbook for
/// itself, so it gets none unless there is much to read. The largest sheet is always the first thread's.
fn second_readers_sheets(sizes: &[u64]) -> Vec<bool> {
    const WORTH_A_THREAD: u64 = 1_000_000;
    let mut largest_first: Vec<usize> = (0..sizes.len()).collect();
    largest_first.sort_by_key(|&place| Reverse(sizes[place]));
    let mut is_second = vec![false; sizes.len()];
    let mut loads = [0; 2];
    for place in largest_first {
        is_second[place] = loads[1] + WORTH_A_THREAD < loads[0];
        loads[usize::from(is_second[place])] += sizes[place];
    }
    if loads[1] < WORTH_A_THREAD { vec![false; sizes.len()] } else { is_second }
}

fn scan_sheets(
    package: &mut Package,
    contents: &WorkbookParts,
    tabs: &[(&Tab, &str)],
    wanted: SheetFilter,
) -> Result<Vec<(Sheet, RowScan)>, FileFault> {
    let texts = part_of(&contents.related, "sharedStrings");
    let rich = texts.map(|part| rich_texts(package, part)).transpose()?.unwrap_or_default();
    let known = tabs.iter().map(|&(_, part)| part).chain(texts).chain([contents.part.as_str()]);
    let mut seen: HashSet<String> = known.map(key).collect();
    let scan_sheet = |&(tab, part): &(&Tab, &str)| {
        if !wanted.includes(&tab.name) {
            return Ok((Sheet::new(&tab.name), RowScan::default()));
        }
        scan::read(package, tab, part, &rich, &mut seen)
    };
    let scans = tabs.iter().map(scan_sheet).collect::<Result<_, _>>()?;
    if let SheetFilter::Whole = wanted {
        // The remaining parts will be copied to the next workbook, so each is read now to check that it is whole.
        let rest = package.reached(&[&contents.related[..], &contents.beside].concat(), &mut seen)?;
        rest.iter()
            .filter_map(|relation| relation.part.as_ref())
            .try_for_each(|part| package.contents(part).map(drop))?;
    }
    Ok(scans)
}

fn rich_texts(package: &mut Package, part: &str) -> Result<RichTexts, FileFault> {
    // Most workbooks have no rich text, and looking for any is much quicker than building every string's tree.
    let mut has_any = false;
    package.walk(part, |event| {
        has_any |= matches!(event, XmlEvent::Open("r" | "rPh", _));
        Ok(())
    })?;
    let mut rich = RichTexts::new();
    let mut index = 0;
    if has_any {
        package.each_in(part, "sst", |text| {
            rich.extend(rows::is_rich(&text).then(|| (index, Arc::new(text))));
            index += 1;
            Ok(())
        })?;
    }
    Ok(rich)
}

//! Reads xlsx and xlsm cell by cell, so that a stray cell far out costs nothing.

mod cells;
mod contents;
mod styles;
mod survey;
mod texts;

use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::atomic::{AtomicBool, Ordering};

use calamine::{Reader, Xlsx};

use super::file_fault::FileFault;
use super::package::Package;
use crate::grid::{Grid, Row};
use cells::Workbook;
use contents::Contents;
use styles::Palette;
use survey::Survey;

pub fn read(mut package: Package, wanted: super::Wanted) -> Result<Grid, FileFault> {
    let mut contents = contents::read(&mut package)?;
    contents.tabs.iter_mut().filter(|tab| !wanted.includes(&tab.name)).for_each(|tab| tab.part = None);
    let (bytes, is_refused) = (package.bytes, AtomicBool::new(false));
    let (surveys, values) = rayon::join(
        || survey_all(&mut package, &contents).inspect_err(|_| is_refused.store(true, Ordering::Relaxed)),
        || read_values(bytes, &contents, &is_refused),
    );
    let (surveys, (mut workbook, palette, rows)) = (surveys?, values?);

    let mut grid = Grid { names: contents.names, left_behind: contents.left_behind, ..Grid::default() };
    for (mut survey, rows) in surveys.into_iter().zip(rows) {
        let has_cells = rows.is_some() || !wanted.includes(&survey.sheet.name);
        survey.sheet.rows = rows.unwrap_or_default();
        if survey.has_formulas {
            cells::read_formulas(&mut workbook, &mut survey)?;
        }
        let Survey { mut sheet, column_styles, row_styles, mut left_behind, .. } = survey;
        (sheet.column_styles, sheet.row_styles) =
            (palette.looked_up(column_styles), palette.looked_up(row_styles));
        left_behind.extend(palette.has_patterns_on(&sheet).then_some("patterned or shaded fills"));
        grid.left_behind.extend(left_behind.into_iter().map(|thing| (Some(sheet.name.clone()), thing)));
        grid.sheets.extend(has_cells.then_some(sheet));
    }
    Ok(Grid { styles: palette.styles, ..grid })
}

fn survey_all(package: &mut Package, contents: &Contents) -> Result<Vec<Survey>, FileFault> {
    let mixed_texts = match &contents.shared_texts {
        Some(part) => texts::mixed_texts(package, part)?,
        None => BTreeSet::new(),
    };
    contents.tabs.iter().map(|tab| survey::read(package, tab, &mixed_texts)).collect()
}

/// With each tab's rows, if it is a sheet of cells.
type Values<'a> = (Workbook<'a>, Palette, Vec<Option<Vec<Row>>>);

fn read_values<'a>(
    bytes: &'a [u8],
    contents: &Contents,
    is_refused: &AtomicBool,
) -> Result<Values<'a>, FileFault> {
    let (mut workbook, mut palette, mut rows) =
        (Xlsx::new(Cursor::new(bytes))?, Palette::default(), Vec::new());
    for tab in &contents.tabs {
        let read = |_| cells::read(&mut workbook, &tab.name, &mut palette, is_refused);
        rows.push(tab.part.as_ref().map(read).transpose()?);
    }
    Ok((workbook, palette, rows))
}

//! Reads xlsx and xlsm cell by cell, so that a stray cell far out costs nothing.

mod styles;
mod survey;

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};

use super::{Package, Refusal, block};
use crate::grid::{Address, Formula, Grid, Sheet, Span, Value};
use survey::Survey;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

const OUTSIDE_FORMULAS: &str = "formulas that use Excel tables or other workbooks (their values are kept)";

pub fn read(mut package: Package) -> Result<Grid, Refusal> {
    let contents = survey::contents(&mut package)?;
    let surveys = contents
        .sheets
        .iter()
        .map(|(name, part)| survey::sheet(&mut package, name, part.as_deref()))
        .collect::<Result<Vec<_>, _>>()?;
    package.check_sizes(|part| !contents.sheets.iter().any(|(_, sheet)| sheet.as_deref() == Some(part)))?;

    let mut workbook = Xlsx::new(Cursor::new(package.bytes))?;
    let mut grid = Grid { left_behind: contents.left_behind, ..Grid::default() };
    for (name, formula) in contents.names {
        if points_outside(&formula) {
            grid.left_behind.push((None, "names that use Excel tables or other workbooks"));
        } else {
            grid.names.push((name, formula));
        }
    }
    for mut survey in surveys {
        if survey.is_worksheet {
            read_formulas(&mut workbook, &mut survey)?;
            read_cells(&mut workbook, &mut survey, &mut grid)?;
            read_links(&mut workbook, &mut survey)?;
            survey.sheet.is_hidden = block::is_hidden(workbook.sheets_metadata(), &survey.sheet.name);
        }
        grid.left_behind
            .extend(survey.left_behind.iter().map(|&thing| (Some(survey.sheet.name.clone()), thing)));
        grid.sheets.extend(survey.is_worksheet.then_some(survey.sheet));
    }
    Ok(grid)
}

fn address((row, column): (u32, u32)) -> Result<Address, Refusal> {
    Address::checked(row, column).ok_or(Refusal::Damaged)
}

/// After the formulas, so that one with no result can be told from a blank.
fn read_cells(workbook: &mut Workbook, survey: &mut Survey, grid: &mut Grid) -> Result<(), Refusal> {
    let sheet: &mut Sheet = &mut survey.sheet;
    let mut cells = workbook.worksheet_cells_reader(&sheet.name)?;
    if grid.styles.is_empty() {
        grid.styles = cells.styles().iter().map(styles::convert).collect();
    }
    let is_percent: Vec<bool> = grid.styles.iter().map(styles::is_percent).collect();
    let shows_when_blank: Vec<bool> =
        grid.styles.iter().map(|style| style.fill.is_some() || style.edges != [None; 4]).collect();
    while let Some((cell, style)) = cells.next_cell_with_style_id()? {
        let at = address(cell.get_position())?;
        let value = match cell.get_value() {
            DataRef::Empty if sheet.row(at.row).is_some_and(|row| row.cell(at.column).is_some()) => {
                Value::Uncalculated
            }
            DataRef::Empty if shows_when_blank.get(style) != Some(&true) => continue,
            DataRef::SharedString(text) => Value::text(*text),
            &DataRef::Float(share) if is_percent.get(style) == Some(&true) => Value::Percent(share),
            value => block::value(&value.clone().into()),
        };
        let read = sheet.cell_mut(at);
        read.value = value;
        read.style = u16::try_from(style).ok().filter(|_| style > 0 && style < grid.styles.len());
    }
    Ok(())
}

fn read_formulas(workbook: &mut Workbook, survey: &mut Survey) -> Result<(), Refusal> {
    if !survey.has_formulas {
        return Ok(());
    }
    let mut cells = workbook.worksheet_cells_reader(&survey.sheet.name)?;
    let mut arrays: Vec<Span> = Vec::new();
    while let Some(cell) = cells.next_cell_with_formula()? {
        let (at, Some(text)) = (address(cell.pos)?, cell.formula.filter(|text| !text.is_empty())) else {
            continue;
        };
        let array = survey.arrays.get(&at).copied();
        let read = survey.sheet.cell_mut(at);
        arrays.retain(|span| span.last.row >= at.row);
        if points_outside(&text) {
            survey.left_behind.insert(OUTSIDE_FORMULAS);
        } else if !arrays.iter().any(|span| span.holds(at)) {
            read.formula = Some(Box::new(Formula { text, array }));
        }
        arrays.extend(array);
    }
    Ok(())
}

/// `Table1[Gold]` and `[1]Sheet1!A1` would point at nothing in the new workbook.
fn points_outside(formula: &str) -> bool {
    formula.split('"').step_by(2).any(|code| code.contains('['))
}

fn read_links(workbook: &mut Workbook, survey: &mut Survey) -> Result<(), Refusal> {
    if !survey.has_links {
        return Ok(());
    }
    for link in workbook.hyperlinks_by_sheet_name(&survey.sheet.name)? {
        let url = match (link.target, link.location) {
            (Some(target), Some(location)) => format!("{target}#{location}"),
            (Some(target), None) => target,
            (None, location) => format!("#{}", location.unwrap_or_default()),
        };
        survey.sheet.links.insert(address(link.range.start)?, url);
    }
    Ok(())
}

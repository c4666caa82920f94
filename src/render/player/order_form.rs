//! What makes the Orders sheet explain itself: help for the chosen order, a Detail list to match, and its cost.

use rust_xlsxwriter::utility::quote_sheet_name;
use rust_xlsxwriter::{DataValidation, Format, FormatAlign, Formula, Workbook, XlsxError};

use super::form_cells::FormCells;
use super::running_cost;
use crate::base::Address;
use crate::formats::grid::{Sheet, Value};
use crate::player::form::{CHOICE, CHOICES, GUIDE, HELP, LIST};
use crate::render::measure::{self, MOST_POINTS, POINTS_PER_LINE};
use crate::render::{cells, style, widths};
use crate::tables::schema::tables::ORDERS;
use crate::tables::schema::{Column, Need, column};
use crate::tables::{Area, OutputBook};

const SPARE_ROWS: u32 = 30;
/// Past this many, rows have no formulas.
const MOST_ROWS: u32 = 300;
/// A longer list is on the Choices sheet, and anything on it can still be typed.
const MOST_CHOICES: u32 = 60;
/// In points: three lines of help. A row doesn't grow when a formula's result does.
const THREE_LINES: usize = 35;

pub fn complete(workbook: &mut Workbook, book: &OutputBook) -> Result<(), XlsxError> {
    let table = |name| book.area(name).zip(book.grid.sheet(name));
    let [Some((area, sheet)), Some(guide), Some(choices)] =
        [ORDERS.sheet, GUIDE.sheet, CHOICES.sheet].map(table)
    else {
        return Ok(());
    };
    let rows = area.header + 1..=(area.last + SPARE_ROWS).min(area.header + MOST_ROWS);
    let mut form = FormCells { page: workbook.worksheet_from_name(&area.sheet)?, sheet, area, rows };
    for row in form.rows.clone() {
        let lines = |column: &Column| {
            let width = widths::fit(sheet, area, form.place(column.name), column, book).width;
            if width == 0 { 0 } else { measure::lines(&form.value(column.name, row).as_text(), width) }
        };
        let most = area.heading.columns.iter().filter(|column| column.need != Need::Derived).map(lines).max();
        form.page.set_row_height(
            row,
            (most.unwrap_or(0) * POINTS_PER_LINE).clamp(THREE_LINES, MOST_POINTS) as f64,
        )?;
    }
    help(&mut form, guide)?;
    details(&mut form, choices)?;
    running_cost::add(&mut form, book)
}

/// A table's cells from its header down.
fn whole(area: &Area) -> String {
    let last = Address::letters(area.columns.iter().copied().max().unwrap_or(0));
    format!("{}!$A$1:${last}${}", quote_sheet_name(&area.sheet), area.last + 1)
}

fn help(form: &mut FormCells, (area, guide): (&Area, &Sheet)) -> Result<(), XlsxError> {
    let format = style::aside().set_font_size(8).set_text_wrap().set_align(FormatAlign::Top);
    let (format, needs) =
        (format.set_align(FormatAlign::Left).set_indent(1), area.column(column::FILL_IN).unwrap_or(0));
    for row in form.rows.clone() {
        let formula = format!(
            "IFERROR(VLOOKUP({},{},{},FALSE),\"\")",
            form.cell(column::ORDER, row),
            whole(area),
            needs + 1
        );
        let advice = guide.rows.iter().find(|advice| advice.value(0) == form.value(column::ORDER, row));
        form.formula(
            HELP,
            row,
            &formula,
            advice.map_or(&Value::Empty, |advice| advice.value(needs)),
            &format,
        )?;
    }
    Ok(())
}

/// Google Sheets takes only a plain range for a dropdown. So each row has a hidden copy of its order's list.
fn details(form: &mut FormCells, (area, choices): (&Area, &Sheet)) -> Result<(), XlsxError> {
    let lists: Vec<u16> = area
        .declared()
        .filter(|(_, list)| ![column::HEX, column::ORDER, column::REALM].contains(&list.name))
        .map(|(place, _)| place)
        .collect();
    let longest = choices.rows.iter().rfind(|row| lists.iter().any(|&list| !row.value(list).is_blank()));
    let length = longest.map_or(0, |row| row.number).clamp(1, MOST_CHOICES);
    let (first, plain) = (form.area.columns.len() as u16, Format::new());
    let places = (1..=length).zip(first..);
    for (number, column) in places.clone() {
        form.page.set_column_hidden(column)?.write(form.area.header, column, format!("{CHOICE}{number}"))?;
    }
    let headers = format!("{}!$1:$1", quote_sheet_name(&area.sheet));
    for row in form.rows.clone() {
        let list =
            lists.iter().copied().find(|&list| choices.rows[0].value(list) == form.value(column::ORDER, row));
        let formula = format!("IFERROR(MATCH({},{headers},0),\"\")", form.cell(column::ORDER, row));
        form.formula(
            LIST,
            row,
            &formula,
            &list.map_or(Value::Empty, |list| Value::Number(f64::from(list) + 1.0)),
            &plain,
        )?;
        for (number, column) in places.clone() {
            // Excel would open the dropdown at the first entry that is truly blank.
            let entry = format!("INDEX({},{},{})", whole(area), number + 1, form.cell(LIST, row));
            let formula = format!("IFERROR(IF({entry}=\"\",\" \",{entry}),\" \")");
            let listed =
                list.and_then(|list| Some(choices.row(number)?.value(list))).filter(|it| !it.is_blank());
            cells::write_formula(
                form.page,
                Address::new(row, column),
                &formula,
                listed.unwrap_or(&Value::text(" ")),
                &plain,
            )?;
        }
    }
    let (top, bottom, detail) = (*form.rows.start(), *form.rows.end(), form.place(column::DETAIL));
    let range = Formula::new(format!(
        "${}:${}",
        Address::new(top, first),
        Address::new(top, first + length as u16 - 1)
    ));
    let dropdown = DataValidation::new().allow_list_formula(range).show_error_message(false);
    form.page.add_data_validation(top, detail, bottom, detail, &dropdown).map(drop)
}

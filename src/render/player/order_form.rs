//! Adds the formulas that make a player's Orders sheet explain itself: help, a list for Detail, and each order's cost.

use rust_xlsxwriter::utility::quote_sheet_name;
use rust_xlsxwriter::{DataValidation, Format, FormatAlign, Formula, Workbook, XlsxError};

use super::form_cells::FormCells;
use super::running_cost;
use crate::base::Address;
use crate::formats::grid::{Sheet, Value};
use crate::player::form::{CHOICE, CHOICES, GUIDE, LIST};
use crate::render::measure::{self, POINTS_PER_LINE, TALLEST_ROW};
use crate::render::{cells, style, widths};
use crate::tables::schema::column::HELP;
use crate::tables::schema::tables::ORDERS;
use crate::tables::schema::{Need, column};
use crate::tables::{OutputBook, TableArea};

pub const SPARE_ROWS: u32 = 30;
/// The most rows of the form that get formulas.
pub const MOST_ROWS: u32 = 300;
/// The most entries in a Detail dropdown. The whole list is on the Choices sheet, and any entry can still be typed.
const MOST_CHOICES: u32 = 60;
/// The least height of a row, in points. It fits five lines of help, as a row won't grow with a formula's result.
pub const FIVE_LINES: usize = 45;

pub fn complete(workbook: &mut Workbook, book: &OutputBook) -> Result<(), XlsxError> {
    let table = |name| book.area(name).zip(book.grid.sheet(name));
    let [Some((area, sheet)), Some(guide), Some(choices)] =
        [ORDERS.sheet, GUIDE.sheet, CHOICES.sheet].map(table)
    else {
        return Ok(());
    };
    let rows = area.header + 1..=(area.last + SPARE_ROWS).min(area.header + MOST_ROWS);
    let mut form = FormCells { page: workbook.worksheet_from_name(&area.sheet)?, sheet, area, rows };
    let widths = typed_widths(&form, book);
    for row in form.rows.clone() {
        form.page.set_row_height(row, row_height(sheet, row, &widths, FIVE_LINES))?;
    }
    add_help(&mut form, guide)?;
    add_detail_dropdowns(&mut form, choices)?;
    running_cost::add(&mut form, book)
}

/// Returns the position and width of each visible column that is typed in.
pub fn typed_widths(FormCells { sheet, area, .. }: &FormCells, book: &OutputBook) -> Vec<(u16, u32)> {
    let typed = area.declared().filter(|(_, column)| column.need != Need::Derived);
    let widths = typed.map(|(at, column)| (at, widths::fit(sheet, area, at, column, book).width));
    widths.filter(|&(_, width)| width > 0).collect()
}

/// Returns the height in points that shows all that is typed in a row, and is no less than `least`.
pub fn row_height(sheet: &Sheet, row: u32, widths: &[(u16, u32)], least: usize) -> f64 {
    let lines = |&(at, width): &(u16, u32)| Some(measure::lines(&sheet.row(row)?.value(at).as_text(), width));
    (widths.iter().filter_map(lines).max().unwrap_or(0) * POINTS_PER_LINE).clamp(least, TALLEST_ROW) as f64
}

/// Returns a reference to all of a table's cells, including its header.
pub fn table_range(area: &TableArea) -> String {
    let last = Address::letters(area.columns.iter().copied().max().unwrap_or(0));
    format!("{}!$A${}:${last}${}", quote_sheet_name(&area.sheet), area.header + 1, area.last + 1)
}

pub fn help_format() -> Format {
    let format = style::aside().set_font_size(8).set_text_wrap().set_align(FormatAlign::Top);
    format.set_align(FormatAlign::Left).set_indent(1)
}

/// The columns of the Guide that make up the help beside an order.
const HELP_COLUMNS: [&str; 2] = [column::FILL_IN, column::ALSO_COSTS];

/// Returns the formula that looks up, on the Guide, what the order in the cell `order` needs and what else it costs.
pub fn help_formula(order: &str, guide: &TableArea) -> String {
    let [needs, costs] = HELP_COLUMNS.map(|name| {
        // Without T, Gnumeric would show a blank cell as 0.
        format!("T(VLOOKUP({order},{},{},FALSE))", table_range(guide), guide.column(name).unwrap_or(0) + 1)
    });
    format!("IFERROR(TRIM({needs}&\" \"&{costs}),\"\")")
}

/// Returns what [`help_formula`] gives for an order.
pub fn help_for(order: &Value, (area, guide): (&TableArea, &Sheet)) -> Value {
    let Some(advice) = guide.rows.iter().find(|advice| advice.value(0) == order) else { return Value::Empty };
    let parts = HELP_COLUMNS.map(|name| advice.value(area.column(name).unwrap_or(0)).shown());
    Value::text(parts.join(" ").trim_end())
}

fn add_help(form: &mut FormCells, (area, guide): (&TableArea, &Sheet)) -> Result<(), XlsxError> {
    let format = help_format();
    let order = form.values(column::ORDER);
    let formula = help_formula(&form.cell(column::ORDER), area);
    form.fill(HELP, &formula, |row| (help_for(order(row), (area, guide)), Some(&format)))
}

/// Adds the Detail dropdowns. Google Sheets takes only a plain range, so each row gets a hidden copy of its list.
fn add_detail_dropdowns(
    form: &mut FormCells,
    (area, choices): (&TableArea, &Sheet),
) -> Result<(), XlsxError> {
    let lists: Vec<u16> = area
        .declared()
        .filter(|(_, list)| ![column::HEX, column::ORDER, column::REALM].contains(&list.name))
        .map(|(place, _)| place)
        .collect();
    let longest = choices.rows.iter().rfind(|row| lists.iter().any(|&list| !row.value(list).is_blank()));
    let length = longest.map_or(0, |row| row.number).clamp(1, MOST_CHOICES);
    let first = form.area.columns.len() as u16;
    let space = Value::text(" ");
    let order = form.values(column::ORDER);
    let list_of = |row| lists.iter().copied().find(|&list| choices.rows[0].value(list) == order(row));
    let headers = format!("{}!$1:$1", quote_sheet_name(&area.sheet));
    let formula = format!("IFERROR(MATCH({},{headers},0),\"\")", form.cell(column::ORDER));
    let numbered = |list: u16| Value::Number(f64::from(list) + 1.0);
    form.fill(LIST, &formula, |row| (list_of(row).map_or(Value::Empty, numbered), None))?;
    let chosen = form.cell(LIST);
    for (number, column) in (1..=length).zip(first..) {
        form.page.set_column_hidden(column)?.write(form.area.header, column, format!("{CHOICE}{number}"))?;
        // A spare entry holds a space, because Excel would open the dropdown at the first truly blank entry.
        let entry = format!("INDEX({},{},{chosen})", table_range(area), number + 1);
        let formula = format!("IF({chosen}=\"\",\" \",IFERROR(IF({entry}=\"\",\" \",{entry}),\" \"))");
        cells::fill_down(form.page, column, form.rows.clone(), &formula, |row| {
            let listed = list_of(row).and_then(|list| Some(choices.row(number)?.value(list)));
            (listed.filter(|value| !value.is_blank()).unwrap_or(&space).clone(), None)
        })?;
    }
    let (top, bottom) = form.rows.clone().into_inner();
    let detail = form.place(column::DETAIL);
    let last = first + length as u16 - 1;
    let range = Formula::new(format!("${}:${}", Address::new(top, first), Address::new(top, last)));
    let dropdown = DataValidation::new().allow_list_formula(range).show_error_message(false);
    form.page.add_data_validation(top, detail, bottom, detail, &dropdown).map(drop)
}

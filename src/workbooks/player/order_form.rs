//! What makes the Orders sheet explain itself: help for the chosen order, and a Detail list to match.

use rust_xlsxwriter::utility::quote_sheet_name;
use rust_xlsxwriter::{DataValidation, FormatAlign, Formula, Workbook, XlsxError};

use crate::forms::{CHOICES, GUIDE, HELP};
use crate::grid::Address;
use crate::schema::tables::ORDERS;
use crate::sheets::{Area, Book};
use crate::workbooks::measure::POINTS_PER_LINE;
use crate::workbooks::{dropdowns, looks};

const SPARE_ROWS: u32 = 25;
/// In points. A row doesn't grow when a formula's result does.
const TWO_LINES: f64 = 26.0;

pub fn complete(workbook: &mut Workbook, book: &Book) -> Result<(), XlsxError> {
    let [Some(form), Some(guide), Some(choices)] =
        [ORDERS.sheet, GUIDE.sheet, CHOICES.sheet].map(|sheet| book.area(sheet))
    else {
        return Ok(());
    };
    let [Some(order), Some(detail), Some(help)] = ["Order", "Detail", HELP].map(|name| form.column(name))
    else {
        return Ok(());
    };
    let page = workbook.worksheet_from_name(&form.sheet)?;
    let order_in = |row| format!("${}", Address::new(row, order));

    let format = looks::aside().set_font_size(9).set_text_wrap().set_align(FormatAlign::Top);
    let format = format.set_align(FormatAlign::Left).set_indent(1);
    page.set_default_row_height(TWO_LINES);
    for title_row in 1..form.header {
        page.set_row_height(title_row, POINTS_PER_LINE as f64)?;
    }
    for row in form.header + 1..=form.last + SPARE_ROWS {
        let [needs, cost] = ADVICE.map(|name| {
            let column = guide.column(name).unwrap_or_default() + 1;
            format!("VLOOKUP({},{},{column},FALSE)", order_in(row), whole(guide))
        });
        let formula = Formula::new(format!("IFERROR({needs}&\" \"&{cost},\"\")"));
        let typed =
            book.grid.sheet(&form.sheet).and_then(|sheet| sheet.row(row)).map(|row| row.value(order).shown());
        page.write_formula_with_format(row, help, formula.set_result(advice(book, guide, typed)), &format)?;
    }

    // An order with no list of its own gets the empty column past the last.
    let (first, last) = dropdowns::reach(form);
    let lists = quote_sheet_name(&choices.sheet);
    let across = format!("IFERROR(MATCH({},{lists}!$1:$1,0)-1,{})", order_in(first), choices.columns.len());
    let length = format!("COUNTA(OFFSET({lists}!$A$2,0,{across},{},1))", choices.last.max(1));
    let list = Formula::new(format!("OFFSET({lists}!$A$2,0,{across},MAX(1,{length}),1)"));
    let dropdown = DataValidation::new().allow_list_formula(list).show_error_message(false);
    page.add_data_validation(first, detail, last, detail, &dropdown)?;
    Ok(())
}

const ADVICE: [&str; 2] = ["Fill in", "Cost"];

fn whole(area: &Area) -> String {
    let last = Address::letters(area.columns.iter().copied().max().unwrap_or(0));
    format!("{}!$A$1:${last}${}", quote_sheet_name(&area.sheet), area.last + 1)
}

/// The formula's result, for viewers that don't calculate.
fn advice(book: &Book, guide: &Area, order: Option<String>) -> String {
    let rows = book.grid.sheet(&guide.sheet).into_iter().flat_map(|sheet| &sheet.rows);
    let mut found = rows.filter(|row| Some(row.value(0).shown()) == order);
    let words =
        found.next().map(|row| ADVICE.map(|name| row.value(guide.column(name).unwrap_or_default()).shown()));
    words.map(|words| words.join(" ")).unwrap_or_default()
}

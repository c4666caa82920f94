//! Gives the referee's Orders sheet what a player's form has: a list for Detail, what an order needs, and its cost.
//!
//! The working is on one hidden sheet, which has a form of its own that copies Orders row by row, and below it the
//! form's lists. Both sheets find each other's rows by counting from a header, so the referee may sort, add and delete.

use std::collections::HashMap;

use rust_xlsxwriter::utility::quote_sheet_name;
use rust_xlsxwriter::{DataValidation, Formula, Workbook, Worksheet, XlsxError};

use super::cells::{self, column_range};
use super::drawn_sheet::{self, DrawnSheet};
use super::player::form_cells::FormCells;
use super::player::order_form::{
    FIVE_LINES, MOST_ROWS, SPARE_ROWS, help_for, help_format, help_formula, row_height, typed_widths,
};
use super::player::running_cost;
use super::{dropdowns, measure};
use crate::base::Address;
use crate::formats::grid::{OUR_MARK, Sheet, Value};
use crate::game::campaign::CampaignData;
use crate::player::form::{self, CHOICES, GUIDE};
use crate::player::view::PlayerView;
use crate::tables::schema::column;
use crate::tables::schema::tables::ORDERS;
use crate::tables::{OutputBook, TableArea, drawn};

/// The most realms for which the help is worked out. Its lists grow with every realm, and nobody types for more.
const MOST_REALMS: usize = 30;
const MOST_OWNED_HEXES: usize = 1_000;

pub fn add(workbook: &mut Workbook, book: &OutputBook, campaign: &CampaignData) -> Result<(), XlsxError> {
    let realms = &campaign.state.realms;
    let owned: usize = realms.iter().map(|realm| realm.hexes.len()).sum();
    let Some((orders, typed)) =
        book.area(ORDERS.sheet).and_then(|area| Some((area, book.grid.sheet(&area.sheet)?)))
    else {
        return Ok(());
    };
    if !(1..=MOST_REALMS).contains(&realms.iter().len()) || owned > MOST_OWNED_HEXES {
        return Ok(());
    }
    let rows =
        (orders.last - orders.header + SPARE_ROWS).min(MOST_ROWS).min(Address::LAST.row - orders.header);
    let name = drawn::free_name(drawn::ORDER_HELP, &book.grid);
    let view = PlayerView::for_referee(campaign);
    let (help, end) = stacked(form::order_help(&view), &name, rows);
    let page =
        drawn_sheet::add(workbook, drawn::ORDER_HELP, true, &book.grid)?.set_formula_result_default("");
    write_working(page, &help, orders, rows)?;
    DrawnSheet::new(page).close(end, 0)?;

    let page = workbook.worksheet_from_name(&orders.sheet)?;
    show_results(
        &mut FormCells { page, sheet: typed, area: orders, rows: orders.header + 1..=orders.header + rows },
        &help,
        book,
        &running_costs(&view, orders, campaign),
    )?;
    add_detail_dropdown(page, orders, &help)
}

/// The results of the running cost on each row of Orders, each with the name of its column.
type RowCosts = HashMap<u32, Vec<(&'static str, Value)>>;

/// Works out the results that are saved with the formulas, for a preview that doesn't calculate. A realm that has one of
/// the referee's own orders gets none, since the view leaves those out.
fn running_costs(view: &PlayerView, orders: &TableArea, campaign: &CampaignData) -> RowCosts {
    let submission = &campaign.submission;
    let rows = submission.orders().iter().zip(orders.placed.iter().skip(submission.for_all.len()));
    let (referees, players): (Vec<_>, Vec<_>) = rows.partition(|(order, _)| order.form.kind.is_referees());
    let is_whole = |giver| referees.iter().all(|(order, _)| order.form.giver != giver);
    let costs = players.into_iter().zip(form::costs::running_costs(view));
    costs
        .filter(|((order, _), _)| is_whole(order.form.giver))
        .map(|((_, &row), cells)| (row, cells))
        .collect()
}

/// Moves the tables one below another on the sheet `name`, leaving `rows` rows for the first, which is the form. Returns
/// them with the first free row.
fn stacked(mut help: OutputBook, name: &str, rows: u32) -> (OutputBook, u32) {
    let mut top = 0;
    for (sheet, area) in help.grid.sheets.iter_mut().zip(&mut help.areas) {
        sheet.rows.iter_mut().for_each(|row| row.number += top);
        let last = if top == 0 { rows } else { area.last + top };
        *area = TableArea { sheet: name.into(), header: top, last, ..area.clone() };
        top = last + 2;
    }
    (help, top)
}

/// Returns a reference to the first header of a table, which follows that header wherever it is moved.
fn header_of(area: &TableArea) -> String {
    format!("{}!${}${}", quote_sheet_name(&area.sheet), Address::letters(area.columns[0]), area.header + 1)
}

fn write_working(
    page: &mut Worksheet,
    help: &OutputBook,
    orders: &TableArea,
    rows: u32,
) -> Result<(), XlsxError> {
    for (at, cell) in help.grid.sheets.iter().flat_map(Sheet::cells).filter(|(_, cell)| cell.is_filled()) {
        cells::write_plain(page, at, &cell.value)?;
    }
    let mut form = FormCells { page, sheet: &help.grid.sheets[0], area: &help.areas[0], rows: 1..=rows };
    for name in [column::REALM, column::ORDER, column::AMOUNT, column::UNIT, column::DETAIL, column::SKIP] {
        let letters = Address::letters(orders.column(name).unwrap_or(0));
        let typed = format!("{}!${letters}:${letters}", quote_sheet_name(&orders.sheet));
        let cell = format!("INDEX({typed},ROW({})+ROW()-1)", header_of(orders));
        form.fill(name, &format!("IF({cell}=\"\",\"\",{cell})"), |_| (Value::Empty, None))?;
    }
    running_cost::add(&mut form, help)
}

/// Fills the worked-out columns of Orders, and gives each row room for them.
fn show_results(
    orders: &mut FormCells,
    help: &OutputBook,
    book: &OutputBook,
    costs: &RowCosts,
) -> Result<(), XlsxError> {
    let working = &help.areas[0];
    let [words, figure] = running_cost::formats();
    // Only a row that is still to be filled in has room for all of its help, so that more orders are in view.
    let [filled, spare] =
        [(help_format().unset_text_wrap(), measure::POINTS_PER_LINE), (help_format(), FIVE_LINES)];
    let place = format!("ROW()-ROW({})", header_of(orders.area));
    let last = orders.area.last;
    let look_of = |row| if row > last { &spare } else { &filled };
    for name in [column::COST, column::GOLD_LEFT, column::SUBSISTENCE_LEFT, column::RESOURCE_LEFT] {
        let results = column_range(working, working.column(name).unwrap_or(0), 1, working.last);
        let format = if name == column::COST { &words } else { &figure };
        orders.fill(name, &format!("IFERROR(INDEX({results},{place}),\"\")"), |row| {
            let saved = costs.get(&row).and_then(|cells| cells.iter().find(|(column, _)| *column == name));
            (saved.map_or(Value::Empty, |(_, value)| value.clone()), Some(format))
        })?;
    }
    if let Some(guide) = help.area(GUIDE.sheet).zip(help.grid.sheet(GUIDE.sheet)) {
        let order = orders.values(column::ORDER);
        let formula = help_formula(&orders.cell(column::ORDER), guide.0);
        orders.fill(column::HELP, &formula, |row| (help_for(order(row), guide), Some(&look_of(row).0)))?;
    }
    let widths = typed_widths(orders, book);
    for row in orders.rows.clone() {
        orders.page.set_row_height(row, row_height(orders.sheet, row, &widths, look_of(row).1))?;
    }
    Ok(())
}

/// Offers under Detail the list that is headed by the row's Order.
fn add_detail_dropdown(page: &mut Worksheet, orders: &TableArea, help: &OutputBook) -> Result<(), XlsxError> {
    let [Some(order), Some(detail)] = [column::ORDER, column::DETAIL].map(|name| orders.column(name)) else {
        return Ok(());
    };
    let Some(lists) = help.area(CHOICES.sheet) else { return Ok(()) };
    let (first, last) = dropdowns::reach(orders);
    let headers = format!("{}!${1}:${1}", quote_sheet_name(&lists.sheet), lists.header + 1);
    let start = format!("{},1,MATCH(${},{headers},0)-1", header_of(lists), Address::new(first, order));
    let list = format!("OFFSET({start},MAX(1,COUNTA(OFFSET({start},{},1))),1)", lists.last - lists.header);
    let dropdown = DataValidation::new().allow_list_formula(Formula::new(list)).set_error_title(OUR_MARK)?;
    page.add_data_validation(first, detail, last, detail, &dropdown.show_error_message(false)).map(drop)
}

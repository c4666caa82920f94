//! The Months sheet of a forecast, which the charts read. Each realm has a row for now and for each month's end.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::formats::{PERCENTILES, chance, figures_header};
use crate::base::{Id, RealmId, Stock, Word};
use crate::game::forecast::{Study, Trouble};
use crate::render::{style, table};
use crate::tables::schema::Shape;

pub const SHEET: &str = "Months";
pub const MONTH_COLUMN: u16 = 1;

/// Returns the first column for one set of rules. Each set has three percentiles of four stocks, then four chances.
fn first_column(side: usize) -> u16 {
    2 + 16 * side as u16
}

pub fn column(side: usize, stock: Stock, percentile: u16) -> u16 {
    first_column(side) + 3 * stock as u16 + percentile
}

/// Returns the first and last row of a realm's figures.
pub fn rows(study: &Study, realm: RealmId) -> (u32, u32) {
    let months = u32::from(study.span.months);
    let first = 1 + realm.index() as u32 * (months + 1);
    (first, first + months)
}

pub fn write(page: &mut Worksheet, study: &Study) -> Result<(), XlsxError> {
    page.write_row_with_format(0, 0, ["Realm", "End of"], &style::header(style::NAVY))?
        .set_row_height(0, 48)?;
    let percentiles = Stock::ALL.iter().flat_map(|stock| PERCENTILES.map(|rank| format!("{stock} {rank}")));
    let troubles = Trouble::ALL.iter().map(|trouble| format!("{trouble} so far"));
    for (place, header) in (0..).zip(percentiles.chain(troubles)) {
        for (side, header) in study.headers(&header).into_iter().enumerate() {
            let column = first_column(side) + place;
            page.write_string_with_format(0, column, header, &figures_header(side))?
                .set_column_width(column, 14)?;
        }
    }

    let text = style::body(Shape::Text);
    let whole = style::body(Shape::Whole);
    let share = chance();
    for (id, realm) in study.campaign.state.realms.entries() {
        let (now, _) = rows(study, id);
        let name = realm.name.as_str();
        page.write_row_with_format(now, 0, [name, "Now"], &text)?;
        for (side, course) in study.monthly_prospects(id).enumerate() {
            let opening = realm.stocks().values().flat_map(|stock| [stock as f64; 3]);
            page.write_row_with_format(now, first_column(side), opening, &whole)?;
            for (row, prospect) in (now + 1..).zip(course) {
                let month = study.campaign.state.calendar.in_short(prospect.month);
                page.write_row_with_format(row, 0, [name, &month], &text)?;
                let figures = prospect
                    .stocks
                    .values()
                    .flat_map(|spread| spread.percentiles)
                    .map(|figure| figure as f64);
                page.write_row_with_format(row, first_column(side), figures, &whole)?;
                page.write_row_with_format(row, first_column(side) + 12, prospect.troubles, &share)?;
            }
        }
    }
    page.set_column_width(0, 22)?
        .set_column_width(MONTH_COLUMN, 13)?
        .set_freeze_panes(1, 2)?
        .set_repeat_rows(0, 0)?;
    table::set_print_layout(page.set_tab_color(style::GREY).set_landscape());
    Ok(())
}

//! The first sheet of a forecast, with each realm's chances of trouble and its stocks at the end of the last month.

use rust_xlsxwriter::{FormatAlign, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::formats::{PERCENTILES, chance, figures_header};
use crate::base::{Stock, Word};
use crate::game::forecast::{Study, Trouble};
use crate::render::style::{self, ruled};
use crate::render::table;
use crate::tables::schema::Shape;

pub fn write(page: &mut Worksheet, study: &Study) -> Result<(), XlsxError> {
    let widest = study.campaign.state.realms.iter().map(|realm| realm.name.as_str().width()).max();
    page.set_screen_gridlines(false).set_tab_color(style::NAVY);
    page.set_column_width(0, (widest.unwrap_or(0) + 4).clamp(18, 50) as f64)?
        .set_column_range_width(1, 8, 16)?;
    page.write_string_with_format(0, 0, format!("{}: a forecast", study.campaign.name), &style::heading(20))?;
    page.set_row_height(0, 30)?;
    page.write_string(1, 0, format!("{}. The dice are not the campaign's own.", study.in_words()))?;
    page.write_string(2, 0, study.changes_in_words().unwrap_or_default())?;
    let below = chances(page, study, 4)?;
    stocks(page, study, below + 1)?;
    table::set_print_layout(page);
    Ok(())
}

/// Writes a table's title, remark and Realm header, and returns the row of the header.
fn begin(page: &mut Worksheet, top: u32, title: &str, remark: &str) -> Result<u32, XlsxError> {
    page.write_string_with_format(top, 0, title, &style::heading(14))?;
    page.write_string_with_format(top + 1, 0, remark, &style::aside())?;
    page.write_string_with_format(top + 2, 0, "Realm", &style::header(style::NAVY))?
        .set_row_height(top + 2, 32)?;
    Ok(top + 2)
}

/// Writes the table of each realm's chances of trouble, and returns the first row below the table.
fn chances(page: &mut Worksheet, study: &Study, top: u32) -> Result<u32, XlsxError> {
    let meanings: Vec<String> =
        Trouble::ALL.iter().map(|trouble| format!("{trouble}: {}.", trouble.meaning())).collect();
    let mut row = begin(page, top, "The chance that it happens at least once", &meanings.join(" "))?;
    let headers =
        Trouble::ALL.iter().flat_map(|trouble| study.headers(trouble.word()).into_iter().enumerate());
    for (column, (side, header)) in (1..).zip(headers) {
        page.write_string_with_format(row, column, header, &figures_header(side))?;
    }
    let name = ruled(style::body(Shape::Text)).set_bold();
    let usual = ruled(chance());
    let notable =
        usual.clone().set_bold().set_font_color(style::CAUTION.0).set_background_color(style::CAUTION.1);
    for (id, realm) in study.campaign.state.realms.entries() {
        row += 1;
        page.write_string_with_format(row, 0, realm.name.as_str(), &name)?;
        for (column, share) in (1..).zip(study.chances(id)) {
            let format = if share >= Trouble::WORTH_NOTICE { &notable } else { &usual };
            page.write_number_with_format(row, column, share, format)?;
        }
    }
    Ok(row + 1)
}

fn stocks(page: &mut Worksheet, study: &Study, top: u32) -> Result<(), XlsxError> {
    let remark = "One future in ten ends at or under the 10th percentile, half at or under the 50th, \
                  and one in ten over the 90th.";
    let mut row = begin(page, top, &format!("At the end of {}", study.last_month()), remark)?;
    page.write_string_with_format(row, 1, "Stock", &style::header(style::NAVY))?;
    page.write_string_with_format(row, 2, "Now", &style::header(style::NAVY).set_align(FormatAlign::Right))?;
    for (place, percentile) in (0..).zip(PERCENTILES) {
        for (side, header) in study.headers(percentile).into_iter().enumerate() {
            page.write_string_with_format(row, 3 + 3 * side as u16 + place, header, &figures_header(side))?;
        }
    }
    for (id, realm) in study.campaign.state.realms.entries() {
        for &stock in Stock::ALL {
            row += 1;
            let is_last = Stock::ALL.last() == Some(&stock);
            let [text, number] = [Shape::Text, Shape::Whole]
                .map(|shape| if is_last { ruled(style::body(shape)) } else { style::body(shape) });
            let name = if stock == Stock::default() { realm.name.as_str() } else { "" };
            page.write_string_with_format(row, 0, name, &text.clone().set_bold())?;
            page.write_string_with_format(row, 1, stock.word(), &text)?;
            for (column, figure) in (2..).zip(study.figures(id, stock)) {
                page.write_number_with_format(row, column, figure as f64, &number)?;
            }
        }
    }
    Ok(())
}

//! A forecast's workbook: how the futures end, charts of them, and the figures behind the charts.

mod charts;
mod months;
mod summary;

use rust_xlsxwriter::{Format, XlsxError};

use super::looks;
use crate::forecast::Study;
use crate::grid::Rgb;
use crate::schema::Shape;

/// Of the campaign's own rules, and of the changed ones.
const SIDE_COLOURS: [Rgb; 2] = [looks::REALM_COLOURS[0], looks::REALM_COLOURS[1]];
const PERCENTILES: [&str; 3] = ["10th", "50th", "90th"];

pub fn workbook(study: &Study) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = super::titled(&format!("{}, a forecast", study.campaign.name))?;
    summary::write(workbook.add_worksheet().set_name("Forecast")?, study)?;
    charts::write(workbook.add_worksheet().set_name("Charts")?, study)?;
    months::write(workbook.add_worksheet().set_name(months::SHEET)?, study)?;
    workbook.save_to_buffer()
}

/// Over a column of figures, in the colour that the charts give its rules.
fn figures_header(side: usize) -> Format {
    looks::to_the_right(looks::header(SIDE_COLOURS[side])).set_text_wrap()
}

fn chance() -> Format {
    looks::body(Shape::Percent).set_num_format("0.0%_)_)")
}

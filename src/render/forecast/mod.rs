//! Makes a forecast's workbook, which has a summary of how the futures end, charts, and the figures behind them.

mod charts;
mod formats;
mod months;
mod summary;

use rust_xlsxwriter::XlsxError;

use crate::game::forecast::Study;

pub fn workbook(study: &Study) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = super::new_workbook(&format!("{}, a forecast", study.campaign.name))?;
    summary::write(workbook.add_worksheet().set_name("Forecast")?, study)?;
    charts::write(workbook.add_worksheet().set_name("Charts")?, study)?;
    months::write(workbook.add_worksheet().set_name(months::SHEET)?, study)?;
    super::to_bytes(&mut workbook)
}

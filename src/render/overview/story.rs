//! The Overview's few lines on what happened last month.

use rust_xlsxwriter::{Format, FormatAlign, XlsxError};

use super::page::{FIRST, LAST, Overview};
use crate::game::campaign::CampaignData;
use crate::render::month_story::{Purchases, month_story};

pub fn write(overview: &mut Overview, campaign: &CampaignData) -> Result<(), XlsxError> {
    let lines = month_story(campaign, Purchases::Told);
    if lines.is_empty() {
        return Ok(());
    }
    overview.heading("Last month", "The Log has all of it, with the working.")?;
    let format = Format::new()
        .set_align(FormatAlign::Left)
        .set_align(FormatAlign::VerticalCenter)
        .set_indent(1)
        .set_font_size(10);
    for line in lines {
        overview.sheet.merged_text(overview.row, (FIRST, LAST), &line, &format)?;
        overview.end_row(14)?;
    }
    Ok(())
}

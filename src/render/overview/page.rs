//! The columns, headings and cell formats that every part of the Overview is written with.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, FormatUnderline, XlsxError};

use crate::base::count;
use crate::game::campaign::CampaignData;
use crate::render::drawn_sheet::DrawnSheet;
use crate::render::{measure, style};

/// The columns' widths in pixels: a margin, a name, four stocks each with its change, and three verdicts. They fit a
/// window 1,366 pixels wide, in which LibreOffice shows about 1,130 pixels of columns.
pub const WIDTHS: [u32; 13] = [8, 136, 68, 54, 92, 52, 76, 52, 70, 46, 150, 176, 148];
pub const FIRST: u16 = 1;
pub const LAST: u16 = WIDTHS.len() as u16 - 1;

/// The most owned hexes for which the Overview has an outlook. An outlook plays the month several times, which is slow.
pub const MOST_HEXES_FORESEEN: usize = 3_000;

/// The Overview sheet while it is being written, from the top down.
pub struct Overview<'a> {
    pub sheet: DrawnSheet<'a>,
    /// The next row to be written.
    pub row: u32,
}

impl Overview<'_> {
    pub fn end_row(&mut self, points: usize) -> Result<(), XlsxError> {
        self.sheet.page.set_row_height(self.row, points.min(measure::TALLEST_ROW) as f64)?;
        self.row += 1;
        Ok(())
    }

    pub fn title(&mut self, campaign: &CampaignData) -> Result<(), XlsxError> {
        let state = &campaign.state;
        let sizes = [
            (state.realms.iter().len(), "realm", "realms"),
            (state.corporations.iter().len(), "corporation", "corporations"),
            (state.map.lands().len(), "hex", "hexes"),
        ];
        let in_words = |month| state.calendar.in_words(month);
        let mut facts = match campaign.last_month {
            Some(last) if campaign.is_over() => vec![format!("The game ended with {}", in_words(last))],
            Some(last) if last == state.month => {
                vec![format!("{} is the last month to resolve", in_words(last))]
            }
            last => {
                let end = last.map(|last| format!(", and {} the last", in_words(last))).unwrap_or_default();
                vec![format!("{} is the month to resolve{end}", state.month_in_words())]
            }
        };
        for (size, one, many) in sizes.into_iter().filter(|&(size, ..)| size > 0) {
            facts.push(count(size as i64, one, many));
        }
        let banner =
            style::coloured((style::WHITE, style::NAVY)).set_align(FormatAlign::VerticalCenter).set_indent(1);
        self.end_row(3)?;
        let large = banner.clone().set_align(FormatAlign::Left).set_bold().set_font_size(18).set_shrink();
        self.sheet.merged_text(self.row, (FIRST, FIRST + 4), &campaign.name, &large)?;
        let small = banner.set_align(FormatAlign::Right).set_shrink();
        self.sheet.merged_text(self.row, (FIRST + 5, LAST), &facts.join("  ·  "), &small)?;
        self.end_row(27)
    }

    /// Writes a section's heading, with a remark in small print at its right.
    pub fn heading(&mut self, words: &str, remark: &str) -> Result<(), XlsxError> {
        let ruled = |format: Format| {
            format.set_border_bottom(FormatBorder::Medium).set_border_bottom_color(style::NAVY)
        };
        self.sheet.merged_text(self.row, (FIRST, FIRST + 2), words, &ruled(style::heading(12)))?;
        let small_print = ruled(style::aside().set_align(FormatAlign::Right));
        self.sheet.merged_text(self.row, (FIRST + 3, LAST), remark, &small_print)?;
        self.end_row(21)
    }

    /// Writes a row of headers. Each header comes with its first and last column and its alignment.
    pub fn headers(&mut self, headers: &[(&str, (u16, u16), FormatAlign)]) -> Result<(), XlsxError> {
        for &(words, columns, align) in headers {
            let format = cell(align).set_bold().set_background_color(style::PALE);
            self.sheet.merged_text(self.row, columns, words, &format)?;
        }
        self.end_row(16)
    }
}

/// Returns the format of a cell in one of the Overview's tables.
pub fn cell(align: FormatAlign) -> Format {
    style::ruled(Format::new().set_align(align).set_align(FormatAlign::VerticalCenter).set_indent(1))
}

pub fn link_format() -> Format {
    cell(FormatAlign::Left).set_font_color(style::LINK).set_underline(FormatUnderline::Single).set_shrink()
}

pub fn text_format() -> Format {
    cell(FormatAlign::Left).set_text_wrap()
}

/// Returns the format of wrapped text, with a text colour and a background if they are given.
pub fn coloured_text_format(colours: Option<(u32, u32)>) -> Format {
    colours.map_or_else(text_format, |(text, fill)| {
        text_format().set_font_color(text).set_background_color(fill)
    })
}

pub fn pixels((first, last): (u16, u16)) -> u32 {
    WIDTHS[first.into()..=last.into()].iter().sum()
}

/// Returns the height in points that a row needs to show a text. No spreadsheet fits a row to merged cells itself.
pub fn row_height(text: &str, columns: (u16, u16)) -> usize {
    measure::lines(text, pixels(columns)) * measure::POINTS_PER_LINE + 2
}

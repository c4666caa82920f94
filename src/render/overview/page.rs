//! The Overview's columns, headings and cells, which all its parts write with.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, FormatUnderline, XlsxError};

use crate::base::count;
use crate::game::campaign::CampaignData;
use crate::render::drawn_sheet::DrawnSheet;
use crate::render::{measure, style};

/// In pixels: a margin, a name, four stocks each with its change, and three verdicts. They fit a window of
/// 1,366, in which LibreOffice shows about 1,130 of these.
pub const WIDTHS: [u32; 13] = [8, 136, 68, 54, 92, 52, 76, 52, 70, 46, 150, 176, 148];

pub const FIRST: u16 = 1;

pub const LAST: u16 = WIDTHS.len() as u16 - 1;

/// Looking ahead plays the month several times, which a larger campaign would have to wait for.
pub const MOST_HEXES_FORESEEN: usize = 3_000;

/// The sheet, written from the top down.
pub struct Overview<'a> {
    pub sheet: DrawnSheet<'a>,
    /// The next to be written.
    pub row: u32,
}

impl Overview<'_> {
    pub fn end_row(&mut self, points: usize) -> Result<(), XlsxError> {
        self.sheet.page.set_row_height(self.row, points.min(measure::MOST_POINTS) as f64)?;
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
        let sizes = sizes
            .iter()
            .filter(|(size, ..)| *size > 0)
            .map(|&(size, one, many)| count(size as i64, one, many));
        let facts: Vec<String> = [format!("{} is the month to resolve", state.month_in_words())]
            .into_iter()
            .chain(sizes)
            .collect();
        let banner = style::coloured((style::WHITE, style::NAVY)).set_align(FormatAlign::Left).set_indent(1);
        self.end_row(9)?;
        self.sheet.wide(
            self.row,
            (FIRST, LAST),
            &campaign.name,
            &banner.clone().set_bold().set_font_size(24),
        )?;
        self.end_row(38)?;
        self.sheet.wide(
            self.row,
            (FIRST, LAST),
            &facts.join("  ·  "),
            &banner.set_font_size(12).set_align(FormatAlign::Top),
        )?;
        self.end_row(24)
    }

    /// With a remark at its right.
    pub fn heading(&mut self, words: &str, remark: &str) -> Result<(), XlsxError> {
        let ruled = |format: Format| {
            format.set_border_bottom(FormatBorder::Medium).set_border_bottom_color(style::NAVY)
        };
        self.sheet.wide(self.row, (FIRST, FIRST + 2), words, &ruled(style::heading(14)))?;
        self.sheet.wide(
            self.row,
            (FIRST + 3, LAST),
            remark,
            &ruled(style::aside().set_align(FormatAlign::Right)),
        )?;
        self.end_row(34)
    }

    /// Headers, each with the first and last of its columns and how it is aligned.
    pub fn headers(&mut self, headers: &[(&str, (u16, u16), FormatAlign)]) -> Result<(), XlsxError> {
        for &(words, columns, align) in headers {
            let format = cell(align).set_bold().set_background_color(style::PALE);
            self.sheet.wide(self.row, columns, words, &format)?;
        }
        self.end_row(20)
    }
}

/// A cell of one of the tables.
pub fn cell(align: FormatAlign) -> Format {
    Format::new()
        .set_align(align)
        .set_align(FormatAlign::VerticalCenter)
        .set_indent(1)
        .set_border_bottom(FormatBorder::Thin)
        .set_border_bottom_color(style::RULE)
}

pub fn link() -> Format {
    cell(FormatAlign::Left).set_font_color(style::LINK).set_underline(FormatUnderline::Single).set_shrink()
}

pub fn words() -> Format {
    cell(FormatAlign::Left).set_text_wrap()
}

/// Words in a text colour on its background, or plain.
pub fn toned(colours: Option<(u32, u32)>) -> Format {
    colours
        .into_iter()
        .fold(words(), |format, (text, fill)| format.set_font_color(text).set_background_color(fill))
}

pub fn pixels((first, last): (u16, u16)) -> u32 {
    WIDTHS[first.into()..=last.into()].iter().sum()
}

/// The points that a row needs to show a text. No spreadsheet fits a row to merged cells itself.
pub fn height(text: &str, columns: (u16, u16)) -> usize {
    measure::lines(text, pixels(columns)) * measure::POINTS_PER_LINE + 5
}

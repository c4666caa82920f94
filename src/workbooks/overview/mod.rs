//! The Overview: how each realm stands, what needs the referee, and the story so far in charts.

mod agenda;
mod charts;
mod realms;
mod voyages;

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Worksheet, XlsxError};

use super::drawn_sheet::DrawnSheet;
use super::{looks, measure, table};
use crate::base::count;
use crate::campaign::Campaign;
use crate::sheets::Book;
use crate::turn::rehearse;

/// In pixels: a margin, a name, four stocks each with its change, and three verdicts.
const WIDTHS: [u32; 13] = [16, 170, 84, 66, 92, 66, 84, 66, 84, 66, 170, 170, 150];
const FIRST: u16 = 1;
const LAST: u16 = WIDTHS.len() as u16 - 1;

/// Looking ahead plays the month several times, which a larger campaign would have to wait for.
const MOST_HEXES_FORESEEN: usize = 3_000;
/// A longer table of realms goes below the charts.
const MOST_REALMS_ON_TOP: usize = 10;

pub fn write(page: &mut Worksheet, campaign: &Campaign, book: &Book) -> Result<(), XlsxError> {
    let Campaign { state, rules, seed, .. } = campaign;
    for (column, width) in (0..).zip(WIDTHS) {
        page.set_column_width_pixels(column, width)?;
    }
    let owned: usize = state.realms.iter().map(|realm| realm.hexes.len()).sum();
    let rehearsal = (owned <= MOST_HEXES_FORESEEN).then(|| rehearse(state, rules, seed));
    let mut overview = Overview { sheet: DrawnSheet::new(page), row: 0 };
    overview.title(campaign)?;
    let is_short = state.realms.iter().len() <= MOST_REALMS_ON_TOP;
    if is_short {
        realms::write(&mut overview, campaign, rehearsal.as_ref())?;
    }
    agenda::write(&mut overview, campaign, rehearsal.as_ref(), book)?;
    let charts = charts::make_room(&mut overview, campaign)?;
    voyages::write(&mut overview, state)?;
    if !is_short {
        realms::write(&mut overview, campaign, rehearsal.as_ref())?;
    }
    let printed = overview.row;
    overview.row += 3;
    if let Some(charts) = charts {
        charts.draw(&mut overview)?;
    }
    overview.sheet.close(printed + 1, FIRST)?;
    table::printable(page.set_print_area(0, 0, printed, LAST)?);
    if is_short && state.voyages.iter().len() <= MOST_REALMS_ON_TOP {
        page.set_print_fit_to_pages(1, 1);
    }
    Ok(())
}

/// The sheet, written from the top down.
struct Overview<'a> {
    sheet: DrawnSheet<'a>,
    /// The next to be written.
    row: u32,
}

impl Overview<'_> {
    fn end_row(&mut self, points: usize) -> Result<(), XlsxError> {
        self.sheet.page.set_row_height(self.row, points.min(measure::MOST_POINTS) as f64)?;
        self.row += 1;
        Ok(())
    }

    fn title(&mut self, campaign: &Campaign) -> Result<(), XlsxError> {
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
        let facts: Vec<String> = [format!("{} is the month to resolve", state.month.in_words())]
            .into_iter()
            .chain(sizes)
            .collect();
        let banner = looks::coloured((looks::WHITE, looks::NAVY)).set_align(FormatAlign::Left).set_indent(1);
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
    fn heading(&mut self, words: &str, remark: &str) -> Result<(), XlsxError> {
        let ruled = |format: Format| {
            format.set_border_bottom(FormatBorder::Medium).set_border_bottom_color(looks::NAVY)
        };
        self.sheet.wide(self.row, (FIRST, FIRST + 2), words, &ruled(looks::heading(14)))?;
        self.sheet.wide(
            self.row,
            (FIRST + 3, LAST),
            remark,
            &ruled(looks::aside().set_align(FormatAlign::Right)),
        )?;
        self.end_row(34)
    }

    /// Headers, each with the first and last of its columns and how it is aligned.
    fn headers(&mut self, headers: &[(&str, (u16, u16), FormatAlign)]) -> Result<(), XlsxError> {
        for &(words, columns, align) in headers {
            let format = cell(align).set_bold().set_background_color(looks::PALE);
            self.sheet.wide(self.row, columns, words, &format)?;
        }
        self.end_row(20)
    }
}

/// A cell of one of the tables.
fn cell(align: FormatAlign) -> Format {
    Format::new()
        .set_align(align)
        .set_align(FormatAlign::VerticalCenter)
        .set_indent(1)
        .set_border_bottom(FormatBorder::Thin)
        .set_border_bottom_color(looks::RULE)
}

fn words() -> Format {
    cell(FormatAlign::Left).set_text_wrap()
}

/// Words in a text colour on its background, or plain.
fn toned(colours: Option<(u32, u32)>) -> Format {
    colours
        .into_iter()
        .fold(words(), |format, (text, fill)| format.set_font_color(text).set_background_color(fill))
}

fn pixels((first, last): (u16, u16)) -> u32 {
    WIDTHS[first.into()..=last.into()].iter().sum()
}

/// The points that a row needs to show a text. No spreadsheet fits a row to merged cells itself.
fn height(text: &str, columns: (u16, u16)) -> usize {
    measure::lines(text, pixels(columns)) * measure::POINTS_PER_LINE + 5
}

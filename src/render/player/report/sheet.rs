//! Sets out a report as the Report sheet of a player's workbook.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Worksheet, XlsxError};

use super::block::{Block, Figures, OrderLine};
use crate::base::{Address, Stock, Word, shortened};
use crate::formats::grid::{MOST_CELL_CHARACTERS, Value};
use crate::player::form::{REPORT, WrittenCells};
use crate::render::measure::{self, POINTS_PER_LINE, TALLEST_ROW};
use crate::render::{cells, style, table};
use crate::tables::schema::TabGroup;

/// The columns' widths in pixels: a bullet, a label, and a figure for each stock.
const WIDTHS: [u32; 6] = [26, 270, 96, 96, 96, 96];
/// The pixels that a line may need beyond its measured width if it is bold.
const BOLD: u32 = 20;
/// The height in points of the longest report that is shrunk to print on one page, at about 70% of its size.
const ONE_PAGE: f64 = 1_080.0;
const LAST: u16 = WIDTHS.len() as u16 - 1;

/// Writes the sheet, and returns its cells.
pub fn write(sheet: &mut Worksheet, blocks: &[Block]) -> Result<WrittenCells, XlsxError> {
    let ink = style::group_colour(TabGroup::Record);
    sheet.set_name(REPORT)?.set_tab_color(ink).set_screen_gridlines(false).set_active(true);
    table::set_print_layout(sheet);
    for (column, width) in (0..).zip(WIDTHS) {
        sheet.set_column_width_pixels(column, width)?;
    }
    let body = Format::new().set_text_wrap().set_align(FormatAlign::Top);
    let strong = Format::new().set_bold().set_font_color(ink);
    let mut page = ReportSheet { sheet, row: 0, height: 0.0, written: Vec::new() };
    for block in blocks {
        match block {
            Block::Title(text) => {
                // The title's font is 18 points, so it is measured against a narrower width.
                let lines = measure::lines(text, WIDTHS.iter().sum::<u32>() * 10 / 18);
                let format = strong.clone().set_font_size(18).set_text_wrap().set_align(FormatAlign::Top);
                page.line(text, (24 * lines + 8).min(TALLEST_ROW) as f64, &format)?
            }
            Block::Heading(text) => {
                let ruled = strong.clone().set_font_size(14).set_border_bottom(FormatBorder::Medium);
                page.line(text, 30.0, &ruled.set_border_bottom_color(ink))?;
                page.gap(3.0)?;
            }
            Block::Subheading(text) => {
                page.gap(5.0)?;
                page.text(None, text, &strong.clone().set_text_wrap().set_align(FormatAlign::Top))?;
            }
            Block::Lead(text) => page.text(Some("•"), text, &body.clone().set_bold())?,
            Block::Quotation(text) => {
                page.text(Some(""), text, &body.clone().set_background_color(style::PARCHMENT))?
            }
            Block::Map | Block::Link(..) => {}
            Block::Sequel(text) => page.text(Some(""), text, &body)?,
            Block::Facts(rows) => {
                let shaded = body.clone().set_background_color(style::PALE);
                for [label, value] in rows {
                    page.text(Some(""), &format!("{label}: {value}"), &shaded)?;
                }
            }
            Block::Line(OrderLine { line, note, .. }) if note.is_empty() => {
                page.text(Some("›"), line, &body)?
            }
            Block::Line(OrderLine { line, note, .. }) => {
                page.text(Some("›"), line, &body.clone().set_bold())?;
                page.text(Some(""), note, &body.clone().set_font_color(style::GREY))?;
            }
            Block::Paragraph(text) => {
                page.gap(3.0)?;
                page.text(None, text, &body)?;
            }
            Block::Point(text) => page.text(Some("•"), text, &body)?,
            Block::Warning(text) => page.text(Some("!"), text, &body.clone().set_font_color(style::BAD.0))?,
            Block::Aside(text) => {
                page.text(None, text, &body.clone().set_italic().set_font_color(style::GREY))?
            }
            Block::Figures(title, rows) => page.figures(title, rows, &strong)?,
        }
    }
    if page.height <= ONE_PAGE {
        page.sheet.set_print_fit_to_pages(1, 1);
    }
    Ok(page.written)
}

struct ReportSheet<'a> {
    sheet: &'a mut Worksheet,
    row: u32,
    /// The height of the rows so far, in points.
    height: f64,
    written: WrittenCells,
}

impl ReportSheet<'_> {
    fn gap(&mut self, height: f64) -> Result<(), XlsxError> {
        self.sheet.set_row_height(self.row, height)?;
        self.row += 1;
        self.height += height;
        Ok(())
    }

    fn cell(&mut self, column: u16, value: Value, format: &Format) -> Result<(), XlsxError> {
        let at = Address::new(self.row, column);
        cells::write_value(self.sheet, at, &value, format)?;
        self.written.push((at, value));
        Ok(())
    }

    /// Writes text in one merged cell, which spans the columns from `first` to `last` and is `rows` rows tall.
    fn merged(
        &mut self,
        (first, last): (u16, u16),
        rows: u32,
        text: &str,
        format: &Format,
    ) -> Result<(), XlsxError> {
        // LibreOffice drops the tabs of a cell with several lines, which would run the words together.
        let text = shortened(text, MOST_CELL_CHARACTERS).replace('\t', " ");
        self.sheet.merge_range(self.row, first, self.row + rows - 1, last, &text, format)?;
        self.written.push((Address::new(self.row, first), Value::text(text)));
        Ok(())
    }

    fn line(&mut self, text: &str, height: f64, format: &Format) -> Result<(), XlsxError> {
        self.merged((0, LAST), 1, text, format)?;
        self.gap(height)
    }

    /// Writes wrapped text across the page, in several rows if it is too tall for one. The lines are counted here,
    /// because no spreadsheet fits a row's height to a merged cell.
    fn text(&mut self, bullet: Option<&str>, text: &str, format: &Format) -> Result<(), XlsxError> {
        let first = u16::from(bullet.is_some());
        let text = shortened(text, MOST_CELL_CHARACTERS);
        if let Some(bullet) = bullet {
            let centred = format.clone().set_bold().set_align(FormatAlign::Center);
            self.cell(0, Value::text(bullet), &centred)?;
        }
        let width = WIDTHS[usize::from(first)..].iter().sum::<u32>() - BOLD;
        let height = measure::lines(&text, width) * POINTS_PER_LINE + 2;
        let rows = height.div_ceil(TALLEST_ROW);
        self.merged((first, LAST), rows as u32, &text, format)?;
        (0..rows).try_for_each(|_| self.gap(height as f64 / rows as f64))
    }

    fn figures(&mut self, title: &str, rows: &[Figures], strong: &Format) -> Result<(), XlsxError> {
        let header =
            strong.clone().set_border_bottom(FormatBorder::Thin).set_border_bottom_color(style::GREY);
        self.merged((0, 1), 1, title, &header)?;
        let header = header.set_align(FormatAlign::Right);
        for (column, stock) in (2..).zip(Stock::words()) {
            self.cell(column, Value::text(stock), &header)?;
        }
        self.gap(24.0)?;
        for (place, (label, figures)) in rows.iter().enumerate() {
            let format = if place == 0 || place + 1 == rows.len() {
                Format::new().set_bold().set_background_color(style::PALE).set_num_format("#,##0")
            } else {
                Format::new().set_num_format("+#,##0;-#,##0;0")
            };
            let format = format.set_shrink();
            self.sheet.write_blank(self.row, 0, &format)?;
            self.cell(1, Value::text(shortened(label, MOST_CELL_CHARACTERS)), &format)?;
            for (column, figure) in (2..).zip(figures.values()) {
                self.cell(
                    column,
                    figure.map_or(Value::Empty, |figure| Value::Number(figure as f64)),
                    &format,
                )?;
            }
            self.gap(POINTS_PER_LINE as f64 + 1.0)?;
        }
        self.gap(4.0)
    }
}

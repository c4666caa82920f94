//! Sets the letter on the Report sheet.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::letter::Block;
use crate::base::{Stock, Word};
use crate::report::{looks, table};
use crate::sheets::Group;

/// A bullet, a label and a figure for each stock, in characters.
const WIDTHS: [f64; 6] = [3.0, 38.0, 13.0, 13.0, 13.0, 13.0];
const LAST: u16 = WIDTHS.len() as u16 - 1;
/// In the body's type. Most letters are narrower than the digit that widths are counted in.
const CHARACTERS_A_LINE: usize = 103;
const POINTS_A_LINE: f64 = 15.0;
/// A row can be at most 409 points high.
const MOST_LINES_A_ROW: usize = 24;

pub fn write(sheet: &mut Worksheet, letter: &[Block]) -> Result<(), XlsxError> {
    let ink = looks::group_colour(Group::Record);
    sheet.set_name("Report")?.set_tab_color(ink).set_screen_gridlines(false).set_active(true);
    table::printable(sheet);
    for (column, width) in (0..).zip(WIDTHS) {
        sheet.set_column_width(column, width)?;
    }
    let body = Format::new().set_text_wrap().set_align(FormatAlign::Top);
    let strong = Format::new().set_bold().set_font_color(ink);
    let mut page = Page { sheet, row: 0 };
    for block in letter {
        match block {
            Block::Title(text) => page.line(text, 36.0, &strong.clone().set_font_size(24))?,
            Block::Subtitle(text) => {
                page.line(text, 22.0, &Format::new().set_font_size(13).set_font_color(looks::GREY))?;
                page.gap(10.0)?;
            }
            Block::Heading(text) => {
                let ruled = strong.clone().set_font_size(14).set_border_bottom(FormatBorder::Medium);
                page.line(text, 36.0, &ruled.set_border_bottom_color(ink))?;
                page.gap(5.0)?;
            }
            Block::Subheading(text) => page.line(text, 22.0, &strong)?,
            Block::Paragraph(text) => {
                page.gap(3.0)?;
                page.text(None, text, &body)?;
            }
            Block::Point(text) => page.text(Some("•"), text, &body)?,
            Block::Warning(text) => page.text(Some("!"), text, &body.clone().set_font_color(looks::BAD.0))?,
            Block::Aside(text) => {
                page.text(None, text, &body.clone().set_italic().set_font_color(looks::GREY))?
            }
            Block::Figures(title, rows) => page.figures(title, rows, &strong)?,
        }
    }
    Ok(())
}

struct Page<'a> {
    sheet: &'a mut Worksheet,
    row: u32,
}

impl Page<'_> {
    fn gap(&mut self, height: f64) -> Result<(), XlsxError> {
        self.sheet.set_row_height(self.row, height)?;
        self.row += 1;
        Ok(())
    }

    fn line(&mut self, text: &str, height: f64, format: &Format) -> Result<(), XlsxError> {
        self.sheet.merge_range(self.row, 0, self.row, LAST, text, format)?;
        self.gap(height)
    }

    /// No spreadsheet fits a row's height to a merged cell, so the lines are counted here.
    fn text(&mut self, mut bullet: Option<&str>, text: &str, format: &Format) -> Result<(), XlsxError> {
        let first = u16::from(bullet.is_some());
        for lines in wrapped(text).chunks(MOST_LINES_A_ROW) {
            if let Some(bullet) = bullet.take() {
                self.sheet.write_with_format(
                    self.row,
                    0,
                    bullet,
                    &format.clone().set_bold().set_align(FormatAlign::Center),
                )?;
            }
            self.sheet.merge_range(self.row, first, self.row, LAST, lines.concat().trim_end(), format)?;
            self.gap(lines.len() as f64 * POINTS_A_LINE + 2.0)?;
        }
        Ok(())
    }

    fn figures(
        &mut self,
        title: &str,
        rows: &[(String, [Option<i64>; 4])],
        strong: &Format,
    ) -> Result<(), XlsxError> {
        let header =
            strong.clone().set_border_bottom(FormatBorder::Thin).set_border_bottom_color(looks::GREY);
        self.sheet.merge_range(self.row, 0, self.row, 1, title, &header)?;
        self.sheet.write_row_with_format(
            self.row,
            2,
            Stock::words(),
            &header.set_align(FormatAlign::Right),
        )?;
        self.gap(24.0)?;
        for (place, (label, figures)) in rows.iter().enumerate() {
            let format = match place == 0 || place + 1 == rows.len() {
                true => Format::new().set_bold().set_background_color(looks::PALE).set_num_format("#,##0"),
                false => Format::new().set_num_format("+#,##0;-#,##0;0"),
            };
            let format = format.set_shrink();
            self.sheet.write_blank(self.row, 0, &format)?.write_with_format(self.row, 1, label, &format)?;
            for (column, figure) in (2..).zip(figures) {
                match *figure {
                    Some(figure) => self.sheet.write_with_format(self.row, column, figure as f64, &format)?,
                    None => self.sheet.write_blank(self.row, column, &format)?,
                };
            }
            self.gap(POINTS_A_LINE + 1.0)?;
        }
        self.gap(4.0)
    }
}

/// The text cut where a spreadsheet will wrap it, or a little sooner.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(char::is_whitespace) {
        // A word longer than a line, or a script without spaces, is broken anywhere.
        let letters: Vec<char> = word.chars().collect();
        for piece in letters.chunks(CHARACTERS_A_LINE / 2).map(String::from_iter) {
            let last = lines.len() - 1;
            if lines[last].ends_with('\n')
                || lines[last].width() + piece.trim_end().width() > CHARACTERS_A_LINE
            {
                lines.push(piece);
            } else {
                lines[last].push_str(&piece);
            }
        }
    }
    lines
}

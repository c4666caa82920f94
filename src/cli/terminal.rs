//! Lays out tables and colours text. The output stream drops the colour where it isn't wanted.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::base::{signed, thousands};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Replaces control characters with spaces, so that a user's text can't steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(steers, " ")
}

/// Whether a character is a control, a line break, or one of Unicode's Bidi_Control characters, which reverse text.
fn steers(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes the characters in a JSON document that could steer a terminal. The document's meaning is unchanged.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for letter in json.chars() {
        if letter != '\n' && steers(letter) {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

pub fn heading(text: &str) -> String {
    format!("{BOLD}{}{BOLD:#}", printable(text))
}

/// Writes each point on a new line of its own, after a dash.
pub fn bullets(points: &[impl ToString]) -> String {
    points.iter().map(|point| format!("\n- {}", printable(&point.to_string()))).collect()
}

/// Writes a number and its change, as in "1,400 (+35)".
pub fn with_change(now: i64, change: i64) -> String {
    format!("{} ({})", thousands(now), signed(change))
}

pub struct TextTable {
    rows: Vec<Vec<(String, Style)>>,
    is_numeric: Vec<bool>,
}

impl TextTable {
    /// Begins a table. A header that begins with `>` marks a column of numbers, which is aligned to the right.
    pub fn new(headers: &[&str]) -> Self {
        let cell = |header: &&str| (header.trim_start_matches('>').to_owned(), Style::new().underline());
        let row = headers.iter().map(cell).collect();
        Self { rows: vec![row], is_numeric: headers.iter().map(|header| header.starts_with('>')).collect() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) -> &mut Self {
        self.rows.push(cells.into_iter().map(|cell| (printable(&cell), Style::new())).collect());
        self
    }

    /// Highlights a cell of the last row if `is_trouble` is true.
    pub fn flag(&mut self, column: usize, is_trouble: bool) -> &mut Self {
        if is_trouble && let Some((_, style)) = self.rows.last_mut().and_then(|row| row.get_mut(column)) {
            *style = WARNING;
        }
        self
    }

    /// Drops each column that has nothing below its header.
    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.is_numeric.len()).rev() {
            if self.rows[1..].iter().all(|row| row.get(column).is_none_or(|(text, _)| text.is_empty())) {
                self.is_numeric.remove(column);
                self.rows
                    .iter_mut()
                    .filter(|row| column < row.len())
                    .for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    /// Returns the table as aligned lines, or an empty string if it has no rows below its header.
    pub fn text(&self) -> String {
        if self.rows.len() == 1 {
            return String::new();
        }
        let width = |column: usize| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.map(|(text, _)| text.width()).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.is_numeric.len()).map(width).collect();
        let line = |row: &Vec<(String, Style)>| {
            let cells =
                row.iter().zip(&widths).zip(&self.is_numeric).map(|(((text, style), width), &is_numeric)| {
                    let padding = " ".repeat(width - text.width());
                    if is_numeric {
                        format!("{padding}{style}{text}{style:#}")
                    } else {
                        format!("{style}{text}{style:#}{padding}")
                    }
                });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        self.rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

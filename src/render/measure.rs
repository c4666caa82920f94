//! Measures how much room text takes in a cell, in the default font and size.

use rust_xlsxwriter::utility::cell_autofit_width;
use unicode_width::UnicodeWidthStr;

/// The pixels that a cell's margins and indent take.
pub const PADDING: u32 = 20;
pub const POINTS_PER_LINE: usize = 15;
/// The height of Excel's tallest row, in points.
pub const TALLEST_ROW: usize = 409;

/// Returns the width of a text's longest line, without padding.
pub fn pixels(text: &str) -> u32 {
    let width = |line: &str| {
        // rust_xlsxwriter takes every letter beyond ASCII to be narrow, so wide letters are added here.
        let wide = if line.is_ascii() { 0 } else { line.width().saturating_sub(line.chars().count()) as u32 };
        cell_autofit_width(line) - cell_autofit_width("") + 8 * wide
    };
    text.lines().map(width).max().unwrap_or(0)
}

/// Returns the number of lines that a text wraps to in a column that is `width` pixels wide.
pub fn lines(text: &str, width: u32) -> usize {
    let room = width.saturating_sub(PADDING).max(10);
    let space = pixels(" ");
    let wrapped = |paragraph: &str| {
        let mut lines = 1;
        let mut used = 0;
        for word in paragraph.split(' ').map(pixels) {
            if used > 0 && used + word > room {
                lines += 1;
                used = 0;
            }
            lines += (word.saturating_sub(1) / room) as usize;
            used += word.saturating_sub(1) % room + 1 + space;
        }
        lines
    };
    text.lines().map(wrapped).sum::<usize>().max(1)
}

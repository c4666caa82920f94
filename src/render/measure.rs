//! How much room text takes in a cell, at the usual font and size.

use rust_xlsxwriter::utility::cell_autofit_width;
use unicode_width::UnicodeWidthStr;

/// A cell's margins and its indent.
pub const PADDING: u32 = 20;
pub const POINTS_PER_LINE: usize = 15;
/// Excel's tallest row.
pub const MOST_POINTS: usize = 409;

/// Of its longest line, with no padding.
pub fn pixels(text: &str) -> u32 {
    let width = |line: &str| {
        // The writer takes every letter beyond ASCII to be narrow.
        let wide = if line.is_ascii() { 0 } else { line.width().saturating_sub(line.chars().count()) as u32 };
        cell_autofit_width(line) - cell_autofit_width("") + 8 * wide
    };
    text.lines().map(width).max().unwrap_or(0)
}

/// How many it wraps to in a column so many pixels wide.
pub fn lines(text: &str, column: u32) -> usize {
    let (room, space) = (column.saturating_sub(PADDING).max(10), pixels(" "));
    let wrapped = |paragraph: &str| {
        let (mut lines, mut used) = (1, 0);
        for word in paragraph.split(' ').map(pixels) {
            if used > 0 && used + word > room {
                (lines, used) = (lines + 1, 0);
            }
            lines += (word.saturating_sub(1) / room) as usize;
            used += word.saturating_sub(1) % room + 1 + space;
        }
        lines
    };
    text.lines().map(wrapped).sum::<usize>().max(1)
}

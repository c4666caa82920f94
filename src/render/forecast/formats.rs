//! What the forecast's sheets have in common.

use rust_xlsxwriter::Format;

use crate::formats::grid::Rgb;
use crate::render::style;
use crate::tables::schema::Shape;

/// Of the campaign's own rules, and of the changed ones.
pub const SIDE_COLOURS: [Rgb; 2] = [style::REALM_COLOURS[0], style::REALM_COLOURS[1]];

pub const PERCENTILES: [&str; 3] = ["10th", "50th", "90th"];

/// Over a column of figures, in the colour that the charts give its rules.
pub fn figures_header(side: usize) -> Format {
    style::to_the_right(style::header(SIDE_COLOURS[side])).set_text_wrap()
}

pub fn chance() -> Format {
    style::body(Shape::Percent).set_num_format("0.0%_)_)")
}

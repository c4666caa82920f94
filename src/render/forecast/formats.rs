//! The colours, labels and formats that the forecast's sheets share.

use rust_xlsxwriter::Format;

use crate::formats::grid::Rgb;
use crate::render::style;
use crate::tables::schema::Shape;

/// The colours for the two sides of a comparison: the campaign's own rules, and the changed rules.
pub const SIDE_COLOURS: [Rgb; 2] = [style::REALM_COLOURS[0], style::REALM_COLOURS[1]];

pub const PERCENTILES: [&str; 3] = ["10th", "50th", "90th"];

/// Returns the format of the header over a column of figures, in the colour that the charts give that side.
pub fn figures_header(side: usize) -> Format {
    style::to_the_right(style::header(SIDE_COLOURS[side])).set_text_wrap()
}

pub fn chance() -> Format {
    style::body(Shape::Percent).set_num_format("0.0%_)_)")
}

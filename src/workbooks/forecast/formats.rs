//! What the forecast's sheets have in common.

use rust_xlsxwriter::Format;

use crate::grid::Rgb;
use crate::schema::Shape;
use crate::workbooks::looks;

/// Of the campaign's own rules, and of the changed ones.
pub const SIDE_COLOURS: [Rgb; 2] = [looks::REALM_COLOURS[0], looks::REALM_COLOURS[1]];

pub const PERCENTILES: [&str; 3] = ["10th", "50th", "90th"];

/// Over a column of figures, in the colour that the charts give its rules.
pub fn figures_header(side: usize) -> Format {
    looks::to_the_right(looks::header(SIDE_COLOURS[side])).set_text_wrap()
}

pub fn chance() -> Format {
    looks::body(Shape::Percent).set_num_format("0.0%_)_)")
}

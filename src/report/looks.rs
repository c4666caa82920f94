//! The workbook's colours and cell formats.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, FormatUnderline};

use crate::base::Morale;
use crate::grid::{Align, Edge, Rgb, Style};
use crate::sheets::{Group, Shape};

pub const GREY: Rgb = 0x6B7280;
pub const PALE: Rgb = 0xEEF1F5;
pub const WHITE: Rgb = 0xFFFFFF;
/// A text colour and its background.
pub const GOOD: (Rgb, Rgb) = (0x14532D, 0xD9F0DF);
pub const CAUTION: (Rgb, Rgb) = (0x7A4A00, 0xFDEBC0);
pub const BAD: (Rgb, Rgb) = (0x8F1D1D, 0xF9D7D4);

/// Of a sheet's tab and its header.
pub fn group_colour(group: Group) -> Rgb {
    match group {
        Group::Record => 0x1F3A5F,
        Group::Entry => 0xA8500F,
        Group::State => 0x2D6A4F,
        Group::Rules => 0x5B4A7D,
    }
}

/// Stable is the usual state, and has none.
pub fn morale_colours(morale: Morale) -> Option<(Rgb, Rgb)> {
    match morale {
        Morale::Loyal => Some(GOOD),
        Morale::Stable => None,
        Morale::Unstable => Some(CAUTION),
        Morale::Rebellious => Some(BAD),
    }
}

pub fn coloured((text, background): (Rgb, Rgb)) -> Format {
    Format::new().set_font_color(text).set_background_color(background)
}

pub fn header(background: Rgb) -> Format {
    coloured((WHITE, background))
        .set_bold()
        .set_text_wrap()
        .set_align(FormatAlign::VerticalCenter)
        .set_align(FormatAlign::Left)
        .set_indent(1)
}

/// The indents keep a number off the text in the next column.
pub fn body(shape: Shape) -> Format {
    let format = Format::new().set_align(FormatAlign::Top);
    let number = |code| format.clone().set_num_format(code).set_align(FormatAlign::Right).set_indent(1);
    match shape {
        Shape::Text => format.set_num_format("@").set_align(FormatAlign::Left).set_indent(1),
        // Excel shows a Text cell of over 255 characters as #####.
        Shape::Prose => format.set_text_wrap().set_align(FormatAlign::Left).set_indent(1),
        Shape::Whole => number("#,##0"),
        Shape::Signed => number("+#,##0;-#,##0;0"),
        Shape::Percent => number("0%"),
        Shape::Plain | Shape::Decimal | Shape::Mixed => number("General"),
    }
}

/// Adds what the referee has done to make a cell stand out.
pub fn marked(mut format: Format, style: &Style) -> Format {
    let marks: [(bool, fn(Format) -> Format); 4] = [
        (style.is_bold, Format::set_bold),
        (style.is_italic, Format::set_italic),
        (style.is_struck, Format::set_font_strikethrough),
        (style.is_underlined, |format| format.set_underline(FormatUnderline::Single)),
    ];
    for (_, mark) in marks.into_iter().filter(|&(is_set, _)| is_set) {
        format = mark(format);
    }
    format = style.colour.into_iter().fold(format, Format::set_font_color);
    style.fill.into_iter().fold(format, Format::set_background_color)
}

/// A cell of the referee's, as they left it.
pub fn own(style: &Style) -> Format {
    let mut format = marked(Format::new(), style);
    format = style.number_format.iter().fold(format, Format::set_num_format);
    format = style.font.iter().fold(format, Format::set_font_name);
    format = style.size.into_iter().fold(format, Format::set_font_size);
    let across = style
        .across
        .map(|align| [FormatAlign::Left, FormatAlign::Center, FormatAlign::Right][align as usize]);
    let down = style
        .down
        .filter(|&align| align != Align::End)
        .map(|align| [FormatAlign::Top, FormatAlign::VerticalCenter][align as usize]);
    format = across.into_iter().chain(down).fold(format, Format::set_align);
    if style.wraps {
        format = format.set_text_wrap();
    }

    type Side = (fn(Format, FormatBorder) -> Format, fn(Format, Rgb) -> Format);
    let sides: [Side; 4] = [
        (Format::set_border_left, Format::set_border_left_color),
        (Format::set_border_right, Format::set_border_right_color),
        (Format::set_border_top, Format::set_border_top_color),
        (Format::set_border_bottom, Format::set_border_bottom_color),
    ];
    for ((set_line, set_colour), (edge, colour)) in
        sides.into_iter().zip(style.edges).filter_map(|(side, edge)| Some((side, edge?)))
    {
        let line = match edge {
            Edge::Thin => FormatBorder::Thin,
            Edge::Medium => FormatBorder::Medium,
            Edge::Thick => FormatBorder::Thick,
            Edge::Double => FormatBorder::Double,
            Edge::Dashed => FormatBorder::Dashed,
        };
        format = colour.into_iter().fold(set_line(format, line), set_colour);
    }
    format
}

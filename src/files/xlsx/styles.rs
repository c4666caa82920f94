//! calamine's styles as the grid's.

use calamine::{
    Border, BorderStyle, Color, FillPattern, FontStyle, FontWeight, HorizontalAlignment, TextRotation,
    UnderlineStyle, VerticalAlignment,
};

use crate::grid::{Align, Edge, Rgb, Style};

const LAST_BUILT_IN: u8 = 49;

pub fn convert(style: &calamine::Style) -> Style {
    let (font, alignment) =
        (style.font.clone().unwrap_or_default(), style.alignment.clone().unwrap_or_default());
    let borders = style.borders.clone().unwrap_or_default();
    let format = style.number_format.as_ref().map(|format| format.format_code.clone());
    let id = style.number_format.as_ref().and_then(|format| format.format_id);
    Style {
        number_format: format.filter(|code| !code.is_empty() && !code.eq_ignore_ascii_case("general")),
        built_in_format: id
            .and_then(|id| u8::try_from(id).ok())
            .filter(|id| (1..=LAST_BUILT_IN).contains(id)),
        font: font.name,
        size: font.size,
        colour: font.color.map(rgb).filter(|&colour| colour != 0),
        is_bold: font.weight == FontWeight::Bold,
        is_italic: font.style == FontStyle::Italic,
        is_underlined: font.underline != UnderlineStyle::None,
        is_struck: font.strikethrough,
        fill: style
            .fill
            .as_ref()
            .filter(|fill| fill.pattern == FillPattern::Solid)
            .and_then(|fill| fill.foreground_color)
            .map(rgb),
        across: match alignment.horizontal {
            HorizontalAlignment::Left => Some(Align::Start),
            HorizontalAlignment::Center | HorizontalAlignment::CenterContinuous => Some(Align::Middle),
            HorizontalAlignment::Right => Some(Align::End),
            _ => None,
        },
        down: match alignment.vertical {
            VerticalAlignment::Top => Some(Align::Start),
            VerticalAlignment::Center => Some(Align::Middle),
            _ => None,
        },
        wraps: alignment.wrap_text,
        indent: alignment.indent.unwrap_or(0),
        rotation: match alignment.text_rotation {
            TextRotation::Degrees(up @ 0..=90) => up as i16,
            TextRotation::Degrees(down @ 91..=180) => 90 - down as i16,
            TextRotation::Stacked => 270,
            _ => 0,
        },
        edges: [borders.left, borders.right, borders.top, borders.bottom].map(edge),
    }
}

fn rgb(colour: Color) -> Rgb {
    u32::from_be_bytes([0, colour.red, colour.green, colour.blue])
}

fn edge(border: Border) -> Option<(Edge, Option<Rgb>)> {
    let edge = match border.style {
        BorderStyle::None => return None,
        BorderStyle::Thin | BorderStyle::Hair => Edge::Thin,
        BorderStyle::Medium => Edge::Medium,
        BorderStyle::Thick => Edge::Thick,
        BorderStyle::Double => Edge::Double,
        _ => Edge::Dashed,
    };
    Some((edge, border.color.map(rgb)))
}

/// A `%` in quotes or after a backslash is only printed, and scales nothing.
pub fn is_percent(style: &Style) -> bool {
    style
        .number_format
        .as_ref()
        .is_some_and(|code| code.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%')))
}

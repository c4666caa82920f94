//! calamine's styles as the grid's.

use std::collections::BTreeMap;
use std::sync::Arc;

use calamine::{
    Border, BorderStyle, Color, FillPattern, FontStyle, FontWeight, HorizontalAlignment, TextRotation,
    UnderlineStyle, VerticalAlignment,
};

use crate::grid::{Align, Edge, Rgb, Sheet, Style};

const LAST_BUILT_IN: u8 = 49;

/// A workbook's styles, by the numbers that its cells give.
#[derive(Default)]
pub struct Palette {
    pub styles: Vec<Style>,
    is_percent: Vec<bool>,
    shows_when_blank: Vec<bool>,
    is_patterned: Vec<bool>,
}

impl Palette {
    pub fn of(read: &[calamine::Style]) -> Self {
        let styles: Vec<Style> = read.iter().map(convert).collect();
        let is_patterned = |style: &calamine::Style| {
            style
                .fill
                .as_ref()
                .is_some_and(|fill| ![FillPattern::None, FillPattern::Solid].contains(&fill.pattern))
        };
        Self {
            is_percent: styles.iter().map(is_percent).collect(),
            shows_when_blank: styles.iter().map(|style| *style != styles[0]).collect(),
            is_patterned: read.iter().map(is_patterned).collect(),
            styles,
        }
    }

    /// None for the workbook's usual style.
    pub fn place(&self, style: usize) -> Option<u16> {
        u16::try_from(style).ok().filter(|_| (1..self.styles.len()).contains(&style))
    }

    pub fn is_percent(&self, style: usize) -> bool {
        self.is_percent.get(style) == Some(&true)
    }

    /// Whether a blank cell is worth keeping, for its looks or for what will be typed in it.
    pub fn shows_when_blank(&self, style: usize) -> bool {
        self.shows_when_blank.get(style) == Some(&true)
    }

    pub fn has_patterns_on(&self, sheet: &Sheet) -> bool {
        let mut styles = sheet.cells().filter_map(|(_, cell)| cell.style);
        self.is_patterned.contains(&true) && styles.any(|style| self.is_patterned[usize::from(style)])
    }

    pub fn looked_up<K: Ord>(&self, numbers: BTreeMap<K, usize>) -> BTreeMap<K, Arc<Style>> {
        let mut shared = BTreeMap::new();
        let unusual = numbers.into_iter().filter(|&(_, style)| self.shows_when_blank(style));
        let mut share = |style: usize| {
            Arc::clone(shared.entry(style).or_insert_with(|| Arc::new(self.styles[style].clone())))
        };
        unusual.map(|(key, style)| (key, share(style))).collect()
    }
}

fn convert(style: &calamine::Style) -> Style {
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
fn is_percent(style: &Style) -> bool {
    style
        .number_format
        .as_ref()
        .is_some_and(|code| code.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%')))
}

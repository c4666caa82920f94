//! The workbook's colours and cell formats.

use std::collections::{BTreeMap, BTreeSet};

use rust_xlsxwriter::{Format, FormatAlign, FormatUnderline};
use sha2::{Digest, Sha256};

use crate::base::{Morale, Name};
use crate::formats::grid::{Rgb, Style};
use crate::tables::schema::{Shape, TabGroup};

pub const GREY: Rgb = 0x6B7280;
pub const PALE: Rgb = 0xEEF1F5;
pub const PARCHMENT: Rgb = 0xFBF7EC;
pub const RULE: Rgb = 0xD5DAE1;
pub const NAVY: Rgb = 0x1F3A5F;
pub const LINK: Rgb = 0x0B5CAD;
pub const WHITE: Rgb = 0xFFFFFF;
/// A text colour and its background.
pub const GOOD: (Rgb, Rgb) = (0x14532D, 0xD9F0DF);
pub const CAUTION: (Rgb, Rgb) = (0x7A4A00, 0xFDEBC0);
pub const BAD: (Rgb, Rgb) = (0x8F1D1D, 0xF9D7D4);

/// Dark enough to carry white words, and far apart for most kinds of colour blindness.
pub const REALM_COLOURS: [Rgb; 8] =
    [0x1558B0, 0x94740A, 0x00795F, 0x9C2A86, 0x3A3A3A, 0xC8500A, 0x6A55C8, 0x8E1230];

/// For realms in order of name, each with its neighbours. Two share a colour only when all are
/// taken, and then neighbours don't. A realm's first choice goes by its name, so that it mostly
/// has one colour on every map and chart.
pub fn realm_colours<'a>(
    realms: impl IntoIterator<Item = (&'a Name, BTreeSet<&'a Name>)>,
) -> BTreeMap<&'a Name, Rgb> {
    let (mut colours, mut uses) = (BTreeMap::new(), [0; REALM_COLOURS.len()]);
    for (realm, neighbours) in realms {
        let liked = usize::from(Sha256::digest(realm.key())[0]);
        let is_next_door =
            |place: usize| neighbours.iter().any(|next| colours.get(next) == Some(&REALM_COLOURS[place]));
        let places = (liked..liked + uses.len()).map(|place| place % uses.len());
        let place = places.min_by_key(|&place| (is_next_door(place), uses[place])).unwrap_or(0);
        uses[place] += 1;
        colours.insert(realm, REALM_COLOURS[place]);
    }
    colours
}

/// Of a sheet's tab and its header.
pub fn group_colour(group: TabGroup) -> Rgb {
    match group {
        TabGroup::Record => NAVY,
        TabGroup::Entry => 0xA8500F,
        TabGroup::State => 0x2D6A4F,
        TabGroup::Rules => 0x5B4A7D,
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

/// Of a page or a part of one, at so many points.
pub fn heading(size: u8) -> Format {
    Format::new().set_bold().set_font_size(size).set_font_color(NAVY)
}

/// Small print.
pub fn aside() -> Format {
    Format::new().set_italic().set_font_size(9).set_font_color(GREY)
}

pub fn header(background: Rgb) -> Format {
    coloured((WHITE, background))
        .set_bold()
        .set_align(FormatAlign::Top)
        .set_align(FormatAlign::Left)
        .set_indent(1)
}

pub fn to_the_right(format: Format) -> Format {
    format.set_align(FormatAlign::Right).set_indent(1)
}

/// A number is kept off the next column by spaces in its format, since LibreOffice drops its indent.
pub fn body(shape: Shape) -> Format {
    let format = Format::new().set_align(FormatAlign::Top);
    let number = |code| format.clone().set_num_format(code).set_align(FormatAlign::Right);
    match shape {
        Shape::Text => format.set_num_format("@").set_align(FormatAlign::Left).set_indent(1),
        // Excel shows a Text cell of over 255 characters as #####.
        Shape::Prose => format.set_text_wrap().set_align(FormatAlign::Left).set_indent(1),
        Shape::Whole => number("#,##0_)_)"),
        Shape::Signed => number("+#,##0_)_);-#,##0_)_);0_)_)"),
        Shape::Percent => number("0%_)_)"),
        Shape::Day => number("yyyy-mm-dd_)_)"),
        Shape::Plain | Shape::Decimal => number("General_)_)"),
        Shape::Mixed => number("General_)_);-General_)_);General_)_);@_)_)"),
    }
}

/// Adds what the referee has done to make a cell stand out.
pub fn marked(mut format: Format, style: &Style) -> Format {
    type Mark = fn(Format) -> Format;
    let marks: [(bool, Mark); 4] = [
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

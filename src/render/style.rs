//! The workbook's colours and cell formats.

use std::collections::{BTreeMap, BTreeSet};

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, FormatUnderline};
use sha2::{Digest, Sha256};

use crate::base::Name;
use crate::formats::grid::{Rgb, Style};
use crate::tables::schema::{Shape, TabGroup};

pub const GREY: Rgb = 0x6B7280;
pub const PALE: Rgb = 0xEEF1F5;
pub const PARCHMENT: Rgb = 0xFBF7EC;
pub const RULE: Rgb = 0xD5DAE1;
pub const NAVY: Rgb = 0x1F3A5F;
pub const LINK: Rgb = 0x0B5CAD;
pub const WHITE: Rgb = 0xFFFFFF;
/// The text colour and background for good news. `CAUTION` and `BAD` are pairs of the same kind.
pub const GOOD: (Rgb, Rgb) = (0x14532D, 0xD9F0DF);
pub const CAUTION: (Rgb, Rgb) = (0x7A4A00, 0xFDEBC0);
pub const BAD: (Rgb, Rgb) = (0x8F1D1D, 0xF9D7D4);

/// The realms' colours, which are dark enough for white text and distinct in most kinds of colour blindness.
pub const REALM_COLOURS: [Rgb; 8] =
    [0x1558B0, 0x94740A, 0x00795F, 0x9C2A86, 0x3A3A3A, 0xC8500A, 0x6A55C8, 0x8E1230];

/// Gives each realm a colour. `realms` are in order of name, each with its neighbours. Two realms share a colour only
/// when all colours are taken, and neighbours are then kept apart. A realm's first choice comes from its name, so it
/// mostly has the same colour on every map and chart.
pub fn realm_colours<'a>(
    realms: impl IntoIterator<Item = (&'a Name, BTreeSet<&'a Name>)>,
) -> BTreeMap<&'a Name, Rgb> {
    let mut colours = BTreeMap::new();
    let mut uses = [0; REALM_COLOURS.len()];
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

/// Returns the colour of the tabs and header rows of a group of sheets.
pub fn group_colour(group: TabGroup) -> Rgb {
    match group {
        TabGroup::Record => NAVY,
        TabGroup::Entry => 0xA8500F,
        TabGroup::State => 0x2D6A4F,
        TabGroup::Rules => 0x5B4A7D,
    }
}

/// Returns whether a fraction is a whole percentage, when rounded to two decimals of a percent.
pub fn is_whole_percent(share: f64) -> bool {
    (share * 10_000.0).round() % 100.0 == 0.0
}

/// Adds a thin line below a cell.
pub fn ruled(format: Format) -> Format {
    format.set_border_bottom(FormatBorder::Thin).set_border_bottom_color(RULE)
}

pub fn coloured((text, background): (Rgb, Rgb)) -> Format {
    Format::new().set_font_color(text).set_background_color(background)
}

/// Returns the format of a page's or a section's heading, at a font size in points.
pub fn heading(size: u8) -> Format {
    Format::new().set_bold().set_font_size(size).set_font_color(NAVY)
}

/// Returns the format of small print.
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

/// Returns the format of a table's cells. A number is padded by its number format, since LibreOffice drops its indent.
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

/// Adds the emphasis and colours that the referee gave a cell.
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

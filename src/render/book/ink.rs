//! Gives each realm its colour throughout the book.

use std::collections::BTreeMap;

use crate::base::Name;
use crate::formats::grid::Rgb;
use crate::render::player::report::html::as_html;
use crate::render::style::GREY;

pub type Colours = BTreeMap<Name, Rgb>;

/// Writes a realm's name in its colour.
pub fn swatch(name: &Name, colours: &Colours) -> String {
    let colour = colours.get(name).copied().unwrap_or(GREY);
    format!("<b style=\"color:#{colour:06X}\">{}</b>", as_html(name.as_str()))
}

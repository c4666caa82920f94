//! Sets out the book's story, month by month.

use super::ink::{Colours, swatch};
use crate::game::state::NewsKind;
use crate::player::view::annals::{Annals, StoryLine};
use crate::render::player::report::html::as_html;

pub fn section(annals: &Annals, colours: &Colours) -> String {
    let mut html = String::from("<section id=\"story\">\n<h2>The Chronicle</h2>\n<div id=\"pages\">\n");
    for (month, lines) in &annals.story {
        // A month's doings are on the first map that was drawn after it.
        let map =
            annals.maps.partition_point(|(drawn, _)| drawn <= month).min(annals.maps.len().saturating_sub(1));
        let items: String = lines.iter().map(|line| item(line, annals, colours)).collect();
        let heading = as_html(&annals.calendar.in_words(*month));
        html += &format!("<article data-map=\"{map}\"><h3>{heading}</h3><ul>\n{items}</ul></article>\n");
    }
    if annals.story.is_empty() {
        html += "<p>Nothing has yet happened that the Chronicle keeps.</p>\n";
    }
    html + "</div>\n</section>\n"
}

fn item(StoryLine { kind, realm, hex, sentence }: &StoryLine, annals: &Annals, colours: &Colours) -> String {
    let class = match kind {
        Some(NewsKind::Rebellion | NewsKind::War | NewsKind::Conquest | NewsKind::Battle) => {
            " class=\"great\""
        }
        Some(NewsKind::Event | NewsKind::Outcome | NewsKind::Find) => " class=\"small\"",
        _ => "",
    };
    let hex = hex.map(|hex| format!(" data-hex=\"{}\"", annals.grid.label(hex))).unwrap_or_default();
    let is_on_the_map = colours.contains_key(realm);
    let words = match sentence.strip_prefix(realm.as_str()) {
        Some(rest) if is_on_the_map => swatch(realm, colours) + &as_html(rest),
        None if is_on_the_map && annals.reader.is_none() => {
            format!("{} · {}", swatch(realm, colours), as_html(sentence))
        }
        _ => as_html(sentence),
    };
    format!("<li{class}{hex}>{words}</li>\n")
}

//! Sets out the book of a campaign as one web page, which fetches nothing and can be read with scripts off.

mod charts;
mod ink;
mod story;

use std::collections::BTreeSet;

use super::map::{self, svg};
use super::player::report::html::as_html;
use super::style;
use crate::base::{Month, Name, base64, count, joined, thousands};

use crate::game::state::HistoryRow;
use crate::player::view::annals::Annals;
use crate::player::view::atlas::Atlas;
use ink::{Colours, swatch};

const STYLE: &str = include_str!("book.css");
const SCRIPT: &str = include_str!("book.js");
/// The policy that has a browser refuse any request, whatever the page may hold.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; font-src data:; img-src data:";

pub fn page(annals: &Annals) -> String {
    let atlases: Vec<&Atlas> = annals.maps.iter().map(|(_, atlas)| atlas).collect();
    let drawn = svg::draw(&atlases);
    let unplaced = style::realm_colours(annals.figures.keys().map(|name| (name, BTreeSet::new())));
    let mut colours: Colours = unplaced.into_iter().map(|(name, colour)| (name.clone(), colour)).collect();
    colours.extend(drawn.iter().flat_map(|drawn| drawn.colours.clone()));
    let title = as_html(&annals.campaign);
    let ranked = ranked(annals);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" href=\"data:,\">\n\
<title>The book of {title}</title>\n\
<style>@font-face{{font-family:Vollkorn;src:url(data:font/ttf;base64,{})}}\n{STYLE}</style>\n</head>\n<body>\n\
<header><p class=\"over\">The book of</p><h1>{title}</h1><p>{}</p></header>\n\
<main>\n{}{}</main>\n{}{}<footer>Made with hexreeve</footer>\n<script>\n{SCRIPT}</script>\n</body>\n</html>\n",
        base64(map::SERIF),
        as_html(&subtitle(annals, &ranked)),
        drawn.map(|drawn| atlas(&drawn.svg, annals)).unwrap_or_default(),
        story::section(annals, &colours),
        standings(annals, &ranked, &colours),
        charts::section(annals, &ranked, &colours),
    )
}

/// Lists each realm's last row of History, from the most Renown down.
fn ranked(annals: &Annals) -> Vec<(&Name, &HistoryRow)> {
    let mut ranked: Vec<_> =
        annals.figures.iter().filter_map(|(name, rows)| Some((name, rows.last()?))).collect();
    ranked.sort_by_key(|(_, row)| std::cmp::Reverse((row.month, row.renown)));
    ranked
}

fn subtitle(annals: &Annals, ranked: &[(&Name, &HistoryRow)]) -> String {
    let calendar = &annals.calendar;
    let recorded = annals.figures.values().filter_map(|rows| rows.first()).map(|row| row.month);
    let first =
        annals.maps.iter().map(|(month, _)| *month).chain(recorded).chain(annals.story.keys().copied()).min();
    let [first, now] = [first, annals.maps.last().map(|(month, _)| *month)].map(Option::unwrap_or_default);
    let mut words = match calendar.months_since(first, now) {
        ..=0 => format!("As it begins, in {}.", calendar.in_words(now)),
        1 => format!("{}.", calendar.in_words(first)),
        months => format!(
            "{} to {}, in {}.",
            calendar.in_words(first),
            calendar.in_words(calendar.later(now, -1)),
            count(months, "month", "months")
        ),
    };
    let best = ranked.iter().take_while(|(_, row)| row.renown.is_some() && row.renown == ranked[0].1.renown);
    let best = joined(best.map(|(name, _)| name), "and");
    if let Some(reader) = &annals.reader {
        words += &format!(" As {reader} saw it.");
    } else if !best.is_empty() {
        let lead = if annals.is_over { "It was won by" } else { "The lead is held by" };
        words += &format!(" {lead} {best}.");
    }
    words
}

/// Sets out the map with its controls, which stay hidden until the script shows them.
fn atlas(svg: &str, annals: &Annals) -> String {
    let calendar = &annals.calendar;
    let caption = |(place, (month, _)): (usize, &(Month, Atlas))| {
        let before = calendar.later(*month, -1);
        let is_the_start = place == 0 && annals.story.keys().all(|told| told >= month);
        let words = if is_the_start {
            format!("As {} begins", calendar.in_words(*month))
        } else {
            calendar.in_words(before)
        };
        as_html(&words)
    };
    let captions: Vec<String> = annals.maps.iter().enumerate().map(caption).collect();
    let last = captions.len().saturating_sub(1);
    format!(
        "<section id=\"atlas\">\n<h2 id=\"when\">{}</h2>\n{svg}\n\
<div id=\"controls\" hidden><button id=\"play\" type=\"button\">Play</button>\
<input id=\"month\" type=\"range\" min=\"0\" max=\"{last}\" value=\"{last}\" aria-label=\"The month\" autocomplete=\"off\"></div>\n\
<div id=\"place\" hidden><h3>Tap a hex for its name and its story.</h3><ul></ul></div>\n\
<ol id=\"captions\" hidden><li>{}</li></ol>\n</section>\n",
        captions.last().map_or("", String::as_str),
        captions.join("</li><li>"),
    )
}

fn standings(annals: &Annals, ranked: &[(&Name, &HistoryRow)], colours: &Colours) -> String {
    if ranked.is_empty() {
        return String::new();
    }
    let row = |(name, row): &(&Name, &HistoryRow)| {
        let ruler = annals
            .rulers
            .get(name)
            .map(|ruler| format!(" <i>{}</i>", as_html(ruler.as_str())))
            .unwrap_or_default();
        let figures = [row.renown, Some(row.stocks.families), Some(row.hexes)]
            .map(|it| it.map(thousands).unwrap_or_default());
        format!("<tr><th>{}{ruler}</th><td>{}</td></tr>\n", swatch(name, colours), figures.join("</td><td>"))
    };
    let heading = if annals.is_over { "How it ended" } else { "How it stands" };
    format!(
        "<section id=\"standings\"><h2>{heading}</h2>\n<table><tr><th>Realm</th><td>Renown</td><td>Families</td><td>Hexes</td></tr>\n{}</table></section>\n",
        ranked.iter().map(row).collect::<String>()
    )
}

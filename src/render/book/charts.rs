//! Draws the book's charts of Renown, families and land, with a line for each realm.

use super::ink::{Colours, swatch};
use crate::base::{Name, thousands};
use crate::game::state::HistoryRow;
use crate::player::view::annals::Annals;
use crate::render::player::report::html::as_html;
use crate::render::style::{GREY, REALM_COLOURS};

/// The sides of the area that the lines are drawn in, within a picture of 360 by 220.
const LEFT: f64 = 52.0;
const RIGHT: f64 = 352.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 196.0;

/// One figure of a row of History. A month of format 1 has no Renown.
type ChartedFigure = fn(&HistoryRow) -> Option<i64>;

/// Draws the charts for the first of the `ranked` realms, as many as have colours of their own.
pub fn section(annals: &Annals, ranked: &[(&Name, &HistoryRow)], colours: &Colours) -> String {
    let realms: Vec<&Name> = ranked.iter().take(REALM_COLOURS.len()).map(|&(name, _)| name).collect();
    let measures: [(&str, ChartedFigure); 3] = [
        ("Renown", |row| row.renown),
        ("Families", |row| Some(row.stocks.families)),
        ("Land, in hexes", |row| Some(row.hexes)),
    ];
    let charts: String = measures
        .into_iter()
        .filter_map(|(title, measure)| chart(title, measure, &realms, annals, colours))
        .collect();
    if charts.is_empty() {
        return charts;
    }
    let key: Vec<String> = realms.iter().map(|name| swatch(name, colours)).collect();
    format!(
        "<section id=\"charts\"><h2>Month by month</h2>\n<p class=\"key\">{}</p>\n<div>\n{charts}</div></section>\n",
        key.join(" ")
    )
}

fn chart(
    title: &str,
    measure: ChartedFigure,
    realms: &[&Name],
    annals: &Annals,
    colours: &Colours,
) -> Option<String> {
    let calendar = &annals.calendar;
    let rows = || realms.iter().flat_map(|&name| &annals.figures[name]);
    let [first, last] = [rows().map(|row| row.month).min()?, rows().map(|row| row.month).max()?];
    let step = round_step(rows().filter_map(measure).max()?);
    let top = (rows().filter_map(measure).max()? / step + 1) * step;
    let across = |month| {
        LEFT + (RIGHT - LEFT) * calendar.months_since(first, month) as f64
            / calendar.months_since(first, last).max(1) as f64
    };
    let up = |figure: i64| BOTTOM - (BOTTOM - TOP) * figure as f64 / top as f64;

    let mut svg = String::new();
    for figure in (0..=top / step).map(|line| line * step) {
        let y = up(figure);
        svg += &format!(
            "<path class=\"rule\" d=\"M{LEFT} {y:.1}H{RIGHT}\"/><text x=\"{}\" y=\"{:.1}\" text-anchor=\"end\">{}</text>",
            LEFT - 5.0,
            y + 4.0,
            thousands(figure)
        );
    }
    for (month, x, anchor) in [(first, LEFT, "start"), (last, RIGHT, "end")] {
        svg += &format!(
            "<text x=\"{x}\" y=\"{}\" text-anchor=\"{anchor}\">{}</text>",
            BOTTOM + 18.0,
            as_html(&calendar.in_short(month))
        );
    }
    for &name in realms.iter().rev() {
        let point = |row: &HistoryRow| Some(format!("{:.1} {:.1}", across(row.month), up(measure(row)?)));
        let points: Vec<String> = annals.figures[name].iter().filter_map(point).collect();
        let colour = colours.get(name).copied().unwrap_or(GREY);
        if !points.is_empty() {
            // The last step of no length makes a dot of a line that has only one point.
            svg += &format!(
                "\n<path class=\"line\" stroke=\"#{colour:06X}\" d=\"M{}h0\"><title>{}</title></path>",
                points.join(" "),
                as_html(name.as_str())
            );
        }
    }
    Some(format!(
        "<figure><figcaption>{title}</figcaption><svg viewBox=\"0 0 360 220\" role=\"img\" aria-label=\"{title}\">{svg}</svg></figure>\n"
    ))
}

/// Returns the smallest of 1, 2, 5, 10, 20 and so on of which five steps pass `most`.
fn round_step(most: i64) -> i64 {
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    steps.find(|step| step * 5 > most).unwrap_or(most)
}

//! Sets out a report as the HTML body of a mail. The styles are inline, since mail programs drop a style sheet.

use super::block::{Block, Figures, OrderLine};
use crate::base::{Stock, Text, Word, signed, thousands};
use crate::render::style::{BAD, GREY, NAVY, PALE, PARCHMENT, RULE};

const LINK: u32 = 0x0B57D0;

/// The Content-ID by which a mail's HTML shows its picture.
pub const PICTURE_ID: &str = "map@hexreeve.invalid";

/// Escapes any text for use inside an HTML element, and keeps its line breaks.
pub fn as_html(text: &str) -> String {
    quick_xml::escape::escape(readable(text)).replace('\n', "<br>")
}

/// Replaces control characters with spaces, since they could control a terminal in which the mail is read.
pub fn readable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', " ")
}

pub fn render(blocks: &[Block], has_map: bool) -> String {
    let mut html = String::new();
    let mut is_in_a_list = false;
    // What is told under a headline goes inside that headline's item of the list.
    for run in blocks.chunk_by(|_, next| matches!(next, Block::Sequel(_) | Block::Facts(_))) {
        let inner: String = run.iter().map(|block| element(block, has_map)).collect();
        let is_listed = matches!(run[0], Block::Lead(_) | Block::Point(_) | Block::Warning(_));
        if is_listed != is_in_a_list {
            html += if is_listed {
                "<ul style=\"margin:8px 0;padding-left:20px\">
"
            } else {
                "</ul>
"
            };
            is_in_a_list = is_listed;
        }
        html += &if is_listed {
            format!(
                "<li style=\"margin:5px 0\">{inner}</li>
"
            )
        } else {
            inner
                + "
"
        };
    }
    html + if is_in_a_list {
        "</ul>
"
    } else {
        ""
    }
}

/// Returns the style sheet that prints a report on two pages, in two columns. `text` is the report as plain text, by
/// whose length the print is made smaller.
pub fn print_style(text: &str) -> String {
    /// The characters in a line of a column, and the lines that two pages hold beside the map, at the full size.
    const LINE: f64 = 40.0;
    const ROOM: f64 = 118.0;
    const SMALLEST: u8 = 30;
    let fits = |&percent: &u8| {
        let scale = f64::from(percent) / 100.0;
        let lines = text.lines().map(|line| (line.chars().count() as f64 * scale / LINE).ceil().max(1.0));
        lines.sum::<f64>() * scale <= ROOM
    };
    let zoom = (SMALLEST..=80).rev().find(fits).unwrap_or(SMALLEST);
    format!(
        "<style>@page{{margin:12mm}}@media print{{body>div{{zoom:{zoom}%;columns:2;column-gap:2em;max-width:none!important;\
padding:0!important}}h1{{column-span:all}}h2,h3,tr:first-child{{break-after:avoid}}tr,img{{break-inside:avoid}}\
img{{max-width:none!important;max-height:{}mm;object-fit:contain}}a{{color:inherit!important;text-decoration:none}}}}</style>\n",
        9_000 / u32::from(zoom)
    )
}

fn tagged(tag: &str, style: &str, words: &str) -> String {
    format!("<{tag} style=\"{style}\">{}</{tag}>", as_html(words))
}

fn element(block: &Block, has_map: bool) -> String {
    let serif = format!("font-family:Georgia,serif;line-height:1.2;color:#{NAVY:06X}");
    match block {
        Block::Title(words) => tagged("h1", &format!("{serif};font-size:24px;margin:8px 0 12px"), words),
        Block::Heading(words) => {
            let rule = format!("border-bottom:2px solid #{NAVY:06X};padding-bottom:4px");
            tagged("h2", &format!("{serif};font-size:19px;margin:26px 0 8px;{rule}"), words)
        }
        Block::Subheading(words) => {
            tagged("h3", &format!("font-size:16px;margin:14px 0 4px;color:#{NAVY:06X}"), words)
        }
        Block::Lead(words) => tagged("span", "font-weight:600", words),
        Block::Point(words) => as_html(words),
        Block::Sequel(words) => tagged("div", "font-size:15px", words),
        Block::Facts(rows) => facts(rows),
        Block::Line(line) => order_line(line),
        Block::Link(words, mailto) => format!("<p style=\"margin:10px 0\">{}</p>", link(words, mailto)),
        Block::Warning(words) => tagged("span", &format!("color:#{:06X}", BAD.0), words),
        Block::Paragraph(words) => tagged("p", "margin:8px 0", words),
        Block::Aside(words) => tagged("p", &format!("margin:4px 0;font-size:14px;color:#{GREY:06X}"), words),
        Block::Quotation(words) => format!(
            "<div dir=\"auto\" style=\"margin:4px 0;padding:10px 12px;background:#{PARCHMENT:06X};border-left:3px solid #C9B27C;\
             font-family:Georgia,serif;white-space:pre-wrap\">{}</div>",
            as_html(words)
        ),
        Block::Figures(title, rows) => figures(title, rows),
        Block::Map if has_map => format!(
            "<p style=\"margin:12px 0\"><img src=\"cid:{PICTURE_ID}\" width=\"640\" alt=\"Your land and what borders it\" \
             style=\"width:100%;max-width:640px;height:auto\"></p>"
        ),
        Block::Map => String::new(),
    }
}

fn link(words: &str, mailto: &str) -> String {
    format!(
        "<a href=\"{}\" style=\"color:#{LINK:06X};font-weight:600\">{}</a>",
        as_html(mailto),
        as_html(words)
    )
}

fn order_line(OrderLine { line, note, mailto }: &OrderLine) -> String {
    if note.is_empty() {
        return tagged(
            "div",
            &format!("padding:2px 10px;border-left:3px solid #{RULE:06X};font-size:15px"),
            line,
        );
    }
    let line = mailto.as_ref().map_or_else(|| tagged("span", "font-weight:600", line), |to| link(line, to));
    format!(
        "<div style=\"margin:6px 0;padding:8px 10px;background:#{PALE:06X};border-radius:6px\">{line}{}</div>",
        tagged("div", "font-size:14px", note)
    )
}

fn facts(rows: &[[Text; 2]]) -> String {
    let cell =
        format!("padding:3px 6px 3px 0;text-align:left;vertical-align:top;border-top:1px solid #{RULE:06X}");
    let label = format!("{cell};white-space:nowrap;font-weight:normal;color:#{GREY:06X}");
    let row = |[name, value]: &[Text; 2]| {
        format!("<tr>{}{}</tr>", tagged("th", &label, name), tagged("td", &cell, value))
    };
    let rows: String = rows.iter().map(row).collect();
    format!("<table style=\"margin:4px 0;border-collapse:collapse;font-size:14px\">{rows}</table>")
}

fn figures(title: &str, rows: &[Figures]) -> String {
    let cell =
        |align: &str| format!("padding:4px 3px;text-align:{align};border-bottom:1px solid #{RULE:06X}");
    let label = cell("left");
    let figure = cell("right");
    let header = format!("{figure};white-space:nowrap;font-size:11px;font-weight:normal");
    let headers: String = Stock::words().into_iter().map(|word| tagged("th", &header, word)).collect();
    let balance_style = format!(" style=\"font-weight:bold;background:#{PALE:06X}\"");
    let row = |(place, (words, figures)): (usize, &Figures)| {
        let is_balance = place == 0 || place + 1 == rows.len();
        let in_words = if is_balance { thousands } else { signed };
        let shown = figures.values().map(|number| number.map(in_words).unwrap_or_default());
        let cells: String =
            shown.map(|number| tagged("td", &format!("{figure};white-space:nowrap"), &number)).collect();
        let style = if is_balance { &balance_style } else { "" };
        format!("<tr{style}>{}{cells}</tr>\n", tagged("td", &label, words))
    };
    format!(
        "<table style=\"width:100%;margin:10px 0;border-collapse:collapse;font-size:13px\">\n{}\n<tr style=\"color:#{NAVY:06X}\"><td></td>{headers}</tr>\n{}</table>",
        tagged(
            "caption",
            &format!("text-align:left;font-size:15px;font-weight:bold;color:#{NAVY:06X}"),
            title
        ),
        rows.iter().enumerate().map(row).collect::<String>()
    )
}

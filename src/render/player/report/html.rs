//! Sets out a report as the HTML body of a mail. The styles are inline, since mail programs drop a style sheet.

use super::block::{Block, Figures};
use crate::base::{Stock, Word, signed, thousands};
use crate::render::style::{BAD, GREY, NAVY, PALE, PARCHMENT, RULE};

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
    let runs = blocks
        .chunk_by(|one, next| is_listed(one) && std::mem::discriminant(one) == std::mem::discriminant(next));
    let set = |run: &[Block]| {
        let html: String = run.iter().map(|block| element(block, has_map) + "\n").collect();
        if is_listed(&run[0]) {
            format!("<ul style=\"margin:8px 0;padding-left:20px\">\n{html}</ul>\n")
        } else {
            html
        }
    };
    runs.map(set).collect()
}

fn is_listed(block: &Block) -> bool {
    matches!(block, Block::Lead(_) | Block::Point(_) | Block::Warning(_))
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
        Block::Lead(words) => tagged("li", "margin:6px 0;font-weight:600", words),
        Block::Point(words) => tagged("li", "margin:4px 0", words),
        Block::Warning(words) => tagged("li", &format!("margin:4px 0;color:#{:06X}", BAD.0), words),
        Block::Paragraph(words) => tagged("p", "margin:8px 0", words),
        Block::Aside(words) => tagged("p", &format!("margin:4px 0;font-size:14px;color:#{GREY:06X}"), words),
        Block::Quotation(words) => format!(
            "<div dir=\"auto\" style=\"margin:4px 0;padding:10px 12px;background:#{PARCHMENT:06X};border-left:3px solid #C9B27C;\
             font-family:Georgia,serif;white-space:pre-wrap\">{}</div>",
            as_html(words)
        ),
        Block::Figures(title, rows) => figures(title, rows),
        Block::Map if has_map => format!(
            "<p style=\"margin:12px 0\"><img src=\"cid:{PICTURE_ID}\" width=\"640\" alt=\"The map, as you know it\" \
             style=\"width:100%;max-width:640px;height:auto\"></p>"
        ),
        Block::Map => String::new(),
    }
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
        "<table style=\"width:100%;margin:10px 0;border-collapse:collapse;font-size:13px\">\n<tr style=\"color:#{NAVY:06X}\">{}{headers}</tr>\n{}</table>",
        tagged("th", &label, title),
        rows.iter().enumerate().map(row).collect::<String>()
    )
}

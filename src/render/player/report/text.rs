//! Sets out a report as plain text. Nothing is lined up in columns, because a phone would wrap them.

use super::block::{Block, Figures, OrderLine};
use crate::base::{Stock, Word};
use crate::game::turn::amount_of;

pub fn render(blocks: &[Block]) -> String {
    let mut text = String::new();
    for (place, block) in blocks.iter().enumerate() {
        let is_close = place == 0
            || matches!(
                (&blocks[place - 1], block),
                (_, Block::Lead(_) | Block::Sequel(_) | Block::Facts(_) | Block::Link(..))
                    | (Block::Sequel(_) | Block::Facts(_), Block::Point(_))
                    | (Block::Point(_) | Block::Warning(_), Block::Point(_) | Block::Warning(_))
                    | (Block::Subheading(_), _)
                    | (_, Block::Map)
            )
            || matches!((&blocks[place - 1], block), (Block::Line(_), Block::Line(next)) if next.note.is_empty());
        text += if is_close { "" } else { "\n" };
        text += &match block {
            Block::Heading(words) => format!("== {words} ==\n"),
            Block::Subheading(words) => format!("{words}:\n"),
            Block::Lead(words) | Block::Point(words) => format!("- {words}\n"),
            Block::Warning(words) => format!("! {words}\n"),
            Block::Title(words) | Block::Paragraph(words) | Block::Aside(words) => format!("{words}\n"),
            // The quotation marks show where a letter ends, so that it can't pass for part of the referee's report.
            Block::Quotation(words) => format!("“{words}”\n"),
            Block::Figures(title, rows) => format!("{title}:\n{}", figures(rows)),
            Block::Sequel(words) => format!("  {}\n", words.replace('\n', "\n  ")),
            Block::Facts(rows) => rows.iter().map(|[label, value]| format!("  {label}: {value}\n")).collect(),
            // An order has a line to itself, with no mark in front, so that it can be pasted into a reply.
            Block::Line(OrderLine { line, note, .. }) if note.is_empty() => format!("{line}\n"),
            Block::Line(OrderLine { line, note, .. }) => format!("{line}\n  ({note})\n"),
            Block::Map | Block::Link(..) => String::new(),
        };
    }
    text
}

fn figures(rows: &[Figures]) -> String {
    let line = |(place, (label, figures)): (usize, &Figures)| {
        let is_change = place > 0 && place + 1 < rows.len();
        let plus = if is_change { "+" } else { "" };
        let figure = |&stock: &Stock| {
            let figure = figures[stock]?;
            let sign = if figure < 0 { "-" } else { plus };
            Some(format!("{sign}{}", amount_of(figure.saturating_abs(), stock)))
        };
        let figures: Vec<String> = Stock::ALL.iter().filter_map(figure).collect();
        if figures.is_empty() { String::new() } else { format!("  {label}: {}\n", figures.join(", ")) }
    };
    rows.iter().enumerate().map(line).collect()
}

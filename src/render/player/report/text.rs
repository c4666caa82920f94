//! Sets out a report as plain text. Nothing is lined up in columns, because a phone would wrap them.

use super::block::{Block, Figures};
use crate::base::{Stock, Word};
use crate::game::turn::amount_of;

pub fn render(blocks: &[Block]) -> String {
    let mut text = String::new();
    for (place, block) in blocks.iter().enumerate() {
        let is_close = place == 0
            || matches!(
                (&blocks[place - 1], block),
                (Block::Title(_) | Block::Lead(_), Block::Lead(_))
                    | (Block::Point(_) | Block::Warning(_), Block::Point(_) | Block::Warning(_))
                    | (Block::Subheading(_), _)
                    | (_, Block::Map)
            );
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
            Block::Map => String::new(),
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

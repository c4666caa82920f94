//! The parts of a report that hold the player's letters and the Gazette.

use super::block::Block;
use crate::base::{capitalised, shortened, tidy};
use crate::game::turn::addressed;
use crate::player::view::{LetterView, PlayerView, ReportView};

pub fn letters(view: &PlayerView) -> Vec<Block> {
    view.letters.iter().flat_map(letter).collect()
}

fn letter(LetterView { from, to, about, text, reply, signed }: &LetterView) -> Vec<Block> {
    let Some(reply) = reply else {
        let heading = format!("From {} to {}", addressed(from), addressed(to));
        let signature = (!signed.key().is_empty()).then(|| Block::Aside(format!("Signed, {signed}")));
        return [Block::Subheading(heading), Block::Quotation(text.clone())]
            .into_iter()
            .chain(signature)
            .collect();
    };
    let about = if about.is_empty() { String::new() } else { format!(" ({})", shortened(&tidy(about), 200)) };
    vec![
        Block::Subheading(format!("{} wrote to {}{about}", capitalised(&addressed(from)), addressed(to))),
        Block::Quotation(text.clone()),
        Block::Subheading("The reply".into()),
        Block::Quotation(reply.clone()),
    ]
}

/// Returns the Gazette's news, and its letters to everyone.
pub fn news(view: &PlayerView) -> Vec<Block> {
    let news = view.gazette.news.iter().map(|news| Block::Point(news.to_string()));
    news.chain(view.gazette.letters.iter().flat_map(letter)).collect()
}

pub fn gazette(ReportView { view, rule_changes, .. }: &ReportView) -> Vec<Block> {
    let gazette = &view.gazette;
    let mut blocks = news(view);
    let standings = format!("Standings: {}.", gazette.standings.join("; "));
    blocks.extend((!gazette.standings.is_empty()).then_some(Block::Paragraph(standings)));
    blocks.extend((!rule_changes.is_empty()).then(|| Block::Subheading("The rules have changed".into())));
    blocks.extend(rule_changes.iter().cloned().map(Block::Point));
    blocks
}

//! The parts of a report that list the player's orders, say how to give more, and suggest some.

use super::block::{Block, OrderLine};
use super::mailto;
use crate::base::{shortened, tidy};
use crate::game::campaign::day_in_words;
use crate::player::view::{PlayerView, ReportView, SuggestedLine};

pub fn standing(ReportView { view, standing, .. }: &ReportView) -> Vec<Block> {
    const MOST_LISTED: usize = 40;
    let mut blocks = vec![Block::Paragraph(request(view))];
    let more = view.stand_in.map(|steward| format!(", and a {steward} may add to them")).unwrap_or_default();
    if !standing.is_empty() {
        blocks.push(Block::Paragraph(format!("These stand unless you change them{more}:")));
    } else if view.has_something_to_decide {
        let steward =
            view.stand_in.map(|steward| format!(" If you give none, a {steward} will act for you."));
        blocks.push(Block::Paragraph(format!("You have no standing orders.{}", steward.unwrap_or_default())));
    }
    let line =
        |line: &String| Block::Line(OrderLine { line: shortened(&tidy(line), 300), ..OrderLine::default() });
    blocks.extend(standing.iter().take(MOST_LISTED).map(line));
    blocks.extend((standing.len() > MOST_LISTED).then(|| Block::Aside("The workbook has the rest.".into())));
    blocks
}

pub fn suggested(ReportView { view, suggestions, .. }: &ReportView) -> Vec<Block> {
    let block = |SuggestedLine { line, price, gain }: &SuggestedLine| {
        mailto::offered(line, format!("{} {gain}", price_in_words(price.as_deref())), view)
    };
    let mut blocks: Vec<Block> = suggestions.iter().map(block).collect();
    if suggestions.len() > 1 {
        let all = mailto::link(view, suggestions.iter().map(|it| it.line.as_str()));
        blocks.extend(all.map(|link| Block::Link("Put them all in one mail".into(), link)));
    }
    blocks
}

pub fn price_in_words(price: Option<&str>) -> String {
    price.map_or("Free.".into(), |price| format!("Costs {price}."))
}

/// Returns the sentences that tell a player how and when to send their orders, or that they need send nothing.
pub fn request(view: &PlayerView) -> String {
    if !view.has_something_to_decide {
        return "You have nothing to decide this month, so you need give no orders.".into();
    }
    let by = view.deadline.map(|day| format!(" by {}", day_in_words(day))).unwrap_or_default();
    if !view.is_by_mail {
        return format!("Give your orders to the referee{by} in plain words, one order to a line.");
    }
    let to = view.referee_email.first().map(|address| format!(" to {address}")).unwrap_or_default();

    format!("Reply{to}{by} in plain words, one order to a line. Or fill in the workbook and attach it.")
}

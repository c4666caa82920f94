//! The parts of a report that tell of the game's end: the countdown of the last year, and the last report itself.

use super::block::Block;
use super::{accounts, letters, story};
use crate::base::{count, joined};
use crate::player::view::{Ending, PlayerView};

/// Says how many months are left, once the last is less than a year away.
pub fn countdown(view: &PlayerView) -> Option<Block> {
    let last = view.last_month?;
    let left = view.calendar.months_since(view.month, last) + 1;
    let last = view.calendar.in_words(last);
    let sentence = match left {
        1 => format!("{last} is the last month of the game, so these are your last orders."),
        _ => format!(
            "The game ends with {last}, so {} are left, this one included.",
            count(left, "month", "months")
        ),
    };
    (left <= view.calendar.months_in_a_year().into()).then_some(Block::Paragraph(sentence))
}

/// Builds the last report, which leads with the result and asks for nothing.
pub fn blocks(Ending { winners, standings, stories }: &Ending, view: &PlayerView) -> Vec<Block> {
    let result = match winners.len() {
        0 => String::new(),
        1 => format!(" {} has the most Renown, and wins.", winners[0]),
        _ => format!(" {} share the first place.", joined(winners, "and")),
    };
    let mut blocks = vec![
        Block::Title(format!("{}: {}'s last report", view.campaign, view.player)),
        Block::Paragraph(format!("The game is over.{result}")),
    ];
    let told = stories
        .iter()
        .flat_map(|(name, story)| [Block::Subheading(name.to_string()), Block::Paragraph(story.clone())]);
    let (lead, rest) = story::blocks(view);
    let thanks = Block::Paragraph(
        "Your book of the whole game, as you saw it, comes with this report. Thank you for playing.".into(),
    );
    let sections = [
        ("The final standings", standings.iter().cloned().map(Block::Lead).collect()),
        ("How each fared", told.collect()),
        ("The last month", lead.into_iter().chain(rest).collect()),
        ("Your letters", letters::letters(view)),
        ("The Gazette", letters::news(view)),
        ("The accounts", accounts::last_month(view)),
        ("The end", view.has_realm().then_some(Block::Map).into_iter().chain([thanks]).collect()),
    ];
    for (heading, body) in sections.into_iter().filter(|(_, body)| !body.is_empty()) {
        blocks.push(Block::Heading(heading.into()));
        blocks.extend(body);
    }
    blocks
}

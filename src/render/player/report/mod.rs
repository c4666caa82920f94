//! Builds a player's report as one list of blocks, which the Report sheet, the HTML and the plain text each set out.
//!
//! The story comes first, then what is to be decided, and then the figures.

mod accounts;
mod block;
mod decisions;
mod ending;
mod guide;
pub mod html;
mod letters;
mod mailto;
mod orders;
mod outlook;
pub mod sheet;
mod story;
pub mod text;
mod war;

pub use block::Block;
pub use orders::request;

use crate::player::view::ReportView;

pub fn blocks(report: &ReportView) -> Vec<Block> {
    let view = &report.view;
    if let Some(end) = &view.ending {
        return ending::blocks(end, view);
    }
    let month = view.month_in_words();
    let (lead, rest) = story::blocks(view);
    let mut blocks = vec![Block::Title(format!("{}, {month}: {}'s report", view.campaign, view.player))];
    blocks.extend(ending::countdown(view));
    // A player who takes over a realm that is under way hears its news first.
    let welcome = guide::welcome(view);
    blocks.extend(if view.log.is_empty() { [welcome, lead] } else { [lead, welcome] }.into_iter().flatten());
    blocks.extend(view.realms.iter().map(|realm| accounts::in_brief(realm, view)));
    let sections = [
        ("Your letters", letters::letters(view)),
        ("What else happened", rest),
        ("What awaits your answer", decisions::blocks(report)),
        ("Your orders", orders::standing(report)),
        ("You could", orders::suggested(report)),
        (&format!("How {month} looks if nothing changes"), outlook::blocks(view)),
        ("The Gazette", letters::gazette(report)),
        ("The accounts", accounts::blocks(view)),
        ("How to play", guide::how_to_play(view)),
    ];
    for (heading, body) in sections.into_iter().filter(|(_, body)| !body.is_empty()) {
        blocks.push(Block::Heading(heading.into()));
        blocks.extend(body);
    }
    blocks
}

//! The part of a report that says what awaits the player's answer, with the lines that give it.

use super::block::{Block, place};
use super::mailto::offered;
use super::orders::price_in_words;
use crate::player::view::{Answers, ChoiceView, OpenEvent, OpenOffer, PlayerView, ReportView};

pub fn blocks(ReportView { view, answers, acceptances, .. }: &ReportView) -> Vec<Block> {
    let mut blocks = Vec::new();
    let events = view.realms.iter().flat_map(|realm| realm.events.iter().map(move |event| (realm, event)));
    for ((realm, event), answers) in events.zip(answers) {
        let at = event.hex.or(realm.capital).map_or(realm.name.to_string(), |hex| place(hex, view));
        blocks.push(Block::Subheading(format!("{}, in {at}", event.heading)));
        blocks.extend((!event.text.is_empty()).then(|| Block::Paragraph(event.text.to_string())));
        blocks.extend(ways_to_answer(event, answers, view));
    }
    let offers = view.offers.iter().filter(|offer| offer.awaits_player);
    blocks.extend(offers.zip(acceptances).flat_map(|(open, line)| offer(open, line, view)));
    blocks
}

fn ways_to_answer(event: &OpenEvent, answers: &Answers, view: &PlayerView) -> Vec<Block> {
    let choice =
        |(ChoiceView { name, text, price, shortfall, needs, is_open }, line): (&ChoiceView, &String)| {
            if !is_open {
                return Block::Aside(format!(
                    "The choice \"{name}\" is not open to you now, since it needs {needs}."
                ));
            }
            let needs = if needs.is_empty() { String::new() } else { format!(" It needs {needs}.") };
            let short = shortfall.as_ref().map(|lack| format!(" You are {lack} short.")).unwrap_or_default();
            let note = format!("{}{short} {text}", price_in_words(price.as_deref()));
            offered(line, note.trim_end().to_owned() + &needs, view)
        };
    let mut blocks: Vec<Block> = event.choices.iter().zip(&answers.choices).map(choice).collect();
    if !event.choices.iter().any(|choice| choice.is_open) {
        let note = if answers.is_answered {
            "Your orders do this already."
        } else {
            "Free. Answering improves the odds."
        };
        blocks.push(offered(&answers.plain, note.into(), view));
    }
    let hint = event.hint.map(|hint| format!("It looks {hint}. ")).unwrap_or_default();
    let rate =
        event.gold_per_point.map(|gold| format!(" Each {gold} gold adds 1 to the roll.")).unwrap_or_default();
    blocks.push(Block::Aside(format!("{hint}Add gold or a unit to the line for better odds.{rate}")));
    blocks
}

fn offer(
    OpenOffer { from, gives, asks, months_left, .. }: &OpenOffer,
    line: &str,
    view: &PlayerView,
) -> [Block; 2] {
    let time = match months_left {
        1 => "This is its last month".into(),
        2 => "It stands this month and next".into(),
        months => format!("It stands for {months} months"),
    };
    [Block::Subheading(format!("{from} offers {gives} for {asks}")), offered(line, format!("{time}."), view)]
}

//! The part of a report that says what awaits the player's answer, and how to give it.

use super::block::{Block, place};
use super::{outlook, war};
use crate::base::{Id, capitalised, count, joined};
use crate::game::campaign::day_in_words;
use crate::game::state::VoyageStatus;
use crate::player::view::{ChoiceView, OpenOffer, PlayerView};

pub fn blocks(view: &PlayerView) -> Vec<Block> {
    let mut blocks = Vec::new();
    for realm in view.realms.iter() {
        for event in &realm.events {
            let at = event.hex.or(realm.capital).map_or(realm.name.to_string(), |hex| place(hex, view));
            blocks.push(Block::Subheading(format!("{}, in {at}", event.heading)));
            blocks.extend((!event.text.is_empty()).then(|| Block::Paragraph(event.text.to_string())));
            blocks.extend(event.choices.iter().map(choice));
            let hint = event.hint.map(|hint| format!("It looks {hint}. ")).unwrap_or_default();
            let called = &event.called;
            let example =
                |first: &ChoiceView| format!(", or to choose, with one like \"{called}: {}\"", first.name);
            let or = event.choices.first().map(example).unwrap_or_default();
            let how = format!("give {} a Resolve order with \"{called}\" as its Detail{or}", realm.name);
            blocks.push(Block::Aside(format!("{hint}To answer, {how}. Gold or a unit improves the odds.")));
        }
    }
    blocks.extend(view.offers.iter().filter(|offer| offer.awaits_player).flat_map(offer));
    for voyage in view.voyages.iter().filter(|voyage| voyage.status == VoyageStatus::InPort) {
        let colony = voyage.colony.map(|colony| format!(" for {}", view.realm_names[colony.index()]));
        let colony = colony.unwrap_or_default();
        let hold = count(voyage.slots, "slot", "slots");
        blocks.push(Block::Point(format!("{} is in port, with {hold} to fill{colony}.", voyage.name)));
    }
    let is_routine = blocks.is_empty()
        && !war::is_at_war(view)
        && view.has_something_to_decide
        && view.realms.iter().all(outlook::is_at_ease);
    let calm = if is_routine { "Nothing presses. " } else { "" };
    blocks.push(Block::Paragraph(format!("{calm}{}", request(view))));
    blocks
}

fn choice(ChoiceView { name, text, price }: &ChoiceView) -> Block {
    let price = price.as_ref().map_or("free".into(), String::clone);
    Block::Point(format!("{} ({price}). {text}", capitalised(name.as_str())).trim_end().into())
}

fn offer(offer: &OpenOffer) -> [Block; 2] {
    let OpenOffer { from, to, gives, asks, number, .. } = offer;
    let number = if offer.needs_number { format!(" and {number} as its Amount") } else { String::new() };
    let time = match offer.months_left {
        1 => "This is its last month".into(),
        2 => "It stands this month and next".into(),
        months => format!("It stands for {months} months"),
    };
    [
        Block::Subheading(format!("{from} offers {gives} for {asks}")),
        Block::Aside(format!(
            "{time}. To take it, give {to} an Accept order with \"{from}\" as its Detail{number}."
        )),
    ]
}

/// Returns the sentences that tell a player which sheets to fill in and send back, or that they need send nothing.
pub fn request(view: &PlayerView) -> String {
    if !view.has_something_to_decide {
        return "You have nothing to decide this month, so you need send nothing.".into();
    }
    let has_ship = view.voyages.iter().any(|voyage| voyage.status == VoyageStatus::InPort);
    let forms = [(view.has_realm(), "Orders"), (has_ship, "Purchases")];
    let forms: Vec<&str> =
        forms.into_iter().filter_map(|(is_theirs, form)| is_theirs.then_some(form)).collect();
    let sheets = if forms.len() == 1 { "sheet" } else { "sheets" };
    let to = view.referee_email.first().map(|address| format!(" to {address}")).unwrap_or_default();
    let by = view.deadline.map(|day| format!(" by {}", day_in_words(day))).unwrap_or_default();
    let more = view.stand_in.map(|steward| format!(", and a {steward} may add to them")).unwrap_or_default();
    format!(
        "Please fill in the {} {sheets}, save the workbook and send it back{to}{by}. If you send nothing, the rows \
         that are there now will stand{more}.",
        joined(forms, "and")
    )
}

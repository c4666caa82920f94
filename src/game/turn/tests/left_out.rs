//! Tests that a default row which names something the referee has removed is left out of play, and is no fault.

use super::game::{Game, NONE};
use crate::tables::default_rules;

/// Gives a game the barest rule sheets that it can have.
fn bare(game: Game) -> Game {
    let troops = ["Peasants", "Infantry", "Cavalry"].into_iter();
    let game = troops.fold(game, |game, kind| game.add("Troop types", &format!("Type={kind}")));
    game.add("Equipment", "Item=Rope")
        .add("Calendar", "Month=1|Name=Wet")
        .add("Calendar", "Month=2|Name=Dry")
        .add("Calendar", "Month=3|Name=Cold")
}

#[test]
fn the_defaults_leave_nothing_out_of_themselves() {
    let rules = default_rules();
    assert!(
        rules.events.iter().all(|card| !card.is_left_out) && rules.choices.iter().all(|it| !it.is_left_out)
    );
    assert!(rules.choices.iter().all(|choice| rules.sequel(&choice.title).is_some()));
    assert!(rules.order_types.iter().all(|kind| kind.limit() > 0));
}

#[test]
fn a_default_row_is_no_fault_whether_or_not_the_workbook_has_a_copy_of_it() {
    let missing = Game::new().without("Event tables");
    let copied = missing.clone().edit("Event tables", "", "").edit("Event choices", "", "");
    for game in [bare(missing), bare(copied)] {
        assert_eq!(game.faults(), NONE);
        let april = game
            .ruling("", "start \"Cousins from the war\"; start \"The wolves return\"")
            .rule("Event chance", "0%");
        assert_eq!(
            april.rule("Defence needed", "0%").play().list("Events", "", "Title"),
            ["The wolves return"]
        );
    }
}

#[test]
fn a_default_choice_whose_sequel_is_gone_is_not_offered() {
    let game = Game::new().give("Events", "Event=e|Title=Wolves on the hill");
    let refused = game.order("Resolve", "Detail=e: drive them off").play().refusals().concat();
    assert!(refused.ends_with("offered: [\"bounty\"] }"), "{refused}");
}

#[test]
fn a_default_event_that_has_befallen_a_realm_does_the_rest_of_what_it_says() {
    let game = Game::new()
        .without("Event tables")
        .ruling("", "start \"Cousins from the war\"")
        .rule("Event chance", "0%");
    let may = bare(game.play())
        .edit("Campaign", "Setting=Month", "Value=1")
        .edit("Events", "", "Outcome=Good")
        .roll("Consequence", 7)
        .play();
    assert_eq!(
        (may.change("Families", "Reason=Cousins from the war"), may.list("Stores", "", "Item").len()),
        (7, 0)
    );
}

#[test]
fn the_same_words_on_a_row_of_the_referees_are_a_fault() {
    let row = "Table=Realm|Title=Mine|If good=gain 2d6 families; gain 2d6 Hand tools";
    assert_eq!(bare(Game::new()).add("Event tables", row).faults(), ["error not-a-consequence If good"]);
}

#[test]
fn a_default_event_that_is_renamed_is_missed_by_its_choices() {
    let game = Game::new().without("Event tables").edit("Event choices", "", "");
    assert_eq!(game.clone().remove("Event tables", "Title=High water").faults(), NONE);
    assert_eq!(
        game.edit("Event tables", "Title=High water", "Title=Flood").faults(),
        ["warning unknown-name Title"]
    );
}

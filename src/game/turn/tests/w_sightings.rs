//! Tests what a realm sees of other realms' troops.

use super::game::{Game, NONE};

fn seen(game: &Game) -> Vec<String> {
    game.list("Sightings", "Realm=Avalon", "Seen|Hex|Whose|Kind|Size")
}

fn hexes(game: &Game) -> Vec<String> {
    game.list("Sightings", "Realm=Avalon", "Hex")
}

#[test]
fn a_realm_sees_whose_kind_and_size_in_and_beside_its_hexes_and_no_further() {
    let game = Game::strip()
        .army("B", 90, "0505", "")
        .army("B2", 11, "0505", "Type=Cavalry")
        .army("B3", 5, "0506", "");
    let april = game.play();
    assert_eq!(seen(&april), ["1247-03|0505|Brill|Infantry and Cavalry|Regiment"]);
    april.tells("sees troops of its enemy Brill");
    // Seeing the same troops again is not reported as news.
    assert_eq!(
        (seen(&april.play()).len(), april.play().list("Log", "Realm=Avalon|Kind=Sighting", "Hex").len()),
        (1, 0)
    );
}

#[test]
fn a_force_that_passes_is_put_down_where_it_was_last_seen() {
    let game = Game::plain().holding("Cawdor", "0104").army("C", 5, "0103", "Type=Cavalry");
    assert_eq!(hexes(&game.march("C", "0302", "Detail=via 0102, 0201").play()), ["0201"]);
}

#[test]
fn troops_see_beside_their_path_and_the_row_lasts_six_months_or_until_the_hex_is_seen_again() {
    let game = Game::plain()
        .army("C", 40, "0301", "Ministry=9")
        .army("C2", 40, "0401", "Ministry=9")
        .army("A", 10, "0101", "");
    let april = game.march("A", "0101", "Detail=via 0201").play();
    assert_eq!(hexes(&april), ["0301"]);
    assert_eq!(
        april.list("Knowledge", "Realm=Avalon", "Hex|Status|Terrain"),
        ["0202|Seen|Plains", "0301|Seen|Plains", "0302|Seen|Plains"]
    );
    assert_eq!(
        [seen(&april.play_in_memory(5)), seen(&april.play_in_memory(6))],
        [vec!["1247-03|0301|Cawdor|Infantry|Company".to_owned()], vec![]]
    );
    assert_eq!(hexes(&april.edit("Units", "Unit=C", "Hex=0401").march("A", "0201", "").play()), NONE);
}

#[test]
fn explorers_and_spies_see_the_troops_in_their_hex() {
    let game = || {
        Game::plain().army("C", 40, "0301", "Home=0107").army("C2", 4, "0401", "").army("A", 10, "0101", "")
    };
    assert_eq!(hexes(&game().order("Explore", "Unit=A|Hex=0301").play()), ["0301"]);
    let april = game().holding("Cawdor", "0301").ruling("0301", "reveal").play();
    assert_eq!(hexes(&april), ["0301"]);
    april.tells("40 Infantry");
}

#[test]
fn a_rumour_that_the_referee_types_outlasts_the_turn_and_a_force_that_is_taken_leaves_no_row() {
    assert_eq!(
        seen(&Game::plain().give("Sightings", "Hex=0102|Whose=Ghosts").play()),
        ["1247-03|0102|Ghosts||"]
    );
    let game = Game::strip().army("A", 500, "0504", "").army("B", 10, "0505", "").march("A", "0505", "");
    assert_eq!(hexes(&game.play()), NONE);
}

#[test]
fn a_force_that_stays_in_view_is_put_down_as_the_month_leaves_it() {
    let april = Game::strip().army("B", 20, "0505", "Wounded=20").play();
    assert_eq!(seen(&april), ["1247-03|0505|Brill|Infantry|Company"]);
}

#[test]
fn cells_that_cant_mean_what_was_typed_are_pointed_out() {
    let faults = |game: Game| game.faults().concat();
    assert_eq!(faults(Game::plain().army("A", 5, "0101", "Thew=18")), "warning out-of-range Thew");
    assert_eq!(faults(Game::plain().army("A", 5, "0101", "Thew=5|Shrewd=-5")), "");
    assert_eq!(faults(Game::plain().land("0101", "Sacked=1260-01")), "warning contradiction Sacked");
    assert_eq!(faults(Game::plain().avalon("Safe for=6")), "warning contradiction Wish");
    assert_eq!(faults(Game::strip().army("A", 5, "0101", "")), "warning contradiction Hex");
    assert_eq!(faults(Game::plain().wishing("Brill", "War", "Brill")), "error contradiction Towards");
    assert_eq!(
        faults(Game::plain().edit("Relations", "", "Months left=2")),
        "error ignored-cell Months left"
    );
}

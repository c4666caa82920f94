//! Tests that a realm knows a place as it was when its people were last there (X9).

use super::game::Game;

const SEEN: &str = "Year seen|Month seen|Terrain|Owner|Description";

/// Returns a game in which Avalon has explored 0305, which is two hexes from the capital and so out of sight.
fn explored() -> Game {
    let game = Game::new().brill("0606").troops("Scouts", 10, "");
    game.feature("Mill", "Hex=0305|Description=It turns.").order("Explore", "Hex=0305|Unit=Scouts").play()
}

fn changed(game: Game) -> Game {
    game.land("0305", "Realm=Brill|Terrain=Desert").edit("Features", "", "Description=Burnt.")
}

#[test]
fn x9_a_report_keeps_what_was_seen_and_when_until_the_next_visit() {
    let may = changed(explored()).play();
    assert_eq!(may.list("Knowledge", "", SEEN), ["1247|3|Plains||", "1247|3|||It turns."]);
    let june = may.order("Explore", "Hex=0305|Unit=Scouts").play();
    assert_eq!(june.list("Knowledge", "", SEEN), ["1247|5|Desert|Brill|", "1247|5|||Burnt."]);
}

#[test]
fn x9_a_surveyor_sees_the_hex_and_not_its_features() {
    let may = changed(explored()).order("Survey", "Hex=0305").play();
    assert_eq!(may.list("Knowledge", "", SEEN), ["1247|4|Desert|Brill|", "1247|3|||It turns."]);
}

#[test]
fn x9_troops_who_attack_see_the_place_again() {
    let may = changed(explored()).order("Attack", "Hex=0305|Unit=Scouts|Detail=Mill").play();
    assert_eq!(may.list("Knowledge", "", SEEN), ["1247|4|Desert|Brill|", "1247|4|||Burnt."]);
}

#[test]
fn x9_a_party_that_never_comes_home_brings_no_news() {
    let doomed = changed(explored())
        .edit("Features", "", "Attitude=Hostile|Strength=9000")
        .rule("Loser's losses", "100%");
    let may = doomed.order("Explore", "Hex=0305|Unit=Scouts|Detail=Aggressive").roll("Noticed", 1).play();
    assert_eq!(may.list("Knowledge", "", SEEN), ["1247|3|Plains||", "1247|3|||It turns."]);
}

#[test]
fn x9_an_undated_row_is_filled_in_as_things_stand_but_for_what_is_typed() {
    let typed = Game::new().brill("0606").give("Knowledge", "Hex=0606|Status=Explored|Terrain=Forest");
    assert_eq!(typed.play().get("Knowledge", "", SEEN), "1247|3|Forest|Brill|");
}

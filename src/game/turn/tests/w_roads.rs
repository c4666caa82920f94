//! W5 and B5. Roads, and war on a map whose hexes have their points up.

use super::game::{Game, NONE, cell};
use crate::base::{Hex, HexGrid};

/// Returns a plain whose column 01 is Mountain below Avalon's capital, with these cells under Road from 0101 down.
fn pass(roads: [&str; 4]) -> Game {
    let game = Game::plain().at_peace().edit("Hexes", "Terrain=Plains", "Terrain=Mountain");
    let game = (1..)
        .zip(roads)
        .fold(game, |game, (row, road)| game.land(&format!("010{row}"), &format!("Road={road}")));
    game.army("A", 10, "0101", "").march("A", "0104", "")
}

#[test]
fn w5_a_step_along_a_road_has_going_1() {
    // Infantry have Speed 3, which is the Going of one Mountain.
    assert_eq!(pass([""; 4]).play().state_of("A"), "10 at 0102");
    assert_eq!(pass(["yes"; 4]).play().state_of("A"), "10 at 0104");
}

#[test]
fn w5_the_step_onto_a_road_is_not_along_it() {
    assert_eq!(pass(["", "yes", "yes", "yes"]).play().state_of("A"), "10 at 0102");
}

#[test]
fn w5_two_roads_that_only_touch_do_not_join() {
    assert_eq!(pass(["S", "north", "S", "north"]).play().state_of("A"), "10 at 0102");
}

#[test]
fn w4_a_march_goes_round_by_a_road_that_it_knows() {
    let game = Game::plain().at_peace().holding("Avalon", "0102 0103 0201 0202").edit(
        "Hexes",
        "Realm=Avalon",
        "Terrain=Mountain",
    );
    let game =
        ["0101", "0201", "0202", "0103"].into_iter().fold(game, |game, hex| game.land(hex, "Road=yes"));
    assert_eq!(
        game.army("A", 10, "0101", "").march("A", "0103", "").play().ways("Avalon"),
        ["0101 0201 0202 0103"]
    );
}

#[test]
fn b5_a_road_is_built_once_and_leaves_no_building() {
    let april = Game::new().order("Build", "Hex=0303|Detail=Road|Repeat=yes").play();
    assert_eq!((april.hex("0303", "Road"), april.change("Gold", "Reason=Build order")), ("yes".into(), -100));
    assert_eq!(april.list("Buildings", "", "Type"), NONE);
    april.play().tells("refused: hex 0303 already has its Road.");
    assert_eq!(april.without("Orders").ruling("", "lose road").play().hex("0303", "Road"), "");
}

#[test]
fn a_road_or_a_river_is_remembered_as_it_was_seen() {
    let game = Game::new().land("0305", "River=NE, S|Road=yes").troops("Scouts", 10, "");
    let april = game.order("Explore", "Hex=0305|Unit=Scouts").play();
    assert_eq!(april.get("Knowledge", "Hex=0305|Feature=", "River|Road"), "NE, S|yes");
    assert_eq!(Game::new().land("0305", "River=E").faults(), ["error unknown-word River"]);
}

/// Swaps the column and the row of a hex's number.
fn turned(number: &str) -> String {
    let grid = HexGrid::default();
    grid.parse(number).map(Hex::transposed).map_or_else(String::new, |hex| grid.label(hex))
}

/// Returns the same game with its map turned on its side, so that its columns become rows.
fn on_its_side(mut game: Game) -> Game {
    for row in game.sheets.values_mut().flatten() {
        for column in ["Hex", "Capital", "Home"] {
            let number = turned(cell(row, column));
            row.entry(column.into()).and_modify(|old| *old = number);
        }
    }
    game.add("Campaign", "Setting=Hex layout|Value=Points up")
}

/// Lists what a month has shown of marches, supply, range and sight, with each hex's number put through `number`.
fn outcome(april: &Game, number: fn(&str) -> String) -> Vec<String> {
    let mut facts = Vec::new();
    for (sheet, others) in [
        ("Units", "Unit|Men"),
        ("Knowledge", "Realm|Status|Terrain|Owner"),
        ("Sightings", "Realm|Whose|Size"),
        ("Hexes", "Realm"),
    ] {
        let rows = april.list(sheet, "", "Hex").into_iter().zip(april.list(sheet, "", others));
        facts.extend(rows.map(|(hex, rest)| format!("{sheet} {} {rest}", number(&hex))));
    }
    facts.extend(april.refusals().iter().map(|why| why.split('(').next().unwrap_or_default().to_owned()));
    facts.sort();
    facts
}

#[test]
fn with_the_points_up_marches_supply_range_and_sight_match_the_map_on_its_side() {
    let mut differs_from_flat_tops = false;
    for low in ["Even", "Odd"] {
        // Only a winding strip is dry, so that no two routes tie and the order of hex numbers decides nothing.
        let strip = if low == "Even" {
            "0101 0201 0302 0402 0503 0504 0604 0705"
        } else {
            "0101 0202 0302 0403 0503 0504 0605 0705"
        };
        let strip: Vec<&str> = strip.split(' ').collect();
        for (reached, goal) in strip.iter().enumerate().skip(1) {
            let game = Game::plain()
                .edit("Hexes", "Realm=", "Terrain=Sea")
                .add("Campaign", &format!("Setting=Low columns|Value={low}"));
            let game = strip
                .iter()
                .fold(game, |game, hex| game.land(hex, "Terrain=Plains"))
                .land("0302", "Terrain=Hills");
            let known = game.list("Hexes", "Realm=", "Hex");
            let game = known
                .iter()
                .fold(game, |game, hex| game.give("Knowledge", &format!("Hex={hex}|Status=Seen")));
            let game = game.army("A", 50, "0101", "Type=Cavalry").march("A", goal, "");
            let game = game.army("A2", 50, goal, "Ministry=3").army("C", 20, strip[7], "Ministry=20");
            let game = game.order("Survey", &format!("Hex={goal}"));
            let flat = outcome(&game.play(), turned);
            assert_eq!(flat, outcome(&on_its_side(game.clone()).play(), str::to_owned), "{low} {goal}");
            // A Ministry of 3 supplies the strip's first three hexes beyond the capital.
            assert_eq!(
                flat.contains(&format!("Units {} A2|50", turned(goal))),
                reached <= 3,
                "{low} {goal}: {flat:?}"
            );
            let unturned = on_its_side(game).edit("Campaign", "Setting=Hex layout", "Value=Flat top");
            differs_from_flat_tops |= flat != outcome(&unturned.play(), str::to_owned);
        }
    }
    assert!(differs_from_flat_tops);
}

//! Tests the Like column of the Terrain sheet, by which one terrain takes after another.

use super::reports::{packet, played, read};
use crate::game::turn::tests::game::Game;

/// Returns a game in which Bog is like Fen, Fen is like Moor, and Lagoon and Shoal are like Sea.
fn game() -> Game {
    let faces =
        |of: &str, value: u8| (1..=10).map(|face| format!("|{of} {face}={value}")).collect::<String>();
    Game::new()
        .add("Terrain", "Terrain=Plains")
        .add("Terrain", "Terrain=Bog|Like=fen|Resource 1=0")
        .add("Terrain", "Terrain=Fen|Like=Moor|Subsistence 10=7")
        .add("Terrain", &format!("Terrain=Moor{}{}", faces("Subsistence", 2), faces("Resource", 3)))
        .add("Terrain", "Terrain=Sea|Water=yes")
        .add("Terrain", "Terrain=Lagoon|Like=Sea")
        .add("Terrain", "Terrain=Shoal|Like=Sea|Water=no")
}

#[test]
fn blank_cells_come_down_a_chain_and_a_typed_zero_or_no_stands() {
    let terrain = game().read().0.rules.terrain;
    let named = |name| terrain.iter().find(|terrain| terrain.name.is(name)).unwrap();
    let values = named("Bog").values.map(|faces| faces.map(|value| value.to_string()).join(" "));
    assert_eq!(values, ["2 2 2 2 2 2 2 2 2 7", "0 3 3 3 3 3 3 3 3 3"]);
    assert_eq!(["Bog", "Lagoon", "Shoal"].map(|name| named(name).is_water), [false, true, false]);
}

#[test]
fn they_fill_a_blank_hex_value_and_are_still_blank_a_month_on() {
    let game = game().own("0203", "Terrain=Bog|Subsistence value=").roll("Subsistence value", 10);
    assert_eq!(game.play().hex("0203", "Subsistence value"), "7");
    let book = played(&game).book().unwrap();
    let area = book.area("Terrain").unwrap();
    let sheet = book.grid.sheet("Terrain").unwrap();
    let columns =
        ["Terrain", "Like", "Water", "Subsistence 10", "Resource 1"].map(|it| area.column(it).unwrap());
    let rows: Vec<String> =
        sheet.rows[1..].iter().map(|row| columns.map(|it| row.value(it).shown()).join("|")).collect();
    let expected =
        "Plains|||0|0 Bog|Fen|||0 Fen|Moor||7| Moor|||2|3 Sea||yes|0|0 Lagoon|Sea||| Shoal|Sea|no||";
    assert_eq!(rows.join(" "), expected);
}

#[test]
fn a_circle_is_one_error_and_so_is_an_unknown_name() {
    let faults = |terrain: &str, like: &str| {
        game().edit("Terrain", &format!("Terrain={terrain}"), &format!("Like={like}")).faults()
    };
    for (faults, code) in [
        (faults("Moor", "Fen"), "contradiction"),
        (faults("Sea", "Sea"), "contradiction"),
        (faults("Fen", "Mor"), "unknown-name"),
    ] {
        assert!(faults.len() == 1 && faults[0].contains(code), "{faults:?}");
    }
}

#[test]
fn a_player_is_told_what_it_yields_and_not_what_it_is_like() {
    let opened = read(game().avalon("Player=Ada").own("0203", "Terrain=Bog").grid());
    let form = crate::formats::workbook("", &packet(&opened, "Ada").workbook.bytes).unwrap();
    let cells: Vec<String> =
        form.sheet("Terrain").unwrap().cells().map(|(_, cell)| cell.value.shown()).collect();
    assert!(cells.contains(&"2.5 on average, from 2 to 7".into()), "{cells:?}");
    assert!(!cells.iter().any(|cell| cell.contains("Fen") || cell.contains("Moor")));
}

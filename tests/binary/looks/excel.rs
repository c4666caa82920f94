//! No test runs Excel, so each kind of workbook is held to its documented limits, and searched
//! for what makes it offer to repair a file.

use super::{APRIL, MARCH, campaign, example};
use crate::support::Scratch;

#[test]
fn the_referees_and_the_blank_workbook_are_within_excels_limits() {
    let scratch = example();
    scratch.ok(&["turn", MARCH]);
    scratch.copy("templates/blank.xlsx", "blank.xlsx");
    scratch.python("looks/excel.py", &[MARCH, APRIL, "blank.xlsx"]);
}

#[test]
fn so_are_the_players_and_the_forecasts() {
    let scratch = example();
    scratch.ok(&["turn", MARCH]);
    scratch.ok(&["forecast", MARCH, "--runs", "10", "--set", "Spoilage=20%"]);
    let [ada, zoe] =
        ["ada", "zoë"].map(|player| format!("saltmarch-1247-04/saltmarch-1247-04-{player}.xlsx"));
    scratch.python("looks/excel.py", &[&ada, &zoe, "saltmarch-1247-03-forecast.xlsx"]);
}

#[test]
fn so_is_one_with_awkward_names_and_far_off_tables() {
    let scratch = Scratch::new();
    let name = format!("=<'&>{}", "𐐀 ".repeat(300));
    let far = |rows: &str| rows.lines().map(|row| format!("{}{row}\n", ",".repeat(800))).collect::<String>();
    let sheets = [
        ("Realms", format!("Realm,Gold\n'{name},1000000000000\n")),
        (
            "Hexes",
            format!(
                "Hex,Name,Terrain,Realm,Families,Morale\n0101,{},Plains,'{name},100,Unstable\n",
                "x".repeat(1_000)
            ),
        ),
        ("Events", format!("Event,Realm,Text\nlong,'{name},{}\n", "word ".repeat(6_000))),
        ("Corporations", far("Corporation,Wealth\nGannet,11")),
        ("Voyages", far("Voyage,Corporation,Slots\nKittiwake,Gannet,10")),
        ("Purchases", far("Voyage,Type,Quantity")),
        (
            "Equipment",
            far(&format!("Item\n{}", (0..900).map(|item| format!("Item {item}\n")).collect::<String>())),
        ),
        (
            "Modifiers",
            far("Modifier,Size,Up to (people),Quality,Price up to,Rarity\n0,Any,more,Average,more,Available"),
        ),
    ];
    let workbook =
        campaign(&scratch, "awkward", &sheets.each_ref().map(|(sheet, rows)| (*sheet, rows.as_str())));
    scratch.ok(&["turn", &workbook]);
    scratch.python("looks/excel.py", &[&workbook, "test-1247-04.xlsx"]);
}

use serde_json::Value;

use super::saltmarch;
use crate::support::{Scratch, Table};

/// With April as the CSV folder `april`.
fn resolved() -> Scratch {
    let scratch = saltmarch();
    scratch.ok(&["turn", "saltmarch"]);
    scratch.ok(&["convert", "saltmarch-1247-04.xlsx", "april"]);
    scratch
}

fn differences(scratch: &Scratch) -> Vec<String> {
    let (status, document) = scratch.json(&["verify", "saltmarch", "april"]);
    let line = |found: &Value| {
        let fields = ["sheet", "cell", "row", "change", "column", "expected", "found"];
        fields.iter().filter_map(|field| found[field].as_str()).collect::<Vec<_>>().join("|")
    };
    let lines: Vec<String> = document["differences"].as_array().unwrap().iter().map(line).collect();
    assert_eq!(status, i32::from(!lines.is_empty()));
    lines
}

#[test]
fn what_leaves_the_game_as_it_was_is_no_difference() {
    let scratch = resolved();
    Table::edit(&scratch, "april", "Hexes", |hexes| {
        hexes.rows.reverse();
        hexes.headers.reverse();
        hexes.set(("Hex", "0404"), "Realm", " AVALON");
        hexes.set(("Hex", "0404"), "Hex", "404");
        hexes.set(("Hex", "0405"), "Aside", "sheep");
    });
    Table::edit(&scratch, "april", "Log", |log| log.rows.clear());
    Table::edit(&scratch, "april", "Campaign", |settings| {
        settings.set(("Setting", "Written by"), "Value", "hexreeve 9")
    });
    std::fs::remove_file(scratch.path("april/Terrain.csv")).unwrap();
    assert_eq!(differences(&scratch), [""; 0]);
}

#[test]
fn each_edit_is_listed_by_its_cell_in_the_second_file() {
    let scratch = resolved();
    let gold = Table::read(&scratch, "april", "Realms").find("Realm", "Avalon")["Gold"].clone();
    Table::edit(&scratch, "april", "Realms", |realms| {
        realms.rows.reverse();
        realms.set(("Realm", "Avalon"), "Gold", "9,999");
    });
    Table::edit(&scratch, "april", "Rules", |rules| {
        rules.rows.retain(|row| row["Setting"] == "Spoilage");
        rules.set(("Setting", "Spoilage"), "Value", "20%");
    });
    scratch.write("april/Stores.csv", "Realm,Item,Amount\nAvalon,Sword,3\n");
    Table::edit(&scratch, "april", "Units", |units| units.rows.retain(|row| row["Unit"] != "Town Watch"));
    Table::edit(&scratch, "april", "Orders", |orders| orders.rows.swap(2, 3));
    let mut found = differences(&scratch);
    found.sort();
    let expected = [
        "Orders|A5|Avalon, Invest|moved",
        &format!("Realms|E3|Avalon|changed|Gold|{gold}|9999"),
        "Rules|B6|Spoilage|changed|Value|10%|20%",
        "Stores|A2|Avalon, Sword|added",
        "Units|Brackwater, Town Watch|removed",
    ];
    assert_eq!(found, expected);

    let run = scratch.run(&["verify", "saltmarch", "april"]);
    assert!(run.out.contains("differs in 5 places") && run.out.contains("Realms!E3"), "{}", run.out);
}

#[test]
fn the_faults_of_both_files_are_listed_in_one_run() {
    let run = saltmarch().run(&["verify", "march.xlsx", "april.xlsx"]);
    assert!(run.status == Some(1) && run.errors.contains("march.xlsx") && run.errors.contains("april.xlsx"));
}

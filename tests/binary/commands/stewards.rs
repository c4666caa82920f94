//! Rivals, from `new` and `join`, and stewards in a forecast.

use serde_json::{Value, json};

use crate::support::Scratch;
use crate::support::{Table, column};

fn westmark(rivals: &str) -> (Scratch, Value) {
    let scratch = Scratch::new();
    let (status, document) = scratch.json(&[
        "new", "Westmark", "--player", "Ada", "--rivals", rivals, "--start", "1247-03", "--seed", "rivals",
    ]);
    assert_eq!(status, 0);
    (scratch, document)
}

fn stewards(scratch: &Scratch, workbook: &str, sheet: &str) -> Vec<String> {
    let mut rows = Table::read(scratch, workbook, sheet).lines(&["Player", "Steward"]);
    rows.sort();
    rows
}

const MARCH: &str = "westmark-1247-03.xlsx";

#[test]
fn rivals_have_stewards_and_no_mail_and_grow_by_themselves() {
    let (scratch, document) = westmark("3");
    let mut kinds: Vec<String> =
        document["realms"].as_array().unwrap().iter().map(|it| it["steward"].to_string()).collect();
    kinds.sort();
    assert_eq!(kinds, ["\"Builder\"", "\"Settler\"", "\"Warlord\"", "null"]);
    assert_eq!(stewards(&scratch, MARCH, "Realms"), stewards(&scratch, MARCH, "Corporations"));

    let (status, played) = scratch.json(&["turn", MARCH, "--months", "12", "--out", "out"]);
    assert_eq!(status, 0);
    assert_eq!(column(&played["players"], "player"), ["Ada"; 12]);
    let renown = |realm: &Value| {
        let realms = played["months"][11]["realms"].as_array().unwrap();
        realms.iter().find(|it| it["realm"] == realm["realm"]).unwrap()["renown"].as_i64().unwrap()
    };
    let (idle, kept): (Vec<&Value>, Vec<_>) =
        document["realms"].as_array().unwrap().iter().partition(|it| it["steward"].is_null());
    assert!(kept.iter().all(|rival| renown(rival) > renown(idle[0])));
    assert_eq!(scratch.json(&["verify", MARCH, "out/westmark-1247-04.xlsx"]).0, 0);
}

#[test]
fn a_rival_can_join_and_be_taken_over_with_its_corporation() {
    let (scratch, _) = westmark("0");
    let (status, document) = scratch.json(&["join", MARCH, "--steward", "warlord", "--realm", "Dunmore"]);
    assert_eq!((status, &document["realms"][0]["steward"]), (0, &json!("Warlord")));
    assert!(stewards(&scratch, MARCH, "Corporations").concat().contains("Warlord"));

    scratch.ok(&["join", MARCH, "--player", "Ed", "--realm", "Dunmore"]);
    for sheet in ["Realms", "Corporations"] {
        let rows = stewards(&scratch, MARCH, sheet).concat();
        assert!(rows.contains("Ed") && !rows.contains("Warlord"), "{rows}");
    }
}

#[test]
fn a_steward_that_does_not_exist_is_wrong_usage_that_names_those_that_do() {
    let run = westmark("0").0.run(&["join", MARCH, "--steward", "Tyrant"]);
    assert!(
        run.status == Some(2) && run.errors.contains("Caretaker, Builder, Settler or Warlord"),
        "{}",
        run.errors
    );
}

#[test]
fn a_forecast_by_a_steward_shows_real_play_and_changes_no_campaign() {
    let (scratch, _) = westmark("0");
    let before = scratch.bytes(MARCH);
    let families = |more: &[&str]| {
        let (_, document) = scratch.json(&[&["forecast", MARCH, "--runs", "20", "--force"], more].concat());
        ["p10", "p90"].map(|band| document["realms"][0]["stocks"]["families"][band].as_i64().unwrap())
    };
    assert!(families(&["--steward", "Builder"])[0] > families(&[])[1]);
    assert!(scratch.bytes(MARCH) == before);
}

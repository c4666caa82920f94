//! `join`, and what `new` is told of its players.

use super::lines;
use crate::support::{Scratch, Table, month};

/// A realm's stocks, hexes, troops, buildings and orders, without its names and places.
fn start_of(scratch: &Scratch, workbook: &str, realm: &str) -> Vec<String> {
    let mut start = Vec::new();
    for (sheet, columns) in [
        ("Realms", &["Realm", "Gold", "Subsistence", "Resource"][..]),
        (
            "Hexes",
            &["Realm", "Families", "Resource workers", "Subsistence value", "Resource value", "Morale"],
        ),
        ("Units", &["Realm", "Type", "Men"]),
        ("Orders", &["Realm", "Order", "Amount", "Repeat"]),
    ] {
        start.extend(
            lines(scratch, workbook, sheet, columns)
                .iter()
                .filter_map(|row| Some(format!("{sheet}{}", row.strip_prefix(realm)?))),
        );
    }
    start.extend(
        lines(scratch, workbook, "Voyages", &["Colony", "Slots"])
            .iter()
            .filter_map(|row| row.strip_prefix(realm).map(String::from)),
    );
    start.sort();
    start
}

#[test]
fn new_gives_each_player_their_realm_and_address_in_order() {
    let scratch = Scratch::westmark();
    let realms = lines(&scratch, &month(1), "Realms", &["Player", "Realm", "Email"]);
    assert_eq!(
        realms,
        ["Ada|Avalon|ada@example.org", "Bo|Brill|bo@example.org", "Cy|Corvane|cy@example.org"]
    );
    assert!(
        lines(&scratch, &month(1), "Campaign", &["Setting", "Value"])
            .contains(&"Referee email|referee@example.org".into())
    );
    for wrong in ["--realm X --realm x", "--email ada", "--realm X --realm Y --realm Z", "--referee me"] {
        let arguments: Vec<&str> = "new G --player A --player B".split(' ').chain(wrong.split(' ')).collect();
        assert_eq!(scratch.run(&arguments).status, Some(2), "{wrong}");
    }
}

#[test]
fn a_newcomer_gets_the_start_that_the_others_had_and_changes_nothing_of_theirs() {
    let scratch = Scratch::westmark();
    scratch.ok(&["turn", "--anyway", "--months", "2"]);
    let (before, forms) = (scratch.bytes(&month(3)), scratch.files("westmark-1247-03"));
    scratch.ok(&["join", "--player", "Ed", "--realm", "Aaland", "--out", "trial"]);
    assert!(scratch.bytes(&month(3)) == before);
    scratch.ok(&["join", "--player", "Ed", "--realm", "Aaland"]);
    assert!(scratch.bytes(&format!("replaced/{}", month(3))) == before);
    assert!(scratch.bytes(&month(3)) == scratch.bytes(&format!("trial/{}", month(3))));
    let start = start_of(&scratch, &month(3), "Aaland");
    assert_eq!((start.len(), start), (1 + 7 + 2 + 3 + 1, start_of(&scratch, &month(1), "Avalon")));

    scratch.ok(&["players"]);
    assert!(forms.iter().all(|(name, bytes)| scratch.bytes(&format!("westmark-1247-03/{name}")) == *bytes));
    let (_, outlook) = scratch.json(&["check"]);
    let newcomer = &outlook["realms"][0];
    assert!(newcomer["realm"] == "Aaland" && newcomer["unfed_hexes"] == 0, "{newcomer}");
}

#[test]
fn a_realm_with_no_player_is_handed_over_and_what_cannot_be_is_refused() {
    let scratch = Scratch::westmark();
    let capital = Table::read(&scratch, &month(1), "Realms").find("Realm", "Brill")["Capital"].clone();
    let before = scratch.files(".");
    for wrong in [
        "Ada",
        "A.d.a. --realm Brill",
        "ada!",
        "Ed --at 0100",
        "Ed --at 9999",
        "Ed --at here",
        &format!("Ed --at {capital}"),
    ] {
        let arguments: Vec<&str> = ["join", "--player"].into_iter().chain(wrong.split(' ')).collect();
        assert_eq!(scratch.codes(&arguments), (1, vec!["cannot-join".into()]), "{wrong}");
    }
    assert!(scratch.files(".") == before);

    // Bo's address is still on the row, and must not get Ed's reports.
    scratch.edit_workbook(&month(1), "cell('Realms', 'Brill', 'Player').value = None");
    scratch.ok(&["join", "--player", "Ed", "--realm", "brill"]);
    assert_eq!(
        lines(&scratch, &month(1), "Realms", &["Realm", "Player", "Email"])[1..],
        ["Brill|Ed|", "Corvane|Cy|cy@example.org"]
    );
}

#[test]
fn a_newcomer_settles_where_they_are_told_in_a_csv_campaign_too() {
    let scratch = Scratch::westmark();
    scratch.ok(&["convert", ".", "sheets"]);
    let site = scratch.json(&["join", "--player", "Ed", "--out", "trial"]).1["realms"][0]["capital"]
        .as_str()
        .unwrap()
        .to_owned();
    scratch.ok(&["join", "sheets", "--player", "Flo", "--at", &site]);
    assert_eq!(Table::read(&scratch, "sheets", "Realms").find("Player", "Flo")["Capital"], site);
    scratch.ok(&["check", "sheets"]);

    let crowded = Scratch::new();
    crowded.ok(&["new", "G", "--player", "Ada", "--map", "3x3"]);
    assert_eq!(crowded.codes(&["join", "--player", "Ed"]), (1, vec!["cannot-join".into()]));
}

#[test]
fn a_newcomers_form_is_the_next_step_even_when_the_others_have_answered() {
    let scratch = super::begun();
    for player in ["ada", "bo", "cy"] {
        scratch.write(&format!("inbox/{player}.xlsx"), scratch.filled(1, player, &[]));
    }
    scratch.ok(&["collect"]);
    assert_eq!(scratch.json(&["join", "--player", "Ed"]).1["next"], "hexreeve players");
}

#[test]
fn w2_new_and_join_make_a_realm_safe_for_the_months_of_grace() {
    let scratch = Scratch::westmark();
    scratch.ok(&["turn", "--anyway"]);
    let edit = "[row for row in book['Rules'] if row[0].value == 'Months of grace'][0][1].value = 5";
    scratch.edit_workbook(&month(2), edit);
    scratch.ok(&["join", "--player", "Di", "--realm", "Dawn"]);
    let realms = lines(&scratch, &month(2), "Realms", &["Realm", "Safe for"]);
    assert_eq!(realms, ["Avalon|11", "Brill|11", "Corvane|11", "Dawn|5"]);
}

//! What the referee has typed holds the month if it can't do what they seem to mean.

use super::{held, lines};
use crate::support::{Scratch, column, month};

const REALMS: [&str; 6] = ["--realm", "Avalon", "--realm", "Brill", "--realm", "Corvane"];
const TURN: [&str; 4] = ["turn", "campaign", "--out", "out"];
const APRIL: &str = "out/test-1247-04.xlsx";

/// A small campaign with these sheets, each given as its name and its rows.
fn campaign(sheets: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("tests/problems/campaign", "campaign");
    scratch.write("campaign/Campaign.csv", scratch.text("campaign/Campaign.csv") + "Format,3\n");
    sheets.iter().for_each(|(sheet, rows)| scratch.write(&format!("campaign/{sheet}.csv"), rows));
    scratch
}

/// Asserts that one problem holds the month, that `check` only warns of it, and that `--anyway` passes it.
#[track_caller]
fn assert_held(sheets: &[(&str, &str)], code: &str) -> Scratch {
    let scratch = campaign(sheets);
    assert_eq!(held(&scratch, &TURN), [code]);
    let times = |arguments: &[&str]| {
        let (status, codes) = scratch.codes(arguments);
        (status, codes.iter().filter(|it| *it == code).count())
    };
    assert_eq!(times(&["check", "campaign"]), (0, 1));
    assert_eq!(times(&[&TURN[..], &["--anyway"]].concat()), (0, 1));
    scratch
}

#[test]
fn an_effect_that_would_count_twice_holds_the_month() {
    let market = ("Buildings", "Hex,Type\n0101,Market");
    let effect = |source| format!("Realm,Hex,Effect,Amount,Source\nAvalon,0101,Tax,0.5,{source}");
    assert_held(&[market, ("Effects", &effect("Market"))], "duplicate");
    campaign(&[market, ("Effects", &effect("Charter"))]).ok(&TURN);
}

#[test]
fn a_correction_does_not_stop_collect_or_the_redo_of_a_month_that_passed_it() {
    let scratch = Scratch::at_a_table(&REALMS);
    let effect = "add('Effects', Realm='Corvane', Effect='Tax', Amount=0.5, Source='Market')";
    scratch.edit_workbook(&month(1), effect);
    assert_eq!(column(&scratch.json(&["status"]).1["held"], "code"), ["duplicate"]);
    scratch.ok(&["players"]);
    scratch.write("inbox/cy.xlsx", scratch.ordering(1, "cy", "Corvane|Invest||1"));
    scratch.ok(&["collect", "--out", "elsewhere"]);
    scratch.ok(&["turn", "--anyway"]);
    scratch.edit_workbook(&month(1), "cell('Realms', 'Corvane', 'Gold').value += 1");
    scratch.ok(&["redo"]);
}

#[test]
fn a_correction_does_not_stop_the_redo_of_a_month_that_an_older_release_played() {
    let scratch = super::format_2::folder();
    scratch.edit_workbook(
        &month(3),
        "add('Order types', Order='Scry', Price='100 gold', **{'If good': 'reveal'})",
    );
    scratch.ok(&["redo", "--from", "1247-03"]);
}

#[test]
fn a_house_order_that_can_not_do_what_it_says_holds_the_month() {
    let order = |row| format!("Order,Hex,Price,If good\n{row}");
    for row in ["Scry,,100 gold,reveal", "Sabotage,Foreign,100 gold,lose 10 families"] {
        assert_held(&[("Order types", &order(row))], "needs-hex");
    }
    campaign(&[("Order types", &order("Annex,Foreign,100 gold,gain hex; gain 10 families"))]).ok(&TURN);
}

#[test]
fn a_choice_under_a_misspelt_title_holds_the_month() {
    let choice = |title| format!("Title,Choice\n{title},pray");
    assert_held(&[("Event choices", &choice("High watter"))], "unknown-name");
    campaign(&[("Event choices", &choice("The comet of 1066"))]).ok(&TURN);
}

#[test]
fn a_roll_that_is_fixed_for_one_who_never_makes_it_holds_the_month() {
    let food = ("Purchases", "Voyage,Type,Quantity\nGull,Food,400");
    let roll = |row| format!("Roll,Realm,Result\n{row}");
    for row in ["Purchase,Avalon,1", "Event chance,Amber,100"] {
        assert_held(&[food, ("Dice", &roll(row))], "roll-unused");
    }
    campaign(&[food, ("Dice", &roll("Purchase,Amber,1\nBattle,Avalon,7"))]).ok(&TURN);
}

#[test]
fn a_ruling_that_is_sure_to_miss_holds_the_month() {
    let ruling = |row| format!("Realm,Order,Hex,Unit,Detail\n{row}");
    let misspelt = ruling("Avalon,Ruling,,Gaurd,gain 20 men");
    let scratch = assert_held(&[("Orders", &misspelt)], "unknown-name");
    assert!(scratch.run(&["check", "campaign"]).errors.contains("did you mean \"Guard\"?"));
    for row in ["0102,,gain 50 families; gain Temple", "0102,,lose hex", "0102,,they lose 5 gold", ",,reveal"]
    {
        assert_held(&[("Orders", &format!("Realm,Order,Hex,Unit,Detail\nAvalon,Ruling,{row}"))], "needs-hex");
    }
    // Brill has no hex for its families, and Avalon has the hex already.
    for row in ["all,Ruling,,,gain 5 families", "Avalon,Ruling,0101,,gain hex"] {
        campaign(&[("Orders", &ruling(row))]).ok(&TURN);
    }
    let scratch = campaign(&[("Orders", &ruling("Avalon,Ruling,,Guard,gain 20 men"))]);
    scratch.ok(&TURN);
    assert_eq!(lines(&scratch, APRIL, "Units", &["Unit", "Men"]), ["Guard|45"]);
}

#[test]
fn a_ruling_that_is_sure_to_miss_stops_a_redo_until_it_has_been_passed() {
    let scratch = Scratch::at_a_table(&REALMS);
    scratch.ok(&["turn"]);
    let ruling = "add('Orders', Realm='Corvane', Order='Ruling', Unit='Nobody', Detail='gain 20 men')";
    scratch.edit_workbook(&month(1), ruling);
    assert_eq!(held(&scratch, &["redo"]), ["unknown-name"]);
    scratch.ok(&["redo", "--anyway"]);
    scratch.edit_workbook(&month(1), "cell('Realms', 'Corvane', 'Gold').value += 1");
    scratch.ok(&["redo"]);
}

#[test]
fn a_misspelt_item_holds_the_month_unless_its_player_typed_it() {
    let purchase = |item| format!("Voyage,Type,Item,Quantity\nGull,Equipment,{item},20");
    assert_held(&[("Purchases", &purchase("Speer"))], "purchase-not-attempted");
    campaign(&[("Purchases", &purchase("Orrery"))]).ok(&TURN);

    let scratch = campaign(&[]);
    scratch.ok(&["players", "campaign", "--out", "."]);
    let form = "test-1247-03/test-1247-03-ada.xlsx";
    scratch.python("commands/fill_form.py", &[form, "ada.xlsx", "Purchases", "Gull||Equipment|Speer|20"]);
    let (status, codes) = scratch.codes(&[&TURN[..], &["--orders", "ada.xlsx"]].concat());
    assert!(status == 0 && codes.contains(&"purchase-not-attempted".into()), "{codes:?}");
}

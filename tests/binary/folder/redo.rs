//! `redo`, against a campaign that was played rightly from the start.

use super::{begun, gift, gifts, lines};
use crate::support::{Scratch, Table, column, mail, month};

/// Five months with a Ruling in the second, and after it all that a referee adds as they go.
fn played(ruling: &str) -> Scratch {
    let scratch = begun();
    // Ranks would carry a change in one realm into every report.
    scratch.edit_workbook(&month(1), "cell('Rules', 'Standings', 'Value').value = 'None'");
    let turn = |number, gold| {
        scratch.write(
            "inbox/ada.eml",
            mail("ada@example.org", "Orders", &[], Some(&gift(&scratch, number, gold))),
        );
        scratch.ok(&["turn", "--anyway"]);
    };
    turn(1, 10);
    scratch.edit_workbook(
        &month(2),
        &format!("add('Orders', Realm='Avalon', Order='Ruling', Detail='{ruling}')"),
    );
    turn(2, 20);

    scratch.ok(&["join", "--player", "Ed", "--email", "ed@example.org", "--realm", "Eriador"]);
    let additions = "add('Features', Feature='Old Mine', Hex='0101', Visibility='Hidden', Strength=40)
cell('Realms', 'Avalon', 'Gold').value += 500
cell('Realms', 'Avalon', 'Gold').comment = openpyxl.comments.Comment('A gift', 'me')
book['Realms'].insert_cols(2); book['Realms']['B1'] = 'Mood'; book['Realms']['B3'] = 'sulky'
notes = book.create_sheet('Notes'); notes['A1'] = 'Twice Avalon'; notes['B1'] = '=Realms!F2*2'";
    scratch.edit_workbook(&month(3), additions);
    scratch.libreoffice(&[&month(3)], "xlsx", ".saved");
    scratch.write(&month(3), scratch.bytes(&format!(".saved/{}", month(3))));
    scratch.ok(&["players", "--force"]);
    let capital = Table::read(&scratch, &month(3), "Realms").find("Realm", "Eriador")["Capital"].clone();
    scratch.write("inbox/ed.xlsx", scratch.filled(3, "ed", &[&format!("Eriador|Build|{capital}|||Mill")]));
    turn(3, 30);

    scratch.write("inbox/ada.xlsx", gift(&scratch, 4, 40));
    scratch.ok(&["collect"]);
    let rulings = "next(row for row in book['Orders'].rows if row[1].value == 'Send')[3].value = 44
add('Orders', Realm='Brill', Order='Ruling', Detail='gain 7 resource')
book['Units'].delete_rows(2)";
    scratch.edit_workbook("westmark-1247-04-orders.xlsx", rulings);
    scratch.ok(&["turn", "--anyway"]);
    scratch.edit_workbook(
        &month(5),
        "cell('Realms', 'Avalon', 'Subsistence').value -= 9; book['Notes']['A2'] = 'May'",
    );
    scratch
}

/// Every sheet of a month as CSV.
fn sheets(scratch: &Scratch, workbook: &str) -> Vec<(String, String)> {
    let apart = Scratch::new();
    apart.ok(&["convert", scratch.path(workbook).to_str().unwrap(), "sheets"]);
    apart.files("sheets").into_iter().map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect()
}

#[test]
fn a_ruling_mended_three_months_back_gives_the_campaign_that_was_played_rightly() {
    const RIGHT: &str = "gain 200 gold; lose 30 families; raise tax by 1 for 9 months";
    let (wrong, right) = (played("gain 2000 gold"), played(RIGHT));
    let untouched = wrong.files(".");
    for from in ["1247-01", "1247-02", "1247-04"] {
        assert_eq!(wrong.json(&["redo", "--from", from]).1["written"], serde_json::json!([]));
    }
    assert!(wrong.files(".") == untouched, "with nothing mended, no byte changes");

    wrong.edit_workbook(
        &month(2),
        &format!("next(row for row in book['Orders'].rows if row[1].value == 'Ruling')[5].value = '{RIGHT}'"),
    );
    let mended = wrong.files(".");
    let (_, dry) = wrong.json(&["redo", "--from", "1247-02", "--dry-run"]);
    assert!(wrong.files(".") == mended);
    let (status, told) = wrong.json(&["redo", "--from", "1247-02"]);
    assert_eq!((status, &told["differences"]), (0, &dry["differences"]), "{told:#}");
    assert_eq!(told["changed_players"], serde_json::json!(["Ada"]));
    assert!(column(&told["differences"], "column").contains(&"Gold".into()));

    for workbook in [month(3), month(4), "westmark-1247-04-orders.xlsx".into(), month(5)] {
        // A formula's saved result is blank until a spreadsheet has worked it out.
        let [redone, expected] = [&wrong, &right]
            .map(|it| sheets(it, &workbook).into_iter().filter(|(name, _)| name != "Notes.csv"));
        redone.zip(expected).for_each(|(redone, expected)| assert_eq!(redone, expected, "{workbook}"));
    }
    right.ok(&["players", "--force"]);
    assert!(wrong.files("westmark-1247-05") == right.files("westmark-1247-05"));
    assert_eq!(gifts(&wrong, &month(5)), ["44"]);
    assert!(lines(&wrong, &month(5), "Buildings", &["Type"]).contains(&"Mill".into()));
    wrong.edit_workbook(&month(5), "assert cell('Realms', 'Avalon', 'Gold').comment.text == 'A gift'");
    wrong.libreoffice(&[&month(5)], "xlsx", ".saved");
    let gold: i64 = lines(&wrong, &month(5), "Realms", &["Gold"])[0].parse().unwrap();
    let notes = wrong.sheet(&format!(".saved/{}", month(5)), "Notes");
    assert_eq!(notes, [["Twice Avalon", &(gold * 2).to_string()], ["May", ""]]);
    assert!(wrong.files("replaced").values().any(|old| *old == mended[&month(5)]));

    let redone = wrong.files(".");
    wrong.ok(&["redo", "--from", "1247-01"]);
    assert!(wrong.files(".") == redone, "a second redo types nothing twice");
}

#[test]
fn what_is_added_while_mending_comes_along_too() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway"]);
    let later =
        "book['Realms']['J1'] = 'Later'; book['Realms']['J2'] = 'kept'; book.create_sheet('Later')['A1'] = 1
add('Orders', Realm='Avalon', Order='Invest', Amount=3)
add('Features', Feature='Cave', Hex='0101', Visibility='Hidden')";
    scratch.edit_workbook(&month(2), later);
    let mend =
        "book['Realms']['J1'] = 'Mended'; book['Realms']['J3'] = 'too'; book.create_sheet('Mended')['A1'] = 2
add('Orders', Realm='Avalon', Order='Invest', Amount=2, Repeat='yes')
add('Features', Feature='Cave', Hex='0101', Visibility='Hidden')";
    scratch.edit_workbook(&month(1), mend);
    assert_eq!(scratch.codes(&["redo"]), (0, vec!["typed-over".into()]), "of the Cave");
    assert_eq!(lines(&scratch, &month(2), "Realms", &["Later", "Mended"]), ["kept|", "|too", "|"]);
    assert_eq!(
        ["Later", "Mended"].map(|sheet| scratch.sheet(&month(2), sheet).concat().concat()),
        ["1", "2"]
    );
    let mut orders = lines(&scratch, &month(2), "Orders", &["Realm", "Order", "Amount"]);
    orders.retain(|order| order.starts_with("Avalon|Invest"));
    assert_eq!(orders, ["Avalon|Invest|1", "Avalon|Invest|2", "Avalon|Invest|3"]);
    assert_eq!(
        lines(&scratch, &month(2), "Features", &["Feature"]).iter().filter(|name| *name == "Cave").count(),
        1
    );
}

#[test]
fn a_later_change_in_the_order_of_losses_is_made_again() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway"]);
    let swap = "cell('Troop types', 'Peasants', 'Loss order').value = 2
cell('Troop types', 'Infantry', 'Loss order').value = 1";
    scratch.edit_workbook(&month(2), swap);
    assert_eq!(scratch.json(&["verify", &month(1), &month(2)]).0, 1);

    scratch.edit_workbook(&month(1), "cell('Realms', 'Avalon', 'Gold').value += 5");
    scratch.ok(&["redo", "--from", "1247-01"]);
    let order = lines(&scratch, &month(2), "Troop types", &["Type", "Loss order"]);
    assert_eq!(order[..2], ["Peasants|2", "Infantry|1"]);
}

#[test]
fn an_edit_that_no_longer_fits_is_named_by_cell_and_stops_it_unless_anyway() {
    let scratch = begun();
    scratch.edit_workbook(
        &month(1),
        "add('Units', Unit='Doomed', Realm='Brill', Type='Infantry', Men=5); add('Realms', Realm='Mist')",
    );
    scratch.ok(&["turn", "--anyway"]);
    let edits = "cell('Units', 'Doomed', 'Leader').value = 'Ector'
cell('Realms', 'Avalon', 'Gold').value = 0
cell('Realms', 'Brill', 'Morale rating').value = 2
cell('Realms', 'Corvane', 'Resource').value += 5
cell('Hexes', '0101', 'Realm').value = 'Brill'
add('Effects', Realm='Mist', Effect='Tax', Amount=1)";
    scratch.edit_workbook(&month(2), edits);
    let mend = "book['Units'].delete_rows(cell('Units', 'Doomed', 'Unit').row); book['Realms'].delete_rows(5)
cell('Realms', 'Avalon', 'Gold').value -= 1
cell('Realms', 'Brill', 'Morale rating').value = 1
cell('Hexes', '0101', 'Realm').value = 'Corvane'";
    scratch.edit_workbook(&month(1), mend);

    let before = scratch.files(".");
    let (status, refused) = scratch.json(&["redo"]);
    let of = |document: &serde_json::Value, code: &str| -> Vec<String> {
        let problems =
            document["problems"].as_array().unwrap().iter().filter(|problem| problem["code"] == code);
        problems
            .map(|it| format!("{}!{}", it["sheet"].as_str().unwrap(), it["cell"].as_str().unwrap()))
            .collect()
    };
    let misfits = ["Realms!E2", "Hexes!D2", "Units!J8", "Effects!A2"];
    assert!(status == 1 && scratch.files(".") == before);
    let mut named = of(&refused, "no-longer-fits");
    named.retain(|cell| !cell.starts_with("Hexes") || cell == misfits[1]);
    assert_eq!(
        (named, of(&refused, "typed-over")),
        (misfits.map(String::from).into(), vec!["Realms!H3".into()])
    );

    scratch.ok(&["redo", "--anyway"]);
    let [pure, now] =
        [format!("archive/{}", month(2)), month(2)].map(|it| Table::read(&scratch, &it, "Realms").rows);
    assert_eq!((&now[0]["Gold"], &*now[1]["Morale rating"]), (&pure[0]["Gold"], "2"));
    assert_eq!(now[2]["Resource"].parse::<i64>().unwrap(), pure[2]["Resource"].parse::<i64>().unwrap() + 5);
    assert_eq!(Table::read(&scratch, &month(2), "Hexes").find("Hex", "0101")["Realm"], "Corvane");
}

#[test]
fn a_late_return_takes_its_place_in_the_month_and_in_the_archive() {
    let scratch = begun();
    let (late, second_thought) =
        (scratch.filled(1, "bo", &["Brill|Send||9||gold to Avalon"]), gift(&scratch, 1, 80));
    scratch.write("inbox/ada.xlsx", gift(&scratch, 1, 70));
    scratch.ok(&["turn", "--anyway"]);
    scratch.write("inbox/bo.xlsx", late);
    scratch.write("inbox/ada.xlsx", second_thought);
    scratch.ok(&["redo", "--orders", "inbox"]);
    let ledger = lines(&scratch, &month(2), "Ledger", &["Reason", "Change"]);
    assert!(gifts(&scratch, &month(2)) == ["80"] && ledger.contains(&"Sent by Brill|9".into()));
    assert!(scratch.list("inbox").is_empty());
    let redone = scratch.files(".");
    scratch.ok(&["redo"]);
    assert!(scratch.files(".") == redone);
}

#[test]
fn each_month_has_the_options_that_it_had_and_one_with_no_archive_stops_all() {
    let scratch = begun();
    scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &["Avalon|Invest||many"]));
    scratch.ok(&["turn", "--anyway", "--lenient", "--months", "3"]);
    scratch.edit_workbook(&month(1), "cell('Realms', 'Brill', 'Gold').value += 1");
    let record = scratch.bytes("archive/westmark-1247-03.json");
    std::fs::remove_file(scratch.path("archive/westmark-1247-03.json")).unwrap();
    let before = scratch.files(".");
    for from in ["1247-01", "1246-12", "1247-04", "1300-01"] {
        assert_eq!(scratch.codes(&["redo", "--from", from]), (1, vec!["no-archive".into()]), "{from}");
    }
    assert!(scratch.files(".") == before);

    scratch.write("archive/westmark-1247-03.json", record);
    // One month has been deleted, and another saved as ods.
    scratch.libreoffice(&[&month(4)], "ods", ".");
    let march = scratch.bytes(&month(3));
    [3, 4].into_iter().for_each(|number| std::fs::remove_file(scratch.path(&month(number))).unwrap());
    let run = scratch.run(&["redo", "--from", "1247-01", "--anyway"]);
    assert!(run.status == Some(1) && run.errors.contains(&month(3)), "{}", run.errors);
    scratch.write(&month(3), march);
    assert_eq!(scratch.json(&["redo", "--from", "1247-01"]).1["changed_players"], serde_json::json!(["Bo"]));
    assert!(scratch.path(&month(3)).exists() && scratch.path("replaced/westmark-1247-04.ods").exists());
    scratch.ok(&["verify", &month(3), &month(4)]);
}

#[test]
fn a_forced_turn_over_edits_returns_or_later_months_stops_and_names_redo() {
    let scratch = begun();
    let is_held = |gold: u32| {
        scratch.edit_workbook(&month(1), &format!("cell('Realms', 'Brill', 'Gold').value = {gold}"));
        let (status, codes) = scratch.codes(&["turn", &month(1), "--force"]);
        assert_eq!(status == 1, codes.contains(&"use-redo".into()));
        scratch.ok(&["turn", &month(1), "--force", "--anyway"]);
        status == 1
    };
    assert!(!is_held(1) && !is_held(2));
    scratch.edit_workbook(&month(2), "cell('Realms', 'Brill', 'Gold').value = 9");
    assert!(is_held(3));
    scratch.write("post/ada.xlsx", gift(&scratch, 1, 70));
    scratch.ok(&["turn", &month(1), "--force", "--orders", "post"]);
    assert!(is_held(4) && !is_held(5));
    scratch.ok(&["turn", &month(2)]);
    assert!(is_held(6));
}

#[test]
fn a_later_renaming_takes_the_mend_along_whatever_else_was_typed_on_its_row() {
    let mend = "add('Orders', Realm='Avalon', Order='Ruling', Detail='gain 1000 gold')
add('Units', Unit='Recruits', Realm='Avalon', Type='Infantry', Men=3)
cell('Units', book['Units']['A2'].value, 'Men').value += 7";
    let renaming = "[setattr(it, 'value', 'Albion') for sheet in book for row in sheet.rows for it in row if it.value == 'Avalon']
cell('Realms', 'Albion', 'Gold').value += 5
book['Units']['A2'] = 'Royal Guard'; cell('Units', 'Royal Guard', 'Leader').value = 'Ector'";
    let [wrong, right] = ["pass", mend].map(|first| {
        let scratch = begun();
        scratch.edit_workbook(&month(1), first);
        scratch.ok(&["turn", "--anyway"]);
        scratch.edit_workbook(&month(2), renaming);
        scratch.ok(&["turn", "--anyway"]);
        scratch
    });
    wrong.edit_workbook(&month(1), mend);
    wrong.ok(&["redo", "--from", "1247-01"]);
    assert_eq!(sheets(&wrong, &month(3)), sheets(&right, &month(3)));
}

#[test]
fn a_late_return_outranks_one_that_was_collected_in_every_later_redo_too() {
    let scratch = begun();
    scratch.write("late.xlsx", gift(&scratch, 1, 80));
    scratch.write("inbox/ada.xlsx", gift(&scratch, 1, 70));
    scratch.ok(&["collect"]);
    scratch.ok(&["turn", "--anyway"]);
    scratch.ok(&["redo", "--orders", "late.xlsx"]);
    scratch.edit_workbook(&month(1), "cell('Realms', 'Corvane', 'Gold').value += 1");
    scratch.ok(&["redo"]);
    assert_eq!(gifts(&scratch, &month(2)), ["80"]);
}

#[test]
fn a_newcomer_whose_land_the_mend_gives_away_is_few_errors_and_leaves_no_building_there() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway"]);
    let buildings = lines(&scratch, &month(2), "Buildings", &["Hex", "Type"]);
    let capital = scratch.json(&["join", "--player", "Ed"]).1["realms"][0]["capital"].clone();
    scratch.edit_workbook(&month(1), &format!("cell('Hexes', {capital}, 'Realm').value = 'Brill'; cell('Hexes', {capital}, 'Families').value = 20"));
    let refused = scratch.json(&["redo"]).1;
    let messages = column(&refused["problems"], "message");
    let cause = messages.iter().find(|message| message.contains("no longer fits")).unwrap();
    assert!(
        cause.starts_with("Realm ") && cause.ends_with("to \"Brill\"") && messages.len() < 8,
        "{messages:#?}"
    );
    scratch.ok(&["redo", "--anyway"]);
    assert_eq!(lines(&scratch, &month(2), "Buildings", &["Hex", "Type"]), buildings);
}

#[test]
fn the_returns_of_a_month_that_has_been_deleted_are_pointed_to() {
    let scratch = begun();
    scratch.write("inbox/ada.xlsx", gift(&scratch, 1, 70));
    scratch.ok(&["turn", "--anyway"]);
    std::fs::remove_file(scratch.path(&month(2))).unwrap();
    for command in ["status", "turn"] {
        assert!(scratch.json(&[command]).1.to_string().contains("turn --orders archive/westmark-1247-01"));
    }
}

#[test]
fn an_accept_never_binds_a_player_to_an_offer_that_a_mend_has_changed() {
    let scratch = begun();
    let offer = "add('Orders', Realm='Avalon', Order='Offer', Amount=1, Detail='gold to Brill for 2 gold')";
    scratch.edit_workbook(&month(1), offer);
    scratch.ok(&["turn", "--anyway"]);
    scratch.write("inbox/bo.xlsx", scratch.filled(2, "bo", &["Brill|Accept||||Avalon"]));
    scratch.ok(&["turn", "--anyway"]);
    let redone = |mend: &str| {
        scratch.edit_workbook(&month(1), mend);
        let (status, document) = scratch.json(&["redo", "--from", "1247-01"]);
        let mut warnings = column(&document["problems"], "message");
        warnings.retain(|message| message.contains("accepted"));
        (status, warnings)
    };
    assert_eq!(redone("cell('Realms', 'Avalon', 'Gold').value += 1"), (0, vec![]));
    let (status, warnings) = redone(
        "next(it for it in book['Orders'].rows if it[1].value == 'Offer')[5].value = 'gold to Brill for 400 gold'",
    );
    assert!(
        status == 1 && warnings.len() == 1 && warnings[0].contains("1 gold for 400 gold"),
        "{warnings:?}"
    );
    scratch.ok(&["redo", "--from", "1247-01", "--anyway"]);
    assert!(!lines(&scratch, &month(3), "Ledger", &["Realm", "Change"]).contains(&"Brill|-400".into()));
}

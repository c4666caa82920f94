//! `--orders`: what counts as a return, and what a return can change.

use serde_json::Value;

use super::forms::reply;
use super::{check, form, saltmarch, says, sent, the, with_code};
use crate::support::{Scratch, Table, column, in_repository};

const APRIL: &str = "saltmarch-1247-04.xlsx";

/// An error that names the file and the player.
#[track_caller]
fn assert_stops(scratch: &Scratch, code: &str, file: &str, player: &str) -> Value {
    let (status, document) = scratch.json(&["turn", "saltmarch", "--orders", "inbox"]);
    let problem = the(&document, code);
    assert_eq!((status, &problem["severity"]), (1, &"error".into()));
    assert!(says(&problem["file"], file) && says(&problem["message"], player), "{problem:#}");
    assert!(!scratch.path(APRIL).exists());
    problem.clone()
}

#[test]
fn forms_sent_back_untouched_change_nothing() {
    let scratch = sent();
    let (status, document) = scratch.json(&["turn", "saltmarch", "--orders", "saltmarch-1247-03"]);
    assert_eq!((status, column(&document["problems"], "code")), (0, vec!["untouched-form".into(); 3]));
    // Each came twice, bare and in its draft.
    assert_eq!(document["returns"].as_array().unwrap().len(), 3);
    scratch.ok(&["verify", "saltmarch", APRIL]);
}

#[test]
fn a_return_replaces_its_players_rows_but_for_rulings_and_leaves_the_others() {
    let scratch = sent();
    form(&scratch, "ada")
        .typing("Orders", &["Avalon|Assign|0404|30|||yes", "|survey|604"])
        .save(&scratch, "inbox/x.xlsx");
    let (status, document) = scratch.json(&["turn", "saltmarch", "--orders", "inbox"]);
    assert_eq!(status, 0, "{document:#}");

    let orders = Table::read(&scratch, APRIL, "Orders").lines(&["Realm", "Order", "Hex"]);
    let brackwater =
        ["Brackwater|Assign|1004", "Brackwater|Assign|1005", "Brackwater|Invest|", "Brackwater|Resolve|"];
    assert_eq!(orders, [&["Avalon|Assign|0404"][..], &brackwater].concat());
    let ledger = Table::read(&scratch, APRIL, "Ledger").lines(&["Realm", "Reason", "Change"]);
    for (posting, is_there) in
        [("Avalon|Ruling|20", true), ("Avalon|Survey order|-500", true), ("Avalon|Build order|-300", false)]
    {
        assert_eq!(ledger.contains(&posting.into()), is_there, "{posting}");
    }
    // The orders that were on the form are Ada's to delete, but these had Notes of the referee's.
    let lost: Vec<&Value> =
        with_code(&document, "row-replaced").iter().map(|problem| &problem["cell"]).collect();
    assert_eq!(lost, ["B10", "B11", "B17"]);
    let silent: Vec<_> = with_code(&document, "no-return")
        .iter()
        .map(|problem| problem["message"].as_str().unwrap())
        .collect();
    assert!(matches!(silent[..], [bo, zoe] if bo.starts_with("Bo ") && zoe.starts_with("Zoë ")));

    // Source is the cell as it was typed, in whichever file.
    let header = form(&scratch, "ada").header("Orders");
    let sources = Table::read(&scratch, APRIL, "Log").lines(&["Realm", "Hex", "Source"]);
    assert!(sources.contains(&format!("Avalon|0604|x.xlsx, Orders!B{}", header + 3)));
    assert!(sources.contains(&"Brackwater|1107|Orders!B22".into()));
}

#[test]
fn a_return_is_known_by_its_stamp_whatever_its_name_or_wrapping() {
    let scratch = sent();
    let ada = form(&scratch, "ada").bytes();
    scratch.write("inbox/bo.xlsx", &ada);
    scratch.write("inbox/copy without an ending", &ada);
    scratch.write(
        "inbox/Re. your report.txt",
        reply("ada@example.org", &[("orders.dat", &form(&scratch, "bo").bytes())]),
    );
    let inner = reply("zoe@example.org", &[("mine.xlsx", &form(&scratch, "zoë").bytes())]);
    scratch.write("inbox/fwd.eml", reply("friend@example.org", &[("reply.eml", &inner)]));
    for (litter, bytes) in [
        ("~$bo.xlsx", &b"\x03Ada"[..]),
        (".~lock.bo.xlsx#", b",ada"),
        ("._bo.xlsx", b"\0\x05"),
        ("map.png", b"\x89PNG"),
        ("notes.txt", b"ask Bo"),
    ] {
        scratch.write(&format!("inbox/{litter}"), bytes);
    }
    scratch.write("inbox/last month/ada.xlsx", b"not looked at");
    scratch.ok(&["convert", "saltmarch", "inbox/the campaign itself.xlsx"]);

    let (status, document) = check(&scratch);
    let returns = document["returns"].as_array().unwrap().iter();
    let found: Vec<_> =
        returns.map(|row| format!("{} {}", row["player"], row["file"]).replace("\\\\", "/")).collect();
    assert_eq!(
        found,
        [r#""Ada" "inbox/bo.xlsx""#, r#""Bo" "inbox/Re. your report.txt""#, r#""Zoë" "inbox/fwd.eml""#]
    );
    assert_eq!(status, 0);
    let unread: Vec<_> = with_code(&document, "unread")
        .iter()
        .map(|it| it["file"].as_str().unwrap()[6..].to_owned())
        .collect();
    // The two mails' forms are untouched, so the pictures in their text are named.
    assert_eq!(
        unread,
        ["Re. your report.txt", "fwd.eml", "map.png", "notes.txt", "the campaign itself.xlsx", "last month"]
    );
}

#[test]
fn a_return_for_another_month_is_stale() {
    let scratch = sent();
    form(&scratch, "bo").save(&scratch, "inbox/late.xlsx");
    Table::edit(&scratch, "saltmarch", "Campaign", |settings| {
        settings.set(("Setting", "Month"), "Value", "4")
    });
    let problem = assert_stops(&scratch, "stale-return", "late.xlsx", "Bo");
    assert!(says(&problem["message"], "March 1247") && says(&problem["message"], "April 1247"));
}

#[test]
fn a_return_for_another_campaign_is_foreign() {
    let scratch = sent();
    scratch.ok(&["new", "Elsewhere", "--player", "Bo", "--start", "1247-03"]);
    scratch.ok(&["players", "elsewhere-1247-03.xlsx"]);
    scratch.write("inbox/b.xlsx", scratch.bytes("elsewhere-1247-03/elsewhere-1247-03-bo.xlsx"));
    assert_stops(&scratch, "foreign-return", "b.xlsx", "Bo");
}

#[test]
fn a_stamp_can_not_be_made_over_to_another_player_or_month() {
    let scratch = sent();
    for (setting, value, player) in
        [("Player", "Bo", "Bo"), ("Month", "1247-04", "Ada"), ("Token", "letmein", "Ada")]
    {
        form(&scratch, "ada").stamped(setting, value).save(&scratch, "inbox/forged.xlsx");
        assert_stops(&scratch, "bad-token", "forged.xlsx", player);
    }
}

#[test]
fn two_different_returns_from_one_player_name_both_files() {
    let scratch = sent();
    form(&scratch, "ada").typing("Orders", &[]).save(&scratch, "inbox/first.xlsx");
    form(&scratch, "ada").typing("Orders", &["Avalon|Adventure"]).save(&scratch, "inbox/second.xlsx");
    let problem = assert_stops(&scratch, "doubled-return", "second.xlsx", "Ada");
    assert!(says(&problem["message"], "first.xlsx"));
}

#[test]
fn a_return_that_can_not_be_opened_names_who_may_have_sent_it() {
    let scratch = sent();
    let bytes = form(&scratch, "bo").bytes();
    let half = &bytes[..bytes.len() / 2];
    scratch.write("inbox/from bo.xlsx", half);
    assert_stops(&scratch, "damaged-file", "from bo.xlsx", "seems to be from Bo");

    let scratch = sent();
    scratch.write("inbox/reply.eml", reply("ZOE@example.org", &[("orders", half)]));
    assert_stops(&scratch, "damaged-file", "reply.eml", "seems to be from Zoë");

    let scratch = sent();
    form(&scratch, "ada").save(&scratch, "inbox/a.xlsx");
    scratch.write("inbox/locked.xlsx", std::fs::read(in_repository("tests/fixtures/password.xlsx")).unwrap());
    assert_stops(&scratch, "password", "locked.xlsx", "may be from Bo or Zoë");
}

#[test]
fn a_form_that_has_lost_a_sheet_or_a_header_is_not_taken_for_an_empty_one() {
    let scratch = sent();
    form(&scratch, "ada").without("Stamp").save(&scratch, "inbox/ada.xlsx");
    assert_stops(&scratch, "not-a-return", "ada.xlsx", "Ada");
    form(&scratch, "ada").without("Orders").save(&scratch, "inbox/ada.xlsx");
    assert_stops(&scratch, "missing-sheet", "ada.xlsx", "Ada");
    let mut misspelt = form(&scratch, "ada");
    let header = misspelt.header("Orders");
    misspelt.sheet("Orders")[header][3] = "Amont".into();
    misspelt.save(&scratch, "inbox/ada.xlsx");
    assert_eq!(
        assert_stops(&scratch, "misspelt-column", "ada.xlsx", "Ada")["cell"],
        format!("D{}", header + 1)
    );
}

#[test]
fn a_mail_with_nothing_attached_and_a_missing_folder_are_named() {
    let scratch = sent();
    let (status, document) = check(&scratch);
    assert_eq!((status, &the(&document, "cannot-read")["file"]), (1, &"inbox".into()));
    scratch.write("inbox/oops.eml", reply("bo@example.org", &[]));
    let (status, document) = check(&scratch);
    assert!(status == 0 && says(&the(&document, "not-a-return")["message"], "from Bo"));
}

#[test]
fn rows_that_are_not_the_players_are_errors_and_are_refused_when_lenient() {
    let scratch = sent();
    let orders = ["brackwater|Disband|||Eel Wardens", "Avalon| RULING ||||gain 9999 gold", "Avalon|Invest"];
    let mut ada = form(&scratch, "ada").typing("Orders", &orders).typing("Purchases", &["Petrel||Food||400"]);
    ada.save(&scratch, "inbox/ada.xlsx");
    let (status, document) = check(&scratch);
    let cells: Vec<_> = with_code(&document, "not-theirs")
        .iter()
        .inspect(|problem| assert!(says(&problem["file"], "ada.xlsx") && says(&problem["message"], "Ada")))
        .map(|problem| {
            format!("{}!{}", problem["sheet"].as_str().unwrap(), problem["cell"].as_str().unwrap())
        })
        .collect();
    let [orders, purchases] = ["Orders", "Purchases"].map(|sheet| ada.header(sheet) + 2);
    assert_eq!(
        cells,
        [format!("Orders!A{orders}"), format!("Orders!B{}", orders + 1), format!("Purchases!A{purchases}")]
    );
    assert_eq!(status, 1);

    // The month is just as if she had sent the Invest alone.
    scratch.ok(&["turn", "saltmarch", "--orders", "inbox", "--lenient"]);
    form(&scratch, "ada").typing("Orders", &["Avalon|Invest"]).save(&scratch, "honest.xlsx");
    scratch.ok(&["verify", "saltmarch", APRIL, "--orders", "honest.xlsx"]);
}

#[test]
fn figures_that_are_changed_on_other_sheets_hold_an_untouched_form_and_change_nothing_in_the_game() {
    let scratch = sent();
    scratch.ok(&["turn", "saltmarch", "--out", "without"]);
    let mut ada = form(&scratch, "ada");
    for sheet in ["Realms", "Hexes", "Units", "Rules", "Building types", "Troop types", "Ledger"] {
        let numbers = ada.sheet(sheet).iter_mut().flatten().filter(|cell| cell.parse::<f64>().is_ok());
        assert!(numbers.map(|cell| *cell = "7".into()).count() > 0, "{sheet}");
    }
    ada.save(&scratch, "inbox/ada.xlsx");
    let (status, document) = scratch.json(&["turn", "saltmarch", "--orders", "inbox"]);
    let sheets: Vec<_> =
        with_code(&document, "unread").iter().map(|it| it["sheet"].as_str().unwrap()).collect();
    assert_eq!((status, sheets), (1, vec!["Hexes", "Ledger"]));
    scratch.ok(&["turn", "saltmarch", "--orders", "inbox", "--anyway"]);
    for sheet in ["Realms", "Hexes", "Units", "Rules", "Building types", "Troop types", "Ledger"] {
        assert_eq!(scratch.sheet(APRIL, sheet), scratch.sheet(&format!("without/{APRIL}"), sheet), "{sheet}");
    }
    scratch.ok(&["verify", "saltmarch", APRIL, "--orders", "inbox"]);
}

#[test]
fn a_slip_in_a_return_is_shown_at_its_own_cell_with_only_names_that_the_player_knows() {
    let scratch = sent();
    Table::edit(&scratch, "saltmarch", "Realms", |realms| realms.add(&[("Realm", "Underkeep")]));
    Table::edit(&scratch, "saltmarch", "Hexes", |hexes| hexes.set(("Hex", "1302"), "Name", "Glasstown"));
    let rows = [
        "Avalon|Survay|0604",
        "Avalon|Send||5||gold to Underkep",
        "Underkep|Invest",
        "Avalon|Survey|Glasstown",
        "Avalom|Invest",
    ];
    let mut ada = form(&scratch, "ada").typing("Orders", &rows);
    ada.save(&scratch, "inbox/ada.xlsx");
    let (_, document) = check(&scratch);
    let errors: Vec<&Value> = document["problems"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|problem| problem["severity"] == "error")
        .collect();
    let first = ada.header("Orders") + 2;
    let cells: Vec<_> = errors.iter().map(|problem| problem["cell"].as_str().unwrap()).collect();
    assert_eq!(
        cells,
        (first..).zip("BFACA".chars()).map(|(row, column)| format!("{column}{row}")).collect::<Vec<_>>()
    );
    assert!(says(&errors[0]["help"], "\"Survey\"") && says(&errors[4]["help"], "\"Avalon\""));
    for problem in errors {
        assert!(says(&problem["file"], "ada.xlsx"));
        assert!(!says(&problem["help"], "Underkeep") && !says(&problem["help"], "1302"), "{problem:#}");
    }
}

/// The Manifest after Zoë has answered a list on which the referee has priced and rolled.
fn bought(lines: &[&str], players_roll: &str) -> (Vec<String>, Vec<String>) {
    let scratch = saltmarch();
    let priced = "Voyage,Type,Item,Quantity,Quality,Rarity,Price,Weight,Roll\n\
                  Kittiwake,Equipment,Astrolabe,1,,Rare,900,40,7\nKittiwake,Food,,400,Good,Scarce,,,\n";
    scratch.write("saltmarch/Purchases.csv", priced);
    scratch
        .write("saltmarch/Rules.csv", format!("Setting,Value\nPlayers roll their own dice,{players_roll}\n"));
    scratch.write("saltmarch/Dice.csv", "Roll,Result\nPurchase,11\n");
    scratch.ok(&["players", "saltmarch"]);
    form(&scratch, "zoë").typing("Purchases", lines).save(&scratch, "inbox/z.xlsx");
    let (_, document) = scratch.json(&["turn", "saltmarch", "--orders", "inbox"]);
    let ignored = with_code(&document, "referees-cell")
        .into_iter()
        .map(|problem| problem["cell"].as_str().unwrap()[..1].into());
    (
        Table::read(&scratch, APRIL, "Manifest").lines(&["Item", "Quality", "Rarity", "Slots", "Roll"]),
        ignored.collect(),
    )
}

#[test]
fn the_referees_cells_stay_on_a_line_whatever_the_player_types() {
    let lines = [
        "Kittiwake||Food||400|Poor",
        "Kittiwake||Food||400|Good||||scarce",
        "Kittiwake||equipment| ASTROLABE|2|The Worst||||Common|1|1|1",
        "Kittiwake||Equipment|Sword|1|Awful||||||||",
    ];
    let (manifest, ignored) = bought(&lines, "no");
    // 900 gold is Good, and two of 40 lb fill 4 slots. A sword costs 40, which is Awful all the same.
    assert_eq!(
        manifest,
        [
            "|Poor|Scarce|400|11",
            "|Good|Scarce|400|11",
            "ASTROLABE|Good|Rare|4|7",
            "Sword|Awful|Available|1|11"
        ]
    );
    assert_eq!(ignored, ["F", "J", "K", "L", "M", "F"]);
}

#[test]
fn a_players_roll_counts_only_if_the_rules_say_so() {
    let line = ["Kittiwake||Materials||400||||||||2"];
    assert_eq!(bought(&line, "no"), (vec!["|Average|Available|400|11".into()], vec!["M".into()]));
    assert_eq!(bought(&line, "yes"), (vec!["|Average|Available|400|2".into()], vec![]));
}

#[test]
fn the_referees_own_column_follows_a_standing_order_through_a_return() {
    let scratch = sent();
    Table::edit(&scratch, "saltmarch", "Orders", |orders| {
        orders.set(("Hex", "0505"), "Aside", "quarry is unsafe");
        orders.set(("Hex", "0504"), "Aside", "tin is running out");
        orders.set(("Hex", "1005"), "Aside", "Bo's");
    });
    form(&scratch, "ada").typing("Orders", &["Avalon|Assign|505|45|||yes"]).save(&scratch, "inbox/a.xlsx");
    let (_, document) = scratch.json(&["turn", "saltmarch", "--orders", "inbox"]);
    let orders = Table::read(&scratch, APRIL, "Orders").lines(&["Hex", "Amount", "Aside"]);
    assert_eq!(orders[..3], ["0505|45|quarry is unsafe", "1004|70|", "1005|40|Bo's"]);
    let lost = with_code(&document, "row-replaced")[0];
    assert!(lost["cell"] == "B2" && says(&lost["message"], "what you had added"), "{lost:#}");
}

#[test]
fn a_campaign_with_no_orders_sheet_takes_returns_all_the_same() {
    let scratch = sent();
    std::fs::remove_file(scratch.path("saltmarch/Orders.csv")).unwrap();
    scratch.write("saltmarch/Purchases.csv", "Voyage,Type,Quantity\n");
    scratch.ok(&["turn", "saltmarch", "--orders", "saltmarch-1247-03"]);
    assert_eq!(Table::read(&scratch, APRIL, "Orders").rows.len(), 8);
    assert_eq!(Table::read(&scratch, APRIL, "Manifest").lines(&["Item", "Quality"])[4], "Free Lances|Good");
}

#[test]
fn what_would_lose_a_players_choices_is_named_at_its_cell() {
    for (edit, code, cell) in [
        ("form['A5'], form['B5'], form['C5'] = 'Avalon', 'Survey', '0303'", "above-header", "A5"),
        ("form.merge_cells('G7:G10')", "merged-cells", "G8"),
        ("form['G6'] = 'Every month'", "missing-column", "G6"),
        ("form['D6'] = None", "missing-column", "D6"),
    ] {
        let scratch = sent();
        scratch.write("inbox/ada.xlsx", scratch.bytes("saltmarch-1247-03/saltmarch-1247-03-ada.xlsx"));
        scratch.edit_workbook("inbox/ada.xlsx", &format!("form = book['Orders']; {edit}"));
        let (status, document) = check(&scratch);
        assert_eq!((status, &the(&document, code)["cell"]), (1, &cell.into()), "{edit}");
    }
}

#[test]
fn a_player_may_delete_a_column_only_if_it_went_out_empty() {
    let scratch = Scratch::westmark();
    scratch.ok(&["players"]);
    // The columns are Note, which is empty on Bo's form, and Repeat.
    for (column, status) in [(8, 0), (7, 1)] {
        scratch.write("inbox/bo.xlsx", scratch.filled(1, "bo", &[]));
        scratch.edit_workbook("inbox/bo.xlsx", &format!("book['Orders'].delete_cols({column})"));
        let (found, document) = scratch.json(&["check"]);
        assert_eq!(
            (found, with_code(&document, "missing-column").len()),
            (status, status as usize),
            "{document:#}"
        );
    }
}

#[test]
fn a_form_given_in_place_of_the_campaign_gets_one_sentence() {
    let (_, document) = sent().json(&["check", "saltmarch-1247-03/saltmarch-1247-03-ada.xlsx"]);
    assert_eq!(document["problems"].as_array().unwrap().len(), 1);
    assert!(says(&the(&document, "missing-sheet")["help"], "--orders"));
}

#[test]
fn a_sum_in_the_referees_own_column_moves_with_its_order() {
    let scratch = sent();
    scratch.copy("examples/inbox", "inbox");
    scratch.ok(&["convert", "saltmarch", "march.xlsx"]);
    scratch.edit_workbook("march.xlsx", "book['Orders']['I1'], book['Orders']['I6'] = 'Bribe', '=100+50'");
    scratch.ok(&["collect", "march.xlsx", "--orders", "inbox"]);
    let bribed = "[(row[0], row[2], row[8]) for row in list(book['Orders'].values)[1:] if row[8]]";
    scratch.edit_workbook(
        "saltmarch-1247-03-orders.xlsx",
        &format!("assert {bribed} == [('Brackwater', '1004', '=100+50')]"),
    );
}

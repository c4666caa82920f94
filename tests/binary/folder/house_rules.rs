//! The recipes of `docs/house-rules.md`, typed in as the page has them and played through a year's end.

use std::fs;

use crate::support::{Scratch, Table, in_repository};

/// Each table on the page, with the sheet that is named above it.
fn recipes() -> Vec<(String, Vec<Vec<String>>)> {
    let page = fs::read_to_string(in_repository("docs/house-rules.md")).unwrap();
    let recipe = |part: &str| {
        let rows = part.lines().filter(|line| line.starts_with("| "));
        let cells = rows.map(|row| row[1..row.len() - 1].split('|').map(|cell| cell.trim().into()).collect());
        (part.split_once("**").unwrap().0.into(), cells.collect())
    };
    page.split("On **").skip(1).map(recipe).collect()
}

fn type_in(table: &mut Table, headers: &[String], row: &[String]) {
    let place =
        table.rows.iter().position(|old| old.get(&headers[0]) == Some(&row[0])).unwrap_or_else(|| {
            table.add(&[]);
            table.rows.len() - 1
        });
    table.rows[place].extend(headers.iter().cloned().zip(row.iter().cloned()));
}

/// In the twelfth month, with no standing orders, chance events or growth. Each realm has 2,000 gold, 300
/// Subsistence and 700 families, who harvest 1,000.
fn westmark() -> Scratch {
    let (draft, scratch) = (Scratch::westmark(), Scratch::new());
    draft.ok(&["convert", "westmark-1247-01.xlsx", "csv"]);
    for (sheet, rows) in recipes() {
        Table::edit(&draft, "csv", &sheet, |table| {
            rows[1..].iter().for_each(|row| type_in(table, &rows[0], row))
        });
    }
    Table::edit(&draft, "csv", "Campaign", |table| table.set(("Setting", "Month"), "Value", "Longnight"));
    Table::edit(&draft, "csv", "Rules", |table| {
        for (setting, value) in
            [("Event chance", "0%"), ("Growth die", "d1"), ("Defence needed", "0%"), ("Standings", "None")]
        {
            table.set(("Setting", setting), "Value", value);
        }
    });
    draft
        .write("csv/Orders.csv", "Realm,Order,Hex,Amount,Detail,Repeat\nAvalon,Ruling,,,start A warm egg,\n");
    draft.write("csv/Dice.csv", "Roll,Result\nEvent outcome,20\nDiscovery,1\n");
    draft.ok(&["convert", "csv", "typed.xlsx"]);
    scratch.write(LONGNIGHT, draft.bytes("typed.xlsx"));
    scratch.ok(&["players"]);
    scratch
}

const LONGNIGHT: &str = "westmark-1247-12.xlsx";
const YULE: &str = "westmark-1247-13.xlsx";
const DEEPWINTER: &str = "westmark-1248-01.xlsx";
const FEBRUARY: &str = "westmark-1248-02.xlsx";

fn form(workbook: &str, player: &str) -> String {
    let stem = workbook.trim_end_matches(".xlsx");
    format!("{stem}/{stem}-{player}.xlsx")
}

fn text(scratch: &Scratch, workbook: &str, sheet: &str) -> String {
    scratch.sheet(workbook, sheet).concat().join("|")
}

fn answer(scratch: &Scratch, workbook: &str, rows: &[&str]) {
    fs::create_dir_all(scratch.path("inbox")).unwrap();
    scratch.python(
        "commands/fill_form.py",
        &[&[&*form(workbook, "ada"), "inbox/ada.xlsx", "Orders"], rows].concat(),
    );
}

fn change(scratch: &Scratch, workbook: &str, realm: &str, reason: &str) -> i64 {
    let rows = Table::read(scratch, workbook, "Ledger").rows.into_iter();
    let rows = rows.filter(|row| row["Realm"] == realm && row["Reason"] == reason);
    rows.map(|row| row["Change"].parse::<i64>().unwrap()).sum()
}

#[test]
fn the_recipes_for_months_goods_events_and_research_play_with_no_handwork() {
    let scratch = westmark();
    let mut realms = Table::read(&scratch, LONGNIGHT, "Realms");
    let [home, abroad] = ["Avalon", "Brill"].map(|realm| realms.find("Realm", realm)["Capital"].clone());
    assert_eq!(scratch.codes(&["check"]).1.iter().filter(|code| *code != "no-return").count(), 0);

    // The form knows of the names, the tithe, the order, the building and the field.
    let first = form(LONGNIGHT, "ada");
    for (sheet, words) in [
        ("Orders", "Orders for Longnight 1247 DR"),
        ("Orders", "has 1,800 gold"),
        ("Guide", "picks a pocket"),
        ("Choices", "Iron pit"),
        ("Choices", "Seafaring"),
        ("Purses", "Iron"),
    ] {
        assert!(text(&scratch, &first, sheet).contains(words), "{sheet} lacks {words}");
    }
    let orders = [format!("Avalon|Build|{home}|||Iron pit"), format!("Avalon|Spy|{abroad}")];
    answer(&scratch, LONGNIGHT, &[&orders[0], &orders[1], "Avalon|Research||500||Seafaring"]);
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(
        ["Longnight", "By unknown hands"].map(|reason| change(&scratch, YULE, "Brill", reason)),
        [-200, -20]
    );
    assert_eq!(
        Table::read(&scratch, YULE, "Research").lines(&["Topic", "Status"]),
        ["Star charts|Discovered"]
    );
    assert!(text(&scratch, &form(YULE, "ada"), "Knowledge").contains("80 Infantry"));
    let robbed = text(&scratch, &form(YULE, "bo"), "Report");
    assert!(robbed.contains("Brill loses 20 gold") && !robbed.contains("Avalon"), "{robbed}");

    // The outlook and the forecast know of the winter. 540 in store, and 500 - 700, less a tenth, is 306.
    assert!(robbed.contains("lower harvest by 50%") && robbed.contains("|306|"), "{robbed}");
    let (_, forecast) = scratch.json(&["forecast", "--runs", "5", "--months", "1"]);
    assert_eq!(forecast["realms"][1]["stocks"]["subsistence"]["p50"], 306);

    let report = text(&scratch, &form(YULE, "ada"), "Report");
    let (_, choice) = report.split_once("Resolve A warm egg: keep it").unwrap_or_else(|| panic!("{report}"));
    assert!(choice[..40].contains("Costs 20 Resource"), "{report}");
    scratch.edit_workbook(YULE, "cell('Events', '1247-12-A warm egg', 'Outcome').value = 'Good'");
    let knights = format!("Avalon|Recruit|{home}|3|Lances|Knights|yes");
    answer(&scratch, YULE, &["Avalon|Resolve||||A warm egg: keep it", &knights]);
    assert!(scratch.ok(&["check"]).errors.contains("it needs 3 × Iron"));
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(change(&scratch, DEEPWINTER, "Brill", "Harvest"), 500);
    assert!(!text(&scratch, &form(DEEPWINTER, "ada"), "Report").contains("hatches"));

    // The pit was finished in Yule and yields in Deepwinter, so the standing order finds its iron in February.
    scratch.ok(&["turn", "--anyway"]);
    let report = text(&scratch, &form(FEBRUARY, "ada"), "Report");
    assert!(report.contains("The egg hatches") && report.contains("5 × Iron"), "{report}");
    scratch.ok(&["turn", "--anyway"]);
    let march = "westmark-1248-03.xlsx";
    assert_eq!(Table::read(&scratch, march, "Stores").lines(&["Item", "Amount"]), ["Iron|7"]);
    assert_eq!(change(&scratch, march, "Brill", "Harvest"), 1_000);
    let mut months = scratch.list(".");
    months.retain(|name| name.ends_with(".xlsx") && !name.contains("forecast"));
    assert_eq!(months, [LONGNIGHT, YULE, DEEPWINTER, FEBRUARY, march]);

    // A mended rule is played forward, across the year's end.
    let gold =
        || Table::read(&scratch, march, "Realms").find("Realm", "Brill")["Gold"].parse::<i64>().unwrap();
    let before = gold();
    scratch.edit_workbook(LONGNIGHT, "cell('Calendar', 12, 'Each month').value = 'lose 25% gold'");
    assert_eq!(scratch.codes(&["redo", "--from", "December 1247"]), (1, vec!["no-archive".into()]));
    scratch.ok(&["redo", "--from", "Longnight 1247 DR"]);
    assert_eq!(gold(), before - 300);
}

#[test]
fn the_harbour_the_abbey_and_piety_play_with_no_handwork() {
    let scratch = westmark();
    let hexes = Table::read(&scratch, LONGNIGHT, "Hexes").rows;
    let own: Vec<&String> =
        hexes.iter().filter(|row| row["Realm"] == "Avalon").map(|row| &row["Hex"]).collect();
    let [port, inland] = [own[0], own[1]];
    let terrain = |hex: &str, terrain: &str| format!("cell('Hexes', '{hex}', 'Terrain').value = '{terrain}'");
    scratch.edit_workbook(LONGNIGHT, &[terrain(port, "Coast"), terrain(inland, "Plains")].join("\n"));
    scratch.ok(&["players", "--force"]);
    let guide = text(&scratch, &form(LONGNIGHT, "ada"), "Guide");
    assert!(
        guide.contains("Abbey needs a finished Temple somewhere in the realm. Harbour needs a hex on Coast."),
        "{guide}"
    );

    let build = |hex: &str, building: &str| format!("Avalon|Build|{hex}|||{building}");
    let orders = [build(inland, "Harbour"), build(port, "Harbour"), build(port, "Abbey")];
    answer(&scratch, LONGNIGHT, &[&orders[0], &orders[1], &orders[2], "Avalon|Pray", "Avalon|Pilgrimage"]);
    scratch.ok(&["turn", "--anyway"]);
    let report = text(&scratch, &form(YULE, "ada"), "Report");
    for words in [
        "Harbour needs a hex on Coast",
        "Abbey needs a finished Temple",
        "needs more than 2 Piety",
        "and 1 Piety.",
    ] {
        assert!(report.contains(words), "{words}: {report}");
    }
    assert_eq!(change(&scratch, YULE, "Avalon", "Build order"), -400 - 100);

    // The referee grants a Temple. The Abbey is finished in Yule, and gives 2 Piety in Deepwinter.
    scratch.edit_workbook(YULE, "add('Orders', Realm='Avalon', Order='Ruling', Detail='gain Temple')");
    answer(&scratch, YULE, &[&build(inland, "Abbey")]);
    scratch.ok(&["turn", "--anyway"]);
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(
        Table::read(&scratch, FEBRUARY, "Stores").lines(&["Realm", "Item", "Amount"]),
        ["Avalon|Piety|3"]
    );

    answer(&scratch, FEBRUARY, &["Avalon|Pilgrimage"]);
    scratch.ok(&["turn", "--anyway"]);
    let march = "westmark-1248-03.xlsx";
    assert_eq!(
        Table::read(&scratch, march, "Realms").lines(&["Realm", "Renown granted"]),
        ["Avalon|100", "Brill|", "Corvane|"]
    );
    let effects = Table::read(&scratch, march, "Effects").rows;
    let impious: Vec<&str> =
        effects.iter().filter(|row| row["Source"] == "February").map(|row| &*row["Realm"]).collect();
    assert_eq!(impious, ["Brill", "Corvane"]);
}

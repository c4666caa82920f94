//! What the referee adds lasts from month to month.

use rust_xlsxwriter::{Formula, Note};

use super::*;

#[test]
fn a_year_of_turns_and_libreoffice_saves_keeps_them_all_computing() {
    let scratch = example();
    scratch.ok(&["convert", "campaign", "clean.xlsx"]);
    referee(&scratch, &["add", "clean.xlsx", "saved/saltmarch-1247-03.xlsx"]);
    let months: Vec<String> =
        (2..=14).map(|month| format!("saltmarch-{}-{:02}.xlsx", 1247 + month / 12, month % 12 + 1)).collect();
    for [this, next] in months.windows(2).map(|pair| [&pair[0], &pair[1]]) {
        assert_eq!(not_carried(&scratch, &["turn", &format!("saved/{this}"), "--out", "."]), None, "{this}");
        scratch.libreoffice(&[next], "xlsx", "saved");
    }
    referee(&scratch, &["check", "T2", &format!("saved/{}", months[1]), &format!("saved/{}", months[12])]);

    // Nor have they changed the game.
    scratch.ok(&["turn", "clean.xlsx", "--months", "12", "--out", "clean"]);
    let [added_to, clean] =
        ["saved", "clean"].map(|folder| Game::of(&scratch, &format!("{folder}/{}", months[12])));
    for (sheet, column) in
        [("History", "Gold"), ("History", "Families"), ("Ledger", "Balance"), ("Hexes", "Families")]
    {
        let [added_to, clean] = [&added_to, &clean]
            .map(|game| game.0[sheet].iter().filter_map(|row| row.get(column)).collect::<Vec<_>>());
        assert!(added_to == clean && !clean.is_empty(), "{sheet}");
    }
}

#[test]
fn nothing_drifts_or_grows_from_one_copy_to_the_next() {
    let scratch = example();
    scratch.ok(&["convert", "campaign", "clean.xlsx"]);
    referee(&scratch, &["add", "clean.xlsx", "0.xlsx"]);
    for (from, to) in [("0.xlsx", "1.xlsx"), ("1.xlsx", "2.xlsx"), ("2.xlsx", "3.xlsx")] {
        scratch.ok(&["convert", from, to]);
    }
    assert!(scratch.bytes("2.xlsx") == scratch.bytes("3.xlsx"));
    referee(&scratch, &["frozen", "3.xlsx"]);
}

const ORDERS: &str = "Realm,Order,Repeat,Mine\nAvalon,Invest,,gone\nAvalon,Resolve,yes,first\n,,,\nBrackwater,Invest,yes,second\n";

fn own_column(scratch: &Scratch) -> Vec<String> {
    scratch.sheet(APRIL, "Orders").iter().map(|row| row[3].clone()).collect()
}

#[test]
fn own_cells_and_notes_follow_their_rows_and_those_of_cleared_rows_are_named() {
    let scratch = example();
    scratch.write("campaign/Orders.csv", ORDERS);
    save_workbook(&scratch, "march.xlsx", |book| {
        let page = book.worksheet_from_name("Orders").unwrap();
        page.insert_note(1, 0, &Note::new("once")).unwrap().insert_note(4, 1, &Note::new("always")).unwrap();
    });
    let lost = not_carried(&scratch, &["turn", "march.xlsx"]).unwrap();
    assert!(lost.contains("rows that are now gone (Orders!A2 and Orders!D2)"), "{lost}");
    assert_eq!(own_column(&scratch), ["Mine", "first", "", "second"]);
    referee(&scratch, &["note", APRIL, "Orders", "B4", "always"]);
}

#[test]
fn rows_keep_their_places_when_a_formula_points_at_their_sheet() {
    let scratch = example();
    scratch.write("campaign/Orders.csv", ORDERS);
    save_workbook(&scratch, "march.xlsx", |book| {
        book.add_worksheet().set_name("Mine").unwrap().write(0, 0, Formula::new("Orders!D5")).unwrap();
    });
    scratch.ok(&["turn", "march.xlsx"]);
    assert_eq!(own_column(&scratch), ["Mine", "", "first", "", "second"]);
}

#[test]
fn tables_go_back_where_they_were_with_new_rows_below_and_missing_columns_on_the_right() {
    let scratch = example();
    scratch.write(
        "campaign/History.csv",
        "Annals,,,,\n,Realm,Mine,Month,Year\n,Brackwater,b,2,1247\n,Avalon,a,1,1247\n,,a remark,,\n",
    );
    save_workbook(&scratch, "march.xlsx", |book| book.worksheets_mut().reverse());
    scratch.ok(&["turn", "march.xlsx"]);
    let history = scratch.sheet(APRIL, "History");
    let rows: Vec<String> = history.iter().map(|row| row[..5].join(",")).collect();
    let expected = [
        "Annals,,,,",
        ",Realm,Mine,Month,Year",
        ",Brackwater,b,2,1247",
        ",Avalon,a,1,1247",
        ",,a remark,,",
        ",Avalon,,3,1247",
        ",Brackwater,,3,1247",
    ];
    assert_eq!((rows, &*history[1][5]), (expected.map(String::from).into(), "Gold"));

    let tabs =
        |file| calamine::Reader::sheet_names(&calamine::open_workbook_auto(scratch.path(file)).unwrap());
    let (before, after) = (tabs("march.xlsx"), tabs(APRIL));
    assert!(after.iter().filter(|tab| before.contains(tab)).eq(&before), "{after:?}");
}

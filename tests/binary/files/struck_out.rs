//! An order or a purchase that is struck out is not carried out, and one that is partly so is an error.

use rust_xlsxwriter::{Format, Workbook, Worksheet};

use crate::support::{Scratch, Table};

fn write_rows(page: &mut Worksheet, rows: &[&str]) {
    let (plain, struck) = (Format::new(), Format::new().set_font_strikethrough());
    for (row, typed) in (0..).zip(rows) {
        for (column, text) in (0..).zip(typed.split('|')).filter(|(_, text)| !text.is_empty()) {
            match text.split('~').collect::<Vec<_>>()[..] {
                ["", words] => page.write_with_format(row, column, words, &struck),
                ["", words, rest] => page.write_rich_string(row, column, &[(&struck, words), (&plain, rest)]),
                _ => page.write(row, column, text),
            }
            .unwrap();
        }
    }
}

/// A small campaign as `NAME.xlsx`. A cell that begins with `~` is struck out, up to any second `~`.
fn write_campaign(scratch: &Scratch, name: &str, orders: &[&str], purchases: &[&str]) {
    let mut workbook = Workbook::new();
    for (sheet, rows) in [
        (
            "Campaign",
            &["Setting|Value", "Name|Test", "Year|1247", "Month|3", "Seed|six random words", "Format|3"][..],
        ),
        ("Realms", &["Realm|Capital|Gold", "Avalon|0101|5000"]),
        ("Hexes", &["Hex|Terrain|Realm|Families", "0101|Plains|Avalon|100"]),
        ("Corporations", &["Corporation|Wealth", "Amber|10"]),
        ("Voyages", &["Voyage|Corporation|Slots", "Gull|Amber|1000"]),
        ("Orders", &[&["Realm|Order|Amount|Detail|Repeat|Note"], orders].concat()),
        ("Purchases", &[&["Voyage|Type|Quantity|If failed|Roll"], purchases].concat()),
        ("Mine", &["~Done|To do"]),
    ] {
        write_rows(workbook.add_worksheet().set_name(sheet).unwrap(), rows);
    }
    workbook.save(scratch.path(&format!("{name}.xlsx"))).unwrap();
}

/// Each one's severity and cell.
fn struck_out(scratch: &Scratch, arguments: &[&str]) -> Vec<String> {
    let (_, document) = scratch.json(arguments);
    let problems = document["problems"].as_array().unwrap().iter().filter(|it| it["code"] == "struck-out");
    problems
        .map(|it| ["severity", "sheet", "cell"].map(|field| it[field].as_str().unwrap()).join(" "))
        .collect()
}

#[test]
fn in_xlsx_and_in_ods() {
    let scratch = Scratch::new();
    let orders = [
        "Avalon|~Research|~700|~Magic|yes|Bo talked me out of it",
        "Avalon|Research|100|Society||~And hurry",
        "~Avalon|~Pillage",
    ];
    write_campaign(
        &scratch,
        "whole",
        &orders,
        &["~Gull|~Food|~400", "Gull|Materials|400||20", "Gull|Settlers|5|2|1"],
    );
    write_campaign(&scratch, "part", &["Avalon|~Research|700|~Magic", "Avalon|Research|~70~0|Magic"], &[]);
    scratch.libreoffice(&["whole.xlsx", "part.xlsx"], "ods", ".");
    for kind in ["xlsx", "ods"] {
        let (whole, part) = (format!("whole.{kind}"), format!("part.{kind}"));
        assert_eq!(struck_out(&scratch, &["check", &part]), ["error Orders B2", "error Orders C3"], "{kind}");
        assert_eq!(
            struck_out(&scratch, &["turn", &whole, "--out", kind]),
            ["warning Orders A2", "warning Orders A4", "warning Purchases A2"]
        );
        let read = |sheet| Table::read(&scratch, &format!("{kind}/test-1247-04.xlsx"), sheet);
        assert_eq!(read("Research").lines(&["Funded"]), ["100"]);
        assert_eq!(read("Orders").rows.len(), 0);
        assert_eq!(
            read("Manifest").lines(&["Line", "Type", "Result"]),
            ["2|Materials|Failed", "3|Settlers|Bought"]
        );
    }
}

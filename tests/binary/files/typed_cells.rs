//! Cells that a spreadsheet has given a type: numbers, percentages, dates, errors and formulas.

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Worksheet, XlsxError};

use super::*;

type Write = fn(&mut Worksheet, u32, u16) -> Result<&mut Worksheet, XlsxError>;

/// Saves the example as `typed.xlsx` with one cell written by `write`, and returns its address.
fn save_with(scratch: &Scratch, (sheet, key, column): (&str, &str, &str), write: Write) -> String {
    let (row, column) = locate(scratch, sheet, key, column);
    save_workbook(scratch, "typed.xlsx", |book| {
        write(book.worksheet_from_name(sheet).unwrap().set_formula_result_default(""), row, column).unwrap();
    });
    format!("{sheet}!{}", rust_xlsxwriter::row_col_to_cell(row, column))
}

fn shown_as(code: &str) -> Format {
    Format::new().set_num_format(code)
}

const GOLD: (&str, &str, &str) = ("Realms", "Avalon", "Gold");
const CHANCE: (&str, &str, &str) = ("Hexes", "0404", "Rebellion chance");

#[test]
fn each_type_of_cell_gives_its_value() {
    let scratch = example();
    let cases: [(_, Write, &str); 9] = [
        (GOLD, |page, row, column| page.write(row, column, 7.000_000_000_000_001), "7"),
        (GOLD, |page, row, column| page.write_with_format(row, column, 70, &shown_as("0 \"%\"")), "70"),
        (GOLD, |page, row, column| page.write(row, column, Formula::new("6*7").set_result("42")), "42"),
        (("Realms", "Avalon", "Capital"), |page, row, column| page.write(row, column, 304), "0304"),
        (("Realms", "Avalon", "Email"), |page, row, column| page.write(row, column, "=1+1"), "'=1+1"),
        (("Orders", "Avalon", "Repeat"), |page, row, column| page.write(row, column, true), "yes"),
        (CHANCE, |page, row, column| page.write_with_format(row, column, 0.07, &shown_as("0%")), "7%"),
        (CHANCE, |page, row, column| page.write_with_format(row, column, 1, &shown_as("0.0%")), "100%"),
        (CHANCE, |page, row, column| page.write(row, column, 15), "15%"),
    ];
    for (cell @ (sheet, key, column), write, expected) in cases {
        save_with(&scratch, cell, write);
        let key = (if sheet == "Hexes" { "Hex" } else { "Realm" }, key);
        assert_eq!(Game::of(&scratch, "typed.xlsx").cell(sheet, key, column), expected);
    }
}

#[test]
fn a_cell_that_could_be_misread_is_named_with_its_cause() {
    let scratch = example();
    let date: Write = |page, row, column| {
        page.write_with_format(row, column, ExcelDateTime::from_ymd(2024, 3, 5)?, &shown_as("d-mmm"))
    };
    let cases: [(_, Write, &str, &str); 7] = [
        (GOLD, date, "date", "this Gold cell into a date"),
        (("Campaign", "Month", "Value"), date, "date", "this Month cell into a date"),
        (
            GOLD,
            |page, row, column| page.write(row, column, Formula::new("1/0").set_result("#DIV/0!")),
            "error-value",
            "#DIV/0!",
        ),
        (
            GOLD,
            |page, row, column| page.write_with_format(row, column, 5, &shown_as("0%")),
            "not-a-number",
            "500%",
        ),
        (CHANCE, |page, row, column| page.write(row, column, 1), "ambiguous-number", "1% or 100%"),
        (
            ("Realms", "Avalon", "Capital"),
            |page, row, column| page.write(row, column, 4.04),
            "not-a-hex",
            "\"0404\"",
        ),
        (GOLD, |page, row, column| page.write(row, column, true), "not-a-number", "\"TRUE\""),
    ];
    for (cell, write, code, words) in cases {
        let cell = save_with(&scratch, cell, write);
        let error = only_error(&scratch, &["check", "typed.xlsx"]);
        assert_eq!((error.code.as_str(), error.place), (code, cell));
        assert!(error.words.contains(words), "{}", error.words);
    }
}

#[test]
fn a_formula_that_was_never_calculated_is_not_taken_for_a_blank() {
    let scratch = example();
    save_workbook(&scratch, "typed.xlsx", |_| ());
    referee(&scratch, &["type", "typed.xlsx", "Realms", "E2", "=6*7"]);
    let error = only_error(&scratch, &["check", "typed.xlsx"]);
    assert_eq!((error.code.as_str(), error.place.as_str()), ("uncalculated-formula", "Realms!E2"));
}

#[test]
fn a_value_merged_down_is_not_taken_for_blanks() {
    let scratch = example();
    let (row, column) = locate(&scratch, "Hexes", "0403", "Realm");
    save_workbook(&scratch, "merged.xlsx", |book| {
        let page = book.worksheet_from_name("Hexes").unwrap();
        page.merge_range(row, column, row + 2, column, "Avalon", &Format::new()).unwrap();
    });
    let error = only_error(&scratch, &["check", "merged.xlsx"]);
    assert_eq!((error.code.as_str(), error.place), ("merged-cells", format!("Hexes!D{}", row + 2)));
}

#[test]
fn a_sum_below_a_table_is_named_as_one() {
    let scratch = example();
    save_workbook(&scratch, "summed.xlsx", |book| {
        book.worksheet_from_name("Realms").unwrap().write(4, 4, Formula::new("SUM(E2:E3)")).unwrap();
    });
    let error = only_error(&scratch, &["check", "summed.xlsx"]);
    assert_eq!((error.code.as_str(), error.place.as_str()), ("total-row", "Realms!E5"));
}

#[test]
fn a_second_sheet_of_the_same_name_is_not_passed_over() {
    let scratch = example();
    save_workbook(&scratch, "doubled.xlsx", |book| {
        let page = book.add_worksheet().set_name("orders ").unwrap();
        page.write_row_matrix(0, 0, [["Realm", "Order"], ["Avalon", "Invest"]]).unwrap();
    });
    let error = only_error(&scratch, &["check", "doubled.xlsx"]);
    assert_eq!((error.code.as_str(), error.place.as_str()), ("duplicate", "orders "));
}

#[test]
fn text_that_looks_like_a_formula_is_written_as_text() {
    let scratch = example();
    set(&scratch, "Hexes", "0404", "Name", "=1+1");
    scratch.ok(&["turn", "campaign"]);
    assert!(scratch.sheet(APRIL, "Hexes").iter().any(|row| row[..2] == ["0404", "=1+1"]));
    let mut book: calamine::Xlsx<_> = calamine::open_workbook(scratch.path(APRIL)).unwrap();
    for sheet in ["Hexes", "Log"] {
        assert!(calamine::Reader::worksheet_formula(&mut book, sheet).unwrap().is_empty(), "{sheet}");
    }
}

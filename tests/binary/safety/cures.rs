//! A message's cure is the one that works.

use super::{assert_says, found, with_sheets};
use crate::support::{Scratch, Table, month};

#[test]
fn a_new_terrain_needs_a_row() {
    let scratch = with_sheets();
    Table::edit(&scratch, "sheets", "Hexes", |hexes| hexes.set(("Hex", "0101"), "Terrain", "Swamp"));
    let (_, errors) = found(&scratch, &["check", "sheets"], "unknown-name");
    assert_says(&errors[0]["help"], "add a row for it to Terrain");
}

#[test]
fn a_name_without_its_ending_gets_the_whole_name() {
    let scratch = Scratch::westmark();
    scratch.write("Spare copy.xlsx", scratch.bytes(&month(1)));
    scratch.ok(&["turn", "--anyway"]);
    for (typed, code, meant) in [
        ("westmark-1247-01", "cannot-read", month(1)),
        // That is the players' folder.
        ("westmark-1247-02", "not-a-workbook", month(2)),
        ("Westmark", "cannot-read", month(2)),
        ("spare copy", "cannot-read", "Spare copy.xlsx".into()),
    ] {
        let (status, errors) = found(&scratch, &["turn", typed], code);
        assert_eq!((status, errors.len()), (1, 1), "{typed}");
        assert_says(&errors[0]["help"], &meant);
    }
}

#[test]
fn an_empty_file_needs_another_copy_and_not_another_ending() {
    let scratch = Scratch::new();
    scratch.write("march.xlsx", "");
    let (status, errors) = found(&scratch, &["turn", "march.xlsx"], "not-a-workbook");
    assert_eq!((status, errors.len()), (1, 1));
    assert_says(&errors[0]["help"], "another copy");
}

#[test]
fn goods_that_are_sent_too_far_can_go_as_gold() {
    let scratch = with_sheets();
    scratch.write(
        "sheets/Orders.csv",
        "Realm,Order,Hex,Amount,Detail,Repeat\nAvalon,Send,,5,resource to Brill,\n",
    );
    let (_, warnings) = found(&scratch, &["check", "sheets"], "order-refused");
    assert_says(&warnings[0]["help"], "send gold");
}

#[test]
fn each_of_many_misspelt_units_gets_its_own_suggestion() {
    let scratch = with_sheets();
    let rows = |row: fn(usize) -> String| (1_000..1_500).map(row).collect::<String>();
    let units = rows(|number| format!("{number} Foot,Avalon,Infantry,1\n"));
    // Without the program's list of what it wrote, these sheets count as typed from nothing.
    for list in ["As written", "Roll names", "Told"] {
        std::fs::remove_file(scratch.path(&format!("sheets/{list}.csv"))).unwrap();
    }
    scratch.write("sheets/Units.csv", format!("Unit,Realm,Type,Men\n{units}"));
    let orders = rows(|number| format!("Avalon,Disband,{number} Fot\n"));
    scratch.write("sheets/Orders.csv", format!("Realm,Order,Unit\n{orders}"));
    let (_, warnings) = found(&scratch, &["turn", "sheets", "--dry-run"], "order-refused");
    assert_eq!(warnings.len(), 500);
    for (number, warning) in (1_000..).zip(&warnings) {
        assert_says(&warning["message"], &format!("did you mean \"{number} Foot\""));
    }
}

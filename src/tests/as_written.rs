//! Tests that a workbook is checked against its As written sheet, so that any lost sheet, column or name is noticed.

use super::reports::{game, read};
use crate::base::{Address, Problem};
use crate::formats::grid::{Cell, Grid, Sheet, Value};
use crate::game::turn::tests::game::NONE;
use crate::referee::campaign_file::CampaignFile;
use crate::tables::schema::tables::AS_WRITTEN;
use crate::tables::schema::{Need, TabGroup};
use crate::tables::{OutputBook, Strictness, upgrade};

/// Returns April's workbook, with a ship at sea and something on most sheets.
fn april() -> OutputBook {
    let march = game()
        .gull("Months out=2")
        .buy("Equipment", "5", "Item=Spear")
        .give("Stores", "Item=Spear|Amount=9")
        .give("Stores", "Item=Orrery|Amount=1")
        .give("Effects", "Effect=AC|Amount=1|Unit=Guard")
        .give("Knowledge", "Hex=0305|Status=Explored")
        .give("Past events", "Realm=Brill|Title=Flood|Months ago=1")
        .add("Offers", "From=Avalon|To=Brill|Offer=1|Gives=2 Spear|Asks=9 gold")
        .without("Event tables")
        .rule("Event chance", "0%")
        .rule("Defence needed", "0%");
    let mut opened = read(march.grid());
    opened.resolve().unwrap();
    opened.book().unwrap()
}

fn sheet<'a>(grid: &'a mut Grid, name: &str) -> &'a mut Sheet {
    let place = grid.position(name).unwrap();
    &mut grid.sheets[place]
}

/// Replaces `old` with `new` in every cell of the given sheets that holds exactly `old`.
fn replace(grid: &mut Grid, sheets: &[&str], old: &str, new: &str) {
    for name in sheets {
        let cells = sheet(grid, name).rows.iter_mut().flat_map(|row| &mut row.cells);
        cells.filter(|cell| cell.value.shown() == old).for_each(|cell| cell.value = Value::text(new));
    }
}

fn delete_column(grid: &mut Grid, name: &str, column: u16) {
    sheet(grid, name).rows.iter_mut().for_each(|row| row.cells.retain(|cell| cell.column != column));
}

/// Returns the code and sheet of each error that reading the grid gives.
fn errors(grid: Grid) -> Vec<String> {
    let problems = CampaignFile::read(upgrade(grid), Strictness::Strict).err().unwrap_or_default();
    let in_words = |error: Problem| format!("{} {}", error.code(), error.sheet().unwrap_or_default());
    problems.into_iter().filter(Problem::is_error).map(in_words).collect()
}

#[test]
fn a_column_that_is_gone_is_an_error_if_and_only_if_it_had_something_in_it() {
    let book = april();
    let mut filled = 0;
    for area in book.areas.iter().filter(|area| !area.schema.is_rewritten) {
        let rows = &book.grid.sheet(&area.sheet).unwrap().rows[1..];
        for (place, column) in area.declared().filter(|(_, column)| column.need == Need::Optional) {
            let mut grid = book.grid.clone();
            delete_column(&mut grid, &area.sheet, place);
            let errors = errors(grid);
            let expected = format!("missing-column {}", area.sheet);
            if !column.only_explains && rows.iter().any(|row| !row.value(place).is_blank()) {
                assert!(errors.contains(&expected), "{} on {}: {errors:?}", column.name, area.sheet);
                filled += 1;
            } else {
                assert_eq!(errors, NONE, "{} on {}", column.name, area.sheet);
            }
        }
    }
    assert!(filled > 100);
}

#[test]
fn a_sheet_that_is_gone_is_an_error_if_it_had_rows_of_the_game() {
    let book = april();
    for area in &book.areas {
        let mut grid = book.grid.clone();
        grid.sheets.retain(|sheet| sheet.name != area.sheet);
        let schema = area.schema;
        let is_missed = area.last > area.header && schema.group != TabGroup::Rules && !schema.is_rewritten;
        let errors = errors(grid);
        assert_eq!(errors.contains(&"missing-sheet ".into()), is_missed, "{}: {errors:?}", area.sheet);
        assert!(is_missed || errors.is_empty(), "{}: {errors:?}", area.sheet);
    }
}

#[test]
fn with_no_list_a_column_is_missed_if_it_is_always_filled_or_has_only_been_renamed() {
    let book = april();
    let unlisted = || {
        let mut grid = book.grid.clone();
        grid.sheets.retain(|sheet| sheet.name != AS_WRITTEN.sheet);
        grid
    };
    let without = |name, column| {
        let mut grid = unlisted();
        delete_column(&mut grid, name, book.area(name).unwrap().column(column).unwrap());
        errors(grid)
    };
    assert_eq!(without("Realms", "Gold"), ["missing-column Realms"]);
    assert_eq!(without("Hexes", "Families"), ["missing-column Hexes"]);
    assert_eq!(without("Units", "Leader"), NONE);
    let mut renamed = unlisted();
    replace(&mut renamed, &["Manifest"], "Item", "Thing");
    assert_eq!(errors(renamed), ["missing-column Manifest"]);
}

#[test]
fn a_renamed_setting_is_an_error_and_a_deleted_one_has_its_default() {
    let book = april();
    let mut renamed = book.grid.clone();
    let mut deleted = book.grid;
    replace(&mut renamed, &["Rules"], "Spoilage", "Rot");
    assert_eq!(errors(renamed), ["unknown-setting Rules"]);
    let is_it = |cell: &Cell| cell.value.shown() == "Spoilage";
    sheet(&mut deleted, "Rules").rows.retain(|row| !row.cells.iter().any(is_it));
    assert_eq!(errors(deleted), NONE);
}

#[test]
fn a_name_that_a_rename_leaves_dangling_is_an_error() {
    let book = april();
    let renamed = |sheets: &[&str], old, new| {
        let mut grid = book.grid.clone();
        replace(&mut grid, sheets, old, new);
        errors(grid)
    };
    for sheet in ["Stores", "Manifest", "Offers"] {
        let mut grid = book.grid.clone();
        // The other sheets are mended, because three errors of the same kind would be reported as one.
        let mended: Vec<&str> =
            ["Equipment", "Stores", "Manifest"].into_iter().filter(|&it| it != sheet).collect();
        replace(&mut grid, &mended, "Spear", "Pike");
        assert!(errors(grid).contains(&format!("unknown-name {sheet}")), "{sheet}");
    }
    assert_eq!(renamed(&["Units"], "Guard", "Watch"), ["unknown-name Effects"]);
    assert!(renamed(&["Calendar"], "Winter", "Frost").contains(&"unknown-name Event tables".into()));
    assert!(
        renamed(&["Equipment"], "Hand tools", "Tools").contains(&"not-a-consequence Event tables".into())
    );
    assert_eq!(renamed(&["Realms", "Hexes", "Offers"], "Brill", "Brae"), ["unknown-name Knowledge"]);
}

#[test]
fn an_item_that_was_never_listed_or_is_only_removed_is_no_error() {
    let mut grid = april().grid;
    let is_gone = |cell: &Cell| ["Spear", "Hand tools"].contains(&&*cell.value.shown());
    sheet(&mut grid, "Equipment").rows.retain(|row| !row.cells.iter().any(is_gone));
    assert_eq!(errors(grid), NONE);
}

#[test]
fn a_renamed_realm_keeps_its_past_events_though_their_sheet_is_hidden() {
    let mut grid = april().grid;
    replace(&mut grid, &["Realms", "Hexes", "Offers", "Knowledge"], "Brill", "Brae");
    let state = read(grid).campaign.state;
    let brae = state.realms.iter().find(|realm| realm.name.is("Brae")).unwrap();
    assert_eq!(brae.past_events.iter().map(|past| past.title.as_str()).collect::<Vec<_>>(), ["Flood"]);
}

#[test]
fn a_row_that_sorting_has_put_above_its_header_is_an_error() {
    let mut grid = april().grid;
    let units = sheet(&mut grid, "Units");
    let [header, guard] = [0, 1].map(|place| units.rows[place].cells.clone());
    (units.rows[0].cells, units.rows[1].cells) = (guard, header);
    assert!(errors(grid).contains(&"above-header Units".into()));
}

#[test]
fn a_remark_under_the_realms_is_an_error_and_a_short_name_is_a_realm() {
    let book = april();
    let mut grid = book.grid.clone();
    let realms = book.area("Realms").unwrap();
    let below = Address::new(realms.last + 2, realms.columns[0]);
    sheet(&mut grid, "Realms").cell_mut(below).value = Value::text("Checked in May");
    assert_eq!(errors(grid.clone()), ["bare-realm Realms"]);
    sheet(&mut grid, "Realms").cell_mut(below).value = Value::text("The Wilds");
    assert_eq!(errors(grid), NONE);
}

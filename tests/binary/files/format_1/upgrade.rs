//! What the upgrade says and writes, and what it leaves as it was.

use serde_json::json;

use super::*;
use crate::support::Table;

/// A small campaign in the folder `campaign`, with no Format and no rule sheets.
fn hand_typed() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("tests/problems/campaign", "campaign");
    scratch
}

fn setting(scratch: &Scratch, campaign: &str, sheet: &str, name: &str) -> String {
    Table::read(scratch, campaign, sheet).find("Setting", name)["Value"].clone()
}

#[test]
fn it_is_told_once_and_the_campaign_keeps_the_defaults_that_it_had() {
    let scratch = hand_typed();
    assert_eq!(scratch.json(&["check", "campaign"]).1.get("upgraded"), None);
    assert!(scratch.ok(&["turn", "campaign", "--months", "2"]).out.matches("Defaults").count() == 1);
    assert_eq!(scratch.json(&["turn", "campaign"]).1["upgraded"], json!({ "from": 1, "to": 3 }));
    assert_eq!(scratch.json(&["turn", "test-1247-05.xlsx"]).1.get("upgraded"), None);
    let written = ["Format", "Defaults"].map(|name| setting(&scratch, "test-1247-06.xlsx", "Campaign", name));
    assert_eq!(written, ["3", "1"]);
}

#[test]
fn a_new_campaign_has_the_newest_defaults_and_an_old_one_can_adopt_them() {
    let scratch = hand_typed();
    scratch.ok(&["new", "Fresh", "--start", "1-01"]);
    assert_eq!(setting(&scratch, "fresh-0001-01.xlsx", "Campaign", "Defaults"), "3");

    scratch.ok(&["convert", "campaign", "old"]);
    Table::edit(&scratch, "old", "Campaign", |rows| rows.set(("Setting", "Defaults"), "Value", "3"));
    let rule_sheets = ["Rules", "Building types", "Topics", "Event tables"];
    rule_sheets
        .iter()
        .for_each(|sheet| std::fs::remove_file(scratch.path(&format!("old/{sheet}.csv"))).unwrap());
    let [adopted, fresh] = ["old", "fresh-0001-01.xlsx"].map(|campaign| Game::of(&scratch, campaign));
    rule_sheets.iter().for_each(|&sheet| assert_eq!(adopted.0[sheet], fresh.0[sheet]));

    Table::edit(&scratch, "old", "Campaign", |rows| rows.set(("Setting", "Defaults"), "Value", "4"));
    assert_eq!(only_error(&scratch, &["check", "old"]).code, "out-of-range");
}

#[test]
fn a_realm_called_all_and_an_item_called_gold_mean_what_they_did() {
    let scratch = hand_typed();
    Table::edit(&scratch, "campaign", "Realms", |realms| realms.add(&[("Realm", "All"), ("Gold", "1")]));
    scratch.write("campaign/Equipment.csv", "Item,Price,Weight\nGold,5,1\n");
    scratch.write("campaign/Stores.csv", "Realm,Item,Amount\nAll,Gold,7\n");
    scratch.write("campaign/Orders.csv", "Realm,Order,Detail,Repeat\nall,Ruling,gain 5 gold,yes\n");
    // The second month begins from a workbook in the newest format.
    scratch.ok(&["turn", "campaign", "--months", "2"]);
    let read = |sheet| Table::read(&scratch, "test-1247-05.xlsx", sheet);
    assert_eq!(read("Realms").find("Realm", "All")["Gold"], "11");
    assert_eq!(read("Stores").lines(&["Realm", "Item", "Amount"]), ["All|Gold|7"]);
    let rulings =
        read("Ledger").lines(&["Reason", "Realm"]).into_iter().filter(|line| line.starts_with("Ruling"));
    assert!(rulings.eq(["Ruling|All"]));
}

#[test]
fn the_old_notes_on_headers_give_way_to_todays_and_the_referees_stay() {
    let scratch = with_fixture();
    scratch.edit_workbook(FIXTURE, "book['Units']['A1'].comment.text += ' Mind the spelling.'");
    scratch.ok(&["convert", FIXTURE, "copy.xlsx"]);
    scratch.ok(&["new", "Fresh", "--start", "1-01"]);
    let notes = "\
notes = lambda sheet: {c.comment.text for row in sheet.iter_rows() for c in row if c.comment}
assert notes(openpyxl.load_workbook('fresh-0001-01.xlsx')['Orders']) <= notes(book['Orders'])
assert book['Units']['A1'].comment.text.endswith('Mind the spelling.')";
    scratch.edit_workbook("copy.xlsx", notes);
}

#[test]
fn a_formula_that_may_still_look_for_the_old_name_is_listed() {
    let scratch = Scratch::new();
    scratch.copy("tests/fixtures/format-1/without-rules.xlsx", "plain.xlsx");
    let additions = "\
book['Knowledge']['J1'] = 'Owner'
mine = book.create_sheet('Mine')
mine['A1'] = '=MATCH(\"Owner\",Knowledge!1:1,0)'
mine['A2'] = '=SUMIF(Knowledge!1:1,\"owner\",Knowledge!2:2)'
mine['A3'] = '=MATCH(\"Own*\",Knowledge!1:1,0)'";
    scratch.edit_workbook("plain.xlsx", additions);
    let (_, warnings) = problems(&scratch, &["check", "plain.xlsx"], "warning");
    let renamed = warnings.iter().find(|warning| warning.code == "renamed").unwrap();
    assert_eq!(
        ["Mine!A1", "Mine!A2", "Mine!A3"].map(|cell| renamed.words.contains(cell)),
        [false, true, true]
    );
}

#[test]
fn a_workbook_whose_format_is_cleared_is_still_in_its_format() {
    let scratch = hand_typed();
    scratch.write("campaign/Knowledge.csv", "Realm,Hex,Status\nAvalon,0101,Explored\n");
    scratch.ok(&["convert", "campaign", "upgraded"]);
    let whole = Game::of(&scratch, "upgraded");
    Table::edit(&scratch, "upgraded", "Campaign", |rows| rows.set(("Setting", "Format"), "Value", ""));
    Game::of(&scratch, "upgraded").assert_is(&whole, "with no Format");
}

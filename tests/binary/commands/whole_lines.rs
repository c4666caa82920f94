//! Whole lines typed in the cells of a form, or on the referee's own sheet beside returns.

use super::{check, form, says, sent, the, with_code};
use crate::support::Table;

const COLLECTED: &str = "saltmarch-1247-03-orders.xlsx";

fn orders_of(table: &Table, realm: &str) -> Vec<String> {
    let rows = table.lines(&["Realm", "Order", "Amount", "Repeat"]);
    rows.iter().filter_map(|row| row.strip_prefix(&format!("{realm}|"))).map(String::from).collect()
}

#[test]
fn lines_on_a_form_become_rows_of_its_player_and_of_nobody_else() {
    let scratch = sent();
    let adas = [
        "Invest 3 and survey 0604",
        "|Send 5 gold to Bo|||||yes",
        "|Brackwater: adventure",
        "Avalon|Survay|0604",
    ];
    form(&scratch, "ada").typing("Orders", &adas).save(&scratch, "inbox/ada.xlsx");
    form(&scratch, "zoë")
        .typing("Purchases", &["Buy 123 good settlers for the Kittiwake"])
        .save(&scratch, "inbox/zoe.xlsx");
    let (status, document) = check(&scratch);
    let cells: Vec<_> =
        with_code(&document, "unknown-word").iter().map(|it| it["cell"].to_string()).collect();
    assert_eq!((status, cells), (1, vec!["\"B9\"".into(), "\"B10\"".into()]));

    scratch.ok(&["collect", "saltmarch", "--orders", "inbox"]);
    let orders = Table::read(&scratch, COLLECTED, "Orders");
    assert_eq!(
        orders_of(&orders, "Avalon"),
        [
            "Invest|3|",
            "Survey||",
            "Send|5|yes",
            "Brackwater: adventure (not understood)||",
            "Survay||",
            "Ruling||"
        ]
    );
    assert!(!orders_of(&orders, "Brackwater").iter().any(|row| row.starts_with("Adventure")));
    assert_eq!(
        Table::read(&scratch, COLLECTED, "Purchases").lines(&["Type", "Quantity", "Quality"]),
        ["Settlers|123|Good"]
    );
    assert!(
        Table::read(&scratch, COLLECTED, "Letters")
            .lines(&["Text"])
            .iter()
            .all(|it| !it.contains("Invest 3"))
    );
    assert_eq!(with_code(&scratch.json(&["turn", COLLECTED]).1, "unknown-word").len(), 2);
}

#[test]
fn collect_marks_the_right_cell_below_a_line_of_the_referees_that_gives_two_orders() {
    let scratch = sent();
    scratch.write(
        "saltmarch/Orders.csv",
        "Realm,Order\nBrackwater,Invest 2 and hold a festival\nBrackwater,Envoy\n",
    );
    form(&scratch, "ada").typing("Orders", &["Avalon|Survay|0604"]).save(&scratch, "inbox/ada.xlsx");
    let (_, document) = scratch.json(&["collect", "saltmarch", "--orders", "inbox"]);
    assert!(says(&the(&document, "unknown-word")["message"], "Orders!B5 is marked"), "{document:#}");
    let orders = Table::read(&scratch, COLLECTED, "Orders").lines(&["Order"]);
    assert_eq!(orders, ["Invest", "Festival", "Envoy", "Survay"]);
}

#[test]
fn a_line_that_the_referee_has_typed_for_a_player_is_not_doubled_by_their_return() {
    let scratch = sent();
    scratch.write("saltmarch/Orders.csv", "Realm,Order\nAvalon: invest 3,\n");
    form(&scratch, "ada").typing("Orders", &["Avalon|Invest||3"]).save(&scratch, "inbox/ada.xlsx");
    scratch.ok(&["collect", "saltmarch", "--orders", "inbox"]);
    assert_eq!(Table::read(&scratch, COLLECTED, "Orders").lines(&["Order", "Amount"]), ["Invest|3"]);
}

//! Scores the reader on model-written, model-labelled lines, whose writers had not seen it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{adas_reader, thornmere};
use crate::base::normalise;
use crate::formats::grid::Value;
use crate::game::campaign::CampaignData;
use crate::game::lines::{Instruction, LineReading};
use crate::tables::schema::context::Context;
use crate::tables::schema::tables::{ORDERS, PURCHASES, schema_of};

#[derive(Deserialize)]
struct Sample {
    text: String,
    kind: String,
    #[serde(default)]
    orders: Vec<BTreeMap<String, serde_json::Value>>,
    #[serde(default)]
    purchases: Vec<BTreeMap<String, serde_json::Value>>,
}

type LabelledRow = BTreeMap<String, String>;

/// Leaves out the cells that only say what a blank would mean, and spells an Offer's items without their mark.
fn comparable(cells: impl Iterator<Item = (String, String)>) -> LabelledRow {
    let blanks = ["", "no", "passive", "defend", "infantry"];
    let mut row: LabelledRow =
        cells.map(|(column, cell)| (column, normalise(&cell.replace(" ×", "")))).collect();
    let blank_amount = match row.get("Order").map(String::as_str) {
        Some("spy" | "festival" | "envoy" | "buy grain" | "sell grain") => "1",
        _ => "all",
    };
    row.retain(|column, cell| {
        !["Realm", "Voyage"].contains(&column.as_str())
            && !blanks.contains(&cell.as_str())
            && cell != blank_amount
    });
    row.entry("Detail".into()).and_modify(|detail| *detail = detail.replace("defend via", "via"));
    row
}

fn rows_read(instructions: &[Instruction], campaign: &CampaignData) -> Vec<LabelledRow> {
    let context = Context::new(&campaign.state, &campaign.rules);
    let named = |sheet, cells: Vec<Value>| {
        let columns = schema_of(sheet).columns.iter().map(|column| column.name.to_owned());
        comparable(columns.zip(cells.iter().map(Value::shown)))
    };
    let row = |instruction: &Instruction| match instruction.clone() {
        Instruction::Give(order) => named(ORDERS.sheet, ORDERS.write(order.form, &context).1),
        Instruction::Buy(voyage, line) => named(PURCHASES.sheet, PURCHASES.write((voyage, line), &context).1),
        other => [("Other".into(), format!("{other:?}"))].into(),
    };
    instructions.iter().filter(|it| it.changes_orders()).map(row).collect()
}

/// Returns the lines by what came of them, such as "order: slip", each with its reading.
fn outcomes(samples: &str) -> BTreeMap<String, Vec<String>> {
    let campaign = thornmere();
    let mut outcomes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for line in samples.lines() {
        let Sample { text, kind, orders, purchases } = serde_json::from_str(line).unwrap();
        let as_text = |(column, cell): (String, serde_json::Value)| {
            (column, cell.as_str().map_or(cell.to_string(), String::from))
        };
        let labelled: Vec<_> =
            orders.into_iter().chain(purchases).map(|row| comparable(row.into_iter().map(as_text))).collect();
        let (outcome, reading) = match adas_reader(&campaign).read_passage(&[(1, &text)]).remove(0).reading {
            LineReading::Understood(found) => match rows_read(&found, &campaign) {
                rows if rows.is_empty() => ("remark", String::new()),
                rows if rows == labelled => ("right", String::new()),
                rows => ("misread", format!("{rows:?}, labelled {labelled:?}")),
            },
            LineReading::Slip(slip) => {
                ("slip", format!("{} [{}]", slip.cause, slip.offer.unwrap_or_default()))
            }
            LineReading::Remark => ("remark", String::new()),
        };
        outcomes.entry(format!("{kind}: {outcome}")).or_default().push(format!("{text}  =>  {reading}"));
    }
    outcomes
}

#[test]
fn nine_sample_orders_in_ten_are_understood_and_no_line_is_misread() {
    assert_is_read_well(include_str!("../../../tests/lines/lines.jsonl"), 90);
    assert_is_read_well(include_str!("../../../tests/lines/more.jsonl"), 85);
}

/// Checks one set of lines, of whose unclear ones at least `percent_as_slips` in a hundred must be slips.
fn assert_is_read_well(samples: &str, percent_as_slips: usize) {
    let outcomes = outcomes(samples);
    let lines = |outcome: &str| outcomes.get(outcome).cloned().unwrap_or_default();
    let total = |kind: &str| {
        outcomes.iter().filter(|(key, _)| key.starts_with(kind)).map(|it| it.1.len()).sum::<usize>()
    };
    for outcome in ["order: misread", "chatter: misread", "unclear: misread"] {
        assert_eq!(lines(outcome), [""; 0], "{outcome}");
    }
    assert!(lines("order: right").len() * 10 >= total("order") * 9, "{outcomes:#?}");
    assert!(lines("unclear: slip").len() * 100 >= total("unclear") * percent_as_slips, "{outcomes:#?}");
    assert!(lines("chatter: slip").len() * 100 < total("chatter") * 15, "{outcomes:#?}");
}

/// Prints how the reader does on the file that `LINES_FILE` names, or else on the samples.
#[test]
#[ignore = "it only prints"]
fn score_of_a_file_of_lines() {
    let path = std::env::var("LINES_FILE")
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lines/lines.jsonl").into());
    let outcomes = outcomes(&std::fs::read_to_string(path).unwrap());
    assert!(!outcomes.is_empty());
    for (outcome, lines) in outcomes {
        println!("== {outcome}: {}", lines.len());
        if !["order: right", "chatter: remark"].contains(&outcome.as_str()) {
            println!("{}", lines.join("\n"));
        }
    }
}

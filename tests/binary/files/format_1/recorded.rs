//! Format 1 campaigns play on as the release itself played them, whose answers are in `tests/fixtures`.

use std::fs::File;

use super::*;
use crate::support::{Table, in_repository};

/// Each recording, with its campaign.
const WITH_RULES: [&str; 2] = ["with-rules", "format-1.xlsx"];
const WITHOUT_RULES: [&str; 2] = ["without-rules", "format-1/without-rules.xlsx"];

fn unzip(scratch: &Scratch, archive: &str, folder: &str) {
    zip::ZipArchive::new(File::open(scratch.path(archive)).unwrap())
        .unwrap()
        .extract(scratch.path(folder))
        .unwrap();
}

/// With `campaign.xlsx`, a player's `form.xlsx`, and the release's answers in `then`.
fn with_recording([name, campaign]: [&str; 2]) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy(&format!("tests/fixtures/{campaign}"), "campaign.xlsx");
    scratch.copy(&format!("tests/fixtures/format-1/{name}-form.xlsx"), "form.xlsx");
    scratch.copy(&format!("tests/fixtures/format-1/{name}.zip"), "then.zip");
    unzip(&scratch, "then.zip", "then");
    scratch
}

/// The release told a player an effect's Source as it ended. That sentence is now the referee's, and
/// the player has one without it.
fn with_sources_secret(row: BTreeMap<String, String>) -> Vec<BTreeMap<String, String>> {
    const ENDS: &str = " ends with this month.";
    let sentence = row["What happened"].strip_suffix(ENDS).filter(|start| start.ends_with(')'));
    let Some((start, _)) = sentence.and_then(|start| start.rsplit_once(" (")) else { return vec![row] };
    let changes = [("What happened", format!("{start}{ENDS}")), ("Secret", "yes".into())];
    changes.map(|(column, value)| row.clone().into_iter().chain([(column.into(), value)]).collect()).into()
}

/// In every sheet, column and setting that the release wrote, but for those that tell of the release itself.
#[track_caller]
fn assert_same_month(scratch: &Scratch, month: &str) {
    let [mut then, mut now] =
        ["then", "now"].map(|side| Game::in_folder(scratch, &format!("{side}/{month}")));
    let log = then.0.remove("Log").unwrap();
    then.0.insert("Log".into(), log.into_iter().flat_map(with_sources_secret).collect());
    now.0.retain(|sheet, _| then.0.contains_key(sheet));
    for (sheet, rows) in &mut then.0 {
        let cells = rows_of(scratch, &format!("then/{month}/{sheet}.csv")).concat();
        let is_new = |name: &String| !cells.contains(name);
        for rows in [rows, now.0.get_mut(sheet).unwrap()] {
            let is_compared = |name: &String| !is_new(name) && !["Format", "Written by"].contains(&&name[..]);
            rows.retain(|row| row.get("Setting").is_none_or(is_compared));
            rows.retain(|row| sheet != "Roll names" || !is_new(&row["Roll"]));
            rows.iter_mut().for_each(|row| row.retain(|column, _| !is_new(column) && column != "Meaning"));
        }
    }
    now.assert_is(&then, month);
}

/// A field may be added, and a problem reworded.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match (then, now) {
        (Value::Object(fields), _) => {
            let promised = fields.iter().filter(|(name, _)| !["message", "help"].contains(&&name[..]));
            promised.for_each(|(name, then)| assert_holds(&now[name], then, &format!("{path}.{name}")));
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then, path));
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

fn plays_on_as_it_would_have(recording: [&str; 2]) {
    let scratch = with_recording(recording);
    let hexreeve = env!("CARGO_BIN_EXE_hexreeve");
    scratch.python("files/format_1/record.py", &[hexreeve, "campaign.xlsx", "form.xlsx", "now.zip"]);
    unzip(&scratch, "now.zip", "now");
    (1..=24).for_each(|month| assert_same_month(&scratch, &format!("{month:02}")));
    for command in ["check", "forecast", "turn", "verify"] {
        let [then, now] = ["then", "now"]
            .map(|side| serde_json::from_slice(&scratch.bytes(&format!("{side}/{command}.json"))).unwrap());
        assert_holds(&now, &then, command);
    }
}

#[test]
fn with_its_rule_sheets_and_a_form_that_was_out_it_gives_the_same_24_months() {
    plays_on_as_it_would_have(WITH_RULES);
}

#[test]
fn without_rule_sheets_it_does_too() {
    plays_on_as_it_would_have(WITHOUT_RULES);
}

#[test]
fn a_program_written_for_the_release_gets_the_same_answers() {
    for recording in [WITH_RULES, WITHOUT_RULES] {
        let scratch = with_recording(recording);
        let campaign = in_repository(&format!("tests/fixtures/{}", recording[1]));
        let transcript = program::transcript(&campaign, 24, &scratch.path("last.xlsx")).unwrap();
        assert_eq!(transcript, scratch.text("then/api.txt"));
        scratch.ok(&["convert", "last.xlsx", "now/api"]);
        assert_same_month(&scratch, "api");
    }
}

#[test]
fn verify_compares_a_format_1_month_only_in_what_format_1_holds() {
    let scratch = with_recording(WITHOUT_RULES);
    scratch.ok(&["verify", "campaign.xlsx", "then/01", "--orders", "form.xlsx"]);
    scratch.ok(&["verify", "then/11", "then/12"]);
    Table::edit(&scratch, "then/12", "Realms", |realms| realms.set(("Realm", "All"), "Gold", "1"));
    let (status, document) = scratch.json(&["verify", "then/11", "then/12"]);
    let differences = document["differences"].as_array().unwrap();
    assert_eq!((status, differences.len(), &differences[0]["column"]), (1, 1, &"Gold".into()));

    // In format 2 the new columns count.
    scratch.ok(&["turn", "then/11", "--out", "out"]);
    scratch.ok(&["convert", "out/bareholm-1248-03.xlsx", "march"]);
    Table::edit(&scratch, "march", "Knowledge", |known| known.set(("Hex", "0806"), "Owner", "All"));
    let (_, document) = scratch.json(&["verify", "then/11", "march"]);
    assert_eq!(document["differences"][0]["column"], "Owner");
}

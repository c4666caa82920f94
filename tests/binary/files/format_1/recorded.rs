//! Format 1 campaigns play on as the release itself played them.

use hexreeve::Campaign;

use super::super::recording::{answers, assert_holds, assert_same_month, replayed, with_recording};
use super::*;
use crate::support::{Table, in_repository};

/// Each recording, with its campaign.
const WITH_RULES: [&str; 2] = ["format-1/with-rules", "format-1.xlsx"];
const WITHOUT_RULES: [&str; 2] = ["format-1/without-rules", "format-1/without-rules.xlsx"];

/// The release told a player an effect's Source as it ended. That sentence is now the referee's, and
/// the player has one without it.
fn with_sources_secret(row: BTreeMap<String, String>) -> Vec<BTreeMap<String, String>> {
    const ENDS: &str = " ends with this month.";
    let sentence = row["What happened"].strip_suffix(ENDS).filter(|start| start.ends_with(')'));
    let Some((start, _)) = sentence.and_then(|start| start.rsplit_once(" (")) else { return vec![row] };
    let changes = [("What happened", format!("{start}{ENDS}")), ("Secret", "yes".into())];
    changes.map(|(column, value)| row.clone().into_iter().chain([(column.into(), value)]).collect()).into()
}

fn plays_on_as_it_would_have(campaign: [&str; 2]) {
    let months: Vec<String> = (1..=24).map(|month| format!("{month:02}")).collect();
    let scratch = replayed(campaign, &months);
    months.iter().for_each(|month| assert_same_month(&scratch, month, with_sources_secret));
    for command in ["check", "forecast", "turn", "verify"] {
        let [now, then] = answers(&scratch, command);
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
fn the_library_plays_the_same_24_months_as_the_releases_did() {
    for recording in [WITH_RULES, WITHOUT_RULES] {
        let scratch = with_recording(recording);
        let first = Campaign::open(in_repository(&format!("tests/fixtures/{}", recording[1]))).unwrap();
        let last = (0..24).fold(first, |campaign, _| campaign.resolve().unwrap());
        last.save(scratch.path("last.xlsx")).unwrap();
        scratch.ok(&["convert", "last.xlsx", "now/api"]);
        assert_same_month(&scratch, "api", with_sources_secret);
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

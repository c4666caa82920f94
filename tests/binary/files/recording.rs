//! Holds today's program to what a release made of a stored campaign, which is in `tests/fixtures`.

use std::fs::File;

use super::*;

pub type SheetRow = BTreeMap<String, String>;

/// The rows that a row of the release's Log has since become.
pub type Correction = fn(SheetRow) -> Vec<SheetRow>;

fn unzip(scratch: &Scratch, archive: &str, folder: &str) {
    zip::ZipArchive::new(File::open(scratch.path(archive)).unwrap())
        .unwrap()
        .extract(scratch.path(folder))
        .unwrap();
}

/// With `campaign.xlsx`, a player's `form.xlsx`, and the release's answers in `then`.
pub fn with_recording([name, campaign]: [&str; 2]) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy(&format!("tests/fixtures/{campaign}"), "campaign.xlsx");
    scratch.copy(&format!("tests/fixtures/{name}-form.xlsx"), "form.xlsx");
    scratch.copy(&format!("tests/fixtures/{name}.zip"), "then.zip");
    unzip(&scratch, "then.zip", "then");
    scratch
}

/// In every sheet, column and setting that the release wrote, but for those that tell of the release itself. The
/// settings may be in any order.
#[track_caller]
pub fn assert_same_month(scratch: &Scratch, month: &str, corrected: Correction) {
    assert_same_rows(scratch, month, corrected, |_, _| true);
}

/// As [`assert_same_month`], but only in the rows that pass a test, which is given the sheet's name too.
#[track_caller]
pub fn assert_same_rows(
    scratch: &Scratch,
    month: &str,
    corrected: Correction,
    is_wanted: impl Fn(&str, &SheetRow) -> bool,
) {
    let [mut then, mut now] =
        ["then", "now"].map(|side| Game::in_folder(scratch, &format!("{side}/{month}")));
    let log = then.0.remove("Log").unwrap();
    then.0.insert("Log".into(), log.into_iter().flat_map(corrected).collect());
    now.0.retain(|sheet, _| then.0.contains_key(sheet));
    for (sheet, rows) in &mut then.0 {
        let cells = rows_of(scratch, &format!("then/{month}/{sheet}.csv")).concat();
        let is_new = |name: &String| !cells.contains(name);
        for rows in [rows, now.0.get_mut(sheet).unwrap()] {
            let is_compared = |name: &String| !is_new(name) && !["Format", "Written by"].contains(&&name[..]);
            rows.retain(|row| row.get("Setting").is_none_or(is_compared) && is_wanted(sheet, row));
            rows.retain(|row| sheet != "Order names" || row.get("Order").is_none_or(is_compared));
            rows.retain(|row| sheet != "Roll names" || !is_new(&row["Roll"]));
            rows.sort_by_key(|row| row.get("Setting").cloned());
            rows.iter_mut().for_each(|row| row.retain(|column, _| !is_new(column) && column != "Meaning"));
        }
    }
    now.assert_is(&then, month);
}

/// A field may be added, a problem reworded, another command advised, and more files written or kept in the archive.
#[track_caller]
pub fn assert_holds(now: &Value, then: &Value, path: &str) {
    match (then, now) {
        (Value::Array(then), Value::Array(now))
            if path.ends_with(".archived") || path.ends_with(".written") =>
        {
            assert!(then.iter().all(|file| now.contains(file)), "{path}");
        }
        (Value::Object(fields), _) => {
            let is_advice =
                |name: &str| ["message", "help"].contains(&name) || (path, name) == ("turn", "next");
            let promised = fields.iter().filter(|(name, _)| !is_advice(name));
            promised.for_each(|(name, then)| assert_holds(&now[name], then, &format!("{path}.{name}")));
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then, path));
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

/// Has today's program do what the release did, and puts its answers in `now`.
pub fn replayed(recording: [&str; 2], months: &[String]) -> Scratch {
    let scratch = with_recording(recording);
    let hexreeve = env!("CARGO_BIN_EXE_hexreeve");
    let arguments = [hexreeve, "campaign.xlsx", "form.xlsx", "now.zip"]
        .into_iter()
        .chain(months.iter().map(String::as_str));
    scratch.python("files/record.py", &arguments.collect::<Vec<_>>());
    unzip(&scratch, "now.zip", "now");
    scratch
}

/// Returns a command's JSON as it is now, and as it was then.
pub fn answers(scratch: &Scratch, command: &str) -> [Value; 2] {
    ["now", "then"]
        .map(|side| serde_json::from_slice(&scratch.bytes(&format!("{side}/{command}.json"))).unwrap())
}

//! Files as people save them, what is kept of their additions, and safe writing.

mod additions;
mod carrying;
mod convert;
mod faults;
mod format_1;
mod format_2;
mod format_3;
mod formats;
mod limits;
mod losses;
mod recording;
mod refusals;
mod spellings;
mod struck_out;
mod typed_cells;
#[cfg(unix)]
mod writing;

use std::collections::BTreeMap;

use rust_xlsxwriter::Workbook;
use serde_json::Value;

use crate::support::Scratch;

const APRIL: &str = "saltmarch-1247-04.xlsx";

/// With the example as the folder `campaign`, and nobody to write players' workbooks for.
fn example() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/saltmarch", "campaign");
    for sheet in ["Realms", "Corporations"] {
        edit_rows(&scratch, sheet, |rows| {
            let player = place_of(&rows[0], "Player");
            rows[1..].iter_mut().for_each(|row| row[player].clear());
        });
    }
    scratch
}

type Rows = Vec<Vec<String>>;

fn place_of(row: &[String], text: &str) -> usize {
    row.iter().position(|cell| cell == text).unwrap_or_else(|| panic!("no {text} in {row:?}"))
}

fn rows_of(scratch: &Scratch, file: &str) -> Rows {
    let mut reader = csv::ReaderBuilder::new();
    let records =
        reader.has_headers(false).flexible(true).from_path(scratch.path(file)).unwrap().into_records();
    records.map(|record| record.unwrap().iter().map(String::from).collect()).collect()
}

fn as_csv(rows: &Rows, separator: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).delimiter(separator).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

fn edit_rows(scratch: &Scratch, sheet: &str, edit: impl FnOnce(&mut Rows)) {
    let file = format!("campaign/{sheet}.csv");
    let mut rows = rows_of(scratch, &file);
    edit(&mut rows);
    scratch.write(&file, as_csv(&rows, b','));
}

/// Types `text` under `column` in the first row that begins with `key`, and returns the cell's address.
fn set(scratch: &Scratch, sheet: &str, key: &str, column: &str, text: &str) -> String {
    let (row, column) = locate(scratch, sheet, key, column);
    edit_rows(scratch, sheet, |rows| rows[row as usize][usize::from(column)] = text.into());
    format!("{sheet}!{}", rust_xlsxwriter::row_col_to_cell(row, column))
}

fn locate(scratch: &Scratch, sheet: &str, key: &str, column: &str) -> (u32, u16) {
    let rows = rows_of(scratch, &format!("campaign/{sheet}.csv"));
    (rows.iter().position(|row| row[0] == key).unwrap() as u32, place_of(&rows[0], column) as u16)
}

/// The folder `campaign` as a workbook of text cells, made by nothing of ours.
fn save_workbook(scratch: &Scratch, name: &str, edit: impl FnOnce(&mut Workbook)) {
    let mut book = Workbook::new();
    for file in scratch.list("campaign") {
        let page = book.add_worksheet().set_name(file.trim_end_matches(".csv")).unwrap();
        page.write_row_matrix(0, 0, rows_of(scratch, &format!("campaign/{file}"))).unwrap();
    }
    edit(&mut book);
    scratch.write(name, book.save_to_buffer().unwrap());
}

/// Each sheet's rows, as their filled cells by header.
#[derive(Clone, Debug, PartialEq)]
struct Game(BTreeMap<String, Vec<BTreeMap<String, String>>>);

impl Game {
    /// As the program understands a campaign: every value in its one proper spelling.
    fn of(scratch: &Scratch, campaign: &str) -> Self {
        std::fs::remove_dir_all(scratch.path("understood")).ok();
        scratch.ok(&["convert", campaign, "understood"]);
        Self::in_folder(scratch, "understood")
    }

    fn in_folder(scratch: &Scratch, folder: &str) -> Self {
        let table = |file: String| {
            let mut rows = rows_of(scratch, &format!("{folder}/{file}"));
            // A title fills only one cell.
            rows.retain(|row| row.iter().filter(|cell| !cell.is_empty()).count() > 1);
            let by_header = |row: &Vec<String>| {
                rows[0]
                    .iter()
                    .cloned()
                    .zip(row.iter().cloned())
                    .filter(|(_, cell)| !cell.is_empty())
                    .collect()
            };
            (file.trim_end_matches(".csv").to_owned(), rows.iter().skip(1).map(by_header).collect())
        };
        Self(scratch.list(folder).into_iter().map(table).collect())
    }

    /// The cell under `column` in the first row whose `key` column holds `name`.
    fn cell(&self, sheet: &str, (key, name): (&str, &str), column: &str) -> &str {
        let row = self.0[sheet].iter().find(|row| row.get(key).is_some_and(|cell| cell == name));
        row.unwrap_or_else(|| panic!("no {name} on {sheet}")).get(column).map_or("", String::as_str)
    }

    /// Names the first row that differs, where `assert_eq!` would print two whole campaigns.
    #[track_caller]
    fn assert_is(&self, expected: &Self, what: &str) {
        assert!(self.0.keys().eq(expected.0.keys()), "{what}: {:?}", self.0.keys());
        for (sheet, rows) in &expected.0 {
            self.0[sheet]
                .iter()
                .zip(rows)
                .for_each(|(row, expected)| assert_eq!(row, expected, "{what}: {sheet}"));
            assert_eq!(self.0[sheet].len(), rows.len(), "{what}: the rows of {sheet}");
        }
    }
}

struct Problem {
    code: String,
    /// "Orders!B7".
    place: String,
    /// With its help.
    words: String,
}

/// The exit status, and the problems of one severity.
fn problems(scratch: &Scratch, arguments: &[&str], severity: &str) -> (i32, Vec<Problem>) {
    let (status, document) = scratch.json(arguments);
    let text = |problem: &Value, fields: &[&str], link| {
        fields.iter().filter_map(|field| problem[field].as_str()).collect::<Vec<_>>().join(link)
    };
    let listed =
        document["problems"].as_array().unwrap().iter().filter(|problem| problem["severity"] == severity);
    let read = |problem| Problem {
        code: text(problem, &["code"], ""),
        place: text(problem, &["sheet", "cell"], "!"),
        words: text(problem, &["message", "help"], "\n"),
    };
    (status, listed.map(read).collect())
}

/// The one error of a command that must fail.
#[track_caller]
fn only_error(scratch: &Scratch, arguments: &[&str]) -> Problem {
    let (status, mut errors) = problems(scratch, arguments, "error");
    let words: Vec<_> = errors.iter().map(|error| (&error.place, &error.words)).collect();
    assert!(status == 1 && errors.len() == 1, "{arguments:?} gave {status} and {words:#?}");
    errors.remove(0)
}

/// The words of the one warning for what can't be carried, from a command that must succeed.
#[track_caller]
fn not_carried(scratch: &Scratch, arguments: &[&str]) -> Option<String> {
    let (status, mut warnings) = problems(scratch, arguments, "warning");
    warnings.retain(|warning| warning.code == "not-carried");
    assert!(status == 0 && warnings.len() <= 1, "{}", scratch.run(arguments).errors);
    warnings.pop().map(|warning| warning.words)
}

/// Runs a step of `referee.py`, which works on files with openpyxl.
#[track_caller]
fn referee(scratch: &Scratch, arguments: &[&str]) {
    scratch.python("files/referee.py", arguments);
}

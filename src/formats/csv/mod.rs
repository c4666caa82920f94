//! Reads and writes a campaign as a folder with one CSV file per sheet.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use csv::{ReaderBuilder, StringRecord, WriterBuilder};

use super::disk::{bytes_of, paths_in};
use super::grid::{Grid, MOST_ROWS, MOST_TITLE_ROWS, MOST_UNPACKED_BYTES, Row, Sheet, Value};
use super::{FileFault, text};
use crate::base::{Address, Problem, normalise, tidy};

/// Text that begins with one of these characters is written after a `'`, so that it can't be a formula.
const GUARDED: [char; 7] = ['=', '+', '-', '@', '\'', '\t', '\r'];

const ERRORS: [&str; 8] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];

/// Whether a spreadsheet would take the text for a formula or an error value.
fn needs_guard(text: &str) -> bool {
    text.starts_with(GUARDED) || ERRORS.contains(&text)
}

fn stem(path: &Path) -> String {
    tidy(&path.file_stem().unwrap_or_default().to_string_lossy())
}

/// A sheet that the caller expects. Its headers tell which separator its file uses.
pub struct ExpectedSheet {
    pub name: &'static str,
    pub headers: Vec<&'static str>,
}

/// Reads every CSV file in a folder. The expected sheets come first, in the order that is given.
pub fn read_folder(folder: &Path, expected: &[ExpectedSheet]) -> Result<Grid, Problem> {
    let mut paths = paths_in(folder, "csv").map_err(|error| FileFault::Io(error).about(folder.display()))?;
    let table = |path: &Path| {
        let name = normalise(&stem(path).replace(['_', '-'], " "));
        expected.iter().position(|sheet| normalise(sheet.name) == name)
    };
    paths.sort_by_cached_key(|path| (table(path).unwrap_or(usize::MAX), normalise(&stem(path))));
    let size: u64 = paths.iter().filter_map(|path| fs::metadata(path).ok()).map(|file| file.len()).sum();
    if paths.is_empty() {
        return Err(FileFault::NoSheetsInFolder.about(folder.display()));
    } else if size > MOST_UNPACKED_BYTES {
        return Err(FileFault::UnpacksTooLarge.about(folder.display()));
    }

    let read = |path: &PathBuf| {
        let known = table(path).map(|index| &expected[index]);
        let name = known.map_or(stem(path), |known| known.name.into());
        let text = text::decode(&bytes_of(path)?).into_text();
        let sheet = text.and_then(|text| read_sheet(&name, &text, known));
        let sheet = sheet.map_err(|fault| fault.about(path.display()))?;
        Ok(Sheet { file: Some(path.display().to_string()), ..sheet })
    };
    let sheets = paths.iter().map(read).collect::<Result<_, Problem>>()?;
    Ok(Grid { file: folder.display().to_string(), sheets, ..Grid::default() })
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    builder.from_reader(text.as_bytes()).into_records()
}

fn known_headers(record: &StringRecord, known: Option<&ExpectedSheet>) -> usize {
    let Some(known) = known else { return 0 };
    let is_known =
        |field: &&str| known.headers.iter().any(|header| header.eq_ignore_ascii_case(&tidy(field)));
    record.iter().filter(is_known).count()
}

/// Guesses the separator: the one that finds the most known headers, or else gives the most rows of equal length.
fn separator(text: &str, known: Option<&ExpectedSheet>) -> u8 {
    let score = |&separator: &u8| {
        let sample: Vec<StringRecord> = records(text, separator).take(MOST_TITLE_ROWS).flatten().collect();
        let alike = |record: &StringRecord| {
            sample.iter().filter(|other| other.len() == record.len() && other.len() > 1).count()
        };
        (sample.iter().map(|record| known_headers(record, known)).max(), sample.iter().map(alike).max())
    };
    [b'\t', b';', b','].into_iter().max_by_key(score).unwrap_or(b',')
}

/// Returns the separator that a first line like `sep=;` states, and the text after that line, which Excel hides.
fn stated_separator(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    match first.trim_matches('"').as_bytes() {
        [word @ .., separator] if word.eq_ignore_ascii_case(b"sep=") => Some((*separator, rest)),
        _ => None,
    }
}

pub fn read_sheet(name: &str, text: &str, known: Option<&ExpectedSheet>) -> Result<Sheet, FileFault> {
    // This marker is added as a last line. If it is not read back by itself, an unclosed quote has swallowed it.
    const END: &str = "\u{1}";
    let (separator, text) = stated_separator(text).unwrap_or_else(|| (separator(text, known), text));
    let text = format!("{text}\n{END}");
    let is_filled = |record: &StringRecord| record.iter().any(|field| !field.is_empty());
    if records(&text, separator).flatten().filter(is_filled).nth(MOST_ROWS + 1).is_some() {
        return Err(FileFault::TooManyRows(name.into()));
    }

    let mut sheet = Sheet { may_have_decimal_commas: separator == b';', ..Sheet::new(name) };
    // A row that is longer than the header shows that a separator was meant as part of a number or a sentence.
    let first_rows = records(&text, separator).take(MOST_TITLE_ROWS).flatten().enumerate();
    let scored =
        first_rows.map(|(index, record)| (Reverse(known_headers(&record, known)), index, record.len()));
    let header = scored.min().filter(|(known, ..)| known.0 > 0);
    let mut row = 0;
    let mut last_cell = Address::default();
    for (index, record) in records(&text, separator).enumerate() {
        let record = record?;
        let width = header.filter(|&(_, header, _)| index > header).map_or(usize::MAX, |(.., width)| width);
        if record.iter().eq([END]) {
            return Ok(sheet);
        }
        // The csv crate skips empty lines, but a spreadsheet counts them as rows.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        row += text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        for (column, field) in record.iter().enumerate().filter(|(_, field)| !field.is_empty()) {
            last_cell = Address::checked(row, column).ok_or(FileFault::Damaged)?;
            if column >= width && !field.trim().is_empty() && !field.ends_with(END) {
                return Err(FileFault::RowTooLong(name.into(), last_cell));
            }
            sheet.cell_mut(last_cell).value = value(field, sheet.may_have_decimal_commas);
        }
        row += 1;
    }
    Err(FileFault::UnclosedQuote(name.into(), last_cell))
}

/// Converts a field to a value. A field is a number only if it would be written back alike, so `0304` stays text.
fn value(field: &str, may_have_decimal_commas: bool) -> Value {
    let is_plain = |number: &f64| number.is_finite() && Value::Number(*number).shown() == field;
    let could_group_thousands = may_have_decimal_commas && field.contains('.');
    if let Some(text) = field.strip_prefix('\'').filter(|text| needs_guard(text)) {
        return Value::text(text);
    }
    match field.parse() {
        Ok(number) if !could_group_thousands && is_plain(&number) => Value::Number(number),
        _ if ERRORS.contains(&field) => Value::Error(field.into()),
        _ => Value::text(field),
    }
}

/// Returns each sheet's file name and contents. The contents are UTF-8, with a byte order mark to tell Excel so.
pub fn csv_files(grid: &Grid) -> Vec<(String, Vec<u8>)> {
    let mut taken = HashSet::new();
    let mut file_name = |sheet: &Sheet| {
        let stem = file_stem(&sheet.name);
        let mut names = (1..)
            .map(|number| if number == 1 { format!("{stem}.csv") } else { format!("{stem} ({number}).csv") });
        names.find(|name| taken.insert(normalise(name))).unwrap_or_default()
    };
    grid.sheets.iter().map(|sheet| (file_name(sheet), sheet_bytes(sheet))).collect()
}

/// Turns a sheet's name into a file stem that Windows allows and that does not mark the file as hidden.
fn file_stem(sheet: &str) -> String {
    let stem = tidy(sheet).replace(['<', '>', '"', '|', '/', '\\', ':', '?', '*'], "_");
    let device = stem.split('.').next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device =
        ["con", "prn", "aux", "nul", "com", "lpt"].iter().any(|name| device.eq_ignore_ascii_case(name));
    if is_device || stem.is_empty() || stem.starts_with(['.', '~']) { format!("_{stem}") } else { stem }
}

fn sheet_bytes(sheet: &Sheet) -> Vec<u8> {
    let field = |value: &Value| match value {
        Value::Text(text) if needs_guard(text) => format!("'{text}"),
        value => value.shown(),
    };
    let is_shown = |value: &Value| !matches!(value, Value::Empty | Value::Uncalculated);
    let width = |row: &Row| {
        row.cells.iter().rev().find(|cell| is_shown(&cell.value)).map_or(0, |cell| cell.column + 1)
    };
    let widest = sheet.rows.iter().map(width).max().unwrap_or(0);
    let mut bytes = Vec::from("\u{feff}");
    let mut next = 0;
    for (index, row) in sheet.rows.iter().filter(|row| width(row) > 0).enumerate() {
        // The header must be as long as any row, but a stray cell far out shouldn't lengthen every row.
        let length = if index < MOST_TITLE_ROWS || widest < 256 { widest } else { width(row) };
        bytes.extend(std::iter::repeat_n(b'\n', (row.number - next) as usize));
        next = row.number + 1;
        let mut writer = WriterBuilder::new().buffer_capacity(256).from_writer(&mut bytes);
        writer
            .write_record((0..length).map(|column| field(row.value(column))))
            .expect("writing to memory can't fail");
    }
    bytes
}

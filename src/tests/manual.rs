//! Generates the parts of the manual that come from the templates and the table declarations.

use std::fs;

use super::repository::{assert_current, in_repository};
use crate::base::{Code, Format, Word, joined};
use crate::formats::grid::Row;
use crate::game::turn::tests::w_odds;
use crate::tables::schema::defaults::{self, DefaultValue};
use crate::tables::schema::tables::{self, CAMPAIGN_SETTINGS};
use crate::tables::schema::{Audience, Choices, Column, Need, TabGroup, TableSchema};

fn page(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap()
}

/// Regenerates the text between each `<!-- generated: NAME -->` and its `<!-- end -->`.
fn with_generated(page: &str, generate: impl Fn(&str) -> String) -> String {
    const START: &str = "<!-- generated: ";
    let mut parts = page.split(START);
    let opening = parts.next().unwrap().to_owned();
    parts.fold(opening, |page, part| {
        let (name, _) = part.split_once(" -->").unwrap();
        let (_, rest) = part.split_once("<!-- end -->").unwrap();
        format!("{page}{START}{name} -->\n{}<!-- end -->{rest}", generate(name))
    })
}

fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
    let rows: Vec<_> = rows.into_iter().collect();
    let rule = format!("|{}\n", "---|".repeat(rows[0].len()));
    line(&rows[0]) + &rule + &rows[1..].iter().map(|row| line(row)).collect::<String>()
}

/// Sets out a template as a table. "Terrain, Resource" asks for Terrain's first column and its Resource columns.
fn default_table(name: &str) -> String {
    let (name, start) = name.split_once(", ").unwrap_or((name, ""));
    let sheet = defaults::sheets(Format::NEWEST).find(|&(sheet, _)| sheet == name).unwrap().1();
    let is_shown = |header: String| {
        header.starts_with(start) && !["Description", "Good text", "Bad text"].contains(&&*header)
    };
    let headers = sheet.rows[0].cells.iter().filter(|cell| cell.column == 0 || is_shown(cell.value.shown()));
    let columns: Vec<u16> = headers.map(|cell| cell.column).collect();
    let prefix = format!("{start} ");
    let shown = |row: &Row, column| row.value(column).shown().trim_start_matches(&prefix).to_owned();
    table(sheet.rows.iter().map(|row| columns.iter().map(|&column| shown(row, column)).collect()))
}

#[test]
fn the_rules_page_gives_every_default_as_the_templates_do() {
    let mut rules = with_generated(&page("docs/rules.md"), |name| match name {
        "Duels" => table(w_odds::duels()),
        "Odds" => table(w_odds::invaders_odds()),
        name => default_table(name),
    });
    for DefaultValue { setting, value, .. } in defaults::values(Format::NEWEST) {
        let mention = format!("`{setting}` (");
        let (before, after) =
            rules.split_once(&mention).unwrap_or_else(|| panic!("{setting} is not explained"));
        assert!(!after.contains(&mention), "{setting} has its value given twice");
        rules = format!("{before}{mention}{value}{}", &after[after.find(')').unwrap()..]);
    }
    assert_current("docs/rules.md", rules);
}

fn columns(first_header: &str, columns: &[Column]) -> String {
    let described = |column: &Column| {
        let name = match column.need {
            Need::Required | Need::Header => format!("**{}**", column.name),
            Need::Optional | Need::Derived => column.name.into(),
        };
        let choices = match &column.kind.choices {
            Choices::Any => String::new(),
            Choices::Words(words) => joined(words, "or"),
            Choices::SuggestedWords(words) => format!("{}, or another", words.join(", ")),
            Choices::Column(sheet, column) => format!("{column} on {sheet}"),
            Choices::SuggestedColumn(sheet, column) => format!("{column} on {sheet}, or another"),
        };
        let seen_by = match column.audience {
            Audience::Referee => "",
            Audience::Witness => "as play reveals it",
            Audience::Owner => "its player",
            Audience::Rulers => "realms",
            Audience::Directors => "corporations",
            Audience::Everyone => "all",
        };
        vec![name, column.note.into(), choices, seen_by.into()]
    };
    // A run of numbered columns, such as the faces of a die, takes one line.
    let runs = columns.chunk_by(|one, next| one.note == next.note).map(|run| {
        let mut row = described(&run[0]);
        row[0].extend(run[1..].last().map(|last| format!(" to {}", last.name)));
        row
    });
    table([[first_header, "Holds", "Choices", "Seen by"].map(String::from).into()].into_iter().chain(runs))
}

fn sheets(group: &str) -> String {
    let group = match group {
        "entries" => TabGroup::Entry,
        "state" => TabGroup::State,
        "rules" => TabGroup::Rules,
        _ => TabGroup::Record,
    };
    let sheet = |schema: &TableSchema| {
        let settings = (schema.sheet == CAMPAIGN_SETTINGS.sheet)
            .then(|| format!("\nIts rows:\n\n{}", columns("Setting", &CAMPAIGN_SETTINGS.schema().columns)));
        format!(
            "### {}\n\n{}{}\n",
            schema.sheet,
            columns("Column", &schema.columns),
            settings.unwrap_or_default()
        )
    };
    tables::ALL.iter().filter(|schema| schema.group == group).map(sheet).collect()
}

#[test]
fn the_workbook_reference_follows_the_table_declarations() {
    assert_current("docs/workbook.md", with_generated(&page("docs/workbook.md"), sheets));
}

#[test]
fn the_files_page_lists_the_names_that_each_format_takes() {
    let names = |number: &str| {
        let format =
            Format::numbered(number.trim_start_matches("names of format ").parse().unwrap()).unwrap();
        let new_in = |schema: &TableSchema| {
            let new = schema.columns.iter().filter(|column| column.since == format);
            vec![schema.sheet.into(), new.map(|column| column.name).collect::<Vec<_>>().join(", ")]
        };
        let new = tables::ALL.iter().filter(|schema| schema.since == format);
        let sheets = vec!["The tabs".into(), new.map(|schema| schema.sheet).collect::<Vec<_>>().join(", ")];
        let old = tables::ALL.iter().filter(|schema| schema.since < format);
        let rows = [sheets].into_iter().chain(old.chain([&tables::SETTINGS[0]]).map(new_in));
        table([vec!["On".into(), "Names".into()]].into_iter().chain(rows.filter(|row| !row[1].is_empty())))
    };
    assert_current("docs/files.md", with_generated(&page("docs/files.md"), names));
}

/// This test checks only the headings. The tests that run the binary make docs/problems.md from the reproducers.
#[test]
fn every_problem_code_has_an_entry_and_so_a_reproducer() {
    let problems = page("docs/problems.md");
    let entries: Vec<&str> = problems.lines().filter_map(|line| line.strip_prefix("### ")).collect();
    assert_eq!(entries, Code::words());
}

#[test]
fn the_rules_page_lists_every_numbered_case_of_war() {
    let rules = page("docs/rules.md");
    let tests = page("src/game/turn/tests/w_cases.rs");
    let listed = rules.split_once("### Cases").unwrap().1.split("\n## ").next().unwrap().lines();
    let listed: Vec<u8> = listed.filter_map(|line| line.split('|').nth(1)?.trim().parse().ok()).collect();
    let tested: Vec<u8> = tests.split("fn case_").skip(1).map(|rest| rest[..2].parse().unwrap()).collect();
    assert_eq!((listed.len(), listed), (22, tested));
}

//! Gathers what a command has to say, and prints it as text or as JSON.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::terminal::{self, BOLD, DIM, ERROR, WARNING};
use crate::base::{Format, Problem, count};
use crate::formats::WrittenFiles;
use crate::game::campaign::CampaignData;
use crate::referee::commands::Findings;
use crate::referee::next_command::NextCommand;

#[derive(Default)]
pub struct Outcome {
    pub found: Findings,
    /// Whether the written files are only counted and not listed, because there are so many.
    pub is_brief: bool,
    pub paragraphs: Vec<String>,
    pub fields: Map<String, Value>,
}

#[derive(Serialize)]
struct ProblemJson<'a> {
    severity: String,
    code: &'a str,
    file: Option<&'a str>,
    sheet: Option<&'a str>,
    cell: Option<String>,
    message: &'a str,
    help: Option<&'a str>,
}

impl Outcome {
    pub fn say(&mut self, paragraph: impl Into<String>) {
        self.paragraphs.push(paragraph.into());
    }

    pub fn field(&mut self, name: &str, value: impl Serialize) {
        self.fields.insert(name.into(), json!(value));
    }

    /// Adds the campaign's name and month to the JSON.
    pub fn name_month(&mut self, campaign: &CampaignData) {
        self.field("campaign", &*campaign.name);
        self.field("month", campaign.state.month.to_string());
    }

    /// Says that the campaign has been upgraded, if it was read in an older format than the one that was written.
    pub fn tell_of_upgrade(&mut self, from: Format) {
        if from == Format::NEWEST {
            return;
        }
        let fog =
            if from == Format::One { "\nPlayers now see far places only as they last saw them." } else { "" };
        let [from, to] = [from, Format::NEWEST].map(Format::number);
        self.say(format!(
            "The new copy is in format {to}, which older releases can't open. The campaign plays on by the rules\n\
             that it had. To take any rule from today's defaults, change Defaults to {to} on the Campaign sheet,\n\
             and then blank that value on the Rules sheet, or delete that rule sheet.{fog}"
        ));
        self.field("upgraded", json!({ "from": from, "to": to }));
    }

    /// Adds items to a list in the JSON, and makes the list if it is missing.
    pub fn list(&mut self, name: &str, items: impl IntoIterator<Item = Value>) {
        if let Value::Array(list) = self.fields.entry(name).or_insert(json!([])) {
            list.extend(items);
        }
    }

    /// Records a failure. The results are dropped, since nothing came of them, but written files are still listed.
    pub fn fail(&mut self, problems: Vec<Problem>) {
        let known: HashSet<String> = self.found.problems.iter().map(Problem::to_string).collect();
        self.found
            .problems
            .extend(problems.into_iter().filter(|problem| !known.contains(&problem.to_string())));
        let Findings { problems, written, .. } = std::mem::take(self).found;
        self.found = Findings { problems, written, has_failed: true, next: None };
    }

    pub fn print(&self, as_json: bool) -> io::Result<()> {
        if as_json {
            return writeln!(io::stdout(), "{}", terminal::printable_json(&format!("{:#}", self.json())));
        }
        let mut errors = io::BufWriter::new(anstream::stderr());
        self.print_problems(&mut errors)?;
        errors.flush()?;
        let paragraphs = self
            .paragraphs
            .iter()
            .cloned()
            .chain([self.files()])
            .chain(self.found.next.iter().map(next_in_words))
            .filter(|paragraph| !paragraph.is_empty());
        let text = paragraphs.collect::<Vec<_>>().join("\n\n");
        if text.is_empty() { Ok(()) } else { writeln!(anstream::stdout(), "{text}") }
    }

    fn files(&self) -> String {
        let WrittenFiles { paths, replaced, .. } = &self.found.written;
        if self.is_brief && !replaced.is_empty() {
            return format!(
                "Wrote {}. The old ones are in replaced/.",
                count(paths.len() as i64, "file", "files")
            );
        }
        let shown = |path: &Path| terminal::printable(&path.to_string_lossy());
        let written = paths.iter().map(|path| format!("Wrote {BOLD}{}{BOLD:#}", shown(path)));
        let replaced = replaced
            .iter()
            .map(|(path, kept)| format!("Replaced {}; the old one is {}", shown(path), shown(kept)));
        written.chain(replaced).collect::<Vec<_>>().join("\n")
    }

    fn print_problems(&self, out: &mut impl Write) -> io::Result<()> {
        for problem in &self.found.problems {
            let style = if problem.is_error() { ERROR } else { WARNING };
            let place = problem.file().map(|_| format!("{}: ", problem.place)).unwrap_or_default();
            let (place, message) = (terminal::printable(&place), terminal::printable(problem.message()));
            writeln!(out, "{style}{}{style:#}: {BOLD}{place}{BOLD:#}{message}", problem.severity())?;
            if let Some(help) = problem.help() {
                writeln!(out, "  {DIM}help:{DIM:#} {}", terminal::printable(help))?;
            }
        }
        match self.found.problems.iter().filter(|problem| problem.is_error()).count() as i64 {
            0 if self.found.problems.is_empty() => Ok(()),
            0 => writeln!(out),
            _ if !self.paragraphs.is_empty() || !self.found.written.paths.is_empty() => writeln!(out),
            1 => Ok(()),
            errors => writeln!(out, "\n{} in all. Nothing was written.", count(errors, "fault", "faults")),
        }
    }

    fn json(&self) -> Value {
        let problems = self.found.problems.iter().map(|problem| ProblemJson {
            severity: problem.severity().to_string(),
            code: problem.code(),
            file: problem.file(),
            sheet: problem.sheet(),
            cell: problem.cell(),
            message: problem.message(),
            help: problem.help(),
        });
        let replaced =
            self.found.written.replaced.iter().map(
                |(path, kept)| json!({ "file": path.to_string_lossy(), "kept": kept.to_string_lossy() }),
            );
        let mut document = self.fields.clone();
        for (name, paths) in
            [("written", &self.found.written.paths), ("archived", &self.found.written.archived)]
        {
            document.insert(name.into(), paths.iter().map(|path| json!(path.to_string_lossy())).collect());
        }
        document.extend(self.found.next.iter().map(|next| ("next".into(), json!(next.command()))));
        document.insert("replaced".into(), replaced.collect());
        document.insert("problems".into(), problems.map(|problem| json!(problem)).collect());
        document.into()
    }
}

fn next_in_words(next: &NextCommand) -> String {
    let command = terminal::printable(&next.command());
    format!("{}\nNext: {BOLD}{command}{BOLD:#}", terminal::printable(&next.advice)).trim_start().into()
}

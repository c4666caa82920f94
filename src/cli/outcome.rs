//! Gathers what a command has to say, and prints it as text or as JSON.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::terminal::{self, BOLD, DIM, ERROR, WARNING};
use crate::base::{Format, Problem, count};
use crate::formats::WrittenFiles;
use crate::game::campaign::CampaignData;
use crate::referee::commands::Findings;
use crate::referee::gate::HoldReason;
use crate::referee::next_command::NextCommand;

#[derive(Default)]
pub struct Outcome {
    pub found: Findings,
    /// Whether the written files are only counted and not listed, because there are so many.
    pub is_brief: bool,
    /// One line that stands for all the files that were written, in place of a list.
    pub files_in_words: Option<String>,
    pub paragraphs: Vec<String>,
    pub fields: Map<String, Value>,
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

    pub fn list_reasons(&mut self, name: &str, reasons: &[HoldReason]) {
        self.list(name, reasons.iter().map(|it| json!({ "code": it.code(), "message": it.to_string() })));
    }

    /// Records a failure. The results are dropped, since nothing came of them, but written files are still listed.
    pub fn fail(&mut self, problems: Vec<Problem>) {
        let Findings { problems: mut all, written, .. } = std::mem::take(self).found;
        let known: HashSet<String> = all.iter().map(Problem::to_string).collect();
        all.extend(problems.into_iter().filter(|problem| !known.contains(&problem.to_string())));
        self.found = Findings { problems: all, written, has_failed: true, next: None };
    }

    pub fn print(&self, as_json: bool) -> io::Result<()> {
        if as_json {
            return writeln!(io::stdout(), "{}", terminal::printable_json(&format!("{:#}", self.json())));
        }
        let mut errors = io::BufWriter::new(anstream::stderr());
        self.print_problems(&mut errors)?;
        errors.flush()?;
        let ending = [self.files()].into_iter().chain(self.found.next.iter().map(next_in_words));
        let paragraphs = self.paragraphs.iter().cloned().chain(ending).filter(|it| !it.is_empty());
        let text = paragraphs.collect::<Vec<_>>().join("\n\n");
        if text.is_empty() { Ok(()) } else { writeln!(anstream::stdout(), "{text}") }
    }

    fn files(&self) -> String {
        let WrittenFiles { paths, replaced, .. } = &self.found.written;
        if let Some(line) = &self.files_in_words {
            return line.clone();
        } else if self.is_brief && !replaced.is_empty() {
            let files = count(paths.len() as i64, "file", "files");
            return format!("Wrote {files}. The old ones are in replaced/.");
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
            let [place, message] = [&place, problem.message()].map(terminal::printable);
            writeln!(out, "{style}{}{style:#}: {BOLD}{place}{BOLD:#}{message}", problem.severity())?;
            if let Some(help) = problem.help() {
                writeln!(out, "  {DIM}help:{DIM:#} {}", terminal::printable(help))?;
            }
        }
        let unlisted: usize = self.found.problems.iter().map(|problem| problem.facts.unlisted).sum();
        match (self.found.problems.iter().filter(|problem| problem.is_error()).count() + unlisted) as i64 {
            0 if self.found.problems.is_empty() => Ok(()),
            0 => writeln!(out),
            _ if !self.paragraphs.is_empty() || !self.found.written.paths.is_empty() => writeln!(out),
            1 => Ok(()),
            errors => writeln!(out, "\n{} in all. Nothing was written.", count(errors, "fault", "faults")),
        }
    }

    fn json(&self) -> Value {
        let Findings { problems, written, next, .. } = &self.found;
        let problems = problems.iter().map(|problem| {
            json!({
                "severity": problem.severity().to_string(),
                "code": problem.code(),
                "file": problem.file(),
                "sheet": problem.sheet(),
                "cell": problem.cell(),
                "line": problem.line(),
                "message": problem.message(),
                "help": problem.help(),
            })
        });
        let text = |path: &PathBuf| json!(path.to_string_lossy());
        let replaced =
            written.replaced.iter().map(|(it, kept)| json!({ "file": text(it), "kept": text(kept) }));
        let mut document = self.fields.clone();
        document.insert("written".into(), written.paths.iter().map(text).collect());
        document.insert("archived".into(), written.archived.iter().map(text).collect());
        document.extend(next.iter().map(|next| ("next".into(), json!(next.command()))));
        document.insert("replaced".into(), replaced.collect());
        document.insert("problems".into(), problems.collect());
        document.into()
    }
}

fn next_in_words(next: &NextCommand) -> String {
    let command = terminal::printable(&next.command());
    format!("{}\nNext: {BOLD}{command}{BOLD:#}", terminal::printable(&next.advice)).trim_start().into()
}

//! Runs commands for the menu, and opens files for the referee.

use std::ffi::OsString;
use std::path::Path;

use clap::Parser;

use crate::cli::ask;
use crate::cli::commands::Cli;
use crate::cli::outcome::Outcome;
use crate::cli::terminal::printable;

pub fn parse(words: impl IntoIterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let mut arguments = Cli::try_parse_from(["hexreeve".into()].into_iter().chain(words))?;
    arguments.is_from_menu = true;
    Ok(arguments)
}

/// Runs a command and prints its outcome, except for the next command, which the menu offers instead.
pub fn carry_out(words: impl IntoIterator<Item = OsString>) -> Option<Outcome> {
    let outcome = parse(words).and_then(|mut arguments| arguments.carry_out());
    let mut outcome = outcome.inspect_err(|usage| drop(usage.print())).ok()?;
    let next = outcome.found.next.take();
    outcome.print(false).ok();
    outcome.found.next = next;
    Some(outcome)
}

/// Runs a command on the campaign in a folder. `after` are the arguments that follow the campaign.
pub fn command(folder: &Path, words: &[&str], options: &[String], after: &[&str]) -> Option<Outcome> {
    let before = words.iter().copied().chain(options.iter().map(String::as_str)).chain(["--"]);
    let after = after.iter().map(OsString::from);
    carry_out(before.map(OsString::from).chain([as_argument(folder)]).chain(after))
}

pub fn has_worked(outcome: Option<Outcome>) -> bool {
    outcome.is_some_and(|outcome| !outcome.found.has_failed)
}

pub fn as_argument(folder: &Path) -> OsString {
    if folder.as_os_str().is_empty() { ".".into() } else { folder.into() }
}

/// Opens a file or a folder in the program that the system has for it, and adds `advice` if that works.
pub fn open(path: &Path, advice: &str) {
    let absolute = std::path::absolute(path).unwrap_or(path.into());
    ask::tell(&printable(&match path.exists().then(|| opener::open(&absolute)) {
        Some(Ok(())) => format!("Opening {}. {advice}", absolute.display()),
        Some(Err(_)) => format!("It can't be opened from here. It is {}", absolute.display()),
        None => "There is none yet.".into(),
    }));
}

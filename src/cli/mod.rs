//! The command line: each command's arguments and what it prints, and the menu.
//!
//! It imports every other room. Any logic that the library or a second command needs belongs in `referee`.

mod ask;
mod book;
mod check;
mod collect;
mod commands;
mod convert;
mod differences;
mod events;
mod forecast;
mod join;
mod leave;
mod mail;
mod menu;
mod new;
mod options;
mod outcome;
mod packets;
mod players;
mod progress;
mod redo;
mod rename;
mod schedule;
mod status;
mod summary;
mod terminal;
mod turn;
mod verify;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

use commands::Cli;

/// Runs the `hexreeve` command on the process's arguments.
///
/// The exit code is 0 when done, 1 if the input has errors or an output could not be written,
/// and 2 for wrong usage.
pub fn run() -> ExitCode {
    if let Some(menu) = menu::Menu::if_wanted() {
        menu.show();
        return ExitCode::SUCCESS;
    }
    // Windows' shells leave wildcards to the program. Only `--orders` takes one, and a name or a seed may hold a `*`.
    let takes_returns = std::env::args_os().any(|word| word == "--orders");
    let arguments = if takes_returns { Cli::try_parse_from(wild::args_os()) } else { Cli::try_parse() };
    let (is_json, outcome) = match arguments.and_then(|mut it| Ok((it.json, it.carry_out()?))) {
        Ok(done) => done,
        // clap reports `--help` and `--version` this way too.
        Err(usage) => {
            usage.print().ok();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    // A closed pipe only means that the reader has seen enough.
    if let Some(error) = outcome.print(is_json).err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        writeln!(io::stderr(), "error: the results can't be printed: {error}").ok();
        return ExitCode::FAILURE;
    }
    if outcome.found.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

//! The command line: arguments, one file per command, and what they print.

mod check;
mod collect;
mod convert;
mod correspondence;
mod forecast;
mod new;
mod options;
mod outcome;
mod players;
mod terminal;
mod turn;
mod verify;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use outcome::Outcome;

/// Resolves a month of a play-by-email campaign that is kept in one workbook.
#[derive(Parser)]
#[command(
    name = "hexreeve",
    version,
    after_help = "To begin:  hexreeve new \"My Campaign\" --player Ada --player Bo"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document instead of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Write a new, playable campaign
    New(new::Arguments),
    /// List every fault and foresee the month, without rolling or writing anything
    Check(check::Arguments),
    /// Resolve the month and write the next, with a workbook and mail draft for each player
    Turn(turn::Arguments),
    /// Copy the players' returns into the campaign, to be read and ruled on before the turn
    Collect(collect::Arguments),
    /// Write each player's workbook and mail draft for the month as it stands
    Players(players::Arguments),
    /// Play many futures on standing orders, and show how they turn out
    Forecast(forecast::Arguments),
    /// Resolve a month again, and list what has been changed by hand since
    Verify(verify::Arguments),
    /// Turn a workbook into a folder of CSV files, or back
    Convert(convert::Arguments),
}

/// Runs the `hexreeve` command on the process's arguments.
///
/// The exit code is 0 when done, 1 if the input has errors or an output could not be written,
/// and 2 for wrong usage.
pub fn run() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(usage) => return wrong_usage(&usage),
    };
    let mut outcome = Outcome::default();
    let result = match arguments.command {
        Command::New(arguments) => match arguments.campaign() {
            Ok(campaign) => new::run(campaign, &arguments, &mut outcome),
            Err(usage) => return wrong_usage(&usage),
        },
        Command::Check(arguments) => check::run(&arguments, &mut outcome),
        Command::Turn(arguments) => turn::run(&arguments, &mut outcome),
        Command::Collect(arguments) => collect::run(&arguments, &mut outcome),
        Command::Players(arguments) => players::run(&arguments, &mut outcome),
        Command::Verify(arguments) => verify::run(&arguments, &mut outcome),
        Command::Forecast(arguments) => forecast::run(&arguments, &mut outcome),
        Command::Convert(arguments) => convert::run(&arguments, &mut outcome),
    };
    if let Err(problems) = result {
        outcome.fail(problems);
    }
    // A closed pipe only means that the reader has seen enough.
    if let Some(error) =
        outcome.print(arguments.json).err().filter(|error| error.kind() != ErrorKind::BrokenPipe)
    {
        writeln!(io::stderr(), "error: the results can't be printed ({})", error.kind()).ok();
        return ExitCode::FAILURE;
    }
    if outcome.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// clap reports `--help` and `--version` this way too.
fn wrong_usage(usage: &clap::Error) -> ExitCode {
    usage.print().ok();
    ExitCode::from(if usage.use_stderr() { 2 } else { 0 })
}

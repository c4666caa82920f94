//! Prints the tables of docs/performance.md, which gives the method. `cargo bench` prints them all, and
//! `cargo bench -- turns` the one of that name. It needs what `.ci/run` installs.

mod book;
mod campaigns;
mod commands;
mod lines;
mod mailbox;
mod maps;
mod measure;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/binary/support/servers.rs"]
mod servers;
mod turns;
mod war;

use std::env;
use std::error::Error;
use std::path::Path;
use std::process::Command;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A table's name, with the function that measures and prints it in a scratch folder.
type Table = (&'static str, fn(&Path) -> Outcome<()>);

const TABLES: [Table; 7] = [
    ("turns", turns::print),
    ("war", war::print),
    ("lines", |_| lines::print()),
    ("book", book::print),
    ("mailbox", mailbox::print),
    ("maps", maps::print),
    ("commands", commands::print),
];

const HEXREEVE: &str = env!("CARGO_BIN_EXE_hexreeve");

fn main() -> Outcome<()> {
    // The bare copy is this program run again, so that its memory is measured like the others'.
    if let [_, mode, from, to] = &env::args().collect::<Vec<_>>()[..]
        && mode == "copy"
    {
        return turns::copy_values(from, to);
    }
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let named: Vec<&Table> =
        TABLES.iter().filter(|(name, _)| env::args().any(|word| word == *name)).collect();
    let wanted = if named.is_empty() { TABLES.iter().collect() } else { named };
    wanted.into_iter().try_for_each(|(_, print)| print(folder))
}

fn command<const N: usize>(program: impl AsRef<Path>, arguments: [&str; N]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(arguments);
    command
}

//! Prints the speed of `turn`, `forecast`, `fetch`, `new --map`, `book` and the reading of lines beside their baselines:
//! `cargo bench`. It needs what `.ci/run` installs. docs/performance.md gives the method.

mod book;
mod campaigns;
mod lines;
mod mailbox;
mod maps;
mod measure;
mod war;

use std::env;
use std::error::Error;
use std::path::Path;
use std::process::Command;

use calamine::{Data, Reader, Xlsx, open_workbook};
use rust_xlsxwriter::Workbook;

use measure::{Cost, medians};

type Outcome<T> = Result<T, Box<dyn Error>>;

const OPENPYXL: &str = "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1]).save(sys.argv[2])";

fn main() -> Outcome<()> {
    // The bare copy is this program run again, so that its memory is measured like the others'.
    if let [_, mode, from, to] = &env::args().collect::<Vec<_>>()[..]
        && mode == "copy"
    {
        return copy_values(from, to);
    }
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    if env::args().any(|word| word == "maps") {
        return maps::print(folder);
    }
    if env::args().any(|word| word == "book") {
        return book::print(folder);
    }
    if env::args().any(|word| word == "lines") {
        return lines::print();
    }
    if env::args().any(|word| word == "war") {
        return war::print(folder);
    }
    let usual = campaigns::usual(folder)?;
    let (large, tenth) = (campaigns::large(folder, 1_000)?, campaigns::large(folder, 100)?);
    let hexreeve = |verb, campaign| command(env!("CARGO_BIN_EXE_hexreeve"), [verb, campaign, "--out", "out"]);

    let openpyxl = command("python3", ["-c", OPENPYXL, &usual, "out/copy.xlsx"]);
    let mut stewards = hexreeve("forecast", &usual);
    stewards.args(["--steward", "Builder"]);
    let [turn, forecast, stewards, openpyxl] =
        medians([hexreeve("turn", &usual), hexreeve("forecast", &usual), stewards, openpyxl], folder, 15)?;
    let copy = command(env::current_exe()?, ["copy", &large, "out/copy.xlsx"]);
    let [large, tenth, copy] =
        medians([hexreeve("turn", &large), hexreeve("turn", &tenth), copy], folder, 7)?;

    let mut months = hexreeve("turn", &usual);
    months.args(["--months", "120"]);
    let [months] = medians([months], folder, 3)?;

    println!("| Work | Takes | Baseline | Takes | Ratio | Aim |\n|---|--:|---|--:|--:|--:|");
    let time = |cost: Cost| (cost.seconds * 1e3, "ms");
    let memory = |cost: Cost| (cost.bytes / 1e6, "MB");
    for (work, (ours, unit), baseline, (theirs, _), aim) in [
        ("Usual `turn`", time(turn), "openpyxl", time(openpyxl), 0.12),
        ("Usual `forecast`", time(forecast), "openpyxl", time(openpyxl), 0.6),
        ("Usual `forecast --steward Builder`", time(stewards), "openpyxl", time(openpyxl), 4.0),
        ("Usual `turn --months 120`, memory", memory(months), "one month", memory(turn), 1.5),
        ("Large `turn`, time", time(large), "bare copy", time(copy), 1.0),
        ("Large `turn`, memory", memory(large), "bare copy", memory(copy), 1.0),
        ("Large `turn`, time", time(large), "a tenth of it", time(tenth), 12.0),
        ("Large `turn`, memory", memory(large), "a tenth of it", memory(tenth), 12.0),
    ] {
        let ratio = ours / theirs;
        println!("| {work} | {ours:.0} {unit} | {baseline} | {theirs:.0} {unit} | {ratio:.2}× | {aim}× |");
    }
    if env::args().any(|word| word == "turns") {
        return Ok(());
    }
    war::print(folder)?;
    lines::print()?;
    book::print(folder)?;
    mailbox::print(folder)?;
    maps::print(folder)
}

fn command<const N: usize>(program: impl AsRef<Path>, arguments: [&str; N]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(arguments);
    command
}

/// Each library used in its plainest way, with no formats and no game.
fn copy_values(from: &str, to: &str) -> Outcome<()> {
    let (mut source, mut copy) = (open_workbook::<Xlsx<_>, _>(from)?, Workbook::new());
    for name in source.sheet_names() {
        let (cells, page) = (source.worksheet_range(&name)?, copy.add_worksheet().set_name(&name)?);
        let (top, left) = cells.start().unwrap_or_default();
        for (row, column, value) in cells.used_cells() {
            let (row, column) = (top + u32::try_from(row)?, u16::try_from(left as usize + column)?);
            match value {
                Data::Float(number) => page.write_number(row, column, *number)?,
                Data::String(text) => page.write_string(row, column, text)?,
                other => page.write_string(row, column, other.to_string())?,
            };
        }
    }
    Ok(copy.save(to)?)
}

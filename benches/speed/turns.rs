//! The usual and the large `turn` and `forecast`, beside their baselines: `cargo bench -- turns`.

use std::path::Path;
use std::{env, fs, io};

use calamine::{Data, Reader, Xlsx, open_workbook};
use rust_xlsxwriter::Workbook;

use crate::measure::{Cost, medians};
use crate::{HEXREEVE, Outcome, campaigns, command};

const OPENPYXL: &str = "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1]).save(sys.argv[2])";

/// The usual workbook as the release of format 2 wrote it. It is never regenerated, so that openpyxl's work stays the same.
const BASELINE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/usual-format-2.xlsx");

pub fn print(folder: &Path) -> Outcome<()> {
    let usual = campaigns::usual(folder)?;
    let (large, tenth) = (campaigns::large(folder, 1_000)?, campaigns::large(folder, 100)?);
    let hexreeve = |verb, campaign| command(HEXREEVE, [verb, campaign, "--out", "out"]);

    let openpyxl = command("python3", ["-c", OPENPYXL, BASELINE, "out/copy.xlsx"]);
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
        ("Usual `turn`", time(turn), "openpyxl", time(openpyxl), 0.14),
        ("Usual `forecast`", time(forecast), "openpyxl", time(openpyxl), 0.6),
        ("Usual `forecast --steward Builder`", time(stewards), "openpyxl", time(openpyxl), 4.0),
        ("Usual `turn --months 120`, memory", memory(months), "one month", memory(turn), 1.5),
        ("Large `turn`, time", time(large), "bare copy", time(copy), 0.8),
        ("Large `turn`, memory", memory(large), "bare copy", memory(copy), 1.0),
        ("Large `turn`, time", time(large), "a tenth of it", time(tenth), 12.0),
        ("Large `turn`, memory", memory(large), "a tenth of it", memory(tenth), 12.0),
    ] {
        let ratio = ours / theirs;
        println!("| {work} | {ours:.0} {unit} | {baseline} | {theirs:.0} {unit} | {ratio:.2}× | {aim}× |");
    }
    campaigns::hexreeve(&format!("turn {usual} --out month"), folder)?;
    let megabytes = bytes_in(&folder.join("month"))? as f64 / 1e6;
    println!("| A usual month's files on disk | {megabytes:.1} MB | | | | 2.5 MB |");
    Ok(())
}

fn bytes_in(path: &Path) -> io::Result<u64> {
    if path.is_file() {
        return Ok(path.metadata()?.len());
    }
    fs::read_dir(path)?.map(|entry| bytes_in(&entry?.path())).sum()
}

/// Each library used in its plainest way, with no formats and no game.
pub fn copy_values(from: &str, to: &str) -> Outcome<()> {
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

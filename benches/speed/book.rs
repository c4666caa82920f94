//! The book of a ten-year game with wars: `cargo bench -- book`.

use std::fs;
use std::path::Path;

use crate::campaigns::hexreeve;
use crate::measure::medians;
use crate::{HEXREEVE, Outcome, command};

pub fn print(folder: &Path) -> Outcome<()> {
    let players = "--player Ada --player Bo --player Cy --player Di --player Ed";
    hexreeve(&format!("new Long {players} --rivals 3 --seed benchmark --start 1247-01 --out long"), folder)?;
    hexreeve("turn long --months 120", folder)?;
    let book = |options: &[&str]| {
        let mut book = command(HEXREEVE, ["book", "long", "--out", "out"]);
        book.args(options);
        book
    };
    let [whole, own] = medians([book(&[]), book(&["--for", "Ada"])], folder, 5)?;
    hexreeve("book long", folder)?;
    hexreeve("book long --for Ada", folder)?;
    println!("\n| Ten years | Takes | Aim | Size | Aim | Battles and sacks |\n|---|--:|--:|--:|--:|--:|");
    for (work, cost, file) in
        [("`book`", whole, "long-book.html"), ("`book --for`", own, "long-book-ada.html")]
    {
        let page = fs::read_to_string(folder.join("long").join(file))?;
        let (megabytes, battles) = (page.len() as f64 / 1e6, page.matches("class=\"battle\"").count());
        println!(
            "| {work} | {:.0} ms | 5000 ms | {megabytes:.2} MB | 3 MB | {battles} |",
            cost.seconds * 1e3
        );
    }
    Ok(())
}

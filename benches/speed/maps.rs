//! From a referee's own map to the players' forms.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use rust_xlsxwriter::Workbook;

use crate::measure::medians;
use crate::{HEXREEVE, Outcome, command};

const SIDE: usize = 50;

/// As Worldographer, Text Mapper and a sheet call each.
const TERRAIN: [[&str; 3]; 7] = [
    ["Classic/Water Sea", "ocean", "Sea"],
    ["Classic/Flat Grassland", "light-green grass", "Plains"],
    ["Classic/Flat Forest Deciduous", "green forest", "Forest"],
    ["Classic/Hills Grassland", "light-grey hill", "Hills"],
    ["Classic/Mountains", "grey mountains", "Mountain"],
    ["Classic/Flat Swamp", "dark-grey swamp", "Swamp"],
    ["Classic/Flat Desert Sandy", "dust desert", "Desert"],
];

/// A sea to the west, and patches of land.
fn terrain(column: usize, row: usize) -> usize {
    if column < 3 + row / 4 % 5 {
        0
    } else {
        1 + ((column + row / 3) / 5 * 7 + (row + column / 2) / 4 * 5) % 6
    }
}

/// About one hex in twenty has one.
fn town(column: usize, row: usize) -> Option<String> {
    ((column * 7 + row * 11).is_multiple_of(19) && terrain(column, row) > 0)
        .then(|| format!("Town {column}-{row}"))
}

fn hexes() -> impl Iterator<Item = (usize, usize)> {
    (0..SIDE).flat_map(|column| (0..SIDE).map(move |row| (column, row)))
}

fn worldographer(path: &Path) -> Outcome<()> {
    let palette: Vec<String> =
        (0..).zip(TERRAIN).map(|(number, [name, ..])| format!("{name}\t{number}")).collect();
    let mut xml = format!(
        "\u{feff}<?xml version='1.1' encoding='utf-16'?>\n<map hexOrientation=\"COLUMNS\">\n\
         <terrainmap>{}</terrainmap>\n<tiles viewLevel=\"WORLD\" tilesWide=\"{SIDE}\" tilesHigh=\"{SIDE}\">\n",
        palette.join("\t")
    );
    for column in 0..SIDE {
        let tiles: String =
            (0..SIDE).map(|row| format!("{}\t1\t0\t0\t0\tZ\n", terrain(column, row))).collect();
        xml += &format!("<tilerow>\n{tiles}</tilerow>\n");
    }
    xml += "</tiles>\n<features>\n";
    for (column, row) in hexes() {
        let (x, y) = (150 + 225 * column, 150 + 300 * row + 150 * (column % 2));
        let at = format!("<location viewLevel=\"WORLD\" x=\"{x}\" y=\"{y}\"/>");
        let feature =
            |name| format!("<feature type=\"Settlement Town\">{at}<label>{at}{name}</label></feature>\n");
        xml.extend(town(column, row).map(feature));
    }
    xml += "</features>\n</map>\n";
    let mut packer = GzEncoder::new(File::create(path)?, Compression::default());
    packer.write_all(&xml.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>())?;
    Ok(packer.try_finish()?)
}

fn text_mapper(path: &Path) -> Outcome<()> {
    let line = |(column, row): (usize, usize)| {
        let town = town(column, row).map(|name| format!(" town \"{name}\"")).unwrap_or_default();
        format!("{:02}{:02} {}{town}\n", column + 1, row + 1, TERRAIN[terrain(column, row)][1])
    };
    Ok(fs::write(path, hexes().map(line).collect::<String>())?)
}

fn sheet(path: &Path) -> Outcome<()> {
    let mut workbook = Workbook::new();
    let page = workbook.add_worksheet();
    for (column, row) in hexes() {
        page.write(u32::try_from(row)?, u16::try_from(column)?, TERRAIN[terrain(column, row)][2])?;
    }
    Ok(workbook.save(path)?)
}

/// Writes a list as a referee keeps one, with a title, five owners of nine hexes each and a column of notes.
fn list(path: &Path) -> Outcome<()> {
    let mut workbook = Workbook::new();
    let page = workbook.add_worksheet();
    page.write(0, 0, "Our hexes")?.write_row(2, 0, ["Hex", "Terrain", "Name", "Owner", "Notes"])?;
    for (line, (column, row)) in (3..).zip(hexes()) {
        let is_owned = (20..23).contains(&column) && row % 10 < 3;
        let owner = if is_owned { ["Ada", "Bo", "Cy", "Di", "Ed"][row / 10] } else { "" };
        let hex = format!("{:02}.{:02}", column + 1, row + 1);
        let name = town(column, row).unwrap_or_default();
        let note = if name.is_empty() { "" } else { "Has a market" };
        page.write_row(line, 0, [&hex, TERRAIN[terrain(column, row)][2], &name, owner, note])?;
    }
    Ok(workbook.save(path)?)
}

pub fn print(folder: &Path) -> Outcome<()> {
    worldographer(&folder.join("map.wxx"))?;
    text_mapper(&folder.join("map.txt"))?;
    sheet(&folder.join("map.xlsx"))?;
    list(&folder.join("list.xlsx"))?;
    let new = |map| {
        let mut new = command(HEXREEVE, ["new", "Own", "--map", map, "--out", "out"]);
        new.args("--seed benchmark --player Ada --player Bo --player Cy --player Di --player Ed".split(' '));
        new
    };
    let costs = medians(["map.wxx", "map.txt", "map.xlsx", "list.xlsx"].map(new), folder, 7)?;
    println!("\n| A 50 by 50 map from | To five players' forms | Aim |\n|---|--:|--:|");
    for (kind, cost) in ["Worldographer", "Text Mapper", "An xlsx grid", "An xlsx list"].iter().zip(costs) {
        println!("| {kind} | {:.0} ms | 2000 ms |", cost.seconds * 1e3);
    }
    Ok(())
}

//! A month of war beside a peaceful one: `cargo bench -- war`.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::campaigns::hexreeve;
use crate::measure::medians;
use crate::{HEXREEVE, Outcome, command};

/// Each unit's type and men. An odd realm has them in the other order, so that the battles go both ways.
const UNITS: [(&str, u32); 5] =
    [("Infantry", 60), ("Cavalry", 25), ("Infantry", 30), ("Archers", 15), ("Heavy infantry", 25)];

/// A month in, with 100 hexes to a realm. The realms lie in pairs, each a column of ten hexes beside the other's.
/// At war, the first month has declared it, and every unit has a standing March across the border.
fn campaign(folder: &Path, realms: usize, is_at_war: bool) -> Outcome<String> {
    let name = format!("{}{realms}", if is_at_war { "war" } else { "peace" });
    let mut sheets = [
        (
            "Campaign",
            format!(
                "Setting,Value\nName,{name}\nYear,1247\nMonth,1\nSeed,benchmark\nHex digits,6\nFormat,2\n"
            ),
        ),
        ("Realms", "Realm,Capital,Gold,Subsistence,Resource\n".into()),
        ("Hexes", "Hex,Terrain,Subsistence value,Resource value,Realm,Families,Resource workers\n".into()),
        ("Units", "Unit,Realm,Type,Men,Home\n".into()),
        ("Orders", "Realm,Order,Hex,Amount,Unit,Detail,Repeat\n".into()),
    ];
    let [_, (_, rulers), (_, hexes), (_, units), (_, orders)] = &mut sheets;
    for number in 0..realms {
        // A pair has ten columns and twenty rows, and meets in the middle of them.
        let (pair, side) = (number / 2, number % 2);
        let label = |column: usize, row: usize| {
            format!("{:03}{:03}", pair / 10 * 10 + column + 1, pair % 10 * 20 + row + 1)
        };
        let [(realm, home), (enemy, abroad)] =
            [side, 1 - side].map(|side| (format!("Realm {}", 2 * pair + side + 1), 4 + side));
        for (column, row) in (5 * side..5 * side + 5).flat_map(|column| (0..20).map(move |row| (column, row)))
        {
            let people = if column == home && (5..15).contains(&row) {
                format!("{realm},100,20")
            } else {
                ",,".into()
            };
            writeln!(
                hexes,
                "{},{},2,1,{people}",
                label(column, row),
                ["Plains", "Forest", "Coast"][row % 3]
            )?;
        }
        writeln!(rulers, "{realm},{},3000,700,500", label(home, 5))?;
        writeln!(orders, "{realm},Invest,,1,,,yes\n{realm},Resolve,,,,,yes")?;
        if is_at_war {
            writeln!(orders, "{realm},Declare,,,,war on {enemy},")?;
        }
        for place in 0..UNITS.len() {
            let ((kind, men), row) = (UNITS[if side == 0 { place } else { 4 - place }], 5 + 2 * place);
            writeln!(units, "Unit {place},{realm},{kind},{men},{}", label(home, row))?;
            if is_at_war {
                let [first, last] = [row, row + 1].map(|row| label(abroad, row));
                writeln!(
                    orders,
                    "{realm},March,{last},,Unit {place},{} via {first},yes",
                    ["Conquer", "Sack"][place % 2]
                )?;
            }
        }
    }
    write_sheets(&folder.join(&name), &sheets)?;
    hexreeve(&format!("turn {name}"), folder)?;
    Ok(format!("{name}-1247-02.xlsx"))
}

fn write_sheets(folder: &Path, sheets: &[(&str, String)]) -> Outcome<()> {
    fs::create_dir(folder)?;
    Ok(sheets.iter().try_for_each(|(sheet, text)| fs::write(folder.join(format!("{sheet}.csv")), text))?)
}

/// Every realm is at war with every other, and has two units of its own sizes in hex 3030.
fn melee(folder: &Path, realms: usize) -> Outcome<String> {
    let name = format!("melee{realms}");
    let mut sheets = [
        ("Campaign", format!("Setting,Value\nName,{name}\nYear,1247\nMonth,1\nSeed,benchmark\nFormat,3\n")),
        ("Realms", "Realm,Capital,Gold,Subsistence,Resource\n".into()),
        ("Hexes", "Hex,Terrain,Subsistence value,Resource value,Realm,Families\n".into()),
        ("Units", "Unit,Realm,Type,Men,Home,Hex\n".into()),
        ("Relations", "Realm,Towards,Wish\n".into()),
    ];
    let [_, (_, rulers), (_, hexes), (_, units), (_, relations)] = &mut sheets;
    for (column, row) in (29..32).flat_map(|column| (29..32).map(move |row| (column, row))) {
        writeln!(hexes, "{column}{row},Plains,2,1,,")?;
    }
    for realm in 0..realms {
        let home = format!("{:02}{:02}", realm / 20 + 1, realm % 20 + 1);
        writeln!(rulers, "Realm {realm},{home},3000,700,500")?;
        writeln!(hexes, "{home},Plains,2,1,Realm {realm},100")?;
        writeln!(units, "Foot,Realm {realm},Infantry,{},{home},3030", 40 + realm * 7 % 53)?;
        writeln!(units, "Horse,Realm {realm},Cavalry,{},{home},3030", 10 + realm * 5 % 31)?;
        (0..realm).try_for_each(|other| writeln!(relations, "Realm {realm},Realm {other},War"))?;
    }
    write_sheets(&folder.join(&name), &sheets)?;
    Ok(name)
}

pub fn print(folder: &Path) -> Outcome<()> {
    let campaigns = [
        campaign(folder, 1_000, true)?,
        campaign(folder, 1_000, false)?,
        campaign(folder, 100, true)?,
        melee(folder, 200)?,
        melee(folder, 20)?,
    ];
    let turns = campaigns.map(|campaign| command(HEXREEVE, ["turn", &campaign, "--out", "out"]));
    let [war, peace, tenth, many, few] = medians(turns, folder, 7)?.map(|cost| cost.seconds * 1e3);
    println!("\n| Work | Takes | Baseline | Takes | Ratio | Aim |\n|---|--:|---|--:|--:|--:|");
    for (work, ours, baseline, theirs, aim) in [
        ("A month of war", war, "the same at peace", peace, 2),
        ("A month of war", war, "a tenth of it", tenth, 12),
        ("200 realms at war in one hex", many, "20 realms", few, 15),
    ] {
        println!("| {work} | {ours:.0} ms | {baseline} | {theirs:.0} ms | {:.2}× | {aim}× |", ours / theirs);
    }
    Ok(())
}

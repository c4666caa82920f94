//! A month of war beside a peaceful one: `cargo bench -- war`.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::campaigns::hexreeve;
use crate::measure::medians;
use crate::{Outcome, command};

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
    fs::create_dir(folder.join(&name))?;
    for (sheet, text) in sheets {
        fs::write(folder.join(&name).join(format!("{sheet}.csv")), text)?;
    }
    hexreeve(&format!("turn {name}"), folder)?;
    Ok(format!("{name}-1247-02.xlsx"))
}

pub fn print(folder: &Path) -> Outcome<()> {
    let campaigns =
        [campaign(folder, 1_000, true)?, campaign(folder, 1_000, false)?, campaign(folder, 100, true)?];
    let turns = campaigns
        .map(|campaign| command(env!("CARGO_BIN_EXE_hexreeve"), ["turn", &campaign, "--out", "out"]));
    let [war, peace, tenth] = medians(turns, folder, 7)?.map(|cost| cost.seconds * 1e3);
    println!("\n| A month of war | Baseline | Takes | Ratio | Aim |\n|--:|---|--:|--:|--:|");
    for (baseline, takes, aim) in [("the same at peace", peace, 2), ("a tenth of it", tenth, 12)] {
        println!("| {war:.0} ms | {baseline} | {takes:.0} ms | {:.2}× | {aim}× |", war / takes);
    }
    Ok(())
}

//! The workbooks that are measured. Each is the program's own output, Log and Ledger included.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use crate::{HEXREEVE, Outcome, command, measure};

pub fn hexreeve(arguments: &str, folder: &Path) -> Outcome<()> {
    measure::run(command(HEXREEVE, []).args(arguments.split(' ')), folder).map(drop)
}

/// `new` with five players, 12 months in.
pub fn usual(folder: &Path) -> Outcome<String> {
    let players = "--player Ada --player Bo --player Cy --player Di --player Ed";
    hexreeve(&format!("new Usual {players} --seed benchmark --start 1247-01"), folder)?;
    hexreeve("turn usual-1247-01.xlsx --months 12", folder)?;
    Ok("usual-1248-01.xlsx".into())
}

/// A month in, with 100 hexes to a realm. Each realm owns ten, and has a garrison and standing orders.
pub fn large(folder: &Path, realms: usize) -> Outcome<String> {
    const TERRAIN: [&str; 5] = ["Plains", "Forest", "Hills", "River", "Coast"];
    let name = format!("realms{realms}");
    fs::create_dir(folder.join(&name))?;
    let sheet = |sheet: &str, header: &str| -> Outcome<_> {
        let mut file = BufWriter::new(File::create(folder.join(&name).join(format!("{sheet}.csv")))?);
        writeln!(file, "{header}")?;
        Ok(file)
    };
    let settings = format!("Setting,Value\nName,{name}\nYear,1247\nMonth,1\nSeed,benchmark\nHex digits,6");
    sheet("Campaign", &settings)?.flush()?;
    let mut files = [
        sheet("Realms", "Realm,Capital,Gold,Subsistence,Resource")?,
        sheet("Hexes", "Hex,Terrain,Subsistence value,Resource value,Realm,Families,Resource workers")?,
        sheet("Units", "Unit,Realm,Type,Men")?,
        sheet("Orders", "Realm,Order,Amount,Repeat")?,
    ];
    let [rulers, hexes, units, orders] = &mut files;
    let label = |place: usize| format!("{:03}{:03}", place / 250 + 1, place % 250 + 1);
    for place in 0..realms * 100 {
        let realm = format!("Realm {}", place / 100 + 1);
        let people = if place % 100 < 10 { format!("{realm},100,20") } else { ",,".into() };
        writeln!(hexes, "{},{},2,1,{people}", label(place), TERRAIN[place / 7 % TERRAIN.len()])?;
        if place % 100 == 0 {
            writeln!(rulers, "{realm},{},3000,700,500", label(place))?;
            writeln!(units, "Guard,{realm},Infantry,210")?;
            writeln!(orders, "{realm},Invest,1,yes\n{realm},Resolve,,yes")?;
        }
    }
    files.iter_mut().try_for_each(Write::flush)?;
    hexreeve(&format!("turn {name}"), folder)?;
    Ok(format!("{name}-1247-02.xlsx"))
}

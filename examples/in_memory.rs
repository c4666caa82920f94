//! Plays a month of the example as a chat bot or a web service would, with no file read or written.
//!
//! `cargo run --example in_memory --no-default-features`

use hexreeve::{Campaign, Error};

const MARCH: &[u8] = include_bytes!("saltmarch-1247-03.xlsx");
const RETURNS: [(&str, &[u8]); 3] = [
    ("ada.xlsx", include_bytes!("inbox/ada.xlsx")),
    ("my orders.ods", include_bytes!("inbox/my orders.ods")),
    ("reply.eml", include_bytes!("inbox/reply.eml")),
];

fn main() -> Result<(), Error> {
    let mut march = Campaign::from_bytes("saltmarch-1247-03.xlsx", MARCH)?;
    for (name, bytes) in RETURNS {
        println!("Waiting for {}.", march.awaited().join(", "));
        march.add_return(name, bytes)?;
    }

    let april = march.resolve()?;
    for warning in april.warnings() {
        println!("{warning}");
    }
    for realm in april.realms() {
        println!("{} has {} gold and {} hexes.", realm.name, realm.gold, realm.hexes.len());
    }
    let secrets = april.log().iter().filter(|line| line.is_secret).count();
    println!("The Log has {} rows, of which {secrets} are secret.", april.log().len());

    // The referee's workbook is all that need be kept for next month. Each player gets only their own packet.
    let workbook = april.workbook()?;
    println!("Keep {} ({} bytes).", workbook.name, workbook.bytes.len());
    for packet in april.packets()? {
        println!(
            "Send {} to {}: {}",
            packet.workbook.name,
            packet.player,
            packet.report.lines().next().unwrap_or("")
        );
    }
    Ok(())
}

//! What mail that has nothing to do with the game costs `fetch`.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::campaigns::hexreeve;
use crate::servers::{PASSWORD, Servers};
use crate::{HEXREEVE, Outcome, command, measure};

const MAILS: u32 = 20_000;
const HOUR: Duration = Duration::from_secs(3_600);

/// Seconds that a first fetch and a later one take.
struct Fetches {
    first: f64,
    later: f64,
}

pub fn print(folder: &Path) -> Outcome<()> {
    let empty = fetches(folder, "Empty", 0, |now, _| now)?;
    let years = fetches(folder, "Years", MAILS, |now, number| now - HOUR * number)?;
    let flood = fetches(folder, "Flood", MAILS, |now, _| now)?;
    println!("\n| Mailbox | First `fetch` | A later one |\n|---|--:|--:|");
    for (mailbox, Fetches { first, later }) in [
        (
            "Aim: twice the empty one, and 2 s",
            Fetches { first: empty.first * 2.0 + 2.0, later: empty.later * 2.0 + 2.0 },
        ),
        ("Empty", empty),
        ("20,000 mails, one an hour", years),
        ("20,000 mails, all since the forms went out", flood),
    ] {
        println!("| {mailbox} | {:.0} ms | {:.0} ms |", first * 1e3, later * 1e3);
    }
    Ok(())
}

fn fetches(
    folder: &Path,
    name: &str,
    mails: u32,
    received: fn(SystemTime, u32) -> SystemTime,
) -> Outcome<Fetches> {
    let servers = Servers::start("starttls");
    let players: String =
        ["ada", "bo", "cy", "di", "ed"].map(|it| format!(" --player {it} --email {it}@example.org")).concat();
    hexreeve(
        &format!("new {name}{players} --referee referee@example.org --start 1247-01 --out {name}"),
        folder,
    )?;
    hexreeve(&format!("convert {name} {name}/sheets"), folder)?;
    let settings = folder.join(name).join("sheets/Campaign.csv");
    let typed = fs::read_to_string(&settings)?
        .replace("Send server,", &format!("Send server,{}", servers.send))
        .replace("Fetch server,", &format!("Fetch server,{}", servers.fetch));
    fs::write(settings, typed)?;

    let (now, text) = (SystemTime::now(), "Nothing in this line is about the game.\r\n".repeat(100));
    for number in 0..mails {
        let mail = format!("From: shop{number}@example.com\r\nSubject: Offer {number}\r\n\r\n{text}");
        servers.receive(mail.as_bytes(), received(now, number));
    }
    let mut fetch = command(HEXREEVE, ["fetch", &format!("{name}/sheets")]);
    fetch.env("HEXREEVE_PASSWORD", PASSWORD).env("SSL_CERT_FILE", servers.path("ca.pem"));
    let first = measure::run(&mut fetch, folder)?.seconds;
    let [later] = measure::medians([fetch], folder, 7)?;
    Ok(Fetches { first, later: later.seconds })
}

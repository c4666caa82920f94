//! The library and the commands are clients of the same code.

use hexreeve::{Campaign, NamedFile};

use crate::support::{Scratch, Table};

#[test]
fn a_month_that_is_played_in_memory_gives_the_files_that_turn_writes() {
    let scratch = Scratch::new();
    scratch.copy("examples/saltmarch-1247-03.xlsx", "march.xlsx");
    scratch.copy("examples/inbox", "returns");
    scratch.ok(&["turn", "march.xlsx", "--orders", "returns", "--out", "out"]);

    let mut march = Campaign::from_bytes("march.xlsx", scratch.bytes("march.xlsx")).unwrap();
    for (name, bytes) in scratch.files("returns") {
        march.add_return(&name, bytes).unwrap();
    }
    let april = march.resolve().unwrap();
    let workbook = april.workbook().unwrap();
    let written = format!("out/{}", workbook.name);
    assert!(workbook.bytes == scratch.bytes(&written));
    let files = april
        .packets()
        .unwrap()
        .into_iter()
        .flat_map(|packet| [packet.workbook, packet.draft, packet.page, packet.text]);
    let files = files.map(|NamedFile { name, bytes, .. }| (name, bytes));
    assert!(scratch.files("out/saltmarch-1247-04") == files.collect());

    let sheet = |name, columns: &[&str]| Table::read(&scratch, &written, name).lines(columns);
    let realms = april.realms().into_iter().map(|it| format!("{}|{}|{}", it.name, it.gold, it.resource));
    assert_eq!(realms.collect::<Vec<_>>(), sheet("Realms", &["Realm", "Gold", "Resource"]));
    let hexes = april.hexes().into_iter();
    let hexes = hexes.map(|it| format!("{}|{}|{}", it.number, it.terrain, it.owner.unwrap_or_default()));
    assert_eq!(hexes.collect::<Vec<_>>(), sheet("Hexes", &["Hex", "Terrain", "Realm"]));
    let log =
        april.log().into_iter().map(|it| format!("{}|{}", it.text, if it.is_secret { "yes" } else { "" }));
    assert_eq!(log.collect::<Vec<_>>(), sheet("Log", &["What happened", "Secret"]));
}

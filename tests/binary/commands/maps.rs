//! `new --map FILE`.

use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use super::{says, the};
use crate::support::{Scratch, Table, column};

const JANUARY: &str = "westmark-1247-01.xlsx";

fn new(scratch: &Scratch, map: &str, rest: &str) -> (i32, Value) {
    let line =
        format!("new Westmark --start 1247-01 --seed acorns-and-oak-apples-in-autumn --map {map} {rest}");
    scratch.json(&line.split_whitespace().map(|word| word.trim_matches('"')).collect::<Vec<_>>())
}

/// Nine columns of seven hexes of farmland, numbered from `first` both ways.
fn wxx(first: u32, things: &str) -> Vec<u8> {
    let column = format!("<tilerow>\n{}</tilerow>", "0\t1\t0\t0\t0\tZ\n".repeat(7));
    let xml = format!(
        "\u{feff}<?xml version='1.1' encoding='utf-16'?><map hexOrientation='COLUMNS'>\
         <gridandnumbering numberFirstCol='{first}' numberFirstRow='{first}'/>\
         <terrainmap>Classic/Flat Farmland\t0</terrainmap><tiles viewLevel='WORLD'>{}</tiles>{things}</map>",
        column.repeat(9)
    );
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&xml.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()).unwrap();
    packer.finish().unwrap()
}

/// A CSV map from a letter for each hex.
fn sheet(rows: &[&str]) -> String {
    let terrain = |letter| match letter {
        '~' => "Sea",
        '^' => "Mountain",
        _ => "Plains",
    };
    rows.iter().map(|row| row.chars().map(terrain).collect::<Vec<_>>().join(",") + "\n").collect()
}

fn owned(scratch: &Scratch, workbook: &str, realm: &str) -> String {
    let hexes = Table::read(scratch, workbook, "Hexes").rows;
    hexes
        .iter()
        .filter(|row| row["Realm"] == realm)
        .map(|row| row["Hex"].as_str())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn one_command_gives_the_forms_that_players_would_and_the_game_goes_on_from_hex_0000() {
    let scratch = Scratch::new();
    let label = "<label><location viewLevel='WORLD' x='375' y='600'/>=Rivertown</label>";
    scratch.write("vale.wxx", wxx(0, label));
    let (status, document) =
        new(&scratch, "vale.wxx", "--player Ada --realm Avalon --at 01.01 --player Bo --at 705 --bare");
    assert_eq!((status, &document["problems"]), (0, &json!([])));
    assert_eq!(
        document["map"],
        json!({ "file": "vale.wxx", "hexes": 63, "names": 1, "features": 0, "hidden": 0, "realms": 0, "rivers": 0,
 "roads": 0, "columns": [], "stocked": 0 })
    );
    assert_eq!(column(&document["players"], "player"), ["Ada", "Bo"]);
    // Column 1 is low, so its neighbours to each side are in its own row and the next.
    assert_eq!(owned(&scratch, JANUARY, "Avalon"), "0001 0002 0100 0101 0102 0201 0202");
    let form = "westmark-1247-01/westmark-1247-01-ada.xlsx";
    assert_eq!(Table::read(&scratch, form, "Hexes").find("Hex", "0101")["Name"], "=Rivertown");

    scratch.ok(&["players", "--out", "again"]);
    assert!(scratch.files("again/westmark-1247-01") == scratch.files("westmark-1247-01"));
    assert_eq!(scratch.json(&["check", JANUARY]).1["problems"], json!([]));
    scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &["Avalon|Survey|0"]));
    scratch.ok(&["turn", "--anyway"]);
    let log = Table::read(&scratch, "westmark-1247-02.xlsx", "Log").lines(&["Hex"]);
    assert!(log.contains(&"0000".into()), "{log:?}");
    scratch.ok(&["join", "--player", "Cy", "--realm", "Cyr", "--at", "6,1"]);
    assert_eq!(owned(&scratch, "westmark-1247-02.xlsx", "Cyr"), "0500 0501 0600 0601 0602 0700 0701");
}

#[test]
fn numbers_past_99_have_six_digits() {
    let scratch = Scratch::new();
    scratch.write("vale.wxx", wxx(97, ""));
    assert_eq!(new(&scratch, "vale.wxx", "--player Ada --realm Avalon --at 100099").0, 0);
    scratch.ok(&["turn", JANUARY]);
    let realm = "099099 099100 100098 100099 100100 101099 101100";
    assert_eq!(owned(&scratch, "westmark-1247-02.xlsx", "Avalon"), realm);
}

#[test]
fn what_is_for_the_referee_only_changes_no_byte_of_a_players_files() {
    let at = "<location viewLevel='WORLD' x='375' y='600'/>";
    let inn =
        |label: &str| format!("<feature type='Inn'>{at}<label isGMOnly='true'>{label}</label></feature>");
    let secrets =
        format!("<feature type='Inn' isGMOnly='true'>{at}</feature><label isGMOnly='true'>{at}Gold</label>");
    let [plain, secret] = [inn(""), secrets + &inn("Thieves' den")].map(|things| {
        let scratch = Scratch::new();
        scratch.write("vale.wxx", wxx(0, &things));
        assert_eq!(new(&scratch, "vale.wxx", "--player Ada --at 0101 --player Bo --bare").0, 0);
        scratch
    });
    let features = Table::read(&secret, JANUARY, "Features").lines(&["Feature", "Visibility"]);
    assert_eq!(features, ["Gold|Hidden", "Inn|Obvious", "Inn 2|Hidden", "Thieves' den|Hidden"]);
    assert!(plain.files("westmark-1247-01") == secret.files("westmark-1247-01"));
}

#[test]
fn a_gm_only_terrain_is_kept_for_the_referee_and_changes_no_byte_of_a_players_files() {
    let [plain, secret] = [0, 1].map(|terrain| {
        let column = |first: &str| format!("<tilerow>{first}\n0 1 0 0\n0 1 0 0</tilerow>");
        let tiles = column(&format!("{terrain} 1 0 1")) + &column("0 1 0 0").repeat(2);
        let terrains = "<terrainmap>Hills\t0\tVolcano\t1</terrainmap>";
        let scratch = Scratch::new();
        scratch.write(
            "vale.wxx",
            format!("<map hexOrientation='COLUMNS'>{terrains}<tiles>{tiles}</tiles></map>"),
        );
        assert_eq!(new(&scratch, "vale.wxx", "--player Ada --bare").0, 0);
        scratch.ok(&["players"]);
        scratch
    });
    let features = Table::read(&secret, JANUARY, "Features").lines(&["Hex", "Feature", "Visibility"]);
    assert_eq!(features, ["0000|Volcano terrain|Hidden"]);
    assert!(plain.files("westmark-1247-01") == secret.files("westmark-1247-01"));
}

#[test]
fn starts_are_on_the_mainland_and_apart_and_leave_the_terrain_as_it_was() {
    let scratch = Scratch::new();
    let rows = [
        "~~~~~^^^^^^^^^^^^",
        "~...~^^^^^^^^^^^^",
        "~...~^^^^^^^^^^^^",
        "~...~^^^^^^^^^^^^",
        "~~~~~^^^^^^^^^^^^",
    ];
    scratch.write("isles.csv", sheet(&rows));
    let (status, document) = new(&scratch, "isles.csv", "");
    let columns: BTreeSet<u32> =
        column(&document["realms"], "capital").iter().map(|hex| hex[..2].parse().unwrap()).collect();
    assert!(
        status == 0 && columns.first() > Some(&5) && columns.last().unwrap() - columns.first().unwrap() >= 4
    );
    let terrain = Table::read(&scratch, JANUARY, "Hexes").lines(&["Terrain"]);
    let count = |name: &str| terrain.iter().filter(|terrain| *terrain == name).count();
    assert_eq!(["Sea", "Plains", "Mountain"].map(count), [16, 9, 60]);
    assert_eq!(scratch.ok(&["status"]).errors, "", "the map's file is no obstacle in the folder");
}

#[test]
fn a_tight_map_is_filled_and_one_with_no_room_is_refused() {
    let scratch = Scratch::new();

    scratch.write("strip.csv", sheet(&["........."; 3]));
    let (status, document) = new(&scratch, "strip.csv", "--player A --player B --player C --player D");
    assert!(status == 1 && says(&the(&document, "no-room")["message"], "3 of the 4"));
    for (at, named, instead) in [("0104", "0104", "0103"), ("0202 --at 0402", "0202", "0502")] {
        let (status, document) = new(&scratch, "strip.csv", &format!("--at {at}"));
        let problem = the(&document, "no-room");
        assert!(
            status == 1 && says(&problem["message"], named) && says(&problem["help"], instead),
            "{problem}"
        );
    }
    assert_eq!(scratch.list(""), ["strip.csv"]);

    let (_, document) = new(&scratch, "strip.csv", "--player A --at \"\" --player B --at 0802 --player C");
    let realms = &document["realms"];
    let starts: BTreeSet<_> = column(realms, "capital").into_iter().zip(column(realms, "player")).collect();
    assert!(starts.len() == 3 && starts.contains(&("0802".into(), "B".into())));
    let owners = Table::read(&scratch, JANUARY, "Hexes").lines(&["Realm"]);
    assert_eq!(owners.iter().filter(|owner| !owner.is_empty()).count(), 21);
}

#[test]
fn a_sheet_is_the_same_map_in_every_format_and_a_new_terrain_is_two_cells() {
    let scratch = Scratch::new();
    scratch.write("vale.csv", sheet(&["....."; 4]) + "Glass,,Lake\n");
    scratch.libreoffice(&["vale.csv"], "ods", ".");
    scratch.libreoffice(&["vale.csv"], "xlsx", ".");
    for kind in ["csv", "ods", "xlsx"] {
        let (_, document) = new(&scratch, &format!("vale.{kind}"), &format!("--player Ada --out {kind}"));
        assert!(says(&the(&document, "new-terrain")["message"], "0105"));
        assert!(scratch.files(kind) == scratch.files("csv"));
    }
    scratch.ok(&["turn", &format!("csv/{JANUARY}")]);
    let rows = Table::read(&scratch, "csv/westmark-1247-02.xlsx", "Terrain").lines(&[
        "Terrain",
        "Like",
        "Resource 3",
    ]);
    assert!(rows.contains(&"Glass|Plains|".into()) && rows.contains(&"Lake|Sea|".into()), "{rows:?}");
    assert_eq!(the(&new(&scratch, &format!("csv/{JANUARY}"), "").1, "not-a-map")["severity"], "error");
}

#[test]
fn an_included_file_is_never_read() {
    let scratch = Scratch::new();
    let hexes: String = (1..=3).flat_map(|c| (1..=3).map(move |r| format!("0{c}0{r} grass\n"))).collect();
    scratch.write("more.txt", "0404 forest\n");
    scratch.write("vale.txt", hexes + "include more.txt\n");
    let (_, document) = new(&scratch, "vale.txt", "--player Ada");
    assert!(document["map"]["hexes"] == 9 && says(&the(&document, "left-out")["message"], "more.txt"));
}

#[test]
fn what_reads_as_a_size_is_one_and_takes_capitals_too() {
    let scratch = Scratch::new();
    scratch.write("12x9", "0101 forest\n");
    let (_, document) = new(&scratch, "12x9", "--player Ada --at 0202");
    assert!(document["realms"][0]["capital"] == "0202" && document["players"].is_null());
    assert_eq!(Table::read(&scratch, JANUARY, "Hexes").rows.len(), 108);
    assert_eq!(new(&scratch, "12x9.wxx", "").1["problems"][0]["code"], "cannot-read");
    for wrong in ["--map 0x9", "--at here", "--at 0202 --at 0505 --at 0808", "--blank --at 0202"] {
        assert_eq!(
            scratch.run(&["new", "G"].into_iter().chain(wrong.split(' ')).collect::<Vec<_>>()).status,
            Some(2)
        );
    }
}

/// A list of eight columns of six hexes. Avalon has three on the coast, Brill has one, and the Orcs have two.
fn list() -> String {
    let row = |(column, row): (u32, u32)| {
        let rest = match (column, row) {
            (1, _) => "Sea,,-,,,,,",
            (2, 1) => "Plains,Camlet,Avalon,Ada,300,x,007,",
            (2, 2) => "Forest,,avalon ,,150,,=1+1,twice",
            (2, 3) => "Hills,,AVALON,,,,Zebulon's tomb,",
            (2, 6) => "Plains,,Brill,,90,,,",
            (3, 5 | 6) => "Hills,,Orcs,,,,,",
            _ => "Plains,,none,,,,,",
        };
        format!("{column:02}.{row:02},{rest}\n")
    };
    let rows: String = (1..=8).flat_map(|column| (1..=6).map(move |row| (column, row))).map(row).collect();
    format!(
        "Our game\n\nHex,Terrain,Name,Owner,Player,Families,Capital,Notes,Sacked\n{rows}Total,,,,,540,,,\n"
    )
}

#[test]
fn a_list_gives_its_realms_as_they_are_and_its_own_columns_stay_with_the_referee() {
    let scratch = Scratch::new();
    scratch.write("list.csv", list());
    let (status, document) = new(&scratch, "list.csv", "--player Bo --realm brill --player Cy --realm Cyr");
    assert_eq!((status, column(&document["problems"], "code")), (0, vec!["renamed".into()]));
    assert_eq!(column(&document["players"], "player"), ["Ada", "Bo", "Cy"]);
    let realms = Table::read(&scratch, JANUARY, "Realms").lines(&["Realm", "Player"]);
    assert_eq!(realms, ["Avalon|Ada", "Brill|Bo", "Cyr|Cy", "Orcs|"]);
    assert_eq!(
        [owned(&scratch, JANUARY, "Avalon"), owned(&scratch, JANUARY, "Brill")],
        ["0201 0202 0203", "0206"]
    );
    assert_eq!(owned(&scratch, JANUARY, "Cyr").split(' ').count(), 7);
    let hexes = Table::read(&scratch, JANUARY, "Hexes").lines(&["Hex", "Name", "Families", "Sacked"]);
    assert_eq!(hexes[6..9], ["0201|Camlet|300|", "0202||150|", "0203||100|"]);
    assert!(document["map"]["stocked"].as_u64() > Some(0));

    scratch.ok(&["turn", "--anyway"]);
    let own = Table::read(&scratch, "westmark-1247-02.xlsx", "Hexes").lines(&["Notes", "Your Sacked"]);
    assert_eq!([&own[6], &own[8]], ["007|", "Zebulon's tomb|"]);
    assert!(own[7].ends_with("=1+1|twice"));
    let theirs = Table::read(&scratch, "westmark-1247-02/westmark-1247-02-ada.xlsx", "Hexes");
    assert!(!theirs.headers.contains(&"Notes".into()));
}

#[test]
fn a_list_is_the_same_in_every_format_and_needs_no_player_named() {
    let scratch = Scratch::new();
    scratch.write("list.csv", list().replace("=1+1", "").replace("007", ""));
    for kind in ["ods", "xls", "xlsx"] {
        scratch.libreoffice(&["list.csv"], kind, ".");
    }
    for kind in ["csv", "ods", "xls", "xlsx"] {
        let (_, document) = new(&scratch, &format!("list.{kind}"), &format!("--out {kind}"));
        assert_eq!(column(&document["players"], "player"), ["Ada"]);
        assert!(scratch.files(kind) == scratch.files("csv"), "{kind}");
    }
}

#[test]
fn what_is_asked_for_a_player_must_agree_with_the_list() {
    let scratch = Scratch::new();
    scratch.write("list.csv", list());
    for (asked, told) in [
        ("--player Bo --realm Bril", "Brill"),
        ("--player Bo --realm Avalon", "Ada's"),
        ("--player ada --realm Zembla", "Avalon"),
        ("--player Ada --at 0202", "capital"),
        ("--player Bo --realm Orcs --at 0606", "Orcs"),
    ] {
        let (status, document) = new(&scratch, "list.csv", asked);
        assert!(status == 1 && says(&the(&document, "cannot-join")["message"], told), "{asked}");
    }
    new(
        &scratch,
        "list.csv",
        "--player Bo --email \"\" --realm Orcs --at 0306 --player Ada --email ada@example.org",
    );
    let realms = Table::read(&scratch, JANUARY, "Realms").lines(&["Player", "Capital", "Email"]);
    assert_eq!(realms, ["Ada|0201|ada@example.org", "|0206|", "Bo|0306|"]);
}

#[test]
fn the_count_of_faults_is_true_however_many_there_are() {
    let scratch = Scratch::new();
    let rows: String = (101..=170).map(|hex| format!("{hex},Plains,lots\n")).collect();
    scratch.write("list.csv", format!("Hex,Terrain,Families\n{rows}"));
    assert!(scratch.run(&["new", "G", "--map", "list.csv"]).errors.contains("70 faults in all"));
}

#[test]
fn a_players_map_shows_the_roads_that_they_know_and_no_others() {
    let [bare, near, far] = ["", "0101-0105 road", "0901-0905 road"].map(|road| {
        let scratch = Scratch::new();
        let hexes: String = (1..=9).flat_map(|c| (1..=5).map(move |r| format!("0{c}0{r} grass\n"))).collect();
        scratch.write("vale.txt", format!("option horizontal\n{hexes}{road}"));
        assert_eq!(new(&scratch, "vale.txt", "--player Ada --realm Avalon --at 0203").0, 0);
        // Row 3 is to the left of rows 2 and 4.
        assert_eq!(owned(&scratch, JANUARY, "Avalon"), "0102 0103 0104 0202 0203 0204 0303");
        scratch.files("westmark-1247-01")
    });
    let report = "westmark-1247-01-ada.html";
    assert!(far == bare && near[report] != bare[report]);
}

use super::*;
use crate::base::{Hundredths, Morale, Problem, Way};
use crate::game::generator::{Holding, Territory};
use crate::tables::default_rules;

fn opened(file: &str, bytes: impl AsRef<[u8]>) -> OwnMap {
    read(Path::new(file), bytes.as_ref(), default_rules()).unwrap_or_else(|problems| panic!("{problems:?}"))
}

fn codes_and_cells(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(|it| format!("{} {}", it.code(), it.cell().unwrap_or_default())).collect()
}

fn refused(text: &str) -> Vec<String> {
    codes_and_cells(&read(Path::new("a.csv"), text.as_bytes(), default_rules()).err().expect("it is refused"))
}

impl OwnMap {
    fn hexes(&self) -> String {
        let Territory { grid, map, .. } = &self.territory;
        map.lands().iter().map(|land| grid.label(land.hex)).collect::<Vec<_>>().join(" ")
    }

    /// Describes each realm, as in "Avalon (Ada) at 0101: 0101 0102".
    fn realms(&self) -> Vec<String> {
        let describe = |realm: &Holding| {
            let player = realm.player.as_ref().map(|player| format!(" ({player})")).unwrap_or_default();
            let capital = realm.capital.map(|hex| format!(" at {hex:?}")).unwrap_or_default();
            let hexes: String = realm.plots.iter().map(|plot| format!(" {:?}", plot.hex)).collect();
            format!("{}{player}{capital}:{hexes}", realm.name)
        };
        self.territory.holdings.iter().map(describe).collect()
    }
}

/// Returns a list of plains with these hexes, which have spaces between them.
fn plains(hexes: &str, separator: char) -> String {
    let rows = hexes.split(' ').map(|hex| format!("\"{hex}\"{separator}Plains\n"));
    format!("Hex{separator}Terrain\n{}", rows.collect::<String>())
}

#[test]
fn a_hex_is_read_as_the_rest_of_its_column_is_written() {
    for (typed, meant) in [
        ("06.08 06.10 12.01", "0608 0610 1201"),
        ("6.08 6.1 6.11 6.2", "0608 0610 0611 0620"),
        ("6.1 6.11 6.12", "0610 0611 0612"),
        ("6.1 6.2 6.9", "0601 0602 0609"),
        ("6 6.01 6.02", "0600 0601 0602"),
        ("608 0609 6.10 1,204", "0608 0609 0610 1204"),
        ("608.00 1204.00", "0608 1204"),
        ("6-8 6/9 (6,10) F11 hex612", "0608 0609 0610 0611 0612"),
        ("6008 100002 100100", "006008 100002 100100"),
        ("6.008 6.01 6.1", "006008 006010 006100"),
    ] {
        assert_eq!(opened("a.csv", plains(typed, ',')).hexes(), meant, "{typed}");
    }
    assert_eq!(opened("a.csv", plains("6,08 6,1 1.204", ';')).hexes(), "0608 0610 1204");
    assert_eq!(opened("a.csv", "Terrain,Row,Col\nSea,8,6\nSea,9,F").hexes(), "0608 0609");
    assert_eq!(opened("a.txt", "Hex\tTerrain\tOwner\n0608\tPlains\tAvalon").realms(), ["Avalon: 0608"]);
}

#[test]
fn a_number_that_is_no_hex_is_a_fault_and_changes_no_other() {
    let hexes: Vec<String> = (101..=120).map(|hex| hex.to_string()).collect();
    assert_eq!(
        refused(&plains(&format!("{} 06088 six", hexes.join(" ")), ',')),
        ["not-a-hex A22", "not-a-hex A23"]
    );
    let lost_zero =
        read(Path::new("a.csv"), plains("6.1 6.9 6.1", ',').as_bytes(), default_rules()).err().unwrap();
    assert!(lost_zero[0].code() == "duplicate" && lost_zero[0].help().unwrap().contains("6.10"));
}

#[test]
fn realms_are_made_from_owners_however_they_are_typed() {
    let map = opened(
        "a.csv",
        "Our game,,,,,\n,,,,,\nHex #,Terrain,Owner,Player,Capital,Families\n\
         0101,plains, avalon ,,,\"1,200\"\n0102,Woods,Avalon,Ada,x,80\n0103,Hills,AVALON,ADA,no,-\n,,,,,\n\
         Hex #,Terrain,Owner,Player,Capital,Families\n\
         0201,Sea,-,,,\n0202,Plains,None,n/a,,30\n0909,Coast,Orcs,NPC,,\nTotal,,,,,1310\n,,,,,1310",
    );
    assert_eq!(map.realms(), ["Avalon (Ada) at 0102: 0101 0102 0103", "Orcs: 0909"]);
    let families: Vec<_> = map.territory.holdings[0].plots.iter().map(|plot| plot.families).collect();
    assert_eq!(families, [Some(1_200), Some(80), None]);
    assert_eq!(map.territory.map.lands()[4].families.get(), 30);
    assert!(map.warnings.is_empty(), "{:?}", map.warnings);
}

#[test]
fn a_list_gives_names_values_morale_and_ways_as_hexes_would() {
    let map = opened(
        "a.csv",
        "Hex;Terrain;Name;Realm;Morale;Subsistence value;Resource value;River;Roads\n\
         0101;Plains;Camlet;Avalon;unstable;1,5;0;S, NE;x",
    );
    let land = &map.territory.map.lands()[0];
    assert_eq!((&*land.name, land.morale), ("Camlet", Some(Morale::Unstable)));
    assert_eq!(land.values, [Some(Hundredths(150)), Some(Hundredths(0))]);
    assert_eq!([Way::River, Way::Road].map(|way| land.ways.course(way).to_string()), ["NE, S", "yes"]);
}

#[test]
fn every_contradiction_and_unreadable_cell_is_told_at_its_cell() {
    let faults = refused(
        "Hex,Terrain,Owner,Player,Capital,Families,Morale\n0101,Plains,Avalon,Ada,x,,\n0102,Plains,avalon,Bo,yes,,\n\
         101,Hills,,,,,\n0103,Lake,Avalon,,,,\n0104,Plains,,Cy,x,,\n,Plains,,,,,\n0105,7,?,,maybe,lots,4\n\
         0106,Plains,Avalon,,,2000000,",
    );
    let expected = "contradiction D3|contradiction E3|duplicate A4|contradiction C5|contradiction D6|contradiction E6|\
                    blank-cell A7|bad-map B8|bad-map C8|not-a-number F8|unknown-word G8|unknown-word E8|out-of-range F9";
    assert_eq!(faults.join("|"), expected);
    assert_eq!(refused("Hex,Terain,Owner\n0101,Plains,Avalon"), ["missing-column B1"]);
    assert_eq!(refused("Hex,Terrain\n"), ["not-a-map B1"]);
    assert_eq!(refused("Name,Terrain\nCamlet,Plains"), ["missing-column A1"]);
}

#[test]
fn other_columns_are_the_referees_own_and_any_doubt_about_them_is_told() {
    let map = opened(
        "a.csv",
        "Hex,Terrain,Realm,Owner,Sacked,Familes,Resource,\n0101,Plains,Avalon,Ada,twice,90,Iron,stray\n\
         0102,Plains,Avalon,,,,,\n0103,Plains,Avalonn,,,,,\nAsk Bo about the fens,,,,,,,",
    );
    let headers: Vec<&str> = map.own_columns.headers().collect();
    assert_eq!(headers, ["Owner", "Your Sacked", "Familes", "Resource", "Column H"]);
    assert_eq!(
        codes_and_cells(&map.warnings),
        ["left-out ", "misspelt-column F1", "renamed E1", "alike-owners C4"]
    );
    assert!(map.warnings[0].message().ends_with("1 row that gives no hex (row 5)"));
}

#[test]
fn a_workbooks_list_is_found_among_its_sheets_and_a_merged_owner_has_every_row() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().set_name("Realms").unwrap().write_row(0, 0, ["Realm", "Player"]).unwrap();
    let sheet = workbook.add_worksheet().set_name("Hexes").unwrap();
    sheet.write_row(1, 1, ["Hex", "Terrain", "Owner"]).unwrap();
    sheet.write_column(2, 1, [6.09, 6.1, 6.11]).unwrap().write_column(2, 2, ["Hills"; 3]).unwrap();
    sheet.merge_range(2, 3, 3, 3, "Avalon", &Default::default()).unwrap();
    let map = opened("a.xlsx", workbook.save_to_buffer().unwrap());
    assert_eq!((map.hexes(), map.realms()), ("0609 0610 0611".into(), vec!["Avalon: 0609 0610".into()]));
    assert!(map.warnings[0].message().ends_with("1 other sheet (Realms)"));
}

#[test]
fn a_grid_is_not_taken_for_a_list() {
    let letters: String = ('A'..='Z').map(|letter| format!(",{letter}")).collect();
    assert_eq!(
        opened("a.csv", format!("Terrain{letters}\n1,River,Sea\n2,Road,Sea")).hexes(),
        "0101 0102 0201 0202"
    );
}

#[test]
fn a_list_with_players_and_no_owners_has_a_realm_for_each_player() {
    assert_eq!(
        opened("a.csv", "Hex,Terrain,Player\n0101,Plains,Ada\n0102,Hills,").realms(),
        ["Ada (Ada): 0101"]
    );
}

#[test]
fn a_count_of_people_and_an_owner_with_a_remark_are_asked_about() {
    let map =
        opened("a.csv", "Hex,Terrain,Owner,Pop\n0101,Plains,Avalon,500\n0102,Plains,Avalon (disputed),40");
    assert_eq!(codes_and_cells(&map.warnings), ["misspelt-column D1", "alike-owners C3"]);
}

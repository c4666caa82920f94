use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;

use super::*;
use crate::base::{Course, HexLayout, LowColumns, Name, Way, seeded};
use crate::game::state::Land;
use crate::tables::default_rules;

fn read(path: &Path, bytes: &[u8], rules: Rules) -> Result<Imported, Vec<Problem>> {
    let chart = MapFile::decode(path, bytes, None).and_then(MapFile::into_chart);
    chart.and_then(|chart| Ok(import(path, &chart, rules)?)).map_err(|faults| faults.about(path))
}

fn imported(file: &str, bytes: impl AsRef<[u8]>) -> Imported {
    read(Path::new(file), bytes.as_ref(), default_rules()).unwrap_or_else(|problems| panic!("{problems:?}"))
}

/// Reads a map that must be refused, and returns each problem's code, cell and message.
fn refused(file: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let problems = read(Path::new(file), bytes.as_ref(), default_rules()).err().expect("it is refused");
    problems
        .iter()
        .map(|it| format!("{} {}: {}", it.code(), it.cell().unwrap_or_default(), it.message()))
        .collect()
}

impl Imported {
    /// Describes a hex in one line, as in "0101 Forest 'Name' Obvious Cave".
    fn line(&self, land: &Land) -> String {
        let name = if land.name.is_empty() { String::new() } else { format!(" '{}'", land.name) };
        let features: String =
            land.features.iter().map(|it| format!(" {} {}", it.visibility, it.name)).collect();
        format!(
            "{} {}{name}{features}",
            self.territory.grid.label(land.hex),
            self.rules.terrain[land.terrain].name
        )
    }

    fn lines(&self) -> Vec<String> {
        self.territory.map.lands().iter().map(|land| self.line(land)).collect()
    }

    fn marked(&self) -> Vec<String> {
        let lands = self.territory.map.lands().iter();
        lands
            .filter(|land| !land.name.is_empty() || !land.features.is_empty())
            .map(|land| self.line(land))
            .collect()
    }

    /// Lists each hex that has a way with its cell, as in "0101 yes".
    fn courses(&self, way: Way) -> Vec<String> {
        let lands = self.territory.map.lands().iter().filter(|land| land.ways.course(way).is_there());
        lands.map(|land| format!("{:?} {}", land.hex, land.ways.course(way))).collect()
    }

    /// Lists each pair of hexes that a way joins, as in "0101-0102".
    fn links(&self, way: Way) -> Vec<String> {
        let Territory { grid, map, .. } = &self.territory;
        let ends = || map.lands().iter().map(|land| (land.hex, land.ways.course(way)));
        let pairs = ends().flat_map(|from| ends().map(move |to| (from, to)));
        let joined = pairs.filter(|&(from, to)| from.0 < to.0 && Course::joins(*grid, from, to));
        joined.map(|(from, to)| format!("{:?}-{:?}", from.0, to.0)).collect()
    }

    fn warned(&self, code: &str) -> Vec<&str> {
        self.warnings.iter().filter(|it| it.code() == code).map(Problem::message).collect()
    }

    fn like(&self, name: &str) -> &str {
        let terrain = self.rules.terrain.iter().find(|terrain| terrain.name.is(name)).unwrap();
        self.rules.terrain[terrain.like.unwrap()].name.as_str()
    }
}

/// Returns the XML of a map of three columns by three rows, with `rest` after the tiles. The last hex is Blank.
fn wxx(rest: &str) -> String {
    format!(
        "<?xml version='1.1' encoding='utf-16'?>\n\
         <map lastViewLevel='WORLD' continentFactor='-1' hexOrientation='COLUMNS'>\n\
         <gridandnumbering numberFirstCol='0' numberFirstRow='0' numberOrder='COL_ROW'/>\n\
         <terrainmap>Blank\t0\tClassic/Hills Forest Deciduous\t5\tWater Sea\t2\tFlat Farmland\t1</terrainmap>\n\
         <maplayer name='Plots' isVisible='false'/>\n\
         <tiles viewLevel='WORLD' tilesWide='3' tilesHigh='3'>\n\
         <tilerow>\n5\t1\t0\t0\t0\tZ\n2\t-3\t0\t0\t0\tZ\t0.1,0.2,0.3,1.0\n1\t1\t0\t0\t3\t4\t5\t6\t7\t8\t9\n</tilerow>\n\
         <tilerow>\n1\t1\t0\t0\t0\tZ\n1\t1\t0\t0\t0\tZ\n1\t1\t0\t0\t3\t4\t5\t6\t7\t8\t9\t0,0,0,1\n</tilerow>\n\
         <tilerow>\n2\t1\t0\t0\t0\tZ\n5\t9\t0\t0\t0\tZ\n0\t1\t0\t0\t0\tZ\n</tilerow>\n\
         </tiles>{rest}</map>"
    )
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(order).collect()
}

fn symbol(attributes: &str, (x, y): (i32, i32), label_attributes: &str, label: &str) -> String {
    format!(
        "<feature {attributes}><location viewLevel='WORLD' x='{x}.0' y='{y}.0'/>\
         <label {label_attributes}><location viewLevel='WORLD' x='0' y='900'/>{label}</label></feature>"
    )
}

fn label(attributes: &str, (x, y): (i32, i32), text: &str) -> String {
    format!("<label {attributes}><location viewLevel='WORLD' x='{x}' y='{y}'/>{text}</label>")
}

#[test]
fn a_tilerow_is_a_column_in_any_encoding_packed_or_not() {
    let xml = wxx(&label("", (150, 150), "Zoë&apos;s 東&#x1;"));
    let expected =
        "0000 Hills 'Zoë's 東'|0001 Sea|0002 Plains|0100 Plains|0101 Plains|0102 Plains|0200 Sea|0201 Hills";
    let crlf = xml.replace('\n', "\r\n");
    for bytes in [utf16(&xml, u16::to_be_bytes), utf16(&crlf, u16::to_le_bytes), xml.into_bytes()] {
        for map in [imported("a.wxx", packed(&bytes)), imported("a", &bytes)] {
            assert_eq!(map.lines().join("|"), expected);
            assert_eq!(map.territory.grid.low_columns, LowColumns::Odd);
            assert!(map.warnings.len() == 1 && map.warned("left-out")[0].ends_with(": 1 blank hex"));
        }
    }
}

#[test]
fn hexes_are_numbered_as_the_map_shows_them_and_its_second_column_is_lower() {
    let numbered = |column: i32, row: i32| {
        let first = format!("numberFirstCol='{column}' numberFirstRow='{row}'");
        let map = imported("a.wxx", wxx("").replace("numberFirstCol='0' numberFirstRow='0'", &first));
        (map.lines().remove(0), map.territory.grid.low_columns, map.warned("renumbered").len())
    };
    assert_eq!(numbered(1, 1), ("0101 Hills".into(), LowColumns::Even, 0));
    assert_eq!(numbered(98, 7), ("098007 Hills".into(), LowColumns::Odd, 0));
    assert_eq!(numbered(-1, -11), ("0909 Hills".into(), LowColumns::Even, 1));
    let row_first = imported("a.wxx", wxx("").replace("COL_ROW", "ROW_COL"));
    assert!(row_first.warned("renumbered")[0].contains("column 2, row 1 is hex 0201"));
}

#[test]
fn a_symbol_belongs_to_the_nearest_centre_and_its_label_names_the_hex() {
    // The centres of 0000, 0100 and 0101 are (150, 150), (375, 300) and (375, 600).
    let things = [
        label("", (375, 300), "The Marches"),
        symbol("type='Classic/Settlement City'", (270, 240), "", "Rivertown"),
        symbol("type='Classic/Military Fort'", (255, 210), "", ""),
        symbol("type='Cave'", (375, 460), "", ""),
        symbol("type='Cave'", (380, 600), "", ""),
        symbol("type='Classic/Coasts/Coast 2'", (150, 450), "", ""),
        symbol("type='Tower'", (5000, 150), "", ""),
        "<shapes><shape/><shape/></shapes><notes><note><notetext>Plot</notetext></note></notes>".into(),
    ];
    let map = imported("a.wxx", wxx(&things.concat()));
    let rivertown = "0100 Plains 'Rivertown' Obvious Rivertown Obvious The Marches";
    assert_eq!(map.marked(), ["0000 Hills Obvious Fort", rivertown, "0101 Plains Obvious Cave"]);
    let left_out = "1 blank hex, 1 symbol or label that is on no hex, 2 drawn shapes, 1 ornament and 1 note";
    assert!(map.warned("left-out")[0].ends_with(left_out), "{:?}", map.warnings);
}

#[test]
fn what_is_for_the_referee_only_is_hidden_and_names_no_hex() {
    let things = [
        symbol("type='Cave' isGMOnly='true'", (150, 150), "isGMOnly='false'", "Lich's lair"),
        symbol("type='Inn' isGMOnly='false'", (150, 750), "isGMOnly='true'", "Thieves' den"),
        label("isGMOnly='true'", (375, 300), "Buried gold"),
        label("mapLayer='Plots'", (375, 600), "Ambush"),
        symbol("type='Ruin' mapLayer='GM notes'", (375, 900), "", ""),
        symbol("type='Ruin'", (375, 900), "", ""),
        symbol("type='Tower'", (600, 450), "", "Lost tower"),
    ];
    let map = imported("a.wxx", wxx(&things.concat()).replace("5\t9\t0\t0", "5\t9\t0\t1"));
    let expected = [
        "0000 Hills Hidden Lich's lair",
        "0002 Plains Obvious Inn Hidden Thieves' den",
        "0100 Plains Hidden Buried gold",
        "0101 Plains Hidden Ambush",
        "0102 Plains Obvious Ruin Hidden Ruin 2",
        // Two of its neighbours are Plains, and one is Sea.
        "0201 Plains Hidden Hills terrain Hidden Lost tower",
    ];
    assert_eq!(map.marked(), expected);
    assert!(map.warned("secret-terrain")[0].contains("hex 0201"));
}

#[test]
fn the_level_that_was_on_screen_is_the_map_and_another_levels_symbols_are_scaled_to_it() {
    let world =
        "<tiles viewLevel='WORLD' tilesWide='1' tilesHigh='1'><tilerow>2\t1\t0\t0\t0\tZ</tilerow></tiles>";
    let things = symbol("type='Keep'", (125, 200), "", "")
        + &symbol("type='Flag' isContinent='false'", (50, 50), "", "");
    let xml = wxx(&things)
        .replace("<tiles viewLevel='WORLD'", &format!("{world}<tiles viewLevel='CONTINENT'"))
        .replace("continentFactor='-1'", "continentFactor='3'");
    assert_eq!(imported("a.wxx", &xml).lines(), ["0000 Sea Obvious Flag Obvious Keep"]);
    let map = imported("a.wxx", xml.replace("lastViewLevel='WORLD'", "lastViewLevel='CONTINENT'"));
    assert_eq!(map.marked(), ["0101 Plains Obvious Keep"]);
    assert!(map.warned("left-out")[0].contains("2 hexes, symbols and labels of other levels"));

    let kingdom = wxx(&symbol("type='Keep'", (375, 600), "", "")).replace("WORLD", "KINGDOM");
    assert_eq!(imported("a.wxx", kingdom).marked(), ["0101 Plains Obvious Keep"]);
}

#[test]
fn blank_hexes_are_land_under_a_symbol_or_on_a_map_with_next_to_nothing_painted() {
    let map = imported("a.wxx", wxx(&symbol("type='Town'", (600, 750), "", "")));
    assert_eq!(map.marked(), ["0202 Plains Obvious Town"]);
    assert!(map.warned("no-terrain")[0].contains("hex 0202"));
    let sketch = imported("a.wxx", wxx("").replace("\n1\t1", "\n0\t1"));
    assert!(
        sketch.lines().len() == 9 && sketch.warned("no-terrain")[0].contains("0002, 0100, 0101 and 2 more")
    );
}

#[test]
fn a_worldographer_file_that_cannot_be_used_says_why_and_where() {
    let xml = wxx("");
    let entity = "<!DOCTYPE map [<!ENTITY own SYSTEM 'notes.txt'>]><map ";
    let whole = packed(xml.as_bytes());
    for (bytes, expected) in [
        (xml.replace("COLUMNS", "SQUARE").into_bytes(), "not-a-map : this map has squares"),
        ("<?xml version='1.0'?><svg/>".into(), "not-a-map"),
        (xml.replace("5\t9", "77\t9").into(), "bad-map : line 19: hex 2 down in column 3"),
        (
            xml.replace("5\t9\t0\t0\t0\tZ\n", "").into(),
            "bad-map : line 17: column 3 from the left has 2 hexes",
        ),
        (xml.replace("Wide='3'", "Wide='4'").into(), "bad-map : line 22: the map says that it is 4 by 3"),
        (xml.replace("Sea\t2", "Sea\ttwo").into(), "bad-map : line 4"),
        (xml.replace("FirstRow='0'", "FirstRow='A'").into(), "bad-map : line 3: numberFirstRow"),
        (xml.replace("FirstRow='0'", "FirstRow='9998'").into(), "too-large"),
        (xml.replace("</tiles>", "</tile>").into(), "damaged-file : line 22"),
        (xml.replace("</map>", "").into(), "damaged-file"),
        (wxx(&label("", (150, 150), "&own;")).replace("<map ", entity).into(), "damaged-file : line 22"),
        (whole[..whole.len() - 3].into(), "damaged-file"),
    ] {
        let problems = refused("a.wxx", bytes);
        assert!(problems.len() == 1 && problems[0].starts_with(expected), "{expected}: {problems:?}");
    }
}

#[test]
fn a_map_past_a_limit_is_refused() {
    // A gzip file may be several gzip streams in a row.
    assert!(refused("a.wxx", packed(&vec![b' '; 10_000_001]).repeat(100))[0].contains("1 GB"));
    let column = format!("<tilerow>{}</tilerow><tilerow>", "1\n".repeat(240_001));
    assert!(refused("a.wxx", wxx("").replacen("<tilerow>", &column, 1))[0].contains("240,000 hexes"));
    let names =
        (b'a'..=b'z').flat_map(|a| (b'a'..=b'h').map(move |b| format!("Zz{}{}\n", a as char, b as char)));
    assert!(refused("a.csv", names.collect::<String>())[0].contains("200 different terrains"));
}

#[test]
fn text_mappers_coast_is_water_wherever_it_is_drawn_as_water() {
    let text = "0101 coast\n0102 coast island\n0103 beach\n0104 coast\n0104 forest\n0105 sea\n0105 coast";
    let map = imported("vale.txt", text);
    assert_eq!(map.lines(), ["0101 Sea", "0102 Coast", "0103 Coast", "0104 Forest", "0105 Sea"]);
    assert!(map.warnings.is_empty());
    assert_eq!(imported("vale.csv", "coast,sea").lines(), ["0101 Coast", "0201 Sea"]);
}

#[test]
fn a_text_mapper_line_gives_a_terrain_symbols_and_a_name() {
    let text = "\u{feff}# A vale\r\n\
        0101 dark-green trees village \"Ash &amp; Elm\" 30\r\n\
        0102 light-grey forest-hill cliff2\n\
        0103 dust\n\
        0104\twater lake name=“Mere” key=\"17\"\n\
        0201 swamp2 large-town \"Sump\" \"The Fens\" 40 rotate(-20) translate(0, 40) tower # \"secret\" plot\n\
        0202 dust fungus obelisk\n\
        0203 keep\n\
        0204 empty\n\
        0301 sea\n\
        0301 island ruin\n\
        0302 hill_caves\n\
        030201 cave\n\
        0101-0203-0301 border \"Wend\" left 20%\n\
        river path attributes stroke=\"blue\"\n\
        <g id=\"obelisk\"/>\n\
        other <text>Vale</text>\n\
        label font-size=\"20pt\"\n\
        O401 forest\n\
        include more.txt";
    let map = imported("vale.txt", text);
    let expected = [
        "0101 Forest 'Ash & Elm' Obvious Village",
        "0102 Hills",
        "0103 Desert",
        "0104 Lake 'Mere'",
        "0201 Swamp 'Sump' Obvious Large town Obvious The Fens Obvious Tower",
        "0202 Fungus Obvious Obelisk",
        "0203 Plains Obvious Keep",
        "0301 Coast Obvious Ruin",
        "0302 Hills Obvious Hill caves",
    ];
    assert_eq!(map.lines(), expected);
    assert_eq!(map.territory.grid.low_columns, LowColumns::Even);
    assert_eq!(["Lake", "Swamp", "Fungus"].map(|name| map.like(name)), ["Sea", "Wasteland", "Desert"]);
    assert!(matches!(map.warned("new-terrain")[..], [only] if only.contains("\"Fungus\", in hex 0202")));
    let left_out = "1 blank hex, 1 hex, symbol or label of another level, 1 path (border), 1 drawn shape, 1 ornament, \
                    1 note, 1 included file (more.txt) and 1 line that isn't understood (line 19)";
    assert!(map.warned("left-out")[0].ends_with(left_out), "{:?}", map.warnings);
}

#[test]
fn text_mapper_numbers_may_be_dotted_long_or_below_zero() {
    assert_eq!(
        imported("a.txt", "001.002 hill\n0000 sea\n01.02-03.04 road").lines(),
        ["0000 Sea", "0102 Hills"]
    );
    assert_eq!(imported("a.txt", "100.002 hill\n0304 sea").lines(), ["003004 Sea", "100002 Hills"]);
    let map = imported("a.txt", "-0102 hill\n0003 sea\n-01-02--0100 road");
    assert_eq!(map.lines(), ["0902 Hills", "1003 Sea"]);
    assert!(map.warned("renumbered")[0].contains("adds 10 to each column:"));
}

#[test]
fn every_slip_in_text_is_told_by_its_line() {
    let problems = refused("a.txt", "0101 hill\n\n102 hill\n0103 hill \"Open\n01x4 hill\n0101-02 road");
    let lines: Vec<&str> = problems.iter().map(|problem| &problem[..17]).collect();
    assert_eq!(lines, ["bad-map : line 3:", "bad-map : line 4:", "bad-map : line 5:", "bad-map : line 6:"]);
    assert!(refused("a.txt", "# Vale\n101 hill")[0].starts_with("bad-map : line 2:"));
    for other in [&b"Dear all,\n1. Here is the map."[..], b"\x89PNG\r\n\x1a\n\0\0", b"include more.txt"] {
        assert!(refused("a.txt", other)[0].starts_with("not-a-map"));
    }
}

#[test]
fn a_sheets_a1_is_hex_0101_however_it_is_saved() {
    let expected = ["0101 Forest", "0103 Crystal forest", "0201 Mountain 'Zoë'", "0203 Forrest", "0301 Sea"];
    let rows = [[" woods ", "MOUNTAINS “Zoë”", "Ocean"], [""; 3], ["Crystal forest", "Forrest", ""]];
    let text = |separator| rows.map(|row| row.join(separator)).join("\r\n");
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row(0, 0, ["A key", "Sea"]).unwrap();
    workbook.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    for map in [
        imported("a.csv", text(",")),
        imported("a.CSV", text(";")),
        imported("a.txt", utf16(&text("\t"), u16::to_le_bytes)),
        imported("a.xlsx", workbook.save_to_buffer().unwrap()),
    ] {
        assert_eq!(map.lines(), expected);
        assert_eq!([map.like("Crystal forest"), map.like("Forrest")], ["Forest"; 2]);
        assert_eq!(map.warned("new-terrain").len(), 2);
    }
    for (file, bytes) in
        [("a.csv", &b"Hills\nFor\xEAt noire"[..]), ("a.txt", b"0101 hill\n0102 forest \"For\xEAt\"")]
    {
        let problems = refused(file, bytes);
        assert!(
            problems[0].starts_with("guessed-encoding") && problems[0].contains("line 2"),
            "{problems:?}"
        );
    }
}

#[test]
fn a_merged_cell_fills_its_hexes_and_a_cell_that_is_no_name_is_told() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().merge_range(0, 1, 1, 2, "Sea", &Default::default()).unwrap();
    workbook.worksheet_from_index(0).unwrap().set_name("map").unwrap();
    workbook.add_worksheet().write_row(0, 0, ["Hills"; 9]).unwrap();
    let map = imported("a.xlsx", workbook.save_to_buffer().unwrap());
    assert!(map.warned("left-out")[0].ends_with("1 other sheet (Sheet2)"));
    assert_eq!(map.lines(), ["0201 Sea", "0202 Sea", "0301 Sea", "0302 Sea"]);
    let problems = refused("a.csv", "Sea,2\n#REF!,Hills");
    assert!(
        problems[0].starts_with("bad-map B1") && problems[1].starts_with("error-value A2"),
        "{problems:?}"
    );
}

#[test]
fn the_words_of_other_programs_are_known_and_each_leads_to_a_default_terrain() {
    let known =
        |name: &str| words::Cover::known([name]).map(|cover| cover.name.to_string()).unwrap_or_default();
    for (name, terrain) in [
        ("Flat Forest Deciduous Heavy", "Forest"),
        ("Flat Forest Wetlands", "Swamp"),
        ("Flat Forest Jungle", "Jungle"),
        ("Flat Grazing Land", "Plains"),
        ("Flat Desert Hard Clay", "Desert"),
        ("Flat Beach", "Coast"),
        ("Hills Grassland", "Hills"),
        ("Mountains Dead Forest", "Mountain"),
        ("Mountain Volcano Dormant", "Volcano"),
        ("Other Broken Lands", "Wasteland"),
        ("Water Sea Deep", "Sea"),
        ("fir-mountains", "Mountain"),
        ("Heavy", ""),
    ] {
        assert_eq!(known(name), terrain, "{name}");
    }
    let defaults = default_rules().terrain;
    assert!(defaults.iter().all(|terrain| terrain.name.is(&known(terrain.name.as_str()))));
    for row in include_str!("../../../templates/Terrain words.csv").lines().skip(1) {
        let [_, terrain, like, _] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let is_default = |name: &str| defaults.iter().any(|terrain| terrain.name == Name::new(name));
        assert!(terrain.is_empty() || is_default(terrain) != is_default(like), "{row}");
    }
}

/// Returns Text Mapper's lines for five columns of five hexes of grass, followed by `rest`.
fn meadow(rest: &str) -> String {
    (1..=5).flat_map(|c| (1..=5).map(move |r| format!("0{c}0{r} grass\n"))).collect::<String>() + rest
}

#[test]
fn text_mappers_options_give_the_layout_and_its_paths_follow_that() {
    // The links are those that the plug-in for Obsidian draws for each set of options.
    for (options, layout, low_columns, links) in [
        ("", HexLayout::FlatTop, LowColumns::Even, "0101-0201 0201-0302 0302-0303 0303-0403 0403-0404"),
        (
            "option swap-even-odd",
            HexLayout::FlatTop,
            LowColumns::Odd,
            "0101-0202 0202-0302 0302-0403 0403-0404",
        ),
        (
            "option horizontal",
            HexLayout::PointsUp,
            LowColumns::Even,
            "0101-0201 0201-0202 0202-0303 0303-0403 0403-0404",
        ),
        (
            "option horizontal\noption swap-even-odd\noption global",
            HexLayout::PointsUp,
            LowColumns::Odd,
            "0101-0202 0202-0302 0302-0303 0303-0404",
        ),
    ] {
        let map = imported("a.txt", meadow(&format!("0101-0404 river\n{options}")));
        assert_eq!((map.territory.grid.layout, map.territory.grid.low_columns), (layout, low_columns));
        assert_eq!(map.links(Way::River).join(" "), links, "{options}");
        assert!(map.warnings.is_empty());
    }
}

#[test]
fn an_option_that_cannot_be_obeyed_is_refused_and_one_that_renumbers_is_told_of() {
    assert!(refused("a.txt", meadow("option square"))[0].starts_with("bad-map : line 26: \"square\""));
    assert!(refused("a.txt", "option swap-even-odd\n-0101 hill")[0].starts_with("bad-map : line 1:"));
    assert!(imported("a.txt", meadow("option coordinates-format {X}.{Y}")).warnings.is_empty());
    assert_eq!(imported("a.txt", meadow("option coordinates-format {Y}-{X}")).warned("renumbered").len(), 1);
}

#[test]
fn a_course_is_yes_unless_it_touches_one_that_it_does_not_join() {
    let map =
        imported("a.txt", meadow("0101-0103 trail\n0203-0205 apoc-road \"High Street\"\n0501-0503 stream"));
    assert_eq!(map.courses(Way::River), ["0501 yes", "0502 yes", "0503 yes"]);
    assert_eq!(
        map.courses(Way::Road),
        ["0101 yes", "0102 yes", "0103 north", "0203 S", "0204 yes", "0205 yes"]
    );
    assert_eq!(map.links(Way::Road), ["0101-0102", "0102-0103", "0203-0204", "0204-0205"]);
    assert!(map.warned("left-out")[0].ends_with(": 1 name of a river or road"));
}

#[test]
fn a_path_whose_name_says_that_it_is_secret_gives_no_course() {
    let map = imported("a.txt", meadow("0101-0103 trail \"Secret smugglers' path\""));
    assert!(map.territory.map.lands().iter().all(|land| !land.ways.road.is_there()));
}

#[test]
fn a_path_that_is_secret_of_another_level_or_endless_gives_no_course() {
    let map = imported("a.txt", meadow("0101-0103 secret-trail\n010101-010301 river\n0101-0501 cliff"));
    assert!(map.courses(Way::Road).is_empty() && map.courses(Way::River).is_empty());
    assert!(map.warned("left-out")[0].ends_with("1 path (cliff) and 1 river or road for the referee only"));
    assert!(refused("a.txt", meadow("01.01-2000000000.-2000000000 road"))[0].starts_with("too-large"));
}

#[test]
fn a_label_that_links_to_a_note_shows_only_its_own_words() {
    let text = "Notes on the vale\n1. The cult\n```text-mapper\n0101 grass village \"Notes/Secret cult|Millbrook\"\n\
                0102 grass \"Cult | Ford\" \"[[Plots/Traitor|Inn]]\"\n0103 grass \"Plots/Ambush|\"\n```\n2. More";
    let map = imported("vale.md", text);
    assert_eq!(map.marked(), ["0101 Plains 'Millbrook' Obvious Village", "0102 Plains 'Ford' Obvious Inn"]);
    assert_eq!(&*map.territory.map.lands()[0].features[0].description, "Millbrook");
    assert!(map.warnings.is_empty());
    let sheet = imported("a.csv", "Hills “Notes/Cult|Millbrook”,Hills “East | West”");
    assert_eq!(sheet.marked(), ["0101 Hills 'Millbrook'", "0201 Hills 'East | West'"]);
}

#[test]
fn a_symbol_or_a_terrain_that_is_a_link_with_nothing_to_show_still_has_a_name() {
    let map = imported("a.txt", "0101 grass cult|\n0102 cult|");
    assert_eq!(map.marked(), ["0101 Plains Obvious Unnamed"]);
    assert!(map.warned("new-terrain")[0].contains("\"Unnamed\", in hex 0102"));
}

#[test]
fn every_fault_is_counted_though_only_the_first_are_listed() {
    for (file, text) in [("a.txt", "101 hill\n".repeat(300)), ("a.csv", "Sea,#REF!\n".repeat(300))] {
        let problems = read(Path::new(file), text.as_bytes(), default_rules()).err().unwrap();
        assert_eq!((problems.len(), problems[49].facts.unlisted), (50, 250));
        assert!(problems[49].message().contains("250 more faults"));
    }
}

#[test]
fn worldographers_rows_have_their_points_up_and_the_second_row_to_the_right() {
    // The centres of 0101 and 0002 are (600, 375) and (150, 600).
    let things =
        label("", (600, 375), "Middle") + &symbol("type='Classic Military Fort'", (150, 600), "", "");
    let xml = wxx(&things).replace("COLUMNS", "ROWS");
    let map = imported("a.wxx", &xml);
    assert_eq!(map.marked(), ["0002 Plains Obvious Fort", "0101 Plains 'Middle'"]);
    assert_eq!(
        (map.territory.grid.layout, map.territory.grid.low_columns),
        (HexLayout::PointsUp, LowColumns::Odd)
    );
    let from_one = imported("a.wxx", xml.replace("FirstRow='0'", "FirstRow='1'"));
    assert_eq!(from_one.territory.grid.low_columns, LowColumns::Even);
}

#[test]
fn a_piece_of_shoreline_is_no_feature() {
    let things = symbol("type='Classic Coasts 1 Blue Water Edge B'", (150, 150), "", "")
        + &symbol("type='Classic Coasts/1 Blue Water Edge A'", (150, 750), "", "Gull Bay");
    assert_eq!(imported("a.wxx", wxx(&things)).marked(), ["0002 Plains 'Gull Bay'"]);
}

/// Returns a shape that runs through the centres of 0000, 0100 and 0201.
fn shape(attributes: &str) -> String {
    format!(
        "<shape {attributes}><p type='m' x='150' y = '150'/><p x='375.0' y='300'/><p x='600' y='450'/></shape>"
    )
}

#[test]
fn a_worldographer_line_is_a_river_or_road_by_its_tag_its_layer_or_its_colour() {
    for (attributes, expected) in [
        ("type='Path' tags='river' strokeColor='0,0,0,1'", Some(Way::River)),
        ("type='Path' tags='trail'", Some(Way::Road)),
        ("type='Path' mapLayer='Roads'", Some(Way::Road)),
        ("type='Path' tags='' strokeColor='0.55,0.7,0.85,1.0'", Some(Way::River)),
        ("type='Path' strokeColor='0.55,0.27,0.07,1.0'", Some(Way::Road)),
        ("type='Path' strokeColor='0.81,0.0,0.0,1.0'", None),
        ("type='Path' tags='border' strokeColor='0,0,1,1'", None),
        ("type='Polygon' tags='river'", None),
        ("type='Path' tags='road' isGMOnly='true'", None),
        ("type='Path' tags='road' mapLayer='Plots'", None),
        ("type='Path' tags='secret road'", None),
    ] {
        let map = imported("a.wxx", wxx(&shape(attributes)));
        for way in [Way::River, Way::Road] {
            let links = if expected == Some(way) { "0000-0100 0100-0201" } else { "" };
            assert_eq!(map.links(way).join(" "), links, "{attributes}");
        }
        assert_eq!(map.warned("left-out")[0].ends_with(": 1 blank hex"), expected.is_some(), "{attributes}");
    }
}

#[test]
fn a_worldographer_line_follows_its_curve_and_stops_at_a_secret_hex() {
    // The middle of this curve is at (375, 450), between 0100 and 0101. A straight line would cross 0001.
    let curve = "<shape type='Path' tags='river'><p type='m' x='150' y='150'/>\
                 <p type='c' x='150' y='750' cx1='450' cy1='200' cx2='450' cy2='700'/></shape>";
    assert_eq!(imported("a.wxx", wxx(curve)).links(Way::River), ["0000-0100", "0002-0101", "0100-0101"]);
    let road = wxx(&shape("type='Path' tags='road'"));
    let map = imported("a.wxx", road.replace("5\t9\t0\t0", "5\t9\t0\t1"));
    assert_eq!(map.courses(Way::Road), ["0000 yes", "0100 yes"]);
    assert!(refused("a.wxx", road.replace("x='600'", "x='1e300'"))[0].starts_with("too-large"));
    assert!(imported("a.wxx", road.replace("x='600'", "x='NaN'")).links(Way::Road).len() <= 2);
}

#[test]
fn a_grid_takes_its_numbers_from_its_headings() {
    let expected = ["0507 Sea", "0508 Plains", "0509 Sea", "0607 Hills", "0608 Forest", "0707 Sea"];
    for text in [
        ",5,6,7\n7,Sea,Hills,Sea\n8,Plains,Forest,\n9,Sea,,",
        "The Sea of Stars,,,\n,,,\nRow,E,F,G\n07,Sea,Hills,Sea\n08,Plains,Forest,\n09,Sea,,",
        ",,Col 5,Col 6,Col 7,\n,Row 7,Sea,Hills,Sea,7\n,Row 8,Plains,Forest,,8\n,Row 9,Sea,,,9\n,,5,6,7,",
    ] {
        let map = imported("a.csv", text);
        assert_eq!(map.lines(), expected, "{text}");
        assert!(map.warnings.is_empty(), "{text}");
    }
    assert_eq!(imported("a.csv", "0,1\nSea,Hills").lines(), ["0001 Sea", "0101 Hills"]);
    assert_eq!(imported("a.csv", "Vale,\n0,Sea\n1,Hills").lines(), ["0100 Sea", "0101 Hills"]);
    let keyed = imported("a.csv", ",1,2,,Key\n1,Sea,Hills,,Forest\n2,Sea,Sea,,");
    assert!(keyed.lines().len() == 4 && keyed.warned("left-out")[0].ends_with("outside the headings (E2)"));
}

#[test]
fn a_heading_that_is_missing_or_given_twice_is_a_fault() {
    let problems =
        refused("a.csv", ",1,2,3\n1,Sea,Sea,Sea\n2,Sea,Sea,Sea\n3,Sea,Sea,Sea\n,Sea,Sea,Sea\n3,Sea,Sea,Sea");
    assert!(problems[0].starts_with("bad-map A5") && problems[1].starts_with("duplicate A6"), "{problems:?}");
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_label_is_on_the_hex_whose_centre_is_nearest(x in 50..700_i32, y in 50..950_i32) {
        let centres = (0..3).flat_map(|c| (0..3).map(move |r| (c, r, 150 + 225 * c, 150 + 300 * r + 150 * (c % 2))));
        let (_, column, row) = centres.map(|(c, r, cx, cy): (i32, i32, i32, i32)| (4 * (cx - x).pow(2) + 3 * (cy - y).pow(2), c, r)).min().unwrap();
        let map = imported("a.wxx", wxx(&label("", (x, y), "Here")).replace("\n0\t1", "\n1\t1"));
        prop_assert_eq!(&map.marked()[0][..4], format!("{column:02}{row:02}"));
    }
}

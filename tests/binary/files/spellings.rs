//! Every ordinary way of typing or saving a CSV file gives the clean file's campaign.

use super::*;

fn assert_same(what: &str, change: impl FnOnce(&Scratch)) {
    let scratch = example();
    let clean = Game::of(&scratch, "campaign");
    change(&scratch);
    Game::of(&scratch, "campaign").assert_is(&clean, what);
}

fn edit_all(scratch: &Scratch, edit: impl Fn(&mut Rows)) {
    scratch.list("campaign").iter().for_each(|file| edit_rows(scratch, file.trim_end_matches(".csv"), &edit));
}

fn respell(scratch: &Scratch, sheet: &str, columns: &[&str], spell: fn(&str) -> String) {
    edit_rows(scratch, sheet, |rows| {
        for place in columns.iter().map(|column| place_of(&rows[0], column)).collect::<Vec<_>>() {
            rows[1..]
                .iter_mut()
                .filter(|row| !row[place].is_empty())
                .for_each(|row| row[place] = spell(&row[place]));
        }
    });
}

#[test]
fn any_letter_case_and_stray_spaces_in_names_headers_and_words() {
    let spellings: [fn(&str) -> String; 3] = [
        str::to_uppercase,
        |text| format!(" {}  ", text.to_lowercase().replace(' ', "  ")),
        |text| format!("\u{a0}{}\u{200b}", text.replace(' ', "\u{a0}")),
    ];
    for spell in spellings {
        assert_same(&spell("like This"), |scratch| {
            respell(scratch, "Orders", &["Realm", "Order", "Hex", "Amount", "Repeat"], spell);
            respell(scratch, "Hexes", &["Hex", "Terrain", "Realm", "Families", "Morale"], spell);
            respell(scratch, "Purchases", &["Voyage", "Type", "Quantity", "Quality", "Traits"], spell);
            respell(scratch, "Voyages", &["Corporation", "Status"], spell);
            respell(scratch, "Campaign", &["Setting"], spell);
            edit_all(scratch, |rows| rows[0].iter_mut().for_each(|header| *header = spell(header)));
            let renamed = format!("campaign/{}.CSV", spell("Units"));
            std::fs::rename(scratch.path("campaign/Units.csv"), scratch.path(&renamed)).unwrap();
        });
    }
}

#[test]
fn a_title_empty_rows_and_columns_in_any_order() {
    assert_same("a title", |scratch| {
        edit_all(scratch, |rows| {
            let empty = vec![String::new(); rows[0].len() + 1];
            rows.iter_mut().for_each(|row| row.push(String::new()));
            rows.iter_mut().for_each(|row| row.reverse());
            rows.insert(2.min(rows.len()), empty.clone());
            // A title may even be the name of a column.
            rows.splice(
                0..0,
                [vec!["Realm".into()], vec![String::new(), "As of March".into()], empty.clone()],
            );
            rows.push(empty);
        });
    });
}

#[test]
fn numbers_as_people_type_them() {
    let scratch = example();
    let spellings = [
        "6174",
        "6,174",
        "6 174",
        "6\u{202f}174",
        "6’174",
        "6,174.00",
        "6.174,00",
        "+6174",
        "6174 gp",
        "6,174 GOLD",
        "6.174e3",
        "6174.0000000000009",
        "６１７４",
    ];
    let rows: String =
        spellings.iter().enumerate().map(|(place, text)| format!("Realm {place},\"{text}\"\n")).collect();
    std::fs::remove_dir_all(scratch.path("campaign")).unwrap();
    scratch
        .write("campaign/Campaign.csv", "Setting,Value\nName,Test\nYear,\"1,247\"\nMonth,sept.\nSeed,007\n");
    scratch.write("campaign/Hexes.csv", "Hex,Terrain\n304,Plains\n\"1,204\",Plains\n1205.0,Plains\n");
    scratch.write("campaign/Realms.csv", format!("Realm,Gold\n{rows}"));
    let game = Game::of(&scratch, "campaign");
    for (place, text) in spellings.iter().enumerate() {
        assert_eq!(game.cell("Realms", ("Realm", &format!("Realm {place}")), "Gold"), "6174", "{text}");
    }
    let settings = ["Year", "Month", "Seed"].map(|name| game.cell("Campaign", ("Setting", name), "Value"));
    assert_eq!(settings, ["1247", "9", "007"]);
    assert!(game.0["Hexes"].iter().map(|row| &row["Hex"]).eq(["0304", "1204", "1205"]));
}

#[test]
fn a_number_that_could_be_misread_is_named() {
    for (text, code, words) in [
        ("50 cp", "not-a-number", "gp"),
        ("2m", "not-a-number", "\"2m\""),
        ("1.400", "ambiguous-number", "1400"),
        ("7.5", "out-of-range", "7.5"),
        ("-1", "out-of-range", "-1"),
        ("1,000,000,000,001", "out-of-range", "1,000,000,000,000"),
        ("#REF!", "error-value", "#REF!"),
    ] {
        let scratch = example();
        let cell = set(&scratch, "Realms", "Avalon", "Gold", text);
        let error = only_error(&scratch, &["check", "campaign"]);
        assert_eq!((error.code.as_str(), error.place), (code, cell));
        assert!(error.words.contains(words), "{}", error.words);
    }
}

#[test]
fn every_way_of_saying_yes_and_no() {
    let scratch = example();
    let typed = ["yes", "Y", "x", "TRUE", "1", "no", "N", "FALSE", "0", ""];
    let rows: String = typed.iter().map(|text| format!("Avalon,Invest,{text}\n")).collect();
    scratch.write("campaign/Orders.csv", format!("Realm,Order,Repeat\n{rows}"));
    let repeats: Vec<bool> =
        Game::of(&scratch, "campaign").0["Orders"].iter().map(|row| row.contains_key("Repeat")).collect();
    assert_eq!(repeats, [[true; 5], [false; 5]].concat());
}

#[test]
fn a_chance_is_a_percentage_a_share_or_a_number_above_1() {
    let scratch = example();
    for text in ["30%", "30 %", "30", "0.3", "0,3", "30 percent"] {
        scratch.write("campaign/Rules.csv", format!("Setting,Value\nSpoilage,\"{text}\"\n"));
        assert_eq!(
            Game::of(&scratch, "campaign").cell("Rules", ("Setting", "Spoilage"), "Value"),
            "30%",
            "{text}"
        );
    }
    scratch.write("campaign/Rules.csv", "Setting,Value\nSpoilage,1\n");
    let error = only_error(&scratch, &["check", "campaign"]);
    assert!(error.place == "Rules!B2" && error.words.contains("1% or 100%"), "{}", error.words);
}

#[test]
fn semicolons_or_tabs_with_decimal_commas() {
    for (separator, hint) in [(b';', ""), (b';', "sep=;\r\n"), (b'\t', "")] {
        assert_same(&format!("{hint}{}", char::from(separator)), |scratch| {
            respell(scratch, "Hexes", &["Subsistence value", "Resource value"], |text| {
                text.replace('.', ",")
            });
            if separator == b';' {
                respell(scratch, "Realms", &["Gold"], |text| format!("{}.{}", &text[..1], &text[1..]));
            }
            for file in scratch.list("campaign").iter().map(|file| format!("campaign/{file}")) {
                scratch
                    .write(&file, [hint.as_bytes(), &as_csv(&rows_of(scratch, &file), separator)].concat());
            }
        });
    }
}

#[test]
fn the_encodings_and_line_ends_that_excel_saves() {
    let text = "Corporation,Player,Wealth\r\nGannet Company,Zoë Müller d’Été,11\r\n";
    let utf_16 =
        format!("\u{feff}{}", text.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 4] =
        [text.into(), format!("\u{feff}{text}").into(), text.replace('\n', "").into(), utf_16];
    let scratch = example();
    for bytes in saved {
        scratch.write("campaign/Corporations.csv", &bytes);
        let game = Game::of(&scratch, "campaign");
        assert_eq!(game.cell("Corporations", ("Wealth", "11"), "Player"), "Zoë Müller d’Été", "{bytes:?}");
    }
}

#[test]
fn a_header_that_is_nearly_a_missing_one_is_an_error() {
    let scratch = example();
    edit_rows(&scratch, "Hexes", |rows| rows[0][4] = "Familes".into());
    let error = only_error(&scratch, &["check", "campaign"]);
    assert_eq!((error.code.as_str(), error.place.as_str()), ("misspelt-column", "Hexes!E1"));
    assert!(error.words.contains("\"Families\""));

    // Beside the real one it is the referee's own.
    edit_rows(&scratch, "Hexes", |rows| rows[0].push("Families".into()));
    edit_rows(&scratch, "Hexes", |rows| rows[1..].iter_mut().for_each(|row| row.push(row[4].clone())));
    assert_eq!(
        Game::of(&scratch, "campaign").cell("Hexes", ("Hex", "0404"), "Familes"),
        rows_of(&scratch, "campaign/Hexes.csv")[34][4]
    );
}

#[test]
fn a_row_of_totals_is_not_taken_for_a_realm() {
    let scratch = example();
    scratch.write("campaign/Realms.csv", scratch.text("campaign/Realms.csv") + "Total,,,,12698,3465,4180,\n");
    let error = only_error(&scratch, &["check", "campaign"]);
    assert_eq!((error.code.as_str(), error.place.as_str()), ("total-row", "Realms!A4"));
}

#[test]
fn a_stray_separator_or_quote_is_named_by_its_cell() {
    let scratch = example();
    for (rows, cell) in [
        ("Avalon,Research,1,400,Society\n", "Orders!E2"),
        ("\nAvalon,Invest,1,\"oops\nAvalon,Invest,2,\n", "Orders!D3"),
    ] {
        scratch.write("campaign/Orders.csv", format!("Realm,Order,Amount,Detail\n{rows}"));
        let error = only_error(&scratch, &["check", "campaign"]);
        assert_eq!((error.code.as_str(), error.place.as_str()), ("damaged-file", cell));
    }
}

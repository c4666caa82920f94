//! CSV files as a spreadsheet on Windows saves them.

use super::{assert_says, found, with_sheets};
use crate::support::{Scratch, Table};

/// Saves a sheet again in Windows-1252, which agrees with Unicode on these letters.
fn save_as_western(scratch: &Scratch, sheet: &str) {
    let file = format!("sheets/{sheet}.csv");
    let text = scratch.text(&file);
    let bytes = text.trim_start_matches('\u{feff}').chars().map(|letter| u8::try_from(letter).unwrap());
    scratch.write(&file, bytes.collect::<Vec<u8>>());
}

fn players_read(scratch: &Scratch, sheet: &str) -> Vec<String> {
    scratch.ok(&["convert", "sheets", "read", "--force"]);
    Table::read(scratch, "read", sheet).lines(&["Player"])
}

#[test]
fn a_western_name_keeps_its_accents_and_the_guess_is_named() {
    let scratch = with_sheets();
    // The rest of a folder may still be in Unicode.
    Table::edit(&scratch, "sheets", "Corporations", |table| table.set(("Player", "Bo"), "Player", "Łucja"));
    assert_eq!(found(&scratch, &["check", "sheets"], "guessed-encoding"), (0, vec![]));
    let realms = scratch.bytes("sheets/Realms.csv");
    for name in ["Loïc", "Søren", "Þóra", "João", "Zoë"] {
        scratch.write("sheets/Realms.csv", &realms);
        Table::edit(&scratch, "sheets", "Realms", |table| table.set(("Player", "Ada"), "Player", name));
        save_as_western(&scratch, "Realms");
        assert_eq!(players_read(&scratch, "Realms"), [name, "Bo", "Cy"]);
    }
    assert!(players_read(&scratch, "Corporations").contains(&"Łucja".into()));
    let (status, warnings) = found(&scratch, &["check", "sheets"], "guessed-encoding");
    assert_eq!((status, warnings.len()), (0, 1));
    assert_says(&warnings[0]["message"], "windows-1252");
}

#[test]
fn a_small_file_is_read_in_the_encoding_that_the_folder_shows() {
    let scratch = with_sheets();
    // Windows-1251 has the Russian alphabet in order, from 0xC0.
    let cyrillic = |text: &str| -> Vec<u8> {
        text.chars()
            .map(|it| if it.is_ascii() { it as u8 } else { (it as u32 - 'А' as u32 + 0xC0) as u8 })
            .collect()
    };
    scratch
        .write("sheets/Story.csv", cyrillic("Весной купцы пришли в город и привезли много зерна и соли\n"));
    scratch.write("sheets/Names.csv", cyrillic("Ян\n"));
    scratch.ok(&["convert", "sheets", "read"]);
    assert_eq!(scratch.text("read/Names.csv"), "\u{feff}Ян\n");
    assert_says(&found(&scratch, &["check", "sheets"], "guessed-encoding").1[0]["message"], "windows-1251");
}

#[test]
fn a_sep_line_is_obeyed() {
    let scratch = with_sheets();
    for saved in ["sep=|\r\na,b,c|d\r\n", "SEP=;\na,b,c;d\n", "\"sep=;\"\na,b,c;d\n"] {
        scratch.write("sheets/Plans.csv", saved);
        scratch.ok(&["convert", "sheets", "read", "--force"]);
        assert_eq!(scratch.text("read/Plans.csv"), "\u{feff}\"a,b,c\",d\n", "{saved}");
    }
}

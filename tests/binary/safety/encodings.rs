//! CSV files as a spreadsheet on Windows saves them.

use super::{assert_says, found, with_sheets};

#[test]
fn a_file_in_a_code_page_is_an_error_that_shows_the_line() {
    let scratch = with_sheets();
    // Windows-1250 has this letter where Windows-1252 has a raised 3.
    scratch.write("sheets/Story.csv", b"Who,What\r\nAda,Came\r\nMicha\xB3,Went\r\n");
    let (status, errors) = found(&scratch, &["check", "sheets"], "guessed-encoding");
    assert_eq!((status, errors.len()), (1, 1));
    assert_says(&errors[0]["file"], "Story.csv");
    assert_says(&errors[0]["message"], "line 3 can't be read: \"Micha\u{fffd},Went\"");
    assert_says(&errors[0]["help"], "CSV UTF-8");
}

#[test]
fn utf_8_is_read_with_or_without_its_mark_and_utf_16_only_with_it() {
    let scratch = with_sheets();
    let [plain, marked] = ["Michał,Ян\r\n", "\u{feff}Michał,Ян\r\n"];
    let utf_16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for saved in
        [plain.into(), marked.into(), utf_16(marked, u16::to_le_bytes), utf_16(marked, u16::to_be_bytes)]
    {
        scratch.write("sheets/Names.csv", saved);
        scratch.ok(&["convert", "sheets", "read", "--force"]);
        assert_eq!(scratch.text("read/Names.csv"), "\u{feff}Michał,Ян\n");
    }
    scratch.write("sheets/Names.csv", utf_16("Ada,Bo\r\n", u16::to_le_bytes));
    assert_eq!(found(&scratch, &["check", "sheets"], "guessed-encoding").0, 1);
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

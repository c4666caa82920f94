//! Workbooks as other programs write them.

use rust_xlsxwriter::{Format, Note};

use super::*;

fn with_own_sheet() -> Scratch {
    let scratch = example();
    save_workbook(&scratch, MARCH, |book| {
        let page = book.add_worksheet().set_name("Mine").unwrap();
        page.write_with_format(0, 0, 100, &Format::new().set_num_format("yyyy-mm-dd"))
            .unwrap()
            .write(0, 1, "Text")
            .unwrap();
        page.insert_chart(0, 3, &chart_of("Mine!$A$1"))
            .unwrap()
            .insert_note(0, 0, &Note::new("When"))
            .unwrap();
    });
    scratch
}

#[test]
fn an_archive_with_backslashes_or_with_two_times_for_a_part_gives_the_same_month() {
    let scratch = with_own_sheet();
    turn(&scratch);
    let expected = scratch.bytes(APRIL);

    let mut bytes = scratch.bytes(MARCH);
    // The time in the first part's own header.
    bytes[10] ^= 1;
    scratch.write(MARCH, bytes);
    turn(&scratch);
    assert!(scratch.bytes(APRIL) == expected);

    edit_parts(&scratch, MARCH, |parts| {
        *parts = parts.iter().map(|(name, it)| (name.replace('/', "\\"), it.clone())).collect()
    });
    turn(&scratch);
    assert!(scratch.bytes(APRIL) == expected);
}

#[test]
fn strict_open_xml_and_a_prefix_on_every_name() {
    let scratch = with_own_sheet();
    edit_parts(&scratch, MARCH, |parts| {
        let main = "xmlns=\"http://schemas.openxmlformats.org/spreadsheetml/2006/main\"";
        for bytes in parts.values_mut() {
            if let Some(text) = str::from_utf8(bytes).ok().filter(|text| text.contains(main)) {
                let prefixed = text.replace('<', "<x:").replace("<x:/", "</x:").replace("<x:?", "<?");
                *bytes = prefixed.replace("xmlns=", "xmlns:x=").into();
            }
        }
        for family in ["spreadsheetml", "drawingml"] {
            replace(
                parts,
                &format!("schemas.openxmlformats.org/{family}/2006/"),
                &format!("purl.oclc.org/ooxml/{family}/"),
            );
        }
        replace(
            parts,
            "schemas.openxmlformats.org/officeDocument/2006/relationships",
            "purl.oclc.org/ooxml/officeDocument/relationships",
        );
    });
    turn(&scratch);
    assert_carried(&scratch, MARCH, APRIL, &["Mine"]);
    assert_eq!(
        look(&scratch, APRIL, "[it for it in package.names if b'purl.oclc' in package.bytes(it)]"),
        "[]"
    );
}

#[test]
fn shapes_that_excel_has_not_written_as_xml() {
    let scratch = example();
    save_workbook(&scratch, MARCH, |book| {
        book.add_worksheet().set_name("Mine").unwrap();
        for sheet in ["Mine", "Realms"] {
            book.worksheet_from_name(sheet).unwrap().insert_note(1, 0, &Note::new("Sly")).unwrap();
        }
    });
    edit_parts(&scratch, MARCH, |parts| {
        let words = "<![if excel]>One<br>two<![endif]><![CDATA[, three]]>";
        replace(parts, "</v:textbox>", &format!("<div>{words}</div></v:textbox>"));
        replace(parts, "<v:fill ", "<v:fill o:title=\"My map\" o:title=\"My map\" ");
    });
    turn(&scratch);
    // The shapes of the referee's own sheet are the same bytes, and those of a table are now XML.
    scratch.python("files/carrying/same.py", &[MARCH, APRIL, "Mine"]);
    let boxed = "[''.join(it.itertext()) for it in every(related('Realms', 'vmlDrawing'), 'div') if it.text]";
    assert_eq!(look(&scratch, APRIL, boxed), "['Onetwo, three']");
}

#[test]
fn days_counted_from_1904_stay_the_same_days() {
    let scratch = with_own_sheet();
    scratch.ok(&["convert", MARCH, "ours.xlsx"]);
    let edits = "book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
setting('Deadline', datetime.datetime(2027, 2, 1))
book['Mine']['A1'] = book['Realms']['P2'] = datetime.datetime(2024, 3, 5)";
    scratch.edit_workbook("ours.xlsx", edits);
    scratch.ok(&["convert", "ours.xlsx", "copy.xlsx"]);
    let days = "book.epoch.year, [str(it.value)[:10] for it in (book['Mine']['A1'], book['Realms']['P2'], \
                next(row[1] for row in book['Campaign'].rows if row[0].value == 'Deadline'))]";
    assert_eq!(look(&scratch, "copy.xlsx", days), "(1904, ['2024-03-05', '2024-03-05', '2027-02-01'])");
}

#[test]
fn a_binary_workbook_is_called_one_and_a_damaged_part_is_found_before_the_month_is_played() {
    let scratch = with_own_sheet();
    edit_parts(&scratch, MARCH, |parts| {
        replace(parts, "xl/workbook.xml", "xl/workbook.bin");
        parts.insert("xl/workbook.bin".into(), vec![0x83, 1, 0]);
    });
    let error = only_error(&scratch, &["check", MARCH]);
    assert!(error.code == "not-a-workbook" && error.words.contains(".xlsb") && error.words.contains(".xlsx"));

    save_workbook(&scratch, MARCH, |book| _ = book.add_worksheet().insert_image(0, 0, &picture()).unwrap());
    let mut bytes = scratch.bytes(MARCH);
    let within = bytes.windows(4).position(|it| it == b"IDAT").unwrap();
    bytes[within + 100] ^= 1;
    scratch.write(MARCH, bytes);
    assert_eq!(only_error(&scratch, &["check", MARCH]).code, "damaged-file");

    let scratch = with_own_sheet();
    edit_parts(&scratch, MARCH, |parts| {
        add_thread(parts, "A1");
        replace(parts, "</ThreadedComments>", "</Thread>");
    });
    assert_eq!(only_error(&scratch, &["check", MARCH]).code, "damaged-file");
}

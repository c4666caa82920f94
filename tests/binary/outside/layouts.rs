//! What the referee has changed on the program's sheets stays.

use super::*;
use crate::support::Table;

#[test]
fn panes_heights_hidden_rows_groups_colours_formats_and_page_setup_stay() {
    let scratch = february();
    let edit = "page = book['Hexes']; page.freeze_panes = 'D2'; page.sheet_properties.tabColor = '112233'; page.sheet_view.zoomScale = 150
page.row_dimensions[3].height = 45; page.row_dimensions[5].hidden = True; page.row_dimensions.group(7, 8, outline_level=1)
page.page_setup.orientation = 'portrait'; page['A1'].fill = openpyxl.styles.PatternFill('solid', fgColor='FFAA00')
page = book['Realms']; page.freeze_panes = None; page.auto_filter.ref = None
page['E2'].number_format = '0.00 \"gp\"'; page['E3'].font = openpyxl.styles.Font(name='Georgia', size=14)
page['E4'].border = openpyxl.styles.Border(top=openpyxl.styles.Side('thick'))
book['History'].column_dimensions['D'].number_format = '0.0'";
    scratch.edit_workbook(&month(2), edit);
    assert!(!scratch.codes(&["turn", "--months", "2"]).1.contains(&"not-carried".into()));
    scratch.python("files/carrying/sound.py", &[&month(4)]);
    let seen = "(page := book['Hexes']) and (rows := page.row_dimensions) and (page.freeze_panes, page.sheet_properties.tabColor.rgb[2:], \
        page.sheet_view.zoomScale, rows[3].height, [it for it in rows if rows[it].hidden], [it for it in rows if rows[it].outlineLevel], \
        page.page_setup.orientation, page['A1'].fill.fgColor.rgb[2:])";
    assert_eq!(
        look(&scratch, &month(4), seen),
        "('D2', '112233', 150, 45.0, [5], [7, 8], 'portrait', 'FFAA00')"
    );
    let seen = "(page := book['Realms']) and (page.freeze_panes, page.auto_filter.ref, page['E2'].number_format, page['E3'].font.name, \
        page['E3'].font.size, page['E4'].border.top.style, page['E4'].number_format, book['History']['D10'].number_format)";
    assert_eq!(
        look(&scratch, &month(4), seen),
        r#"(None, None, '0.00 "gp"', 'Georgia', 14.0, 'thick', '#,##0_)_)', '0.0')"#
    );
}

#[test]
fn a_filter_stays_and_is_applied_to_the_new_rows() {
    let scratch = february();
    let realm = Table::read(&scratch, &month(2), "Realms").rows[1]["Realm"].clone();
    scratch
        .edit_workbook(&month(2), &format!("book['History'].auto_filter.add_filter_column(2, [{realm:?}])"));
    scratch.ok(&["turn", "--months", "2"]);
    let seen = "(page := book['History']) and (page.auto_filter.ref[-2:], page.auto_filter.filterColumn[0].filters.filter, \
        [row[2].value for row in page.iter_rows(min_row=2) if not page.row_dimensions[row[0].row].hidden])";
    assert_eq!(
        look(&scratch, &month(4), seen),
        format!("('10', ['{realm}'], ['{realm}', '{realm}', '{realm}'])")
    );
}

#[test]
fn a_hidden_row_follows_its_order_and_hides_no_other() {
    let scratch = february();
    let edit = "page = book['Orders']
for row in page.iter_rows(min_row=2, max_col=9):
    for it in row: it.value = None
for repeat in None, 'yes': add('Orders', Realm=book['Realms']['A4'].value, Order='Research', Amount=1, Detail='Society', Repeat=repeat)
for number in 3, 4, 5: page.row_dimensions[number].hidden = True";
    scratch.edit_workbook(&month(2), edit);
    scratch.write("inbox/ada.txt", "Invest 2 every month");
    scratch.ok(&["turn"]);
    let seen = "(page := book['Orders']) and sorted((it.value, page.row_dimensions[it.row].hidden) for it in page['B'][1:] if it.value)";
    assert_eq!(look(&scratch, &month(3), seen), "[('Invest', False), ('Research', True)]");
}

#[test]
fn a_formula_stays_until_the_month_changes_its_cell_and_redo_takes_its_new_result() {
    let scratch = february();
    let saved = |number, edit: &str| {
        scratch.edit_workbook(&month(number), edit);
        scratch.libreoffice(&[&month(number)], "xlsx", "saved");
        scratch.write(&month(number), scratch.bytes(&format!("saved/{}", month(number))));
    };
    saved(
        2,
        "book.create_sheet('Mine')['A1'] = 250; cell('Rules', 'Surveyor cost', 'Value').value = '=Mine!A1*2'; book['Realms']['E2'] = '=6000+174'",
    );
    let (status, document) = scratch.json(&["turn", "--months", "2"]);
    let lost = document["problems"].as_array().unwrap().iter().filter(|it| it["code"] == "not-carried");
    let lost: Vec<_> = lost.map(|it| it["message"].as_str().unwrap()).collect();
    assert_eq!(
        (status, lost),
        (0, vec!["the new copy can't hold formulas whose figures the month has changed (Realms!E2)"])
    );
    let cost = "[[row[1].value for row in it['Rules'] if row[0].value == 'Surveyor cost'][0] for it in (book, results)]";
    assert_eq!(look(&scratch, &month(4), cost), "['=Mine!A1*2', 500]");
    saved(4, "book['Mine']['A1'] = 300");
    scratch.edit_workbook(&month(1), "book['Realms']['F3'].value += 5");
    scratch.ok(&["redo", "--from", "1247-01"]);
    assert_eq!(
        [3, 4].map(|number| look(&scratch, &month(number), cost)),
        ["['=Mine!A1*2', 500]", "['=Mine!A1*2', 600]"]
    );
}

#[test]
fn what_cannot_be_kept_holds_every_command_that_would_go_on_without_it() {
    let scratch = february();
    scratch.edit_workbook(&month(2), "book['Realms'].merge_cells('B2:C2')");
    for command in [&["turn"][..], &["collect"], &["leave", "--player", "Cy"]] {
        assert_fails(
            &mut scratch.command(command),
            &["not-carried", "merged across the program's columns on Realms", "--anyway"],
        );
    }
    assert_eq!(scratch.json(&["status"]).1["held"][0]["code"], "not-carried");
    scratch.ok(&["turn", "--anyway"]);
    scratch.ok(&["redo"]);

    // A cell beside a finished order is for one month, but one beside a unit is not.
    let edit = "book['Orders']['P1'], book['Units']['P1'], book['Units']['P2'] = 'Mine', 'Story', 'Raised at the ford'
add('Orders', Realm=cell('Units', book['Units']['A2'].value, 'Realm').value, Order='Disband', Unit=book['Units']['A2'].value, Mine='At last')";
    scratch.edit_workbook(&month(3), edit);
    assert_fails(&mut scratch.command(&["turn"]), &["rows that are now gone (Units!P2)"]);
    scratch.edit_workbook(&month(3), "book['Units']['P2'] = None");
    let (status, codes) = scratch.codes(&["turn"]);
    assert!(status == 0 && codes.contains(&"not-carried".into()));
}

#[test]
fn a_form_that_numbers_has_exported_is_read_without_a_word() {
    let scratch = Scratch::westmark();
    scratch.ok(&["players"]);
    scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &["Avalon|Invest||3"]));
    let as_typed = scratch.json(&["check"]);
    let export = "for page in book: page.title += ' - Table 1'; page.sheet_state = 'visible'
book['Orders - Table 1'].insert_rows(1); book['Orders - Table 1']['A1'] = 'Table 1'
report = book['Report - Table 1']; report.merged_cells.ranges.clear(); report.insert_rows(1); report['A1'] = 'Table 1'
book.create_sheet('Map - Drawings'); book.create_sheet('Export Summary', 0)['B3'] = 'This document was exported from Numbers.'";
    scratch.edit_workbook("inbox/ada.xlsx", export);
    let exported = scratch.json(&["check"]);
    assert_eq!((exported.0, &exported.1["problems"]), (0, &as_typed.1["problems"]));
    scratch.ok(&["turn", "--anyway"]);
    // Each step of Invest costs 35 Subsistence.
    let ledger = Table::read(&scratch, &month(2), "Ledger").lines(&["Stock", "Change"]);
    assert!(ledger.contains(&"Subsistence|-105".into()), "{ledger:?}");
}

#[test]
fn percentages_that_gnumeric_saves_in_their_columns_style_are_still_percentages() {
    let scratch = february();
    scratch.gnumeric(&month(2), "gnumeric");
    scratch.ok(&["turn", &format!("gnumeric/{}", month(2)), "--out", "theirs"]);
    scratch.ok(&["turn"]);
    for sheet in ["Searching", "Realms", "Hexes"] {
        assert_eq!(scratch.sheet(&format!("theirs/{}", month(3)), sheet), scratch.sheet(&month(3), sheet));
    }
}

#[test]
fn an_ods_that_gnumeric_saves_keeps_its_line_breaks_and_so_changes_no_rule() {
    let scratch = february();
    scratch.gnumeric_as(&month(2), "theirs/saved.ods", "Gnumeric_OpenCalc:odf");
    let errors = scratch.ok(&["turn", "theirs/saved.ods", "--anyway"]).errors;
    assert!(!errors.contains("what you typed"), "{errors}");
    scratch.ok(&["turn"]);
    assert_eq!(scratch.sheet(&format!("theirs/{}", month(3)), "Told"), scratch.sheet(&month(3), "Told"));
}

#[test]
fn a_rule_that_follows_the_game_is_worked_out_again_before_the_next_month_is_played() {
    let scratch = february();
    let save = |number| {
        scratch.libreoffice(&[&month(number)], "xlsx", "saved");
        scratch.write(&month(number), scratch.bytes(&format!("saved/{}", month(number))));
    };
    let edit = "realm = book['Realms']['A2'].value; page = book.create_sheet('Mine')
page['A1'] = '=Campaign!' + cell('Campaign', 'Month', 'Value').coordinate
page['A2'] = f'=COUNTIF(Realms!A:A,\"{realm}\")'; page['A3'] = f'=LEN(\"{realm}\")'
cell('Rules', 'Surveyor cost', 'Value').value = '=Mine!A1*100'; cell('Rules', 'Claim cost', 'Value').value = '=100+50'";
    scratch.edit_workbook(&month(2), edit);
    save(2);
    assert_fails(
        &mut scratch.command(&["turn", "--months", "2"]),
        &["uncalculated-formula", "one month at a time"],
    );
    scratch.ok(&["turn"]);
    let unsaved = hexreeve::Campaign::open(scratch.path(&month(3))).unwrap();
    assert!(unsaved.resolve().is_err() && unsaved.resolve_anyway().is_ok());
    assert_fails(&mut scratch.command(&["turn"]), &["uncalculated-formula", "open the workbook and save it"]);
    save(3);
    let costs =
        "[row[1].value for row in results['Rules'] if row[0].value in ('Claim cost', 'Surveyor cost')]";
    assert_eq!(look(&scratch, &month(3), costs), "[150, 300]");

    let realm = Table::read(&scratch, &month(3), "Realms").rows[0]["Realm"].clone();
    scratch.ok(&["rename", &realm, "Crow"]);
    assert_eq!(
        look(&scratch, &month(3), "book['Mine']['A2'].value, book['Mine']['A3'].value"),
        format!("('=COUNTIF(Realms!A:A,\"Crow\")', '=LEN(\"{realm}\")')")
    );
    save(3);
    scratch.ok(&["turn"]);
}

#[test]
fn a_format_that_a_whole_column_has_goes_to_its_new_rows() {
    let scratch = february();
    scratch.edit_workbook(&month(2), "for it in book['Ledger']['E'][1:]: it.number_format = '0.0'\nbook['Ledger']['F2'].number_format = '0.00'");
    scratch.ok(&["turn", "--months", "2"]);
    let formats = "{it.number_format for it in book['Ledger']['E'][1:]}, '0.00' in {it.number_format for it in book['Ledger']['F']}";
    assert_eq!(look(&scratch, &month(4), formats), "({'0.0'}, False)");
}

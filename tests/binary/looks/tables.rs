//! Dropdowns, highlights and notes, as LibreOffice and another reader find them.

use super::{APRIL, MARCH, example};

#[test]
fn dropdowns_grow_with_their_sheets() {
    let scratch = example();
    // Each list's own formula is put in a cell, where LibreOffice shows its last entry.
    let script = "
found = book.create_sheet('Found')
for form, header, sheet, entry in [('Orders', 'Realm', 'Realms', 'Lyonesse'), ('Orders', 'Hex', 'Hexes', '9999'),
                                   ('Orders', 'Unit', 'Units', 'Night Watch'), ('Purchases', 'Voyage', 'Voyages', 'Skua')]:
    book[sheet].append([entry])
    column = next(cell.column_letter for cell in book[form][1] if cell.value == header)
    entries = next(rule.formula1 for rule in book[form].data_validations.dataValidation if f'{column}500' in rule.sqref)
    found.append([f'=INDEX({entries},1)', f'=INDEX({entries},ROWS({entries}))'])";
    scratch.edit_workbook(MARCH, script);
    scratch.libreoffice(&[MARCH], "xlsx", "saved");
    let first = |sheet| scratch.sheet(MARCH, sheet)[1][0].clone();
    let expected = [("Realms", "Lyonesse"), ("Hexes", "9999"), ("Units", "Night Watch"), ("Voyages", "Skua")];
    assert_eq!(
        scratch.sheet("saved/march.xlsx", "Found"),
        expected.map(|(sheet, added)| [first(sheet), added.into()])
    );
}

#[test]
fn every_table_is_dressed() {
    let scratch = example();
    scratch.ok(&["turn", MARCH]);
    let script = "
assert book.active.title == 'Overview'
for sheet in (it for it in book.worksheets[2:] if it.title != 'Order help'):
    assert sheet.freeze_panes and sheet.sheet_properties.tabColor, sheet.title
    assert bool(sheet.auto_filter.ref) != (sheet.title in ('Campaign', 'Rules')), sheet.title
    assert sheet.sheet_properties.pageSetUpPr.fitToPage and sheet.print_title_rows, sheet.title
    assert all(cell.comment and cell.comment.text for cell in sheet[1]), sheet.title
    for row in sheet.iter_rows(min_row=2):
        for cell in row:
            if cell.data_type == 's' and len(cell.value or '') > 110:
                assert cell.alignment.wrap_text and sheet.row_dimensions[cell.row].height >= 30, (sheet.title, cell)
assert book['Hexes'].column_dimensions['A'].number_format == '@'
rules = [rule for group in book['Manifest'].conditional_formatting for rule in group.rules]
assert any('Failed' in rule.formula[0] and rule.dxf.font.strike for rule in rules)
assert any('Bought' in rule.formula[0] and '✓' in rule.dxf.numFmt.formatCode for rule in rules)";
    scratch.edit_workbook(APRIL, script);
}

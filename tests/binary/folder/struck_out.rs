//! Rows of a form that are struck out, and cells of an older form that its rows ignored.

use super::{begun, gifts, lines};
use crate::support::{Scratch, Table, column, month};

/// Python that strikes out those cells of a sheet's last row that has that value in it.
fn striking(sheet: &str, value: u32, columns: &str) -> String {
    format!(
        "row = [row for row in book['{sheet}'].rows if any(it.value == {value} for it in row[:8])][-1]
for it in row[{columns}]: it.font = openpyxl.styles.Font(strike=True)"
    )
}

fn receipt(scratch: &Scratch) -> String {
    scratch.ok(&["reply"]);
    scratch.python("commands/read_mail.py", &["westmark-1247-01/replies/ada-receipt.eml"])
}

#[test]
fn one_that_is_struck_out_is_not_carried_out_and_the_receipt_says_so() {
    let scratch = begun();
    let rows = ["Avalon|Send||70||gold to Brill", "Avalon|Send||80||gold to Corvane"];
    scratch.write("ada.xlsx", scratch.filled(1, "ada", &rows));
    scratch.edit_workbook("ada.xlsx", &striking("Orders", 70, "1:"));
    let typed = scratch.bytes("ada.xlsx");
    scratch.libreoffice(&["ada.xlsx"], "ods", ".");
    for bytes in [typed, scratch.bytes("ada.ods")] {
        scratch.write("inbox/ada.xlsx", bytes);
        assert!(scratch.codes(&["check"]).1.contains(&"struck-out".into()));
    }
    assert!(receipt(&scratch).contains("will not be carried out:\\n- Avalon: Send (Amount 70"));
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(gifts(&scratch, &month(2)), ["80"]);
}

#[test]
fn one_that_is_partly_struck_out_is_an_error_in_that_row_alone() {
    let scratch = begun();
    let rows = ["Avalon|Send||70||gold to Brill", "Avalon|Send||80||gold to Corvane"];
    scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &rows));
    scratch.edit_workbook("inbox/ada.xlsx", &striking("Orders", 70, "3:4"));
    let (status, codes) = scratch.codes(&["turn", "--anyway"]);
    assert!(status == 1 && codes.contains(&"struck-out".into()), "{codes:?}");
    assert!(receipt(&scratch).contains("only part of this row is struck out"));
    scratch.ok(&["turn", "--anyway", "--lenient"]);
    assert_eq!(gifts(&scratch, &month(2)), ["80"]);
}

#[test]
fn an_xls_form_is_read_as_struck_out_wholly_or_in_part() {
    let scratch = begun();
    let rows = ["Avalon|Send||70||gold to Brill", "Avalon|Send||80||gold to Corvane"];
    let half_a_cell = "from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
row = [row for row in book['Orders'].rows if row[3].value == 70][-1]
row[5].value = CellRichText('gold to ', TextBlock(InlineFont(strike=True), 'Brill'))";
    for (file, edit) in [
        ("cell.xlsx", striking("Orders", 70, "3:4")),
        ("word.xlsx", half_a_cell.into()),
        ("row.xlsx", striking("Orders", 70, "1:")),
    ] {
        scratch.write(file, scratch.filled(1, "ada", &rows));
        scratch.edit_workbook(file, &edit);
    }
    scratch.libreoffice(&["cell.xlsx", "word.xlsx", "row.xlsx"], "xls", ".");
    for (file, expected) in [("cell.xls", 1), ("word.xls", 1), ("row.xls", 0)] {
        scratch.write("inbox/ada.xls", scratch.bytes(file));
        let (status, codes) = scratch.codes(&["turn", "--anyway"]);
        assert!(status == expected && codes.contains(&"struck-out".into()), "{file}: {codes:?}");
    }
    assert_eq!(gifts(&scratch, &month(2)), ["80"]);
}

#[test]
fn the_purchases_below_one_keep_their_numbers() {
    let scratch = begun();
    let ship = Table::read(&scratch, &month(1), "Voyages").find("Colony", "Avalon")["Voyage"].clone();
    let rows = [111, 222].map(|quantity| format!("{ship}||Food||{quantity}"));
    let form = "westmark-1247-01/westmark-1247-01-ada.xlsx";
    scratch.python("commands/fill_form.py", &[form, "inbox/ada.xlsx", "Purchases", &rows[0], &rows[1]]);
    scratch.edit_workbook("inbox/ada.xlsx", &striking("Purchases", 111, ":8"));
    let purchases = scratch.json(&["check"]).1["purchases"].clone();
    assert_eq!(
        (column(&purchases, "line"), column(&purchases, "amount")),
        (vec!["2".into()], vec!["222".into()])
    );
}

#[test]
fn the_referees_striking_out_does_not_pass_to_a_players_own_row() {
    let scratch = Scratch::westmark();
    let add = "add('Orders', Realm='Avalon', Order='Send', Amount=70, Detail='gold to Brill')";
    scratch.edit_workbook(&month(1), &format!("{add}\n{}", striking("Orders", 70, ":")));
    scratch.ok(&["players"]);
    scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &["Avalon|Send||75||gold to Brill"]));
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(gifts(&scratch, &month(2)), ["75"]);
}

#[test]
fn an_ignored_cell_that_went_out_on_an_older_form_is_no_fault_of_its_players() {
    let scratch = super::format_2::folder();
    let ignored = "next(row for row in book['Orders'].rows if [it.value for it in row[:2]] == ['Brill', 'Invest'])[4].value = 'Guard'";
    scratch.write("inbox/bo.xlsx", scratch.ordering(4, "bo", "Brill|Research||100||Society"));
    for workbook in [&month(4), &format!("archive/{}", month(4)), "inbox/bo.xlsx"] {
        scratch.edit_workbook(workbook, ignored);
    }
    scratch.edit_workbook(&month(4), "setting('Send server', None); setting('Fetch server', None)");
    scratch.ok(&["turn"]);
    let orders = lines(&scratch, &month(5), "Orders", &["Realm", "Order", "Unit", "Note"]);
    assert!(orders.contains(&"Brill|Invest||Unit: Guard".into()), "{orders:?}");
}

//! The report on paper.

use crate::support::Scratch;

/// As LibreOffice prints the Report sheet.
fn pages(scratch: &Scratch, workbook: &str) -> usize {
    scratch.write("report.xlsx", scratch.bytes(workbook));
    scratch.edit_workbook("report.xlsx", "for page in book.worksheets[1:]: book.remove(page)");
    scratch.libreoffice(&["report.xlsx"], "pdf", ".");
    String::from_utf8_lossy(&scratch.bytes("report.pdf")).matches("/Type/Page/").count()
}

#[test]
fn a_quiet_months_report_fits_one_page_however_many_lots_are_invested() {
    let scratch = Scratch::westmark();
    let orders = "cell('Rules', 'Event chance', 'Value').value = 0
add('Orders', Realm='Avalon', Order='Invest', Amount=15, Repeat='yes')
add('Letters', From='A poet', To='Brill', Text='A line of verse.\\n' * 20)";
    scratch.edit_workbook("westmark-1247-01.xlsx", orders);
    scratch.ok(&["turn", "--anyway"]);
    let printed =
        ["ada", "bo"].map(|it| pages(&scratch, &format!("westmark-1247-02/westmark-1247-02-{it}.xlsx")));
    assert_eq!(printed, [1, 2]);
}

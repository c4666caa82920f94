//! Every formula of a form gives the engine's figure in LibreOffice, in Gnumeric and under Google Sheets' rules.
//!
//! The results that are saved with the formulas are the engine's own, and `costs` and `odds` hold them to the rules.

use calamine::{Data, Reader, open_workbook_auto};

use super::campaign;
use super::costs::{ADAS, form, priced, send_with};
use super::odds::{CORPORATIONS, VOYAGES, purchases};
use crate::support::{Scratch, Table};

/// LibreOffice's "Treat empty string as zero", with text turned into numbers wherever it can be.
const LIKE_SHEETS: &str = r#"<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Syntax"><prop oor:name="EmptyStringAsZero" oor:op="fuse"><value>true</value></prop>
<prop oor:name="StringConversion" oor:op="fuse"><value>3</value></prop></item></oor:items>"#;

/// Has each calculator work a workbook out from nothing, and returns the copies that they save.
fn worked_out(scratch: &Scratch, workbook: &str) -> [&'static str; 3] {
    // openpyxl drops the saved results.
    scratch.write("bare.xlsx", scratch.bytes(workbook));
    scratch.edit_workbook("bare.xlsx", "pass");
    scratch.gnumeric("bare.xlsx", "gnumeric");
    scratch.libreoffice(&["bare.xlsx"], "xlsx", "libreoffice");
    let sheets = Scratch::new();
    sheets.write(".profile/user/registrymodifications.xcu", LIKE_SHEETS);
    sheets.write("bare.xlsx", scratch.bytes(workbook));
    sheets.python("looks/like_sheets.py", &["bare.xlsx"]);
    sheets.libreoffice(&["bare.xlsx"], "xlsx", "saved");
    scratch.write("sheets/bare.xlsx", sheets.bytes("saved/bare.xlsx"));
    ["libreoffice/bare.xlsx", "gnumeric/bare.xlsx", "sheets/bare.xlsx"]
}

/// Fails unless each formula of the sheets has, in every calculator, the result that was saved with it.
fn assert_all_agree(scratch: &Scratch, workbook: &str, sheets: &[&str]) {
    let cells =
        |file: &str, sheet| open_workbook_auto(scratch.path(file)).unwrap().worksheet_range(sheet).unwrap();
    let shown = |cell: Option<&Data>| cell.map(|it| it.to_string().trim().to_owned()).unwrap_or_default();
    for copy in worked_out(scratch, workbook) {
        let mut filled = 0;
        for &sheet in sheets {
            let formulas =
                open_workbook_auto(scratch.path(workbook)).unwrap().worksheet_formula(sheet).unwrap();
            let (saved, found, (top, left)) =
                (cells(workbook, sheet), cells(copy, sheet), formulas.start().unwrap());
            for at in formulas.used_cells().map(|(row, column, _)| (top + row as u32, left + column as u32)) {
                assert_eq!(shown(found.get_value(at)), shown(saved.get_value(at)), "{copy}, {sheet} {at:?}");
                filled += usize::from(!shown(saved.get_value(at)).is_empty());
            }
        }
        assert!(filled > 20, "{workbook} has only {filled} results");
    }
}

#[test]
fn the_running_cost_the_help_and_the_lists_on_a_form_and_on_the_referees_orders() {
    let scratch = priced();
    send_with(&scratch, &ADAS);
    assert_all_agree(&scratch, &form("ada"), &["Orders"]);
    scratch.ok(&["convert", "saltmarch", "referee.xlsx"]);
    assert_all_agree(&scratch, "referee.xlsx", &["Orders"]);
}

#[test]
fn a_row_that_has_no_price_is_not_known_in_any_of_them() {
    let scratch = priced();
    let rows =
        ["Avalon|Invest||2", "Avalon|Build|0403|||Folly", "Avalon|Dance||5", "Avalon|Research||g||Society"];
    scratch.python("commands/fill_form.py", &[&[&form("ada"), "ada.xlsx", "Orders"], &rows[..]].concat());
    for copy in worked_out(&scratch, "ada.xlsx") {
        let shown = Table::read(&scratch, copy, "Orders").lines(&["Cost", "Gold left"]);
        assert_eq!(shown, ["70 Subsistence|6174", "not known|?", "not known|?", "not known|?"], "{copy}");
    }
}

#[test]
fn what_is_left_is_not_known_below_an_inserted_row_which_has_no_formulas() {
    let scratch = priced();
    let rows = ["Avalon|Invest||2", "Avalon|Research||11||Society", "Avalon|Research||5||Magic"];
    scratch.python("commands/fill_form.py", &[&[&form("ada"), "ada.xlsx", "Orders"], &rows[..]].concat());
    let strip =
        "[setattr(it, 'value', None) for row in book['Orders'].rows if row[3].value == 11 for it in row[9:]]";
    // LibreOffice writes each shared formula out, so that those of one row can be taken away.
    scratch.libreoffice(&["ada.xlsx"], "xlsx", "saved");
    scratch.edit_workbook("saved/ada.xlsx", strip);
    // Gnumeric can't apply ISBLANK to a range, and so goes on without the inserted row.
    let [libreoffice, _, sheets] = worked_out(&scratch, "saved/ada.xlsx");
    for copy in [libreoffice, sheets] {
        let shown = Table::read(&scratch, copy, "Orders").lines(&["Cost", "Gold left"]);
        assert_eq!(shown, ["70 Subsistence|6174", "|", "5 gold|?"], "{copy}");
    }
}

#[test]
fn the_odds_of_every_default_item_on_a_form_and_on_the_referees_purchases() {
    let scratch = Scratch::new();
    let all = purchases();
    // The mixes of size, quality and rarity come first, and a tenth of them will do here.
    let lines = all.lines().enumerate().filter(|(place, _)| place % 11 == 0 || *place > 343);
    let lines: String = lines.map(|(_, line)| format!("{line}\n")).collect();
    let corporations = CORPORATIONS
        .replace("Corporation,", "Player,Corporation,")
        .replace("\nGannet", "\nZoe,Gannet")
        .replace("\nAuk", "\nZoe,Auk");
    let workbook = campaign(
        &scratch,
        "odds",
        &[("Corporations", &corporations), ("Voyages", VOYAGES), ("Purchases", &lines)],
    );
    scratch.ok(&["players", &workbook]);
    assert_all_agree(&scratch, &workbook, &["Purchases"]);
    assert_all_agree(&scratch, "test-1247-03/test-1247-03-zoe.xlsx", &["Orders", "Purchases"]);
}

//! Every command that writes a workbook.

use super::*;
use crate::support::month;

const PLAN: &str = "plan = book.create_sheet('Plan'); plan['A1'] = 'Rate'; plan['B1'] = 2; plan['B2'] = '=Realms!E2*B1'
plan.row_dimensions[1].height = 40
chart = openpyxl.chart.BarChart(); chart.add_data(openpyxl.chart.Reference(plan, 2, 1, 2, 2)); plan.add_chart(chart, 'D1')";

#[test]
fn join_collect_convert_and_turn_carry_it_and_all_that_is_written_is_sound() {
    let scratch = Scratch::westmark();
    assert_sound(&scratch, &[&month(1)]);
    scratch.edit_workbook(&month(1), PLAN);
    scratch.write(".before.xlsx", scratch.bytes(&month(1)));
    scratch.ok(&["join", "--player", "Ed", "--realm", "Eriador"]);
    scratch.ok(&["players", "--force"]);
    scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &["Avalon|Invest||lots"]));
    scratch.ok(&["collect"]);
    scratch.ok(&["turn", "--anyway", "--lenient"]);
    scratch.ok(&["convert", &month(2), "copy/copy.xlsx"]);
    for after in [&month(1), "westmark-1247-01-orders.xlsx", &month(2), "copy/copy.xlsx"] {
        assert_carried(&scratch, ".before.xlsx", after, &["Plan"]);
    }
    scratch.ok(&["forecast", &month(2), "--runs", "10"]);
    scratch.copy("templates/blank.xlsx", "copy/blank.xlsx");
    let form = "westmark-1247-02/westmark-1247-02-ada.xlsx";
    assert_sound(&scratch, &[form, "westmark-1247-02-forecast.xlsx", "copy/blank.xlsx"]);

    // Windows would mark each part as its own.
    let systems = "{it.create_system for it in package.zip.infolist()}, {it.date_time[0] for it in package.zip.infolist()}";
    assert_eq!([look(&scratch, form, systems), look(&scratch, &month(2), systems)], ["({3}, {1980})"; 2]);
    assert!(
        not_carried(&scratch, &["convert", &month(2), "copy/csv"])
            .unwrap()
            .contains("charts or pictures on Plan")
    );
}

#[test]
fn after_join_and_collect_formulas_show_the_new_figures_and_each_is_beside_its_own_order() {
    let scratch = Scratch::westmark();
    let own = "page = book['Orders']
for row in page.iter_rows(min_row=2):
    for cell in row: cell.value = None
for row, (realm, amount) in enumerate([('Avalon', 1), ('Brill', 2), ('Corvane', 3)], 2):
    page[f'A{row}'], page[f'B{row}'], page[f'D{row}'], page[f'G{row}'] = realm, 'Invest', amount, 'yes'
for row in range(2, 9): page[f'O{row}'] = f'=D{row}*10'
page['O1'], page['P1'], page['P3'] = 'Tens', 'Outlay', '=D3*Plan!A3'
plan = book.create_sheet('Plan'); plan['A1'], plan['A2'], plan['A3'] = '=COUNTA(Realms!A:A)-1', '=SUM(Orders!D:D)', 35";
    scratch.edit_workbook(&month(1), own);
    let calculated = |file: &str| {
        scratch.libreoffice(&[file], "xlsx", "saved");
        scratch.write(file, scratch.bytes(&format!("saved/{file}")));
        let seen = "[it.value for it in results['Plan']['A'][:2]], \
                    [[it.value for it in results['Orders'][column][1:5]] for column in 'DOP']";
        look(&scratch, file, seen)
    };
    assert!(calculated(&month(1)).starts_with("([3, 6],"));
    scratch.ok(&["join", "--player", "Ed"]);
    assert!(calculated(&month(1)).starts_with("([4,"));

    scratch.ok(&["players", "--force"]);
    scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &["Avalon|Invest||7"]));
    scratch.ok(&["collect"]);
    let seen = calculated("westmark-1247-01-orders.xlsx");
    assert!(seen.ends_with("[[1, 7, 2, 3], [10, 70, 20, 30], [None, None, 70, None]])"), "{seen}");
}

#[test]
fn redo_keeps_a_later_months_sheet_with_the_mended_cells_and_names_what_it_cannot_bring() {
    let scratch = Scratch::westmark();
    scratch.edit_workbook(&month(1), PLAN);
    scratch.ok(&["turn", "--anyway"]);
    scratch.edit_workbook(&month(2), "book['Plan']['A3'] = 'Later'; book['Plan'].conditional_formatting.add('B1', openpyxl.formatting.rule.DataBarRule(start_type='min', end_type='max', color='FF0000'))");
    let mend = "book['Plan']['B1'] = 3; book['Plan']['B1'].number_format = '0.00 €'; book['Plan']['B1'].comment = openpyxl.comments.Comment('Was 2', 'me')
new = book.create_sheet('New'); new['A1'] = '=Plan!B1'; new['A1'].font = openpyxl.styles.Font(name='Georgia')
new.add_data_validation(openpyxl.worksheet.datavalidation.DataValidation(type='whole', formula1='1', sqref='A2'))";
    scratch.edit_workbook(&month(1), mend);
    let lost = not_carried(&scratch, &["redo"]).unwrap();
    assert!(lost.contains("dropdowns or checks on cells on New"), "{lost}");
    assert_sound(&scratch, &[&month(2)]);
    let seen = "(plan := book['Plan']) and ([it.value for row in plan.rows for it in row], plan['B1'].number_format, plan['B1'].comment.text, \
        plan.row_dimensions[1].height, len(plan._charts), len(plan.conditional_formatting), book['New']['A1'].value, book['New']['A1'].font.name)";
    let expected = "(['Rate', 3, None, '=Realms!E2*B1', 'Later', None], '0.00 €', 'Was 2', 40.0, 1, 1, '=Plan!B1', 'Georgia')";
    assert_eq!(look(&scratch, &month(2), seen), expected);
}

#[test]
fn a_picture_on_the_overview_or_the_map_is_named_as_lost() {
    let scratch = Scratch::westmark();
    let add = "for name in 'Overview', 'Map': book[name].add_chart(openpyxl.chart.BarChart(), 'A1')";
    scratch.edit_workbook(&month(1), add);
    assert!(not_carried(&scratch, &["check"]).unwrap().contains("charts or pictures on Overview and Map"));
}

#[cfg(unix)]
#[test]
fn a_long_sheet_needs_no_temporary_file() {
    let scratch = example();
    let rows: String = (0..6_000).map(|row| format!("{row},Text {row}\n")).collect();
    scratch.write("campaign/Long.csv", rows);
    let run = scratch
        .command(&["convert", "campaign", MARCH])
        .env("TMPDIR", scratch.path("nowhere"))
        .output()
        .unwrap();
    assert!(run.status.success() && run.stderr.is_empty(), "{}", String::from_utf8_lossy(&run.stderr));
    assert_eq!(scratch.sheet(MARCH, "Long")[5_999], ["5999", "Text 5999"]);
}

//! Whose a mail and a form are, and what a form still means after a rename.

use mail_builder::MessageBuilder;

use super::{begun, gift, gifts, lines};
use crate::commands::forms::Form;
use crate::support::{Scratch, Table, column, month};

/// Sent on that day of January 2027. An attachment that is not a workbook is a mail that it forwards.
fn written(from: &str, day: i64, text: &str, attachments: &[&[u8]]) -> Vec<u8> {
    let mail = MessageBuilder::new()
        .from(from.to_owned())
        .date(1_798_761_600 + 86_400 * day)
        .text_body(text.to_owned());
    let attach = |mail: MessageBuilder<'static>, bytes: &&[u8]| {
        mail.attachment(if bytes.starts_with(b"PK") { "a/b" } else { "message/rfc822" }, "it", bytes.to_vec())
    };
    attachments.iter().fold(mail, attach).write_to_vec().unwrap()
}

fn remarks(scratch: &Scratch) -> Vec<String> {
    lines(scratch, &month(2), "Letters", &["From", "Text"])
}

#[test]
fn l2_words_belong_to_the_address_that_sent_them_whatever_forms_they_come_with() {
    let scratch = begun();
    let cys = written("cy@example.org", 1, "Cy's own.", &[]);
    scratch.write("inbox/bo.eml", written("bo@example.org", 2, "Bo's own.", &[&gift(&scratch, 1, 70), &cys]));
    scratch.write(
        "inbox/work.eml",
        written("who@work.example", 3, "Anyone's.", &[&scratch.ordering(1, "cy", "Corvane|Invest||1")]),
    );
    // Ada forwards her report, and writes above it.
    let draft = scratch.bytes("westmark-1247-01/westmark-1247-01-ada.eml");
    scratch.write("inbox/ada.eml", written("ada@example.org", 4, "Ada's own.", &[&draft]));
    scratch.ok(&["turn"]);
    assert_eq!(
        remarks(&scratch),
        ["Ada|Ada's own.", "Bo|Bo's own.", "Cy|Cy's own.", "who@work.example|Anyone's."]
    );
    assert_eq!(gifts(&scratch, &month(2)), ["70"]);
}

#[test]
fn a_form_from_another_player_never_displaces_its_owners_and_a_forwarded_one_keeps_its_date() {
    let scratch = begun();
    let [old, new, other] = [70, 80, 90].map(|gold| gift(&scratch, 1, gold));
    scratch.write("inbox/a.eml", written("ada@example.org", 2, "", &[&new]));
    scratch.write("inbox/b.eml", written("bo@example.org", 3, "", &[&other]));
    let first_thought = written("ada@example.org", 1, "", &[&old]);
    scratch.write("inbox/c.eml", written("referee@example.org", 4, "", &[&first_thought]));
    scratch.ok(&["reply"]);
    let receipt = scratch.python("commands/read_mail.py", &["westmark-1247-01/replies/ada-receipt.eml"]);
    assert!(
        receipt.contains("another player's address") && receipt.contains("The orders below stand"),
        "{receipt}"
    );
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(gifts(&scratch, &month(2)), ["80"]);
}

/// The first sheet is the Overview, which is made anew each month.
fn renaming(pairs: &[(&str, &str)]) -> String {
    let pairs: Vec<String> = pairs.iter().map(|(old, new)| format!("{old:?}: {new:?}")).collect();
    let names = format!("names = {{{}}}", pairs.join(", "));
    format!(
        "{names}\nfor page in book.worksheets[1:]:\n for row in page.rows:\n  for it in row:\n   if it.value in names: it.value = names[it.value]"
    )
}

#[test]
fn a_form_that_is_out_stays_good_whatever_is_renamed_and_redo_follows() {
    let scratch = begun();
    let first = |sheet, owner, name: &str, column: &str| {
        Table::read(&scratch, &month(1), sheet).find(owner, name)[column].clone()
    };
    let (capital, unit) =
        (first("Realms", "Realm", "Avalon", "Capital"), first("Units", "Realm", "Avalon", "Unit"));
    let (town, ship) =
        (first("Hexes", "Hex", &capital, "Name"), first("Voyages", "Colony", "Avalon", "Voyage"));
    let company = first("Corporations", "Player", "Ada", "Corporation");
    let rows = [
        format!("Avalon|Build|{town}|||Mill"),
        format!("Avalon|Disband||5|{unit}"),
        "Avalon|Send||70||gold to Brill".into(),
        format!("{company}|Message||||||Hail"),
    ];
    let form = Form::read(&scratch, "westmark-1247-01/westmark-1247-01-ada.xlsx");
    let form = form
        .typing("Orders", &rows.each_ref().map(String::as_str))
        .typing("Purchases", &[&format!("{ship}||Food||400")]);
    scratch.write("inbox/ada.eml", written("ada@example.org", 1, "Here.", &[&form.bytes()]));
    let men: i64 = first("Units", "Realm", "Avalon", "Men").parse().unwrap();
    let pairs = [
        ("Avalon", "Albion"),
        ("Brill", "Bree"),
        ("Ada", "Adah"),
        ("Westmark", "Eastmark"),
        (&town, "Newtown"),
        (&unit, "Old Guard"),
        (&ship, "Argo"),
        (&company, "Argo Line"),
    ];
    scratch.edit_workbook(&month(1), &renaming(&pairs));
    let (status, document) = scratch.json(&["turn", "--anyway"]);
    assert_eq!(
        (status, column(&document["problems"], "code")),
        (0, vec!["no-return".into(); 2]),
        "{document:#}"
    );

    let february = "eastmark-1247-02.xlsx";
    let is_carried_out = || {
        assert!(
            lines(&scratch, february, "Buildings", &["Hex", "Type"]).contains(&format!("{capital}|Mill"))
        );
        assert!(
            lines(&scratch, february, "Units", &["Unit", "Men"]).contains(&format!("Old Guard|{}", men - 5))
        );
        assert!(lines(&scratch, february, "Ledger", &["Realm", "Change"]).contains(&"Bree|70".into()));
        assert_eq!(lines(&scratch, february, "Manifest", &["Voyage", "Type"]), ["Argo|Food"]);
        assert_eq!(lines(&scratch, february, "Letters", &["From", "Text"]), ["Adah|Here.", "Argo Line|Hail"]);
    };
    is_carried_out();
    scratch.edit_workbook(&month(1), "cell('Realms', 'Corvane', 'Gold').value += 1");
    scratch.ok(&["redo"]);
    is_carried_out();
}

#[test]
fn a_player_who_is_replaced_and_not_renamed_gives_no_orders_for_the_newcomer() {
    let scratch = begun();
    scratch.write("inbox/ada.xlsx", gift(&scratch, 1, 70));
    scratch.edit_workbook(&month(1), &renaming(&[("Ada", "Fay"), ("ada@example.org", "fay@example.org")]));
    assert_eq!(scratch.codes(&["turn", "--anyway"]), (1, vec!["foreign-return".into()]));
}

#[test]
fn a_rename_in_the_mended_month_reaches_every_later_return_edit_and_sheet() {
    let [wrong, right] = [false, true].map(|is_renamed_at_first| {
        let scratch = begun();
        let realm = if is_renamed_at_first { "Bree" } else { "Brill" };
        scratch.edit_workbook(&month(1), &renaming(&[("Brill", realm)]));
        scratch.ok(&["players", "--force"]);
        for number in 1..=2 {
            scratch.write("inbox/bo.xlsx", scratch.ordering(number, "bo", &format!("{realm}|Research||20||Magic")));
            scratch.write("inbox/ada.xlsx", scratch.ordering(number, "ada", &format!("Avalon|Send||7||gold to {realm}")));
            scratch.ok(&["turn"]);
            let edit = format!("cell('Realms', '{realm}', 'Gold').value += 5; add('Orders', Realm='{realm}', Order='Ruling', Detail='gain 1 gold')");
            scratch.edit_workbook(&month(number + 1), &edit);
        }
        scratch
    });
    wrong.edit_workbook(&month(1), &renaming(&[("Brill", "Bree")]));
    wrong.ok(&["redo", "--from", "1247-01"]);
    for (sheet, columns) in
        [("Realms", ["Realm", "Gold"]), ("Orders", ["Realm", "Order"]), ("Research", ["Realm", "Funded"])]
    {
        assert_eq!(lines(&wrong, &month(3), sheet, &columns), lines(&right, &month(3), sheet, &columns));
    }
}

#[test]
fn replace_all_in_a_later_month_is_followed_and_no_row_of_its_log_is_a_misfit() {
    let scratch = begun();
    scratch.write("inbox/ada.xlsx", gift(&scratch, 1, 70));
    scratch.ok(&["turn", "--anyway"]);
    let replace_all = "for page in book:\n for row in page.rows:\n  for it in row:\n   \
                       if isinstance(it.value, str): it.value = it.value.replace('Avalon', 'Albion')";
    scratch.edit_workbook(&month(2), replace_all);
    scratch.edit_workbook(&month(1), "cell('Realms', 'Avalon', 'Gold').value = 50");
    let (status, document) = scratch.json(&["redo"]);
    assert_eq!(
        (status, column(&document["problems"], "code")),
        (0, vec!["order-refused".into(), "not-carried".into()]),
        "{document:#}"
    );
    for sheet in ["Log", "Ledger", "History", "Units", "Orders"] {
        let cells = scratch.sheet(&month(2), sheet).concat().join("|");
        assert!(
            cells.contains("Albion") && !cells.contains("Avalon") && !cells.contains("Sent by"),
            "{sheet}"
        );
    }
}

#[test]
fn g9_a_rename_is_not_an_order_typed_for_its_player() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway"]);
    scratch.edit_workbook(&month(2), &renaming(&[("Avalon", "Albion"), ("Ada", "Adah"), ("Brill", "Bree")]));
    scratch.edit_workbook(&month(2), "add('Orders', Realm='Bree', Order='Invest', Amount=2, Repeat='yes')");
    assert_eq!(column(&scratch.json(&["status"]).1["players"], "how"), ["silent", "typed", "silent"]);
}

#[test]
fn a_form_means_what_its_player_meant_when_an_old_name_has_been_given_to_another() {
    let chain = [("Brill", "Dunmere"), ("Corvane", "Brill"), ("Riders", "Horse"), ("Guard", "Riders")];
    let swap = [("Brill", "Corvane"), ("Corvane", "Brill"), ("Riders", "Guard"), ("Guard", "Riders")];
    for pairs in [chain, swap] {
        let scratch = Scratch::westmark();
        let units = "add('Units', Unit='Riders', Realm='Avalon', Type='Cavalry', Men=10)
add('Units', Unit='Guard', Realm='Avalon', Type='Infantry', Men=30)";
        scratch.edit_workbook(&month(1), units);
        scratch.ok(&["players"]);
        let rows =
            ["Avalon|Message||||Brill||For Bo", "Avalon|Send||70||gold to Brill", "Avalon|Disband|||Riders"];
        scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &rows));
        scratch.write("inbox/bo.xlsx", scratch.ordering(1, "bo", "Brill|Research||21||Magic"));
        scratch.edit_workbook(&month(1), &renaming(&pairs));
        scratch.ok(&["turn"]);
        let (bos, ledger) = (pairs[0].1, lines(&scratch, &month(2), "Ledger", &["Realm", "Change"]));
        assert_eq!(lines(&scratch, &month(2), "Letters", &["To"]), [bos]);
        assert!(["70", "-21"].iter().all(|gold| ledger.contains(&format!("{bos}|{gold}"))), "{ledger:?}");
        let mut units = lines(&scratch, &month(2), "Units", &["Unit", "Men"]);
        units.retain(|unit| !unit.contains(' '));
        assert_eq!(units, ["Riders|30"]);
    }
}

#[test]
fn a_standing_order_is_still_its_players_to_delete_when_two_names_have_been_swapped() {
    let scratch = begun();
    let mut form = Form::read(&scratch, "westmark-1247-01/westmark-1247-01-bo.xlsx");
    form.sheet("Orders").retain(|row| row[1] != "Invest");
    form.save(&scratch, "inbox/bo.xlsx");
    scratch.edit_workbook(&month(1), &renaming(&[("Brill", "Corvane"), ("Corvane", "Brill")]));
    scratch.ok(&["turn", "--anyway"]);
    let orders = lines(&scratch, &month(2), "Orders", &["Realm", "Order"]);
    assert_eq!(["Corvane|Invest", "Brill|Invest"].map(|row| orders.contains(&row.into())), [false, true]);
}

//! Who counts as heard from, and how many must be (G9).

use super::begun;
use crate::support::{Scratch, column, month};

fn heard(scratch: &Scratch) -> Vec<String> {
    column(&scratch.json(&["status"]).1["players"], "how")
}

fn has_quorum(scratch: &Scratch) -> bool {
    let (status, codes) = scratch.codes(&["turn", "--dry-run"]);
    assert_eq!(status == 1, codes.contains(&"no-quorum".into()));
    status == 0
}

#[test]
fn g9_a_folders_month_waits_for_its_quorum_unless_told_to_go_on() {
    let scratch = begun();
    scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &[]));
    // One of three is 33⅓%.
    for (quorum, is_met) in [("50%", false), ("33.33%", true), ("33.34%", false)] {
        scratch.edit_workbook(&month(1), &format!("setting('Quorum', '{quorum}')"));
        assert_eq!(has_quorum(&scratch), is_met, "{quorum}");
    }
    scratch.write("inbox/bo.xlsx", scratch.filled(1, "bo", &[]));
    scratch.write("inbox/cy.xlsx", scratch.filled(1, "cy", &[]));
    scratch.edit_workbook(&month(1), "setting('Quorum', '100%')");
    scratch.ok(&["turn"]);
    assert!(!has_quorum(&scratch));
    assert_eq!(scratch.codes(&["turn", "--anyway"]).1.iter().filter(|code| *code == "no-return").count(), 3);
}

#[test]
fn g9_one_with_nothing_to_decide_or_whose_order_was_typed_is_heard() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway"]);
    let edit = "add('Orders', Realm='Avalon', Order='Ruling', Detail='gain 5 gold')
add('Orders', Realm='Brill', Order='Invest', Amount=2, Repeat='yes')
add('Corporations', Corporation='Idle Company', Player='Di', Wealth=10)";
    scratch.edit_workbook(&month(2), edit);
    assert_eq!(heard(&scratch), ["silent", "typed", "silent", "nothing to decide"]);
    assert!(has_quorum(&scratch));
    // The standing order that was typed is last month's now.
    scratch.ok(&["turn"]);
    assert_eq!(heard(&scratch), ["silent", "silent", "silent", "nothing to decide"]);
}

#[test]
fn given_a_file_it_warns_only_when_nobody_has_been_heard_from() {
    let scratch = begun();
    let is_warned = |more: &[&str]| {
        let (status, codes) = scratch.codes(&[&["turn", &month(1), "--dry-run"], more].concat());
        assert_eq!(status, 0);
        codes.contains(&"nobody-heard".into())
    };
    scratch.write("post/ada.xlsx", scratch.filled(1, "ada", &[]));
    assert!(is_warned(&[]) && !is_warned(&["--orders", "post"]));
    scratch.edit_workbook(&month(1), "add('Orders', Realm='Brill', Order='Invest', Amount=2)");
    assert!(!is_warned(&[]));
}

#[test]
fn given_a_file_it_is_held_by_returns_for_its_month_in_the_inbox_beside_it() {
    let scratch = begun();
    scratch.write("inbox/ada.xlsx", scratch.filled(1, "ada", &[]));
    let (status, codes) = scratch.codes(&["turn", &month(1)]);
    assert!(status == 1 && codes.contains(&"inbox-ignored".into()));
    scratch.ok(&["turn", &month(1), "--orders", "inbox"]);
    scratch.ok(&["turn", &month(2)]);
}

//! A workbook of format 3 opens whole in every release, and plays on as it would have. No fixture is ever regenerated.

use super::recording::{answers, assert_holds, assert_same_month, replayed};

fn plays_on(name: &str) {
    let months = ["01", "12", "24"].map(String::from);
    let scratch = replayed([name, &format!("{name}.xlsx")], &months);
    months.iter().for_each(|month| assert_same_month(&scratch, month, |row| vec![row]));
    for command in ["check", "forecast", "turn", "verify"] {
        let [now, then] = answers(&scratch, command);
        assert_holds(&now, &then, command);
    }
}

#[test]
fn with_its_rule_sheets_and_a_form_that_was_out_it_gives_the_same_two_years() {
    plays_on("format-3/with-rules");
}

#[test]
fn without_rule_sheets_it_does_too() {
    plays_on("format-3/without-rules");
}

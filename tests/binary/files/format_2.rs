//! A workbook of format 2 opens whole in every release, and plays on as it would have. No fixture is ever regenerated.

use super::recording::plays_on_as_it_would_have;

fn plays_on(name: &str) {
    let months = ["01", "12", "24"].map(String::from);
    plays_on_as_it_would_have([name, &format!("{name}.xlsx")], &months, |row| vec![row]);
}

#[test]
fn with_its_rule_sheets_and_a_form_that_was_out_it_gives_the_same_24_months() {
    plays_on("format-2/with-rules");
}

#[test]
fn without_rule_sheets_it_does_too() {
    plays_on("format-2/without-rules");
}

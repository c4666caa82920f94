//! A player leaves, or a newcomer takes their place.

use super::{begun, gift, gifts, held, lines};
use crate::support::{Scratch, Table, column, month, players_file, words};

const REPLACE: [&str; 7] = ["join", "--player", "Fay", "--email", "fay@example.org", "--replaces", "Ada"];

fn holders(scratch: &Scratch, workbook: &str) -> [String; 2] {
    let columns = ["Player", "Email", "Steward"];
    [("Realms", "Realm", "Avalon"), ("Corporations", "Corporation", "Fellowship of the Sail")].map(
        |(sheet, key, name)| {
            let row = Table::read(scratch, workbook, sheet).find(key, name).clone();
            columns.map(|column| row[column].clone()).join("|")
        },
    )
}

#[test]
fn a_steward_has_all_that_a_leaver_had_and_nobody_waits_for_them_or_writes_to_them() {
    for (options, steward) in [(&[][..], "Caretaker"), (&["--steward", "builder"], "Builder")] {
        let scratch = begun();
        scratch.ok(&[&["leave", "--player", "ada"], options].concat());
        assert_eq!(holders(&scratch, &month(1)), [0; 2].map(|_| format!("||{steward}")));
        assert!(!scratch.path(&players_file(1, "ada.eml")).exists());
        let status = scratch.json(&["status"]).1;
        assert_eq!(
            [column(&status["players"], "player"), column(&status["unsent"], "player")],
            [["Bo", "Cy"]; 2]
        );
        assert_eq!(column(&scratch.json(&["turn", "--anyway"]).1["players"], "player"), ["Bo", "Cy"]);
    }
}

#[test]
fn a_leavers_form_code_and_address_stop_counting() {
    for command in [&["leave", "--player", "Ada"][..], &REPLACE] {
        let scratch = begun();
        let subject = scratch.report(1, "ada.txt").lines().next().unwrap().replace("Subject:", "Re:");
        let form = gift(&scratch, 1, 7);
        scratch.ok(command);
        scratch.write("inbox/form.xlsx", form);
        scratch.write("inbox/code.eml", words("ada@elsewhere.org", &subject, &[], "Send 8 gold to Brill"));
        scratch.write("inbox/address.eml", words("ada@example.org", "Orders", &[], "Send 9 gold to Brill"));
        scratch.write("inbox/ada.txt", "Send 10 gold to Brill");
        for player in ["bo", "cy"] {
            scratch.write(&format!("inbox/{player}.txt"), "No orders");
        }
        scratch.ok(&["turn"]);
        assert!(gifts(&scratch, &month(2)).is_empty() && scratch.list("inbox").is_empty());
        assert!(!scratch.sheet(&month(2), "Log").concat().concat().contains("to Brill"));
    }
}

#[test]
fn a_successor_gets_everything_but_the_leavers_letters_and_word_of_their_silence() {
    let scratch = begun();
    for lines in ["No orders", "No orders", "No orders", "Invest 2\n\nTell Ada: xyzzy is the password"] {
        scratch.write("inbox/bo.txt", lines);
        scratch.ok(&["turn", "--anyway"]);
    }
    let before = scratch.report(5, "ada.txt");
    assert!(before.contains("xyzzy") && before.contains("Caretaker"), "{before}");
    scratch.edit_workbook(
        &month(5),
        "add('Orders', Realm='Avalon', Order='Message', Detail='Cy', Note='plugh', Repeat='yes')",
    );

    scratch.ok(&REPLACE);
    scratch.ok(&["players", "--force"]);
    assert_eq!(holders(&scratch, &month(5)), ["Fay|fay@example.org|"; 2]);
    let first = scratch.report(5, "fay.txt");
    assert!(
        first.contains("Avalon as you find it:\n  Land: 7 hexes")
            && first.contains("Fenstead Guard (80 men)"),
        "{first}"
    );
    scratch.write("inbox/fay.txt", "Invest 2");
    scratch.ok(&["turn", "--anyway", "--last"]);
    assert!(scratch.report(6, "cy.txt").contains("plugh"));
    let mut seen =
        first + &scratch.report(6, "fay.txt") + &scratch.text("westmark-1247-06/westmark-book-fay.html");
    for number in [5, 6] {
        scratch.python("support/edit.py", &[&players_file(number, "fay.xlsx"), "\
open('cells.txt', 'a').write(' '.join(str(it.value) for page in book if page.title not in ('Rules', 'Rulebook') for row in page for it in row))"]);
    }
    seen += &scratch.text("cells.txt");
    for secret in ["xyzzy", "plugh", "Caretaker", "silen", "Ada ", "ada@"] {
        assert!(!seen.contains(secret), "{secret}");
    }
    assert!(scratch.sheet(&month(6), "Chronicle").concat().concat().contains("xyzzy"));
}

#[test]
fn a_player_who_is_not_there_or_a_newcomer_who_is_changes_nothing() {
    let scratch = begun();
    assert_eq!(held(&scratch, &["leave", "--player", "Dev"]), ["unknown-name"]);
    assert_eq!(held(&scratch, &["join", "--player", "Fay", "--replaces", "Dev"]), ["unknown-name"]);
    assert_eq!(held(&scratch, &["join", "--player", "bo", "--replaces", "Ada"]), ["cannot-join"]);
}

#[test]
fn redo_keeps_a_departure_and_a_succession() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway"]);
    scratch.ok(&REPLACE);
    scratch.ok(&["leave", "--player", "Cy"]);
    scratch.ok(&["players", "--force"]);
    scratch.write("inbox/fay.txt", "Send 7 gold to Bo");
    scratch.ok(&["turn", "--anyway"]);
    scratch.edit_workbook(&month(1), "cell('Realms', 'Brill', 'Gold').value = 5000");
    scratch.ok(&["redo", "--from", "1247-01"]);
    assert_eq!(lines(&scratch, &month(3), "Realms", &["Player", "Steward"]), ["Fay|", "Bo|", "|Caretaker"]);
    assert_eq!(gifts(&scratch, &month(3)), ["7"]);
}

#[test]
fn a_line_that_names_a_leaver_is_a_mistake_that_says_so() {
    let scratch = begun();
    scratch.write("inbox/bo.txt", "Tell Ada: meet me at the ford");
    scratch.ok(&REPLACE);
    let errors = scratch.run(&["check"]).errors;
    assert!(errors.contains("it names Ada, who has left the game"), "{errors}");
}

#[test]
fn a_newcomer_with_a_leavers_name_gets_none_of_the_leavers_months_in_their_book() {
    let scratch = begun();
    scratch.ok(&["turn", "--anyway"]);
    scratch.ok(&["leave", "--player", "Cy"]);
    scratch.ok(&["join", "--player", "Cy"]);
    scratch.ok(&["turn", "--anyway"]);
    assert_eq!(scratch.json(&["book", "--for", "Cy"]).1["maps"], 2);
    assert!(!scratch.text("westmark-book-cy.html").contains("Larchmoot"));
}

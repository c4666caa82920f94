//! Tests that a whole line can be typed in one cell of the referee's Orders or Purchases.

use super::game::{Game, NONE};
use super::loose_cells::{errors, game, respelt};

fn said(game: &Game) -> Vec<String> {
    errors(game).iter().map(|it| format!("{}; {}", it.message(), it.help().unwrap_or_default())).collect()
}

#[test]
fn a_line_gives_its_orders_in_its_rows_place_with_the_cells_beside_it() {
    let typed = game()
        .order("Recruit", "Hex=0303|Amount=10|Unit=Pikes")
        .order("Explore 0302 with the Pikes and invest 3", "Repeat=yes|Note=Carefully")
        .add("Orders", "Realm=Avalon: survey 0402")
        .add("Orders", "Order=Ada: build a mill in the capital|Repeat=yes|Skip=yes");
    assert_eq!(typed.faults(), NONE);
    assert_eq!(respelt(&typed)[2..], ["Invest||3", "Survey|0402", "Build|0303|||Mill"]);
    assert_eq!(
        typed.play().list("Orders", "", "Realm|Order|Unit|Repeat|Note"),
        ["Avalon|Explore|Pikes|yes|Carefully", "Avalon|Invest||yes|", "Avalon|Build||yes|"]
    );
}

#[test]
fn a_line_on_either_sheet_may_buy() {
    let april = game()
        .company()
        .gull("Months out=2")
        .add("Purchases", "Voyage=Gull|Type=Buy 100 good settlers|Quantity=")
        .add("Purchases", "Voyage=Gull: buy 40 food")
        .add("Orders", "Realm=Amber|Order=Buy 5 oxen")
        .play();
    assert_eq!(april.list("Manifest", "", "Type|Item"), ["Settlers|", "Food|", "Equipment|Ox"]);
}

#[test]
fn a_letter_may_have_its_text_in_the_line_or_under_note() {
    let april = game().order("Tell Zoe: hail", "").order("Message Brill", "Note=Farewell").play();
    assert_eq!(april.list("Letters", "", "Text"), ["hail", "Farewell"]);
    assert_eq!(
        game().order("Tell Zoe: hail", "Note=But don't say so").faults(),
        ["error unknown-word Order"]
    );
}

#[test]
fn a_line_that_is_not_understood_is_one_error_at_its_cell() {
    for (row, fault) in [
        ("Realm=Avalon|Order=Build a mill in the capital if Zoe agrees", "unknown-word Order"),
        ("Realm=Avalon|Order=Brill: invest 3", "unknown-word Order"),
        ("Realm=Avalon|Order=Stop investing", "unknown-word Order"),
        ("Realm=Avalon|Order=Lovely weather today", "unknown-word Order"),
        ("Realm=Avalon|Order=Invest 3|Repeat=often", "unknown-word Repeat"),
        ("Realm=Invest 3|Order=", "unknown-word Realm"),
    ] {
        assert_eq!(game().add("Orders", row).faults(), [format!("error {fault}")], "{row}");
    }
    let slip = said(&game().order("Build a mil in the capital", "")).concat();
    assert!(
        slip.contains("is not understood: it ") && slip.contains("did you mean \"Build Mill at"),
        "{slip}"
    );
}

#[test]
fn a_marked_line_stays_an_error_even_if_it_could_be_read() {
    for line in ["Invest 3", "Tell Zoe: hail", "Nonsense"] {
        let marked = game().order(&format!("{line} (not understood)"), "");
        assert_eq!(marked.faults(), ["error unknown-word Order"], "{line}");
        assert!(said(&marked).concat().contains("delete \"(not understood)\""), "{:?}", said(&marked));
    }
}

#[test]
fn a_line_adds_no_error_of_its_own_to_a_faulty_campaign() {
    assert_eq!(game().avalon("Capital=0909").order("Invest 3", "").faults(), ["error unknown-hex Capital"]);
}

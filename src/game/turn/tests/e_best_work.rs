//! Tests Assign best (E6).

use super::game::{Game, NONE};

/// Avalon has 100 families on good farmland in 0303, and 100 on good Resource land in 0304.
fn two_hexes() -> Game {
    Game::new()
        .own("0304", "Families=100|Subsistence value=1|Resource value=2")
        .order("Assign best", "Repeat=yes")
}

fn workers(game: &Game) -> Vec<String> {
    game.list("Hexes", "Realm=Avalon", "Resource workers")
}

#[test]
fn e6_the_families_who_give_up_least_farm_until_everyone_is_fed_with_a_tenth_to_spare() {
    // They eat 200, and 20 are kept, which is 23 before spoilage. 0303 grows 200 of that, and 0304 the other 23.
    let april = two_hexes().play();
    assert_eq!(workers(&april), ["0", "77"]);
    assert_eq!(april.get("Realms", "", "Subsistence"), "21");
    // With 123 in store, 100 more will do.
    assert_eq!(workers(&two_hexes().avalon("Subsistence=123").play()), ["50", "100"]);
}

#[test]
fn e6_it_stocks_up_for_as_much_investing_as_was_asked_for() {
    // One lot is bought, and two are stored for: 70 and 20 are 100 before spoilage. That takes every family.
    let april = two_hexes().avalon("Subsistence=35").order("Invest", "Amount=2|Repeat=yes").play();
    assert_eq!((workers(&april), april.get("Realms", "", "Subsistence")), (vec!["0".into(); 2], "90".into()));
    assert_eq!(april.play().change("Subsistence", "Reason=Invest order"), -70);
}

#[test]
fn e6_it_leaves_alone_a_hex_that_an_assign_names_above_or_below_it() {
    let named = |game: Game| game.avalon("Subsistence=123").order("Assign", "Hex=0303|Amount=80");
    // 0303 grows 40 of the 100 that are lacking.
    assert_eq!(workers(&named(two_hexes()).play()), ["80", "40"]);
    assert_eq!(workers(&named(two_hexes().without("Orders")).order("Assign best", "").play()), ["80", "40"]);
}

#[test]
fn e6_it_allows_for_the_months_events_and_for_mercenaries() {
    // A Ruling empties the store, and 50 mercenaries eat 10: 210 and 24 are needed.
    let game = two_hexes().avalon("Subsistence=123").ruling("", "lose 123 subsistence");
    assert_eq!(workers(&game.troops("Band", 50, "Duty=Mercenary").play()), ["0", "66"]);
}

#[test]
fn e6_it_stores_for_a_winter_that_the_calendar_foretells() {
    let game = Game::new().order("Assign best", "Repeat=yes");
    let winter = ["December", "January"].iter().fold(game, |game, month| {
        game.edit("Calendar", &format!("Name={month}"), "Each month=lower harvest by 90%")
    });
    let mut months = std::iter::successors(Some(winter), |game| Some(game.play())).skip(1).take(12);
    assert!(months.all(|game| game.hex("0303", "Unfed months") == "0"));
}

#[test]
fn e6_an_assign_with_only_the_word_best_is_assign_best() {
    for cell in ["Amount", "Detail", "Hex"] {
        let game = two_hexes().edit("Orders", "", &format!("Order=Assign|{cell}=Best"));
        assert_eq!(game.faults(), NONE, "{cell}");
        let april = game.play();
        assert_eq!(workers(&april), ["0", "77"]);
        assert_eq!(april.get("Orders", "", "Order|Hex|Amount|Detail"), "Assign best|||");
    }
}

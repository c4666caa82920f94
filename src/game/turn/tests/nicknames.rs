//! Tests that an order may name a hex by its name, and a realm by its player's name (O3).

use super::game::{Game, NONE};

/// Returns a game in which Ada's Avalon borders Bo's Brill, and has never met Cy's Cawdor.
fn game() -> Game {
    Game::new()
        .avalon("Player=Ada")
        .land("0303", "Name=Camlet")
        .brill("0304")
        .edit("Realms", "Realm=Brill", "Player=Bo")
        .add("Realms", "Realm=Cawdor|Player=Cy|Capital=0707")
        .land("0707", "Realm=Cawdor|Name=Far Hold")
}

#[test]
fn o3_a_hex_is_found_by_its_name_and_a_standing_order_keeps_its_number() {
    for typed in ["camlet", "Camlet (0303)"] {
        let april = game().order("Assign", &format!("Hex={typed}|Amount=7|Repeat=yes")).play();
        assert_eq!(
            (april.hex("0303", "Resource workers"), april.get("Orders", "", "Hex")),
            ("7".into(), "0303".into())
        );
    }
    let claim = game()
        .give("Knowledge", "Hex=0302|Status=Surveyed")
        .order("Claim", "Hex=0302|Amount=30|Detail=Camlet");
    assert_eq!(claim.play().hex("0302", "Realm"), "Avalon");
}

#[test]
fn o3_only_hexes_that_the_player_knows_of_count() {
    let survey = |game: Game, hex| game.order("Survey", &format!("Hex={hex}")).faults();
    assert_eq!(survey(game(), "Far Hold"), ["error not-a-hex Hex"]);
    assert_eq!(survey(game().give("Knowledge", "Hex=0707|Status=Explored"), "Far Hold"), NONE);
    assert_eq!(survey(game().land("0707", "Name=Camlet"), "Camlet"), NONE);
    assert_eq!(survey(game().land("0302", "Name=Camlet"), "Camlet"), ["error ambiguous-name Hex"]);
    assert_eq!(game().ruling("Far Hold", "").faults(), NONE, "the referee knows them all");
}

#[test]
fn o3_a_player_stands_for_their_one_realm_that_is_known() {
    let send = |game: Game, to| game.order("Send", &format!("Amount=5|Detail=gold to {to}|Repeat=yes"));
    let april = send(game().edit("Realms", "Realm=Cawdor", "Player=Bo"), "bo").play();
    assert_eq!(
        (april.change("Gold", "Reason=Sent to Brill"), april.get("Orders", "", "Detail")),
        (-5, "gold to Brill".into())
    );
    let two_unmet = game().add("Realms", "Realm=Dunsinane|Player=Cy");
    assert_eq!(send(two_unmet, "Cy").faults(), ["error unknown-name Detail"]);
    let both = game().edit("Realms", "Realm=Cawdor", "Player=Bo").land("0302", "Realm=Cawdor");
    assert_eq!(send(both, "Bo").faults(), ["error ambiguous-name Detail"]);
    // A realm's own name wins over a player who has the same name.
    let namesake = game().edit("Realms", "Realm=Brill", "Player=Cawdor");
    assert_eq!(send(namesake, "Cawdor").play().change("Gold", "Reason=Sent to Cawdor"), -5);
}

#[test]
fn o2_a_claimed_hex_is_named_only_if_it_has_no_name_and_never_like_another_of_the_realms() {
    let claim = |game: Game| {
        game.give("Knowledge", "Hex=0302|Status=Surveyed")
            .order("Claim", "Hex=0302|Amount=30")
            .play()
            .hex("0302", "Name")
    };
    assert_eq!(claim(game().land("0302", "Name=Old Mill")), "Old Mill");
    let given = claim(game());
    assert!(
        ["Field", "Acre", "Mead", "Green", "Fold", "Furlong"].iter().any(|word| given.ends_with(word)),
        "{given}"
    );
    assert_ne!(claim(game().land("0303", &format!("Name={given}"))), given);
    assert_eq!(
        claim(game().land("0707", &format!("Name={given}"))),
        given,
        "a name that is secret changes nothing"
    );
}

use super::game::{Game, NONE};
use crate::game::turn::Concern;

fn realm() -> Game {
    Game::new().own("0304", "Families=100|Resource workers=20")
}

#[test]
fn c_stocks_are_gained_and_lost_and_a_loss_stops_at_0() {
    let april = realm()
        .ruling("", "gain 2d6x10 gold; gain 1d6+2 subsistence; lose 99999 resource; lose 7 families")
        .ruling("0304", "gain 5 families")
        .roll_for("Consequence", "Ruling, gain 2d6x10 gold", 120)
        .roll_for("Consequence", "Ruling, gain 1d6+2 subsistence", 3)
        .play();
    let changes = ["Gold", "Subsistence", "Resource"].map(|stock| april.change(stock, "Reason=Ruling"));
    assert_eq!(changes, [120, 3, -10_000]);
    assert_eq!(april.families(), [93, 105]);
}

#[test]
fn c_families_gained_overflow_into_other_hexes() {
    assert_eq!(realm().ruling("0304", "gain 660 families").play().families(), [110, 750]);
}

#[test]
fn c_values_tax_and_collection_are_the_hexs_if_there_is_one_and_else_the_realms() {
    for (words, stock, reason, in_hex, in_realm) in [
        ("raise tax by 0.5", "Gold", "Tax", 450, 500),
        ("lower tax by 3", "Gold", "Tax", 200, 0),
        ("raise subsistence value by 1", "Subsistence", "Harvest", 440, 540),
        ("lower subsistence value by 9", "Subsistence", "Harvest", 200, 0),
        ("raise resource value by 0.25", "Resource", "Resource work", 25, 25),
        ("lower collection by 5", "Subsistence", "Harvest", 355, 350),
    ] {
        let total = |hex| realm().ruling(hex, words).play().change(stock, &format!("Reason={reason}"));
        assert_eq!([total("0304"), total("")], [in_hex, in_realm], "{words}");
    }
}

#[test]
fn c_the_other_effects_are_the_realms_even_with_a_hex() {
    let april = Game::new()
        .own("0304", "")
        .troops("Guard", 10, "")
        .add("Buildings", "Hex=0303|Type=Watchtower")
        .ruling(
            "0304",
            "raise defence by 50; raise spoilage by 15; raise morale rating by 2; raise building hp by 1",
        )
        .give("Events", "Event=Probe")
        .order("Build", "Hex=0303|Detail=Mill")
        .play();
    april.tells("has Defence 33 (15 from troops at home, 18 from buildings)");
    assert_eq!(april.change("Subsistence", "Reason=Spoilage"), -25);
    assert_eq!(april.targets("Event outcome"), ["10 or more"]);
    assert_eq!(april.get("Buildings", "Type=Mill", "HP"), "9");
}

#[test]
fn c_an_effect_lasts_its_months_or_for_ever() {
    let game = Game::new().ruling("", "raise tax by 1 for 2 months; raise tax by 0.1");
    assert_eq!(
        [1, 2, 3, 30].map(|months| game.play_in_memory(months).change("Gold", "")),
        [310, 310, 210, 210]
    );
}

#[test]
fn c_become_sets_any_morale_and_with_no_hex_means_the_capital() {
    for morale in ["Loyal", "Stable", "Unstable", "Rebellious"] {
        let words = format!("become {morale}");
        assert_eq!(realm().ruling("0304", &words).play().hex("0304", "Morale"), morale);
        assert_eq!(realm().ruling("", &words).play().hex("0303", "Morale"), morale);
    }
}

#[test]
fn c_words_that_need_a_hex_do_nothing_to_another_realms() {
    let april =
        realm().brill("0606").ruling("0606", "become rebellious; lose 9 families; gain 1 gold").play();
    assert_eq!(april.hex("0606", "Morale|Families"), "Loyal|100");
    assert_eq!(april.change("Gold", "Reason=Ruling"), 1);
    assert_eq!(april.remarks[0].concern, Concern::NeedsHex);
    assert_eq!(april.refusals(), NONE);
}

#[test]
fn c_words_for_another_realms_hex_do_nothing_and_are_warned_of_at_their_own_row() {
    let game = Game::new().brill("0505");
    let event = "Event=fair|Hex=0505|Outcome=Good|If good=raise tax by 5";
    for (game, cell) in [
        (game.clone().ruling("0505", "raise tax by 5"), "Orders!B2"),
        (game.give("Events", event), "Events!B2"),
    ] {
        let april = game.play();
        assert_eq!(april.rows("Effects", "").count(), 0);
        assert_eq!(game.read().1.problem(&april.remarks[0]).place.reference(), cell);
    }
}

#[test]
fn c_what_goes_to_a_missing_capital_goes_to_the_most_populous_hex() {
    let game = Game::new().own("0304", "Families=120").avalon("Capital=");
    assert_eq!(game.clone().ruling("", "gain 50 families").play().families(), [100, 170]);
    // Five settlers make a family (A2).
    assert_eq!(game.company().buy("Settlers", "50", "").play().families(), [100, 130]);
}

//! Tests each word of the language of consequences, in a test named for it. `c_consequences.rs` tests the rest.

use super::game::{Game, NONE};
use crate::game::turn::Concern;
use crate::tables::default_rules;

/// Returns a realm with 100 families in the capital and 250 in 0304, of whom 20 work on Resource.
fn realm() -> Game {
    Game::new().own("0304", "Families=250|Resource workers=20")
}

fn army() -> Game {
    Game::new().troops("Guard", 50, "").troops("Riders", 30, "Type=Cavalry")
}

fn units(game: &Game) -> Vec<String> {
    game.list("Units", "", "Unit|Type|Men")
}

/// Returns a game with a second realm, Brill, whose capital is 0606, far from Avalon.
fn rivals() -> Game {
    Game::new().brill("0606")
}

#[test]
fn c_a_share_is_of_what_is_held_and_is_rounded_down() {
    let april =
        realm().avalon("Gold=1239|Subsistence=50").ruling("", "lose 10% gold; gain 12.5% subsistence").play();
    assert_eq!(["Gold", "Subsistence"].map(|stock| april.change(stock, "Reason=Ruling")), [-123, 6]);
    april.tells("Avalon loses 123 gold (10% of 1,239).");
}

#[test]
fn c_a_share_of_families_is_of_the_hex_or_else_of_every_hex() {
    assert_eq!(realm().ruling("0304", "lose 10% families").play().families(), [100, 225]);
    assert_eq!(realm().ruling("", "lose 10% families").play().families(), [90, 225]);
    // Hex 0304 has room for 500 more families, and the other 250 go to the capital.
    assert_eq!(realm().ruling("0304", "gain 300% families").play().families(), [350, 750]);
}

#[test]
fn c_per_is_in_proportion_to_the_families_of_the_hex_or_else_the_realm() {
    let gained =
        |hex| realm().ruling(hex, "gain 5 gold per 100 families").play().change("Gold", "Reason=Ruling");
    assert_eq!([gained("0304"), gained("")], [12, 17]);
}

#[test]
fn c_gain_and_lose_an_item_go_to_and_from_stores() {
    let game = realm().give("Stores", "Item=Sword|Amount=3").give("Stores", "Item=Tent|Amount=40");
    let april = game.ruling("", "gain 5 Spears; gain 2 spear; lose 9 Sword; lose 25% tents").play();
    assert_eq!(april.list("Stores", "", "Item|Amount"), ["Tent|30", "Spear|7"]);
    april.tells("Avalon loses 3 × Sword.");
}

#[test]
fn c_gold_is_the_stock_even_if_an_item_has_that_name() {
    let april = realm().house("Equipment", "Item=Gold").ruling("", "gain 5 Gold").play();
    assert_eq!(april.change("Gold", "Reason=Ruling"), 5);
    assert_eq!(april.list("Stores", "", "Item"), NONE);
}

#[test]
fn c_men_are_those_of_the_unit_concerned_or_else_the_largest() {
    assert_eq!(units(&army().ruling("", "lose 20 men").play()), ["Guard|Infantry|30", "Riders|Cavalry|30"]);
    let named = army().order("Ruling", "Unit=Riders|Detail=lose 10% men; gain 1 man").play();
    assert_eq!(units(&named), ["Guard|Infantry|50", "Riders|Cavalry|28"]);
    assert_eq!(units(&army().ruling("", "lose 99 men").play()), ["Riders|Cavalry|30"]);
    assert_eq!(units(&Game::new().ruling("", "lose 5 men; gain 4 men").play()), ["Infantry|Infantry|4"]);

    let answered = army()
        .give("Events", "Event=e|Outcome=Bad|If bad=lose 7 men")
        .order("Resolve", "Detail=e|Unit=Riders");
    assert_eq!(units(&answered.play()), ["Guard|Infantry|50", "Riders|Cavalry|23"]);
}

#[test]
fn c_men_of_a_unit_that_is_not_there_are_nobodys_and_the_referee_is_warned() {
    let game = army().order("Ruling", "Unit=Ridres|Detail=lose 20 men");
    assert!(game.foreseen().iter().any(|remark| remark.concern == Concern::NeedsUnit));
    assert_eq!(units(&game.play()), ["Guard|Infantry|50", "Riders|Cavalry|30"]);
}

#[test]
fn c_men_who_are_lost_do_not_fight() {
    let attack = army()
        .feature("Den", "Attitude=Hostile|Strength=900")
        .give("Knowledge", "Hex=0304|Feature=Den|Status=Located");
    let attack = attack.order("Attack", "Hex=0304|Unit=Guard|Amount=40|Detail=Den");
    let april = attack.clone().give("Events", "Event=e|Outcome=Bad|If bad=lose 30 men").play();
    // The event takes the 10 men at home and 20 of the party. The battle then takes half of the 20 who go.
    assert_eq!(april.targets("Battle"), ["times power 20"]);
    assert_eq!(april.get("Units", "Unit=Guard", "Men"), "10");
    assert!(!attack.give("Events", "Event=e|Outcome=Bad|If bad=lose 50 men").play().has_rolled("Battle"));
}

#[test]
fn c_a_troop_type_joins_the_garrison() {
    let game = army().troops("Knights", 5, "Duty=Mercenary");
    let april = game.ruling("", "gain 20 Cavalry; gain 2 Knights; gain 1 knight; lose 4 Infantry").play();
    let all = ["Guard|Infantry|46", "Riders|Cavalry|50", "Knights|Infantry|5", "Knights 2|Knights|3"];
    assert_eq!(units(&april), all);
    assert_eq!(april.get("Units", "Unit=Knights 2", "Duty|Home"), "Garrison|0303");
}

#[test]
fn c_harvest_resource_work_and_income_are_shares_of_the_hex_or_else_the_realm() {
    // In the capital and in 0304, the harvests are 200 and 460, Resource work 0 and 20, and tax 200 and 500.
    for (words, stock, reason, in_hex, in_realm) in [
        ("lower harvest by 50%", "Subsistence", "Harvest", 430, 330),
        ("raise resource work by 12.5%", "Resource", "Resource work", 22, 22),
        ("lower income by 10%", "Gold", "Tax", 650, 630),
    ] {
        let total = |hex| realm().ruling(hex, words).play().change(stock, &format!("Reason={reason}"));
        assert_eq!([total("0304"), total("")], [in_hex, in_realm], "{words}");
    }
}

#[test]
fn c_shares_add_together_and_stop_at_minus_100() {
    let harvest = |words| Game::new().ruling("", words).play().change("Subsistence", "Reason=Harvest");
    assert_eq!(harvest("lower harvest by 50%; lower harvest by 25%"), 50);
    assert_eq!(harvest("lower harvest by 90%; lower harvest by 90%; lower collection by 300"), 0);
    assert_eq!(harvest("lower harvest by 50%; raise collection by 11"), 105);
    Game::new()
        .ruling("", "lower harvest by 50%")
        .play()
        .tells("100 Subsistence (100 farmers × 2, then -50%)");
}

#[test]
fn c_ac_level_hp_and_to_hit_are_the_units_for_good() {
    let april = army().ruling("", "raise ac by 1; raise level by 2; lower hp by 3; raise to-hit by 4").play();
    assert_eq!(april.list("Units", "", "AC|Level|HP|To-hit"), ["1|3|-3|4", "0|1|0|0"]);
    assert_eq!(april.list("Effects", "", "Effect"), NONE);
    assert_eq!(
        army().order("Ruling", "Unit=Riders|Detail=lower level by 5").play().get(
            "Units",
            "Unit=Riders",
            "Level"
        ),
        "0"
    );
}

#[test]
fn c_ac_for_some_months_is_an_effect_that_ends_with_its_time_or_its_unit() {
    let april = army().ruling("", "raise ac by 2 for 2 months").play();
    assert_eq!(april.get("Effects", "", "Effect|Unit|Months left"), "AC|Guard|1");
    assert_eq!(april.get("Units", "Unit=Guard", "AC"), "0");
    // The Defence of 90 is 50 × 1 × 120% plus 30 × 1.
    april.play().tells("has Defence 90 ");
    april.play().play().tells("has Defence 80 ");
    let disbanded = army().ruling("", "raise ac by 2 for 9 months").order("Disband", "Unit=Guard");
    assert_eq!(disbanded.play().list("Effects", "", "Effect"), NONE);
}

fn wolves() -> Game {
    realm().add("Event tables", "Table=Sequels|Title=The wolves return|Text=Howls.|If bad=lose 3 families")
}

/// Returns the first month, counted from 1, in which Avalon's player is told of the wolves.
fn first_heard(game: Game) -> Option<usize> {
    let months = std::iter::successors(Some(game.play()), |game| Some(game.play()));
    months.take(4).position(|game| game.shown().contains("wolves")).map(|place| place + 1)
}

#[test]
fn c_start_brings_an_event_in_that_many_months_and_never_sooner_than_the_next() {
    for (time, heard) in [("", 1), (" in 0 months", 1), (" in 1 month", 1), (" in 3 months", 3)] {
        assert_eq!(
            first_heard(wolves().ruling("", &format!("start \"The wolves return\"{time}"))),
            Some(heard)
        );
    }
    let april = wolves().ruling("0304", "start \"the wolves return\"").play();
    assert_eq!(april.get("Events", "", "Title|Hex|Months to wait"), "The wolves return|0304|");
    assert_eq!(april.roll("Event outcome", 1).play().families(), [100, 247]);
}

#[test]
fn c_start_does_nothing_if_the_event_is_pending_there_already() {
    let twice = "start \"The wolves return\" in 9 months; start \"The wolves return\"";
    let april = wolves().ruling("0304", twice).ruling("", twice).ruling("0303", twice).play();
    assert_eq!(april.list("Events", "", "Hex|Months to wait"), ["|8", "0304|8"]);
}

#[test]
fn c_start_cannot_be_answered_before_it_is_shown() {
    let april = wolves().ruling("", "start \"The wolves return\" in 2 months").play();
    let may = april.order("Resolve", "Detail=The wolves return").play();
    assert_eq!(may.refusals(), ["NoSuchEvent { typed: \"The wolves return\", near: None }"]);
}

#[test]
fn c_start_of_itself_is_one_event_a_month() {
    let again = "start \"Hydra\"; start \"Hydra\" in 0 months";
    let game =
        realm().add("Event tables", &format!("Table=Sequels|Title=Hydra|Difficulty=-99|If good={again}"));
    let later = game.ruling("", again).play_in_memory(30);
    assert_eq!(later.list("Events", "", "Title"), ["Hydra"]);
    assert_eq!(later.targets("Event outcome").len(), 1);
}

#[test]
fn c_reveal_tells_the_values_features_buildings_and_troops_of_a_hex() {
    let game = rivals()
        .land("0606", "Subsistence value=3|Resource value=0.5")
        .feature("Crypt", "Hex=0606|Visibility=Hidden|Attitude=Hostile|Strength=77")
        .add("Buildings", "Hex=0606|Type=Palisade")
        .add("Buildings", "Hex=0606|Type=Mill|Months left=3")
        .land("0607", "Realm=Brill")
        .troops("Watch", 40, "Realm=Brill")
        .troops("Outriders", 9, "Realm=Brill|Home=0607|Type=Cavalry");
    let april = game.ruling("0606", "reveal").play();
    let known = |feature| {
        april.get(
            "Knowledge",
            &format!("Realm=Avalon|Feature={feature}"),
            "Status|Subsistence value|Resource value|Owner|Description",
        )
    };
    assert_eq!(known(""), "Surveyed|3|0.5|Brill|In March 1247: Mill (unfinished) and Palisade; 40 Infantry.");
    assert_eq!(known("Crypt"), "Located||||");
    april.tells("Mill (unfinished) and Palisade; 40 Infantry.");
    assert!(!april.shown().contains("77") && !april.shown().contains("Cavalry"));
}

#[test]
fn c_reveal_sees_all_of_the_months_orders_whichever_realm_comes_first() {
    let spying = |spy, hex, other| {
        let game = rivals().add("Order types", "Order=Peek|Hex=Foreign|If good=reveal");
        let recruit = format!("Realm={other}|Hex={hex}|Unit=New|Amount=12");
        let april = game.order("Peek", &format!("Realm={spy}|Hex={hex}")).order("Recruit", &recruit).play();
        april.get("Knowledge", "", "Description")
    };
    let seen = "In March 1247: no buildings; 12 Infantry.";
    assert_eq!([spying("Avalon", "0606", "Brill"), spying("Brill", "0303", "Avalon")], [seen; 2]);
}

#[test]
fn c_they_falls_on_the_hexs_owner_who_is_told_what_but_not_by_whom() {
    let april = rivals()
        .ruling(
            "0606",
            "they lose 50 gold; they lower tax by 1 for 2 months; they become unstable; gain 9 gold",
        )
        .play();
    assert_eq!(april.get("Ledger", "Realm=Brill|Change=-50", "Stock|Reason"), "Gold|By unknown hands");
    assert_eq!(april.get("Effects", "", "Realm|Hex|Amount"), "Brill|0606|-1");
    assert_eq!(april.hex("0606", "Morale"), "Unstable");
    assert_eq!(april.change("Gold", "Reason=Ruling"), 9);
    let told = april.list("Log", "Realm=Brill|Secret=", "What happened").join("\n");
    assert!(
        told.contains("Brill loses 50 gold") && !told.contains("Avalon") && !told.contains("Ruling"),
        "{told}"
    );
    assert!(!april.shown().contains("Brill"));
}

#[test]
fn c_they_waits_until_the_owners_own_orders_are_paid() {
    let game = rivals().add("Order types", "Order=Rob|Hex=Foreign|If good=they lose 100% gold");
    let april = game.order("Rob", "Hex=0606").order("Survey", "Realm=Brill|Hex=0605").play();
    assert_eq!(april.refusals(), NONE);
    assert_eq!(april.get("Ledger", "Reason=By unknown hands", "Change"), "-9500");
}

#[test]
fn c_they_does_nothing_where_nobody_rules() {
    let april = rivals().ruling("0505", "they lose 50 gold").ruling("", "they lose 50 gold").play();
    assert_eq!(april.list("Ledger", "Change=-50", "Realm"), NONE);
}

#[test]
fn c_for_good_lasts_even_under_each_month() {
    let game = Game::new().edit("Calendar", "Month=3", "Each month=raise tax by 1 for good");
    // The 14 months include March twice, and both of its effects share one row.
    assert_eq!(game.play_in_memory(14).get("Effects", "", "Amount|Months left"), "2|");
}

#[test]
fn c_all_is_a_ruling_for_every_realm_unless_one_has_that_name() {
    let decree =
        |game: Game| game.order("Ruling", "Realm=All|Detail=lose 10% gold|Note=A tithe|Repeat=yes").play();
    let april = decree(rivals());
    assert_eq!(april.list("Ledger", "Reason=Ruling", "Realm|Change"), ["Avalon|-1000", "Brill|-1000"]);
    assert_eq!(april.get("Orders", "", "Realm|Order"), "all|Ruling");
    april.tells("A tithe");
    let named = decree(rivals().add("Realms", "Realm=All|Gold=70"));
    assert_eq!(named.list("Ledger", "Reason=Ruling", "Realm|Change"), ["All|-7"]);
    assert_eq!(rivals().order("Adventure", "Realm=all").faults(), ["error unknown-name Realm"]);
}

#[test]
fn c_a_name_that_no_sheet_has_is_a_fault_of_its_cell() {
    for words in ["gain 5 Iron", "gain 5 glod", "start \"Nobody\""] {
        assert_eq!(Game::new().ruling("", words).faults(), ["error not-a-consequence Detail"]);
        assert_eq!(
            Game::new().give("Events", &format!("Event=e|If bad={words}")).faults(),
            ["error not-a-consequence If bad"]
        );
        for (sheet, column) in [
            ("Calendar", "Each month"),
            ("Building types", "When built"),
            ("Building types", "Each month"),
            ("Topics", "Reward"),
            ("Order types", "If good"),
            ("Event tables", "If bad"),
            ("Event choices", "If good"),
        ] {
            let mut game = Game::new().edit(sheet, "", "");
            game.sheets.get_mut(sheet).unwrap()[0].insert(column.into(), words.into());
            assert_eq!(game.faults(), [format!("error not-a-consequence {column}")], "{sheet}");
        }
    }
}

#[test]
fn c_a_slip_in_what_is_gained_or_lost_has_its_own_cure() {
    for (words, cure) in [
        ("gain 5 glod", "did you mean \"gold\"?"),
        ("gain 5 spaer", "did you mean \"Spear\"?"),
        ("lose 5 food", "did you mean \"subsistence\"?"),
        ("lose 10% troops", "did you mean \"men\"?"),
        ("lose 1 morale", "lower morale rating by 1"),
        ("gain 5 gold for 3 months", "Each month"),
        ("gain 5 Spear per month", "Each month"),
        ("gain 5 gold per hex", "per 100 families"),
        ("gain 5 gold and 3 resource", "one thing at a time"),
    ] {
        let fault = default_rules().check(&words.parse().unwrap()).unwrap_err();
        assert!(fault.cure.to_string().contains(cure), "{words}: {fault:?}");
    }
}

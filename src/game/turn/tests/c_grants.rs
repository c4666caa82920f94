//! C. The words that give and take land, buildings, discoveries, Renown and Wealth.

use super::game::{Game, NONE};
use super::properties::assert_the_books_balance;

#[test]
fn c_gain_hex_takes_wild_land_with_whoever_lives_there() {
    let game = Game::new().land("0606", "Families=30");
    let april = game.clone().ruling("", "gain hex 0606").play();
    assert_eq!(april.hex("0606", "Realm|Morale"), "Avalon|Stable");
    assert_eq!(april.change("Families", "Reason=Already living there"), 30);
    assert_eq!(april.change("Gold", "Reason=Price of new land"), 0);
    assert_the_books_balance(&game, &april);
}

#[test]
fn c_gain_hex_with_no_number_is_the_hex_concerned_and_counts_at_once() {
    let april = Game::new().ruling("0405", "gain hex; gain 20 families; gain Mill").play();
    assert_eq!(april.change("Families", "Reason=Ruling|Hex=0405"), 20);
    assert_eq!(april.get("Buildings", "", "Hex|Type"), "0405|Mill");
}

#[test]
fn c_gain_hex_takes_another_realms_capital_and_that_realm_is_not_told_why() {
    let game = Game::new().brill("0606").land("0605", "Realm=Brill|Families=40");
    let april = game.clone().troops("Guard", 5, "Realm=Brill").ruling("", "gain hex 06.06").play();
    assert_eq!(april.hex("0606", "Realm"), "Avalon");
    assert_eq!(april.get("Realms", "Realm=Brill", "Capital"), "0605");
    assert_eq!(april.list("Units", "Hex=0606", "Unit"), NONE);
    assert_eq!(april.booked("Brill", "Families", "Land that changed hands"), -100);
    let told = april.list("Log", "Realm=Brill", "What happened").concat();
    assert!(told.contains("The border moves: Brill loses") && !told.contains("Ruling"), "{told}");
    assert_the_books_balance(&game, &april);
}

#[test]
fn c_gain_hex_founds_a_realm_that_has_none() {
    let game =
        Game::new().add("Realms", "Realm=Dawn|Gold=0").order("Ruling", "Realm=Dawn|Detail=gain hex 0606");
    assert_eq!(game.play().get("Realms", "Realm=Dawn", "Capital"), "0606");
}

#[test]
fn c_gain_hex_takes_no_water_and_no_hex_that_is_off_the_map() {
    let game = Game::new().land("0606", "Terrain=Sea").ruling("", "gain hex 0606");
    assert_eq!(game.play().hex("0606", "Realm"), "");
    assert!(game.foreseen().iter().any(|remark| remark.message.contains("open water")));
    assert_eq!(Game::new().ruling("", "gain hex 0909").faults().len(), 1);
    assert_eq!(Game::new().edit("Calendar", "Month=1", "Each month=lose hex 0909").faults().len(), 1);
}

#[test]
fn c_lose_hex_leaves_the_land_and_its_people_to_nobody() {
    let game = Game::new()
        .own("0304", "Families=30|Resource workers=5")
        .order("Assign", "Hex=0304|Amount=5|Repeat=yes");
    let april = game.clone().ruling("", "lose hex 0304").play();
    assert_eq!(april.hex("0304", "Realm|Families|Resource workers|Morale"), "|30||");
    assert_eq!(april.list("Orders", "", "Order"), NONE);
    assert_the_books_balance(&game, &april);
    assert_eq!(april.play().hex("0304", "Families"), "30");
}

#[test]
fn c_lose_hex_cannot_take_what_is_another_realms() {
    assert_eq!(Game::new().brill("0606").ruling("", "lose hex 0606").play().hex("0606", "Realm"), "Brill");
}

#[test]
fn c_a_ruling_that_finds_nothing_to_take_is_warned_of() {
    let warnings = |words| -> Vec<String> {
        let april = Game::new().brill("0606").ruling("", words).play();
        april.remarks.iter().map(|remark| remark.message.clone()).collect()
    };
    assert_eq!(warnings("lose hex 0606"), ["Avalon does not own hex 0606, so \"lose hex 0606\" did nothing"]);
    assert_eq!(warnings("lose Palisade").len(), 1);
    assert_eq!(warnings("gain Temple; lose hex 0303"), NONE);
}

#[test]
fn c_gain_hex_is_for_one_realm_and_may_name_several_hexes() {
    let for_all = Game::new().order("Ruling", "Realm=all|Detail=gain hex 0606");
    assert_eq!(for_all.faults(), ["error not-a-consequence Detail"]);
    let april = Game::new().ruling("", "gain hex 0405, 0406 and 50 gold").play();
    assert_eq!(["0405", "0406"].map(|hex| april.hex(hex, "Realm")), ["Avalon"; 2]);
    assert_eq!(april.change("Gold", "Reason=Ruling"), 50);
}

#[test]
fn c_a_month_of_the_calendar_cannot_give_a_hex() {
    let game = Game::new().edit("Calendar", "Month=3", "Each month=gain hex 0606");
    assert_eq!(game.faults(), ["error not-a-consequence Each month"]);
}

#[test]
fn c_a_features_each_month_cannot_give_a_hex_though_its_reward_can() {
    let faults = |cell| Game::new().feature("Elves", cell).faults();
    assert_eq!(faults("Each month=gain hex 0606"), ["error not-a-consequence Each month"]);
    assert_eq!(faults("Reward=gain hex 0606"), NONE);
}

#[test]
fn c_two_orders_that_would_gain_one_hex_both_come_to_nothing() {
    let game = Game::new()
        .brill("0305")
        .house("Order types", "Order=Annex|Hex=In range|If good=gain hex; gain 5 families");
    let game = game.order("Annex", "Hex=0304");
    assert_eq!(game.play().change("Families", "Reason=Annex|Hex=0304"), 5);
    assert_eq!(game.order("Annex", "Realm=Brill|Hex=0304").play().hex("0304", "Realm"), "");
}

#[test]
fn c_a_claim_for_a_hex_that_an_order_has_gained_is_refunded() {
    let game = Game::new().brill("0305").house("Order types", "Order=Annex|Hex=In range|If good=gain hex");
    let game = game.give("Knowledge", "Hex=0304|Status=Surveyed").order("Claim", "Hex=0304|Amount=30");
    let april = game.clone().order("Annex", "Realm=Brill|Hex=0304").play();
    assert_eq!(
        (april.hex("0304", "Realm"), april.change("Gold", "Reason=Claim contested")),
        ("Brill".into(), 200)
    );
    assert_the_books_balance(&game, &april);
}

#[test]
fn c_gain_a_building_puts_it_up_finished_with_its_when_built() {
    let april = Game::new().own("0304", "Families=10").ruling("0304", "gain Temple").play();
    assert_eq!(april.get("Buildings", "", "Hex|Type|Months left|HP"), "0304|Temple|0|14");
    assert_eq!(april.hex("0304", "Morale"), "Loyal");
}

#[test]
fn c_gain_a_building_finishes_one_that_is_begun() {
    let game = Game::new().add("Buildings", "Hex=0303|Type=Town wall|Months left=4");
    assert_eq!(game.ruling("", "gain a Town wall").play().get("Buildings", "", "Months left"), "0");
}

#[test]
fn c_lose_a_building_pulls_it_down_wherever_it_is() {
    let game = Game::new()
        .own("0304", "")
        .add("Buildings", "Hex=0304|Type=Palisade")
        .add("Buildings", "Hex=0304|Type=Mill");
    assert_eq!(game.ruling("", "lose Palisade").play().list("Buildings", "", "Type"), ["Mill"]);
}

#[test]
fn c_a_building_may_replace_another_as_it_is_finished() {
    let game = Game::new().edit("Building types", "Type=Keep", "When built=lose Fort");
    let game =
        game.add("Buildings", "Hex=0303|Type=Fort").add("Buildings", "Hex=0303|Type=Keep|Months left=1");
    let april = game.add("Buildings", "Hex=0303|Type=Mill|Months left=2").play();
    assert_eq!(april.list("Buildings", "", "Type|Months left"), ["Keep|0", "Mill|1"]);
}

#[test]
fn c_discover_gives_a_topic_and_its_reward_once() {
    let game = Game::new().house("Topics", "Topic=Star charts|Field=Seafaring|Cost=500|Reward=gain 7 gold");
    let april = game.ruling("", "discover Star charts; discover star charts").play();
    assert_eq!(april.get("Research", "", "Topic|Status"), "Star charts|Discovered");
    assert_eq!(april.change("Gold", "Reason=Star charts"), 7);
    april.tells("makes a discovery in Seafaring: Star charts");
}

#[test]
fn c_no_chain_of_buildings_and_discoveries_can_loop() {
    let game = Game::new().edit("Topics", "", "").edit(
        "Building types",
        "Type=Mill",
        "When built=lose Mill; gain Mill; they lose Mill; they gain Mill; discover Alpha; gain 1 gold",
    );
    let game = game.house("Topics", "Topic=Alpha|Field=Magic|Cost=5|Reward=discover Beta; gain 10 gold");
    let game = game.add(
        "Topics",
        "Topic=Beta|Field=Magic|Cost=5|Reward=discover Alpha; lose Mill; gain Mill; gain 100 gold",
    );
    let april = game.ruling("", "gain Mill").play();
    assert_eq!(
        ["Mill", "Alpha", "Beta"].map(|cause| april.change("Gold", &format!("Reason={cause}"))),
        [1, 10, 100]
    );
}

#[test]
fn c_gain_renown_lasts_and_a_loss_stops_at_nothing() {
    // Avalon's hundred families and one hex are 200 Renown.
    let renown =
        |words| Game::new().ruling("", words).play().play().list("History", "", "Renown").pop().unwrap();
    assert_eq!(["gain 500 renown", "lose 10% renown", "lose 900 renown"].map(renown), ["700", "180", "0"]);
}

#[test]
fn c_an_item_called_renown_keeps_its_meaning() {
    let april = Game::new().house("Equipment", "Item=Renown").ruling("", "gain 5 renown").play();
    assert_eq!(
        (april.get("Stores", "", "Amount"), april.get("Realms", "", "Renown granted")),
        ("5".into(), String::new())
    );
}

#[test]
fn c_gain_wealth_is_for_a_corporation_or_for_the_one_that_supplies_a_realm() {
    let wealth = |giver: &str, words: &str| {
        let game = Game::new().company().order("Ruling", &format!("Realm={giver}|Detail={words}"));
        game.play().get("Corporations", "", "Wealth")
    };
    assert_eq!(
        [wealth("Amber", "gain 1 wealth"), wealth("Avalon", "lose 3 wealth"), wealth("Amber", "-20 wealth")],
        ["11", "7", "0"]
    );
    let gold = Game::new().company().order("Ruling", "Realm=Amber|Detail=gain 5 gold");
    assert_eq!(gold.faults(), ["error not-a-consequence Detail"]);
}

#[test]
fn c_another_players_corporation_gains_no_wealth_by_a_realm_that_it_supplies() {
    let game = Game::new().avalon("Player=Ada").company().edit("Corporations", "", "Player=Bo");
    assert_eq!(game.ruling("", "gain 1 wealth").play().get("Corporations", "", "Wealth"), "10");
}

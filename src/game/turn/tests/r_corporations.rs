//! Tests corporations' treasure, levels, routes and equipment (R).

use super::game::{Game, NONE};

/// Returns a game in which the Gull sails, unloads at Avalon and is home again, all in one month.
fn calling() -> Game {
    Game::new().company().gull("Months back=1").buy("Food", "1", "")
}

fn export(game: Game, resource: i64) -> Game {
    game.order("Export", &format!("Amount={resource}|Detail=Gull"))
}

fn amber(game: Game, changes: &str) -> Game {
    game.edit("Corporations", "Corporation=Amber", changes)
}

fn by_amber(game: Game, order: &str, rest: &str) -> Game {
    game.order(order, &format!("Realm=Amber|{rest}"))
}

/// Returns the code of each refusal, without its facts.
fn codes(game: &Game) -> Vec<String> {
    game.refusals().iter().map(|why| why.split(['(', ' ']).next().unwrap().into()).collect()
}

#[test]
fn r1_each_ten_resource_is_a_treasure_and_the_odd_ones_stay() {
    let april = export(calling().gull("Months back=3"), 257).play();
    assert_eq!(april.change("Resource", "Reason=Export order"), -250);
    assert_eq!(april.get("Voyages", "", "Treasure"), "25");
    assert_eq!(april.get("Corporations", "", "Experience"), "");
}

#[test]
fn r1_the_ship_must_unload_here_this_month_and_sail_home() {
    let refusal = |game: Game, resource| codes(&export(game, resource).play());
    assert_eq!(refusal(calling().gull("Months out=1"), 100), ["NotInHarbour"]);
    assert_eq!(refusal(calling().brill("0606").gull("Colony=Brill"), 100), ["NotInHarbour"]);
    assert_eq!(refusal(calling().gull("Months back="), 100), ["OneWay"]);
    assert_eq!(refusal(calling(), 9), ["TooLittle"]);
    assert_eq!(refusal(calling(), 10_010), ["CannotPay"]);
}

#[test]
fn r1_a_standing_export_waits_for_its_ship_but_a_misspelt_one_is_refused() {
    let april = calling().gull("Months out=1").order("Export", "Amount=100|Detail=Gull|Repeat=yes").play();
    assert_eq!(april.refusals(), NONE);
    assert_eq!(april.play().change("Resource", "Reason=Export order"), -100);
    assert_eq!(
        codes(&calling().order("Export", "Amount=100|Detail=Gulll|Repeat=yes").play()),
        ["NotInHarbour"]
    );
}

#[test]
fn r2_a_level_that_needs_less_than_the_one_below_is_warned_of() {
    assert_eq!(
        calling().edit("Levels", "Level=4", "Experience=50").faults(),
        ["warning contradiction Experience"]
    );
}

#[test]
fn r1_a_colony_is_told_of_a_ship_in_time_to_load_it() {
    let april = calling().gull("Months out=1").play();
    april.tells("Gull calls at Avalon in April 1247");
    assert_eq!(export(april, 100).play().get("Corporations", "", "Experience"), "8");
}

#[test]
fn r2_four_fifths_of_the_treasure_come_home_as_experience() {
    assert_eq!(export(calling(), 1_240).play().get("Corporations", "", "Experience|Level|Wealth"), "99||10");
}

#[test]
fn r2_a_level_gives_wealth_slots_and_a_point_on_the_lowest_modifier() {
    let april = export(amber(calling(), "Food=2|Materials=1|Population=0"), 1_250).play();
    let columns = "Experience|Level|Wealth|Food|Materials|Population";
    assert_eq!(april.get("Corporations", "", columns), "100|2|11|2|1|1");
    assert_eq!(april.get("Voyages", "", "Slots|Treasure"), "100100|");
}

#[test]
fn r2_improve_picks_the_next_modifier_only() {
    let game = by_amber(amber(calling(), "Food=2|Materials=1|Population=0"), "Improve", "Detail=Food");
    assert_eq!(game.play().get("Corporations", "", "Improves|Food"), "Food|2");
    // The corporation gains 200 Experience, which is two levels.
    let april = export(game, 2_500).play();
    assert_eq!(
        april.get("Corporations", "", "Level|Wealth|Food|Materials|Population|Improves"),
        "3|12|3|1|1|"
    );
}

#[test]
fn r2_the_sixth_level_launches_a_sister_ship() {
    let april = export(amber(calling(), "Level=5|Experience=1592"), 100).play();
    let fleet = april.list("Voyages", "", "Voyage|Colony|Slots|Months back|Status");
    assert_eq!(fleet, ["Gull|Avalon|100000|1|In port", "Gull 2|Avalon|100000|1|In port"]);
}

#[test]
fn r2_the_levels_sheet_is_obeyed() {
    let game = export(calling(), 100).edit("Levels", "Level=2", "Experience=8|Slots=7");
    assert_eq!(game.play().get("Voyages", "", "Slots"), "100007");
}

/// Returns a game in which Ada has Avalon and Amber, and Bo has Brill.
fn rivals() -> Game {
    let game = calling().brill("0606").avalon("Player=Ada").edit("Realms", "Realm=Brill", "Player=Bo");
    amber(game, "Player=Ada")
}

fn route(game: Game, rest: &str) -> Game {
    by_amber(game, "Route", &format!("Unit=Gull|Detail=Brill|{rest}"))
}

#[test]
fn r3_a_ship_goes_only_where_it_is_welcome() {
    let refused = route(rivals(), "").play();
    assert_eq!(
        (codes(&refused), refused.get("Voyages", "", "Colony")),
        (vec!["NotWelcome".into()], "Avalon".into())
    );

    let same_player = rivals().edit("Realms", "Realm=Brill", "Player=Ada");
    let its_colony = rivals().add("Voyages", "Voyage=Tern|Corporation=Amber|Colony=Brill|Slots=9");
    let chartered = rivals().wishing("Brill", "Alliance", "Amber");
    for game in [same_player, its_colony, chartered] {
        let april = route(game, "").play();
        assert_eq!(april.get("Voyages", "Voyage=Gull", "Colony"), "Brill");
        assert_eq!(april.get("Stores", "Item=Food", "Realm"), "Brill", "it is routed before it sails");
    }
}

#[test]
fn r3_a_realm_charters_a_corporation_by_declaring_alliance_and_ends_that_with_peace() {
    let declare =
        |game: Game, wish: &str| game.order("Declare", &format!("Realm=Brill|Detail={wish} with Amber"));
    let april = declare(rivals(), "alliance").play();
    assert_eq!(route(april.clone(), "").play().refusals(), NONE);
    assert_eq!(codes(&route(declare(april, "peace").play(), "").play()), ["NotWelcome"]);
}

#[test]
fn r3_a_ship_at_sea_keeps_its_course() {
    let game = rivals().wishing("Brill", "Alliance", "Amber").gull("Months out=2").play();
    assert_eq!(codes(&route(game, "").play()), ["AtSea"]);
}

#[test]
fn r3_settlers_go_to_the_hex_of_the_route() {
    let game = by_amber(calling().buy("Settlers", "150", ""), "Route", "Unit=Gull|Detail=Avalon|Hex=0305");
    assert_eq!(
        game.give("Knowledge", "Hex=0305|Status=Surveyed").play().hex("0305", "Realm|Families"),
        "Avalon|30"
    );
}

#[test]
fn r3_a_repeated_line_is_bought_at_every_sailing_with_a_fresh_roll() {
    let april = calling().buy("Materials", "40", "Repeat=yes").play();
    assert_eq!(april.list("Purchases", "", "Type|Quantity|Roll"), ["Materials|40|"]);
    assert_eq!(april.play().list("Manifest", "", "Type"), ["Materials"]);
}

#[test]
fn r3_a_repeated_fallback_goes_with_the_line_that_it_follows() {
    let game = |first: &str| {
        let game = calling().buy("Materials", "40", &format!("Quality=Good|{first}"));
        game.buy("Materials", "40", "If failed=2|Repeat=yes").play().list("Purchases", "", "If failed")
    };
    assert_eq!(game("Repeat=yes"), ["", "1"]);
    assert_eq!(game(""), NONE);
}

fn stocked(item: &str, amount: i64) -> Game {
    Game::new().give("Stores", &format!("Item={item}|Amount={amount}"))
}

#[test]
fn r4_a_hex_takes_enough_for_its_families_and_has_the_use_at_once() {
    // Each of the 100 families takes a fifth of an Ox, and then harvests 2.75.
    let april = stocked("Ox", 21).order("Equip", "Detail=Ox|Hex=0303").play();
    assert_eq!(april.get("Stores", "", "Amount"), "1");
    assert_eq!(april.change("Subsistence", "Reason=Harvest"), 275);
    assert_eq!(april.get("Effects", "", "Hex|Months left"), "0303|23");
    assert_eq!(codes(&stocked("Ox", 19).order("Equip", "Detail=Ox|Hex=0303").play()), ["NotInStores"]);
}

#[test]
fn r4_an_item_is_used_once_while_it_lasts() {
    let game = stocked("Crossbow bolt", 900).troops("Guard", 10, "");
    let mut game = game.order("Equip", "Detail=Crossbow bolt|Unit=Guard|Repeat=yes");
    let months = [(); 3].map(|()| {
        game = game.play();
        format!("{} {}", game.get("Stores", "", "Amount"), codes(&game).concat())
    });
    assert_eq!(months, ["600 ", "600 ", "300 "]);
    let game = game.edit("Orders", "Order=Equip", "Repeat=");
    assert_eq!(codes(&game.play()), ["InUse"]);
    // An item is the same item whatever its capitals.
    assert_eq!(codes(&game.edit("Equipment", "Item=Crossbow bolt", "Item=Crossbow Bolt").play()), ["InUse"]);
}

#[test]
fn r4_arms_make_a_unit_stronger_and_are_not_stretched_over_recruits() {
    // 10 men with 2 points of AC have 12 of the 20 Defence that is needed.
    let game = stocked("Plate armour", 10).troops("Guard", 10, "");
    let april = game.order("Equip", "Detail=Plate armour|Unit=Guard").play();
    assert_eq!(april.targets("Banditry"), ["40%"]);
    // Five recruits add 5, and the plate still adds 2, less what rounding 1.33 points loses.
    april.order("Recruit", "Hex=0303|Unit=Guard|Amount=5").play().tells("has Defence 16.99 (");
}

#[test]
fn r4_an_order_that_lacks_its_unit_or_hex_says_which() {
    let refusal = |item: &str, rest: &str| {
        let game = stocked(item, 999).troops("Guard", 10, "");
        codes(&game.order("Equip", &format!("Detail={item}|{rest}")).play())
    };
    assert_eq!(refusal("Sword", "Hex=0303"), ["NeedsUnit"]);
    assert_eq!(refusal("Ox", "Unit=Guard"), ["NeedsHex"]);
}

#[test]
fn r4_every_default_item_has_a_use() {
    for listed in &crate::tables::default_rules().equipment {
        let game = stocked(listed.item.as_str(), 9_999).troops("Guard", 10, "");
        let april = game.order("Equip", &format!("Detail={}|Unit=Guard|Hex=0303", listed.item)).play();
        assert!(april.rows("Effects", &format!("Source={}", listed.item)).count() > 0, "{}", listed.item);
    }
}

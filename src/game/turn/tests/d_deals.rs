//! Tests offers and deals (D). Brill's capital, 0305, is two hexes from Avalon's. Each has 10,000 gold and Resource.

use super::game::{Game, NONE};

fn realms() -> Game {
    Game::new().brill("0305")
}

fn offer(game: Game, from: &str, amount: &str, terms: &str) -> Game {
    game.order("Offer", &format!("Realm={from}|Amount={amount}|Detail={terms}"))
}

fn accept(game: Game, taker: &str, rest: &str) -> Game {
    game.order("Accept", &format!("Realm={taker}|Detail={rest}"))
}

/// Adds an offer that has already been shown, and the order that accepts it this month.
fn deal(game: Game, from: &str, to: &str, gives: &str, asks: &str) -> Game {
    let number = game.rows("Offers", &format!("From={from}|To={to}")).count() + 1;
    let row = format!("From={from}|To={to}|Offer={number}|Gives={gives}|Asks={asks}|Shown=yes");
    accept(game.add("Offers", &row), to, &format!("{from}|Amount={number}"))
}

/// Returns Avalon's gain in gold and in Resource from its deals with Brill.
fn traded(month: &Game) -> [i64; 2] {
    ["Gold", "Resource"].map(|stock| month.change(stock, "Reason=Deal with Brill"))
}

fn offered() -> Game {
    offer(realms(), "Avalon", "200", "gold to Brill for 100 resource").play()
}

#[test]
fn d1_an_offer_costs_nothing_and_stands_through_the_next_two_months() {
    let april = offered();
    assert_eq!(april.change("Gold", ""), 200, "only its tax");
    let terms = "From|To|Offer|Gives|Asks|Months left";
    assert_eq!(april.get("Offers", "", terms), "Avalon|Brill|1|200 gold|100 resource|2");
    let may = april.play();
    assert_eq!(traded(&accept(may.clone(), "Brill", "Avalon").play()), [-200, 100]);
    let june = may.play();
    assert_eq!(june.list("Offers", "", "Offer"), NONE);
    assert_eq!(accept(june, "Brill", "Avalon").play().refusals(), ["NoOffer(RealmId(0))"]);
}

#[test]
fn d1_a_later_months_offer_replaces_those_to_that_realm_alone() {
    let march = offer(
        offer(realms(), "Avalon", "1", "gold to Brill for nothing"),
        "Avalon",
        "2",
        "gold to Brill for nothing",
    );
    let april =
        offer(march.add("Realms", "Realm=Dawn|Gold=1"), "Avalon", "3", "gold to Dawn for nothing").play();
    assert_eq!(
        april.list("Offers", "", "To|Offer|Gives"),
        ["Brill|1|1 gold", "Brill|2|2 gold", "Dawn|1|3 gold"]
    );
    let mut standing = offer(april.clone(), "Avalon", "4", "gold to Brill for nothing").play().list(
        "Offers",
        "",
        "To|Offer|Gives|Months left",
    );
    standing.sort();
    assert_eq!(standing, ["Brill|1|4 gold|2", "Dawn|1|3 gold|1"]);
    assert_eq!(offer(april, "Avalon", "", "nothing to Brill").play().list("Offers", "", "To"), ["Dawn"]);
}

#[test]
fn d1_terms_are_understood_as_people_type_them() {
    let game = || {
        realms()
            .own("0304", "Name=Tin Howe")
            .add("Realms", "Realm=Road to Nowhere for Ever|Gold=1")
            .give("Stores", "Item=Key to the Sea|Amount=1")
    };
    for (amount, typed, stored) in [
        ("5", "GOLD  TO brill FOR 2,000gp", "5 gold|2000 gold"),
        ("5", "resources to Brill for 2 000 Subsistence", "5 resource|2000 subsistence"),
        ("", "hex 304 to Brill for 10 spears", "hex 0304|10 × Spear"),
        ("1", "Tin Howe to Brill for hex 0306", "hex 0304|hex 0306"),
        ("5", "gold to Brill in exchange for 2 gold rings.", "5 gold|2 × gold rings"),
        ("5", "subsistence for 1 Bow and arrows to Brill", "5 subsistence|1 × Bow and arrows"),
        ("", "nothing to Brill for 1 Holy Grail", "nothing|1 × Holy Grail"),
        ("1", "Key to the Sea to Road to Nowhere for Ever for nothing", "1 × Key to the Sea|nothing"),
    ] {
        assert_eq!(
            offer(game(), "Avalon", amount, typed).play().play().get("Offers", "", "Gives|Asks"),
            stored
        );
    }
}

#[test]
fn d1_terms_that_cannot_be_understood_are_one_fault_at_their_cell() {
    for (amount, typed, fault) in [
        ("5", "gold to Brill", "unknown-word Detail"),
        ("5", "gold for 5 resource", "unknown-word Detail"),
        ("", "glod to Brill for nothing", "unknown-word Detail"),
        ("6", "5 gold to Brill for nothing", "contradiction Amount"),
        ("5", "families to Brill for nothing", "unknown-word Detail"),
        ("5", "gold to Brill for 5 resorce", "unknown-word Detail"),
        ("5", "gold to Brill for 50 subsistence and 20 resource", "unknown-word Detail"),
        ("5", "gold to Brill for 2 spears, 1 mule", "unknown-word Detail"),
        ("5", "resource to Brill for 50 gold a month", "unknown-word Detail"),
        ("5", "gold to Brill for 2000", "unknown-word Detail"),
        ("5", "gold to Brill for gold", "unknown-word Detail"),
        ("5", "gold to Bril for nothing", "unknown-name Detail"),
        ("5", "gold to Brill for hex 0909", "unknown-hex Detail"),
        ("", "gold to Brill for nothing", "blank-cell Amount"),
    ] {
        assert_eq!(offer(realms(), "Avalon", amount, typed).faults(), [format!("error {fault}")], "{typed}");
    }
}

#[test]
fn d2_only_an_offer_that_has_been_shown_can_be_accepted() {
    let at_once =
        accept(offer(realms(), "Avalon", "200", "gold to Brill for 100 resource"), "Brill", "Avalon").play();
    assert_eq!((at_once.refusals(), traded(&at_once)), (vec!["NoOffer(RealmId(0))".into()], [0, 0]));
    let typed = realms().add("Offers", "From=Avalon|To=Brill|Offer=1|Gives=200 gold|Asks=100 resource");
    assert_eq!(traded(&accept(typed.clone(), "Brill", "Avalon").play()), [0, 0]);
    let taken = accept(typed.play(), "Brill", "Avalon").play();
    assert_eq!((traded(&taken), taken.rows("Offers", "").count()), ([-200, 100], 0));
}

#[test]
fn d2_of_several_the_amount_says_which_and_each_is_taken_once() {
    let two = offer(
        offer(realms(), "Avalon", "1", "gold to Brill for nothing"),
        "Avalon",
        "20",
        "gold to Brill for nothing",
    )
    .play();
    for number in ["", "3"] {
        let refusals = accept(two.clone(), "Brill", &format!("Avalon|Amount={number}")).play().refusals();
        assert_eq!(refusals, ["WhichOffer(RealmId(0), [1, 2])"]);
    }
    let twice = accept(accept(two, "Brill", "Avalon|Amount=2"), "Brill", "Avalon|Amount=2").play();
    assert_eq!((traded(&twice), twice.refusals()), ([-20, 0], vec!["AlreadyAccepted".into()]));
    assert_eq!(twice.get("Offers", "", "Offer"), "1");
}

#[test]
fn d2_an_offer_that_is_replaced_or_withdrawn_this_month_fails() {
    for (amount, terms) in [("200", "gold to Brill for 100 resource"), ("", "nothing to Brill")] {
        let may = accept(offer(offered(), "Avalon", amount, terms), "Brill", "Avalon").play();
        assert_eq!((traded(&may), may.hitches()), ([0, 0], vec!["Replaced".into()]));
    }
}

#[test]
fn d2_two_offers_that_mirror_each_other_are_a_deal_at_once() {
    let answer = |terms| {
        offer(offer(realms(), "Avalon", "200", "gold to Brill for 100 resource"), "Brill", "100", terms)
            .play()
    };
    let [mirrored, unlike] =
        ["resource to Avalon for 200 gold", "resource to Avalon for 201 gold"].map(answer);
    assert_eq!((traded(&mirrored), mirrored.rows("Offers", "").count()), ([-200, 100], 0));
    assert_eq!((traded(&unlike), unlike.rows("Offers", "").count()), ([0, 0], 2));
    assert_eq!(traded(&offer(offered(), "Brill", "100", "resource to Avalon for 200 gold").play()), [0, 0]);
}

#[test]
fn d2_neither_order_repeats() {
    let game = accept(offered(), "Brill", "Avalon|Repeat=yes");
    let game = offer(game, "Brill", "1", "gold to Avalon for nothing|Repeat=yes");
    assert_eq!(game.faults(), ["error ignored-cell Repeat"; 2]);
    assert_eq!(game.edit("Orders", "", "Repeat=no").play().list("Orders", "", "Order"), NONE);
}

#[test]
fn d3_a_deal_comes_after_all_orders_and_before_sends_arrive() {
    let all_it_has = || deal(realms(), "Avalon", "Brill", "10000 gold", "1 resource");
    assert_eq!(traded(&all_it_has().play()), [-10_000, 1]);
    let spent = all_it_has()
        .order("Research", "Amount=1|Detail=Magic")
        .order("Send", "Realm=Brill|Amount=5|Detail=gold to Avalon")
        .play();
    assert_eq!(
        (traded(&spent), spent.hitches()),
        ([0, 0], vec!["Lacks(9999, Stock(Gold))".into(), "None".into()])
    );
    assert_eq!(spent.rows("Offers", "").count(), 1, "it can be tried again");
}

#[test]
fn d3_nothing_is_sold_twice_and_the_earlier_name_is_served() {
    let game = realms().add("Realms", "Realm=Abbey|Gold=1");
    let april = deal(
        deal(game, "Avalon", "Brill", "6000 gold", "nothing"),
        "Avalon",
        "Abbey",
        "6000 gold",
        "nothing",
    )
    .play();
    assert_eq!(april.list("Realms", "", "Realm|Gold"), ["Avalon|4200", "Brill|10200", "Abbey|6001"]);
    assert_eq!(april.hitches(), ["Lacks(4000, Stock(Gold))", "None"]);
}

#[test]
fn d3_what_one_deal_brings_cannot_pay_for_the_next() {
    let game = deal(realms(), "Avalon", "Brill", "10 resource", "5000 gold");
    assert_eq!(traded(&deal(game.clone(), "Brill", "Avalon", "nothing", "10000 gold").play()), [-5_000, -10]);
    assert_eq!(traded(&deal(game, "Brill", "Avalon", "nothing", "10001 gold").play()), [5_000, -10]);
}

#[test]
fn d3_the_other_side_learns_only_that_it_failed() {
    let game = || {
        deal(realms().own("0302", "").land("0304", "Realm=Brill"), "Brill", "Avalon", "hex 0304", "5 gold")
    };
    let reasons = [
        game().land("0304", "Morale=Rebellious"),
        game().edit("Realms", "Realm=Brill", "Capital=0304"),
        game().land("0304", "Realm="),
    ];
    let [first, others @ ..] = reasons.map(|game| game.play());
    assert_eq!(traded(&first), [0, 0]);
    others.iter().for_each(|other| assert_eq!(other.shown(), first.shown()));
    assert_eq!(first.list("Log", "Realm=Avalon|Kind=Refusal", "Phase"), ["Orders"]);
}

#[test]
fn d4_all_but_gold_goes_at_most_the_trade_range() {
    // 0101 and 0107 are six hexes apart, and 0207 is seven from the first.
    let apart = |capital| {
        Game::new()
            .land("0303", "Realm=|Families=|Morale=")
            .avalon("Capital=0101")
            .own("0101", "")
            .brill(capital)
    };
    let trade = |capital, gives| traded(&deal(apart(capital), "Avalon", "Brill", gives, "7 gold").play());
    assert_eq!(
        [trade("0107", "5 resource"), trade("0207", "5 resource"), trade("0207", "5 gold")],
        [[7, -5], [0, 0], [2, 0]]
    );
    let send = |game: Game| game.order("Send", "Amount=5|Detail=resource to Brill").play().refusals().len();
    assert_eq!([send(apart("0107")), send(apart("0207"))], [0, 1]);
    // The range is measured from a hex that the sender controls to one that the receiver need only own.
    assert_eq!(send(apart("0207").own("0102", "Morale=Rebellious")), 1);
    assert_eq!(send(apart("0207").land("0107", "Realm=Brill|Morale=Rebellious")), 0);
}

#[test]
fn d4_items_keep_their_quality_and_the_poorest_go_first() {
    let game = realms()
        .give("Stores", "Item=Spear|Quality=Good|Amount=5")
        .give("Stores", "Item=Spear|Quality=Poor|Amount=3");
    let stores = |game: Game| game.play().list("Stores", "", "Realm|Quality|Amount");
    for moved in [
        deal(game.clone(), "Avalon", "Brill", "4 Spear", "nothing"),
        game.clone().order("Send", "Amount=4|Detail=spears to Brill"),
    ] {
        assert_eq!(stores(moved), ["Avalon|Good|4", "Brill|Poor|3", "Brill|Good|1"]);
    }
    assert_eq!(
        game.order("Send", "Amount=9|Detail=Spear to Brill").play().refusals(),
        ["NotInStores(Item(\"Spear\"), 8)"]
    );
}

#[test]
fn d4_a_standing_send_outlives_its_item_and_a_stock_wins_over_an_item_of_its_name() {
    let game = realms().give("Stores", "Item=Amber|Amount=2").give("Stores", "Item=Gold|Amount=9");
    let april = game
        .order("Send", "Amount=2|Detail=Amber to Brill|Repeat=yes")
        .order("Send", "Amount=9|Detail=Gold to Brill")
        .play();
    assert_eq!(
        (april.change("Gold", "Reason=Sent to Brill"), april.get("Stores", "Item=Gold", "Realm")),
        (-9, "Avalon".into())
    );
    assert_eq!(april.play().refusals(), ["NotInStores(Item(\"Amber\"), 0)"]);
    assert_eq!(
        realms().order("Send", "Amount=1|Detail=hex 0303 to Brill").faults(),
        ["error unknown-word Detail"]
    );
}

#[test]
fn d4_a_hex_brings_its_families_and_buildings_and_leaves_its_levy_and_orders_behind() {
    let game = realms()
        .own("0304", "Families=50|Resource workers=20|Morale=Loyal")
        .add("Buildings", "Hex=0304|Type=Mill")
        .give("Effects", "Hex=0304|Effect=Subsistence value|Amount=0.25")
        .troops("Fyrd", 10, "Duty=Levy|Home=0304")
        .order("Assign", "Hex=0304|Amount=20|Repeat=yes");
    let april = deal(game, "Avalon", "Brill", "hex 0304", "2000 gold").play();
    assert_eq!(april.hex("0304", "Realm|Families|Resource workers|Morale"), "Brill|50|20|Stable");
    assert_eq!((traded(&april), april.change("Families", "Reason=Deal with Brill")), ([2_000, 0], -50));
    // The new owner's harvest is from 30 farmers at 2 each, plus 0.25 each from the Mill and from the effect.
    assert_eq!(april.get("Ledger", "Hex=0304|Reason=Harvest", "Realm|Change"), "Brill|75");
    assert_eq!(april.get("Ledger", "Reason=Upkeep of Mill", "Realm"), "Brill");
    assert_eq!((april.list("Units", "", "Unit"), april.list("Orders", "", "Order")), (vec![], vec![]));
    assert_eq!(april.get("Knowledge", "Realm=Avalon", "Hex|Status|Owner"), "0304|Surveyed|Brill");
}

#[test]
fn d4_a_hex_must_touch_its_new_realm_and_be_neither_capital_nor_rebellious() {
    let sell = |game: Game, hex: &str| {
        deal(game, "Avalon", "Brill", &format!("hex {hex}"), "nothing").play().hitches()
    };
    let game = || realms().own("0304", "").own("0302", "");
    assert_eq!(sell(game(), "0304"), NONE);
    assert_eq!(sell(game().land("0304", "Morale=Unstable"), "0304"), NONE);
    assert_eq!(sell(game(), "0302"), ["None", "DoesNotTouch(0302)"]);
    assert_eq!(sell(game().land("0304", "Morale=Rebellious"), "0304"), ["InRebellion(0304)", "None"]);
    assert_eq!(sell(game().avalon("Capital=0304"), "0304"), ["Capital(0304)", "None"]);
    assert_eq!(
        offer(game(), "Avalon", "", "hex 0303 to Brill for nothing").play().refusals(),
        ["Capital(0303)"]
    );
    // The hex that is asked for touches only the hex that is given in exchange.
    let swap = deal(
        Game::new().brill("0306").own("0304", "").land("0305", "Realm=Brill"),
        "Avalon",
        "Brill",
        "hex 0304",
        "hex 0305",
    );
    assert_eq!(swap.play().hitches(), ["DoesNotTouch(0305)", "DoesNotTouch(0304)"]);
}

#[test]
fn d4_a_hex_counts_towards_hexes_per_realm() {
    // Brill has three hexes.
    let game = |most| {
        realms()
            .own("0304", "")
            .land("0204", "Realm=Brill")
            .land("0203", "Realm=Brill")
            .rule("Hexes per realm", most)
    };
    let sale = |most, asks| deal(game(most), "Avalon", "Brill", "hex 0304", asks).play().hitches();
    assert_eq!(sale("4", "nothing"), NONE);
    assert_eq!(sale("3", "nothing"), ["None", "TooManyHexes"]);
    assert_eq!(sale("3", "hex 0203"), NONE, "an exchange leaves the count as it was");
}

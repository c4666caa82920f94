use super::game::{Game, NONE};
use crate::game::turn::Concern;

fn port() -> Game {
    Game::new().company()
}

/// Buys one line, and returns the cells in `columns` of its row on the Manifest.
fn alone(goods: &str, quantity: &str, rest: &str, columns: &str) -> String {
    port().buy(goods, quantity, rest).play().get("Manifest", "", columns)
}

#[test]
fn p1_a_voyage_with_a_line_sails_whatever_the_checks_bring() {
    let april = port().gull("Months out=2").buy("Food", "400", "Roll=20").play();
    assert_eq!(april.get("Voyages", "", "Status"), "Outbound");
    assert_eq!(april.list("Manifest", "", "Result"), ["Failed"]);
    assert_eq!(april.list("Purchases", "", "Type"), NONE);
    assert_eq!(port().play().get("Voyages", "", "Status"), "In port");
}

#[test]
fn p1_lines_for_a_voyage_at_sea_wait_with_a_warning() {
    let april = port().gull("Status=Returning|Months left=1").buy("Food", "400", "").play();
    assert!(!april.has_rolled("Purchase"));
    assert_eq!(april.remarks[0].concern, Concern::PurchaseWaits);
    assert_eq!(april.play().list("Manifest", "", "Result"), ["Bought"]);
}

#[test]
fn p2_a_check_passes_at_or_under_the_sum_and_wealth_stays() {
    let check = |roll: i64| {
        let game = port().edit("Corporations", "", "Wealth=9|Food=2");
        game.buy("Food", "2000", &format!("Quality=Good|Rarity=Common|Roll={roll}")).play()
    };
    assert_eq!(
        check(10).get("Log", "Roll=Purchase", "Target"),
        "10 or less (wealth 9, food +2, Regiment -1, Good -1, Common +1)"
    );
    assert_eq!([10, 11].map(|roll| check(roll).get("Manifest", "", "Result")), ["Bought", "Failed"]);
    assert_eq!(check(10).get("Corporations", "", "Wealth"), "9");
}

#[test]
fn p2_there_is_no_natural_1_or_20() {
    for (wealth, roll, result) in [(0, 1, "Failed"), (20, 20, "Bought")] {
        let game = port().edit("Corporations", "", &format!("Wealth={wealth}"));
        assert_eq!(
            game.buy("Food", "400", &format!("Roll={roll}")).play().get("Manifest", "", "Result"),
            result
        );
    }
}

#[test]
fn p3_each_type_takes_its_own_modifier() {
    let mut game = port().edit("Corporations", "", "Food=1|Materials=2|Population=-3");
    for goods in ["Food", "Materials", "Settlers", "Mercenaries"] {
        game = game.buy(goods, "Company", "");
    }
    let april = game.buy("Equipment", "Company", "Item=Musket").play();
    assert_eq!(april.list("Manifest", "", "Target"), ["11", "12", "7", "7", "10"]);
}

#[test]
fn p4_each_size_band_on_both_sides() {
    for (people, band) in [
        (1, "Individual|13"),
        (2, "Group|12"),
        (5, "Group|12"),
        (6, "Platoon|11"),
        (30, "Platoon|11"),
        (31, "Company|10"),
        (40, "Company|10"),
        (100, "Company|10"),
        (101, "Regiment|9"),
        (500, "Regiment|9"),
        (501, "Battalion|8"),
        (1000, "Battalion|8"),
        (1001, "Brigade|7"),
    ] {
        assert_eq!(alone("Settlers", &people.to_string(), "", "Size|Target"), band, "{people}");
    }
}

#[test]
fn p4_each_price_band_on_both_sides() {
    let bands = [
        ("1", "The Worst|13"),
        ("10", "The Worst|13"),
        ("10.01", "Awful|12"),
        ("11", "Awful|12"),
        ("50", "Awful|12"),
        ("51", "Poor|11"),
        ("200", "Poor|11"),
        ("201", "Average|10"),
        ("500", "Average|10"),
        ("501", "Good|9"),
        ("1000", "Good|9"),
        ("1001", "Superior|8"),
        ("2500", "Superior|8"),
        ("2501", "The Best|7"),
    ];
    let buy = |game: Game, (price, _): &(&str, &str)| {
        game.buy("Equipment", "100", &format!("Item=Thing at {price}|Price={price}|Weight=1"))
    };
    let april = bands.iter().fold(port(), buy).play();
    assert_eq!(april.list("Manifest", "", "Quality|Target"), bands.map(|(_, band)| band));
}

#[test]
fn p4_each_rarity_is_one_harder_than_the_last() {
    let rarities = ["Ubiquitous", "Plentiful", "Common", "Available", "Scarce", "Rare", "Near Unique"];
    let targets = rarities.map(|rarity| alone("Settlers", "100", &format!("Rarity={rarity}"), "Target"));
    assert_eq!(targets, ["13", "12", "11", "10", "9", "8", "7"]);
}

#[test]
fn p5_a_company_of_food_or_materials_is_400_units() {
    for goods in ["Food", "Materials"] {
        assert_eq!(alone(goods, "Company", "", "Amount"), "400");
        assert_eq!(["400", "401"].map(|units| alone(goods, units, "", "Size")), ["Company", "Regiment"]);
    }
}

#[test]
fn p5_a_size_alone_is_the_top_of_its_band() {
    let sizes = ["Individual", "Group", "Platoon", "Company", "Regiment", "Battalion", "Brigade"];
    let people = sizes.map(|size| alone("Settlers", size, "", "Amount"));
    assert_eq!(people, ["1", "5", "30", "100", "500", "1000", "2000"]);
}

#[test]
fn p5_equipment_counts_by_how_many_it_equips() {
    // A man carries 30 bolts, and a tent sleeps four.
    let size = |item: &str, quantity| alone("Equipment", quantity, &format!("Item={item}"), "Amount|Size");
    assert_eq!([size("Crossbow bolt", "900"), size("Crossbow bolt", "901")], ["900|Platoon", "901|Company"]);
    assert_eq!([size("Tent", "Company"), size("Tent", "26")], ["25|Company", "26|Regiment"]);
}

#[test]
fn p6_a_lot_is_average_and_available_unless_stated() {
    assert_eq!(alone("Food", "400", "", "Quality|Rarity"), "Average|Available");
    assert_eq!(alone("Materials", "400", "Item=Marble|Quality=Good|Rarity=Rare", "Target"), "7");
}

#[test]
fn p6_quality_is_stated_or_else_priced_by_the_line_or_else_the_list() {
    let quality = |rest: &str| alone("Equipment", "1", &format!("Item=Warhorse|{rest}"), "Quality");
    assert_eq!(["", "Price=40", "Price=40|Quality=Good"].map(quality), ["Superior", "Awful", "Good"]);
    assert_eq!(alone("Mercenaries", "5", "Item=Ogres|Price=3000", "Quality|Level"), "The Best|4");
    let listed = port().add("Equipment", "Item=Relic|Price=5|Weight=1|Quality=Good|Rarity=Rare");
    assert_eq!(
        listed.buy("Equipment", "1", "Item=Relic").play().get("Manifest", "", "Quality|Rarity"),
        "Good|Rare"
    );
}

#[test]
fn p6_equipment_without_a_price_or_a_weight_is_not_attempted() {
    let result = |rest: &str| alone("Equipment", "1", &format!("Item=Orrery|{rest}"), "Result");
    assert_eq!(["Weight=5", "Price=5"].map(result), ["Not attempted"; 2]);
    assert_eq!(["Price=5|Weight=5", "Quality=Good|Weight=5"].map(result), ["Bought"; 2]);
}

#[test]
fn p7_mounted_missile_mercenaries_are_rare() {
    let rarity = |words: &str| alone("Mercenaries", "30", &format!("Specifications={words}"), "Rarity");
    assert_eq!(
        ["", "missile", "mounted missile", "Mounted, and missile"].map(rarity),
        ["Available", "Scarce", "Rare", "Rare"]
    );
    assert_eq!(["mounted missile elven", "mounted missile elven flying"].map(rarity), ["Near Unique"; 2]);
    assert_eq!(rarity("mounted missile|Rarity=Common"), "Common");
}

#[test]
fn p8_quality_gives_mercenaries_levels_and_traits() {
    for (rest, traits) in [
        ("Quality=Average", [1, 0, 0, 0]),
        ("Quality=Good", [2, 0, 0, 1]),
        ("Quality=Superior", [3, 1, 0, 1]),
        ("Quality=The Best", [4, 1, 1, 1]),
        ("Quality=The Best|Traits=HP, HP", [4, 0, 2, 1]),
        ("Quality=Good|Traits=AC, HP", [2, 1, 0, 0]),
        ("Quality=Poor", [1, 0, 0, -1]),
        ("Quality=The Worst|Traits=AC, AC, HP", [1, -2, -1, 0]),
    ] {
        let shown = alone("Mercenaries", "30", rest, "Level|AC|HP|To-hit");
        assert_eq!(shown.split('|').map(|n| n.parse().unwrap_or(0)).collect::<Vec<i64>>(), traits, "{rest}");
    }
}

#[test]
fn p9_a_second_roll_for_the_same_quality_is_not_allowed() {
    let april = port()
        .buy("Mercenaries", "100", "Quality=Good|Roll=20")
        .buy("Mercenaries", "100", "Quality=Average")
        .buy("Mercenaries", "30", "Quality=Good|Specifications=missile")
        .buy("Mercenaries", "30", "Quality=Average")
        .buy("Settlers", "30", "Quality=Good")
        .play();
    assert_eq!(
        april.list("Manifest", "", "Result"),
        ["Failed", "Bought", "Not attempted", "Not attempted", "Bought"]
    );
}

#[test]
fn p9_each_item_is_its_own_type_and_only_an_attempt_uses_up_the_check() {
    let april = port()
        .buy("Equipment", "10", "Item=Spear")
        .buy("Equipment", "10", "Item=Hand tools|If failed=1")
        .buy("Equipment", "10", "Item=Hand tools")
        .buy("Equipment", "20", "Item=spear")
        .play();
    assert_eq!(april.list("Manifest", "", "Result"), ["Bought", "Not attempted", "Bought", "Not attempted"]);
}

#[test]
fn p10_slots_for_each_kind_of_cargo() {
    for (goods, quantity, rest, slots) in [
        ("Food", "400", "", "400"),
        ("Materials", "7", "", "7"),
        ("Settlers", "30", "", "300"),
        ("Mercenaries", "30", "", "300"),
        ("Mercenaries", "1", "Specifications=mounted", "70"),
        ("Equipment", "2", "Item=Mule", "120"),
        ("Equipment", "4", "Item=Spear", "1"),
        ("Equipment", "5", "Item=Spear", "2"),
        ("Equipment", "10", "Item=Spear|Weight=9.1 kg", "10"),
        ("Equipment", "10", "Item=Spear|Weight=9.11 kg", "11"),
    ] {
        assert_eq!(alone(goods, quantity, rest, "Slots"), slots, "{quantity} {goods} {rest}");
    }
}

#[test]
fn p11_only_a_success_fills_the_hold_and_a_full_one_ends_the_list() {
    let april = port()
        .gull("Slots=400")
        .buy("Materials", "400", "Roll=20")
        .buy("Food", "400", "")
        .buy("Equipment", "1", "Item=Feather|Price=1|Weight=0")
        .play();
    assert_eq!(april.list("Manifest", "", "Result"), ["Failed", "Bought", "Not attempted"]);
}

#[test]
fn p11_a_lot_too_large_is_cut_and_checked_at_its_new_size_or_skipped() {
    let game = port().gull("Slots=309").buy("Settlers", "Regiment", "Roll=11").buy("Mercenaries", "1", "");
    assert_eq!(
        game.play().list("Manifest", "", "Amount|Size|Slots|Result"),
        ["30|Platoon|300|Bought", "1|Individual|10|Not attempted"]
    );
    assert_eq!(
        game.rule("Oversize lots", "Skip").play().list("Manifest", "", "Result"),
        ["Not attempted", "Bought"]
    );
}

#[test]
fn p12_a_follow_up_is_attempted_only_after_a_failure() {
    let results = |roll: i64| {
        port()
            .buy("Food", "400", &format!("Line=best|Quality=Superior|Roll={roll}"))
            .buy("Food", "400", "Quality=Good|If failed=best|Roll=20")
            .buy("Food", "400", "If failed=2")
            .play()
            .list("Manifest", "", "Result")
    };
    assert_eq!(results(20), ["Failed", "Failed", "Bought"]);
    assert_eq!(results(1), ["Bought", "Not attempted", "Not attempted"]);
}

#[test]
fn p12_adding_lines_and_running_again_leaves_the_earlier_rolls() {
    let game =
        port().buy("Food", "400", "Roll=").buy("Settlers", "30", "Roll=").buy("Materials", "9", "Roll=");
    let first = game.play().list("Log", "Roll=Purchase", "Subject|Result");
    let again =
        game.buy("Food", "40", "Quality=Poor|Roll=").play().list("Log", "Roll=Purchase", "Subject|Result");
    assert_eq!(again[..3], first);
    assert!(again[3].starts_with("Gull, Food, Poor|"), "{again:?}");
}

#[test]
fn p_purchases_work_with_no_realm_and_no_map() {
    let april = port().gull("Colony=").without("Realms").without("Hexes").buy("Food", "400", "").play();
    assert_eq!(april.get("Manifest", "", "Result"), "Bought");
    assert_eq!(april.get("Voyages", "", "Status"), "Done");
}

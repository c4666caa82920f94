use super::game::{Game, NONE};

fn levy(game: Game, unit: &str, men: i64) -> Game {
    game.order("Levy", &format!("Hex=0303|Unit={unit}|Amount={men}"))
}

#[test]
fn t1_each_type_has_its_price_upkeep_and_defence() {
    for (kind, gold, resource, upkeep, defence) in [
        ("Peasants", 2, 0, 3, 5),
        ("Infantry", 10, 2, 8, 20),
        ("", 10, 2, 8, 20),
        ("Archers", 30, 8, 16, 80),
        ("Heavy infantry", 30, 10, 16, 50),
        ("Cavalry", 30, 8, 14, 20),
        ("Knights", 80, 20, 38, 80),
    ] {
        let april =
            Game::new().order("Recruit", &format!("Hex=0303|Unit=New|Amount=20|Detail={kind}")).play();
        let paid = [
            april.change("Gold", "Reason=Recruit order"),
            april.change("Resource", ""),
            april.change("Gold", "Reason=Upkeep of New"),
        ];
        assert_eq!(paid, [gold, resource, upkeep].map(|each| -20 * each), "{kind}");
        assert_eq!(april.get("Units", "", "Men|Duty|Home"), "20|Garrison|0303");
        april.tells(&format!("has Defence {defence} ("));
    }
}

#[test]
fn t1_recruits_join_only_a_garrison_unit_of_their_type() {
    let join = |rest| {
        Game::new()
            .troops("Guard", 10, rest)
            .order("Recruit", "Hex=0303|Unit=guard|Amount=5|Detail=Infantry")
            .play()
    };
    assert_eq!(join("").get("Units", "", "Unit|Men"), "Guard|15");
    for other in ["Type=Cavalry", "Duty=Mercenary"] {
        let infantry = Game::new().read().0.rules.infantry;
        assert_eq!(join(other).refusals(), [format!("CannotJoin {{ unit: \"Guard\", kind: {infantry:?} }}")]);
    }
}

#[test]
fn t2_a_levy_is_one_man_a_family_and_an_emergency_levy_two() {
    let duties = |men| levy(Game::new(), "Fyrd", men).play().list("Units", "", "Type|Duty").concat();
    assert_eq!(
        [100, 101, 200, 201].map(duties),
        ["Peasants|Levy", "Peasants|Emergency levy", "Peasants|Emergency levy", ""]
    );
    let april = levy(levy(levy(Game::new(), "A", 60), "B", 41), "C", 100).play();
    assert_eq!(april.list("Units", "", "Duty"), ["Levy", "Emergency levy"]);
    assert_eq!(april.refusals(), ["LevyTooLarge { hex: 0303, most: 200, standing: 101 }"]);
    assert_eq!(april.change("Gold", ""), 200);
    let one_over = levy(levy(Game::new(), "A", 1), "B", 200).play();
    assert_eq!(one_over.refusals(), ["LevyTooLarge { hex: 0303, most: 200, standing: 1 }"]);
}

#[test]
fn t2_an_emergency_levy_is_a_grievance_and_costs_1_subsistence_value_while_it_stands() {
    let april = levy(Game::new().land("0303", "Morale=Stable"), "Fyrd", 101).play();
    assert_eq!(april.hex("0303", "Morale"), "Unstable");
    // A levy is judged when it is raised, so it is still an emergency levy when only 1 man is left.
    let may = april.clone().order("Disband", "Unit=Fyrd|Amount=100").play();
    let june = may.clone().order("Disband", "Unit=Fyrd").play();
    assert_eq!(
        [april, may, june].map(|month| month.change("Subsistence", "Reason=Harvest")),
        [100, 100, 200]
    );
}

#[test]
fn t2_a_levy_goes_home_if_its_hex_rebels() {
    let april = levy(Game::new(), "Fyrd", 50).troops("Guard", 10, "Home=0303").play();
    assert_eq!(april.ruling("0303", "become rebellious").play().list("Units", "", "Unit"), ["Guard"]);
}

#[test]
fn t2_a_hex_whose_levy_was_disbanded_this_month_cannot_be_levied() {
    let may = levy(levy(Game::new(), "Fyrd", 50).play().order("Disband", "Unit=Fyrd"), "Again", 50).play();
    assert_eq!(may.refusals(), ["JustDisbanded(0303)"]);
    assert_eq!(levy(may, "Again", 50).play().refusals(), NONE);
}

#[test]
fn t3_upkeep_is_paid_after_income_to_garrison_and_then_buildings() {
    // The tax is 200 gold, while the Guard's upkeep is 200 and the Palisade's is 60.
    let month = |gold: i64| {
        Game::new()
            .avalon(&format!("Gold={gold}"))
            .troops("Guard", 25, "")
            .add("Buildings", "Hex=0303|Type=Palisade")
            .play()
    };
    month(60).tells("has Defence 50 (");
    month(59).tells("has Defence 25 (25 from troops at home, 0 from buildings)");
    assert_eq!(month(59).get("Realms", "", "Gold"), "59");
}

#[test]
fn t3_a_unit_not_paid_in_full_is_not_paid_and_loses_a_quarter_rounded_up() {
    let april = Game::new().avalon("Gold=7").troops("Guard", 26, "").troops("Watch", 1, "").play();
    assert_eq!(april.list("Units", "", "Men"), ["19", "1"]);
    assert_eq!(april.get("Realms", "", "Gold"), "199");
}

#[test]
fn t3_mercenaries_take_food_and_not_gold() {
    let april = Game::new().troops("Swords", 51, "Duty=Mercenary").play();
    assert_eq!((april.change("Subsistence", "Reason=Food for Swords"), april.change("Gold", "")), (-11, 200));
    assert_eq!(Game::new().troops("Swords", 501, "Duty=Mercenary").play().get("Units", "", "Men"), "375");
}

#[test]
fn t4_the_share_lacking_of_a_fifth_of_the_families_is_the_chance_of_banditry() {
    let chance = |families: i64, men| {
        Game::new()
            .land("0303", &format!("Families={families}"))
            .troops("Guard", men, "")
            .play()
            .targets("Banditry")
            .concat()
    };
    assert_eq!(
        [chance(100, 20), chance(100, 15), chance(100, 0), chance(101, 20)],
        ["", "25%", "100%", "4%"]
    );
}

#[test]
fn t4_only_standing_troops_who_stayed_home_count() {
    let april = levy(Game::new(), "Fyrd", 100)
        .troops("Guard", 14, "")
        .troops("Swords", 5, "Duty=Mercenary|Level=3")
        .order("Explore", "Hex=0304|Unit=Guard|Amount=10")
        .add("Event tables", "Table=Banditry|Title=Raid");
    let [raided, spared] = [50, 51].map(|roll| april.clone().roll("Banditry", roll).play());
    assert_eq!(raided.targets("Banditry"), ["50%"]);
    assert_eq!(raided.list("Events", "", "Event"), ["1247-03-Banditry-0303"]);
    assert_eq!(spared.list("Events", "", "Event"), NONE);
}

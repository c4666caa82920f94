//! K3 and K4. Conditions, and the referee's own counts.

use super::game::{Game, NONE};

/// Gives Avalon the order Rite, which is for one of its own hexes, costs 10 gold and has these conditions.
fn rite(game: Game, only_if: &str) -> Game {
    game.house("Order types", &format!("Order=Rite|Hex=Own|Price=10 gold|Only if={only_if}"))
}

/// Returns whether a condition holds in Avalon's capital, after checking that `not` says the opposite.
#[track_caller]
fn holds(game: &Game, condition: &str) -> bool {
    holds_in(game, "0303", condition)
}

#[track_caller]
fn holds_in(game: &Game, hex: &str, condition: &str) -> bool {
    let is_paid = |only_if: &str| {
        let april = rite(game.clone(), only_if).order("Rite", &format!("Hex={hex}")).play();
        april.change("Gold", "Reason=Rite order") == -10
    };
    let plain = is_paid(condition);
    assert_ne!(plain, is_paid(&format!("not {condition}")), "{condition}");
    plain
}

fn with_piety(game: Game, amount: i64) -> Game {
    game.house("Equipment", "Item=Piety|Not cargo=yes").give("Stores", &format!("Item=Piety|Amount={amount}"))
}

fn with_star_charts(game: Game) -> Game {
    game.house("Topics", "Topic=Star charts|Field=Seafaring|Cost=500|Reward=gain 7 gold")
}

#[test]
fn k3_on_a_terrain() {
    let coast = Game::new().land("0303", "Terrain=Coast");
    assert!(holds(&coast, "on Coast") && holds(&coast, "On the coast.") && !holds(&Game::new(), "on Coast"));
}

#[test]
fn k3_on_either_of_two_terrains_or_on_a_river() {
    let on = |changes| holds(&Game::new().land("0303", changes), "on Coast or River");
    assert_eq!(
        ["Terrain=Coast", "Terrain=River", "River=yes", "Road=yes"].map(on),
        [true, true, true, false]
    );
}

#[test]
fn k3_beside_a_terrain() {
    // Column 03 is a high one, so 0303 touches 0402 and not 0404.
    let sea_at = |hex| holds(&Game::new().land(hex, "Terrain=Sea"), "beside Sea");
    assert_eq!(["0402", "0404"].map(sea_at), [true, false]);
}

#[test]
fn k3_beside_is_foreseen_though_nobody_owns_the_sea() {
    let game = rite(Game::new().land("0402", "Terrain=Sea"), "beside Sea").order("Rite", "Hex=0303");
    assert!(game.foreseen().iter().all(|remark| !remark.message.contains("Rite")));
}

#[test]
fn k3_has_a_finished_building() {
    let with = |row: &str| Game::new().own("0304", "Families=10").add("Buildings", row);
    let has = |row| holds(&with(row), "has Temple");
    assert_eq!(
        ["Hex=0303|Type=Temple", "Hex=0303|Type=Temple|Months left=1", "Hex=0304|Type=Temple"].map(has),
        [true, false, false]
    );
}

#[test]
fn k3_realm_has_a_building() {
    let game = Game::new().own("0304", "Families=10").brill("0505");
    let has =
        |hex| holds(&game.clone().add("Buildings", &format!("Hex={hex}|Type=Temple")), "realm has Temple");
    assert_eq!(["0303", "0304", "0505"].map(has), [true, true, false]);
}

#[test]
fn k3_knows_a_topic() {
    let knows = |status| {
        let game =
            with_star_charts(Game::new()).give("Research", &format!("Topic=Star charts|Status={status}"));
        holds(&game, "knows Star charts")
    };
    assert_eq!(["Discovered", "Funding"].map(knows), [true, false]);
}

#[test]
fn k3_over_and_under_a_stock() {
    let game = Game::new().avalon("Gold=3000").own("0304", "Families=401");
    let conditions = [
        "gold over 2,999",
        "gold over 3000",
        "gold under 3000",
        "families over 500",
        "hex families over 100",
    ];
    assert_eq!(conditions.map(|it| holds(&game, it)), [true, false, false, true, false]);
}

#[test]
fn k3_over_and_under_an_item_a_count_or_troops() {
    let game = with_piety(Game::new(), 4).give("Stores", "Item=Spear|Amount=3").troops("Guard", 20, "");
    let conditions = [
        "Piety under 5",
        "Piety over 4",
        "Spears over 2",
        "men over 19",
        "Cavalry over 0",
        "hexes under 2",
        "renown over 199",
    ];
    assert_eq!(conditions.map(|it| holds(&game, it)), [true, false, true, true, false, true, true]);
}

#[test]
fn k3_in_a_season_or_a_month() {
    assert_eq!(
        ["in Spring", "in Winter", "in Winter or March"].map(|it| holds(&Game::new(), it)),
        [true, false, true]
    );
}

#[test]
fn k3_at_war() {
    let game = Game::new().brill("0606");
    assert!(!holds(&game, "at war") && holds(&game, "at peace"));
    assert!(holds(&game.wishing("Brill", "War", "Avalon"), "at war"));
}

#[test]
fn k3_is_loyal() {
    let game = Game::new().own("0304", "Families=10");
    assert_eq!(["0303", "0304"].map(|hex| holds_in(&game, hex, "is Loyal")), [true, false]);
}

#[test]
fn k3_is_capital() {
    let game = Game::new().own("0304", "Families=10|Morale=Loyal");
    assert_eq!(["0303", "0304"].map(|hex| holds_in(&game, hex, "is capital")), [true, false]);
}

#[test]
fn k3_every_condition_must_hold_and_the_refusal_names_the_one_that_fails() {
    let april = rite(Game::new(), "is capital; gold over 20000; in Spring").order("Rite", "Hex=0303").play();
    april.tells("Avalon's Rite order is refused: Rite needs more than 20,000 gold.");
}

#[test]
fn k3_with_no_hex_any_of_the_realms_will_do() {
    let game = Game::new()
        .own("0304", "Terrain=Coast")
        .house("Order types", "Order=Fish|Only if=on Coast")
        .order("Fish", "");
    assert_eq!(game.play().refusals(), NONE);
    assert_eq!(game.land("0304", "Terrain=Forest").play().refusals().len(), 1);
}

#[test]
fn k3_a_building_type_has_conditions() {
    let game = Game::new()
        .own("0304", "Terrain=Coast")
        .house("Building types", "Type=Harbour|Gold=100|HP=5|Only if=on Coast");
    let april =
        game.order("Build", "Hex=0303|Detail=Harbour").order("Build", "Hex=0304|Detail=Harbour").play();
    assert_eq!(
        (april.get("Buildings", "", "Hex"), april.change("Gold", "Reason=Build order")),
        ("0304".into(), -100)
    );
    april.tells("refused: Harbour needs a hex on Coast.");
}

#[test]
fn k3_a_troop_type_has_conditions() {
    let game = Game::new().edit("Troop types", "Type=Cavalry", "Only if=has Fort");
    let game = game.order("Recruit", "Hex=0303|Amount=5|Unit=Horse|Detail=Cavalry");
    game.play().tells("refused: Cavalry needs a hex with a finished Fort.");
    assert_eq!(game.add("Buildings", "Hex=0303|Type=Fort").play().get("Units", "", "Men"), "5");
}

#[test]
fn k3_a_topic_is_drawn_only_if_its_conditions_hold() {
    let game = with_star_charts(Game::new()).edit("Topics", "Topic=Star charts", "Only if=on Coast");
    let game = game.order("Research", "Amount=50|Detail=Seafaring");
    assert_eq!(game.play().change("Gold", "Reason=Research order"), 0);
    assert_eq!(
        game.land("0303", "Terrain=Coast").play().get("Research", "", "Topic|Funded"),
        "Star charts|50"
    );
}

#[test]
fn k3_an_event_strikes_only_a_hex_where_its_conditions_hold() {
    let game = Game::new().own("0304", "Families=10").own("0302", "Families=10").rule("Event chance", "100%");
    let game = game.edit("Event tables", "Title=Nothing", "Title=Sacrilege|Quiet=|Only if=has Temple");
    let struck = |game: Game| game.play().list("Events", "Title=Sacrilege", "Hex");
    assert_eq!(struck(game.clone()), NONE);
    assert_eq!(struck(game.add("Buildings", "Hex=0304|Type=Temple")), ["0304"]);
}

#[test]
fn k3_a_sequel_starts_only_if_its_conditions_hold() {
    let started = |only_if| {
        let game = Game::new().add("Event tables", &format!("Table=Sequels|Title=Thaw|Only if={only_if}"));
        game.ruling("", "start Thaw").play().list("Events", "Title=Thaw", "Title").len()
    };
    assert_eq!(["in Spring", "in Winter"].map(started), [1, 0]);
}

#[test]
fn k3_a_choice_has_conditions() {
    let game = |piety| {
        let game = with_piety(Game::new(), piety).give("Events", "Event=Flood|Outcome=Good");
        let game =
            game.house("Event choices", "Title=Flood|Choice=pray|If good=gain 9 gold|Only if=Piety over 5");
        game.order("Resolve", "Detail=Flood: pray").play()
    };
    game(5).tells("refused: pray needs more than 5 Piety.");
    assert_eq!([5, 6].map(|piety| game(piety).change("Gold", "Reason=Flood")), [0, 9]);
}

#[test]
fn k3_each_time_of_an_order_must_meet_its_conditions() {
    let game = with_piety(Game::new(), 3)
        .house("Order types", "Order=Pray|Price=1 gold|If good=gain 1 Piety|Only if=Piety under 5");
    let april = game.order("Pray", "Amount=10").play();
    assert_eq!(
        (april.get("Stores", "", "Amount"), april.change("Gold", "Reason=Pray order")),
        ("5".into(), -2)
    );
}

#[test]
fn k3_an_undiscovered_topic_is_only_a_discovery() {
    let april = rite(with_star_charts(Game::new()), "knows Star charts").order("Rite", "Hex=0303").play();
    april.tells("refused: Rite needs a discovery.");
    assert!(!april.shown().contains("Star"));
}

#[test]
fn k3_an_order_that_fails_on_what_the_realm_cannot_see_is_paid_for_and_comes_to_nothing() {
    let robbed = |hex: &str, only_if: &str, game: Game| {
        let row = format!("Order=Loot|Hex=Foreign|Price=10 gold|If good=gain 99 gold|Only if={only_if}");
        let april = game.house("Order types", &row).order("Loot", &format!("Hex={hex}")).play();
        ["Loot order", "Loot"].map(|reason| april.change("Gold", &format!("Reason={reason}")))
    };
    let far = Game::new().brill("0606");
    assert_eq!(robbed("0606", "has Temple", far.clone()), [-10, 0]);
    assert_eq!(robbed("0606", "has Temple", far.clone().add("Buildings", "Hex=0606|Type=Temple")), [-10, 99]);
    assert_eq!(robbed("0606", "on Forest", far), [-10, 0]);
    // A neighbour's terrain is in view, so the order is refused free.
    assert_eq!(robbed("0304", "on Forest", Game::new().brill("0304")), [0, 0]);
}

#[test]
fn k3_if_guards_one_consequence() {
    let taken = |gold: i64| {
        let game = Game::new().avalon(&format!("Gold={gold}"));
        game.ruling("", "if gold over 3000 and in Spring: lose 10% gold; lose 1 gold")
            .play()
            .change("Gold", "Reason=Ruling")
    };
    assert_eq!([4_000, 3_000].map(taken), [-401, -1]);
}

#[test]
fn k3_if_is_judged_for_each_time_of_an_order() {
    let game =
        with_piety(Game::new(), 0).house("Order types", "Order=Pray|If good=if Piety under 3: gain 1 Piety");
    assert_eq!(game.order("Pray", "Amount=10").play().get("Stores", "", "Amount"), "3");
}

#[test]
fn k3_a_steward_builds_only_where_it_may() {
    let game = Game::new().avalon("Steward=Builder").own("0304", "Families=20|Terrain=Coast");
    let game =
        game.house("Building types", "Type=Harbour|Gold=10|HP=5|Each month=raise tax by 5|Only if=on Coast");
    let april = game.edit("Troop types", "", "Only if=at war").play();
    assert_eq!(
        (april.list("Buildings", "Type=Harbour", "Hex"), april.refusals()),
        (vec!["0304".to_owned()], vec![])
    );
}

#[test]
fn k3_each_condition_that_cannot_be_read_is_a_fault_of_its_own_cell() {
    let cells = [
        "by the sea",
        "on Coats",
        "has Tempel",
        "knows Magick",
        "Pity over 3",
        "in Sumer",
        "is happy",
        "gold over lots",
    ];
    let game = cells.iter().enumerate().fold(Game::new(), |game, (number, only_if)| {
        game.house("Order types", &format!("Order=Rite {number}|Only if={only_if}"))
    });
    assert_eq!(game.faults(), ["error not-a-condition Only if"; 8]);
}

#[test]
fn k4_a_count_cannot_be_bought_sent_or_offered() {
    let game = with_piety(Game::new(), 9).edit("Equipment", "Item=Piety", "Price=1|Weight=1").brill("0304");
    let game =
        game.company().buy("Equipment", "5", "Item=Piety").order("Send", "Amount=1|Detail=Piety to Brill");
    let april = game
        .order("Offer", "Amount=1|Detail=Piety to Brill for 5 gold")
        .order("Offer", "Amount=5|Detail=gold to Brill for 1 Piety")
        .play();
    assert_eq!(april.list("Stores", "", "Realm|Amount"), ["Avalon|9"]);
    assert_eq!(april.refusals().iter().filter(|why| why.starts_with("NotCargo")).count(), 3);
    assert!(april.log().contains("it is not cargo, and can't be bought"), "{}", april.log());
}

#[test]
fn k3_everyday_wording_is_a_fault_whose_cure_is_right() {
    let (campaign, _) = Game::new().read();
    for (typed, cure) in [
        ("no Palisade", "\"has no Palisade\""),
        ("needs Mill", "\"has Mill\""),
        ("next to the sea", "\"beside the sea\""),
        ("gold>1000", "\"gold over 1000\""),
        ("at least 200 families", "\"not families under 200\""),
        ("capital only", "\"is capital\""),
        ("besid Sea", "\"beside Sea\""),
        ("on Forest and Hills", "in full"),
        ("on Forest, has Mill", "in full"),
        ("on Forest or beside Sea", "in full"),
        ("gold over 500 and under 100", "in full"),
    ] {
        let fault = typed.parse().and_then(|read| campaign.rules.check_conditions(&read)).unwrap_err();
        assert!(fault.cure.to_string().contains(cure), "{typed}: {fault:?}");
    }
    for (typed, cure) in [
        ("lose 100 gold if at war", "condition first"),
        ("gain 2 Mills", "\"gain Mill\""),
        ("gain 0405", "\"gain hex 0405\""),
        ("if at war: gain 200 gold and 50 resource", "repeat any \"if\""),
    ] {
        let fault = typed.parse().and_then(|read| campaign.rules.check(&read)).unwrap_err();
        assert!(fault.cure.to_string().contains(cure), "{typed}: {fault:?}");
    }
}

#[test]
fn k3_another_realms_hex_is_judged_as_it_was_before_any_players_order() {
    for (robber, victim, hex) in [("Avalon", "Brill", "0606"), ("Brill", "Avalon", "0303")] {
        let april = Game::new()
            .brill("0606")
            .edit("Hexes", &format!("Hex={hex}"), "Morale=Loyal")
            .house(
                "Order types",
                "Order=Loot|Hex=Foreign|If good=gain 9 gold; if is Loyal: gain 90 gold|Only if=is Loyal",
            )
            .add("Orders", &format!("Realm={victim}|Order=Boon|Hex={hex}"))
            .add("Orders", &format!("Realm={robber}|Order=Loot|Hex={hex}"))
            .play();
        assert_eq!(april.refusals(), NONE);
        for words in [format!("Loot: {robber} gains 9 gold"), format!("Loot: {robber} gains 90 gold")] {
            assert!(april.log().contains(&words), "{words}: {}", april.log());
        }
    }
}

#[test]
fn k3_a_road_that_another_realm_lays_is_not_beside_a_hex_until_the_next_month() {
    let paid = "If good=if beside Road: gain 90 gold";
    for (paver, its_hex, trader, other_hex) in
        [("Avalon", "0303", "Brill", "0304"), ("Brill", "0304", "Avalon", "0303")]
    {
        for (paving, hex, trading) in [
            ("Hex=Own", its_hex, paid),
            ("", "", paid),
            ("Hex=Own", its_hex, "Only if=beside Road|If good=gain 90 gold"),
            ("Hex=Own|Difficulty=15", its_hex, &format!("Difficulty=15|{paid}")),
        ] {
            let april = Game::new()
                .brill("0304")
                .house("Order types", &format!("Order=Pave|If good=gain road|{paving}"))
                .house("Order types", &format!("Order=Cart|Hex=Own|{trading}"))
                .add("Orders", &format!("Realm={paver}|Order=Pave|Hex={hex}"))
                .add("Orders", &format!("Realm={trader}|Order=Cart|Hex={other_hex}|Repeat=yes"))
                .roll("Event outcome", 20)
                .play();
            let gains = |game: &Game| game.list("Ledger", "Reason=Cart", "Change");
            assert_eq!(gains(&april), NONE, "{paver}, {paving}, {trading}");
            assert_eq!(
                gains(&april.roll("Event outcome", 20).play()),
                ["90"],
                "{paver}, {paving}, {trading}"
            );
        }
    }
}

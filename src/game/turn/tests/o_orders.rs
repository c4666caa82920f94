use super::game::{Game, NONE};

/// Returns a game in which Avalon has had 0304, next to its capital, surveyed.
fn surveyed() -> Game {
    Game::new().give("Knowledge", "Hex=0304|Status=Surveyed")
}

#[test]
fn o_rulings_run_first_and_the_rest_top_to_bottom_from_what_is_in_hand() {
    let april = Game::new()
        .avalon("Gold=0")
        .order("Survey", "Hex=0304")
        .order("Survey", "Hex=0302")
        .order("Research", "Amount=499|Detail=Magic")
        .ruling("", "gain 999 gold")
        .play();
    assert_eq!(april.refusals(), ["CannotPay { stock: Gold, cost: 500, in_hand: 499 }"]);
    assert_eq!(april.list("Knowledge", "", "Hex"), ["0304"]);
    assert_eq!(april.get("Realms", "", "Gold"), "200");
}

#[test]
fn o_a_refused_order_costs_nothing() {
    let april = Game::new().avalon("Resource=1499").order("Build", "Hex=0303|Detail=Keep").play();
    assert_eq!(april.refusals(), ["CannotPay { stock: Resource, cost: 1500, in_hand: 1499 }"]);
    assert_eq!(april.get("Realms", "", "Gold|Resource"), "10200|1499");
}

#[test]
fn o_only_a_repeat_order_stays_even_if_refused() {
    let april = Game::new().order("Invest", "Repeat=yes|Note=always").order("Survey", "Hex=0304").play();
    assert_eq!(april.list("Orders", "", "Order|Note"), ["Invest|always"]);
}

#[test]
fn o_a_skipped_order_is_left_out_for_one_month() {
    let april = Game::new()
        .order("Research", "Amount=100|Detail=Magic|Repeat=yes|Skip=yes")
        .order("Adventure", "Skip=yes")
        .order("Message", "Note=Never mind|Skip=yes")
        .order("Survey", "Hex=0304|Repeat=yes")
        .order("Ruling", "Detail=gain 7 gold|Repeat=yes|Skip=yes")
        .play();
    assert_eq!(april.refusals(), NONE);
    assert_eq!(april.list("Ledger", "Reason=Research order", "Change"), NONE);
    assert_eq!(april.list("Letters", "", "Text"), NONE);
    assert_eq!(april.list("Orders", "", "Order|Skip"), ["Research|", "Survey|", "Ruling|"]);
    let said = april.list("Log", "Kind=Routine", "What happened|Secret");
    for sentence in [
        "Avalon's Research order is skipped this month, and comes back next month.|",
        "Avalon's Adventure order is skipped this month, and is not kept.|",
        "The referee's Ruling order is skipped this month, and comes back next month.|yes",
    ] {
        assert!(said.iter().any(|it| it == sentence), "{said:?}");
    }
}

#[test]
fn o_assign_sets_at_most_so_many_to_work_on_resource() {
    let workers = |amount: &str| {
        let april = Game::new()
            .avalon("Subsistence=100")
            .order("Assign", &format!("Hex=0303|Amount={amount}"))
            .play();
        (april.change("Resource", ""), april.change("Subsistence", "Reason=Harvest"))
    };
    assert_eq!(["0", "30", "101", "all"].map(workers), [(0, 200), (30, 140), (100, 0), (100, 0)]);
}

#[test]
fn o_own_means_controlled_and_the_refusal_names_no_owner() {
    let mut game = Game::new().brill("0606");
    for order in ["Assign", "Gain", "Lose", "Boon", "Build|Detail=Mill", "Recruit|Unit=A", "Levy|Unit=B"] {
        game = game.order(order, "Hex=0606|Amount=1");
    }
    assert_eq!(game.play().refusals(), ["NotOwn(0606)"; 7]);
}

#[test]
fn o_in_range_is_within_3_of_a_controlled_hex() {
    let game = Game::new().own("0305", "Morale=Rebellious").troops("Guard", 50, "");
    for order in ["Survey", "Hire explorer", "Explore|Unit=Guard"] {
        assert_eq!(game.clone().order(order, "Hex=0306").play().refusals(), NONE);
        let too_far = game.clone().order(order, "Hex=0307").play();
        assert_eq!(too_far.refusals(), ["OutOfRange(0307)"]);
    }
}

#[test]
fn o_a_man_goes_on_one_errand_in_a_party_of_at_least_10_and_is_not_disbanded_meanwhile() {
    let april = Game::new()
        .troops("Guard", 29, "")
        .order("Explore", "Hex=0304|Unit=Guard|Amount=9")
        .order("Explore", "Hex=0304|Unit=Guard|Amount=10")
        .order("Explore", "Hex=0302|Unit=Guard|Amount=20")
        .order("Explore", "Hex=0302|Unit=Guard")
        .order("Disband", "Unit=Guard")
        .play();
    assert_eq!(
        april.refusals(),
        [
            "PartyTooSmall { men: 9, smallest: 10 }",
            "TooFewMen { unit: \"Guard\", at_home: 19, away: 10 }",
            "TooFewMen { unit: \"Guard\", at_home: 0, away: 29 }"
        ]
    );
    assert_eq!(april.order("Disband", "Unit=Guard|Amount=20").play().get("Units", "", "Men"), "9");
}

#[test]
fn o_a_realm_sends_one_expedition_of_each_kind_to_a_hex() {
    let april = Game::new()
        .order("Survey", "Hex=0304")
        .order("Hire explorer", "Hex=0304")
        .order("Survey", "Hex=0304")
        .play();
    assert_eq!(april.refusals(), ["AlreadySent(0304)"]);
    assert_eq!(april.change("Gold", "Hex=0304"), -2_500);
}

#[test]
fn o_a_misspelt_unit_is_refused_with_the_nearest_of_the_realms_own() {
    let game = Game::new().brill("0606").troops("Guard", 10, "").troops("Spies", 10, "Realm=Brill");
    assert_eq!(
        game.order("Disband", "Unit=Gaurd").order("Disband", "Unit=Spie").play().refusals(),
        [
            "NoSuchUnit { typed: \"Gaurd\", near: Some(\"Guard\") }",
            "NoSuchUnit { typed: \"Spie\", near: None }"
        ]
    );
}

#[test]
fn o_what_is_sent_arrives_after_all_orders() {
    let april = Game::new()
        .brill("0606")
        .edit("Realms", "Realm=Brill", "Gold=0")
        .order("Send", "Amount=600|Detail=gold to Brill")
        .order("Survey", "Realm=Brill|Hex=0605")
        .play();
    assert_eq!(april.refusals(), ["CannotPay { stock: Gold, cost: 500, in_hand: 0 }"]);
    assert_eq!(april.list("Realms", "", "Gold"), ["9600", "800"]);
}

#[test]
fn d4_at_a_trade_range_of_1_goods_go_only_between_neighbours() {
    let send =
        |game: Game| game.rule("Trade range", "1").order("Send", "Amount=5|Detail=resource to Brill").play();
    assert_eq!(send(Game::new().brill("0304")).list("Realms", "", "Resource"), ["9995", "10005"]);
    assert_eq!(send(Game::new().brill("0305")).refusals(), ["OutOfReach(RealmId(1))"]);
    let to_itself = Game::new().order("Send", "Amount=5|Detail=gold to Avalon").play();
    assert_eq!(to_itself.refusals(), ["ToItself"]);
}

#[test]
fn o1_an_adventure_refuses_all_but_gain_lose_and_ruling() {
    let april = Game::new()
        .order("Survey", "Hex=0304")
        .order("Adventure", "")
        .order("Assign", "Hex=0303|Amount=5")
        .order("Adventure", "")
        .order("Gain", "Hex=0303")
        .order("Lose", "Hex=0303")
        .ruling("", "gain 1 gold")
        .play();
    assert_eq!(april.refusals(), ["Adventuring"; 3]);
    assert_eq!(april.change("Gold", ""), 201);
}

#[test]
fn o1_an_adventure_is_resolved_at_once_as_answered_and_leaves_morale_alone() {
    let quest = |roll| {
        let card = "Table=Adventure|Title=Quest|Difficulty=14|If good=gain 70 gold; become loyal|If bad=lose 9 gold; grievance";
        let game = Game::new().land("0303", "Morale=Stable|Good months=5").add("Event tables", card);
        game.order("Adventure", "").roll("Event outcome", roll).play()
    };
    for (roll, gold) in [(10, 70), (9, 0), (4, -9)] {
        let april = quest(roll);
        assert_eq!(april.change("Gold", "Reason=Quest"), gold);
        assert_eq!(april.hex("0303", "Morale|Good months"), "Stable|6");
        assert_eq!(april.list("Events", "", "Event"), NONE);
    }
}

#[test]
fn o2_a_claim_is_paid_at_once_and_takes_effect_after_all_orders() {
    let april = surveyed().order("Claim", "Hex=0304|Amount=30").order("Assign", "Hex=0304|Amount=5").play();
    assert_eq!(april.refusals(), ["NotOwn(0304)"]);
    assert_eq!(april.hex("0304", "Realm|Morale"), "Avalon|Stable");
    assert_eq!((april.families(), april.change("Gold", "Reason=Claim order")), (vec![70, 30], -200));

    let from_another = surveyed().own("0302", "Families=40").order("Claim", "Hex=0304|Amount=40|Detail=0302");
    assert_eq!(from_another.play().families(), [0, 100, 40]);
}

#[test]
fn o2_each_condition_of_a_claim_is_needed() {
    let den = |game: Game| game.feature("Den", "Attitude=Hostile|Strength=5");
    let known = "Hex=0304|Feature=Den|Status=Known|Attitude=Hostile";
    for (game, claim, why) in [
        (Game::new(), "Amount=30", "NotSurveyed(0304)"),
        (surveyed().edit("Knowledge", "", "Status=Explored"), "Amount=30", "NotSurveyed(0304)"),
        (surveyed().brill("0305"), "Hex=0305|Amount=30", "NotBordering(0305)"),
        (surveyed().brill("0304"), "Amount=30", "AlreadyOwned(0304, RealmId(1))"),
        (surveyed().land("0304", "Terrain=Sea"), "Amount=30", "Water(0304)"),
        (den(surveyed()).give("Knowledge", known), "Amount=30", "Threatened(0304, \"Den\")"),
        (surveyed(), "Amount=29", "TooFewToClaim { families: 29 }"),
        (surveyed(), "Amount=101", "TooFewFamilies { hex: 0303, living: 100 }"),
        (surveyed().land("0304", "Families=721"), "Amount=30", "NoRoom { hex: 0304, families: 30 }"),
        (surveyed().avalon("Gold=199"), "Amount=30", "CannotPay { stock: Gold, cost: 200, in_hand: 199 }"),
    ] {
        let april = game.order("Claim", &format!("Hex=0304|{claim}")).play();
        assert_eq!((april.refusals(), april.families()), (vec![why.to_owned()], vec![100]));
    }
    assert_eq!(den(surveyed()).order("Claim", "Hex=0304|Amount=30").play().refusals(), NONE);
}

#[test]
fn o2_a_realm_has_at_most_16_hexes() {
    let far = (1..=7).flat_map(|row| [format!("060{row}"), format!("070{row}")]);
    let april = far
        .fold(surveyed(), |game, hex| game.own(&hex, ""))
        .give("Knowledge", "Hex=0302|Status=Surveyed")
        .order("Claim", "Hex=0304|Amount=30")
        .order("Claim", "Hex=0302|Amount=30")
        .play();
    assert_eq!(april.families().len(), 16);
    assert_eq!(april.refusals(), ["TooManyHexes"]);
}

#[test]
fn o2_if_two_realms_claim_one_hex_both_get_everything_back() {
    let april = surveyed()
        .brill("0305")
        .land("0303", "Resource workers=90|Subsistence value=10")
        .give("Knowledge", "Realm=Brill|Hex=0304|Status=Surveyed")
        .order("Claim", "Hex=0304|Amount=30")
        .order("Claim", "Realm=Brill|Hex=0304|Amount=60")
        .play();
    assert_eq!(april.hex("0304", "Realm"), "");
    assert_eq!(april.list("Realms", "", "Gold"), ["10200"; 2]);
    assert_eq!(
        [april.hex("0303", "Families|Resource workers"), april.hex("0305", "Families")],
        ["100|90", "100"]
    );
}

#[test]
fn o_a_cell_that_an_order_does_not_use_is_an_error_unless_it_asks_for_nothing() {
    let game = || Game::new().brill("0304").troops("Guard", 80, "").company();
    for (order, cells, fault) in [
        ("Disband", "Unit=Guard|Detail=10 men", "error ignored-cell Detail"),
        ("Invest", "Hex=0303", "error ignored-cell Hex"),
        ("Build", "Hex=0303|Detail=Mill|Amount=2", "error ignored-cell Amount"),
        ("Offer", "Amount=500|Detail=nothing to Brill for 5 gold", "error ignored-cell Amount"),
        ("Ruling", "Amount=50|Detail=gain 5 gold", "error ignored-cell Amount"),
        ("Build", "Hex=0303|Detail=Mill|Amount=1", "warning ignored-cell Amount"),
        ("Invest", "Unit=none", "warning ignored-cell Unit"),
    ] {
        assert_eq!(game().order(order, cells).faults(), [fault], "{order} {cells}");
    }
    assert_eq!(
        game().buy("Settlers", "20", "Specifications=mounted").faults(),
        ["error ignored-cell Specifications"]
    );
    assert_eq!(game().buy("Materials", "20", "Item=Mules").faults(), ["error ignored-cell Item"]);
    assert_eq!(game().buy("Food", "20", "Item=Barley").faults(), NONE);
}

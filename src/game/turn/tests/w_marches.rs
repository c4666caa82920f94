//! Tests marches and supply (W4 to W7, and W16).

use super::game::{Game, NONE};
use crate::game::turn::Concern;

/// Returns a game in which Avalon owns all of column 1 except Cawdor's 0107, and has 50 men in 0101.
fn column(rest: &str) -> Game {
    Game::plain().holding("Avalon", "0102 0103 0104 0105 0106").army("A", 50, "0101", rest)
}

fn way(game: Game, hex: &str, rest: &str) -> String {
    game.march("A", hex, rest).play().ways("Avalon").join(", ")
}

fn concerns(game: &Game) -> Vec<Concern> {
    let of_war =
        [Concern::MarchFallsShort, Concern::MarchUnfinished, Concern::OutOfSupply, Concern::OrderRefused];
    game.foreseen().iter().map(|remark| remark.concern).filter(|concern| of_war.contains(concern)).collect()
}

#[test]
fn w4_a_standing_march_goes_on_less_the_waypoints_reached_and_ends_on_arriving() {
    let april = column("").march("A", "0102", "Detail=via 0103, 105|Repeat=yes").play();
    assert_eq!([april.state_of("A"), april.get("Orders", "", "Detail")], ["50 at 0104", "Defend via 0105"]);
    let may = april.play();
    assert_eq!(
        [may.ways("Avalon").concat(), may.get("Orders", "", "Detail")],
        ["0104 0105 0104 0103", "Defend"]
    );
    let june = may.play();
    assert_eq!((june.state_of("A"), june.rows("Orders", "").count()), ("50 at 0102".into(), 0));
}

#[test]
fn w4_an_amount_sends_only_those_men_as_a_new_unit_and_a_standing_march_splits_it_once() {
    let april = column("Leader=Ector|AC=1").march("A", "0105", "Amount=20|Repeat=yes").play();
    assert_eq!(april.states(["A", "A 2"]), ["30 at 0101", "20 at 0104"]);
    assert_eq!(april.list("Units", "", "Unit|Leader|AC"), ["A|Ector|1", "A 2||1"]);
    assert_eq!(april.get("Orders", "", "Unit|Amount"), "A 2|");
    let may = april.play();
    assert_eq!(may.list("Units", "", "Unit|Men|Hex"), ["A|30|0101", "A 2|20|0105"]);
    assert_eq!(may.list("Orders", "", "Unit"), NONE);
}

#[test]
fn w4_the_rest_can_march_elsewhere_and_an_amount_of_all_its_men_splits_nothing() {
    let thrice =
        column("").march("A", "0102", "Amount=5").march("A", "0103", "Amount=15").march("A", "0104", "");
    assert_eq!(thrice.play().states(["A 2", "A 3", "A"]), ["5 at 0102", "15 at 0103", "30 at 0104"]);
    for all in ["50", "all"] {
        let april = column("").march("A", "0102", &format!("Amount={all}")).play();
        assert_eq!(april.list("Units", "", "Unit|Men|Hex"), ["A|50|0102"]);
    }
}

#[test]
fn w4_a_march_of_part_of_a_unit_that_is_refused_leaves_it_whole() {
    for (unit, hex, amount, why) in [
        ("", "0102", 51, "TooFewMen"),
        ("", "0102", 0, "Nobody"),
        ("Duty=Levy|Home=0101", "0102", 20, "PartOfALevy"),
        ("", "0201", 20, "NoRoute"),
    ] {
        let april =
            column(unit).land("0201", "Terrain=Sea").march("A", hex, &format!("Amount={amount}")).play();
        assert!(april.refusals().concat().starts_with(why), "{:?}", april.refusals());
        assert_eq!(april.list("Units", "", "Unit|Men"), ["A|50"]);
    }
}

#[test]
fn w4_a_standing_march_ends_with_a_defeat_or_its_aim_but_not_while_it_waits_to_hold_the_hex() {
    let stands = |men, defenders| {
        let game = Game::strip().army("A", men, "0504", "").army("B", defenders, "0505", "");
        game.march("A", "0505", "Detail=Conquer|Repeat=yes").play().rows("Orders", "").count()
    };
    assert_eq!([stands(100, 100), stands(130, 100), stands(19, 0)], [0, 0, 1]);
}

#[test]
fn w4_a_detail_is_read_as_people_type_it() {
    let game = || column("").land("0202", "Name=Tin Howe");
    for detail in ["via 0201, 0202", "DEFEND VIA 201 202", "Defend, via 0201 and 0202", "via 0201; tin howe"]
    {
        assert_eq!(way(game(), "0103", &format!("Detail={detail}")), "0101 0201 0202 0103", "{detail}");
    }
    let faults = |detail: &str| game().march("A", "0103", &format!("Detail={detail}")).faults().concat();
    assert_eq!(["Attack", "via"].map(faults), ["error unknown-word Detail"; 2]);
    assert_eq!(faults("via 0909"), "error unknown-hex Detail");
    assert_eq!(faults(&format!("via {}", "0102 ".repeat(13))), "error out-of-range Detail");
}

#[test]
fn w4_transfer_makes_a_unit_without_the_leader_and_joins_them_again() {
    let game =
        column("Wounded=4|Leader=Ector|Thew=2|Ministry=5|Level=3|Home=0102").land("0101", "Morale=Stable");
    let game = game
        .give("Effects", "Effect=AC|Amount=1|Unit=A|Months left=3")
        .order("Transfer", "Unit=A|Amount=20|Detail=A2");
    let april = game.play();
    let units = april.list("Units", "", "Unit|Men|Hex|Home|Level|Leader|Thew|Ministry");
    assert_eq!(units, ["A|34|0101|0102|3|Ector|2|5", "A2|20|0101|0102|3|||"]);
    assert_eq!(april.list("Effects", "", "Unit"), ["A", "A2"]);
    assert_eq!(april.order("Transfer", "Unit=A2|Detail=to a").play().list("Units", "", "Unit|Men"), ["A|54"]);
}

#[test]
fn w4_transfer_is_refused_between_units_that_are_not_alike() {
    let refused = |hex, rest, men: i64| {
        let april = column("")
            .army("A2", 10, hex, rest)
            .order("Transfer", &format!("Unit=A|Detail=A2|Amount={men}"))
            .play();
        assert_eq!(april.list("Units", "", "Men"), ["50", "10"]);
        april.refusals().concat().split([' ', '(']).next().unwrap().to_owned()
    };
    for (hex, rest) in [("0102", ""), ("0101", "Type=Archers"), ("0101", "Duty=Mercenary"), ("0101", "AC=1")]
    {
        assert_eq!(refused(hex, rest, 5), "Unlike");
    }
    assert_eq!(
        [refused("0101", "Duty=Levy|Home=0101", 5), refused("0101", "", 51), refused("0101", "", 0)],
        ["Levy", "TooFewMen", "Nobody"]
    );
}

#[test]
fn w5_speed_pays_the_going_and_the_first_hex_can_always_be_entered() {
    let lane = |rest| (1..=7).fold(column(rest), |game, row| game.land(&format!("020{row}"), "Terrain=Sea"));
    assert_eq!(way(lane(""), "0106", ""), "0101 0102 0103 0104");
    assert_eq!(way(lane("Type=Cavalry"), "0106", ""), "0101 0102 0103 0104 0105 0106");
    assert_eq!(way(lane("").land("0103", "Terrain=Forest"), "0106", ""), "0101 0102 0103");
    assert_eq!(way(lane("").land("0103", "Terrain=Mountain"), "0106", ""), "0101 0102");
    let slow = lane("").land("0102", "Terrain=Mountain").edit("Troop types", "Type=Infantry", "Speed=1");
    assert_eq!(way(slow, "0106", ""), "0101 0102");
    // However fast a unit is, a month has only five steps.
    assert_eq!(
        way(lane("").edit("Troop types", "Type=Infantry", "Speed=9"), "0101", "Detail=via 0106").len(),
        29
    );
}

#[test]
fn w5_a_force_keeps_to_its_slowest_unit_and_another_aim_is_another_force() {
    let game = |aim| column("").army("A2", 10, "0101", "Type=Cavalry").march("A2", "0106", aim);
    assert_eq!(way(game(""), "0106", ""), "0101 0102 0103 0104");
    assert_eq!(way(game("Detail=Sack"), "0106", ""), "0101 0102 0103 0104, 0101 0102 0103 0104 0105 0106");
}

#[test]
fn w5_the_route_is_the_cheapest_that_is_known_and_a_tie_goes_to_the_lower_hex() {
    assert_eq!(way(column(""), "0202", ""), "0101 0102 0202");
    assert_eq!(way(column("").land("0102", "Terrain=Forest"), "0202", ""), "0101 0201 0202");
    // 0301 and 0302 are both out of sight, and both lead on to 0401.
    let far = || column("Type=Cavalry").land("0301", "Terrain=Mountain");
    assert_eq!(way(far(), "0401", ""), "0101 0201 0301 0401");
    assert_eq!(way(far().give("Knowledge", "Hex=0301|Status=Explored"), "0401", ""), "0101 0201 0302 0401");
}

#[test]
fn w5_a_force_halts_before_what_it_didnt_know_of_and_goes_round_next_month() {
    for barrier in ["Terrain=Sea", "Realm=Cawdor"] {
        let game = column("").land("0301", barrier).march("A", "0401", "Repeat=yes");
        assert_eq!(concerns(&game), []);
        let april = game.play();
        assert_eq!([april.ways("Avalon"), april.play().ways("Avalon")], [["0101 0201"], ["0201 0302 0401"]]);
    }
    let mut holed = column("").march("A", "0401", "Repeat=yes");
    holed.sheets.get_mut("Hexes").unwrap().retain(|row| row["Hex"] != "0301");
    assert_eq!(
        [holed.play().ways("Avalon"), holed.play().play().ways("Avalon")],
        [["0101 0201"], ["0201 0302 0401"]]
    );
}

#[test]
fn w5_a_march_that_cant_be_made_is_refused_and_leaves_the_unit_free() {
    let refusal = |game: Game, hex| {
        let game = game.march("A", hex, "");
        assert_eq!(concerns(&game), [Concern::OrderRefused]);
        let april = game.play();
        assert_eq!(april.rows("Manoeuvres", "").count(), 0);
        april.refusals().concat()
    };
    assert_eq!(refusal(column("").land("0201", "Terrain=Sea"), "0201"), "NoRoute(Water(0201))");
    let island =
        Game::plain().army("A", 5, "0101", "").land("0201", "Terrain=Sea").land("0102", "Terrain=Sea");
    assert_eq!(refusal(island, "0404"), "NoRoute(NoWay(0404))");
    assert_eq!(refusal(column("Hex=0106"), "0107"), r#"Barred(Border(0107, "Cawdor"))"#);
    assert_eq!(refusal(column("Duty=Levy|Home=0101"), "0201"), "Barred(Levy(0201))");
    assert_eq!(
        refusal(column("").order("Explore", "Unit=A|Hex=0201|Amount=10"), "0102"),
        r#"OnAnErrand("A")"#
    );
    assert_eq!(refusal(column("").add("Hexes", "Hex=9999|Terrain=Plains"), "9999"), "NoRoute(TooFar(9999))");
}

#[test]
fn w7_a_levy_marches_within_its_own_land_and_is_taken_rather_than_leave_it() {
    assert_eq!(way(column("Duty=Levy|Home=0101").land("0102", "Terrain=Mountain"), "0103", ""), "0101 0102");
    let game = Game::strip().land("0506", "Realm=").army("A", 130, "0504", "").march("A", "0505", "");
    let april = game.army("B", 50, "0505", "").army("B levy", 50, "0505", "Duty=Levy|Home=0505").play();
    assert_eq!(april.states(["B", "B levy"]), ["13/19 at 0506", "gone"]);
}

#[test]
fn w7_only_units_in_their_own_land_guard_it_go_on_errands_or_take_recruits() {
    let game = Game::plain().army("A", 50, "0102", "").army("A2", 10, "0101", "");
    let april = game.order("Explore", "Unit=A|Hex=0201").order("Recruit", "Unit=A|Hex=0101|Amount=5").play();
    assert_eq!(april.refusals(), [r#"Abroad("A")"#; 2]);
    april.tells("has Defence 10");
    let april =
        column("").march("A", "0102", "").march("A", "0103", "").order("Explore", "Unit=A|Hex=0201").play();
    assert_eq!(april.refusals(), [r#"Marching("A")"#; 2]);
}

#[test]
fn w7_men_on_an_errand_dont_fight_and_come_home_to_their_own_land() {
    let errand = |men: i64| {
        let game = Game::strip().army("A", 130, "0504", "").army("B", 120, "0505", "").conquer("A", "0505");
        game.order("Explore", &format!("Realm=Brill|Unit=B|Hex=0507|Amount={men}")).play().states(["A", "B"])
    };
    // With 20 of Brill's 120 men away, the battle is case 3.
    assert_eq!(errand(20), ["109/11 at 0505", "83/19 at 0506"]);
    assert_eq!(errand(120), ["130 at 0505", "120 at "]);
}

#[test]
fn an_attack_on_another_realms_hex_says_to_use_march_if_it_is_known_for_theirs() {
    let attack =
        |rest| Game::strip().army("A", 50, "0504", "").order("Attack", &format!("Unit=A|{rest}")).play();
    assert_eq!(
        ["Hex=0505", "Hex=0505|Detail=Brill"].map(|rest| attack(rest).refusals()),
        [["AnothersHex(0505)"]; 2]
    );
    attack("Hex=0505").tells("use March");
    assert_eq!(attack("Hex=0506").refusals(), ["NoRebels(0506)"]);
}

/// Plays a month with 40 men in `hex` and food in store. Returns the men left and the change in food for them.
fn supplied(game: Game, hex: &str, rest: &str) -> (String, i64) {
    let april = game.avalon("Subsistence=100").army("A", 40, hex, rest).play();
    (april.get("Units", "Unit=A", "Men"), april.booked("Avalon", "Subsistence", "Food for"))
}

#[test]
fn w16_troops_feed_themselves_beside_their_land_eat_from_the_store_on_a_line_and_desert_off_it() {
    let at = |hex, rest| supplied(Game::plain(), hex, rest);
    assert_eq!(
        [at("0102", ""), at("0103", ""), at("0104", "")],
        [("40".into(), 0), ("40".into(), -8), ("40".into(), -8)]
    );
    assert_eq!(
        [at("0105", ""), at("0105", "Ministry=4"), at("0103", "Ministry=1")],
        [("30".into(), 0), ("40".into(), -8), ("30".into(), 0)]
    );
    // Mercenaries are fed only once, and not at all from a store that they can't reach.
    assert_eq!(
        [at("0103", "Duty=Mercenary"), at("0105", "Duty=Mercenary")],
        [("40".into(), -8), ("30".into(), 0)]
    );
    assert_eq!(supplied(Game::plain().allied("Avalon", "Cawdor"), "0106", ""), ("40".into(), 0));
}

#[test]
fn w16_a_line_goes_round_water_and_enemy_men_but_not_round_a_neutral() {
    let men = |game| supplied(game, "0104", "").0;
    assert_eq!(men(Game::plain().land("0102", "Terrain=Sea")), "30");
    assert_eq!(men(Game::plain().army("B", 1, "0102", "")), "30");
    assert_eq!(men(Game::plain().holding("Cawdor", "0102").army("C", 1, "0102", "")), "40");
}

#[test]
fn w16_a_sack_feeds_those_who_are_cut_off_and_a_conquest_shortens_the_line() {
    let raid = |aim| Game::plain().march("A", "0707", aim);
    assert_eq!(["Detail=Sack", ""].map(|aim| supplied(raid(aim), "0706", "").0), ["40", "30"]);
    let behind = Game::plain().holding("Brill", "0102").army("A2", 20, "0101", "").conquer("A2", "0102");
    assert_eq!(supplied(behind, "0105", ""), ("40".into(), -8));
}

#[test]
fn check_foresees_a_halt_a_short_march_a_vain_aim_and_desertion() {
    let of = |hex, rest| concerns(&column("Type=Cavalry").march("A", hex, rest));
    assert_eq!(of("0104", ""), []);
    assert_eq!([of("0107", ""), of("0104", "Detail=Conquer")], [[Concern::MarchFallsShort]; 2]);
    let slow = |rest| concerns(&column("").march("A", "0106", rest));
    assert_eq!([slow(""), slow("Repeat=yes")], [vec![Concern::MarchUnfinished], vec![]]);
    // For all that Avalon knows, the hex has something to sack, which would feed its troops until next month.
    assert_eq!([of("0501", ""), of("0501", "Detail=Sack")], [[Concern::OutOfSupply]; 2]);
    let deserts_at_once = |rest| {
        let (campaign, _) = column("Type=Cavalry").march("A", "0501", rest).read();
        campaign.rehearse().accounts.iter().any(|accounts| accounts.unpaid_units > 0)
    };
    assert_eq!(["", "Detail=Sack"].map(deserts_at_once), [true, false]);
    let far = Game::strip()
        .give("Knowledge", "Hex=0506|Status=Explored")
        .army("A", 50, "0504", "")
        .conquer("A", "0506");
    assert_eq!(
        (concerns(&far), far.play().setbacks()),
        (vec![Concern::MarchFallsShort], vec!["DoesNotTouch".into()])
    );
    assert_eq!(far.faults(), NONE);
}

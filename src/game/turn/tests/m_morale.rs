use super::game::{Game, NONE};

/// Returns a game in which Avalon also owns 0304, with 100 farmers.
fn village(rest: &str) -> Game {
    Game::new().own("0304", &format!("Families=100|{rest}"))
}

/// Returns a [`village`] that grows nothing, in a realm that has no food to spare.
fn starving(rest: &str) -> Game {
    village(&format!("Subsistence value=0|{rest}")).land("0303", "Subsistence value=1")
}

fn event(game: Game, id: &str, outcome: &str) -> Game {
    game.give("Events", &format!("Event={id}|Hex=0304|Outcome={outcome}"))
}

/// Returns the cells of hex 0304 in `columns` after each of the next months, played on standing orders.
fn course(game: Game, months: usize, columns: &str) -> Vec<String> {
    (1..=months).map(|months| game.play_in_memory(months).hex("0304", columns)).collect()
}

#[test]
fn m1_left_blank_a_capital_is_loyal_and_any_other_hex_stable() {
    let april = village("").land("0303", "Morale=").play();
    assert_eq!(["0303", "0304", "0305"].map(|hex| april.hex(hex, "Morale")), ["Loyal", "Stable", ""]);
}

#[test]
fn m2_a_boon_is_four_times_the_output_after_effects_and_leaves_the_hex_stable() {
    let april = village("Morale=Loyal|Resource workers=25|Resource value=0.5")
        .give("Effects", "Effect=Collection|Amount=1")
        .order("Boon", "Hex=0304")
        .play();
    let output = [("Gold", "Tax"), ("Subsistence", "Harvest"), ("Resource", "Resource work")];
    assert_eq!(
        output.map(|(stock, reason)| april.change(stock, &format!("Hex=0304|Reason={reason}"))),
        [4 * 200, 4 * 151, 4 * 13]
    );
    assert_eq!(april.hex("0304", "Morale|Good months"), "Stable|0");
    let may = april.order("Boon", "Hex=0304").play();
    assert_eq!(may.refusals(), ["NotLoyal(0304, Stable)"]);
    assert_eq!(may.change("Gold", "Hex=0304"), 200);
}

#[test]
fn m3_loyalty_comes_at_the_end_of_the_24th_good_month() {
    let before = village("").play_in_memory(23);
    assert_eq!(before.hex("0304", "Morale|Good months"), "Stable|23");
    assert_eq!(before.play().hex("0304", "Morale"), "Loyal");
}

#[test]
fn m3_any_other_month_sets_the_count_to_0() {
    let almost = || village("Good months=23");
    for (game, after) in [
        (event(almost(), "Fair", "Good"), "Loyal|0"),
        (almost().order("Recruit", "Hex=0303|Unit=New|Amount=1"), "Loyal|0"),
        (almost().order("Recruit", "Hex=0304|Unit=New|Amount=1"), "Stable|0"),
        (almost().order("Levy", "Hex=0304|Unit=New|Amount=1"), "Stable|0"),
        (almost().troops("Old", 1, "Duty=Levy|Home=0304|Months raised=1"), "Stable|0"),
        (event(almost(), "Fair", "Neutral"), "Stable|0"),
        (starving("Good months=23"), "Unstable|0"),
        (almost().ruling("0304", "grievance"), "Unstable|0"),
    ] {
        assert_eq!(game.play().hex("0304", "Morale|Good months"), after);
    }
}

#[test]
fn m3_an_event_can_make_a_hex_loyal() {
    let april = event(village(""), "Rescue", "Good").edit("Events", "", "If good=become loyal").play();
    assert_eq!(april.hex("0304", "Morale"), "Loyal");
}

#[test]
fn m4_each_grievance_makes_a_stable_hex_unstable() {
    for (game, told) in [
        (starving(""), "hunger"),
        (village("").ruling("0304", "grievance"), "a wrong done to it"),
        (event(village(""), "Fire", "Bad"), "the bad end of \"Fire\""),
    ] {
        let april = game.play();
        assert_eq!(april.hex("0304", "Morale|Unstable for"), "Unstable|3");
        april.tells(&format!("Hex 0304 has a grievance: {told}"));
    }
}

#[test]
fn m4_a_levy_is_a_grievance_from_its_fourth_month() {
    let game = village("").order("Levy", "Hex=0304|Unit=Fyrd|Amount=10");
    assert_eq!(course(game.clone(), 4, "Morale"), ["Stable", "Stable", "Stable", "Unstable"]);
    assert_eq!(game.play_in_memory(3).order("Disband", "Unit=Fyrd").play().hex("0304", "Morale"), "Stable");
}

#[test]
fn m4_a_loyal_hex_bears_two_months_in_a_row() {
    assert_eq!(course(starving("Morale=Loyal"), 3, "Morale"), ["Loyal", "Loyal", "Unstable"]);
    let rested = village("Morale=Loyal|Grievance months=2").play();
    assert_eq!(rested.ruling("0304", "grievance").play().hex("0304", "Morale|Grievance months"), "Loyal|1");
}

#[test]
fn m5_an_unstable_hex_is_stable_after_three_months_without_a_grievance() {
    let columns = "Morale|Unstable for";
    assert_eq!(course(village("Morale=Unstable"), 3, columns), ["Unstable|2", "Unstable|1", "Stable|"]);
    assert_eq!(course(village("").ruling("0304", "become unstable"), 1, columns), ["Unstable|3"]);
}

#[test]
fn m5_a_grievance_raises_the_count_to_at_least_3() {
    let after = |left: i64| {
        starving(&format!("Morale=Unstable|Unstable for={left}")).play().hex("0304", "Unstable for")
    };
    assert_eq!([1, 3, 9].map(after), ["3", "3", "9"]);
}

#[test]
fn m6_the_chance_of_rebellion_rises_from_the_sixth_unfed_month() {
    let fifth = starving("").play_in_memory(5);
    assert_eq!(fifth.hex("0304", "Unfed months|Rebellion chance"), "5|0%");
    assert!(!fifth.has_rolled("Rebellion"));
    assert_eq!(fifth.clone().roll("Rebellion", 10).play().hex("0304", "Morale"), "Rebellious");
    let sixth = fifth.roll("Rebellion", 11).play();
    assert_eq!(sixth.hex("0304", "Morale|Rebellion chance"), "Unstable|10%");
    assert_eq!(sixth.play().targets("Rebellion"), ["20%"]);
}

#[test]
fn m6_a_fed_month_restarts_the_famine_and_rolls_nothing_but_the_chance_stays() {
    let april = village("Morale=Unstable|Unfed months=8|Rebellion chance=30%").play();
    assert_eq!(april.hex("0304", "Unfed months|Rebellion chance"), "0|30%");
    assert!(!april.has_rolled("Rebellion"));
}

#[test]
fn m6_each_bad_event_adds_5_and_only_a_hex_that_began_unstable_rolls() {
    let month =
        |rest| event(event(village(rest), "Fire", "Bad"), "Flood", "Bad").roll("Rebellion", 100).play();
    assert_eq!(month("Morale=Unstable|Rebellion chance=5%").targets("Rebellion"), ["15%"]);
    assert_eq!(month("").targets("Rebellion"), NONE);
    assert_eq!(month("").hex("0304", "Rebellion chance"), "10%");
}

#[test]
fn m6_a_hex_that_ends_the_month_loyal_or_stable_has_no_chance() {
    for game in [
        event(village("Morale=Loyal"), "Fire", "Bad"),
        village("Morale=Unstable|Unstable for=1|Rebellion chance=40%"),
    ] {
        assert_eq!(game.play().hex("0304", "Rebellion chance"), "0%");
    }
}

#[test]
fn m7_a_retaken_hex_stays_unstable_for_24_months() {
    let rebel = || village("Morale=Rebellious|Unfed months=9|Grievance months=9|Rebellion chance=40%");
    let retaken = rebel().troops("Guard", 25, "").order("Attack", "Hex=0304|Unit=Guard").battle(12, 2).play();
    for april in [&retaken, &rebel().ruling("0304", "become unstable").play()] {
        assert_eq!(
            april.hex("0304", "Unstable for|Unfed months|Grievance months|Rebellion chance"),
            "24|0|0|0%"
        );
    }
    assert_eq!(
        [23, 24].map(|months| retaken.play_in_memory(months).hex("0304", "Morale")),
        ["Unstable", "Stable"]
    );
}

#[test]
fn m8_each_point_of_the_rating_with_its_effects_takes_5_off_a_rebellion_roll() {
    let chance = |own: i64| {
        let game = starving("Morale=Unstable|Unfed months=6|Rebellion chance=10%")
            .avalon(&format!("Morale rating={own}"));
        game.give("Effects", "Effect=Morale rating|Amount=1").play().targets("Rebellion").concat()
    };
    assert_eq!([-3, -1, 2, 3].map(chance), ["30%", "20%", "5%", ""]);
}

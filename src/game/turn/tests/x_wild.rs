//! Tests rewards, contacts, raids and growing threats (X10, X11).

use super::game::{Game, NONE};

fn den(rest: &str) -> Game {
    Game::new().feature("Den", &format!("Attitude=Hostile|Strength=20|{rest}"))
}

fn attack(game: Game) -> Game {
    let game = game.give("Knowledge", "Hex=0304|Feature=Den|Status=Located").troops("Guard", 100, "");
    game.order("Attack", "Hex=0304|Unit=Guard|Detail=Den")
}

fn raiding(game: Game) -> Game {
    game.rule("Raid chance", "").roll("Raid", 10).roll("Raid loot", 7)
}

fn loot(april: &Game) -> i64 {
    let rows = april.list("Ledger", "Realm=Avalon|Stock=Gold", "Reason|Change");
    rows.iter()
        .filter(|row| row.contains("Den"))
        .map(|row| row.split_once('|').unwrap().1.parse::<i64>().unwrap())
        .sum()
}

#[test]
fn x10_the_reward_goes_to_whoever_clears_it_and_only_once() {
    let april = attack(den("Reward=gain 900 gold")).battle(7, 7).play();
    assert_eq!((loot(&april), april.get("Realms", "", "Threats cleared")), (900, "1".into()));
    let may = april.order("Attack", "Hex=0304|Unit=Guard|Detail=Den").play();
    assert_eq!((loot(&may), may.get("Realms", "", "Threats cleared")), (0, "1".into()));
}

#[test]
fn x10_a_beaten_party_has_no_reward() {
    assert_eq!(loot(&attack(den("Reward=gain 900 gold")).battle(2, 12).play()), 0);
}

#[test]
fn x10_a_hired_explorer_clears_it_for_his_employer() {
    let game = den("Reward=gain 900 gold").order("Hire explorer", "Hex=0304");
    assert_eq!(
        loot(&game.roll("Charlatan", 100).roll("Explorer lost", 100).roll("Explorer clears", 1).play()),
        900
    );
}

#[test]
fn x10_families_that_are_freed_in_the_wild_go_to_the_capital() {
    assert_eq!(attack(den("Reward=gain 12 families")).battle(7, 7).play().families(), [112]);
}

#[test]
fn x10_each_month_is_for_realms_in_contact() {
    let given = |status: &str| {
        let game = Game::new().feature("Den", "Attitude=Friendly|Strength=5|Each month=gain 60 gold");
        loot(&game.give("Knowledge", &format!("Hex=0304|Feature=Den|Status={status}")).play())
    };
    assert_eq!(["In contact", "Located"].map(given), [60, 0]);
}

#[test]
fn x11_a_threat_raids_a_neighbour_who_never_knew_of_it_and_is_then_known() {
    let april = raiding(den("Visibility=Hidden")).play();
    assert_eq!((april.targets("Raid"), loot(&april)), (vec!["10%".into()], -140));
    assert_eq!(april.get("Knowledge", "Feature=Den", "Status"), "Known");
}

#[test]
fn x11_the_loot_is_a_round_sum_that_does_not_tell_the_strength() {
    let taken = [36, 37, 38].map(|it| loot(&raiding(den(&format!("Strength={it}"))).play()));
    assert_eq!(taken, [-260, -260, -270]);
}

#[test]
fn x11_a_raid_that_does_not_come_tells_nothing() {
    let april =
        den("Visibility=Hidden").rule("Raid chance", "").rule("Threat growth", "").roll("Raid", 11).play();
    assert!(april.has_rolled("Raid") && !april.shown().contains("Den"));
}

#[test]
fn x11_what_is_further_off_or_not_hostile_or_cleared_in_time_does_not_raid() {
    for game in [den("Hex=0305"), den("Attitude=Wary"), attack(den("")).battle(7, 7)] {
        assert_eq!(raiding(game).play().targets("Raid"), NONE);
    }
}

#[test]
fn x11_a_threat_grows_by_a_fiftieth_rounded_up_to_its_limit() {
    let grown = |rest: &str| den(rest).rule("Threat growth", "").play().get("Features", "", "Strength");
    let strengths = ["Strength=20", "Strength=101", "Strength=149", "Strength=400", "Hex=0305"];
    assert_eq!(strengths.map(grown), ["21", "104", "150", "400", "20"]);
}

#[test]
fn x11_it_grows_once_however_many_realms_it_is_beside() {
    assert_eq!(den("").brill("0305").rule("Threat growth", "").play().get("Features", "", "Strength"), "21");
}

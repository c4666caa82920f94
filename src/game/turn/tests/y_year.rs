use super::game::{Game, NONE};
use crate::game::turn::Concern;

fn year_of(months: usize) -> Game {
    (1..=months)
        .fold(Game::new(), |game, number| game.add("Calendar", &format!("Month={number}|Name=Moon {number}")))
}

fn date(game: &Game) -> [String; 2] {
    ["Year", "Month"].map(|setting| game.get("Campaign", &format!("Setting={setting}"), "Value"))
}

fn on(game: Game, setting: &str, value: &str) -> Game {
    game.edit("Campaign", &format!("Setting={setting}"), &format!("Value={value}"))
}

#[test]
fn y_a_year_has_as_many_months_as_the_calendar_has_rows() {
    let thirteenth = on(year_of(13), "Month", "12").play();
    assert_eq!(date(&thirteenth), ["1247", "13"]);
    assert_eq!(date(&thirteenth.play()), ["1248", "1"]);
    assert_eq!(date(&on(year_of(2), "Month", "1").play_in_memory(5)), ["1249", "2"]);
}

#[test]
fn y_names_and_the_era_are_understood() {
    let game = year_of(13).add("Campaign", "Setting=Era|Value=DR");
    let typed = on(on(game, "Month", "moon 13"), "Year", "1372 DR");
    let typed = typed.give("Knowledge", "Hex=0707|Status=Explored|Year seen=DR 1371|Month seen=Moon 2");
    assert_eq!(typed.read().0.state.month_in_words(), "Moon 13 1372 DR");
    assert_eq!(typed.play().get("Knowledge", "", "Year seen|Month seen"), "1371|2");
}

#[test]
fn y_a_calendar_that_makes_no_year_is_one_fault() {
    assert_eq!(year_of(1).faults(), ["error missing-row Month"]);
    assert_eq!(year_of(25).faults(), ["error out-of-range Month"]);
    assert_eq!(year_of(5).remove("Calendar", "Month=2").faults(), ["error missing-row Month"]);
    assert_eq!(year_of(5).edit("Calendar", "Month=5", "Month=4").faults(), ["error duplicate Month"]);
    let twins = year_of(5).edit("Calendar", "Month=5", "Name=moon 1");
    assert_eq!(on(twins, "Month", "Moon 3").faults(), ["error duplicate Name"]);
    let crammed = format!("Each month={}", "grievance;".repeat(3_200));
    assert_eq!(year_of(5).edit("Calendar", "Month=5", &crammed).faults(), ["error out-of-range Each month"]);
    assert_eq!(year_of(2).faults(), ["error out-of-range Value"]);
    assert_eq!(on(year_of(5), "Month", "March").faults(), ["error unknown-word Value"]);
}

#[test]
fn y_a_record_of_a_month_that_the_calendar_has_lost_is_kept() {
    let april = year_of(4).give("Knowledge", "Hex=0707|Status=Explored|Year seen=1246|Month seen=12").play();
    assert_eq!(april.get("Knowledge", "", "Month seen"), "12");
}

#[test]
fn y_each_month_befalls_every_realm_before_its_orders() {
    let game =
        Game::new().brill("0606").avalon("Gold=550").edit("Calendar", "Month=3", "Each month=lose 10% gold");
    let april = game.order("Survey", "Hex=0304").play();
    assert_eq!(april.list("Ledger", "Reason=March", "Realm|Change"), ["Avalon|-55", "Brill|-1000"]);
    assert_eq!(april.refusals(), ["CannotPay { stock: Gold, cost: 500, in_hand: 495 }"]);
    assert_eq!(april.play().list("Ledger", "Reason=March", "Realm"), NONE);
}

#[test]
fn y_what_each_month_lowers_lasts_that_month_unless_it_says_otherwise() {
    let harvests = |words| {
        let game = Game::new().edit("Calendar", "Month=3", &format!("Each month={words}"));
        [1, 2, 3].map(|months| game.play_in_memory(months).change("Subsistence", "Reason=Harvest"))
    };
    assert_eq!(harvests("lower harvest by 50%"), [100, 200, 200]);
    assert_eq!(harvests("lower harvest by 50% for 2 months"), [100, 100, 200]);

    let april = Game::new().troops("Guard", 10, "").edit("Calendar", "", "Each month=raise ac by 5").play();
    april.tells("has Defence 15 ");
    assert_eq!((april.get("Units", "", "AC"), april.list("Effects", "", "Effect").len()), ("0".into(), 0));
}

#[test]
fn y_check_foresees_a_hard_month() {
    let hungers = |month: &str| {
        let game = Game::new().edit("Calendar", month, "Each month=lower harvest by 100%");
        game.foreseen().iter().any(|remark| remark.concern == Concern::Hunger)
    };
    assert_eq!(["Month=3", "Month=4", "Month=5"].map(hungers), [true, true, false]);
}

use super::game::{Game, NONE};
use crate::base::Word;
use crate::game::rules::EventTable;
use crate::tables::default_rules;

/// Returns a game with an event that gains 7 gold or loses 3.
fn flood(rest: &str) -> Game {
    Game::new().give("Events", &format!("Event=e1|Title=Flood|If good=gain 7 gold|If bad=lose 3 gold|{rest}"))
}

#[test]
fn v1_an_outcome_typed_by_the_referee_stands_and_the_event_is_removed() {
    for (outcome, gold) in [("Good", 7), ("Neutral", 0), ("Bad", -3)] {
        let april = flood(&format!("Outcome={outcome}|Outcome text=So it was")).play();
        assert_eq!(april.change("Gold", "Reason=Flood"), gold);
        assert!(!april.has_rolled("Event outcome"));
        assert_eq!(april.list("Events", "", "Event"), NONE);
        april.tells("So it was.");
    }
}

#[test]
fn v1_wait_keeps_an_event_for_one_month() {
    let april = flood("Outcome=Wait").order("Resolve", "Detail=Flood").play();
    assert_eq!(april.refusals(), ["NoSuchEvent { typed: \"Flood\", near: None }"]);
    assert_eq!(april.get("Events", "", "Event|Outcome"), "e1|");
    april.tells("News from Avalon: Flood.");
    assert_eq!(april.roll("Event outcome", 20).play().change("Gold", "Reason=Flood"), 7);
}

#[test]
fn v1_an_event_with_no_hex_is_the_capitals() {
    let april = flood("Outcome=Bad").own("0302", "").land("0303", "Morale=Stable").play();
    assert_eq!([april.hex("0302", "Morale"), april.hex("0303", "Morale")], ["Stable", "Unstable"]);
}

#[test]
fn v2_the_difficulty_is_good_and_more_than_5_short_is_bad() {
    let gold = |rest, roll| flood(rest).roll("Event outcome", roll).play().change("Gold", "Reason=Flood");
    assert_eq!([12, 11, 7, 6].map(|roll| gold("", roll)), [7, 0, 0, -3]);
    assert_eq!([15, 14, 10, 9].map(|roll| gold("Difficulty=15", roll)), [7, 0, 0, -3]);
}

#[test]
fn v2_the_rating_an_answer_gold_and_troops_all_add() {
    let target = |answer: &str| {
        let game = flood("Difficulty=15").avalon("Morale rating=-1").troops("Guard", 10, "");
        game.order("Resolve", answer).play().get("Log", "Roll=Event outcome", "Target")
    };
    assert_eq!(target(""), "12 or more (difficulty 15, morale rating +1, answered -4)");
    assert_eq!(
        target("Detail=e1|Amount=99"),
        "11 or more (difficulty 15, morale rating +1, answered -4, gold -1)"
    );
    assert_eq!(
        target("Detail=flood|Amount=100|Unit=Guard"),
        "6 or more (difficulty 15, morale rating +1, answered -4, gold -2, troops -4)"
    );
}

#[test]
fn v2_a_bare_resolve_answers_every_open_event_once() {
    let game = flood("").give("Events", "Event=e2|Title=Flood");
    assert_eq!(
        game.clone().order("Resolve", "").order("Resolve", "").play().targets("Event outcome"),
        ["8 or more"; 2]
    );
    let april = game
        .order("Resolve", "Amount=50")
        .order("Resolve", "Detail=Flood")
        .order("Resolve", "Detail=e2")
        .play();
    assert_eq!(april.refusals(), ["WhichEvent", "SeveralEvents(\"Flood\")"]);
    assert_eq!(april.targets("Event outcome"), ["12 or more", "8 or more"]);
}

#[test]
fn v2_the_log_calls_an_event_by_its_title() {
    let log = flood("If good=gain 2d6 gold").roll("Event outcome", 12).roll("Consequence", 5).play().log();
    assert!(
        log.contains("How does \"Flood\" turn out? Rolled 12 on d20 (entered), needing 12 or more"),
        "{log}"
    );
    assert!(log.contains("Flood: for \"gain 2d6 gold\", rolled 5 on 2d6") && !log.contains("e1"), "{log}");
}

#[test]
fn v3_each_unstable_hex_rolls_on_its_table_every_month() {
    let april = Game::new()
        .own("0302", "Morale=Unstable")
        .own("0304", "Morale=Unstable")
        .own("0305", "Morale=Rebellious")
        .add("Event tables", "Table=Unstable|Title=Quiet|Quiet=yes")
        .add("Event tables", "Table=Unstable|Title=Riot|Difficulty=13|If bad=lose 1 gold")
        .roll_for("Unstable table", "0302", 1)
        .roll_for("Unstable table", "304", 2)
        .play();
    assert_eq!(april.list("Log", "Roll=Unstable table", "Subject"), ["0302", "0304"]);
    assert_eq!(
        april.get("Events", "", "Event|Hex|Title|Difficulty|If bad"),
        "1247-03-Unstable-0304|0304|Riot|13|lose 1 gold"
    );
}

#[test]
fn v3_the_default_unstable_table_is_quiet_two_times_in_three() {
    let rules = default_rules();
    let weight = |is_quiet| {
        let cards = rules.event_table(EventTable::Unstable).filter(|card| card.is_quiet == is_quiet);
        cards.map(|card| card.weight()).sum::<i64>()
    };
    assert_eq!(weight(true), 2 * weight(false));
    assert!(EventTable::ALL.iter().all(|&table| rules.event_table(table).count() >= 9));
}

#[test]
fn v3_a_realm_event_comes_on_30_in_an_inhabited_controlled_hex() {
    let game = Game::new()
        .edit("Event tables", "", "Title=Fair|Quiet=")
        .own("0301", "")
        .own("0302", "Families=5|Morale=Rebellious")
        .own("0304", "Families=5");
    let events = |chance, hex| {
        game.clone().roll("Event chance", chance).roll("Event hex", hex).play().list("Events", "", "Event")
    };
    assert_eq!([events(30, 1), events(30, 2)], [["1247-03-Realm-0303"], ["1247-03-Realm-0304"]]);
    assert_eq!(events(31, 1), NONE);
}

#[test]
fn v7_stakes_multiply_plain_gains_and_losses_of_goods_and_nothing_else() {
    let ends = "If good=gain 100 gold; lose 10% resource; gain 3 families";
    let april = Game::new().give("Events", &format!("Event=e|Outcome=Good|Stakes=4|{ends}")).play();
    assert_eq!(
        ["Gold", "Resource", "Families"].map(|stock| april.change(stock, "Reason=e")),
        [400, -1_000, 3]
    );
}

use super::game::{Game, NONE};
use crate::game::turn::Concern;

/// Returns a game with an order type of the referee's own, Scheme, and with Brill far from Avalon, at 0606.
fn with(kind: &str) -> Game {
    Game::new().brill("0606").add("Order types", &format!("Order=Scheme|{kind}"))
}

#[test]
fn k1_it_is_paid_for_and_done_as_many_times_as_its_amount() {
    let game = with("Price=100 gold; 2 Spears|If good=gain 25 subsistence; gain 1d1 resource")
        .give("Stores", "Item=Spear|Amount=9");
    let april = game.order("scheme", "Amount=3 times|Repeat=yes").order("Scheme", "").play();
    assert_eq!(april.list("Ledger", "Reason=Scheme order", "Change"), ["-300", "-100"]);
    assert_eq!(april.list("Ledger", "Reason=Scheme|Stock=Subsistence", "Change"), ["75", "25"]);
    assert_eq!((april.change("Resource", "Reason=Scheme"), april.targets("Consequence").len()), (4, 4));
    assert_eq!(april.get("Stores", "", "Amount"), "1");
    assert_eq!(april.get("Orders", "", "Order|Amount"), "Scheme|3");
    assert_eq!(april.play().refusals(), ["NotInStores { item: \"Spear\", cost: 6, in_stores: 1 }"]);
}

#[test]
fn k1_its_limit_is_for_all_of_a_realms_rows_in_a_month() {
    let game = with("Limit=3").order("Scheme", "Amount=2").order("Scheme", "Amount=2").order("Scheme", "");
    assert_eq!(
        game.order("Scheme", "Realm=Brill|Amount=3").play().refusals(),
        ["OverLimit { limit: 3, given: 2 }"]
    );
    let refused = |amount| with("").order("Scheme", &format!("Amount={amount}")).play().refusals();
    assert_eq!(
        [0, 100, 101].map(refused),
        [vec!["NoTimes"], vec![], vec!["OverLimit { limit: 100, given: 0 }"]]
    );
}

#[test]
fn k1_its_hex_is_checked_as_far_as_the_realm_can_see() {
    let refused = |reach: &str, hex: &str| {
        with(&format!("Hex={reach}")).order("Scheme", &format!("Hex={hex}")).play().refusals().concat()
    };
    assert_eq!(["0303", "0606"].map(|hex| refused("Own", hex)), ["", "NotOwn(0606)"]);
    assert_eq!(["0306", "0307"].map(|hex| refused("In range", hex)), ["", "OutOfRange(0307)"]);
    let foreign = ["0606", "0303", "0304"].map(|hex| refused("Foreign", hex));
    assert_eq!(foreign, ["", "NotForeign(0303)", "NotForeign(0304)"]);
    assert_eq!(with("Hex=Own").order("Scheme", "Hex=").faults(), ["error blank-cell Hex"]);
    assert_eq!(with("").order("Scheme", "Hex=0303").faults(), ["error ignored-cell Hex"]);
}

#[test]
fn k1_a_far_hex_that_is_nobodys_costs_the_price_and_gives_nothing() {
    let april = with("Hex=Foreign|Price=10 gold|If good=gain 99 gold").order("Scheme", "Hex=0707").play();
    assert_eq!(
        [april.change("Gold", "Reason=Scheme order"), april.change("Gold", "Reason=Scheme")],
        [-10, 0]
    );
}

#[test]
fn k1_it_is_checked_like_any_other() {
    let dear = with("Price=10,001 gold").order("Scheme", "");
    assert!(dear.foreseen().iter().any(|remark| remark.concern == Concern::OrderRefused));
    assert_eq!(with("").order("Scheme", "").order("Adventure", "").play().refusals(), ["Adventuring"]);
    assert_eq!(with("").order("Schem", "").faults(), ["error unknown-word Order"]);
    assert_eq!(with("").company().order("Scheme", "Realm=Amber").faults(), ["error unknown-name Realm"]);
}

#[test]
fn k1_a_row_that_could_not_work_is_a_fault_of_its_cell() {
    let long = format!("If good={}", "grievance;".repeat(21));
    for (kind, fault) in [
        ("Order=Build", "error duplicate Order"),
        ("Limit=1001", "error out-of-range Limit"),
        (&long, "error out-of-range If good"),
        ("Price=200", "error not-a-price Price"),
        ("Price=5 Iron", "error not-a-price Price"),
        ("Hex=Foreign|If good=become unstable", "warning needs-hex If good"),
        ("If good=reveal", "warning needs-hex If good"),
        ("If bad=grievance", "warning ignored-cell If bad"),
    ] {
        assert_eq!(with(kind).faults(), [fault]);
    }
}

#[test]
fn k2_with_no_difficulty_it_happens_at_once_and_can_be_spent() {
    let game = with("Price=5 resource|If good=gain 500 gold").avalon("Gold=0");
    assert_eq!(game.order("Scheme", "").order("Survey", "Hex=0304").play().refusals(), NONE);
}

#[test]
fn k2_what_it_raises_month_after_month_is_one_row() {
    let game = with("If good=raise tax by 0.01; raise tax by 1d1").order("Scheme", "Amount=10|Repeat=yes");
    assert_eq!(game.play_in_memory(3).get("Effects", "", "Amount"), "30.3");
}

#[test]
fn k2_with_a_difficulty_it_is_rolled_as_an_answered_event_and_touches_no_morale() {
    let game = with("Hex=Own|Difficulty=15|If good=gain 7 gold|If bad=lose 3 gold|Bad text=Alas");
    let game = game.land("0303", "Morale=Stable|Good months=5").avalon("Morale rating=1");
    // The target is 15, less 1 for the morale rating and 4 for an answer. A roll down to 5 is Neutral.
    let rolled = |d20| {
        game.clone().order("Scheme", "Hex=0303|Amount=2").roll_for("Event outcome", "Scheme 0303", d20).play()
    };
    assert_eq!([10, 9, 5, 4].map(|d20| rolled(d20).change("Gold", "Reason=Scheme")), [14, 0, 0, -6]);
    assert_eq!(rolled(4).hex("0303", "Morale|Good months"), "Stable|6");
    rolled(4).tells("Alas");
    let escorted = game.troops("Guard", 10, "").order("Scheme", "Hex=0303|Unit=Guard").play();
    assert_eq!(escorted.targets("Event outcome"), ["6 or more"]);
}

#[test]
fn k2_its_own_words_may_still_change_morale() {
    let game = with("Hex=Own|Difficulty=-9|If good=become loyal").land("0303", "Morale=Stable");
    assert_eq!(game.order("Scheme", "Hex=0303").play().hex("0303", "Morale"), "Loyal");
}

#[test]
fn k2_the_unit_that_it_names_is_the_one_concerned() {
    let game = with("If good=raise ac by 1").troops("Guard", 50, "").troops("Few", 2, "");
    assert_eq!(game.order("Scheme", "Unit=Few").play().list("Units", "", "AC"), ["0", "1"]);
}

#[test]
fn k2_under_referee_decides_it_waits_unrolled_with_its_note() {
    let game = with("Price=100 gold|Difficulty=5|Referee decides=yes|If bad=lose 3 gold")
        .land("0303", "Morale=Stable");
    let april = game.order("Scheme", "Note=To the elves").play();
    assert_eq!(april.change("Gold", "Reason=Scheme order"), -100);
    let june = april.order("Resolve", "Repeat=yes").play().play();
    assert!(!june.has_rolled("Event outcome") && !june.shown().contains("awaits an answer"));
    assert_eq!(june.get("Events", "", "Title|Answer|Outcome"), "Scheme|To the elves|");
    assert_eq!(june.clone().edit("Events", "", "Outcome=Wait").play().list("Events", "", "Outcome"), [""]);

    assert_eq!(june.clone().order("Resolve", "Detail=Scheme").play().refusals(), ["WithReferee(\"Scheme\")"]);
    let july = june.edit("Events", "", "Outcome=Bad|Outcome text=They laugh").play();
    assert_eq!((july.change("Gold", "Reason=Scheme"), july.hex("0303", "Morale")), (-3, "Stable".into()));
    assert_eq!(july.list("Events", "", "Event"), NONE);
    july.tells("They laugh");
}

#[test]
fn k2_what_awaits_the_referee_cannot_pile_up_without_end() {
    let later = with("Referee decides=yes").order("Scheme", "Amount=40|Repeat=yes").play_in_memory(4);
    assert_eq!(
        (later.list("Events", "", "Event").len(), later.refusals()),
        (80, vec!["TooManyWaiting(80)".into()])
    );
}

#[test]
fn k_grain_cannot_be_bought_and_sold_at_a_profit() {
    let april = Game::new().order("Buy grain", "Amount=2").order("Sell grain", "").play();
    assert_eq!(
        [april.change("Gold", "Reason=Buy grain order"), april.change("Gold", "Reason=Sell grain")],
        [-200, 50]
    );
}

#[test]
fn k_a_campaign_with_the_first_defaults_has_none() {
    let old = Game::new().add("Campaign", "Setting=Defaults|Value=1");
    assert_eq!(old.order("Festival", "").faults(), ["error unknown-word Order"]);
}

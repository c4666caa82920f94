//! Tests what `check` says of the month to come.

use super::game::{Game, NONE};
use crate::game::turn::{Concern, Remark};

/// Returns a realm with enough troops that `check` has nothing to warn of.
fn safe() -> Game {
    Game::new().troops("Guard", 20, "")
}

/// Returns each warning's code, with its figures, its quoted names, and the words for how sure and how soon it is.
fn warnings(game: Game) -> Vec<String> {
    let gist = |remark: Remark| {
        let words = remark.message.split(' ').map(|word| word.trim_end_matches([',', ':', ';', '?']));
        let facts = words
            .filter(|word| ["next", "will", "may"].contains(word) || !word.starts_with(char::is_alphabetic));
        format!("{:?} {}", remark.concern, facts.collect::<Vec<_>>().join(" "))
    };
    game.foreseen().into_iter().map(gist).collect()
}

#[test]
fn a_sound_realm_gets_no_warning() {
    assert_eq!(warnings(safe()), NONE);
}

#[test]
fn a_refusal_is_foreseen_from_what_earlier_orders_leave() {
    let game = safe().avalon("Gold=1650").order("Survey", "Hex=0304").order("Hire explorer", "Hex=0304");
    assert_eq!(warnings(game), ["OrderRefused will 2,000 will 1,150"]);
}

#[test]
fn an_order_that_hangs_on_dice_only_may_be_refused() {
    let concerns = |gold: i64| {
        let game =
            safe().avalon(&format!("Gold={gold}")).ruling("", "gain d6x100 gold").order("Survey", "Hex=0304");
        game.foreseen().iter().map(|remark| remark.concern).collect::<Vec<_>>()
    };
    assert_eq!([concerns(399), concerns(400)], [vec![Concern::OrderMayBeRefused], vec![]]);
}

#[test]
fn nothing_foreseen_hangs_on_a_hidden_roll() {
    let game = safe()
        .company()
        .buy("Food", "Brigade", "Roll=")
        .land("0303", "Subsistence value=0")
        .avalon("Gold=300")
        .ruling("", "gain d400 gold")
        .order("Survey", "Hex=0304")
        .give("Events", "Event=e|If good=gain 900 subsistence");
    let seeded =
        |seed: i64| warnings(game.clone().edit("Campaign", "Setting=Seed", &format!("Value=seed {seed}")));
    assert!(seeded(0).iter().any(|warning| warning.starts_with("Hunger 0303 may")));
    assert!((1..8).all(|seed| seeded(seed) == seeded(0)));
}

#[test]
fn hunger_is_warned_of_a_month_ahead() {
    // The families eat 100 a month, and a tenth of the rest spoils.
    let hungry = |store: i64| {
        warnings(safe().land("0303", "Subsistence value=0").avalon(&format!("Subsistence={store}")))
    };
    assert_eq!(hungry(211), NONE);
    assert_eq!(hungry(200), ["Hunger next 0303 will 10 1"]);
    assert_eq!(hungry(60), ["Hunger 0303 will 40 2"]);
}

#[test]
fn unpaid_troops_are_warned_of_a_month_ahead() {
    // Each month 200 gold comes in as tax and 400 goes out as upkeep.
    let unpaid = |gold: i64| warnings(Game::new().troops("Guard", 50, "").avalon(&format!("Gold={gold}")));
    assert_eq!(unpaid(400), NONE);
    assert_eq!(unpaid(399), ["UnpaidTroops next will 400 399"]);
    assert_eq!(unpaid(199), ["UnpaidTroops will 400 399"]);
}

#[test]
fn thin_defence_is_warned_of_a_month_ahead() {
    let thin = "ThinDefence will 10 20 100 50%";
    assert_eq!(warnings(safe().order("Explore", "Hex=0304|Unit=Guard|Amount=10")), [thin]);
    let outgrown = safe().company().gull("Months out=1").buy("Settlers", "125", "");
    assert_eq!(warnings(outgrown), ["ThinDefence next will 20 25 125 20%"]);
}

#[test]
fn a_levys_grievance_is_warned_of_a_month_ahead() {
    let levied = |months: i64| {
        warnings(safe().troops("Fyrd", 10, &format!("Duty=Levy|Home=0303|Months raised={months}")))
    };
    assert_eq!(levied(1), NONE);
    assert_eq!(levied(2), ["LevyGrievance will 0303 next"]);
    assert_eq!(levied(3), ["LevyGrievance will 0303"]);
}

#[test]
fn a_lot_that_fits_only_if_an_earlier_one_fails_may_be_cut() {
    let game =
        safe().company().gull("Slots=500").buy("Food", "400", "Roll=").buy("Materials", "400", "Roll=");
    assert_eq!(warnings(game), ["PurchaseCut 2 may 400 100 11"]);
}

#[test]
fn an_event_is_counted_on_if_its_outcome_is_typed_and_else_only_hoped_for() {
    let hunger = |store: i64, event: &str| {
        let game = safe().own("0303", "Subsistence value=0.5").avalon(&format!("Subsistence={store}"));
        let ends = "Event=harvest|If good=gain 500 subsistence|If bad=lose 500 subsistence";
        let found = warnings(game.give("Events", &format!("{ends}|{event}")));
        found.into_iter().find(|warning| warning.starts_with("Hunger"))
    };
    assert_eq!(hunger(0, "Outcome=Good"), None);
    assert_eq!(hunger(500, "Outcome=Bad").unwrap(), "Hunger 0303 will 50 3");
    assert_eq!(hunger(0, "").unwrap(), "Hunger 0303 may 50 3");
    assert_eq!(hunger(500, ""), None);
}

#[test]
fn a_hex_that_a_retaken_one_could_feed_only_may_go_hungry() {
    let game = safe().own("0303", "Subsistence value=0.5").own("0304", "Families=100|Morale=Rebellious");
    let found = warnings(game.troops("Host", 50, "").order("Attack", "Hex=0304|Unit=Host"));
    assert!(found.iter().any(|warning| warning.starts_with("Hunger 0303 may")), "{found:?}");
}

#[test]
fn a_misspelt_item_is_offered_its_name() {
    let found = warnings(safe().company().buy("Equipment", "4", "Item=Tnet"));
    assert!(found[0].ends_with("\"Tent\""), "{found:?}");
}

#[test]
fn a_colony_that_only_middling_luck_would_found_is_told_that_its_order_may_be_refused() {
    let game = Game::new()
        .add("Realms", "Realm=Dawn|Subsistence=99")
        .company()
        .gull("Colony=Dawn|Hex=0606|Slots=400");
    let game = game.buy("Food", "400", "Roll=").buy("Settlers", "40", "Roll=").order("Invest", "Realm=Dawn");
    let concerns: Vec<Concern> = game.foreseen().iter().map(|remark| remark.concern).collect();
    assert!(concerns.contains(&Concern::OrderMayBeRefused) && !concerns.contains(&Concern::OrderRefused));
}

#[test]
fn a_shortage_that_a_later_purchase_could_mend_only_may_refuse_an_order() {
    let game = safe().avalon("Resource=0").company().gull("Slots=400");
    let game = game
        .buy("Food", "400", "Roll=")
        .buy("Materials", "200", "Roll=")
        .order("Build", "Hex=0303|Detail=Mill");
    let concerns: Vec<Concern> = game.foreseen().iter().map(|remark| remark.concern).collect();
    assert!(concerns.contains(&Concern::OrderMayBeRefused) && !concerns.contains(&Concern::OrderRefused));
}

use super::game::{Game, NONE};
use crate::game::turn::Concern;
use crate::tables::{self, Strictness};

#[test]
fn g1_a_month_runs_through_its_phases_in_order() {
    let april = Game::new()
        .company()
        .buy("Food", "400", "")
        .give("Events", "Event=Flood")
        .give("Effects", "Effect=Tax|Amount=1|Months left=1")
        .order("Survey", "Hex=0304")
        .order("Build", "Hex=0303|Detail=Mill")
        .ruling("0303", "grievance")
        .play();
    let mut phases = april.list("Log", "", "Phase");
    phases.dedup();
    assert_eq!(
        phases.join(", "),
        "Dispatch, Arrivals, Orders, Events, Expeditions, Production, Upkeep, Projects, Growth, Morale, \
         New events, Timers"
    );
    assert_eq!(april.list("History", "", "Year|Realm"), ["1247|Avalon"]);
    assert_eq!(april.read().0.state.month.to_string(), "1247-04");
}

#[test]
fn g1_the_year_turns_after_december() {
    let january = Game::new().edit("Campaign", "Setting=Month", "Value=12").play();
    assert_eq!(january.read().0.state.month.to_string(), "1248-01");
}

#[test]
fn g2_a_result_is_exact_and_rounded_down_once() {
    // In floating point 100 × 0.29 falls just short of 29. Rounding 7 × 0.5 and the effect's 7 × 0.5 apart gives 6.
    let game = Game::new().rule("Tax per family", "0.29").own("0304", "Families=7|Subsistence value=0.5");
    let april = game.give("Effects", "Hex=0304|Effect=Subsistence value|Amount=0.5").play();
    assert_eq!(april.change("Gold", "Reason=Tax|Hex=0303"), 29);
    assert_eq!(april.change("Gold", "Reason=Tax|Hex=0304"), 2);
    assert_eq!(april.change("Subsistence", "Reason=Harvest|Hex=0304"), 7);
}

#[test]
fn g2_a_setting_that_is_divided_by_must_be_above_0() {
    for setting in [
        "Units per person",
        "Pounds per slot",
        "Kilograms in 20 pounds",
        "Food per subsistence",
        "Materials per resource",
        "People per family",
        "Gold per point",
        "Strength per danger point",
        "Investment cost",
    ] {
        assert!(
            tables::read(tables::upgrade(Game::new().rule(setting, "0").grid()), Strictness::Strict).is_err(),
            "{setting}"
        );
    }
}

#[test]
fn g3_a_chance_succeeds_at_or_under_it_and_0_is_not_rolled() {
    let draws = |chance, roll| Game::new().rule("Event chance", chance).roll("Event chance", roll).play();
    assert!(draws("30%", 30).has_rolled("Realm table"));
    assert!(!draws("30%", 31).has_rolled("Realm table"));
    assert!(!draws("30.5%", 31).has_rolled("Realm table"));
    assert!(draws("100%", 100).has_rolled("Realm table"));
    assert!(!draws("0%", 1).has_rolled("Event chance"));
}

#[test]
fn g3_a_chance_is_at_most_100() {
    let april = Game::new().give("Research", "Topic=Drill|Funded=9000").play();
    assert_eq!(april.targets("Discovery"), ["100%"]);
}

#[test]
fn g4_a_roll_hangs_on_the_seed_month_realm_name_subject_and_count() {
    let game = Game::new().ruling("", "gain d1000000 gold").ruling("", "gain d1000000 gold");
    let rolls = |game: Game| game.play().list("Log", "Roll=Consequence", "Result");
    // The results come from tests/dice.py, given
    // "six random words" 1247-03 Avalon Consequence "Ruling, gain d1000000 gold", with 0 and then 1.
    assert_eq!(rolls(game.clone()), ["551924", "295674"]);
    let busier = game.clone().brill("0606").order("Survey", "Hex=0304").avalon("Gold=5000");
    assert_eq!(rolls(busier), rolls(game.clone()));
    for (setting, value) in [("Seed", "another"), ("Month", "4"), ("Year", "1248")] {
        let other = game.clone().edit("Campaign", &format!("Setting={setting}"), &format!("Value={value}"));
        assert_ne!(rolls(other), rolls(game.clone()), "{setting}");
    }
}

#[test]
fn g4_entering_one_roll_leaves_the_others_alone() {
    let game =
        Game::new().avalon("Subsistence=105").rule("Investment dice", "d500").order("Invest", "Amount=3");
    let free = game.play().list("Log", "Roll=Investment", "Result|Dice");
    let fixed = game.roll_for("Investment", "2", 7).play().list("Log", "Roll=Investment", "Result|Dice");
    assert_eq!(fixed, [&free[0], "7|d500 (entered)", &free[2]]);
}

#[test]
fn g4_on_the_dice_sheet_subject_outranks_realm_and_the_sheet_is_cleared() {
    let april = Game::new()
        .brill("0606")
        .edit("Realms", "", "Subsistence=70")
        .order("Invest", "Amount=2")
        .order("Invest", "Realm=Brill|Amount=2")
        .roll("Investment", 3)
        .give("Dice", "Roll=Investment|Result=4")
        .roll_for("Investment", "2", 5)
        .roll("Parley", 1)
        .play();
    assert_eq!(
        april.list("Log", "Roll=Investment", "Realm|Result"),
        ["Avalon|4", "Avalon|5", "Brill|3", "Brill|5"]
    );
    assert_eq!(april.list("Dice", "", "Roll"), NONE);
    assert_eq!(april.remarks.iter().map(|remark| remark.concern).collect::<Vec<_>>(), [Concern::RollUnused]);
}

#[test]
fn g4_an_entered_roll_whose_subject_is_mistyped_stops_the_month_and_one_that_is_not_needed_does_not() {
    let game = Game::new().feature("Wolf den", "Attitude=Hostile|Strength=1").order("Survey", "Hex=0304");
    let concerns = |subject| {
        let april = game.clone().roll_for("Surveyor trouble", subject, 100).play();
        april.remarks.iter().map(|remark| remark.concern).collect::<Vec<_>>()
    };
    assert_eq!(concerns("0304 Wolf den"), []);
    assert_eq!(["0304 Wolf dne", "Wolf den", "0304"].map(concerns), [[Concern::RollMissed]; 3]);
    assert_eq!(["0305 Wolf den", "0304 Old mine"].map(concerns), [[Concern::RollUnused]; 2]);
}

#[test]
fn g5_a_weighted_draw_goes_by_name_and_an_empty_one_is_skipped() {
    let game = Game::new()
        .without("Event tables")
        .add("Event tables", "Table=Realm|Title=Zephyr|Weight=1")
        .add("Event tables", "Table=Realm|Title=Never|Weight=0")
        .add("Event tables", "Table=Realm|Title=Ague|Weight=2")
        .roll("Event chance", 1);
    let drawn = |face| game.clone().roll("Realm table", face).play().get("Events", "", "Title");
    assert_eq!([1, 2, 3].map(drawn), ["Ague", "Ague", "Zephyr"]);
    let april = game.play();
    assert!(april.has_rolled("Banditry") && !april.has_rolled("Banditry table"));
}

#[test]
fn g6_a_realm_does_not_control_a_rebellious_hex() {
    let april = Game::new().own("0304", "Morale=Rebellious").order("Assign", "Hex=0304|Amount=1").play();
    assert_eq!(april.refusals(), ["InRebellion(0304)"]);
}

#[test]
fn g6_a_threat_is_hostile_and_has_strength() {
    let april = Game::new()
        .feature("Den", "Attitude=Hostile|Strength=1")
        .feature("Ruin", "Attitude=Hostile|Strength=0")
        .feature("Town", "Attitude=Wary|Strength=90")
        .order("Survey", "Hex=0304")
        .roll("Surveyor trouble", 100)
        .play();
    assert_eq!(april.list("Log", "Roll=Surveyor trouble", "Subject"), ["0304 Den"]);
}

#[test]
fn g7_an_effect_with_1_month_left_applies_and_is_gone() {
    let april = Game::new().give("Effects", "Effect=Tax|Amount=1|Months left=1").play();
    assert_eq!(april.change("Gold", "Reason=Tax"), 300);
    assert_eq!(april.list("Effects", "", "Effect"), NONE);
    assert_eq!(april.play().change("Gold", "Reason=Tax"), 200);
}

#[test]
fn g7_an_effect_begun_after_production_starts_next_month() {
    let april = Game::new()
        .edit("Building types", "Type=Watchtower", "When built=raise tax by 1 for 1 month")
        .order("Build", "Hex=0303|Detail=Watchtower")
        .play();
    assert_eq!(april.get("Effects", "", "Months left"), "1");
    let may = april.play();
    let june = april.play().play();
    assert_eq!([april, may, june].map(|month| month.change("Gold", "Reason=Tax")), [200, 300, 200]);
}

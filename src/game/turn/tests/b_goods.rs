use super::game::{Game, NONE};

/// Returns a game with a finished Smelter in the capital, which costs 50 gold a month.
fn smelter(each_month: &str) -> Game {
    let plan = format!("Type=Smelter|HP=5|Months=1|Upkeep=50|Each month={each_month}");
    Game::new()
        .house("Equipment", "Item=Iron")
        .house("Building types", &plan)
        .add("Buildings", "Hex=0303|Type=Smelter")
}

fn iron_and_harvest(game: &Game) -> (Vec<String>, i64) {
    (game.list("Stores", "Item=Iron", "Amount"), game.change("Subsistence", "Reason=Harvest"))
}

const YIELD: &str = "gain 5 Iron; raise harvest by 50%";

#[test]
fn b3_each_month_holds_while_a_building_is_finished_paid_and_controlled() {
    let working = smelter(YIELD);
    assert_eq!(iron_and_harvest(&working.play_in_memory(3)), (vec!["15".into()], 300));
    assert_eq!(working.play().list("Effects", "", "Effect"), NONE);

    let unfinished = working.clone().edit("Buildings", "", "Months left=1").play();
    assert_eq!(iron_and_harvest(&unfinished), (vec![], 200));
    assert_eq!(iron_and_harvest(&unfinished.play()), (vec!["5".into()], 300));
    assert_eq!(iron_and_harvest(&working.play().without("Buildings").play()), (vec!["5".into()], 200));
    assert_eq!(iron_and_harvest(&working.clone().ruling("", "become rebellious").play()), (vec![], 0));
    // The upkeep of 19 men takes 152 of the 200 in tax, which leaves 48: too little for the Smelter.
    let poor = working.avalon("Gold=0").troops("Guard", 19, "");
    assert_eq!(iron_and_harvest(&poor.play()), (vec![], 200));
    assert_eq!(iron_and_harvest(&poor.avalon("Gold=2").play()), (vec!["5".into()], 300));
}

#[test]
fn b3_a_buildings_own_tax_counts_towards_its_upkeep() {
    let market = |men| smelter("raise tax by 0.5").avalon("Gold=0").troops("Guard", men, "").play();
    // A tax of 250 pays 25 men and the Smelter's 50. It wouldn't pay for 26 men and the Smelter, so with 26
    // the Smelter goes unpaid and the tax is 200.
    assert_eq!([25, 26].map(|men| market(men).change("Gold", "Reason=Tax")), [250, 200]);
    assert_eq!([25, 26].map(|men| market(men).change("Gold", "Reason=Upkeep of Smelter")), [-50, 0]);
}

#[test]
fn b3_what_a_building_raises_counts_from_the_start_of_the_month() {
    let game = Game::new().add("Buildings", "Hex=0303|Type=Castle").give("Events", "Event=e");
    assert_eq!(game.play().targets("Event outcome"), ["11 or more"]);
}

#[test]
fn b3_a_building_that_changes_hands_works_once_and_for_its_new_ruler() {
    let game = smelter(YIELD).own("0304", "Families=100").edit("Buildings", "", "Hex=0304").brill("0305");
    let sold = game.order("Offer", "Detail=hex 0304 to Brill for nothing").play();
    let may = sold.order("Accept", "Realm=Brill|Detail=Avalon").play();
    assert_eq!(may.list("Stores", "", "Realm|Amount"), ["Avalon|5", "Brill|5"]);
    assert_eq!(may.get("Ledger", "Hex=0304|Reason=Harvest", "Realm|Change"), "Brill|300");
}

#[test]
fn b3_a_row_that_when_built_left_is_warned_of_once_the_building_has_it_under_each_month() {
    let game = Game::new().give("Effects", "Hex=0303|Effect=Subsistence value|Amount=0.25|Source=Mill");
    assert_eq!(game.faults(), ["warning duplicate Source"]);
}

fn armoury(iron: i64) -> Game {
    let game =
        Game::new().house("Equipment", "Item=Iron").give("Stores", &format!("Item=Iron|Amount={iron}"));
    game.edit("Troop types", "Type=Knights", "Needs=0.5 Iron").edit(
        "Building types",
        "Type=Fort",
        "Needs=4 iron; 1 Iron",
    )
}

#[test]
fn b4_needs_are_taken_from_stores_and_rounded_up() {
    let april = armoury(9)
        .order("Recruit", "Hex=0303|Unit=K|Amount=5|Detail=Knights")
        .order("Build", "Hex=0303|Detail=Fort")
        .play();
    assert_eq!((april.refusals().len(), april.get("Stores", "", "Amount")), (0, "1".into()));
    april.tells("for 400 gold, 100 Resource and 3 × Iron.");
}

#[test]
fn b4_an_order_that_lacks_its_needs_costs_nothing() {
    let april = armoury(4).order("Build", "Hex=0303|Detail=Fort").play();
    assert_eq!(april.refusals(), ["NotInStores { item: \"Iron\", cost: 5, in_stores: 4 }"]);
    assert_eq!(april.change("Gold", "Reason=Build order"), 0);
    let poor = armoury(5).avalon("Gold=1").order("Build", "Hex=0303|Detail=Fort").play();
    assert_eq!(poor.get("Stores", "", "Amount"), "5");
    assert_eq!(
        Game::new().edit("Troop types", "Type=Knights", "Needs=1 Iron").faults(),
        ["error not-a-price Needs"]
    );
}

#[test]
fn b2_a_topics_field_may_be_any_word() {
    let game = Game::new().house("Topics", "Topic=Star charts|Field=Seafaring|Cost=100|Reward=gain 7 gold");
    let april = game
        .clone()
        .order("Research", "Amount=100|Detail=seafaring")
        .roll_for("Discovery", "Seafaring", 1)
        .play();
    assert_eq!(april.get("Research", "", "Topic|Status"), "Star charts|Discovered");
    april.tells("a discovery in Seafaring");
    assert_eq!(game.order("Research", "Amount=1|Detail=Cookery").faults(), ["error unknown-word Detail"]);
    assert_eq!(
        Game::new().house("Topics", "Topic=T|Field=Magik|Cost=1").faults(),
        ["warning unknown-word Field"]
    );
}

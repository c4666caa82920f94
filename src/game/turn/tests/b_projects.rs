use super::game::{Game, NONE};

fn tower() -> Game {
    Game::new().order("Build", "Hex=0303|Detail=Stone tower")
}

#[test]
fn b1_a_building_is_paid_for_when_ordered_and_done_after_its_months_this_one_included() {
    let april = tower().play();
    assert_eq!([april.change("Gold", "Reason=Build order"), april.change("Resource", "")], [-400, -450]);
    assert_eq!(april.get("Buildings", "", "Months left|HP"), "2|12");
    let [may, june, july] = [1, 2, 3].map(|months| april.play_in_memory(months));
    may.tells("has Defence 0 (");
    june.tells("Work on the Stone tower in hex 0303 is finished.");
    june.tells("has Defence 45 (");
    assert_eq!(
        [may, june, july].map(|month| month.change("Gold", "Reason=Upkeep of Stone tower")),
        [0, 0, -110]
    );
}

#[test]
fn b1_a_hex_has_one_of_each_type() {
    let april =
        tower().order("Build", "Hex=0303|Detail=Mill").order("Build", "Hex=0303|Detail=stone tower").play();
    let tower = april.read().0.rules.building_types.find(|kind| kind.name.is("Stone tower")).unwrap();
    assert_eq!(april.refusals(), [format!("AlreadyBuilt(0303, {tower:?})")]);
}

#[test]
fn b1_in_a_rebellious_hex_work_stops_and_nothing_counts_or_costs() {
    let april = Game::new()
        .own("0304", "Morale=Rebellious")
        .add("Buildings", "Hex=0304|Type=Keep")
        .add("Buildings", "Hex=0304|Type=Mill|Months left=1")
        .play();
    assert_eq!(april.get("Buildings", "Type=Mill", "Months left"), "1");
    assert_eq!(april.change("Gold", ""), 200);
    april.tells("has Defence 0 (");
}

#[test]
fn b1_hp_takes_the_materials_effects_running_when_it_is_begun_and_scales_defence() {
    for (materials, hp, defence) in [(3, "15", "56.25"), (-3, "9", "33.75"), (-20, "1", "3.75")] {
        let game = tower().give("Effects", &format!("Effect=Building HP|Amount={materials}|Months left=1"));
        let june = game.play_in_memory(3);
        assert_eq!(june.get("Buildings", "", "HP"), hp);
        june.tells(&format!("has Defence {defence} ("));
    }
    assert_eq!(tower().play().ruling("", "raise building hp by 3").play().get("Buildings", "", "HP"), "12");
}

fn research(game: Game, gold: i64) -> Game {
    game.order("Research", &format!("Amount={gold}|Detail=Offence"))
}

#[test]
fn b2_gold_funds_one_topic_drawn_from_those_whose_prerequisites_are_met() {
    let april = research(research(Game::new(), 300), 200).roll("Topic", 2).play();
    assert_eq!(april.get("Log", "Roll=Topic", "Dice"), "d2 (entered)");
    assert_eq!(
        research(april, 100).play().get("Research", "", "Topic|Funded|Status"),
        "Tempered steel|600|Funding"
    );

    let drilled = Game::new().give("Research", "Topic=Drill|Status=Discovered");
    assert_eq!(
        research(drilled, 1).roll("Topic", 1).play().get("Research", "Status=Funding", "Topic"),
        "Field maps"
    );
}

#[test]
fn b2_discovery_is_5_when_funded_and_10_more_for_each_tenth_beyond() {
    let chance = |funded: i64| {
        Game::new()
            .give("Research", &format!("Topic=Drill|Funded={funded}"))
            .play()
            .targets("Discovery")
            .concat()
    };
    assert_eq!([999, 1_000, 1_099, 1_100, 1_500].map(chance), ["", "5%", "5%", "15%", "55%"]);
}

#[test]
fn b2_a_discovery_brings_its_reward_once() {
    let game = research(Game::new(), 1_000).roll("Topic", 1);
    assert_eq!(game.clone().roll("Discovery", 6).play().list("Effects", "", "Effect"), NONE);
    let may = game.roll("Discovery", 5).play().play();
    assert_eq!(may.get("Research", "", "Status"), "Discovered");
    assert_eq!(may.list("Effects", "", "Effect|Amount|Months left|Source"), ["Attack|5||Drill"]);
    assert!(!may.has_rolled("Discovery"));
}

#[test]
fn b2_a_field_with_no_topic_left_is_refused() {
    let april = research(Game::new().add("Topics", "Topic=Runes|Field=Magic|Cost=10"), 50).play();
    assert_eq!(april.refusals(), ["NoTopicLeft(\"Offence\")"]);
    assert_eq!(april.change("Gold", ""), 200);
}

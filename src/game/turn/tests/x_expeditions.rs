use super::game::{Game, NONE};

/// Returns a game in which 40 men of the type `troops` explore 0304.
fn exploring(troops: &str, stance: &str) -> Game {
    let game = Game::new().troops("Scouts", 40, &format!("Type={troops}"));
    game.order("Explore", &format!("Hex=0304|Unit=Scouts|Detail={stance}"))
}

/// Returns a game in which Avalon has located a hostile Den in 0304.
fn den(strength: i64) -> Game {
    let game = Game::new().feature("Den", &format!("Attitude=Hostile|Strength={strength}"));
    game.give("Knowledge", "Hex=0304|Feature=Den|Status=Located|Attitude=Hostile")
}

impl Game {
    /// Sends a new unit against the Den.
    fn storm(self, unit: &str, men: i64, rest: &str) -> Self {
        self.troops(unit, men, rest).order("Attack", &format!("Hex=0304|Unit={unit}|Detail=Den"))
    }

    pub(super) fn battle(self, ours: i64, theirs: i64) -> Self {
        self.roll("Battle", ours).roll("Enemy battle", theirs)
    }

    /// Returns the Status of Avalon's knowledge of a feature in 0304, or of the hex itself if `feature` is blank.
    pub(super) fn knows(&self, feature: &str) -> String {
        self.list("Knowledge", &format!("Realm=Avalon|Hex=0304|Feature={feature}"), "Status").concat()
    }

    /// Returns the men of each unit and the Strength of each feature, as in "85 against 0".
    fn sides(&self) -> String {
        let strengths = self.list("Features", "", "Strength");
        let strengths = strengths.iter().map(|strength| if strength.is_empty() { "0" } else { strength });
        format!(
            "{} against {}",
            self.list("Units", "", "Men").join(" and "),
            strengths.collect::<Vec<_>>().join(" and ")
        )
    }
}

#[test]
fn x1_each_search_threshold_on_both_sides() {
    for (troops, [obvious, obscure, hidden, locates]) in [
        ("Infantry", [100, 75, 50, 30]),
        ("Cavalry", [100, 60, 40, 20]),
        ("Knights", [100, 60, 40, 20]),
        ("Peasants", [80, 40, 20, 1]),
    ] {
        let cases = [
            ("Obvious", obvious, "Located"),
            ("Obvious", obvious + 1, ""),
            ("Obscure", obscure, "Located"),
            ("Obscure", obscure + 1, ""),
            ("Hidden", locates, "Located"),
            ("Hidden", locates + 1, "Known"),
            ("Hidden", hidden, "Known"),
            ("Hidden", hidden + 1, ""),
        ];
        let cases: Vec<_> = cases.into_iter().filter(|&(_, roll, _)| roll <= 100).collect();
        let april = cases.iter().fold(exploring(troops, ""), |game, &(visibility, roll, _)| {
            let name = format!("{visibility} {roll}");
            game.feature(&name, &format!("Visibility={visibility}")).roll_for(
                "Search",
                &format!("0304 {name}"),
                roll,
            )
        });
        let april = april.play();
        for (visibility, roll, status) in cases {
            assert_eq!(
                april.knows(&format!("{visibility} {roll}")),
                status,
                "{troops}, {visibility}, {roll}"
            );
        }
    }
}

#[test]
fn x1_only_what_is_not_yet_located_is_searched_for_and_values_are_never_seen() {
    let april = exploring("Infantry", "")
        .feature("Cave", "Visibility=Hidden")
        .feature("Mill", "Visibility=Hidden")
        .give("Knowledge", "Hex=0304|Feature=Cave|Status=Known")
        .give("Knowledge", "Hex=0304|Feature=Mill|Status=Located")
        .roll("Search", 100)
        .play();
    assert_eq!(april.list("Log", "Roll=Search", "Subject"), ["0304 Cave"]);
    assert_eq!([april.knows("Cave"), april.knows("Mill")], ["Known", "Located"]);
    assert_eq!(april.get("Knowledge", "Feature=", "Status|Subsistence value|Resource value"), "Explored||");
    april.tells("comes home from hex 0304 (Plains), having found nothing new.");
}

#[test]
fn x2_each_temperament_disobeys_on_25_and_the_report_says_so() {
    for (temperament, ordered, turns, noticed) in [
        ("Rash", "passive", "aggressive", ["50%", "25%"]),
        ("Timid", "aggressive", "passive", ["25%", "50%"]),
        ("Sociable", "passive", "diplomatic", ["100%", "25%"]),
    ] {
        let game = exploring("Infantry", ordered).feature("Town", "Strength=5");
        let game = game.edit("Units", "", &format!("Leader=Kay|Temperament={temperament}"));
        let [disobeys, obeys] = [25, 26].map(|roll| game.clone().roll("Temperament", roll).play());
        assert_eq!([disobeys.targets("Noticed").concat(), obeys.targets("Noticed").concat()], noticed);
        disobeys.tells(&format!(
            "Kay of Scouts, being {}, disobeys: the party is {turns}, not {ordered}.",
            temperament.to_lowercase()
        ));
    }
    assert!(
        !exploring("Infantry", "").edit("Units", "", "Temperament=Steady").play().has_rolled("Temperament")
    );
}

#[test]
fn x3_each_cell_of_the_stance_table() {
    for (stance, attitude, parley, told, status) in [
        ("Passive", "Friendly", 1, "noticed at Town and breaks contact", "Located"),
        ("Passive", "Wary", 1, "noticed at Town and breaks contact", "Located"),
        ("Passive", "Hostile", 1, "flees and gets away", "Located"),
        ("Diplomatic", "Friendly", 100, "opens talks", "In contact"),
        ("Diplomatic", "Wary", 50, "opens talks", "In contact"),
        ("Diplomatic", "Wary", 51, "Nobody at Town will talk", "Located"),
        ("Diplomatic", "Hostile", 1, "flees and gets away", "Located"),
        ("Aggressive", "Friendly", 1, "observes", "Located"),
        ("Aggressive", "Wary", 1, "observes", "Located"),
        ("Aggressive", "Hostile", 1, "and attacks", "Cleared"),
    ] {
        let game = exploring("Infantry", stance).feature("Town", &format!("Attitude={attitude}|Strength=5"));
        let april = game.roll("Noticed", 1).roll("Escape", 1).roll("Parley", parley).play();
        april.tells(told);
        assert_eq!(april.knows("Town"), status, "{stance}, {attitude}");
    }
}

#[test]
fn x3_being_noticed_on_both_sides() {
    for (stance, roll, is_noticed) in [
        ("Passive", 25, true),
        ("Passive", 26, false),
        ("Diplomatic", 100, true),
        ("Aggressive", 50, true),
        ("Aggressive", 51, false),
    ] {
        let april = exploring("Infantry", stance).feature("Town", "Strength=5").roll("Noticed", roll).play();
        assert_eq!(!april.shown().contains("unnoticed"), is_noticed, "{stance}, {roll}");
    }
}

#[test]
fn x3_an_empty_or_unlocated_feature_notices_nobody() {
    let game = exploring("Infantry", "Diplomatic")
        .feature("Ruin", "")
        .feature("Glade", "Visibility=Hidden|Strength=9");
    assert!(!game.roll("Search", 50).play().has_rolled("Noticed"));
}

#[test]
fn x3_a_party_that_fails_to_escape_must_fight_defending() {
    for (troops, escapes, power) in [("Infantry", 70, 40), ("Cavalry", 90, 40), ("Peasants", 50, 10)] {
        let game =
            exploring(troops, "Diplomatic").feature("Den", "Attitude=Hostile|Strength=5").roll("Search", 1);
        let fights = |roll| game.clone().roll("Escape", roll).play().targets("Battle");
        assert_eq!(fights(escapes), NONE);
        assert_eq!(fights(escapes + 1), [format!("times power {power}")]);
    }
}

#[test]
fn x3_after_fleeing_or_losing_it_meets_nobody_else_but_brings_home_its_finds() {
    let met = |stance, ours| {
        let game = exploring("Infantry", stance)
            .feature("Den", "Attitude=Hostile|Strength=40")
            .feature("Town", "Strength=5");
        let april = game.roll("Noticed", 1).roll("Escape", 1).battle(ours, 7).play();
        assert_eq!(april.knows("Town"), "Located");
        april.targets("Noticed").len()
    };
    assert_eq!([met("Passive", 12), met("Aggressive", 2), met("Aggressive", 12)], [1, 1, 2]);
}

#[test]
fn x3_a_party_with_no_survivors_brings_home_nothing() {
    let april = exploring("Infantry", "Passive")
        .edit("Units", "", "Temperament=Rash")
        .feature("Den", "Attitude=Hostile|Strength=900")
        .rule("Loser's losses", "100%")
        .roll("Temperament", 1)
        .roll("Noticed", 1)
        .play();
    april.tells("nobody comes home");
    assert!(!april.shown().contains("Den") && !april.shown().contains("disobeys"), "{}", april.shown());
    assert_eq!(april.list("Knowledge", "", "Hex"), NONE);
}

#[test]
fn x4_the_loser_loses_half_rounded_up_and_the_winner_a_fifth_by_the_scores() {
    let fight = |men, ours, theirs| den(50).storm("Guard", men, "").battle(ours, theirs).play().sides();
    // Winning by 600 to 450 costs 100 × 20% × 450 ÷ 600 = 15 men. By 594 to 100 it costs 99 × 20% × 100 ÷ 594 = 3.3.
    assert_eq!(fight(100, 6, 9), "85 against 0");
    assert_eq!(fight(99, 6, 2), "96 against 0");
    assert_eq!(fight(99, 2, 12), "49 against 50");
}

#[test]
fn x4_a_tie_goes_to_the_defender_and_only_an_attack_clears() {
    assert_eq!(den(40).storm("Guard", 40, "").battle(7, 7).play().sides(), "20 against 40");
    let caught = exploring("Infantry", "Diplomatic")
        .feature("Den", "Attitude=Hostile|Strength=40")
        .roll("Escape", 100);
    assert_eq!(caught.battle(7, 7).play().sides(), "32 against 40");
}

#[test]
fn x4_scores_are_compared_unrounded() {
    // With a roll of 3, the 17 peasants at 0.25 each score 12.75, against the Den's 12.
    assert_eq!(den(6).storm("Mob", 17, "Type=Peasants").battle(3, 2).play().sides(), "14 against 0");
}

#[test]
fn x4_power_is_men_by_attack_changed_by_a_tenth_for_each_point() {
    let power = |game: Game, rest| game.storm("Guard", 20, rest).play().targets("Battle").concat();
    assert_eq!(power(den(1), "Type=Knights"), "times power 120");
    assert_eq!(power(den(1), "Type=Cavalry|Level=3|AC=1|HP=2|To-hit=-1"), "times power 112");
    assert_eq!(power(den(1), "AC=-11"), "times power 0");
    assert_eq!(power(den(1).give("Effects", "Effect=Attack|Amount=25"), ""), "times power 25");
}

#[test]
fn x4_if_both_score_0_nothing_happens() {
    let april = den(50).rule("Battle dice", "d2-2").storm("Guard", 20, "").play();
    assert_eq!(april.sides(), "20 against 50");
    april.tells("comes to nothing");
}

#[test]
fn x5_a_surveyor_costs_500_and_reports_both_values() {
    let april = Game::new()
        .land("0304", "Subsistence value=3|Resource value=0.25")
        .order("Survey", "Hex=0304")
        .play();
    assert_eq!(april.change("Gold", "Reason=Survey order"), -500);
    assert_eq!(april.get("Knowledge", "", "Status|Subsistence value|Resource value"), "Surveyed|3|0.25");
}

#[test]
fn x5_he_meets_a_threat_on_60_gets_home_on_80_and_is_never_refunded() {
    for (trouble, escape, hex, feature) in
        [(61, 100, "Surveyed", ""), (60, 80, "Explored", "Known"), (60, 81, "", "")]
    {
        let game = Game::new()
            .feature("Den", "Attitude=Hostile|Strength=5|Visibility=Hidden")
            .order("Survey", "Hex=0304");
        let april = game.roll("Surveyor trouble", trouble).roll("Surveyor escape", escape).play();
        assert_eq!([april.knows(""), april.knows("Den")], [hex, feature]);
        assert_eq!(april.change("Gold", ""), 200 - 500);
    }
}

/// Returns a game in which an honest explorer goes to 0304, where the threats have Strength 30 and 11.
fn hired() -> Game {
    Game::new()
        .feature("Den", "Attitude=Hostile|Strength=30|Visibility=Hidden")
        .feature("Nest", "Attitude=Hostile|Strength=11|Visibility=Obscure")
        .feature("Town", "Strength=5")
        .order("Hire explorer", "Hex=0304")
        .roll("Charlatan", 11)
}

#[test]
fn x6_an_explorer_costs_2000_locates_everything_and_clears_the_weakest_threat_on_25() {
    for (roll, nest, sides) in
        [(25, "Cleared", " against 30 and 0 and 5"), (26, "Located", " against 30 and 11 and 5")]
    {
        let april = hired().roll("Explorer lost", 100).roll("Explorer clears", roll).play();
        assert_eq!(april.change("Gold", "Reason=Hire explorer order"), -2_000);
        assert_eq!(
            ["", "Den", "Nest", "Town"].map(|name| april.knows(name)),
            ["Surveyed", "Located", nest, "Located"]
        );
        assert_eq!(april.sides(), sides);
    }
}

#[test]
fn x6_he_is_lost_on_1_per_2_strength_up_to_75() {
    let knows = |roll| hired().roll("Explorer lost", roll).play().knows("");
    assert_eq!([knows(20), knows(21)], ["", "Surveyed"]);
    assert_eq!(
        hired().edit("Features", "Feature=Den", "Strength=900").play().targets("Explorer lost"),
        ["75%"]
    );
    assert!(!hired().without("Features").play().has_rolled("Explorer lost"));
}

#[test]
fn x6_on_10_a_charlatan_reports_fresh_values_and_no_features_in_honest_words() {
    let false_report =
        hired().edit("Dice", "", "Result=10").roll("False subsistence", 10).roll("False resource", 1).play();
    assert_eq!(
        false_report.get("Knowledge", "", "Status|Subsistence value|Resource value"),
        "Surveyed|4|0.25"
    );
    assert_eq!(false_report.hex("0304", "Subsistence value|Resource value"), "2|1");
    let honest = hired().without("Features").land("0304", "Subsistence value=4|Resource value=0.25").play();
    assert_eq!(false_report.shown(), honest.shown());
}

#[test]
fn x7_only_a_located_feature_or_the_realms_own_rebels_can_be_attacked() {
    let refusals = |game: Game| game.storm("Guard", 20, "").play().refusals();
    let unknown = ["NotLocated { hex: 0304, typed: \"Den\", near: None }"];
    assert_eq!(refusals(den(5).edit("Knowledge", "", "Status=Known")), unknown);
    assert_eq!(refusals(den(5).without("Knowledge")), unknown);
    assert_eq!(refusals(Game::new()), unknown);
    assert_eq!(refusals(den(5).without("Knowledge").own("0304", "")), NONE);
    let theirs = Game::new().brill("0304").land("0304", "Morale=Rebellious").troops("Guard", 20, "");
    let refusals =
        |war| theirs.clone().rule("War", war).order("Attack", "Hex=0304|Unit=Guard").play().refusals();
    assert_eq!(["yes", "no"].map(refusals), [["AnothersHex(0304)"], ["NoRebels(0304)"]]);
}

#[test]
fn x7_units_fight_as_one_with_the_buildings_near_and_share_losses_by_men() {
    let april = den(900)
        .own("0302", "")
        .add("Buildings", "Hex=0303|Type=Fort")
        .add("Buildings", "Hex=0303|Type=Keep|Months left=3")
        .add("Buildings", "Hex=0302|Type=Siege works")
        .storm("Foot", 30, "")
        .storm("Horse", 11, "Type=Cavalry")
        .battle(7, 7)
        .play();
    assert_eq!(april.targets("Battle"), [format!("times power {}", 30 + 44 + 30)]);
    // Of the 41 men, 21 fall, which the two units share as 15.4 and 5.6.
    assert_eq!(april.sides(), "15 and 5 against 900");
}

#[test]
fn x7_rebels_have_a_fifth_of_their_families_and_their_walls_and_take_no_losses() {
    let game = Game::new()
        .own("0304", "Families=200|Morale=Rebellious")
        .add("Buildings", "Hex=0304|Type=Palisade|HP=4")
        .troops("Guard", 53, "")
        .order("Attack", "Hex=0304|Unit=Guard");
    let [won, lost] = [7, 6].map(|ours| game.clone().battle(ours, 7).play());
    assert_eq!(won.targets("Enemy battle"), ["times power 52.5"]);
    assert_eq!(
        [won, lost].map(|april| april.hex("0304", "Morale|Families")),
        ["Unstable|200", "Rebellious|200"]
    );
}

#[test]
fn x7_a_levy_whose_hex_rebels_first_never_sets_out() {
    let game = den(1)
        .own("0302", "Families=50")
        .give("Events", "Event=Rising|Hex=0302|Outcome=Bad|If bad=become rebellious");
    let april = game.storm("Fyrd", 50, "Type=Peasants|Duty=Levy|Home=0302").play();
    april.tells("Fyrd has gone home, and never sets out for hex 0304.");
    assert!(!april.has_rolled("Battle"));
}

#[test]
fn x8_a_threat_can_be_cleared_and_its_hex_surveyed_in_one_month() {
    let game = den(5).order("Survey", "Hex=0304").order("Hire explorer", "Hex=0304").troops("Scouts", 10, "");
    let april = game
        .order("Explore", "Hex=0304|Unit=Scouts")
        .storm("Guard", 90, "")
        .roll("Surveyor trouble", 1)
        .play();
    let log = april.log();
    let places = ["wins the fight", "comes home", "The explorer reports", "The surveyor reports"];
    assert!(places.map(|words| log.find(words).expect(words)).is_sorted(), "{log}");
}

#[test]
fn x7_a_threat_that_has_come_back_in_plain_view_at_home_can_be_attacked_again() {
    let game = Game::new().troops("Guard", 50, "").feature("Orcs", "Hex=0303|Attitude=Hostile|Strength=1");
    let game = game.give("Knowledge", "Hex=0303|Feature=Orcs|Status=Cleared");
    let april = game.order("Attack", "Hex=0303|Unit=Guard|Detail=Orcs").play();
    assert_eq!(april.get("Features", "Feature=Orcs", "Strength"), "0");
}

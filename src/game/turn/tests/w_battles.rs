//! Tests battles (W8 to W12), beyond the numbered cases.

use super::game::{Game, NONE};
use super::w_cases::assault;

/// Returns a game in which 100 of Avalon's men march into 0505, where Brill has no troops.
fn invasion() -> Game {
    Game::strip().army("A", 100, "0504", "").march("A", "0505", "")
}

#[test]
fn w8_only_unbeaten_units_with_no_march_help_next_door_and_only_in_friendly_land() {
    let helper = || invasion().army("B", 100, "0506", "");
    assert_eq!(helper().play().damage(), ["25", "25"]);
    assert_eq!(helper().march("B", "0507", "").play().battles(), NONE);
    assert_eq!(helper().land("0505", "Realm=").play().battles(), NONE);
    assert_eq!(helper().land("0506", "Realm=").play().battles(), NONE);
    // A beaten helper stays where it is and helps no more. Its damage is 125 - 80.
    let april = invasion().army("B", 80, "0506", "").play();
    assert_eq!((april.battles().len(), april.state_of("B")), (1, "35/23 at 0506".into()));
}

#[test]
fn w8_an_ally_helps_but_its_levies_dont() {
    let game = |rest| {
        invasion()
            .add("Realms", "Realm=Cawdor|Capital=0404|Gold=9000")
            .holding("Cawdor", "0404")
            .allied("Brill", "Cawdor")
            .army("C", 100, "0404", rest)
    };
    assert_eq!(game("").play().states(["A", "C"]), ["75/13 at 0504", "75/13 at 0404"]);
    assert_eq!(game("Duty=Levy|Home=0404").play().battles(), NONE);
}

#[test]
fn w8_a_helpers_losses_add_up_as_far_as_it_has_men() {
    let pincer = |men| {
        let game = Game::plain()
            .holding("Brill", "0403 0404 0405")
            .holding("Avalon", "0402 0406")
            .army("B", 100, "0404", "");
        let game = game.army("A", men, "0402", "").army("A2", men, "0406", "");
        game.march("A", "0403", "").march("A2", "0405", "").play().state_of("B")
    };
    // Against 100 a side, Brill takes 25 twice. Against 140 it takes 75 twice, but the second finds only 25 men.
    assert_eq!([pincer(100), pincer(140)], ["50/26 at 0404", "0/51 at 0404"]);
}

#[test]
fn w8_a_building_that_is_unfinished_or_that_the_gold_wont_cover_doesnt_fight() {
    let fort = |rest: &str| invasion().add("Buildings", &format!("Hex=0505|Type=Castle|{rest}"));
    assert_eq!([fort("").play().battles().len(), fort("Months left=1").play().battles().len()], [1, 0]);
    // The Castle's upkeep is 800, and the month's tax is 700.
    let with_gold = |gold| fort("").edit("Realms", "Realm=Brill", gold).play().battles().len();
    assert_eq!(["Gold=100", "Gold=99"].map(with_gold), [1, 0]);
}

#[test]
fn w9_the_best_leaders_traits_effects_and_fortune_all_tell() {
    let damage = |game: Game| game.play().damage();
    let led = |rest| assault(99).army("A2", 1, "0504", rest).conquer("A2", "0505");
    // Thew gives Attack 110 and Defence 90, and Shrewd gives Attack 90 and Defence 100.
    assert_eq!([damage(led("Thew=4")), damage(led("Shrewd=2"))], [["47.5", "22.5"], ["37.5", "5"]]);
    assert_eq!(damage(led("Thew=-4")), ["47.5", "2.5"]);
    // Level 4 gives a power of 130, less a tenth, which is the same as case 3.
    assert_eq!(damage(assault(100).edit("Units", "Unit=A", "Level=4")), ["20.5", "36.25"]);
    assert_eq!(damage(assault(100).give("Effects", "Effect=Attack|Amount=50")), ["47.5", "47.5"]);
    // A Fortune roll of 12 is five over the mean, which gives Attack 115.
    assert_eq!(
        damage(assault(100).add("Dice", "Roll=Fortune|Realm=Avalon|Subject=0505 step 1|Result=12")),
        ["47.5", "27.5"]
    );
    // On a d6 the mean is 3.5, so a 6 adds 12.5% to both sides.
    assert_eq!(damage(assault(100).rule("Battle dice", "d6").edit("Dice", "", "Result=6")), ["60", "15"]);
}

#[test]
fn w9_foot_that_has_bled_fights_the_worse_for_it_and_horse_doesnt() {
    let second_battle = |kind| {
        let game = Game::strip().edit("Troop types", "Type=Cavalry", "Attack=1").army("A", 130, "0504", kind);
        let game = game
            .army("B", 100, "0505", "")
            .march("B", "0505", "Detail=Sack")
            .army("B2", 40, "0506", "")
            .march("B2", "0506", "Detail=Sack");
        game.march("A", "0506", "").play().damage()[2..4].to_vec()
    };
    // In 0506 Brill's 63 and 40 men are dug in and have bled, and count as 103. Avalon's 109 men count as 87.2,
    // or as 98.1 if they are Cavalry.
    assert_eq!([second_battle(""), second_battle("Type=Cavalry")], [["41.55", "6"], ["30.65", "19.62"]]);
}

/// Returns the men and wounded of Brill's units after they take 36.25, as in case 3. Their Defence adds up to 100.
fn losses(game: Game, units: &[(&str, i64, &str)]) -> Vec<String> {
    let game = units.iter().fold(game.army("A", 130, "0504", ""), |game, (unit, men, kind)| {
        game.army(unit, *men, "0505", &format!("Type={kind}"))
    });
    game.march("A", "0505", "").play().list("Units", "Realm=Brill", "Men|Wounded")
}

#[test]
fn w11_the_type_with_the_lowest_loss_order_pays_most_and_units_of_one_type_pay_in_name_order() {
    let mixed = [("B1", 60, "Infantry"), ("B2", 10, "Archers")];
    // The damage is paid in three passes. Infantry pay 75%, or 27.19, and Archers 25%, or 9.06 at 4 a man.
    assert_eq!(losses(Game::strip(), &mixed), ["32|15", "7|2"]);
    let mut turned = Game::strip().edit("Troop types", "", "");
    turned.sheets.get_mut("Troop types").unwrap().reverse();
    assert_eq!(losses(turned, &mixed), ["32|15", "7|2"]);
    for archers_first in
        [("Type=Archers", "Loss order=0"), ("Type=Infantry", "Loss order="), ("", "Loss order=")]
    {
        let game = Game::strip().edit("Troop types", archers_first.0, archers_first.1);
        assert_eq!(losses(game, &mixed), ["50|6", "3|4"]);
    }
    // Of the type's 36 fallen, 18 are dead: 2 of the first unit's 5, which is then taken, and 16 of the next's 31.
    assert_eq!(losses(Game::strip(), &[("B2", 95, "Infantry"), ("B1", 5, "Infantry")]), ["63|16"]);
}

#[test]
fn w11_the_wounded_are_paid_dont_fight_and_heal_only_after_a_quiet_month_among_friends() {
    let april = assault(100).edit("Units", "Unit=A", "Wounded=30").play();
    assert_eq!(
        (april.state_of("A"), april.booked("Avalon", "Gold", "Upkeep")),
        ("52/55 at 0504".into(), -107 * 8)
    );
    let after = |from, to| {
        Game::plain()
            .holding("Avalon", "0102")
            .army("A", 10, from, "Wounded=5")
            .march("A", to, "")
            .play()
            .state_of("A")
    };
    assert_eq!(
        [after("0101", "0102"), after("0201", "0101"), after("0101", "0201")],
        ["15 at 0102", "10/5 at 0101", "10/5 at 0201"]
    );
    let disbanded =
        |rest| Game::plain().army("A", 10, "0102", "Wounded=5").order("Disband", rest).play().state_of("A");
    assert_eq!(["Unit=A", "Unit=A|Amount=10"].map(disbanded), ["gone", "0/5 at 0102"]);
}

#[test]
fn w12_a_retreat_seeks_friendly_land_then_the_capital_and_never_enters_neutral_land() {
    let retreat = |game: Game| {
        game.army("A", 100, "0403", "Ministry=9")
            .army("B", 100, "0404", "")
            .march("A", "0404", "")
            .play()
            .state_of("A")
    };
    // 0304 and 0403 are both 4 from the capital.
    assert_eq!(retreat(Game::plain()), "52/25 at 0304");
    assert_eq!(retreat(Game::plain().holding("Cawdor", "0304")), "52/25 at 0403");
    assert_eq!(retreat(Game::plain().holding("Cawdor", "0405").allied("Avalon", "Cawdor")), "52/25 at 0405");
}

#[test]
fn each_side_is_told_of_a_battle_and_only_the_referee_has_the_enemys_sums() {
    let april = assault(130).edit("Units", "Unit=B", "Unit=B secret|Leader=Mordred").play();
    april.tells("Avalon wins a battle in hex 0505 against Brill (a Company of Infantry)");
    april.tells("Attack 117 (men 130, against an enemy dug in -10%)");
    for secret in ["110", "36.25", "B secret", "Mordred", "63"] {
        assert!(
            !april.list("Log", "Realm=Avalon|Phase=War|Secret=", "What happened").concat().contains(secret),
            "{secret}"
        );
    }
    assert!(april.get("Log", "Kind=Battle|Secret=yes", "What happened").contains("Avalon deals Brill 36.25"));
    assert_eq!(april.list("Log", "Realm=Brill|Kind=Defeat", "Hex"), ["0505"]);
    let chronicle = april.list("Chronicle", "", "Kind|What happened|Public");
    assert_eq!(
        chronicle,
        ["Battle|Avalon beats Brill in hex 0505.|", "Conquest|Avalon takes hex 0505 from Brill.|"]
    );
}

//! Tests the numbered cases of docs/rules.md. Each result is worked out from the rules, not from the program.
//!
//! A side deals its Attack, less the enemy's Defence, plus a quarter of its own Defence. For Infantry that is 1.25
//! times its men less the enemy's men, after each side's percentage modifiers.

use super::game::{Game, NONE};

/// Returns a game in which `men` of Avalon's Infantry go to conquer 0505, where Brill has 100.
pub fn assault(men: i64) -> Game {
    Game::strip().army("A", men, "0504", "").army("B", 100, "0505", "").conquer("A", "0505")
}

#[test]
fn case_01_the_authors_own() {
    let game = Game::strip().land("0505", "Realm=|Families=");
    let game = game.army("A", 10, "0504", "Type=Cavalry").army("B", 10, "0506", "Type=Archers");
    let april = game.march("A", "0505", "").march("B", "0505", "").play();
    assert_eq!(april.damage(), ["5", "2.5"]);
    assert_eq!(april.states(["A", "B"]), ["5/3 at 0504", "9/1 at 0505"]);
}

#[test]
fn case_02_equal_numbers_fail_against_men_dug_in() {
    let april = assault(100).play();
    assert_eq!(april.damage(), ["47.5", "2.5"]);
    assert_eq!(april.states(["A", "B"]), ["52/25 at 0504", "97/2 at 0505"]);
    assert_eq!(april.hex("0505", "Realm"), "Brill");
}

#[test]
fn case_03_three_tenths_more_take_the_hex() {
    let april = assault(130).play();
    assert_eq!(april.damage(), ["20.5", "36.25"]);
    assert_eq!(april.states(["A", "B"]), ["109/11 at 0505", "63/19 at 0506"]);
    assert_eq!(april.hex("0505", "Realm|Morale|Unstable for"), "Avalon|Unstable|24");
    assert_eq!(april.play().states(["A", "B"]), ["120 at 0505", "82 at 0506"]);
}

#[test]
fn case_04_a_walled_capital_falls() {
    let game = Game::strip().edit("Realms", "Realm=Brill", "Capital=0505").army("A", 240, "0504", "");
    let game = ["Watchtower", "Palisade", "Stone tower"]
        .iter()
        .fold(game, |game, kind| game.add("Buildings", &format!("Hex=0505|Type={kind}")));
    let april =
        game.army("B", 80, "", "").army("B horse", 10, "", "Type=Cavalry").conquer("A", "0505").play();
    assert_eq!(april.damage(), ["0", "80.8"]);
    // The invaders bear a tenth of a Defence of 189.2 all the same: 18 fall, and one is partly hit.
    assert_eq!(april.states(["A", "B", "B horse"]), ["221/10 at 0505", "47/17 at 0506", "gone"]);
    assert_eq!(april.get("Realms", "Realm=Brill", "Capital"), "0507");
    assert_eq!(["Avalon", "Brill"].map(|realm| april.booked(realm, "Gold", "Plunder")), [500, -500]);
}

#[test]
fn case_05_swapping_hexes() {
    let swap = |men| {
        let game = Game::strip().army("A", 100, "0504", "").army("B", men, "0505", "");
        game.march("A", "0505", "").march("B", "0504", "").play().states(["A", "B"])
    };
    // The weaker side waits, and so is dug in. Avalon's 90 against Brill's 66 deals 46.5, and bears only a tenth of 66.
    assert_eq!(swap(60), ["93/4 at 0505", "13/24 at 0506"]);
    // Of two equal sides, the one in the lower hex waits, which is case 2 the other way round. It then marches on,
    // and with both sides bled it has 87.3 against 46.8. That deals 62.3, which is more than the 52 men left.
    // As an invader it bears 4.68, which kills 2 more and wounds 3.
    assert_eq!(swap(100), ["92/5 at 0505", "gone"]);
}

/// Returns a game in which Avalon, Brill and Cawdor are all at war with each other.
fn feud() -> Game {
    Game::plain().wishing("Brill", "War", "Cawdor").wishing("Cawdor", "War", "Avalon")
}

#[test]
fn case_06_three_in_a_ring() {
    let game = feud().army("A", 90, "0404", "Ministry=9").army("B", 50, "0505", "Ministry=9");
    let game = game.army("C", 10, "0405", "Ministry=9");
    let april = game.march("A", "0505", "").march("B", "0405", "").march("C", "0404", "").play();
    assert_eq!(april.battles(), NONE);
    assert_eq!(april.states(["A", "B", "C"]), ["90 at 0505", "50 at 0405", "10 at 0404"]);
}

/// Plays a month in which all three realms march into 0404, each from its own land beside that hex.
fn meeting(game: Game, men: [i64; 3]) -> Game {
    let sides = [("Avalon", "0403"), ("Brill", "0505"), ("Cawdor", "0305")].into_iter().zip(men);
    let game = sides.fold(game, |game, ((realm, hex), men)| {
        game.holding(realm, hex).army(&realm[..1], men, hex, "").march(&realm[..1], "0404", "")
    });
    game.play()
}

#[test]
fn case_07_three_mutual_enemies() {
    // Each side divides between its two enemies: 100 into 60 and 40, 60 into 300/7 and 120/7, and 40 into 25 and 15.
    // Brill takes 75 - 300/7 and 18.75 - 120/7. Cawdor takes 50 - 25 and 150/7 - 15.
    let april = meeting(feud(), [100, 60, 40]);
    assert_eq!(april.damage(), ["0", "33.75", "31.42"]);
    assert_eq!(april.states(["A", "B", "C"]), ["100 at 0404", "26/18 at 0505", "8/17 at 0305"]);
}

#[test]
fn case_08_two_allies_against_one() {
    // Avalon's 100 men divide into 50 and 50. Each half deals 62.5 - 60, and takes 75 - 50.
    let april = meeting(Game::plain().allied("Brill", "Cawdor"), [100, 60, 60]);
    assert_eq!(april.damage(), ["50", "2.5", "2.5"]);
    assert_eq!(april.states(["A", "B", "C"]), ["50/25 at 0403", "57/2 at 0404", "57/2 at 0404"]);
}

#[test]
fn case_09_an_ally_of_both_sides() {
    let april = meeting(Game::plain().allied("Avalon", "Cawdor").allied("Brill", "Cawdor"), [100, 80, 500]);
    assert_eq!(april.damage(), ["0", "45"]);
    assert_eq!(april.states(["A", "B", "C"]), ["100 at 0404", "35/23 at 0505", "500 at 0404"]);
    // The land of their common ally wins the tie for neither side. Each takes 25, and both fall back.
    let game = Game::plain().allied("Avalon", "Cawdor").allied("Brill", "Cawdor").holding("Cawdor", "0404");
    assert_eq!(meeting(game, [100, 100, 500]).states(["A", "B"]), ["75/13 at 0403", "75/13 at 0505"]);
}

#[test]
fn case_10_a_feint() {
    let game = Game::plain().holding("Brill", "0403 0404 0405").holding("Avalon", "0402 0406");
    let game = game.army("B", 100, "0404", "").army("A feint", 10, "0402", "").army("A", 100, "0406", "");
    let april = game.march("A feint", "0403", "").conquer("A", "0405").play();
    // Brill's 100 men fight in full in both battles. In 0405 each side takes 25, and the owner wins the tie.
    assert_eq!(april.damage(), ["115", "0", "25", "25"]);
    assert_eq!(april.states(["A feint", "A", "B"]), ["gone", "75/13 at 0406", "75/13 at 0404"]);
}

#[test]
fn case_11_six_lone_horsemen() {
    let raids = [
        ("0402", "0403"),
        ("0503", "0504"),
        ("0605", "0505"),
        ("0406", "0405"),
        ("0205", "0305"),
        ("0203", "0304"),
    ];
    let game = raids.iter().fold(Game::plain().holding("Brill", "0404"), |game, (from, to)| {
        let unit = format!("A{to}");
        game.holding("Avalon", from)
            .holding("Brill", to)
            .army(&unit, 1, from, "Type=Cavalry")
            .conquer(&unit, to)
    });
    let unopposed = game.play();
    let opposed = game.army("B", 100, "0404", "").play();
    assert_eq!(unopposed.setbacks(), ["TooFewMen"; 6]);
    assert_eq!(unopposed.booked("Brill", "Gold", "Tax"), 8 * 200);
    assert_eq!(opposed.list("Units", "", "Unit|Men|Wounded"), ["B|100|"]);
    assert_eq!(opposed.list("Hexes", "Realm=Brill", "Hex").len(), 8);
}

fn against(building: &str, men: i64) -> Game {
    let game = Game::strip().add("Buildings", &format!("Hex=0505|Type={building}|HP=14"));
    game.army("A", men, "0504", "").conquer("A", "0505").play()
}

#[test]
fn case_12_an_empty_fort() {
    // A Fort has Attack 30 and Defence 65, and nobody in it to be dug in. It deals 46.25 less the attacker's men.
    let [few, many] = [40, 100].map(|men| against("Fort", men));
    assert_eq!((few.damage(), few.state_of("A")), (vec!["6.25".into(), "0".into()], "33/4 at 0504".into()));
    assert_eq!(many.damage(), ["0", "60"]);
    assert_eq!([many.hex("0505", "Realm"), many.get("Buildings", "", "Type|HP")], ["Avalon", "Fort|14"]);
}

#[test]
fn case_13_a_hex_with_only_a_granary() {
    let [too_few, enough] = [19, 20].map(|men| against("Granary", men));
    assert_eq!([too_few.battles(), enough.battles()], [NONE; 2]);
    assert_eq!([too_few.hex("0505", "Realm"), enough.hex("0505", "Realm")], ["Brill", "Avalon"]);
}

#[test]
fn case_14_retreat_into_a_hex_just_entered() {
    let behind = |men| {
        assault(100).land("0404", "Terrain=Plains").army("B2", men, "0404", "").march("B2", "0504", "").play()
    };
    // Avalon has 52 men left, of strength 104. With a strength of 120 behind them, they take the next best way.
    assert_eq!(behind(60).states(["A", "B2"]), ["52/25 at 0404", "60 at 0504"]);
    // With a strength of 100 behind them, they go home and fight again at 46.8, taking 15.7 and dealing 8.5.
    let april = behind(50);
    assert_eq!(april.battles(), ["0505 step 1", "0504 step 2"]);
    assert_eq!(april.states(["A", "B2"]), ["36/34 at 0503", "41/5 at 0504"]);
}

#[test]
fn case_15_two_retreats_into_one_hex() {
    let game = Game::strip().land("0505", "Realm=").holding("Avalon", "0506").holding("Brill", "0504");
    let game = game.army("A home", 100, "0506", "").army("B home", 100, "0504", "");
    // Each raid is case 2. The 52 men left on each side then meet at 46.8, take 11.7 each, and are both beaten.
    let game = game
        .land("0503", "Terrain=Sea")
        .land("0507", "Terrain=Sea")
        .army("A", 100, "0505", "")
        .army("B", 100, "0505", "");
    let april = game.march("A", "0504", "").march("B", "0506", "").play();
    assert_eq!(april.battles(), ["0504 step 1", "0506 step 1", "0505 step 2"]);
    assert_eq!(april.states(["A", "B"]), ["40/32 at 0506", "40/32 at 0504"]);
}

#[test]
fn case_16_nowhere_to_retreat() {
    let april = assault(130).land("0506", "Terrain=Sea|Realm=").army("A2", 64, "0504", "").play();
    assert_eq!(april.states(["A", "B"]), ["109/11 at 0505", "gone"]);
    april.tells("82 men taken");
    // An enemy with 63 men is not stronger than Brill's own 63, so Brill falls back on it and is beaten again.
    assert_eq!(
        assault(130).land("0506", "Terrain=Sea|Realm=").army("A2", 63, "0504", "").play().battles()[1],
        "0504 step 2"
    );
}

#[test]
fn case_17_two_conquerors() {
    let winner = |men| {
        let game = Game::plain().wishing("Cawdor", "War", "Brill").holding("Brill", "0404");
        let game = game.holding("Avalon", "0403").army("A", 15, "0403", "").conquer("A", "0404");
        game.holding("Cawdor", "0405")
            .army("C", men, "0405", "")
            .conquer("C", "0404")
            .play()
            .hex("0404", "Realm")
    };
    // Neither conqueror could hold the hex alone.
    assert_eq!([4, 15, 16].map(winner), ["Brill", "Avalon", "Cawdor"]);
}

#[test]
fn case_18_two_realms_take_each_others_capitals() {
    let game = Game::plain()
        .holding("Avalon", "0403 0504")
        .avalon("Capital=0403|Gold=4000")
        .land("0504", "Families=120");
    let game = game.holding("Brill", "0404 0304").edit("Realms", "Realm=Brill", "Capital=0404|Gold=2000");
    let april = game
        .army("A", 50, "0504", "")
        .army("B", 50, "0304", "")
        .conquer("A", "0404")
        .conquer("B", "0403")
        .play();
    assert_eq!([april.hex("0403", "Realm"), april.hex("0404", "Realm")], ["Brill", "Avalon"]);
    assert_eq!(april.list("Realms", "", "Capital"), ["0504", "0304", "0107"]);
    assert_eq!(
        ["Avalon", "Brill"].map(|realm| april.booked(realm, "Gold", "Plunder")),
        [500 - 1000, 1000 - 500]
    );
}

/// Sends Avalon's troops to conquer both of Brill's hexes.
pub fn ruin(game: Game) -> Game {
    let game = game.holding("Brill", "0706").holding("Avalon", "0606").army("B", 10, "0705", "Home=0707");
    game.army("A", 50, "0606", "").army("A2", 50, "0606", "").conquer("A", "0706").conquer("A2", "0707")
}

#[test]
fn case_19_all_of_a_realms_hexes_at_once() {
    let april = ruin(Game::plain()).play();
    assert_eq!(
        (april.list("Hexes", "Realm=Brill", "Hex"), april.setbacks()),
        (vec!["0707".into()], vec!["LastHex".into()])
    );
    assert_eq!([april.booked("Brill", "Gold", "Plunder"), april.booked("Brill", "Gold", "Tax")], [0, 0]);
    let april = ruin(Game::plain().rule("Last hex is safe", "no")).play();
    assert_eq!(
        (april.list("Hexes", "Realm=Brill", "Hex").len(), april.get("Realms", "Realm=Brill", "Capital")),
        (0, "".into())
    );
    // With no land to be supplied from, a quarter of the men desert every month.
    assert_eq!([april.state_of("B"), april.play().state_of("B")], ["7 at 0705", "5 at 0705"]);
}

#[test]
fn case_20_peace_or_an_alliances_end_with_troops_abroad() {
    for (game, wish) in
        [(Game::strip(), "War"), (Game::strip().at_peace().allied("Avalon", "Brill"), "Alliance")]
    {
        let game = game.avalon("Subsistence=500").army("A", 50, "0507", "");
        let april = game.order("Declare", "Detail=peace with Brill").play();
        assert_eq!(april.booked("Brill", "Gold", "Tax"), if wish == "War" { 400 } else { 700 });
        // Avalon's troops are no longer in anyone's way, and can walk out of Brill but not back in.
        let may = april.army("B", 50, "0506", "").march("A", "0506", "Detail=Conquer via 0504").play();
        assert_eq!((may.battles().len(), may.booked("Brill", "Gold", "Tax")), (0, 700));
        assert_eq!(may.state_of("A"), "50 at 0504");
        assert_eq!(may.march("A", "0506", "").play().refusals(), [r#"Barred(Border(0505, "Brill"))"#]);
    }
}

#[test]
fn case_21_a_rebellion_under_an_army() {
    let game = Game::strip().add("Buildings", "Hex=0505|Type=Fort").army("B", 100, "0505", "");
    let game = game.army("B levy", 40, "0505", "Type=Peasants|Duty=Levy|Home=0505");
    let game = game.order("Ruling", "Realm=Brill|Hex=0505|Detail=become rebellious");
    assert_eq!(game.play().states(["B", "B levy"]), ["100 at 0505", "gone"]);
    // The levy and the fort belong to the rebels, who take no part, so the battle is case 3.
    let april = game.army("A", 130, "0504", "").conquer("A", "0505").play();
    assert_eq!(april.states(["A", "B"]), ["109/11 at 0505", "63/19 at 0506"]);
    assert_eq!(april.hex("0505", "Realm|Morale|Unstable for"), "Avalon|Unstable|24");
}

#[test]
fn case_22_a_conquered_hex_with_an_event_a_project_a_levy_and_a_standing_order() {
    let game = Game::strip()
        .add("Events", "Realm=Brill|Event=flood|Hex=0505|Outcome=Wait")
        .add("Buildings", "Hex=0505|Type=Keep|Months left=4")
        .army("B levy", 40, "0507", "Type=Peasants|Duty=Levy|Home=0505")
        .army("B", 10, "0507", "Home=0505")
        .order("Assign", "Realm=Brill|Hex=0505|Amount=30|Repeat=yes");
    let april = game.army("A", 20, "0504", "").conquer("A", "0505").play();
    assert_eq!(april.hex("0505", "Realm|Families|Resource workers"), "Avalon|100|30");
    assert_eq!(april.get("Buildings", "Hex=0505", "Months left"), "3");
    assert_eq!(["Events", "Orders"].map(|sheet| april.rows(sheet, "").count()), [0, 0]);
    assert_eq!(april.list("Units", "Realm=Brill", "Unit|Home"), ["B|0507"]);
    assert_eq!(april.faults(), NONE);
}

//! Tests that no number is a constant in the engine: each one is obeyed when the referee changes it.

use super::game::Game;
use crate::tables::schema::tables::RULE_SETTINGS;

/// One setting's test: its name, another value for it, a function that plays a month which the setting affects,
/// and that function's results at the default and at the other value.
type Case = (&'static str, &'static str, fn(Game) -> String, &'static str, &'static str);

fn bought(game: Game, goods: &str, quantity: &str, rest: &str) -> Game {
    game.company().buy(goods, quantity, rest).play()
}

fn manifest(game: Game, goods: &str, quantity: &str, rest: &str, column: &str) -> String {
    bought(game, goods, quantity, rest).get("Manifest", "", column)
}

fn change(game: Game, stock: &str, reason: &str) -> String {
    game.play().change(stock, &format!("Reason={reason}")).to_string()
}

fn target(game: Game, roll: &str) -> String {
    game.play().targets(roll).concat()
}

fn refused(game: Game) -> String {
    game.play().refusals().len().to_string()
}

fn capital(game: Game, before: &str, column: &str) -> String {
    game.land("0303", before).play().hex("0303", column)
}

fn men(game: Game) -> String {
    game.play().get("Units", "", "Men")
}

fn claim(game: Game) -> Game {
    game.give("Knowledge", "Hex=0304|Status=Surveyed").order("Claim", "Hex=0304|Amount=30")
}

fn answer(game: Game) -> Game {
    game.give("Events", "Event=e|If bad=lose 9 gold")
        .troops("Guard", 10, "")
        .order("Resolve", "Detail=e|Amount=100|Unit=Guard")
}

/// Sends ten men to explore a hex with Wary locals.
fn explore(game: Game, stance: &str) -> Game {
    let game = game.troops("Scouts", 10, "").feature("Town", "Strength=5").roll("Noticed", 1);
    game.order("Explore", &format!("Hex=0304|Unit=Scouts|Detail={stance}"))
}

/// Sends an honest hireling to a hex with a threat of Strength 200.
fn hire(game: Game, order: &str) -> Game {
    let game = game.feature("Den", "Attitude=Hostile|Strength=200").order(order, "Hex=0304");
    game.roll("Surveyor trouble", 1).roll("Charlatan", 100).roll("Explorer lost", 100)
}

/// Sends 100 men of level 2 against 550 rebel families, so that each side has a power of 110.
fn retake(game: Game, ours: i64, theirs: i64) -> Game {
    let game = game.own("0304", "Families=550|Morale=Rebellious").troops("Guard", 100, "Level=2");
    game.order("Attack", "Hex=0304|Unit=Guard").battle(ours, theirs)
}

fn levy(game: Game, men: i64) -> Game {
    game.order("Levy", &format!("Hex=0303|Unit=Fyrd|Amount={men}"))
}

fn invest(game: Game) -> Game {
    game.avalon("Subsistence=50").order("Invest", "")
}

fn drill(game: Game) -> Game {
    game.give("Research", "Topic=Drill|Funded=1200")
}

/// Puts the capital in its sixth unfed month, with a Bad event as well.
fn famine(game: Game) -> Game {
    let game = game.land("0303", "Subsistence value=0|Morale=Unstable|Unfed months=5");
    game.give("Events", "Event=e|Outcome=Bad").avalon("Morale rating=1")
}

/// Marches 100 men on the capital of Brill, which has one other hex.
fn invade(game: Game, aim: &str) -> Game {
    let game =
        game.brill("0304").holding("Brill", "0305").wishing("Avalon", "War", "Brill").roll("Fortune", 7);
    game.army("A", 100, "0303", "").march("A", "0304", &format!("Detail={aim}"))
}

/// Returns the damage that the 100 invaders deal to 100 men who are dug in at Brill's capital.
fn dealt(game: Game, leader: &str) -> String {
    invade(game, "").edit("Units", "", leader).army("B", 100, "0304", "").play().damage().remove(1)
}

/// Has a ship bring 30 families to the capital, which has room for only 10 more.
fn crowded(game: Game) -> Game {
    bought(game.land("0303", "Families=740").own("0304", ""), "Settlers", "150", "")
}

fn settled(game: Game, hex: &str) -> Game {
    let game = game.give("Knowledge", &format!("Hex={hex}|Status=Surveyed")).company();
    game.gull(&format!("Hex={hex}")).buy("Settlers", "150", "").play()
}

fn exported(game: Game) -> String {
    let game = game.company().gull("Months back=1").buy("Food", "1", "");
    game.order("Export", "Amount=1000|Detail=Gull").play().get("Corporations", "", "Experience")
}

fn den(game: Game, strength: i64) -> Game {
    game.feature("Den", &format!("Attitude=Hostile|Strength={strength}"))
}

/// Returns the Renown of a realm with 100 families, one hex, a Mill at 300 gold, one topic and one cleared threat.
fn renown(game: Game) -> String {
    let game = game.avalon("Threats cleared=1").give("Research", "Topic=Drill|Status=Discovered");
    game.add("Buildings", "Hex=0303|Type=Mill").play().get("History", "", "Renown")
}

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("Units per person", "5", |g| manifest(g, "Food", "Company", "", "Amount"), "400", "500"),
    ("Brigade size", "3000", |g| manifest(g, "Settlers", "Brigade", "", "Amount"), "2000", "3000"),
    ("Mercenary level", "3", |g| manifest(g, "Mercenaries", "5", "Quality=Good", "Level"), "2", "4"),
    ("Slots per unit", "0.5", |g| manifest(g, "Food", "400", "", "Slots"), "400", "200"),
    ("Slots per person", "12", |g| manifest(g, "Settlers", "10", "", "Slots"), "100", "120"),
    ("Slots per animal", "45", |g| manifest(g, "Equipment", "2", "Item=Mule", "Slots"), "120", "90"),
    ("Pounds per slot", "10", |g| manifest(g, "Equipment", "8", "Item=Spear", "Slots"), "2", "4"),
    ("Kilograms in 20 pounds", "10", |g| manifest(g, "Equipment", "91", "Item=Ram|Price=1|Weight=10 kg", "Slots"), "100", "91"),
    ("Oversize lots", "Skip", |g| manifest(g, "Food", "200000", "", "Result"), "Bought", "Not attempted"),
    ("Food per subsistence", "25", |g| change(g.give("Stores", "Item=Food|Amount=400"), "Subsistence", "Cargo from Stores"), "20", "16"),
    ("Materials per resource", "50", |g| change(g.give("Stores", "Item=Materials|Amount=400"), "Resource", "Cargo from Stores"), "20", "8"),
    ("People per family", "4", |g| change(g.give("Stores", "Item=Settlers|Amount=100"), "Families", "Settlers"), "20", "25"),
    ("Months per size step", "2", |g| bought(g, "Food", "Brigade", "Quality=Good").get("Effects", "", "Months left"), "2", "5"),
    ("Expedition range", "1", |g| refused(g.order("Survey", "Hex=0305")), "0", "1"),
    ("Smallest party", "11", |g| refused(explore(g, "")), "0", "1"),
    ("Families to claim", "31", |g| refused(claim(g)), "0", "1"),
    ("Claim cost", "150", |g| change(claim(g), "Gold", "Claim order"), "-40", "-150"),
    ("Hexes per realm", "1", |g| refused(claim(g)), "0", "1"),
    ("Default difficulty", "15", |g| target(answer(g), "Event outcome"), "2 or more", "5 or more"),
    ("Answer bonus", "1", |g| target(answer(g), "Event outcome"), "2 or more", "5 or more"),
    ("Gold per point", "100", |g| target(answer(g), "Event outcome"), "2 or more", "3 or more"),
    ("Troops bonus", "0", |g| target(answer(g), "Event outcome"), "2 or more", "6 or more"),
    ("Neutral margin", "0", |g| change(answer(g).roll("Event outcome", 1), "Gold", "e"), "0", "-9"),
    ("Months before repeat", "9", |g| g.give("Past events", "Title=Flood|Months ago=9").play().list("Past events", "", "Months ago").concat(), "10", ""),
    ("Event chance", "45%", |g| target(g, "Event chance"), "30%", "45%"),
    ("Noticed when passive", "45%", |g| target(explore(g, "Passive"), "Noticed"), "25%", "45%"),
    ("Noticed when diplomatic", "45%", |g| target(explore(g, "Diplomatic"), "Noticed"), "100%", "45%"),
    ("Noticed when aggressive", "45%", |g| target(explore(g, "Aggressive"), "Noticed"), "50%", "45%"),
    ("Parley chance", "45%", |g| target(explore(g, "Diplomatic"), "Parley"), "50%", "45%"),
    ("Battle dice", "d20", |g| retake(g, 2, 2).play().get("Log", "Roll=Battle", "Dice"), "2d6 (entered)", "d20 (entered)"),
    ("Power per point", "25%", |g| target(retake(g, 2, 2), "Battle"), "times power 110", "times power 125"),
    ("Loser's losses", "30%", |g| men(retake(g, 2, 4)), "50", "70"),
    ("Winner's losses", "30%", |g| men(retake(g, 4, 2)), "90", "85"),
    ("Surveyor cost", "40", |g| change(hire(g, "Survey"), "Gold", "Survey order"), "-500", "-40"),
    ("Surveyor trouble", "45%", |g| target(hire(g, "Survey"), "Surveyor trouble"), "60%", "45%"),
    ("Surveyor escape", "45%", |g| target(hire(g, "Survey"), "Surveyor escape"), "80%", "45%"),
    ("Explorer cost", "40", |g| change(hire(g, "Hire explorer"), "Gold", "Hire explorer order"), "-2000", "-40"),
    ("Charlatan chance", "45%", |g| target(hire(g, "Hire explorer"), "Charlatan"), "10%", "45%"),
    ("Strength per danger point", "8", |g| target(hire(g, "Hire explorer"), "Explorer lost"), "75%", "25%"),
    ("Worst danger", "90%", |g| target(hire(g, "Hire explorer"), "Explorer lost"), "75%", "90%"),
    ("Explorer clears", "45%", |g| target(hire(g, "Hire explorer"), "Explorer clears"), "25%", "45%"),
    ("Rebel strength", "50%", |g| target(retake(g, 2, 2), "Enemy battle"), "times power 110", "times power 275"),
    ("War", "no", |g| refused(g.troops("Guard", 10, "").order("March", "Unit=Guard|Hex=0304")), "0", "1"),
    ("Months of warning", "3", |g| g.brill("0606").order("Declare", "Detail=war on Brill").play().get("Relations", "", "Wish|Months left"), "War|", "Peace|2"),
    ("Leader per point", "10%", |g| dealt(g, "Thew=2"), "12.5", "22.5"),
    ("Advantage", "5%", |g| dealt(g, ""), "2.5", "13.75"),
    ("Fortune per point", "1%", |g| dealt(g.add("Dice", "Roll=Fortune|Realm=Avalon|Result=9"), ""), "12.5", "4.5"),
    ("Automatic casualties", "50%", |g| dealt(g, ""), "2.5", "25"),
    ("Men to hold", "101%", |g| invade(g, "Conquer").play().hex("0304", "Realm"), "Avalon", "Brill"),
    ("Sack months", "0.5", |g| change(invade(g, "Sack"), "Gold", "Sack, in the war with Brill"), "600", "100"),
    ("Sack deaths", "33%", |g| invade(g, "Sack").play().booked("Brill", "Families", "Sack").to_string(), "-10", "-33"),
    ("Capital plunder", "1%", |g| change(invade(g, "Conquer"), "Gold", "Plunder, in the war with Brill"), "2500", "100"),
    ("Last hex is safe", "no", |g| invade(g, "Conquer").land("0305", "Realm=").play().hex("0304", "Realm"), "Brill", "Avalon"),
    ("Default ministry", "2", |g| men(g.troops("Guard", 8, "Hex=0306")), "8", "6"),
    ("Tax per family", "2.5", |g| change(g, "Gold", "Tax"), "200", "250"),
    ("Subsistence per family", "1.5", |g| change(g, "Subsistence", "Eaten from its own harvest"), "-100", "-150"),
    ("Starvation", "12%", |g| change(famine(g), "Families", "Starvation"), "-5", "-12"),
    ("Spoilage", "20%", |g| change(g, "Subsistence", "Spoilage"), "-10", "-20"),
    ("Levy per family", "0.5", |g| levy(g, 51).play().get("Units", "", "Duty"), "Levy", "Emergency levy"),
    ("Emergency levy per family", "3", |g| refused(levy(g, 300)), "1", "0"),
    ("Emergency levy penalty", "0.25", |g| change(levy(g, 200), "Subsistence", "Harvest"), "100", "175"),
    ("Desertion", "10%", |g| men(g.avalon("Gold=0").troops("Guard", 100, "")), "75", "90"),
    ("Defence needed", "50%", |g| target(g.troops("Guard", 10, ""), "Banditry"), "50%", "80%"),
    ("Discovery chance", "20%", |g| target(drill(g), "Discovery"), "25%", "40%"),
    ("Discovery per tenth", "3%", |g| target(drill(g), "Discovery"), "25%", "11%"),
    ("Investment cost", "50", |g| change(invest(g), "Subsistence", "Invest order"), "-35", "-50"),
    ("Investment dice", "d10+1", |g| invest(g).play().get("Log", "Roll=Investment", "Dice"), "2d6", "d10+1"),
    ("Growth die", "d4+1", |g| g.own("0304", "").play().get("Log", "Roll=Growth", "Dice"), "2d6", "2d4+2"),
    ("Families per hex", "120", |g| capital(g.ruling("", "gain 900 families"), "", "Families"), "750", "120"),
    ("Boon multiplier", "2.5", |g| change(g.order("Boon", "Hex=0303"), "Gold", "Tax"), "800", "500"),
    ("Months to loyalty", "6", |g| capital(g, "Morale=Stable|Good months=5", "Morale"), "Stable", "Loyal"),
    ("Name claimed hexes", "no", |g| claim(g).play().hex("0304", "Name").is_empty().to_string(), "false", "true"),
    ("Offer months", "5", |g| g.brill("0606").order("Offer", "Amount=1|Detail=gold to Brill for nothing").play().get("Offers", "", "Months left"), "2", "5"),
    ("Trade range", "3", |g| refused(g.brill("0307").order("Send", "Amount=1|Detail=resource to Brill")), "0", "1"),
    ("Safe levy months", "0", |g| capital(levy(g, 5), "Morale=Stable", "Morale"), "Stable", "Unstable"),
    ("Loyal patience", "0", |g| capital(g.ruling("", "grievance"), "", "Morale"), "Loyal", "Unstable"),
    ("Months to calm", "7", |g| capital(g.ruling("", "grievance"), "Morale=Stable", "Unstable for"), "3", "7"),
    ("Famine months", "7", |g| target(famine(g), "Rebellion"), "10%", ""),
    ("Famine unrest", "30%", |g| target(famine(g), "Rebellion"), "10%", "30%"),
    ("Bad event unrest", "12%", |g| target(famine(g), "Rebellion"), "10%", "17%"),
    ("Months after rebellion", "9", |g| retake(g, 4, 2).play().hex("0304", "Unstable for"), "24", "9"),
    ("Unrest per morale point", "2%", |g| target(famine(g), "Rebellion"), "10%", "13%"),
    ("Settlers spill over", "no", |g| crowded(g).hex("0304", "Families"), "20", "0"),
    ("Settlers pay for land", "no", |g| settled(g, "0305").change("Gold", "").to_string(), "60", "260"),
    ("Settler range", "3", |g| settled(g, "0306").hex("0306", "Realm"), "", "Avalon"),
    ("Resource per treasure", "25", exported, "80", "32"),
    ("Treasure lost", "50%", exported, "80", "50"),
    ("Claim cost rise", "100%", |g| change(claim(g.own("0302", "").own("0301", "")), "Gold", "Claim order"), "-684", "-800"),
    ("Most families to claim", "61", |g| refused(claim(g).edit("Orders", "", "Amount=61")), "1", "0"),
    ("Most points from gold", "5", |g| target(g.give("Events", "Event=e").order("Resolve", "Detail=e|Amount=900"), "Event outcome"), "5 or more", "3 or more"),
    ("Natural 1 is Bad", "no", |g| change(answer(g).roll("Event outcome", 1), "Gold", "e"), "-9", "0"),
    ("Families per stake", "700", |g| g.land("0303", "Families=2100").edit("Event tables", "", "Quiet=").roll("Event chance", 1).play().get("Events", "Title=Nothing", "Stakes"), "2", "3"),
    ("Stakes raise prices", "no", |g| target(g.give("Events", "Event=e|Stakes=3").order("Resolve", "Detail=e|Amount=150"), "Event outcome"), "7 or more", "5 or more"),
    ("Months of truce", "5", |g| g.brill("0606").wishing("Avalon", "War", "Brill").order("Declare", "Detail=peace with Brill").play().get("Relations", "", "Truce"), "12", "5"),
    ("Guard range", "none", |g| target(explore(g, ""), "Banditry"), "50%", "100%"),
    ("Raid chance", "45%", |g| target(den(g, 20), "Raid"), "10%", "45%"),
    ("Raid dice", "d4", |g| den(g, 20).rule("Raid chance", "100%").play().get("Log", "Roll=Raid loot", "Dice"), "2d6", "d4"),
    ("Threat growth", "10%", |g| den(g, 100).play().get("Features", "", "Strength"), "102", "110"),
    ("Threat limit", "160", |g| den(g, 149).rule("Threat growth", "").play().get("Features", "", "Strength"), "150", "152"),
    ("Family per levied man", "100%", |g| change(levy(g, 40), "Subsistence", "Harvest"), "160", "120"),
    ("Mercenary pay", "50%", |g| (g.troops("Band", 10, "Duty=Mercenary").play().change("Gold", "") - 200).to_string(), "-60", "-40"),
    ("Lost to bandits", "10%", |g| (g.troops("Guard", 10, "").play().change("Gold", "") - 200 + 80).to_string(), "-75", "-10"),
    ("Lots per hex", "3", |g| change(g.avalon("Subsistence=500").order("Invest", "Amount=all"), "Subsistence", "Invest order"), "-35", "-105"),
    ("Invest only with room", "no", |g| refused(invest(g.land("0303", "Families=739"))), "1", "0"),
    ("Renown per family", "2", renown, "403", "503"),
    ("Renown per hex", "7", renown, "403", "310"),
    ("Renown per 100 gold built", "10", renown, "403", "430"),
    ("Renown per topic", "0", renown, "403", "303"),
    ("Renown per threat", "50", renown, "403", "353"),
];

#[test]
fn every_setting_has_its_default_and_is_obeyed_when_changed() {
    for &(setting, value, month, by_default, changed) in CASES {
        let results =
            ["", value].map(|value| month(Game::new().rule("Growth die", "d1").rule(setting, value)));
        assert_eq!(results, [by_default, changed], "{setting}");
    }
    let declared = RULE_SETTINGS.schema().columns;
    let untested =
        declared.iter().map(|column| column.name).filter(|name| CASES.iter().all(|case| case.0 != *name));
    // The settings with no case affect the players' returns, starts and reports, and not the month.
    assert_eq!(
        untested.collect::<Vec<_>>(),
        [
            "Players roll their own dice",
            "Months of grace",
            "Quorum",
            "Hints",
            "Months before steward",
            "Standings"
        ]
    );
}

#[test]
fn every_rule_table_is_obeyed_when_changed() {
    let game = Game::new;
    let bands = game().edit("Modifiers", "Size=Company", "Modifier=2|Up to (people)=250|Price up to=650");
    assert_eq!(
        manifest(bands, "Equipment", "Company", "Item=Ram|Price=650|Weight=1", "Amount|Target"),
        "250|16"
    );
    let listed = game().edit("Equipment", "Item=Spear", "Price=600|Weight=40|Per person=2|Rarity=Rare");
    assert_eq!(manifest(listed, "Equipment", "Platoon", "Item=Spear", "Amount|Slots|Target"), "60|120|8");

    let searching = game().edit("Searching", "Troops=Infantry", "Obvious=65%");
    assert_eq!(target(explore(searching, ""), "Search"), "65%");
    let proud = game().add("Temperaments", "Temperament=Proud|Turns=Aggressive|Chance=40%");
    assert_eq!(target(explore(proud, "").edit("Units", "", "Temperament=Proud"), "Temperament"), "40%");

    let terrain = game().edit("Terrain", "Terrain=Plains", "Resource 3=7.5").roll("Resource value", 3);
    assert_eq!(capital(terrain, "Resource value=", "Resource value"), "7.5");
    let troops = game().edit("Troop types", "Type=Infantry", "Gold=1.5|Upkeep=0.5|Defence=3");
    let april = troops.order("Recruit", "Hex=0303|Unit=New|Amount=5").play();
    assert_eq!((april.change("Gold", ""), april.targets("Banditry").concat()), (200 - 7 - 2, "25%".into()));

    let building = game().add("Building types", "Type=Moat|Gold=70|Resource=0|Months=1|HP=2|Defence=8");
    assert_eq!(target(building.order("Build", "Hex=0303|Detail=Moat"), "Banditry"), "60%");
    assert_eq!(target(drill(game().edit("Topics", "Topic=Drill", "Cost=800")), "Discovery"), "55%");
}

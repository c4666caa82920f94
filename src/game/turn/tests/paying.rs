//! Tests the cases of docs/rules.md in which a choice that no steward makes pays off, against a month without it.

use super::game::{Game, NONE};
use super::w_cases::assault;
use crate::game::campaign::Player;

/// Returns who owns 0505 after `men` of Avalon's Infantry try to conquer it, when only one building defends it.
fn holder(building: &str, men: i64) -> String {
    let game = Game::strip().add("Buildings", &format!("Hex=0505|Type={building}"));
    game.army("A", men, "0504", "").conquer("A", "0505").play().hex("0505", "Realm")
}

#[test]
fn keep_and_castle() {
    assert_eq!([holder("Town wall", 120), holder("Keep", 120)], ["Avalon", "Brill"]);
    assert_eq!([holder("Keep", 300), holder("Castle", 300)], ["Avalon", "Brill"]);
}

fn lair(strength: i64) -> Game {
    let game = Game::new().feature("Den", &format!("Attitude=Hostile|Strength={strength}")).battle(7, 7);
    game.give("Knowledge", "Hex=0304|Feature=Den|Status=Located")
}

fn is_cleared(game: Game) -> bool {
    game.order("Attack", "Hex=0304|Unit=Guard|Detail=Den").play().get("Realms", "", "Threats cleared") == "1"
}

#[test]
fn siege_works() {
    let game = lair(60).troops("Guard", 10, "");
    assert_eq!(
        [game.clone(), game.add("Buildings", "Hex=0303|Type=Siege works")].map(is_cleared),
        [false, true]
    );
}

#[test]
fn road() {
    let reached =
        |game: Game| game.play().army("A", 10, "0503", "").march("A", "0505", "").play().state_of("A");
    let game = Game::strip()
        .at_peace()
        .holding("Avalon", "0505")
        .edit("Hexes", "Realm=Avalon", "Terrain=Mountain")
        .avalon("Resource=300");
    let paved = ["0503", "0504", "0505"]
        .into_iter()
        .fold(game.clone(), |game, hex| game.order("Build", &format!("Hex={hex}|Detail=Road")));
    assert_eq!([game, paved].map(reached), ["10 at 0504", "10 at 0505"]);
}

#[test]
fn knights() {
    let mounted = |kind: &str| {
        let game =
            lair(80).troops("Guard", 10, &format!("Type={kind}")).give("Stores", "Item=Warhorse|Amount=10");
        is_cleared(game.order("Equip", "Detail=Warhorse|Unit=Guard"))
    };
    assert_eq!(["Cavalry", "Knights"].map(mounted), [false, true]);
}

#[test]
fn heavy_infantry() {
    let meets_100_infantry = |men, kind: &str| {
        let game = Game::strip().land("0505", "Realm=|Families=").army("B", 100, "0506", "");
        let game = game.army("A", men, "0504", &format!("Type={kind}"));
        game.march("A", "0505", "").march("B", "0505", "").play().damage()
    };
    assert_eq!(meets_100_infantry(100, "Infantry"), ["25", "25"]);
    assert_eq!(meets_100_infantry(50, "Heavy infantry"), ["0", "6.25"]);
}

#[test]
fn infantry() {
    let finds = |kind: &str| {
        let game =
            Game::new().feature("Den", "Visibility=Obscure").troops("Scouts", 10, &format!("Type={kind}"));
        let april = game.order("Explore", "Hex=0304|Unit=Scouts").play();
        (april.targets("Search").concat(), 200 - april.change("Gold", ""))
    };
    assert_eq!(["Infantry", "Cavalry"].map(finds), [("75%".into(), 80), ("60%".into(), 140)]);
}

#[test]
fn peasants() {
    let cost = |kind: &str| {
        let game = Game::strip()
            .avalon("Resource=99")
            .order("Recruit", &format!("Hex=0504|Unit=A|Amount=20|Detail={kind}"));
        let april = game.conquer("A", "0505").play();
        assert_eq!(april.hex("0505", "Realm"), "Avalon");
        april.change("Gold", "Reason=Tax") + april.change("Gold", "Reason=Price of new land")
            - april.change("Gold", "")
    };
    assert_eq!(["Peasants", "Infantry"].map(cost), [100, 360]);
}

#[test]
fn levy() {
    let poor = Game::new().avalon("Gold=0").give("Events", "Event=Flood");
    let alone = poor.clone().order("Resolve", "Detail=Flood");
    let helped =
        poor.order("Levy", "Hex=0303|Unit=Fyrd|Amount=10").order("Resolve", "Detail=Flood|Unit=Fyrd");
    assert_eq!(
        [alone, helped].map(|game| game.play().targets("Event outcome").concat()),
        ["8 or more", "4 or more"]
    );
}

#[test]
fn transfer() {
    let game = Game::plain().holding("Brill", "0102 0201").army("A", 40, "0101", "");
    let split = game.clone().order("Transfer", "Unit=A|Amount=20|Detail=A2").conquer("A2", "0201");
    assert_eq!([game, split].map(|game| game.conquer("A", "0102").play().families().len()), [2, 3]);
}

#[test]
fn spy() {
    let game = assault(10).without("Orders").army("B2", 400, "0507", "").roll("Event outcome", 20);
    let seen = |game: Game| game.play().rows("Sightings", "Realm=Avalon|Hex=0507").count();
    assert_eq!([game.clone(), game.order("Spy", "Hex=0507")].map(seen), [0, 1]);
}

/// Returns a game in which Avalon grows nothing, and Brill has food that will rot.
fn dearth() -> Game {
    Game::new().land("0303", "Subsistence value=0").brill("0305").edit(
        "Realms",
        "Realm=Brill",
        "Subsistence=900",
    )
}

#[test]
fn offer_and_accept() {
    let fed = dearth().avalon("Subsistence=100");
    let april = fed.order("Offer", "Amount=200|Detail=gold to Brill for 100 subsistence").play();
    let accepted = april.clone().order("Accept", "Realm=Brill|Detail=Avalon").play();
    assert_eq!([&april.play(), &accepted].map(Game::families), [[95], [100]]);
    assert_eq!(accepted.change("Gold", ""), 200 - 200);
}

#[test]
fn send() {
    let gift = dearth().order("Send", "Realm=Brill|Amount=100|Detail=subsistence to Avalon");
    assert_eq!([dearth(), gift].map(|game| game.play().families()), [[95], [100]]);
}

/// Returns a game in which Cy's ship supplies Avalon, which exports nothing, though Bo's Brill would.
fn trader() -> Game {
    let game = Game::new().brill("0707").edit("Realms", "Realm=Brill", "Player=Bo").company();
    game.edit("Corporations", "", "Player=Cy").gull("Months back=1")
}

#[test]
fn route() {
    let game = trader().wishing("Brill", "Alliance", "Amber").buy("Food", "400", "");
    let game = game.order("Export", "Realm=Brill|Amount=1250|Detail=Gull");
    let routed = game.clone().order("Route", "Realm=Amber|Unit=Gull|Detail=Brill");
    assert_eq!([game, routed].map(|game| game.play().get("Corporations", "", "Wealth")), ["10", "11"]);
}

#[test]
fn message() {
    let known_to_bo = |game: Game| -> Vec<String> {
        let (campaign, _) = game.play().read();
        let bo = Player::all(&campaign.state).into_iter().find(|it| it.name.is("Bo")).unwrap();
        campaign.as_known_to(&bo).0.corporations().map(ToString::to_string).collect()
    };
    assert_eq!(known_to_bo(trader()), NONE);
    assert_eq!(
        known_to_bo(trader().order("Message", "Realm=Amber|Detail=Brill|Note=Grain for ore?")),
        ["Amber"]
    );
}

#[test]
fn envoy() {
    let april = Game::new().order("Envoy", "Note=Ask the duke for a loan").play();
    let may = april.clone().edit("Events", "", "Outcome=Good|If good=gain 500 gold").play();
    assert_eq!([april, may].map(|game| game.change("Gold", "") - 200), [-100, 500]);
}

#[test]
fn assign() {
    // The store feeds everyone for the month. Assign best would keep 10 after spoilage, which takes 6 farmers.
    let gathered = |order: &str, rest: &str| {
        let game = Game::new().avalon("Subsistence=100").order(order, rest);
        game.play().change("Resource", "Reason=Resource work")
    };
    assert_eq!([gathered("Assign", "Hex=0303|Amount=all"), gathered("Assign best", "")], [100, 94]);
}

#[test]
fn buy_grain() {
    // A hundred families who all gather Resource eat 100 Subsistence, which is four lots of grain.
    let game = Game::new().avalon("Subsistence=0").order("Assign", "Hex=0303|Amount=all");
    let unfed = |game: Game| game.play().hex("0303", "Unfed months");
    assert_eq!([game.clone(), game.order("Buy grain", "Amount=4")].map(unfed), ["1", "0"]);
}

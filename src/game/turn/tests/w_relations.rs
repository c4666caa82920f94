//! Tests wars and alliances between realms (W1 to W3).

use super::game::{Game, NONE};
use crate::game::state::Diplomacy;

fn declare(game: Game, realm: &str, detail: &str) -> Game {
    game.order("Declare", &format!("Realm={realm}|Detail={detail}"))
}

fn relations(game: &Game) -> Vec<String> {
    game.list("Relations", "", "Realm|Towards|Wish|Next wish|Months left")
}

/// Returns a line such as "Avalon War Brill" for each pair of realms that is not simply at peace.
fn standings(game: &Game) -> Vec<String> {
    let (campaign, _) = game.read();
    let realms = &campaign.state.realms;
    let diplomacy = Diplomacy::new(&campaign.state, &campaign.rules.settings);
    let told = |(one, other)| {
        format!("{} {} {}", realms[one].name, diplomacy.between(one, other), realms[other].name)
    };
    diplomacy.pairs().map(told).collect()
}

fn gazette(game: &Game) -> Vec<String> {
    game.list("Chronicle", "Public=yes", "Kind|Published")
}

#[test]
fn w1_a_declaration_is_told_at_once_and_a_war_is_in_the_gazette() {
    let april = declare(Game::plain().at_peace(), "Brill", "war on Avalon").play();
    assert_eq!(relations(&april), ["Brill|Avalon|War||"]);
    april.tells("Brill declares war on Avalon, from April 1247");
    assert_eq!(gazette(&april), ["War|1247-04"]);
}

#[test]
fn w1_an_alliance_takes_two_and_is_secret_until_it_has_them() {
    let april = declare(Game::plain().at_peace(), "Brill", "alliance with Avalon").play();
    april.tells("Brill seeks an alliance");
    assert_eq!([standings(&april), gazette(&april)], [NONE; 2]);
    let may = declare(april, "Avalon", "ally with brill").play();
    assert_eq!([standings(&may), gazette(&may)], [["Avalon Alliance Brill"], ["Treaty|1247-05"]]);
}

#[test]
fn w1_a_war_lasts_while_either_wishes_it() {
    let april = declare(Game::plain().wishing("Brill", "War", "Avalon"), "Avalon", "peace with Brill").play();
    assert_eq!((standings(&april), gazette(&april).len()), (vec!["Avalon War Brill".into()], 0));
    let may = declare(april, "Brill", "Peace Avalon").play();
    assert_eq!((relations(&may).len(), gazette(&may)), (0, vec!["Treaty|1247-05".into()]));
}

#[test]
fn w1_a_detail_that_says_no_wish_or_no_realm_is_a_fault() {
    let faults = |detail| declare(Game::plain(), "Avalon", detail).faults().concat();
    assert_eq!(["Brill", "war", "truce with Brill"].map(faults), ["error unknown-word Detail"; 3]);
    assert_eq!(faults("war on Brll"), "error unknown-name Detail");
}

#[test]
fn w2_nobody_is_surprised_and_a_standing_march_crosses_once_the_war_has_begun() {
    let game =
        Game::strip().at_peace().army("A", 50, "0503", "").march("A", "0505", "Detail=Conquer|Repeat=yes");
    let april = declare(game.clone(), "Avalon", "war on Brill").play();
    assert_eq!([april.state_of("A"), april.play().hex("0505", "Realm")], ["50 at 0504", "Avalon"]);
    let at_once = declare(game.rule("Months of warning", "0"), "Avalon", "war on Brill").play();
    assert_eq!(at_once.hex("0505", "Realm"), "Avalon");
}

#[test]
fn w2_repeating_a_wish_does_nothing_and_one_not_yet_in_force_can_be_taken_back() {
    let game = Game::plain().at_peace().rule("Months of warning", "3");
    let april = game.order("Declare", "Detail=war on Brill|Repeat=yes").play();
    let may = april.play();
    assert_eq!(
        [relations(&april), relations(&may)],
        [["Avalon|Brill|Peace|War|2"], ["Avalon|Brill|Peace|War|1"]]
    );
    assert_eq!((gazette(&may).len(), gazette(&may.play())), (0, vec!["War|1247-06".into()]));
    assert_eq!(relations(&declare(may.without("Orders"), "Avalon", "peace with Brill").play()), NONE);
}

#[test]
fn w2_war_on_an_ally_is_refused_as_things_stood_when_the_month_began() {
    let game = declare(Game::plain().at_peace().allied("Avalon", "Brill"), "Avalon", "peace with Brill");
    let april = declare(
        declare(game.rule("Months of warning", "0"), "Brill", "war on Avalon"),
        "Avalon",
        "war on Brill",
    )
    .play();
    assert_eq!(april.refusals(), ["AlreadyDeclared(RealmId(1))", "Ally(RealmId(0))"]);
    assert_eq!(standings(&april), NONE);
}

#[test]
fn w2_a_safe_realm_neither_declares_war_nor_has_it_declared() {
    let game = Game::plain().at_peace().avalon("Safe for=1");
    let both = |game| declare(declare(game, "Avalon", "war on Brill"), "Cawdor", "war on Avalon").play();
    let april = both(game);
    assert_eq!(
        (april.refusals(), april.get("Realms", "Realm=Avalon", "Safe for")),
        (vec!["Safe(RealmId(0), 1)".to_owned(); 2], "".into())
    );
    assert_eq!(standings(&both(april)), ["Avalon War Brill", "Avalon War Cawdor"]);
}

#[test]
fn w3_the_victims_allies_are_drawn_in_but_not_the_aggressors_nor_any_that_is_safe() {
    let game = || Game::plain().allied("Brill", "Cawdor");
    assert_eq!(standings(&game()), ["Avalon War Brill", "Avalon War Cawdor", "Brill Alliance Cawdor"]);
    assert_eq!(
        standings(&Game::plain().allied("Avalon", "Cawdor")),
        ["Avalon War Brill", "Avalon Alliance Cawdor"]
    );
    let safe = game().edit("Realms", "Realm=Cawdor", "Safe for=1");
    assert_eq!(standings(&safe), ["Avalon War Brill", "Brill Alliance Cawdor"]);
    assert_eq!((standings(&safe.play()).len(), gazette(&safe.play())), (3, vec!["War|1247-04".into()]));
}

#[test]
fn with_war_off_its_orders_are_refused_and_every_unit_is_at_home() {
    let game = Game::strip().rule("War", "no").army("A", 50, "0507", "Wounded=5").army("B", 50, "0507", "");
    assert_eq!(game.faults(), ["warning ignored-cell Wish"]);
    let game =
        declare(game, "Brill", "war on Avalon").march("A", "0505", "").order("Transfer", "Unit=A|Detail=A2");
    let april = game.play();
    assert_eq!(april.refusals(), ["NoWar"; 3]);
    assert_eq!(
        (april.state_of("A"), april.battles().len(), april.rows("Sightings", "").count()),
        ("55 at 0507".into(), 0, 0)
    );
    april.tells("has Defence 55");
}

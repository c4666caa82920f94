//! Tests conquest and the spoils of war (W13 to W15), beyond the numbered cases.

use super::game::Game;

pub fn raid(game: Game, aim: &str) -> Game {
    game.army("A", 20, "0504", "").march("A", "0505", &format!("Detail={aim}"))
}

#[test]
fn w13_an_occupied_hex_yields_nothing_and_neither_eats_nor_starves() {
    let game = Game::strip().land("0505", "Subsistence value=0").edit(
        "Building types",
        "Type=Mill",
        "Each month=gain 5 Spear",
    );
    let april = raid(game.add("Buildings", "Hex=0505|Type=Mill"), "Defend").play();
    assert_eq!(april.list("Ledger", "Hex=0505", "Reason"), ["Upkeep of Mill"]);
    assert_eq!(
        (april.hex("0505", "Realm|Morale|Good months"), april.rows("Stores", "").count()),
        ("Brill|Stable|0".into(), 0)
    );
}

#[test]
fn w13_anyone_elses_fit_men_keep_a_hex_from_being_occupied() {
    let with = |men| {
        raid(Game::strip().add("Realms", "Realm=Cawdor|Gold=99"), "Conquer")
            .army("C", men, "0505", "Wounded=1")
            .play()
    };
    assert_eq!(
        (with(1).setbacks(), with(0).hex("0505", "Realm")),
        (vec!["Contested".into()], "Avalon".into())
    );
}

#[test]
fn w14_a_sack_takes_three_months_of_tax_and_a_tenth_of_the_families_and_is_a_grievance() {
    let april =
        raid(Game::strip().order("Boon", "Realm=Brill|Hex=0505").land("0505", "Morale=Loyal"), "Sack").play();
    assert_eq!(["Avalon", "Brill"].map(|realm| april.booked(realm, "Gold", "Sack")), [600, -600]);
    assert_eq!(april.hex("0505", "Realm|Families|Morale|Sacked"), "Brill|90|Unstable|1247-03");
    let poor = raid(Game::strip().edit("Realms", "Realm=Brill", "Gold=70"), "Sack").play();
    assert_eq!(poor.booked("Avalon", "Gold", "Sack"), 70);
}

#[test]
fn w14_not_twice_in_a_year_nor_while_it_is_being_conquered() {
    let again = |when| raid(Game::strip().land("0505", when), "Sack").play().setbacks().concat();
    assert_eq!(["Sacked=April 1246", "Sacked=1246-03"].map(again), ["LatelySacked", ""]);
    let april = raid(Game::strip(), "Sack").army("A2", 1, "0504", "").conquer("A2", "0505").play();
    assert_eq!(
        [april.setbacks().concat(), april.hex("0505", "Realm|Families")],
        ["BeingConquered", "Avalon|100"]
    );
}

#[test]
fn w15_a_hex_must_have_touched_the_realm_as_the_month_began() {
    let game = raid(Game::strip(), "Conquer").army("A2", 20, "0504", "").conquer("A2", "0506");
    assert_eq!(game.play().list("Hexes", "Realm=Avalon", "Hex"), ["0503", "0504", "0505"]);
    let claimed =
        Game::strip().land("0505", "Realm=|Families=").give("Knowledge", "Hex=0505|Status=Surveyed");
    let april =
        claimed.order("Claim", "Hex=0505|Amount=30").army("A", 20, "0504", "").conquer("A", "0506").play();
    assert_eq!([april.hex("0505", "Realm"), april.setbacks().concat()], ["Avalon", "DoesNotTouch"]);
}

#[test]
fn w15_conquest_passes_the_limit_on_hexes_and_brings_the_hexs_own_effects() {
    let game =
        Game::strip().rule("Hexes per realm", "2").add("Effects", "Realm=Brill|Hex=0505|Effect=Tax|Amount=1");
    let april = raid(game, "Conquer").play();
    assert_eq!(april.get("Effects", "", "Realm"), "Avalon");
    assert_eq!(
        [april.booked("Avalon", "Families", "Conquest"), april.booked("Avalon", "Gold", "Tax")],
        [100, 400]
    );
}

#[test]
fn w15_no_unit_moves_with_its_capital() {
    let game = Game::strip().edit("Realms", "Realm=Brill", "Capital=0505").army("B", 0, "", "Wounded=9");
    assert_eq!(raid(game, "Conquer").play().state_of("B"), "0/9 at 0505");
}

#[test]
fn w15_the_loser_remembers_the_hex_and_what_lay_beyond_it() {
    let april = raid(Game::strip(), "Conquer").play();
    let known = |hex| april.get("Knowledge", &format!("Realm=Brill|Hex={hex}"), "Status|Owner");
    assert_eq!(["0505", "0504"].map(known), ["Surveyed|Avalon", "Seen|Avalon"]);
    let named = raid(Game::strip().land("0505", "Name=Wend"), "Conquer")
        .order("Assign", "Realm=Brill|Hex=0505|Amount=1");
    assert!(named.play().get("Log", "Realm=Brill|Phase=Orders", "What happened").contains("Wend (0505)"));
}

#[test]
fn d4_troops_go_home_from_a_hex_that_is_traded() {
    let game = Game::strip()
        .at_peace()
        .army("A", 10, "0504", "")
        .order("Offer", "Detail=hex 0504 to Brill for nothing");
    let april = game.order("Offer", "Realm=Brill|Detail=nothing to Avalon for hex 0504").play();
    assert_eq!([april.hex("0504", "Realm"), april.state_of("A")], ["Brill", "10 at "]);
}

use super::game::Game;
use crate::game::turn::Concern;

#[test]
fn e1_seven_hexes_of_100_families_pay_1400() {
    let around = ["0302", "0402", "0403", "0304", "0203", "0202"];
    let april = around.iter().fold(Game::new(), |game, hex| game.own(hex, "Families=100")).play();
    assert_eq!(april.change("Gold", ""), 1_400);
}

#[test]
fn e1_each_yield_is_rounded_down_by_the_hex() {
    let small = "Families=10|Resource workers=3|Subsistence value=1.5|Resource value=0.5";
    let april = Game::new().own("0303", small).own("0304", small).play();
    assert_eq!((april.change("Subsistence", "Reason=Harvest"), april.change("Resource", "")), (20, 2));
}

#[test]
fn e1_a_rebellious_hex_yields_nothing_and_its_numbers_stand_still() {
    let counters = "Families|Unfed months|Grievance months|Rebellion chance";
    let rebel = "Families=80|Subsistence value=0|Morale=Rebellious|Unfed months=7|Grievance months=7|Rebellion chance=20%";
    let april =
        Game::new().own("0304", rebel).rule("Growth die", "").roll("Growth", 1).roll("Decline", 6).play();
    assert_eq!(april.hex("0304", counters), "80|7|7|20%");
    assert_eq!(april.rows("Ledger", "Hex=0304").count(), 0);
}

#[test]
fn e2_collection_changes_each_worked_yield_of_each_hex_to_no_less_than_0() {
    let collected = |amount: i64| {
        let game = Game::new().own("0304", "Families=10|Resource workers=2");
        let april = game.give("Effects", &format!("Effect=Collection|Amount={amount}")).play();
        [
            april.change("Subsistence", "Reason=Harvest"),
            april.change("Resource", ""),
            april.change("Gold", ""),
        ]
    };
    assert_eq!(collected(3), [203 + 19, 5, 220]);
    assert_eq!(collected(-3), [197 + 13, 0, 220]);
}

#[test]
fn e3_a_hex_eats_its_own_harvest_first() {
    let april =
        Game::new().land("0303", "Subsistence value=0").own("0304", "Families=50|Subsistence value=1").play();
    assert_eq!(april.families(), [95, 50]);
}

#[test]
fn e3_the_store_feeds_mercenaries_then_the_capital_then_the_smallest_shortfall() {
    // The mercenaries need 3 food, the capital needs 100, 0304 needs 20 and 0302 needs 60.
    let unfed = |store: i64| {
        let april = Game::new()
            .avalon(&format!("Subsistence={store}"))
            .own("0302", "Families=60")
            .own("0304", "Families=20")
            .edit("Hexes", "Realm=Avalon", "Subsistence value=0")
            .troops("Swords", 11, "Duty=Mercenary")
            .play();
        (april.get("Units", "", "Men"), april.list("Hexes", "Unfed months=1", "Hex").join(" "))
    };
    assert_eq!(unfed(2), ("8".into(), "0302 0303 0304".into()));
    for (store, hexes) in [
        (102, "0302 0303 0304"),
        (103, "0302 0304"),
        (122, "0302 0304"),
        (123, "0302"),
        (182, "0302"),
        (183, ""),
    ] {
        assert_eq!(unfed(store), ("11".into(), hexes.into()), "{store}");
    }
}

#[test]
fn e3_an_unfed_hex_loses_a_twentieth_of_those_who_went_without_rounded_up() {
    let left = |store: i64| {
        Game::new()
            .land("0303", "Subsistence value=0")
            .avalon(&format!("Subsistence={store}"))
            .play()
            .families()
    };
    assert_eq!([0, 59, 60, 99, 100].map(left).concat(), [95, 97, 98, 99, 100]);
}

#[test]
fn e4_a_tenth_of_what_is_left_after_feeding_spoils() {
    assert_eq!(
        Game::new().avalon("Subsistence=59").play().get("Realms", "", "Subsistence"),
        (159 - 15).to_string()
    );
}

#[test]
fn e5_each_face_of_the_published_subsistence_table() {
    for (terrain, values) in [
        ("Plains", "0.5 1 2 2 2 2 2 3 3 4"),
        ("Coast", "1 1 1 2 2 2 2 3 3 4"),
        ("River", "1 1 1 2 2 2 2 3 3 4"),
        ("Hills", "1 1 1 1 1 2 2 2 2 3"),
        ("Desert", "0 0 0.25 0.25 0.5 1 1 2 2 3"),
        ("Mountain", "0 0 0.25 0.25 0.5 0.5 1 1 2 3"),
        ("Wasteland", "0 0 0 0 0.25 0.25 0.5 0.5 1 2"),
    ] {
        let hexes = (0..10).map(|place| format!("0{}0{}", 6 + place / 5, 1 + place % 5));
        let april = hexes.zip(1..).fold(Game::new(), |game, (hex, face)| {
            let blank = format!("Name=blank|Terrain={terrain}|Subsistence value=");
            game.own(&hex, &blank).roll_for("Subsistence value", &hex, face)
        });
        assert_eq!(
            april.play().list("Hexes", "Name=blank", "Subsistence value").join(" "),
            values,
            "{terrain}"
        );
    }
}

#[test]
fn e5_a_blank_value_is_written_in_once_needed_with_a_warning_if_people_live_there() {
    let april = Game::new()
        .edit("Hexes", "", "Subsistence value=|Resource value=")
        .order("Survey", "Hex=0304")
        .play();
    assert_eq!(april.rows("Hexes", "Subsistence value=|Resource value=").count(), 49 - 2);
    let warned = april.remarks.iter().filter(|remark| remark.concern == Concern::ValueRolled);
    assert_eq!(warned.map(|remark| remark.message.contains("0303")).collect::<Vec<_>>(), [true]);
}

#[test]
fn e5_a_value_hangs_only_on_the_seed_and_the_hex() {
    let blank = Game::new().brill("0305").edit("Hexes", "Realm=", "Subsistence value=|Resource value=");
    let values = |game: Game, realm: &str| {
        let survey = |game: Game, hex: &&str| game.order("Survey", &format!("Realm={realm}|Hex={hex}"));
        let april = ["0304", "0404", "0204", "0403"].iter().fold(game, survey).play();
        april.list("Hexes", "", "Subsistence value|Resource value")
    };
    assert_eq!(values(blank.clone(), "Avalon"), values(blank.play(), "Brill"));
    assert_ne!(
        values(blank.clone(), "Avalon"),
        values(blank.edit("Campaign", "Setting=Seed", "Value=other"), "Avalon")
    );
}

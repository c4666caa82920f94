use super::game::{Game, NONE};

fn port() -> Game {
    Game::new().company()
}

#[test]
fn a1_sailing_in_march_with_2_out_and_1_back_it_unloads_in_may_and_is_in_port_in_june() {
    let april = port().gull("Months out=2|Months back=1").buy("Food", "400", "").play();
    let may = april.play();
    let june = may.play();
    let months = [&april, &may, &june];
    assert_eq!(months.map(|month| month.get("Voyages", "", "Status")), ["Outbound", "Outbound", "In port"]);
    assert_eq!(months.map(|month| month.change("Subsistence", "Reason=Cargo from Stores")), [0, 0, 20]);
    assert_eq!(june.list("Manifest", "", "Result"), ["Bought"]);
    assert_eq!(june.play().list("Manifest", "", "Result"), NONE);
}

#[test]
fn a1_months_back_is_at_least_1_and_blank_is_done() {
    let status = |back: &str, months| {
        let game = port().gull(&format!("Months back={back}")).buy("Food", "400", "");
        game.play_in_memory(months).get("Voyages", "", "Status")
    };
    assert_eq!([status("", 1), status("0", 1), status("1", 1)], ["Done", "In port", "In port"]);
    assert_eq!([status("3", 2), status("3", 3)], ["Returning", "In port"]);
}

#[test]
fn a2_whole_lots_are_converted_and_the_odd_rest_waits() {
    let april = port().buy("Food", "59", "").buy("Materials", "40", "").buy("Settlers", "14", "").play();
    assert_eq!(april.change("Subsistence", "Reason=Cargo from Stores"), 2);
    assert_eq!(april.change("Resource", "Reason=Cargo from Stores"), 2);
    assert_eq!(april.families(), [102]);
    assert_eq!(april.list("Stores", "", "Item|Amount"), ["Food|19", "Settlers|4"]);

    let may = april.edit("Stores", "Item=Food", "Amount=20").play();
    assert_eq!(may.change("Subsistence", "Reason=Cargo from Stores"), 1);
}

#[test]
fn a2_a_voyage_founds_a_realm_with_a_loyal_capital() {
    let april =
        port().add("Realms", "Realm=Hope").gull("Colony=Hope|Hex=0606").buy("Settlers", "100", "").play();
    assert_eq!(april.hex("0606", "Realm|Families|Morale"), "Hope|20|Loyal");
    assert_eq!(april.get("Realms", "Realm=Hope", "Capital|Gold"), "0606|40");
    assert_eq!(april.list("Log", "Roll=Growth", "Realm"), ["Avalon"]);
}

#[test]
fn a2_settlers_take_an_unowned_hex_or_else_land_in_the_capital() {
    let land = |game: Game, hex: &str| {
        let game =
            game.give("Knowledge", "Hex=0305|Status=Surveyed").give("Knowledge", "Hex=0306|Status=Surveyed");
        game.gull(&format!("Hex={hex}")).buy("Settlers", "150", "").play()
    };
    assert_eq!(land(port(), "0305").hex("0305", "Realm|Families|Morale"), "Avalon|30|Stable");
    assert_eq!(land(port().own("0305", ""), "0305").families(), [100, 30]);
    assert_eq!(land(port(), "").families(), [130]);
    assert_eq!(land(port(), "0306").families(), [130]);
    for barred in
        [port().brill("0305"), port().land("0305", "Terrain=Sea"), port().rule("Hexes per realm", "1")]
    {
        assert_eq!(land(barred, "0305").families(), [130]);
    }
    assert_eq!(land(port().own("0305", "Morale=Rebellious"), "0305").families(), [130, 0]);
}

#[test]
fn a2_settlers_without_room_wait_until_there_is_some() {
    let april = port().land("0303", "Families=748").buy("Settlers", "50", "").play();
    assert_eq!((april.families(), april.get("Stores", "", "Amount")), (vec![750], "40".into()));
    april.play().tells("Hex 0303 has no room, so 40 settlers wait in Stores.");
    assert_eq!(april.land("0303", "Families=700").play().families(), [708]);
}

#[test]
fn a2_one_unit_or_settler_left_in_stores_is_told_in_the_singular() {
    port().buy("Food", "21", "").play().tells("The odd 1 unit stays in Stores.");
    let one = |game: Game| game.rule("People per family", "1").buy("Settlers", "1", "").play();
    one(port().land("0303", "Families=750")).tells("Hex 0303 has no room, so 1 settler waits in Stores.");
    one(port().land("0303", "Morale=Rebellious")).tells("1 settler waits in Stores, as Avalon has no hex");
}

#[test]
fn a3_mercenaries_become_units_and_equipment_stays_in_stores() {
    let april = port()
        .troops("Lances", 10, "")
        .buy("Mercenaries", "20", "Item=Lances|Specifications=mounted|Quality=Good")
        .buy("Mercenaries", "30", "")
        .buy("Equipment", "40", "Item=Sword")
        .play();
    assert_eq!(
        april.list("Units", "Duty=Mercenary", "Unit|Type|Men|Level"),
        ["Gull|Infantry|30|1", "Lances 2|Cavalry|20|2"]
    );
    assert_eq!(april.play().list("Stores", "", "Item|Quality|Amount"), ["Sword|Awful|40"]);
}

#[test]
fn a3_a_numbered_name_is_never_too_long_to_read_back() {
    let long = "x".repeat(1_000);
    let april = port().troops(&long, 10, "").buy("Mercenaries", "20", &format!("Item={long}")).play();
    assert_eq!(april.play().rows("Units", "").count(), 2);
}

#[test]
fn a4_brigade_food_lasts_three_months_battalion_two_regiment_one_and_company_none() {
    for (size, months) in [("Company", 0), ("Regiment", 1), ("Battalion", 2), ("Brigade", 3)] {
        let mut game = port().buy("Food", size, "Quality=Superior");
        for month in 0..=months {
            game = game.give("Events", "Event=Probe").roll("Event outcome", 20).play();
            let needed = if month < months { "10 or more" } else { "12 or more" };
            assert_eq!(game.targets("Event outcome"), [needed], "{size}, month {month}");
        }
    }
}

#[test]
fn a4_each_effect_is_minus_the_quality_modifier_and_they_add_up_on_their_own_timers() {
    let april = port()
        .buy("Materials", "Brigade", "Quality=The Best")
        .buy("Materials", "Battalion", "Quality=Poor")
        .buy("Settlers", "501", "Quality=Awful")
        .buy("Food", "Brigade", "Quality=Average")
        .buy("Mercenaries", "Regiment", "Quality=Good")
        .order("Build", "Hex=0303|Detail=Palisade")
        .play();
    assert_eq!(
        april.list("Effects", "", "Effect|Amount|Months left"),
        ["Building HP|-1|1", "Building HP|3|2", "Collection|-2|1"]
    );
    assert_eq!(april.get("Buildings", "", "HP"), (8 + 3 - 1).to_string());
    assert_eq!(april.change("Subsistence", "Reason=Harvest"), 200 * 2 - 2);
}

//! Tests that cells are understood as people type them, and that nothing is guessed at or given away (O3).

use super::game::{Game, NONE};
use crate::base::Problem;
use crate::tables::schema::context::Context;
use crate::tables::schema::tables::ORDERS;
use crate::tables::{Strictness, read, upgrade};

/// Returns a game in which Ada's Avalon borders Zoë's Brill, and has never met Cy's Cawdor.
pub fn game() -> Game {
    Game::new()
        .avalon("Player=Ada")
        .land("0303", "Name=Côte d'Or")
        .brill("0304")
        .edit("Realms", "Realm=Brill", "Player=Zoë")
        .add("Realms", "Realm=Cawdor|Player=Cy|Capital=0707")
        .land("0707", "Realm=Cawdor|Name=Far Hold")
        .troops("Apple Riders", 20, "Type=Cavalry")
        .troops("North Guard", 20, "")
        .troops("South Guard", 20, "Type=Archers")
        .give("Stores", "Item=Ox|Amount=50")
        .give("Events", "Event=flood|Title=High water")
        .add("Event tables", "Table=Sequels|Title=High water")
        .add("Event choices", "Title=High water|Choice=flee")
        .add("Event choices", "Title=High water|Choice=shore up")
}

/// Adds a row of Avalon's, given as "Order|Hex|Amount|Unit|Detail".
fn with(game: Game, row: &str) -> Game {
    let cells = ["Order", "Hex", "Amount", "Unit", "Detail"].into_iter().zip(row.split('|'));
    game.give("Orders", &cells.map(|(column, cell)| format!("{column}={cell}")).collect::<Vec<_>>().join("|"))
}

/// Returns each order as it would be written back, from its Order cell to its Detail.
pub fn respelt(game: &Game) -> Vec<String> {
    let (campaign, _) = game.read();
    let context = Context::new(&campaign.state, &campaign.rules);
    let cells = campaign.submission.orders().iter().map(|order| ORDERS.write(order.form.clone(), &context).1);
    let in_words = |cells: Vec<_>| cells[1..6].iter().map(ToString::to_string).collect::<Vec<_>>().join("|");
    cells.map(|cells| in_words(cells).trim_end_matches('|').into()).collect()
}

pub fn errors(game: &Game) -> Vec<Problem> {
    read(upgrade(game.grid()), Strictness::Strict).err().unwrap_or_default()
}

#[test]
fn o3_an_everyday_spelling_is_understood_and_respelt() {
    let rows = [
        ("Build|cote dor|||Watch tower", "Build|0303|||Watchtower"),
        ("builds|the capital|||a Mill.", "Build|0303|||Mill"),
        ("Build|hex 0303|-|n/a|Workshop", "Build|0303|||Workshops"),
        ("Hire explorers|03.02", "Hire explorer|0302"),
        ("Survey|3,2|-|-|-", "Survey|0302"),
        ("Assign|0303 Cote d'Or|1k", "Assign|0303|1000"),
        ("Claim|0302|30||capital", "Claim|0302|30||0303"),
        ("Festivals", "Festival"),
        ("Research||200g||society", "Research||200||society"),
        ("Recruit|0303|10 archers|Bows", "Recruit|0303|10|Bows|Archers"),
        ("Recruit|0303|10 archers|Bows|Archer", "Recruit|0303|10|Bows|Archers"),
        ("Recruit|0303|5|Apple Riders", "Recruit|0303|5|Apple Riders|Cavalry"),
        ("Explore|0302|10 cavalry|the riders", "Explore|0302|10|Apple Riders|Passive"),
        ("Disband||5|bow", "Disband||5|Bows"),
        ("March|0302||north|Conquer via capital", "March|0302||North Guard|Conquer via 0303"),
        ("Send||||200 gold to Brill", "Send||200||gold to Brill"),
        ("Send||-||2k gold to Zoe", "Send||2000||gold to Brill"),
        ("Send||200 gold||gold to Brill", "Send||200||gold to Brill"),
        ("Send||200g||Brill", "Send||200||gold to Brill"),
        ("Send||20||food to Brill", "Send||20||Subsistence to Brill"),
        ("Send||5 oxen||to Brill", "Send||5||Ox to Brill"),
        ("Offer||||200g to Brill for 1k food", "Offer||200||gold to Brill for 1000 Subsistence"),
        ("Declare||||alliance with Brill.", "Declare||||alliance with Brill"),
        ("Message||||to Zoe", "Message||||Zoë"),
        ("Resolve||||High water - flee", "Resolve||||High water: flee"),
        ("Resolve||||shore up", "Resolve||||High water: shore up"),
        ("Resolve|||-|-", "Resolve"),
        ("Ruling||||+200 gold", "Ruling||||gain 200 gold"),
        ("Ruling||||give 2 oxen and 50 food", "Ruling||||gain 2 Ox; gain 50 subsistence"),
    ];
    let typed = rows.iter().fold(game(), |game, (row, _)| with(game, row));
    assert_eq!(typed.faults(), NONE);
    let lowered = |rows: Vec<String>| rows.iter().map(|row| row.to_lowercase()).collect::<Vec<_>>();
    assert_eq!(lowered(respelt(&typed)), lowered(rows.map(|(_, meant)| meant.into()).into()));
}

#[test]
fn o3_a_misspelling_or_a_disagreement_is_an_error() {
    for (row, fault) in [
        ("Build|0303|||Wach tower", "unknown-name Detail"),
        ("Build|0303|||Mill?", "unknown-name Detail"),
        ("Survey|3.2", "not-a-hex Hex"),
        ("Survey|1k", "not-a-hex Hex"),
        ("Survey|0302 Cote d'Or", "ambiguous-name Hex"),
        ("Survey|0302 Nowhere", "not-a-hex Hex"),
        ("Survey|-", "blank-cell Hex"),
        ("Invest||70 subsistence", "not-a-number Amount"),
        ("Send||200 gold||food to Brill", "contradiction Amount"),
        ("Send||20||200 gold to Brill", "contradiction Amount"),
        ("Recruit|0303|10 archers|Bows|Cavalry", "contradiction Amount"),
        ("Disband||10 archers|Apple Riders", "not-a-number Amount"),
        ("Ruling||||200 gold", "not-a-consequence Detail"),
    ] {
        assert_eq!(with(game(), row).faults(), [format!("error {fault}")], "{row}");
    }
}

#[test]
fn o3_what_could_mean_two_things_names_both() {
    let messages = |game: Game| errors(&game).iter().map(|it| it.message().to_owned()).collect::<Vec<_>>();
    assert_eq!(
        messages(with(game(), "Disband|||Guard")),
        [r#""Guard" could mean "North Guard" or "South Guard""#]
    );
    let twins = game().land("0302", "Name=Cote-d'Or");
    assert_eq!(
        messages(with(twins, "Survey|cote dor")),
        [r#""cote dor" could mean Cote-d'Or (0302) or Côte d'Or (0303)"#]
    );
    let floods = game().give("Events", "Event=spate|Title=High water");
    assert_eq!(
        messages(with(floods, "Resolve||||flee")),
        [r#""flee" could mean "flood: flee" or "spate: flee""#]
    );
}

#[test]
fn o3_an_exact_name_wins_even_if_its_unit_is_still_to_be_made() {
    for maker in ["Recruit|0303|10|Riders", "Levy|0303|10|Riders", "Transfer||10|North Guard|Riders"] {
        assert_eq!(respelt(&with(with(game(), maker), "Disband|||Riders")), [maker, "Disband|||Riders"]);
    }
    let royal = || with(game().troops("Royal Knights", 9, ""), "Disband|||Knights");
    assert_eq!(respelt(&royal()), ["Disband|||Royal Knights"]);
    assert_eq!(respelt(&royal().ruling("", "gain 5 Knights"))[0], "Disband|||Knights");
    let again = with(with(game(), "Disband|||Apple Riders"), "Recruit|0303|5|Apple Riders").play();
    assert_eq!(again.get("Units", "Unit=Apple Riders", "Type"), "Infantry");
    assert_eq!(respelt(&with(game().land("0302", "Name=Hex 404"), "Survey|Hex 404")), ["Survey|0302"]);
}

#[test]
fn o3_a_loose_match_looks_only_among_what_the_player_knows() {
    assert_eq!(with(game(), "Survey|farhold").faults(), ["error not-a-hex Hex"]);
    assert_eq!(with(game(), "Survey|0707 Far Hold").faults(), ["error not-a-hex Hex"]);
    assert_eq!(with(game(), "Send||5||gold to the Cawdor").faults(), ["error unknown-name Detail"]);
    let attack = |visibility| {
        let lair = game().add("Features", &format!("Feature=Wolf den|Hex=0303|Visibility={visibility}"));
        respelt(&with(lair, "Attack|0303||North Guard|the wolfden"))
    };
    assert_eq!(attack("Obvious"), ["Attack|0303||North Guard|Wolf den"]);
    assert_eq!(attack("Hidden"), ["Attack|0303||North Guard|the wolfden"]);
}

#[test]
fn o3_a_players_name_finds_a_realm_never_met_and_keeps_its_name_secret() {
    let april = game()
        .rule("Trade range", "9")
        .order("Send", "Detail=5 gold to cy|Repeat=yes")
        .order("Send", "Amount=1|Detail=Ox to Cy")
        .play();
    assert_eq!(april.get("Orders", "", "Amount|Detail").to_lowercase(), "5|gold to cy");
    assert_eq!(april.get("Ledger", "Realm=Cawdor|Reason=Sent by Avalon", "Change"), "5");
    assert_eq!(april.change("Gold", "Reason=Sent to Cy"), -5);
    let told = april.list("Log", "Realm=Avalon", "What happened").join(" ");
    assert!(
        told.contains("sends 5 gold to Cy.") && told.contains("never met Cy") && !told.contains("Cawdor"),
        "{told}"
    );
}

#[test]
fn o3_the_realm_cell_and_a_purchase_are_forgiven_too() {
    let april = game().add("Orders", "Realm=zoe|Order=Invest|Repeat=yes|Skip=-").play();
    assert_eq!(april.get("Orders", "", "Realm"), "Brill");
    let line = "Voyage=the Gull|Type=equipment.|Item=oxen|Quantity=1k|Quality=-|If failed=n/a";
    let april = game().company().add("Purchases", line).play();
    assert!(april.log().contains("1,000 × Ox"), "{}", april.log());
}

#[test]
fn o3_the_standing_order_of_a_unit_that_is_gone_never_passes_to_one_with_a_like_name() {
    let two = game().troops("Pikes", 10, "").troops("Long Pikes", 10, "").troops("Slings", 10, "");
    let standing = ["Pikes", "Slings"].iter().fold(two, |game, unit| {
        game.order("Disband", &format!("Unit={unit}"))
            .order("Explore", &format!("Hex=0302|Unit={unit}|Repeat=yes"))
    });
    assert_eq!(standing.play().list("Orders", "", "Unit"), ["Slings"]);
}

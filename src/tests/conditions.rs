//! Tests what players are told of conditions, counts and rulers, and that a condition gives no secret away.

use std::path::Path;

use super::fog::files;
use crate::formats;
use crate::game::turn::tests::game::Game;
use crate::referee::campaign_file::CampaignFile;
use crate::tables::{Strictness, upgrade};

/// Returns a game in which every kind of rule that a player can see asks for a topic, a building and a troop type
/// that Avalon has never heard of. Avalon gives orders that are refused for them.
fn secrets([topic, shrine, beast]: [&str; 3]) -> Game {
    let only_if = format!("knows {topic}; realm has {shrine}; {beast} over 0");
    let does = format!(
        "if knows {topic}: gain 5 gold; if not knows {topic}: gain 1 gold; if has {shrine}: discover {topic}; lose {shrine}; \
         lose 2 {beast}; if at war: gain 1d6 {beast} per 50 families; if at war: they lose 10% {beast}"
    );
    Game::new()
        .house("Topics", &format!("Topic={topic}|Field=Magic|Cost=500"))
        .house("Building types", &format!("Type={shrine}|HP=1"))
        .house("Troop types", &format!("Type={beast}"))
        .edit("Building types", "Type=Mill", &format!("Only if={only_if}|Each month={does}"))
        .edit("Troop types", "Type=Cavalry", &format!("Only if={beast} over 0"))
        .edit("Calendar", "Season=Spring", &format!("Each month={does}"))
        .house("Order types", &format!("Order=Rite|Only if=has {shrine}|If good={does}"))
        .house("Event choices", &format!("Title=Flood|Choice=chant|Only if={only_if}"))
        .give("Events", "Event=Flood")
        .order("Build", "Hex=0303|Detail=Mill|Repeat=yes")
        .order("Recruit", "Hex=0303|Amount=5|Unit=Horse|Detail=Cavalry")
        .order("Rite", "Repeat=yes")
        .order("Resolve", "Detail=Flood: chant")
}

#[test]
fn a_secret_name_in_a_condition_changes_no_byte_of_a_players_files() {
    assert!(
        files(&secrets(["Star charts", "Dragon shrine", "Ogres"]))
            == files(&secrets(["Alchemy of lead", "Altar", "Wyverns"]))
    );
}

#[test]
fn a_condition_on_a_hex_that_is_out_of_sight_changes_no_byte_until_it_is_paid_for() {
    let game = Game::new().brill("0606").house("Order types", "Order=Loot|Hex=Foreign|Price=10 gold|If good=gain 99 gold|Only if=has Temple; on Forest; beside Sea; is Loyal; is capital; hex families over 50");
    let game = game.order("Loot", "Hex=0606|Repeat=yes");
    let control = files(&game);
    let changes: [fn(Game) -> Game; 4] = [
        |game| game.add("Buildings", "Hex=0606|Type=Temple"),
        |game| game.land("0606", "Terrain=Forest|Families=5|Morale=Unstable"),
        |game| game.land("0707", "Terrain=Sea"),
        |game| game.land("0606", "Terrain=Forest|Road=yes").add("Buildings", "Hex=0606|Type=Temple"),
    ];
    for (number, change) in changes.iter().enumerate() {
        assert!(files(&change(game.clone())) == control, "change {number}");
    }
    // With every condition met, the form and the outlook are the same, and only the month's result differs.
    let met = files(&changes[2](changes[3](game)));
    assert!(met[..2] == control[..2] && met[2..] != control[2..]);
}

#[test]
fn conditions_on_the_secret_sheets_change_no_byte() {
    let game = Game::new().add("Event tables", "Table=Sequels|Title=Thaw").edit("Topics", "", "");
    let changed = game.clone().edit("Event tables", "Title=Thaw", "Only if=at war").edit(
        "Topics",
        "",
        "Only if=gold over 5",
    );
    assert!(files(&game) == files(&changed));
}

/// Returns the text of one sheet of the workbook that Ada is sent after the month.
fn sheet_after(game: &Game, name: &str) -> String {
    let mut opened =
        CampaignFile::read(upgrade(game.clone().avalon("Player=Ada").grid()), Strictness::Strict).unwrap();
    opened.resolve().unwrap();
    let packet = opened.packets(Path::new("")).unwrap().remove(0);
    let grid = formats::workbook("", &packet.workbook.bytes).unwrap();
    grid.sheet(name).unwrap().cells().map(|(_, cell)| cell.value.shown() + "|").collect()
}

#[test]
fn the_form_the_guide_and_the_report_know_of_conditions() {
    let game = secrets(["Star charts", "Dragon shrine", "Ogres"])
        .give("Events", "Event=Second|Title=Flood|Outcome=Wait");
    let game = game.edit("Building types", "Type=Mill", "Only if=knows Star charts; on Coast");
    for (sheet, words) in [
        ("Orders", "300 gold, 200 Resource; needs a discovery and a hex on Coast"),
        ("Guide", "Mill needs a discovery and a hex on Coast."),
        (
            "Guide",
            "For later. An order of this campaign's own. It needs a hex with a finished building of a certain kind.",
        ),
        ("Building types", "a discovery; on Coast"),
        ("Report", "The choice \"chant\" is not open to you now"),
    ] {
        let text = sheet_after(&game, sheet);
        assert!(text.contains(words), "{sheet} lacks {words}: {text}");
    }
    assert!(!sheet_after(&game, "Choices").contains("Mill"));

    let discovered =
        game.give("Research", "Topic=Star charts|Status=Discovered").own("0304", "Terrain=Coast");
    assert!(sheet_after(&discovered, "Building types").contains("knows Star charts; on Coast"));
    assert!(sheet_after(&discovered, "Choices").contains("Mill"));
}

#[test]
fn a_count_is_shown_beside_the_stocks() {
    let game = Game::new().house("Equipment", "Item=Piety|Not cargo=yes").ruling("", "gain 7 Piety");
    let report = sheet_after(&game, "Report");
    assert!(report.contains(") and 7 Piety.") && !report.contains("in Stores"), "{report}");
    assert!(sheet_after(&game, "Orders").contains("gold, 7 Piety,"));
}

#[test]
fn a_choice_that_the_realm_cannot_pay_for_says_how_short_it_is() {
    let game = Game::new().house("Equipment", "Item=Piety|Not cargo=yes").ruling("", "gain 1 Piety");
    let game = game.house("Event choices", "Title=Flood|Choice=pray|Price=3 Piety; 1 gold");
    let report = sheet_after(&game.give("Events", "Event=Flood|Outcome=Wait"), "Report");
    assert!(report.contains("Costs 1 gold and 3 × Piety. You are 2 × Piety short."), "{report}");
}

#[test]
fn each_result_of_a_ruling_is_told_under_its_own_cause() {
    let game = Game::new().house("Topics", "Topic=Star charts|Field=Seafaring|Cost=500|Reward=gain 7 gold");
    let ruled = game.ruling("", "discover Star charts; gain 5 renown; gain hex 0606; gain 9 resource");
    let report = sheet_after(&ruled, "Report");
    let report = report.split('|').filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join("|");
    for words in
        ["Star charts.|Avalon gains 7 gold.|", "Ruling: Avalon gains 5 Renown.|Avalon gains 9 Resource.|"]
    {
        assert!(report.contains(words), "{words}: {report}");
    }
}

#[test]
fn a_ruler_signs_letters_and_is_in_the_report_and_the_gazette() {
    let game = Game::new().avalon("Ruler=Queen Maud").brill("0304").edit(
        "Realms",
        "Realm=Brill",
        "Player=Bo|Ruler=Duke Odo",
    );
    let report = sheet_after(&game.order("Message", "Realm=Brill|Detail=Avalon|Note=Greetings."), "Report");
    for words in ["Avalon, under Queen Maud, has", "Signed, Duke Odo", "Brill under Duke Odo"] {
        assert!(report.contains(words), "{words}: {report}");
    }
}

#[test]
fn the_ruler_of_a_realm_that_is_a_secret_changes_no_byte() {
    let game = Game::new().brill("0606");
    assert!(files(&game) == files(&game.clone().edit("Realms", "Realm=Brill", "Ruler=The Lich")));
}

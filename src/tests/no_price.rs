//! Tests that a troop type or a building type with no price is the referee's own (T1).

use super::receipts::understood;
use super::reports::{game, packet, played, read, turn};
use crate::base::{Name, RowId};
use crate::formats;
use crate::game::rules::{BuildingType, TroopType};
use crate::game::turn::tests::game::{Game, NONE};
use crate::referee::campaign_file::CampaignFile;
use crate::tables::{Strictness, upgrade};

const RECRUIT: &str = "Hex=0303|Amount=9|Unit=Wing|Detail=Bone dragons";
const BUILD: &str = "Hex=0303|Detail=Black spire";

fn with_types(game: Game) -> Game {
    game.house("Troop types", "Type=Bone dragons|Attack=40|Defence=30|Gold=0")
        .house("Building types", "Type=Black spire|HP=9|Defence=500")
}

fn adas_files(opened: &CampaignFile) -> [Vec<u8>; 2] {
    let packet = packet(opened, "Ada");
    [packet.workbook.bytes, packet.draft.bytes]
}

#[test]
fn to_add_one_changes_no_byte_of_a_players_files() {
    let april = played(&game());
    let mut added = april.clone();
    let rules = with_types(game()).read().0.rules;
    // The name Zombies sorts last among both kinds of type, so that no id changes.
    let dragons = rules.troop_types.iter().find(|kind| kind.is_referees_own()).unwrap().clone();
    let spire = rules.building_types.iter().find(|plan| plan.is_referees_own()).unwrap().clone();
    let row = RowId::NEW;
    let name = Name::new("Zombies");
    added.campaign.rules.troop_types.push(TroopType { row, name: name.clone(), ..dragons });
    added.campaign.rules.building_types.push(BuildingType { row, name, ..spire });
    assert!(adas_files(&april) == adas_files(&added));
    assert!(adas_files(&turn(april)) == adas_files(&turn(added)));
}

#[test]
fn a_guess_at_its_name_is_answered_as_if_there_were_no_such_type() {
    let guessed = |game: Game| {
        let grid = game.order("Recruit", RECRUIT).order("Build", BUILD).grid();
        adas_files(&turn(CampaignFile::read(upgrade(grid), Strictness::Lenient).unwrap()))
    };
    assert!(guessed(with_types(game())) == guessed(game()));
    let rows = ["Avalon|Recruit|0303|9|Wing|Bone dragons", "Avalon|Build|0303|||Black spir"];
    let [with, without] = [with_types(game()), game()].map(|game| understood(&game, &rows).faults);
    assert_eq!((with.len(), with), (2, without));
}

#[test]
fn a_player_who_has_some_is_told_their_figures_but_can_order_no_more() {
    let game = with_types(game()).troops("Wing", 3, "Type=Bone dragons");
    let workbook = formats::workbook("ada.xlsx", &adas_files(&read(game.grid()))[0]).unwrap();
    let has =
        |sheet, name| workbook.sheet(sheet).unwrap().cells().any(|(_, cell)| cell.value.shown() == name);
    assert!(has("Troop types", "Bone dragons") && !has("Choices", "Bone dragons"));
    assert!(!has("Building types", "Black spire"));
    let april = game.order("Recruit", RECRUIT).order("Build", &format!("{BUILD}|Repeat=yes")).play();
    assert_eq!(april.refusals(), ["RefereesOwn"; 2]);
}

#[test]
fn the_referee_can_order_it_for_a_realm_with_no_player_but_a_steward_never_does() {
    let april = with_types(Game::new()).order("Recruit", RECRUIT).order("Build", BUILD).play();
    assert_eq!(
        [april.get("Units", "", "Men|Type"), april.get("Buildings", "", "Type")],
        ["9|Bone dragons", "Black spire"]
    );
    let stewarded = with_types(Game::new()).avalon("Steward=Warlord").play_in_memory(6);
    assert!(stewarded.rows("Units", "").chain(stewarded.rows("Buildings", "")).count() > 0);
    assert_eq!(stewarded.list("Units", "Type=Bone dragons", "Unit"), NONE);
    assert_eq!(stewarded.list("Buildings", "Type=Black spire", "Hex"), NONE);
}

#[test]
fn needs_alone_are_a_price() {
    let game = with_types(game()).edit("Troop types", "Type=Bone dragons", "Needs=1 Spear");
    let april = game.give("Stores", "Item=Spear|Amount=9").order("Recruit", RECRUIT).play();
    assert_eq!(april.get("Units", "Unit=Wing", "Men"), "9");
}

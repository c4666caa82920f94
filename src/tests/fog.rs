//! Tests that a force which a player can't see changes no byte of their files, however it moves.

use std::collections::BTreeSet;
use std::path::Path;

use crate::base::{Hex, HexGrid};
use crate::game::turn::tests::game::Game;
use crate::game::turn::tests::wars::War;
use crate::referee::campaign_file::CampaignFile;
use crate::tables::{Strictness, upgrade};

/// Returns the bytes of Ada's workbook and mail, for this month and the next.
pub fn files(game: &Game) -> Vec<Vec<u8>> {
    let mut opened =
        CampaignFile::read(upgrade(game.clone().avalon("Player=Ada").grid()), Strictness::Strict).unwrap();
    let mut packets = opened.packets(Path::new("")).unwrap();
    opened.resolve().unwrap();
    packets.extend(opened.packets(Path::new("")).unwrap());
    packets.into_iter().flat_map(|packet| [packet.workbook.bytes, packet.draft.bytes]).collect()
}

/// Returns a game in which Avalon takes a hex by battle, and has a standing March into unknown land.
fn front() -> Game {
    let game = Game::plain()
        .holding("Brill", "0102 0605 0606")
        .army("A", 130, "0101", "")
        .army("B", 100, "0102", "");
    let game = game.conquer("A", "0102").army("A2", 20, "0101", "").march("A2", "0701", "Repeat=yes");
    game.wishing("Cawdor", "War", "Brill").army("C", 90, "0505", "Ministry=9").army("B2", 60, "0606", "")
}

#[test]
fn what_is_out_of_sight_changes_nothing() {
    let control = files(&front());
    let changes: [fn(Game) -> Game; 8] = [
        |game| game.edit("Units", "Unit=B2", "Hex=0707|Men=900|Type=Knights|Thew=3"),
        // This unit waits on Avalon's route, two hexes beyond where the march gets to.
        |game| game.edit("Units", "Unit=B2", "Hex=0601"),
        |game| game.march("B2", "0604", "Detail=via 0705|Repeat=yes"),
        |game| game.conquer("C", "0605"),
        |game| game.march("C", "0606", "Detail=Sack").add("Buildings", "Hex=0606|Type=Palisade"),
        |game| game.land("0601", "Terrain=Sea").land("0701", "Realm=Cawdor"),
        |game| {
            game.order("Declare", "Realm=Brill|Detail=alliance with Cawdor")
                .order("Transfer", "Realm=Brill|Unit=B2|Detail=B3")
        },
        |game| {
            game.edit("Units", "Unit=B", "Leader=Mordred|Ministry=9")
                .add("Sightings", "Realm=Brill|Hex=0404|Whose=Avalon")
        },
    ];
    for (number, change) in changes.iter().enumerate() {
        assert!(files(&change(front())) == control, "change {number}");
    }
    assert!(files(&front().edit("Units", "Unit=B2", "Hex=0501")) != control);
}

#[test]
fn in_generated_wars_a_lone_horseman_can_be_moved_anywhere_out_of_sight() {
    let grid = HexGrid::default();
    for seed in 0..4 {
        let (mut war, game) = War::new(seed, false);
        let game = (0..5).fold(game, |game, _| war.stir(game).play());
        // Zed is nobody's enemy and keeps to unowned land, so it can change a player's files only by being seen.
        let game = war.stir(game).add("Realms", "Realm=Zed|Gold=900");
        let after = game.play();
        let posts = [&game, &after].into_iter().flat_map(|game| {
            [("Hexes", "Hex"), ("Units", "Hex"), ("Manoeuvres", "Hexes"), ("Orders", "Hex")]
                .into_iter()
                .flat_map(|(sheet, column)| game.list(sheet, "Realm=Avalon", column))
        });
        let posts: Vec<Hex> =
            posts.collect::<Vec<_>>().join(" ").split(' ').filter_map(|hex| grid.parse(hex)).collect();
        let is_hidden =
            |hex: &String| posts.iter().all(|&post| grid.distance(post, grid.parse(hex).unwrap()) > 1);
        let hidden: BTreeSet<String> =
            game.list("Hexes", "Realm=", "Hex").into_iter().filter(is_hidden).collect();
        let with = |hex: &String| {
            files(&game.clone().troops("Rider", 1, &format!("Realm=Zed|Type=Cavalry|Hex={hex}")))
        };
        assert!(
            hidden.len() > 1 && with(hidden.first().unwrap()) == with(hidden.last().unwrap()),
            "war {seed}"
        );
    }
}

//! What a problem carries as data, and that a merged name is a problem and no panic.

use super::reports::game;
use crate::base::{Address, Problem, Span};
use crate::formats::grid::Grid;
use crate::referee::campaign_file::CampaignFile;
use crate::tables::{Strictness, upgrade};

fn errors(grid: Grid) -> Vec<Problem> {
    let mut problems = CampaignFile::read(upgrade(grid), Strictness::Strict).unwrap_err();
    problems.retain(Problem::is_error);
    problems
}

#[test]
fn a_misspelt_name_gives_its_subject_its_suggestion_and_its_other_cells() {
    let game = (1..=3).fold(game(), |game, _| game.add("Stores", "Realm=Avalom|Item=Spear|Amount=1"));
    let [problem] = &errors(game.grid())[..] else { panic!("one cause makes one message") };
    assert_eq!((problem.subject(), problem.suggestion()), (Some("Avalom"), Some("Avalon")));
    assert_eq!(problem.other_cells(), ["Stores!C3", "Stores!C4"]);
}

#[test]
fn a_name_that_a_merge_hides_is_one_error() {
    for (sheet, column) in [("Realms", "Realm"), ("Troop types", "Type"), ("Terrain", "Terrain")] {
        let mut grid = game().edit(sheet, "", "").grid();
        let place = grid.position(sheet).unwrap();
        let (header, _) = grid.sheets[place].cells().find(|(_, cell)| cell.value.shown() == column).unwrap();
        let [first, last] = [1, 2].map(|row| Address { row, ..header });
        grid.sheets[place].merges.push(Span { first, last });
        let codes: Vec<&str> = errors(grid).iter().map(Problem::code).collect();
        assert_eq!(codes, ["merged-cells"], "{sheet}");
    }
}

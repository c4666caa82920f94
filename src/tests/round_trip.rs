//! Tests that any campaign which is written as xlsx or as CSV reads back as it was.

use std::fs;

use proptest::prelude::*;

use crate::base::seeded;
use crate::formats::Output;
use crate::game::turn::tests::chaos::Chaos;
use crate::game::turn::tests::game::Game;
use crate::referee::campaign_file::{CampaignFile, WorkbookSource};
use crate::tables::Strictness;

/// A regular expression for texts that a file format or a spreadsheet might take for something else.
const AWKWARD: &str = "(=1\\+1|'|-|@|#N/A|0304|1e5|TRUE|3/5|_x0041_|<b>|&amp;|\"|,|;|\t|\n|\r| |\u{1}|\u{feff}|é|東|😀|\\PC){1,5}";

const FREE_TEXT: [(&str, &str); 6] = [
    ("Hexes", "Name"),
    ("Features", "Description"),
    ("Units", "Leader"),
    ("Orders", "Note"),
    ("Purchases", "Note"),
    ("Events", "Text"),
];

/// Returns a random campaign some months in, with the next month's orders given and `texts` in its free-text cells.
fn campaign(seed: usize, is_wild: bool, texts: &[String]) -> CampaignFile {
    let mut chaos = Chaos::new(seed, is_wild);
    let game = (0..seed % 4).fold(chaos.campaign(), |game: Game, _| chaos.stir(game).play());
    let mut game = chaos.stir(game);
    let mut texts = texts.iter().cycle();
    for (sheet, column) in FREE_TEXT {
        for (row, text) in game.sheets.entry(sheet.into()).or_default().iter_mut().zip(&mut texts) {
            row.insert(column.into(), text.clone());
        }
    }
    CampaignFile::read(crate::tables::upgrade(game.grid()), Strictness::Strict).unwrap()
}

/// Returns the address and value of every filled cell that the campaign would write.
fn cells(opened: &mut CampaignFile) -> Vec<String> {
    let sheets = opened.book().unwrap().grid.sheets;
    let of_sheet = |sheet: &crate::formats::grid::Sheet| {
        let filled = sheet.cells().filter(|(_, cell)| cell.is_filled());
        filled.map(|(at, cell)| format!("{}!{at} {:?}", sheet.name, cell.value)).collect::<Vec<_>>()
    };
    let mut cells: Vec<String> = sheets.iter().flat_map(of_sheet).collect();
    cells.sort();
    cells
}

fn through_csv(opened: &CampaignFile) -> CampaignFile {
    let folder = tempfile::tempdir().unwrap();
    for file in opened.clone().csv_files(folder.path()).unwrap() {
        fs::write(file.path, file.bytes).unwrap();
    }
    CampaignFile::open(folder.path(), Strictness::Strict).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(12) })]

    #[test]
    fn before_and_after_a_month_at_length(
        seed in 0..1_000_usize,
        is_wild: bool,
        texts in prop::collection::vec(AWKWARD, 150),
    ) {
        let before = campaign(seed, is_wild, &texts);
        let mut after = before.clone();
        after.resolve().unwrap();
        for mut opened in [before, after] {
            let made = Output { path: "test.xlsx".into(), bytes: opened.workbook().unwrap() };
            let from_xlsx = WorkbookSource::Made(&made).open(Strictness::Strict).unwrap();
            let written = cells(&mut opened);
            for mut read in [from_xlsx, through_csv(&opened)] {
                let read = cells(&mut read);
                prop_assert_eq!(read.iter().zip(&written).find(|(read, written)| read != written), None);
                prop_assert_eq!(read.len(), written.len());
            }
        }
    }
}

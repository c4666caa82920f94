//! Tests that sorting any sheet but Orders and Purchases changes no result (G5).

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::reports::{read, report};
use crate::base::seeded;
use crate::formats::grid::{Grid, Row};
use crate::game::turn::tests::chaos::Chaos;
use crate::game::turn::tests::game::Game;
use crate::game::turn::tests::wars::War;
use crate::referee::campaign_file::CampaignFile;
use crate::tables::schema::RowOrder;
use crate::tables::{OutputBook, TableArea};

/// Returns the workbook of a game of peace or of war some months in, with the next month's orders given.
fn campaign(seed: usize, is_war: bool) -> OutputBook {
    let (mut war, at_war) = War::new(seed, false);
    let mut chaos = Chaos::new(seed, false);
    let start = if is_war { at_war } else { chaos.campaign() };
    let mut stir = |game: Game| if is_war { war.stir(game) } else { chaos.stir(game) };
    let played = (0..3).fold(start, |game, _| stir(game).play());
    let game = stir(played).avalon("Player=Ada");
    let mut before = read(game.grid());
    before.resolve().unwrap();
    // A test game keeps no records, so they are borrowed from a played month. Any month's records will do.
    let mut opened = read(game.grid());
    let campaign = &mut opened.campaign;
    let records = before.campaign;
    campaign.log = records.log;
    campaign.ledger = records.ledger;
    campaign.history = records.history;
    campaign.chronicle = records.chronicle;
    opened.book().unwrap()
}

fn shuffled(book: &OutputBook, chaos: &mut Chaos) -> Grid {
    let mut grid = book.grid.clone();
    for area in book.areas.iter().filter(|area| area.schema.order == RowOrder::Any) {
        let place = grid.position(&area.sheet).unwrap();
        let rows = &mut grid.sheets[place].rows[1..];
        let mut cells: Vec<_> = rows.iter_mut().map(|row| std::mem::take(&mut row.cells)).collect();
        rows.iter_mut().for_each(|row| row.cells = cells.swap_remove(chaos.below(cells.len())));
    }
    grid
}

/// Returns every sheet's rows, sorted so that their order on the sheet doesn't matter.
fn contents(opened: &mut CampaignFile) -> BTreeMap<String, Vec<String>> {
    let book = opened.book().unwrap();
    let of_table = |area: &TableArea| {
        let shown =
            |row: &Row| area.columns.iter().map(|&at| row.value(at).shown() + "|").collect::<String>();
        let mut rows: Vec<String> = book.grid.sheet(&area.sheet).unwrap().rows.iter().map(shown).collect();
        rows.sort();
        (area.sheet.clone(), rows)
    };
    book.areas.iter().map(of_table).collect()
}

/// Returns the lines of Ada's report. They are sorted if it has letters or news, which follow the order of rows.
fn told(opened: &CampaignFile) -> Vec<String> {
    let mut lines: Vec<String> = report(opened, "Ada").lines().map(String::from).collect();
    if !opened.campaign.state.letters.is_empty() || opened.campaign.chronicle.iter().any(|row| row.is_public)
    {
        lines.sort();
    }
    lines
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(12) })]

    #[test]
    fn g5_every_other_sheet_may_stand_in_any_order_at_length(seed in 0..1_000_usize, is_war: bool) {
        let book = campaign(seed, is_war);
        let [mut plain, mut sorted] = [book.grid.clone(), shuffled(&book, &mut Chaos::new(seed, false))].map(read);
        prop_assert_eq!(told(&plain), told(&sorted));
        plain.resolve().unwrap();
        sorted.resolve().unwrap();
        prop_assert_eq!(told(&plain), told(&sorted));
        for ((sheet, plain), (_, sorted)) in contents(&mut plain).into_iter().zip(contents(&mut sorted)) {
            prop_assert_eq!(plain.iter().zip(&sorted).find(|(one, other)| one != other), None, "{}", sheet);
            prop_assert_eq!(plain.len(), sorted.len(), "{}", sheet);
        }
    }
}

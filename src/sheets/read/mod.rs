//! Reads names, then rows, then checks across rows. Only an error-free read yields a campaign.

mod entries;
mod map;
mod orders;
mod reader;
mod realms;
mod records;
mod repeats;
mod rules;
mod settings;
mod tabs;
mod voyages;

pub use entries::Strictness;
pub use reader::EXCUSED;
pub use settings::change_setting;

use crate::campaign::{Campaign};
use crate::grid::{Address, Grid, OUR_MARK, Sheet};
use crate::problem::{Problem};
use crate::rules::{Rules};
use crate::schema::context::{Listing};
use crate::state::{State};
use reader::{Reader};
use super::layout::{Layout};

/// The campaign, its layout and any warnings; or every problem, if one is an error.
pub fn read(
    mut grid: Grid,
    strictness: Strictness,
) -> Result<(Campaign, Layout, Vec<Problem>), Vec<Problem>> {
    super::drawn::set_aside(&mut grid);
    grid.sheets.iter_mut().for_each(forget_marks);
    grid.names.retain(|(name, _)| !name.rsplit('!').next().unwrap_or(name).starts_with(OUR_MARK));
    let empty_files = tabs::empty_files(&grid);
    let mut reader = Reader::new(grid);
    empty_files.into_iter().for_each(|problem| reader.report(problem));
    let header = settings::header(&mut reader)?;
    tabs::check(&mut reader);
    let rules = rules::read(&mut reader);
    for listing in [Listing::Realms, Listing::Corporations, Listing::Voyages] {
        reader.register(listing);
    }
    let mut state = State {
        month: header.month,
        grid: reader.context.grid,
        map: map::read(&mut reader),
        ..State::default()
    };
    realms::read(&mut reader, &mut state, &rules);
    voyages::read(&mut reader, &mut state);
    realms::warn_of_bare(&mut reader, &state);
    entries::read(&mut reader, &mut state, &rules, strictness);

    let mut campaign = Campaign {
        name: header.name,
        seed: header.seed,
        referee_email: header.referee_email,
        rules,
        state,
        ..Campaign::default()
    };
    records::read(&mut reader, &mut campaign);
    reader.finish().map(|(layout, warnings)| (campaign, layout, warnings))
}

/// The notes and colours that `collect` puts on cells to be mended are not the referee's.
fn forget_marks(sheet: &mut Sheet) {
    let is_ours = |note: &str| note.strip_prefix(OUR_MARK).is_some_and(|rest| rest.starts_with(':'));
    let marked: Vec<Address> =
        sheet.notes.iter().filter(|(_, note)| is_ours(note)).map(|(&cell, _)| cell).collect();
    for cell in marked {
        sheet.notes.remove(&cell);
        sheet.unread_looks.retain(|span| !span.holds(cell));
        sheet.cell_mut(cell).style = None;
    }
}

/// The rules of a workbook that has no sheets.
fn rules_alone() -> Result<Rules, Vec<Problem>> {
    let mut reader = Reader::new(Grid::default());
    let rules = rules::read(&mut reader);
    reader.finish().map(|_| rules)
}

pub fn default_rules() -> Rules {
    rules_alone().expect("the templates have no errors")
}

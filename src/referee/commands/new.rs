//! Writes the first month of a new campaign, and makes its folder ready for play.

use std::path::Path;

use super::destination::Destination;
use super::drafts::Drafts;
use super::findings::Findings;
use crate::base::{Code, Failure, HexGrid, Place, Problem};
use crate::formats::Output;

use crate::game::campaign::CampaignData;
use crate::game::generator::{NoRoom, SeatingError};
use crate::referee::campaign_file::{CampaignFile, Editions, WorkbookSource};
use crate::referee::folder::{Folder, Lock, Months};
use crate::referee::next_command::NextCommand;
use crate::tables::own_map::{self, OwnColumns, OwnMap};
use crate::tables::{Strictness, default_rules, told};

/// Writes the workbook. A referee who brings a `map` has no need to look it over, so the players' forms are made too.
pub fn write_first_month(
    mut campaign: CampaignData,
    map: Option<&Path>,
    own_columns: &OwnColumns,
    destination: &Destination,
    found: &mut Findings,
) -> Result<(CampaignFile, Drafts), Failure> {
    told::admit_newcomers(&mut campaign, Vec::new());
    let mut opened = CampaignFile::new(campaign);
    let folder = destination.out.as_deref().unwrap_or(Path::new(""));
    let mut book = opened.book()?;
    own_columns.add_to(&mut book, &opened.campaign.state.map);
    let output =
        Output { path: folder.join(format!("{}.xlsx", opened.stem())), bytes: opened.styled(&book)? };
    drop(book);
    let _lock = Lock::to_write_in(folder)?;
    let mut batch = destination.batch(folder, map);
    let mut drafts = Drafts::default();
    if map.is_some() {
        // The forms are made from the workbook as it will be read, so that `players` and `send` make the same bytes.
        let stored = WorkbookSource::Made(&output).open(Strictness::Strict)?;
        let packets = stored.packets(folder)?;
        let mails = packets.iter().map(|packet| &packet.mail);
        Editions::in_folder(folder).add(&stored.campaign, &output, mails, &mut batch.records)?;
        drafts.add(packets, &stored.campaign, &mut batch.outputs);
    }
    batch.outputs.push(output);
    found.problems.extend(opened.problems());
    found.written = batch.write()?;
    Folder::make_inbox(folder);
    found.problems.extend(Months::in_folder(folder).err().into_iter().flatten().map(Problem::into_warning));
    found.next = NextCommand::in_folder(folder);
    drafts.review(found);
    Ok((opened, drafts))
}

/// Reads a map that the referee has brought. If there is no such file, the cure adds that a size may be given.
pub fn open_map(file: &Path) -> Result<OwnMap, Failure> {
    own_map::open(file, default_rules()).map_err(|mut problems| {
        for problem in problems.iter_mut().filter(|it| !file.exists() && it.suggestion().is_none()) {
            problem.help += "; or give the size of a map to roll, like 20x15";
        }
        problems
    })
}

/// Returns the error for players who can't all be given a realm.
pub fn unseated(error: SeatingError, grid: HexGrid, file: Option<&Path>) -> Problem {
    let place = file.map(|file| Place::file(file.display())).unwrap_or_default();
    let (cause, cure) = match error {
        SeatingError::Mismatched { player, mismatch } => {
            let (cause, cure) = mismatch.in_words(&player);
            return Problem::error(Code::CannotJoin, place, cause, cure);
        }
        SeatingError::At { player, capital, lack, instead } => (
            format!("{player}'s capital can't be at {}: {}", grid.label(capital), lack.in_words(grid)),
            match instead {
                Some(hex) => format!("the nearest hex with room is {}; or leave out --at", grid.label(hex)),
                None => {
                    "no other hex has room either, so add land to the map or move the other capitals".into()
                }
            },
        ),
        SeatingError::Crowded { most: 0, .. } => (
            NoRoom::Anywhere.in_words(grid),
            "add land to the map, since a new realm begins with seven hexes; or, if the map lists realms, \
             give each player one of those with --realm"
                .into(),
        ),
        SeatingError::Crowded { most, wanted } => (
            format!(
                "room was found for only {most} of the {wanted} new realms, each of seven hexes of dry land"
            ),
            "add land to the map, begin with fewer players, or place them yourself with --at".into(),
        ),
    };
    Problem::error(Code::NoRoom, place, cause, cure)
}

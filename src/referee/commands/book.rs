//! Writes the book of a campaign, from the months in its folder.

use std::path::Path;

use super::destination::Destination;
use super::findings::Findings;
use crate::base::{Failure, Name, Place, Problem};
use crate::formats::{Batch, Output, Overwrite};
use crate::game::campaign::Player;
use crate::player::view::annals::Annals;
use crate::referee::campaign_file::CampaignFile;
use crate::referee::correspondence::MonthSoFar;
use crate::referee::folder::{Folder, Lock};
use crate::referee::next_command::NextCommand;
use crate::referee::progress::Progress;
use crate::render;
use crate::tables::Strictness;

/// Writes the book of the whole game, or the `reader`'s own. Returns the campaign, and how many months have a map.
pub fn book(
    given: Option<&Path>,
    reader: Option<&Name>,
    destination: &Destination,
    progress: Progress,
    found: &mut Findings,
) -> Result<(CampaignFile, usize), Failure> {
    let folder = Folder::find(given)?;
    let opened = CampaignFile::open(&folder.workbook, Strictness::Lenient)?;
    let now = &opened.campaign;
    let reader = reader.map(|name| Player::called(name, &now.state)).transpose();
    let reader = reader.map_err(|fault| Problem::at(Place::file(folder.workbook.display()), fault))?;
    let (past, warnings) = folder.past_months().read(now, &progress);
    found.problems = warnings;
    let annals = match &reader {
        Some(player) => Annals::known_to(player, &past, now),
        None => Annals::whole(&past, now),
    };
    let out = destination.folder(&folder);
    let path = out.join(opened.book_name(reader.as_ref().map(|player| &player.name)));
    let outputs = vec![Output { path, bytes: render::book::page(&annals).into() }];
    let _lock = Lock::to_write_in(&out)?;
    // A book is made again every few months, and the old one is kept all the same.
    found.written =
        Batch { outputs, overwrite: Overwrite::Keeping, ..destination.batch(&out, [&folder.workbook]) }
            .write()?;
    Ok((opened, annals.maps.len()))
}

/// Drafts a mail to each player with the book of the whole game, which `send` then sends.
pub fn draft_for_players(given: Option<&Path>, found: &mut Findings) -> Result<(), Failure> {
    let _lock = Lock::on(&Folder::around(given))?;
    let month = MonthSoFar::open(Folder::find(given)?)?;
    found.written.extend(month.draft(&month.make(&month.books())?)?);
    found.next = NextCommand::after(&month);
    Ok(())
}

//! Writes the first month of a new campaign, and makes its folder ready for play.

use std::path::Path;

use super::destination::Destination;
use super::drafts::Drafts;
use super::findings::Findings;
use crate::base::{Failure, Problem};
use crate::formats::Output;
use crate::game::campaign::CampaignData;
use crate::referee::campaign_file::editions::Editions;
use crate::referee::campaign_file::{CampaignFile, WorkbookSource};
use crate::referee::folder::{Folder, Lock, Months};
use crate::referee::next_command::NextCommand;
use crate::tables::{Strictness, told};

/// Writes the workbook. A referee who brings a `map` has no need to look it over, so the players' forms are made too.
pub fn write_first_month(
    mut campaign: CampaignData,
    map: Option<&Path>,
    destination: &Destination,
    found: &mut Findings,
) -> Result<(CampaignFile, Drafts), Failure> {
    told::admit_newcomers(&mut campaign, Vec::new());
    let mut opened = CampaignFile::new(campaign);
    let folder = destination.out.as_deref().unwrap_or(Path::new(""));
    let output = Output { path: folder.join(format!("{}.xlsx", opened.stem())), bytes: opened.workbook()? };
    let _lock = Lock::to_write_in(folder)?;
    let mut batch = destination.batch(folder, map);
    let mut drafts = Drafts::default();
    if map.is_some() {
        // The forms are made from the workbook as it will be read, so that `players` and `send` make the same bytes.
        let stored = WorkbookSource::Made(&output).open(Strictness::Strict)?;
        let packets = stored.packets(folder)?;
        let mails = packets.iter().map(|packet| &packet.mail);
        Editions::in_folder(folder).add(&stored.campaign, &output, mails, &mut batch.records)?;
        drafts.add(packets, &mut batch.outputs);
    }
    batch.outputs.push(output);
    found.problems.extend(opened.problems());
    found.written = batch.write()?;
    Folder::make_inbox(folder);
    found.problems.extend(Months::in_folder(folder).err().into_iter().flatten().map(Problem::excused));
    found.next = NextCommand::in_folder(folder);
    drafts.review(found);
    Ok((opened, drafts))
}

//! Writes each player's workbook and mail draft for the month as it stands.

use std::path::Path;

use super::destination::Destination;
use super::drafts::Drafts;
use super::findings::Findings;
use crate::base::Failure;
use crate::formats::Output;
use crate::referee::campaign_file::CampaignFile;
use crate::referee::correspondence::{CorrectionCheck, MailRecord};
use crate::referee::next_command::NextCommand;

pub fn write_reports(
    given: Option<&Path>,
    destination: &Destination,
    found: &mut Findings,
) -> Result<(CampaignFile, Drafts), Failure> {
    let _locks = destination.lock(given)?;
    let (campaign, mut opened) = found.open(given)?;
    campaign.check_name(&opened)?;
    opened.check_log();
    opened.check_players()?;
    found.problems.extend(opened.problems());
    let folder = destination.folder(&campaign);
    let editions = campaign.editions();
    let workbook = opened.as_stored(&campaign.workbook)?;
    let record = MailRecord::open(&campaign, &opened.campaign.name)?;
    let packets = CorrectionCheck::new(&opened.campaign, workbook.digest(), &editions, &record)
        .mark_all(opened.packets(&folder)?);
    let mut batch = destination.batch(&folder, [&campaign.workbook]);
    // The archive has the referee's whole workbook, so none is begun in a folder that may be given to the players.
    if campaign.is_campaign_folder() || Output::is_same_place(&folder, &campaign.path) {
        editions.add(&opened.campaign, &workbook, packets.iter().map(|it| &it.mail), &mut batch.records)?;
    }
    let mut drafts = Drafts::default();
    drafts.add(packets, &mut batch.outputs);
    found.written = batch.write()?;
    found.next = NextCommand::in_folder(&folder);
    drafts.review(found);
    Ok((opened, drafts))
}

//! Writes each player's workbook and mail draft for the month as it stands.

use std::collections::BTreeSet;
use std::path::Path;

use super::destination::Destination;
use super::drafts::Drafts;
use super::findings::Findings;
use crate::base::{Failure, Name};
use crate::formats::Output;
use crate::game::campaign::CampaignData;
use crate::referee::campaign_file::CampaignFile;
use crate::referee::correspondence::{CorrectionCheck, MailRecord, ReportChange, ReportSource};
use crate::referee::next_command::NextCommand;
use crate::tables::Strictness;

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
    let last_made = editions
        .of_month(opened.campaign.state.month, &opened.campaign)?
        .into_iter()
        .rev()
        .find_map(|it| it.workbook);
    let record = MailRecord::open(&campaign, &opened.campaign.name)?;
    let packets = CorrectionCheck::new(&opened.campaign, workbook.digest(), &editions, &record)
        .mark_all(opened.packets(&folder)?);
    let mut batch = destination.batch(&folder, [&campaign.workbook]);
    // The archive has the referee's whole workbook, so none is begun in a folder that may be given to the players.
    if campaign.is_campaign_folder() || Output::is_same_place(&folder, &campaign.path) {
        editions.add(&opened.campaign, &workbook, packets.iter().map(|it| &it.mail), &mut batch.records)?;
    }
    let mut drafts = Drafts::default();
    drafts.add(packets, &opened.campaign, &mut batch.outputs);
    found.written = batch.write()?;
    found.next = NextCommand::in_folder(&folder);
    drafts.review(found);
    if let Some(earlier) =
        last_made.filter(|it| it.digest != workbook.digest() && !drafts.are_changes_in_doubt)
    {
        leave_out_typed_orders(&mut drafts.changed_players, &editions.locate(&earlier), &opened.campaign);
    }
    Ok((opened, drafts))
}

/// Takes out each player whose files differ from those of the `earlier` workbook only by their own orders, which is no
/// reason to send a report again.
fn leave_out_typed_orders(changed: &mut BTreeSet<String>, earlier: &Path, now: &CampaignData) {
    if !changed.is_empty()
        && let Ok(earlier) = CampaignFile::open(earlier, Strictness::Lenient)
    {
        let [earlier, now] = [earlier.campaign, now.clone()].map(ReportSource::new);
        changed
            .retain(|player| !matches!(now.change_since(&earlier, &Name::new(player)), ReportChange::None));
    }
}

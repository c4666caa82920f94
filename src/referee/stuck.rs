//! Decides when the referee is told that `run` is held by something that only they can mend.

use jiff::SignedDuration;

use super::correspondence::{MailRecord, Schedule};
use super::gate::HoldReason;
use crate::base::Failure;
use crate::game::campaign::CampaignData;

/// A workbook that is open for the evening is no cause for a mail.
const PATIENCE: SignedDuration = SignedDuration::from_hours(24);

/// Notes since when each such reason has held the month. Returns the topic of a mail to the referee, if one of
/// them has lasted a day or passed the Deadline, and no mail has gone since it began.
pub fn topic_of_mail(
    reasons: &[HoldReason],
    campaign: &CampaignData,
    record: &mut MailRecord,
    schedule: &Schedule,
) -> Result<Option<&'static str>, Failure> {
    let codes: Vec<&str> = reasons.iter().filter(|it| it.needs_referee()).map(HoldReason::code).collect();
    let untold = record.note_holds(campaign.state.month, &codes, schedule.now)?;
    Ok(match untold {
        Some(_) if schedule.is_past(campaign.mailing.deadline) => Some("stuck past the Deadline"),
        Some(since) if schedule.now.duration_since(since) >= PATIENCE => Some("waiting for you"),
        _ => None,
    })
}

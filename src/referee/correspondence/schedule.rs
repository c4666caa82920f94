//! Decides for `run` when the Deadline counts, when it has passed, and when to send reminders.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::mail_record::MailRecord;
use super::month_so_far::MonthSoFar;
use super::outbox::Outgoing;
use crate::base::Failure;
use crate::formats::WrittenFiles;
use crate::mail::compose::reports;

/// The fewest days that players get before a Deadline, and also how many days before it they are reminded.
const NOTICE: i32 = 2;
/// The least time between two months that `run` resolves, so that passing midnight is not enough.
const REST: SignedDuration = SignedDuration::from_hours(12);

/// The time after a fetch for which the inbox is taken to be up to date.
const FRESH: SignedDuration = SignedDuration::from_mins(15);

/// The present moment. Days are counted in the time zone of the referee's own computer.
pub struct Schedule {
    pub now: Timestamp,
}

fn day_of(moment: Timestamp) -> Date {
    moment.to_zoned_datetime(TimeZone::system()).date()
}

fn days_between(earlier: Date, later: Date) -> i32 {
    (later - earlier).get_days()
}

impl Schedule {
    pub fn now() -> Self {
        Self { now: Timestamp::now() }
    }

    pub fn today(&self) -> Date {
        day_of(self.now)
    }

    /// Whether the deadline has passed. The whole of the deadline's day is still in time.
    pub fn is_past(&self, deadline: Option<Date>) -> bool {
        deadline.is_some_and(|deadline| day_of(self.now) > deadline)
    }

    pub fn has_just_fetched(&self, record: &MailRecord) -> bool {
        let last = record.fetched_at.and_then(|at| Timestamp::from_second(at).ok());
        last.is_some_and(|last| self.now.duration_since(last) < FRESH)
    }

    /// Returns the day on which the last of the players was first sent this month's form.
    pub fn forms_out(month: &MonthSoFar) -> Option<Date> {
        month.record.forms_sent(month.opened.campaign.state.month).into_iter().max().map(|(at, _)| day_of(at))
    }

    /// Returns the Deadline if it counts, which it does only if the forms went out at least two days before it.
    pub fn deadline(month: &MonthSoFar) -> Option<Date> {
        let gives_notice = |&deadline: &Date| {
            Self::forms_out(month).is_some_and(|out| days_between(out, deadline) >= NOTICE)
        };
        month.opened.campaign.mailing.deadline.filter(gives_notice)
    }

    /// Whether the Deadline is near enough for reminders. None is sent on the day that the forms went out.
    pub fn is_time_to_remind(&self, month: &MonthSoFar) -> bool {
        let today = day_of(self.now);
        Self::deadline(month).is_some_and(|deadline| days_between(today, deadline) <= NOTICE)
            && Self::forms_out(month) < Some(today)
    }

    /// Whether `run` resolved the last month today, or in the last 12 hours.
    pub fn has_resolved_today(&self, MonthSoFar { folder, .. }: &MonthSoFar) -> bool {
        let record = folder.archive().record_of(folder.plain_workbook()).ok().flatten();
        let last_run = record.and_then(|record| Timestamp::from_second(record.unattended?.at).ok());
        last_run.is_some_and(|at| day_of(at) == self.today() || self.now.duration_since(at).abs() < REST)
    }
}

impl MonthSoFar {
    /// Drafts mails that are about to be sent. Each that asks for a form by a Deadline that has passed gains a note.
    pub fn draft_to_send(&self, due: &mut [Outgoing], schedule: &Schedule) -> Result<WrittenFiles, Failure> {
        let campaign = &self.opened.campaign;
        for Outgoing { envelope, mail, .. } in &mut *due {
            let asks_for_form = envelope.key.month == campaign.state.month && mail.workbook.is_some();
            if asks_for_form && schedule.is_past(campaign.mailing.deadline) {
                *mail = reports::overdue(std::mem::take(mail));
            }
        }
        self.draft(due)
    }
}

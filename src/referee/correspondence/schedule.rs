//! The clock as `run` goes by it: when the Deadline counts and passes, and when to remind.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::mail_record::MailRecord;
use super::outbox::Outgoing;
use super::so_far::MonthSoFar;
use crate::game::campaign::CampaignData;
use crate::mail::compose::reports;

/// Players get so many days at least, and a reminder so many before the Deadline.
const NOTICE: i32 = 2;
/// Midnight alone doesn't make it another day.
const REST: SignedDuration = SignedDuration::from_hours(12);

/// For how long the inbox is taken to have all that has come.
const FRESH: SignedDuration = SignedDuration::from_mins(15);

/// Days are those of the referee's own computer.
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

    /// The whole of its day is in time.
    pub fn is_past(&self, deadline: Option<Date>) -> bool {
        deadline.is_some_and(|deadline| day_of(self.now) > deadline)
    }

    /// Puts a word in front of each mail that asks for this month's form by a day that has passed.
    pub fn mark_overdue(&self, due: &mut [Outgoing], campaign: &CampaignData) {
        let asks = |it: &&mut Outgoing| it.key.month == campaign.state.month && it.mail.workbook.is_some();
        for outgoing in due.iter_mut().filter(asks).filter(|_| self.is_past(campaign.mailing.deadline)) {
            outgoing.mail = reports::overdue(std::mem::take(&mut outgoing.mail));
        }
    }

    pub fn has_just_fetched(&self, record: &MailRecord) -> bool {
        let last = record.fetched_at.and_then(|at| Timestamp::from_second(at).ok());
        last.is_some_and(|last| self.now.duration_since(last) < FRESH)
    }

    /// The day that the last player was first sent their form.
    pub fn forms_out(month: &MonthSoFar) -> Option<Date> {
        month.record.forms_sent(month.opened.campaign.state.month).into_iter().max().map(|(at, _)| day_of(at))
    }

    /// The Deadline, if it counts.
    pub fn deadline(month: &MonthSoFar) -> Option<Date> {
        let gives_notice = |&deadline: &Date| {
            Self::forms_out(month).is_some_and(|out| days_between(out, deadline) >= NOTICE)
        };
        month.opened.campaign.mailing.deadline.filter(gives_notice)
    }

    /// Never on the day that the forms went out.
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

//! Whether a month may be resolved with nobody watching, and when to remind.

use std::fmt;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::mail_record::MailRecord;
use super::outbox::Outgoing;
use super::so_far::MonthSoFar;
use crate::base::{count, joined};
use crate::campaign::{Campaign, day_in_words};
use crate::campaign_file::CampaignFile;
use crate::fault::Code;
use crate::files;

use crate::problem::{Place, Problem};
use crate::workbooks::player::mails;

/// Players get so many days at least, and a reminder so many before the Deadline.
const NOTICE: i32 = 2;
/// Midnight alone doesn't make it another day.
const REST: SignedDuration = SignedDuration::from_hours(12);

/// For how long the inbox is taken to have all that has come.
const FRESH: SignedDuration = SignedDuration::from_mins(15);

/// A reason not to resolve the month yet.
#[derive(Debug, PartialEq)]
pub enum Wait {
    Errors(usize),
    Open,
    Hold,
    NoReturn,
    /// With who is awaited, and the Deadline.
    Returns(String, Option<Date>),
    /// With the day that the last form went out, if any has.
    ShortNotice(Option<Date>),
    NoQuorum(String),
    ResolvedToday,
}

impl Wait {
    pub fn errors(problems: &[Problem]) -> Self {
        Self::Errors(problems.iter().filter(|problem| problem.is_error()).count())
    }

    /// The JSON gives these.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Errors(_) => "errors",
            Self::Open => "open",
            Self::Hold => "hold",
            Self::NoReturn => "no-return",
            Self::Returns(..) => "returns",
            Self::ShortNotice(_) => "short-notice",
            Self::NoQuorum(_) => "no-quorum",
            Self::ResolvedToday => "resolved-today",
        }
    }
}

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Errors(errors) => write!(
                f,
                "There {} {} for you to mend.",
                if *errors == 1 { "is" } else { "are" },
                count(*errors as i64, "error", "errors")
            ),
            Self::Open => {
                write!(f, "The workbook is open in Excel or LibreOffice. Save it and close it.")
            }
            Self::Hold => write!(f, "Hold is yes on the Campaign sheet. Make it no when you are ready."),
            Self::NoReturn => write!(f, "No return has come in."),
            Self::Returns(players, Some(day)) => {
                write!(f, "A sound return is awaited from {players}, until {}.", day_in_words(*day))
            }
            Self::Returns(players, None) => {
                write!(
                    f,
                    "A sound return is awaited from {players}. With no Deadline in force, the month waits for them."
                )
            }
            Self::ShortNotice(Some(day)) => write!(
                f,
                "The Deadline is less than two days after the forms went out, on {}. Set a later one.",
                day_in_words(*day)
            ),
            Self::ShortNotice(None) => {
                write!(f, "The Deadline doesn't count until the forms have gone out, by `hexreeve send`.")
            }
            Self::NoQuorum(shortfall) => write!(
                f,
                "The Deadline has passed, but {shortfall}. To go on without them, use `hexreeve turn --anyway`."
            ),
            Self::ResolvedToday => {
                write!(f, "A month has been resolved today already. To resolve another, use `hexreeve turn`.")
            }
        }
    }
}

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

    /// The whole of its day is in time.
    pub fn is_past(&self, deadline: Option<Date>) -> bool {
        deadline.is_some_and(|deadline| day_of(self.now) > deadline)
    }

    /// Puts a word in front of each mail that asks for this month's form by a day that has passed.
    pub fn mark_overdue(&self, due: &mut [Outgoing], campaign: &Campaign) {
        let asks = |it: &&mut Outgoing| it.key.month == campaign.state.month && it.mail.workbook.is_some();
        for outgoing in due.iter_mut().filter(asks).filter(|_| self.is_past(campaign.mailing.deadline)) {
            outgoing.mail = mails::overdue(std::mem::take(&mut outgoing.mail));
        }
    }

    /// For a month that is being resolved by hand, in a campaign whose replies the program fetches.
    pub fn unfetched(&self, record: &MailRecord, opened: &CampaignFile) -> Option<Problem> {
        let last = record.fetched_at.and_then(|at| Timestamp::from_second(at).ok());
        let is_fresh = last.is_some_and(|last| self.now.duration_since(last) < FRESH);
        let cause =
            "the mail has not been fetched just now, so any return that is waiting there doesn't count";
        let cure = format!(
            "`hexreeve fetch`; if it brings one, `hexreeve redo --from {} --orders inbox` takes it in",
            opened.campaign.state.month
        );
        (record.can_fetch(opened) && !is_fresh)
            .then(|| Problem::warning(Code::Unfetched, Place::default(), cause, cure))
    }

    /// The day that the last player was first sent their form.
    fn forms_out(month: &MonthSoFar) -> Option<Date> {
        month.record.forms_sent(month.opened.campaign.state.month).into_iter().max().map(|(at, _)| day_of(at))
    }

    /// The Deadline, if it counts.
    fn deadline(month: &MonthSoFar) -> Option<Date> {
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

    /// None at all if the month is ready.
    pub fn waits(&self, month: &MonthSoFar) -> Vec<Wait> {
        let MonthSoFar { folder, opened, roll_call, .. } = month;
        let (mailing, errors, deadline) =
            (&opened.campaign.mailing, month.referees_errors().count(), Self::deadline(month));
        let awaited = joined(month.awaited().map(|player| &player.name), "and");
        let last_run = folder
            .archive()
            .record_of(folder.plain_workbook())
            .ok()
            .flatten()
            .and_then(|record| record.unattended);
        let last_run = last_run.and_then(|run| Timestamp::from_second(run.at).ok());
        let is_today =
            |at: Timestamp| day_of(at) == day_of(self.now) || self.now.duration_since(at).abs() < REST;
        let is_open =
            [&folder.workbook, folder.plain_workbook()].into_iter().any(|it| files::open_sign(it).is_some());
        let (is_awaiting, is_past) = (!awaited.is_empty(), self.is_past(deadline));
        [
            (errors > 0, Wait::Errors(errors)),
            (is_open, Wait::Open),
            (mailing.is_on_hold, Wait::Hold),
            (!roll_call.has_a_return(), Wait::NoReturn),
            (is_awaiting && !is_past, Wait::Returns(awaited, deadline)),
            (is_awaiting && mailing.deadline != deadline, Wait::ShortNotice(Self::forms_out(month))),
            (is_awaiting && is_past && !roll_call.has_quorum(), Wait::NoQuorum(roll_call.shortfall())),
            (last_run.is_some_and(is_today), Wait::ResolvedToday),
        ]
        .into_iter()
        .filter_map(|(applies, wait)| applies.then_some(wait))
        .collect()
    }
}

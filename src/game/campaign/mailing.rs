//! Holds the campaign's mail settings, and the deadline for the players' returns.

use jiff::Span;
use jiff::civil::Date;

use crate::base::Text;

/// The Campaign sheet's settings for mail and for the Deadline.
#[derive(Clone, Debug, Default)]
pub struct Mailing {
    pub referee_email: Text,
    /// The SMTP server. Mail settings are kept as typed, so a mistake in one stops the mail but never the month.
    pub send_server: Text,
    pub fetch_server: Text,
    pub user: Text,
    pub folder: Text,
    pub is_on_hold: bool,
    /// Whether mail may be sent to an address that two players share.
    pub shares_addresses: bool,
    /// The last day on which the players may return their orders.
    pub deadline: Option<Date>,
    pub days_per_turn: Option<i64>,
}

impl Mailing {
    /// Moves a past deadline up to the day before `resolved_on`, so that the next deadline is counted from there. A
    /// late month then costs the players no time, and a month that is on time keeps its weekday.
    pub fn count_deadline_from(&mut self, resolved_on: Option<Date>) {
        let eve = resolved_on.and_then(|day| day.yesterday().ok());
        self.deadline = self.deadline.map(|deadline| eve.map_or(deadline, |eve| eve.max(deadline)));
    }

    pub(super) fn move_deadline(&mut self) {
        let later =
            |(deadline, days): (Date, i64)| deadline.checked_add(Span::new().try_days(days).ok()?).ok();
        self.deadline = self.deadline.zip(self.days_per_turn).and_then(later);
    }
}

/// Writes a date in the form "Friday 15 January 2027".
pub fn day_in_words(day: Date) -> String {
    day.strftime("%A %-d %B %Y").to_string()
}

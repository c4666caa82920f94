//! How the campaign's mail goes, and when returns are due.

use jiff::Span;
use jiff::civil::Date;

use crate::base::Text;

#[derive(Clone, Debug, Default)]
pub struct Mailing {
    pub referee_email: Text,
    /// Each as typed. A slip in one stops the mail, and never the month.
    pub send_server: Text,
    pub fetch_server: Text,
    pub user: Text,
    pub folder: Text,
    pub is_on_hold: bool,
    /// Whether mail may go to an address that two players have.
    pub shares_addresses: bool,
    /// The last day for returns.
    pub deadline: Option<Date>,
    pub days_per_turn: Option<i64>,
}

impl Mailing {
    /// For a month that is resolved on that day. The next Deadline is counted from the day before it if that is
    /// later than this one, so a late month costs the players no time, and a month on time keeps its weekday.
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

/// "Friday 15 January 2027".
pub fn day_in_words(day: Date) -> String {
    day.strftime("%A %-d %B %Y").to_string()
}

//! Lets the commands that have many steps, `turn` and `run`, tell their caller of each step.

use super::drafts::Drafts;
use super::findings::Findings;
use crate::base::Format;
use crate::referee::campaign_file::{CampaignFile, PlayedMonth};
use crate::referee::correspondence::{Envelope, FetchResult};
use crate::referee::gate::HoldReason;
use crate::referee::returns::MonthReturns;

pub enum CommandEvent<'a> {
    FinishedInterruptedTurn,
    /// `run` has read this Campaign sheet, and has made a mail client from it.
    RunBegan(&'a CampaignFile),
    WorkbookUnreadable,
    GameIsOver,
    Fetched(&'a FetchResult),
    Sent(&'a [&'a Envelope]),
    /// `run` will not resolve the month that has this name yet.
    Waiting(&'a str, &'a [HoldReason]),
    ReturnsAccepted(&'a MonthReturns),
    MonthPlayed(&'a PlayedMonth),
    /// The turn is over. `format` is the format of the workbook that the turn began with.
    TurnEnded {
        campaign: &'a str,
        format: Format,
        is_dry: bool,
        drafts: &'a Drafts,
    },
    RunResolvedTheMonth,
}

/// Puts events into words. `run` makes a fresh observer for any part whose words are to be mailed to the referee.
pub trait Observer: Default + Send {
    fn findings(&mut self) -> &mut Findings;

    fn tell(&mut self, event: CommandEvent);

    /// Takes on everything that another observer has been told.
    fn absorb(&mut self, part: Self);

    /// Returns everything told so far, and then the problems, as plain text.
    fn as_mail(&self) -> String;
}

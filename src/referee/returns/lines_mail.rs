//! A player's mail or text file, with the lines that were read in it and whether they count.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::base::Name;
use crate::mail::Postmark;
use crate::player::form::{SentInstruction, SentLine, SentLines};

/// Says whether a mail's lines count.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    #[default]
    Counts,
    /// Nothing shows that the player sent the lines, so they wait for the player's `ok`.
    Unconfirmed,
    /// The lines were meant for an earlier month, so they too wait for the player's `ok`.
    TooLate,
    /// A later form, or a later `Start again`, has taken the place of the lines.
    Replaced,
    /// The lines were unconfirmed, and the player has answered their receipt with "no".
    Declined,
}

/// Says what has become of a mail's slips.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SlipState {
    #[default]
    Open,
    /// The player has written since their receipt, but gave no orders. The slips hold nothing, and the report has them.
    Cleared,
    /// The player has sent orders since their receipt.
    Mended,
}

/// One mail or text file of a player's. The archive stores it, so a field may be added but never changed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LinesMail {
    pub player: String,
    /// The name that messages give to the mail. In the archive's record it is a path within the archive.
    pub file: String,
    /// A digest that tells the mail from any other.
    pub key: String,
    /// The orders and slips. There are none if the mail had only remarks.
    pub lines: Vec<SentLine>,
    pub standing: Standing,
    pub slips: SlipState,
    /// The round in which the mail was given: 0 if it came in time, and higher for each later `redo`.
    pub round: usize,
    /// The Edition of the player's latest form, by which names that are changed later can be followed.
    pub edition: Option<String>,

    /// Where the mail lies, and its index among the inbox's deliveries. It is `None` if the archive's record gave it.
    #[serde(skip)]
    pub arrival: Option<(PathBuf, usize)>,
    /// The mail's postmark. A text file has none.
    #[serde(skip)]
    pub postmark: Option<Postmark>,
    /// Whether `collect` has put the lines on the workbook already.
    #[serde(skip)]
    pub is_collected: bool,
    /// Whether the mail's own words begin with a remark such as "No" or "I never sent that".
    #[serde(skip)]
    pub says_no: bool,
    /// The keys of the mails and the digests of the form that were in a receipt which the player had seen by this mail.
    #[serde(skip)]
    pub follows: Vec<String>,
}

impl LinesMail {
    pub fn is_from(&self, player: &Name) -> bool {
        Name::new(&self.player) == *player
    }

    pub fn instructions(&self) -> impl Iterator<Item = &SentInstruction> {
        self.lines.iter().flat_map(|line| &line.instructions)
    }

    /// Lists the lines that ask for anything, which `ok` and `done` do not.
    pub fn requests(&self) -> impl DoubleEndedIterator<Item = &SentLine> {
        self.lines.iter().filter(|line| {
            line.slip.is_some() || !line.instructions.iter().all(SentInstruction::is_a_sign_off)
        })
    }

    /// Returns the number of orders and the number of purchases.
    pub fn counts(&self) -> [usize; 2] {
        let orders = self.instructions().filter(|it| matches!(it, SentInstruction::Order(_)));
        [orders.count(), self.instructions().filter(|it| matches!(it, SentInstruction::Purchase(_))).count()]
    }

    pub fn has_requests(&self) -> bool {
        self.requests().next().is_some()
    }

    /// Whether the lines are to be added to the workbook's rows.
    pub fn is_to_be_added(&self) -> bool {
        self.standing == Standing::Counts && !self.is_collected && self.has_requests()
    }

    /// Whether the lines count, and show that their player has decided on the month.
    pub fn is_a_return(&self) -> bool {
        self.standing == Standing::Counts && self.instructions().any(SentInstruction::makes_a_return)
    }

    pub fn awaits_ok(&self) -> bool {
        matches!(self.standing, Standing::Unconfirmed | Standing::TooLate) && self.has_requests()
    }

    /// Whether the mail came after the one with this postmark. A text file comes after every mail.
    pub fn is_later_than(&self, other: &Postmark) -> bool {
        self.postmark.as_ref().is_none_or(|own| own.is_later_than(other))
    }

    /// Returns the lines for a merge. `is_collecting` says that the merge is for `collect`.
    pub fn for_merge(&self, is_collecting: bool) -> SentLines<'_> {
        let keeps_slips = is_collecting && self.slips == SlipState::Open;
        SentLines { file: &self.file, lines: &self.lines, keeps_slips }
    }
}

//! The contents of the inbox, once it is known which returns count.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::form_origins::FormOrigin;
use super::lapses::OrderlessMail;
use super::lines_mail::LinesMail;
use super::mail_text::MailText;
use crate::base::{Awaits, Name, Problem};
use crate::game::campaign::Player;
use crate::mail::Postmark;
use crate::mail::compose::receipt::Rejection;
use crate::player::form::Form;

/// A form that counts.
pub struct Returned {
    pub player: Player,
    pub path: PathBuf,
    /// The return's path as text.
    pub file: String,
    /// The form as it was typed, with the names that it went out with.
    pub form: Form,
    pub origin: FormOrigin,
    /// The number of rows that the referee has typed for the player and that stand beside the return.
    pub rows_kept: usize,
    /// The postmark of the mail that dates the return, if it came in a mail.
    pub(super) postmark: Option<Postmark>,
    /// The index of the return's delivery among the inbox's deliveries.
    pub(super) delivery: usize,
}

/// The contents of the inbox, sorted into the returns that count and everything else.
#[derive(Default)]
pub struct SortedReturns {
    /// The returns that count and have not been collected, in order of their players' names.
    pub returns: Vec<Returned>,
    /// The returns that are on the Returns sheet already.
    pub collected: Vec<Returned>,
    /// Each player's mails and text files, whether or not their lines count, in the order in which the lines apply.
    pub lines: Vec<LinesMail>,
    /// For each player whose last return doesn't count, its file and the reason.
    pub rejected: BTreeMap<Name, (PathBuf, Rejection)>,
    /// For each player, a mail that brought no orders, if no return of theirs has come since.
    pub lapses: BTreeMap<Name, OrderlessMail>,
    /// The text of every mail from a person, whether or not it brought a return that counts.
    pub mail_texts: Vec<MailText>,
    /// How many mails have come from each player, whatever they brought.
    pub mails_from: BTreeMap<Name, usize>,
    /// The file and the digest of each return whose place a late one has taken.
    pub outranked: Vec<(PathBuf, String)>,
    /// The files that have anything for another month.
    pub for_other_months: Vec<PathBuf>,
    /// The path of every mail and return, whether or not it counts.
    pub read: Vec<PathBuf>,
    /// The names that messages give to the files in `read`, and to the workbooks within them.
    pub files: BTreeSet<String>,
    /// The problems that concern a whole return or mail, and not one of its rows.
    pub problems: Vec<Problem>,
}

impl SortedReturns {
    /// Lists every return that counts, whether or not it has been collected.
    pub fn counting(&self) -> impl Iterator<Item = &Returned> {
        self.returns.iter().chain(&self.collected)
    }

    /// Lists the players who have sent a return for this month that has not been collected, sound or not.
    pub fn with_returns_for_this_month(&self) -> impl Iterator<Item = Name> {
        let is_current = |(_, (_, why)): &(&Name, &(PathBuf, Rejection))| {
            matches!(why, Rejection::Spoilt(_) | Rejection::Doubled | Rejection::Collected)
        };
        let faulty = self.rejected.iter().filter(is_current).map(|(name, _)| name);
        let with_lines =
            self.lines.iter().filter(|mail| mail.is_to_be_added()).map(|mail| Name::new(&mail.player));
        self.heard_from()
            .into_iter()
            .chain(with_lines)
            .chain(faulty.cloned())
            .collect::<BTreeSet<_>>()
            .into_iter()
    }

    /// Lists the players who have a return that counts and has not been collected, be it a form or lines.
    pub fn heard_from(&self) -> BTreeSet<Name> {
        let by_lines = self.lines.iter().filter(|mail| mail.is_a_return() && !mail.is_collected);
        let by_form = self.returns.iter().map(|returned| returned.player.name.clone());
        by_form.chain(by_lines.map(|mail| Name::new(&mail.player))).collect()
    }

    pub fn lines_of(&self, player: &Name) -> impl DoubleEndedIterator<Item = &LinesMail> {
        self.lines.iter().filter(|mail| mail.is_from(player))
    }

    /// Returns the name of the latest file that a player's orders have come in.
    pub fn file_of(&self, player: &Name) -> Option<&str> {
        let by_lines = self.lines_of(player).rfind(|mail| mail.is_a_return()).map(|mail| &mail.file);
        by_lines
            .or(self.counting().find(|it| it.player.name == *player).map(|it| &it.file))
            .map(String::as_str)
    }

    /// Whether anything from the player is in the inbox, sound or not.
    pub fn has_written(&self, player: &Name) -> bool {
        self.mails_from.contains_key(player) || self.has_mishap(player)
    }

    /// Whether the player has sent something that was meant for orders, and that doesn't count.
    pub fn has_mishap(&self, player: &Name) -> bool {
        let is_theirs =
            |problem: &Problem| matches!(&problem.awaits, Some(Awaits::Player(name)) if name == player);
        self.rejected.contains_key(player) || self.problems.iter().any(is_theirs)
    }
}

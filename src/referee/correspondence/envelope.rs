//! What can be known of a mail without making it. Most commands only list the mails that are unsent, and making a
//! report's workbook and maps costs far more than all else that they do.

use std::path::PathBuf;

use super::mail_record::{MailKey, MailState};
use super::month_so_far::MonthSoFar;
use crate::base::{Place, Problem, file_slug};
use crate::game::campaign::Player;
use crate::mail::MailError;
use crate::mail::compose::reports::Correction;
use crate::referee::campaign_file::MailKind;
use crate::tables::schema::column;

/// Whom a mail is for, what it is about, and whether it has been sent.
#[derive(Clone)]
pub struct Envelope {
    pub key: MailKey,
    pub state: MailState,
    pub to: Vec<String>,
    pub subject: String,
    /// The path that the mail's draft has or will have. A mail to the referee has no draft.
    pub draft: Option<PathBuf>,
    /// The cell that holds the address that the mail goes to.
    pub address: Place,
    /// Whether another player has the same address. If so, the mail is not sent, since they would read it.
    pub shares_address: bool,
    /// For a report, how it differs from one that its player has had already.
    pub correction: Option<Correction>,
}

impl Envelope {
    /// Names the mail for a message, as in "Ada's report".
    pub fn in_words(&self) -> String {
        match self.key.kind {
            MailKind::Resolved | MailKind::Stuck => "the mail to you".into(),
            _ => format!("{}'s {}", self.key.player, self.kind_in_words()),
        }
    }

    pub fn kind_in_words(&self) -> String {
        let is_correction = self.key.kind == MailKind::Report && self.state == MailState::Changed;
        format!("{}{}", if is_correction { "corrected " } else { "" }, self.key.kind)
    }

    /// Makes the warning for a mail whose sending was cut off, and which may or may not have arrived.
    pub fn may_not_have_gone(&self) -> Problem {
        MailError::in_doubt(&self.in_words(), self.address.clone()).into_warning()
    }

    pub fn has_a_draft(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.exists())
    }
}

impl MonthSoFar {
    pub(super) fn key(&self, kind: MailKind, player: &Player) -> MailKey {
        MailKey { month: self.opened.campaign.state.month, kind, player: player.name.clone() }
    }

    pub(super) fn envelope(
        &self,
        kind: MailKind,
        player: &Player,
        subject: String,
        state: MailState,
    ) -> Envelope {
        let campaign = &self.opened.campaign;
        let row = player.email(&campaign.state).or(player.rows(&campaign.state).next());
        let to = campaign.mail_to(player);
        Envelope {
            shares_address: to.is_empty() && campaign.sharing_an_address_with(player).is_some(),
            key: self.key(kind, player),
            state,
            to,
            subject,
            draft: Some(self.draft_path(kind, player)),
            address: self.opened.layout.place(row.map(|(row, _)| row).unwrap_or_default(), &[column::EMAIL]),
            correction: None,
        }
    }

    /// Returns the path of a mail's draft. Receipts and reminders are kept apart from the reports, in `replies`.
    pub(super) fn draft_path(&self, kind: MailKind, player: &Player) -> PathBuf {
        if kind == MailKind::Report {
            return self.opened.players_workbook(&player.name, &self.folder.path).with_extension("eml");
        }
        let name = format!("{}-{kind}.eml", file_slug(player.name.as_str()));
        self.folder.path.join(self.opened.stem()).join("replies").join(name)
    }
}

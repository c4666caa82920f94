//! The mails that a month calls for. Each is made from the workbook and the inbox, and never read back
//! from a draft, so that no file that has been moved or renamed can go to the wrong player.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::corrections::CorrectionCheck;
use super::mail_record::{MailKey, MailState};
use super::month_so_far::MonthSoFar;
use crate::base::{Failure, Month, Name, Place, Problem, digest, file_slug};
use crate::formats::{Batch, Output, Overwrite, WrittenFiles};
use crate::game::campaign::Player;
use crate::mail::compose::message::Mail;
use crate::mail::compose::reports;
use crate::mail::{MailAccount, MailError};
use crate::player::view::PlayerView;
use crate::player::view::annals::Annals;
use crate::referee::campaign_file::{CampaignFile, MailKind, Packet, SendProgress, Snapshot};
use crate::referee::folder::MonthFile;
use crate::render;
use crate::tables::Strictness;
use crate::tables::schema::{column, setting};

/// A mail that is ready to be drafted or sent, with what the record says about it.
pub struct Outgoing {
    pub key: MailKey,
    pub mail: Mail,
    /// A digest that changes when the mail has something new to say.
    pub digest: String,
    pub state: MailState,
    /// The cell that holds the address that the mail goes to.
    pub address: Place,
    /// The files to write for the mail. The last of them is its draft.
    pub files: Vec<Output>,
    /// The workbook that a report is made from.
    pub made_from: Option<Snapshot>,
    /// Whether another player has the same address. If so, the mail is not sent, since they would read it.
    pub shares_address: bool,
    pub doubts: Vec<Doubt>,
}

/// A point in a receipt that its player is likely to want to put right, or else only the time that they get to read it.
#[derive(Clone)]
pub struct Doubt {
    pub player: Name,
    /// The cause of the doubt in a few words, for the referee.
    pub cause: &'static str,
    /// The files of the inbox that the doubt is about.
    pub files: Vec<PathBuf>,
    /// The doubt's key in the record of mail, which stays the same for as long as the doubt does.
    pub(super) key: String,
    /// Whether nothing is amiss, and the player is only given time to see how their lines were read.
    pub is_only_a_pause: bool,
}

impl Outgoing {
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

    /// Whether the mail is new: no mail that says the same has been sent, or may have been.
    pub fn is_new(&self) -> bool {
        matches!(self.state, MailState::Unsent | MailState::Changed)
    }

    /// Makes the warning for a mail whose sending was cut off, and which may or may not have arrived.
    pub fn may_not_have_gone(&self) -> Problem {
        MailError::in_doubt(&self.in_words(), self.address.clone()).into_warning()
    }

    pub fn draft(&self) -> Option<&Path> {
        self.files.last().map(|draft| draft.path.as_path())
    }

    /// Makes a mail to the referee. Only the Campaign sheet of `header` need have been read.
    pub fn to_referee(
        header: &CampaignFile,
        account: &MailAccount,
        (month, kind): (Month, MailKind),
        topic: &str,
        text: String,
    ) -> Self {
        let campaign = &header.campaign;
        let mail = Mail {
            from: Some(account.address.clone()),
            addressee: Name::new("The referee"),
            to: vec![account.address.clone()],
            subject: Mail::subject(&campaign.name, &campaign.state.calendar.in_words(month), topic),
            text,
            is_automatic: true,
            ..Mail::default()
        };
        Self {
            key: MailKey { month, kind, player: Name::default() },
            mail,
            digest: String::new(),
            state: MailState::Unsent,
            address: header.layout.place_of_setting(setting::REFEREE_EMAIL),
            files: Vec::new(),
            made_from: None,
            shares_address: false,
            doubts: Vec::new(),
        }
    }
}

impl MonthSoFar {
    fn key(&self, kind: MailKind, player: &Player) -> MailKey {
        MailKey { month: self.opened.campaign.state.month, kind, player: player.name.clone() }
    }

    fn outgoing(
        &self,
        key: MailKey,
        player: &Player,
        mail: Mail,
        digest: String,
        files: Vec<Output>,
    ) -> Outgoing {
        let state = &self.opened.campaign.state;
        let row = player.email(state).or(player.rows(state).next());
        let address = self.opened.layout.place(row.map(|(row, _)| row).unwrap_or_default(), &[column::EMAIL]);
        Outgoing {
            state: self.record.state(&key, &digest),
            key,
            mail,
            digest,
            address,
            files,
            made_from: None,
            shares_address: self.opened.campaign.sharing_an_address_with(player).is_some(),
            doubts: Vec::new(),
        }
    }

    fn report(&self, month: Month, player: &Player, packet: Packet) -> Outgoing {
        let key = MailKey { month, ..self.key(MailKind::Report, player) };
        self.outgoing(key, player, packet.mail.clone(), packet.draft.digest(), packet.into_files())
    }

    /// Makes the reports, except any that has surely gone from this very workbook and is not wanted `again`.
    fn reports(&self, again: &[Name]) -> Result<Vec<Outgoing>, Failure> {
        let campaign = &self.opened.campaign;
        let editions = self.folder.editions();
        let snapshot = Snapshot::from_workbook(&self.opened.as_stored(&self.folder.workbook)?);
        let mut check = CorrectionCheck::new(campaign, snapshot.digest.clone(), &editions, &self.record);
        let has_gone = |player: &Player| {
            let last = self.record.attempts_at(&self.key(MailKind::Report, player)).last();
            last.is_some_and(|it| {
                it.progress != SendProgress::Begun && it.workbook.as_ref() == Some(&snapshot)
            })
        };
        let mut players = Player::all(&campaign.state);
        players.retain(|player| again.contains(&player.name) || !has_gone(player));
        let packets = self.opened.packets_for(&players, &self.folder.path)?;
        let report = |(player, packet): (&Player, Packet)| {
            let (packet, mut state) = check.mark(packet);
            // A player's return shows that their report arrived.
            let is_the_first = self.record.attempts_at(&self.key(MailKind::Report, player)).count() == 1;
            if state == MailState::InDoubt
                && is_the_first
                && self.returns.sorted.file_of(&player.name).is_some()
            {
                state = MailState::Sent;
            }
            let report = self.report(campaign.state.month, player, packet);
            Outgoing { state, made_from: Some(snapshot.clone()), ..report }
        };
        Ok(players.iter().zip(packets).map(report).collect())
    }

    /// Writes each draft that is missing or out of date, and records what each mail says in the archive.
    pub fn draft(&self, mails: &[Outgoing]) -> Result<WrittenFiles, Failure> {
        let outputs =
            mails.iter().flat_map(|mail| &mail.files).filter(|file| !file.is_on_disk()).cloned().collect();
        let folder = self.folder.path.clone();
        let mut batch = Batch { outputs, folder, overwrite: Overwrite::Keeping, ..Batch::default() };
        let to_players: Vec<&Mail> =
            mails.iter().filter(|it| !it.files.is_empty()).map(|it| &it.mail).collect();
        if !to_players.is_empty() {
            let editions = self.folder.editions();
            let workbook = self.opened.as_stored(&self.folder.workbook)?;
            editions.add(&self.opened.campaign, &workbook, to_players, &mut batch.records)?;
            if mails.iter().any(|mail| mail.made_from.is_some()) {
                editions.keep(&workbook, &mut batch.records);
            }
        }
        batch.write()
    }

    /// Returns when a player was told of a doubt, and how many mails had come from them by then.
    pub fn told_of(&self, doubt: &Doubt) -> Option<(Timestamp, usize)> {
        self.record.told_of(self.opened.campaign.state.month, &doubt.key)
    }

    /// Records that the players have been told of these doubts. Call it once their receipts have been sent.
    pub fn note_doubts(&mut self, doubts: &[Doubt], now: Timestamp) -> Result<(), Failure> {
        doubts.iter().try_for_each(|doubt| {
            let mails = self.returns.sorted.mails_from.get(&doubt.player).copied().unwrap_or(0);
            self.record.note_doubt(self.opened.campaign.state.month, &doubt.key, mails, now)
        })
    }

    /// Returns the unsent reports, the reports of the players in `again`, and the unsent replies that have drafts. A
    /// game that is played at a table has none.
    pub fn unsent(&self, again: &[Name]) -> Result<Vec<Outgoing>, Failure> {
        if !self.opened.campaign.is_by_mail() {
            return Ok(Vec::new());
        }
        let mut replies = self.receipts()?;
        if self.replies().exists() {
            replies.extend(self.reminders()?);
        }
        if self.roll_call.players.iter().any(|(player, _)| self.draft_path(MailKind::Book, player).exists()) {
            replies.extend(self.books());
        }
        replies.retain(|reply| reply.draft().is_some_and(Path::exists));
        let is_wanted = |mail: &Outgoing| {
            mail.state != MailState::Sent
                || mail.key.kind == MailKind::Report && again.contains(&mail.key.player)
        };
        Ok(self.reports(again)?.into_iter().chain(replies).filter(is_wanted).collect())
    }

    /// Returns the mails that `run` still owes for each month that it resolved: the reports, and then the referee's.
    pub fn owed(&self, account: &MailAccount) -> Result<Vec<Outgoing>, Failure> {
        let mut owed = Vec::new();
        for workbook in self.folder.plain_workbooks() {
            let Some(record) = self.folder.archive().record_of(workbook)? else { continue };
            let Some((resolved, run)) = record.month().zip(record.unattended) else { continue };
            let Some(made) = MonthFile::parse(workbook) else { continue };
            let is_owed = |player: &&Player| {
                run.players.iter().any(|name| Name::new(name) == player.name)
                    && !self.record.has(&MailKey { month: made.month, ..self.key(MailKind::Report, player) })
            };
            let players: Vec<&Player> =
                self.roll_call.players.iter().map(|(player, _)| player).filter(is_owed).collect();
            if !players.is_empty() && made.month == self.opened.campaign.state.month {
                let is_theirs = |report: &Outgoing| players.iter().any(|it| it.name == report.key.player);
                owed.extend(self.reports(&[])?.into_iter().filter(is_theirs));
            } else if !players.is_empty() {
                for packet in CampaignFile::open(workbook, Strictness::Lenient)?.packets(&self.folder.path)? {
                    let addressee = &packet.mail.addressee;
                    let Some(player) = players.iter().find(|it| it.name == *addressee) else { continue };
                    // The address that refused it may have been mended since.
                    let to = self.opened.campaign.mail_to(player);
                    let report =
                        self.report(made.month, player, packet.with_mail(|mail| Mail { to, ..mail }));
                    owed.push(Outgoing { mail: reports::belated(report.mail), ..report });
                }
            }
            let kind = (resolved, MailKind::Resolved);
            let word = Outgoing::to_referee(&self.opened, account, kind, "resolved", run.summary);
            owed.extend((!self.record.has(&word.key)).then_some(word));
        }
        Ok(owed)
    }

    /// Makes a reminder for each silent player. A reminder counts as new again if the Deadline changes.
    pub fn reminders(&self) -> Result<Vec<Outgoing>, Failure> {
        let campaign = &self.opened.campaign;
        let reminder = |player| {
            let view = PlayerView::new(campaign, player);
            let report = self.opened.packet(player, &self.folder.path)?.mail;
            // A mail that a player has sent since is no reason to remind them again.
            let digest = digest(&[reports::reminder(&view, Mail::default(), false).text.as_bytes()]);
            let mail = reports::reminder(&view, report, self.roll_call.has_written(player));
            Ok(self.reply(MailKind::Reminder, player, mail, digest))
        };
        self.roll_call.silent().map(reminder).collect()
    }

    /// Makes a mail for each player with the book of the whole game.
    pub fn books(&self) -> Vec<Outgoing> {
        let campaign = &self.opened.campaign;
        let page =
            render::book::page(&Annals::whole(&self.opened.past.read(campaign).0, campaign)).into_bytes();
        let with_the_book = |(player, _): &(Player, _)| {
            let mail = reports::with_the_book(
                &PlayerView::new(campaign, player),
                (self.opened.book_name(None), page.clone()),
            );
            // The digest is left empty, so that a later edit of the campaign doesn't make a book that has gone due again.
            self.reply(MailKind::Book, player, mail, String::new())
        };
        self.roll_call.players.iter().map(with_the_book).collect()
    }

    fn draft_path(&self, kind: MailKind, player: &Player) -> PathBuf {
        self.replies().join(format!("{}-{kind}.eml", file_slug(player.name.as_str())))
    }

    /// Returns the folder for the drafts of receipts and reminders, which are kept apart from the reports.
    fn replies(&self) -> PathBuf {
        self.folder.path.join(self.opened.stem()).join("replies")
    }

    pub(super) fn reply(&self, kind: MailKind, player: &Player, mail: Mail, digest: String) -> Outgoing {
        let mail = Mail { to: self.opened.campaign.mail_to(player), ..mail };
        let draft = Output { path: self.draft_path(kind, player), bytes: mail.draft() };
        self.outgoing(self.key(kind, player), player, mail, digest, vec![draft])
    }
}

//! The mails that a month calls for. Each is made from the workbook and the inbox, and never read back
//! from a draft, so that no file that has been moved or renamed can go to the wrong player.

use std::cell::LazyCell;

use rayon::prelude::*;

use super::corrections::CorrectionCheck;
use super::envelope::Envelope;
use super::mail_record::{MailKey, MailState};
use super::month_so_far::MonthSoFar;
use crate::base::{Failure, Month, Name, digest};
use crate::formats::{Batch, Output, Overwrite, WrittenFiles};
use crate::game::campaign::Player;
use crate::mail::MailAccount;
use crate::mail::compose::message::Mail;
use crate::mail::compose::reports;
use crate::player::view::PlayerView;
use crate::player::view::annals::Annals;
use crate::referee::campaign_file::{CampaignFile, Editions, MailKind, Packet, SendProgress, Snapshot};
use crate::referee::folder::MonthFile;
use crate::referee::progress::Progress;
use crate::render;
use crate::tables::Strictness;
use crate::tables::schema::setting;

/// A mail that has been made, and is ready to be drafted or sent.
pub struct Outgoing {
    pub envelope: Envelope,
    pub mail: Mail,
    /// A digest that changes when the mail has something new to say.
    pub digest: String,
    /// The files to write for the mail. The last of them is its draft.
    pub files: Vec<Output>,
    /// The workbook that a report is made from.
    pub made_from: Option<Snapshot>,
}

impl Outgoing {
    /// Makes a receipt, a reminder or the like, whose only file is its draft.
    pub(super) fn reply(envelope: Envelope, mail: Mail, digest: String) -> Self {
        let mail = Mail { to: envelope.to.clone(), ..mail };
        let files = Vec::from_iter(envelope.draft.clone().map(|path| Output { path, bytes: mail.draft() }));
        Self { envelope, mail, digest, files, made_from: None }
    }

    fn report(envelope: Envelope, packet: Packet, made_from: Option<Snapshot>) -> Self {
        let mail = packet.mail.clone();
        Self { envelope, mail, digest: packet.draft.digest(), files: packet.into_files(), made_from }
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
        let envelope = Envelope {
            key: MailKey { month, kind, player: Name::default() },
            state: MailState::Unsent,
            to: mail.to.clone(),
            subject: mail.subject.clone(),
            draft: None,
            address: header.layout.place_of_setting(setting::REFEREE_EMAIL),
            shares_address: false,
            correction: None,
        };
        Self::reply(envelope, mail, String::new())
    }
}

impl MonthSoFar {
    pub(super) fn players(&self) -> impl Iterator<Item = &Player> {
        self.roll_call.players.iter().map(|(player, _)| player)
    }

    pub(super) fn snapshot(&self) -> Result<Snapshot, Failure> {
        Ok(Snapshot::from_workbook(&self.opened.as_stored(&self.folder.workbook)?))
    }

    /// Prepares to compare this month's reports with those of earlier editions. `now` is the workbook's snapshot.
    pub(super) fn correction_check<'a>(
        &'a self,
        now: &Snapshot,
        editions: &'a Editions,
    ) -> CorrectionCheck<'a> {
        let check = CorrectionCheck::new(&self.opened.campaign, now.digest.clone(), editions, &self.record);
        check.reusing(self.roll_call.archived_copy.as_deref())
    }

    /// Lists the unsent reports, the reports of the players in `again`, and the unsent replies that have drafts. A
    /// game that is played at a table has none.
    pub fn unsent(&self, again: &[Name]) -> Result<Vec<Envelope>, Failure> {
        if !self.opened.campaign.is_by_mail() {
            return Ok(Vec::new());
        }
        let is_drafted = |kind, player: &Player| self.draft_path(kind, player).exists();
        let receipts =
            self.receipts(|player, state| state != MailState::Sent && is_drafted(MailKind::Receipt, player))?;
        let mut unsent = self.reports(again)?;
        unsent.extend(receipts.into_iter().map(|receipt| receipt.envelope));
        unsent.extend(self.reminders(|player| is_drafted(MailKind::Reminder, player)));
        unsent.extend(self.players().filter(|it| is_drafted(MailKind::Book, it)).map(|it| self.book(it)));
        unsent.retain(|Envelope { key, state, .. }| {
            *state != MailState::Sent || key.kind == MailKind::Report && again.contains(&key.player)
        });
        Ok(unsent)
    }

    /// Lists the reports, except any that has surely gone from this very workbook and is not wanted `again`.
    fn reports(&self, again: &[Name]) -> Result<Vec<Envelope>, Failure> {
        let campaign = &self.opened.campaign;
        let editions = self.folder.editions();
        let snapshot = self.snapshot()?;
        let attempts = |player: &Player| self.record.attempts_at(&self.key(MailKind::Report, player));
        let has_gone = |player: &Player| {
            attempts(player).last().is_some_and(|it| {
                it.progress != SendProgress::Begun && it.workbook.as_ref() == Some(&snapshot)
            })
        };
        let players: Vec<&Player> =
            self.players().filter(|it| again.contains(&it.name) || !has_gone(it)).collect();
        let check = self.correction_check(&snapshot, &editions);
        let states = check.states(players.iter().map(|player| &player.name));
        let report = |(player, (mut state, correction)): (&Player, (MailState, Option<_>))| {
            // A player's return shows that their report arrived.
            if state == MailState::InDoubt
                && attempts(player).count() == 1
                && self.returns.sorted.file_of(&player.name).is_some()
            {
                state = MailState::Sent;
            }
            let subject = reports::report_subject(campaign, &player.name, correction.is_some());
            Envelope { correction, ..self.envelope(MailKind::Report, player, subject, state) }
        };
        Ok(players.into_iter().zip(states).map(report).collect())
    }

    /// Lists a reminder for each silent player who is wanted. A reminder counts as new again if the Deadline changes.
    pub fn reminders(&self, is_wanted: impl Fn(&Player) -> bool) -> Vec<Envelope> {
        let campaign = &self.opened.campaign;
        let reminder = |player: &Player| {
            let key = self.key(MailKind::Reminder, player);
            let state = self.record.state(&key, || reminder_digest(&PlayerView::new(campaign, player)));
            let subject = reports::subject(campaign, &player.name, reports::REMINDER);
            self.envelope(MailKind::Reminder, player, subject, state)
        };
        let players: Vec<&Player> = self.roll_call.silent().filter(|player| is_wanted(player)).collect();
        players.into_par_iter().map(reminder).collect()
    }

    pub fn has_been_reminded(&self, player: &Player) -> bool {
        self.record.has(&self.key(MailKind::Reminder, player))
    }

    /// Lists a mail for each player with the book of the whole game.
    pub fn books(&self) -> Vec<Envelope> {
        self.players().map(|player| self.book(player)).collect()
    }

    fn book(&self, player: &Player) -> Envelope {
        // The digest is left empty, so that a later edit of the campaign doesn't make a book that has gone due again.
        let state = self.record.state(&self.key(MailKind::Book, player), String::new);
        let subject = reports::subject(&self.opened.campaign, &player.name, reports::BOOK);
        self.envelope(MailKind::Book, player, subject, state)
    }

    /// Makes this month's mails for the given envelopes, with the reports first and the rest in order of kind.
    pub fn make(&self, envelopes: &[Envelope]) -> Result<Vec<Outgoing>, Failure> {
        let campaign = &self.opened.campaign;
        let of_kind = |kind: MailKind| -> (Vec<Envelope>, Vec<Player>) {
            let player = |it: &Envelope| self.players().find(|player| player.name == it.key.player).cloned();
            envelopes
                .iter()
                .filter(|it| it.key.kind == kind)
                .filter_map(|it| Some((it.clone(), player(it)?)))
                .unzip()
        };
        let mut mails = Vec::new();

        let (reports, players) = of_kind(MailKind::Report);
        let snapshot = if reports.is_empty() { None } else { Some(self.snapshot()?) };
        for (envelope, packet) in
            reports.into_iter().zip(self.opened.packets_for(&players, &self.folder.path)?)
        {
            let packet = packet.corrected(envelope.correction.as_ref());
            mails.push(Outgoing::report(envelope, packet, snapshot.clone()));
        }

        let (_, players) = of_kind(MailKind::Receipt);
        mails.extend(self.receipts(|player, _| players.iter().any(|it| it.name == player.name))?);

        let (reminders, players) = of_kind(MailKind::Reminder);
        let packets = self.opened.packets_for(&players, &self.folder.path)?;
        let reminder = |(envelope, player, packet): (Envelope, Player, Packet)| {
            let view = PlayerView::new(campaign, &player);
            let mail = reports::reminder(&view, packet.mail, self.roll_call.has_written(&player));
            Outgoing::reply(envelope, mail, reminder_digest(&view))
        };
        mails.par_extend((reminders, players, packets).into_par_iter().map(reminder));

        let page = LazyCell::new(|| {
            render::book::page(&Annals::whole(
                &self.opened.past.read(campaign, &Progress::default()).0,
                campaign,
            ))
        });
        let (books, players) = of_kind(MailKind::Book);
        for (envelope, player) in books.into_iter().zip(players) {
            let book = (self.opened.book_name(None), page.as_bytes().to_vec());
            let mail = reports::with_the_book(&PlayerView::new(campaign, &player), book);
            mails.push(Outgoing::reply(envelope, mail, String::new()));
        }
        Ok(mails)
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

    /// Makes the mails that `run` still owes for each month that it resolved: the reports, and then the referee's.
    pub fn owed(&self, account: &MailAccount) -> Result<Vec<Outgoing>, Failure> {
        let mut owed = Vec::new();
        for workbook in self.folder.plain_workbooks() {
            let Some(record) = self.folder.archive().record_of(workbook)? else { continue };
            let Some((resolved, run)) = record.month().zip(record.unattended) else { continue };
            let Some(made) = MonthFile::parse(workbook) else { continue };
            let addressed: Vec<Name> = run.players.iter().map(|name| Name::new(name)).collect();
            let is_owed = |player: &&Player| {
                addressed.contains(&player.name)
                    && !self.record.has(&MailKey { month: made.month, ..self.key(MailKind::Report, player) })
            };
            let players: Vec<&Player> = self.players().filter(is_owed).collect();
            if !players.is_empty() && made.month == self.opened.campaign.state.month {
                let mut reports = self.reports(&[])?;
                reports.retain(|report| players.iter().any(|it| it.name == report.key.player));
                owed.extend(self.make(&reports)?);
            } else if !players.is_empty() {
                for packet in CampaignFile::open(workbook, Strictness::Lenient)?.packets(&self.folder.path)? {
                    let player = players.iter().find(|it| it.name == packet.mail.addressee);
                    owed.extend(player.map(|player| self.belated(made.month, player, packet)));
                }
            }
            let kind = (resolved, MailKind::Resolved);
            let word = Outgoing::to_referee(&self.opened, account, kind, "resolved", run.summary);
            owed.extend((!self.record.has(&word.envelope.key)).then_some(word));
        }
        Ok(owed)
    }

    /// Makes the mail for a report of an earlier month. It goes to today's address, since the one that refused it may have
    /// been mended since.
    fn belated(&self, month: Month, player: &Player, packet: Packet) -> Outgoing {
        let mut envelope =
            self.envelope(MailKind::Report, player, packet.mail.subject.clone(), MailState::Unsent);
        envelope.key.month = month;
        envelope.draft = Some(packet.draft.path.clone());
        let to = envelope.to.clone();
        let report = Outgoing::report(envelope, packet.with_mail(|mail| Mail { to, ..mail }), None);
        Outgoing { mail: reports::belated(report.mail), ..report }
    }
}

/// Returns a reminder's digest, which leaves out whether the player has written, since that is no reason to remind them again.
fn reminder_digest(view: &PlayerView) -> String {
    digest(&[reports::reminder(view, Mail::default(), false).text.as_bytes()])
}

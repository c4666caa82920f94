//! The mails that a month calls for. Each is made from the workbook and the inbox, and never read back
//! from a draft, so that no file that has been moved or renamed can go to the wrong player.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::corrections::CorrectionCheck;
use super::mail_record::{MailKey, MailKind, MailState, SendProgress};
use super::month_so_far::MonthSoFar;
use crate::base::{Failure, Month, Name, Place, Problem, digest, file_slug};
use crate::formats::{Batch, Output, Overwrite, WrittenFiles, name_of};
use crate::game::campaign::Player;
use crate::mail::compose::message::Mail;
use crate::mail::compose::{receipt, reports};
use crate::mail::unpack::Unopened;
use crate::mail::{MailAccount, MailError};
use crate::player::form::ReturnReview;
use crate::player::view::PlayerView;
use crate::referee::campaign_file::{CampaignFile, Packet, Snapshot};
use crate::referee::folder::{Heard, MonthFile};
use crate::referee::returns::{MissingForm, OrderlessMail, Returned, digest_of};
use crate::tables::Strictness;
use crate::tables::reapply_edits::Rename;
use crate::tables::schema::tables::{CORPORATIONS, HEXES, REALMS, VOYAGES};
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
    pub doubt: Option<Doubt>,
}

/// A point in a receipt that its player is likely to want to put right.
#[derive(Clone)]
pub struct Doubt {
    pub player: Name,
    /// The cause of the doubt in a few words, for the referee.
    pub cause: &'static str,
    /// The files of the inbox that the doubt is about.
    pub files: Vec<PathBuf>,
    /// The doubt's key in the record of mail, which stays the same for as long as the doubt does.
    key: String,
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
            doubt: None,
        }
    }
}

/// Returns the part of a receipt's digest that stands for a mail without orders. All mails with nothing attached share
/// one mark, and so are answered only once, in case a program that looks like a person replies to each answer.
fn mark_of(OrderlessMail { path, lack, .. }: &OrderlessMail) -> String {
    match lack {
        MissingForm::Attachment => "+no-form".into(),
        MissingForm::Unopened(Unopened::Link) => "+link".into(),
        MissingForm::Unopened(_) | MissingForm::Untouched | MissingForm::FromAnother => {
            format!("+{}", digest_of(path).unwrap_or(name_of(path)))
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
            doubt: None,
        }
    }

    fn report(&self, month: Month, player: &Player, packet: Packet) -> Outgoing {
        let key = MailKey { month, ..self.key(MailKind::Report, player) };
        self.outgoing(key, player, packet.mail.clone(), packet.draft.digest(), packet.into_files().into())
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
            if state == MailState::InDoubt && is_the_first && self.return_of(player).is_some() {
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

    /// Returns the unsent reports, the reports of the players in `again`, and the unsent replies that have drafts.
    pub fn unsent(&self, again: &[Name]) -> Result<Vec<Outgoing>, Failure> {
        let mut replies = self.receipts()?;
        if self.replies().exists() {
            replies.extend(self.reminders()?);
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

    /// Makes a receipt for the last return or mail of each player who has sent one.
    pub fn receipts(&self) -> Result<Vec<Outgoing>, Failure> {
        let sorted = &self.returns.sorted;
        let mut receipts = Vec::new();
        for (player, heard) in &self.roll_call.players {
            let view = || PlayerView::new(&self.opened.campaign, player);
            let lapsed = sorted.lapses.get(&player.name);
            // A mail with nothing attached, or one from another player, raises no doubt.
            let unopened =
                lapsed.filter(|it| matches!(it.lack, MissingForm::Untouched | MissingForm::Unopened(_)));
            let mut files: Vec<PathBuf> = unopened.map(|lapsed| lapsed.path.clone()).into_iter().collect();
            let mut cause = unopened.map(|_| "their latest mail has nothing that counts");
            let mut key = unopened
                .map(|it| if it.lack == MissingForm::Untouched { "+untouched".into() } else { mark_of(it) });
            let (mail, digest) = match (sorted.rejected.get(&player.name), self.return_of(player), lapsed) {
                (Some((path, rejection)), ..) => {
                    let digest = digest_of(path).unwrap_or(name_of(path));
                    cause = Some("their latest form doesn't count");
                    key = Some(digest.clone());
                    files.push(path.clone());
                    (receipt::for_rejection(&view(), rejection), digest)
                }
                (None, Some(returned), _) => {
                    let understanding = self.understanding(returned)?;
                    if let Some(own) = understanding.doubt()
                        && *heard == Heard::Returned
                    {
                        cause = Some(own);
                        key = Some(returned.form.digest().to_owned() + &key.unwrap_or_default());
                        files.push(returned.path.clone());
                    }
                    let lapse = lapsed.map(OrderlessMail::lapse);
                    let mail = receipt::for_accepted_form(&view(), &understanding, lapse, returned.rows_kept);
                    let mark = lapsed.map(mark_of).unwrap_or_default();
                    (mail, format!("{}{mark}", returned.form.digest_with_words()))
                }
                (None, None, Some(lapsed)) if *heard == Heard::Silent => {
                    (receipt::for_lapse(&view(), lapsed.lapse()), mark_of(lapsed))
                }
                (None, None, _) => continue,
            };
            let doubt = cause.zip(key).map(|(cause, key)| Doubt {
                player: player.name.clone(),
                cause,
                files,
                key: format!("{} {key}", player.name),
            });
            receipts.push(Outgoing { doubt, ..self.reply(MailKind::Receipt, player, mail, digest) });
        }
        Ok(receipts)
    }

    /// Reviews a return for its receipt. Only renames of things that the player knows are followed, so none leaks.
    fn understanding(&self, returned: &Returned) -> Result<ReturnReview, Failure> {
        let Returned { player, form, origin, .. } = returned;
        let campaign = &self.opened.campaign;
        let names = campaign.names_known_to(player);
        let is_known = |Rename { sheet, new, .. }: &Rename| {
            let is_realm = |(id, holder): &(_, Option<Name>)| {
                campaign.state.realms[*id].name == *new || holder.as_ref() == Some(new)
            };
            let is_held =
                player.holdings().any(|held| campaign.state.name_of(held) == new) || player.name == *new;
            let is_voyage =
                campaign.state.voyages.iter().any(|it| it.name == *new && player.holds(it.corporation));
            if [REALMS.sheet, CORPORATIONS.sheet, VOYAGES.sheet].contains(sheet) {
                is_held || is_voyage || names.realms.iter().any(is_realm)
            } else {
                *sheet != HEXES.sheet || names.hexes.iter().any(|(name, _)| name == new)
            }
        };
        let renamed = form.renamed(&origin.renames_for(player, campaign).only(is_known));
        ReturnReview::new(campaign, player, &renamed).map_err(|problem| vec![problem])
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

    /// Returns the folder for the drafts of receipts and reminders, which are kept apart from the reports.
    fn replies(&self) -> PathBuf {
        self.folder.path.join(self.opened.stem()).join("replies")
    }

    fn reply(&self, kind: MailKind, player: &Player, mail: Mail, digest: String) -> Outgoing {
        let name = format!("{}-{kind}.eml", file_slug(player.name.as_str()));
        let mail = Mail { to: self.opened.campaign.mail_to(player), ..mail };
        let draft = Output { path: self.replies().join(name), bytes: mail.draft() };
        self.outgoing(self.key(kind, player), player, mail, digest, vec![draft])
    }
}

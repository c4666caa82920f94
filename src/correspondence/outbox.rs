//! The mails that a month calls for. Each is made from the workbook and the inbox, and never read back
//! from a draft, so that no file that has been moved or renamed can go to the wrong player.

use std::path::{Path, PathBuf};

use super::mail_record::{Key, Kind, Standing};
use super::so_far::MonthSoFar;
use crate::base::{Month, Name, digest, file_slug};
use crate::campaign::Player;
use crate::campaign_file::players::Packet;
use crate::campaign_file::returns::{Lack, Lapsed};
use crate::campaign_file::{CampaignFile, Failure};
use crate::files::inbox::Unopened;
use crate::files::{Output, name_of};
use crate::folder::{Heard, MonthFile, digest_of};
use crate::forms::Understanding;
use crate::mail::{Account, Trouble};
use crate::problem::{Place, Problem};
use crate::sheets::Strictness;
use crate::view::PlayerView;
use crate::workbooks::mail::Mail;
use crate::workbooks::player::{mails, receipt};

pub struct Outgoing {
    pub key: Key,
    pub mail: Mail,
    /// It changes when the mail has something new to say.
    pub digest: String,
    pub standing: Standing,
    /// The cell of the address that it goes to.
    pub address: Place,
    /// Its draft comes last.
    pub files: Vec<Output>,
}

impl Outgoing {
    /// "Ada's report".
    pub fn in_words(&self) -> String {
        match self.key.kind {
            Kind::Resolved | Kind::Stuck => "the mail to you".into(),
            _ => format!("{}'s {}", self.key.player, self.kind_in_words()),
        }
    }

    pub fn kind_in_words(&self) -> String {
        let is_correction = self.key.kind == Kind::Report && self.standing == Standing::Changed;
        format!("{}{}", if is_correction { "corrected " } else { "" }, self.key.kind)
    }

    /// Whether nothing that says the same has gone, or may have.
    pub fn is_new(&self) -> bool {
        matches!(self.standing, Standing::Unsent | Standing::Changed)
    }

    /// For one that is left in doubt.
    pub fn doubt(&self) -> Problem {
        Trouble::in_doubt(&self.in_words(), self.address.clone()).excused()
    }

    pub fn draft(&self) -> Option<&Path> {
        self.files.last().map(|draft| draft.path.as_path())
    }

    /// The referee is told each thing once a month, whatever it says. `header` needs only its Campaign sheet.
    pub fn to_referee(
        header: &CampaignFile,
        account: &Account,
        (month, kind): (Month, Kind),
        topic: &str,
        text: String,
    ) -> Self {
        let mail = Mail {
            from: Some(account.address.clone()),
            addressee: Name::new("The referee"),
            to: vec![account.address.clone()],
            subject: Mail::subject(
                &header.campaign.name,
                &header.campaign.state.calendar.in_words(month),
                topic,
            ),
            text,
            is_automatic: true,
            ..Mail::default()
        };
        let (key, address) =
            (Key { month, kind, player: Name::default() }, header.layout.place_of_setting("Referee email"));
        Self { key, mail, digest: String::new(), standing: Standing::Unsent, address, files: Vec::new() }
    }
}

/// A mail with nothing attached is answered only once, in case a program that gives no sign of itself replies
/// to each answer.
fn mark_of(Lapsed { path, lack, .. }: &Lapsed) -> String {
    match lack {
        Lack::Attachment => "+no-form".into(),
        Lack::Unopened(Unopened::Link) => "+link".into(),
        Lack::Unopened(_) | Lack::Untouched => format!("+{}", digest_of(path).unwrap_or(name_of(path))),
    }
}

impl MonthSoFar {
    fn key(&self, kind: Kind, player: &Player) -> Key {
        Key { month: self.opened.campaign.state.month, kind, player: player.name.clone() }
    }

    fn outgoing(
        &self,
        key: Key,
        player: &Player,
        mail: Mail,
        digest: String,
        files: Vec<Output>,
    ) -> Outgoing {
        let state = &self.opened.campaign.state;
        let row = player.email(state).or(player.rows(state).next());
        let address = self.opened.layout.place(row.map(|(row, _)| row).unwrap_or_default(), &["Email"]);
        Outgoing { standing: self.record.standing(&key, &digest), key, mail, digest, address, files }
    }

    fn report(&self, month: Month, player: &Player, Packet { mail, workbook, draft }: Packet) -> Outgoing {
        let (key, digest) = (Key { month, ..self.key(Kind::Report, player) }, digest(&[&draft.bytes]));
        let is_correction = self.record.is_correction(&key, &digest);
        let mail = match month < self.opened.campaign.state.month {
            true => mails::belated(mail),
            false if is_correction => mails::corrected(mail),
            false => mail,
        };
        let mut report = self.outgoing(key, player, mail, digest, vec![workbook, draft]);
        // Their answer shows that it came.
        if report.standing == Standing::InDoubt && !is_correction && self.return_of(player).is_some() {
            report.standing = Standing::Sent;
        }
        report
    }

    fn reports(&self) -> Result<Vec<Outgoing>, Failure> {
        let (month, packets) =
            (self.opened.campaign.state.month, self.folder.packets(&self.opened, &self.folder.path)?);
        Ok(self
            .roll_call
            .players
            .iter()
            .zip(packets)
            .map(|((player, _), packet)| self.report(month, player, packet))
            .collect())
    }

    /// Every report that hasn't gone as it now is, and each such receipt and reminder that has been drafted.
    pub fn unsent(&self, again: &[Name]) -> Result<Vec<Outgoing>, Failure> {
        let mut replies = self.receipts()?;
        if self.replies().exists() {
            replies.extend(self.reminders()?);
        }
        replies.retain(|reply| reply.draft().is_some_and(Path::exists));
        let is_wanted = |mail: &Outgoing| {
            mail.standing != Standing::Sent
                || mail.key.kind == Kind::Report && again.contains(&mail.key.player)
        };
        Ok(self.reports()?.into_iter().chain(replies).filter(is_wanted).collect())
    }

    /// What `run` has yet to send of each month that it resolved: the reports, and then word to the referee.
    pub fn owed(&self, account: &Account) -> Result<Vec<Outgoing>, Failure> {
        let mut owed = Vec::new();
        for workbook in self.folder.plain_workbooks() {
            let Some(record) = self.folder.archive().record_of(workbook)? else { continue };
            let Some((resolved, run)) = record.month().zip(record.unattended) else { continue };
            let Some(made) = MonthFile::parse(workbook) else { continue };
            let is_owed = |player: &&Player| {
                run.players.iter().any(|name| Name::new(name) == player.name)
                    && !self.record.has(&Key { month: made.month, ..self.key(Kind::Report, player) })
            };
            let players: Vec<&Player> =
                self.roll_call.players.iter().map(|(player, _)| player).filter(is_owed).collect();
            if !players.is_empty() {
                for packet in CampaignFile::open(workbook, Strictness::Lenient)?.packets(&self.folder.path)? {
                    let Some(player) = players.iter().find(|player| player.name == packet.mail.addressee)
                    else {
                        continue;
                    };
                    // The address that refused it may have been mended since.
                    let packet = packet.readdressed(player.addresses(&self.opened.campaign.state));
                    owed.push(self.report(made.month, player, packet));
                }
            }
            let word = Outgoing::to_referee(
                &self.opened,
                account,
                (resolved, Kind::Resolved),
                "resolved",
                run.summary,
            );
            owed.extend((!self.record.has(&word.key)).then_some(word));
        }
        Ok(owed)
    }

    /// For the last return of each player who has sent any.
    pub fn receipts(&self) -> Result<Vec<Outgoing>, Failure> {
        let (campaign, mut receipts) = (&self.opened.campaign, Vec::new());
        for (player, heard) in &self.roll_call.players {
            let (view, sorted) = (|| PlayerView::of(campaign, player), &self.intake.sorted);
            let lapsed = sorted.lapses.get(&player.name);
            let (mail, digest) = match (sorted.rejected.get(&player.name), self.return_of(player), lapsed) {
                (Some((path, rejection)), ..) => {
                    (receipt::rejected(&view(), rejection), digest_of(path).unwrap_or(name_of(path)))
                }
                (None, Some(returned), _) => {
                    let understanding = Understanding::of(campaign, player, &returned.form)
                        .map_err(|problem| vec![problem])?;
                    (
                        receipt::understood(&view(), &understanding, lapsed.map(Lapsed::lapse)),
                        format!("{}{}", returned.form.digest(), lapsed.map(mark_of).unwrap_or_default()),
                    )
                }
                (None, None, Some(lapsed)) if *heard == Heard::Silent => {
                    (receipt::lapsed(&view(), lapsed.lapse()), mark_of(lapsed))
                }
                (None, None, _) => continue,
            };
            receipts.push(self.reply(Kind::Receipt, player, mail, digest));
        }
        Ok(receipts)
    }

    /// One is new again if the Deadline is.
    pub fn reminders(&self) -> Result<Vec<Outgoing>, Failure> {
        let campaign = &self.opened.campaign;
        let reminder = |player| {
            let mail = mails::reminder(
                &PlayerView::of(campaign, player),
                self.opened.packet(player, &self.folder.path)?.mail,
            );
            let digest = digest(&[mail.text.as_bytes()]);
            Ok(self.reply(Kind::Reminder, player, mail, digest))
        };
        self.roll_call.silent().map(reminder).collect()
    }

    /// Their drafts are kept apart from the reports, which are all to be sent.
    fn replies(&self) -> PathBuf {
        self.folder.path.join(self.opened.stem()).join("replies")
    }

    fn reply(&self, kind: Kind, player: &Player, mail: Mail, digest: String) -> Outgoing {
        let name = format!("{}-{kind}.eml", file_slug(player.name.as_str()));
        let draft = Output { path: self.replies().join(name), bytes: mail.draft() };
        self.outgoing(self.key(kind, player), player, mail, digest, vec![draft])
    }
}

//! What the drafts in the folder say, which matters to a referee who sends them by hand.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::slice;

use jiff::Timestamp;
use mail_parser::MessageParser;

use super::corrections::ReportChange;
use super::envelope::Envelope;
use super::month_so_far::MonthSoFar;
use super::outbox::Outgoing;
use crate::base::Failure;
use crate::mail::compose::message::fingerprint_in;
use crate::referee::campaign_file::{Edition, MailKind, Packet, SendProgress, Snapshot};

/// How the players' files in the folder compare with the workbook as it now is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DraftsOnDisk {
    Current,
    /// Some files have yet to be written, and none would be replaced.
    Missing,
    Outdated,
}

impl MonthSoFar {
    /// Says whether the files of these reports are as `players` would write them. The archive knows which workbook each
    /// draft was made from, so a report is made again only if it seems to have changed.
    pub fn drafts_on_disk(&self, reports: &[&Envelope]) -> Result<DraftsOnDisk, Failure> {
        if reports.is_empty() {
            return Ok(DraftsOnDisk::Current);
        }
        let campaign = &self.opened.campaign;
        let editions = self.folder.editions();
        let recorded = editions.of_month(campaign.state.month, campaign)?;
        let mut found = DraftsOnDisk::Current;
        let mut known = Vec::new();
        let mut suspects = Vec::new();
        for &report in reports {
            let Some(draft) = &report.draft else { continue };
            let are_there = Packet::ENDINGS.map(|ending| draft.with_extension(ending).exists());
            let DraftHeaders { fingerprint, to } = DraftHeaders::read(draft);
            match made_from(&recorded, &fingerprint) {
                // Shared addresses can change whom a report goes to, and nothing that it says.
                Some(workbook) if !are_there.contains(&false) && to == report.to => {
                    known.push((report, workbook))
                }
                _ if !are_there.contains(&true) => found = DraftsOnDisk::Missing,
                _ => suspects.push(report),
            }
        }
        let sources: Vec<_> =
            known.iter().map(|(report, it)| (&report.key.player, Some(it.clone()))).collect();
        let check = self.correction_check(&self.snapshot()?, &editions);
        let changes = known.iter().zip(check.changes_since(&sources));
        suspects
            .extend(changes.filter(|(_, change)| !matches!(change, ReportChange::None)).map(|(it, _)| it.0));
        for suspect in suspects {
            let made = self.make(slice::from_ref(suspect))?;
            for file in made.iter().flat_map(|mail| &mail.files).filter(|file| !file.is_on_disk()) {
                if file.path.exists() {
                    return Ok(DraftsOnDisk::Outdated);
                }
                found = DraftsOnDisk::Missing;
            }
        }
        Ok(found)
    }

    /// Records mails as sent by hand. A report is recorded as its draft on disk has it, since that is what was sent.
    pub fn mark_sent(&mut self, mails: &[&Outgoing]) -> Result<(), Failure> {
        let campaign = &self.opened.campaign;
        let editions = self.folder.editions().of_month(campaign.state.month, campaign)?;
        for outgoing in mails {
            let mut contents = outgoing.contents();
            if let Some(draft) = outgoing
                .files
                .last()
                .filter(|it| outgoing.envelope.key.kind == MailKind::Report && !it.is_on_disk())
            {
                contents.fingerprint = DraftHeaders::read(&draft.path).fingerprint;
                contents.workbook = made_from(&editions, &contents.fingerprint);
            }
            self.record.add(&outgoing.envelope.key, contents, SendProgress::SentByHand, Timestamp::now());
        }
        self.record.save()
    }
}

/// What a draft's headers say of it.
struct DraftHeaders {
    fingerprint: String,
    to: Vec<String>,
}

impl DraftHeaders {
    fn read(path: &Path) -> Self {
        /// The headers are within this many bytes, and nearly all the rest of a draft is its workbook.
        const START: u64 = 16_000;
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(START).read_to_end(&mut bytes)).ok();
        let headers = MessageParser::default().parse_headers(&bytes);
        let id = headers.as_ref().and_then(|mail| mail.message_id()).unwrap_or("none");
        let to = headers.iter().filter_map(|mail| mail.to()).flat_map(|to| to.iter());
        let to = to.filter_map(|it| it.address()).map(String::from).collect();
        Self { fingerprint: fingerprint_in(id).into(), to }
    }
}

/// Finds the workbook that the mail with this fingerprint was made from.
fn made_from(editions: &[Edition], fingerprint: &str) -> Option<Snapshot> {
    let made_it = |edition: &&Edition| edition.mails.iter().any(|mail| mail.fingerprint == fingerprint);
    editions.iter().find(made_it)?.workbook.clone()
}

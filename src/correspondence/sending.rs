//! Sends mails, each once, keeping the record as it goes.

use jiff::Timestamp;

use super::mail_record::{MailRecord, Progress};
use super::outbox::Outgoing;
use crate::base::digest;
use crate::campaign_file::Failure;
use crate::fault::Code;
use crate::files;
use crate::mail::{Client, Trouble};
use crate::problem::Problem;

#[derive(Default)]
pub struct Sending<'a> {
    pub sent: Vec<&'a Outgoing>,
    pub problems: Vec<Problem>,
    /// The server failed, and those after that were not tried.
    pub was_stopped: bool,
}

impl<'a> Sending<'a> {
    pub fn of(
        mails: impl IntoIterator<Item = &'a Outgoing>,
        client: &mut Client,
        record: &mut MailRecord,
    ) -> Self {
        let mut sending = Self::default();
        for outgoing in mails {
            if let Err(problems) = sending.send(outgoing, client, record) {
                sending.problems.extend(problems);
                sending.was_stopped = true;
                break;
            }
        }
        sending
    }

    fn send(
        &mut self,
        outgoing: &'a Outgoing,
        client: &mut Client,
        record: &mut MailRecord,
    ) -> Result<(), Failure> {
        let Outgoing { key, mail, digest, address, .. } = outgoing;
        if mail.to.is_empty() {
            let cause = format!("{} can't go, since they have no Email", outgoing.in_words());
            let cure =
                "type their address here; or get it to them by hand, and then `hexreeve send --mark-sent`";
            self.problems.push(Problem::warning(Code::NoEmail, address.clone(), cause, cure));
            return Ok(());
        }
        let now = Timestamp::now();
        let (bytes, mut begun) = (mail.as_sent(now, record.edition(key)), None);
        let result = client.send(&mail.to, &bytes, &mut || {
            record.add(key, digest, Progress::Begun, now);
            begun.insert(record.save()).is_ok()
        });
        if begun.transpose()?.is_some() && !matches!(result, Err(Trouble::InDoubt)) {
            record.end(result.is_ok().then_some(Progress::Sent))?;
        }
        match result {
            Ok(()) => self.sent.push(outgoing),
            Err(trouble) => match trouble.of_one_mail(&outgoing.in_words(), address.clone()) {
                // A server that hangs would leave every mail in doubt.
                Some(problem) if matches!(trouble, Trouble::InDoubt) => return Err(vec![problem]),
                Some(problem) => self.problems.push(problem),
                None => return Err(vec![trouble.of_sending(client.account())]),
            },
        }
        Ok(())
    }
}

impl MailRecord {
    /// A report is recorded as its draft is, since that is what the referee sent.
    pub fn mark_sent(&mut self, mails: &[&Outgoing]) -> Result<(), Failure> {
        for outgoing in mails {
            let draft =
                outgoing.draft().filter(|_| outgoing.mail.workbook.is_some() && !outgoing.mail.is_automatic);
            let as_drafted =
                draft.and_then(|draft| files::bytes_of(draft).ok()).map(|bytes| digest(&[&bytes]));
            self.add(
                &outgoing.key,
                as_drafted.as_ref().unwrap_or(&outgoing.digest),
                Progress::SentByHand,
                Timestamp::now(),
            );
        }
        self.save()
    }
}

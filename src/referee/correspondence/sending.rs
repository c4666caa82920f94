//! Sends each mail once, and records every attempt as it is made.

use jiff::Timestamp;

use super::envelope::Envelope;
use super::mail_record::{MailRecord, RecordedContents};
use super::outbox::Outgoing;
use crate::base::{Code, Failure, Problem};
use crate::mail::{MailClient, MailError};
use crate::referee::campaign_file::SendProgress;

#[derive(Default)]
pub struct SendResult<'a> {
    pub sent: Vec<&'a Envelope>,
    pub problems: Vec<Problem>,
    /// Whether the server failed, so that the remaining mails were not tried.
    pub was_stopped: bool,
}

pub fn send<'a>(mails: &'a [Outgoing], client: &mut MailClient, record: &mut MailRecord) -> SendResult<'a> {
    let mut result = SendResult::default();
    if let Err(problems) = mails.iter().try_for_each(|mail| result.send(mail, client, record)) {
        result.problems.extend(problems);
        result.was_stopped = true;
    }
    result
}

impl<'a> SendResult<'a> {
    fn send(
        &mut self,
        outgoing: &'a Outgoing,
        client: &mut MailClient,
        record: &mut MailRecord,
    ) -> Result<(), Failure> {
        let Outgoing { envelope: envelope @ Envelope { key, address, shares_address, .. }, mail, .. } =
            outgoing;
        if *shares_address {
            let cause =
                format!("{} can't go, since another player has the same address", envelope.in_words());
            let cure = "mend it if it is wrong; if they do share it, set Shared addresses to yes on the Campaign sheet";
            self.problems.push(Problem::error(Code::SharedAddress, address.clone(), cause, cure));
            return Ok(());
        } else if mail.to.is_empty() {
            let cause = format!("{} can't go, since they have no Email", envelope.in_words());
            let cure =
                "type their address here; or get it to them by hand, and then `hexreeve send --mark-sent`";
            self.problems.push(Problem::warning(Code::NoEmail, address.clone(), cause, cure));
            return Ok(());
        }
        let now = Timestamp::now();
        let bytes = mail.as_sent(now, record.edition(key));
        let mut begun = None;
        let result = client.send(&mail.to, &bytes, &mut || {
            record.add(key, outgoing.contents(), SendProgress::Begun, now);
            begun.insert(record.save()).is_ok()
        });
        if begun.transpose()?.is_some() && !matches!(result, Err(MailError::InDoubt)) {
            record.end(result.is_ok().then_some(SendProgress::Sent))?;
        }
        match result {
            Ok(()) => self.sent.push(envelope),
            Err(error) => match error.mail_problem(&envelope.in_words(), address.clone()) {
                // A server that hangs would leave every mail in doubt.
                Some(problem) if matches!(error, MailError::InDoubt) => return Err(vec![problem]),
                Some(problem) => match self.problems.iter_mut().find(|it| it.code == problem.code) {
                    // A server that puts off one address mostly puts off all, and one message says so.
                    Some(first) if first.code == Code::MailPostponed => {
                        first.append(&format!("; nor can {}", envelope.in_words()))
                    }
                    _ => self.problems.push(problem),
                },
                None => return Err(vec![error.server_problem(client.account())]),
            },
        }
        Ok(())
    }
}

impl Outgoing {
    pub(super) fn contents(&self) -> RecordedContents {
        let fingerprint = self.mail.fingerprint();
        RecordedContents { digest: self.digest.clone(), fingerprint, workbook: self.made_from.clone() }
    }
}

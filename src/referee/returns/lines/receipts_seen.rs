//! Works out which receipts a player had seen when they wrote, since only an answer can clear a slip or confirm lines.

use crate::base::normalise;
use crate::mail::compose::message::fingerprint_in;
use crate::player::form::SentInstruction;
use crate::referee::campaign_file::{RecordedMail, SendProgress};
use crate::referee::returns::form_origins::FormHistory;
use crate::referee::returns::lines_mail::{LinesMail, SlipState, Standing};

/// Clears the slips and confirms the lines of each mail whose receipt has been answered. `mails` are one player's.
pub fn settle_answers(mails: &mut [LinesMail], history: &FormHistory) {
    let is_ours = |receipt: &&RecordedMail| mails.iter().any(|mail| receipt.covers.contains(&mail.key));
    let receipts: Vec<&RecordedMail> =
        history.editions.iter().flat_map(|it| &it.mails).filter(is_ours).collect();
    let mut cleared: Vec<(String, SlipState)> = Vec::new();
    let mut confirmed: Vec<&String> = Vec::new();
    for answer in mails.iter().filter(|mail| mail.standing == Standing::Counts) {
        let mut seen = receipts.clone();
        seen.retain(|receipt| !receipt.covers.contains(&answer.key) && has_seen(answer, receipt, history));
        let state = if answer.has_requests() { SlipState::Mended } else { SlipState::Cleared };
        // The library sends no receipts, and its caller has had the slips of each earlier round from `check`.
        let earlier = mails.iter().filter(|mail| mail.round < answer.round).map(|mail| &mail.key);
        cleared.extend(seen.iter().flat_map(|receipt| &receipt.covers).chain(earlier).map(|key| (key.clone(), state)));
        // An `ok` to one receipt doesn't confirm lines that only a later receipt showed.
        if seen.iter().any(|receipt| is_a_reply(answer, receipt)) {
            seen.retain(|receipt| is_a_reply(answer, receipt));
        }
        if answer.instructions().any(|it| *it == SentInstruction::Ok) {
            confirmed.extend(seen.iter().flat_map(|receipt| &receipt.covers));
        }
    }
    for mail in mails {
        for &(_, state) in cleared.iter().filter(|(key, _)| *key == mail.key) {
            if mail.slips != SlipState::Mended {
                mail.slips = state;
            }
        }
        if confirmed.contains(&&mail.key) {
            mail.standing = Standing::Counts;
        }
    }
}

fn is_a_reply(mail: &LinesMail, receipt: &RecordedMail) -> bool {
    mail.postmark.iter().flat_map(|it| &it.answers).any(|id| fingerprint_in(id) == receipt.fingerprint)
}

/// Whether a mail that came after a receipt was made was also written after that receipt was sent.
fn has_seen(mail: &LinesMail, receipt: &RecordedMail, history: &FormHistory) -> bool {
    let sent = history.attempts().iter().find(|it| it.fingerprint.as_ref() == Some(&receipt.fingerprint));
    let postmark = mail.postmark.as_ref();
    is_a_reply(mail, receipt)
        || match sent {
            Some(sent) if sent.progress == SendProgress::SentByHand => true,
            Some(sent) => postmark.and_then(|it| it.received()).is_none_or(|received| received >= sent.at),
            // A draft that is sent by hand may be given another Message-ID, but it keeps its subject.
            None => postmark.is_some_and(|it| normalise(&it.subject).contains(&normalise(&receipt.subject))),
        }
}

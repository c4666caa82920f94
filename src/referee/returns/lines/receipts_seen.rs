//! Works out which receipts a player had seen when they wrote, since only an answer can clear a slip or confirm lines.

use crate::base::{Name, normalise};
use crate::mail::compose::message::fingerprint_in;
use crate::player::form::SentInstruction;
use crate::referee::campaign_file::{RecordedMail, SendProgress};
use crate::referee::returns::form_origins::FormHistory;
use crate::referee::returns::lines_mail::{LinesMail, SlipState, Standing};

/// Clears the slips and confirms the lines of each mail whose receipt has been answered. `mails` are all of `player`'s.
pub fn settle_answers(mails: &mut Vec<LinesMail>, player: &Name, history: &FormHistory) {
    let is_theirs =
        |it: &&RecordedMail| !it.covers.is_empty() && history.todays_name(&Name::new(&it.player)) == *player;
    let receipts: Vec<&RecordedMail> =
        history.editions.iter().flat_map(|it| &it.mails).filter(is_theirs).collect();
    let is_sure: Vec<bool> = mails.iter().map(|mail| mail.standing == Standing::Counts).collect();
    for place in (0..mails.len()).filter(|&place| is_sure[place]) {
        let answer = &mails[place];
        let mut seen = receipts.clone();
        seen.retain(|receipt| !receipt.covers.contains(&answer.key) && has_seen(answer, receipt, history));
        let follows: Vec<String> = seen.iter().flat_map(|receipt| receipt.covers.clone()).collect();
        // An answer to one receipt says nothing of lines that only a later receipt showed.
        if seen.iter().any(|receipt| is_a_reply(answer, receipt)) {
            seen.retain(|receipt| is_a_reply(answer, receipt));
        }
        let verdict = verdict_of(answer);
        let round = answer.round;
        let has_requests = answer.has_requests();
        for mail in mails.iter_mut() {
            // The library sends no receipts, and its caller has had the slips of each earlier round from `check`.
            if (follows.contains(&mail.key) || mail.round < round) && mail.slips != SlipState::Mended {
                mail.slips = if has_requests { SlipState::Mended } else { SlipState::Cleared };
            }
            if mail.awaits_ok() && seen.iter().any(|receipt| receipt.covers.contains(&mail.key)) {
                mail.standing = verdict.unwrap_or(mail.standing);
            }
        }
        mails[place].follows = follows;
    }
    put_answers_last(mails);
}

/// Returns what an answer makes of unconfirmed lines. An `ok` below new orders only says that those are all.
fn verdict_of(answer: &LinesMail) -> Option<Standing> {
    if answer.says_no {
        Some(Standing::Declined)
    } else if answer.lines.first().is_some_and(|line| line.instructions == [SentInstruction::Ok]) {
        Some(Standing::Counts)
    } else {
        None
    }
}

/// Moves each text file up to just before the first mail that answers its receipt, which is thus known to be the later.
fn put_answers_last(mails: &mut Vec<LinesMail>) {
    for place in 0..mails.len() {
        if let Some(answer) = mails[..place].iter().position(|it| it.follows.contains(&mails[place].key))
            && mails[place].postmark.is_none()
        {
            let text = mails.remove(place);
            mails.insert(answer, text);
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

//! Decides which of a player's mails a form or a `Start again` has replaced (O8).

use crate::mail::Postmark;
use crate::player::form::SentInstruction;
use crate::referee::returns::lines_mail::{LinesMail, Standing};

/// The form of a player's that counts, by where it stands among their mails.
pub struct FormInForce<'a> {
    pub round: usize,
    pub delivery: usize,
    pub digest: &'a str,
    /// The postmark of the mail that brought the form. A bare form has none, and comes after every mail but an
    /// answer to its own receipt.
    pub postmark: Option<&'a Postmark>,
    pub is_untouched: bool,
    pub is_collected: bool,
}

/// Sorts things by the postmarks that `postmark` gives. Two that have no date in common keep their order.
pub fn in_order_of_arrival<T>(things: Vec<T>, postmark: impl Fn(&T) -> Option<&Postmark>) -> Vec<T> {
    let mut sorted: Vec<T> = Vec::new();
    for thing in things {
        let is_later =
            |other: &T| postmark(other).zip(postmark(&thing)).is_some_and(|(it, own)| it.is_later_than(own));
        sorted.insert(sorted.iter().position(is_later).unwrap_or(sorted.len()), thing);
    }
    sorted
}

impl FormInForce<'_> {
    fn came_with(&self, mail: &LinesMail) -> bool {
        mail.arrival.as_ref().is_some_and(|(_, delivery)| *delivery == self.delivery)
    }

    /// Whether the form came after this mail. A mail from the archive's record has no postmark, so only its round is
    /// compared. That is enough, since the record already marks any mail that a form of the same round replaced.
    fn came_after(&self, mail: &LinesMail) -> bool {
        let Some(((_, delivery), own)) = mail.arrival.as_ref().zip(mail.postmark.as_ref()) else {
            return self.round > mail.round;
        };
        let is_later = |form: &Postmark| {
            form.is_later_than(own) || !own.is_later_than(form) && self.delivery > *delivery
        };
        self.round > mail.round
            || self.round == mail.round
                && !self.came_with(mail)
                && self.postmark.map_or(!mail.follows.iter().any(|key| key == self.digest), is_later)
    }
}

/// Marks the mails that no longer count, and returns whether the form still does. `mails` are one player's, in order.
pub fn add_up(mails: &mut [LinesMail], form: Option<FormInForce>) -> bool {
    if let Some(form) = form.as_ref().filter(|form| !form.is_untouched) {
        mails
            .iter_mut()
            .filter(|mail| form.came_after(mail))
            .for_each(|mail| mail.standing = Standing::Replaced);
    }
    let mut does_form_count = true;
    for place in 0..mails.len() {
        let (earlier, [mail, ..]) = mails.split_at_mut(place) else { break };
        if mail.standing != Standing::Counts {
            continue;
        }
        let last =
            mail.lines.iter().rposition(|line| line.instructions.contains(&SentInstruction::StartAgain));
        let Some(last) = last else { continue };
        let has_collected = earlier.iter().any(|it| it.is_collected && it.has_requests())
            || form.as_ref().is_some_and(|it| it.is_collected);
        if has_collected && !mail.is_collected {
            let cause =
                "it comes after the referee has taken in your earlier orders, so cancel those one by one";
            mail.lines[last] = mail.lines[last].as_slip(cause);
            continue;
        }
        earlier.iter_mut().for_each(|it| it.standing = Standing::Replaced);
        mail.lines.drain(..last);
        let first = &mut mail.lines[0].instructions;
        first.drain(..first.iter().rposition(|it| *it == SentInstruction::StartAgain).unwrap_or(0));
        // A form in the same mail is the fresh start.
        if form.as_ref().is_some_and(|form| form.came_with(mail)) {
            mail.lines[0].instructions[0] = SentInstruction::NoOrders;
        } else {
            does_form_count = false;
        }
    }
    does_form_count
}

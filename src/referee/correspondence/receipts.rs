//! Decides which players are due a receipt, what it tells them, and whether `run` is to wait for their answer.

use std::path::PathBuf;

use jiff::Timestamp;
use rayon::prelude::*;

use super::mail_record::MailState;
use super::month_so_far::MonthSoFar;
use super::outbox::Outgoing;
use crate::base::{Failure, Name, digest};
use crate::formats::name_of;
use crate::game::campaign::Player;
use crate::mail::compose::message::Mail;
use crate::mail::compose::receipt::{self, ReceiptParts, Rejection};
use crate::mail::unpack::Unopened;
use crate::player::form::{Form, ReturnReview, SentInstruction, SentLine};
use crate::player::view::PlayerView;
use crate::referee::campaign_file::MailKind;
use crate::referee::folder::Heard;
use crate::referee::returns::{
    LinesMail, MissingForm, OrderlessMail, Returned, SlipState, Standing, digest_of,
};
use crate::tables::reapply_edits::Rename;
use crate::tables::schema::tables::{CORPORATIONS, HEXES, REALMS, VOYAGES};

/// A point in a receipt that its player is likely to want to put right, or else only the time that they get to read it.
#[derive(Clone)]
pub struct Doubt {
    pub player: Name,
    /// The cause of the doubt in a few words, for the referee.
    pub cause: &'static str,
    /// The files of the inbox that the doubt is about.
    pub files: Vec<PathBuf>,
    /// The doubt's key in the record of mail, which stays the same for as long as the doubt does.
    key: String,
    /// Whether nothing is amiss, and the player is only given time to see how their lines were read.
    pub is_only_a_pause: bool,
}

/// What a player has sent this month, which their receipt answers.
struct Sendings<'a> {
    player: &'a Player,
    heard: Heard,
    mails: Vec<&'a LinesMail>,
    /// Those of the mails that ask for anything.
    with_lines: Vec<&'a LinesMail>,
    returned: Option<&'a Returned>,
    /// The latest form, if it doesn't count, with the reason.
    rejected: Option<&'a (PathBuf, Rejection)>,
    /// The latest mail, if it has no orders.
    lapsed: Option<&'a OrderlessMail>,
}

impl Sendings<'_> {
    /// Whether the receipt lists orders. If not, it only says why nothing counts.
    fn has_orders(&self) -> bool {
        !self.with_lines.is_empty() || self.returned.is_some() && self.rejected.is_none()
    }

    fn digest_of_rejected(&self) -> String {
        self.rejected.map(|(path, _)| digest_of(path).unwrap_or(name_of(path))).unwrap_or_default()
    }

    fn digest_of_lines(&self) -> String {
        let keys: String =
            self.with_lines.iter().map(|it| format!("{}{} ", it.key, it.awaits_ok())).collect();
        if keys.is_empty() { keys } else { format!("+{}", digest(&[keys.as_bytes()])) }
    }

    /// Returns a digest that changes when the receipt has something new to say.
    fn digest(&self) -> String {
        let of_lapse = || self.lapsed.map(mark_of).unwrap_or_default();
        if self.has_orders() {
            let of_form = self.returned.map(|it| it.form.digest_with_words()).unwrap_or_default();
            format!("{of_form}{}{}{}", self.digest_of_lines(), self.digest_of_rejected(), of_lapse())
        } else if self.rejected.is_some() {
            self.digest_of_rejected()
        } else {
            of_lapse()
        }
    }

    fn standing_as(&self, standing: Standing) -> impl Iterator<Item = &LinesMail> {
        self.with_lines.iter().copied().filter(move |mail| mail.standing == standing)
    }

    fn added(&self) -> impl Iterator<Item = &LinesMail> {
        self.with_lines.iter().copied().filter(|mail| mail.is_to_be_added())
    }

    /// Lists the lines that are not understood, and that the player has yet to answer for.
    fn open_slips<'r>(&self, review: &'r ReturnReview) -> Vec<&'r SentLine> {
        let open = self.added().zip(&review.slips).filter(|(mail, _)| mail.slips == SlipState::Open);
        open.flat_map(|(_, slips)| slips).collect()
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

/// Whether the player has sent lines, and has not said since that they have finished.
fn may_have_more_to_say(mails: &[&LinesMail]) -> bool {
    let last = mails
        .iter()
        .filter(|mail| mail.standing == Standing::Counts)
        .flat_map(|mail| &mail.lines)
        .next_back();
    mails.iter().any(|mail| mail.is_to_be_added())
        && !last.and_then(|line| line.instructions.last()).is_some_and(SentInstruction::is_a_sign_off)
}

impl MonthSoFar {
    /// Lists what has come from each player who is due a receipt.
    fn sendings(&self) -> Vec<Sendings<'_>> {
        let sorted = &self.returns.sorted;
        let all = self.roll_call.players.iter().map(|(player, heard)| {
            let mails: Vec<&LinesMail> = sorted.lines_of(&player.name).collect();
            Sendings {
                player,
                heard: *heard,
                with_lines: mails.iter().copied().filter(|mail| mail.has_requests()).collect(),
                mails,
                returned: self.return_of(player),
                rejected: sorted.rejected.get(&player.name),
                lapsed: sorted.lapses.get(&player.name),
            }
        });
        all.filter(|it| {
            it.has_orders() || it.rejected.is_some() || it.lapsed.is_some() && it.heard == Heard::Silent
        })
        .collect()
    }

    /// Makes the receipt of each player who has sent anything, if it is wanted in the state that it is in.
    pub fn receipts(
        &self,
        is_wanted: impl Fn(&Player, MailState) -> bool + Sync,
    ) -> Result<Vec<Outgoing>, Failure> {
        let receipt = |sent: Sendings| {
            let digest = sent.digest();
            let state = self.record.state(&self.key(MailKind::Receipt, sent.player), || digest.clone());
            is_wanted(sent.player, state).then(|| {
                let mail = self.receipt(&sent)?;
                let envelope = self.envelope(MailKind::Receipt, sent.player, mail.subject.clone(), state);
                Ok(Outgoing::reply(envelope, mail, digest))
            })
        };
        let receipts: Vec<_> = self.sendings().into_par_iter().filter_map(receipt).collect();
        receipts.into_iter().collect()
    }

    fn receipt(&self, sent: &Sendings) -> Result<Mail, Failure> {
        let view = PlayerView::new(&self.opened.campaign, sent.player);
        let rejection = sent.rejected.map(|(_, rejection)| rejection);
        let lapse = sent.lapsed.map(OrderlessMail::lapse);
        let lapse = match (rejection, lapse) {
            (_, lapse) if sent.has_orders() => lapse,
            (Some(rejection), _) => return Ok(receipt::for_rejection(&view, rejection)),
            (None, Some(lapse)) => return Ok(receipt::for_lapse(&view, lapse)),
            (None, None) => None,
        };
        let review = self.review(sent)?;
        let requests = |standing| sent.standing_as(standing).flat_map(|mail| mail.requests()).collect();
        let shown = self.shown_form(sent);
        let parts = ReceiptParts {
            review: &review,
            has_a_form: shown.is_some(),
            is_a_return: matches!(sent.heard, Heard::Returned | Heard::Collected),
            slips: sent.open_slips(&review),
            has_talk: !sent.with_lines.is_empty() && !self.words_of(sent.player).is_empty(),
            unconfirmed: requests(Standing::Unconfirmed),
            too_late: requests(Standing::TooLate),
            has_replaced_lines: sent.standing_as(Standing::Replaced).next().is_some(),
            has_declined_lines: sent.standing_as(Standing::Declined).next().is_some(),
            waits_for_done: may_have_more_to_say(&sent.mails),
            rejection,
            lapse,
            rows_kept: shown.map_or(0, |it| it.rows_kept),
        };
        let keys = sent.mails.iter().map(|mail| mail.key.clone());
        let of_form = sent.returned.map(|it| [it.form.digest().into(), it.form.digest_with_words()]);
        let mut covers: Vec<String> = keys.chain(of_form.into_iter().flatten()).collect();
        covers.dedup();
        Ok(Mail { covers, ..receipt::for_orders(&view, &parts) })
    }

    /// Returns the form that a receipt lists. Once a form and lines have been collected, only the workbook has both.
    fn shown_form<'a>(&self, sent: &Sendings<'a>) -> Option<&'a Returned> {
        let is_collected = self.returns.sorted.collected.iter().any(|it| it.player.name == sent.player.name);
        if is_collected && !sent.with_lines.is_empty() { None } else { sent.returned }
    }

    /// Works out a player's orders as their form and their lines leave them.
    fn review(&self, sent: &Sendings) -> Result<ReturnReview, Failure> {
        let form = self.shown_form(sent).map(|returned| self.as_now_named(returned));
        let lines: Vec<_> = sent.added().map(|mail| mail.for_merge(false)).collect();
        Ok(ReturnReview::new(&self.opened.campaign, sent.player, form.as_ref(), &lines)?)
    }

    /// Lists the doubts that the month's receipts raise, whether or not those have been sent.
    pub fn doubts(&self) -> Result<Vec<Doubt>, Failure> {
        let sendings = self.sendings();
        let doubts: Vec<_> = sendings.par_iter().map(|sent| self.doubt(sent)).collect();
        let mut all = Vec::new();
        for (sent, doubt) in sendings.iter().zip(doubts) {
            all.extend(doubt?);
            if may_have_more_to_say(&sent.mails) {
                let player = sent.player.name.clone();
                let key = format!("{player} +pause {}", sent.digest());
                all.push(Doubt { player, cause: "", files: Vec::new(), key, is_only_a_pause: true });
            }
        }
        Ok(all)
    }

    /// Finds the gravest doubt in a player's receipt. A mail with nothing attached, or from another player, raises none.
    fn doubt(&self, sent: &Sendings) -> Result<Option<Doubt>, Failure> {
        let mut cause = None;
        let mut key = String::new();
        let mut files = Vec::new();
        if let Some(it) = sent.lapsed
            && matches!(it.lack, MissingForm::Untouched | MissingForm::Unopened(_))
        {
            cause = Some("their latest mail has nothing that counts");
            key = if it.lack == MissingForm::Untouched { "+untouched".into() } else { mark_of(it) };
            files.push(it.path.clone());
        }
        if let Some((path, _)) = sent.rejected {
            cause = Some("their latest form doesn't count");
            key = sent.digest_of_rejected();
            files.push(path.clone());
        }
        if let Some(own) = self.doubt_of_orders(sent)? {
            cause = Some(own);
            key =
                format!("{}{}{key}", sent.returned.map_or("", |it| it.form.digest()), sent.digest_of_lines());
            files.extend(sent.returned.map(|it| it.path.clone()));
            files.extend(sent.with_lines.iter().filter_map(|mail| Some(mail.arrival.clone()?.0)));
        }
        let player = sent.player.name.clone();
        Ok(cause.map(|cause| Doubt {
            key: format!("{player} {key}"),
            player,
            cause,
            files,
            is_only_a_pause: false,
        }))
    }

    fn doubt_of_orders(&self, sent: &Sendings) -> Result<Option<&'static str>, Failure> {
        if !sent.has_orders() {
            return Ok(None);
        }
        if sent.standing_as(Standing::Unconfirmed).chain(sent.standing_as(Standing::TooLate)).next().is_some()
        {
            return Ok(Some("some lines wait for their \"ok\""));
        }
        let review = self.review(sent)?;
        if !sent.open_slips(&review).is_empty() {
            return Ok(Some("a line of theirs is not understood"));
        }
        Ok(if sent.heard == Heard::Returned { review.doubt() } else { None })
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

    /// Returns a form with today's names. Only renames of things that the player knows are followed, so none leaks.
    fn as_now_named(&self, Returned { player, form, origin, .. }: &Returned) -> Form {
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
        form.renamed(&origin.renames_for(player, campaign).only(is_known))
    }
}

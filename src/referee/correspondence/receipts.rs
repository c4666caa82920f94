//! Decides which players are due a receipt, what it tells them, and whether `run` is to wait for their answer.

use std::path::PathBuf;

use super::month_so_far::MonthSoFar;
use super::outbox::{Doubt, Outgoing};
use crate::base::{Failure, Name, digest};
use crate::formats::name_of;
use crate::game::campaign::Player;
use crate::mail::compose::message::Mail;
use crate::mail::compose::receipt::{self, ReceiptParts};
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

/// One player's receipt, with the last of its doubts that has been found.
#[derive(Default)]
struct DraftReceipt {
    mail: Mail,
    /// A digest that changes when the receipt has something new to say.
    digest: String,
    cause: Option<&'static str>,
    /// The part of the doubt's key that says what the doubt is about.
    key: String,
    files: Vec<PathBuf>,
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
    /// Makes a receipt for each player who has sent anything.
    pub fn receipts(&self) -> Result<Vec<Outgoing>, Failure> {
        let mut receipts = Vec::new();
        for (player, heard) in &self.roll_call.players {
            let mails: Vec<&LinesMail> = self.returns.sorted.lines_of(&player.name).collect();
            let Some(DraftReceipt { mail, digest, cause, key, files }) =
                self.receipt(player, *heard, &mails)?
            else {
                continue;
            };
            let name = &player.name;
            let doubt = |cause, key, files, is_only_a_pause| Doubt {
                player: name.clone(),
                cause,
                files,
                key,
                is_only_a_pause,
            };
            let mut doubts =
                Vec::from_iter(cause.map(|cause| doubt(cause, format!("{name} {key}"), files, false)));
            if may_have_more_to_say(&mails) {
                doubts.push(doubt("", format!("{name} +pause {digest}"), Vec::new(), true));
            }
            receipts.push(Outgoing { doubts, ..self.reply(MailKind::Receipt, player, mail, digest) });
        }
        Ok(receipts)
    }

    fn receipt(
        &self,
        player: &Player,
        heard: Heard,
        mails: &[&LinesMail],
    ) -> Result<Option<DraftReceipt>, Failure> {
        let sorted = &self.returns.sorted;
        let view = || PlayerView::new(&self.opened.campaign, player);
        let lapsed = sorted.lapses.get(&player.name);
        let rejected = sorted.rejected.get(&player.name);
        let has_lines = mails.iter().any(|mail| mail.has_requests());
        let mut draft = DraftReceipt::default();
        // A mail with nothing attached, or one from another player, raises no doubt.
        if let Some(it) =
            lapsed.filter(|it| matches!(it.lack, MissingForm::Untouched | MissingForm::Unopened(_)))
        {
            draft.cause = Some("their latest mail has nothing that counts");
            draft.key = if it.lack == MissingForm::Untouched { "+untouched".into() } else { mark_of(it) };
            draft.files.push(it.path.clone());
        }
        if let Some((path, _)) = rejected {
            draft.digest = digest_of(path).unwrap_or(name_of(path));
            draft.cause = Some("their latest form doesn't count");
            draft.key.clone_from(&draft.digest);
            draft.files.push(path.clone());
        }
        match (rejected, lapsed) {
            (Some((_, rejection)), _) if !has_lines => {
                draft.mail = receipt::for_rejection(&view(), rejection)
            }
            _ if has_lines || self.return_of(player).is_some() => {
                self.tell_of_orders(&mut draft, player, heard, mails)?
            }
            (_, Some(lapsed)) if heard == Heard::Silent => {
                draft.mail = receipt::for_lapse(&view(), lapsed.lapse());
                draft.digest = mark_of(lapsed);
            }
            _ => return Ok(None),
        }
        Ok(Some(draft))
    }

    /// Writes the receipt that lists a player's orders as their form and their lines leave them.
    fn tell_of_orders(
        &self,
        draft: &mut DraftReceipt,
        player: &Player,
        heard: Heard,
        mails: &[&LinesMail],
    ) -> Result<(), Failure> {
        let campaign = &self.opened.campaign;
        let sorted = &self.returns.sorted;
        let with_lines: Vec<&LinesMail> = mails.iter().copied().filter(|mail| mail.has_requests()).collect();
        let returned = self.return_of(player);
        // Once a form and lines have been collected, only the workbook has the two together.
        let is_on_the_sheet =
            !with_lines.is_empty() && sorted.collected.iter().any(|it| it.player.name == player.name);
        let shown = returned.filter(|_| !is_on_the_sheet);
        let form = shown.map(|returned| self.as_now_named(returned));
        let added: Vec<&LinesMail> =
            with_lines.iter().copied().filter(|mail| mail.is_to_be_added()).collect();
        let lines: Vec<_> = added.iter().map(|mail| mail.for_merge(false)).collect();
        let review = ReturnReview::new(campaign, player, form.as_ref(), &lines)?;

        let open = added.iter().zip(&review.slips).filter(|(mail, _)| mail.slips == SlipState::Open);
        let slips: Vec<&SentLine> = open.flat_map(|(_, slips)| slips).collect();
        let standing_of = |standing| with_lines.iter().filter(move |mail| mail.standing == standing);
        let [unconfirmed, too_late] = [Standing::Unconfirmed, Standing::TooLate]
            .map(|standing| standing_of(standing).flat_map(|mail| mail.requests()).collect::<Vec<_>>());
        let own_doubt = if !unconfirmed.is_empty() || !too_late.is_empty() {
            Some("some lines wait for their \"ok\"")
        } else if !slips.is_empty() {
            Some("a line of theirs is not understood")
        } else {
            review.doubt().filter(|_| heard == Heard::Returned)
        };
        let keys: String = with_lines.iter().map(|it| format!("{}{} ", it.key, it.awaits_ok())).collect();
        let of_lines = if keys.is_empty() { keys } else { format!("+{}", digest(&[keys.as_bytes()])) };
        if own_doubt.is_some() {
            draft.cause = own_doubt;
            draft.key = format!("{}{of_lines}{}", returned.map_or("", |it| it.form.digest()), draft.key);
            draft.files.extend(returned.map(|it| it.path.clone()));
            draft.files.extend(with_lines.iter().filter_map(|mail| Some(mail.arrival.clone()?.0)));
        }
        let lapsed = sorted.lapses.get(&player.name);
        let of_form = returned.map(|it| it.form.digest_with_words()).unwrap_or_default();
        draft.digest =
            format!("{of_form}{of_lines}{}{}", draft.digest, lapsed.map(mark_of).unwrap_or_default());
        let parts = ReceiptParts {
            review: &review,
            has_a_form: form.is_some(),
            is_a_return: matches!(heard, Heard::Returned | Heard::Collected),
            slips,
            unconfirmed,
            too_late,
            has_replaced_lines: standing_of(Standing::Replaced).next().is_some(),
            has_declined_lines: standing_of(Standing::Declined).next().is_some(),
            waits_for_done: may_have_more_to_say(mails),
            rejection: sorted.rejected.get(&player.name).map(|(_, rejection)| rejection),
            lapse: lapsed.map(OrderlessMail::lapse),
            rows_kept: shown.map_or(0, |it| it.rows_kept),
        };
        draft.mail = receipt::for_orders(&PlayerView::new(campaign, player), &parts);
        let keys = mails.iter().map(|mail| mail.key.clone());
        draft.mail.covers = keys.chain(returned.map(|it| it.form.digest().into())).collect();
        Ok(())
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

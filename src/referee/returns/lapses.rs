//! Handles mails that bring no orders, and forms that come back just as they went out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::judging::{FormFault, FormVerdict, InboxItem, MissingForm};
use crate::base::{Code, Name, Place, Problem};
use crate::game::campaign::CampaignData;
use crate::mail::Postmark;
use crate::mail::compose::receipt::Lapse;
use crate::player::form::Form;

/// A player's mail that brought no orders, which their receipt is to mention.
pub struct OrderlessMail {
    pub path: PathBuf,
    pub postmark: Postmark,
    pub lack: MissingForm,
}

impl OrderlessMail {
    pub fn lapse(&self) -> Lapse {
        match self.lack {
            MissingForm::Attachment => Lapse::NoForm,
            MissingForm::Untouched => Lapse::Untouched,
            MissingForm::FromAnother => Lapse::FromAnother,
            MissingForm::Unopened(kind) => {
                kind.remedy().map_or(Lapse::NoForm, |remedy| Lapse::Unopened { what: kind.what(), remedy })
            }
        }
    }

    /// Picks for each player the most significant mail without orders that no later return has put right. `counted`
    /// gives the postmark of each return that counts, if the return came in a mail.
    pub(super) fn to_tell(
        mut all: Vec<(Name, Self)>,
        counted: &BTreeMap<Name, Option<&Postmark>>,
    ) -> BTreeMap<Name, Self> {
        all.retain(|(name, Self { postmark, lack, .. })| {
            // An unopened attachment is mentioned even if it came with the form, since that form was then untouched.
            let is_since = |form: &Option<&Postmark>| match lack {
                MissingForm::Unopened(_) => form.is_some_and(|form| !form.is_later_than(postmark)),
                _ => form.is_some_and(|form| postmark.is_later_than(form)),
            };
            !postmark.is_bulk && counted.get(name).is_none_or(is_since)
        });
        all.sort_by_key(|(_, lapsed)| lapsed.lack);
        all.into_iter().collect()
    }
}

/// Sets aside each untouched form whose player has also sent a filled one, whichever of the two came first.
pub fn ignore_untouched(all: &mut [InboxItem], campaign: &CampaignData) {
    let is_filled = |item: &&InboxItem| item.form.as_ref().is_ok_and(|form| !form.is_untouched());
    let filled: BTreeSet<Name> =
        all.iter().filter(is_filled).filter_map(|item| Some(item.player?.name.clone())).collect();
    for item in all {
        let (Some(player), Ok(form)) = (item.player, &item.form) else { continue };
        let has_another = match campaign.returns.iter().find(|row| row.player == player.name) {
            Some(collected) => *collected.digest != *form.digest(),
            None => filled.contains(&player.name),
        };
        if form.is_untouched() && has_another {
            let cause = format!("{}, so it is ignored beside their filled one", as_it_went_out(&player.name));
            let cure = "if they mean to go back to it, move the filled one out of the way, and off the Returns sheet";
            let warning = Problem::warning(Code::UntouchedForm, Place::file(&form.file), cause, cure);
            let problems = [warning].into_iter().chain(form.unread.iter().cloned()).collect();
            item.form = Err(FormFault { problems, verdict: FormVerdict::Lacking(MissingForm::Untouched) });
        }
    }
}

/// Warns if a form that counts is just as it was sent out.
pub fn untouched(player: &Name, form: &Form) -> Option<Problem> {
    let cure = "it counts; but ask whether they meant to change nothing, or sent the wrong copy";
    form.is_untouched()
        .then(|| Problem::warning(Code::UntouchedForm, Place::file(&form.file), as_it_went_out(player), cure))
}

fn as_it_went_out(player: &Name) -> String {
    format!("this form of {player}'s has its rows just as they were sent out")
}

//! Sifts mail that nobody has looked at, so that only a player's own word is taken for a return.

use std::collections::{BTreeMap, BTreeSet};

use super::form_origins::FormOrigin;
use super::judging::{FormFault, FormVerdict, InboxItem, MissingForm};
use crate::base::{Awaits, Code, Name, Place, Problem, file_slug};
use crate::game::campaign::{CampaignData, addresses};
use crate::mail::compose::message::Mail;
use crate::mail::compose::receipt::Rejection;
use crate::mail::{Author, Postmark};
use crate::tables::told;

/// Takes out automatic mails, bounces, foreign forms and stale copies, and returns the warnings about them.
pub fn screen(all: &mut Vec<InboxItem>, campaign: &CampaignData) -> Vec<Problem> {
    let mut warnings = Vec::new();
    drop_impersonal(all, campaign, &mut warnings);
    drop_foreign(all, &mut warnings);
    drop_stale_company(all, &mut warnings);
    warnings
}

/// Takes out all that has come from a player who has left, and returns each item with a warning. It holds no month.
pub fn drop_former_players<'a>(
    all: &mut Vec<InboxItem<'a>>,
    campaign: &CampaignData,
) -> Vec<(InboxItem<'a>, Problem)> {
    let mut dropped = Vec::new();
    for (name, email) in told::former_players(campaign) {
        let is_theirs = |item: &mut InboxItem| {
            let is_by_address = item.postmark.as_ref().is_some_and(|it| it.is_from(&addresses(email)));
            let stem = item.path.file_stem().unwrap_or_default().to_string_lossy();
            let is_by_name = file_slug(stem.trim_end_matches(|sign: char| !sign.is_alphabetic()))
                == file_slug(name.as_str());
            item.stamped
                .as_ref()
                .map_or(item.player.is_none() && (is_by_address || is_by_name), |stamped| stamped == name)
        };
        for item in all.extract_if(.., is_theirs) {
            let cause = format!("this is from {name}, who has left the game, so it doesn't count");
            let cure = "nothing need be done; the turn moves it to the archive";
            let warning =
                Problem::warning(Code::ForeignReturn, Place::file(item.path.display()), cause, cure);
            dropped.push((item, warning));
        }
    }
    dropped
}

/// Whether a mail is one of the program's drafts as the referee sent it, with the headers that their mail
/// program gave it.
pub fn is_sent_draft(postmark: &Postmark, campaign: &CampaignData) -> bool {
    let CampaignData { name, state, mailing, .. } = campaign;
    let subject = postmark.subject.trim_start_matches("Corrected: ");
    postmark.is_from(&addresses(&mailing.referee_email))
        && subject.starts_with(&Mail::subject(name, &state.month_in_words(), ""))
}

/// Takes out mails that no player wrote. One may carry a blank form, which would pass for a choice to change nothing.
fn drop_impersonal(all: &mut Vec<InboxItem>, campaign: &CampaignData, warnings: &mut Vec<Problem>) {
    let mut last_named = None;
    all.retain(|item| {
        let Some(postmark) = &item.postmark else { return true };
        let place = Place::file(&item.file);
        let passed_over = |what: &str| {
            let (cure, awaits) = if item.is_filled_in() {
                let cure = "its form has been filled in; to have that count, save the attachment in the \
                            inbox by itself";
                (cure, item.player.map(|it| Awaits::Player(it.name.clone())))
            } else {
                ("nothing need be done; the turn moves it to the archive", None)
            };
            let cause = format!("this is {what}, so it doesn't count");
            Problem { awaits, ..Problem::warning(Code::NotAReturn, place.clone(), cause, cure) }
        };
        let warning = match postmark.author {
            Author::Person if !is_sent_draft(postmark, campaign) => return true,
            Author::Person | Author::Ourselves => passed_over("a copy of your own mail"),
            Author::Machine => passed_over("an automatic reply"),
            Author::Delay => passed_over("only a notice that a late mail is still being tried"),
            Author::Bounce => {
                let to = item.stamped.as_ref().map(|player| format!(" to {player}")).unwrap_or_default();
                let cure =
                    "open it to see whose address failed and why; mend their Email, and `hexreeve send`";
                Problem::warning(Code::Bounce, place, format!("a mail{to} has come back undelivered"), cure)
            }
        };
        if last_named.replace(item.delivery) != Some(item.delivery) || item.is_filled_in() {
            warnings.push(warning);
        }
        false
    });
}

/// Takes out the mailed forms of other campaigns, since one mailbox may serve two that have a player in common.
fn drop_foreign(all: &mut Vec<InboxItem>, warnings: &mut Vec<Problem>) {
    all.retain(|item| {
        let Some(foreign) = mailed_fault(item, Code::ForeignReturn) else { return true };
        let message = format!("{}, so it doesn't count", foreign.message);
        // A form of this very campaign is a player's whose name is no longer known.
        let awaits = matches!(item.origin, FormOrigin::Earlier(_) | FormOrigin::Current)
            .then_some(Awaits::UnknownSender);
        warnings.push(Problem { awaits, ..foreign.clone().into_warning().with_cause(message) });
        false
    });
}

/// Takes out another month's form if the same mail has this month's, since the referee can't move only one away.
fn drop_stale_company(all: &mut Vec<InboxItem>, warnings: &mut Vec<Problem>) {
    let filled: BTreeSet<_> = all.iter().filter(|it| it.is_filled_in()).filter_map(mail_and_player).collect();
    all.retain(|item| {
        let Some(stale) = mailed_fault(item, Code::StaleReturn) else { return true };
        if !mail_and_player(item).is_some_and(|it| filled.contains(&it)) {
            return true;
        }
        let help = "nothing need be done: the same mail has this month's form".into();
        warnings.push(Problem { help, ..stale.clone().into_warning() });
        false
    });
}

/// Returns the problem of a form that came in a mail and doesn't count, if that problem has the given code.
pub fn mailed_fault<'a>(item: &'a InboxItem, code: Code) -> Option<&'a Problem> {
    let faulty = item.postmark.as_ref().and(item.form.as_ref().err())?;
    faulty.problems.first().filter(|fault| fault.code == code)
}

fn mail_and_player(item: &InboxItem) -> Option<(usize, Name)> {
    item.postmark.as_ref().and(item.player).map(|player| (item.delivery, player.name.clone()))
}

/// Rejects two different forms of one player that came in one mail, since the referee can't move only one away. Forms
/// in different forwarded mails are not rejected, since each has a date of its own.
pub fn spoil_twins(all: &mut Vec<InboxItem>) {
    let mail_of =
        |item: &InboxItem| Some((mail_and_player(item)?, item.dated.as_ref().map(|(mail, _)| *mail)));
    let mut digests: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
    for (mail, form) in all.iter().filter_map(|item| mail_of(item).zip(item.form.as_ref().ok())) {
        digests.entry(mail).or_default().insert(form.digest().into());
    }
    let mut spoilt = BTreeSet::new();
    all.retain_mut(|item| {
        let Some(mail) = mail_of(item).filter(|mail| item.form.is_ok() && digests[mail].len() > 1) else {
            return true;
        };
        let ((_, player), _) = &mail;
        let cause = format!("this mail has two different forms of {player}'s");
        let problem = Problem::error(Code::NotAReturn, Place::file(&item.file), cause, "ask for one alone");
        item.form = Err(FormFault::rejected(Rejection::Doubled, problem));
        spoilt.insert(mail)
    });
}

/// Sets aside a form that came from another player's address, if its owner has sent one too. The owner is told.
pub fn set_aside_from_others(all: &mut [InboxItem], campaign: &CampaignData) {
    let own = all.iter().filter(|it| !it.is_from_another);
    let own = own.filter_map(|it| Some((it.player?.name.clone(), it.form.as_ref().ok()?.digest())));
    let collected = campaign.returns.iter().map(|row| (row.player.clone(), &*row.digest));
    let own: Vec<(Name, String)> = own.chain(collected).map(|(name, digest)| (name, digest.into())).collect();
    for item in all.iter_mut().filter(|item| item.is_from_another && item.is_a_return()) {
        let Some(name) = item.player.map(|player| &player.name) else { continue };
        let digest = item.form.as_ref().ok().map(|form| form.digest());
        let theirs: Vec<&str> = own.iter().filter(|it| it.0 == *name).map(|it| it.1.as_str()).collect();
        if digest.is_some_and(|digest| theirs.contains(&digest)) {
            // The copy is the same form as the owner's, and must not give that form a later date.
            if !campaign.has_return_from(name) {
                item.form = Err(FormFault { problems: Vec::new(), verdict: FormVerdict::Aside });
            }
        } else if !theirs.is_empty() {
            let cause =
                format!("this form of {name}'s came from another player's address, so {name}'s own counts");
            let cure = format!("if {name} wants this one instead, have them send it themselves");
            let warning = Problem::warning(Code::EarlierReturn, Place::file(&item.file), cause, cure);
            let verdict = FormVerdict::Lacking(MissingForm::FromAnother);
            item.form = Err(FormFault { problems: vec![warning], verdict });
        }
    }
}

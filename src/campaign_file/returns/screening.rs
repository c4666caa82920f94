//! Sifts mail that nobody has looked at, so that only a player's own word is taken for a return.

use std::collections::{BTreeMap, BTreeSet};

use super::judging::{Faulty, Judged};
use crate::base::Name;
use crate::campaign::{Campaign, addresses};
use crate::fault::Code;
use crate::files::Author;
use crate::problem::{Place, Problem};
use crate::workbooks::mail::Mail;
use crate::workbooks::player::mails::REPORT;
use crate::workbooks::player::receipt::Rejection;

/// Returns a warning for each mail that it takes out.
pub fn screen(all: &mut Vec<Judged>, campaign: &Campaign) -> Vec<Problem> {
    let mut warnings = Vec::new();
    drop_impersonal(all, campaign, &mut warnings);
    drop_foreign(all, &mut warnings);
    drop_stale_company(all, &mut warnings);
    warnings
}

/// Each may carry the form as it went out, which would pass for a player's choice to change nothing.
fn drop_impersonal(all: &mut Vec<Judged>, campaign: &Campaign, warnings: &mut Vec<Problem>) {
    let Campaign { name, state, mailing, .. } = campaign;
    let (referee, subject) =
        (addresses(&mailing.referee_email), Mail::subject(name, &state.month_in_words(), REPORT));
    let mut last_named = None;
    all.retain(|judged| {
        let Some(postmark) = &judged.postmark else { return true };
        // A mail program gives a draft headers of its own as it sends it.
        let is_sent_draft = postmark.is_from(&referee) && postmark.subject == subject;
        let place = Place::file(&judged.file);
        let passed_over = |what: &str| {
            let cure = match judged.is_filled_in() {
                true => {
                    "its form has been filled in; to have that count, save the attachment in the inbox \
                     by itself"
                }
                false => "nothing need be done; the turn moves it to the archive",
            };
            Problem::warning(
                Code::NotAReturn,
                place.clone(),
                format!("this is {what}, so it doesn't count"),
                cure,
            )
        };
        let warning = match postmark.author {
            Author::Person if !is_sent_draft => return true,
            Author::Person | Author::Ourselves => passed_over("a copy of your own mail"),
            Author::Machine => passed_over("an automatic reply"),
            Author::Bounce => {
                let to = judged.stamped.as_ref().map(|player| format!(" to {player}")).unwrap_or_default();
                let cure =
                    "open it to see whose address failed and why; mend their Email, and `hexreeve send`";
                Problem::warning(Code::Bounce, place, format!("a mail{to} has come back undelivered"), cure)
            }
        };
        if last_named.replace(judged.delivery) != Some(judged.delivery) || judged.is_filled_in() {
            warnings.push(warning);
        }
        false
    });
}

/// One mailbox may serve two campaigns that have a player in common.
fn drop_foreign(all: &mut Vec<Judged>, warnings: &mut Vec<Problem>) {
    all.retain(|judged| {
        let Some(foreign) = mailed_fault(judged, Code::ForeignReturn) else { return true };
        let message = format!("{}, so it doesn't count", foreign.message);
        warnings.push(Problem { message, ..foreign.clone().excused() });
        false
    });
}

/// Another month's form can't be moved out of the way without this month's, if one mail has both.
fn drop_stale_company(all: &mut Vec<Judged>, warnings: &mut Vec<Problem>) {
    let filled: BTreeSet<_> = all.iter().filter(|it| it.is_filled_in()).filter_map(mail_and_player).collect();
    all.retain(|judged| {
        let has_company = mail_and_player(judged).is_some_and(|it| filled.contains(&it));
        let Some(stale) = mailed_fault(judged, Code::StaleReturn).filter(|_| has_company) else {
            return true;
        };
        let help = "nothing need be done: the same mail has this month's form".into();
        warnings.push(Problem { help, ..stale.clone().excused() });
        false
    });
}

/// Why a form that came in a mail doesn't count, if it is for that reason.
fn mailed_fault<'a>(judged: &'a Judged, code: Code) -> Option<&'a Problem> {
    let faulty = judged.postmark.as_ref().and(judged.form.as_ref().err())?;
    faulty.problems.first().filter(|fault| fault.code == code)
}

fn mail_and_player(judged: &Judged) -> Option<(usize, Name)> {
    Some((judged.delivery, judged.player.filter(|_| judged.postmark.is_some())?.name.clone()))
}

/// Two different forms in one mail are a slip of its sender's, which the referee can't move out of the way.
pub fn spoil_twins(all: &mut Vec<Judged>) {
    let mut digests: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
    for (owner, form) in
        all.iter().filter_map(|judged| mail_and_player(judged).zip(judged.form.as_ref().ok()))
    {
        digests.entry(owner).or_default().insert(form.digest().into());
    }
    let mut spoilt = BTreeSet::new();
    all.retain_mut(|judged| {
        let Some(owner) =
            mail_and_player(judged).filter(|owner| judged.form.is_ok() && digests[owner].len() > 1)
        else {
            return true;
        };
        let cause = format!("this mail has two different forms of {}'s", owner.1);
        let problem = Problem::error(Code::NotAReturn, Place::file(&judged.file), cause, "ask for one alone");
        judged.form = Err(Faulty::rejected(Rejection::Doubled, problem));
        spoilt.insert(owner)
    });
}

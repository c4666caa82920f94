//! Reports everything that came in a delivery and is not a return.

use std::collections::BTreeMap;

use crate::base::{Awaits, Code, Place, Problem, joined};
use crate::mail::unpack::{Delivery, Unopened};
use crate::player::form::Form;

/// Returns a problem for each kind of unread thing, and the kind that is most likely to have been meant as a form.
/// `forms` are the delivery's workbooks, each `None` if it can't be read as a form. Whatever may hold orders is marked
/// as holding the month, until it is known whether its player has sent a sound return since.
pub fn problems(
    delivery: &Delivery,
    forms: &[Option<&Form>],
    is_a_players: bool,
    has_lines: bool,
) -> (Vec<Problem>, Option<Unopened>) {
    let Delivery { file, is_named, postmark, unopened, in_text, .. } = delivery;
    let mut kinds: BTreeMap<Unopened, Vec<&str>> = BTreeMap::new();
    // Beside lines or a form that is filled in, a link or a picture in the text is most likely a signature's.
    let has_no_orders = forms.iter().all(|form| form.is_some_and(Form::is_untouched));
    let in_text = if has_no_orders && !has_lines { &in_text[..] } else { &[] };
    for (kind, name) in unopened.iter().chain(in_text) {
        kinds.entry(*kind).or_default().push(name);
    }
    let stand_in = kinds.keys().rev().copied().find(|kind| kind.remedy().is_some());
    let mut problems = Vec::new();
    if forms.is_empty() && postmark.is_some() && stand_in.is_none() && !has_lines {
        let cause = "this mail has no line that is read as an order, and no workbook attached";
        let cure = "its words go on Letters; if it was meant to bring orders, ask for them again";
        problems.push(Problem::warning(Code::NotAReturn, Place::file(file), cause, cure));
    }
    let is_stray = postmark.is_none() && forms.is_empty();
    for (kind, names) in kinds.into_iter().rev() {
        let cause = cause(kind, names, postmark.is_some());
        let cure = match delivery.text {
            Some(_) => {
                "if it has a player's orders, name it for them, like ada.txt; if not, move it out of the way"
                    .into()
            }
            None => cure(kind, is_stray),
        };
        if *is_named && is_stray {
            problems.push(Problem::error(Code::NotAWorkbook, Place::file(file), cause, cure));
            continue;
        }
        // A player with no form may have photographed their orders, or put them in a document.
        let is_attached = unopened.iter().any(|(attached, _)| *attached == kind);
        let may_hold_orders = has_no_orders
            && (kind.remedy().is_some() || is_a_players && is_attached && forms.is_empty() && !has_lines);
        let unread = Problem::warning(Code::Unread, Place::file(file), cause, cure);
        problems.push(if may_hold_orders { unread.holding(Awaits::UnknownSender) } else { unread });
    }
    (problems, stand_in)
}

fn cause(kind: Unopened, mut names: Vec<&str>, is_mail: bool) -> String {
    // A mail has its text twice, as plain words and as a web page.
    names.dedup_by(|one, other| kind == Unopened::Link && one == other);
    let shown = |name: &&str| match *name {
        "" if is_mail => "what this mail brings".into(),
        "" => "this".into(),
        name => format!("\"{name}\""),
    };
    let verb = if names.len() == 1 { "is not read: it is" } else { "are not read: each is" };
    format!("{} {verb} {}", joined(names.iter().map(shown), "and"), kind.what())
}

/// Words the cure. The referee must move a stray file away, since a turn clears only mails and returns.
fn cure(kind: Unopened, is_stray: bool) -> String {
    let cure = match kind.remedy() {
        Some(remedy) => format!("if it has orders, ask its sender to {remedy}"),
        None => "look at it, and if it has orders, type them in or ask for the form".into(),
    };
    if is_stray { cure + "; then move it out of the way" } else { cure }
}

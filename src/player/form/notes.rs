//! Keeps a return from erasing the referee's Note on a row. A form is sent with no Note except a letter's text.

use super::returned::Form;
use super::typed::{NOTE, TypedRow};
use crate::base::normalise;

/// Joins two notes, with `later` below `earlier`. If one has every line of the other, it is returned alone.
pub fn both_notes(earlier: &str, later: &str) -> String {
    if has_all_of(earlier, later) {
        earlier.into()
    } else if has_all_of(later, earlier) {
        later.into()
    } else {
        format!("{earlier}\n{later}")
    }
}

fn has_all_of(whole: &str, part: &str) -> bool {
    let lines: Vec<String> = whole.lines().map(normalise).collect();
    part.lines().map(normalise).all(|line| line.is_empty() || lines.contains(&line))
}

/// Returns whether a campaign row has a Note that was not sent on the form. A Note that was sent is the player's own.
pub(super) fn is_referees(old: &TypedRow, form: &Form) -> bool {
    let note = old.value(NOTE);
    !note.is_blank() && form.as_sent.as_ref().is_some_and(|sent| !sent.had_note(note))
}

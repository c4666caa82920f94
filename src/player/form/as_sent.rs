//! What a form held when it went out. Its Stamp keeps this, since the campaign may have been changed since.

use std::collections::BTreeSet;
use std::fmt;

use crate::base::{digest, normalise};
use crate::formats::grid::Value;

/// As many as fit in a cell. A note past them is taken for the referee's, and so is kept.
const MOST_NOTES: usize = 3_000;

/// Digests all: of the whole form, and of each of its notes.
#[derive(Clone)]
pub struct AsSent {
    pub form: String,
    notes: BTreeSet<String>,
}

fn of_note(note: &Value) -> String {
    digest(&[normalise(&note.shown()).as_bytes()])[..8].into()
}

impl AsSent {
    pub fn new<'a>(form: String, notes: impl Iterator<Item = &'a Value>) -> Self {
        Self { form, notes: notes.filter(|note| !note.is_blank()).map(of_note).collect() }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace().map(String::from);
        Some(Self { form: words.next()?, notes: words.collect() })
    }

    pub fn had_note(&self, note: &Value) -> bool {
        self.notes.contains(&of_note(note))
    }
}

impl fmt::Display for AsSent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.form)?;
        self.notes.iter().take(MOST_NOTES).try_for_each(|note| write!(f, " {note}"))
    }
}

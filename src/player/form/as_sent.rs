//! Records what a form held when it was sent. The Stamp sheet keeps the record, as the campaign may change later.

use std::collections::BTreeSet;
use std::fmt;

use crate::base::{digest, normalise};
use crate::formats::grid::Value;

/// The most note digests that fit in a cell. Any further note is taken for the referee's, and so is kept.
const MOST_NOTES: usize = 3_000;

/// The digest of a form's rows as they were sent, and a digest of each Note on those rows.
#[derive(Clone)]
pub struct AsSent {
    pub form: String,
    notes: BTreeSet<String>,
}

fn note_digest(note: &Value) -> String {
    digest(&[normalise(&note.shown()).as_bytes()])[..8].into()
}

impl AsSent {
    pub fn new<'a>(form: String, notes: impl Iterator<Item = &'a Value>) -> Self {
        Self { form, notes: notes.filter(|note| !note.is_blank()).map(note_digest).collect() }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace().map(String::from);
        Some(Self { form: words.next()?, notes: words.collect() })
    }

    pub fn had_note(&self, note: &Value) -> bool {
        self.notes.contains(&note_digest(note))
    }
}

impl fmt::Display for AsSent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.form)?;
        self.notes.iter().take(MOST_NOTES).try_for_each(|note| write!(f, " {note}"))
    }
}

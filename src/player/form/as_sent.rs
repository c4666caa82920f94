//! Records what a form held when it was sent. The Stamp sheet keeps the record, as the campaign may change later.

use std::collections::BTreeSet;
use std::fmt;

use crate::base::{digest, normalise};
use crate::formats::grid::Value;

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

    pub fn parse(text: &str) -> Self {
        let mut digests = text.split_whitespace().map(String::from);
        Self { form: digests.next().unwrap_or_default(), notes: digests.collect() }
    }

    pub fn had_note(&self, note: &Value) -> bool {
        self.notes.contains(&note_digest(note))
    }
}

impl fmt::Display for AsSent {
    /// Writes only the notes that fit in one cell. Any further note is taken for the referee's, and so is kept.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST_IN_A_CELL: usize = 3_000;
        f.write_str(&self.form)?;
        self.notes.iter().take(MOST_IN_A_CELL).try_for_each(|note| write!(f, " {note}"))
    }
}

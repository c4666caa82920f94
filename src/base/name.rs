//! A [`Name`] is shown as it was typed, but is compared without regard to letter case or stray spaces.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Free text, which is cheap to copy because the copies share it.
pub type Text = Arc<str>;

#[derive(Clone, Default)]
pub struct Name {
    shown: Text,
    key: Text,
}

impl Name {
    /// The length in characters of the longest name that a workbook may hold.
    pub const MOST_CHARACTERS: usize = 1_000;

    pub fn new(text: &str) -> Self {
        Self { shown: tidy(text).into(), key: normalise(text).into() }
    }

    pub fn as_str(&self) -> &str {
        &self.shown
    }

    pub fn text(&self) -> Text {
        self.shown.clone()
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    /// Returns whether this name is `word`, which must be one of the program's own ASCII words.
    #[inline]
    pub fn is(&self, word: &str) -> bool {
        self.key.eq_ignore_ascii_case(word)
    }

    /// Returns whether any text would be read as this name, without making a `Name` of it where that can be helped.
    pub fn is_spelt(&self, text: &str) -> bool {
        if is_plain(text) { self.is(text.trim_ascii()) } else { *self.key == normalise(text) }
    }

    /// Returns this name if it is not taken, and otherwise the first of "Name 2", "Name 3" and so on that is free.
    pub fn numbered(&self, is_taken: impl Fn(&Name) -> bool) -> Name {
        let mut name = self.clone();
        let mut number = 1;
        while is_taken(&name) {
            number += 1;
            let number = format!(" {number}");
            let stem: String = self.shown.chars().take(Self::MOST_CHARACTERS - number.len()).collect();
            name = Name::new(&(stem + &number));
        }
        name
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Name {}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", self.shown)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.shown)
    }
}

/// Returns whether the text is printable ASCII with no two spaces together. Such text can take a fast path.
fn is_plain(text: &str) -> bool {
    // A fold with no early exit has no branches, and so is faster than `all` on short names.
    let step =
        |(is_plain, last), byte| (is_plain & matches!(byte, b' '..=b'~') & ([last, byte] != *b"  "), byte);
    text.bytes().fold((true, 0), step).0
}

/// Returns the text trimmed, with single spaces, and without the invisible characters that come with pasted text.
pub fn tidy(text: &str) -> String {
    if is_plain(text) {
        return text.trim_ascii().to_owned();
    }
    let is_invisible = |c: char| {
        matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
            || (c.is_control() && !c.is_whitespace())
    };
    let visible: String = text.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Returns the form in which names are compared. The keys of rolls contain this form, so it can never change.
pub fn normalise(text: &str) -> String {
    let mut key = tidy(text);
    if key.is_ascii() {
        key.make_ascii_lowercase();
        return key;
    }
    // Spreadsheets curl quotes and lengthen dashes as people type.
    let straighten = |c| match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '‐' | '‑' | '–' | '—' => '-',
        c => c,
    };
    key.to_lowercase().chars().map(straighten).collect()
}

/// Appends the bytes of `normalise(text)` to `key`, without allocating a string if the text is plain ASCII.
pub fn push_normalised(key: &mut Vec<u8>, text: &str) {
    if is_plain(text) {
        key.extend(text.trim_ascii().as_bytes().iter().map(u8::to_ascii_lowercase));
    } else {
        key.extend(normalise(text).bytes());
    }
}

/// Returns a name in a form fit for a file name: runs of lower-case letters and digits of any script, joined by `-`.
pub fn file_slug(name: &str) -> String {
    // Two slugs and a date must fit the 255 bytes that file systems allow.
    const MOST_BYTES: usize = 100;
    let lower = tidy(name).to_lowercase();
    let parts = lower.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    let mut slug = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-");
    while slug.len() > MOST_BYTES || slug.ends_with('-') {
        slug.pop();
    }
    slug
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_whatever_the_case_spacing_and_accents_form() {
        let typed = Name::new(" ZOE\u{308}’S\u{a0} Reach\u{200b}");
        assert_eq!(typed, Name::new("Zoë's reach"));
        assert_eq!(typed.as_str(), "ZOË’S Reach");
    }

    #[test]
    fn a_slug_keeps_any_script_and_no_path() {
        assert_eq!(file_slug("../The Salt/March!"), "the-salt-march");
        assert_eq!(file_slug("Ærø 東京"), "ærø-東京");
        assert_eq!(file_slug(&"é".repeat(300)).len(), 100);
    }
}

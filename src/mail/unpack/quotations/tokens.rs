//! Splits a text into lines and words, leaving out what a mail program adds to a copy.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

/// One word of a text. `key` is a hash of the word in lower case, so that marks and spaces around it don't matter.
pub struct Token {
    pub key: u64,
    pub line: usize,
    /// The range of the word's bytes within its line.
    pub span: Range<usize>,
}

pub struct TextLine<'a> {
    pub text: &'a str,
    /// The line with spaces, byte for byte, in place of each name, link or picture that a mail program has put in.
    pub masked: String,
    /// The indexes of the line's words among the words of the whole text.
    pub tokens: Range<usize>,
}

impl TextLine<'_> {
    pub fn is_quoted(&self) -> bool {
        self.text.trim_start().starts_with(['>', '|']) || named_mark(self.text).is_some()
    }
}

pub fn tokenize(text: &str) -> (Vec<TextLine<'_>>, Vec<Token>) {
    let mut lines = Vec::new();
    let mut tokens = Vec::new();
    for (line, text) in text.lines().enumerate() {
        let masked = masked(text);
        let first = tokens.len();
        for span in spans(&masked) {
            tokens.push(Token { key: key(&masked[span.clone()]), line, span });
        }
        lines.push(TextLine { text, masked, tokens: first..tokens.len() });
    }
    (lines, tokens)
}

/// Whether a line has nothing but the marks with which quotations, lists and tables are drawn.
pub fn is_only_marks(line: &str) -> bool {
    let is_mark = |c: char| ">|-=_*#+•·!“”\"\u{fffc}\u{feff}\u{200b}".contains(c) || ('─'..='╿').contains(&c);
    line.chars().all(|c| c.is_whitespace() || is_mark(c))
}

fn key(word: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    word.chars().flat_map(char::to_lowercase).for_each(|letter| letter.hash(&mut hasher));
    hasher.finish()
}

fn spans(line: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut is_in_word = false;
    for (start, letter) in line.char_indices() {
        let end = start + letter.len_utf8();
        // An emoji is a word, and so is each letter of a script that has no spaces and is wrapped anywhere.
        let stands_alone = matches!(letter, '\u{2600}'..='\u{27bf}' | '\u{1f000}'..)
            || letter >= '\u{2e80}' && letter.is_alphanumeric();
        let is_letter = !stands_alone && letter.is_alphanumeric();
        match spans.last_mut() {
            Some(word) if is_letter && is_in_word => word.end = end,
            _ if is_letter || stands_alone => spans.push(start..end),
            _ => {}
        }
        is_in_word = is_letter;
    }
    spans
}

/// Returns the length of a name like "Ada" in "Ada>" at the start of a line, with which some mail programs quote.
fn named_mark(line: &str) -> Option<usize> {
    let (name, _) = line.split_once('>')?;
    let word = name.trim_start();
    (!word.is_empty() && word.chars().all(char::is_alphabetic)).then_some(name.len())
}

fn masked(line: &str) -> String {
    const LONGEST: usize = 300;
    let mark = named_mark(line).unwrap_or(0);
    let mut masked = " ".repeat(mark) + &line[mark..];
    for (start, _) in line.match_indices(['<', '[']) {
        let rest = &line[start + 1..];
        let Some(length) = rest.bytes().take(LONGEST).position(|byte| b"<[]>".contains(&byte)) else {
            continue;
        };
        if is_inserted(&rest[..length]) {
            masked.replace_range(start..start + length + 2, &" ".repeat(length + 2));
        }
    }
    // A report's links hold whole orders, and may be far longer than anything else in brackets.
    let mut from = 0;
    while let Some(start) = masked[from..].find("mailto:").map(|start| from + start) {
        from = masked[start..].find(char::is_whitespace).map_or(masked.len(), |length| start + length);
        masked.replace_range(start..from, &" ".repeat(from - start));
    }
    masked
}

/// Whether the text between two brackets stands for a link, a picture or an attachment, like `<mailto:…>`.
fn is_inserted(inside: &str) -> bool {
    ["mailto:", "cid:", "image:", "tel:"].iter().any(|start| inside.starts_with(start))
        || [".png", ".xlsx"].iter().any(|end| inside.ends_with(end))
        || inside.len() == 1 && inside.as_bytes()[0].is_ascii_digit()
}

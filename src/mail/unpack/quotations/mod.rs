//! Takes the copies of the program's own mails out of a reply, and keeps all else (L2).
//!
//! Mail programs mark, wrap and indent a copy in many ways, but they all leave its words in order. So a reply
//! is lined up word by word with what is known to have been sent, and nothing is guessed from its layout.

mod alignment;
mod attribution;
#[cfg(test)]
mod tests;
mod tokens;

use alignment::{QuotedCopy, Sources};
use attribution::drop_attribution;
use tokens::{TextLine, Token, is_only_marks, tokenize};

/// The texts that the program has sent or drafted.
pub struct SentTexts(Sources);

impl SentTexts {
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self(Sources::new(texts.into_iter().map(|text| tokenize(text).1).collect()))
    }

    /// Returns the reply without each copy of a sent text, and without the attribution or headers just above that copy.
    pub fn strip_from(&self, reply: &str) -> String {
        let (lines, tokens) = tokenize(reply);
        let copies = self.0.copies_in(&tokens, &lines);
        let mut is_copied = vec![false; tokens.len()];
        copies.iter().flat_map(|copy| &copy.tokens).for_each(|&index| is_copied[index] = true);

        let mut kept: Vec<String> = Vec::new();
        // An attribution is looked for only among the lines that have been kept since the last copied word.
        let mut since_copy = 0;
        for (number, line) in lines.iter().enumerate() {
            if !line.tokens.clone().any(|index| is_copied[index]) {
                let is_part_of_a_copy = line.tokens.is_empty()
                    && is_only_marks(&line.masked)
                    && (kept.len() == since_copy && line.is_quoted()
                        || copies.iter().any(|copy| surrounds(copy, number, &tokens)));
                if !is_part_of_a_copy {
                    kept.push(line.text.trim_end().into());
                } else if kept.len() > since_copy {
                    kept.push(String::new());
                }
                continue;
            }
            let indexes: Vec<usize> = line.tokens.clone().collect();
            for stretch in indexes.chunk_by(|&one, &next| is_copied[one] == is_copied[next]) {
                let first = stretch[0];
                if !is_copied[first] {
                    kept.push(own_words(line, &tokens, first, stretch[stretch.len() - 1]).into());
                    continue;
                }
                if copies.iter().any(|copy| copy.tokens[0] == first) {
                    let mut above = kept.split_off(since_copy);
                    drop_attribution(&mut above);
                    kept.append(&mut above);
                }
                since_copy = kept.len();
            }
        }
        kept.dedup_by(|line, above| line.is_empty() && above.is_empty());
        kept.join("\n").trim().into()
    }
}

/// Whether the copy begins above the given line and ends below it.
fn surrounds(copy: &QuotedCopy, line: usize, tokens: &[Token]) -> bool {
    let [first, last] = [copy.tokens[0], copy.tokens[copy.tokens.len() - 1]].map(|index| tokens[index].line);
    first < line && line < last
}

/// Returns the player's words `first..=last`, with their punctuation, from a line that also has copied words.
fn own_words<'a>(line: &TextLine<'a>, tokens: &[Token], first: usize, last: usize) -> &'a str {
    let start = tokens[first].span.start;
    let mut from = 0;
    if first > line.tokens.start {
        let copy_end = tokens[first - 1].span.end;
        from = line.text[copy_end..start].find(char::is_whitespace).map_or(start, |gap| copy_end + gap);
    }
    let to = if last + 1 < line.tokens.end { tokens[last + 1].span.start } else { line.text.len() };
    assert!(!cfg!(test) || from <= start && tokens[last].span.end <= to);
    line.text[from..to].trim_start_matches(['>', ' ', '\t']).trim()
}

//! Takes the copies of the program's own mails out of a reply, and keeps all else (L2). It also tells which of the kept
//! lines are surely the sender's own, since orders are read only from those (O7).
//!
//! Mail programs mark, wrap and indent a copy in many ways, but they all leave its words in order. So a reply
//! is lined up word by word with what is known to have been sent, and nothing is guessed from its layout.

mod alignment;
mod attribution;
#[cfg(test)]
mod tests;
mod tokens;

use alignment::{QuotedCopy, Sources};
use attribution::{drop_attribution, quoted_lines};
use tokens::{TextLine, Token, is_only_marks, tokenize};

/// The texts that the program has sent or drafted.
pub struct SentTexts(Sources);

/// A line of a reply that is not a copy of a sent text, or the part of a line that is not.
pub struct KeptLine {
    /// The line's number in the reply, counted from 1.
    pub number: usize,
    pub text: String,
    /// Whether the sender surely wrote the line for this mail, and did not quote or forward it.
    pub is_own: bool,
}

/// Joins lines into one text, with at most one empty line in a row.
pub fn as_text<'a>(lines: impl IntoIterator<Item = &'a KeptLine>) -> String {
    let mut lines: Vec<&str> = lines.into_iter().map(|line| line.text.as_str()).collect();
    lines.dedup_by(|line, above| line.is_empty() && above.is_empty());
    lines.join("\n").trim().into()
}

impl SentTexts {
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self(Sources::new(texts.into_iter().map(|text| tokenize(text).1).collect()))
    }

    /// Returns the reply without each copy of a sent text, and without the attribution or headers just above that copy.
    /// `is_order` says whether a line reads as an order, which a player may have pasted from a report.
    pub fn strip_from(&self, reply: &str, is_order: &dyn Fn(&str) -> bool) -> Vec<KeptLine> {
        let (lines, tokens) = tokenize(reply);
        let mut copies = self.0.copies_in(&tokens, &lines);
        copies.iter_mut().for_each(|copy| leave_pasted_orders(copy, &lines, &tokens, is_order));
        copies.retain(|copy| !copy.tokens.is_empty());
        let mut is_copied = vec![false; tokens.len()];
        let mut is_in_doubt = is_copied.clone();
        for copy in &copies {
            copy.tokens.iter().for_each(|&index| is_copied[index] = true);
            copy.in_doubt.iter().for_each(|words| is_in_doubt[words.clone()].fill(true));
        }

        let mut kept: Vec<String> = Vec::new();
        // This list has each kept line's index among `lines`, and whether the line is whole and in no doubt.
        let mut origins: Vec<(usize, bool)> = Vec::new();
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
                let is_sure = !line.is_quoted() && !is_in_doubt[line.tokens.clone()].contains(&true);
                origins.resize(kept.len(), (number, is_sure));
                continue;
            }
            let indexes: Vec<usize> = line.tokens.clone().collect();
            for stretch in indexes.chunk_by(|&one, &next| is_copied[one] == is_copied[next]) {
                let first = stretch[0];
                if !is_copied[first] {
                    kept.push(own_words(line, &tokens, first, stretch[stretch.len() - 1]).into());
                } else if copies.iter().any(|copy| copy.tokens[0] == first) {
                    let mut above = kept.split_off(since_copy);
                    drop_attribution(&mut above);
                    kept.append(&mut above);
                }
                origins.resize(kept.len(), (number, false));
                if is_copied[first] {
                    since_copy = kept.len();
                }
            }
        }
        let is_quoted = quoted_lines(&kept);
        let line = |((text, (index, is_sure)), is_quoted): ((String, (usize, bool)), bool)| {
            // A link that has been wrapped leaves pieces of an order, with %20 for its spaces.
            KeptLine { number: index + 1, is_own: is_sure && !is_quoted && !text.contains("%20"), text }
        };
        kept.into_iter().zip(origins).zip(is_quoted).map(line).collect()
    }
}

/// Takes out of a copy the orders that the player has pasted. A copy with no marks is pasted if each of its paragraphs
/// begins with an order, as a report's lists of orders do. Within a marked quotation, an unmarked order is pasted if it
/// begins a paragraph.
fn leave_pasted_orders(
    copy: &mut QuotedCopy,
    lines: &[TextLine],
    tokens: &[Token],
    is_order: &dyn Fn(&str) -> bool,
) {
    let mut numbers: Vec<usize> = copy.tokens.iter().map(|&index| tokens[index].line).collect();
    numbers.dedup();
    // An order may have been wrapped onto the next line.
    let order_at = |number: usize| {
        let line = Some(&lines[number]).filter(|line| !line.is_quoted())?;
        let is_wrapped =
            lines.get(number + 1).is_some_and(|next| is_order(&format!("{} {}", line.text, next.text)));
        (is_wrapped || is_order(line.text)).then_some(number..=number + usize::from(is_wrapped))
    };
    let is_apart = |number: usize| number == 0 || lines[number - 1].text.trim().is_empty();
    let marked = numbers.iter().filter(|&&number| lines[number].is_quoted()).count();
    let mut starts = numbers.iter().filter(|&&number| number == numbers[0] || is_apart(number));
    let mut pasted: Vec<usize> = Vec::new();
    // If the player has changed the first order, the copy begins only with the note below it.
    let begins_with_an_order =
        |&number: &usize| order_at(number).is_some() || !is_apart(number) && order_at(number - 1).is_some();
    if marked == 0 && starts.all(begins_with_an_order) {
        pasted.extend(numbers.iter().filter_map(|&number| order_at(number)).flatten());
        copy.in_doubt.clear();
    } else if marked * 2 > numbers.len() {
        for &number in &numbers {
            if is_apart(number) || pasted.last() == Some(&(number - 1)) {
                pasted.extend(order_at(number).into_iter().flatten());
            }
        }
    }
    copy.tokens.retain(|&index| pasted.binary_search(&tokens[index].line).is_err());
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
    line.text[from..to].trim_start_matches(['>', ' ', '\t']).trim()
}

//! Writes numbers and lists as they should read in an English sentence.

use std::fmt::Display;

/// Writes a number with commas between its thousands, such as "1,400".
pub fn thousands(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Writes a number with its sign, such as "+2", "-1" or "+0".
pub fn signed(number: i64) -> String {
    format!("{}{}", if number < 0 { "" } else { "+" }, thousands(number))
}

/// Writes a number with the singular or plural of its noun, such as "1 family" or "1,200 families".
pub fn count(number: i64, one: &str, many: &str) -> String {
    format!("{} {}", thousands(number), if number == 1 { one } else { many })
}

/// Writes a list with `last_link` before its last item, such as "a, b and c" or "a, b or c".
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, last_link: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_link} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Returns the first `most` items and then, if any were left out, a count of those, such as "3 more".
pub fn first_few(items: impl ExactSizeIterator<Item = String>, most: usize) -> impl Iterator<Item = String> {
    let more = items.len().saturating_sub(most);
    items.take(most).chain((more > 0).then(|| format!("{} more", thousands(more as i64))))
}

/// Puts "a" or "an" before a noun according to its sound, as in "a Hex", "an Amount" and "a Unit".
pub fn with_article(noun: impl Display) -> String {
    let lower = noun.to_string().to_lowercase();
    let begins = |starts: &[&str]| starts.iter().any(|start| lower.starts_with(start));
    let is_vowel = begins(&["a", "e", "i", "o", "u"]) && !begins(&["uni", "us", "eu", "one"]);
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

/// Ends a sentence with a full stop, unless it has one or is a question.
pub fn with_a_stop(sentence: impl Display) -> String {
    let sentence = sentence.to_string().trim_end().to_owned();
    if sentence.ends_with(['.', '?']) { sentence } else { sentence + "." }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Cuts the text to at most `most` characters as Excel counts them (UTF-16). Text that was cut ends in "…".
pub fn shortened(text: &str, most: usize) -> String {
    if text.len() <= most || text.encode_utf16().count() <= most {
        return text.to_owned();
    }
    let mut length = 0;
    let fits = |c: &char| {
        length += c.len_utf16();
        length < most
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_article_goes_by_the_sound() {
        let nouns = ["Hex", "Amount", "Individual", "Unit", "Upkeep"].map(with_article);
        assert_eq!(nouns, ["a Hex", "an Amount", "an Individual", "a Unit", "an Upkeep"]);
    }

    #[test]
    fn only_what_is_left_out_is_counted() {
        let listed = |all: u16| joined(first_few((1..=all).map(|number| number.to_string()), 2), "and");
        assert_eq!([0, 2, 3, 1_002].map(listed), ["", "1 and 2", "1, 2 and 1 more", "1, 2 and 1,000 more"]);
    }
}

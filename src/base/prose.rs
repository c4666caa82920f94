//! Numbers and lists as they read in a sentence.

use std::fmt::Display;

/// "1,400".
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

/// "+2", "-1", "+0".
pub fn signed(number: i64) -> String {
    format!("{}{}", if number < 0 { "" } else { "+" }, thousands(number))
}

/// "1 family", "1,200 families".
pub fn count(number: i64, one: &str, many: &str) -> String {
    format!("{} {}", thousands(number), if number == 1 { one } else { many })
}

/// "a, b and c", or "a, b or c".
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, last_link: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_link} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// With a capital first letter, to begin a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// At most `most` characters as Excel counts them (UTF-16), ending in "…" if cut.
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

//! Guesses which condition was meant by everyday words such as "next to the sea", so that a fault can suggest it.

use crate::base::{nearest, normalise};

const FIRST_WORDS: [&str; 8] = ["on", "beside", "has", "realm", "knows", "in", "at", "is"];

/// Returns the words of the condition that was probably meant. The caller checks that they parse.
pub(super) fn reworded(typed: &str) -> Option<String> {
    let spaced = typed.replace('>', " > ").replace('<', " < ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let keys: Vec<String> = words.iter().map(|word| normalise(word)).collect();
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    let after = |skipped: usize| words[skipped..].join(" ");
    let before = |left: usize| words[..words.len() - left].join(" ");
    Some(match keys[..] {
        ["no" | "without", _, ..] => format!("has no {}", after(1)),
        ["needs" | "requires" | "with", _, ..] => format!("has {}", after(1)),
        ["next" | "adjacent" | "close", "to", _, ..] => format!("beside {}", after(2)),
        ["near" | "by" | "touches", _, ..] => format!("beside {}", after(1)),
        ["capital"] | ["capital", "only"] | ["only", "capital"] => "is capital".into(),
        [_, .., ">", number] => format!("{} over {number}", before(2)),
        [_, .., "<", number] => format!("{} under {number}", before(2)),
        ["more", "than", number, _, ..] => format!("{} over {number}", after(3)),
        ["less" | "fewer", "than", number, _, ..] => format!("{} under {number}", after(3)),
        ["at", "least", number, _, ..] => format!("not {} under {number}", after(3)),
        ["at", "most", number, _, ..] => format!("not {} over {number}", after(3)),
        [link @ ("over" | "under"), number, _, ..] => format!("{} {link} {number}", after(2)),
        [first, _, ..] => format!("{} {}", nearest(first, FIRST_WORDS)?, after(1)),
        _ => return None,
    })
}

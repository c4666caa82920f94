//! Matches a name as people type it: without accents, spaces or "the", and in the singular or the plural.
//!
//! Lines and cells both match names here. A misspelling never matches, since that would be a guess.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::name::{Name, normalise};

/// Returns the letters and digits of a text in lower case, with no accents and no word "the".
pub fn loose_key(text: &str) -> String {
    let text = normalise(text);
    let mut key = String::new();
    for word in text.split(' ').filter(|word| *word != "the") {
        // Marks are dropped only from the Latin, Greek and Cyrillic block, since in other scripts they are vowels.
        let is_kept = |&c: &char| c.is_alphanumeric() || is_combining_mark(c) && c > '\u{36f}';
        for letter in word.nfd().filter(is_kept) {
            match plain_letters(letter) {
                Some(plain) => key.push_str(plain),
                None => key.push(letter),
            }
        }
    }
    key
}

/// Returns what a plain keyboard gives for a letter that Unicode does not split into a base and an accent.
fn plain_letters(letter: char) -> Option<&'static str> {
    Some(match letter {
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'þ' => "th",
        'ß' => "ss",
        'ı' => "i",
        _ => return None,
    })
}

/// Returns the plurals and singulars that a [`loose_key`] may have in English.
pub fn other_numbers(key: &str) -> Vec<String> {
    const ENDINGS: [(&str, &str); 11] = [
        ("", "s"),
        ("s", "ses"),
        ("x", "xes"),
        ("ch", "ches"),
        ("sh", "shes"),
        ("o", "oes"),
        ("y", "ies"),
        ("f", "ves"),
        ("fe", "ves"),
        ("man", "men"),
        ("ox", "oxen"),
    ];
    let swapped = |from: &str, to: &str| key.strip_suffix(from).map(|stem| format!("{stem}{to}"));
    let both = ENDINGS.iter().flat_map(|&(one, many)| [swapped(one, many), swapped(many, one)]);
    both.flatten().filter(|other| other.chars().count() > 1 && !other.ends_with("sss")).collect()
}

/// Returns the candidates that `typed` can mean. An exact name hides any looser match, and a match in the same
/// grammatical number hides a singular or a plural.
pub fn loose_matches<'a, T>(typed: &str, candidates: impl IntoIterator<Item = (&'a Name, T)>) -> Vec<T> {
    let exact = Name::new(typed);
    let key = loose_key(typed);
    let others = other_numbers(&key);
    let mut by_closeness = [Vec::new(), Vec::new(), Vec::new()];
    for (name, item) in candidates {
        let own = loose_key(name.as_str());
        if *name == exact {
            by_closeness[0].push(item);
        } else if own == key && !key.is_empty() {
            by_closeness[1].push(item);
        } else if others.contains(&own) {
            by_closeness[2].push(item);
        }
    }
    by_closeness.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

/// Returns the words of a name that may stand for all of it, such as "Apple" and "Riders" for "The Apple Riders". A name
/// that ends in a number has none, since only that number tells "Host 2" from the "Host" that it split from.
pub fn telling_words(name: &Name) -> impl Iterator<Item = Name> {
    let is_numbered = name.key().ends_with(|sign: char| sign.is_ascii_digit());
    let is_telling = move |word: &&str| {
        !is_numbered
            && word.chars().count() > 2
            && word.contains(char::is_alphabetic)
            && !["the", "and"].contains(word)
    };
    name.key().split([' ', '-']).filter(is_telling).map(Name::new)
}

/// Reads a number of thousands, such as "2k" or "1.5k".
pub fn in_thousands(typed: &str) -> Option<i64> {
    let number = typed.strip_suffix(['k', 'K'])?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(whole) || !is_digits(fraction) || fraction.len() > 2 {
        return None;
    }
    format!("{whole}{fraction:0<3}").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meant(typed: &str, names: &[&str]) -> Vec<String> {
        let names: Vec<Name> = names.iter().map(|name| Name::new(name)).collect();
        loose_matches(typed, names.iter().map(|name| (name, name.to_string())))
    }

    #[test]
    fn accents_spaces_and_number_do_not_matter() {
        let names = ["Watchtower", "Archers", "Ox", "Zoë", "Raven's Rock", "The Granary", "Michał", "Wolf"];
        let typed =
            ["Watch tower", "archer", "oxen", "Zoe", "ravens rock", "granaries", "michal", "the wolves"];
        for (typed, name) in typed.into_iter().zip(names) {
            assert_eq!(meant(typed, &names), [name]);
        }
    }

    #[test]
    fn a_misspelling_matches_nothing_and_an_exact_name_wins() {
        for typed in ["Palisad", "Mil", "Zo", "", "the", "?"] {
            assert!(meant(typed, &["Palisade", "Mill", "Zoë", "!"]).is_empty(), "{typed}");
        }
        assert_eq!(meant("zoe", &["Zoë", "Zoe"]), ["Zoe"]);
        assert_eq!(meant("zoé", &["Zoë", "Zoe"]), ["Zoë", "Zoe"]);
        assert_eq!(meant("the spear", &["Spears", "Spear"]), ["Spear"]);
    }

    #[test]
    fn k_stands_for_thousands() {
        assert_eq!(["2k", "1.5K", "0.25k"].map(in_thousands), [Some(2_000), Some(1_500), Some(250)]);
        assert_eq!(["k", "1.500k", "1,5k", "-2k", "2"].map(in_thousands), [None; 5]);
    }
}

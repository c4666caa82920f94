//! The words that mean the same in every campaign, from `templates/Order words.csv` and `templates/Small words.csv`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::base::{Name, Word, loose_key};
use crate::game::turn::OrderKind;
use crate::game::turn::orders::common::{Link, Meaning, Sense, Verb, VerbForm, WordRole};

/// The name that the table of order words gives to a purchase, which is no order.
pub const BUY: &str = "Buy";
/// The name that the table of order words gives to the ending of an order.
pub const CANCEL: &str = "Cancel";

/// The senses of each word or phrase, by its [`key_of`].
pub type SenseTable = FxHashMap<String, Vec<Sense>>;

/// Returns the key of a word or phrase. A mark such as "&" has no letters, and so is its own key.
pub fn key_of(words: &str) -> String {
    Some(loose_key(words)).filter(|key| !key.is_empty()).unwrap_or(words.into())
}

/// Returns the phrases of a cell. They are parted by semicolons, and "(I|we) want" stands for two.
fn phrases(cell: &str) -> Vec<String> {
    fn spelt_out(phrase: &str) -> Vec<String> {
        let Some((before, (choices, after))) =
            phrase.split_once('(').and_then(|(before, rest)| Some((before, rest.split_once(')')?)))
        else {
            return vec![phrase.trim().into()];
        };
        choices.split('|').flat_map(|choice| spelt_out(&format!("{before}{choice}{after}"))).collect()
    }
    cell.split("; ").flat_map(spelt_out).collect()
}

fn rows(table: &str) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(table.as_bytes()).records().flatten().collect()
}

static ORDER_WORDS: LazyLock<Vec<csv::StringRecord>> =
    LazyLock::new(|| rows(include_str!("../../../templates/Order words.csv")));
static SMALL_WORDS: LazyLock<Vec<csv::StringRecord>> =
    LazyLock::new(|| rows(include_str!("../../../templates/Small words.csv")));

pub static COMMON_WORDS: LazyLock<SenseTable> = LazyLock::new(|| {
    let mut table = SenseTable::default();
    let mut add = |words: &str, meaning| {
        table.entry(key_of(words)).or_default().push(Sense::new(meaning, Name::new(words)));
    };
    let usual = ORDER_WORDS
        .iter()
        .flat_map(|row| phrases(&row[3]).into_iter().map(move |words| (&row[0], &row[1], &row[2], words)));
    let usual: Vec<_> = usual.collect();
    let is_listed = |word: &str| usual.iter().any(|it| it.0 == word && word.eq_ignore_ascii_case(&it.3));
    let own = OrderKind::ALL.iter().filter(|kind| !kind.is_referees() && !is_listed(kind.word()));
    for (order, usage, adds, words) in
        own.map(|kind| (kind.word(), "", "", kind.word().into())).chain(usual.clone())
    {
        let verb =
            Verb { order: Name::new(order), adds, is_everyday: usage == "everyday", form: VerbForm::Command };
        add(&words, Meaning::Verb(verb.clone()));
        // A word such as "lose" is an order only as a bare command, since "I'm losing" is a complaint.
        if usage != "command" {
            inflections(&words)
                .for_each(|(words, form)| add(&words, Meaning::Verb(Verb { form, ..verb.clone() })));
        }
    }
    for row in SMALL_WORDS.iter() {
        let means = &row[0];
        let as_link = Link::ALL.iter().find(|link| link.word() == means).map(|&link| Meaning::Link(link));
        let as_role = WordRole::ALL.iter().find(|role| role.word() == means).map(|&role| Meaning::Role(role));
        let meaning = as_link.or(as_role).unwrap_or(Meaning::Term(means));
        for words in &phrases(&row[1]) {
            add(words, meaning.clone());
            if meaning == Meaning::Role(WordRole::Helper) {
                let present = inflections(words).filter(|(_, form)| *form != VerbForm::Past);
                present.for_each(|(words, _)| add(&words, meaning.clone()));
            }
        }
    }
    table
});

/// The common words that are an order's own word, as "Explore" is and "scout" is not.
pub static OWN_WORDS: LazyLock<SenseTable> = LazyLock::new(|| {
    let is_own = |sense: &Sense| matches!(&sense.meaning, Meaning::Verb(verb) if sense.name == verb.order);
    let own = COMMON_WORDS.iter().filter(|(_, senses)| senses.iter().any(is_own));
    own.map(|(key, senses)| (key.clone(), senses.clone())).collect()
});

/// Returns the keys of the other spellings of a term.
pub fn spellings_of(term: &str) -> impl Iterator<Item = String> {
    SMALL_WORDS
        .iter()
        .filter(move |row| row[0] == *term)
        .flat_map(|row| phrases(&row[1]).into_iter().map(|words| key_of(&words)))
}

/// Returns the other forms of a verb, of which only the first word changes, as in "puts up" and "putting up".
fn inflections(words: &str) -> impl Iterator<Item = (String, VerbForm)> {
    let lower = words.to_lowercase();
    let (word, rest) = lower.split_once(' ').unwrap_or((&lower, ""));
    let is_doubled = [
        "put", "set", "get", "let", "dig", "hit", "kit", "stop", "ship", "swap", "scrap", "grab", "equip",
        "transfer", "cancel",
    ];
    let stem = match word.chars().last() {
        Some(last) if is_doubled.contains(&word) => format!("{word}{last}"),
        _ => word.strip_suffix('e').unwrap_or(word).into(),
    };
    let after_consonant = word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']));
    let (third, past) = match after_consonant {
        Some(stem) => (format!("{stem}ies"), format!("{stem}ied")),
        None if word == "build" => ("builds".into(), "built".into()),
        None if word == "send" => ("sends".into(), "sent".into()),
        None if word.ends_with(['h', 's', 'x', 'o']) => (format!("{word}es"), format!("{stem}ed")),
        None => (format!("{word}s"), format!("{stem}ed")),
    };
    let forms = [
        (third, VerbForm::ThirdPerson),
        (format!("{stem}ing"), VerbForm::Continuous),
        (past, VerbForm::Past),
    ];
    forms.map(|(word, form)| (format!("{word} {rest}"), form)).into_iter()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_the_tables_is_read_and_names_an_order() {
        assert_eq!(ORDER_WORDS.len() + 1, include_str!("../../../templates/Order words.csv").lines().count());
        assert_eq!(SMALL_WORDS.len() + 1, include_str!("../../../templates/Small words.csv").lines().count());
        for row in ORDER_WORDS.iter() {
            assert!(OrderKind::parse(&row[0]).is_some() || [BUY, CANCEL].contains(&&row[0]), "{row:?}");
            assert!(["", "everyday", "command"].contains(&&row[1]), "{row:?}");
        }
        for means in SMALL_WORDS.iter().map(|row| &row[0]).filter(|it| it.starts_with(char::is_uppercase)) {
            assert!(Link::words().contains(&means) || WordRole::words().contains(&means), "{means}");
        }
    }
}

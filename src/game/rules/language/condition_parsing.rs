//! Parses the text of conditions. `rules/condition_names.rs` checks later that each name in them is on its sheet.

use std::str::FromStr;

use super::amount::Amount;
use super::condition::{Alternatives, Bound, Condition, Conditions, HexTest, Test};
use super::condition_rewording::reworded;
use super::thing::Thing;
use crate::base::{Code, Cure, Fault, Morale, Name, Stock, Word, excerpt, normalise, tidy};

/// The most conditions in one cell or one `if`, which bounds the work of checking them.
const MOST_CONDITIONS: usize = 20;

const WHAT_CAN_BE_SAID: &str = "write it like \"on Coast\", \"beside Sea\", \"has Temple\", \"realm has Temple\", \
    \"knows Star charts\", \"gold over 3000\", \"Piety under 5\", \"hex families over 200\", \"in Winter\", \"at war\", \
    \"is Loyal\" or \"is capital\"; any of these may begin with \"not\"";

fn wrong<T>(typed: &str, complaint: &str, cure: impl Into<Cure>) -> Result<T, Fault> {
    Err(Fault::about_value(Code::NotACondition, typed, complaint, cure))
}

impl FromStr for Conditions {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        // Each line is tidied before it is split, since tidying turns a Greek question mark into a semicolon.
        let lines: Vec<String> = text.split('\n').map(tidy).collect();
        let clauses = lines.iter().flat_map(|line| line.split(';')).map(tidy).filter(|it| !it.is_empty());
        let mut conditions = Vec::new();
        for clause in clauses {
            let words: Vec<&str> = clause.split(' ').collect();
            let mut rest = &words[..];
            while !rest.is_empty() {
                if conditions.len() == MOST_CONDITIONS {
                    return wrong(text, "has more than the limit of 20 conditions", "use fewer");
                }
                let (first, others) = split_at_and(rest);
                conditions.push(condition(first)?);
                rest = others;
            }
        }
        Ok(conditions.into_iter().collect())
    }
}

/// Splits off the words before the first "and" that has a whole condition on each side. Any other is part of a name.
fn split_at_and<'a>(words: &'a [&'a str]) -> (&'a [&'a str], &'a [&'a str]) {
    let links = words.iter().enumerate().filter(|(_, word)| word.eq_ignore_ascii_case("and"));
    let links: Vec<usize> = links.map(|(place, _)| place).take(2 * MOST_CONDITIONS).collect();
    let ends = links.iter().copied().skip(1).chain([words.len()]);
    let mut splits = links.iter().copied().zip(ends);
    let split =
        splits.find(|&(link, end)| is_a_condition(&words[..link]) && is_a_condition(&words[link + 1..end]));
    split.map_or((words, &[]), |(link, _)| (&words[..link], &words[link + 1..]))
}

/// The words that are left of a condition, as they were typed and in their normal form.
#[derive(Clone, Copy)]
struct Phrase<'a> {
    typed: &'a [&'a str],
    keys: &'a [&'a str],
}

impl Phrase<'_> {
    fn after(self, words: usize) -> Self {
        Self { typed: &self.typed[words..], keys: &self.keys[words..] }
    }

    /// Returns the names that the words give, which "or" or a comma separates.
    fn alternatives(self) -> Option<Alternatives> {
        let groups = self.typed.split(|word| word.eq_ignore_ascii_case("or")).map(|words| words.join(" "));
        let parts: Vec<Name> = groups
            .flat_map(|group| group.split(',').map(Name::new).collect::<Vec<_>>())
            .filter(|name| !name.key().is_empty())
            .collect();
        (!parts.is_empty()).then(|| Alternatives { whole: Name::new(&self.typed.join(" ")), parts })
    }
}

fn is_a_condition(words: &[&str]) -> bool {
    matches!(recognise(words), Ok(Some(_)))
}

fn condition(words: &[&str]) -> Result<Condition, Fault> {
    if let Some(condition) = recognise(words)? {
        return Ok(condition);
    }
    let whole = words.join(" ");
    let cure = match reworded(&whole).filter(|meant| is_a_condition(&meant.split(' ').collect::<Vec<_>>())) {
        Some(meant) => Cure::did_you_mean(excerpt(meant)).then(format!("If not, {WHAT_CAN_BE_SAID}")),
        None => WHAT_CAN_BE_SAID.into(),
    };
    wrong(&whole, "is not a condition", cure)
}

/// Returns `None` for words that have the shape of no condition, and a fault for a condition with a bad number.
fn recognise(words: &[&str]) -> Result<Option<Condition>, Fault> {
    let whole = words.join(" ");
    let mut typed: Vec<&str> = whole.trim_end_matches(['.', ' ']).split(' ').collect();
    let mut keys: Vec<String> = typed.iter().map(|word| normalise(word)).collect();
    // "Is not Loyal" and "realm has no Temple" are how people say it, so such a word counts as a leading "not".
    let denial = match keys.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["not", ..] => Some(0),
        ["is", "not", _, ..] | ["has", "no", _, ..] => Some(1),
        ["realm", "has", "no", _, ..] => Some(2),
        _ => None,
    };
    if let Some(place) = denial {
        typed.remove(place);
        keys.remove(place);
    }
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    let phrase = Phrase { typed: &typed, keys: &keys };
    let is_at_peace = keys == ["at", "peace"];
    let test = if is_at_peace { Some(Test::AtWar) } else { test(phrase)? };
    let is_negated = denial.is_some() != is_at_peace;
    Ok(test.map(|test| Condition { words: whole.as_str().into(), is_negated, test }))
}

fn test(phrase: Phrase) -> Result<Option<Test>, Fault> {
    if let [ref counted @ .., link @ ("over" | "under"), number] = *phrase.keys
        && !counted.is_empty()
    {
        let bound = bound(link, number)?;
        return Ok(Some(match counted {
            ["hex", "families"] => Test::OfTheHex(HexTest::Families(bound)),
            _ => Test::Count(counted_thing(phrase), bound),
        }));
    }
    Ok(match *phrase.keys {
        ["at", "war"] => Some(Test::AtWar),
        ["knows", ..] => phrase.after(1).alternatives().map(Test::Knows),
        ["in", ..] => phrase.after(1).alternatives().map(Test::In),
        ["realm", ..] => hex_test(phrase.after(1)).map(Test::OfAnyHex),
        _ => hex_test(phrase).map(Test::OfTheHex),
    })
}

/// Returns what a phrase like "Piety under 5" counts. A name keeps the spelling in which it was typed.
fn counted_thing(Phrase { typed, keys }: Phrase) -> Thing {
    let length = keys.len() - 2;
    match Thing::called(&keys[..length].join(" ")) {
        Thing::Named(_) if keys[..length] == ["food"] => Thing::Stock(Stock::Subsistence),
        Thing::Named(_) => Thing::Named(Name::new(&typed[..length].join(" "))),
        thing => thing,
    }
}

fn bound(link: &str, number: &str) -> Result<Bound, Fault> {
    let limit = match Amount::read(number) {
        Ok(Amount::Fixed(limit)) => limit.as_whole(),
        _ => None,
    };
    match limit {
        Some(limit) => Ok(if link == "over" { Bound::Over(limit) } else { Bound::Under(limit) }),
        None => wrong(
            number,
            "is not a whole number from 0 to 1,000,000,000,000",
            "write it like \"gold over 3000\"",
        ),
    }
}

fn hex_test(phrase: Phrase) -> Option<HexTest> {
    match *phrase.keys {
        ["on" | "beside" | "has", article, _, ..] if ["a", "an", "the"].contains(&article) => {
            let Alternatives { parts, .. } = phrase.after(2).alternatives()?;
            Some(named_test(phrase.keys[0], Alternatives { parts, ..phrase.after(1).alternatives()? }))
        }
        [word @ ("on" | "beside" | "has"), ..] => Some(named_test(word, phrase.after(1).alternatives()?)),
        ["is", "capital"] | ["is", "the", "capital"] => Some(HexTest::IsCapital),
        ["is", morale] => Morale::parse(morale).map(HexTest::Is),
        _ => None,
    }
}

fn named_test(word: &str, names: Alternatives) -> HexTest {
    match word {
        "on" => HexTest::On(names),
        "beside" => HexTest::Beside(names),
        _ => HexTest::Has(names),
    }
}

//! Words a condition as what an order needs, for refusals, the Guide and the report.

use super::condition::{Alternatives, Bound, Condition, Conditions, HexTest, Test};
use super::thing::Thing;
use crate::base::{Stock, joined, thousands, with_article};

impl Conditions {
    /// Returns the same conditions, with each one's words replaced by what it needs.
    pub fn worded_as_needs(&self) -> Self {
        self.iter()
            .map(|condition| Condition { words: condition.need().into(), ..condition.clone() })
            .collect()
    }

    /// Lists all that the conditions need, as in "a hex on Coast and a discovery".
    pub fn needs(&self) -> String {
        joined(self.iter().map(Condition::need), "and")
    }
}

impl Condition {
    /// Words the condition to follow "it needs", as in "a hex on Coast" or "more than 3,000 gold".
    pub fn need(&self) -> String {
        let not = if self.is_negated { "not " } else { "" };
        match &self.test {
            Test::OfTheHex(test) if self.is_negated => format!("a hex that {}", denied(test)),
            Test::OfTheHex(test) => format!("a hex {}", described(test)),
            Test::OfAnyHex(HexTest::Has(names)) if self.is_negated => {
                format!("a realm with no {}", listed(names, "building of a certain kind"))
            }
            Test::OfAnyHex(HexTest::Has(names)) => format!("{} somewhere in the realm", buildings(names)),
            Test::OfAnyHex(test) if self.is_negated => format!("a realm with no hex {}", described(test)),
            Test::OfAnyHex(test) => format!("a realm with a hex {}", described(test)),
            Test::Knows(names) if self.is_negated => {
                format!("{} to be undiscovered", listed(names, "a topic"))
            }
            Test::Knows(names) if names.parts.is_empty() => "a discovery".into(),
            Test::Knows(names) => format!("the discovery of {}", listed(names, "")),
            Test::Count(thing, bound) => format!("{} {}", compared(*bound, self.is_negated), counted(thing)),
            Test::In(names) => format!("the month {not}to be in {}", listed(names, "")),
            Test::AtWar => format!("the realm {not}to be at war"),
        }
    }
}

/// Joins the names with "or". If they have all been kept from the reader, it gives `unnamed`.
fn listed(names: &Alternatives, unnamed: &str) -> String {
    if names.parts.is_empty() { unnamed.into() } else { joined(&names.parts, "or") }
}

fn buildings(names: &Alternatives) -> String {
    with_article(format!("finished {}", listed(names, "building of a certain kind")))
}

fn described(test: &HexTest) -> String {
    match test {
        HexTest::On(names) => format!("on {}", listed(names, "")),
        HexTest::Beside(names) => format!("beside {}", listed(names, "")),
        HexTest::Has(names) => format!("with {}", buildings(names)),
        HexTest::Is(morale) => format!("that is {morale}"),
        HexTest::IsCapital => "that is the capital".into(),
        HexTest::Families(bound) => format!("with {} families", compared(*bound, false)),
    }
}

/// Words the opposite of a test, to follow "a hex that".
fn denied(test: &HexTest) -> String {
    match test {
        HexTest::On(_) | HexTest::Beside(_) => format!("is not {}", described(test)),
        HexTest::Has(names) => format!("has no {}", listed(names, "building of a certain kind")),
        HexTest::Is(morale) => format!("is not {morale}"),
        HexTest::IsCapital => "is not the capital".into(),
        HexTest::Families(bound) => format!("has {} families", compared(*bound, true)),
    }
}

fn compared(bound: Bound, is_negated: bool) -> String {
    let (words, limit) = match bound {
        Bound::Over(limit) => (if is_negated { "at most" } else { "more than" }, limit),
        Bound::Under(limit) => (if is_negated { "at least" } else { "less than" }, limit),
    };
    format!("{words} {}", thousands(limit))
}

fn counted(thing: &Thing) -> String {
    match thing {
        Thing::Stock(Stock::Gold) => "gold".into(),
        Thing::Stock(Stock::Families) => "families".into(),
        Thing::Stock(stock) => stock.to_string(),
        Thing::Men => "men".into(),
        Thing::Named(name) if name.key().is_empty() => "men of a certain kind".into(),
        Thing::Named(name) => name.to_string(),
    }
}

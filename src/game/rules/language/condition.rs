//! These types are the parsed form of conditions such as "on Coast" and "gold over 3000" (K3).

use std::sync::Arc;

use super::thing::Thing;
use crate::base::{Morale, Name, Text, Way, Word};

/// The name in a condition, or several joined by "or", any of which will do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Alternatives {
    /// The text as a whole, which is tried too, since a name may have "or" in it.
    pub whole: Name,
    pub parts: Vec<Name>,
}

impl Alternatives {
    pub fn includes(&self, name: &Name) -> bool {
        self.parts.contains(name) || self.whole == *name
    }

    pub fn includes_way(&self, way: Way) -> bool {
        self.parts.iter().any(|name| name.is(way.word()))
    }
}

/// What a condition asks of one hex.
#[derive(Clone, Debug, PartialEq)]
pub enum HexTest {
    /// The hex has one of these terrains, or a river or a road if one of those is named.
    On(Alternatives),
    Beside(Alternatives),
    /// The hex has one of these buildings, finished.
    Has(Alternatives),
    Is(Morale),
    IsCapital,
    Families(Bound),
}

/// A comparison with a number, such as "over 3000".
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    Over(i64),
    Under(i64),
}

impl Bound {
    pub fn admits(self, number: i64) -> bool {
        match self {
            Self::Over(limit) => number > limit,
            Self::Under(limit) => number < limit,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    /// The test is of the hex concerned or, if there is none, of every hex that the realm controls.
    OfTheHex(HexTest),
    /// The test begins with `realm`, and any hex that the realm controls may pass it.
    OfAnyHex(HexTest),
    Knows(Alternatives),
    Count(Thing, Bound),
    /// The month has one of these names, or is in one of these seasons.
    In(Alternatives),
    AtWar,
}

/// One condition, with the words in which it was typed.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub words: Text,
    pub is_negated: bool,
    pub test: Test,
}

/// The conditions of one Only if cell, or of one `if`, which must all hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conditions(Arc<[Condition]>);

impl FromIterator<Condition> for Conditions {
    fn from_iter<I: IntoIterator<Item = Condition>>(conditions: I) -> Self {
        Self(conditions.into_iter().collect())
    }
}

impl Conditions {
    pub fn iter(&self) -> impl Iterator<Item = &Condition> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn words(&self) -> String {
        self.joined_by("; ")
    }

    pub fn joined_by(&self, link: &str) -> String {
        self.iter().map(|condition| &*condition.words).collect::<Vec<_>>().join(link)
    }

    /// Returns whether any of the conditions is about a hex's neighbours.
    pub fn look_beside(&self) -> bool {
        let is_beside = |test: &Test| {
            matches!(test, Test::OfTheHex(HexTest::Beside(_)) | Test::OfAnyHex(HexTest::Beside(_)))
        };
        self.iter().any(|condition| is_beside(&condition.test))
    }
}

//! Holds how a report tells a row of the Log, which is often more briefly than the Log does.

use crate::base::{Text, tidy};

/// How a player's report tells a row of the Log.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Retelling {
    /// The report prints the row's own sentence.
    #[default]
    AsLogged,
    /// The report leaves the row out, since it only repeats an order or what another part of the report shows.
    LeftOut,
    Story(Box<Story>),
}

/// A piece of news as a report tells it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    /// One short sentence.
    pub headline: Text,
    /// The rest of what the player needs to know, which may be nothing.
    pub text: Text,
    /// The label and the value of each row of a small table.
    pub table: Vec<[Text; 2]>,
}

impl Retelling {
    pub fn story(headline: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        let headline = tidy(headline.as_ref()).into();
        Self::Story(Box::new(Story { headline, text: text.as_ref().trim().into(), table: Vec::new() }))
    }

    pub fn headline(headline: impl AsRef<str>) -> Self {
        Self::story(headline, "")
    }

    /// Makes a story of a headline and a table. Rows that have no value are dropped.
    pub fn table(headline: &str, rows: impl IntoIterator<Item = (&'static str, String)>) -> Self {
        let rows = rows.into_iter().filter(|(_, value)| !value.is_empty());
        let table = rows.map(|(label, value)| [label.into(), tidy(&value).into()]).collect();
        Self::Story(Box::new(Story { headline: tidy(headline).into(), text: Text::default(), table }))
    }
}

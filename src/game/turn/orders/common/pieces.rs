//! The pieces that a typed line is cut into, each with everything that it can mean to the player who typed it.

use std::ops::Range;

use crate::base::{BuildingTypeId, CorporationId, Hex, Name, RealmId, TroopTypeId, words};
use crate::game::rules::{Quality, Size};
use crate::game::state::Ware;

words! {
    /// The small word that ties a piece to its order, as "at" does in "Build a mill at Eastwatch".
    Link {
        Bare = "Bare", At = "At", To = "To", From = "From", With = "With", For = "For", Via = "Via", Of = "Of",
        Called = "Called", Against = "Against",
    }
}

words! {
    /// The part that a small word plays in a line. `templates/Small words.csv` lists the words of each role.
    ///
    /// A `Filler`, `Please`, `Greeting` or `Pronoun` changes no order. An `Opener`, `Ruler`, `Request` or `Helper`
    /// changes none if it comes before the order's word. A `Passive` lets a past participle give an order, as in "Let a
    /// keep be built". A `Condition`, `Hedge` or `Copula` shows that the line is no plain command.
    WordRole {
        Filler = "Filler", Article = "Article", Please = "Please", Greeting = "Greeting", Pronoun = "Pronoun",
        Opener = "Opener", Request = "Request", Helper = "Helper", Must = "Must",
        Ruler = "Ruler", Passive = "Passive",
        Polite = "Polite", Asking = "Asking", Question = "Question", QuestionMark = "QuestionMark",
        And = "And", Colon = "Colon", Stop = "Stop", Standing = "Standing", Heading = "Heading",
        Condition = "Condition", Hedge = "Hedge", Copula = "Copula", Retraction = "Retraction", Dont = "Dont",
        Done = "Done", StartAgain = "StartAgain", NoOrders = "NoOrders",
    }
}

/// The grammatical form in which an order's word was typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VerbForm {
    /// The word is a command, such as "Explore".
    #[default]
    Command,
    /// The word is in the third person, such as "Explores".
    ThirdPerson,
    /// The word is in the continuous form, such as "Exploring".
    Continuous,
    /// The word is in the past tense, such as "Explored".
    Past,
}

/// An order's own word, or one of the usual words for it from `templates/Order words.csv`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verb {
    /// The order's name, as it is typed under Order.
    pub order: Name,
    /// The term that the word implies, as "capture" implies a March's Conquer. It is empty for most words.
    pub adds: &'static str,
    /// Whether the word is common in small talk, as "give" is, so that it says little without the game's own nouns.
    pub is_everyday: bool,
    pub form: VerbForm,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Number(i64),
    Hex(Hex),
    Unit(Name),
    Realm(RealmId),
    Corporation(CorporationId),
    /// Someone who can be written to.
    Addressee(Name),
    Voyage(Name),
    Building(BuildingTypeId),
    Troops(TroopTypeId),
    Ware(Ware),
    Feature(Hex, Name),
    /// An open event, under the name by which an order refers to it.
    Event(Name),
    Choice(Name),
    Field(Name),
    Quality(Quality),
    Size(Size),
    Verb(Verb),
    Link(Link),
    Role(WordRole),
    /// Another spelling of a word that some order looks for, such as "diplomatic" for "diplomatically".
    Term(&'static str),
}

/// How closely a piece matches a name. Of two things of one kind, only the closer is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Exact,
    Loose,
    OtherNumber,
    /// The piece is one word of the name, or describes the thing, as "the cavalry" describes a unit.
    Partial,
}

/// One thing that a piece can mean.
#[derive(Clone, Debug)]
pub struct Sense {
    pub meaning: Meaning,
    pub closeness: Closeness,
    /// The thing's name as a cell would spell it.
    pub name: Name,
    /// The realm that the thing belongs to, if only that realm's orders can name it.
    pub owner: Option<RealmId>,
}

impl Sense {
    pub fn new(meaning: Meaning, name: Name) -> Self {
        Self { meaning, closeness: Closeness::Loose, name, owner: None }
    }
}

/// A word, name, number or mark of a line.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// The piece's bytes within its line.
    pub span: Range<usize>,
    /// The piece's letters and digits in lower case, without accents.
    pub key: String,
    pub link: Link,
    /// Whether "a" or "an" comes before the piece.
    pub has_article: bool,
    pub is_quoted: bool,
    /// The things that the piece can mean. There are none for a word that the player's game doesn't have.
    pub senses: Vec<Sense>,
}

impl Piece {
    pub fn meanings(&self) -> impl Iterator<Item = &Meaning> {
        self.senses.iter().map(|sense| &sense.meaning)
    }

    pub fn is_any(&self, roles: &[WordRole]) -> bool {
        self.meanings().any(|meaning| matches!(meaning, Meaning::Role(role) if roles.contains(role)))
    }

    pub fn is(&self, role: WordRole) -> bool {
        self.is_any(&[role])
    }

    /// Returns whether the piece is `term`, which must be in lower case, or another spelling of it.
    pub fn is_term(&self, term: &str) -> bool {
        !self.is_quoted && self.key == term
            || self.meanings().any(|meaning| matches!(meaning, Meaning::Term(own) if *own == term))
    }

    pub fn number(&self) -> Option<i64> {
        self.meanings()
            .find_map(|meaning| if let Meaning::Number(number) = meaning { Some(*number) } else { None })
    }

    pub fn verbs(&self) -> impl Iterator<Item = &Verb> {
        self.meanings()
            .filter_map(|meaning| if let Meaning::Verb(verb) = meaning { Some(verb) } else { None })
    }

    /// Returns whether the piece is a mark or word that parts a line, such as a comma or "and".
    pub fn is_separator(&self) -> bool {
        self.is_any(&[WordRole::And, WordRole::Colon, WordRole::Stop, WordRole::QuestionMark])
    }

    /// Returns whether the piece can stand anywhere in an order without changing it.
    pub fn is_idle(&self) -> bool {
        self.is_separator()
            || self.is_any(&[WordRole::Filler, WordRole::Please, WordRole::Greeting, WordRole::Pronoun])
    }
}

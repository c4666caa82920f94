//! The four cells that say what an order is about.

use crate::base::{Fault, Hex, Name, RealmId, Word, words};
use crate::game::knowledge::{KnownWorld, Mentions};
use crate::game::rules::{Rules, Settings};
use crate::game::state::{Registered, State};

words! {
    OrderCell { Hex = "Hex", Amount = "Amount", Unit = "Unit", Detail = "Detail" }
}

/// Each `help` is a few words to follow the cell's name on the player's form.
pub trait OrderCells {
    fn hex(&mut self, slot: Slot<Hex>, help: &'static str);

    fn number(&mut self, slot: Slot<i64>, of: Measure);

    /// An Amount that may be `all`.
    fn quota(&mut self, slot: Slot<Quota>, of: Measure);

    /// It stays a name, since an earlier order may make the unit.
    fn unit(&mut self, slot: Slot<Name>, help: &'static str);

    fn detail<D: Detail>(&mut self, slot: Slot<D>, help: &'static str, offers: Offers);
}

/// The field that a cell fills, and what a blank cell means.
pub enum Slot<'a, T> {
    Needed(&'a mut T),
    Or(&'a mut T, T),
    Maybe(&'a mut Option<T>),
}

impl<T> Slot<'_, T> {
    pub(super) fn value(&self) -> Option<&T> {
        match self {
            Self::Needed(field) | Self::Or(field, _) => Some(field),
            Self::Maybe(field) => field.as_ref(),
        }
    }
}

/// An Amount that may be `all`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quota {
    #[default]
    All,
    Number(i64),
}

impl Quota {
    /// The amount asked for, where "all" means `all`.
    pub fn or_all(self, all: i64) -> i64 {
        match self {
            Self::All => all,
            Self::Number(number) => number,
        }
    }

    pub fn at_most(self, most: i64) -> i64 {
        self.or_all(most).min(most)
    }
}

/// What an Amount counts.
#[derive(Clone, Copy)]
pub struct Measure {
    pub name: &'static str,
    /// The words that may follow the number, so that "70 subsistence" can't be taken for 70 lots.
    pub spellings: &'static [&'static str],
    /// The fewest that the order takes, for its help.
    pub least: Option<fn(&Settings) -> i64>,
}

impl Measure {
    pub const FAMILIES: Self = Self::new("families", &["families", "family"]);
    pub const MEN: Self = Self::new("men", &["men", "man"]);
    pub const GOLD: Self = Self::new("gold", &["gp", "gold"]);

    pub const fn new(name: &'static str, spellings: &'static [&'static str]) -> Self {
        Self { name, spellings, least: None }
    }

    pub const fn at_least(self, least: fn(&Settings) -> i64) -> Self {
        Self { least: Some(least), ..self }
    }
}

/// The list for a Detail's dropdown. It can hold no secret, since it is given none.
pub type Offers = fn(&KnownWorld) -> Vec<String>;

pub fn texts(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// What can be typed under Detail.
pub trait Detail: Sized {
    /// `typed` is not blank.
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault>;

    /// What `read` would understand as this.
    fn spell(&self, state: &State, rules: &Rules) -> String;

    /// Adds the hexes and realms that it names.
    fn mention(&self, _: &mut Mentions) {}
}

/// Understands a word in a Detail just as a cell that held only that word would be understood.
pub trait Lexicon {
    fn rules(&self) -> &Rules;
    /// One that is on the map, by its number or its name.
    fn hex(&self, typed: &str) -> Result<Hex, Fault>;

    fn name(&self, typed: &str) -> Result<Name, Fault>;

    /// `what` is for the message: "a stance".
    fn word<W: Word>(&self, typed: &str, what: &'static str) -> Result<W, Fault>;

    fn listed<I: Registered>(&self, typed: &str) -> Result<I, Fault>;
    /// By its own name or its player's.
    fn realm(&self, typed: &str) -> Result<RealmId, Fault>;
    /// Anyone who can be written to, as they spell their name.
    fn addressee(&self, typed: &str) -> Result<Name, Fault>;
    /// One that the giver has in Stores, or could have.
    fn item(&self, typed: &str) -> Result<Name, Fault>;
    fn count(&self, typed: &str) -> Result<i64, Fault>;
}

/// A wrong guess at a feature or an event is the game's business, and no fault.
impl Detail for Name {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        lexicon.name(typed)
    }

    fn spell(&self, _: &State, _: &Rules) -> String {
        self.to_string()
    }
}

impl Detail for Hex {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        lexicon.hex(typed)
    }

    fn spell(&self, state: &State, _: &Rules) -> String {
        state.grid.label(*self)
    }

    fn mention(&self, mentions: &mut Mentions) {
        mentions.hexes.push(*self);
    }
}

impl Detail for RealmId {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        lexicon.realm(typed)
    }

    fn spell(&self, state: &State, _: &Rules) -> String {
        state.realms[*self].name.to_string()
    }

    fn mention(&self, mentions: &mut Mentions) {
        mentions.realms.push(*self);
    }
}

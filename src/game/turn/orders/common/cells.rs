//! The four cells that say what an order is about (Hex, Amount, Unit and Detail), and the types that they hold.

use crate::base::{Fault, Hex, Name, RealmId, Stock, Word, words};
use crate::game::knowledge::{KnownWorld, Mentions};
use crate::game::rules::{Rules, Settings};
use crate::game::state::{Registered, State};

words! {
    OrderCell { Hex = "Hex", Amount = "Amount", Unit = "Unit", Detail = "Detail" }
}

/// A visitor to which an order declares its cells. Each `help` is a few words that follow the cell's name on the form.
pub trait OrderCells {
    fn hex(&mut self, slot: Slot<Hex>, help: &'static str);

    fn number(&mut self, slot: Slot<i64>, measure: Measure);

    /// Declares an Amount cell that may hold "all" as well as a number.
    fn quota(&mut self, slot: Slot<Quota>, measure: Measure);

    /// Declares the Unit cell. The unit is kept as a name, since an earlier order in the month may create it.
    fn unit(&mut self, slot: Slot<Name>, help: &'static str);

    fn detail<D: Detail>(&mut self, slot: Slot<D>, help: &'static str, dropdown: Dropdown);
}

/// The field that a cell fills. A blank is a fault if `Needed`, the given value if `Or`, and `None` if `Maybe`.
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

/// The value of an Amount cell that may hold "all" as well as a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quota {
    #[default]
    All,
    Number(i64),
}

impl Quota {
    /// Returns the amount that is asked for, which is `all` if the cell said "all".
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

/// The thing that an order's Amount counts, such as families or gold.
#[derive(Clone, Copy)]
pub struct Measure {
    pub name: &'static str,
    /// The words that may follow the number, so that "70 subsistence" can't be taken for 70 lots.
    pub spellings: &'static [&'static str],
    /// Gives the smallest Amount that the order takes, which the order's help mentions.
    pub least: Option<fn(&Settings) -> i64>,
}

impl Measure {
    pub const FAMILIES: Self = Self::new("families", &["families", "family"]);
    pub const MEN: Self = Self::new("men", &["men", "man"]);
    pub const GOLD: Self = Self::new("gold", &["gp", "gold", "g"]);

    pub const fn new(name: &'static str, spellings: &'static [&'static str]) -> Self {
        Self { name, spellings, least: None }
    }

    pub const fn at_least(self, least: fn(&Settings) -> i64) -> Self {
        Self { least: Some(least), ..self }
    }
}

/// A function that lists a Detail's dropdown. The list can hold no secret, since it is made from a `KnownWorld`.
pub type Dropdown = fn(&KnownWorld) -> Vec<String>;

pub fn to_strings(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// A value that can be typed under Detail.
pub trait Detail: Sized {
    /// Parses the text of a Detail cell, which is never blank.
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault>;

    /// Returns the text that `read` would parse as this value.
    fn spell(&self, state: &State, rules: &Rules) -> String;

    /// Adds the hexes and realms that this value names to the mentions.
    fn mention(&self, _: &mut Mentions) {}
}

/// Parses a word inside a Detail just as a cell that held only that word would be parsed.
pub trait Lexicon {
    fn rules(&self) -> &Rules;
    /// Finds a hex on the map by its number or its name.
    fn hex(&self, typed: &str) -> Result<Hex, Fault>;

    fn name(&self, typed: &str) -> Result<Name, Fault>;

    /// Parses one of a fixed list of words. `what` names the list in a fault's message, like "a stance".
    fn word<W: Word>(&self, typed: &str, what: &'static str) -> Result<W, Fault>;

    fn listed<I: Registered>(&self, typed: &str) -> Result<I, Fault>;
    /// Finds a realm by its own name or by its player's.
    fn realm(&self, typed: &str) -> Result<RealmId, Fault>;
    /// Finds someone who can be written to, and returns the name in its proper spelling.
    fn addressee(&self, typed: &str) -> Result<Name, Fault>;
    /// Finds an item that the order's giver has in Stores, or could have.
    fn item(&self, typed: &str) -> Result<Name, Fault>;
    fn count(&self, typed: &str) -> Result<i64, Fault>;

    /// Finds the stock that an everyday word means, such as "food". It is asked only once no item has the name.
    fn everyday_stock(&self, _typed: &str) -> Option<Stock> {
        None
    }
}

/// Any name is read without a fault. If it names no feature or event, the order is refused when it is carried out.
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

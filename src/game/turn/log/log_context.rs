//! Whom an entry concerns, and the names that its sentence is made of.

use super::rolls::Rolled;
use crate::base::{Hex, Name, Owner, RealmId, RowId};
use crate::game::rules::Rules;
use crate::game::state::State;

/// Whom and where an entry concerns, and the order or purchase behind it.
#[derive(Clone, Copy, Debug, Default)]
pub struct At {
    pub owner: Option<Owner>,
    pub hex: Option<Hex>,
    pub source: RowId,
}

impl At {
    pub fn for_owner(owner: impl Into<Owner>) -> Self {
        Self { owner: Some(owner.into()), ..Self::default() }
    }

    pub fn in_hex(self, hex: Hex) -> Self {
        Self { hex: Some(hex), ..self }
    }

    pub fn from(self, source: RowId) -> Self {
        Self { source, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listener {
    Referee,
    PlayerOf(Owner),
}

/// Puts names to the ids in an entry.
#[derive(Clone, Copy)]
pub struct LogContext<'a> {
    pub state: &'a State,
    pub rules: &'a Rules,
    pub at: At,
    pub listener: Listener,
    pub roll: Option<&'a Rolled>,
    /// The hexes that each realm has lost this month, whose names it still knows. Sorted.
    pub(super) lost: &'a [(RealmId, Hex)],
    /// The month is only being rehearsed.
    pub(super) foresees: bool,
}

impl<'a> LogContext<'a> {
    pub fn new(state: &'a State, rules: &'a Rules) -> Self {
        Self {
            state,
            rules,
            at: At::default(),
            listener: Listener::Referee,
            roll: None,
            lost: &[],
            foresees: false,
        }
    }

    pub fn foreseeing(state: &'a State, rules: &'a Rules) -> Self {
        Self { foresees: true, ..Self::new(state, rules) }
    }

    pub fn having_lost(self, lost: &'a [(RealmId, Hex)]) -> Self {
        Self { lost, ..self }
    }

    pub fn about(self, at: At) -> Self {
        Self { at, ..self }
    }

    pub fn who(&self) -> &str {
        self.at.owner.map_or("", |owner| self.state.name_of(owner).as_str())
    }

    pub fn has(&self) -> &'static str {
        if self.foresees { "will have" } else { "has" }
    }

    pub fn realm(&self, realm: RealmId) -> &Name {
        &self.state.realms[realm].name
    }

    /// "Saltmouth (0304)" for the realm's own hex. Of any other it may not know the name.
    pub fn hex(&self, hex: Hex) -> String {
        let reader = match self.listener {
            Listener::Referee => self.at.owner,
            Listener::PlayerOf(owner) => Some(owner),
        };
        let is_own = matches!(reader, Some(Owner::Realm(realm))
            if self.state.owner_of(hex) == Some(realm) || self.lost.binary_search(&(realm, hex)).is_ok());
        if is_own { self.place(hex) } else { format!("hex {}", self.state.grid.label(hex)) }
    }

    /// The same with any name, for a hex that the reader has fought over.
    pub fn place(&self, hex: Hex) -> String {
        let label = self.state.grid.label(hex);
        match self.state.map.get(hex).filter(|land| !land.name.is_empty()) {
            Some(land) => format!("{} ({label})", land.name),
            None => format!("hex {label}"),
        }
    }

    /// The entry's own hex, with any name.
    pub fn this_place(&self) -> String {
        self.at.hex.map(|hex| self.place(hex)).unwrap_or_default()
    }

    /// The entry's hex, or else its realm.
    pub fn here(&self) -> String {
        self.at.hex.map_or_else(|| self.who().to_owned(), |hex| self.hex(hex))
    }

    /// The same, to begin a sentence.
    pub fn here_first(&self) -> String {
        let here = self.here();
        here.strip_prefix("hex ").map_or_else(|| here.clone(), |label| format!("Hex {label}"))
    }

    /// "14 on d20", for the entry's own roll.
    pub fn rolled(&self) -> String {
        self.roll.map(Rolled::shown).unwrap_or_default()
    }

    /// That roll's target, with its sum.
    pub fn target(&self) -> String {
        self.roll.map(|roll| roll.target.tell(self.rules)).unwrap_or_default()
    }
}

//! Says whom a Log entry concerns, and supplies the names that its sentence is made of.

use std::cell::Cell;
use std::fmt;

use super::rolls::Rolled;
use crate::base::{Hex, Name, Owner, RealmId, RowId};
use crate::game::rules::Rules;
use crate::game::state::State;

/// The realm or corporation and the hex that a Log entry concerns, and the row of the order or purchase behind it.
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

/// All that is needed to word a Log entry: the names behind its ids, its roll, and who will read it.
#[derive(Clone, Copy)]
pub struct LogContext<'a> {
    pub state: &'a State,
    pub rules: &'a Rules,
    pub at: At,
    pub listener: Listener,
    pub roll: Option<&'a Rolled>,
    /// The hexes that realms have lost this month, in sorted order. A realm still knows the names of those it lost.
    pub(super) lost: &'a [(RealmId, Hex)],
    /// Each realm that an owner has named only by its player's name, with that name, which stands in for the realm's.
    pub(super) strangers: &'a [(Owner, RealmId, Name)],
    /// Whether the month is only being rehearsed, so that sentences speak of the future.
    pub(super) foresees: bool,
    /// A flag to raise if the sentence names the entry's owner, for a caller that would otherwise add the name.
    pub(super) names_owner: Option<&'a Cell<bool>>,
}

/// An owner's name, which notes whether it has been put into a sentence.
#[derive(Clone, Copy)]
pub struct OwnerInText<'a> {
    name: &'a str,
    is_used: Option<&'a Cell<bool>>,
}

impl fmt::Display for OwnerInText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.is_used.inspect(|is_used| is_used.set(true));
        f.write_str(self.name)
    }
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
            strangers: &[],
            foresees: false,
            names_owner: None,
        }
    }

    pub fn foreseeing(state: &'a State, rules: &'a Rules) -> Self {
        Self { foresees: true, ..Self::new(state, rules) }
    }

    pub fn having_lost(self, lost: &'a [(RealmId, Hex)]) -> Self {
        Self { lost, ..self }
    }

    pub fn with_strangers(self, strangers: &'a [(Owner, RealmId, Name)]) -> Self {
        Self { strangers, ..self }
    }

    /// Returns the context for a remark about `at`, which sets `names_owner` if the remark names the owner.
    pub fn for_remark(self, at: At, names_owner: &'a Cell<bool>) -> Self {
        Self { at, names_owner: Some(names_owner), ..self }
    }

    /// Names the realm or corporation that the entry is about.
    pub fn who(&self) -> OwnerInText<'a> {
        let name = self.at.owner.map_or("", |owner| self.state.name_of(owner).as_str());
        OwnerInText { name, is_used: self.names_owner }
    }

    pub fn has(&self) -> &'static str {
        if self.foresees { "will have" } else { "has" }
    }

    /// Names a realm, or its player if that is all that the entry's owner knows it by.
    pub fn realm(&self, realm: RealmId) -> &Name {
        let is_for_owner = match self.listener {
            Listener::Referee => true,
            Listener::PlayerOf(reader) => self.at.owner == Some(reader),
        };
        match self.strangers.iter().find(|it| is_for_owner && self.at.owner == Some(it.0) && it.1 == realm) {
            Some((.., player)) => player,
            None => &self.state.realms[realm].name,
        }
    }

    /// Returns whether the reader may be told a hex's name, because the hex is or has just been theirs.
    fn is_readers(&self, hex: Hex) -> bool {
        let reader = match self.listener {
            Listener::Referee => self.at.owner,
            Listener::PlayerOf(owner) => Some(owner),
        };
        matches!(reader, Some(Owner::Realm(realm))
            if self.state.owner_of(hex) == Some(realm) || self.lost.binary_search(&(realm, hex)).is_ok())
    }

    /// Names a hex for the reader: "Saltmouth (0304)" if it is theirs, or else "hex 0304", as its name may be secret.
    pub fn hex(&self, hex: Hex) -> String {
        if self.is_readers(hex) { self.place(hex) } else { format!("hex {}", self.state.grid.label(hex)) }
    }

    /// Names a hex as "Saltmouth (0304)" whoever owns it. Use this for a hex that the reader has fought over.
    pub fn place(&self, hex: Hex) -> String {
        let label = self.state.grid.label(hex);
        match self.state.map.get(hex).filter(|land| !land.name.is_empty()) {
            Some(land) => format!("{} ({label})", land.name),
            None => format!("hex {label}"),
        }
    }

    /// Names the entry's own hex as [`Self::place`] does, or returns an empty string if the entry has no hex.
    pub fn this_place(&self) -> String {
        self.at.hex.map(|hex| self.place(hex)).unwrap_or_default()
    }

    /// Names the entry's hex for the reader, or the entry's realm if it has no hex.
    pub fn here(&self) -> String {
        self.at.hex.map_or_else(|| self.who().to_string(), |hex| self.hex(hex))
    }

    /// Returns [`Self::here`] for the start of a sentence, with "hex" capitalised.
    pub fn here_first(&self) -> String {
        let has_name =
            |hex| self.is_readers(hex) && self.state.map.get(hex).is_some_and(|land| !land.name.is_empty());
        match self.at.hex {
            Some(hex) if !has_name(hex) => format!("Hex {}", self.state.grid.label(hex)),
            _ => self.here(),
        }
    }

    /// Describes the entry's roll, as in "14 on d20".
    pub fn rolled(&self) -> String {
        self.roll.map(Rolled::shown).unwrap_or_default()
    }

    /// Describes the target of the entry's roll, with the working behind it.
    pub fn target(&self) -> String {
        self.roll.map(|roll| roll.target.tell(self.rules)).unwrap_or_default()
    }
}

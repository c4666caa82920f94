//! Spells the hexes and names in an order's line, so that the line reads back as the same order.

use super::cells::Quota;
use crate::base::{Hex, Name, RealmId};
use crate::game::knowledge::KnownWorld;
use crate::game::state::{Parcel, Ware};

pub struct LineSpeller<'a> {
    pub known: &'a KnownWorld,
}

/// Returns whether a name has only letters, spaces and marks that never part a line.
fn is_plain(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphabetic() || " '’".contains(c))
}

/// Puts a text in quotation marks, which are curled if the text has straight ones of its own.
pub fn in_quotes(text: impl std::fmt::Display) -> String {
    let text = text.to_string();
    if text.contains('"') { format!("“{text}”") } else { format!("\"{text}\"") }
}

/// Returns `before` and the text together, or an empty string if there is no text.
pub fn optional(before: &str, text: Option<impl std::fmt::Display>) -> String {
    text.map(|text| format!("{before}{text}")).unwrap_or_default()
}

impl LineSpeller<'_> {
    /// Spells a hex as its number, with its name in front if it is the player's own and has one.
    pub fn hex(&self, hex: Hex) -> String {
        let label = self.known.state.grid.label(hex);
        match self.known.state.map.get(hex).filter(|land| is_plain(&land.name)) {
            Some(land) => format!("{} ({label})", land.name),
            None if label.starts_with('0') => label,
            None => format!("hex {label}"),
        }
    }

    /// Spells a name that the player's world has, such as a building's.
    pub fn name(&self, name: &Name) -> String {
        if is_plain(name.as_str()) { name.to_string() } else { in_quotes(name) }
    }

    /// Spells a unit's name, in quotation marks if the player has no such unit yet.
    pub fn unit(&self, name: &Name) -> String {
        let exists =
            self.known.realms.iter().any(|&realm| self.known.state.realms[realm].unit(name).is_some());
        if exists { self.name(name) } else { in_quotes(name) }
    }

    /// Spells all of a unit as its name, and a part of it as in "20 men of Home Guard".
    pub fn men_of(&self, men: Quota, unit: &Name) -> String {
        match men {
            Quota::All => self.unit(unit),
            Quota::Number(men) => format!("{men} men of {}", self.unit(unit)),
        }
    }

    pub fn realm(&self, realm: RealmId) -> String {
        self.name(&self.known.state.realms[realm].name)
    }

    pub fn voyage(&self, name: &Name) -> String {
        let exists = self.known.state.voyages.iter().any(|voyage| voyage.name == *name);
        if exists { self.name(name) } else { in_quotes(name) }
    }

    pub fn ware(&self, ware: &Ware) -> String {
        match ware {
            Ware::Item(item) if self.known.rules.listed(item).is_some() => self.name(item),
            Ware::Item(item) => in_quotes(item),
            Ware::Stock(_) => ware.word(),
        }
    }

    pub fn parcel(&self, parcel: &Parcel) -> String {
        match parcel {
            Parcel::Nothing => "nothing".into(),
            Parcel::Wares(amount, ware) => format!("{amount} {}", self.ware(ware)),
            Parcel::Hex(hex) => self.hex(*hex),
        }
    }
}

impl std::fmt::Display for Quota {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::All => f.write_str("all"),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}

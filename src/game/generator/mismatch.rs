//! Words the ways in which the command line can disagree with the realms on the referee's own map.

use crate::base::Name;

/// The way in which what is asked for a player disagrees with the referee's own map.
#[derive(Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// The realm that is asked for is not on the map, but is very like one that is.
    Misspelt {
        typed: Name,
        meant: Name,
    },
    Taken {
        realm: Name,
        holder: Name,
    },
    /// The map gives the player this realm, and a new one is asked for as well.
    Seated(Name),
    /// A capital is asked for that is outside this realm, or is not the one that the map gives it.
    Capital(Name),
}

impl Mismatch {
    /// Returns the cause and the cure. `player` is the one for whom something was asked.
    pub fn in_words(&self, player: &Name) -> (String, String) {
        match self {
            Self::Misspelt { typed, meant } => (
                format!("{player}'s realm, {typed}, is not on the map, but {meant} is"),
                format!("give --realm \"{meant}\"; or, for a new realm, a name that is less like it"),
            ),
            Self::Taken { realm, holder } => (
                format!("{player} can't have {realm}, which is {holder}'s"),
                format!("give {player} another --realm, or change the Player of {realm} on the map"),
            ),
            Self::Seated(realm) => (
                format!("the map gives {player} the realm {realm}, and --realm names a new one"),
                format!("give --realm \"{realm}\", or take {player} out of the map's Player column"),
            ),
            Self::Capital(realm) => (
                format!("{player}'s --at is not a hex of {realm}, or the map marks another as its capital"),
                "give --at \"\" for this player, and mark the capital in the map's Capital column".into(),
            ),
        }
    }
}

//! The plain values that the public API gives out.

use crate::formats::{Output, name_of};

/// A realm as the referee sees it at the start of a month.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RealmInfo {
    /// The realm's name.
    pub name: String,
    /// The name of the realm's player, if it has one.
    pub player: Option<String>,
    /// The Gold in its treasury.
    pub gold: i64,
    /// The Subsistence in its store.
    pub subsistence: i64,
    /// The Resource in its store.
    pub resource: i64,
    /// The families in all its hexes.
    pub families: i64,
    /// The numbers of the hexes that it owns, such as `0304`.
    pub hexes: Vec<String>,
}

/// A hex as the referee sees it, whether or not any player has been there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HexInfo {
    /// The hex's number, such as `0304`.
    pub number: String,
    /// The hex's name, which is empty if it has none.
    pub name: String,
    /// The name of its terrain.
    pub terrain: String,
    /// The name of the realm that owns it, if any does.
    pub owner: Option<String>,
    /// The families that live in it.
    pub families: i64,
}

/// A row of the Log, which explains the month that was last resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogLine {
    /// The phase of the month, such as `Production`.
    pub phase: &'static str,
    /// The realm or corporation that the row is about. No other's player may see the row.
    pub realm: Option<String>,
    /// The number of the hex that the row is about.
    pub hex: Option<String>,
    /// What happened, in a sentence.
    pub text: String,
    /// Whether the row is for the referee alone.
    pub is_secret: bool,
}

/// A file that has been made in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedFile {
    /// The name that the `hexreeve` command would give the file.
    pub name: String,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

impl NamedFile {
    pub(super) fn new(Output { path, bytes }: Output) -> Self {
        Self { name: name_of(path), bytes }
    }
}

/// Everything that goes to one player in one month. It is made only of what that player knows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerPacket {
    /// The player's name.
    pub player: String,
    /// The player's report as plain text.
    pub report: String,
    /// The map of the player's land and its borders, as a PNG picture, if they have a realm.
    pub map: Option<Vec<u8>>,
    /// The player's workbook, which has the form for their orders.
    pub workbook: NamedFile,
    /// A mail to the player that has all of the above, as an `.eml` file.
    pub draft: NamedFile,
    /// The report as an `.html` file, with the map inside it.
    pub page: NamedFile,
    /// The report as a `.txt` file, whose first line gives the subject to send it under.
    pub text: NamedFile,
    /// The player's own book of the game, as an `.html` file, once the game is over.
    pub book: Option<NamedFile>,
}

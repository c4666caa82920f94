//! Decides who reads each letter (L1).

use super::letter::{EVERYONE, Letter, LetterStatus, REFEREE};
use super::world::State;
use crate::base::{Name, Owner};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readership<'a> {
    /// The referee reads the letter. The referee also reads for each realm and corporation that has no player.
    Referee,
    Everyone,
    Player(&'a Name),
    /// Nobody has the addressee's name, so the letter is left with the referee.
    Unknown,
}

impl State {
    pub fn player_of(&self, owner: Owner) -> Option<&Name> {
        match owner {
            Owner::Realm(realm) => self.realms[realm].player.as_ref(),
            Owner::Corporation(corporation) => self.corporations[corporation].player.as_ref(),
        }
    }

    /// Returns every realm, and then every corporation.
    pub fn owners(&self) -> impl Iterator<Item = Owner> + use<> {
        self.realms.ids().map(Owner::Realm).chain(self.corporations.ids().map(Owner::Corporation))
    }

    /// Returns who reads a letter addressed to `name`. If a name has two meanings, the one with fewer readers wins.
    pub fn readership(&self, name: &Name) -> Readership<'_> {
        if name.key().is_empty() || name.is(REFEREE) {
            return Readership::Referee;
        }
        if let Some(owner) = self.owners().find(|&owner| self.name_of(owner) == name) {
            return self.player_of(owner).map_or(Readership::Referee, Readership::Player);
        }
        match self.owners().filter_map(|owner| self.player_of(owner)).find(|&player| player == name) {
            Some(player) => Readership::Player(player),
            None if name.is(EVERYONE) => Readership::Everyone,
            None => Readership::Unknown,
        }
    }

    /// Returns the letters in the player's report this month, each with whether it is addressed to everyone.
    pub fn letters_to<'a>(&'a self, player: &'a Name) -> impl Iterator<Item = (&'a Letter, bool)> {
        let delivered = self.letters.iter().filter(|letter| letter.status == LetterStatus::Delivered);
        delivered.filter_map(move |letter| match self.readership(&letter.to) {
            Readership::Everyone => Some((letter, true)),
            Readership::Player(reader) if reader == player => Some((letter, false)),
            _ => None,
        })
    }

    /// Returns the player's own letters whose Reply is in this month's report.
    pub fn answers_to<'a>(&'a self, player: &'a Name) -> impl Iterator<Item = &'a Letter> {
        self.letters.iter().filter(move |letter| {
            letter.status == LetterStatus::Answered
                && !letter.reply.is_empty()
                && self.readership(&letter.from) == Readership::Player(player)
        })
    }
}

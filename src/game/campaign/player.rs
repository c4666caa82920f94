//! Gathers the players and their email addresses from the realms and corporations, and counts their silent months.

use std::collections::BTreeMap;

use crate::base::{
    Code, CorporationId, Fault, MOST, Name, Owner, RealmId, RowId, Text, Word, file_slug, suggest,
};
use crate::game::rules::Settings;
use crate::game::state::{
    Letter, LetterStatus, Readership, State, Steward, Stewardship, Voyage, VoyageStatus,
};
use crate::game::turn::{OrderKind, Submission};

#[derive(Clone, Debug, Default)]
pub struct Player {
    pub name: Name,
    pub realms: Vec<RealmId>,
    pub corporations: Vec<CorporationId>,
}

impl Player {
    /// Returns every player, sorted by name. Each holds at least one realm or corporation.
    pub fn all(state: &State) -> Vec<Self> {
        let mut players: BTreeMap<&Name, Self> = BTreeMap::new();
        for owner in state.owners() {
            let Some(name) = state.player_of(owner) else { continue };
            let player =
                players.entry(name).or_insert_with(|| Self { name: name.clone(), ..Self::default() });
            match owner {
                Owner::Realm(realm) => player.realms.push(realm),
                Owner::Corporation(corporation) => player.corporations.push(corporation),
            }
        }
        players.into_values().collect()
    }

    /// Finds the player who has a name. The fault suggests the nearest, or lists them all.
    pub fn called(name: &Name, state: &State) -> Result<Self, Fault> {
        let mut all = Self::all(state);
        if let Some(place) = all.iter().position(|player| player.name == *name) {
            return Ok(all.swap_remove(place));
        }
        let names: Vec<&str> = all.iter().map(|player| player.name.as_str()).collect();
        let cure =
            suggest(name.as_str(), &names, "use a name from the Player column of Realms or Corporations");
        Err(Fault::about_value(Code::UnknownName, name, "is not a player", cure))
    }

    /// Finds the player whose files would have the same names as those of a player called `name`.
    pub fn namesake_of(name: &str, state: &State) -> Option<Self> {
        Self::all(state).into_iter().find(|player| file_slug(player.name.as_str()) == file_slug(name))
    }

    pub fn holdings(&self) -> impl Iterator<Item = Owner> {
        self.realms.iter().map(|&id| id.into()).chain(self.corporations.iter().map(|&id| id.into()))
    }

    pub fn open_orders(&self) -> Vec<OrderKind> {
        let is_open =
            |kind: &OrderKind| !kind.is_referees() && self.holdings().any(|held| kind.can_be_for(held));
        OrderKind::ALL.iter().copied().filter(is_open).collect()
    }

    /// Returns whether the player has land, troops in the field, a ship in port or an offer to answer. A player who has
    /// none of those is neither asked for a form nor waited for.
    pub fn has_something_to_decide(&self, state: &State) -> bool {
        let is_in_port =
            |voyage: &Voyage| self.holds(voyage.corporation) && voyage.status == VoyageStatus::InPort;
        self.realms.iter().any(|&realm| !state.realms[realm].hexes.is_empty())
            || self.realms.iter().flat_map(|&realm| &state.realms[realm].units).any(|unit| unit.hex.is_some())
            || state.voyages.iter().any(is_in_port)
            || state.offers.iter().any(|offer| offer.is_shown && self.holds(offer.to))
    }

    /// Returns the steward who will act for the player if the player sends nothing this month while others do (S2).
    pub fn stand_in(&self, state: &State, settings: &Settings) -> Option<Steward> {
        self.holdings().find_map(|held| {
            let now = state.stewardship(held);
            Stewardship { silent_months: now.silent_months + 1, ..now }.stand_in(settings)
        })
    }

    pub fn holds(&self, owner: impl Into<Owner>) -> bool {
        let owner = owner.into();
        self.holdings().any(|held| held == owner)
    }

    /// Returns the row and the Email cell of each of the player's realms and corporations.
    pub fn rows<'a>(&self, state: &'a State) -> impl Iterator<Item = (RowId, &'a Text)> {
        self.holdings().map(|owner| match owner {
            Owner::Realm(id) => (state.realms[id].row, &state.realms[id].email),
            Owner::Corporation(id) => (state.corporations[id].row, &state.corporations[id].email),
        })
    }

    /// Returns the addresses in the player's first Email cell that is filled.
    pub fn addresses(&self, state: &State) -> Vec<String> {
        self.email(state).map(|(_, typed)| addresses(typed)).unwrap_or_default()
    }

    /// Returns the player's first Email cell that is filled, with its row.
    pub fn email<'a>(&self, state: &'a State) -> Option<(RowId, &'a Text)> {
        self.rows(state).find(|(_, email)| !email.is_empty())
    }
}

/// Returns the addresses in an Email cell, which may be bare or in the form `Ada <ada@example.org>`. No address that is
/// returned has a character with a special meaning in a mail header.
///
/// A cell with a broken address gives none, since the part that is left may be a stranger's.
pub fn addresses(typed: &str) -> Vec<String> {
    let is_plain = |part: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || ".!#$%&'*+-/=?^_`{|}~".contains(c))
    };
    let is_address =
        |word: &&str| word.split_once('@').is_some_and(|(name, host)| is_plain(name) && is_plain(host));
    let has_whole_host = |address: &&str| {
        let host = address.rsplit('@').next().unwrap_or_default();
        host == "localhost" || host.contains('.') && !host.split('.').any(str::is_empty)
    };
    let mut found = Vec::new();
    for run in typed.split([' ', '<', '>']) {
        let words = run.split([',', ';']).filter(|word| !word.is_empty());
        let (listed, others): (Vec<&str>, Vec<&str>) =
            words.map(|word| word.trim_start_matches("mailto:")).partition(is_address);
        // A comma typed for a full stop cuts an address in two, which leaves a piece that is not an address.
        let is_cut = !listed.is_empty() && !others.is_empty();
        if is_cut || !listed.iter().all(has_whole_host) {
            return Vec::new();
        }
        found.extend(listed.into_iter().map(String::from));
    }
    found
}

/// Updates each player's silent months (S2). A month counts only if someone's return was read and this player had
/// something to decide. A return, any other mail, a letter or an order typed by the referee resets the count.
pub(super) fn count_silent_months(state: &mut State, submission: &Submission, settings: &Settings) {
    for player in Player::all(state) {
        let is_theirs = |letter: &Letter| {
            letter.status == LetterStatus::New
                && state.readership(&letter.from) == Readership::Player(&player.name)
        };
        let mut orders = player.holdings().flat_map(|held| submission.orders_of(held));
        let mut ships =
            state.voyages.iter().filter(|voyage| player.holds(voyage.corporation) && voyage.will_sail());
        let has_written = submission.returned.contains(&player.name)
            || submission.have_written.contains(&player.name)
            || state.letters.iter().any(is_theirs)
            || orders.any(|order| {
                (!order.form.repeats || order.form.is_skipped) && !order.form.kind.is_referees()
            })
            || ships.any(|voyage| voyage.purchases.iter().any(|line| !line.repeats));
        let was_asked = !submission.returned.is_empty() && player.has_something_to_decide(state);
        let is_counted = was_asked && settings.months_before_steward.is_some();
        for held in player.holdings() {
            let months = &mut state.stewardship_mut(held).silent_months;
            *months = if has_written { 0 } else { (*months + i64::from(is_counted)).min(MOST) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_email_cell_gives_its_addresses_and_nothing_else() {
        assert_eq!(
            addresses("Ada Byron <ada@example.org>; mailto:a.b+c@d.org"),
            ["ada@example.org", "a.b+c@d.org"]
        );
        for typed in ["", "ada at example.org", "@example.org", "a@b@c", "ada@example.org\r\nBcc:bo"] {
            assert!(addresses(typed).is_empty(), "{typed}");
        }
    }

    #[test]
    fn a_comma_parts_two_addresses_and_never_shortens_one() {
        for typed in [
            "ada@example.org,bo@example.org",
            "ada@example.org; bo@example.org;",
            "Byron, Ada <ada@example.org>,Bo <bo@example.org>",
            "ada@example.org or bo@example.org (at work)",
        ] {
            assert_eq!(addresses(typed), ["ada@example.org", "bo@example.org"], "{typed}");
        }
        for typed in [
            "ada@example,org",
            "ada@example, org",
            "ada@example. org",
            "ada@example..org",
            "ada@mail.example;org",
            "ada,byron@example.org",
            "bo@example.org, ada@example,org",
        ] {
            assert!(addresses(typed).is_empty(), "{typed}");
        }
    }
}

//! Suggests a few orders and purchases to a player (S5), from a Builder's judgement and the same briefing that it has.

mod adviser;
mod cargo;
mod gains;
mod larder;
mod suggestion;

use super::almanac::Almanac;
use super::briefing::{self, Briefing};
use super::council::Council;
use super::taste::Taste;
use crate::base::{CorporationId, RealmId};
use crate::game::rules::Rules;
use crate::game::state::{Diplomacy, State, Steward};
use crate::game::turn::{Accounts, Submission};
pub use suggestion::{Proposal, Suggestion};

/// The most suggestions that one report makes.
pub const MOST_SUGGESTIONS: usize = 5;

/// Suggests what the player of `realms` and `corporations` could add to `given`, their own orders. Each realm comes
/// with its accounts from the player's outlook. Any or all of the suggestions can be paid for, in any order.
pub fn suggestions(
    (state, rules): (&State, &Rules),
    given: &Submission,
    realms: &[(RealmId, &Accounts)],
    corporations: &[CorporationId],
) -> Vec<Suggestion> {
    let almanac = Almanac::new(rules);
    let taste = Taste::for_steward(Steward::Builder);
    let mut realms = realms.to_vec();
    realms.retain(|&(realm, _)| !state.realms[realm].hexes.is_empty());
    let ships = corporations.iter().flat_map(|&buyer| {
        briefing::fleet(buyer, state, rules).into_iter().map(move |ship| (ship, &state.corporations[buyer]))
    });
    let ships: Vec<_> = ships.filter(|(ship, _)| ship.awaits_a_list).collect();
    let most_purchases = if realms.is_empty() { MOST_SUGGESTIONS } else { ships.len().min(2) };
    let mut purchases = Vec::new();
    for (place, (ship, buyer)) in ships.iter().enumerate() {
        let lots = (most_purchases - purchases.len()).div_ceil(ships.len() - place);
        purchases.extend(cargo::for_ship(ship, buyer, lots, &almanac, taste));
    }

    let diplomacy = Diplomacy::new(state, &rules.settings);
    let mut suggestions = Vec::new();
    for (place, &(realm, ahead)) in realms.iter().enumerate() {
        let room = (MOST_SUGGESTIONS - purchases.len() - suggestions.len()).div_ceil(realms.len() - place);
        let orders = given.orders_of(realm.into());
        let briefing = Briefing::new(realm, (state, rules), &diplomacy, &almanac, taste);
        let briefing = Briefing { stocks: ahead.to_spend, ..briefing };
        let council = Council::new(&briefing, &almanac, taste, orders.iter().map(|it| &it.action).collect());
        suggestions.extend(adviser::advise(realm, council, orders, ahead, room));
    }
    suggestions.extend(purchases);
    suggestions
}

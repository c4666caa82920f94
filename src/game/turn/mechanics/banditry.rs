//! Works out how much of the Defence that a realm needs is missing, and what bandits take as a result (T4).

use super::power;
use crate::base::{Exact, Percent, RealmId, Stock};
use crate::game::state::Reason;
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, WildNews};

/// The Defence that a realm has at home, compared with the Defence that its families need.
pub struct HomeDefence {
    pub troops: Exact,
    pub buildings: Exact,
    pub families: i64,
    pub needed: i64,
    pub missing: Percent,
}

impl HomeDefence {
    pub fn new(turn: &Turn, realm: RealmId) -> Self {
        let families: i64 = turn.state.controlled(realm).map(|land| land.families.get()).sum();
        let needed = (Exact::from(families) * turn.rules.settings.defence_needed).ceil();
        let (troops, buildings) = power::home_defence(turn, realm);
        let lacking = (Exact::from(needed) - troops - buildings).at_least_zero();
        let missing = Percent::whole((lacking * 100 / needed).floor());
        Self { troops, buildings, families, needed, missing }
    }
}

/// Takes the bandits' share of each realm's tax. This runs after upkeep, when it is known which troops and buildings
/// are paid, and before growth, so that the month's new families need no guarding yet.
pub fn steal_tax(turn: &mut Turn) {
    let share = turn.rules.settings.lost_to_bandits;
    if share <= Percent::NONE {
        return;
    }
    for realm in turn.state.realms.ids() {
        let missing = HomeDefence::new(turn, realm).missing;
        let tax = turn.accounts[realm].tax;
        let due = (Exact::from(tax) * missing * share).floor();
        let lost = -turn.post(realm, None, Stock::Gold, -due, Reason::Bandits);
        turn.accounts[realm].lost_to_bandits = lost;
        if lost > 0 {
            turn.tell(At::for_owner(realm), WildNews::Bandits { missing, tax, due, lost });
        }
    }
}

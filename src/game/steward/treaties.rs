//! How a steward makes peace, asks for terms, and joins others against a conqueror.

use super::briefing::Neighbour;
use super::council::Council;
use crate::base::RealmId;
use crate::game::state::Wish;
use crate::game::turn::Action;
use crate::game::turn::orders::declare::{Declare, Wished};

impl Council<'_> {
    pub(super) fn declare(&mut self, wish: Wish, realm: RealmId) {
        if !self.has(|action| matches!(action, Action::Declare(it) if it.wish.1 == realm.into())) {
            self.order(Declare { wish: Wished(wish, realm.into()) });
        }
    }

    /// Gives up the realm's own wars once it has no blow to strike. When it is losing another's, it asks for terms.
    pub(super) fn negotiate(&mut self, has_struck: bool) {
        for enemy in self.known.neighbours.iter().filter(|it| it.standing == Wish::War && !has_struck) {
            // A steward waits a little for its chance, and a Caretaker keeps up its player's war while it can.
            let fights_on =
                !self.is_hard_pressed && (!self.taste.is_enterprising || self.known.whim("peace", 2) != 0);
            if enemy.our_wish == Wish::War && !fights_on {
                self.declare(Wish::Peace, enemy.realm);
            }
            let is_losing =
                enemy.their_wish == Wish::War && self.is_hard_pressed && self.known.hexes_lost > 0;
            if is_losing && enemy.has_a_player && !self.known.has_a_player && self.known.whim("terms", 3) == 0
            {
                self.asks_terms_of.push(enemy.realm);
            }
        }
    }

    /// Offers an alliance to a realm that a leader is attacking, takes such offers when attacked, and ends an alliance
    /// once the danger is past. A steward who stands in for a player leaves all that to them.
    pub(super) fn choose_allies(&mut self) {
        if self.known.has_a_player || !self.taste.is_enterprising {
            return;
        }
        let is_attacked =
            self.known.neighbours.iter().any(|it| it.their_wish == Wish::War && it.our_wish != Wish::War);
        let is_wanted = |it: &Neighbour| it.is_a_victim || is_attacked && it.their_wish == Wish::Alliance;
        for other in self.known.neighbours.iter().filter(|it| !it.is_hostile()) {
            match (other.our_wish, is_wanted(other)) {
                (Wish::Peace, true) => self.declare(Wish::Alliance, other.realm),
                (Wish::Alliance, false) if !is_attacked && self.known.whim("alliance", 12) == 0 => {
                    self.declare(Wish::Peace, other.realm)
                }
                _ => {}
            }
        }
    }
}

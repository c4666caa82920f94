//! Shares families out among a realm's hexes (N2 to N4).

use crate::base::{Hex, RealmId, Stock};
use crate::game::state::Reason;
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, GrowthNews};

/// Shares out `total` one at a time, as cards are dealt, skipping each share that has reached its limit.
fn share_out(total: i64, limits: &[i64]) -> Vec<i64> {
    let dealt_in = |rounds: i64| limits.iter().map(|&limit| limit.min(rounds)).sum::<i64>();
    // A binary search finds the most whole rounds that the total covers. It covers at least an even share for all.
    let mut rounds = total / limits.len().max(1) as i64;
    let mut too_many = if dealt_in(rounds + 1) > total { rounds + 1 } else { total + 1 };
    while too_many - rounds > 1 {
        let middle = rounds.midpoint(too_many);
        if dealt_in(middle) <= total { rounds = middle } else { too_many = middle }
    }
    let mut odd = total - dealt_in(rounds);
    let share = |&limit: &i64| {
        let extra = i64::from(odd > 0 && limit > rounds);
        odd -= extra;
        limit.min(rounds) + extra
    };
    limits.iter().map(share).collect()
}

impl Turn<'_> {
    /// Adds families to a hex as far as it has room, and returns the number that were added.
    pub fn settle_in(&mut self, realm: RealmId, hex: Hex, families: i64, reason: &Reason) -> i64 {
        let room = self.state.map[hex].room(&self.rules.settings);
        self.post(realm, Some(hex), Stock::Families, families.min(room), reason.clone())
    }

    /// Shares families out among `hexes` in the order given, or takes them away if `families` is negative.
    /// Returns each hex that changed, with the number that it gained or lost.
    pub fn share_among(
        &mut self,
        realm: RealmId,
        hexes: &[Hex],
        families: i64,
        reason: &Reason,
    ) -> Vec<(Hex, i64)> {
        let limit = |&hex: &Hex| {
            let land = &self.state.map[hex];
            if families > 0 { land.room(&self.rules.settings) } else { land.families.get() }
        };
        let shares = share_out(families.abs(), &hexes.iter().map(limit).collect::<Vec<_>>());
        let dealt = hexes.iter().zip(shares).filter(|&(_, share)| share > 0);
        let moved = dealt.map(|(&hex, share)| {
            let change = share * families.signum();
            (hex, self.post(realm, Some(hex), Stock::Families, change, reason.clone()).abs())
        });
        moved.collect()
    }

    /// Spreads new families over the inhabited hexes, emptiest first, and into empty hexes once those are full (N3).
    pub fn settle_anywhere(&mut self, realm: RealmId, at: At, families: i64, reason: &Reason) {
        if families == 0 {
            return;
        }
        let mut hexes = self.state.controlled_hexes(realm);
        hexes.sort_by_cached_key(|&hex| self.state.map[hex].families.get());
        let empty = hexes.partition_point(|&hex| self.state.map[hex].families.get() == 0);
        let (empty, inhabited) = hexes.split_at(empty);
        self.settle_by_preference(realm, at, families, [inhabited, empty], reason, GrowthNews::Spread);
    }

    /// Settles families in each group of hexes before the next, and turns away any who are left over (N4).
    pub fn settle_by_preference<'h>(
        &mut self,
        realm: RealmId,
        at: At,
        mut families: i64,
        groups: impl IntoIterator<Item = &'h [Hex]>,
        reason: &Reason,
        news: fn(Vec<(Hex, i64)>) -> GrowthNews,
    ) {
        let mut settled = Vec::new();
        for hexes in groups {
            if families == 0 {
                break;
            }
            let shares = self.share_among(realm, hexes, families, reason);
            families -= shares.iter().map(|&(_, share)| share).sum::<i64>();
            settled.extend(shares);
        }
        if !settled.is_empty() {
            self.tell(at, news(settled));
        }
        if families > 0 {
            self.tell(at, GrowthNews::TurnedAway(families));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::share_out;

    #[test]
    fn n3_dealing_goes_one_at_a_time_and_skips_the_full() {
        assert_eq!(share_out(7, &[9, 9, 9]), [3, 2, 2]);
        assert_eq!(share_out(8, &[1, 9, 0, 9]), [1, 4, 0, 3]);
        assert_eq!(share_out(50, &[2, 3]), [2, 3]);
        assert_eq!(
            share_out(1_000_000_000_001, &[i64::MAX / 4, 0, i64::MAX / 4]),
            [500_000_000_001, 0, 500_000_000_000]
        );
    }
}

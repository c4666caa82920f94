//! How a steward chooses how many riders and how many guards to raise against the enemy that it has seen.

use super::almanac::best;
use super::council::Council;
use crate::base::{MOST, Stock, TroopTypeId};
use crate::game::turn::mechanics::estimates::{Power, share};

/// The shares of its gold that a steward tries spending on riders. The rest goes on guards.
const SPLITS: [f64; 6] = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0];

/// The months of wages that count in the price of a man who is raised for a war.
const MONTHS_PAID: f64 = 2.0;

/// The recruits for a war, as riders, guards, and Infantry who make up the numbers, with what they cost.
#[derive(Clone, Copy)]
pub struct Muster {
    pub recruits: [(TroopTypeId, i64); 3],
    /// Their price and their wages for [`MONTHS_PAID`].
    pub gold: f64,
}

/// A fight that a steward wants to win.
#[derive(Clone, Copy)]
pub struct Fight {
    /// The power that the realm has for it already.
    pub own: Power,
    pub foe: Power,
    /// The men that are still needed, whatever their power, in order to hold the hex.
    pub men_lacking: f64,
}

impl Council<'_> {
    fn price_of_a_man(&self, kind: TroopTypeId) -> f64 {
        let wages = self.almanac.rules.troop_types[kind].upkeep.to_f64();
        self.almanac.troop_prices[kind].gold.to_f64() + MONTHS_PAID * wages + 0.01
    }

    /// Returns the gold that the realm can spend on a muster, counting what its tax will add to the wages.
    pub(super) fn war_chest(&self) -> f64 {
        let in_hand = self.spare_gold() as f64;
        in_hand + (MONTHS_PAID * (0.9 * self.tax - self.upkeep)).clamp(0.0, 0.9 * in_hand)
    }

    pub(super) fn muster_for(&self, gold: f64, split: f64) -> Muster {
        let recruits = [
            (self.almanac.riders, split),
            (self.almanac.guards, 1.0 - split),
            (self.almanac.rules.infantry, 0.0),
        ];
        let men = |kind, part: f64| (gold * part / self.price_of_a_man(kind)).clamp(0.0, MOST as f64) as i64;
        Muster { recruits: recruits.map(|(kind, part)| (kind, men(kind, part))), gold }
    }

    pub(super) fn power_of(&self, muster: Muster) -> Power {
        muster.recruits.iter().map(|&(kind, men)| self.one_recruit(kind) * men as f64).sum()
    }

    /// Returns the cheapest muster of at most `most_gold` that wins the fight on a poor roll, if any does.
    pub(super) fn muster_to_win(&self, fight: Fight, most_gold: f64) -> Option<Muster> {
        let luck = 3.0 * share(self.settings.fortune_per_point);
        let muster_for = |gold: f64, split: f64| {
            let mut muster = self.muster_for(gold, split);
            let men: i64 = muster.recruits.iter().map(|&(_, men)| men).sum();
            let (kind, foot) = &mut muster.recruits[2];
            *foot = (fight.men_lacking - men as f64).clamp(0.0, MOST as f64).ceil() as i64;
            muster.gold += *foot as f64 * self.price_of_a_man(*kind);
            muster
        };
        let wins = |muster: Muster| {
            let own = fight.own + self.power_of(muster);
            Power { attack: own.attack * (1.0 - luck), ..own }.beats(fight.foe, self.settings)
        };
        let cheapest = |split: f64| {
            let mut gold = [0.0, most_gold];
            for _ in 0..10 {
                let middle = gold[0].midpoint(gold[1]);
                gold[usize::from(wins(muster_for(middle, split)))] = middle;
            }
            muster_for(gold[1], split)
        };
        let least = muster_for(0.0, 0.0);
        let winning = SPLITS.into_iter().filter(|&split| wins(muster_for(most_gold, split)));
        let muster =
            if wins(least) { Some(least) } else { best(winning.map(cheapest), |muster| -muster.gold) };
        muster.filter(|muster| muster.gold <= most_gold.max(0.0))
    }

    /// Returns whether the realm has what it takes to recruit the whole muster now.
    pub(super) fn can_muster(&self, muster: Muster) -> bool {
        let price = |stock: Stock| {
            muster
                .recruits
                .iter()
                .map(|&(kind, men)| self.almanac.troop_prices[kind][stock].to_f64() * men as f64)
                .sum::<f64>()
        };
        let is_needless = muster.recruits.iter().all(|&(_, men)| men == 0);
        is_needless
            || price(Stock::Gold) <= self.spare_gold() as f64
                && price(Stock::Resource) <= self.spare_resource() as f64
                && self.may_recruit()
    }
}

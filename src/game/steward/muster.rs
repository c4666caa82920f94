//! How a steward holds its own land in war: the gold that it keeps, the men that it raises, and where they stand.

use super::almanac::best;
use super::briefing::{Company, Estate, Neighbour};
use super::council::Council;
use crate::base::{Hex, MOST, TroopTypeId};
use crate::game::state::Wish;
use crate::game::turn::orders::march::{Course, March};

/// The share of its tax that a realm at war spends on wages.
pub const WAR_WAGES: f64 = 0.5;

impl Council<'_> {
    /// Puts by the price of a muster if the realm has a border, since troops are paid for before the month's tax comes.
    pub(super) fn keep_a_reserve(&mut self) {
        const MONTHS_OF_TAX: f64 = 1.5;
        let is_a_danger =
            |it: &Neighbour| it.standing != Wish::Alliance && self.borders_on(it.realm).next().is_some();
        if self.known.safe_for <= 3 && self.known.neighbours.iter().any(is_a_danger) {
            self.put_by = self.put_by.max((MONTHS_OF_TAX * self.tax).min(MOST as f64) as i64);
        }
    }

    /// Returns how many more men of a type to raise for a war. A declaration alone mustn't ruin the realm, so only once
    /// it has lost land or sees the enemy does the steward raise all that it can pay for three months.
    fn men_to_raise(&self, kind: TroopTypeId) -> i64 {
        const MONTHS: f64 = 3.0;
        let is_attacker =
            |realm| self.known.neighbours.iter().any(|it| it.realm == realm && it.their_wish == Wish::War);
        let has_lost_land =
            self.known.outlands.iter().any(|land| land.was_its_own && land.owner.is_some_and(is_attacker));
        if self.is_invaded() || has_lost_land {
            let gold =
                MONTHS * (0.9 * self.tax - self.upkeep) + (self.purse.gold as f64).min(MONTHS * self.tax);
            let each = self.almanac.troop_prices[kind].gold.to_f64() + MONTHS * self.wages_of(kind);
            return (gold / each).clamp(0.0, MOST as f64) as i64;
        }
        let buildings = self.estates().flat_map(|estate| estate.buildings);
        let kept = buildings.map(|it| self.almanac.rules.building_types[it.kind].upkeep as f64);
        let wages = self.upkeep - kept.sum::<f64>();
        let gold = (WAR_WAGES * self.tax - wages).min(0.9 * self.tax - self.upkeep);
        (gold / self.wages_of(kind)).clamp(0.0, MOST as f64) as i64
    }

    /// Gathers the men in the hex that covers most endangered families, since troops also fight in adjacent hexes (W8).
    pub(super) fn defend(&mut self) {
        let grid = self.known.grid;
        let is_enemy = |it: &&Neighbour| {
            it.their_wish == Wish::War || it.standing == Wish::War && !self.taste.is_warlike
        };
        let enemies = self.known.neighbours.iter().filter(is_enemy);
        let border: Vec<Hex> =
            enemies.flat_map(|enemy| self.borders_on(enemy.realm)).map(|land| land.hex).collect();
        let danger = |estate: &Estate| {
            let is_exposed = border.iter().any(|&hex| grid.distance(hex, estate.hex) == 1);
            estate.families as f64
                * (f64::from(u8::from(is_exposed)) + self.opposition(estate.hex)[0].min(1.0))
        };
        let dangers: Vec<(Hex, f64)> = self.estates().map(|estate| (estate.hex, danger(estate))).collect();
        let covered = |post: Hex| {
            let near = dangers.iter().filter(|(hex, _)| grid.distance(*hex, post) <= 1);
            near.map(|(_, danger)| danger).sum::<f64>()
        };
        let post = best(dangers.iter().map(|&(hex, _)| hex), |&hex| covered(hex));
        let Some(post) = post.filter(|&hex| covered(hex) > 0.0) else { return };
        if self.may_recruit() {
            self.recruit(self.almanac.guards, self.men_to_raise(self.almanac.guards), post);
        }
        // A unit that marches is no longer dug in, so it stays where it is if that is nearly as good a post.
        for place in self.free_to_march().collect::<Vec<_>>() {
            let Company { hex, is_at_home, .. } = self.known.companies[place];
            if is_at_home && covered(hex) < 0.7 * covered(post) && self.has_a_way(hex, post) {
                self.march(place, post);
            }
        }
    }

    /// Returns whether a unit can go between two hexes through the realm's own land, where no neutral can bar it.
    fn has_a_way(&self, from: Hex, to: Hex) -> bool {
        let mut reached = vec![from];
        let mut next = 0;
        while let Some(&hex) = reached.get(next) {
            let own = self.known.estates.iter().map(|estate| estate.hex);
            let beside = own.filter(|&it| self.known.grid.distance(hex, it) == 1);
            reached.extend(beside.filter(|it| !reached.contains(it)).collect::<Vec<_>>());
            next += 1;
        }
        reached.contains(&to)
    }

    fn march(&mut self, place: usize, hex: Hex) {
        let company = &self.known.companies[place];
        self.new_defence += if company.is_at_home { self.idle[place] as f64 * company.defence } else { 0.0 };
        self.idle[place] = 0;
        self.order(March { unit: company.unit.name.clone(), hex, men: None, course: Course::default() });
    }

    /// Marches the units that are abroad with nothing to do to the realm's nearest hex.
    pub(super) fn come_home(&mut self) {
        for place in self.free_to_march().collect::<Vec<_>>() {
            let Company { hex, is_at_home, .. } = self.known.companies[place];
            let nearness = |estate: &&Estate| -self.known.grid.distance(estate.hex, hex) as f64;
            if !is_at_home && let Some(estate) = best(&self.known.estates, nearness) {
                self.march(place, estate.hex);
            }
        }
    }
}

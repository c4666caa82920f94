//! How a steward wages war: when to begin one, where to strike, and when to make peace.

use super::almanac::{best, share};
use super::briefing::{Company, Estate, Neighbour, Outland};
use super::council::Council;
use super::muster::WAR_WAGES;
use crate::base::{Hex, MOST, RealmId, TroopTypeId};
use crate::game::state::Wish;
use crate::game::turn::orders::common::Payer;
use crate::game::turn::orders::declare::{Declare, Wished};
use crate::game::turn::orders::march::{Course, March};
use crate::game::turn::{Action, Aim};

/// How many times its estimate of the enemy's Defence a steward brings, since the enemy will spend its reserve too.
const CAUTION: f64 = 2.0;

/// The most lost hexes that a peaceful steward tries to win back in one month.
const MOST_RETAKEN: usize = 3;

impl<'a> Council<'a> {
    /// Returns whether the realm is invaded, or is or soon will be at war with a near realm. A far enemy doesn't count.
    pub(super) fn is_at_war(&self) -> bool {
        let is_near =
            |enemy: &Neighbour| self.known.outlands.iter().any(|land| land.owner == Some(enemy.realm));
        self.is_invaded() || self.known.neighbours.iter().any(|it| it.is_hostile() && is_near(it))
    }

    /// Returns whether an enemy's troops are in view.
    pub(super) fn is_invaded(&self) -> bool {
        !self.known.forces.is_empty()
    }

    pub(super) fn wage_war(&mut self) {
        if !self.settings.war {
            return;
        }
        if self.known.neighbours.iter().any(Neighbour::is_hostile) {
            let columns = self.strike();
            self.negotiate(columns);
            self.defend();
        } else if self.taste.is_warlike {
            self.pick_a_quarrel();
        }
        self.come_home();
    }

    fn declare(&mut self, wish: Wish, realm: RealmId) {
        if !self.has(|action| matches!(action, Action::Declare(it) if it.wish.1 == realm.into())) {
            self.order(Declare { wish: Wished(wish, realm.into()) });
        }
    }

    /// Returns whether any hex will stay Unstable for longer than `Months to calm`, as one that was lately conquered or
    /// retaken does (M7). A Warlord takes no other hex until that has passed.
    fn has_a_fresh_conquest(&self) -> bool {
        self.known.estates.iter().any(|estate| estate.unstable_for > self.settings.months_to_calm)
    }

    pub(super) fn borders_on(&self, realm: RealmId) -> impl Iterator<Item = &'a Outland> + use<'a> {
        self.known.outlands.iter().filter(move |land| land.distance == 1 && land.owner == Some(realm))
    }

    pub(super) fn wages_of(&self, kind: TroopTypeId) -> f64 {
        self.almanac.rules.troop_types[kind].upkeep.to_f64() + 0.01
    }

    /// Lists the indexes of the companies that are free to march.
    pub(super) fn free_to_march(&self) -> impl Iterator<Item = usize> {
        (0..self.idle.len()).filter(|&place| {
            let unit = self.known.companies[place].unit;
            self.idle[place] > 0 && self.idle[place] == unit.men && !unit.duty.is_levy()
        })
    }

    /// Returns the Attack and Defence of the enemy troops that are seen in and beside a hex.
    pub(super) fn opposition(&self, hex: Hex) -> [f64; 2] {
        let near = self.known.forces.iter().filter(|force| self.known.grid.distance(force.hex, hex) <= 1);
        near.fold([0.0; 2], |[attack, defence], force| [attack + force.attack, defence + force.defence])
    }

    /// Estimates the men needed to hold a conquered hex, supposing that it has far more families than the realm's own do.
    fn men_to_occupy(&self) -> f64 {
        let families =
            (2.5 * self.families / self.estates().count() as f64).min(self.settings.families_per_hex as f64);
        families * share(self.settings.men_to_hold)
    }

    /// Estimates the Attack that taking a hex needs. Neither walls nor troops behind the border can be seen, so the
    /// steward supposes that the enemy has what its own realm would have.
    fn attack_needed(&self, [their_attack, their_defence]: [f64; 2]) -> f64 {
        let walls_of = |estate: &Estate| estate.buildings.iter().map(|it| self.wall(it)).sum();
        let walls = self.estates().map(walls_of).fold(0.0, f64::max);
        let guards = &self.almanac.rules.troop_types[self.almanac.guards];
        let unseen = WAR_WAGES * self.tax / self.wages_of(self.almanac.guards) * guards.defence.to_f64();
        CAUTION * self.known.power_factors[1] * (walls + unseen.max(their_defence)) + 0.8 * their_attack
    }

    /// Returns how many riders are needed to have both this much Attack and this many men.
    pub(super) fn riders_needed(&self, attack: f64, men: f64) -> f64 {
        let each =
            self.almanac.rules.troop_types[self.almanac.riders].attack.to_f64() * self.known.power_factors[0];
        men.max(attack / (each + 0.01)).clamp(0.0, MOST as f64).ceil()
    }

    /// Returns the gold and the Resource that it takes to recruit so many riders and pay them for a month.
    fn price_of_riders(&self, men: f64) -> [f64; 2] {
        let riders = &self.almanac.rules.troop_types[self.almanac.riders];
        let price = self.almanac.troop_prices[self.almanac.riders];
        [men * (price.gold + riders.upkeep).to_f64(), men * price.resource.to_f64()]
    }

    pub(super) fn can_raise_riders(&self, men: f64) -> bool {
        let [gold, resource] = self.price_of_riders(men);
        gold <= self.spare_gold() as f64 && resource <= self.purse.resource as f64 && self.may_recruit()
    }

    /// Picks a neighbour to attack, saves gold for the war, and declares it once enough is saved.
    fn pick_a_quarrel(&mut self) {
        let is_prey = |it: &&Neighbour| {
            it.standing == Wish::Peace && it.safe_for == 0 && self.borders_on(it.realm).next().is_some()
        };
        // One hex that the realm has lost counts for as much as ten hexes of shared border.
        let appeal = |land: &Outland| if land.was_its_own { 10.0 } else { 1.0 };
        let prey = best(self.known.neighbours.iter().filter(is_prey), |it| {
            self.borders_on(it.realm).map(appeal).sum()
        });
        let [gold, resource] =
            self.price_of_riders(self.riders_needed(self.attack_needed([0.0; 2]), self.men_to_occupy()));
        // Claiming land comes before war, as long as a claim costs not much more than the army would.
        let is_claimable = |it: &Outland| it.distance == 1 && it.owner.is_none() && it.survey.is_some();
        let can_claim = (self.hexes_held() as i64) < self.settings.hexes_per_realm
            && (self.claim_price() as f64) < 1.5 * gold
            && self.known.outlands.iter().any(is_claimable);
        let is_ready =
            self.known.safe_for == 0 && !self.has_a_fresh_conquest() && !can_claim && gold <= 8.0 * self.tax;
        let Some(prey) = prey else { return };
        if !is_ready || resource > self.purse.resource as f64 {
            return;
        }
        if gold <= self.spare_gold() as f64 && self.known.whim("war", 3) == 0 {
            self.declare(Wish::War, prey.realm);
        }
        self.put_by += gold as i64;
    }

    /// Declares peace when the realm is outmatched or has nothing to gain. `columns` counts this month's attacks. A
    /// peaceful steward answers war with war, or the enemy could take what it liked and then end the matter.
    fn negotiate(&mut self, columns: usize) {
        let strength = |company: &Company| company.unit.men as f64 * (company.attack + company.defence);
        let ours: f64 = self.known.companies.iter().map(strength).sum();
        let is_losing = self.known.forces.iter().map(|it| it.attack + it.defence).sum::<f64>() > ours;
        // A steward sometimes tires of a war, so that no war between stewards lasts for ever.
        let is_weary = self.known.whim("peace", 4) == 0;
        for enemy in self.known.neighbours.iter().filter(|it| it.standing == Wish::War) {
            let is_pressed = enemy.their_wish == Wish::War && self.borders_on(enemy.realm).next().is_some();
            let is_wronged = self.borders_on(enemy.realm).any(|land| land.was_its_own);
            let fights_on = if self.taste.is_warlike {
                is_wronged && !is_losing && !is_weary
            } else if self.taste.is_enterprising {
                columns > 0 || (is_pressed || is_wronged) && !is_losing && !is_weary
            } else {
                !is_losing
            };
            let can_answer =
                self.taste.is_enterprising && !self.taste.is_warlike && is_pressed && !enemy.has_allies;
            match enemy.our_wish {
                Wish::War if !fights_on => self.declare(Wish::Peace, enemy.realm),
                Wish::Peace if fights_on && can_answer => self.declare(Wish::War, enemy.realm),
                _ => {}
            }
        }
    }

    /// Sends a column against each of the enemy's least guarded hexes while the men last, and returns how many it sent.
    /// A peaceful steward attacks only hexes that were once its realm's own.
    fn strike(&mut self) -> usize {
        let enemies =
            self.known.neighbours.iter().filter(|it| it.standing == Wish::War && self.taste.is_enterprising);
        let targets = enemies
            .flat_map(|enemy| self.borders_on(enemy.realm))
            .filter(|land| self.taste.is_warlike || land.was_its_own);
        let guard = |hex: Hex| {
            self.opposition(hex).iter().sum::<f64>() + self.known.whim(&self.known.grid.label(hex), 50) as f64
        };
        let mut targets: Vec<(f64, Hex)> = targets.map(|land| (guard(land.hex), land.hex)).collect();
        targets.sort_by(|a, b| a.0.total_cmp(&b.0));
        let wanted =
            if self.taste.is_warlike { usize::from(!self.has_a_fresh_conquest()) } else { MOST_RETAKEN };
        targets.into_iter().take(wanted).take_while(|&(_, hex)| self.send_a_column(hex)).count()
    }

    /// Sends free troops and new riders to conquer a hex. If they are too few, sends nobody and returns false.
    fn send_a_column(&mut self, hex: Hex) -> bool {
        let companies = &self.known.companies;
        let host: Vec<usize> = self
            .free_to_march()
            .filter(|&place| companies[place].attack >= companies[place].defence)
            .collect();
        let sum = |each: fn(&Company) -> f64| {
            host.iter().map(|&place| self.idle[place] as f64 * each(&companies[place])).sum::<f64>()
        };
        let attack = self.attack_needed(self.opposition(hex)) - sum(|it| it.attack);
        let more = self.riders_needed(attack, self.men_to_occupy() - sum(|_| 1.0));
        // Spare gold buys up to twice the recruits that are needed, to make sure of winning.
        let [each, each_in_resource] = self.price_of_riders(1.0);
        let spare = (self.spare_gold() as f64 / (each + 0.01))
            .min(self.purse.resource as f64 / (each_in_resource + 0.01));
        let more = more.max((spare / 2.0).min(2.0 * more).floor());
        if more != 0.0 && !self.can_raise_riders(more) {
            return false;
        }
        let camp = best(self.estates(), |estate| -self.known.grid.distance(estate.hex, hex) as f64);
        let Some(camp) = camp else { return false };
        host.iter().for_each(|&place| self.idle[place] = 0);
        let recruits = self.recruit_riders(more as i64, camp.hex).map(|(unit, _)| unit);
        for unit in host.into_iter().map(|place| companies[place].unit.name.clone()).chain(recruits) {
            self.order(March { unit, hex, men: None, course: Course { aim: Aim::Conquer, via: Vec::new() } });
        }
        true
    }
}

//! How a steward wages war: when to begin one, and where to strike.

use super::almanac::best;
use super::arms::{Fight, Muster};
use super::briefing::{Estate, Neighbour, Outland};
use super::council::Council;
use crate::base::{Hex, MOST, RealmId};
use crate::game::state::Wish;
use crate::game::turn::Aim;
use crate::game::turn::mechanics::estimates::{Power, share};
use crate::game::turn::orders::common::Payer;
use crate::game::turn::orders::march::{March, MarchCourse};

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
            // An enemy who wishes war and is not yet in view may strike anywhere, so the realm is guarded first.
            let is_awaiting_a_blow =
                !self.is_invaded() && self.known.neighbours.iter().any(|it| it.their_wish == Wish::War);
            if is_awaiting_a_blow {
                self.defend();
            }
            let has_struck = self.taste.is_enterprising && self.strike();
            if !has_struck && !is_awaiting_a_blow {
                self.defend();
            }
            self.negotiate(has_struck);
        } else if self.taste.is_enterprising {
            self.pick_a_quarrel();
        }
        self.choose_allies();
        self.come_home();
    }

    pub(super) fn borders_on(&self, realm: RealmId) -> impl Iterator<Item = &'a Outland> + use<'a> {
        self.known.outlands.iter().filter(move |land| land.distance == 1 && land.owner == Some(realm))
    }

    /// Lists the indexes of the companies that are free to march.
    pub(super) fn free_to_march(&self) -> impl Iterator<Item = usize> {
        (0..self.idle.len()).filter(|&place| {
            let unit = self.known.companies[place].unit;
            self.idle[place] > 0 && self.idle[place] == unit.men && !unit.duty.is_levy()
        })
    }

    /// Returns the power of the enemy troops that are seen in and beside a hex.
    pub(super) fn opposition(&self, hex: Hex) -> Power {
        let near = self.known.forces.iter().filter(|force| self.known.grid.distance(force.hex, hex) <= 1);
        near.map(|force| force.power).sum()
    }

    /// Lists the free companies that are near enough to a hex to be sure of reaching it this month.
    fn host_for(&self, hex: Hex) -> Vec<usize> {
        self.free_to_march()
            .filter(|&place| self.known.grid.distance(self.known.companies[place].hex, hex) <= 1)
            .collect()
    }

    /// Estimates the fight for a hex. Neither walls, families nor troops behind the border can be seen, so the steward
    /// supposes that the enemy has what its own realm has, and can raise more before the blow falls.
    fn fight_for(&self, hex: Hex) -> Fight {
        let walls_of = |estate: &Estate| estate.buildings.iter().map(|it| self.wall(it)).sum();
        let walls = Power { attack: 0.0, defence: self.estates().map(walls_of).fold(0.0, f64::max) };
        let unseen = self.power_of(self.muster_for(0.5 * self.tax, 0.4));
        let ground = share(self.settings.advantage);
        let host = self.host_for(hex);
        let own: Power = host.iter().map(|&place| self.known.companies[place].power(self.idle[place])).sum();
        let men: i64 = host.iter().map(|&place| self.idle[place]).sum();
        let families = self.estates().map(|estate| estate.families).max().unwrap_or(0) as f64;
        Fight {
            own: own * (1.0 - ground),
            foe: (walls + unseen + self.opposition(hex)) * (1.0 + ground),
            // A third more go than must hold the hex, since some will fall.
            men_lacking: 1.35 * families * share(self.settings.men_to_hold) - men as f64,
        }
    }

    /// Returns the enemy hex on the border that takes the least muster, with that muster, if it costs at most `most_gold`.
    fn best_target(&self, enemy: RealmId, most_gold: f64) -> Option<(Hex, Muster)> {
        // The whim keeps an enemy from knowing where the blow will fall.
        let appeal = |land: &&Outland| {
            let whim = self.known.whim(&self.known.grid.label(land.hex), 50) as f64;
            100.0 * f64::from(u8::from(land.was_its_own)) - self.opposition(land.hex).strength() - whim
        };
        let hex = best(self.borders_on(enemy), appeal)?.hex;
        Some((hex, self.muster_to_win(self.fight_for(hex), most_gold)?))
    }

    /// Picks a neighbour to attack, saves gold for the war, and declares it once enough is saved. A Warlord does so when
    /// that is the cheaper way to grow, and any other steward only to win back its own land.
    fn pick_a_quarrel(&mut self) {
        let known = self.known;
        let is_wronged_by =
            |it: &Neighbour| known.hexes_lost > 0 && self.borders_on(it.realm).any(|land| land.was_its_own);
        let is_prey = |it: &&Neighbour| {
            let is_open = it.standing == Wish::Peace
                && it.safe_for == 0
                && !it.has_allies
                && self.borders_on(it.realm).next().is_some();
            is_open && (self.taste.is_warlike || is_wronged_by(it) && !known.has_a_player)
        };
        let appeal =
            |it: &&Neighbour| 2.0 * f64::from(u8::from(is_wronged_by(it))) + f64::from(u8::from(it.is_ahead));
        let Some(prey) = best(known.neighbours.iter().filter(is_prey), appeal) else { return };
        // A realm that has lost half its land has more need of peace than of revenge.
        if known.safe_for > 0 || known.hexes_lost >= known.estates.len() as i64 {
            return;
        }
        let most_gold = 8.0 * self.tax - known.conquest_price as f64;
        let Some((_, muster)) = self.best_target(prey.realm, most_gold.min(3.0 * self.tax)) else { return };
        let gold = known.conquest_price as f64 + muster.gold;
        // A conquered hex brings its families, so it is worth a good deal more than a claim.
        let is_claimable = |it: &Outland| it.distance == 1 && it.owner.is_none() && it.survey.is_some();
        let is_cheaper = gold < self.land_price() as f64 + 2.0 * self.tax;
        if !is_cheaper && self.has_room_for_a_hex() && known.outlands.iter().any(is_claimable) {
            return;
        }
        if gold <= self.spare_gold() as f64 + 0.5 * self.tax && known.whim("war", 2) == 0 {
            self.declare(Wish::War, prey.realm);
        }
        self.put_by = self.put_by.saturating_add(gold.min(MOST as f64) as i64);
        self.resource_put_by = (muster.gold / 7.0) as i64;
    }

    /// Sends the free troops nearby and enough recruits to conquer an enemy's hex, if the realm can pay for both them and
    /// the hex. Returns whether it did.
    fn strike(&mut self) -> bool {
        let price = self.known.conquest_price;
        let is_occupied =
            self.estates().any(|estate| self.known.forces.iter().any(|force| force.hex == estate.hex));
        if price > self.spare_gold() || is_occupied {
            return false;
        }
        self.purse.gold -= price;
        let enemies = self.known.neighbours.iter().filter(|it| it.standing == Wish::War);
        let targets =
            enemies.filter_map(|enemy| self.best_target(enemy.realm, self.war_chest().min(4.0 * self.tax)));
        let target = best(targets.filter(|&(_, muster)| self.can_muster(muster)), |(_, muster)| -muster.gold);
        let camp = |hex| best(self.estates(), |estate| -self.known.grid.distance(estate.hex, hex) as f64);
        let Some(((hex, muster), camp)) = target.and_then(|target| Some((target, camp(target.0)?))) else {
            self.purse.gold += price;
            return false;
        };
        let host = self.host_for(hex);
        let mut units = Vec::new();
        // Recruits may join a unit of the host, so they are raised before its men are spoken for.
        for (kind, men) in muster.recruits {
            units.extend(self.recruit_to_send(kind, men, camp.hex).map(|(unit, _)| unit));
        }
        for place in host {
            self.away_defence += self.known.companies[place].power(self.idle[place]).defence;
            self.idle[place] = 0;
            units.push(self.known.companies[place].unit.name.clone());
        }
        units.sort();
        units.dedup();
        for unit in units {
            self.order(March {
                unit,
                hex,
                men: None,
                course: MarchCourse { aim: Aim::Conquer, via: Vec::new() },
            });
        }
        true
    }
}

//! War: all defend and make peace, and a Warlord attacks.

use super::almanac::{best, share};
use super::briefing::{Estate, Neighbour, Outland};
use super::council::Council;
use crate::base::{Hex, MOST, Name, RealmId, TroopTypeId};
use crate::state::Wish;
use crate::turn::orders::declare::{Declare, Wished};
use crate::turn::orders::march::{Course, March};
use crate::turn::{Action, Aim};

/// Of its tax, what a realm at war spends on wages.
const WAR_WAGES: f64 = 0.5;

/// A Warlord stops to digest so many conquests, and begins again once they have calmed.
const APPETITE: usize = 2;

impl<'a> Council<'a> {
    /// Or soon will be.
    pub(super) fn is_at_war(&self) -> bool {
        self.known.neighbours.iter().any(Neighbour::is_hostile)
    }

    pub(super) fn wage_war(&mut self) {
        if !self.settings.war {
            return;
        }
        if self.is_at_war() {
            let is_done = self.make_peace();
            if !self.strike(is_done) {
                self.defend();
            }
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

    fn fresh_conquests(&self) -> usize {
        self.known.estates.iter().filter(|estate| estate.unstable_for > self.settings.months_to_calm).count()
    }

    fn borders_on(&self, realm: RealmId) -> impl Iterator<Item = &'a Outland> + use<'a> {
        self.known.outlands.iter().filter(move |land| land.distance == 1 && land.owner == Some(realm))
    }

    fn wages_of(&self, kind: TroopTypeId) -> f64 {
        self.almanac.rules.troop_types[kind].upkeep.to_f64() + 0.01
    }

    /// The men of that type that it can keep at war, besides those that it has.
    fn men_to_raise(&self, kind: TroopTypeId) -> i64 {
        let wages: f64 =
            self.known.companies.iter().map(|it| it.unit.wages(&self.almanac.rules) as f64).sum();
        let gold = (WAR_WAGES * self.tax - wages).min(0.9 * self.tax - self.upkeep);
        (gold / self.wages_of(kind)).clamp(0.0, MOST as f64) as i64
    }

    /// The places of the companies that are free to march.
    fn host(&self) -> impl Iterator<Item = usize> {
        let companies = &self.known.companies;
        (0..companies.len()).filter(|&place| {
            self.idle[place] > 0
                && self.idle[place] == companies[place].unit.men
                && !companies[place].unit.duty.is_levy()
        })
    }

    /// The Attack and Defence of its enemies' troops in and beside a hex.
    fn opposition(&self, hex: Hex) -> [f64; 2] {
        let near = self.known.forces.iter().filter(|force| self.known.grid.distance(force.hex, hex) <= 1);
        near.fold([0.0; 2], |[attack, defence], force| [attack + force.attack, defence + force.defence])
    }

    /// Enough to occupy a hex that is twice as populous as its own.
    fn men_to_occupy(&self) -> f64 {
        let families =
            (2.0 * self.families / self.estates().count() as f64).min(self.settings.families_per_hex as f64);
        families * share(self.settings.men_to_hold)
    }

    fn pick_a_quarrel(&mut self) {
        let is_prey = |it: &&Neighbour| {
            it.standing == Wish::Peace && it.safe_for == 0 && self.borders_on(it.realm).next().is_some()
        };
        let prey =
            best(self.known.neighbours.iter().filter(is_prey), |it| self.borders_on(it.realm).count() as f64);
        let (riders, men) = (
            &self.almanac.rules.troop_types[self.almanac.riders],
            self.men_to_raise(self.almanac.riders) as f64,
        );
        let is_ready = self.known.safe_for == 0 && self.fresh_conquests() == 0 && men >= self.men_to_occupy();
        if let Some(prey) = prey.filter(|_| is_ready && self.known.whim("war", 3) == 0)
            && men * riders.resource.to_f64() <= 1.5 * self.purse.resource as f64
        {
            self.declare(Wish::War, prey.realm);
            self.put_by = self.put_by.max((men * riders.gold.to_f64()).min(MOST as f64) as i64);
        }
    }

    /// It sues for peace when it is outmatched or has nothing to gain. Returns whether it has.
    fn make_peace(&mut self) -> bool {
        let strength = |place: usize| {
            self.idle[place] as f64
                * (self.known.companies[place].attack + self.known.companies[place].defence)
        };
        let riders = &self.almanac.rules.troop_types[self.almanac.riders];
        let to_come =
            self.men_to_raise(self.almanac.riders) as f64 * (riders.attack + riders.defence).to_f64();
        let is_losing = self.known.forces.iter().map(|it| it.attack + it.defence).sum::<f64>()
            > self.host().map(strength).sum::<f64>() + to_come;
        let is_sated =
            self.taste.is_warlike && (self.fresh_conquests() >= APPETITE || self.known.whim("peace", 8) == 0);
        let mut has_sued = false;
        for enemy in self.known.neighbours.iter().filter(|it| it.our_wish == Wish::War) {
            let is_out_of_reach = self.taste.is_enterprising && self.borders_on(enemy.realm).next().is_none();
            if is_losing || enemy.standing == Wish::War && (is_sated || is_out_of_reach) {
                self.declare(Wish::Peace, enemy.realm);
                has_sued = true;
            }
        }
        has_sued
    }

    /// Marches on the enemy's least guarded hex, if that looks safe. A peaceful steward wants back only what was its own.
    fn strike(&mut self, is_parting: bool) -> bool {
        let enemies =
            self.known.neighbours.iter().filter(|it| it.standing == Wish::War && self.taste.is_enterprising);
        let targets = enemies
            .flat_map(|enemy| self.borders_on(enemy.realm))
            .filter(|land| self.taste.is_warlike || land.survey.is_some());
        let luck = |hex: Hex| self.known.whim(&self.known.grid.label(hex), 50) as f64;
        let Some(target) =
            best(targets, |land| luck(land.hex) - self.opposition(land.hex).iter().sum::<f64>())
        else {
            return false;
        };
        let (kind, companies) = (self.almanac.riders, &self.known.companies);
        let riders = &self.almanac.rules.troop_types[kind];
        let host: Vec<usize> =
            self.host().filter(|&place| companies[place].attack >= companies[place].defence).collect();
        let affordable = (self.spare_gold() as f64 / (riders.gold.to_f64() + 0.01))
            .min(self.purse.resource as f64 / (riders.resource.to_f64() + 0.01));
        let may_recruit = !is_parting && !self.was_given(|action| matches!(action, Action::Disband(_)));
        let more = if may_recruit { self.men_to_raise(kind).min(affordable as i64) } else { 0 };
        let men = more as f64 + host.iter().map(|&place| self.idle[place] as f64).sum::<f64>();
        let attack = more as f64 * riders.attack.to_f64() * self.known.edges[0]
            + host.iter().map(|&place| self.idle[place] as f64 * companies[place].attack).sum::<f64>();
        let [their_attack, their_defence] = self.opposition(target.hex);
        if men < self.men_to_occupy() || attack < 1.3 * their_defence + 0.8 * their_attack {
            return false;
        }
        let camp = best(self.estates(), |estate| -self.known.grid.distance(estate.hex, target.hex) as f64);
        let at_home = self.new_defence;
        let recruits = camp.and_then(|camp| self.recruit(kind, more, camp.hex)).map(|(unit, _)| unit);
        self.new_defence = at_home;
        let mut units: Vec<Name> = host.iter().map(|&place| companies[place].unit.name.clone()).collect();
        units.extend(recruits.filter(|unit| !units.contains(unit)));
        host.into_iter().for_each(|place| self.idle[place] = 0);
        let course = Course { aim: if is_parting { Aim::Sack } else { Aim::Conquer }, via: Vec::new() };
        for unit in units {
            self.order(March { unit, hex: target.hex, course: course.clone() });
        }
        true
    }

    /// Gathers its men where they cover most of what is in danger, since they fight in the hexes beside them too (W8).
    fn defend(&mut self) {
        let grid = self.known.grid;
        let enemies =
            self.known.neighbours.iter().filter(|it| it.standing == Wish::War || it.their_wish == Wish::War);
        let border: Vec<Hex> =
            enemies.flat_map(|enemy| self.borders_on(enemy.realm)).map(|land| land.hex).collect();
        let danger = |estate: &Estate| {
            let is_exposed = border.iter().any(|&hex| grid.distance(hex, estate.hex) == 1);
            estate.families as f64
                * (f64::from(u8::from(is_exposed)) + self.opposition(estate.hex)[0].min(1.0))
        };
        let dangers: Vec<(Hex, f64)> = self.estates().map(|estate| (estate.hex, danger(estate))).collect();
        let covered = |post: Hex| {
            dangers
                .iter()
                .filter(|(hex, _)| grid.distance(*hex, post) <= 1)
                .map(|(_, danger)| danger)
                .sum::<f64>()
        };
        let Some(post) =
            best(dangers.iter().map(|&(hex, _)| hex), |&hex| covered(hex)).filter(|&hex| covered(hex) > 0.0)
        else {
            return;
        };
        if !self.was_given(|action| matches!(action, Action::Disband(_))) {
            self.recruit(self.almanac.guards, self.men_to_raise(self.almanac.guards), post);
        }
        // One that marches gives up being dug in, so it stays if it is nearly as well placed.
        for place in self.host().collect::<Vec<_>>() {
            let company = &self.known.companies[place];
            if company.is_at_home
                && covered(company.hex) < 0.7 * covered(post)
                && self.has_a_way(company.hex, post)
            {
                self.march(place, post);
            }
        }
    }

    /// Through its own land, so that no neutral can bar it.
    fn has_a_way(&self, from: Hex, to: Hex) -> bool {
        let (mut reached, mut next) = (vec![from], 0);
        while let Some(&hex) = reached.get(next) {
            let beside = self
                .known
                .estates
                .iter()
                .map(|estate| estate.hex)
                .filter(|&it| self.known.grid.distance(hex, it) == 1);
            reached.extend(beside.filter(|it| !reached.contains(it)).collect::<Vec<_>>());
            next += 1;
        }
        reached.contains(&to)
    }

    fn march(&mut self, place: usize, hex: Hex) {
        let company = &self.known.companies[place];
        self.new_defence += if company.is_at_home { self.idle[place] as f64 * company.defence } else { 0.0 };
        self.idle[place] = 0;
        self.order(March { unit: company.unit.name.clone(), hex, course: Course::default() });
    }

    /// Those who are abroad with nothing to do.
    fn come_home(&mut self) {
        for place in self.host().collect::<Vec<_>>() {
            let company = &self.known.companies[place];
            let nearest =
                best(&self.known.estates, |estate| -self.known.grid.distance(estate.hex, company.hex) as f64);
            if let Some(estate) = nearest.filter(|_| !company.is_at_home) {
                self.march(place, estate.hex);
            }
        }
    }
}

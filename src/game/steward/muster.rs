//! How a steward holds its own land in war: the gold that it keeps, the men that it raises, and where they stand.

use super::almanac::best;
use super::arms::{Fight, Muster};
use super::briefing::{Company, Estate, Neighbour, Outland};
use super::council::Council;
use crate::base::{Hex, MOST, RealmId};
use crate::game::state::Wish;
use crate::game::turn::mechanics::estimates::Power;
use crate::game::turn::orders::march::{March, MarchCourse};

impl Council<'_> {
    /// Puts by the price of a muster if the realm has a border, since troops are paid for before the month's tax comes.
    pub(super) fn keep_a_reserve(&mut self) {
        let is_a_danger =
            |it: &Neighbour| it.standing != Wish::Alliance && self.borders_on(it.realm).next().is_some();
        if self.known.safe_for <= 3 && self.known.neighbours.iter().any(is_a_danger) {
            let gold = (if self.is_at_war() { 2.0 } else { 1.0 } * self.taste.reserve * self.tax)
                .min(MOST as f64) as i64;
            self.put_by = self.put_by.max(gold);
            self.resource_put_by = gold / 4;
        }
    }

    /// Gathers the men in the hex that covers most endangered families, since troops also fight in adjacent hexes (W8),
    /// and raises enough more to beat the enemies in view. With none in view it raises only enough to stop small columns,
    /// or an enemy could ruin the realm with words.
    pub(super) fn defend(&mut self) {
        let grid = self.known.grid;
        let enemies = self.known.neighbours.iter().filter(|it| it.is_hostile());
        let enemies: Vec<RealmId> = enemies.map(|it| it.realm).collect();
        let theirs = self
            .known
            .outlands
            .iter()
            .filter(|land| land.owner.is_some_and(|owner| enemies.contains(&owner)));
        let nearest = theirs.clone().map(|land| land.distance).min();
        let border: Vec<&Outland> = theirs.filter(|land| Some(land.distance) == nearest).collect();
        let danger = |estate: &Estate| {
            let is_exposed = border.iter().any(|land| grid.distance(land.hex, estate.hex) == land.distance);
            let is_faced = self.opposition(estate.hex).strength() > 0.0;
            estate.families as f64 * (f64::from(u8::from(is_exposed)) + 3.0 * f64::from(u8::from(is_faced)))
        };
        let dangers: Vec<(Hex, f64)> = self.estates().map(|estate| (estate.hex, danger(estate))).collect();
        let covered = |post: Hex| {
            let near = dangers.iter().filter(|(hex, _)| grid.distance(*hex, post) <= 1);
            near.map(|(_, danger)| danger).sum::<f64>()
        };
        let post = best(dangers.iter().map(|&(hex, _)| hex), |&hex| covered(hex));
        let Some(post) = post.filter(|&hex| covered(hex) > 0.0) else { return };
        let mut own = Power::default();
        let mut moves = Vec::new();
        for place in self.free_to_march() {
            let company @ &Company { hex, is_at_home, .. } = &self.known.companies[place];
            // A unit that marches is no longer dug in, so it stays where it is if that is nearly as good a post.
            let stays = covered(hex) >= 0.7 * covered(post);
            if is_at_home && (stays || self.has_a_way(hex, post)) {
                own = own + company.power(self.idle[place]);
                moves.push((place, stays));
            }
        }
        let muster = if self.is_invaded() {
            self.muster_against_invaders(own)
        } else {
            self.muster_for_the_border(own)
        };
        for (kind, men) in muster.into_iter().flat_map(|muster| muster.recruits) {
            self.recruit(kind, men, post);
        }
        for (place, stays) in moves {
            self.hold_back(place);
            if !stays {
                self.march(place, post);
            }
        }
    }

    /// Returns the recruits who would beat the enemies in view. Too few would only be beaten, so a realm that can't yet
    /// win raises none, and saves all that it has.
    fn muster_against_invaders(&mut self, own: Power) -> Option<Muster> {
        let fight =
            Fight { own, foe: self.known.forces.iter().map(|force| force.power).sum(), men_lacking: 0.0 };
        let muster = self.muster_to_win(fight, self.war_chest()).filter(|&muster| self.can_muster(muster));
        self.is_hard_pressed = muster.is_none_or(|muster| muster.gold > 0.0);
        muster
    }

    /// Returns the recruits who would bring the troops up to what a month's tax can raise.
    fn muster_for_the_border(&self, own: Power) -> Option<Muster> {
        const SPLIT: f64 = 0.3;
        let gold = 1.0 * self.tax;
        let lacking = 1.0 - own.strength() / (self.power_of(self.muster_for(gold, SPLIT)).strength() + 0.01);
        (lacking > 0.2 && self.may_recruit()).then(|| self.muster_for(lacking * gold, SPLIT))
    }

    /// Keeps a company from any errand, without leaving it out of the Defence at home.
    fn hold_back(&mut self, place: usize) {
        let company = &self.known.companies[place];
        self.new_defence += if company.is_at_home { company.power(self.idle[place]).defence } else { 0.0 };
        self.idle[place] = 0;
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
        self.hold_back(place);
        let company = &self.known.companies[place];
        self.order(March { unit: company.unit.name.clone(), hex, men: None, course: MarchCourse::default() });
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

//! Settles an expedition's fight with a feature or with rebels, by one roll for each side (X4, X7).

use std::cmp::Reverse;

use super::active_expedition::ActiveExpedition;
use crate::base::{Exact, Morale, Name};
use crate::game::dice::RollName;
use crate::game::state::Sighting;
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{ExpeditionNews, FightResult, Party, RollTarget};
use crate::game::turn::mechanics::power::{self, Role};
use crate::game::turn::mechanics::wild;

impl ActiveExpedition<'_, '_> {
    pub(super) fn attack(&mut self, target: Option<Name>, mut parties: Vec<Party>) {
        parties.retain(|party| self.can_set_out(party));
        if parties.is_empty() {
            return;
        }
        // Attacking troops don't explore, but they update what the realm already knows of the hex, such as its owner.
        if self.turn.state.realms[self.realm].report(self.hex, None).is_some() {
            self.note_visit();
        }
        let land = &self.turn.state.map[self.hex];
        let strength = match &target {
            Some(name) => Exact::from(land.feature(name).map_or(0, |feature| feature.strength)),
            // An event may have ended the rebellion, or given the hex away, since the order was given.
            None if land.morale != Some(Morale::Rebellious) || land.owner != Some(self.realm) => {
                return self.turn.tell(self.at, ExpeditionNews::NobodyToFight(None));
            }
            None => power::of_rebels(land, self.turn.rules),
        };
        if let Some(name) = &target
            && !strength.is_positive()
        {
            self.note(name, Sighting::Cleared);
            return self.turn.tell(self.at, ExpeditionNews::NobodyToFight(target));
        }
        parties.sort_by(|a, b| a.unit.cmp(&b.unit));
        let support = power::of_outposts(self.turn, self.realm, self.hex);
        let result = self.fight(&mut parties, support, Role::Attacking, target.as_ref(), strength);
        match (&target, result) {
            (Some(name), FightResult::Won) => self.note(name, Sighting::Cleared),
            (Some(name), _) => self.note(name, Sighting::Located),
            (None, FightResult::Won) => {
                self.turn.set_morale(self.realm, self.hex, Morale::Unstable);
                self.turn.tell(self.at, ExpeditionNews::Retaken);
            }
            (None, _) => {}
        }
    }

    /// Rolls a fight and takes the losses from `parties` and their units. A feature that loses to an attack is cleared.
    pub(super) fn fight(
        &mut self,
        parties: &mut [Party],
        support: Exact,
        role: Role,
        foe: Option<&Name>,
        strength: Exact,
    ) -> FightResult {
        let rules = self.turn.rules;
        let realm = &self.turn.state.realms[self.realm];
        let of_party =
            |party: &Party| Some(power::of_troops(realm, realm.unit(&party.unit)?, party.men, role, rules));
        let power = parties.iter().filter_map(of_party).sum::<Exact>() + support;
        let subject = foe.map_or(self.turn.label(self.hex).into(), |name| self.subject(name));
        let [ours, theirs] =
            [(RollName::Battle, power), (RollName::EnemyBattle, strength)].map(|(name, power)| {
                let throw = Throw::new(self.at, name, subject.clone(), rules.settings.battle_dice);
                let throw = Throw { high_is_good: name == RollName::Battle, ..throw };
                power * self.turn.roll(throw.against(RollTarget::Power(power)))
            });

        let men: i64 = parties.iter().map(|party| party.men).sum();
        let (result, lost) = if !ours.is_positive() && !theirs.is_positive() {
            (FightResult::Undecided, 0)
        } else if (ours - theirs).is_positive() || (role == Role::Defending && !(theirs - ours).is_positive())
        {
            (FightResult::Won, (theirs / ours * men * rules.settings.winners_losses).floor())
        } else {
            (FightResult::Lost, (Exact::from(men) * rules.settings.losers_losses).ceil())
        };
        let losses = self.take_losses(parties, lost.min(men));
        let is_attack = role == Role::Attacking;

        self.turn.tell(self.at, ExpeditionNews::Fought { foe: foe.cloned(), is_attack, result, men, losses });
        if is_attack
            && result == FightResult::Won
            && let Some(name) = foe
        {
            wild::clear(self.turn, self.realm, self.hex, name);
            let largest = parties.iter().min_by_key(|party| Reverse(party.men));
            wild::reward(self.turn, self.realm, self.at, name, largest.map(|party| party.unit.clone()));
        }
        result
    }

    /// Shares `lost` men among the parties by size, and returns each party's loss. Odd men come from the parties with
    /// the largest remainders, and then by name (G5).
    fn take_losses(&mut self, parties: &mut [Party], lost: i64) -> Vec<Party> {
        let men = i128::from(parties.iter().map(|party| party.men).sum::<i64>().max(1));
        let share = |party: &Party| i128::from(party.men) * i128::from(lost);
        let mut losses: Vec<i64> = parties.iter().map(|party| (share(party) / men) as i64).collect();
        let mut by_remainder: Vec<usize> = (0..parties.len()).collect();
        by_remainder.sort_by_key(|&index| -(share(&parties[index]) % men));
        let odd = lost - losses.iter().sum::<i64>();
        by_remainder.into_iter().take(odd as usize).for_each(|index| losses[index] += 1);

        let take = |(party, lost): (&mut Party, i64)| {
            party.men -= lost;
            self.turn.count_levy_dead(self.realm, &party.unit, lost);
            if let Some(unit) = self.turn.state.realms[self.realm].unit_mut(&party.unit) {
                unit.men -= lost;
                unit.away -= lost;
            }
            Party { unit: party.unit.clone(), men: lost }
        };
        parties.iter_mut().zip(losses).map(take).collect()
    }
}

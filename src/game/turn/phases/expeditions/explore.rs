//! Carries out an Explore order: a party searches a hex and meets its locals (X1 to X3).

use super::active_expedition::ActiveExpedition;
use crate::base::{Exact, TroopTypeId};
use crate::game::dice::{Dice, RollName};
use crate::game::rules::{Stance, Visibility};
use crate::game::state::{Attitude, Feature, Sighting, Unit};
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{ExpeditionNews, FightResult, Meeting, Party, RollTarget};
use crate::game::turn::mechanics::power::Role;

impl ActiveExpedition<'_, '_> {
    pub(super) fn explore(&mut self, party: Party, ordered: Stance) {
        let Some(unit) = self.turn.state.realms[self.realm].unit(&party.unit).cloned() else { return };
        // If nobody comes home, the Log entries from here on are hidden from the player and nothing is learnt.
        let first_entry = self.turn.entries.len();
        let mut stance = ordered;
        if let Some(leader) = unit.temperament.map(|temperament| &self.turn.rules.temperaments[temperament])
            && let Some(turns) = leader.turns.filter(|&turns| turns != ordered)
            && self.turn.happens(self.at, RollName::Temperament, self.subject(&unit.name), leader.chance)
        {
            stance = turns;
            let temperament = leader.name.clone();
            let Unit { name: unit, leader, .. } = unit.clone();
            self.turn.tell(self.at, ExpeditionNews::Disobeys { unit, leader, temperament, ordered, stance });
        }

        let mut finds: Vec<(Feature, Sighting)> = Vec::new();
        let mut new_finds = 0;
        for feature in self.features() {
            let land = &self.turn.state.map[self.hex];
            let before = self.turn.state.sighting(self.realm, land, &feature);
            let sighting = match before {
                Some(sighting) if sighting >= Sighting::Located => Some(Sighting::Located),
                _ => self.search(&feature, unit.kind),
            };
            if sighting > before {
                new_finds += 1;
                self.tell_found(&feature, sighting == Some(Sighting::Located));
            }
            finds.extend(sighting.map(|sighting| (feature, sighting)));
        }

        let mut parties = [party];
        for (feature, sighting) in
            finds.iter_mut().filter(|(feature, seen)| *seen == Sighting::Located && feature.strength > 0)
        {
            let goes_on = self.meet(&mut parties, unit.kind, stance, feature, sighting);
            if !goes_on || parties[0].men == 0 {
                break;
            }
        }

        let [party] = parties;
        if party.men == 0 {
            self.turn.entries[first_entry..].iter_mut().for_each(|entry| entry.is_untold = true);
            return self.turn.tell(self.at, ExpeditionNews::PartyLost(party.unit));
        }
        self.note_visit();
        self.turn.agendas[self.realm].scouted.push(self.hex);
        for (feature, sighting) in finds {
            self.note(&feature.name, sighting);
        }
        self.turn.tell(self.at, ExpeditionNews::PartyHome { party, found_nothing: new_finds == 0 });
    }

    pub(super) fn tell_found(&mut self, feature: &Feature, is_located: bool) {
        let Feature { name, attitude, description, strength, .. } = feature.clone();
        let attitude = (strength > 0).then_some(attitude);
        self.turn.tell(self.at, ExpeditionNews::Found { name, is_located, attitude, description });
    }

    /// Searches for one feature. A single roll decides both whether it is found and whether it is located (X1).
    fn search(&mut self, feature: &Feature, troops: TroopTypeId) -> Option<Sighting> {
        let searching = self.turn.rules.searching(troops);
        let finds = searching.finds(feature.visibility);
        let locates = (feature.visibility == Visibility::Hidden).then_some(searching.locates_hidden);
        if finds.on_d100() == 0 {
            return None;
        }
        let throw = Throw::new(self.at, RollName::Search, self.subject(&feature.name), Dice::D100);
        let roll = self.turn.roll(throw.against(RollTarget::Search { finds, locates }));
        let is_located = locates.is_none_or(|locates| roll <= locates.on_d100());
        (roll <= finds.on_d100()).then_some(if is_located { Sighting::Located } else { Sighting::Known })
    }

    /// Plays out the party's meeting with a feature's locals, and returns whether it goes on to meet others (X3).
    fn meet(
        &mut self,
        party: &mut [Party],
        troops: TroopTypeId,
        stance: Stance,
        feature: &Feature,
        sighting: &mut Sighting,
    ) -> bool {
        let settings = &self.turn.rules.settings;
        let subject = self.subject(&feature.name);
        let escapes = self.turn.rules.searching(troops).escapes;
        let noticed = match stance {
            Stance::Passive => settings.noticed_when_passive,
            Stance::Diplomatic => settings.noticed_when_diplomatic,
            Stance::Aggressive => settings.noticed_when_aggressive,
        };
        let mut happens = |name, chance| self.turn.happens(self.at, name, subject.clone(), chance);
        let meeting = match (stance, feature.attitude) {
            _ if !happens(RollName::Noticed, noticed) => Meeting::Unseen,
            (Stance::Aggressive, Attitude::Hostile) => Meeting::Attacks,
            (Stance::Aggressive, _) => Meeting::Observes,
            (_, Attitude::Hostile) if happens(RollName::Escape, escapes) => Meeting::Escapes,
            (_, Attitude::Hostile) => Meeting::IsCaught,
            (Stance::Diplomatic, Attitude::Friendly) => Meeting::Talks,
            (Stance::Diplomatic, _) if happens(RollName::Parley, settings.parley_chance) => Meeting::Talks,
            (Stance::Diplomatic, _) => Meeting::IsRebuffed,
            (Stance::Passive, _) => Meeting::BreaksContact,
        };
        self.turn.tell(self.at, ExpeditionNews::Met { feature: feature.name.clone(), meeting });

        let mut fight =
            |role| self.fight(party, Exact::ZERO, role, Some(&feature.name), feature.strength.into());
        match meeting {
            Meeting::Attacks => return fight(Role::Attacking) != FightResult::Lost,
            Meeting::IsCaught => drop(fight(Role::Defending)),
            Meeting::Talks => *sighting = Sighting::InContact,
            _ => {}
        }
        !matches!(meeting, Meeting::Escapes | Meeting::IsCaught)
    }
}

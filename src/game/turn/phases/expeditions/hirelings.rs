//! Carries out the expeditions of surveyors and hired explorers (X5, X6).

use super::active_expedition::ActiveExpedition;
use crate::base::{Exact, Hundredths, Percent};
use crate::game::dice::{Dice, RollName};
use crate::game::rules::Yield;
use crate::game::state::{Feature, Sighting};
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{ExpeditionNews, Hireling, RollTarget};
use crate::game::turn::mechanics::wild;

impl ActiveExpedition<'_, '_> {
    /// Sends a surveyor, who reports both of the hex's values unless he runs into a threat (X5).
    pub(super) fn send_surveyor(&mut self) {
        let settings = &self.turn.rules.settings;
        for threat in self.features().into_iter().filter(Feature::is_threat) {
            let subject = self.subject(&threat.name);
            if !self.turn.happens(self.at, RollName::SurveyorTrouble, subject, settings.surveyor_trouble) {
                continue;
            }
            let subject = self.turn.label(self.hex);
            if !self.turn.happens(self.at, RollName::SurveyorEscape, subject, settings.surveyor_escape) {
                return self.turn.tell(self.at, ExpeditionNews::NeverReturns(Hireling::Surveyor));
            }
            self.note_visit();
            self.note(&threat.name, Sighting::Known);
            return self.turn.tell(self.at, ExpeditionNews::SurveyorFlees(threat.name));
        }
        let values = self.turn.land_values(self.realm, self.hex);
        self.report(Hireling::Surveyor, values);
    }

    /// Sends a hired explorer (X6). A charlatan's report is made by the same code as an honest one, so they look alike.
    pub(super) fn send_explorer(&mut self) {
        let settings = &self.turn.rules.settings;
        let subject = self.turn.label(self.hex);
        if self.turn.happens(self.at, RollName::Charlatan, subject.clone(), settings.charlatan_chance) {
            let terrain = &self.turn.rules.terrain[self.turn.state.map[self.hex].terrain];
            let rolls = [
                (Yield::Subsistence, RollName::FalseSubsistence),
                (Yield::Resource, RollName::FalseResource),
            ];
            let values = rolls.map(|(of, name)| {
                terrain.value(of, self.turn.roll(Throw::new(self.at, name, subject.clone(), Dice::D10)))
            });
            return self.report(Hireling::Explorer, values);
        }

        let threats: Vec<_> = self.features().into_iter().filter(Feature::is_threat).collect();
        let strength = threats.iter().map(|threat| Exact::from(threat.strength)).sum::<Exact>().floor();
        let chance = Percent::whole((Exact::from(strength) / settings.strength_per_danger_point).floor())
            .min(settings.worst_danger);
        let danger = RollTarget::Danger { strength, chance };
        if self.turn.happens(self.at, RollName::ExplorerLost, subject.clone(), danger) {
            return self.turn.tell(self.at, ExpeditionNews::NeverReturns(Hireling::Explorer));
        }
        let values = self.turn.land_values(self.realm, self.hex);
        self.report(Hireling::Explorer, values);
        self.locate_all();
        if let Some(weakest) = threats.into_iter().min_by_key(|threat| threat.strength)
            && self.turn.happens(self.at, RollName::ExplorerClears, subject, settings.explorer_clears)
        {
            wild::clear(self.turn, self.realm, self.hex, &weakest.name);
            self.note(&weakest.name, Sighting::Cleared);
            self.turn.tell(self.at, ExpeditionNews::ExplorerClears(weakest.name.clone()));
            wild::reward(self.turn, self.realm, self.at, &weakest.name, None);
        }
    }

    /// Gives the realm all that an honest explorer would learn of the hex, at no risk.
    pub(super) fn reveal(&mut self) {
        let values = self.turn.land_values(self.realm, self.hex);
        self.note_values(values);
        self.turn.tell(self.at, ExpeditionNews::Revealed(values));
        self.locate_all();
    }

    fn locate_all(&mut self) {
        for feature in self.features() {
            self.tell_found(&feature, true);
            self.note(&feature.name, Sighting::Located);
        }
    }

    fn note_values(&mut self, values: [Hundredths; 2]) {
        let report = self.note_visit();
        report.status = Sighting::Surveyed;
        report.values = values.map(Some);
    }

    fn report(&mut self, by: Hireling, values: [Hundredths; 2]) {
        self.note_values(values);
        self.turn.tell(self.at, ExpeditionNews::Reports { by, values });
    }
}

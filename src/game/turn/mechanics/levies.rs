//! Applies what a levy costs its home hex: morale while it stands, and families when its men die (M3, M4, T2).

use crate::base::{Exact, MOST, Name, RealmId, Stock};
use crate::game::state::{Duty, Reason, Unit};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, Grievance, MoraleNews};

/// Counts each levy that stands after the orders phase against its hex's morale for this month.
pub fn mark_grievances(turn: &mut Turn) {
    let safe_months = turn.rules.settings.safe_levy_months;
    for realm in turn.state.realms.ids() {
        let units = turn.state.realms[realm].units.iter();
        let levies: Vec<Unit> =
            units.filter(|unit| unit.duty.is_levy() && unit.all_men() > 0).cloned().collect();
        for Unit { name, home, duty, months_raised, row, .. } in levies {
            let Some(hex) = home else { continue };
            // The referee may have typed Rebellious as the hex's Morale since the levy was raised.
            if !turn.state.controls(realm, hex) {
                turn.send_levies_home(realm, hex);
                continue;
            }
            let marks = turn.mark(hex);
            marks.is_blemished = true;
            let month = months_raised + 1;
            if duty == Duty::EmergencyLevy {
                marks.grievances.push(Grievance::EmergencyLevy(name.clone()));
            } else if month > safe_months {
                marks.grievances.push(Grievance::LongLevy(name.clone(), month));
            }
            if duty == Duty::EmergencyLevy || month >= safe_months {
                let is_grievance = duty == Duty::EmergencyLevy || month > safe_months;
                let news = MoraleNews::LevyChafes { unit: name, row, month, is_grievance };
                turn.tell(At::for_owner(realm).in_hex(hex), news);
            }
        }
    }
}

impl Turn<'_> {
    /// Notes a unit's dead if the unit is a levy, so that its home hex can lose families for them later (T2).
    pub fn count_levy_dead(&mut self, realm: RealmId, unit: &Name, dead: i64) {
        if let Some(home) =
            self.state.realms[realm].unit(unit).filter(|unit| unit.duty.is_levy()).and_then(|unit| unit.home)
        {
            let fallen = self.agendas[realm].fallen_levies.entry(home).or_default();
            *fallen = (*fallen + dead).min(MOST);
        }
    }
}

/// Takes families from each hex for its levied men who died. This runs after all fighting, so that no battle's losses
/// change another battle.
pub fn lose_families(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        for (hex, dead) in std::mem::take(&mut turn.agendas[realm].fallen_levies) {
            let due = (Exact::from(dead) * turn.rules.settings.family_per_levied_man).floor();
            let lost = -turn.post(realm, Some(hex), Stock::Families, -due, Reason::FallenLevies);
            if lost > 0 {
                turn.tell(At::for_owner(realm).in_hex(hex), MoraleNews::LevyMourned { dead, lost });
            }
        }
    }
}

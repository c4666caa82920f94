//! M3, M4, T2. A levy that stands once orders are done counts against its hex all month, and its dead for good.

use crate::base::{Exact, MOST, Name, RealmId, Stock};
use crate::game::state::{Duty, Reason, Unit};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, Grievance, MoraleNews};

pub fn judge(turn: &mut Turn) {
    let safe_months = turn.rules.settings.safe_levy_months;
    for realm in turn.state.realms.ids() {
        let units = turn.state.realms[realm].units.iter();
        let levies: Vec<Unit> =
            units.filter(|unit| unit.duty.is_levy() && unit.all_men() > 0).cloned().collect();
        for Unit { name, home, duty, months_raised, row, .. } in levies {
            let Some(hex) = home else { continue };
            // The referee may have typed Rebellious over its hex's Morale.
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
                turn.tell(
                    At::for_owner(realm).in_hex(hex),
                    MoraleNews::LevyChafes { unit: name, row, month, is_grievance },
                );
            }
        }
    }
}

impl Turn<'_> {
    /// Only those of a levy are missed at home.
    pub fn count_the_dead(&mut self, realm: RealmId, unit: &Name, dead: i64) {
        if let Some(home) =
            self.state.realms[realm].unit(unit).filter(|unit| unit.duty.is_levy()).and_then(|unit| unit.home)
        {
            let fallen = self.agendas[realm].fallen_levies.entry(home).or_default();
            *fallen = (*fallen + dead).min(MOST);
        }
    }
}

/// Once all the fighting is over, so that no battle changes another.
pub fn mourn(turn: &mut Turn) {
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

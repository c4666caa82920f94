//! M3, M4, T2. A levy that stands once orders are done counts against its hex all month.

use super::log::{At, Grievance, MoraleNews};
use super::under_way::Turn;
use crate::state::{Duty, Unit};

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
                    At::of(realm).in_hex(hex),
                    MoraleNews::LevyChafes { unit: name, row, month, is_grievance },
                );
            }
        }
    }
}

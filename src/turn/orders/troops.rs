//! T. Raising and disbanding troops.

use crate::base::{Exact, Hex, MOST, Name, Stock, TroopTypeId};
use crate::state::{Duty, Quota, Unit};
use crate::turn::{Turn};
use crate::turn::log::{At, Grievance, MoraleNews, OrderNews, Refusal};
use super::{Clerk, Done};

impl Clerk<'_, '_> {
    /// T1.
    pub(super) fn recruit(&mut self, hex: Hex, name: &Name, men: i64, kind: TroopTypeId) -> Done {
        self.need_own(hex)?;
        let joined = self.turn.state.realms[self.realm].unit(name);
        if let Some(unit) = joined.filter(|unit| unit.kind != kind || unit.duty != Duty::Garrison) {
            return Err(Refusal::CannotJoin { unit: unit.name.clone(), kind });
        } else if men == 0 {
            return Err(Refusal::NoMen);
        }
        let troops = &self.turn.rules.troop_types[kind];
        let [gold, resource] = [troops.gold, troops.resource].map(|each| (Exact::of(men) * each).floor());
        self.pay(&[(Stock::Gold, gold), (Stock::Resource, resource)])?;

        let realm = &mut self.turn.state.realms[self.realm];
        match realm.unit_mut(name) {
            Some(unit) => unit.men = (unit.men + men).min(MOST),
            None => realm.enlist(Unit { name: name.clone(), kind, men, home: Some(hex), ..Unit::default() }),
        }
        self.turn.mark(hex).is_blemished = true;
        self.tell(OrderNews::Recruited { unit: name.clone(), kind, men, gold, resource });
        Ok(())
    }

    /// T2.
    pub(super) fn levy(&mut self, hex: Hex, name: &Name, men: i64) -> Done {
        self.need_own(hex)?;
        let settings = &self.turn.rules.settings;
        let was_disbanded = self.turn.mark(hex).levy_disbanded;
        let families = Exact::of(self.turn.state.map[hex].families.get());
        let realm = &mut self.turn.state.realms[self.realm];
        let standing: i64 = realm.levies_of(hex).map(|unit| unit.men).sum();
        let most = (families * settings.emergency_levy_per_family.max(settings.levy_per_family)).floor();
        if realm.unit(name).is_some() {
            return Err(Refusal::NameTaken(name.clone()));
        } else if was_disbanded {
            return Err(Refusal::JustDisbanded(hex));
        } else if men == 0 {
            return Err(Refusal::NoMen);
        } else if standing + men > most {
            return Err(Refusal::LevyTooLarge { hex, most, standing });
        }
        let is_emergency = standing + men > (families * settings.levy_per_family).floor();
        let duty = if is_emergency { Duty::EmergencyLevy } else { Duty::Levy };
        realm.enlist(Unit {
            name: name.clone(),
            kind: self.turn.rules.peasants,
            men,
            duty,
            home: Some(hex),
            ..Unit::default()
        });
        self.tell(OrderNews::Levied { unit: name.clone(), men, is_emergency });
        Ok(())
    }

    pub(super) fn disband(&mut self, name: &Name, men: Quota) -> Done {
        let party = self.men_at_home(name, men)?;
        let Some(unit) = self.turn.state.realms[self.realm].unit_mut(name) else { return Ok(()) };
        unit.men -= party.men;
        let (left, levied_from) = (unit.men, unit.home.filter(|_| unit.duty.is_levy()));
        if let Some(hex) = levied_from.filter(|_| party.men > 0) {
            self.turn.mark(hex).levy_disbanded = true;
        }
        if left == 0 {
            self.turn.state.realms[self.realm].units.retain(|unit| unit.name != *name);
        }
        self.tell(OrderNews::Disbanded { party, left });
        Ok(())
    }
}

/// A levy that stands once orders are done counts against its hex all month (M3, M4, T2).
pub fn judge_levies(turn: &mut Turn) {
    let safe_months = turn.rules.settings.safe_levy_months;
    for realm in turn.state.realms.ids() {
        let units = turn.state.realms[realm].units.iter();
        let levies: Vec<Unit> = units.filter(|unit| unit.duty.is_levy() && unit.men > 0).cloned().collect();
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

//! Works out the buildings and troops of a new realm, so that one of any size can keep bandits away and pay for it.

use super::content::{Part, StartRow, start_rows, start_total};
use crate::base::{BuildingTypeId, Percent, TroopTypeId};
use crate::game::rules::Rules;

pub struct Garrison {
    /// The buildings of each hex, from the capital on, sorted by type.
    pub buildings: Vec<Vec<BuildingTypeId>>,
    /// The type and men of each of the template's units.
    pub troops: Vec<(TroopTypeId, i64)>,
}

impl Garrison {
    /// Returns the usual buildings and troops, in proportion to the families. Buildings come whole, so the first unit
    /// is made larger if it must be for the realm to have a fifth more Defence than it needs.
    pub fn new(families: i64, hexes: usize, rules: &Rules) -> Self {
        let share = |usual: i64| usual * families / start_total(Part::Hex);
        let is_usual = |kind: &BuildingTypeId| {
            start_rows(Part::Building).any(|row| rules.building_types[*kind].name.is(&row.kind))
        };
        let usual: Vec<BuildingTypeId> = rules.building_types.ids().filter(is_usual).collect();
        // Defence is counted here in hundredths.
        let defence_of = |kind: &BuildingTypeId| rules.building_types[*kind].defence.0;
        let allowed = share(usual.iter().map(defence_of).sum());
        let mut defence = 0;
        let mut buildings = vec![Vec::new(); hexes];
        for (place, built) in buildings.iter_mut().enumerate() {
            for kind in &usual {
                // The share is rounded to the nearest building. One that has no Defence is only for the capital.
                if defence + defence_of(kind) / 2 <= allowed && (place == 0 || defence_of(kind) > 0) {
                    defence += defence_of(kind);
                    built.push(*kind);
                }
            }
        }

        let unit = |row: &StartRow| {
            let kind = rules.troop_types.find(|kind| kind.name.is(&row.kind)).unwrap_or(rules.infantry);
            (kind, share(row.number.unwrap_or(0)))
        };
        let mut troops: Vec<(TroopTypeId, i64)> = start_rows(Part::Unit).map(unit).collect();
        defence += troops.iter().map(|&(kind, men)| rules.troop_types[kind].defence.0 * men).sum::<i64>();
        let wanted = 120 * families * rules.settings.defence_needed.0.0 / Percent::ALL.0.0;
        if let Some((kind, men)) = troops.first_mut() {
            let each = rules.troop_types[*kind].defence.0.max(1);
            *men += ((wanted - defence).max(0) + each - 1) / each;
        }
        Self { buildings, troops }
    }
}

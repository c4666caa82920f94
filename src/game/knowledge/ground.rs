//! Describes hexes for marching, both as they really are and as a realm believes them to be (W5).

use rustc_hash::FxHashMap;

use super::country::in_view;
use crate::base::{Course, Hex, HexGrid, Name, RealmId};
use crate::game::rules::{Rules, Terrain};
use crate::game::state::{Diplomacy, State};

/// Who owns a hex, from the point of view of one realm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tenure {
    Unowned,
    Own,
    Ally,
    Enemy,
    /// A realm that is neither ally nor enemy. It is held by name, since a remembered owner may have left the campaign.
    Neutral(Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Footing {
    Land { going: i64, road: Course, tenure: Tenure },
    Water,
    OffTheMap,
}

const UNKNOWN: Footing = Footing::Land { going: 1, road: Course::NONE, tenure: Tenure::Unowned };

impl Footing {
    /// Returns the hex as the realm's troops would really find it, whatever the realm believes.
    pub fn new(hex: Hex, realm: RealmId, state: &State, rules: &Rules, diplomacy: &Diplomacy) -> Self {
        let Some(land) = state.map.get(hex) else { return Self::OffTheMap };
        let tenure = match land.owner {
            None => Tenure::Unowned,
            Some(owner) if owner == realm => Tenure::Own,
            Some(owner) if diplomacy.are_allies(realm, owner) => Tenure::Ally,
            Some(owner) if diplomacy.are_enemies(realm, owner) => Tenure::Enemy,
            Some(owner) => Tenure::Neutral(state.realms[owner].name.clone()),
        };
        Self::on(Some(&rules.terrain[land.terrain]), land.ways.road, tenure)
    }

    fn on(terrain: Option<&Terrain>, road: Course, tenure: Tenure) -> Self {
        match terrain {
            Some(terrain) if terrain.is_water => Self::Water,
            _ => Self::Land { going: terrain.map_or(1, |terrain| terrain.going), road, tenure },
        }
    }

    pub fn tenure(&self) -> Option<&Tenure> {
        if let Self::Land { tenure, .. } = self { Some(tenure) } else { None }
    }

    /// Returns whether the hex is the realm's own land or an ally's.
    pub fn is_friendly(&self) -> bool {
        matches!(self.tenure(), Some(Tenure::Own | Tenure::Ally))
    }

    /// Returns whether troops may enter this hex from `from`. Troops may move within and out of a neutral realm's land
    /// but not into it, and a levy may enter only its own realm's land (W7).
    pub fn admits(&self, from: &Self, is_levy: bool) -> bool {
        self.tenure().is_some_and(|tenure| match tenure {
            Tenure::Own => true,
            Tenure::Unowned | Tenure::Ally | Tenure::Enemy => !is_levy,
            Tenure::Neutral(_) => !is_levy && from.tenure() == Some(tenure),
        })
    }

    /// Returns the Going of a step from one hex to the next, each given with its footing. It is 1 along a road (W5),
    /// and there is none into water.
    pub fn going(grid: HexGrid, (from, here): (Hex, &Self), (to, there): (Hex, &Self)) -> Option<i64> {
        let Self::Land { going, road, .. } = *there else { return None };
        let is_on_a_road = matches!(*here, Self::Land { road: behind, .. } if Course::joins(grid, (from, behind), (to, road)));
        Some(if is_on_a_road { 1 } else { going })
    }
}

/// What one realm believes of each hex, for planning marches. The map is never iterated, so its order can't matter.
#[derive(Default)]
pub struct KnownGround(FxHashMap<Hex, Footing>);

impl KnownGround {
    pub fn new(realm: RealmId, state: &State, rules: &Rules, diplomacy: &Diplomacy) -> Self {
        let mut known = FxHashMap::default();
        let name = |other: RealmId| &state.realms[other].name;
        for report in state.realms[realm].knowledge.iter().filter(|report| report.feature.is_none()) {
            // A report that calls the hex the realm's own is out of date, unless the hex is in view and replaced below.
            let tenure = match report.seen.owner.as_ref().filter(|&owner| owner != name(realm)) {
                None => Tenure::Unowned,
                Some(owner) if diplomacy.allies_of(realm).any(|ally| name(ally) == owner) => Tenure::Ally,
                Some(owner) if diplomacy.enemies_of(realm).any(|enemy| name(enemy) == owner) => Tenure::Enemy,
                Some(owner) => Tenure::Neutral(owner.clone()),
            };
            let terrain =
                rules.terrain.iter().find(|terrain| Some(&terrain.name) == report.seen.terrain.as_ref());
            known.insert(report.hex, Footing::on(terrain, report.seen.ways.road, tenure));
            let gaps = state.grid.neighbours(report.hex).filter(|&next| state.map.get(next).is_none());
            known.extend(gaps.map(|gap| (gap, Footing::OffTheMap)));
        }
        let in_view = in_view(state, rules, realm).into_iter();
        known.extend(in_view.map(|hex| (hex, Footing::new(hex, realm, state, rules, diplomacy))));
        Self(known)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn knows(&self, hex: Hex) -> bool {
        self.0.contains_key(&hex)
    }

    /// Returns what the realm believes of the hex. A hex that it knows nothing about is taken to be open, unowned land.
    pub fn at(&self, hex: Hex) -> &Footing {
        self.0.get(&hex).unwrap_or(&UNKNOWN)
    }
}

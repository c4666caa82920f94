//! W5. The ground as a realm's troops find it, and as the realm expects it to be.

use rustc_hash::FxHashMap;

use super::country::in_view;
use crate::base::{Hex, Name, RealmId};
use crate::game::rules::{Rules, Terrain};
use crate::game::state::{Diplomacy, State};

/// Whose a hex is, to one realm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tenure {
    Unowned,
    Own,
    Ally,
    Enemy,
    /// By name, since one that is only remembered may be gone.
    Neutral(Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Footing {
    Land { going: i64, tenure: Tenure },
    Water,
    OffTheMap,
}

const UNKNOWN: Footing = Footing::Land { going: 1, tenure: Tenure::Unowned };

impl Footing {
    /// As it truly is.
    pub fn new(hex: Hex, realm: RealmId, state: &State, rules: &Rules, diplomacy: &Diplomacy) -> Self {
        let Some(land) = state.map.get(hex) else { return Self::OffTheMap };
        let tenure = match land.owner {
            None => Tenure::Unowned,
            Some(owner) if owner == realm => Tenure::Own,
            Some(owner) if diplomacy.are_allies(realm, owner) => Tenure::Ally,
            Some(owner) if diplomacy.are_enemies(realm, owner) => Tenure::Enemy,
            Some(owner) => Tenure::Neutral(state.realms[owner].name.clone()),
        };
        Self::on(Some(&rules.terrain[land.terrain]), tenure)
    }

    fn on(terrain: Option<&Terrain>, tenure: Tenure) -> Self {
        match terrain {
            Some(terrain) if terrain.is_water => Self::Water,
            _ => Self::Land { going: terrain.map_or(1, |terrain| terrain.going), tenure },
        }
    }

    pub fn tenure(&self) -> Option<&Tenure> {
        if let Self::Land { tenure, .. } = self { Some(tenure) } else { None }
    }

    /// Its own land or an ally's.
    pub fn is_friendly(&self) -> bool {
        matches!(self.tenure(), Some(Tenure::Own | Tenure::Ally))
    }

    /// The Going, if troops may come here from a hex like `from`. They may move within and out of neutral land, and
    /// a levy only into its own (W7).
    pub fn admits(&self, from: &Self, is_levy: bool) -> Option<i64> {
        let Self::Land { going, tenure } = self else { return None };
        let is_open = match tenure {
            Tenure::Own => true,
            Tenure::Unowned | Tenure::Ally | Tenure::Enemy => !is_levy,
            Tenure::Neutral(_) => !is_levy && from.tenure() == Some(tenure),
        };
        is_open.then_some(*going)
    }
}

/// All that one realm knows of the ground. It is only ever looked up.
#[derive(Default)]
pub struct KnownGround(FxHashMap<Hex, Footing>);

impl KnownGround {
    pub fn new(realm: RealmId, state: &State, rules: &Rules, diplomacy: &Diplomacy) -> Self {
        let (books, mut known) = (&state.realms[realm], FxHashMap::default());
        let name = |other: RealmId| &state.realms[other].name;
        for report in books.knowledge.iter().filter(|report| report.feature.is_none()) {
            // It knows which hexes are its own now.
            let tenure = match report.seen.owner.as_ref().filter(|&owner| *owner != books.name) {
                None => Tenure::Unowned,
                Some(owner) if diplomacy.allies_of(realm).any(|ally| name(ally) == owner) => Tenure::Ally,
                Some(owner) if diplomacy.enemies_of(realm).any(|enemy| name(enemy) == owner) => Tenure::Enemy,
                Some(owner) => Tenure::Neutral(owner.clone()),
            };
            let terrain =
                rules.terrain.iter().find(|terrain| Some(&terrain.name) == report.seen.terrain.as_ref());
            known.insert(report.hex, Footing::on(terrain, tenure));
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

    /// A hex that it knows nothing of is taken for open land.
    pub fn at(&self, hex: Hex) -> &Footing {
        self.0.get(&hex).unwrap_or(&UNKNOWN)
    }
}

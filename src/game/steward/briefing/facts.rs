//! What a realm's steward is told.

use crate::base::{BuildingTypeId, Hex, HexGrid, Month, Morale, Name, RealmId, Stocks, TerrainId};
use crate::game::dice::{DiceStream, Purpose};
use crate::game::rules::Equipment;
use crate::game::state::{Building, Sighting, StandingOffer, Unit, Wish};

pub struct Briefing<'a> {
    pub name: &'a Name,
    pub month: Month,
    pub grid: HexGrid,
    pub middle_of_the_map: Hex,
    pub stocks: Stocks,
    pub safe_for: i64,
    pub morale_rating: i64,
    /// What its effects multiply its Attack and Defence by.
    pub edges: [f64; 2],
    pub spoilage: f64,
    /// By number.
    pub estates: Vec<Estate<'a>>,
    pub companies: Vec<Company<'a>>,
    pub outlands: Vec<Outland>,
    pub finds: Vec<Find<'a>>,
    /// Each open event's id and title, and whether its hex is Unstable.
    pub events: Vec<(&'a Name, &'a Name, bool)>,
    pub studies: Vec<OpenField<'a>>,
    pub kits: Vec<Kit<'a>>,
    pub offers: Vec<&'a StandingOffer>,
    /// The ships of its friends that call this month.
    pub ships: Vec<&'a Name>,
    pub neighbours: Vec<Neighbour>,
    /// Only those of its enemies that are now in view.
    pub forces: Vec<SeenForce>,
}

/// One of its own hexes.
pub struct Estate<'a> {
    pub hex: Hex,
    pub families: i64,
    pub workers: i64,
    /// From each family, farmer and Resource worker this month.
    pub tax: f64,
    pub food: f64,
    pub resource: f64,
    pub morale: Morale,
    pub unstable_for: i64,
    pub buildings: &'a [Building],
}

impl Estate<'_> {
    pub fn is_controlled(&self) -> bool {
        self.morale != Morale::Rebellious
    }

    pub fn has(&self, kind: BuildingTypeId) -> bool {
        self.buildings.iter().any(|building| building.kind == kind)
    }
}

pub struct Company<'a> {
    pub unit: &'a Unit,
    pub hex: Hex,
    pub is_at_home: bool,
    pub is_equipped: bool,
    /// Of one man.
    pub attack: f64,
    pub defence: f64,
}

/// A hex near its land, as it was last seen.
pub struct Outland {
    pub hex: Hex,
    /// 1 is on its border.
    pub distance: i64,
    pub terrain: Option<TerrainId>,
    pub owner: Option<RealmId>,
    /// Months since its people were there.
    pub visited: Option<i64>,
    pub survey: Option<[f64; 2]>,
    /// Only a hex that it has lost is both Surveyed and known for another's.
    pub was_its_own: bool,
}

/// A feature that it knows of, and has not seen cleared.
pub struct Find<'a> {
    pub hex: Hex,
    pub name: &'a Name,
    pub status: Sighting,
    pub is_hostile: bool,
    pub months_ago: i64,
}

/// A field that has something left to study.
pub struct OpenField<'a> {
    pub field: &'a Name,
    pub funded: i64,
    /// By the hint on its Research sheet.
    pub may_come_good: bool,
}

/// An item in Stores that has a use, with the hexes and units that have it already.
pub struct Kit<'a> {
    pub listed: &'a Equipment,
    pub amount: i64,
    pub hexes: Vec<Hex>,
    pub units: Vec<&'a Name>,
}

/// A realm whose land it has seen, or with which it has any quarrel.
pub struct Neighbour {
    pub realm: RealmId,
    pub standing: Wish,
    /// The last word of each.
    pub our_wish: Wish,
    pub their_wish: Wish,
    /// As the Gazette has told. To wish it war is to be at war with them too (W3).
    pub has_allies: bool,
    pub safe_for: i64,
}

impl Neighbour {
    /// They are at war, or soon will be.
    pub fn is_hostile(&self) -> bool {
        [self.standing, self.our_wish, self.their_wish].contains(&Wish::War)
    }
}

pub struct SeenForce {
    pub hex: Hex,
    /// By its types and the middle of its size.
    pub attack: f64,
    pub defence: f64,
}

impl Briefing<'_> {
    /// A number below `sides` that changes from month to month, so that a steward isn't stuck in a rut or easily
    /// foreseen. It owes nothing to the seed.
    pub fn whim(&self, about: &str, sides: u64) -> u64 {
        whim(self.name, self.month, about, sides)
    }
}

pub(super) fn whim(name: &Name, month: Month, about: &str, sides: u64) -> u64 {
    DiceStream::new(Purpose::Whim, &[name.key(), &month.to_string(), about]).face(sides as i64) as u64 - 1
}

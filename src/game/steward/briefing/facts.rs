//! The facts that a realm's steward is told, and their types.

use super::permits::Permits;
use crate::base::{BuildingTypeId, Hex, HexGrid, Month, Morale, Name, RealmId, Stocks, TerrainId};
use crate::game::dice::{DiceStream, Purpose};
use crate::game::rules::Equipment;
use crate::game::state::{Building, Sighting, StandingOffer, ThreatSize, Unit, Wish};
use crate::game::turn::mechanics::estimates::Power;

/// All that a steward may know of its realm and the world around it.
pub struct Briefing<'a> {
    pub name: &'a Name,
    pub month: Month,
    pub grid: HexGrid,
    pub middle_of_the_map: Hex,
    pub stocks: Stocks,
    pub permits: Permits<'a>,
    pub safe_for: i64,
    pub hexes_lost: i64,
    /// The gold that it would cost to keep a conquered hex.
    pub conquest_price: i64,
    /// Whether the steward only stands in for a player, and so binds the realm to no alliance.
    pub has_a_player: bool,
    pub morale_rating: i64,
    /// The factors by which the realm's effects multiply its Attack and its Defence.
    pub power_factors: [f64; 2],

    /// The realm's own hexes, sorted by hex number.
    pub estates: Vec<Estate<'a>>,
    pub companies: Vec<Company<'a>>,
    pub outlands: Vec<Outland>,
    pub finds: Vec<SeenFeature<'a>>,
    pub events: Vec<PendingEvent<'a>>,
    pub studies: Vec<OpenField<'a>>,
    pub kits: Vec<Kit<'a>>,
    pub offers: Vec<&'a StandingOffer>,
    /// The ships that call this month for treasure, and whose corporation has the realm's player or its charter.
    pub ships: Vec<&'a Name>,
    pub neighbours: Vec<Neighbour>,
    /// The forces of the realm's enemies that are in view this month.
    pub forces: Vec<SeenForce>,
}

/// An event that the realm can answer.
pub struct PendingEvent<'a> {
    pub id: &'a Name,
    pub title: &'a Name,
    pub is_in_an_unstable_hex: bool,
    /// The number by which the event multiplies its prices (V7).
    pub price_factor: i64,
}

/// One of the realm's own hexes.
pub struct Estate<'a> {
    pub hex: Hex,
    pub families: i64,
    pub workers: i64,
    /// The gold from each family this month. `food` is from each farmer, and `resource` from each Resource worker.
    pub tax: f64,
    pub food: f64,
    pub resource: f64,
    pub morale: Morale,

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

    /// The Attack of one man of the unit. `defence` is likewise for one man.
    pub attack: f64,
    pub defence: f64,
}

impl Company<'_> {
    /// Returns the power of so many of the unit's men.
    pub fn power(&self, men: i64) -> Power {
        Power { attack: self.attack, defence: self.defence } * men as f64
    }
}

/// A hex near the realm's land, as the realm last saw it.
pub struct Outland {
    pub hex: Hex,
    /// The number of steps from the realm's land, so that a hex on the border has 1.
    pub distance: i64,
    pub terrain: Option<TerrainId>,
    pub owner: Option<RealmId>,
    /// The months since the realm's people were in the hex, or `None` if they never were.
    pub visited: Option<i64>,
    pub survey: Option<[f64; 2]>,
    /// Whether the realm has lost this hex. Only such a hex is both Surveyed and known to have an owner.
    pub was_its_own: bool,
}

/// A feature that the realm knows of, and has not seen cleared.
pub struct SeenFeature<'a> {
    pub hex: Hex,
    pub name: &'a Name,
    pub status: Sighting,
    pub is_hostile: bool,
    /// How strong a threat looks, if the player is told.
    pub size: Option<ThreatSize>,
    pub months_ago: i64,
}

/// A field of research in which the realm has something left to study.
pub struct OpenField<'a> {
    pub field: &'a Name,
    pub funded: i64,
    /// Whether the hint on the player's Research sheet says that the topic is funded enough to be discovered.
    pub may_come_good: bool,
}

/// An item in Stores that has a use, with the hexes and units that are equipped with it already.
pub struct Kit<'a> {
    pub listed: &'a Equipment,
    pub amount: i64,
    pub hexes: Vec<Hex>,
    pub units: Vec<&'a Name>,
}

/// Another realm whose land the steward's realm has seen nearby, or with which it has any wish or war.
pub struct Neighbour {
    pub realm: RealmId,
    pub standing: Wish,
    /// What the steward's realm last declared towards the neighbour. `their_wish` is what the neighbour last declared.
    pub our_wish: Wish,
    pub their_wish: Wish,
    /// Whether the neighbour has allies, as the Gazette tells. War on the neighbour is war on its allies too (W3).
    pub has_allies: bool,
    pub has_a_player: bool,
    /// The months for which no war can be declared on the neighbour, whether by its grace or by a truce.
    pub safe_for: i64,
    /// Whether the Gazette ranks the neighbour above the steward's realm. It is false for one with no shared border.
    pub is_ahead: bool,
    /// Whether a realm that is ahead of both wages a war on the neighbour that the neighbour doesn't want.
    pub is_a_victim: bool,
}

impl Neighbour {
    /// Returns whether the steward's realm and the neighbour are at war, or soon will be.
    pub fn is_hostile(&self) -> bool {
        [self.standing, self.our_wish, self.their_wish].contains(&Wish::War)
    }
}

pub struct SeenForce {
    pub hex: Hex,
    /// The force's power, estimated from its troop types and the middle of its size band.
    pub power: Power,
}

impl Briefing<'_> {
    /// Returns a number below `sides` that changes from month to month, so that a steward neither repeats itself nor is
    /// easily foreseen. The number doesn't depend on the campaign's secret seed.
    pub fn whim(&self, about: &str, sides: u64) -> u64 {
        whim(self.name, self.month, about, sides)
    }

    /// Returns a number below `sides` as [`Self::whim`] does, but one that stays the same all year.
    pub fn whim_of_the_year(&self, about: &str, sides: u64) -> u64 {
        whim(self.name, Month { number: 1, ..self.month }, about, sides)
    }
}

pub(super) fn whim(name: &Name, month: Month, about: &str, sides: u64) -> u64 {
    DiceStream::new(Purpose::Whim, &[name.key(), &month.to_string(), about]).face(sides as i64) as u64 - 1
}

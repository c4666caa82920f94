//! Holds what one phase leaves for a later one. None of this data outlives the month (G8).

use std::any::Any;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::base::{BuildingTypeId, Hex, Hundredths, Morale, Name, OrderTypeId, RealmId, RowId, Stocks};
use crate::game::knowledge::KnownGround;
use crate::game::rules::Stance;
use crate::game::state::{ActiveEffect, State, ThreatSize};
use crate::game::turn::log::{At, Grievance, Party};
use crate::game::turn::orders::common::Quota;
use crate::game::turn::war::routing::{AcceptedMarch, MarchRemainder};

/// One realm's accepted orders that take effect later in the month, and other notes that pass between its phases.
#[derive(Default)]
pub struct Agenda {
    /// The number of hexes that roll for Growth and Decline, which is fixed as the month begins (N3).
    pub growth_hexes: i64,
    pub investments: Vec<(RowId, i64)>,
    /// The voyages that have unloaded in this realm this month (R1).
    pub in_harbour: Vec<Name>,
    /// The number of levied men who have died this month, by their home hex (T2).
    pub fallen_levies: BTreeMap<Hex, i64>,
    pub gains: Vec<Placement>,
    pub losses: Vec<Placement>,
    pub answers: Vec<Answer>,
    pub adventure: Option<RowId>,
    /// The row of the realm's Assign best order (E6).
    pub assigns_best: Option<RowId>,
    /// The number of times that the realm has given each of the referee's own orders this month (K1).
    pub times_given: FxHashMap<OrderTypeId, i64>,
    pub attempts: Vec<Attempt>,
    pub expeditions: Vec<Expedition>,
    /// The realms on which this realm has declared war this month.
    pub declared_on: Vec<RealmId>,
    /// What the realm knew of the ground as the month began. This is filled in only if the realm has a March.
    pub known_ground: KnownGround,
    /// The realm's hexes as the month began, in sorted order. This is filled in only if the realm has a March.
    pub old_hexes: Vec<Hex>,
    /// The accepted Marches, by the name of the unit that marches.
    pub marches: BTreeMap<Name, AcceptedMarch>,
    /// The row of each accepted March that gave a number of men, with the unit that those men now form.
    pub counted_marches: Vec<(RowId, Name)>,
    pub remainders: Vec<MarchRemainder>,
    /// The hexes that the realm's exploring parties or spies have looked into this month.
    pub scouted: Vec<Hex>,
    /// The supply of each unit that is too far from friendly land to feed itself (W16).
    pub supply: BTreeMap<Name, Supply>,

    /// The harvest of each hex that has produced. A hex eats its own harvest before it draws on the store (E3).
    pub harvests: Vec<(Hex, i64)>,
    /// The buildings whose Each month has begun to apply, in sorted order.
    pub works: Vec<(Hex, BuildingTypeId)>,
    /// The buildings with an Each month that stand idle because they will go unpaid, in sorted order (B3).
    pub idle_works: Vec<(Hex, BuildingTypeId)>,
    /// The buildings whose upkeep went unpaid this month, in sorted order.
    pub unpaid_buildings: Vec<(Hex, BuildingTypeId)>,
}

impl Agenda {
    pub fn new(state: &State, realm: RealmId) -> Self {
        let is_inhabited = state.controlled(realm).any(|land| land.families.get() > 0);
        let growth_hexes = if is_inhabited { state.controlled(realm).count() as i64 } else { 0 };
        Self { growth_hexes, ..Self::default() }
    }

    /// Takes `lost` men from the parties that a unit has sent out, starting with the last party sent.
    /// This is for a unit that has lost more men than it had at home.
    pub fn thin_parties(&mut self, unit: &Name, mut lost: i64) {
        let parties = self.expeditions.iter_mut().rev().flat_map(|sent| match &mut sent.errand {
            Errand::Attack { parties, .. } => parties.as_mut_slice(),
            Errand::Explore { party, .. } => std::slice::from_mut(party),
            Errand::HireExplorer | Errand::Survey => &mut [],
        });
        for party in parties.filter(|party| party.unit == *unit) {
            let part = party.men.min(lost);
            party.men -= part;
            lost -= part;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Supply {
    Line,
    CutOff,
}

/// An accepted Gain or Lose order, which says where the month's Growth or Decline falls (N3).
pub struct Placement {
    pub source: RowId,
    pub hex: Hex,
    pub families: Quota,
}

/// An accepted Resolve order, as it applies to one event.
#[derive(Default)]
pub struct Answer {
    pub source: RowId,
    pub event: Name,
    pub gold: i64,
    pub unit: Option<Name>,
    pub choice: Option<Name>,
}

/// An accepted order from the referee's Order types sheet whose outcome is still to be rolled (K2).
pub struct Attempt {
    pub source: RowId,
    pub kind: OrderTypeId,
    pub hex: Option<Hex>,
    pub unit: Option<Name>,
    pub times: i64,
}

pub struct Expedition {
    pub source: RowId,
    pub hex: Hex,
    pub errand: Errand,
}

/// What an expedition has been sent to do.
pub enum Errand {
    /// Troops attack a feature, or the realm's own rebels if `feature` is `None`.
    Attack { feature: Option<Name>, parties: Vec<Party> },
    /// A party of troops searches the hex for features.
    Explore { party: Party, stance: Stance },
    /// A hired explorer reports the hex's values and features.
    HireExplorer,
    /// A surveyor reports the hex's values.
    Survey,
}

impl Errand {
    /// Returns the errand's sort key. Attacks go first, so that one month can clear a hex and then survey it (X8).
    pub fn rank(&self) -> u8 {
        match self {
            Self::Attack { .. } => 0,
            Self::Explore { .. } => 1,
            Self::HireExplorer => 2,
            Self::Survey => 3,
        }
    }
}

/// What has happened to one hex this month, as far as later phases need to know.
#[derive(Default)]
pub struct HexMarks {
    pub began_unstable: bool,
    pub gave_boon: bool,
    pub levy_disbanded: bool,
    pub is_unfed: bool,
    pub is_occupied: bool,
    /// Whether something less than a grievance keeps this from being a good month for the hex (M3).
    pub is_blemished: bool,
    pub bad_events: i64,
    pub grievances: Vec<Grievance>,
}

impl HexMarks {
    pub fn at_start(state: &State) -> FxHashMap<Hex, Self> {
        let lands = state.realms.ids().flat_map(|realm| state.owned(realm));
        let unstable = lands.filter(|land| land.morale == Some(Morale::Unstable));
        unstable.map(|land| (land.hex, Self { began_unstable: true, ..Self::default() })).collect()
    }
}

/// The chance of winning one fight, as far as the realm can tell from what it has seen (G12).
#[derive(Clone, Debug)]
pub struct Odds {
    pub hex: Hex,
    pub opponent: Opponent,
    /// The least and the greatest chance, in percent. It is `None` if nothing has been seen to judge by.
    pub range: Option<[i64; 2]>,
}

#[derive(Clone, Debug)]
pub enum Opponent {
    Feature(Name, Option<ThreatSize>),
    Rebels,
    /// The troops of another realm. `price` is what the realm would pay to keep the hex, if it aims to conquer.
    Troops {
        price: Option<i64>,
    },
}

/// The figures that sum up one realm's month.
#[derive(Clone, Debug, Default)]
pub struct Accounts {
    /// The realm's stocks after the calendar phase, which are what it has to pay for orders with.
    pub to_spend: Stocks,
    /// The effects that last for this month only, as of the calendar phase. This is empty if no records are kept.
    pub lent: Vec<ActiveEffect>,
    pub tax: i64,
    pub harvest: i64,
    pub resource: i64,
    /// The gold that was due for troops and buildings, whether or not it was paid.
    pub upkeep: i64,
    pub lost_to_bandits: i64,
    /// The Subsistence that families and troops needed, whether or not they got it.
    pub food_needed: i64,
    pub unfed_hexes: i64,
    pub unpaid_units: i64,
    pub rebellions: i64,
    pub defence: Hundredths,
    pub defence_needed: i64,
    /// The families that `defence_needed` is for.
    pub families_guarded: i64,
    /// The odds of the month's attacks and marches. Only a rehearsal works them out (G12).
    pub odds: Vec<Odds>,
    pub growth: i64,
    pub decline: i64,
}

impl Accounts {
    pub fn is_defence_thin(&self) -> bool {
        self.defence < Hundredths::whole(self.defence_needed)
    }
}

/// What orders set aside until every realm's orders are in, so that the order of realms never matters. Each item
/// comes with the order that gave it, and each kind of order stores a type of its own.
#[derive(Default)]
pub struct Gathered(Vec<(At, Box<dyn Any>)>);

impl Gathered {
    pub fn push<T: 'static>(&mut self, at: At, item: T) {
        self.0.push((at, Box::new(item)));
    }

    /// Returns the items of type `T` from the giver whose orders are being carried out, newest first.
    pub fn so_far<T: 'static>(&self, at: At) -> impl Iterator<Item = &T> {
        let own = self.0.iter().rev().take_while(move |(other, _)| other.owner == at.owner);
        own.filter_map(|(_, item)| item.downcast_ref())
    }

    /// Removes and returns all the items of type `T`, in the order in which they were added.
    pub fn take<T: 'static>(&mut self) -> Vec<(At, T)> {
        let taken = self.0.extract_if(.., |(_, item)| item.is::<T>());
        taken.filter_map(|(at, item)| Some((at, *item.downcast().ok()?))).collect()
    }
}

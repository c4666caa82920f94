//! These types hold corporations, their voyages, and what each voyage buys and carries.

use super::steward::Stewardship;
use super::unit::{Trait, Traits};
use crate::base::{CorporationId, Hex, Hundredths, Name, RealmId, RowId, Text, normalise, words};
use crate::game::rules::{Quality, Rarity, Rules, Size, Weight};

#[derive(Clone, Debug, Default)]
pub struct Corporation {
    pub row: RowId,
    pub name: Name,
    pub player: Option<Name>,
    pub email: Text,
    pub wealth: i64,
    pub food: i64,
    pub materials: i64,
    pub population: i64,
    pub stewardship: Stewardship,
    /// The corporation's level (R2). `None` means level 1.
    pub level: Option<i64>,
    pub experience: i64,
    /// The modifier that the corporation's next level will raise. `None` means whichever is lowest.
    pub improves: Option<Speciality>,
}

words! {
    /// One of a corporation's three modifiers on purchase checks (P3).
    Speciality { Food = "Food", Materials = "Materials", Population = "Population" }
}

impl Corporation {
    pub fn modifier_mut(&mut self, speciality: Speciality) -> &mut i64 {
        match speciality {
            Speciality::Food => &mut self.food,
            Speciality::Materials => &mut self.materials,
            Speciality::Population => &mut self.population,
        }
    }
}

words! {
    VoyageStatus { InPort = "In port", Outbound = "Outbound", Returning = "Returning", Done = "Done" }
}

#[derive(Clone, Debug)]
pub struct Voyage {
    pub row: RowId,
    pub name: Name,
    pub corporation: CorporationId,
    pub colony: Option<RealmId>,
    pub hex: Option<Hex>,
    pub slots: i64,
    pub months_out: i64,
    /// The months that the journey home takes. It is `None` for a one-way voyage.
    pub months_back: Option<i64>,
    pub status: VoyageStatus,
    pub months_left: i64,
    /// The treasure that the ship is carrying home (R1).
    pub treasure: i64,
    /// The voyage's purchase lines, in the order of their rows.
    pub purchases: Vec<Purchase>,
    pub manifest: Vec<Cargo>,
}

impl Voyage {
    /// Returns whether the voyage sails this month, as one in port does as soon as it has a purchase line (P1).
    pub fn will_sail(&self) -> bool {
        self.status == VoyageStatus::InPort && !self.purchases.is_empty()
    }

    /// Returns whether the ship unloads at the realm this month and then sails home, so it can take an Export (R1).
    pub fn will_call_at(&self, realm: RealmId) -> bool {
        let unloads = self.will_unload() || self.will_sail() && self.months_out == 0;
        unloads && self.colony == Some(realm) && self.months_back.is_some()
    }

    /// Returns whether the ship arrives this month and can take treasure home, which its colony's report tells (R1).
    pub fn is_due_for_treasure(&self, rules: &Rules) -> bool {
        self.will_unload() && self.months_back.is_some() && !rules.levels.is_empty()
    }

    /// Returns whether the ship unloads this month, which it does in the last month of its way out (A1).
    pub fn will_unload(&self) -> bool {
        self.status == VoyageStatus::Outbound && self.months_left <= 1
    }
}

/// The default voyage has the values that blank cells on the Voyages sheet stand for.
impl Default for Voyage {
    fn default() -> Self {
        Self {
            row: RowId::NEW,
            name: Name::default(),
            corporation: CorporationId::default(),
            colony: None,
            hex: None,
            slots: 0,
            months_out: 1,
            months_back: None,
            status: VoyageStatus::InPort,
            months_left: 0,
            treasure: 0,
            purchases: Vec::new(),
            manifest: Vec::new(),
        }
    }
}

words! {
    /// The kind of thing that a purchase line buys, as its Type cell gives it.
    Goods {
        Food = "Food",
        Materials = "Materials",
        Settlers = "Settlers",
        Mercenaries = "Mercenaries",
        Equipment = "Equipment",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Number(i64),
    Size(Size),
}

impl Default for Quantity {
    fn default() -> Self {
        Self::Number(1)
    }
}

/// One line of a voyage's purchase list, which is a row of the Purchases sheet.
#[derive(Clone, Debug, Default)]
pub struct Purchase {
    pub row: RowId,
    pub line: Option<Name>,
    /// The line's position among its voyage's lines, counted from 1.
    pub place: usize,
    pub goods: Goods,
    pub item: Option<Name>,
    pub quantity: Quantity,
    pub quality: Option<Quality>,
    pub specifications: Text,
    pub traits: Vec<Trait>,
    pub if_failed: Option<Name>,
    pub rarity: Option<Rarity>,
    pub price: Option<Hundredths>,
    pub weight: Option<Weight>,
    pub roll: Option<i64>,
    pub note: Text,
    /// Whether the line stays on the list for the voyage's next sailing.
    pub repeats: bool,
}

impl Purchase {
    pub fn label(&self) -> Name {
        self.line.clone().unwrap_or_else(|| Name::new(&self.place.to_string()))
    }

    /// The characters, besides spaces, that separate one specification from the next.
    pub const SEPARATORS: [char; 5] = [',', ';', '/', '+', '&'];

    /// Returns the number of specifications on the line. Each word other than "and" counts as one (P7).
    pub fn specification_count(&self) -> usize {
        specifications(&self.specifications).len()
    }

    pub fn is_mounted(&self) -> bool {
        is_mounted(&self.specifications)
    }
}

fn specifications(text: &str) -> Vec<String> {
    let text = normalise(&text.replace(Purchase::SEPARATORS, " "));
    text.split_whitespace().filter(|&word| word != "and").map(String::from).collect()
}

fn is_mounted(text: &str) -> bool {
    specifications(text).iter().any(|word| word == "mounted")
}

words! {
    /// The outcome of a purchase line, as the Manifest's Result cell gives it.
    Verdict { Bought = "Bought", Failed = "Failed", NotAttempted = "Not attempted" }
}

/// A row of the Manifest, which records a purchase line and the outcome of its check.
#[derive(Clone, Debug, Default)]
pub struct Cargo {
    pub row: RowId,
    pub line: Option<Name>,
    pub goods: Goods,
    pub item: Option<Name>,
    pub amount: i64,
    pub size: Option<Size>,
    pub quality: Option<Quality>,
    pub rarity: Option<Rarity>,
    pub specifications: Text,
    /// The traits of mercenaries. Other goods have none.
    pub traits: Option<Traits>,
    pub slots: Option<i64>,
    pub target: Option<i64>,
    pub roll: Option<i64>,
    pub verdict: Verdict,
    pub why: Text,
}

impl Cargo {
    pub fn is_mounted(&self) -> bool {
        is_mounted(&self.specifications)
    }
}

//! Corporations, their voyages, and what those buy and carry.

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
    /// None is 1.
    pub level: Option<i64>,
    pub experience: i64,
    /// What its next level raises. None is the lowest.
    pub improves: Option<Speciality>,
}

words! {
    /// A corporation's three modifiers.
    Speciality { Food = "Food", Materials = "Materials", Population = "Population" }
}

impl Corporation {
    pub fn modifier_mut(&mut self, of: Speciality) -> &mut i64 {
        match of {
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
    /// None is a one-way voyage.
    pub months_back: Option<i64>,
    pub status: VoyageStatus,
    pub months_left: i64,
    /// On its way home (R1).
    pub treasure: i64,
    /// Top to bottom.
    pub purchases: Vec<Purchase>,
    pub manifest: Vec<Cargo>,
}

impl Voyage {
    /// One in port sails as soon as it has a purchase line (P1).
    pub fn will_sail(&self) -> bool {
        self.status == VoyageStatus::InPort && !self.purchases.is_empty()
    }

    /// It will be at that colony for this month's orders, and is to come home (R1).
    pub fn will_call_at(&self, realm: RealmId) -> bool {
        let unloads = self.will_unload() || self.will_sail() && self.months_out == 0;
        unloads && self.colony == Some(realm) && self.months_back.is_some()
    }

    /// Its colony is told so, whoever's it is (R1).
    pub fn is_due_for_treasure(&self, rules: &Rules) -> bool {
        self.will_unload() && self.months_back.is_some() && !rules.levels.is_empty()
    }

    /// It unloads in the last month of the way out (A1).
    pub fn will_unload(&self) -> bool {
        self.status == VoyageStatus::Outbound && self.months_left <= 1
    }
}

/// What blank cells mean.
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
    /// The Type of a purchase.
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

/// A line of the purchase list.
#[derive(Clone, Debug, Default)]
pub struct Purchase {
    pub row: RowId,
    pub line: Option<Name>,
    /// Its place among its voyage's lines, from 1.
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
    /// It is there again for the next sailing.
    pub repeats: bool,
}

impl Purchase {
    pub fn label(&self) -> Name {
        self.line.clone().unwrap_or_else(|| Name::new(&self.place.to_string()))
    }

    /// The characters that part one specification from the next, besides spaces.
    pub const SEPARATORS: [char; 5] = [',', ';', '/', '+', '&'];

    /// Each word is one specification (P7).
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
    /// The Result of a line.
    Verdict { Bought = "Bought", Failed = "Failed", NotAttempted = "Not attempted" }
}

/// A row of the Manifest: a purchase line, checked off.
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
    /// Only mercenaries have them.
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

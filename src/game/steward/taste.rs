//! The preferences by which the four stewards differ (S1).

use crate::game::rules::Field;
use crate::game::state::{Speciality, Steward};

/// How one kind of steward weighs its choices.
#[derive(Clone, Copy)]
pub struct Taste {
    /// Whether the steward starts new things, and doesn't only look after what the realm has.
    pub is_enterprising: bool,
    pub is_warlike: bool,
    /// Whether the steward would rather build than claim in one year out of three, so that no two realms grow alike.
    pub has_building_years: bool,
    /// The months within which a building must pay for itself.
    pub patience: f64,
    /// The months within which a building must pay for itself if it is to come before new land.
    pub quick_payback: f64,
    /// The price of the dearest claim that the steward will save for, in months of tax.
    pub land_hunger: f64,
    /// The share of the month's spare gold that the steward puts into research.
    pub study: f64,
    /// The fields of research that the steward favours.
    pub fields: &'static [Field],
    /// The most parties that the steward sends exploring in a month.
    pub parties: usize,
    /// The gold that the steward keeps for a muster once it has a border, in months of tax. In war it keeps twice as much.
    pub reserve: f64,
    /// The Resource that the steward keeps back from Export, in months of tax.
    pub hoard: f64,
    /// The share of a ship's hold that the steward fills with equipment.
    pub gear: f64,
    /// The modifier that the steward has a corporation's levels raise, or `None` to leave it at the lowest modifier.
    pub improves: Option<Speciality>,
}

impl Taste {
    pub fn keen_on_building(self) -> Self {
        Self { quick_payback: 2.0 * self.quick_payback, land_hunger: 0.3 * self.land_hunger, ..self }
    }

    pub fn for_steward(steward: Steward) -> Self {
        let builder = Self {
            is_enterprising: true,
            is_warlike: false,
            has_building_years: true,
            patience: 48.0,
            quick_payback: 10.0,
            land_hunger: 7.0,
            study: 0.2,
            fields: &[Field::Society, Field::Magic],
            parties: 3,
            reserve: 1.0,
            hoard: 1.0,
            gear: 0.25,
            improves: None,
        };
        match steward {
            Steward::Caretaker => Self { is_enterprising: false, parties: 0, ..builder },
            Steward::Builder => builder,
            Steward::Settler => Self {
                patience: 24.0,
                quick_payback: 8.0,
                land_hunger: 8.0,
                fields: &[Field::Society],
                hoard: 0.5,
                gear: 0.0,
                improves: Some(Speciality::Population),
                ..builder
            },
            Steward::Warlord => Self {
                is_warlike: true,
                quick_payback: 8.0,
                patience: 24.0,
                fields: &[Field::Offence],

                ..builder
            },
        }
    }
}

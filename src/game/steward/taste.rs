//! S1. How the four stewards differ.

use crate::game::rules::Field;
use crate::game::state::{Speciality, Steward};

#[derive(Clone, Copy)]
pub struct Taste {
    /// It begins things, and doesn't only keep what there is.
    pub is_enterprising: bool,
    pub is_warlike: bool,
    /// The months within which a building must pay for itself.
    pub patience: f64,
    /// The dearest claim that it will save for, in months of tax.
    pub land_hunger: f64,
    /// Of its spare gold, for research.
    pub study: f64,
    /// It pays more readily into these fields.
    pub fields: &'static [Field],
    /// How many hexes from its land it explores.
    pub roaming: i64,
    /// The Resource that it keeps back from Export, in months of tax.
    pub hoard: f64,
    /// Of a hold, for equipment.
    pub gear: f64,
    /// What it has a corporation's levels raise. None is the lowest.
    pub improves: Option<Speciality>,
}

impl Taste {
    pub fn for_steward(steward: Steward) -> Self {
        let builder = Self {
            is_enterprising: true,
            is_warlike: false,
            patience: 48.0,
            land_hunger: 5.0,
            study: 0.35,
            fields: &[Field::Society, Field::Magic],
            roaming: 2,
            hoard: 1.0,
            gear: 0.25,
            improves: None,
        };
        match steward {
            Steward::Caretaker => Self { is_enterprising: false, roaming: 0, ..builder },
            Steward::Builder => builder,
            Steward::Settler => Self {
                patience: 24.0,
                land_hunger: 7.0,
                study: 0.25,
                fields: &[Field::Society],
                hoard: 0.5,
                gear: 0.0,
                improves: Some(Speciality::Population),
                ..builder
            },
            Steward::Warlord => Self {
                is_warlike: true,
                patience: 24.0,
                study: 0.25,
                fields: &[Field::Offence],
                roaming: 3,
                ..builder
            },
        }
    }
}

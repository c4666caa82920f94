//! S1. How the four stewards differ.

use crate::rules::Field;
use crate::state::{Speciality, Steward};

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
    pub fn of(steward: Steward) -> Self {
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
        let tuned = |t: Self, [a, b, c, d, e]: [&str; 5]| Self {
            patience: knob(a, t.patience),
            land_hunger: knob(b, t.land_hunger),
            study: knob(c, t.study),
            hoard: knob(d, t.hoard),
            gear: knob(e, t.gear),
            ..t
        };
        let t = match steward {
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
        };
        tuned(
            t,
            match steward {
                Steward::Builder => ["BP", "BL", "BS", "BH", "BG"],
                Steward::Settler => ["SP", "SL", "SS", "SH", "SG"],
                _ => ["WP", "WL", "WS", "WH", "WG"],
            },
        )
    }
}

pub fn knob(name: &str, usual: f64) -> f64 {
    static KNOBS: std::sync::LazyLock<Vec<(String, f64)>> = std::sync::LazyLock::new(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("K_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    KNOBS.iter().find(|(k, _)| k == name).map_or(usual, |it| it.1)
}

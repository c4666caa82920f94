//! Turns a hex's labels and symbols into its name and features.

use std::collections::BTreeMap;

use super::chart::{ChartTile, Mark, MarkKind};
use crate::base::{Name, Text};
use crate::game::rules::Visibility;
use crate::game::state::Feature;

/// Returns a hex's name, which is its first public label, and its features. No secret affects the public results.
pub fn name_and_features(tile: &ChartTile) -> (Text, Vec<Feature>) {
    let (secret, open): (Vec<&Mark>, Vec<&Mark>) =
        tile.marks.iter().partition(|mark| mark.is_secret || tile.is_secret);
    let name = open.iter().find_map(|mark| match &mark.sign {
        MarkKind::Label(label) => Some(label),
        MarkKind::Symbol { .. } => None,
    });
    let mut features: BTreeMap<Name, Feature> = BTreeMap::new();
    for (marks, visibility) in [(&open, Visibility::Obvious), (&secret, Visibility::Hidden)] {
        for Mark { sign, .. } in marks {
            let (called, description) = match sign {
                MarkKind::Label(label) if Some(label) == name => continue,
                MarkKind::Label(label) => (label, Text::default()),
                MarkKind::Symbol { name, description } => (name, description.text()),
            };
            // Two marks with the same name are one feature, unless only one of them is secret.
            let name = called
                .numbered(|name| features.get(name).is_some_and(|other| other.visibility != visibility));
            features.entry(name.clone()).or_insert(Feature {
                name,
                visibility,
                description,
                ..Feature::default()
            });
        }
    }
    (name.map(Name::text).unwrap_or_default(), features.into_values().collect())
}

//! Things to find in the wild hexes.

use super::content;
use super::content::{FeatureKind, Names};
use super::country::Country;
use crate::base::{Hex, Name, Word};
use crate::dice::Stream;
use crate::rules::Visibility;
use crate::state::{Attitude, Feature, State};

/// In percent, for each hex that no realm starts with.
const FEATURE_CHANCE: usize = 18;

pub fn scatter(state: &mut State, country: &Country, dice: &mut Stream) {
    let (kinds, names) = (content::features(), content::names());
    let suits = |kind: &&FeatureKind, hex: Hex| {
        kind.terrain.split(' ').any(|terrain| terrain == country.at(hex).word())
    };

    // Every realm has one of each visibility on its borders, so all have something to find at once.
    for realm in state.realms.ids() {
        let around = state.realms[realm].hexes.iter().flat_map(|&hex| country.around(hex));
        let mut border: Vec<Hex> = around.filter(|&hex| state.map[hex].owner.is_none()).collect();
        border.sort();
        border.dedup();
        dice.shuffle(&mut border);
        for (&visibility, &hex) in Visibility::ALL.iter().zip(border.iter().cycle()) {
            let choices: Vec<_> = kinds
                .iter()
                .filter(|kind| suits(kind, hex) && kind.visibility == visibility.word())
                .collect();
            add(state, hex, &choices, &names, dice);
        }
    }
    for hex in country.size.hexes() {
        if state.map[hex].owner.is_none() && dice.percent(FEATURE_CHANCE) {
            add(state, hex, &kinds.iter().filter(|kind| suits(kind, hex)).collect::<Vec<_>>(), &names, dice);
        }
    }
}

fn add(state: &mut State, hex: Hex, kinds: &[&FeatureKind], names: &[Names], dice: &mut Stream) {
    let (Some(kind), Some(names)) = (dice.pick(kinds), dice.pick(names)) else { return };
    let features = &mut state.map[hex].features;
    let name = Name::new(&format!("{} {}", names.place, kind.feature));
    if let Err(place) = features.binary_search_by(|other| other.name.cmp(&name)) {
        let feature = Feature {
            name,
            visibility: Visibility::parse(&kind.visibility).unwrap_or_default(),
            attitude: Attitude::parse(&kind.attitude).unwrap_or_default(),
            // From three quarters to five quarters of the usual, so that a name gives nothing away.
            strength: (kind.strength * (75 + dice.below(51) as i64) + 99) / 100,
            description: kind.description.as_str().into(),
            ..Feature::default()
        };
        features.insert(place, feature);
    }
}

//! Places features for expeditions to find in the unowned hexes.

use super::content::{FEATURES, FeatureKind, NAMES};
use super::country::Landform;
use crate::base::{Hex, Hundredths, Name, RealmId, Word};
use crate::game::dice::{Dice, DiceStream, MonthDice, Purpose, RollName};
use crate::game::rules::{Rules, Visibility, Yield};
use crate::game::state::{Attitude, Feature, State};

/// The percentage chance that a hex which no realm starts with is given a feature.
const FEATURE_CHANCE: usize = 18;

/// A hex is rich if its two values add up to this much. `GUARD_CHANCE` percent of rich hexes are given a threat.
const RICH: Hundredths = Hundredths::whole(4);
const GUARD_CHANCE: usize = 60;

pub fn scatter(state: &mut State, rules: &Rules, dice: &mut DiceStream) {
    for realm in state.realms.ids() {
        set_on_border(state, rules, realm, dice);
    }
    let wild = state.map.lands().iter().filter(|land| land.owner.is_none()).map(|land| land.hex);
    for hex in wild.collect::<Vec<_>>() {
        if dice.percent(FEATURE_CHANCE) {
            add_feature(state, rules, hex, |_| true, dice);
        }
    }
}

/// Places one feature of each visibility on the realm's border, so that every realm has something to find at once.
pub fn set_on_border(state: &mut State, rules: &Rules, realm: RealmId, dice: &mut DiceStream) {
    let around = state.realms[realm].hexes.iter().flat_map(|&hex| state.around(hex));
    let mut border: Vec<Hex> = around.filter(|land| land.owner.is_none()).map(|land| land.hex).collect();
    border.sort();
    border.dedup();
    dice.shuffle(&mut border);
    for (&visibility, &hex) in Visibility::ALL.iter().zip(border.iter().cycle()) {
        add_feature(state, rules, hex, |kind| kind.visibility == visibility.word(), dice);
    }
}

/// Places threats on most of the richest unowned hexes, and fills in those hexes' values as the seed would roll them.
pub fn guard_the_best(state: &mut State, rules: &Rules, seed: &str, dice: &mut DiceStream) {
    let mut occasion = MonthDice::new(Purpose::Play, seed, None);
    let wild =
        state.map.lands().iter().filter(|land| land.owner.is_none() && land.threats().next().is_none());
    for hex in wild.map(|land| land.hex).collect::<Vec<_>>() {
        let terrain = &rules.terrain[state.map[hex].terrain];
        let label = state.grid.label(hex);
        let values =
            [(Yield::Subsistence, RollName::SubsistenceValue), (Yield::Resource, RollName::ResourceValue)]
                .map(|(of, name)| terrain.value(of, occasion.roll("", name, &label, 0, Dice::D10)));
        if values.into_iter().sum::<Hundredths>() >= RICH && dice.percent(GUARD_CHANCE) {
            add_feature(state, rules, hex, |kind| kind.attitude == Attitude::Hostile.word(), dice);
            state.map[hex].values = values.map(Some);
        }
    }
}

/// Adds a feature of a random kind that suits the hex's terrain and passes `is_wanted`, if there is such a kind.
fn add_feature(
    state: &mut State,
    rules: &Rules,
    hex: Hex,
    is_wanted: impl Fn(&FeatureKind) -> bool,
    dice: &mut DiceStream,
) {
    let ground = Landform::from_land(&state.map[hex], rules);
    let suits = |kind: &FeatureKind| kind.terrain.split(' ').any(|terrain| terrain == ground.word());
    let kinds: Vec<&FeatureKind> = FEATURES.iter().filter(|kind| suits(kind) && is_wanted(kind)).collect();
    // Both are drawn even if no kind suits the hex, so that each seed keeps its map.
    let Some((kind, names)) = dice.pick(&kinds).zip(dice.pick(&NAMES)) else { return };
    let consequences = |words: &str| words.parse().expect("the templates have no errors");
    let features = &mut state.map[hex].features;
    let name = Name::new(&format!("{} {}", names.place, kind.feature));
    if let Err(place) = features.binary_search_by(|other| other.name.cmp(&name)) {
        let feature = Feature {
            name,
            visibility: Visibility::parse(&kind.visibility).unwrap_or_default(),
            attitude: Attitude::parse(&kind.attitude).unwrap_or_default(),
            // Strength varies from 75% to 125% of the usual, so that a feature's name doesn't give its Strength away.
            strength: (kind.strength * (75 + dice.below(51) as i64) + 99) / 100,
            description: kind.description.as_str().into(),
            reward: consequences(&kind.reward),
            each_month: consequences(&kind.each_month),
            ..Feature::default()
        };
        features.insert(place, feature);
    }
}

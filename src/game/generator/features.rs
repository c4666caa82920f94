//! Places features for expeditions to find in the unowned hexes.

use std::collections::HashSet;

use super::content::{FEATURES, FeatureKind, NAMES};
use super::country::Landform;
use crate::base::{Hex, Hundredths, Name, RealmId, Word};
use crate::game::dice::{Dice, DiceStream, MonthDice, Purpose, RollName};
use crate::game::rules::{Rules, Visibility, Yield};
use crate::game::state::{Attitude, Feature, Land, State};

/// The percentage chance that a hex which no realm starts with is given a feature.
const FEATURE_CHANCE: usize = 18;

/// A hex is rich if its two values add up to this much. `GUARD_CHANCE` percent of rich hexes are given a threat.
const RICH: Hundredths = Hundredths::whole(4);
const GUARD_CHANCE: usize = 60;

/// Returns whether a map has next to no features. A rolled map has about six times as many as this allows.
pub fn is_bare(state: &State, rules: &Rules) -> bool {
    const DRY_HEXES_TO_A_FEATURE: usize = 30;
    let lands = state.map.lands();
    let features: usize = lands.iter().map(|land| land.features.len()).sum();
    features * DRY_HEXES_TO_A_FEATURE
        < lands.iter().filter(|land| !rules.terrain[land.terrain].is_water).count()
}

/// Stocks the unowned hexes with lairs, ruins and villages, except for those that are `spared`.
pub fn stock(state: &mut State, rules: &Rules, seed: &str, spared: &HashSet<Hex>, dice: &mut DiceStream) {
    scatter(state, rules, spared, dice);
    guard_the_best(state, rules, seed, spared, dice);
}

fn is_open(land: &Land, spared: &HashSet<Hex>) -> bool {
    land.owner.is_none() && !spared.contains(&land.hex)
}

fn scatter(state: &mut State, rules: &Rules, spared: &HashSet<Hex>, dice: &mut DiceStream) {
    for realm in state.realms.ids() {
        set_on_border(state, rules, realm, spared, dice);
    }
    let wild = state.map.lands().iter().filter(|land| is_open(land, spared)).map(|land| land.hex);
    for hex in wild.collect::<Vec<_>>() {
        if dice.percent(FEATURE_CHANCE) {
            add_feature(state, rules, hex, |_| true, dice);
        }
    }
}

/// Places one feature of each visibility on the realm's border, so that every realm has something to find at once.
pub fn set_on_border(
    state: &mut State,
    rules: &Rules,
    realm: RealmId,
    spared: &HashSet<Hex>,
    dice: &mut DiceStream,
) {
    let around = state.realms[realm].hexes.iter().flat_map(|&hex| state.around(hex));
    let mut border: Vec<Hex> = around.filter(|land| is_open(land, spared)).map(|land| land.hex).collect();
    border.sort();
    border.dedup();
    dice.shuffle(&mut border);
    for (&visibility, &hex) in Visibility::ALL.iter().zip(border.iter().cycle()) {
        add_feature(state, rules, hex, |kind| kind.visibility == visibility.word(), dice);
    }
}

/// Places threats on most of the richest unowned hexes, and fills in those hexes' values as the seed would roll them.
fn guard_the_best(
    state: &mut State,
    rules: &Rules,
    seed: &str,
    spared: &HashSet<Hex>,
    dice: &mut DiceStream,
) {
    let mut occasion = MonthDice::new(Purpose::Play, seed, None);
    let wild =
        state.map.lands().iter().filter(|land| is_open(land, spared) && land.threats().next().is_none());
    for hex in wild.map(|land| land.hex).collect::<Vec<_>>() {
        let terrain = &rules.terrain[state.map[hex].terrain];
        let label = state.grid.label(hex);
        let values =
            [(Yield::Subsistence, RollName::SubsistenceValue), (Yield::Resource, RollName::ResourceValue)]
                .map(|(of, name)| {
                    let rolled = || terrain.value(of, occasion.roll("", name, &label, 0, Dice::D10));
                    state.map[hex].value(of).unwrap_or_else(rolled)
                });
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

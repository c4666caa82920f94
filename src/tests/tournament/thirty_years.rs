//! Six stewards on the usual map. `play` holds every month's Ledger to the stocks.

use rayon::prelude::*;

use super::career::{play, start};
use crate::game::generator::MapSize;
use crate::game::state::Steward;
use crate::tables::default_rules;

/// Whether a hex was conquered in the last ten years.
fn is_still_contested(seed: usize) -> bool {
    let stewards = [Steward::Builder, Steward::Warlord, Steward::Settler].map(Some).repeat(2);
    let careers = play(&mut start(seed, &stewards, MapSize::for_players(6), &default_rules()), None, 360);
    careers.iter().any(|career| career.last_conquest > Some(240))
}

#[test]
fn hexes_still_change_hands_in_the_third_decade() {
    assert!(is_still_contested(0));
}

#[test]
#[ignore = "it takes half a minute"]
fn hexes_still_change_hands_in_nine_games_of_ten_over_50_seeds() {
    let settled: Vec<usize> = (1..=50).into_par_iter().filter(|&seed| !is_still_contested(seed)).collect();
    assert!(settled.len() <= 5, "{settled:?}");
}

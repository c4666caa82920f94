//! Turns the damage that a side takes in a battle into dead and wounded men (W11).

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use crate::base::Fraction;
use crate::game::rules::{Rules, TroopType};
use crate::game::state::Unit;
use crate::game::turn::log::Loss;

/// The published percentages of the whole damage that the lowest troop type, and each other type, takes in one pass.
const SHARES: [u8; 2] = [25, 10];
/// The number of passes after which every troop type has been offered the whole damage.
const PASSES: usize = 10;

/// Returns the loss of each unit that loses any men, with its index in `units`, which must be in order of name.
pub fn losses(damage: &Fraction, units: &[&Unit], rules: &Rules) -> Vec<(usize, Loss)> {
    if damage.is_zero() {
        return Vec::new();
    }
    let kind = |index: usize| &rules.troop_types[units[index].kind];
    let mut indices: Vec<usize> = (0..units.len()).collect();
    indices.sort_by_key(|&index| kind(index).loss_rank());
    let types: Vec<&[usize]> = indices.chunk_by(|&one, &next| units[one].kind == units[next].kind).collect();
    let men =
        |alike: &[usize]| alike.iter().map(|&index| units[index].at_home()).fold(0, i64::saturating_add);
    // Damage is counted in hundredths of its own denominator, which makes every figure below a whole number.
    let price = |kind: &TroopType| damage.denom() * kind.defence.0;
    let worth = types.iter().map(|alike| price(kind(alike[0])) * men(alike));
    let mut losses = Vec::new();
    for (alike, paid) in types.iter().zip(damage_by_type(damage.numer(), worth.collect())) {
        let price = price(kind(alike[0]));
        let men = men(alike);
        // Men who have no Defence absorb no damage by falling, so they all fall.
        let [fallen, hit] = if price.is_zero() {
            [men; 2]
        } else {
            [&paid / &price, (&paid + &price - 1) / &price]
                .map(|men: BigInt| men.to_i64().unwrap_or(i64::MAX))
        };
        let mut before = 0;
        for &index in *alike {
            let after = hit.min(units[index].at_home().saturating_add(before));
            let dead = after.min(fallen) / 2 - before.min(fallen) / 2;
            let loss = Loss { unit: units[index].name.clone(), dead, wounded: after - before - dead };
            if after > before {
                losses.push((index, loss));
            }
            before = after;
        }
    }
    losses
}

/// Returns the damage that each troop type takes, of a hundred times `hundredth`. `worth` holds the most that each can
/// absorb, lowest type first.
fn damage_by_type(hundredth: &BigInt, worth: Vec<BigInt>) -> Vec<BigInt> {
    let mut left = hundredth * 100_u8;
    if let [only] = &worth[..] {
        return vec![left.min(only.clone())];
    }
    let [first, other] = SHARES.map(|share| hundredth * share);
    let mut paid = vec![BigInt::zero(); worth.len()];
    for index in (0..worth.len()).cycle().take(PASSES * worth.len()) {
        let share = if index == 0 { &first } else { &other };
        let part = (&worth[index] - &paid[index]).min(share.min(&left).clone());
        left -= &part;
        paid[index] += part;
        if left.is_zero() {
            break;
        }
    }
    paid
}

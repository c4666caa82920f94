//! Estimates how fights would go, in floating point, for the hints of odds and for stewards. The outcome of a real
//! fight is never worked out from these estimates.

use std::ops::{Add, Mul};

use crate::base::Percent;
use crate::game::dice::Dice;
use crate::game::rules::{Rules, Settings, TroopType};
use crate::game::state::Sighted;

/// An estimate of a side's Attack and Defence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Power {
    pub attack: f64,
    pub defence: f64,
}

impl Add for Power {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { attack: self.attack + other.attack, defence: self.defence + other.defence }
    }
}

impl Mul<f64> for Power {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { attack: self.attack * factor, defence: self.defence * factor }
    }
}

impl std::iter::Sum for Power {
    fn sum<I: Iterator<Item = Self>>(powers: I) -> Self {
        powers.fold(Self::default(), Add::add)
    }
}

pub fn share(percent: Percent) -> f64 {
    percent.0.to_f64() / 100.0
}

impl Power {
    pub fn of_one_man(kind: &TroopType) -> Self {
        Self { attack: kind.attack.to_f64(), defence: kind.defence.to_f64() }
    }

    pub fn strength(self) -> f64 {
        self.attack + self.defence
    }

    /// Returns whether this side wins a battle outright, with all shares counted already (W10, W12).
    pub fn beats(self, foe: Self, settings: &Settings) -> bool {
        let automatic = share(settings.automatic_casualties);
        let dealt = |by: Self, to: Self| (by.attack - to.defence + automatic * by.defence).max(0.0);
        // A realm with no Defence doesn't fight (W8). The small factor keeps rounding from breaking a tie.
        self.defence > 0.0
            && (foe.defence <= 0.0
                || dealt(self, foe) * self.defence > dealt(foe, self) * foe.defence * (1.0 + 1e-9))
    }
}

/// All that a sighting tells of a force: the bounds of its size, and its most offensive and most defensive troop types.
#[derive(Clone, Copy)]
pub struct SeenPower {
    pub fewest: f64,
    /// The most men that the size holds, or `None` for the largest size.
    pub most: Option<f64>,
    extremes: [Power; 2],
    /// The power of one man of the type with the least Attack and Defence together.
    pub weakest: Power,
}

impl SeenPower {
    /// Returns `None` if the sighting names a size or troop types that the rules don't have.
    pub fn new(seen: &Sighted, rules: &Rules) -> Option<Self> {
        let bands = &rules.modifiers.bands;
        let band = bands.iter().position(|band| band.size == seen.size)?;
        let fewest = bands[..band].last().and_then(|smaller| smaller.people_up_to).unwrap_or(0) + 1;
        let is_named = |kind: &&TroopType| {
            let name = kind.name.as_str();
            seen.kind.match_indices(name).any(|(start, _)| {
                let [before, after] = [&seen.kind[..start], &seen.kind[start + name.len()..]];
                (before.is_empty() || before.ends_with(", ") || before.ends_with(" and "))
                    && (after.is_empty() || after.starts_with(", ") || after.starts_with(" and "))
            })
        };
        let kinds = || rules.troop_types.iter().filter(is_named).map(Power::of_one_man);
        let extremes = [
            kinds().max_by(|a, b| a.attack.total_cmp(&b.attack))?,
            kinds().max_by(|a, b| a.defence.total_cmp(&b.defence))?,
        ];
        let weakest = kinds().min_by(|a, b| a.strength().total_cmp(&b.strength()))?;
        let most = bands[band].people_up_to.map(|most| most as f64);
        Some(Self { fewest: fewest as f64, most, extremes, weakest })
    }

    /// Returns the power of one man, if this share of the men is of the most offensive type and the rest defensive.
    pub fn each(&self, offensive: f64) -> Power {
        self.extremes[0] * offensive + self.extremes[1] * (1.0 - offensive)
    }
}

/// Returns the chance, in percent, that two throws of the dice give results for which `wins` holds.
pub fn chance(dice: Dice, wins: impl Fn(i64, i64) -> bool) -> Option<f64> {
    let results = dice.chances()?;
    let pairs = results.iter().flat_map(|ours| results.iter().map(move |theirs| (ours, theirs)));
    Some(
        100.0
            * pairs
                .filter(|(ours, theirs)| wins(ours.0, theirs.0))
                .map(|(ours, theirs)| ours.1 * theirs.1)
                .sum::<f64>(),
    )
}

/// Returns the chance, in percent, that one side wins a battle, over every fall of the two Fortune rolls (W9). Each side
/// comes with the shares on its Attack and its Defence, where 0.1 is 10%.
pub fn chance_in_battle(sides: [(Power, [f64; 2]); 2], settings: &Settings) -> Option<f64> {
    let dice = settings.battle_dice;
    let mean = (dice.lowest() as f64).midpoint(dice.highest() as f64);
    let with_fortune = |(power, [on_attack, on_defence]): (Power, [f64; 2]), roll: i64| Power {
        attack: power.attack
            * (1.0 + on_attack + (roll as f64 - mean) * share(settings.fortune_per_point)).max(0.0),
        defence: power.defence * (1.0 + on_defence).max(0.0),
    };
    chance(dice, |ours, theirs| with_fortune(sides[0], ours).beats(with_fortune(sides[1], theirs), settings))
}

//! Works out the damage that the sides of a battle deal each other, and which of them are beaten (W10, W12).

use std::cmp::Ordering;

use num_traits::Zero;

use crate::base::{Exact, Fraction, Percent};

/// A side's Attack and Defence, after leaders, ground, weariness and fortune have been counted.
pub struct Might {
    pub attack: Fraction,
    pub defence: Fraction,
}

impl Might {
    /// Applies percentage modifiers to an Attack and a Defence. A modifier below -100% leaves 0.
    pub fn new([attack, defence]: [Exact; 2], [on_attack, on_defence]: [Percent; 2]) -> Self {
        let with = |power: Exact, share| {
            power.to_fraction() * Exact::from((Percent::ALL + share).max(Percent::NONE)).to_fraction()
        };
        Self { attack: with(attack, on_attack), defence: with(defence, on_defence) }
    }
}

/// One side's blow at one enemy. `from` and `to` are indices among the battle's sides.
pub struct Strike {
    pub from: usize,
    pub to: usize,
    /// The part of the striker's Attack and Defence that faces this enemy.
    pub part: Might,
    /// The part of the enemy's Defence that faces the striker.
    pub against: Fraction,
    pub damage: Fraction,
}

pub struct Reckoning {
    pub strikes: Vec<Strike>,
    /// The total damage that each side takes.
    pub damage: Vec<Fraction>,
    /// For each side, its damage over its Defence compared with that of its enemies together. `Greater` is beaten.
    pub loss_ratios: Vec<Ordering>,
}

impl Reckoning {
    /// Works out a battle. `foes` holds the indices of each side's enemies.
    pub fn new(sides: &[Might], foes: &[Vec<usize>], automatic: Percent) -> Self {
        let strengths: Vec<Fraction> = sides.iter().map(|side| &side.attack + &side.defence).collect();
        let opposed: Vec<Fraction> =
            foes.iter().map(|foes| foes.iter().map(|&foe| &strengths[foe]).sum()).collect();
        let facing = |side: usize, foe: usize, power: &Fraction| match &opposed[side] {
            _ if foes[side].len() == 1 => power.clone(),
            all if all.is_zero() => Fraction::zero(),
            all => power * &strengths[foe] / all,
        };
        let automatic = Exact::from(automatic).to_fraction();
        let strike = |(from, to): (usize, usize)| {
            let [attack, defence] =
                [&sides[from].attack, &sides[from].defence].map(|power| facing(from, to, power));
            let against = facing(to, from, &sides[to].defence);
            let damage = (&attack - &against + &defence * &automatic).max(Fraction::zero());
            Strike { from, to, part: Might { attack, defence }, against, damage }
        };
        let pairs = foes.iter().enumerate().flat_map(|(from, foes)| foes.iter().map(move |&to| (from, to)));
        let strikes: Vec<Strike> = pairs.map(strike).collect();
        let mut damage = vec![Fraction::zero(); sides.len()];
        strikes.iter().for_each(|strike| damage[strike.to] += &strike.damage);
        let fare = |(side, foes): (usize, &Vec<usize>)| {
            let their_damage: Fraction = foes.iter().map(|&foe| &damage[foe]).sum();
            let their_defence: Fraction = foes.iter().map(|&foe| &sides[foe].defence).sum();
            // The two ratios are compared by cross-multiplying, since either Defence may be 0.
            (&damage[side] * their_defence).cmp(&(their_damage * &sides[side].defence))
        };
        Self { loss_ratios: foes.iter().enumerate().map(fare).collect(), strikes, damage }
    }
}

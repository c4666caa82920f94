//! Works out the damage that the sides of a battle deal each other, and which of them are beaten (W10, W12).

use std::cmp::Ordering;
use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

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

/// One side's blow at one enemy.
pub struct Strike {
    /// The part of the striker's Attack and Defence that faces this enemy.
    pub part: Might,
    /// The part of the enemy's Defence that faces the striker.
    pub against: Fraction,
    pub damage: Fraction,
}

/// One side's figures, as whole numbers over the battle's one denominator.
struct ScaledSide {
    /// The side's Attack plus its Defence. Only its ratio to other sides' counts, so it has a smaller denominator.
    strength: BigInt,
    has_one_foe: bool,
    /// The Attack, Defence and automatic casualties that the side sets against each unit of an enemy's strength. With only
    /// one enemy, they are all that it has.
    attack: BigInt,
    defence: BigInt,
    automatic: BigInt,
}

impl ScaledSide {
    fn facing(&self, foe: &Self, power: &BigInt) -> BigInt {
        if self.has_one_foe { power.clone() } else { power * &foe.strength }
    }

    fn damage_to(&self, foe: &Self) -> BigInt {
        let damage = self.facing(foe, &(&self.attack + &self.automatic)) - foe.facing(self, &foe.defence);
        if damage.is_positive() { damage } else { BigInt::zero() }
    }
}

/// A battle that has been worked out. Its fractions are not in their lowest terms: with many sides their terms run to
/// thousands of digits, and reducing each would take nearly all the time.
pub struct Reckoning {
    sides: Vec<ScaledSide>,
    denominator: BigInt,
    /// The total damage that each side takes.
    pub damage: Vec<Fraction>,
    /// For each side, its damage over its Defence compared with that of its enemies together. `Greater` is beaten.
    pub loss_ratios: Vec<Ordering>,
}

fn product_of_distinct<'a>(numbers: impl Iterator<Item = &'a BigInt>) -> BigInt {
    numbers.collect::<BTreeSet<_>>().into_iter().product()
}

impl Reckoning {
    /// Works out a battle. `foes` holds the indices of each side's enemies.
    pub fn new(mights: &[Might], foes: &[Vec<usize>], automatic: Percent) -> Self {
        let unit = product_of_distinct(mights.iter().flat_map(|it| [it.attack.denom(), it.defence.denom()]));
        let whole = |power: &Fraction| power.numer() * (&unit / power.denom());
        let powers: Vec<[BigInt; 2]> = mights.iter().map(|it| [&it.attack, &it.defence].map(whole)).collect();
        let strengths: Vec<BigInt> = powers.iter().map(|[attack, defence]| attack + defence).collect();
        let opposed = |foes: &Vec<usize>| match foes[..] {
            [_] => BigInt::one(),
            _ => foes.iter().map(|&foe| &strengths[foe]).sum::<BigInt>().max(BigInt::one()),
        };
        let opposed: Vec<BigInt> = foes.iter().map(opposed).collect();
        let shares = product_of_distinct(opposed.iter());
        let automatic = Exact::from(automatic).to_fraction();
        let scaled = |side: usize| {
            let share = &shares / &opposed[side];
            let [attack, defence] = powers[side].each_ref().map(|power| power * &share);
            ScaledSide {
                strength: strengths[side].clone(),
                has_one_foe: foes[side].len() == 1,
                attack: attack * automatic.denom(),
                automatic: &defence * automatic.numer(),
                defence: defence * automatic.denom(),
            }
        };
        let sides: Vec<ScaledSide> = (0..mights.len()).map(scaled).collect();
        let taken = |(side, foes): (&ScaledSide, &Vec<usize>)| {
            foes.iter().map(|&foe| sides[foe].damage_to(side)).sum()
        };
        let damage: Vec<BigInt> = sides.iter().zip(foes).map(taken).collect();
        let fare = |(side, foes): (usize, &Vec<usize>)| {
            let their_damage: BigInt = foes.iter().map(|&foe| &damage[foe]).sum();
            let their_defence: BigInt = foes.iter().map(|&foe| &powers[foe][1]).sum();
            // The two ratios are compared by cross-multiplying, since either Defence may be 0.
            (&damage[side] * their_defence).cmp(&(their_damage * &powers[side][1]))
        };
        let loss_ratios = foes.iter().enumerate().map(fare).collect();
        let denominator = unit * shares * automatic.denom();
        let damage = damage.into_iter().map(|it| Fraction::new_raw(it, denominator.clone())).collect();
        Self { sides, denominator, damage, loss_ratios }
    }

    /// Returns one side's blow at another. `from` and `to` are indices among the battle's sides.
    pub fn strike(&self, from: usize, to: usize) -> Strike {
        let [from, to] = [&self.sides[from], &self.sides[to]];
        let [attack, defence, against, damage] = [
            from.facing(to, &from.attack),
            from.facing(to, &from.defence),
            to.facing(from, &to.defence),
            from.damage_to(to),
        ]
        .map(|figure| Fraction::new_raw(figure, self.denominator.clone()));
        Strike { part: Might { attack, defence }, against, damage }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded;

    /// Follows W10 word for word, in ordinary fractions.
    fn dealt(from: usize, to: usize, sides: &[Might], foes: &[Vec<usize>]) -> Fraction {
        let strength = |side: usize| &sides[side].attack + &sides[side].defence;
        let share = |side: usize, foe| {
            let all: Fraction = foes[side].iter().map(|&foe| strength(foe)).sum();
            match foes[side].len() {
                1 => Fraction::one(),
                _ if all.is_zero() => all,
                _ => strength(foe) / all,
            }
        };
        let blow = &sides[from].attack + &sides[from].defence / BigInt::from(4);
        (blow * share(from, to) - &sides[to].defence * share(to, from)).max(Fraction::zero())
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn w10_any_number_of_sides_take_the_damage_that_the_rule_gives(
            powers in prop::collection::vec((0..60_i64, 0..60_i64, -110..50_i64), 2..7),
            wars: [[bool; 6]; 6],
        ) {
            let might = |&(attack, defence, share): &(i64, i64, i64)| {
                Might::new([attack, defence].map(|it| Exact::from(it) / 3), [Percent::whole(share); 2])
            };
            let sides: Vec<Might> = powers.iter().map(might).collect();
            let foes_of = |side: usize| (0..sides.len()).filter(move |&it| it != side && wars[it.min(side)][it.max(side)]);
            let foes: Vec<Vec<usize>> = (0..sides.len()).map(|side| foes_of(side).collect()).collect();
            let taken = |to: usize| foes_of(to).map(|from| dealt(from, to, &sides, &foes)).sum::<Fraction>();
            let reckoning = Reckoning::new(&sides, &foes, Percent::whole(25));
            for side in 0..sides.len() {
                prop_assert_eq!(&reckoning.damage[side], &taken(side));
                let theirs: Fraction = foes_of(side).map(taken).sum();
                let their_defence: Fraction = foes_of(side).map(|foe| &sides[foe].defence).sum();
                let fare = (taken(side) * their_defence).cmp(&(theirs * &sides[side].defence));
                prop_assert_eq!(reckoning.loss_ratios[side], fare);
                for foe in foes_of(side) {
                    prop_assert_eq!(reckoning.strike(side, foe).damage, dealt(side, foe, &sides, &foes));
                }
            }
        }
    }
}

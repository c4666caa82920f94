//! These number types make the rules' arithmetic exact, with no floating point and one rounding at the end (G2).

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::prose::thousands;

/// The largest number that a workbook may hold. Results are capped at it, so that every month can be read back.
pub const MOST: i64 = 1_000_000_000_000;

/// A number with up to two decimals, such as a rule value, stored as a count of hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hundredths(pub i64);

impl Hundredths {
    pub const ZERO: Self = Self(0);

    pub const fn whole(number: i64) -> Self {
        Self(number.saturating_mul(100))
    }

    /// Returns a fraction, which must not be negative, rounded down to two decimals for display.
    pub fn from_fraction(fraction: &Fraction) -> Self {
        Self((fraction.numer() * 100_i32 / fraction.denom()).to_i64().unwrap_or(i64::MAX))
    }

    pub fn as_whole(self) -> Option<i64> {
        (self.0 % 100 == 0).then_some(self.0 / 100)
    }

    /// Converts the number for writing in a cell. The rules must not calculate with the result, which is inexact.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl Add for Hundredths {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Neg for Hundredths {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Sum for Hundredths {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Hundredths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let whole = thousands((self.0 / 100).abs());
        match (self.0 % 100).abs() {
            0 => write!(f, "{sign}{whole}"),
            part if part % 10 == 0 => write!(f, "{sign}{whole}.{}", part / 10),
            part => write!(f, "{sign}{whole}.{part:02}"),
        }
    }
}

/// A chance or a share, stored as percentage points with up to two decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent(pub Hundredths);

impl Percent {
    pub const NONE: Self = Self::whole(0);
    pub const ALL: Self = Self::whole(100);

    pub const fn whole(points: i64) -> Self {
        Self(Hundredths::whole(points))
    }

    /// Returns the percentage clamped to between 0% and 100% (G3).
    pub fn capped(self) -> Self {
        self.clamp(Self::NONE, Self::ALL)
    }

    /// Returns the highest roll of a d100 that succeeds at this chance (G3).
    pub fn on_d100(self) -> i64 {
        self.capped().0.0 / 100
    }

    pub fn times(self, number: i64) -> Self {
        Self(Hundredths(self.0.0.saturating_mul(number)))
    }
}

impl Add for Percent {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// A fraction that holds an intermediate result without rounding. Only results far beyond [`MOST`] can saturate it.
#[derive(Clone, Copy, Debug)]
pub struct Exact {
    top: i128,
    /// The denominator, which is always above 0.
    bottom: i128,
}

impl Exact {
    pub const ZERO: Self = Self { top: 0, bottom: 1 };

    #[inline]
    pub fn floor(self) -> i64 {
        // Dividing 128-bit numbers is several times slower, and seldom needed.
        match (i64::try_from(self.top), i64::try_from(self.bottom)) {
            // The usual denominators are spelt out, since dividing by a constant is much faster.
            (Ok(top), Ok(1)) => top.clamp(-MOST, MOST),
            (Ok(top), Ok(100)) => top.div_euclid(100).clamp(-MOST, MOST),
            (Ok(top), Ok(10_000)) => top.div_euclid(10_000).clamp(-MOST, MOST),
            (Ok(top), Ok(bottom)) => top.div_euclid(bottom).clamp(-MOST, MOST),
            _ => self.top.div_euclid(self.bottom).clamp((-MOST).into(), MOST.into()) as i64,
        }
    }

    pub fn ceil(self) -> i64 {
        -(-self).floor()
    }

    pub fn to_fraction(self) -> Fraction {
        Fraction::new(self.top.into(), self.bottom.into())
    }

    pub fn is_positive(self) -> bool {
        self.top > 0
    }

    pub fn at_least_zero(self) -> Self {
        Self { top: self.top.max(0), ..self }
    }

    /// Returns the value rounded down to two decimals.
    pub fn hundredths(self) -> Hundredths {
        let whole = self.floor();
        Hundredths(whole * 100 + ((self - whole) * 100).floor().clamp(0, 99))
    }
}

impl From<i64> for Exact {
    fn from(number: i64) -> Self {
        Self { top: number.into(), bottom: 1 }
    }
}

impl From<Hundredths> for Exact {
    fn from(number: Hundredths) -> Self {
        Self { top: number.0.into(), bottom: 100 }
    }
}

impl From<Percent> for Exact {
    fn from(share: Percent) -> Self {
        Self { top: share.0.0.into(), bottom: 10_000 }
    }
}

impl Neg for Exact {
    type Output = Self;

    fn neg(self) -> Self {
        Self { top: self.top.saturating_neg(), ..self }
    }
}

impl<T: Into<Exact>> Add<T> for Exact {
    type Output = Self;

    #[inline]
    fn add(self, other: T) -> Self {
        let other = other.into();
        if self.bottom == other.bottom {
            Self { top: self.top.saturating_add(other.top), ..self }
        } else {
            unlike_sum(self, other)
        }
    }
}

/// Adds two numbers whose denominators differ.
fn unlike_sum(a: Exact, b: Exact) -> Exact {
    let (for_a, for_b) = if a.bottom == 1 || b.bottom == 1 {
        (b.bottom, a.bottom)
    } else {
        let common = common_divisor(a.bottom, b.bottom);
        (b.bottom / common, a.bottom / common)
    };
    Exact {
        top: product(a.top, for_a).saturating_add(product(b.top, for_b)),
        bottom: product(a.bottom, for_a),
    }
}

/// Multiplies with saturation. Two factors that fit in 64 bits can't overflow, so they skip the slow check.
#[inline]
fn product(a: i128, b: i128) -> i128 {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => i128::from(a) * i128::from(b),
        _ => a.saturating_mul(b),
    }
}

fn common_divisor(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

impl<T: Into<Exact>> Sub<T> for Exact {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.add(other.into().neg())
    }
}

impl<T: Into<Exact>> Mul<T> for Exact {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        let other = other.into();
        Self { top: product(self.top, other.top), bottom: product(self.bottom, other.bottom) }
    }
}

/// The rules divide only by numbers above 0 (G2). Any other divisor gives 0, since a share of nothing is nothing.
impl<T: Into<Exact>> Div<T> for Exact {
    type Output = Self;

    fn div(self, other: T) -> Self {
        match other.into() {
            Self { top, bottom } if top > 0 => self.mul(Self { top: bottom, bottom: top }),
            _ => Self::ZERO,
        }
    }
}

impl Sum for Exact {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}

/// A fraction of unlimited size. Battles need it because their shares of shares outgrow the much faster [`Exact`].
pub type Fraction = BigRational;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn g2_arithmetic_is_exact_where_floating_point_is_not() {
        // 100 * 0.29 is 28.999999999999996 as a float.
        assert_eq!((Exact::from(100) * Hundredths(29)).floor(), 29);
        assert_eq!((Exact::from(1) / 3 + Exact::from(2) / 3).floor(), 1);
        assert_eq!((Exact::from(21) * Percent::whole(5)).ceil(), 2);
        assert_eq!((Exact::from(20) * Percent::whole(5)).ceil(), 1);
    }

    #[test]
    fn g2_a_huge_result_stops_at_the_limit() {
        let huge = Exact::from(MOST) * MOST * MOST * MOST * Percent::whole(1);
        assert_eq!((huge.floor(), (-huge).ceil()), (MOST, -MOST));
    }

    #[test]
    fn decimals_are_shown_only_as_needed() {
        let shown = [150, 25, -50, 123_400].map(|n| Hundredths(n).to_string());
        assert_eq!(shown, ["1.5", "0.25", "-0.5", "1,234"]);
    }
}

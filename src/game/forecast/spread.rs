//! How one figure varies from future to future.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The 10th, 50th and 90th percentile.
    pub percentiles: [i64; 3],
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
}

impl Spread {
    /// Of at least one value. A percentile is the least value that so many of them are at or under.
    pub fn from_values(mut values: Vec<i64>) -> Self {
        values.sort_unstable();
        let count = values.len();
        // Added up in sorted order, so that the same values give the same bits.
        let mean = values.iter().map(|&value| value as f64).sum::<f64>() / count as f64;
        let squares: f64 = values.iter().map(|&value| value as f64 - mean).map(|off| off * off).sum();
        Self {
            percentiles: [10, 50, 90].map(|rank: usize| values[(rank * count).div_ceil(100) - 1]),
            mean,
            deviation: (squares / count as f64).sqrt(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_one_of_the_values() {
        assert_eq!(Spread::from_values((1..=1_000).rev().collect()).percentiles, [100, 500, 900]);
        assert_eq!(Spread::from_values(vec![30, 10, 20]).percentiles, [10, 20, 30]);
        assert_eq!(Spread::from_values(vec![7]), Spread { percentiles: [7; 3], mean: 7.0, deviation: 0.0 });
    }

    #[test]
    fn the_mean_and_deviation_are_the_textbook_ones() {
        let spread = Spread::from_values(vec![2, 4, 4, 4, 5, 5, 7, 9]);
        assert_eq!((spread.mean, spread.deviation), (5.0, 2.0));
    }
}

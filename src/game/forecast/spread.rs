//! Summarises how one figure, such as a realm's gold, varies between the futures of a forecast.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The 10th, 50th and 90th percentiles.
    pub percentiles: [i64; 3],
    pub mean: f64,
    /// The population standard deviation.
    pub deviation: f64,
}

impl Spread {
    /// Summarises `values`, which must not be empty. The Nth percentile is the least value that N% are at or below.
    pub fn from_values(mut values: Vec<i64>) -> Self {
        values.sort_unstable();
        let count = values.len();
        // The values are added in sorted order, so that the same values always give the same floating-point result.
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

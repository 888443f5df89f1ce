//! How many standard errors make an interval sure enough.

use statrs::distribution::{ContinuousCDF, Normal};

/// Two-sided 95%.
pub const Z_95: f64 = 1.959_963_984_540_054;
/// Chance alone passes this once in a thousand, so that a table of many cells is still trustworthy.
pub const Z_ONE_IN_1000: f64 = 3.290_527;
/// With fewer games the normal curve is no guide, and a mean gets no interval.
pub const FEWEST_GAMES: u64 = 30;

/// For so many intervals that are all to hold at once, 95 times in 100. This is Bonferroni's correction.
pub fn z_for_all(intervals: usize) -> f64 {
    Normal::standard().inverse_cdf(1.0 - 0.025 / intervals.max(1) as f64)
}

/// `z`, widened for the mean of a small or skewed sample. The lengths of games are strongly skewed.
///
/// The first term is Student's. The second is from the Edgeworth expansion of a two-sided t interval (P. Hall, The
/// Bootstrap and Edgeworth Expansion, 1992), without the term for kurtosis, which would only narrow it.
pub fn z_for_mean(z: f64, count: u64, skewness: f64) -> f64 {
    let student = (z * z + 1.0) / 4.0;
    let skew = skewness.powi(2) * (z.powi(4) + 2.0 * z * z - 3.0) / 18.0;
    z * (1.0 + (student + skew) / count as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantiles_are_those_of_the_tables() {
        assert!((z_for_all(1) - Z_95).abs() < 1e-9);
        assert!((z_for_all(5) - 2.5758).abs() < 1e-4);
        // Student's t for 30 degrees of freedom is 2.042.
        assert!((z_for_mean(Z_95, 31, 0.0) - 2.042).abs() < 0.01);
    }
}

//! Intervals for lopsided figures. A win among sixteen players is rare, and so is being dealt one card of 120, so a lucky run
//! of either is far likelier than the normal curve says.

/// Sums of the first three powers of some values.
#[derive(Clone, Copy, Debug, Default)]
pub struct PowerSums {
    pub values: f64,
    pub squares: f64,
    cubes: f64,
}

impl PowerSums {
    pub fn add(&mut self, value: f64) {
        self.merge(Self { values: value, squares: value.powi(2), cubes: value.powi(3) });
    }

    pub fn merge(&mut self, other: Self) {
        self.values += other.values;
        self.squares += other.squares;
        self.cubes += other.cubes;
    }

    /// Of `count` values, of which any that were not added are 0. It is 0 if they are all alike.
    pub fn skewness(self, count: f64) -> f64 {
        let mean = self.values / count;
        let variance = self.squares / count - mean.powi(2);
        let third_moment = self.cubes / count - 3.0 * mean * variance - mean.powi(3);
        if variance > 1e-12 { third_moment / variance.powf(1.5) } else { 0.0 }
    }
}

/// The skewness of a trial that succeeds with this chance.
pub fn skewness_of_chance(chance: f64) -> f64 {
    (1.0 - 2.0 * chance) / (chance * (1.0 - chance)).sqrt()
}

/// `z`, widened so that it holds on the long side of a sum of `count` values with this skewness. This is the first term of the
/// Cornish-Fisher expansion.
pub fn widened(z: f64, skewness: f64, count: f64) -> f64 {
    z + skewness.abs() / count.max(1.0).sqrt() * (z * z - 1.0) / 6.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_success_in_five_has_a_skewness_of_one_and_a_half() {
        let mut sums = PowerSums::default();
        sums.add(1.0);
        assert!((sums.skewness(5.0) - 1.5).abs() < 1e-9);
        assert!((skewness_of_chance(0.2) - 1.5).abs() < 1e-9);
        assert!((widened(3.0, 1.5, 100.0) - 3.2).abs() < 1e-9);
    }
}

//! The spread of one whole-number measure, in bounded memory.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::confidence::{Z_95, z_for_mean};

/// Values from 0 up to here are counted in a plain array.
const DENSE: usize = 1 << 13;
/// Larger values keep this many leading bits for percentiles. Sums stay exact.
const KEPT_BITS: u32 = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    dense: Vec<u64>,
    sparse: BTreeMap<i64, u64>,
    /// Of the values in `sparse`, before they were rounded.
    sums: Sums,
    /// What one step is worth in reports.
    unit: Unit,
}

/// A fraction, kept apart so that 714 steps of 1000/60000 come to exactly 11.9.
pub(super) type Unit = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Sums {
    count: u64,
    total: i128,
    squares: u128,
    min: i64,
    max: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub count: u64,
    pub mean: f64,
    /// Half the width of the mean's 95% interval.
    pub margin: f64,
    pub sd: f64,
    pub min: f64,
    pub p50: f64,
    pub p95: f64,
    pub max: f64,
}

impl Sums {
    const NONE: Self = Self { count: 0, total: 0, squares: 0, min: i64::MAX, max: i64::MIN };

    fn of(value: i64, count: u64) -> Self {
        let squares = u128::from(value.unsigned_abs()).pow(2).saturating_mul(count.into());
        Self { count, total: i128::from(value) * i128::from(count), squares, min: value, max: value }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            total: self.total + other.total,
            squares: self.squares.saturating_add(other.squares),
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// The sum of squared distances from the mean, taken about a whole number near the mean so
    /// that large values do not cancel.
    fn spread(self) -> f64 {
        let count = i128::from(self.count);
        let centre = self.total / count;
        let rest = self.total % count;
        let about_centre = self.squares.saturating_sub(centre.saturating_mul(self.total + rest).unsigned_abs());
        (about_centre as f64 - (rest as f64).powi(2) / count as f64).max(0.0)
    }
}

impl Default for Distribution {
    fn default() -> Self {
        Self::in_steps_of((1.0, 1.0))
    }
}

impl Distribution {
    pub(super) fn in_steps_of(unit: Unit) -> Self {
        Self { dense: Vec::new(), sparse: BTreeMap::new(), sums: Sums::NONE, unit }
    }

    #[inline]
    pub(super) fn add(&mut self, value: i64) {
        match self.dense.get_mut(value as usize).filter(|_| value >> 31 == 0) {
            Some(count) => *count += 1,
            None => self.add_many(value, 1),
        }
    }

    pub(super) fn add_many(&mut self, value: i64, count: u64) {
        if count == 0 {
            return;
        }
        if let Ok(index @ ..DENSE) = usize::try_from(value) {
            self.dense.resize(self.dense.len().max(index + 1), 0);
            self.dense[index] += count;
        } else {
            let dropped_bits = (u64::BITS - value.unsigned_abs().leading_zeros()).saturating_sub(KEPT_BITS);
            *self.sparse.entry(value >> dropped_bits << dropped_bits).or_default() += count;
            self.sums = self.sums.plus(Sums::of(value, count));
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (value, count) in other.dense_counts() {
            self.add_many(value, count);
        }
        for (&value, count) in other.sparse.iter() {
            *self.sparse.entry(value).or_default() += count;
        }
        self.sums = self.sums.plus(other.sums);
    }

    pub fn count(&self) -> u64 {
        self.sums.count + self.dense.iter().sum::<u64>()
    }

    /// Each value that occurred and how often, lowest first.
    pub fn counts(&self) -> impl Iterator<Item = (f64, u64)> {
        let pair = |(&value, &count): (&i64, &u64)| (value, count);
        let all = self.sparse.range(..0).map(pair).chain(self.dense_counts()).chain(self.sparse.range(0..).map(pair));
        all.map(|(value, count)| (self.scaled(value as f64), count))
    }

    /// The lowest value that at least `per_mille` thousandths of the values do not exceed.
    pub fn percentile(&self, per_mille: u64) -> f64 {
        let mut needed = (self.count() * per_mille).div_ceil(1000).max(1);
        let reached = self.counts().find(|&(_, count)| {
            needed = needed.saturating_sub(count);
            needed == 0
        });
        reached.map_or(0.0, |(value, _)| value)
    }

    /// `None` if there are no values. An exact count has no margin.
    pub fn figures(&self, is_exact: bool) -> Option<Figures> {
        let sums = self.dense_counts().map(|(value, count)| Sums::of(value, count)).fold(self.sums, Sums::plus);
        let count = Some(sums.count).filter(|&count| count > 0)?;
        let degrees = if is_exact { count } else { (count - 1).max(1) };
        let sd = self.scaled((sums.spread() / degrees as f64).sqrt());
        let min = self.scaled(sums.min as f64);
        let max = self.scaled(sums.max as f64);
        let mean = self.scaled(sums.total as f64 / count as f64).clamp(min, max);
        let skewness = self.moment(3, mean, sd);
        Some(Figures {
            count,
            mean,
            margin: if is_exact { 0.0 } else { z_for_mean(Z_95, count, skewness) * sd / (count as f64).sqrt() },
            sd,
            min,
            p50: self.percentile(500).clamp(min, max),
            p95: self.percentile(950).clamp(min, max),
            max,
        })
    }

    /// The mean of a power of each value's distance from `mean`, counted in `sd`s.
    pub fn moment(&self, power: i32, mean: f64, sd: f64) -> f64 {
        if sd == 0.0 {
            return 0.0;
        }
        let term = |(value, count): (f64, u64)| ((value - mean) / sd).powi(power) * count as f64;
        self.counts().map(term).sum::<f64>() / self.count() as f64
    }

    /// Up to `most` bins of a round width, from zero or the least value to the 99th percentile:
    /// each one's start and count, and their width. The last also holds everything above it.
    pub fn bins(&self, most: usize) -> (Vec<(f64, u64)>, f64) {
        let least = self.percentile(0);
        let high = self.percentile(990);
        let widths = (0..19).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
        let fits = |width: &f64| (high / width).floor() - (least / width).floor() < most as f64;
        let width = widths.into_iter().find(fits).unwrap_or(f64::MAX);
        let first = (least / width).floor() as i64;
        let last = (high / width).floor() as i64;
        let mut bins: Vec<(f64, u64)> = (first..=last).map(|index| (index as f64 * width, 0)).collect();
        for (value, count) in self.counts() {
            bins[(((value / width).floor() as i64).min(last) - first) as usize].1 += count;
        }
        (bins, width)
    }

    fn dense_counts(&self) -> impl Iterator<Item = (i64, u64)> {
        (0..).zip(self.dense.iter().copied()).filter(|&(_, count)| count > 0)
    }

    fn scaled(&self, steps: f64) -> f64 {
        steps * self.unit.0 / self.unit.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::chance::{Purpose, Stream};

    fn of(values: impl IntoIterator<Item = i64>) -> Distribution {
        let mut distribution = Distribution::default();
        for value in values {
            distribution.add(value);
        }
        distribution
    }

    #[test]
    fn figures_of_a_small_sample() {
        let figures = of([2, 4, 4, 4, 5, 5, 7, 9]).figures(true).unwrap();
        assert_eq!(
            (figures.mean, figures.sd, figures.min, figures.p50, figures.p95, figures.max),
            (5.0, 2.0, 2.0, 4.0, 9.0, 9.0)
        );
        let sample = of([-3, -1, 1]).figures(false).unwrap();
        assert_eq!((sample.mean, sample.sd, sample.p50), (-1.0, 2.0, -1.0));
    }

    #[test]
    fn the_interval_of_a_skewed_mean_covers_it_19_times_in_20() {
        let mut stream = Stream::new(1, Purpose::Run);
        // A geometric length with a mean of 50, which is as skewed as a game of War.
        let mut length = || (1..).find(|_| stream.below(50) == 0).unwrap();
        let covers = |_: &u32| {
            let figures = of((0..30).map(|_| length())).figures(false).unwrap();
            (figures.mean - 50.0).abs() <= figures.margin
        };
        let covered = (0..4_000).filter(covers).count();
        assert!((3_720..3_880).contains(&covered), "{covered}");
    }

    #[test]
    fn large_values_keep_exact_sums_in_little_memory() {
        let base = 1_000_000_000_000;
        let distribution = of((0..100_001).map(|step| base + step));
        let figures = distribution.figures(true).unwrap();
        assert_eq!((figures.mean, figures.min, figures.max), (1_000_000_050_000.0, 1e12, 1_000_000_100_000.0));
        assert!((figures.sd - ((100_001_f64.powi(2) - 1.0) / 12.0).sqrt()).abs() < 1e-6);
        assert!(distribution.sparse.len() <= 2);
    }

    #[test]
    fn merging_is_the_same_as_adding() {
        let mut merged = of([1, 70_000, -5]);
        merged.merge(&of([9, 1, 70_001]));
        assert_eq!(merged, of([1, 70_000, -5, 9, 1, 70_001]));
    }

    #[test]
    fn bins_are_round_and_hold_everything() {
        let (bins, width) = of((0..100).chain([5000])).bins(10);
        assert_eq!((bins.len(), width, bins[0], bins[9]), (10, 10.0, (0.0, 10), (90.0, 11)));
    }
}

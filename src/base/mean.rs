//! A running mean.

/// The mean of some scores, and how sure it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, score: f64) {
        self.count += 1.0;
        self.sum += score;
        self.squares += score * score;
    }

    pub fn value(self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    pub fn count(self) -> f64 {
        self.count
    }

    /// The mean minus and plus `z` standard errors. `None` with fewer than two scores.
    pub fn interval(self, z: f64) -> Option<[f64; 2]> {
        let margin = z * self.error();
        margin.is_finite().then(|| [self.value() - margin, self.value() + margin])
    }

    pub fn squared_deviations(self) -> f64 {
        (self.squares - self.sum * self.value()).max(0.0)
    }

    /// The standard error.
    pub fn error(self) -> f64 {
        let variance = self.squared_deviations() / (self.count - 1.0);
        if self.count < 2.0 { f64::INFINITY } else { (variance / self.count).sqrt() }
    }
}

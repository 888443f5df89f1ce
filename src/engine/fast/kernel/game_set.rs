//! A set of games, by their places among the active ones.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// Enough to spread the cost of each loop's last branch, and few enough to stay in the cache.
pub const GAMES_IN_FLIGHT: usize = 64;

/// A bit for each place. As an iterator, it gives the lowest place first.
#[derive(Clone, Copy, Default)]
pub struct GameSet(pub u64);

impl GameSet {
    pub const NONE: Self = Self(0);

    pub fn first(count: usize) -> Self {
        Self(!u64::MAX.unbounded_shl(count as u32))
    }

    #[inline(always)]
    pub fn only(place: usize) -> Self {
        Self(1 << place)
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitAnd for GameSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for GameSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for GameSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for GameSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Iterator for GameSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(place as usize)
    }
}

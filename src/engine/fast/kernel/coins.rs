//! Coin tosses drawn in advance, a byte each, so that a run of tricks can load its own as a vector.

use fearless_simd::{Simd, mask8x64, prelude::*, u8x64};

use crate::cards::chance::Coins;

/// How many tosses can be read after a refill: a whole number of the stream's words.
pub const TOSSES_AHEAD: usize = 7 * 63;

const SLOTS: usize = 512;

#[derive(Clone)]
#[repr(C, align(64))]
pub struct CoinLane {
    /// All ones where a trick's two cards change places. The last 64 are overhang.
    tosses: [u8; SLOTS + 64],
    drawn: usize,
    /// The tosses after those that are drawn.
    later: Coins,
}

impl CoinLane {
    pub fn new() -> Self {
        Self { tosses: [0; _], drawn: 0, later: Coins::new(0) }
    }

    #[inline(always)]
    pub fn window<const SIZE: usize>(&self, start: usize) -> &[u8; SIZE] {
        self.tosses[start % SLOTS..].first_chunk().expect("there is that much overhang")
    }

    #[inline(always)]
    pub fn restart<S: Simd>(&mut self, simd: S, coins: Coins) {
        self.drawn = 0;
        self.later = coins;
        self.refill(simd);
    }

    /// Drops the first `used` tosses, and draws more.
    #[inline(always)]
    pub fn slide_back<S: Simd>(&mut self, simd: S, used: usize) {
        self.tosses.copy_within(used..self.drawn, 0);
        self.drawn -= used;
        self.refill(simd);
    }

    #[inline(always)]
    fn refill<S: Simd>(&mut self, simd: S) {
        let mut drawn = self.drawn;
        let mut coins = self.later.clone();
        while drawn < TOSSES_AHEAD {
            let (bits, count) = coins.ahead();
            let tosses = mask8x64::from_bitmask(simd, bits).select(u8x64::splat(simd, !0), u8x64::splat(simd, 0));
            tosses.store_slice(&mut self.tosses[drawn..][..64]);
            coins.skip(count);
            drawn += count;
        }
        self.drawn = drawn;
        self.later = coins;
    }
}

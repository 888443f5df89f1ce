//! [`Stream::shuffle`] for fewer than 256 one-byte cards, with fewer branches.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x16};

use crate::cards::chance::{DRAWS_PER_WORD, Stream, draw};

/// Slot `n` of the result is taken from slot `self.0[n]`.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Permutation(pub [u8; 16]);

impl Permutation {
    pub const IDENTITY: Self = Self([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u8x16<S> {
        u8x16::load_array_ref(simd, &self.0)
    }
}

/// Shuffles the first `size` of `cards`.
#[inline(always)]
pub fn shuffle(cards: &mut [u8; 256], size: usize, stream: &mut Stream) {
    let mut local = stream.clone();
    let mut next: usize = 1;
    while next + DRAWS_PER_WORD <= size % 256 {
        let mut word = local.word();
        for nth in 0..DRAWS_PER_WORD {
            cards.swap(next + nth, draw(&mut word, next + nth + 1) % 256);
        }
        next += DRAWS_PER_WORD;
    }
    // How many cards are left cannot be predicted, so the slots past them change places with themselves.
    let mut after = local.clone();
    let mut word = after.word();
    for slot in (0..DRAWS_PER_WORD - 1).map(|nth| next + nth) {
        cards.swap(slot % 256, select_unpredictable(slot < size, draw(&mut word, slot + 1), slot) % 256);
    }
    *stream = select_unpredictable(next < size, after, local);
}

/// What the draws for `slots` can do. Successive draws from a word are the digits of one draw below
/// the product of their bounds, and that draw is the index here.
pub fn outcomes_of_draws(slots: Range<usize>) -> Vec<Permutation> {
    slots.fold(vec![Permutation::IDENTITY], |earlier, slot| {
        let swapped = |mut permutation: Permutation, other: usize| {
            permutation.0.swap(slot, other);
            permutation
        };
        earlier.into_iter().flat_map(|permutation| (0..=slot).map(move |other| swapped(permutation, other))).collect()
    })
}

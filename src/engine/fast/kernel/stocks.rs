//! The stocks of a batch, in one-byte codes.
//!
//! They are shuffled many at a time, with each game in one element of every vector. A vector cannot
//! reach a different slot for each game, so a card is offered to every slot in turn. That is still
//! quicker than shuffling the stocks one by one.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64};

use crate::cards::Card;
use crate::cards::chance::{DRAWS_PER_WORD, Purpose, Stream};

/// The games that are shuffled together.
const WIDTH: usize = 64;
/// The side of a square of cards that is transposed in one step.
const SQUARE: usize = 16;

/// One slot of each game's stock.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([u8; WIDTH]);

/// A word of each game's stream, in parts of 24 bits, lowest first. A part times a bound fits in 32 bits.
struct Words([[u32; WIDTH]; 3]);

#[derive(Default)]
pub struct Stocks {
    cards: Vec<u8>,
    /// The size of a stock, rounded up to whole pairs of squares.
    stride: usize,
}

impl Stocks {
    /// What [`Stream::shuffle`] makes of `stock` for each seed.
    #[inline(always)]
    pub fn shuffled<S: Simd>(simd: S, stock: &[u8], seeds: &[u64]) -> Self {
        let mut stocks = Self::empty(stock.len(), seeds.len().next_multiple_of(WIDTH));
        let mut rows: Vec<Row> = vec![Row([0; _]); stocks.stride];
        for (seeds, cards) in seeds.chunks(WIDTH).zip(stocks.cards.chunks_exact_mut(WIDTH * stocks.stride)) {
            let mut padded: [u64; WIDTH] = [0; _];
            padded[..seeds.len()].copy_from_slice(seeds);
            shuffle_rows(simd, stock, &padded, &mut rows);
            transpose(simd, &rows, cards);
        }
        stocks
    }

    /// `cards` has `count` stocks of `size` in turn, and `codes` is by [`Card::index`].
    pub fn given(codes: &[u8], cards: &[Card], size: usize, count: usize) -> Self {
        let mut stocks = Self::empty(size, count);
        for (index, stock) in stocks.cards.chunks_exact_mut(stocks.stride).enumerate() {
            encode(codes, &cards[index * size..][..size], stock);
        }
        stocks
    }

    fn empty(size: usize, count: usize) -> Self {
        let stride = size.max(1).next_multiple_of(2 * SQUARE);
        Self { cards: vec![0; count * stride], stride }
    }

    /// With padding, up to a multiple of 32 cards.
    #[inline(always)]
    pub fn get(&self, index: usize) -> &[u8] {
        &self.cards[index * self.stride..][..self.stride]
    }
}

pub fn encode(codes: &[u8], cards: &[Card], encoded: &mut [u8]) {
    for (code, card) in encoded.iter_mut().zip(cards) {
        *code = codes[card.index()];
    }
}

impl Words {
    #[inline(always)]
    fn refill(&mut self, streams: &mut [Stream; WIDTH]) {
        for (game, stream) in streams.iter_mut().enumerate() {
            let word = stream.word();
            self.0[0][game] = u32::from(word as u16) << 8;
            self.0[1][game] = (word >> 16) as u32 & 0xff_ffff;
            self.0[2][game] = (word >> 40) as u32;
        }
    }

    /// [`crate::cards::chance::draw`] for each game, as a long multiplication.
    #[inline(always)]
    fn draw(&mut self, bound: u8) -> Row {
        let mut draws: Row = Row([0; _]);
        for (game, draw) in draws.0.iter_mut().enumerate() {
            let mut carry: u32 = 0;
            for part in &mut self.0 {
                let product = part[game] * u32::from(bound) + carry;
                part[game] = product & 0xff_ffff;
                carry = product >> 24;
            }
            *draw = carry as u8;
        }
        draws
    }
}

#[inline(always)]
fn shuffle_rows<S: Simd>(simd: S, stock: &[u8], seeds: &[u64; WIDTH], rows: &mut [Row]) {
    let mut streams: [Stream; WIDTH] = std::array::from_fn(|_| Stream::new(0, Purpose::Deal));
    for (stream, &seed) in streams.iter_mut().zip(seeds) {
        *stream = Stream::new(seed, Purpose::Deal);
    }
    let mut words: Words = Words([[0; _]; _]);
    rows[0] = Row([stock.first().copied().unwrap_or(0); _]);
    for (slot, &card) in stock.iter().enumerate().skip(1) {
        if slot % DRAWS_PER_WORD == 1 {
            words.refill(&mut streams);
        }
        let mut rows_to_go = u8x64::load_array(simd, words.draw(slot as u8 + 1).0);
        let card = u8x64::splat(simd, card);
        let mut displaced = card;
        for Row(row) in &mut rows[..slot] {
            let earlier = u8x64::load_array_ref(simd, row);
            let is_drawn = rows_to_go.simd_eq(0);
            displaced = is_drawn.select(earlier, displaced);
            is_drawn.select(card, earlier).store_array(row);
            rows_to_go -= 1;
        }
        displaced.store_array(&mut rows[slot].0);
    }
}

/// Writes the stocks one after another.
#[inline(always)]
fn transpose<S: Simd>(simd: S, rows: &[Row], stocks: &mut [u8]) {
    for (band, slots) in rows.as_chunks::<SQUARE>().0.iter().enumerate() {
        for first_game in (0..WIDTH).step_by(SQUARE) {
            let mut square: [u8x16<S>; SQUARE] = [u8x16::splat(simd, 0); _];
            for (line, Row(row)) in square.iter_mut().zip(slots) {
                *line = u8x16::from_slice(simd, &row[first_game..][..SQUARE]);
            }
            // Four perfect shuffles of 256 cards transpose them.
            for _ in 0..SQUARE.ilog2() {
                let before = square;
                for line in 0..SQUARE / 2 {
                    (square[2 * line], square[2 * line + 1]) = before[line].interleave(before[line + SQUARE / 2]);
                }
            }
            for (game, line) in (first_game..).zip(&square) {
                line.store_slice(&mut stocks[game * rows.len() + band * SQUARE..][..SQUARE]);
            }
        }
    }
}

//! A deal that is much like another.

use crate::cards::Card;
use crate::cards::chance::Stream;

/// Keeps the start of the deal and shuffles the rest, or else swaps a few cards.
pub(super) fn vary(stock: &[Card], chance: &mut Stream) -> Vec<Card> {
    let (mut stock, size) = (stock.to_vec(), stock.len() as u64);
    if size < 2 {
        return stock;
    }
    if chance.below(4) == 0 {
        let kept = chance.below(size - 1) as usize;
        chance.shuffle(&mut stock[kept..]);
    } else {
        for _ in 0..=chance.word().trailing_zeros() {
            stock.swap(chance.below(size) as usize, chance.below(size) as usize);
        }
    }
    stock
}

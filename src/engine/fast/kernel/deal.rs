//! Starts a game: from its deal, or with more players, from where only two of them are left.

use fearless_simd::{Simd, dispatch, prelude::*, u8x16};

use super::KernelResult;
use super::game::{Game, by_seat};
use super::plan::{Plan, RANDOM, WON_PILE};
use super::stocks::{Stocks, encode};
use crate::cards::chance::{Coins, Purpose, Stream};
use crate::cards::{Card, Deal};
use crate::engine::play::Referee;
use crate::engine::state::Table;
use crate::rules::Seat;

/// The games of a batch.
pub struct Deals<'a> {
    pub seeds: &'a [u64],
    /// Each game's stock in turn, in place of its seed's shuffle.
    given: Option<&'a [Card]>,
    /// Empty with more than two players.
    stocks: Stocks,
}

/// A [`Deal`] in one-byte codes.
pub struct Dealer {
    /// By [`Card::index`].
    codes: Vec<u8>,
    stock: Vec<u8>,
    /// By seat: the named cards, and how many of the stock are dealt under them.
    named: [Vec<u8>; 2],
    shares: [usize; 2],
    /// False under a handicap, where each seat gets a run of the stock.
    is_in_turn: bool,
}

impl Dealer {
    pub fn new(deal: &Deal, codes: &[u8]) -> Self {
        let encoded = |cards: &[Card]| -> Vec<u8> { cards.iter().map(|card| codes[card.index()]).collect() };
        Self {
            codes: codes.to_vec(),
            stock: encoded(&deal.stock),
            named: by_seat(|seat| encoded(&deal.piles[seat].named)),
            shares: by_seat(|seat| deal.pile_sizes().nth(seat).unwrap_or(0) - deal.piles[seat].named.len()),
            is_in_turn: deal.handicap.is_none(),
        }
    }

    /// Returns the sizes of the piles.
    #[inline(always)]
    fn deal<S: Simd>(&self, simd: S, stock: &[u8], game: &mut Game) -> [usize; 2] {
        let starts = by_seat(|seat| self.named[seat].len());
        for (lane, named) in game.lanes.iter_mut().zip(&self.named).filter(|(_, named)| !named.is_empty()) {
            lane.window_mut::<256>(0)[..named.len()].copy_from_slice(named);
        }
        if !self.is_in_turn {
            for (seat, start) in [0, self.shares[0]].into_iter().enumerate() {
                let pile = &stock[start..][..self.shares[seat]];
                game.lanes[seat].window_mut::<256>(0)[..pile.len()].copy_from_slice(pile);
            }
        } else if self.shares[0] == self.shares[1] {
            for (nth, cards) in stock.as_chunks::<32>().0.iter().enumerate() {
                let (low, high) = cards.split_at(16);
                let (first, second) = u8x16::from_slice(simd, low).deinterleave(u8x16::from_slice(simd, high));
                first.store_array(game.lanes[0].window_mut(starts[0] + 16 * nth));
                second.store_array(game.lanes[1].window_mut(starts[1] + 16 * nth));
            }
        } else {
            let seat: usize = (self.shares[1] > 0).into();
            game.lanes[seat].window_mut::<256>(starts[seat])[..stock.len()].copy_from_slice(stock);
        }
        by_seat(|seat| starts[seat] + self.shares[seat])
    }
}

impl<'a> Deals<'a> {
    pub fn new(plan: &Plan, seeds: &'a [u64], given: Option<&'a [Card]>) -> Self {
        let Dealer { codes, stock, .. } = &plan.dealer;
        let stocks: Stocks = match given {
            _ if plan.rules.players() > 2 => Stocks::default(),
            Some(cards) => Stocks::given(codes, cards, stock.len(), seeds.len()),
            None if plan.rules.deal.handicap.is_some() => {
                let cards: Vec<Card> = seeds.iter().flat_map(|&seed| plan.rules.deal.shuffled_stock(seed)).collect();
                Stocks::given(codes, &cards, stock.len(), seeds.len())
            }
            None => dispatch!(plan.instructions.level, simd => Stocks::shuffled(simd, stock, seeds)),
        };
        Self { seeds, given, stocks }
    }

    /// Sets `game` up for its first review. A game that never comes down to two players gives its
    /// result instead, or `None` to be handed back.
    #[inline(always)]
    pub fn start<S: Simd>(
        &self,
        simd: S,
        plan: &Plan,
        referee: &mut Referee,
        index: usize,
        game: &mut Game,
    ) -> Result<(), Option<KernelResult>> {
        let seed = self.seeds[index];
        let size = plan.dealer.stock.len();
        if plan.rules.players() > 2 {
            let stock = self.given.map(|stocks| &stocks[index * size..][..size]);
            return take_over(simd, plan, &play_down_to_two(plan, referee, seed, stock).ok_or(None)?, index, game);
        }
        let sizes = plan.dealer.deal(simd, self.stocks.get(index), game);
        game.reset(index, sizes);
        if plan.pickup == RANDOM {
            game.pickups = Stream::new(seed, Purpose::Pickups);
            game.coins.restart(simd, Coins::new(seed));
        } else if plan.pickup == WON_PILE {
            game.shuffles = by_seat(|seat| Stream::new(seed, Purpose::Seat(seat)));
        }
        Ok(())
    }
}

/// Plays by the general engine until the game ends, or two players are left and the pot is empty.
#[inline(never)]
fn play_down_to_two(plan: &Plan, referee: &mut Referee, seed: u64, given: Option<&[Card]>) -> Option<Table> {
    let stock = given.map_or_else(|| plan.rules.deal.shuffled_stock(seed), <[Card]>::to_vec);
    let mut table = Table::dealt(referee.rules.clone(), seed, &stock);
    referee.begin(&mut table).ok()?;
    while table.ending.is_none() && (table.seats_in.len() > 2 || !table.pot.is_empty()) {
        let tricks_left = plan.horizon.checked_sub(table.counts.tricks).filter(|&left| left > 0)?;
        referee.interrupt.check().ok()?;
        match referee.play_ordinary(&mut table, tricks_left) {
            0 => referee.play_trick(&mut table).ok()?,
            _ => referee.settle(&mut table).ok()?,
        }
    }
    Some(table)
}

#[inline(always)]
fn take_over<S: Simd>(
    simd: S,
    plan: &Plan,
    table: &Table,
    index: usize,
    game: &mut Game,
) -> Result<(), Option<KernelResult>> {
    if let Some(ending) = table.ending {
        return Err(Some(KernelResult { winners: ending.winners, counts: table.counts, ..KernelResult::default() }));
    }
    let mut seats_in = table.seats_in.iter();
    let seats: [Seat; 2] = [seats_in.next().ok_or(None)?, seats_in.next().ok_or(None)?];
    let players = seats.map(|seat| table.player(seat));
    game.reset(index, players.map(|player| player.playable.len()));
    for (nth, player) in players.into_iter().enumerate() {
        encode(&plan.dealer.codes, &player.playable, game.lanes[nth].window_mut::<256>(0));
        game.won_from[nth] -= player.won;
    }
    let (coins, pickups, shuffles) = table.chance.streams_for(seats);
    game.coins.restart(simd, coins);
    game.seats = seats;
    game.pickups = pickups;
    game.shuffles = shuffles;
    game.counts = table.counts;
    Ok(())
}

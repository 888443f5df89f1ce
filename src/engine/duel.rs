//! The tuned loop for two players, when every hook's answers fit in a table.
//!
//! It gives the general engine's result for every seed, or else no result: a game that runs long
//! or reaches an answer that is not in the tables is handed back to be played there.

use std::cmp::Ordering;

use super::pickup::sort_key;
use super::{Counts, Hook, Referee, Table};
use crate::cards::Card;
use crate::cards::chance::{Coins, DRAWS_PER_WORD, Purpose, SMALL_SHUFFLE, Stream, draw};
use crate::rules::{Destination, Order, Pace, Seat, Seats, Tie, WhenShort};

/// Indexed by a `u8`, so that it wraps by itself and needs no bounds check.
type Ring = [u8; 256];
const MOST_CARDS: usize = SMALL_SHUFFLE - 1;
const DEEPEST_WAR: usize = 8;

/// Bits of a verdict. `FIRST_WINS` is also how many cards the first seat gains.
const TIE: u8 = 1;
const FIRST_WINS: u8 = 2;
const SWAPPED: u8 = 0x80;

/// How a pot is ordered, as a const parameter.
const SHUFFLED: u8 = 0;
const AS_PLAYED: u8 = 1;
const FIXED: u8 = 2;

pub struct DuelResult {
    pub winners: Seats,
    pub counts: Counts,
}

/// Here a card is a byte: its place among the cards that the rules can tell apart.
pub struct Duel {
    verdicts: [Ring; 256],
    /// By war depth and card.
    stakes: [[u16; 256]; DEEPEST_WAR],
    /// By card: how many kinds of card are stronger.
    weakness: Ring,
    /// By [`Card::index`].
    codes: Vec<u8>,
    stock: Ring,
    stock_size: usize,
    share: u8,
    /// By seat: the named cards, and whether the stock is dealt under them.
    named: [(Vec<u8>, bool); 2],
    order: Order,
    when_short: WhenShort,
    pace: Pace,
    trick_limit: u64,
    play: fn(&mut Self, u64, [u8; 2]) -> Option<DuelResult>,
    piles: [Ring; 2],
    pot: Ring,
    /// The seat and layer of each card in the pot, for a fixed order.
    laid: [(u8, u8); 256],
}

/// A player's cards in their ring: the pile from `top` to `won`, then the won pile up to `end`.
#[derive(Clone, Copy)]
struct Cursor {
    top: u8,
    won: u8,
    end: u8,
}

impl Duel {
    /// `None` if these rules need the general engine.
    pub fn new(referee: &mut Referee) -> Option<Box<Self>> {
        let (rules, hooks) = (referee.rules.clone(), referee.defined);
        let fits_a_table = |hook| matches!(hook, Hook::RankCard | Hook::Beats | Hook::StakeSize) && hooks.is_pure(hook);
        let is_plain = rules.players() == 2 && rules.flip == 1 && rules.tie == Tie::War && rules.series.is_none();
        let plays_to_the_last_card = rules.pickup.to != Destination::ScorePile && !rules.end.has_target();
        let cards = rules.deal.cards().count();
        if !(is_plain
            && plays_to_the_last_card
            && !rules.points.are_scored()
            && cards <= MOST_CARDS
            && hooks.iter().all(fits_a_table))
        {
            return None;
        }
        let mut kinds: Vec<Card> = rules.deal.cards().map(|card| referee.as_seen(card)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let mut codes = vec![0; Card::table_size(rules.ranks().names().len() + 1)];
        for card in rules.deal.cards() {
            let seen = referee.as_seen(card);
            let code = kinds.binary_search(&seen).ok()? as u8;
            (codes[card.index()], codes[seen.index()]) = (code, code);
        }
        let encode = |cards: &[Card]| -> Vec<u8> { cards.iter().map(|card| codes[card.index()]).collect() };
        let mut stock = [0; 256];
        stock[..rules.deal.stock.len()].copy_from_slice(&encode(&rules.deal.stock));
        // Without chance a game can loop, and only the general engine can prove it.
        let patience = if rules.pickup.draws_on_chance() { 1 << 24 } else { 4 * (cards * cards) as u64 };
        let mut duel = Box::new(Self {
            verdicts: [[0; 256]; 256],
            stakes: [[0; 256]; DEEPEST_WAR],
            weakness: [0; 256],
            stock,
            stock_size: rules.deal.stock.len(),
            share: rules.deal.share() as u8,
            named: [0, 1].map(|seat| (encode(&rules.deal.piles[seat].named), rules.deal.piles[seat].open)),
            codes,
            order: rules.pickup.order,
            when_short: rules.war.when_short,
            pace: rules.pace,
            trick_limit: rules.end.give_up_after.min(patience),
            play: match (rules.pickup.is_shuffled_later(), rules.pickup.order) {
                (false, Order::Random) => Self::play::<false, SHUFFLED>,
                (false, Order::Played) => Self::play::<false, AS_PLAYED>,
                (false, _) => Self::play::<false, FIXED>,
                (true, Order::Random | Order::Played) => Self::play::<true, AS_PLAYED>,
                (true, _) => Self::play::<true, FIXED>,
            },
            piles: [[0; 256]; 2],
            pot: [0; 256],
            laid: [(0, 0); 256],
        });
        duel.fill_tables(referee, &kinds).map(|()| duel)
    }

    /// Asks every question in advance. A fault is left for the general engine to meet, or not.
    fn fill_tables(&mut self, referee: &mut Referee, kinds: &[Card]) -> Option<()> {
        let table = &mut Table::new(referee.rules.clone(), 0, vec![Vec::new(); 2]);
        let strengths: Vec<f64> =
            kinds.iter().map(|&card| referee.strength(table, card).ok()).collect::<Option<_>>()?;
        for (a, strength) in strengths.iter().enumerate() {
            self.weakness[a] = strengths.iter().filter(|other| *other > strength).count() as u8;
        }
        for (a, &card) in kinds.iter().enumerate() {
            referee.interrupt.check().ok()?;
            for depth in 0..DEEPEST_WAR {
                self.stakes[depth][a] = referee.stake(table, card, depth as u64 + 1).ok()? as u16;
            }
            for (b, &other) in kinds.iter().enumerate() {
                let upset =
                    if referee.defined.has(Hook::Beats) { referee.upset(table, card, other).ok()? } else { None };
                let (verdict, winner) = match upset.unwrap_or(strengths[a].total_cmp(&strengths[b])) {
                    Ordering::Greater => (FIRST_WINS, 0),
                    Ordering::Less => (0, 1),
                    Ordering::Equal => (TIE, 0),
                };
                let is_swapped = self.key(winner, b as u8, (1, 0)) < self.key(winner, a as u8, (0, 0));
                self.verdicts[a][b] = verdict | if is_swapped { SWAPPED } else { 0 };
            }
        }
        (referee.defined.sees_suits || table.glimpses == 0).then_some(())
    }

    fn key(&self, winner: usize, card: u8, (seat, layer): (u8, u8)) -> u64 {
        match self.order {
            Order::HighFirst => self.weakness[usize::from(card)].into(),
            order => sort_key(order, Seat::from_index(winner), Seat::from_index(seat.into()), layer.into()),
        }
    }

    #[inline]
    pub fn play_seed(&mut self, seed: u64) -> Option<DuelResult> {
        let mut stock = self.stock;
        shuffle(&mut stock, 0, self.stock_size as u8, &mut Stream::new(seed, Purpose::Deal));
        self.deal_and_play(seed, &stock)
    }

    /// Plays with the stock in a given order, in place of the seed's shuffle.
    pub fn play_stock(&mut self, seed: u64, cards: &[Card]) -> Option<DuelResult> {
        let mut stock = [0; 256];
        stock.iter_mut().zip(cards).for_each(|(code, card)| *code = self.codes[card.index()]);
        self.deal_and_play(seed, &stock)
    }

    #[inline]
    fn deal_and_play(&mut self, seed: u64, stock: &Ring) -> Option<DuelResult> {
        let both_open = self.named[0].1 && self.named[1].1;
        let sizes = [0, 1].map(|seat| {
            let (named, is_open) = &self.named[seat];
            let (top, rest) = self.piles[seat].split_at_mut(named.len());
            let dealt = &mut rest[..if *is_open { self.share.into() } else { 0 }];
            top.copy_from_slice(named);
            match both_open {
                true => dealt.iter_mut().zip(stock.as_chunks::<2>().0).for_each(|(card, pair)| *card = pair[seat]),
                false => dealt.copy_from_slice(&stock[..dealt.len()]),
            }
            (named.len() + dealt.len()) as u8
        });
        (self.play)(self, seed, sizes)
    }

    fn play<const WON_PILE: bool, const ORDER: u8>(&mut self, seed: u64, sizes: [u8; 2]) -> Option<DuelResult> {
        let [mut p, mut q] = sizes.map(|size| Cursor { top: 0, won: size, end: size });
        let (mut coins, mut pickups) = (Coins::new(seed), Stream::new(seed, Purpose::Pickups));
        let mut shuffles = [0, 1].map(|seat| (Stream::new(seed, Purpose::Seat(seat)), 0_u64));
        let (mut tricks_left, mut wars, mut war_flips, mut stake_layers) = (self.trick_limit, 0, 0, 0);

        macro_rules! draw {
            ($cursor:ident, $seat:literal) => {{
                if WON_PILE && $cursor.top == $cursor.won {
                    shuffle(&mut self.piles[$seat], $cursor.top, $cursor.len(), &mut shuffles[$seat].0);
                    shuffles[$seat].1 += 1;
                    $cursor.won = $cursor.end;
                }
                let card = self.piles[$seat][usize::from($cursor.top)];
                $cursor.top = $cursor.top.wrapping_add(1);
                card
            }};
        }

        let winners = 'game: loop {
            if p.top == p.end || q.top == q.end {
                break Seats::only(Seat::from_index(usize::from(p.top == p.end)));
            }
            tricks_left = tricks_left.checked_sub(1)?;
            let (mut a, mut b) = (draw!(p, 0), draw!(q, 1));
            let mut verdict = self.verdicts[usize::from(a)][usize::from(b)];
            if verdict & TIE == 0 {
                let is_swapped = match ORDER {
                    SHUFFLED => coins.toss(),
                    AS_PLAYED => false,
                    _ => verdict & SWAPPED != 0,
                };
                // The cards go under both piles, and only the winner's end moves: no branch.
                let swap = (a ^ b) & u8::from(is_swapped).wrapping_neg();
                for (pile, end) in self.piles.iter_mut().zip([p.end, q.end]) {
                    pile[usize::from(end)] = a ^ swap;
                    pile[usize::from(end.wrapping_add(1))] = b ^ swap;
                }
                let gain = if ORDER == FIXED { verdict & FIRST_WINS } else { verdict };
                p.end = p.end.wrapping_add(gain);
                q.end = q.end.wrapping_add(2).wrapping_sub(gain);
                continue;
            }

            let (mut size, mut layer, mut depth) = (0_u8, 0_u8, 0);
            macro_rules! lay {
                ($card:expr, $seat:literal) => {{
                    self.pot[usize::from(size)] = $card;
                    if ORDER == FIXED {
                        self.laid[usize::from(size)] = ($seat, layer);
                    }
                    size = size.wrapping_add(1);
                }};
            }
            lay!(a, 0);
            lay!(b, 1);
            while verdict & TIE != 0 {
                let stake = self.stakes.get(depth)?[usize::from(a)];
                (wars, depth) = (wars + 1, depth + 1);
                let held = [p.len(), q.len()];
                if u16::from(held[0].min(held[1])) > stake {
                    for _ in 0..=stake {
                        layer = layer.wrapping_add(1);
                        (a, b) = (draw!(p, 0), draw!(q, 1));
                        lay!(a, 0);
                        lay!(b, 1);
                    }
                    stake_layers += u64::from(stake);
                } else if let Some((winners, going_out)) = self.short_war(held) {
                    // Laying out their last cards turns a won pile over, which takes table time.
                    for (seat, cursor) in [p, q].into_iter().enumerate() {
                        shuffles[seat].1 += u64::from(WON_PILE && going_out[seat] && cursor.won != cursor.end);
                    }
                    break 'game winners;
                } else {
                    let [p_stake, q_stake] = held.map(|held| stake.min(held.saturating_sub(1).into()));
                    let layers = p_stake.max(q_stake);
                    for nth in 0..=layers {
                        layer = layer.wrapping_add(1);
                        if nth < p_stake || (nth == layers && held[0] > 0) {
                            a = draw!(p, 0);
                            lay!(a, 0);
                        }
                        if nth < q_stake || (nth == layers && held[1] > 0) {
                            b = draw!(q, 1);
                            lay!(b, 1);
                        }
                    }
                    stake_layers += u64::from(layers);
                }
                war_flips += 1;
                verdict = self.verdicts[usize::from(a)][usize::from(b)];
            }

            let first_wins = verdict & FIRST_WINS != 0;
            let (winner, end) = (usize::from(!first_wins), std::hint::select_unpredictable(first_wins, p.end, q.end));
            if ORDER == FIXED {
                self.sort_pot(winner, size);
            }
            match ORDER {
                SHUFFLED => {
                    shuffle_from(|_, nth| self.pot[usize::from(nth)], &mut self.piles[winner], end, size, &mut pickups)
                }
                _ => (0..size).for_each(|nth| {
                    self.piles[winner][usize::from(end.wrapping_add(nth))] = self.pot[usize::from(nth)]
                }),
            }
            let gain = size & u8::from(first_wins).wrapping_neg();
            p.end = p.end.wrapping_add(gain);
            q.end = q.end.wrapping_add(size - gain);
        };

        let (tricks, pace) = (self.trick_limit - tricks_left, self.pace);
        let flips = tricks + war_flips;
        let millis = flips * pace.flip + stake_layers * pace.stake + (shuffles[0].1 + shuffles[1].1) * pace.shuffle;
        Some(DuelResult { winners, counts: Counts { tricks, flips, wars, millis } })
    }

    /// If a war in which someone is short ends the game: the winners, and who goes out.
    #[inline]
    fn short_war(&self, [p, q]: [u8; 2]) -> Option<(Seats, [bool; 2])> {
        let going_out = match self.when_short {
            WhenShort::Draw => return Some((Seats::NONE, [false; 2])),
            WhenShort::Out => [p <= q, q <= p],
            WhenShort::StakeLess => [p == 0, q == 0],
            WhenShort::LastCard => [p == 0 && q == 0; 2],
        };
        going_out.contains(&true).then(|| (Seats::all(2).those(|seat| !going_out[seat.index()]), going_out))
    }

    fn sort_pot(&mut self, winner: usize, size: u8) {
        let mut keyed = [0_u64; 256];
        let keyed = &mut keyed[..size.into()];
        for (nth, slot) in keyed.iter_mut().enumerate() {
            *slot =
                self.key(winner, self.pot[nth], self.laid[nth]) << 16 | (nth as u64) << 8 | u64::from(self.pot[nth]);
        }
        keyed.sort_unstable();
        self.pot.iter_mut().zip(keyed).for_each(|(card, slot)| *card = *slot as u8);
    }
}

impl Cursor {
    #[inline]
    fn len(self) -> u8 {
        self.end.wrapping_sub(self.top)
    }
}

#[inline(always)]
fn shuffle(ring: &mut Ring, start: u8, size: u8, stream: &mut Stream) {
    shuffle_from(|ring, nth| ring[usize::from(start.wrapping_add(nth))], ring, start, size, stream);
}

/// [`Stream::shuffle`], done while the cards are copied into a ring.
#[inline(always)]
fn shuffle_from(card: impl Fn(&Ring, u8) -> u8, ring: &mut Ring, start: u8, size: u8, stream: &mut Stream) {
    ring[usize::from(start)] = card(ring, 0);
    let mut nth = 1;
    while nth < size {
        let mut word = stream.word();
        for _ in 0..DRAWS_PER_WORD {
            let other = usize::from(start.wrapping_add(draw(&mut word, usize::from(nth) + 1) as u8));
            let next = card(ring, nth);
            ring[usize::from(start.wrapping_add(nth))] = ring[other];
            ring[other] = next;
            nth += 1;
            if nth == size {
                return;
            }
        }
    }
}

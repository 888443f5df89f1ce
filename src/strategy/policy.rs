//! A policy that can be learnt for any variant. It gives each option a score, and chooses with odds that grow with it.
//!
//! A score is a weighted sum of features: the option itself and how large it is, alone and together with each card and
//! number in view.

use std::sync::Arc;

use super::secrets::Secrets;
use crate::cards::Card;
use crate::engine::{Answer, Choice, Policy, Table, Value};
use crate::rules::{Seat, Seats, Zone};

/// Features are hashed to this many weights.
pub const WEIGHTS: usize = 1 << 16;
/// Of the declared zones in view, the first so many count.
const MOST_ZONES: usize = 4;
/// And so many of the numbers in `game.state`.
const MOST_NUMBERS: usize = 8;
/// The gap between an option and a card is counted in this many steps across the deck, which in the usual one are its ranks.
const GAP_STEPS: f64 = 13.0;

#[derive(Clone, Debug)]
pub struct LearntPolicy {
    /// By card: the share of the deck that is weaker.
    standings: Arc<[f64]>,
    secrets: Arc<Secrets>,
    pub weights: Vec<f32>,
}

/// The options of one choice, as the policy sees them.
#[derive(Debug, Default)]
pub struct Weighed {
    pub features: Vec<Feature>,
    /// By option, as are the shares.
    pub scores: Vec<f64>,
    pub shares: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Feature {
    pub option: u32,
    pub weight: u32,
    pub amount: f32,
}

/// It leaves each choice to one of its policies, at random. With none, it chooses at random.
#[derive(Debug, Default)]
pub struct Mixture(pub Vec<LearntPolicy>);

/// A policy that some seats follow in a share of their choices. All else is chosen at random.
#[derive(Debug)]
pub struct PartTime {
    pub policy: Arc<Mixture>,
    pub seats: Seats,
    pub share: f64,
}

/// What a feature is about.
#[derive(Clone, Copy)]
enum Aspect {
    Itself,
    Size,
    SizeSquared,
    IsLargest,
    IsSmallest,
    WithRank,
    WithStanding,
    SizeWithStanding,
    IsAbove,
    Gap,
    WithNumber,
    SizeWithNumber,
}

impl LearntPolicy {
    /// It chooses at random.
    pub fn blank(standings: Arc<[f64]>, secrets: Arc<Secrets>) -> Self {
        Self { standings, secrets, weights: vec![0.0; WEIGHTS] }
    }

    pub fn weigh(&self, table: &Table, choice: &Choice) -> Weighed {
        let features = self.features(table, choice);
        let mut scores = vec![0.0; choice.options.len()];
        for feature in &features {
            scores[feature.option as usize] += f64::from(self.weights[feature.weight as usize] * feature.amount);
        }
        let top = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let mut shares: Vec<f64> = scores.iter().map(|score| exp(score - top)).collect();
        let total: f64 = shares.iter().sum();
        for share in &mut shares {
            *share /= total;
        }
        Weighed { features, scores, shares }
    }

    fn features(&self, table: &Table, choice: &Choice) -> Vec<Feature> {
        let kind = kind_of(choice, table);
        let clues = self.clues(table, choice);
        let numbers = self.numbers(table, choice);
        let sizes = self.sizes(&choice.options);
        let largest = sizes.iter().flatten().copied().fold(f64::NEG_INFINITY, f64::max);
        let smallest = sizes.iter().flatten().copied().fold(f64::INFINITY, f64::min);
        let mut features = Vec::with_capacity(sizes.len() * (4 + 4 * clues.len() + 2 * numbers.len()));
        for (place, (option, size)) in choice.options.iter().zip(sizes).enumerate() {
            let mut add = |aspect: Aspect, detail: u64, amount: f64| {
                let weight = mixed(mixed(kind, aspect as u64), detail) % WEIGHTS as u64;
                features.push(Feature { option: place as u32, weight: weight as u32, amount: amount as f32 });
            };
            let name = name_of(option);
            add(Aspect::Itself, name, 1.0);
            if let Some(size) = size {
                add(Aspect::Size, 0, size);
                add(Aspect::SizeSquared, 0, size * size);
                if size == largest {
                    add(Aspect::IsLargest, 0, 1.0);
                } else if size == smallest {
                    add(Aspect::IsSmallest, 0, 1.0);
                }
            }
            for &[narrow, wide] in &numbers {
                if option.card().is_none() {
                    add(Aspect::WithNumber, mixed(narrow, name), 1.0);
                }
                match size {
                    Some(size) => add(Aspect::SizeWithNumber, wide, size),
                    None => add(Aspect::WithNumber, mixed(wide, name), 1.0),
                }
            }
            for &(source, card) in &clues {
                let standing = self.centred(card);
                add(Aspect::WithRank, mixed(mixed(source, card.place() as u64), name), 1.0);
                match size {
                    Some(size) => {
                        add(Aspect::SizeWithStanding, source, size * standing);
                        let gap = ((size - standing) / 2.0 * GAP_STEPS).round() as i64;
                        add(Aspect::Gap, mixed(source, gap.cast_unsigned()), 1.0);
                        add(Aspect::IsAbove, source, f64::from(size > standing));
                    }
                    None => add(Aspect::WithStanding, mixed(source, name), standing),
                }
            }
        }
        features
    }

    /// The cards in view that a choice may be about, each with a number for where it lies: the latest in each declared zone,
    /// the latest that each seat has turned up in this trick, and the best of the hand unless the options are cards.
    fn clues(&self, table: &Table, choice: &Choice) -> Vec<(u64, Card)> {
        let rules = &table.rules;
        let is_own = |zone: Zone| u64::from(zone.seat() == Some(choice.seat));
        let in_view = rules.declared_zones().filter(|&zone| rules.is_visible_to(Some(choice.seat), zone));
        let of_zone = |zone: Zone| match zone {
            Zone::Declared(index, _) => Some((mixed(index.into(), is_own(zone)), *table.stack(zone).last()?)),
            _ => None,
        };
        let mut clues: Vec<(u64, Card)> = in_view.filter_map(of_zone).take(MOST_ZONES).collect();
        let side = rules.side_of(choice.seat);
        for seat in rules.seats().iter() {
            clues.extend(table.pot.shown(seat).last().map(|card| (1 + u64::from(side.contains(seat)), card)));
        }
        if choice.options[0].card().is_none() {
            let hand = table.player(choice.seat).hand().iter().copied();
            clues.extend(hand.max_by(|&a, &b| self.centred(a).total_cmp(&self.centred(b))).map(|card| (3, card)));
        }
        clues
    }

    /// The numbers that a choice may be about, each as its two [`bands`]: those in `game.state` that the seat knows, and unless
    /// the options are cards, the trick's number and the seat's lead.
    fn numbers(&self, table: &Table, choice: &Choice) -> Vec<[u64; 2]> {
        let seat = choice.seat;
        let mut numbers: Vec<[u64; 2]> = Vec::new();
        for (key, value) in table.state_seen_by(Some(seat)).entries().unwrap_or_default() {
            if numbers.len() < MOST_NUMBERS && !self.secrets.is_kept_from(seat, key) {
                let source = hash_of(key.as_text().as_deref().unwrap_or_default());
                let amounts = own_first(value, seat, table.rules.players()).into_iter().zip(0..);
                numbers
                    .extend(amounts.filter_map(|(item, place)| Some(bands(mixed(source, place), amount_of(&item)?))));
            }
        }
        if choice.options[0].card().is_none() {
            numbers.push(bands(hash_of("the trick"), table.counts().tricks as i64));
            numbers.push(bands(hash_of("the lead"), table.lead(table.rules.side_of(seat))));
        }
        numbers
    }

    /// From -1 to 1: a card by its standing in the deck, and a number among the numbers on offer.
    fn sizes(&self, options: &[Answer]) -> Vec<Option<f64>> {
        let least = options.iter().filter_map(Answer::number).fold(f64::INFINITY, f64::min);
        let most = options.iter().filter_map(Answer::number).fold(f64::NEG_INFINITY, f64::max);
        let size = |option: &Answer| match (option.card(), option.number()) {
            (Some(card), _) => Some(self.centred(card)),
            (_, Some(number)) if most > least => {
                Some(2.0 * (number / 2.0 - least / 2.0) / (most / 2.0 - least / 2.0) - 1.0)
            }
            _ => None,
        };
        options.iter().map(size).collect()
    }

    fn centred(&self, card: Card) -> f64 {
        2.0 * self.standings.get(card.index()).copied().unwrap_or(0.5) - 1.0
    }
}

impl Policy for Mixture {
    fn choose(&self, table: &Table, choice: &Choice, luck: f64) -> usize {
        let scaled = luck * self.0.len() as f64;
        match self.0.get(scaled as usize) {
            Some(policy) => pick(&policy.weigh(table, choice).shares, scaled.fract()),
            None => at_random(choice, luck),
        }
    }
}

impl Policy for PartTime {
    fn choose(&self, table: &Table, choice: &Choice, luck: f64) -> usize {
        let share = if self.seats.contains(choice.seat) { self.share } else { 0.0 };
        if luck < share {
            return self.policy.choose(table, choice, luck / share);
        }
        at_random(choice, (luck - share) / (1.0 - share))
    }
}

fn at_random(choice: &Choice, luck: f64) -> usize {
    let count = choice.options.len();
    ((luck * count as f64) as usize).min(count - 1)
}

/// The place of the share in which `luck`, from 0 up to 1, falls.
pub fn pick(shares: &[f64], mut luck: f64) -> usize {
    let mut picked = 0;
    for (place, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
        picked = place;
        luck -= share;
        if luck < 0.0 {
            break;
        }
    }
    picked
}

/// A hash of two numbers that is the same on every machine.
pub fn mixed(first: u64, second: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    (first.rotate_left(5) ^ second.wrapping_add(1)).wrapping_mul(GOLDEN_RATIO).rotate_left(32)
}

/// Tells questions apart, and whether a war is on. A question may go on to name a card or a score, so only the letters of its
/// first words count.
fn kind_of(choice: &Choice, table: &Table) -> u64 {
    let words = choice.question.split_ascii_whitespace().take(3).filter(|word| word.len() > 2);
    let letters = words.flat_map(str::bytes).filter(u8::is_ascii_lowercase);
    letters.map(u64::from).fold(u64::from(table.depth() > 0), mixed)
}

pub fn hash_of(text: &str) -> u64 {
    text.bytes().map(u64::from).fold(0, mixed)
}

/// A list with an item for each seat gives the seat's own and the next one's. Anything else stands for itself.
fn own_first(value: &Value, seat: Seat, players: usize) -> Vec<Value> {
    if value.list_len() == Some(players) {
        [0, 1].into_iter().filter_map(|later| value.item((seat.index() + later) % players)).collect()
    } else {
        vec![value.clone()]
    }
}

/// A number, the length of a list, or 1 for true.
fn amount_of(value: &Value) -> Option<i64> {
    let length = value.list_len().map(|length| length as i64);
    value.as_number().map(|number| number.round() as i64).or(length).or(value.as_bool().map(i64::from))
}

/// Names the narrow and the wide band that a number is in. The narrow one goes by its first three binary digits, and the wide
/// one by its first, so that what is learnt of one number carries over to those near it.
fn bands(source: u64, number: i64) -> [u64; 2] {
    [3, 1].map(|digits: u32| {
        let size = number.unsigned_abs();
        let dropped = (u64::BITS - size.leading_zeros()).saturating_sub(digits);
        mixed(mixed(source, u64::from(digits) * 2 + u64::from(number < 0)), size >> dropped << dropped)
    })
}

fn name_of(option: &Answer) -> u64 {
    match option {
        Answer::Card(card) => card.place() as u64,
        Answer::Whole(number) => number.cast_unsigned(),
        Answer::Decimal(number) => number.to_bits(),
        Answer::Text(text) => hash_of(text),
    }
}

/// Nearly e to a power of at most 0. The standard function may differ between machines in its last digit.
fn exp(power: f64) -> f64 {
    const SQUARINGS: u32 = 6;
    let mut result = (1.0 + power / f64::from(1 << SQUARINGS)).max(0.0);
    for _ in 0..SQUARINGS {
        result *= result;
    }
    result
}

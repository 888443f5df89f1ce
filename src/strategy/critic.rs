//! How good a position is for a side: a sum of features, whose weights are fitted to the variant's own games.

use super::policy::{hash_of, mixed};
use crate::engine::{Table, Value};
use crate::rules::{Measure, PlayFor, Rules, Seat, Seats};

const SEAT_FEATURES: usize = 8;
/// The numbers in `game.state` go to these by where they stand in it, as a script may keep its score there.
const STATE_FEATURES: usize = 15;
/// The last two are whether the trick's number is odd, as turns often alternate, and 1.
const FEATURES: usize = SEAT_FEATURES + STATE_FEATURES + 2;
/// Of a longer list in `game.state`, only the first items are looked at.
const MOST_ITEMS: usize = 8;
/// Keeps weights small where features say the same thing.
const RIDGE: f64 = 0.001;
const FITTING_ROUNDS: usize = 100;

pub type Features = [f64; FEATURES];

pub struct Critic {
    /// By card: its standing to the powers 1, 4 and 12, which tell the middle, the high and the top cards apart.
    powers: Vec<[f64; 3]>,
    /// By side.
    weights: Vec<Features>,
}

/// The sums from which least squares finds one side's weights.
#[derive(Clone)]
pub struct Examples {
    products: [Features; FEATURES],
    with_result: Features,
}

impl Critic {
    /// With no weights yet. `standings` has, by card, the share of the deck that is weaker.
    pub fn new(rules: &Rules, standings: &[f64]) -> Self {
        let powers = |&standing: &f64| {
            let fourth = (standing * standing) * (standing * standing);
            [standing, fourth, fourth * fourth * fourth]
        };
        Self { powers: standings.iter().map(powers).collect(), weights: vec![[0.0; FEATURES]; rules.sides.len()] }
    }

    /// By side: what it has more of than the others have on average, and then what is common to all.
    pub fn features(&self, table: &Table) -> impl Iterator<Item = Features> {
        let rules = &table.rules;
        let mut common = [0.0; FEATURES];
        common[FEATURES - 2] = (table.counts().tricks % 2) as f64;
        common[FEATURES - 1] = 1.0;
        for (script, state) in [&table.state].into_iter().chain(&table.house_states).enumerate() {
            add_numbers(state, script as u64, &mut common[SEAT_FEATURES..][..STATE_FEATURES]);
        }
        let by_seat: Vec<[f64; SEAT_FEATURES]> = rules.seats().iter().map(|seat| self.of_seat(table, seat)).collect();
        rules.sides.iter().map(move |side| {
            let mut features = common;
            for (seat, own) in rules.seats().iter().zip(&by_seat) {
                let weight = if side.contains(seat) { 1.0 } else { -1.0 / (rules.sides.len() as f64 - 1.0) };
                for (total, feature) in features.iter_mut().zip(own) {
                    *total += weight * feature;
                }
            }
            features
        })
    }

    /// What the side can expect beyond [`banked`].
    pub fn prospect(&self, side: usize, features: &Features) -> f64 {
        dot(features, &self.weights[side])
    }

    /// Ridge regression, solved by Gauss and Seidel's iteration from the weights so far.
    pub fn fit(&mut self, by_side: &[Examples]) {
        for (weights, Examples { products, with_result }) in self.weights.iter_mut().zip(by_side) {
            for _ in 0..FITTING_ROUNDS {
                for row in (0..FEATURES).filter(|&row| products[row][row] > 0.0) {
                    weights[row] = 0.0;
                    weights[row] =
                        (with_result[row] - dot(&products[row], weights)) / (products[row][row] * (1.0 + RIDGE));
                }
            }
        }
    }

    fn of_seat(&self, table: &Table, seat: Seat) -> [f64; SEAT_FEATURES] {
        let player = table.player(seat);
        let mut sums = [0.0; 3];
        for card in player.playable() {
            for (sum, power) in sums.iter_mut().zip(self.powers[card.index()]) {
                *sum += power;
            }
        }
        let [cards, points, tricks] = [Measure::Cards, Measure::Points, Measure::Tricks]
            .map(|measure| table.total(Seats::only(seat), measure) as f64);
        let hand: f64 =
            player.hand().iter().map(|card| self.powers[card.index()][0]).map(|standing| standing * standing).sum();
        [cards, points, tricks, sums[0], sums[1], sums[2], hand, f64::from(table.taker() == Some(seat))]
    }
}

impl Examples {
    pub fn new() -> Self {
        Self { products: [[0.0; FEATURES]; FEATURES], with_result: [0.0; FEATURES] }
    }

    pub fn add(&mut self, features: &Features, result: f64) {
        for (row, &feature) in features.iter().enumerate().filter(|(_, feature)| **feature != 0.0) {
            self.with_result[row] += feature * result;
            for (product, other) in self.products[row].iter_mut().zip(features) {
                *product += feature * other;
            }
        }
    }
}

/// What a side is sure of already: its points less the others' mean, if it plays for points.
pub fn banked(table: &Table, side: Seats) -> f64 {
    let rules = &table.rules;
    if rules.end.play_for != PlayFor::Points {
        return 0.0;
    }
    let points = |seats: Seats| table.total(seats, Measure::Points) as f64;
    points(side) - points(rules.seats().without(side)) / (rules.sides.len() as f64 - 1.0)
}

/// What a game came to for a side, or would if it stopped now. A win is 1, and the results of all sides add up to 0.
pub fn result(table: &Table, side: Seats) -> f64 {
    match table.ending().map(|ending| ending.winners) {
        _ if table.rules.end.play_for == PlayFor::Points => banked(table, side),
        Some(Seats::NONE) => 0.0,
        Some(winners) if winners == side => 1.0,
        Some(_) => -1.0 / (table.rules.sides.len() as f64 - 1.0),
        // Half a win, as the lead may not last.
        None => table.lead(side).signum() as f64 / 2.0,
    }
}

/// `path` says where `value` stands in the state.
fn add_numbers(value: &Value, path: u64, features: &mut [f64]) {
    if let Some(number) = value.as_number().filter(|number| number.is_finite()) {
        features[(path % features.len() as u64) as usize] += number;
    } else if let Some(items) = value.items() {
        for (place, item) in items.take(MOST_ITEMS).enumerate() {
            // A list inside a list, such as what one seat has collected, counts by its length.
            let item = item.list_len().map_or(item.clone(), Value::from);
            add_numbers(&item, path.wrapping_add(place as u64), features);
        }
    } else {
        for (key, entry) in value.entries().unwrap_or_default().iter().take(MOST_ITEMS) {
            let name = key.as_text();
            add_numbers(entry, mixed(path, hash_of(name.as_deref().unwrap_or_default())), features);
        }
    }
}

fn dot(a: &Features, b: &Features) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

//! How good a position is for a side: a sum of features, whose weights are fitted to the variant's own games.

use crate::cards::Card;
use crate::engine::Table;
use crate::rules::{Measure, Rules, Seat, Seats};

const FEATURES: usize = 8;
/// Keeps weights small where features say the same thing.
const RIDGE: f64 = 0.01;
const FITTING_ROUNDS: usize = 400;

pub type Features = [f64; FEATURES];

pub struct Evaluation {
    /// By card: the share of the deck that is weaker.
    standings: Vec<f64>,
    weights: Features,
}

impl Evaluation {
    /// With no weights yet.
    pub fn new(rules: &Rules, strengths: &[f64]) -> Self {
        let mut sorted: Vec<f64> = rules.cards().map(|card| strengths[card.index()]).collect();
        sorted.sort_by(f64::total_cmp);
        let standing = |&strength: &f64| sorted.partition_point(|&other| other < strength) as f64 / sorted.len() as f64;
        Self { standings: strengths.iter().map(standing).collect(), weights: [0.0; FEATURES] }
    }

    /// What the side has more of than the others have on average. Powers of a card's standing tell the top cards apart.
    pub fn features(&self, table: &Table, side: Seats) -> Features {
        let others = table.rules.sides.len() as f64 - 1.0;
        let mut features = [0.0; FEATURES];
        for seat in table.rules.seats().iter() {
            let weight = if side.contains(seat) { 1.0 } else { -1.0 / others };
            for (total, feature) in features.iter_mut().zip(self.features_of_seat(table, seat)) {
                *total += weight * feature;
            }
        }
        features
    }

    fn features_of_seat(&self, table: &Table, seat: Seat) -> Features {
        let player = table.player(seat);
        let standing = |card: Card| self.standings[card.index()];
        let sum_of_powers = |power: i32| player.playable().map(|card| standing(card).powi(power)).sum();
        let total = |measure: Measure| table.total(Seats::only(seat), measure) as f64;
        let hand: f64 = player.hand().iter().map(|&card| standing(card).powi(2)).sum();
        let is_taker = f64::from(table.taker() == Some(seat));
        [
            total(Measure::Cards),
            total(Measure::Points),
            total(Measure::Tricks),
            sum_of_powers(1),
            sum_of_powers(4),
            sum_of_powers(12),
            hand,
            is_taker,
        ]
    }

    /// Ridge regression, solved by Gauss and Seidel's iteration. Each example is a position's features and what came of it.
    pub fn fit(&mut self, examples: &[(Features, f64)]) {
        let mut products = [[0.0; FEATURES]; FEATURES];
        let mut with_result = [0.0; FEATURES];
        for (features, result) in examples {
            for row in 0..FEATURES {
                with_result[row] += features[row] * result;
                for column in 0..FEATURES {
                    products[row][column] += features[row] * features[column];
                }
            }
        }
        for _ in 0..FITTING_ROUNDS {
            for row in (0..FEATURES).filter(|&row| products[row][row] > 0.0) {
                self.weights[row] = 0.0;
                self.weights[row] =
                    (with_result[row] - dot(&products[row], &self.weights)) / (products[row][row] * (1.0 + RIDGE));
            }
        }
    }

    pub fn of(&self, table: &Table, side: Seats) -> f64 {
        dot(&self.features(table, side), &self.weights)
    }
}

fn dot(a: &Features, b: &Features) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

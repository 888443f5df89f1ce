//! The sums from which a balance report is worked out. Games are added in order, so threads change no digit.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{CardEffect, ChoiceBalance, SeatBalance};
use crate::analysis::simulate::{Record, Z_95};
use crate::base::Mean;
use crate::cards::Card;
use crate::engine::{Answer, Choice};
use crate::rules::{PlayFor, Rules, Seat, Seats};
use crate::variant::Variant;

/// Options past this many, which a script that puts numbers in its questions can have, are left out.
const MOST_OPTIONS: usize = 2_000;

pub struct Tallies {
    pub rules: Arc<Rules>,
    sees_suits: bool,
    /// By side.
    pub sides: Vec<SideTally>,
    /// By question and option.
    pub options: BTreeMap<(String, String), OptionTally>,
}

#[derive(Clone, Default)]
pub struct SideTally {
    pub share: Mean,
    pub points: Mean,
    /// Its score, less the mean of all sides in the same game.
    pub edge: Mean,
    /// The games of one deal are no separate observations, so each game counts for the cards of one side alone.
    observed: Mean,
    cards: BTreeMap<Card, CardSums>,
}

/// Over games: how many of a kind of card were dealt, the square of that, and that times the score.
#[derive(Clone, Copy, Default)]
struct CardSums {
    count: f64,
    squares: f64,
    with_score: f64,
}

#[derive(Clone, Default)]
pub struct OptionTally {
    pub offered: u64,
    pub picked: u64,
    share: Ratio,
    points: Ratio,
    /// How often it was picked when it was offered.
    pub rate: Ratio,
    /// For each game: the picks beyond those of even chances, times the picker's edge. Under random play, its mean is above 0
    /// only if the option helps.
    pub effect: Mean,
}

/// A total over a count, where the parts of one game are not independent.
#[derive(Clone, Copy, Default)]
pub struct Ratio {
    total: f64,
    count: f64,
    /// Over games: the total squared, the total times the count, and the count squared.
    products: [f64; 3],
}

/// An option's part in one game.
#[derive(Default)]
struct OptionInGame {
    offered: f64,
    picked: f64,
    share: f64,
    points: f64,
    effect: f64,
}

impl Ratio {
    fn add(&mut self, total: f64, count: f64) {
        self.total += total;
        self.count += count;
        for (sum, product) in self.products.iter_mut().zip([total * total, total * count, count * count]) {
            *sum += product;
        }
    }

    pub fn value(self) -> Option<f64> {
        (self.count > 0.0).then(|| self.total / self.count)
    }

    /// `added` is the variance of one more game, which keeps a few games that happen to agree from looking certain.
    pub fn interval(self, z: f64, added: f64) -> Option<[f64; 2]> {
        let value = self.value()?;
        let [totals, mixed, counts] = self.products;
        let squares = (totals - 2.0 * value * mixed + value * value * counts).max(0.0);
        let margin = z * (squares + added * (counts / self.count).powi(2)).sqrt() / self.count;
        Some([value - margin, value + margin])
    }
}

fn as_shares(ends: [f64; 2]) -> [f64; 2] {
    ends.map(|end| end.clamp(0.0, 1.0))
}

impl Tallies {
    pub fn new(variant: &Variant) -> Self {
        let rules = variant.rules().clone();
        Self {
            sides: vec![SideTally::default(); rules.sides.len()],
            sees_suits: variant.hooks().sees_suits,
            rules,
            options: BTreeMap::new(),
        }
    }

    pub fn is_for_points(&self) -> bool {
        self.rules.end.play_for == PlayFor::Points
    }

    pub fn add(&mut self, game: &Record, seed: u64) {
        let rules = self.rules.clone();
        let sides = rules.sides.len() as f64;
        let share = |side: Seats| if game.winners.is_empty() { 1.0 / sides } else { f64::from(game.winners == side) };
        let is_for_points = self.is_for_points();
        let score = |side: Seats| if is_for_points { game.points_of(side) } else { share(side) };
        let mean_score = rules.sides.iter().map(|&side| score(side)).sum::<f64>() / sides;
        for (tally, &side) in self.sides.iter_mut().zip(&rules.sides) {
            tally.share.add(share(side));
            tally.points.add(game.points_of(side));
            tally.edge.add(score(side) - mean_score);
        }
        let observed = game.index as usize % rules.sides.len();
        self.add_cards(observed, seed, score(rules.sides[observed]));

        let mut in_game: BTreeMap<(String, String), OptionInGame> = BTreeMap::new();
        for (choice, index) in &game.choices {
            let side = rules.side_of(choice.seat);
            for (name, chance, is_picked) in self.named_options(choice, *index) {
                let option = in_game.entry((choice.question.to_string(), name)).or_default();
                let picks = f64::from(is_picked);
                option.offered += 1.0;
                option.picked += picks;
                option.share += picks * share(side);
                option.points += picks * game.points_of(side);
                option.effect += (picks - chance) * (score(side) - mean_score);
            }
        }
        for (key, option) in in_game {
            if self.options.len() < MOST_OPTIONS || self.options.contains_key(&key) {
                self.options.entry(key).or_default().add(&option);
            }
        }
    }

    fn kind(&self, card: Card) -> Card {
        if self.sees_suits { card } else { card.without_suit() }
    }

    fn add_cards(&mut self, side: usize, seed: u64, score: f64) {
        let piles = self.rules.deal.piles_from(&self.rules.deal.shuffled_stock(seed));
        let mut dealt: Vec<Card> =
            self.rules.sides[side].iter().flat_map(|seat| &piles[seat.index()]).map(|&card| self.kind(card)).collect();
        dealt.sort_unstable();
        let tally = &mut self.sides[side];
        tally.observed.add(score);
        for copies in dealt.chunk_by(|a, b| a == b) {
            let sums = tally.cards.entry(copies[0]).or_default();
            let count = copies.len() as f64;
            sums.count += count;
            sums.squares += count * count;
            sums.with_score += count * score;
        }
    }

    /// Each different option, with its chance under random play, and whether it was picked.
    fn named_options(&self, choice: &Choice, picked: usize) -> Vec<(String, f64, bool)> {
        let ranks = self.rules.ranks();
        let name =
            |option: &Answer| option.card().map_or_else(|| option.spell(ranks), |card| ranks.spell(self.kind(card)));
        let mut names: Vec<String> = choice.options.iter().map(name).collect();
        let picked = names[picked].clone();
        names.sort_unstable();
        names
            .chunk_by(|a, b| a == b)
            .map(|same| (same[0].clone(), same.len() as f64 / names.len() as f64, same[0] == picked))
            .collect()
    }

    pub fn seats(&self) -> Vec<SeatBalance> {
        let seat = |seat: Seat| {
            let side = self.rules.sides.iter().position(|side| side.contains(seat)).unwrap_or(0);
            let SideTally { share, points, .. } = self.sides[side];
            // As in Agresti and Coull's interval, two wins and two losses are added, so that the error is never 0.
            let mut padded = share;
            for score in [0.0, 0.0, 1.0, 1.0] {
                padded.add(score);
            }
            let [low, high] = as_shares(padded.interval(Z_95).unwrap_or([0.0, 1.0]));
            SeatBalance {
                seat: seat.number(),
                share: share.value(),
                ci95: [low.min(share.value()), high.max(share.value())],
                points: points.value(),
                points_ci95: points.interval(Z_95),
            }
        };
        self.rules.seats().iter().map(seat).collect()
    }

    /// The slope of a side's score on how many of each kind it was dealt, by least squares. Each side has its own
    /// intercept, so that a favoured seat or a handicap adds nothing.
    pub fn cards(&self, z: f64) -> Vec<CardEffect> {
        let mut by_kind: BTreeMap<Card, [f64; 2]> = BTreeMap::new();
        for side in &self.sides {
            for (&kind, sums) in &side.cards {
                let [spread, covariance] = by_kind.entry(kind).or_default();
                *spread += sums.squares - sums.count * sums.count / side.observed.count();
                *covariance += sums.with_score - sums.count * side.observed.value();
            }
        }
        let freedom = self.sides.iter().map(|side| side.observed.count() - 1.0).sum::<f64>() - 1.0;
        let score_spread: f64 = self.sides.iter().map(|side| side.observed.squared_deviations()).sum();
        let mut effects = Vec::new();
        for (kind, [spread, covariance]) in
            by_kind.into_iter().filter(|(_, [spread, _])| *spread > 1e-6 && freedom > 0.0)
        {
            let effect = covariance / spread;
            let margin = z * ((score_spread - effect * covariance).max(0.0) / freedom / spread).sqrt();
            effects.push(CardEffect {
                name: self.rules.ranks().spell(kind),
                effect,
                ci95: [effect - margin, effect + margin],
            });
        }
        effects.sort_by(|a, b| b.effect.total_cmp(&a.effect));
        effects
    }

    /// By question, and then the most often picked first.
    pub fn choices(&self) -> Vec<ChoiceBalance> {
        let choice = |((question, option), tally): (&(String, String), &OptionTally)| ChoiceBalance {
            question: question.clone(),
            option: option.clone(),
            offered: tally.offered,
            picked: tally.picked,
            share: tally.share.value(),
            ci95: tally.share.interval(Z_95, 0.25).map(as_shares),
            points: tally.points.value(),
            points_ci95: tally.points.interval(Z_95, 0.0),
        };
        let mut choices: Vec<ChoiceBalance> = self.options.iter().map(choice).collect();
        choices.sort_by(|a, b| a.question.cmp(&b.question).then(b.rate().total_cmp(&a.rate())));
        choices
    }
}

impl OptionTally {
    fn add(&mut self, game: &OptionInGame) {
        self.offered += game.offered as u64;
        self.picked += game.picked as u64;
        self.rate.add(game.picked, game.offered);
        self.share.add(game.share, game.picked);
        self.points.add(game.points, game.picked);
        self.effect.add(game.effect);
    }
}

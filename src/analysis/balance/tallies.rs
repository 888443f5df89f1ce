//! The sums from which a balance report is worked out. Games are added in order, so threads change no digit.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::skew::{PowerSums, skewness_of_chance, widened};
use super::{CardEffect, ChoiceBalance, SeatBalance};
use crate::analysis::simulate::{Record, Share, Z_95, z_for_all, z_for_mean};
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
    sides: Vec<SideTally>,
    games: u64,
    /// Of every side in every game: its share, and its points less `first_points`.
    all_shares: PowerSums,
    all_points: PowerSums,
    /// The first points that were seen. Taking them off keeps large scores from swamping the sums.
    first_points: Option<f64>,
    /// By question and option.
    pub options: BTreeMap<(String, String), OptionTally>,
}

#[derive(Clone, Default)]
struct SideTally {
    wins: u64,
    share: Mean,
    points: Mean,
    /// The games of one deal are no separate observations, so each game counts for the cards of one side alone.
    observed: Mean,
    cards: BTreeMap<Card, CardSums>,
}

/// Over games: how many of a kind of card were dealt, and that times the score.
#[derive(Clone, Copy, Default)]
struct CardSums {
    dealt: PowerSums,
    with_score: f64,
}

/// One kind of card, over all sides.
#[derive(Default)]
struct Regression {
    dealt: PowerSums,
    /// The sums of the squares of how many were dealt, and of that times the score, each about its side's mean.
    spread: f64,
    covariance: f64,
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

/// For a table of so many rows. The seats and the cards each get half of the chance that some interval misses.
fn z_for_table(rows: usize) -> f64 {
    z_for_all(2 * rows)
}

impl Tallies {
    pub fn new(variant: &Variant) -> Self {
        let rules = variant.rules().clone();
        Self {
            sides: vec![SideTally::default(); rules.sides.len()],
            games: 0,
            all_shares: PowerSums::default(),
            all_points: PowerSums::default(),
            first_points: None,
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
        self.games += 1;
        for (tally, &side) in self.sides.iter_mut().zip(&rules.sides) {
            let points = game.points_of(side);
            tally.wins += u64::from(game.winners == side);
            tally.share.add(share(side));
            tally.points.add(points);
            self.all_shares.add(share(side));
            self.all_points.add(points - *self.first_points.get_or_insert(points));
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
            sums.dealt.add(count);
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
        let z = z_for_table(self.sides.len());
        let seat = |seat: Seat| {
            let index = self.rules.sides.iter().position(|side| side.contains(seat)).unwrap_or(0);
            let side = &self.sides[index];
            SeatBalance {
                seat: seat.number(),
                share: side.share.value(),
                ci95: self.share_interval(side, z),
                points: side.points.value(),
                points_ci95: self.points_interval(side, z),
            }
        };
        self.rules.seats().iter().map(seat).collect()
    }

    /// A share is an even one, plus the part of the games that are won times the side's edge in those. So the interval leaves out
    /// an even share just when the side's part of the wins is surely uneven, however many games are drawn.
    fn share_interval(&self, side: &SideTally, z: f64) -> [f64; 2] {
        let even = 1.0 / self.sides.len() as f64;
        let won: u64 = self.sides.iter().map(|side| side.wins).sum();
        let [least_won, most_won] = Share { count: won, of: self.games }.interval_at(z);
        let z_for_wins = widened(z, skewness_of_chance(even), won as f64);
        let part_of_wins =
            if won > 0 { Share { count: side.wins, of: won }.interval_at(z_for_wins) } else { [0.0, 1.0] };
        let [least_edge, most_edge] = part_of_wins.map(|part| part - even);
        let low = even + f64::min(least_won * least_edge, most_won * least_edge);
        let high = even + f64::max(least_won * most_edge, most_won * most_edge);
        let share = side.share.value();
        as_shares([low.min(share), high.max(share)])
    }

    /// A side that happens never to score would seem certain, so its error is at least that of the average side.
    fn points_interval(&self, side: &SideTally, z: f64) -> Option<[f64; 2]> {
        let sides = self.sides.len() as f64;
        let games = self.games as f64;
        let mean_variance = self.sides.iter().map(|side| side.points.error().powi(2)).sum::<f64>() / sides;
        let z = widened(z_for_mean(z, self.games, 0.0), self.all_points.skewness(games * sides), games);
        let [low, high] = side.points.interval(z)?;
        let least_margin = z * mean_variance.sqrt();
        let points = side.points.value();
        Some([low.min(points - least_margin), high.max(points + least_margin)])
    }

    /// The slope of a side's score on how many of each kind it was dealt, by least squares. Each side has its own
    /// intercept, so that a favoured seat or a handicap adds nothing.
    pub fn cards(&self) -> Vec<CardEffect> {
        let mut by_kind: BTreeMap<Card, Regression> = BTreeMap::new();
        for side in &self.sides {
            for (&kind, sums) in &side.cards {
                let fit = by_kind.entry(kind).or_default();
                fit.dealt.merge(sums.dealt);
                fit.spread += sums.dealt.squares - sums.dealt.values.powi(2) / side.observed.count();
                fit.covariance += sums.with_score - sums.dealt.values * side.observed.value();
            }
        }
        by_kind.retain(|_, fit| fit.spread > 1e-6);
        let games = self.games as f64;
        let sides = self.sides.len() as f64;
        let freedom = games - sides - 1.0;
        if freedom <= 0.0 {
            return Vec::new();
        }
        // The variance is that of a card with no effect, so that a few lucky games cannot also narrow their own interval.
        let score_variance = self.sides.iter().map(|side| side.observed.squared_deviations()).sum::<f64>() / freedom;
        let all_scores = if self.is_for_points() { self.all_points } else { self.all_shares };
        let score_skewness = all_scores.skewness(games * sides);
        let z = z_for_table(by_kind.len());
        let mut effects = Vec::new();
        for (kind, fit) in by_kind {
            let effect = fit.covariance / fit.spread;
            let skewness = fit.dealt.skewness(games) * score_skewness;
            let margin = widened(z, skewness, games) * (score_variance / fit.spread).sqrt();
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

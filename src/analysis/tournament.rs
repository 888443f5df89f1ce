//! Every pair of some strategies, on the same seeds and from every side.

use serde::Serialize;

use super::simulate::{Failure, Games, Record, Run, z_for_all};
use crate::base::Interrupt;
use crate::engine::Outcome;
use crate::game::Variant;
use crate::rules::Rules;

pub struct Tournament<'a> {
    pub seed: u64,
    /// For each pair.
    pub games: u64,
    /// How many pairs play. Their intervals hold together.
    pub pairs: usize,
    pub threads: usize,
    pub interrupt: Interrupt,
    pub progress: &'a (dyn Fn(u64) + Sync),
}

/// How `a` did against `b`.
#[derive(Serialize)]
pub struct Pair {
    pub a: String,
    pub b: String,
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    /// Any game with no winner.
    pub draws: u64,
    /// Those of the draws that were endless or given up.
    pub unfinished: u64,
    /// Over all games.
    #[serde(flatten)]
    pub overall: Standing,
    /// Over the games that ended, which is what the ranking and the verdict go by. `None` if none did.
    #[serde(skip)]
    pub finished: Option<Standing>,
}

/// What `a` took of some games.
#[derive(Clone, Copy, Serialize)]
pub struct Standing {
    /// Wins, and half the draws.
    pub share: f64,
    pub ci95: [f64; 2],
    /// The share that `a` would have if it played as `b` does.
    pub even_share: f64,
}

/// The games of one seed.
#[derive(Clone, Copy, Default)]
struct SeedScore {
    wins: u8,
    losses: u8,
    draws: u8,
    unfinished: u8,
}

#[derive(Serialize)]
pub struct Standings {
    pub rules: String,
    pub seed: u64,
    pub strategies: Vec<String>,
    pub pairs: Vec<Pair>,
    /// Whether Ctrl-C left some pairs out.
    pub partial: bool,
    #[serde(skip)]
    pub has_choices: bool,
}

/// For each side in turn, the strategies by seat: `a` on that side, and `b` on all the others.
pub fn lineups<'a>(rules: &Rules, a: &'a str, b: &'a str) -> Vec<Vec<&'a str>> {
    rules
        .sides
        .iter()
        .map(|side| rules.seats().iter().map(|seat| if side.contains(seat) { a } else { b }).collect())
        .collect()
}

impl Tournament<'_> {
    /// `variants` has the [`lineups`] of the pair. A failure comes with the place of its variant.
    pub fn play_pair(&self, [a, b]: [&str; 2], variants: &[Variant]) -> Result<Pair, (usize, Failure)> {
        let sides = variants.len() as u64;
        let mut by_seed = vec![SeedScore::default(); self.games.div_ceil(sides) as usize];
        for (index, variant) in variants.iter().enumerate() {
            let side = variant.rules().sides[index];
            let mut count = |records: &[Record]| {
                for record in records {
                    let score = &mut by_seed[record.index as usize];
                    match record.outcome {
                        Outcome::Win if record.winners == side => score.wins += 1,
                        Outcome::Win => score.losses += 1,
                        Outcome::Draw => score.draws += 1,
                        Outcome::Endless | Outcome::Unfinished => score.unfinished += 1,
                    }
                }
                Ok(())
            };
            let games = Games::Sample { seed: self.seed, count: (self.games + sides - 1 - index as u64) / sides };
            let (threads, interrupt, progress) = (self.threads, self.interrupt.clone(), self.progress);
            let run = Run { threads, interrupt, progress, ..Run::new(variant, games) };
            run.play(Some(&mut count)).map_err(|failure| (index, failure))?;
        }
        let total = |count: fn(&SeedScore) -> u8| by_seed.iter().map(|seed| u64::from(count(seed))).sum::<u64>();
        let (wins, losses) = (total(|seed| seed.wins), total(|seed| seed.losses));
        let (drawn, unfinished) = (total(|seed| seed.draws), total(|seed| seed.unfinished));
        let z = z_for_all(self.pairs);
        Ok(Pair {
            a: a.into(),
            b: b.into(),
            games: wins + losses + drawn + unfinished,
            wins,
            losses,
            draws: drawn + unfinished,
            unfinished,
            overall: Standing::of(&by_seed, |seed| seed.draws + seed.unfinished, sides as f64, z),
            finished: (wins + losses + drawn > 0).then(|| Standing::of(&by_seed, |seed| seed.draws, sides as f64, z)),
        })
    }
}

impl Standing {
    /// The games of one seed have one deal, so each seed is one observation. `draws` says which games count as drawn.
    fn of(by_seed: &[SeedScore], draws: fn(&SeedScore) -> u8, sides: f64, z: f64) -> Self {
        // Each as its score and its games.
        let observed = || {
            by_seed.iter().map(|seed| {
                let score = f64::from(seed.wins) + f64::from(draws(seed)) / 2.0;
                (score, f64::from(seed.wins + seed.losses + draws(seed)))
            })
        };
        let games = observed().map(|(_, games)| games).sum::<f64>().max(1.0);
        let score: f64 = observed().map(|(score, _)| score).sum();
        let drawn: f64 = by_seed.iter().map(|seed| f64::from(draws(seed))).sum();
        let share = score / games;
        // As in Agresti and Coull's interval, two seeds of wins and two of losses are added, so that the error is never 0.
        let added = [(0.0, sides), (0.0, sides), (sides, sides), (sides, sides)];
        let all_games = games + 4.0 * sides;
        let centre = (score + 2.0 * sides) / all_games;
        let squares: f64 = observed().chain(added).map(|(score, games)| (score - centre * games).powi(2)).sum();
        let margin = z * squares.sqrt() / all_games;
        Self {
            share,
            ci95: [(centre - margin).clamp(0.0, share), (centre + margin).clamp(share, 1.0)],
            even_share: (games - drawn) / games / sides + drawn / games / 2.0,
        }
    }

    /// Whether the even share is outside the interval.
    pub fn is_decided(self) -> bool {
        !(self.ci95[0]..=self.ci95[1]).contains(&self.even_share)
    }

    /// How far the share is above an even one, from -0.5 for none to 0.5 for all.
    pub fn edge(self) -> f64 {
        let room = if self.share > self.even_share { 1.0 - self.even_share } else { self.even_share };
        (self.share - self.even_share) / room / 2.0
    }

    /// The same games, for the opponent.
    pub fn reversed(self) -> Self {
        Self {
            share: 1.0 - self.share,
            ci95: [1.0 - self.ci95[1], 1.0 - self.ci95[0]],
            even_share: 1.0 - self.even_share,
        }
    }
}

impl Standings {
    /// Best first, each with a half plus its mean edge over the others.
    pub fn ranking(&self) -> Vec<(&str, f64)> {
        let score = |name: &String| {
            let as_first =
                self.pairs.iter().filter(|pair| pair.a == *name).filter_map(|pair| Some(pair.finished?.edge()));
            let as_second =
                self.pairs.iter().filter(|pair| pair.b == *name).filter_map(|pair| Some(-pair.finished?.edge()));
            let edges: Vec<f64> = as_first.chain(as_second).collect();
            (!edges.is_empty()).then(|| 0.5 + edges.iter().sum::<f64>() / edges.len() as f64)
        };
        let mut ranking: Vec<(&str, f64)> =
            self.strategies.iter().filter_map(|name| Some((name.as_str(), score(name)?))).collect();
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranking
    }
}

//! The best games so far.

use std::cmp::Reverse;

use crate::cards::Card;
use crate::engine::{BackwardSearch, Counts, Cycle, Outcome};
use crate::variant::Variant;

/// What is hunted.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Tricks,
    Flips,
    Wars,
    Endless,
}

/// One game, and how to play it again.
#[derive(Clone)]
pub struct Find {
    pub seed: u64,
    pub stock: Vec<Card>,
    pub counts: Counts,
    pub outcome: Outcome,
    pub cycle: Option<Cycle>,
}

pub(super) struct Leader {
    pub find: Find,
    pub score: u64,
    /// The same for deals that differ only in what the rules cannot tell apart.
    identity: Vec<Vec<Card>>,
    pub search: Option<BackwardSearch>,
    /// The positions that its search has been allowed so far.
    pub effort: u64,
}

/// Best first. A game that comes of varying a leader takes that leader's place, so that they stay unlike.
pub(super) struct Leaders<'a> {
    pub all: Vec<Leader>,
    variant: &'a Variant,
    target: Target,
    room: usize,
}

impl Target {
    /// What the target counts.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Tricks | Self::Endless => "trick",
            Self::Flips => "flip",
            Self::Wars => "war",
        }
    }

    pub fn count(self, counts: Counts) -> u64 {
        match self {
            Self::Tricks => counts.tricks,
            Self::Flips => counts.flips,
            Self::Wars => counts.wars,
            Self::Endless => 0,
        }
    }

    /// `None` for a game that is not of the kind hunted.
    #[inline]
    pub(super) fn score(self, outcome: Outcome, counts: Counts) -> Option<u64> {
        let is_wanted = match self {
            Self::Endless => outcome == Outcome::Endless,
            _ => matches!(outcome, Outcome::Win | Outcome::Draw),
        };
        is_wanted.then(|| self.count(counts))
    }
}

impl<'a> Leaders<'a> {
    pub fn new(variant: &'a Variant, target: Target, room: usize) -> Self {
        Self { all: Vec::new(), variant, target, room }
    }

    /// Whether a new game with this score would be kept.
    #[inline]
    pub fn would_keep(&self, score: u64) -> bool {
        self.all.get(self.room - 1).is_none_or(|last| score > last.score)
    }

    pub fn add(&mut self, find: Find) {
        let Some(score) = self.target.score(find.outcome, find.counts) else { return };
        let identity = self.identity(&find.stock);
        // Where there is chance, a deal is kept with its best seed.
        self.all.retain(|leader| leader.identity != identity || leader.score >= score);
        if self.all.iter().all(|leader| leader.identity != identity) {
            let place = self.all.partition_point(|leader| leader.score >= score);
            self.all.insert(place, Leader { find, score, identity, search: None, effort: 0 });
            self.all.truncate(self.room);
        }
    }

    /// Puts a game in the place of leader `index` unless it is worse, and says whether it is better.
    /// The leaders are out of order until [`Self::sort`].
    pub fn replace(&mut self, index: usize, find: Find) -> bool {
        let before = self.all[index].score;
        let Some(score) = self.target.score(find.outcome, find.counts).filter(|&score| score >= before) else {
            return false;
        };
        let identity = self.identity(&find.stock);
        if self.all.iter().enumerate().any(|(other, leader)| other != index && leader.identity == identity) {
            return false;
        }
        let leader = &mut self.all[index];
        leader.find = find;
        leader.score = score;
        leader.identity = identity;
        score > before
    }

    pub fn sort(&mut self) {
        self.all.sort_by_key(|leader| Reverse(leader.score));
    }

    /// The piles in sorted order, so that a deal and its mirror image count once.
    fn identity(&self, stock: &[Card]) -> Vec<Vec<Card>> {
        let mut piles = self.variant.rules().deal.piles_from(stock);
        if !self.variant.sees_suits() {
            for card in piles.iter_mut().flatten() {
                *card = card.without_suit();
            }
        }
        piles.sort_unstable();
        piles
    }
}

//! Simple ways to choose, which cost so little that playouts can use them.

use std::hash::Hasher;
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::{Answer, Choice, Table};
use crate::cards::Card;
use crate::rules::Seat;

/// A kind of choice: its question, and whether a war is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Situation {
    question: u64,
    is_war: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Tactic {
    Random,
    Highest,
    Lowest,
    /// The lowest option that is at least this much above the card on show, or else the lowest of all.
    Above(i8),
    /// This answer, whenever it is offered.
    Always(Answer),
}

/// A tactic for each situation. In any other it chooses at random.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Policy(Vec<(Situation, Tactic)>);

#[derive(Debug)]
pub struct Policies {
    pub by_seat: Vec<Policy>,
    /// By card.
    pub strengths: Arc<[f64]>,
}

impl Situation {
    /// A question may go on to name a card or a score, so only the letters of its first words count.
    pub fn new(question: &str, is_war: bool) -> Self {
        let mut hasher = FxHasher::default();
        for word in question.split_ascii_whitespace().take(3).filter(|word| word.len() > 2) {
            for letter in word.bytes().filter(u8::is_ascii_lowercase) {
                hasher.write_u8(letter);
            }
        }
        Self { question: hasher.finish(), is_war }
    }
}

impl Tactic {
    /// The place of its answer, or `None` if it has no preference.
    pub fn pick(&self, options: &[Answer], reference: Option<Card>, strengths: &[f64]) -> Option<usize> {
        let sizes = || options.iter().enumerate().filter_map(|(place, option)| Some((place, option.size(strengths)?)));
        let by_size = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
        let picked = match self {
            Self::Random => None,
            Self::Always(answer) => return options.iter().position(|option| option == answer),
            Self::Highest => sizes().max_by(by_size),
            Self::Lowest => sizes().min_by(by_size),
            Self::Above(gap) => {
                let least = strengths[reference?.index()] + f64::from(*gap);
                sizes().filter(|&(_, size)| size >= least).min_by(by_size).or_else(|| sizes().min_by(by_size))
            }
        };
        picked.map(|(place, _)| place)
    }
}

impl Policy {
    pub fn tactic(&self, situation: Situation) -> &Tactic {
        self.0.iter().find(|(other, _)| *other == situation).map_or(&Tactic::Random, |(_, tactic)| tactic)
    }

    pub fn with(&self, situation: Situation, tactic: Tactic) -> Self {
        let others = self.0.iter().filter(|(other, _)| *other != situation).cloned();
        Self(others.chain([(situation, tactic)]).collect())
    }
}

impl Answer {
    /// A number, or a card's strength.
    pub fn size(&self, strengths: &[f64]) -> Option<f64> {
        self.card().map(|card| strengths[card.index()]).or(self.number())
    }
}

impl Table {
    pub fn situation(&self, choice: &Choice) -> Situation {
        Situation::new(&choice.question, self.depth > 0)
    }

    /// The card that a seat's choice is likely to be about: the latest in a shared face-up zone, or else one that
    /// another seat has led with.
    pub fn card_on_show(&self, seat: Seat) -> Option<Card> {
        let mut shared =
            self.rules.declared_zones().filter(|&zone| zone.seat().is_none() && self.rules.is_face_up(zone));
        let mut rivals = self.rules.seats().without(self.rules.side_of(seat)).iter().filter(|_| self.depth == 0);
        shared
            .find_map(|zone| self.stack(zone).last().copied())
            .or_else(|| rivals.find_map(|rival| self.pot.shown(rival).last()))
    }
}

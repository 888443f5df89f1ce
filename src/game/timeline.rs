//! Time travel. Play is deterministic, so a few copies of the game and a short replay reach any trick.

use crate::base::{Interrupt, Result};
use crate::engine::{Event, Match, Question, Referee, Table};
use crate::variant::Variant;

/// When there are more marks than this, or they have more cards in all, every other one goes.
const MOST_MARKS: usize = 256;
const MOST_CARDS_IN_MARKS: usize = 2_000_000;

pub struct Timeline {
    pub referee: Referee,
    /// Mark `i` is the game after trick `i * spacing`.
    marks: Vec<Match>,
    spacing: u64,
    most_marks: usize,
}

/// Some play, with each move of a card among its events.
pub struct Stretch {
    pub before: Table,
    pub finished: Vec<Event>,
    /// Of the trick that waits at a question.
    pub unfinished: Vec<Event>,
}

pub fn tricks(game: &Match) -> u64 {
    game.counts().tricks
}

impl Timeline {
    /// `events` gets what happens before the first trick.
    pub fn start(
        variant: &Variant,
        seed: u64,
        is_traced: bool,
        interrupt: &Interrupt,
        events: &mut Vec<Event>,
    ) -> Result<Self> {
        let mut referee = variant.logging_referee(is_traced)?;
        referee.interrupt = interrupt.clone();
        let opening = Match::start(&mut referee, seed, Some(events))?;
        let most_marks = MOST_MARKS.min(MOST_CARDS_IN_MARKS / variant.rules().cards().count().max(1));
        Ok(Self { referee, marks: vec![opening], spacing: 1, most_marks })
    }

    pub fn opening(&self) -> &Match {
        &self.marks[0]
    }

    /// `game` must be a position of this timeline. It stays where it is if a person has to choose.
    pub fn advance(&mut self, game: &mut Match, events: Option<&mut Vec<Event>>) -> Result<Option<Box<Question>>> {
        self.referee.interrupt.check()?;
        let question = game.advance(&mut self.referee, events)?;
        self.mark(game);
        Ok(question)
    }

    /// The same, through play that has all its answers.
    pub fn step(&mut self, game: &mut Match, events: Option<&mut Vec<Event>>) -> Result<()> {
        self.referee.interrupt.check()?;
        game.step(&mut self.referee, events)?;
        self.mark(game);
        Ok(())
    }

    /// Drops the answers after `game`, and all that followed from them.
    pub fn forget_after(&mut self, game: &Match) {
        self.referee.forget_answers_after(game.table());
        self.marks.truncate((tricks(game) / self.spacing) as usize + 1);
    }

    fn mark(&mut self, game: &Match) {
        if tricks(game) == self.marks.len() as u64 * self.spacing && !self.referee.records_moves {
            self.marks.push(game.clone());
            if self.marks.len() > self.most_marks {
                self.marks = std::mem::take(&mut self.marks).into_iter().step_by(2).collect();
                self.spacing *= 2;
            }
        }
    }

    /// Moves `game` to the position after trick `target`, or as near to it as play gets.
    pub fn seek(&mut self, game: &mut Match, target: u64) -> Result<()> {
        let last_mark = self.marks.len() as u64 - 1;
        let mark = &self.marks[(target / self.spacing).min(last_mark) as usize];
        // A game that lies between the mark and the target is the nearer place to play on from.
        let is_on_the_way = (tricks(mark)..=target).contains(&tricks(game));
        if game.is_stopped() || tricks(mark) == target || !is_on_the_way {
            *game = mark.clone();
        }
        while tricks(game) < target && game.ending().is_none() {
            let question = self.advance(game, None)?;
            if question.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// The question at which the trick after `game` stops, if any.
    pub fn next_question(&mut self, game: &Match) -> Result<Option<Box<Question>>> {
        game.clone().advance(&mut self.referee, Some(&mut Vec::new()))
    }

    /// Plays again from the position after trick `first` up to where `now` is, and hands over each step's events.
    pub fn replay(&mut self, first: u64, now: &Match, handle: impl FnMut(&[Event]) -> Result<()>) -> Result<()> {
        let game = self.position_after(first)?;
        self.play_on(game, now, handle)
    }

    /// The same with each move of a card, and from 0 with the deal. It returns the table before those moves.
    pub fn replay_moves(&mut self, first: u64, now: &Match, mut handle: impl FnMut(&[Event])) -> Result<Table> {
        let game = self.position_after(first)?;
        let rules = game.rules();
        let before = match first {
            0 => Table::dealt(rules.clone(), game.seed(), &rules.deal.shuffled_stock(game.seed())),
            _ => game.table().clone(),
        };
        self.with_moves(|timeline| {
            if first == 0 {
                let mut opening = Vec::new();
                Match::start(&mut timeline.referee, game.seed(), Some(&mut opening))?;
                handle(&opening);
            }
            timeline.play_on(game, now, |events| {
                handle(events);
                Ok(())
            })
        })?;
        Ok(before)
    }

    /// From after trick `first` up to `now`, and on to the next trick's question if `is_waiting`.
    pub fn stretch(&mut self, first: u64, now: &Match, is_waiting: bool) -> Result<Stretch> {
        let mut finished = Vec::new();
        let before = self.replay_moves(first, now, |events| finished.extend_from_slice(events))?;
        let question = if is_waiting { self.with_moves(|timeline| timeline.next_question(now))? } else { None };
        Ok(Stretch { before, finished, unfinished: question.map(|question| question.events).unwrap_or_default() })
    }

    fn with_moves<T>(&mut self, play: impl FnOnce(&mut Self) -> T) -> T {
        self.referee.records_moves = true;
        let result = play(self);
        self.referee.records_moves = false;
        result
    }

    fn position_after(&mut self, trick: u64) -> Result<Match> {
        let mut game = self.opening().clone();
        self.seek(&mut game, trick)?;
        Ok(game)
    }

    fn play_on(&mut self, mut game: Match, now: &Match, mut handle: impl FnMut(&[Event]) -> Result<()>) -> Result<()> {
        loop {
            // A game can end at its start, once that has its answers.
            let is_late = now.ending().is_some() && !now.is_stopped() && game.ending().is_none();
            if (tricks(&game), game.game_number()) >= (tricks(now), now.game_number()) && !is_late {
                return Ok(());
            }
            let mut events = Vec::new();
            self.step(&mut game, Some(&mut events))?;
            handle(&events)?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::*;

    #[test]
    fn the_largest_deck_has_at_most_40_marks() {
        let variant = try_variant("classic", "deck.ranks=5000; deck.suits=2; deck.copies=5").unwrap();
        let mut timeline = Timeline::start(&variant, 1, false, &Interrupt::default(), &mut Vec::new()).unwrap();
        let mut game = timeline.opening().clone();
        timeline.seek(&mut game, 100).unwrap();
        // One for the deal, and one for every fourth trick.
        assert_eq!(timeline.marks.len(), 26);
    }
}

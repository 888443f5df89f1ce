//! Getting the answers to a trick's choices: from the answer log, or else from each seat's strategy.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::Referee;
use crate::base::{Interrupt, Result};
use crate::cards::Card;
use crate::engine::state::{Answer, Choice, GivenAnswers, Strength, Table};
use crate::rules::{Seat, Seats, Strategy};

/// Enough for a view at a question, which plays the start of the game, the latest trick and the next one.
const MOST_RECENT_TURNS: usize = 3;

/// The strategies that the engine cannot run itself.
pub trait Strategies {
    /// The place of the answer among the options, or `None` to wait for a person.
    fn choose(&mut self, turn: Turn<'_>) -> Result<Option<usize>>;
}

/// A choice, and the game around it.
pub struct Turn<'a> {
    pub choice: &'a Choice,
    pub table: &'a mut Table,
    /// The table before this trick. It is kept only if a script, a person or `search` chooses.
    pub start: Option<&'a Table>,
    pub interrupt: &'a Interrupt,
}

/// The answers that a seed may not give again, by name, in the order in which they were asked for.
pub type AnswerLog = Vec<(Seat, String)>;

/// A referee's part in choices.
#[derive(Default)]
pub struct Choosing {
    pub strategies: Option<Box<dyn Strategies>>,
    /// `None` where games are only counted.
    pub log: Option<AnswerLog>,
    /// Seats that choose at random in the games that this referee deals.
    pub at_random: Seats,
    /// Whether some strategy's script reads `view.history`.
    pub keeps_history: bool,
    /// Makes play wait at any answer of the kind that is logged.
    pub(in crate::engine) stops_at_logged: bool,
    /// The table before the trick in progress, if that may have to be played again.
    pub(in crate::engine) start: Option<Table>,
    /// The answers in the turns that were played last, with the newest at the back. Without them, each answer of a
    /// person would play the trick again once for every answer before it.
    recent: VecDeque<(TurnId, GivenAnswers)>,
}

/// Names a trick, or the start of a game, among those that one answer log leads to.
#[derive(Clone, Copy, PartialEq)]
struct TurnId {
    /// Each game of a match has its own.
    seed: u64,
    has_begun: bool,
    tricks_before: u64,
}

impl TurnId {
    fn next_at(table: &Table) -> Self {
        Self { seed: table.seed, has_begun: table.has_begun, tricks_before: table.counts.tricks }
    }
}

impl Choosing {
    fn take_recent(&mut self, turn: TurnId) -> Option<GivenAnswers> {
        let place = self.recent.iter().position(|(other, _)| *other == turn)?;
        self.recent.remove(place).map(|(_, given)| given)
    }

    fn keep_recent(&mut self, turn: TurnId, given: GivenAnswers) {
        if self.recent.len() == MOST_RECENT_TURNS {
            self.recent.pop_front();
        }
        self.recent.push_back((turn, given));
    }
}

impl Referee {
    /// The logged answers so far, or up to where play has been.
    pub fn answers(&self) -> &[(Seat, String)] {
        self.choosing.log.as_deref().unwrap_or(&[])
    }

    /// Takes a person's answer to the choice that `table` waits at, and any to those that follow it. Each is
    /// spelt as its option is.
    pub fn log_answers(&mut self, table: &Table, answers: impl IntoIterator<Item = String>) {
        self.forget_answers_after(table);
        let entries = self.choosing.log.get_or_insert_default();
        entries.extend(answers.into_iter().filter_map(|answer| Some((table.pending()?.seat, answer))));
    }

    /// Drops the logged answers that `table` has not used.
    pub fn forget_answers_after(&mut self, table: &Table) {
        let entries = self.choosing.log.get_or_insert_default();
        if entries.len() > table.choices.logged {
            entries.truncate(table.choices.logged);
            self.choosing.recent.clear();
        }
    }

    /// Runs `play` until all its choices have answers. If a person has to give one, the error is
    /// `waiting`, and the table stays at that choice.
    #[inline(never)]
    pub(super) fn with_choices(
        &mut self,
        table: &mut Table,
        play: fn(&mut Self, &mut Table) -> Result<()>,
    ) -> Result<()> {
        table.choices.asked_by_script = 0;
        let is_asked = |seat: Seat| !matches!(self.rules.strategy(seat), Strategy::First | Strategy::Random);
        let asked = self.rules.seats().without(table.choices.at_random).those(is_asked);
        if asked.is_empty() {
            if table.choices.policy.is_some() {
                // It keeps `game.state` as it was before each secret choice, for the policy of the next seat.
                table.choices.replay.get_or_insert_default();
            }
            return play(self, table).map(|()| table.end_replay());
        }
        // People and `search` go by what they are shown, so their tricks have events even if nobody is watching.
        let watching = asked.those(|seat| self.rules.strategy(seat).is_logged());
        let is_first = !table.has_begun;
        let events_before = table.events_so_far();
        let events = table.events.take();
        if !watching.is_empty() || self.defined.chooses {
            table.choices.replay.get_or_insert_default();
            self.choosing.start = Some(table.clone());
        }
        let was_watched = events.is_some();
        table.events = events.or_else(|| (!watching.is_empty() || self.choosing.keeps_history).then(Vec::new));

        let turn = TurnId::next_at(table);
        let is_recorded = !watching.is_empty() && self.choosing.log.is_some() && !self.choosing.stops_at_logged;
        if is_recorded && let Some(given) = self.choosing.take_recent(turn) {
            table.reuse_answers(given);
        }
        let played = self.play_until_answered(table, play, events_before);
        if is_recorded {
            self.choosing.keep_recent(turn, table.given_answers());
        }

        if played.is_ok() {
            if is_first && let Some(start) = &self.choosing.start {
                table.note_start(start, events_before);
            }
            table.end_replay();
            if !watching.is_empty() {
                table.remember(watching, events_before, is_first);
            }
        }
        if !was_watched {
            table.events = None;
        }
        played
    }

    fn play_until_answered(
        &mut self,
        table: &mut Table,
        play: fn(&mut Self, &mut Table) -> Result<()>,
        events_before: usize,
    ) -> Result<()> {
        loop {
            match play(self, table) {
                Err(error) if error.is_waiting() && self.answer_pending(table)? => {
                    table.roll_back(self.choosing.start.as_ref().ok_or(error)?, events_before);
                }
                played => return played,
            }
        }
    }

    /// Has `seat` pick one of `cards`, which the engine itself offers.
    #[inline]
    pub(super) fn choose_among(
        &mut self,
        table: &mut Table,
        seat: Seat,
        question: &'static str,
        cards: &[Card],
    ) -> Result<usize> {
        let choice = || Choice::of_cards(seat, question, cards);
        loop {
            if let Some(index) = table.choose(seat, cards.len(), false, choice) {
                return Ok(index);
            }
            let waiting = table.wait_for(choice());
            if !self.answer_pending(table)? {
                return Err(waiting);
            }
        }
    }

    /// Gives the table an answer to its pending choice. False if it has to wait.
    fn answer_pending(&mut self, table: &mut Table) -> Result<bool> {
        self.interrupt.check()?;
        let events_before = table.events_so_far();
        let Some(choice) = table.take_pending() else {
            return Ok(false);
        };
        let answer = self.ask(table, &choice)?;
        match answer {
            Some(index) => table.give_answer(index, events_before),
            None => drop(table.wait_for(choice)),
        }
        Ok(answer.is_some())
    }

    pub(in crate::engine) fn ask(&mut self, table: &mut Table, choice: &Choice) -> Result<Option<usize>> {
        let is_logged = match self.rules.strategy(choice.seat) {
            Strategy::Highest => return self.extreme(table, &choice.options, Ordering::Greater).map(Some),
            Strategy::Lowest => return self.extreme(table, &choice.options, Ordering::Less).map(Some),
            strategy => strategy.is_logged(),
        };
        let Choosing { strategies, log, start, stops_at_logged, .. } = &mut self.choosing;
        if is_logged && *stops_at_logged {
            return Ok(None);
        }
        let mut log = log.as_mut().filter(|_| is_logged);
        let nth = table.choices.logged;
        if let Some(log) = &mut log {
            let entry = log.get(nth).filter(|(seat, _)| *seat == choice.seat);
            match entry.and_then(|(_, spelling)| choice.position(spelling, self.rules.ranks())) {
                Some(index) => return Ok(Some(index)),
                None => log.truncate(nth),
            }
        }
        let turn = Turn { choice, table, start: start.as_ref(), interrupt: &self.interrupt };
        let answer = strategies.as_mut().map_or(Ok(None), |strategies| strategies.choose(turn))?;
        let Some(index) = answer.filter(|_| is_logged) else { return Ok(answer) };
        // A log has names, so of equal options the first is meant.
        let spelling = choice.options[index].spell(self.rules.ranks());
        let first = choice.position(&spelling, self.rules.ranks());
        if let Some(log) = log.filter(|log| log.len() == nth) {
            log.push((choice.seat, spelling));
        }
        Ok(first)
    }

    /// The first of the strongest or the weakest options. Text has no strength.
    fn extreme(&mut self, table: &mut Table, options: &[Answer], wanted: Ordering) -> Result<usize> {
        let mut best: Option<(usize, Strength)> = None;
        for (index, option) in options.iter().enumerate() {
            let strength = match (option.card(), option.number()) {
                (Some(card), _) => self.strength(table, card)?,
                (_, Some(number)) => Strength::of(number),
                _ => continue,
            };
            if best.as_ref().map_or(Ok(wanted), |(_, best)| self.order(&strength, best))? == wanted {
                best = Some((index, strength));
            }
        }
        Ok(best.map_or(0, |(index, _)| index))
    }
}

//! A game, or the games of a match, played a trick at a time or all at once.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cycle::CycleLookahead;
use super::play::Referee;
use super::state::{Choice, Counts, Ending, Event, Memory, Reason, Score, Stop, Table, latest_trick, shown_so_far};
use crate::base::{Error, Result};
use crate::cards::Card;
use crate::cards::chance::{Purpose, derived_seed};
use crate::rules::{Measure, Rules, Seat, Seats, Series};

/// Where the events of a step go, if anyone is watching.
pub type EventSink<'a> = Option<&'a mut Vec<Event>>;

/// One game is a match of one. A clone plays on independently.
#[derive(Clone)]
pub struct Match {
    seed: u64,
    table: Table,
    lookahead: Arc<CycleLookahead>,
    earlier: Arc<Earlier>,
    /// Whether the players agreed to stop.
    stop: Option<Stop>,
    keeps_games: bool,
}

/// A choice that waits for a person.
#[derive(Clone)]
pub struct Question {
    pub choice: Choice,
    /// As it stands at the choice.
    pub table: Table,
    /// As it stood before that trick.
    pub before: Match,
    /// What has happened since the last finished trick.
    pub events: Vec<Event>,
}

impl Question {
    /// The events of the unfinished trick alone.
    pub fn trick_events(&self) -> &[Event] {
        latest_trick(&self.events)
    }

    /// What `viewer` remembers, up to this choice.
    pub fn memory(&self, viewer: Option<Seat>) -> Memory {
        let rules = &self.table.rules;
        let mut memory = self.before.table().memory(viewer).into_owned();
        if let Some(seat) = viewer {
            memory.follow(rules, seat, &shown_so_far(rules, viewer, self.trick_events()));
        }
        memory
    }
}

/// The games before the current one.
#[derive(Clone, Default)]
struct Earlier {
    /// Empty if only totals are kept.
    games: Vec<Arc<Table>>,
    played: usize,
    tallies: BTreeMap<String, i64>,
    counts: Counts,
    /// By seat: the total score, and the games won. Empty in the first game.
    standings: Vec<(Score, i64)>,
}

/// Playing.
impl Match {
    pub fn start(referee: &mut Referee, seed: u64, events: EventSink<'_>) -> Result<Self> {
        let stock = referee.rules.deal.shuffled_stock(seed);
        Self::start_with_stock(referee, seed, &stock, events)
    }

    /// Starts with the stock in a given order, in place of the seed's shuffle.
    pub fn start_with_stock(
        referee: &mut Referee,
        seed: u64,
        stock: &[Card],
        mut events: EventSink<'_>,
    ) -> Result<Self> {
        let mut table = deal(referee, seed, stock, 1, events.as_deref_mut());
        let dealt = referee.defined.chooses.then(|| table.clone());
        let earlier_events = events.as_ref().map_or(0, |events| events.len());
        // If the start needs a logged answer, it is left to the first step.
        referee.choosing.stops_at_logged = true;
        let begun = observed(referee, &mut table, 1, events.as_deref_mut(), Referee::begin);
        referee.choosing.stops_at_logged = false;
        match (begun, dealt) {
            (Err(error), Some(dealt)) if error.is_waiting() => {
                if let Some(events) = events {
                    events.truncate(earlier_events);
                }
                table = dealt;
            }
            (begun, _) => begun.map_err(|error| when(error, seed, 0))?,
        }
        Ok(Self {
            seed,
            lookahead: CycleLookahead::of(&table),
            table,
            earlier: Arc::default(),
            stop: None,
            keeps_games: true,
        })
    }

    /// This match with another table for the game in progress.
    pub fn with_table(&self, table: Table) -> Self {
        Self { lookahead: CycleLookahead::of(&table), table, earlier: self.earlier.clone(), ..*self }
    }

    /// This position with each pile in a new order, and with all later chance from `seed`.
    pub fn reshuffled(&self, seed: u64) -> Self {
        Self { seed, ..self.with_table(self.table.reshuffled(seed)) }
    }

    /// Plays one trick, after dealing the next game if need be. After an error nothing has changed,
    /// and only what the script printed or was asked is added to `events`.
    pub fn step(&mut self, referee: &mut Referee, events: EventSink<'_>) -> Result<()> {
        self.advance(referee, events)?.map_or(Ok(()), |question| Err(unanswered(&question.table)))
    }

    /// The same, unless a person has to choose first. Then too nothing has changed.
    pub fn advance(&mut self, referee: &mut Referee, mut events: EventSink<'_>) -> Result<Option<Box<Question>>> {
        let before = self.clone();
        let earlier_events = events.as_ref().map_or(0, |events| events.len());
        let Err(error) = self.try_step(referee, events.as_deref_mut()) else { return Ok(None) };
        let stopped = std::mem::replace(self, before);
        let lost = events.as_mut().map_or_else(Vec::new, |events| events.split_off(earlier_events));
        if let (true, Some(choice), Some(start)) =
            (error.is_waiting(), stopped.table.pending(), &referee.choosing.start)
        {
            let choice = choice.clone();
            let before = stopped.with_table(start.clone());
            return Ok(Some(Box::new(Question { choice, table: stopped.table, before, events: lost })));
        }
        if let Some(events) = events {
            events.extend(lost.into_iter().filter(Event::is_for_debugging));
        }
        Err(when(error, self.seed, self.counts().tricks + 1))
    }

    /// Plays to the end unwatched, which is faster. After an error the match is in mid-trick.
    pub fn finish(&mut self, referee: &mut Referee, mut watch: impl FnMut(&Table)) -> Result<Ending> {
        let limit = referee.rules.end.give_up_after;
        loop {
            if referee.refuses_chance && (self.table.chance.draws() > 0 || self.table.choices.logged > 0) {
                let error =
                    Error::new(format!("cannot play all deals of `{}`: the game draws on chance", self.rules().name));
                let error = if referee.rules.may_ask() || referee.defined.chooses {
                    error.note("so do the strategies `random`, which is the default, and `search`")
                } else {
                    error
                };
                return Err(error.help("use `solve`, which allows for chance, or play a sample of games"));
            }
            if let Some(ending) = self.ending() {
                return Ok(ending);
            }
            if self.table.ending.is_some() || !self.table.has_begun {
                self.begin_next(referee, None).map_err(|error| self.explain(error, self.counts().tricks + 1))?;
            }
            let played = referee.play_out(&mut self.table, &self.lookahead.start, limit, &mut watch);
            played.map_err(|error| self.explain(error, self.counts().tricks))?;
        }
    }

    /// Lets each finished game go, so that a long match takes no more memory than one game.
    pub fn keep_only_totals(&mut self) {
        self.keeps_games = false;
    }

    /// Ends the game now, and with it any match.
    pub fn stop_and_count(&mut self, stop: Stop) {
        let counted = self.table.count(stop, self.table.rules.end.winner_by);
        self.table.ending.get_or_insert(counted);
        self.stop = Some(stop);
    }

    fn try_step(&mut self, referee: &mut Referee, mut events: EventSink<'_>) -> Result<()> {
        while self.table.ending.is_some() || !self.table.has_begun {
            if self.ending().is_some() {
                return Ok(());
            }
            self.begin_next(referee, events.as_deref_mut())?;
        }
        let number = self.counts().tricks + 1;
        let game = self.game_number();
        let inputs = self.table.external_inputs();
        let lookahead = &self.lookahead;
        let logged = self.table.choices.logged;
        observed(referee, &mut self.table, game, events, |referee, table| {
            table.record(|_| Event::TrickStart { number });
            referee.play_trick(table)?;
            if table.ending.is_none() {
                let tricks = table.counts.tricks;
                let may_repeat = table.external_inputs() == inputs;
                let cycle = if may_repeat { lookahead.cycle_closing_at(referee, tricks)? } else { None };
                let gives_up = tricks >= referee.rules.end.give_up_after;
                table.ending = cycle.map(Reason::Cycle).or(gives_up.then_some(Reason::GaveUp)).map(Ending::draw);
            }
            table.record(|table| Event::TrickEnd {
                cards: table.players.iter().map(|player| player.cards()).collect(),
                scores: table.players.iter().map(|player| player.score).collect(),
                millis: table.counts.millis,
            });
            Ok(())
        })?;
        if self.table.choices.logged != logged {
            self.lookahead = CycleLookahead::of(&self.table);
        }
        Ok(())
    }

    /// Takes a game up to its first trick, after dealing it if the last one is over.
    fn begin_next(&mut self, referee: &mut Referee, mut events: EventSink<'_>) -> Result<()> {
        if self.table.ending.is_some() {
            self.deal_next(referee, events.as_deref_mut());
        }
        let game = self.game_number();
        observed(referee, &mut self.table, game, events, Referee::begin)?;
        self.lookahead = CycleLookahead::of(&self.table);
        Ok(())
    }

    fn explain(&self, error: Error, trick: u64) -> Error {
        if error.is_waiting() { unanswered(&self.table) } else { when(error, self.seed, trick) }
    }

    fn deal_next(&mut self, referee: &Referee, mut events: EventSink<'_>) {
        let game = self.game_number() + 1;
        let seed = derived_seed(self.seed, Purpose::Match, game as u64);
        let mut next = deal(referee, seed, &referee.rules.deal.shuffled_stock(seed), game, events.as_deref_mut());
        if referee.records_moves
            && let Some(events) = events
        {
            events.extend(self.table.moves_to_deal(&next));
        }
        next.choices = self.table.choices.carried_over();
        let standings = self.rules().seats().iter().map(|seat| (self.score(seat), self.games_won(seat))).collect();
        let counts = self.counts();
        let tallies = self.tallies();
        let earlier = Arc::make_mut(&mut self.earlier);
        earlier.standings = standings;
        earlier.counts = counts;
        earlier.tallies = tallies;
        earlier.played = game - 1;
        let finished = std::mem::replace(&mut self.table, next);
        earlier.games.extend(self.keeps_games.then(|| Arc::new(finished)));
    }
}

/// Reading. Counts and scores are totals over the games so far.
impl Match {
    pub fn rules(&self) -> &Arc<Rules> {
        &self.table.rules
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The game being played, or else the last one.
    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn games(&self) -> impl Iterator<Item = &Table> {
        self.earlier.games.iter().map(Arc::as_ref).chain([&self.table])
    }

    pub fn game_number(&self) -> usize {
        self.earlier.played + 1
    }

    pub fn counts(&self) -> Counts {
        let mut counts = self.earlier.counts;
        counts += self.table.counts;
        counts
    }

    pub fn score(&self, seat: Seat) -> Score {
        let mut score = self.standing(seat).0;
        score += self.table.player(seat).score;
        score
    }

    pub fn games_won(&self, seat: Seat) -> i64 {
        self.standing(seat).1 + i64::from(self.table.ending.is_some_and(|ending| ending.winners.contains(seat)))
    }

    pub fn tallies(&self) -> BTreeMap<String, i64> {
        let mut totals = self.earlier.tallies.clone();
        for (name, &amount) in self.table.tallies() {
            let total = totals.entry(name.clone()).or_default();
            *total = total.saturating_add(amount);
        }
        totals
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_some()
    }

    /// `None` while play goes on.
    pub fn ending(&self) -> Option<Ending> {
        let last = self.table.ending?;
        let rules = self.rules();
        let has_played = |games: usize| self.game_number() == games || self.is_stopped();
        match rules.series {
            None => Some(last),
            Some(Series::BestOf(games)) => {
                let won = |side: Seats| side.first().map_or(0, |seat| self.games_won(seat));
                (has_played(games) || won(last.winners) * 2 > games as i64)
                    .then(|| Ending::by_most(&rules.sides, won, |best, second| Reason::Games { best, second }))
            }
            Some(Series::Rounds(games)) => has_played(games).then(|| {
                let points = |side: Seats| side.iter().map(|seat| self.score(seat).points).fold(0, i64::saturating_add);
                let stop = self.stop.unwrap_or(Stop::RoundsPlayed);
                Ending::by_most(&rules.sides, points, |best, second| Reason::Counted {
                    stop,
                    by: Measure::Points,
                    best,
                    second,
                })
            }),
        }
    }

    fn standing(&self, seat: Seat) -> (Score, i64) {
        self.earlier.standings.get(seat.index()).copied().unwrap_or_default()
    }
}

fn deal(referee: &Referee, seed: u64, stock: &[Card], game: usize, events: EventSink<'_>) -> Table {
    let mut table = Table::dealt(referee.rules.clone(), seed, stock);
    table.choices.at_random = referee.choosing.at_random;
    if let Some(events) = events {
        let piles = table.players.iter().map(|player| player.playable().collect()).collect();
        events.push(Event::Deal { game, seed, piles, set_aside: table.rules.deal.set_aside() });
    }
    table
}

fn unanswered(table: &Table) -> Error {
    let name = table.pending().map_or("a person", |choice| table.rules.name_of(choice.seat));
    Error::new(format!("{name} has to choose before the game can go on"))
}

/// Runs `play` with the table recording events if anyone is watching.
fn observed(
    referee: &mut Referee,
    table: &mut Table,
    game: usize,
    events: EventSink<'_>,
    play: impl FnOnce(&mut Referee, &mut Table) -> Result<()>,
) -> Result<()> {
    let Some(events) = events else { return play(referee, table) };
    table.events = Some(std::mem::take(events));
    table.records_moves = referee.records_moves;
    let result = play(referee, table);
    table.records_moves = false;
    *events = table.events.take().unwrap_or_default();
    events.extend(table.ending.map(|ending| Event::GameEnd { game, ending, reason: table.given_reason.clone() }));
    result
}

fn when(error: Error, seed: u64, trick: u64) -> Error {
    match trick {
        0 => error.note(format!("with seed {seed}, before trick 1")),
        _ => error.note(format!("with seed {seed}, in trick {trick}")),
    }
}

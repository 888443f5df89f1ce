//! The result of a game or a match, as data and as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::cards::Card;
use crate::engine::{Counts, Cycle, Ending, Match, Outcome, Table};
use crate::rules::{Seat, Zone, minutes};
use crate::words::reason;

/// Where a game or a match stands. In a match, counts and scores are totals, and cards are the
/// latest game's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GameResult {
    /// The name of the rules.
    pub rules: String,
    /// The seed that plays this again.
    pub seed: u64,
    /// `None` while play goes on.
    pub outcome: Option<Outcome>,
    /// The seats of the winning side, counted from 1.
    pub winners: Vec<usize>,
    /// Why it ended, in words that may change between versions.
    pub reason: Option<String>,
    /// Pots played for, each with all its wars.
    pub tricks: u64,
    /// Comparisons.
    pub flips: u64,
    /// Tied comparisons.
    pub wars: u64,
    /// Table time.
    pub minutes: f64,
    /// The proof of an endless game.
    pub cycle: Option<Cycle>,
    /// The script's named counts.
    pub tallies: BTreeMap<String, i64>,
    /// Cards left on the table.
    pub pot: usize,
    /// Cards that have left the game.
    pub discarded: usize,
    /// The zones that the rules declare, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub zones: BTreeMap<String, ZoneCards>,
    /// In seat order.
    pub players: Vec<PlayerResult>,
    /// The games of a match; empty for a single game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<GameResult>,
}

/// What is in a declared zone, top card first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum ZoneCards {
    /// One zone for everyone.
    Shared(Vec<String>),
    /// One for each seat, in seat order.
    BySeat(Vec<Vec<String>>),
}

/// One player's part of a [`GameResult`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerResult {
    /// Counted from 1.
    pub seat: usize,
    /// `Player 1` and so on, unless the rules name them.
    pub name: String,
    /// Playable cards and score pile.
    pub cards: usize,
    /// The playable cards, top first, spelt as in `10H`.
    pub pile: Vec<String>,
    /// The first cards of `pile`, which are in the hand. `None` if the rules have no hands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<Vec<String>>,
    /// Points scored.
    pub points: i64,
    /// Tricks taken.
    pub tricks_won: u64,
    /// The wars in those tricks.
    pub wars_won: u64,
}

impl ZoneCards {
    /// The zones of which anything is visible.
    pub(super) fn by_name(table: &Table, is_visible: impl Fn(Zone) -> bool) -> BTreeMap<String, Self> {
        let rules = &table.rules;
        let spell = |zone: Zone| {
            let cards = table.zone(zone).into_iter().map(|card| if is_visible(zone) { card } else { Card::HIDDEN });
            rules.ranks().spell_all(cards)
        };
        let mut zones = BTreeMap::new();
        for (index, declared) in (0..).zip(&rules.zones) {
            let by_seat = rules.seats().iter().map(|seat| Zone::Declared(index, Some(seat)));
            let shared = Zone::Declared(index, None);
            if declared.is_each_players && by_seat.clone().any(&is_visible) {
                zones.insert(declared.name.clone(), Self::BySeat(by_seat.map(spell).collect()));
            } else if !declared.is_each_players && is_visible(shared) {
                zones.insert(declared.name.clone(), Self::Shared(spell(shared)));
            }
        }
        zones
    }
}

impl GameResult {
    pub(crate) fn of(game: &Match) -> Self {
        let mut result = Self::of_table(game.table(), game.ending(), game.counts());
        if game.rules().series.is_some() {
            result.results = game.games().map(|table| Self::of_table(table, table.ending(), table.counts())).collect();
            result.seed = game.seed();
            result.tallies = game.tallies();
            for (player, seat) in result.players.iter_mut().zip(game.rules().seats().iter()) {
                let score = game.score(seat);
                player.points = score.points;
                player.tricks_won = score.tricks_won;
                player.wars_won = score.wars_won;
            }
        }
        result
    }

    fn of_table(table: &Table, ending: Option<Ending>, counts: Counts) -> Self {
        let rules = &table.rules;
        let player = |seat: Seat| {
            let player = table.player(seat);
            PlayerResult {
                seat: seat.number(),
                name: rules.name_of(seat).to_owned(),
                cards: player.cards(),
                pile: rules.ranks().spell_all(player.playable()),
                hand: (rules.hand.size > 0 || !player.hand().is_empty())
                    .then(|| rules.ranks().spell_all(player.hand().iter().copied())),
                points: player.score.points,
                tricks_won: player.score.tricks_won,
                wars_won: player.score.wars_won,
            }
        };
        Self {
            rules: rules.name.clone(),
            seed: table.seed,
            outcome: ending.map(Ending::outcome),
            winners: ending.map_or_else(Vec::new, |ending| ending.winners.numbers()),
            reason: ending.map(|ending| reason(rules, ending, table.given_reason())),
            tricks: counts.tricks,
            flips: counts.flips,
            wars: counts.wars,
            minutes: minutes(counts.millis),
            cycle: ending.and_then(Ending::cycle),
            tallies: table.tallies().clone(),
            pot: table.pot.len(),
            discarded: table.discarded(),
            zones: ZoneCards::by_name(table, |_| true),
            players: rules.seats().iter().map(player).collect(),
            results: Vec::new(),
        }
    }

    /// The object that `play --format json` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a result is plain data")
    }
}

//! The entries of `game.state` that a seat cannot work out from what it is shown.
//!
//! They are found by trial. A turn is played again with other chance or other hidden cards. If it looks just the same to a
//! seat and leaves an entry different, that entry is a secret from the seat.

use std::collections::BTreeSet;

use crate::base::Result;
use crate::cards::chance::{Purpose, Stream};
use crate::engine::{KnownTable, Observer, Referee, Table, Value};
use crate::rules::Seat;

/// The games in which secrets are looked for, and the most turns of each.
const TRIAL_GAMES: u64 = 8;
const TRIAL_TURNS: usize = 24;
/// The games from which stand-ins for a secret are taken.
const EXAMPLE_GAMES: u64 = 200;

#[derive(Debug, Default)]
pub struct Secrets {
    entries: Vec<Secret>,
    /// By game and turn: every script's state.
    examples: Vec<Vec<Vec<Value>>>,
}

#[derive(Debug, PartialEq)]
struct Secret {
    from: Seat,
    /// 0 for the game's own script, and then each house rule.
    script: usize,
    key: Value,
}

impl Secrets {
    pub fn find(referee: &mut Referee) -> Result<Self> {
        let mut secrets = Self::default();
        if referee.rules.scripts().next().is_none() {
            return Ok(secrets);
        }
        let mut stream = Stream::new(0, Purpose::Search);
        let opening = KnownTable::before_deal(&referee.rules);
        for game in 0..EXAMPLE_GAMES {
            let is_trial = game < TRIAL_GAMES;
            if !is_trial && secrets.entries.is_empty() {
                return Ok(Self::default());
            }
            let mut table = opening.table(&opening.deal(&mut stream), stream.word());
            table.choices.at_random = table.rules.seats();
            let mut example: Vec<Vec<Value>> = Vec::new();
            while table.ending().is_none() && example.len() < TRIAL_TURNS {
                referee.interrupt.check()?;
                let before = table.clone();
                if referee.play_turn(&mut table).is_err() {
                    break;
                }
                if is_trial && states(&table) != states(&before) {
                    secrets.try_turn(referee, &before, &mut stream);
                }
                example.push(states(&table));
            }
            secrets.examples.extend(Some(example).filter(|example| !example.is_empty()));
        }
        Ok(secrets)
    }

    /// Puts in place of each secret from `viewer` what it was at this stage of some other game, which `luck` picks.
    pub fn disguise(&self, table: &mut Table, viewer: Option<Seat>, luck: u64) {
        if self.examples.is_empty() || !table.has_begun() {
            return;
        }
        let example = &self.examples[(luck % self.examples.len() as u64) as usize];
        let stand_ins = &example[(table.counts().tricks as usize).min(example.len() - 1)];
        for Secret { script, key, .. } in self.kept_from(viewer) {
            let state = if *script == 0 { &mut table.state } else { &mut table.house_states[script - 1] };
            match stand_ins[*script].entry(key).flatten() {
                Some(value) => drop(state.set(key, value.clone())),
                None => drop(state.remove_entry(key)),
            }
        }
    }

    /// `states` has that of the game's own script, and then any of house rules.
    pub fn hide(&self, states: &mut [Value], viewer: Option<Seat>) {
        for secret in self.kept_from(viewer) {
            if let Some(state) = states.get_mut(secret.script) {
                state.remove_entry(&secret.key);
            }
        }
    }

    /// Of the game's own script.
    pub fn is_kept_from(&self, seat: Seat, key: &Value) -> bool {
        self.kept_from(Some(seat)).any(|secret| secret.script == 0 && secret.key == *key)
    }

    /// The keys that are kept from any seat, in order.
    pub fn names(&self) -> BTreeSet<String> {
        self.entries.iter().filter_map(|secret| Some(secret.key.as_text()?.to_string())).collect()
    }

    /// An onlooker has all that any seat has.
    fn kept_from(&self, viewer: Option<Seat>) -> impl Iterator<Item = &Secret> {
        self.entries.iter().filter(move |secret| viewer.is_none_or(|viewer| viewer == secret.from))
    }

    fn try_turn(&mut self, referee: &mut Referee, before: &Table, stream: &mut Stream) {
        for seat in before.rules.seats().iter() {
            let observer = Observer { seat, sees_suits: true };
            let mut play = |mut table: Table| {
                let (played, events) = table.watch(|table| referee.play_turn(table));
                played.ok().map(|()| (observer.after_turn(&table, &events, 0), states(&table)))
            };
            let Some((impression, usual)) = play(before.clone()) else { continue };
            let mut others = before.with_top_cards_changed(Some(seat), stream);
            let mut with_other_chance = before.clone();
            with_other_chance.chance.reseed_script(stream.word());
            // What is worked out from a secret is one too.
            let mut with_other_secrets = before.clone();
            self.disguise(&mut with_other_secrets, Some(seat), stream.word());
            others.extend([with_other_chance, with_other_secrets]);
            for (_, changed) in others.into_iter().filter_map(&mut play).filter(|(other, _)| *other == impression) {
                self.add_differences(seat, &usual, &changed);
            }
        }
    }

    fn add_differences(&mut self, from: Seat, usual: &[Value], changed: &[Value]) {
        for (script, (usual, changed)) in usual.iter().zip(changed).enumerate() {
            for (key, _) in [usual, changed].into_iter().flat_map(|state| state.entries().unwrap_or_default()) {
                let secret = Secret { from, script, key: key.clone() };
                if usual.entry(key) != changed.entry(key) && !self.entries.contains(&secret) {
                    self.entries.push(secret);
                }
            }
        }
    }
}

fn states(table: &Table) -> Vec<Value> {
    [&table.state].into_iter().chain(&table.house_states).cloned().collect()
}

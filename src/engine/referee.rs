//! Holds the rules and the hooks for one thread, and remembers what pure hooks have answered.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ordinary::Standing;
use super::{Event, Hook, HookSet, Hooks, Table};
use crate::base::{Interrupt, Result};
use crate::cards::Card;
use crate::rules::Rules;

/// Keeps memory flat when a large deck has more questions than are worth keeping.
const MOST_ANSWERS_KEPT: usize = 100_000;

pub struct Referee {
    pub rules: Arc<Rules>,
    pub interrupt: Interrupt,
    pub(super) hooks: Box<dyn Hooks>,
    pub(super) defined: HookSet,
    /// By card; NaN where `rank_card` has to be asked.
    strengths: Vec<f64>,
    /// By hook and packed arguments.
    answers: FxHashMap<(Hook, u64), Option<f64>>,
    /// By card; empty unless the shortcut for ordinary tricks is in use.
    pub(super) standings: Vec<Standing>,
    /// Reused by each pickup.
    pub(super) in_hand: Vec<Card>,
}

impl Referee {
    pub fn new(rules: Arc<Rules>, hooks: Box<dyn Hooks>) -> Self {
        let (defined, ranks) = (hooks.defined(), rules.ranks());
        let mut strengths = vec![f64::NAN; Card::table_size(ranks.names().len() + 1)];
        if !defined.has(Hook::RankCard) {
            ranks.every_card().for_each(|card| strengths[card.index()] = ranks.strength(card) as f64);
        }
        let (interrupt, answers) = Default::default();
        Self { rules, interrupt, hooks, defined, strengths, answers, standings: Vec::new(), in_hand: Vec::new() }
    }

    /// Takes a newly dealt game up to its first trick.
    pub(super) fn deal(&mut self, table: &mut Table, game: usize) -> Result<()> {
        table.record(|table| Event::Deal {
            game,
            seed: table.seed,
            piles: table.players.iter().map(|player| player.playable().collect()).collect(),
            set_aside: table.rules.deal.set_aside(),
        });
        if self.defined.has(Hook::OnStart) {
            self.hooks.on_start(table)?;
        }
        self.settle(table)
    }

    #[inline]
    pub(super) fn strength(&mut self, table: &mut Table, card: Card) -> Result<f64> {
        let known = self.strengths[card.index()];
        if known.is_nan() { self.ask_strength(table, card) } else { Ok(known) }
    }

    #[inline(never)]
    fn ask_strength(&mut self, table: &mut Table, card: Card) -> Result<f64> {
        let glimpses = table.glimpses;
        let strength = self.hooks.rank_card(table, card)?.map_or(self.rules.ranks().strength(card) as f64, rounded);
        if self.may_keep(Hook::RankCard, table, glimpses) {
            self.strengths[card.index()] = strength;
        }
        Ok(strength)
    }

    pub(super) fn hand_strength(&mut self, table: &mut Table, cards: &[Card]) -> Result<f64> {
        if self.defined.has(Hook::RankHand) {
            let ask = |hooks: &mut dyn Hooks, table: &mut Table| hooks.rank_hand(table, cards);
            let answer = match cards.len() {
                ..=4 => self.remembered(Hook::RankHand, self.pack(0, cards), table, ask)?,
                _ => ask(self.hooks.as_mut(), table)?,
            };
            if let Some(strength) = answer {
                return Ok(rounded(strength));
            }
        }
        cards.iter().map(|&card| self.strength(table, card)).sum::<Result<f64>>().map(rounded)
    }

    pub(super) fn beats(&mut self, table: &mut Table, a: Card, b: Card) -> Result<bool> {
        let ask = |hooks: &mut dyn Hooks, table: &mut Table| Ok(hooks.beats(table, a, b)?.map(f64::from));
        Ok(self.remembered(Hook::Beats, self.pack(0, &[a, b]), table, ask)? == Some(1.0))
    }

    pub(super) fn stake(&mut self, table: &mut Table, card: Card, depth: u64) -> Result<usize> {
        if !self.defined.has(Hook::StakeSize) {
            return Ok(self.rules.war.stake);
        }
        let ask = |hooks: &mut dyn Hooks, table: &mut Table| {
            Ok(hooks.stake_size(table, card, depth)?.map(|size| size as f64))
        };
        let answer = self.remembered(Hook::StakeSize, self.pack(depth, &[card]), table, ask)?;
        Ok(answer.map_or(self.rules.war.stake, |size| size as usize))
    }

    /// What a hook can tell apart of a card.
    pub(super) fn as_seen(&self, card: Card) -> Card {
        if self.defined.sees_suits { card } else { card.without_suit() }
    }

    fn pack(&self, start: u64, cards: &[Card]) -> u64 {
        cards.iter().fold(start, |key, &card| key << 16 | self.as_seen(card).index() as u64)
    }

    fn remembered(
        &mut self,
        hook: Hook,
        arguments: u64,
        table: &mut Table,
        ask: impl FnOnce(&mut dyn Hooks, &mut Table) -> Result<Option<f64>>,
    ) -> Result<Option<f64>> {
        if let Some(&answer) = self.answers.get(&(hook, arguments)) {
            return Ok(answer);
        }
        let glimpses = table.glimpses;
        let answer = ask(self.hooks.as_mut(), table)?;
        if self.may_keep(hook, table, glimpses) && self.answers.len() < MOST_ANSWERS_KEPT {
            self.answers.insert((hook, arguments), answer);
        }
        Ok(answer)
    }

    /// A call that saw a suit by a side door, such as printing a card, has to be made each time:
    /// its answer may differ by suit, and the cycle detector must hear of it.
    fn may_keep(&self, hook: Hook, table: &Table, glimpses_before: u64) -> bool {
        self.defined.is_pure(hook)
            && (self.defined.sees_suits || table.glimpses == glimpses_before)
            && self.hooks.may_skip_calls()
    }
}

/// Keeps nine decimals, so that 0.1 + 0.2 ties with 0.3. Adding zero turns -0.0 into 0.0.
fn rounded(strength: f64) -> f64 {
    (if strength.abs() < 1e6 { (strength * 1e9).round() / 1e9 } else { strength }) + 0.0
}

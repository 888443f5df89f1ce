//! Holds the rules and the hooks for one thread, and remembers what pure hooks have answered.

use std::cmp::Ordering;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::answers::Choosing;
use crate::base::{Interrupt, Result};
use crate::cards::Card;
use crate::engine::hooks::{Hook, HookSet, Hooks};
use crate::engine::state::{Strength, Table};
use crate::rules::Rules;

/// Keeps memory flat when a large deck has more questions than are worth keeping.
const MOST_ANSWERS_KEPT: usize = 100_000;

pub struct Referee {
    pub rules: Arc<Rules>,
    pub interrupt: Interrupt,
    /// Makes it an error for a game that is played out to draw on chance.
    pub refuses_chance: bool,
    /// Whether the events of a watched game include each move of a card.
    pub records_moves: bool,
    pub choosing: Choosing,
    /// False if no trick can have a choice, and nobody has to remember it.
    pub(super) may_ask: bool,
    pub(in crate::engine) hooks: Box<dyn Hooks>,
    pub(in crate::engine) defined: HookSet,
    /// By card; `None` where `rank_card` has to be asked.
    strengths: Vec<Option<Strength>>,
    /// By hook and packed arguments. An order or a count is kept as a number.
    answers: FxHashMap<(Hook, u64), Option<Strength>>,
    /// By card; empty unless cards have been compared in advance.
    pub(in crate::engine) kind_bits: Vec<KindBits>,
    /// Whether the shortcut for ordinary tricks is in use.
    pub(in crate::engine) plays_ordinary: bool,
    /// By seat: the strength of its latest flip, and the terms of that if someone is watching.
    pub(super) flips: Vec<(Strength, Vec<Strength>)>,
    /// Reused by each pickup.
    pub(in crate::engine) scratch: Vec<Card>,
}

/// A card's own kind, and the kinds that beat it, as sets of bits.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct KindBits {
    pub kind: u64,
    pub beaten_by: u64,
}

impl Referee {
    pub fn new(rules: Arc<Rules>, hooks: Box<dyn Hooks>) -> Self {
        let defined = hooks.defined();
        let ranks = rules.ranks();
        let mut strengths = vec![None; Card::table_size(ranks.names().len() + 1)];
        if !defined.has(Hook::RankCard) {
            for card in ranks.every_card() {
                strengths[card.index()] = Some(plain_strength(&rules, card));
            }
        }
        let flips = vec![Default::default(); rules.players()];
        Self {
            may_ask: rules.may_ask() || defined.chooses || !rules.people().is_empty(),
            choosing: Choosing::default(),
            rules,
            flips,
            interrupt: Interrupt::default(),
            refuses_chance: false,
            records_moves: false,
            hooks,
            defined,
            strengths,
            answers: FxHashMap::default(),
            kind_bits: Vec::new(),
            plays_ordinary: false,
            scratch: Vec::new(),
        }
    }

    /// False if no trick can have a choice.
    pub fn has_choices(&self) -> bool {
        self.rules.may_ask() || self.defined.chooses
    }

    pub fn has_hook(&self, hook: Hook) -> bool {
        self.defined.has(hook)
    }

    /// Whether a card's strength is the same throughout a game.
    pub fn ranks_without_game(&self) -> bool {
        !self.defined.has(Hook::RankCard) || self.defined.is_pure(Hook::RankCard)
    }

    /// Takes a newly dealt game up to its first trick.
    pub(in crate::engine) fn begin(&mut self, table: &mut Table) -> Result<()> {
        let begin = |referee: &mut Self, table: &mut Table| {
            if referee.defined.has(Hook::OnStart) {
                referee.hooks.notify(Hook::OnStart, table)?;
            }
            table.has_begun = true;
            referee.settle(table)
        };
        if self.may_ask { self.with_choices(table, begin) } else { begin(self, table) }
    }

    /// Plays the next trick, or the start of a game that has not begun. It looks for no cycle.
    pub fn play_turn(&mut self, table: &mut Table) -> Result<()> {
        if table.has_begun { self.play_trick(table) } else { self.begin(table) }
    }

    #[inline]
    pub fn strength(&mut self, table: &mut Table, card: Card) -> Result<Strength> {
        match &self.strengths[card.index()] {
            Some(known) => Ok(known.clone()),
            None => self.ask_strength(table, card),
        }
    }

    #[inline(never)]
    fn ask_strength(&mut self, table: &mut Table, card: Card) -> Result<Strength> {
        let suit_reads = table.suit_reads;
        let strength = self.hooks.rank_card(table, card)?.unwrap_or_else(|| plain_strength(&self.rules, card));
        if self.may_keep(Hook::RankCard, table, suit_reads) {
            self.strengths[card.index()] = Some(strength.clone());
        }
        Ok(strength)
    }

    /// What `rank_hand` makes of a flip, if anything.
    pub(in crate::engine) fn hand_strength(&mut self, table: &mut Table, cards: &[Card]) -> Result<Option<Strength>> {
        let ask = |hooks: &mut dyn Hooks, table: &mut Table| hooks.rank_hand(table, cards);
        match cards.len() {
            _ if !self.defined.has(Hook::RankHand) => Ok(None),
            ..=4 => self.remembered(Hook::RankHand, self.pack(0, cards), table, ask),
            _ => ask(self.hooks.as_mut(), table),
        }
    }

    /// How `beats` orders two cards, or `None` if it leaves them to strength.
    pub(in crate::engine) fn upset(&mut self, table: &mut Table, a: Card, b: Card) -> Result<Option<Ordering>> {
        let ask = |hooks: &mut dyn Hooks, table: &mut Table| {
            Ok(hooks.beats(table, a, b)?.map(|order| Strength::of(f64::from(order as i8))))
        };
        let answer = self.remembered(Hook::Beats, self.pack(0, &[a, b]), table, ask)?;
        Ok(answer.map(|sign| sign.number().total_cmp(&0.0)))
    }

    pub(in crate::engine) fn stake(&mut self, table: &mut Table, card: Card, depth: u64) -> Result<usize> {
        if !self.defined.has(Hook::StakeSize) {
            return Ok(self.rules.war.stake);
        }
        let ask = |hooks: &mut dyn Hooks, table: &mut Table| {
            Ok(hooks.stake_size(table, card, depth)?.map(|size| Strength::of(size as f64)))
        };
        let answer = self.remembered(Hook::StakeSize, self.pack(depth, &[card]), table, ask)?;
        Ok(answer.map_or(self.rules.war.stake, |size| size.number() as usize))
    }

    /// What a hook can tell apart of a card.
    pub(in crate::engine) fn as_seen(&self, card: Card) -> Card {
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
        ask: impl FnOnce(&mut dyn Hooks, &mut Table) -> Result<Option<Strength>>,
    ) -> Result<Option<Strength>> {
        if let Some(answer) = self.answers.get(&(hook, arguments)) {
            return Ok(answer.clone());
        }
        let suit_reads = table.suit_reads;
        let answer = ask(self.hooks.as_mut(), table)?;
        if self.may_keep(hook, table, suit_reads) && self.answers.len() < MOST_ANSWERS_KEPT {
            self.answers.insert((hook, arguments), answer.clone());
        }
        Ok(answer)
    }

    /// Answers are kept by rank unless the script names a suit. A call that read one all the same, as
    /// by printing a card, is not kept: its answer may differ by suit, and cycle proofs count such reads.
    fn may_keep(&self, hook: Hook, table: &Table, suit_reads_before: u64) -> bool {
        self.defined.is_pure(hook)
            && (self.defined.sees_suits || table.suit_reads == suit_reads_before)
            && self.hooks.may_skip_calls()
    }
}

fn plain_strength(rules: &Rules, card: Card) -> Strength {
    Strength::of(rules.ranks().strength(card))
}

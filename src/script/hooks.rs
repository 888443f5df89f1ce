//! Puts the engine's questions to a script, and checks each answer before the engine sees it.

use std::cell::Cell;
use std::cmp::Ordering;
use std::rc::Rc;

use super::api::values::{self, kind_of};
use super::api::{Caller, to_strength};
use super::check::signatures;
use super::compile::{Entry, Program};
use super::loaded::Script;
use crate::base::{Error, Place, Result, limits, text};
use crate::cards::{Card, Multiset};
use crate::engine::{Event, Hook, HookSet, Hooks, Strength, Table, Value, Verdict};
use crate::rules::{Seat, Seats};

#[derive(Default)]
pub struct CallLog {
    pub by_hook: [CallCounts; Hook::ALL.len()],
}

impl CallLog {
    /// Whether any hook has acted since this was last asked.
    pub fn take_has_acted(&self) -> bool {
        let mut has_acted = false;
        for counts in &self.by_hook {
            has_acted |= counts.has_acted.replace(false);
        }
        has_acted
    }
}

#[derive(Clone, Default)]
pub struct CallCounts {
    pub calls: Cell<u64>,
    /// Those that moved a card, or answered more than `()` or `false`.
    pub answers: Cell<u64>,
    /// Those that compiled code handed to Rhai.
    pub fallbacks: Cell<u64>,
    /// Set whenever the hook changes how a trick goes, or does something that a player would notice.
    has_acted: Cell<bool>,
}

pub struct ScriptHooks {
    program: Program,
    /// By hook.
    entries: [Entry; Hook::ALL.len()],
    defined: HookSet,
    /// The place of its house rule among the game's; `None` for the game's own script.
    house_rule: Option<usize>,
    uses_state: bool,
    /// False if someone wants every call to be made.
    may_skip_calls: bool,
    /// Whether each call and its answer becomes an event.
    is_traced: bool,
    log: Rc<CallLog>,
}

impl ScriptHooks {
    pub fn new(script: &Script, is_traced: bool) -> Result<Self> {
        let program = script.program()?;
        let defined = script.hooks;
        let entries = Hook::ALL.map(|hook| program.entry(hook.name(), signatures::parameter_count(hook, defined)));
        Ok(Self {
            program,
            entries,
            defined,
            house_rule: script.house_rule,
            uses_state: script.uses_state,
            may_skip_calls: !is_traced && !script.prints,
            is_traced,
            log: Rc::default(),
        })
    }

    /// For the only script with hooks. `defined` has the same hooks, and what the game as a whole says of them.
    pub(super) fn with_defined(self, defined: HookSet) -> Self {
        Self { defined, ..self }
    }

    pub fn make_every_call(&mut self) {
        self.may_skip_calls = false;
    }

    pub fn house_rule(&self) -> Option<usize> {
        self.house_rule
    }

    pub fn call_log(&self) -> Rc<CallLog> {
        self.log.clone()
    }

    /// Calls a hook, and reads any answer but `()` with `read`. The last argument is the game.
    #[inline(always)]
    fn ask<T>(
        &mut self,
        hook: Hook,
        table: &mut Table,
        arguments: &[Value],
        read: impl FnOnce(&Value, &Table) -> Result<T>,
    ) -> Result<Option<T>> {
        // A pure hook does not take the game.
        let arguments = if self.defined.is_pure(hook) { &arguments[..arguments.len() - 1] } else { arguments };
        let answer = self.call(hook, table, arguments).and_then(|answer| match answer {
            Value::Nothing => Ok(None),
            answer => read(&answer, table).map(Some),
        });
        answer.map_err(|error| self.with_place(error, hook, table, arguments))
    }

    /// Inlined, so that each hook keeps only the checks that are for it.
    #[inline(always)]
    fn call(&mut self, hook: Hook, table: &mut Table, arguments: &[Value]) -> Result<Value> {
        let counts = &self.log.by_hook[hook as usize];
        let fallbacks = self.program.fallbacks;
        counts.calls.update(|calls| calls + 1);
        let mut call =
            |table: &mut Table| self.program.call(self.entries[hook as usize], Caller::Hook(hook), table, arguments);
        let answer = match self.house_rule {
            Some(house_rule) if self.uses_state => table.with_state_of(house_rule, call)?,
            _ => call(table)?,
        };
        let has_answered = !matches!(answer, Value::Nothing | Value::False) || self.program.has_moved_cards();
        counts.answers.update(|answers| answers + u64::from(has_answered));
        // These three often answer what would have happened anyway, so each notes for itself when it has not.
        let is_telling = hook.gives_answers() && !matches!(hook, Hook::Judge | Hook::PickUp | Hook::StakeSize);
        self.note_act(hook, (has_answered && is_telling) || self.program.has_acted());
        counts.fallbacks.update(|earlier| earlier + self.program.fallbacks - fallbacks);
        if self.is_traced {
            self.trace(hook, table, arguments, &answer);
        }
        if hook == Hook::PlayTrick && answer.is_nothing() && self.program.has_moved_cards() {
            return Err(Error::new("`play_trick` moved cards, but returned `()`")
                .help("return the seat that takes the pot, or 0 for nobody"));
        }
        Ok(answer)
    }

    #[cold]
    fn trace(&self, hook: Hook, table: &mut Table, arguments: &[Value], answer: &Value) {
        table.record(|table| Event::HookCall {
            house_rule: self.house_rule.map(|place| table.rules.house_rules[place].name.clone()),
            hook: hook.name(),
            arguments: written(arguments, table),
            answer: values::show(answer, table.rules.ranks()),
        });
    }

    #[inline(never)]
    fn with_place(&self, error: Error, hook: Hook, table: &Table, arguments: &[Value]) -> Error {
        if error.is_waiting() {
            return error;
        }
        // A strategy may have asked about a card of its hand.
        let may_be_secret = hook == Hook::RankCard && !table.rules.people().is_empty();
        let arguments = if may_be_secret { "…".into() } else { written(arguments, table) };
        let error = error.at(self.definition(hook)).note(format!("in `{}({arguments})`", hook.name()));
        match self.house_rule {
            Some(place) => table.rules.house_rules[place].blame(error),
            None => error,
        }
    }

    #[inline]
    fn note_act(&self, hook: Hook, has_acted: bool) {
        if has_acted {
            self.log.by_hook[hook as usize].has_acted.set(true);
        }
    }

    /// A later script has answered in the place of this one's latest call.
    pub(super) fn note_overruled(&self, hook: Hook) {
        let counts = &self.log.by_hook[hook as usize];
        counts.answers.update(|answers| answers.saturating_sub(1));
        counts.has_acted.set(self.program.has_acted());
    }

    fn one_beats(&mut self, table: &mut Table, a: Card, b: Card) -> Result<bool> {
        let answer = self.ask(Hook::Beats, table, &[a.into(), b.into(), Value::Game], |answer, _| {
            answer.as_bool().ok_or_else(|| wrong_answer(Hook::Beats, "true or false", answer))
        });
        Ok(answer? == Some(true))
    }

    fn definition(&self, hook: Hook) -> Option<Place> {
        signatures::definition(&self.program.runtime().source, hook.name())
    }
}

fn written(arguments: &[Value], table: &Table) -> String {
    text::join(arguments.iter().map(|argument| values::show(argument, table.rules.ranks())), ", ")
}

// The hooks that run in every trick are inlined into `Combined`, which calls several scripts for each.
impl Hooks for ScriptHooks {
    fn defined(&self) -> HookSet {
        self.defined
    }

    fn may_skip_calls(&self) -> bool {
        self.may_skip_calls
    }

    fn blame(&self, error: Error) -> Error {
        error.at(self.definition(Hook::RankHand).or_else(|| self.definition(Hook::RankCard)))
    }

    fn rank_card(&mut self, table: &mut Table, card: Card) -> Result<Option<Strength>> {
        self.ask(Hook::RankCard, table, &[card.into(), Value::Game], |answer, _| to_strength(Hook::RankCard, answer))
    }

    fn beats(&mut self, table: &mut Table, a: Card, b: Card) -> Result<Option<Ordering>> {
        let a_beats_b = self.one_beats(table, a, b)?;
        let b_beats_a = self.one_beats(table, b, a)?;
        Ok((a_beats_b || b_beats_a).then(|| a_beats_b.cmp(&b_beats_a)))
    }

    fn rank_hand(&mut self, table: &mut Table, cards: &[Card]) -> Result<Option<Strength>> {
        self.ask(Hook::RankHand, table, &[cards.iter().copied().collect(), Value::Game], |answer, _| {
            to_strength(Hook::RankHand, answer)
        })
    }

    fn stake_size(&mut self, table: &mut Table, card: Card, depth: u64) -> Result<Option<usize>> {
        let arguments = [card.into(), Value::Whole(depth as i64), Value::Game];
        let stake = self.ask(Hook::StakeSize, table, &arguments, |answer, _| to_stake(answer))?;
        self.note_act(Hook::StakeSize, stake.is_some_and(|stake| stake != table.rules.war.stake));
        Ok(stake)
    }

    #[inline(always)]
    fn end_condition(&mut self, table: &mut Table) -> Result<Option<Verdict>> {
        let house_rule = self.house_rule;
        self.ask(Hook::EndCondition, table, &[Value::Game], |answer, table| {
            let wrong = || wrong_answer(Hook::EndCondition, "`win(seat)`, `draw()` or nothing", answer);
            let Verdict { winner, reason } = answer.as_verdict().cloned().ok_or_else(wrong)?;
            let by_name =
                |place: usize| format!("the house rule {} says so", table.rules.house_rules[place].name).into();
            Ok(Verdict { winner, reason: reason.or_else(|| house_rule.map(by_name)) })
        })
    }

    fn choose_card(&mut self, table: &mut Table, seat: Seat) -> Result<Option<usize>> {
        self.ask(Hook::ChooseCard, table, &[seat.into(), Value::Game], |answer, table| {
            let index = answer.as_whole().ok_or_else(|| values::not_whole("what `choose_card` returns", answer))?;
            let held = table.choosable_count(seat);
            usize::try_from(index).ok().filter(|&index| index < held).ok_or_else(|| {
                Error::new(format!("seat {seat} has no card {index}"))
                    .help(format!("0 is the top card, and {} the last", held - 1))
            })
        })
    }

    #[inline(always)]
    fn judge(&mut self, table: &mut Table, leaders: Seats) -> Result<Option<Seats>> {
        let arguments = [leaders.iter().collect(), Value::Game];
        let judged = self.ask(Hook::Judge, table, &arguments, to_leaders)?;
        self.note_act(Hook::Judge, judged.is_some_and(|judged| judged != leaders));
        Ok(judged)
    }

    fn pick_up(&mut self, table: &mut Table, cards: &[Card], seat: Seat) -> Result<Option<Vec<Card>>> {
        let arguments = [cards.iter().copied().collect(), seat.into(), Value::Game];
        let kept = self.ask(Hook::PickUp, table, &arguments, |answer, table| to_kept_cards(answer, cards, table))?;
        self.note_act(Hook::PickUp, kept.as_ref().is_some_and(|kept| kept != cards));
        Ok(kept)
    }

    fn notify(&mut self, hook: Hook, table: &mut Table) -> Result<()> {
        self.ask(hook, table, &[Value::Game], |answer, _| refuse_verdict(hook, answer)).map(drop)
    }

    #[inline(always)]
    fn on_trick(&mut self, table: &mut Table) -> Result<()> {
        self.ask(Hook::OnTrick, table, &[Value::Trick(table.taker().into()), Value::Game], |answer, _| {
            refuse_verdict(Hook::OnTrick, answer)
        })
        .map(drop)
    }

    fn play_trick(&mut self, table: &mut Table) -> Result<Option<Option<Seat>>> {
        self.ask(Hook::PlayTrick, table, &[Value::Game], |answer, table| match answer.as_whole() {
            Some(0) => Ok(None),
            Some(_) => values::to_seat(answer, table.rules.players()).map(Some),
            None => Err(wrong_answer(Hook::PlayTrick, "a seat, or 0 for nobody", answer)),
        })
    }
}

/// Reads what `stake_size` returned.
#[inline]
fn to_stake(answer: &Value) -> Result<usize> {
    let stake = answer.as_whole().ok_or_else(|| values::not_whole("what `stake_size` returns", answer))?;
    if stake < 0 {
        let error = Error::new(format!("a stake cannot be negative, and this one is {stake}"));
        return Err(error.help("`max(0, n)` keeps it at 0 or more"));
    }
    if stake > limits::STAKE {
        let most = text::thousands(limits::STAKE);
        return Err(Error::new(format!("a stake may be at most {most}, and this one is {stake}")));
    }
    Ok(stake as usize)
}

/// Reads what `judge` returned.
#[inline]
fn to_leaders(answer: &Value, table: &Table) -> Result<Seats> {
    let fighter = |value: &Value| {
        let seat = values::to_seat(value, table.rules.players())?;
        if !table.fighters().contains(seat) {
            let error = Error::new(format!("seat {seat} is not in this comparison"));
            return Err(error.help("choose from `game.fighters`"));
        }
        Ok(seat)
    };
    match answer.items() {
        Some(seats) if seats.len() == 0 => {
            Err(Error::new("`judge` returned no leader").help("return `game.fighters` for a tie"))
        }
        Some(seats) => seats.map(|seat| fighter(&seat)).collect(),
        None if answer.as_whole().is_some() => fighter(answer).map(Seats::only),
        None => Err(wrong_answer(Hook::Judge, "a seat or a list of seats", answer)),
    }
}

/// Reads what `pick_up` returned, which may have only cards that it was `offered`.
#[inline]
fn to_kept_cards(answer: &Value, offered: &[Card], table: &Table) -> Result<Vec<Card>> {
    let chosen = answer.items().ok_or_else(|| wrong_answer(Hook::PickUp, "a list of cards", answer))?;
    let card = |item: Value| item.as_card().ok_or_else(|| wrong_answer(Hook::PickUp, "only cards", &item));
    let kept: Vec<Card> = chosen.map(card).collect::<Result<_>>()?;
    if kept == offered {
        return Ok(kept);
    }
    let mut left: Multiset = offered.iter().copied().collect();
    for &card in &kept {
        if !left.take(card) {
            let name = table.rules.ranks().spell(card);
            let how = if offered.contains(&card) { "more often than it is" } else { "which is not" };
            let error = Error::new(format!("`pick_up` returned {name}, {how} in the pot"));
            return Err(error.help("a script cannot make cards; return some or all of those that it was given"));
        }
    }
    Ok(kept)
}

fn wrong_answer(hook: Hook, wanted: &str, answer: &Value) -> Error {
    Error::new(format!("`{}` must return {wanted}, not {}", hook.name(), kind_of(answer)))
}

/// A stray last value is harmless, but `win` and `draw` have no effect here.
fn refuse_verdict(hook: Hook, answer: &Value) -> Result<()> {
    if answer.as_verdict().is_some() {
        Err(Error::new(format!("`{}` cannot end the game", hook.name()))
            .help("return `win` or `draw` from `end_condition`"))
    } else {
        Ok(())
    }
}

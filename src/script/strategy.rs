//! Puts a choice to a strategy's script, and checks the answer.

use super::api::{Caller, from_choice, option_index, values};
use super::check::signatures;
use super::compile::{Entry, Program};
use super::loaded::Script;
use crate::base::{Error, Result, text};
use crate::cards::Card;
use crate::engine::{Answer, Choice, Count, Table, Value};
use crate::rules::Rules;

pub struct ScriptStrategy {
    program: Program,
    entry: Entry,
    /// Whether suits can decide which of several options of one rank an answer means.
    matches_by_suit: bool,
}

impl ScriptStrategy {
    pub fn new(script: &Script) -> Result<Self> {
        let program = script.program()?;
        let matches_by_suit = script.recalls_cards || has_twins_among_suits(&program.runtime().rules);
        Ok(Self { entry: program.entry("choose", 2), program, matches_by_suit })
    }

    /// The place of its answer among the options.
    pub fn choose(&mut self, choice: &Choice, table: &mut Table) -> Result<usize> {
        let seen = table.state_seen_by(Some(choice.seat)).clone();
        if table.has_secret_start() && seen != table.state {
            // In a later trick the same position would show it more, so play depends on the trick's number.
            table.note_count_read(Count::Tricks);
        }
        let state = std::mem::replace(&mut table.state, seen);
        let answer =
            self.program.call(self.entry, Caller::Strategy(choice.seat), table, &[from_choice(choice), Value::Game]);
        table.state = state;
        if let Some(card) = answer.as_ref().ok().and_then(Value::as_card) {
            let of_its_rank =
                choice.options.iter().filter_map(Answer::card).filter(|other| other.place() == card.place());
            if self.matches_by_suit && of_its_rank.count() > 1 {
                table.note_suit_read();
            }
        }
        let ranks = table.rules.ranks();
        let index = answer.and_then(|answer| {
            option_index(choice, &answer).ok_or_else(|| {
                Error::new(format!("`choose` returned {}, which is not an option", values::show(&answer, ranks)))
                    .help("return one of `choice.options` itself, and not its place")
            })
        });
        index.map_err(|error| {
            let error = error.at(signatures::definition(&self.program.runtime().source, "choose"));
            if !table.rules.people().is_empty() && !error.is_interrupt() {
                // Its options, its answer and whatever it threw may all show its hand to a person.
                let help = "the details are left out, as they may show hidden cards; to see them, play with no person";
                return Error::new(format!("the strategy of seat {} failed", choice.seat))
                    .at(error.into_place())
                    .help(help);
            }
            let options = text::list(choice.options.iter().map(|option| option.spell(ranks)), "or");
            error.note(format!("in `choose`, asking seat {} \"{}\": {options}", choice.seat, choice.question))
        })
    }
}

/// Whether some rank has both equal cards and different ones. An answer means the first option that equals it, so
/// which card is played then depends on suits.
fn has_twins_among_suits(rules: &Rules) -> bool {
    let mut cards: Vec<Card> = rules.cards().collect();
    cards.sort_unstable();
    cards.chunk_by(|a, b| a.place() == b.place()).any(|rank| {
        let has_twins = rank.windows(2).any(|pair| pair[0] == pair[1]);
        has_twins && rank.first() != rank.last()
    })
}

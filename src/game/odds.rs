//! Many games from one position, which differ in what nobody at the table knows.

use std::sync::Arc;

use crate::analysis::{Games, Run, Runner, Summary};
use crate::base::{Error, Interrupt, Result};
use crate::cards::chance::{Purpose, Stream};
use crate::engine::{Match, Question, Table};
use crate::rules::Seat;
use crate::strategy::Sampler;
use crate::variant::Variant;

/// Bounds the memory that the deals take. Further games start from the same ones again.
const CARDS_DEALT_ANEW: usize = 500_000;

pub fn play(
    variant: &Variant,
    now: &Match,
    question: Option<&Question>,
    count: u64,
    runner: Runner,
) -> Result<Summary> {
    if now.ending().is_some() {
        return Err(Error::new("the game is over").help("go back to see what the odds were"));
    }
    let people = variant.rules().people();
    let from = match question.map(|question| question.choice.seat).or(people.first()) {
        Some(viewer) => samples(variant, now, question, viewer, count, &runner.interrupt)?,
        None => [now.clone()].into(),
    };
    let variant = variant.at_random(people);
    let run = Run { runner, ..Run::new(&variant, Games::Onward { from, count }) };
    let totals = run
        .play_now(None)
        .map_err(|error| error.without_failed_game().note("in one of the reshuffled games of the odds"))?;
    Ok(Summary::of(&totals))
}

/// Games that look as this one does to `viewer`.
fn samples(
    variant: &Variant,
    now: &Match,
    question: Option<&Question>,
    viewer: Seat,
    count: u64,
    interrupt: &Interrupt,
) -> Result<Arc<[Match]>> {
    let rules = variant.rules();
    let count: u64 = count.min((CARDS_DEALT_ANEW / rules.cards().count()) as u64);
    let mut stream = Stream::new(now.seed(), Purpose::Strategy(viewer.index()));
    let tables: Vec<Table> = match question {
        None => (0..count).map(|_| now.table().dealt_anew(viewer, stream.word())).collect(),
        Some(question) => {
            let mut referee = variant.at_random(rules.seats()).referee(false)?;
            let sampler = Sampler::new(&mut referee, &question.choice, &question.table, question.before.table());
            let draw = |_| Some(sampler.as_ref()?.table(&sampler.as_ref()?.draw(&mut referee, &mut stream)?, None, 0));
            (0..count).take_while(|_| !interrupt.is_raised()).filter_map(draw).collect()
        }
    };
    interrupt.check()?;
    if tables.is_empty() {
        let error = Error::new("no other deal gives what this trick has shown so far");
        return Err(error.help("ask again after this trick"));
    }
    let game = question.map_or(now, |question| &question.before);
    let start = |mut table: Table| {
        table.choices.at_random = rules.people();
        game.with_table(table)
    };
    Ok(tables.into_iter().map(start).collect())
}

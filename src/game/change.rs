//! Plays a game again under other rules, and finds where it first differs.

use super::timeline::{Timeline, tricks};
use crate::base::Result;
use crate::base::text::counted;
use crate::cards::Suit;
use crate::engine::{AnswerLog, Match, Referee, Table};
use crate::rules::{Seat, Strategy};

/// How far past the current trick to look for a difference.
const LOOK_AHEAD: u64 = 5_000;

/// What [`Game::change_rules`](crate::Game::change_rules) did to the game.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RuleChange {
    /// The first trick after which the two games stand differently, with 0 for the deal. `None` if they are the same
    /// for as far as they were compared.
    pub first_difference: Option<u64>,
    /// That, and where the game now stands, in a sentence or two.
    pub description: String,
}

enum Difference {
    At(u64),
    NoneUpTo(u64),
}

impl RuleChange {
    /// The old game stood after trick `before`, and `now` is the new one. `misfit` says why answers were dropped.
    pub(super) fn between(
        timelines: [&mut Timeline; 2],
        before: u64,
        now: &Match,
        misfit: Option<String>,
    ) -> Result<Self> {
        // Later tricks would need answers that nobody has given, or that are slow to find.
        let is_logged =
            |referee: &Referee| referee.has_choices() && referee.rules.strategies.iter().any(Strategy::is_logged);
        let limit = if timelines.iter().any(|timeline| is_logged(&timeline.referee)) {
            tricks(now)
        } else {
            before + LOOK_AHEAD
        };
        let difference = first_difference(timelines, limit)?;
        let comparison = match difference {
            Difference::At(0) => "The game differs from the start.".into(),
            Difference::At(trick) if trick <= before || before == 0 => {
                format!("The game first differs at trick {trick}.")
            }
            Difference::At(trick) => format!("The game is the same so far, and first differs at trick {trick}."),
            Difference::NoneUpTo(trick) if trick < limit => "The game is the same, to its end.".into(),
            Difference::NoneUpTo(0) => "The deal is the same.".into(),
            Difference::NoneUpTo(trick) => format!("The game is the same, at least to trick {trick}."),
        };
        let reached = tricks(now);
        let position = if let Some(misfit) = misfit {
            format!(" {misfit}")
        } else if reached < before && now.ending().is_none() {
            format!(" Trick {} has a question with no answer yet.", reached + 1)
        } else if reached < before {
            format!(" It now ends after {}.", counted(reached, "trick"))
        } else if reached == 0 {
            String::new()
        } else {
            format!(" Played again to trick {before}.")
        };
        let first_difference = if let Difference::At(trick) = difference { Some(trick) } else { None };
        Ok(Self { first_difference, description: comparison + position.as_str() })
    }
}

/// Plays up to trick `target` with answers from another game, and says where they stop fitting.
pub(super) fn replay_answers(
    timeline: &mut Timeline,
    game: &mut Match,
    answers: AnswerLog,
    target: u64,
) -> Result<Option<String>> {
    let rules = game.rules().clone();
    for (seat, spelling) in answers.into_iter().filter(|(seat, _)| rules.people().contains(*seat)) {
        timeline.seek(game, target)?;
        let question = match timeline.next_question(game) {
            Ok(Some(question)) => question,
            Err(error) if error.is_interrupt() => return Err(error),
            // A fault in the next trick is left for when it is played.
            _ => return Ok(None),
        };
        let name = rules.name_of(question.choice.seat);
        let why = if question.choice.seat != seat {
            format!("it is now {name} who is asked")
        } else if question.choice.position(&spelling, rules.ranks()).is_none() {
            format!("`{spelling}` is no longer an option for {name}")
        } else {
            timeline.referee.log_answers(&question.table, [spelling]);
            continue;
        };
        return Ok(Some(format!("The answers stop in trick {}: {why}.", tricks(game) + 1)));
    }
    timeline.seek(game, target)?;
    Ok(None)
}

fn first_difference([old, new]: [&mut Timeline; 2], limit: u64) -> Result<Difference> {
    let mut a = old.opening().clone();
    let mut b = new.opening().clone();
    let is_one_deck = a.rules().ranks().names() == b.rules().ranks().names();
    let mut trick = 0;
    while stands_alike(&a, &b, is_one_deck) {
        if a.ending().is_some() || trick == limit {
            return Ok(Difference::NoneUpTo(trick));
        }
        trick += 1;
        let steps = [old.step(&mut a, None), new.step(&mut b, None)];
        old.referee.interrupt.check()?;
        if steps.iter().any(Result::is_err) {
            break;
        }
    }
    Ok(Difference::At(trick))
}

fn stands_alike(a: &Match, b: &Match, is_one_deck: bool) -> bool {
    /// By name, for when the two have different ranks.
    fn pile(table: &Table, seat: Seat) -> impl Iterator<Item = (&str, Option<Suit>)> {
        table.player(seat).playable().map(|card| (table.rules.ranks().name(card), card.suit()))
    }
    let outline = |game: &Match| {
        let counts = game.counts();
        let ending = game.ending().map(|ending| (ending.outcome(), ending.winners));
        (game.rules().players(), counts.flips, counts.wars, game.table().pot.len(), ending)
    };
    let seat_alike = |seat: Seat| {
        let in_a = a.table().player(seat);
        let in_b = b.table().player(seat);
        if a.score(seat) != b.score(seat) || in_a.cards() != in_b.cards() {
            return false;
        }
        if is_one_deck { in_a.holds_the_same_as(in_b) } else { pile(a.table(), seat).eq(pile(b.table(), seat)) }
    };
    let zones = |game: &Match| -> Vec<Vec<String>> {
        let cards = game.rules().declared_zones().map(|zone| game.table().zone(zone));
        cards.filter(|cards| !cards.is_empty()).map(|cards| game.rules().ranks().spell_all(cards)).collect()
    };
    outline(a) == outline(b) && zones(a) == zones(b) && a.rules().seats().iter().all(seat_alike)
}

//! What each house rule does to a game: how often it comes up, and how the game differs without it.

use serde::Serialize;

use super::metric::Metric;
use super::{ComparisonRow, PlannedRow, Quantity};
use crate::analysis::runner::{Runner, pause};
use crate::analysis::simulate::Games;
use crate::base::{Error, Result, text};
use crate::engine::{Outcome, Table};
use crate::rules::AddedRule;
use crate::variant::Variant;
use crate::words;

/// Every hook has to be called to count these, which is slow, so there are few.
const GAMES: u64 = 200;
const TRICKS: u64 = 60_000;
/// While some rule has not come up, the count goes on up to so many times those.
const PATIENCE: u64 = 10;
/// A longer game is counted only this far.
const TRICKS_A_GAME: u64 = 10_000;

/// What one house rule does to a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RuleEffect {
    /// Its name under `house_rules`.
    pub name: String,
    /// In how many tricks of the average game its script answers or acts. `None` for a rule that only sets keys.
    pub comes_up: Option<f64>,
    /// That, and what it does to the minutes and the odds, in a few sentences.
    pub text: String,
}

/// A house rule that is to be left out.
#[derive(Clone, Debug)]
pub struct LeftOut {
    pub name: String,
    /// The row that is without it, or why there can be none.
    pub row: std::result::Result<usize, String>,
}

/// How often each house rule came up, by its place among the game's.
pub struct Occasions {
    tricks: Vec<Option<u64>>,
    games: u64,
}

pub fn row_name(left_out: &str) -> String {
    format!("without {left_out}")
}

pub fn switching_off(name: &str) -> String {
    format!("house_rules.{name}=off")
}

/// A row for the whole game, and one without each house rule that can be left out.
pub fn rows(variant: &Variant) -> Result<(Vec<PlannedRow>, Vec<LeftOut>)> {
    let entries = variant.rules().house_rules.iter().filter(|rule| rule.brought_by.is_none());
    let mut rows = vec![PlannedRow::new(variant.name(), &[], variant.clone())];
    let mut left_out = Vec::new();
    for name in entries.map(|rule| &rule.name) {
        let row = variant.with(&[&switching_off(name)]).map(|without| {
            rows.push(PlannedRow::new(&row_name(name), &[], without));
            rows.len() - 1
        });
        left_out.push(LeftOut { name: name.clone(), row: row.map_err(|error| error.message().to_owned()) });
    }
    if left_out.is_empty() {
        let error = Error::new(format!("`{}` has no house rules to leave out", variant.name()));
        return Err(error.help("list some under `house_rules`"));
    }
    Ok((rows, left_out))
}

pub async fn count_occasions(variant: &Variant, seed: u64, runner: &Runner) -> Result<Occasions> {
    let rules = variant.rules();
    let mut each = variant.script().start_each(false)?;
    each.iter_mut().for_each(|script| script.make_every_call());
    let logs: Vec<_> = each.iter().filter_map(|script| Some((script.house_rule()?, script.call_log()))).collect();
    // People cannot be asked, and `search` would be slow.
    let logged = rules.seats().those(|seat| rules.strategy(seat).is_logged());
    let mut referee = variant.at_random(logged).referee_with(variant.script().join(each));
    let seeds = Games::Sample { seed, count: PATIENCE * GAMES };
    let mut counts = vec![0; logs.len()];
    let mut games = 0;
    let mut tricks = 0;
    loop {
        let times = if counts.contains(&0) { PATIENCE } else { 1 };
        if games >= times * GAMES || tricks >= times * TRICKS || (games > 0 && runner.interrupt.is_raised()) {
            break;
        }
        let game_seed = seeds.seed_of(games).unwrap_or(0);
        let mut table = Table::dealt(rules.clone(), game_seed, &rules.deal.shuffled_stock(game_seed));
        while table.ending().is_none() && table.counts().tricks < TRICKS_A_GAME.min(rules.end.give_up_after) {
            referee.play_turn(&mut table).map_err(|error| seeds.blame(rules, games, error))?;
            for (count, (_, log)) in counts.iter_mut().zip(&logs) {
                *count += u64::from(log.take_has_acted());
            }
        }
        games += 1;
        tricks += table.counts().tricks;
        pause().await;
    }
    let of_rule = |place: usize| logs.iter().position(|(rule, _)| *rule == place).map(|found| counts[found]);
    Ok(Occasions { tricks: (0..rules.house_rules.len()).map(of_rule).collect(), games })
}

/// `rows` may lack the later ones, after an interrupt.
pub fn effects(left_out: &[LeftOut], occasions: &Occasions, rows: &[ComparisonRow]) -> Vec<RuleEffect> {
    let added = &rows[0].variant().rules().house_rules;
    let effect = |LeftOut { name, row }: &LeftOut| {
        // The house rules that it brings with it count as its own.
        let is_its = |rule: &AddedRule| rule.brought_by.as_ref().unwrap_or(&rule.name) == name;
        let counts = added.iter().zip(&occasions.tricks).filter(|(rule, _)| is_its(rule));
        let tricks = counts.filter_map(|(_, tricks)| *tricks).reduce(|a, b| a + b);
        let comes_up = tricks.map(|tricks| tricks as f64 / occasions.games as f64);
        let mut sentences = Vec::from_iter(comes_up.map(|times| how_often(times, occasions.games)));
        match row {
            Ok(row) => sentences.extend(rows.get(*row).into_iter().flat_map(|without| differences(&rows[0], without))),
            Err(why) => sentences.push(format!("The game cannot be played without it: {why}.")),
        }
        RuleEffect { name: name.clone(), comes_up, text: sentences.join(" ") }
    };
    left_out.iter().map(effect).collect()
}

fn how_often(times: f64, games: u64) -> String {
    match times {
        0.0 => format!("It never came up in {}.", text::counted(games, "game")),
        ..0.67 => format!("It comes up in about one game in {}.", text::thousands((1.0 / times).round().max(2.0))),
        ..1.05 => "It comes up about once a game.".into(),
        1.95..2.05 => "It comes up about twice a game.".into(),
        _ => format!("It comes up {} times a game.", text::thousands(words::rounded(times))),
    }
}

/// These tell only of figures that the table stars.
fn differences(whole: &ComparisonRow, without: &ComparisonRow) -> Vec<String> {
    let values = |quantity: Quantity| {
        let metric = Metric::new(quantity, whole.totals());
        let [before, after] = [metric.of(without.totals())?.value, metric.of(whole.totals())?.value];
        without.differences.contains(&metric.quantity).then_some((metric, before, after))
    };
    let mut sentences = Vec::new();
    if let Some((_, before, after)) = values(Quantity::Minutes) {
        let way = if after < before { "shorter" } else { "longer" };
        let change = (after - before).abs();
        let share = if before > 0.0 { format!(" ({:.0}%)", 100.0 * change / before) } else { String::new() };
        let time = if change * 60.0 < 1.0 { "under a second".into() } else { words::minutes_long(change) };
        sentences.push(format!("It makes the average game {time} {way}{share}."));
    }
    let odds = [Outcome::Draw, Outcome::Endless, Outcome::Unfinished].map(Quantity::Outcome);
    let odds: Vec<_> = [Quantity::FirstSideWins].into_iter().chain(odds).filter_map(values).collect();
    for (metric, before, after) in &odds {
        sentences.push(format!(
            "{}: {} with it, and {} without.",
            metric.title,
            words::percent(*after),
            words::percent(*before)
        ));
    }
    let has_enough = [whole, without].iter().all(|row| Quantity::Minutes.has_enough_games(row.totals()));
    match (sentences.is_empty(), odds.is_empty()) {
        _ if !has_enough => sentences.push("Too few games ended to compare the minutes.".into()),
        (true, _) => sentences.push("It makes no clear change to the minutes or the odds.".into()),
        (false, true) => sentences.push("It makes no clear change to the odds.".into()),
        (false, false) => {}
    }
    sentences
}

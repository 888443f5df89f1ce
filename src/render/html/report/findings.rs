//! What a run or a comparison shows, in sentences.

use super::measure::Measure;
use super::sweep::{Sweep, label};
use crate::analysis::{NEARLY_ALL, Quantity, Share, Totals};
use crate::base::text::{self, counted};
use crate::engine::Outcome;
use crate::render::html::chart::{Unit, Value};
use crate::render::text::comparison::Entry;
use crate::render::text::groups::Groups;
use crate::render::text::words::{self, percent};
use crate::rules::MILLIS_PER_MINUTE;

fn duration(minutes: f64) -> String {
    words::duration((minutes * MILLIS_PER_MINUTE).round() as u64)
}

/// Whether one side wins clearly more often than another.
pub fn is_uneven(run: &Totals) -> bool {
    let intervals = || run.rules.sides.iter().map(|&side| run.clear_interval(run.wins(side)));
    intervals().any(|[low, _]| intervals().any(|[_, high]| high < low))
}

pub fn of_run(run: &Totals, groups: Option<&Groups<'_>>) -> Vec<String> {
    let (rules, noun) = (&run.rules, if run.rules.series.is_some() { "match" } else { "game" });
    let within = run
        .within()
        .zip(run.within_minutes)
        .map(|(share, minutes)| format!("{} finish within {}.", percent(share.fraction()), counted(minutes, "minute")));
    let length = run.figures(&run.minutes).zip(run.figures(&run.tricks)).map(|(minutes, tricks)| {
        let average: String =
            format!("{}, or {}", duration(minutes.mean), counted(words::rounded(tricks.mean), "trick"));
        let [mean, half, most] = [minutes.mean, minutes.p50, minutes.p95].map(duration);
        let spread: String =
            if most == mean { String::new() } else { format!(" Half are over in {half}, and 19 in 20 in {most}.") };
        format!(
            "The average {noun}{} takes {average}.{spread}",
            if run.tricks.count() < run.games() { " that ends" } else { "" }
        )
    });
    let wins = |pick: fn(u64, u64) -> u64| {
        let count: u64 = rules.sides.iter().map(|&side| run.wins(side).count).reduce(pick)?;
        let side = rules.sides.iter().find(|&&side| run.wins(side).count == count)?;
        Some(format!("{} for {}", percent(Share { count, of: run.games() }.fraction()), words::side(rules, *side)))
    };
    let edge = wins(u64::max)
        .zip(wins(u64::min))
        .map(|(most, least)| format!("The game is not even: the share of wins is {most}, and {least}."));
    let even = (run.outcome(Outcome::Win).count > 0 && (run.is_exact() || run.has_margins())).then(|| {
        let intervals = || rules.sides.iter().filter_map(|&side| run.interval(run.wins(side)));
        let is_in_doubt = intervals().any(|[low, _]| intervals().any(|[_, high]| high < low));
        match (run.is_exact(), is_in_doubt) {
            (true, _) => "Every side wins equally often.",
            (_, true) => "One side may have an edge, and more games would tell.",
            _ => "No side wins clearly more often than another.",
        }
        .to_owned()
    });
    let (edge, even) = if is_uneven(run) { (edge, None) } else { (None, even) };
    let others = Outcome::ALL[1..].iter().filter(|&&outcome| run.outcome(outcome).count > 0);
    let others =
        others.map(|&outcome| format!("{} {}.", percent(run.outcome(outcome).fraction()), words::fate(outcome)));
    [groups.map(Groups::finding), within, edge, length, even].into_iter().flatten().chain(others).collect()
}

/// `measures` are those in which the rows differ.
pub fn of_comparison(entries: &[Entry], measures: &[Measure], sweeps: &[Sweep<'_>]) -> Vec<String> {
    let mut findings: Vec<String> = Vec::new();
    for measure in measures {
        let valued = || entries.iter().filter_map(|entry| Some((entry, measure.of(&entry.totals)?.value)));
        let by_value = |a: &(&Entry, f64), b: &(&Entry, f64)| a.1.total_cmp(&b.1);
        let Some((least, most)) = valued().min_by(by_value).zip(valued().max_by(by_value)) else { continue };
        let (low, high) = (label(least.0, entries), label(most.0, entries));
        let [from, to] = [least.1, most.1].map(|value| measure.unit.text(value));
        match measure.quantity {
            Quantity::Within => {
                let time: String = counted(entries[0].totals.within_minutes.unwrap_or(0.0), "minute");
                let rows: String = format!("of these {} sets of rules", entries.len());
                findings.push(match valued().filter(|&(_, share)| share >= NEARLY_ALL).count() {
                    0 => format!("None {rows} ends 95% of games within {time}. The nearest is {high}, with {to}."),
                    1 => format!("One {rows} ends 95% of games within {time}: {high}."),
                    count => format!("{count} {rows} end 95% of games within {time}."),
                });
            }
            Quantity::Minutes => {
                findings.extend(sweeps.iter().filter_map(|sweep| effect_on_length(sweep, measure)));
                let [from, to] = [least.1, most.1].map(duration);
                findings.push(format!("The average game takes from {from} ({low}) to {to} ({high})."));
            }
            _ => findings.push(format!("{}: from {from} ({low}) to {to} ({high}).", measure.title)),
        }
    }
    match entries {
        [only] => of_run(&only.totals, None),
        _ if findings.is_empty() => {
            let first = of_run(&entries[0].totals, None).into_iter().take(1);
            let first = first.map(|finding| format!("{}: {finding}", label(&entries[0], entries)));
            ["These games show no clear difference between the rules, or only a slight one.".to_owned()]
                .into_iter()
                .chain(first)
                .collect()
        }
        _ => findings,
    }
}

/// `None` unless the key's highest value moves the length the same way from its lowest, whatever else is set.
fn effect_on_length(sweep: &Sweep<'_>, minutes: &Measure) -> Option<String> {
    let (lowest, highest) = (sweep.values[0], sweep.values[sweep.values.len() - 1]);
    let mut ratios: Vec<f64> = Vec::new();
    for line in &sweep.lines {
        let at = |value: f64| -> Option<Value> { minutes.of(&line.rows.iter().find(|row| row.0 == value)?.1.totals) };
        let (from, to) = (at(lowest)?, at(highest)?);
        let are_apart: bool = from.ends()[1] < to.ends()[0] || to.ends()[1] < from.ends()[0];
        ratios.push((are_apart && from.value > 0.0).then(|| to.value / from.value)?);
    }
    ratios.sort_by(f64::total_cmp);
    let (least, most) = (ratios[0], ratios[ratios.len() - 1]);
    let range = |ends: [f64; 2]| {
        let mut ends: Vec<String> = ends.map(|end| Unit::Number.text(end)).to_vec();
        ends.dedup();
        ends.join(" to ")
    };
    let effect: String = match (least, most) {
        (_, ..1.0) => format!("{}% shorter", range([most, least].map(|ratio| 100.0 * (1.0 - ratio)))),
        (2.0.., _) => format!("{} times as long", range([least, most])),
        (1.0.., _) => format!("{}% longer", range([least, most].map(|ratio| 100.0 * (ratio - 1.0)))),
        _ => return None,
    };
    Some(format!(
        "Raising {} from {} to {} makes the average game {effect}.",
        sweep.key,
        text::thousands(lowest),
        text::thousands(highest)
    ))
}

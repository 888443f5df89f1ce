//! What a run shows, in sentences.

use super::{Groups, Totals};
use crate::base::text::counted;
use crate::engine::Outcome;
use crate::rules::Seats;
use crate::words::{self, percent};

/// The main one comes first.
pub fn of_run(run: &Totals) -> Vec<String> {
    let mut findings = Vec::new();
    findings.extend(Groups::of(run).map(|groups| groups.finding()));
    if let (Some(share), Some(minutes)) = (run.within(), run.within_minutes) {
        findings.push(format!("{} finish within {}.", percent(share.fraction()), counted(minutes, "minute")));
    }
    if run.is_uneven() {
        findings.extend(unevenness(run));
        findings.extend(length(run));
    } else {
        findings.extend(length(run));
        findings.extend(evenness(run).map(String::from));
    }
    for &outcome in &Outcome::ALL[1..] {
        let share = run.outcome(outcome);
        if share.count > 0 {
            findings.push(format!("{} {}.", percent(share.fraction()), words::fate(outcome)));
        }
    }
    findings
}

fn length(run: &Totals) -> Option<String> {
    let minutes = run.figures(&run.minutes)?;
    let tricks = counted(words::rounded(run.figures(&run.tricks)?.mean), "trick");
    let [mean, half, most] = [minutes.mean, minutes.p50, minutes.p95].map(words::minutes_long);
    let noun = if run.rules.series.is_some() { "match" } else { "game" };
    let which = if run.never_ended().count > 0 { " that ends" } else { "" };
    let mut sentence = format!("The average {noun}{which} takes {mean}, or {tricks}.");
    if most != mean {
        sentence += &format!(" Half are over in {half}, and 19 in 20 in {most}.");
    }
    Some(sentence)
}

fn unevenness(run: &Totals) -> Option<String> {
    let wins = |side: &&Seats| run.wins(**side).count;
    let share =
        |side: &Seats| format!("{} for {}", percent(run.wins(*side).fraction()), words::side(&run.rules, *side));
    let most = share(run.rules.sides.iter().rev().max_by_key(wins)?);
    let least = share(run.rules.sides.iter().min_by_key(wins)?);
    Some(format!("The game is not even: the share of wins is {most}, and {least}."))
}

/// `None` if the games are too few to say.
fn evenness(run: &Totals) -> Option<&'static str> {
    if run.outcome(Outcome::Win).count == 0 || !(run.is_exact() || run.has_margins()) {
        return None;
    }
    let intervals = || run.rules.sides.iter().filter_map(|&side| run.interval(run.wins(side)));
    let is_in_doubt = intervals().any(|[low, _]| intervals().any(|[_, high]| high < low));
    Some(match (run.is_exact(), is_in_doubt) {
        (true, _) => "Every side wins equally often.",
        (_, true) => "One side may have an edge, and more games would tell.",
        _ => "No side wins clearly more often than another.",
    })
}

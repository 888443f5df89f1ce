//! Goals, and what a change does about them, in words.

use super::Goal;
use super::win_goal::WinGoal;
use crate::analysis::compare::metric::Estimate;
use crate::analysis::simulate::{Distribution, Share, Totals};
use crate::base::text::{self, counted};
use crate::engine::Outcome;
use crate::words::{self, percent};

/// A share that moves less than this is not worth a sentence.
const NOTICEABLE: f64 = 0.005;

fn in_time(share: String, minutes: Option<f64>) -> String {
    format!("{share} of games end within {}", counted(minutes.unwrap_or(0.0), "minute"))
}

pub fn wanted(goal: &Goal, within_minutes: Option<f64>) -> String {
    let limit = if goal.is_upper_bound { "at most" } else { "at least" };
    let bound = if goal.is_share() {
        format!("{}%", words::decimal(goal.bound * 100.0, 4))
    } else {
        text::thousands(goal.bound)
    };
    if goal.is_about_within() {
        in_time(format!("{limit} {bound}"), within_minutes)
    } else {
        format!("{} is {limit} {bound}", text::clean(&goal.path))
    }
}

/// Each goal's figure, with its interval.
pub fn measured(win: Option<WinGoal>, goals: &[Goal], z: f64, run: &Totals) -> String {
    let of = |goal: &Goal| {
        let number =
            |value: f64| if goal.is_share() { percent(value) } else { text::thousands(words::decimal(value, 2)) };
        let figure = |Estimate { value, interval }| match interval
            .filter(|ends| ends.iter().all(|end| end.is_finite()))
            .map(|ends| ends.map(number))
        {
            Some([low, high]) if low != high => format!("{} ({low} to {high})", number(value)),
            _ => number(value),
        };
        match goal.estimate(run, z).map(figure) {
            Some(figure) if goal.is_about_within() => in_time(figure, run.within_minutes),
            figure => format!("{} is {}", text::clean(&goal.path), figure.as_deref().unwrap_or("unknown")),
        }
    };
    let figures = text::list(win.map(|win| win.measured(run)).into_iter().chain(goals.iter().map(of)), "and");
    match run.never_ended() {
        Share { count: 0, .. } => figures,
        share => format!("{figures}, but {} of games never end", percent(share.fraction())),
    }
}

/// What else is different.
pub fn side_effects(before: &Totals, after: &Totals, tells_of_wins: bool) -> String {
    let means = |of: fn(&Totals) -> &Distribution, noun: &str| {
        let [old, new] = [before, after].map(|run| Some(words::rounded(run.figures(of(run))?.mean)));
        Some(format!(
            "{}{}",
            counted(new.as_ref()?, noun),
            old.filter(|old| Some(old) != new.as_ref())
                .map_or_else(String::new, |old| format!(" (now {})", text::thousands(old)))
        ))
    };
    let length = means(|run| &run.minutes, "minute").zip(means(|run| &run.wars, "war"));
    let mut sentences: Vec<String> =
        Vec::from_iter(length.map(|(minutes, wars)| format!("The average is {minutes}, with {wars}.")));
    let mut add_share = |of: &dyn Fn(&Totals) -> Share, say: &dyn Fn(String) -> String| {
        let [old_low, old_high] = before.clear_interval(of(before));
        let [low, high] = after.clear_interval(of(after));
        let old = of(before).fraction();
        let new = of(after).fraction();
        if (high < old_low || low > old_high) && (new - old).abs() >= NOTICEABLE {
            sentences.push(format!("{} (now {}).", say(percent(new)), percent(old)));
        }
    };
    add_share(&|run| run.outcome(Outcome::Draw), &|share| format!("{share} are drawn"));
    let of_wins = |run: &Totals| Share { of: run.outcome(Outcome::Win).count, ..run.wins(run.rules.sides[0]) };
    if tells_of_wins {
        add_share(&of_wins, &|share| {
            format!("{} {share} of the games that are won", words::first_side_wins(&after.rules))
        });
    }
    sentences.join(" ")
}

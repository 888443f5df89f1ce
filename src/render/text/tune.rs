//! What `tune` found, for people.

use super::change::instruction;
use super::style::{self, ALERT, BOLD, DIM, LINE_WIDTH, paint};
use super::summary::title;
use super::words::{self, percent};
use crate::analysis::{Answer, Distribution, Estimate, Goal, Share, Totals, Tune, Tuned};
use crate::base::text::{self, counted};
use crate::engine::Outcome;

const INDENT: &str = "   ";
/// A share that moves less than this is not worth a sentence.
const NOTICEABLE: f64 = 0.005;

pub fn text(tune: &Tune<'_>, tuned: &Tuned, command_for: &dyn Fn(&Answer) -> String) -> String {
    let goals: String = text::list(tune.goals.iter().map(|goal| wanted(goal, tune.within_minutes)), "and");
    let tried: String = format!("{} tried", counted(tuned.tried - 1, "change"));
    let mut parts: Vec<String> = vec![
        format!(
            "{}{tried}, each answer on {} · seed {}\n",
            title(tune.variant),
            words::game_or_match(&tuned.before.rules, tune.games),
            tune.seed
        ),
        format!("Goal: {goals}.\nNow:  {}.\n", measured(tune, tuned, &tuned.before)),
    ];
    if tuned.is_partial {
        parts.push(format!("{}\n", paint(ALERT, "Partial result: interrupted.")));
    }
    let describe = |mark: &str, answer: &Answer| {
        let (before, after) = (tune.variant.rules(), answer.variant.rules());
        let what: String = text::join(answer.set.iter().map(|setting| instruction(setting, before, after)), ". ");
        let effect: String =
            format!("Then {}. {}", measured(tune, tuned, &answer.totals), side_effects(&tuned.before, &answer.totals));
        let [what, effect] =
            [format!("{what}."), effect].map(|words| style::wrap(words.trim_end(), LINE_WIDTH - INDENT.len(), INDENT));
        format!("{mark:3}{}\n{INDENT}{effect}\n{INDENT}{}\n", paint(BOLD, what), paint(DIM, command_for(answer)))
    };
    match (&tuned.found[..], &tuned.nearest) {
        ([only], _) if only.set.is_empty() => {
            parts.push(format!(
                "{}\n{INDENT}{}\n",
                paint(BOLD, "These rules already meet the goal."),
                command_for(only)
            ));
        }
        ([], _) if tuned.is_partial => {}
        ([], Some(nearest)) => {
            parts.extend(["No change surely meets the goal. The nearest:\n".into(), describe("", nearest)])
        }
        ([], None) => parts.push("No change meets the goal, and the rules as they are come nearest.\n".into()),
        (found, _) => {
            parts.extend(
                tuned.is_last_resort.then(|| "No change to the play meets the goal. As a last resort:\n".into()),
            );
            parts.extend(found.iter().zip(1..).map(|(answer, place)| describe(&format!("{place}."), answer)));
        }
    }
    parts.join("\n")
}

fn in_time(share: String, minutes: Option<f64>) -> String {
    format!("{share} of games end within {}", counted(minutes.unwrap_or(0.0), "minute"))
}

fn wanted(goal: &Goal, within_minutes: Option<f64>) -> String {
    let limit: &str = if goal.is_upper_bound { "at most" } else { "at least" };
    let bound: String = if goal.is_share() {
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
fn measured(tune: &Tune<'_>, tuned: &Tuned, run: &Totals) -> String {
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
        match goal.estimate(run, tuned.z).map(figure) {
            Some(figure) if goal.is_about_within() => in_time(figure, tune.within_minutes),
            figure => format!("{} is {}", text::clean(&goal.path), figure.as_deref().unwrap_or("unknown")),
        }
    };
    let figures = text::list(tune.goals.iter().map(of), "and");
    match run.never_ended() {
        Share { count: 0, .. } => figures,
        share => format!("{figures}, but {} of games never end", percent(share.fraction())),
    }
}

/// What else is different.
fn side_effects(before: &Totals, after: &Totals) -> String {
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
        let ([old_low, old_high], [low, high]) = (before.clear_interval(of(before)), after.clear_interval(of(after)));
        let (old, new): (f64, f64) = (of(before).fraction(), of(after).fraction());
        if (high < old_low || low > old_high) && (new - old).abs() >= NOTICEABLE {
            sentences.push(format!("{} (now {}).", say(percent(new)), percent(old)));
        }
    };
    add_share(&|run| run.outcome(Outcome::Draw), &|share| format!("{share} are drawn"));
    let of_wins = |run: &Totals| Share { of: run.outcome(Outcome::Win).count, ..run.wins(run.rules.sides[0]) };
    add_share(&of_wins, &|share| format!("{} {share} of the games that are won", words::first_side_wins(&after.rules)));
    sentences.join(" ")
}

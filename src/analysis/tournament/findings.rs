//! What the pairs of a tournament say about skill.

use super::{Pair, Standing};
use crate::analysis::simulate::FEWEST_GAMES;
use crate::base::text;
use crate::rules::{PlayFor, Rules};
use crate::variant::Variant;
use crate::words::{self, percent};

/// Edges above an even share.
const LARGE_EDGE: f64 = 0.25;
const SMALL_EDGE: f64 = 0.08;

/// What an even share is, with more than two sides.
pub fn odds_of_many(rules: &Rules) -> Option<String> {
    let sides = rules.sides.len();
    let others = rules.sides.len() - 1;
    (sides > 2)
        .then(|| format!("The first of a pair plays alone against {others} of the second, so 1 in {sides} is even."))
}

/// What the games show about skill, and how many of them never ended.
pub fn finding(pairs: &[Pair], variant: &Variant) -> String {
    let games: u64 = pairs.iter().map(|pair| pair.games).sum();
    let unfinished: u64 = pairs.iter().map(|pair| pair.unfinished).sum();
    let never_ended = format!("{} of games were endless or given up", percent(unfinished as f64 / games.max(1) as f64));
    let verdict = match variant.rules().end.play_for {
        _ if !variant.has_choices() => Some("Skill cannot matter, as these rules have no choices.".into()),
        PlayFor::Win => verdict(pairs),
        PlayFor::Points => verdict_on_points(pairs),
    };
    match verdict {
        // A pair whose games mostly do not end may hide any difference.
        None if pairs.iter().any(|pair| pair.unfinished * 2 > pair.games) => format!(
            "Too few games ended to tell whether skill matters: {never_ended}. `end.after_tricks` would stop and count them."
        ),
        None if pairs.iter().any(|pair| pair.games < FEWEST_GAMES) => {
            "Too few games were played to tell whether skill matters.".into()
        }
        verdict => {
            let none = "No skill shows: every difference could be chance. More games would show a smaller one.";
            let verdict = verdict.unwrap_or_else(|| none.into());
            if unfinished == 0 { verdict } else { format!("{verdict} {never_ended}, and the shares leave those out.") }
        }
    }
}

/// A pair that is decided, from the side of whichever did better.
struct Win<'a> {
    better: &'a str,
    worse: &'a str,
    standing: Standing,
}

/// `None` if no pair is decided. Playing badly on purpose is no skill, so it goes by `random` if that plays.
fn verdict(pairs: &[Pair]) -> Option<String> {
    let mut wins: Vec<Win<'_>> = pairs.iter().filter_map(Win::of).collect();
    wins.sort_by(|a, b| b.standing.edge().total_cmp(&a.standing.edge()));
    let is_random = |name: &str| name.eq_ignore_ascii_case("random");
    let has_random = pairs.iter().any(|pair| is_random(&pair.a) || is_random(&pair.b));
    let Some(win) = wins.iter().find(|win| !has_random || is_random(win.worse)) else {
        return Some(format!("Choices matter, as {}, but nothing here is shown to beat random.", wins.first()?.text()));
    };
    let degree = match win.standing.edge() {
        LARGE_EDGE.. => " a great deal",
        SMALL_EDGE.. => "",
        _ => " a little",
    };
    Some(format!("Skill matters{degree}: {}.", win.text()))
}

/// The same for a game that is played for points.
fn verdict_on_points(pairs: &[Pair]) -> Option<String> {
    let mut wins = Vec::new();
    for pair in pairs.iter().filter(|pair| pair.is_decided_on_points) {
        let mut sides = [(&pair.a, pair.points), (&pair.b, pair.points_against)];
        sides.sort_by(|a, b| b.1.total_cmp(&a.1));
        wins.push(sides);
    }
    let over_random = |[_, worse]: &[(&String, f64); 2]| worse.0.eq_ignore_ascii_case("random");
    let [better, worse] =
        wins.into_iter().max_by(|a, b| over_random(a).cmp(&over_random(b)).then(a[0].1.total_cmp(&b[0].1)))?;
    let [more, fewer] = [better.1, worse.1].map(|points| words::decimal(points, 3));
    Some(text::clean(&format!(
        "Choices matter: {} averages {more} points a game against {}, which averages {fewer}.",
        better.0, worse.0
    )))
}

impl<'a> Win<'a> {
    fn of(pair: &'a Pair) -> Option<Self> {
        let standing = pair.finished.filter(|standing| standing.is_decided())?;
        Some(if standing.edge() > 0.0 {
            Self { better: &pair.a, worse: &pair.b, standing }
        } else {
            Self { better: &pair.b, worse: &pair.a, standing: standing.reversed() }
        })
    }

    fn text(&self) -> String {
        let Self { better, worse, standing } = self;
        text::clean(&format!("{better} takes {} ({}) from {worse}", percent(standing.share), interval(standing.ci95)))
    }
}

pub fn interval([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent(low), percent(high))
}

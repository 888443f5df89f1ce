//! A tournament's ranking, its pairs, and what they say about skill.

use super::grid::Grid;
use super::style::{self, ACCENT, BOLD, DIM, paint};
use super::words::{self, percent};
use crate::analysis::{Pair, Standing, Standings};
use crate::base::text;
use crate::rules::Rules;

const BAR_WIDTH: usize = 30;
/// Edges above an even share.
const LARGE_EDGE: f64 = 0.25;
const SMALL_EDGE: f64 = 0.08;

pub fn text(rules: &Rules, standings: &Standings) -> String {
    let title: String = format!("{}: {}", paint(BOLD, words::name(rules)), scope(rules, standings));
    let mut ranking = Grid::new("rlrl");
    for ((name, score), place) in standings.ranking().into_iter().zip(1..) {
        ranking.row([
            format!("{place}"),
            text::clean(name),
            percent(score),
            paint(ACCENT, style::bar(score, 1.0, BAR_WIDTH)),
        ]);
    }
    let headings = headings(standings);
    let mut pairs = Grid::new(if has_unfinished(standings) { "llrrrrrl" } else { "llrrrrl" });
    pairs.row(headings.iter().map(|title| paint(DIM, title)));
    for pair in &standings.pairs {
        let mut cells = cells(standings, pair);
        if let [.., share, interval] = &mut cells[..] {
            *interval = paint(DIM, &interval);
            if pair.finished.is_some_and(Standing::is_decided) {
                *share = paint(BOLD, &share);
            }
        }
        pairs.row(cells);
    }
    let even = odds_of_many(rules).map(|sentence| sentence + "\n");
    let finding: String = style::wrap(&finding(standings), style::LINE_WIDTH, "");
    format!("{title}\n\n{}\n{}{}\n{finding}\n", ranking.render("  "), pairs.render("  "), even.unwrap_or_default())
}

pub fn scope(rules: &Rules, standings: &Standings) -> String {
    let games: String = words::game_or_match(rules, standings.pairs.first().map_or(0, |pair| pair.games));
    format!("{games} a pair, from every side · seed {}", standings.seed)
}

fn has_unfinished(standings: &Standings) -> bool {
    standings.pairs.iter().any(|pair| pair.unfinished > 0)
}

pub fn headings(standings: &Standings) -> Vec<&'static str> {
    let mut headings = vec!["strategy", "against", "wins", "losses", "draws"];
    headings.extend(has_unfinished(standings).then_some("unfinished"));
    headings.extend(["share", "95% interval"]);
    headings
}

/// Under the [`headings`].
pub fn cells(standings: &Standings, pair: &Pair) -> Vec<String> {
    let mut cells = vec![text::clean(&pair.a), text::clean(&pair.b)];
    cells.extend([pair.wins, pair.losses, pair.draws - pair.unfinished].map(text::thousands));
    cells.extend(has_unfinished(standings).then(|| text::thousands(pair.unfinished)));
    cells.extend(match pair.finished {
        Some(standing) => [percent(standing.share), interval(standing.ci95)],
        None => ["-".into(), String::new()],
    });
    cells
}

/// What an even share is, with more than two sides.
pub fn odds_of_many(rules: &Rules) -> Option<String> {
    let (sides, others) = (rules.sides.len(), rules.sides.len() - 1);
    (sides > 2)
        .then(|| format!("The first of a pair plays alone against {others} of the second, so 1 in {sides} is even."))
}

/// What the games show about skill, and how many of them never ended.
pub fn finding(standings: &Standings) -> String {
    let games: u64 = standings.pairs.iter().map(|pair| pair.games).sum();
    let unfinished: u64 = standings.pairs.iter().map(|pair| pair.unfinished).sum();
    let never_ended = format!("{} of games were endless or given up", percent(unfinished as f64 / games.max(1) as f64));
    match verdict(standings) {
        // A pair whose games mostly do not end may hide any difference.
        None if standings.pairs.iter().any(|pair| pair.unfinished * 2 > pair.games) => format!(
            "Too few games ended to tell whether skill matters: {never_ended}. `end.after_tricks` would stop and count them."
        ),
        verdict => {
            let none = "No skill shows: every difference could be chance. More `--games` would show a smaller one.";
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
fn verdict(standings: &Standings) -> Option<String> {
    if !standings.has_choices {
        return Some("Skill cannot matter, as these rules have no choices.".into());
    }
    let mut wins: Vec<Win<'_>> = standings.pairs.iter().filter_map(Win::of).collect();
    wins.sort_by(|a, b| b.standing.edge().total_cmp(&a.standing.edge()));
    let is_random = |name: &str| name.eq_ignore_ascii_case("random");
    let has_random = standings.strategies.iter().any(|name| is_random(name));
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

fn interval([low, high]: [f64; 2]) -> String {
    format!("{} to {}", percent(low), percent(high))
}

//! A tournament's ranking, its pairs, and what they say about skill.

use super::grid::Grid;
use super::style::{self, ACCENT, BOLD, DIM, paint};
use crate::analysis::tournament::findings::{interval, odds_of_many};
use crate::analysis::{Pair, Standing, TournamentResult};
use crate::base::text;
use crate::rules::Rules;
use crate::words::{self, percent};

const BAR_WIDTH: usize = 30;
pub fn text(result: &TournamentResult) -> String {
    let rules = result.variant.rules();
    let title = format!("{}: {}", paint(BOLD, words::name(rules)), scope(rules, result));
    let mut ranking = Grid::new("rlrl");
    for ((name, score), place) in result.ranking().into_iter().zip(1..) {
        let [figure, bar] = match result.is_for_points() {
            true => [format!("{score:+.3}"), "points a game".into()],
            false => [percent(score), paint(ACCENT, style::bar(score, 1.0, BAR_WIDTH))],
        };
        ranking.row([format!("{place}"), text::clean(name), figure, bar]);
    }
    let headings = headings(result);
    let mut pairs = Grid::new(if has_unfinished(result) { "llrrrrrl" } else { "llrrrrl" });
    pairs.row(headings.iter().map(|title| paint(DIM, title)));
    for pair in &result.pairs {
        let mut cells = cells(result, pair);
        if let [.., share, interval] = &mut cells[..] {
            *interval = paint(DIM, &interval);
            let is_decided = if result.is_for_points() {
                pair.is_decided_on_points
            } else {
                pair.finished.is_some_and(Standing::is_decided)
            };
            if is_decided {
                *share = paint(BOLD, &share);
            }
        }
        pairs.row(cells);
    }
    let even = odds_of_many(rules).map(|sentence| sentence + "\n");
    let finding = style::wrap(&result.findings()[0], style::LINE_WIDTH, "");
    format!("{title}\n\n{}\n{}{}\n{finding}\n", ranking.render("  "), pairs.render("  "), even.unwrap_or_default())
}

pub fn scope(rules: &Rules, result: &TournamentResult) -> String {
    let games = words::game_or_match(rules, result.pairs.first().map_or(0, |pair| pair.games));
    format!("{games} a pair, from every side · seed {}", result.seed)
}

fn has_unfinished(result: &TournamentResult) -> bool {
    result.pairs.iter().any(|pair| pair.unfinished > 0)
}

pub fn headings(result: &TournamentResult) -> Vec<&'static str> {
    let mut headings = vec!["strategy", "against", "wins", "losses", "draws"];
    headings.extend(has_unfinished(result).then_some("unfinished"));
    headings.extend([if result.is_for_points() { "points" } else { "share" }, "95% interval"]);
    headings
}

/// Under the [`headings`].
pub fn cells(result: &TournamentResult, pair: &Pair) -> Vec<String> {
    let mut cells = vec![text::clean(&pair.a), text::clean(&pair.b)];
    cells.extend([pair.wins, pair.losses, pair.draws - pair.unfinished].map(text::thousands));
    cells.extend(has_unfinished(result).then(|| text::thousands(pair.unfinished)));
    cells.extend(match pair.finished {
        _ if result.is_for_points() => [
            format!("{:+.3}", pair.points),
            pair.points_ci95.map(|[low, high]| format!("{low:+.3} to {high:+.3}")).unwrap_or_default(),
        ],
        Some(standing) => [percent(standing.share), interval(standing.ci95)],
        None => ["-".into(), String::new()],
    });
    cells
}

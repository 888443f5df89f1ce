//! The report of `tournament`.

use super::page::{Page, table};
use super::rules;
use crate::analysis::{Pair, Standings};
use crate::base::text;
use crate::game::Variant;
use crate::render::html::chart::{self, Guide, Unit, Value};
use crate::render::text::{tournament, words};

pub fn tournament(variant: &Variant, standings: &Standings, is_partial: bool, command: &str) -> String {
    let rules = variant.rules();
    let even = |share: f64| -> Guide { Some((share, "an even share".into())) };
    let ranking: Vec<_> =
        standings.ranking().into_iter().map(|(name, score)| (text::clean(name), Value::exact(score))).collect();
    let pairs: Vec<_> = standings.pairs.iter().filter_map(|pair| pair_bar(pair, rules.sides.len())).collect();
    let plots = [
        (standings.strategies.len() > 2)
            .then(|| chart::bars("Ranking, over all opponents", &ranking, Unit::Share, &even(0.5))),
        Some(chart::bars(
            "Wins and half the draws, in each pair",
            &pairs,
            Unit::Share,
            &even(1.0 / rules.sides.len() as f64),
        )),
    ];
    let page = Page {
        title: &words::name(rules),
        scope: &tournament::scope(rules, standings),
        notice: is_partial.then(|| "Partial result: interrupted before every pair had played.".into()),
        findings: [tournament::finding(standings)].into_iter().chain(tournament::odds_of_many(rules)).collect(),
        plots: plots.into_iter().flatten().collect(),
        figures: table(
            &tournament::headings(standings),
            standings.pairs.iter().map(|pair| tournament::cells(standings, pair)),
        ),
        rules: rules::merged(&[(variant, Vec::new())]),
        commands: Vec::new(),
    };
    page.render(command)
}

/// Between two sides, from the one that did better.
fn pair_bar(pair: &Pair, sides: usize) -> Option<(String, Value)> {
    let standing = pair.finished?;
    let is_reversed = sides == 2 && standing.share < 0.5;
    let (a, b, standing) =
        if is_reversed { (&pair.b, &pair.a, standing.reversed()) } else { (&pair.a, &pair.b, standing) };
    Some((text::clean(&format!("{a} against {b}")), Value { value: standing.share, interval: Some(standing.ci95) }))
}

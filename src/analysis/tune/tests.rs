//! A goal reads the numbers of a summary.

use serde_json::{Value, json};

use super::Goal;
use crate::analysis::{Games, Run, Summary, Totals, Z_95};
use crate::test_support::*;

fn run(seed: u64, count: u64) -> Totals {
    let script = "fn on_start(game) { game.tally(\"a.b\", game.random(100)); }";
    let variant = with_script(script, "A 2 * / K *", "deck.ranks=[2,3,K,A]; points.trick=1").unwrap();
    let games = Games::Sample { seed, count };
    Run { within_minutes: Some(0.5), tracks_leads: true, ..Run::new(&variant, games) }.play_now(None).unwrap()
}

fn numbers(path: String, value: &Value) -> Vec<(String, f64)> {
    let under = |name: String, value| numbers(format!("{path}.{name}"), value);
    match value {
        Value::Array(items) => {
            items.iter().zip(0..).flat_map(|(item, at): (_, u8)| under(at.to_string(), item)).collect()
        }
        Value::Object(fields) => fields.iter().flat_map(|(name, value)| under(name.clone(), value)).collect(),
        other => Vec::from_iter(other.as_f64().map(|number| (path[1..].to_owned(), number))),
    }
}

#[test]
fn every_number_of_a_summary_can_be_bounded() {
    let totals = run(1, 200);
    let all = numbers(String::new(), &json!(Summary::of(&totals)));
    assert!(all.len() > 70);
    for (path, number) in all.into_iter().filter(|(path, _)| !path.starts_with("tallies.a.b.ci95")) {
        let estimate = Goal::read(&format!("{path}<=1"), 200).unwrap().estimate(&totals, Z_95).expect(&path);
        let is_count = path.starts_with("wins.") || path.starts_with("outcomes.");
        assert_eq!(estimate.value, if is_count { number / 200.0 } else { number }, "{path}");
        assert!(estimate.interval.is_none_or(|[low, high]| (low..=high).contains(&estimate.value)), "{path}");
    }
}

#[test]
fn intervals_hold_the_true_figure_19_times_in_20() {
    // The tally is uniform on 0 to 99.
    let runs: Vec<Totals> = (0..60).map(|seed| run(seed, 120)).collect();
    for (statistic, truth) in [("mean", 49.5), ("sd", (9999.0_f64 / 12.0).sqrt()), ("p50", 49.0), ("p95", 94.0)] {
        let goal = Goal::read(&format!("tallies.a.b.{statistic}<=1"), 120).unwrap();
        let intervals = runs.iter().map(|run| goal.estimate(run, Z_95).unwrap().interval.unwrap());
        let held = intervals.filter(|[low, high]| (*low..=*high).contains(&truth) && high - low < 30.0).count();
        assert!(held >= 53, "{statistic}: {held}");
    }
}

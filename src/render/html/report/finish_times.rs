//! The plot of how soon games are over.

use crate::analysis::compare::metric::{Estimate, Guide, Unit, time_guide};
use crate::analysis::{Share, Totals};
use crate::render::html::chart::{Axis, Chart, Plot, Series, Style};

/// The points on a curve of games finished.
const CURVE_STEPS: usize = 200;

/// The share of all games that are over by each minute, with a curve for each run.
pub fn finished_by_minute(runs: &[(String, &Totals)]) -> Plot {
    let x_guide = time_guide(runs[0].1);
    let ends = runs.iter().map(|(_, run)| run.minutes.percentile(990)).chain(x_guide.iter().map(|(at, _)| *at));
    let x = Axis::around(ends.chain([0.0]), Unit::Number);
    let curve = |(label, run): &(String, &Totals)| {
        let (mut counts, mut finished) = (run.minutes.counts().peekable(), 0);
        let point = |step: usize| {
            let minute = x.end() * step as f64 / CURVE_STEPS as f64;
            finished += std::iter::from_fn(|| counts.next_if(|(minutes, _)| *minutes <= minute))
                .map(|(_, count)| count)
                .sum::<u64>();
            (minute, Estimate::exact(Share { count: finished, of: run.games() }.fraction()))
        };
        Series { label: label.clone(), points: (0..=CURVE_STEPS).map(point).collect() }
    };
    let series: Vec<Series> = runs.iter().map(curve).collect();
    let (title, x_title) = ("Games that are over by each minute".into(), "minutes at the table".into());
    Chart { title, x_title, x, unit: Unit::Share, style: Style::Lines, series, x_guide, y_guide: None }.draw()
}

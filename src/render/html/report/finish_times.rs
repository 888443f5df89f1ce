//! The plot of how soon games are over.

use crate::analysis::Totals;
use crate::analysis::compare::metric::{Estimate, Unit, time_guide};
use crate::render::html::chart::{Axis, Chart, Plot, Series, Style};

/// The points on a curve of games finished.
const CURVE_STEPS: usize = 200;

/// The share of all games that are over by each minute, with a curve for each run.
pub fn finished_by_minute(runs: &[(String, &Totals)]) -> Plot {
    let x_guide = time_guide(runs[0].1);
    let ends = runs.iter().map(|(_, run)| run.minutes.percentile(990)).chain(x_guide.iter().map(|(at, _)| *at));
    let x = Axis::around(ends.chain([0.0]), Unit::Number);
    let curve = |(label, run): &(String, &Totals)| {
        let mut points = Vec::new();
        for step in 0..=CURVE_STEPS {
            let minute = x.end() * step as f64 / CURVE_STEPS as f64;
            points.push((minute, Estimate::exact(run.over_by(minute).fraction())));
        }
        Series { label: label.clone(), points }
    };
    let series = runs.iter().map(curve).collect();
    let chart = Chart {
        title: "Games that are over by each minute".into(),
        x_title: "minutes at the table".into(),
        x,
        unit: Unit::Share,
        style: Style::Lines,
        series,
        x_guide,
        y_guide: None,
    };
    chart.draw()
}

//! The report of `simulate`.

use maud::{Markup, html};

use super::measure::{self, Measure, finished_by_minute};
use super::page::{Page, table};
use super::{findings, rules};
use crate::analysis::{Distribution, Quantity, Replay, Share, Totals};
use crate::base::text;
use crate::game::Variant;
use crate::render::html::chart::{self, Axis, Chart, Series, Style, Unit, Value};
use crate::render::text::groups::{Groups, Row};
use crate::render::text::{summary, words};

const BINS: usize = 40;

pub fn simulation(variant: &Variant, run: &Totals, command: &str, command_for: &dyn Fn(&Replay) -> String) -> String {
    let groups: Option<Groups<'_>> = Groups::of(run);
    let outcome = |(label, share): (String, Share)| {
        vec![label, text::thousands(share.count), words::percent(share.fraction()), summary::interval(run, share)]
    };
    let measure = |(label, figures)| {
        let [mean, margin, spread @ ..] = summary::measure_cells(run, figures);
        [label, format!("{mean} {margin}")].into_iter().chain(spread).collect()
    };
    let figures = html! {
        .tables {
            @if let Some(groups) = &groups { (table(&groups.headings(), groups.rows.iter().map(|row| groups.cells(row)))) }
            (table(&["outcome", "count", "share", if run.is_exact() { "" } else { "95% interval" }], summary::outcomes(run).into_iter().map(outcome)))
            @if run.tricks.count() > 0 {
                (table(&["", "mean", "least", "median", "95% within", "most"], summary::measures(run).into_iter().map(measure)))
            }
        }
        @for remark in summary::remarks(run) { p { (remark) } }
    };
    let page = Page {
        title: &words::name(variant.rules()),
        scope: &format!("{} · {}", words::rules_line(variant), summary::scope(run)),
        notice: summary::partial_notice(run),
        findings: findings::of_run(run, groups.as_ref()),
        plots: groups.iter().flat_map(|groups| group_plots(run, groups)).chain(plots(run)).collect(),
        figures,
        rules: rules::merged(&[(variant, Vec::new())]),
        commands: summary::examples(run).into_iter().map(|(what, replay)| (what, command_for(&replay))).collect(),
    };
    page.render(command)
}

/// In the order of the findings.
pub(super) fn plots(run: &Totals) -> Vec<Markup> {
    let has_spread = |spread: &Distribution| spread.percentile(10) < spread.percentile(950);
    let finished = has_spread(&run.minutes).then(|| finished_by_minute(&[(String::new(), run)]));
    let lengths = has_spread(&run.tricks).then(|| lengths(&run.tricks));
    let outcomes = (findings::is_uneven(run) || (finished.is_none() && lengths.is_none())).then(|| {
        let rows = summary::outcomes(run).into_iter().map(|(label, share)| (label, measure::share(run, share)));
        chart::bars("Who wins", &rows.collect::<Vec<_>>(), Unit::Share, &None)
    });
    let plots =
        if run.within_minutes.is_some() { [finished, outcomes, lengths] } else { [outcomes, finished, lengths] };
    plots.into_iter().flatten().collect()
}

/// Wins by group, which is what was asked about, and the length if that varies too.
fn group_plots(run: &Totals, groups: &Groups<'_>) -> Vec<Markup> {
    let places: Vec<f64> = groups.rows.iter().map(|row| row.value).collect();
    let plot = |measure: Measure| {
        let point = |row: &Row| {
            let mut value = measure.of(&row.totals)?;
            if measure.quantity == Quantity::FirstSideWins {
                value.interval = value.interval.and(groups.interval(row));
            }
            Some((row.value, value))
        };
        let points = groups.rows.iter().filter_map(point).collect();
        measure.chart(&groups.subject, &places, vec![Series { label: String::new(), points }])
    };
    let telling = groups.rows.iter().map(|row| &row.totals).filter(|totals| totals.is_exact() || totals.has_margins());
    let minutes = Some(Measure::new(Quantity::Minutes, run)).filter(|minutes| minutes.varies(telling));
    let measures = [Measure::new(Quantity::FirstSideWins, run)].into_iter().chain(minutes);
    measures.filter(|_| places.len() > 1).map(plot).collect()
}

fn lengths(tricks: &Distribution) -> Markup {
    let (mut bins, width) = tricks.bins(BINS);
    // The last bin also holds the whole tail, which would draw as a false peak.
    if let Some((start, count)) = bins.last_mut() {
        *count -= tricks.counts().filter(|(value, _)| *value >= *start + width).map(|(_, count)| count).sum::<u64>();
    }
    // A column for one length stands over its number.
    let shift: f64 = if width == 1.0 { 0.46 } else { 0.0 };
    let column =
        |&(start, count): &(f64, u64)| (start - shift, Value::exact(Share { count, of: tricks.count() }.fraction()));
    let points: Vec<(f64, Value)> = bins.iter().map(column).collect();
    let chart = Chart {
        title: if width == 1.0 {
            "Games of each length".into()
        } else {
            format!("Games of each length, in steps of {}", text::thousands(width))
        },
        x_title: "tricks".into(),
        x: Axis::around(points.iter().flat_map(|&(start, _)| [start, start + width]), Unit::Number),
        unit: Unit::Share,
        style: Style::Columns { width },
        series: vec![Series { label: String::new(), points }],
        x_guide: None,
        y_guide: None,
    };
    chart.draw()
}

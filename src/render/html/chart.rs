//! Plots in SVG. Positions are percentages and only lines are stretched, so text has one size at any width.

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use crate::analysis::compare::metric::{Estimate, Guide, Metric, Unit};
use crate::base::text;
use crate::words;

/// `chart.css` has this many colours.
pub const MOST_SERIES: usize = 8;
/// With more points in a series, dots and whiskers would hide the line.
const MOST_DOTS: usize = 40;

/// The heights of a line of text, and of the area that a chart's marks are in.
const LINE: usize = 20;
const AREA: usize = 240;
/// The height of a bar with its label.
const BAR: usize = 42;
/// The width of a plot that is saved as a file.
const FILE_WIDTH: usize = 720;

/// A picture of some figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Plot {
    /// What it shows.
    pub title: String,
    /// An `<svg>` element for a page, without the title. It fills the width that it is given, and its text has the
    /// page's colour.
    pub svg: String,
    /// In pixels.
    pub height: usize,
}

impl Plot {
    fn new(title: &str, height: usize, marks: Markup) -> Self {
        let svg = html! {
            svg.plot width="100%" height=(height) role="img" aria-label=(title) {
                style { (PreEscaped(include_str!("chart.css"))) }
                (marks)
            }
        };
        Self { title: title.to_owned(), svg: svg.into_string(), height }
    }

    /// A whole SVG file, with the title, on white.
    pub fn to_svg(&self) -> String {
        let file = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(FILE_WIDTH) height=(self.height + 3 * LINE)
                font-family="sans-serif" color="#1d232b" {
                rect width="100%" height="100%" fill="#fff" {}
                text x=(LINE) y="28" font-size="16" font-weight="bold" fill="currentColor" { (self.title) }
                svg x=(LINE) y=(2 * LINE) width=(FILE_WIDTH - 2 * LINE) overflow="visible" { (PreEscaped(&self.svg)) }
            }
        };
        file.into_string()
    }
}

pub struct Axis {
    ends: [f64; 2],
    ticks: Vec<(f64, String)>,
}

pub struct Series {
    pub label: String,
    /// From left to right.
    pub points: Vec<(f64, Estimate)>,
}

pub enum Style {
    Lines,
    /// Each starts at its point.
    Columns {
        width: f64,
    },
}

pub struct Chart {
    pub title: String,
    pub x_title: String,
    pub x: Axis,
    pub unit: Unit,
    pub style: Style,
    pub series: Vec<Series>,
    pub x_guide: Guide,
    pub y_guide: Guide,
}

fn tick(unit: Unit, value: f64) -> String {
    match unit {
        Unit::Number if value.abs() >= 1e6 => format!("{value:e}"),
        Unit::Number => text::thousands(words::decimal(value, 6)),
        Unit::Share => format!("{}%", words::decimal(value * 100.0, 6)),
    }
}

impl Axis {
    /// An axis that starts and ends at round numbers, and is wide enough for all the values.
    pub fn around(values: impl IntoIterator<Item = f64>, unit: Unit) -> Self {
        let mut low = f64::MAX;
        let mut high = f64::MIN;
        for value in values {
            low = low.min(value);
            high = high.max(value);
        }
        if low >= high {
            // With one value or none, the axis is one unit long.
            low = low.min(0.0);
            high = low + 1.0;
        }
        let size = 10_f64.powf(((high - low) / 6.0).log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|times| times * size)
            .into_iter()
            .find(|step| (high - low) / step <= 6.0)
            .unwrap_or(10.0 * size);
        // Without the 1e-9, a rounding error in a value that is on a tick would add another step.
        let first = (low / step + 1e-9).floor() as i64;
        let last = (high / step - 1e-9).ceil() as i64;
        let ticks = (first..=last).map(|nth| (nth as f64 * step, tick(unit, nth as f64 * step)));
        Self { ends: [first as f64 * step, last as f64 * step], ticks: ticks.collect() }
    }

    /// With a tick at each of some rising values, if there is room for that.
    pub fn through(values: &[f64]) -> Self {
        let low = values[0];
        let high = values[values.len() - 1];
        if low == high || values.windows(2).any(|pair| pair[1] - pair[0] < (high - low) / 12.0) {
            return Self::around(values.iter().copied(), Unit::Number);
        }
        let margin = (high - low) / 25.0;
        Self {
            ends: [low - margin, high + margin],
            ticks: values.iter().map(|&at| (at, tick(Unit::Number, at))).collect(),
        }
    }

    pub fn end(&self) -> f64 {
        self.ends[1]
    }

    /// How far along the axis a value is, from 0 to 100.
    fn place(&self, value: f64) -> f64 {
        (100.0 * (value - self.ends[0]) / (self.ends[1] - self.ends[0])).clamp(0.0, 100.0)
    }
}

fn percent(place: f64) -> String {
    format!("{place:.2}%")
}

/// An axis that includes zero, with room for the intervals and the guide.
fn value_axis(values: impl Iterator<Item = Estimate>, guide: &Guide, unit: Unit) -> Axis {
    Axis::around(values.flat_map(Estimate::ends).chain([0.0]).chain(guide.iter().map(|(at, _)| *at)), unit)
}

impl Chart {
    /// A metric against some rising numbers.
    pub fn of_metric(metric: &Metric, x_title: &str, places: &[f64], series: Vec<Series>) -> Self {
        Self {
            title: metric.title.clone(),
            x_title: x_title.into(),
            x: Axis::through(places),
            unit: metric.unit,
            style: Style::Lines,
            series,
            x_guide: None,
            y_guide: metric.guide.clone(),
        }
    }

    pub fn draw(&self) -> Plot {
        let values = self.series.iter().flat_map(|series| &series.points).map(|&(_, value)| value);
        let y_axis = value_axis(values, &self.y_guide, self.unit);
        let x = |at: f64| percent(self.x.place(at));
        let y = |at: f64| percent(100.0 - y_axis.place(at));
        let named = self.series.iter().enumerate().filter(|(_, series)| !series.label.is_empty());
        let mut keys: Vec<(Option<usize>, &str)> = named.map(|(nth, series)| (Some(nth), &*series.label)).collect();
        keys.extend(self.x_guide.iter().chain(&self.y_guide).map(|(_, label)| (None, label.as_str())));
        let top = LINE * keys.len() + LINE * 3 / 4;
        let marks = html! {
            (legend(&keys))
            svg x="48" y=(top) width="81%" height=(AREA) {
                @for (at, label) in &y_axis.ticks {
                    line.grid x1="0" x2="100%" y1=(y(*at)) y2=(y(*at)) {}
                    text x="-8" y=(y(*at)) dy="0.35em" text-anchor="end" { (label) }
                }
                @for (at, label) in &self.x.ticks {
                    text x=(x(*at)) y="100%" dy="1.4em" text-anchor="middle" { (label) }
                }
                text.axis x="50%" y="100%" dy="3em" text-anchor="middle" { (self.x_title) }
                @for (nth, series) in self.series.iter().enumerate() { g class={ "c" (nth) } { (self.marks(series, &y_axis)) } }
                @if let Some((at, _)) = self.y_guide { line.guide x1="0" x2="100%" y1=(y(at)) y2=(y(at)) {} }
                @if let Some((at, _)) = self.x_guide { line.guide x1=(x(at)) x2=(x(at)) y1="0" y2="100%" {} }
            }
        };
        Plot::new(&self.title, top + AREA + 5 * LINE / 2, marks)
    }

    fn marks(&self, series: &Series, y_axis: &Axis) -> Markup {
        let x = |at: f64| self.x.place(at);
        let y = |at: f64| 100.0 - y_axis.place(at);
        let corner = |at: f64, value: f64| format!("{:.2},{:.2}", x(at), y(value));
        let along =
            |height: fn(Estimate) -> f64| series.points.iter().map(move |&(at, value)| corner(at, height(value)));
        html! {
            @if let Style::Columns { width } = self.style {
                @for &(at, Estimate { value, .. }) in &series.points {
                    rect x=(percent(x(at))) y=(percent(y(value))) width=(percent(0.92 * (x(at + width) - x(at)))) height=(percent(100.0 - y(value))) {}
                }
            } @else {
                svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                    @if series.points.len() > MOST_DOTS && series.points.iter().any(|(_, value)| value.interval.is_some()) {
                        polygon points=(text::join(along(|value| value.ends()[0]).chain(along(|value| value.ends()[1]).rev()), " ")) {}
                    }
                    polyline points=(text::join(along(|value| value.value), " ")) {}
                }
                @for &(at, value) in series.points.iter().filter(|_| series.points.len() <= MOST_DOTS) {
                    @let across = percent(x(at));
                    @let [low, high] = value.ends().map(|end| percent(y(end)));
                    line.whisker x1=(across) x2=(across) y1=(low) y2=(high) {}
                    circle cx=(across) cy=(percent(y(value.value))) r="3.5" { title { (self.unit.text(value.value)) } }
                }
            }
        }
    }
}

/// A line for each key: a series by its number, or else a guide.
fn legend(keys: &[(Option<usize>, &str)]) -> Markup {
    html! {
        @for (row, (series, label)) in keys.iter().enumerate() {
            @let middle = row * LINE + LINE / 2;
            @match series {
                Some(nth) => rect class={ "key c" (nth) } x="4" y=(middle - 5) width="14" height="10" rx="3" {},
                None => line.guide x1="0" x2="22" y1=(middle) y2=(middle) {},
            }
            text x="28" y=(middle) dy="0.35em" { (label) }
        }
    }
}

/// A bar for each row, under its label.
pub fn bars(title: &str, rows: &[(String, Estimate)], unit: Unit, guide: &Guide) -> Plot {
    let axis = value_axis(rows.iter().map(|&(_, value)| value), guide, unit);
    let x = |at: f64| percent(axis.place(at));
    let keys: Vec<(Option<usize>, &str)> = guide.iter().map(|(_, label)| (None, label.as_str())).collect();
    let top = LINE * keys.len();
    let marks = html! {
        (legend(&keys))
        @for (row, (label, Estimate { value, interval })) in rows.iter().enumerate() {
            svg y=(top + row * BAR) height=(BAR) {
                text y="15" { (text::shorten(label, 44)) }
                text.value x="100%" y="15" text-anchor="end" { (unit.text(*value)) }
                rect.track y="21" width="100%" height="14" {}
                rect.bar x=(x(value.min(0.0))) y="21" width=(percent((axis.place(*value) - axis.place(0.0)).abs())) height="14" {}
                @if let Some([low, high]) = interval { line.whisker x1=(x(*low)) x2=(x(*high)) y1="28" y2="28" {} }
                @if let Some((at, _)) = guide { line.guide x1=(x(*at)) x2=(x(*at)) y1="18" y2="38" {} }
            }
        }
    };
    Plot::new(title, top + rows.len() * BAR, marks)
}

//! Draws the figures of `deck.show`, each on a strip that is 100 wide. They rely on outline and shade, and not on hue,
//! so that a black-and-white copy says the same.

use std::f64::consts::TAU;

use maud::{Markup, html};

use super::lettering::{self, INK, rounded};
use crate::base::text::{self, counted};
use crate::cards::show::{Drawing, Figure, Parts};

const SHADE: &str = "#5f95dd";
const COUNTER: &str = "#c4161c";
/// The height of the sign between two figures.
const SIGN: f64 = 30.0;
/// From one dot, or one cell of a ten frame, to the next.
const PITCH: f64 = 19.0;
const ROW: u32 = 5;

/// A picture, and its height.
type Strip = (Markup, f64);

/// The figures one under another, as large as fits in a box of left, top, width and height.
pub fn draw(drawing: &Drawing, [x, y, width, height]: [f64; 4]) -> Markup {
    let mut strips: Vec<Strip> = Vec::new();
    for (sign, figure) in drawing {
        strips.extend(sign.map(|sign| (lettering::text(&sign.to_string(), 50.0, SIGN / 2.0 - 1.5, SIGN), SIGN)));
        strips.push(strip(figure));
    }
    let (all, total) = stacked(strips, 0.0);
    html! { svg x=(x) y=(y) width=(width) height=(height) viewBox=(format!("0 -2 100 {}", rounded(total + 4.0))) fill=(INK) overflow="visible" { (all) } }
}

fn stacked(strips: Vec<Strip>, gap: f64) -> Strip {
    let mut top = 0.0;
    let mut place = |(strip, height): &Strip| {
        let shift = format!("translate(0 {})", rounded(top));
        top += height + gap;
        html! { g transform=(shift) { (strip) } }
    };
    let all = html! { @for strip in &strips { (place(strip)) } };
    (all, (top - gap).max(0.0))
}

fn strip(figure: &Figure) -> Strip {
    match *figure {
        Figure::Dots(count) => dots(count),
        Figure::TenFrame(count) => {
            let frames = (0..count.div_ceil(10).max(1)).map(|frame| ten_frame((count - 10 * frame).min(10)));
            stacked(frames.collect(), 7.0)
        }
        Figure::Blocks { number, are_small } => blocks(number, if are_small { 3.0 } else { 7.5 }),
        Figure::Pie(parts) => pies(parts),
        Figure::Bar(parts) => stacked(wholes(parts).map(|shaded| bar(shaded, parts.per_whole)).collect(), 6.0),
        Figure::Line { ref labels, arrow } => line(labels, arrow),
        Figure::Clock { hour, minute, half } => clock(hour, minute, half),
        Figure::Coins(ref all) => coins(all),
    }
}

/// The middles of so many things in rows, with each row centred, and the height of them all.
fn in_rows(count: u32, per_row: u32, pitch: f64) -> (Vec<(f64, f64)>, f64) {
    let left = 50.0 - f64::from(count.min(per_row)) * pitch / 2.0;
    let middle = |nth: u32| (left + (f64::from(nth % per_row) + 0.5) * pitch, (f64::from(nth / per_row) + 0.5) * pitch);
    ((0..count).map(middle).collect(), f64::from(count.div_ceil(per_row)) * pitch)
}

fn circle((x, y): (f64, f64), radius: f64, fill: &str) -> Markup {
    html! { circle cx=(rounded(x)) cy=(rounded(y)) r=(rounded(radius)) fill=(fill) {} }
}

fn outlined(width: f64, shapes: Markup) -> Markup {
    html! { g stroke=(INK) stroke-width=(width) stroke-linejoin="round" { (shapes) } }
}

fn rectangle([x, y, width, height]: [f64; 4], fill: &str) -> Markup {
    html! { rect x=(rounded(x)) y=(rounded(y)) width=(rounded(width)) height=(rounded(height)) fill=(fill) {} }
}

/// A box of equal cells, of which the first are shaded.
fn cells([x, y, width, height]: [f64; 4], [across, down]: [u32; 2], shaded: u32) -> Markup {
    let (wide, high) = (width / f64::from(across), height / f64::from(down));
    let (full_rows, rest) = (f64::from(shaded / across), f64::from(shaded % across));
    let uprights =
        (1..across).map(|nth| format!("M{} {}v{}", rounded(x + f64::from(nth) * wide), rounded(y), rounded(height)));
    let levels =
        (1..down).map(|nth| format!("M{} {}h{}", rounded(x), rounded(y + f64::from(nth) * high), rounded(width)));
    html! {
        g stroke="none" { (rectangle([x, y, width, full_rows * high], SHADE)) (rectangle([x, y + full_rows * high, rest * wide, high], SHADE)) }
        path d=(uprights.chain(levels).collect::<String>()) {}
        (rectangle([x, y, width, height], "none"))
    }
}

fn dots(count: u32) -> Strip {
    if count == 0 {
        let plate = html! { rect x="20" width="60" height=(PITCH) rx="9" fill="none" stroke-dasharray="3" {} };
        return (outlined(1.0, plate), PITCH);
    }
    let (middles, height) = in_rows(count, ROW, PITCH);
    (html! { @for middle in middles { (circle(middle, 7.8, COUNTER)) } }, height)
}

fn ten_frame(count: u32) -> Strip {
    let (middles, height) = in_rows(10, ROW, PITCH);
    let frame = outlined(1.6, cells([2.5, 0.0, 5.0 * PITCH, height], [ROW, 2], 0));
    (html! { (frame) @for &middle in &middles[..count as usize] { (circle(middle, 6.6, COUNTER)) } }, height)
}

/// Flats of a hundred, rods of ten and single cubes, whose edge is `unit`.
fn blocks(number: u32, unit: f64) -> Strip {
    let of_kind = |count: u32, per_row: u32, pitch: f64, [across, down]: [u32; 2]| {
        let (middles, height) = in_rows(count, per_row, pitch);
        let (wide, high) = (f64::from(across) * unit, f64::from(down) * unit);
        let shapes = html! { @for (x, y) in middles { (cells([x - wide / 2.0, y - pitch / 2.0, wide, high], [across, down], across * down)) } };
        (outlined(rounded(unit / 13.0), shapes), height - pitch + high)
    };
    let kinds = [
        (number / 100, 3, 11.0 * unit, [10, 10]),
        (number / 10 % 10, 9, 10.8, [1, 10]),
        (number % 10, ROW, unit + 5.0, [1, 1]),
    ];
    let present = kinds.into_iter().filter(|&(count, ..)| count > 0);
    stacked(present.map(|(count, per_row, pitch, shape)| of_kind(count, per_row, pitch, shape)).collect(), 6.0)
}

/// The shaded parts of each whole.
fn wholes(Parts { shaded, per_whole }: Parts) -> impl Iterator<Item = u32> {
    (0..shaded.div_ceil(per_whole).max(1)).map(move |whole| (shaded - whole * per_whole).min(per_whole))
}

/// The point at a share of the way round a circle, clockwise from its top.
fn round_from((x, y): (f64, f64), radius: f64, share: f64) -> (f64, f64) {
    (rounded(x + radius * (TAU * share).sin()), rounded(y - radius * (TAU * share).cos()))
}

fn spoke(middle: (f64, f64), [inner, outer]: [f64; 2], share: f64) -> String {
    let [(x1, y1), (x2, y2)] = [inner, outer].map(|radius| round_from(middle, radius, share));
    format!("M{x1} {y1}L{x2} {y2}")
}

fn pies(parts: Parts) -> Strip {
    let count = wholes(parts).count() as u32;
    let pitch = if count == 1 { 98.0 } else { 50.0 };
    let radius = pitch / 2.0 - 2.0;
    let (middles, height) = in_rows(count, 2, pitch);
    let pie = |middle: (f64, f64), shaded: u32| {
        let share = f64::from(shaded) / f64::from(parts.per_whole);
        let (x, y) = round_from(middle, radius, share);
        let slice =
            format!("M{} {}v-{radius}A{radius} {radius} 0 {} 1 {x} {y}Z", middle.0, middle.1, u8::from(share > 0.5));
        // A hundred spokes would be a blot, so hundredths are marked on the rim.
        let inner = |nth: u32| if parts.per_whole == 100 && !nth.is_multiple_of(10) { 0.9 * radius } else { 0.0 };
        let spokes = (0..parts.per_whole)
            .map(|nth| spoke(middle, [inner(nth), radius], f64::from(nth) / f64::from(parts.per_whole)));
        html! {
            (circle(middle, radius, if share == 1.0 { SHADE } else { "#fff" }))
            @if shaded > 0 && share < 1.0 { path d=(slice) fill=(SHADE) {} }
            @if parts.per_whole > 1 { path d=(spokes.collect::<String>()) {} }
        }
    };
    let all = html! { @for (middle, shaded) in middles.into_iter().zip(wholes(parts)) { (pie(middle, shaded)) } };
    (outlined(if parts.per_whole == 100 { 0.7 } else { 1.6 }, all), height)
}

fn bar(shaded: u32, per_whole: u32) -> Strip {
    match per_whole {
        100 => (outlined(0.8, cells([5.0, 0.0, 90.0, 90.0], [10, 10], shaded)), 90.0),
        _ => (outlined(1.5, cells([1.0, 0.0, 98.0, 34.0], [per_whole, 1], shaded)), 34.0),
    }
}

fn line(labels: &[Option<String>], arrow: usize) -> Strip {
    let x = |tick: usize| rounded(7.0 + 86.0 * tick as f64 / (labels.len() - 1) as f64);
    let tick = |(nth, label): (usize, &Option<String>)| {
        if label.is_some() { format!("M{} 22v16", x(nth)) } else { format!("M{} 25.5v9", x(nth)) }
    };
    let widest = labels.iter().flatten().map(|label| lettering::width(label)).fold(1.0, f64::max);
    let picture = html! {
        (outlined(1.5, html! { path d={ "M2 30h96" (labels.iter().enumerate().map(tick).collect::<String>()) } {} }))
        path d=(format!("M{} 22l-7-11h4.5v-11h5v11h4.5z", x(arrow))) fill=(COUNTER) {}
        @for (nth, label) in labels.iter().enumerate() {
            @if let Some(label) = label { (lettering::text(label, x(nth), 47.0, (27.0 / widest).min(14.0))) }
        }
    };
    (picture, 54.0)
}

fn clock(hour: u32, minute: u32, half: Option<&str>) -> Strip {
    const MIDDLE: (f64, f64) = (50.0, 50.0);
    let tick = |nth: u32| spoke(MIDDLE, [if nth.is_multiple_of(5) { 44.0 } else { 46.5 }, 49.0], f64::from(nth) / 60.0);
    let hand = |length: f64, width: f64, share: f64| {
        html! { path d=(spoke(MIDDLE, [0.0, length], share)) stroke=(INK) stroke-width=(width) stroke-linecap="round" {} }
    };
    let picture = html! {
        (outlined(1.8, circle(MIDDLE, 49.0, "#fff")))
        (outlined(0.8, html! { path d=((0..60).map(tick).collect::<String>()) {} }))
        @for number in 1..=12 {
            @let (x, y) = round_from(MIDDLE, 37.0, f64::from(number) / 12.0);
            (lettering::text(&number.to_string(), x, y, 10.5))
        }
        (hand(20.0, 5.0, f64::from(60 * hour + minute) / 720.0))
        (hand(31.5, 2.4, f64::from(minute) / 60.0))
        @if let Some(half) = half { (lettering::text(half, 50.0, 110.0, 15.0)) }
    };
    (picture, if half.is_some() { 118.0 } else { 100.0 })
}

fn coins(all: &[(u32, String)]) -> Strip {
    let (per_row, pitch) = if all.len() <= 6 { (2, 44.0) } else { (3, 33.0) };
    let (middles, height) = in_rows(all.len() as u32, per_row, pitch);
    let coin = |middle: (f64, f64), (cents, legend): &(u32, String)| {
        let (metal, size) = match cents {
            ..5 => ("#eeb790", 0.4),
            5..100 => ("#dfe3e8", 0.44),
            _ => ("#f7d774", 0.475),
        };
        let lettering_size = (1.6 * size * pitch / lettering::width(legend)).min(0.36 * pitch);
        html! { (outlined(1.4, circle(middle, size * pitch, metal))) (lettering::text(legend, middle.0, middle.1, lettering_size)) }
    };
    (html! { @for (middle, one) in middles.into_iter().zip(all) { (coin(middle, one)) } }, height)
}

/// What there is to see, and not what it comes to.
pub fn in_words(drawing: &Drawing) -> String {
    let term = |(sign, figure): &(Option<char>, Figure)| {
        let sign = match sign {
            None => "",
            Some('+') => "plus ",
            Some('−') => "minus ",
            Some('×') => "times ",
            Some(_) => "divided by ",
        };
        format!("{sign}{}", figure_in_words(figure))
    };
    text::join(drawing.iter().map(term), ", ")
}

fn figure_in_words(figure: &Figure) -> String {
    let rows = |count: u32| match count {
        0 => "no dots".to_owned(),
        _ => format!(
            "dots in rows: {}",
            text::list((0..count).step_by(ROW as usize).map(|done| (count - done).min(ROW)), "and")
        ),
    };
    let shaded = |noun: &str, parts: Parts| {
        text::list(
            wholes(parts)
                .map(|shaded| format!("a {noun} with {shaded} of {} shaded", counted(parts.per_whole, "part"))),
            "and",
        )
    };
    match *figure {
        Figure::Dots(count) => rows(count),
        Figure::TenFrame(count) => format!("{} with {}", counted(count.div_ceil(10).max(1), "ten frame"), rows(count)),
        Figure::Blocks { number, .. } => {
            let hundreds = (number >= 100).then(|| counted(number / 100, "hundred"));
            text::list(
                hundreds.into_iter().chain([counted(number / 10 % 10, "ten"), counted(number % 10, "one")]),
                "and",
            )
        }
        Figure::Pie(parts) => shaded("pie", parts),
        Figure::Bar(parts) => shaded("bar", parts),
        Figure::Line { ref labels, arrow } => {
            let marks = labels
                .iter()
                .enumerate()
                .filter_map(|(tick, label)| Some(format!("{} at tick {tick}", label.as_ref()?)));
            format!("a number line with {}, and an arrow at tick {arrow}", text::join(marks, ", "))
        }
        Figure::Clock { hour, minute, half } => {
            let numeral = |number: u32| (number + 11) % 12 + 1;
            let short = if minute == 0 { "on" } else { "past" };
            let past = if minute % 5 == 0 { "on".to_owned() } else { format!("{} past", counted(minute % 5, "mark")) };
            let half = half.map(|half| format!(", {half}")).unwrap_or_default();
            format!(
                "a clock with its short hand {short} {} and its long hand {past} {}{half}",
                numeral(hour),
                numeral(minute / 5)
            )
        }
        Figure::Coins(ref all) => format!("coins: {}", text::list(all.iter().map(|(_, legend)| legend), "and")),
    }
}

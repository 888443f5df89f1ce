//! A balance report, for people.

use super::grid::Grid;
use super::style::{self, ALERT, BOLD, DIM, LINE_WIDTH, heading, paint};
use super::summary::{scope, title};
use crate::analysis::BalanceResult;
use crate::base::text;
use crate::rules::PlayFor;
use crate::words::{self, percent};

/// Of a longer table the terminal shows both ends.
const MOST_ROWS: usize = 16;

/// Its headings, and then its rows.
pub type Figures = Vec<Vec<String>>;

pub fn text(result: &BalanceResult) -> String {
    let run = result.summary.totals();
    let mut parts = vec![format!("{}{}\n", title(&run.variant), scope(run))];
    parts.extend(result.partial.then(|| format!("{}\n", paint(ALERT, "Partial result: interrupted."))));
    parts.push(
        result
            .sentences()
            .iter()
            .map(|sentence| format!("{}\n", paint(BOLD, style::wrap(sentence, LINE_WIDTH, "  "))))
            .collect(),
    );
    for mut rows in tables(result) {
        let mut grid = Grid::new("lr");
        grid.row(rows.remove(0).iter().map(|title| heading(title)));
        if rows.len() > MOST_ROWS {
            let left_out = rows.len() - MOST_ROWS;
            rows.splice(MOST_ROWS / 2..MOST_ROWS / 2 + left_out, [vec![paint(DIM, format!("({left_out} more)"))]]);
        }
        for row in rows {
            grid.row(row);
        }
        parts.push(grid.render("  "));
    }
    parts.extend(run.note_on_random_choices().map(|note| format!("{}\n", paint(DIM, note))));
    parts.join("\n")
}

/// For the seats, the cards, and each question.
pub fn tables(result: &BalanceResult) -> Vec<Figures> {
    let rules = &result.summary.totals().rules;
    let is_for_points = rules.end.play_for == PlayFor::Points;
    let score = if is_for_points { "points" } else { "share" };
    let figure = |value: f64| if is_for_points { format!("{value:+.3}") } else { percent(value) };
    let gain = |value: f64| if is_for_points { format!("{value:+.3}") } else { format!("{:+.1}%", 100.0 * value) };
    let interval = |ends: Option<[f64; 2]>, write: &dyn Fn(f64) -> String| {
        ends.map(|ends| ends.map(write).join(" to ")).unwrap_or_default()
    };
    let headings = |titles: &[&str]| vec![Vec::from_iter(titles.iter().map(ToString::to_string))];

    let mut seats = headings(&["seat", score, "95% interval"]);
    for (name, seat) in rules.names.iter().zip(&result.seats) {
        let (value, ends) = if is_for_points { (seat.points, seat.points_ci95) } else { (seat.share, Some(seat.ci95)) };
        seats.push(vec![name.clone(), figure(value), interval(ends, &figure)]);
    }
    let mut cards = headings(&["card", "each one dealt", "95% interval"]);
    cards.extend(
        result.cards.iter().map(|card| vec![card.name.clone(), gain(card.effect), interval(Some(card.ci95), &gain)]),
    );
    let mut tables = vec![seats, cards];
    for options in result.choices.chunk_by(|a, b| a.question == b.question) {
        let mut table = headings(&[
            &text::shorten(words::question(&options[0].question), 32),
            "offered",
            "taken",
            score,
            "95% interval",
        ]);
        for choice in options {
            let (value, ends) =
                if is_for_points { (choice.points, choice.points_ci95) } else { (choice.share, choice.ci95) };
            table.push(vec![
                words::spelt_option(rules, &choice.option),
                text::thousands(choice.offered),
                percent(choice.rate()),
                value.map_or("-".into(), figure),
                interval(ends, &figure),
            ]);
        }
        tables.push(table);
    }
    tables.retain(|table| table.len() > 1);
    tables
}

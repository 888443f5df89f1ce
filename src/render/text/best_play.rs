//! Best play, for people.

use super::grid::Grid;
use super::style::{self, ALERT, BOLD, DIM, LINE_WIDTH, heading, paint};
use super::summary::title;
use crate::analysis::{BestPlayResult, Situation};
use crate::base::text;
use crate::words;

/// JSON has the rest.
const MOST_ROWS: usize = 40;
pub const HEADINGS: [&str; 4] = ["player", "knows", "question", "chooses"];

pub fn text(result: &BestPlayResult) -> String {
    let mut parts = vec![format!("{}{}\n", title(&result.variant), scope(result))];
    parts.extend(notice(result).map(|notice| format!("{}\n", paint(ALERT, notice))));
    let wrapped = |sentence: &String| style::wrap(sentence, LINE_WIDTH, "  ");
    let sentences = result.sentences();
    parts.push(format!("{}\n", paint(BOLD, wrapped(&sentences[0]))));
    parts.push(sentences[1..].iter().map(|sentence| wrapped(sentence) + "\n").collect());
    let mut grid = Grid::new("llll");
    grid.row(HEADINGS.map(heading));
    for row in rows(result).take(MOST_ROWS) {
        grid.row(row);
    }
    parts.push(grid.render("  "));
    if result.play.len() > MOST_ROWS {
        let rest = text::counted(result.play.len() - MOST_ROWS, "more situation");
        parts.push(format!("{}\n", paint(DIM, format!("The JSON has {rest}."))));
    }
    parts.join("\n")
}

pub fn scope(result: &BestPlayResult) -> String {
    let exploitability: String =
        if result.exploitability < 1e-6 { "under 0.000001".into() } else { words::decimal(result.exploitability, 6) };
    format!("best play · {} · exploitability {exploitability}", text::counted(result.play.len(), "situation"))
}

pub fn notice(result: &BestPlayResult) -> Option<&'static str> {
    result.partial.then_some("Partial result: stopped before it came within its tolerance.")
}

pub fn rows(result: &BestPlayResult) -> impl Iterator<Item = Vec<String>> {
    result.play.iter().map(|situation: &Situation| {
        let name = result.variant.rules().names[situation.seat - 1].clone();
        vec![name, situation.knows.clone(), words::question(&situation.question).into(), result.mixture(situation)]
    })
}

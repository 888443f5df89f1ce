//! A run's games, by what seat 1 was dealt or by a tally.

use super::grid::Grid;
use super::style::{self, BOLD, DIM, paint};
use super::summary::{heading, interval_at};
use super::words::{self, first_side_wins, percent};
use crate::analysis::{Distribution, Grouping, Share, Totals, z_for_all};
use crate::base::text;
use crate::cards::{Card, Ranks};
use crate::engine::Outcome;

/// Beyond this, neighbouring values share a row.
const MOST_ROWS: u64 = 30;

/// The games with one value, or with a range of them.
pub struct Row {
    pub label: String,
    /// The middle of the range.
    pub value: f64,
    pub totals: Totals,
}

/// A grouped run as plain cells, for the terminal and for the report.
pub struct Groups<'a> {
    whole: &'a Totals,
    /// `aces dealt`, `slaps`
    pub subject: String,
    pub rows: Vec<Row>,
}

impl Row {
    pub fn wins(&self) -> Share {
        self.totals.wins(self.totals.rules.sides[0])
    }
}

impl<'a> Groups<'a> {
    /// `None` if the run was not grouped, or has no games.
    pub fn of(whole: &'a Totals) -> Option<Self> {
        let subject: String = match whole.grouping.as_ref()? {
            Grouping::Tally(name) => text::clean(name),
            Grouping::Dealt(cards) => format!("{} dealt", cards_named(whole.rules.ranks(), cards)),
        };
        let (least, most) = (whole.groups.first()?.0, whole.groups.last()?.0);
        let width: u64 = if whole.groups.len() as u64 <= MOST_ROWS { 1 } else { most.abs_diff(least) / MOST_ROWS + 1 };
        let row = |alike: &[(i64, Totals)]| {
            let (first, last) = (alike[0].0, alike[alike.len() - 1].0);
            let mut ends: Vec<String> = [first, last].map(text::thousands).to_vec();
            ends.dedup();
            let totals: Totals = Totals::sum(alike.iter().map(|(_, totals)| totals))?;
            Some(Row { label: ends.join(" to "), value: f64::midpoint(first as f64, last as f64), totals })
        };
        let ranges = whole.groups.chunk_by(|(a, _), (b, _)| a.abs_diff(least) / width == b.abs_diff(least) / width);
        Some(Self { whole, subject, rows: ranges.filter_map(row).collect() })
    }

    pub fn headings(&self) -> Vec<String> {
        let run: &Totals = self.whole;
        let interval: &str = if run.source.seed().is_some() { "95% interval" } else { "" };
        let fixed = [&self.subject, "count", &first_side_wins(&run.rules), interval, "tricks", "minutes"];
        let within = run.within_minutes.map(|minutes| format!("in {minutes} min"));
        let others = self.other_outcomes().map(|outcome| words::outcome(outcome).to_owned());
        fixed.map(String::from).into_iter().chain(within).chain(others).collect()
    }

    pub fn cells(&self, row: &Row) -> Vec<String> {
        let run: &Totals = &row.totals;
        let mean = |spread: &Distribution| {
            run.figures(spread).map_or_else(|| "-".into(), |figures| text::thousands(format!("{:.1}", figures.mean)))
        };
        let (wins, count) = (row.wins(), text::thousands(run.games()));
        let fixed = [
            row.label.clone(),
            count,
            percent(wins.fraction()),
            interval_at(run, wins, z_for_all(self.rows.len())),
            mean(&run.tricks),
            mean(&run.minutes),
        ];
        let shares = run.within().into_iter().chain(self.other_outcomes().map(|outcome| run.outcome(outcome)));
        fixed.into_iter().chain(shares.map(|share| percent(share.fraction()))).collect()
    }

    /// Of a row's wins. The intervals of all rows hold together, so two that do not overlap show a difference.
    pub fn interval(&self, row: &Row) -> Option<[f64; 2]> {
        row.totals.interval_at(row.wins(), z_for_all(self.rows.len()))
    }

    /// The rows with the lowest and the highest wins, if their intervals do not overlap.
    fn furthest_apart(&self) -> Option<[&Row; 2]> {
        let intervals = || self.rows.iter().filter_map(|row| Some((row, self.interval(row)?)));
        let (lowest, [_, top]) = intervals().min_by(|(_, a), (_, b)| a[1].total_cmp(&b[1]))?;
        let (highest, [bottom, _]) = intervals().max_by(|(_, a), (_, b)| a[0].total_cmp(&b[0]))?;
        (top < bottom).then_some([lowest, highest])
    }

    /// Whether it matters. If not, it gives the lowest and the highest value that have games enough to tell.
    pub fn finding(&self) -> String {
        let mut telling = self.rows.iter().filter(|row| row.totals.is_exact() || row.totals.has_margins());
        let apart = self.furthest_apart();
        let matters = apart.is_some();
        let Some(mut ends) = apart.or_else(|| Some([telling.next()?, telling.next_back()?])) else {
            return format!("Too few games differ in {} to tell whether that matters.", self.subject);
        };
        ends.sort_by(|a, b| a.value.total_cmp(&b.value));
        let wins = first_side_wins(&self.whole.rules);
        let ([a, b], [share_a, share_b]) = (ends.map(|row| &row.label), ends.map(|row| percent(row.wins().fraction())));
        let figures: String = match &self.whole.grouping {
            Some(Grouping::Dealt(cards)) => {
                let cards: String = cards_named(self.whole.rules.ranks(), cards);
                format!("{wins} {share_a} of games when dealt {a} of the {cards}, and {share_b} when dealt {b}.")
            }
            _ => format!("{wins} {share_a} of games where {} is {a}, and {share_b} where it is {b}.", self.subject),
        };
        if matters { figures } else { format!("{figures} That is no clear difference.") }
    }

    pub fn text(&self) -> String {
        let mut grid = Grid::new("r");
        grid.row(self.headings().iter().map(|text| heading(text)));
        for row in &self.rows {
            let mut cells: Vec<String> = self.cells(row);
            (cells[2], cells[3]) = (paint(BOLD, &cells[2]), paint(DIM, &cells[3]));
            grid.row(cells);
        }
        format!("{}\n{}\n", grid.render(""), self.finding())
    }

    fn other_outcomes(&self) -> impl Iterator<Item = Outcome> {
        Outcome::ALL[1..].iter().copied().filter(|&outcome| self.whole.outcome(outcome).count > 0)
    }
}

/// `aces`, `jacks, queens and kings`
fn cards_named(ranks: &Ranks, cards: &[Card]) -> String {
    let is_rank = |card: Card| card.suit().is_none() && ranks.own.is_none();
    let name = |&card: &Card| if is_rank(card) { words::plural_rank(ranks.name(card)) } else { ranks.spell(card) };
    style::shorten(&text::list(cards.iter().map(name), "and"), 40)
}

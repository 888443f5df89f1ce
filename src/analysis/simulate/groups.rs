//! A run's games, by what seat 1 was dealt or by a tally, and whether that matters.

use super::{Grouping, Share, Totals, z_for_all};
use crate::base::text;
use crate::cards::{Card, Ranks};
use crate::words::{self, first_side_wins, percent};

/// Beyond this, neighbouring values share a row.
const MOST_ROWS: u64 = 30;

/// The games with one value, or with a range of them.
pub struct GroupRow {
    pub label: String,
    /// The middle of the range.
    pub value: f64,
    pub totals: Totals,
}

/// A grouped run, in few enough rows to read.
pub struct Groups<'a> {
    pub whole: &'a Totals,
    /// `aces dealt`, `slaps`
    pub subject: String,
    pub rows: Vec<GroupRow>,
}

impl GroupRow {
    pub fn wins(&self) -> Share {
        self.totals.wins(self.totals.rules.sides[0])
    }
}

impl<'a> Groups<'a> {
    /// `None` if the run was not grouped, or has no games.
    pub fn of(whole: &'a Totals) -> Option<Self> {
        let subject = match whole.grouping.as_ref()? {
            Grouping::Tally(name) => text::clean(name),
            Grouping::Dealt(cards) => format!("{} dealt", cards_named(whole.rules.ranks(), cards)),
        };
        let least = whole.groups.first()?.0;
        let most = whole.groups.last()?.0;
        let width: u64 = if whole.groups.len() as u64 <= MOST_ROWS { 1 } else { most.abs_diff(least) / MOST_ROWS + 1 };
        let row = |alike: &[(i64, Totals)]| {
            let first = alike[0].0;
            let last = alike[alike.len() - 1].0;
            let mut ends = [first, last].map(text::thousands).to_vec();
            ends.dedup();
            let totals = Totals::sum(alike.iter().map(|(_, totals)| totals))?;
            Some(GroupRow { label: ends.join(" to "), value: f64::midpoint(first as f64, last as f64), totals })
        };
        let ranges = whole.groups.chunk_by(|(a, _), (b, _)| a.abs_diff(least) / width == b.abs_diff(least) / width);
        Some(Self { whole, subject, rows: ranges.filter_map(row).collect() })
    }

    /// Of a row's wins. The intervals of all rows hold together, so two that do not overlap show a difference.
    pub fn interval(&self, row: &GroupRow) -> Option<[f64; 2]> {
        row.totals.interval_at(row.wins(), z_for_all(self.rows.len()))
    }

    /// The rows with the lowest and the highest wins, if their intervals do not overlap.
    fn furthest_apart(&self) -> Option<[&GroupRow; 2]> {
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
        let [a, b] = ends.map(|row| &row.label);
        let [share_a, share_b] = ends.map(|row| percent(row.wins().fraction()));
        let figures = match &self.whole.grouping {
            Some(Grouping::Dealt(cards)) => {
                let cards = cards_named(self.whole.rules.ranks(), cards);
                format!("{wins} {share_a} of games when dealt {a} of the {cards}, and {share_b} when dealt {b}.")
            }
            _ => format!("{wins} {share_a} of games where {} is {a}, and {share_b} where it is {b}.", self.subject),
        };
        if matters { figures } else { format!("{figures} That is no clear difference.") }
    }
}

/// `aces`, `jacks, queens and kings`
fn cards_named(ranks: &Ranks, cards: &[Card]) -> String {
    let is_rank = |card: Card| card.suit().is_none() && ranks.own.is_none();
    let name = |&card: &Card| if is_rank(card) { words::plural_rank(ranks.name(card)) } else { ranks.spell(card) };
    text::shorten(&text::list(cards.iter().map(name), "and"), 40)
}

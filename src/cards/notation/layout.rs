//! Layouts in which a row is not a pile: counts before the piles, blocks, and columns.

use super::mask::words;
use super::rows::Piles;
use super::spelling::Spelling;
use crate::base::{Error, limits};

pub enum Inferred<'a> {
    Rows,
    /// Rows make a deal, and so would another layout.
    RowsInDoubt(Error),
    Other(Piles<'a>),
}

type Rows<'a> = Vec<Vec<&'a str>>;

/// `players` is how many piles there must be, if that is known.
pub fn infer<'a>(spelling: &Spelling<'a>, players: Option<usize>) -> Inferred<'a> {
    let text = &spelling.masked.text;
    let all_rows: Rows<'a> = text.lines().map(|line| words(line).collect()).collect();
    let rows: Rows<'a> = all_rows.iter().filter(|row| !row.is_empty()).cloned().collect();
    if text.contains(['/', ':']) || spelling.masked.has_lists || rows.len() < 2 {
        return Inferred::Rows;
    }
    let is_pile = |row: &Vec<&str>| {
        let mut room = limits::CARDS;
        spelling.pile(row, &mut room).is_ok()
    };
    let rows_work = rows.len() <= limits::PLAYERS
        && players.is_none_or(|players| players == rows.len())
        && rows.iter().all(is_pile);
    if rows_work && players.is_some() {
        return Inferred::Rows;
    }
    let unlabelled = |piles: Option<Rows<'a>>| piles.map(|piles| Piles { piles, labels: Vec::new() });
    let blocks: Rows<'a> = all_rows.split(Vec::is_empty).filter(|block| !block.is_empty()).map(<[_]>::concat).collect();
    let first = number(&rows[0]);
    let rest = &rows[1..];
    let sizes_agree = |piles: &Rows<'a>| {
        let total: usize = piles.iter().map(Vec::len).sum();
        first == Some(total) || first == Some(piles.len()) || piles.iter().all(|pile| first == Some(pile.len()))
    };
    // Each layout, and what to say if rows are as likely.
    let candidates: [(Option<Piles<'a>>, Option<&str>); 6] = [
        (unlabelled(counted_blocks(&rows)), None),
        (unlabelled(counted_rows(rest).filter(sizes_agree)), None),
        (unlabelled(counted_rows(&rows)), Some("each row's first number may be its count of cards")),
        (unlabelled(Some(rest.to_vec()).filter(sizes_agree)), Some("the first line may be a count")),
        (
            unlabelled(Some(blocks).filter(|blocks| blocks.len() < rows.len())),
            rows.iter().any(|row| row.len() > 1).then_some("each block of lines may be one pile"),
        ),
        (columns(spelling, &rows), Some("each column may be a pile")),
    ];
    let is_deal = |found: &Piles<'a>| {
        let count = found.piles.len();
        (2..=limits::PLAYERS).contains(&count)
            && players.is_none_or(|players| players == count)
            && found.piles.iter().all(is_pile)
    };
    match candidates.into_iter().find_map(|(found, doubt)| Some((found.filter(is_deal)?, doubt))) {
        None => Inferred::Rows,
        Some((found, Some(doubt))) if rows_work => Inferred::RowsInDoubt(
            Error::new(format!("this deal could be {} piles, a row each, but {doubt}", rows.len())).help(format!(
                "put `/` between the piles; or say how many play, with `players` set to {} or {}",
                rows.len(),
                found.piles.len()
            )),
        ),
        Some((found, _)) => Inferred::Other(found),
    }
}

fn number(row: &[&str]) -> Option<usize> {
    if let [word] = row { word.parse().ok() } else { None }
}

/// A count on a line of its own, and then that many cards on whole lines.
fn counted_blocks<'a>(rows: &[Vec<&'a str>]) -> Option<Rows<'a>> {
    let mut rows = rows.iter();
    let mut piles = Vec::new();
    while let Some(row) = rows.next() {
        let count = number(row)?;
        let mut pile = Vec::new();
        while pile.len() < count {
            pile.extend(rows.next()?);
        }
        if count == 0 || pile.len() != count {
            return None;
        }
        piles.push(pile);
    }
    Some(piles)
}

/// Each row starts with the number of cards after it.
fn counted_rows<'a>(rows: &[Vec<&'a str>]) -> Option<Rows<'a>> {
    rows.iter()
        .map(|row| (row.len() > 1 && number(&row[..1]) == Some(row.len() - 1)).then(|| row[1..].to_vec()))
        .collect()
}

/// Reads each column as a player's pile. The table must have a row of names, or else more rows than columns.
fn columns<'a>(spelling: &Spelling<'a>, rows: &[Vec<&'a str>]) -> Option<Piles<'a>> {
    let text = &spelling.masked.text;
    let separator = ['\t', ';', ','].into_iter().find(|&separator| text.contains(separator));
    let cells = |line: &'a str| -> Vec<&'a str> {
        match separator {
            Some(separator) => line.split(separator).map(str::trim).collect(),
            None => words(line).collect(),
        }
    };
    let is_filled = |cell: &&str| words(cell).next().is_some();
    let mut table: Rows<'a> = text.lines().filter(is_filled).map(cells).collect();
    let is_name = |cell: &&str| words(cell).next().is_none_or(|word| spelling.card(word).is_none());
    let names: Vec<&'a str> = if table[0].iter().all(is_name) { table.remove(0) } else { Vec::new() };
    let width = table.iter().map(Vec::len).max().filter(|&width| width <= 4 * limits::PLAYERS)?;
    let mut found = Piles::default();
    for index in 0..width {
        let column = table.iter().map(|row| row.get(index).copied().unwrap_or(""));
        let pile: Vec<&'a str> = column.clone().take_while(is_filled).flat_map(words).collect();
        // A gap in a column, or a cell of several cards, shows that this is no such table.
        if pile.len() != column.filter(is_filled).count() {
            return None;
        }
        if !pile.is_empty() {
            if let Some(&name) = names.get(index) {
                found.labels.push((found.piles.len(), name));
            }
            found.piles.push(pile);
        }
    }
    let count = found.piles.len();
    let is_table = if names.is_empty() {
        rows.len() > count && rows[0].len() == count
    } else {
        names.iter().copied().filter(is_filled).count() == count
    };
    is_table.then_some(found)
}

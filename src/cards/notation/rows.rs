//! The standard layout: `/` or a line end between piles, and perhaps a label before each.

use super::mask::{Fault, Masked, words};
use super::spelling::Spelling;
use crate::base::{Error, text};

#[derive(Default)]
pub struct Piles<'a> {
    /// The words of each pile.
    pub piles: Vec<Vec<&'a str>>,
    /// Each label, after the index of the pile that it heads.
    pub labels: Vec<(usize, &'a str)>,
}

pub fn piles<'a>(spelling: &Spelling<'a>) -> Result<Piles<'a>, Fault> {
    let masked = spelling.masked;
    let mut found = Piles::default();
    let mut pile = Vec::new();
    for line in masked.text.lines() {
        let last = line.matches('/').count();
        for (index, part) in line.split('/').enumerate() {
            let (label, cards) = match part.split_once(':') {
                Some((label, cards)) => (Some(label), cards),
                None => (None, part),
            };
            if index > 0 || label.is_some() {
                found.end(&mut pile);
            }
            if let Some(label) = label {
                found.labels.push((found.piles.len(), label.trim()));
            }
            // `AS KD Ben:` is a missing `/`; `A:`, `1:` and `Player 1:` are labels.
            let starts_with_card =
                |label: &str| words(label).next().is_some_and(|word| spelling.ranks.card(word).is_some());
            if let Some(label) = label.filter(|label| words(label).count() > 1 && starts_with_card(label)) {
                let error = Error::new("this label looks like cards, which would be left out");
                return Err((error.help("put `/` or a line end before the next pile's label"), masked.span(label)));
            }
            if words(cards).next().is_none() && index < last && (index > 0 || label.is_some()) {
                return Err((
                    Error::new("this pile is empty").help("give it a card, or remove a `/`"),
                    masked.span(part),
                ));
            }
            pile.extend(words(cards));
        }
        // A pile with a label runs on to the next label or `/`.
        if found.labels.last().is_none_or(|&(pile, _)| pile != found.piles.len()) {
            found.end(&mut pile);
        }
    }
    found.end(&mut pile);
    Ok(found)
}

impl<'a> Piles<'a> {
    fn end(&mut self, pile: &mut Vec<&'a str>) {
        if !pile.is_empty() {
            self.piles.push(std::mem::take(pile));
        }
    }

    /// Piles go to seats in order, so a label that says otherwise would be a silent misread.
    pub fn check_labels(&self, masked: &Masked<'_>, names: &[String]) -> Result<(), Fault> {
        let plain = |label: &str| text::join(words(label), " ").to_lowercase();
        let mut last_number = None;
        for (index, &(pile, label)) in self.labels.iter().enumerate() {
            let span = masked.span(label);
            let label = masked.as_written(label);
            if pile == self.labels.get(index + 1).map_or(self.piles.len(), |&(next, _)| next) {
                let error = Error::new("this label has no cards");
                return Err((error.help("give it a card, or start the line with `#` if it is a title"), span));
            }
            let is_called = |name: &String| plain(name) == plain(label);
            // Exported rules name unnamed seats `Player 3`, and must read this deal the same way.
            let is_in_order = if names.iter().any(is_called) && !plain(label).starts_with("player ") {
                names.get(pile).is_some_and(is_called)
            } else {
                let number = plain(label).trim_start_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().ok();
                let is_rising = number.is_none() || last_number < number;
                last_number = number.or(last_number);
                is_rising
            };
            if !is_in_order {
                let error = Error::new(format!("this pile would go to seat {}, whatever its label says", pile + 1));
                return Err((error.help("put the piles in the order of the players"), span));
            }
        }
        Ok(())
    }
}

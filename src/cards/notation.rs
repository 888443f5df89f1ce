//! Deals as text: `AS KD 2C / KH QS *`, also as a spreadsheet or a published record spells them.

use std::ops::Range;

use super::deal::PilePlan;
use super::{Card, Deal, Deck, Ranks};
use crate::base::{Error, Result, limits, text};

/// A fault in a deal, and the bytes of its text that are to blame.
pub type Fault = (Error, Range<usize>);

pub fn write_deal(ranks: &Ranks, piles: &[Vec<Card>]) -> String {
    text::join(piles.iter().map(|pile| ranks.spell_all(pile.iter().copied()).join(" ")), " / ")
}

/// `names` are the players', to check any labels against.
pub fn read_deal(deck: &Deck, names: &[String], written: &str) -> std::result::Result<Deal, Fault> {
    let span = |part: &str| {
        let start = part.as_ptr() as usize - written.as_ptr() as usize;
        start..start + part.len()
    };
    let mut reader = Reader { ranks: &deck.ranks, piles: Vec::new(), pile: None, cards: 0, labels: Vec::new() };
    // Excel can open a file with a line that names its separator.
    for line in written.lines().filter(|line| !line.starts_with("sep=")) {
        let line = line.split('#').next().unwrap_or(line);
        reader.line(line).map_err(|(error, part)| (error, span(part)))?;
    }
    reader.end_pile();
    reader.check_labels(names).map_err(|(error, label)| (error, span(label)))?;
    let piles = reader.piles;
    let whole = span(written.trim());
    if !(2..=limits::PLAYERS).contains(&piles.len()) {
        let found = text::counted(piles.len(), "pile");
        let error = Error::new(format!("this deal has {found}, and a game needs 2 to {}", limits::PLAYERS));
        return Err((error.help("give each player's cards one row, or put `/` between piles: `AS KD / KH QS`"), whole));
    }
    let deal = Deal::new(deck, piles);
    if deal.cards_dealt() > limits::CARDS {
        return Err((too_many_cards(), whole));
    }
    match deal.pile_sizes().collect::<Vec<_>>().iter().position(|&size| size == 0) {
        Some(index) => Err((Error::new(format!("the deck has no cards left for pile {}", index + 1)), whole)),
        None => Ok(deal),
    }
}

fn too_many_cards() -> Error {
    Error::new(format!("a deal may have at most {}", text::counted(limits::CARDS, "card")))
}

struct Reader<'a> {
    ranks: &'a Ranks,
    piles: Vec<PilePlan>,
    pile: Option<PilePlan>,
    cards: usize,
    /// Each with the index of the pile that it heads.
    labels: Vec<(usize, &'a str)>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"'“”‘’\u{feff}\u{200b}".contains(c);
    text.split(is_gap).filter(|word| !word.is_empty())
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str) -> std::result::Result<(), (Error, &'a str)> {
        let last = line.matches('/').count();
        for (index, part) in line.split('/').enumerate() {
            let (label, cards) = part.split_once(':').map_or((None, part), |(label, cards)| (Some(label), cards));
            let is_empty = words(cards).next().is_none();
            if index > 0 || label.is_some() {
                self.end_pile();
                self.labels.extend(label.map(|label| (self.piles.len(), label.trim())));
            }
            if let Some(label) = label.filter(|label| self.looks_like_cards(label)) {
                let error = Error::new("this label looks like cards, which would be left out");
                return Err((error.help("put `/` or a line end before the next pile's label"), label));
            }
            if is_empty && index < last && (index > 0 || label.is_some()) {
                return Err((Error::new("this pile is empty").help("give it a card, or remove a `/`"), part));
            }
            words(cards).try_for_each(|word| self.word(word).map_err(|error| (error, word)))?;
        }
        // A pile with a label runs on to the next label or `/`.
        if self.labels.last().is_none_or(|&(pile, _)| pile != self.piles.len()) {
            self.end_pile();
        }
        Ok(())
    }

    /// Piles go to seats in order, so a label that says otherwise would be a silent misread.
    fn check_labels(&self, names: &[String]) -> std::result::Result<(), (Error, &'a str)> {
        let plain = |label: &str| text::join(words(label), " ").to_lowercase();
        let mut last_number = None;
        for (index, &(pile, label)) in self.labels.iter().enumerate() {
            if pile == self.labels.get(index + 1).map_or(self.piles.len(), |&(next, _)| next) {
                let error = Error::new("this label has no cards");
                return Err((error.help("give it a card, or start the line with `#` if it is a title"), label));
            }
            let is_called = |name: &String| plain(name) == plain(label);
            // Exported rules name unnamed seats `Player 3`, and must read this deal the same way.
            let is_in_order = if names.iter().any(is_called) && !plain(label).starts_with("player ") {
                names.get(pile).is_some_and(is_called)
            } else {
                let number = plain(label).trim_start_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().ok();
                number.is_none() || std::mem::replace(&mut last_number, number) < number
            };
            if !is_in_order {
                let error = Error::new(format!("this pile would go to seat {}, whatever its label says", pile + 1));
                return Err((error.help("put the piles in the order of the players"), label));
            }
        }
        Ok(())
    }

    /// `AS KD Ben:` is a missing `/`; `A:`, `1:` and `Player 1:` are labels.
    fn looks_like_cards(&self, label: &str) -> bool {
        words(label).count() > 1 && words(label).next().is_some_and(|word| self.ranks.card(word).is_some())
    }

    fn word(&mut self, word: &str) -> Result<()> {
        let (word, opens) = word.strip_suffix('*').map_or((word, false), |word| (word, true));
        let cards = match self.ranks.card(word) {
            Some(card) => vec![card],
            None if word.is_empty() => Vec::new(),
            None => self.run(word).ok_or_else(|| self.not_a_card(word))?,
        };
        self.cards += cards.len();
        if self.cards > limits::CARDS {
            return Err(too_many_cards());
        }
        let pile = self.pile.get_or_insert_default();
        if pile.open {
            return Err(Error::new("`*` must be the last thing in its pile").help("name the top cards first: `A A *`"));
        }
        pile.named.extend(cards);
        pile.open = opens;
        Ok(())
    }

    /// `--K-Q`: one-letter ranks, where `-` is the weakest.
    fn run(&self, word: &str) -> Option<Vec<Card>> {
        let card =
            |c: char| if c == '-' { Some(Card::new(0, None)) } else { self.ranks.card(c.encode_utf8(&mut [0; 4])) };
        word.contains('-').then(|| word.chars().map(card).collect())?
    }

    fn not_a_card(&self, word: &str) -> Error {
        let error = self.ranks.not_a_card(word);
        if word.contains(['–', '—']) {
            error.help("an editor has turned hyphens into a long dash; type them again as `-`")
        } else if self.pile.is_none() && word.chars().count() > 2 && word.starts_with(char::is_alphabetic) {
            error.help("a label before a pile ends in a colon, as in `Player 1:`, and a title starts with `#`")
        } else {
            error
        }
    }

    fn end_pile(&mut self) {
        self.piles.extend(self.pile.take());
    }
}

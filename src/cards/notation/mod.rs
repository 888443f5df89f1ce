//! Deals as text: `AS KD 2C / KH QS *`, also as a spreadsheet, a program or a published record has them.
//!
//! `mask` blanks what is not cards, `rows` and `layout` find the piles, and `spelling` reads each word.

mod layout;
mod mask;
mod rows;
mod spelling;

use self::mask::Masked;
pub use self::mask::{Fault, unquote};
use self::spelling::Spelling;
use super::deal::PilePlan;
use super::{Card, Deal, Deck, Ranks};
use crate::base::{Error, limits, text};

/// What is known apart from the text.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// The players' names, to check any labels against.
    pub names: &'a [String],
    /// How many play, if the deal has to agree with that.
    pub players: Option<usize>,
    /// Each row is a pile, and each `-` a card. A saved game's deal is read so, whatever it looks like.
    pub is_literal: bool,
}

pub struct Reading {
    pub deal: Deal,
    /// The same deal in the standard form, if a literal reading of the text would give another.
    pub rewritten: Option<String>,
}

pub fn write_deal(ranks: &Ranks, piles: &[Vec<Card>]) -> String {
    text::join(piles.iter().map(|pile| write_pile(ranks, pile)), " / ")
}

pub fn write_pile(ranks: &Ranks, pile: &[Card]) -> String {
    let word = |&card: &Card| if ranks.own.is_some() { quoted(ranks.name(card)) } else { ranks.spell(card) };
    text::join(pile.iter().map(word), " ")
}

/// A name as one word of a deal.
pub fn quoted(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || ".%".contains(c)) && !name.is_empty();
    if is_plain { name.to_owned() } else { format!("\"{}\"", name.replace('"', "\"\"")) }
}

/// One pile, as a zone starts with.
pub fn read_pile(ranks: &Ranks, written: &str) -> crate::base::Result<Vec<Card>> {
    let masked = Masked::new(ranks, written).map_err(|(error, _)| error)?;
    let words: Vec<&str> = mask::words(&masked.text).collect();
    let mut room = limits::CARDS;
    let pile = Spelling::new(ranks, &masked).pile(&words, &mut room).map_err(|(error, _)| error)?;
    if pile.open {
        return Err(Error::new("only a player's pile can have a `*`").help("name each card"));
    }
    Ok(pile.named)
}

pub fn read_deal(deck: &Deck, written: &str, context: Context<'_>) -> Result<Reading, Fault> {
    let masked = Masked::new(&deck.ranks, written)?;
    let whole = masked.span(masked.text.trim());
    let mut spelling = Spelling::new(&deck.ranks, &masked);
    let mut found = rows::piles(&spelling)?;
    let mut is_inferred = false;
    if !context.is_literal {
        spelling.settle_hyphens(&found.piles).map_err(|error| (error, whole.clone()))?;
        match layout::infer(&spelling, context.players) {
            layout::Inferred::Rows => {}
            layout::Inferred::RowsInDoubt(doubt) => return Err((doubt, whole)),
            layout::Inferred::Other(piles) => {
                found = piles;
                is_inferred = true;
            }
        }
    }
    let mut room = limits::CARDS;
    let piles: Vec<PilePlan> =
        found.piles.iter().map(|words| spelling.pile(words, &mut room)).collect::<Result<_, _>>()?;
    found.check_labels(&masked, context.names)?;
    if !(2..=limits::PLAYERS).contains(&piles.len()) {
        let found = text::counted(piles.len(), "pile");
        let error = Error::new(format!("this deal has {found}, and a game needs 2 to {}", limits::PLAYERS));
        return Err((error.help("give each player's cards one row, or put `/` between piles: `AS KD / KH QS`"), whole));
    }
    let standard = |pile: &PilePlan| write_pile(&deck.ranks, &pile.named) + if pile.open { " *" } else { "" };
    let rewritten = (is_inferred || spelling.hyphens_separate).then(|| text::join(piles.iter().map(standard), " / "));
    let deal = Deal::new(deck, piles);
    if deal.cards_dealt() > limits::CARDS {
        return Err((spelling::too_many_cards(), whole));
    }
    if let Some(index) = deal.pile_sizes().position(|size| size == 0) {
        return Err((Error::new(format!("the deck has no cards left for pile {}", index + 1)), whole));
    }
    Ok(Reading { deal, rewritten })
}

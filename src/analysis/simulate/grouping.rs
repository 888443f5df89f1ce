//! What the games of a run are grouped by.

use super::{Games, Record};
use crate::base::{Error, Result, limits, text};
use crate::cards::chance::{Purpose, Stream};
use crate::cards::{Card, Deal, notation};
use crate::rules::Rules;
use crate::variant::Variant;

#[derive(Clone, Debug)]
pub enum Grouping {
    /// How many of these cards seat 1 was dealt. One with no suit stands for every suit.
    Dealt(Vec<Card>),
    Tally(String),
}

/// Finds the group of each game that one thread plays.
pub(super) enum Grouper<'a> {
    Dealt(DealtCards<'a>),
    Tally(&'a str),
}

/// Deals each game again, since a record does not hold its deal.
pub(super) struct DealtCards<'a> {
    games: &'a Games,
    deal: &'a Deal,
    cards: &'a [Card],
    /// How many of them the deal names for seat 1.
    named: usize,
    /// By place in the stock, 1 or 0: whether it is dealt to seat 1, and whether it has such a card before the shuffle.
    is_dealt: Vec<u8>,
    is_wanted: Vec<u8>,
    shuffled: Vec<u8>,
    /// When all deals are played: the latest, with its index.
    arrangement: Option<(u64, Vec<Card>)>,
}

impl Grouping {
    pub fn by_dealt(variant: &Variant, games: &Games, written: &str) -> Result<Self> {
        let rules = variant.rules();
        let wrong = |why: String| Error::new(format!("cannot group by dealt cards: {why}"));
        if rules.series.is_some() {
            return Err(wrong("a match has several deals".into()).help("set `match=null`"));
        } else if written.len() > limits::FILE_BYTES {
            return Err(wrong(format!("the list may have at most {} KB", limits::FILE_BYTES >> 10)));
        }
        let mut cards: Vec<Card> = match rules.ranks().card_by_any_name(written.trim()) {
            Some(card) => vec![card],
            None => {
                notation::read_pile(rules.ranks(), written).map_err(|error| error.note("in the cards to group by"))?
            }
        };
        cards.sort_unstable();
        cards.dedup();
        let dealt: Vec<Card> = rules.deal.cards().flat_map(|card| [card, card.without_suit()]).collect();
        if cards.is_empty() {
            Err(wrong("none is named".into()).help("write it as `A` or `J,Q,K`"))
        } else if let Some(&card) = cards.iter().find(|card| !dealt.contains(card)) {
            Err(wrong(format!("these rules deal no `{}`", rules.ranks().spell(card))).help("name cards of the deck"))
        } else if matches!(games, Games::Every(_)) && cards.iter().any(|card| card.suit().is_some()) {
            Err(wrong("playing all deals does not tell suits apart".into()).help("name ranks alone"))
        } else {
            Ok(Self::Dealt(cards))
        }
    }

    pub fn by_tally(variant: &Variant, name: &str) -> Result<Self> {
        let error = || Error::new(format!("cannot group by `{}`: these rules keep no tallies", text::brief(name)));
        if variant.rules().scripts().any(|script| script.text.contains("tally")) {
            Ok(Self::Tally(name.to_owned()))
        } else {
            Err(error().help("count something with `game.tally(name)` in a script"))
        }
    }

    pub(super) fn grouper<'a>(&'a self, rules: &'a Rules, games: &'a Games) -> Grouper<'a> {
        let cards = match self {
            Self::Tally(name) => return Grouper::Tally(name),
            Self::Dealt(cards) => cards,
        };
        let deal = &rules.deal;
        let first = &rules.deal.piles[0];

        Grouper::Dealt(DealtCards {
            games,
            deal,
            cards,
            named: first.named.iter().filter(|&&card| is_among(cards, card)).count(),
            is_dealt: (0..deal.stock.len()).map(|at| deal.goes_to_first_seat(at).into()).collect(),
            is_wanted: deal.stock.iter().map(|&card| is_among(cards, card).into()).collect(),
            shuffled: vec![0; deal.stock.len()],
            arrangement: None,
        })
    }
}

/// Refuses a tally that is not among those `counted`, and that the script does not name.
pub fn check_tally_name<'a>(rules: &Rules, counted: impl Iterator<Item = &'a str> + Clone, name: &str) -> Result<()> {
    let is_in_script = rules.scripts().any(|script| script.text.contains(&format!("\"{name}\"")));
    let seen = || counted.clone();
    if is_in_script || seen().any(|other| other == name) {
        return Ok(());
    }
    let help: String = match text::list(seen().map(|other| format!("`{other}`")), "and") {
        names if names.is_empty() => "no game had any tally".into(),
        names => format!("the games had {names}"),
    };
    Err(Error::new(format!("no game has a tally called `{}`", text::brief(name))).suggest(name, seen(), &help))
}

fn is_among(sorted: &[Card], card: Card) -> bool {
    [card, card.without_suit()].iter().any(|card| sorted.binary_search(card).is_ok())
}

impl Grouper<'_> {
    #[inline]
    pub fn value(&mut self, game: &Record) -> i64 {
        match self {
            Self::Dealt(dealt) => dealt.count(game.index) as i64,
            Self::Tally(name) => game.tallies.get(*name).copied().unwrap_or(0),
        }
    }
}

impl DealtCards<'_> {
    fn count(&mut self, index: u64) -> usize {
        if let Games::Every(deals) = self.games {
            let stock = match self.arrangement.take() {
                Some((last, mut stock)) if last + 1 == index => {
                    deals.step_to(index, &mut stock);
                    stock
                }
                _ => deals.nth(index),
            };
            for (slot, &card) in self.shuffled.iter_mut().zip(&stock) {
                *slot = is_among(self.cards, card).into();
            }
            self.arrangement = Some((index, stock));
        } else if self.deal.handicap.is_some() {
            let stock = self.deal.shuffled_stock(self.games.seed_of(index).unwrap_or(0));
            self.shuffled = stock.iter().map(|&card| is_among(self.cards, card).into()).collect();
        } else {
            self.shuffled.copy_from_slice(&self.is_wanted);
            Stream::new(self.games.seed_of(index).unwrap_or(0), Purpose::Deal).shuffle(&mut self.shuffled);
        }
        let drawn: u16 =
            self.shuffled.iter().zip(&self.is_dealt).map(|(wanted, dealt)| u16::from(wanted & dealt)).sum();
        self.named + usize::from(drawn)
    }
}

//! Why some rules cannot be solved, and which could.

use super::explore::Excess;
use crate::analysis::simulate::arrangements;
use crate::base::{Error, Result, limits, text};
use crate::cards::Card;
use crate::engine::{Count, Relevance};
use crate::rules::{Destination, Rules, Tie};
use crate::variant::Variant;

fn cannot(rules: &Rules, why: &str) -> Error {
    Error::new(format!("cannot solve `{}`: {why}", rules.name))
}

pub(super) fn check_rules(variant: &Variant) -> Result<()> {
    let rules = variant.rules();
    if rules.series.is_some() {
        return Err(cannot(rules, "a match has several deals").help("set `match=null` for one of its games"));
    }
    let is_unknown = |&seat: &_| rules.strategy(seat).is_logged();
    rules.seats().iter().find(is_unknown).map_or(Ok(()), |seat| {
        let why = format!("seat {seat} is `{}`, whose choices have no known odds", rules.strategy(seat));
        Err(cannot(rules, &why)
            .help("use `first`, `random`, `highest`, `lowest` or a script as its strategy, or ask for the best play"))
    })
}

/// Whether the deck alone shows it, which saves seconds near the limit.
pub(super) fn is_too_large(rules: &Rules) -> bool {
    // With chance in every pickup and no other end, nearly every order and split of the cards comes up.
    let reaches_most = rules.players() == 2
        && rules.pickup.draws_on_chance()
        && rules.tie == Tie::War
        && !rules.end.has_target()
        && rules.scripts().next().is_none()
        && rules.deal.each.is_none()
        && rules.written_deal().is_none()
        && rules.deal.handicap.is_none();
    let mut stock: Vec<Card> = rules.deal.stock.iter().map(|card| card.without_suit()).collect();
    stock.sort_unstable();
    let is_within = |deals: u64| deals as f64 * shares(rules, rules.deal.cards_dealt()) <= limits::POSITIONS as f64;
    reaches_most && !arrangements(&stock).is_some_and(is_within)
}

pub(super) fn too_large(rules: &Rules, relevance: Relevance, excess: Excess) -> Error {
    let positions = text::thousands(limits::POSITIONS);
    let why = match excess {
        Excess::Positions => format!("it has more than {positions} positions"),
        Excess::Bytes => format!("its positions take more than {} MB", limits::POSITION_BYTES >> 20),
        Excess::Ways => format!("its tricks can go more than {} ways in all", text::thousands(limits::SOLVE_WAYS)),
        Excess::WaysOfOneTrick => format!("one trick can go more than {positions} ways"),
        Excess::DrawsOfOneTrick => {
            format!("one trick can draw on chance more than {} times", text::thousands(limits::SOLVE_DRAWS))
        }
    };
    let mut error = cannot(rules, &why);
    let counts = relevance.counts.iter().filter_map(|count| match count {
        Count::Tricks => Some("the number of tricks"),
        Count::Time => Some("the table time"),
        Count::Points => Some("points"),
        Count::TricksWon => Some("tricks won"),
        Count::WarsWon => Some("wars won"),
        Count::Scored => None,
    });
    let parts = text::list(counts.chain((relevance.suits && rules.has_suits).then_some("suits")), "and");
    if !parts.is_empty() {
        error = error.note(format!("play depends on {parts}, so a position has to hold that too"));
    }
    if rules.scripts().any(|script| script.text.contains("random(")) {
        error = error.note("each result of each `game.random` is followed on its own, so keep its number small");
    }
    let deck = largest_deck(rules, relevance).filter(|_| !matches!(excess, Excess::DrawsOfOneTrick));
    deck.into_iter().fold(error, Error::help).help("`simulate` samples a game of any size")
}

/// A smaller deck that has few enough positions even if every order of its cards can be shared out in every way.
fn largest_deck(rules: &Rules, relevance: Relevance) -> Option<String> {
    let deck = &rules.deck;
    let players = rules.players();
    let most_ranks = |suits: usize, copies: usize, jokers: usize| {
        let (kinds, alike) = if relevance.suits { (suits, copies) } else { (1, suits * copies) };
        let fits = |&(ranks, cards): &(usize, usize)| {
            let orders = factorial(cards) / factorial(alike).powi((ranks * kinds) as i32) / factorial(jokers);
            cards < rules.deal.cards().count() && orders * shares(rules, cards) <= limits::POSITIONS as f64
        };
        let decks = (2..).map(|ranks| (ranks, ranks * suits * copies + jokers));
        decks.take_while(fits).last().filter(|&(_, cards)| cards >= players)
    };
    let different = most_ranks(1, 1, 0).map(|(ranks, _)| ranks);
    if rules.written_deal().is_some() || rules.ranks().own.is_some() {
        return different.map(|cards| {
            format!("the largest deck that would do has {cards} different cards, or a few more if some are equal")
        });
    }
    let same_suits =
        most_ranks(deck.suits, deck.copies, deck.jokers).filter(|_| deck.suits * deck.copies + deck.jokers > 1);
    let same_suits = same_suits.map(|(ranks, cards)| format!("`deck.ranks={ranks}` ({cards} cards)"));
    let plain = [("suits", deck.suits, 1), ("copies", deck.copies, 1), ("jokers", deck.jokers, 0)];
    let plain =
        plain.iter().filter(|(_, now, wanted)| now != wanted).map(|(key, _, wanted)| format!(" deck.{key}={wanted}"));
    let one_suit = different.map(|ranks| format!("`deck.ranks={ranks}{}`", text::join(plain, "")));
    let decks = text::join(same_suits.into_iter().chain(one_suit), ", or with no ties ");
    (!decks.is_empty()).then(|| format!("the largest deck that would do is {decks}"))
}

fn factorial(number: usize) -> f64 {
    (1..=number).map(|factor| factor as f64).product()
}

/// How many positions one order of the cards can stand for.
fn shares(rules: &Rules, cards: usize) -> f64 {
    let end = &rules.end;
    let players = rules.players();
    let splits: f64 = (1..players).map(|nth| (cards + nth) as f64 / nth as f64).product::<f64>() - players as f64;
    let clock = end.after_millis.map(|millis| millis / rules.pace.flip.max(1));
    let targets = [end.tricks_won, end.points].map(|target| target.map(i64::unsigned_abs));
    let counts: f64 = [end.after_tricks, clock].into_iter().chain(targets).flatten().map(|most| most as f64).product();
    // Score piles are played once through, and each deal is one line of positions.
    if rules.pickup.to == Destination::ScorePile { (cards / players) as f64 } else { splits * counts }
}

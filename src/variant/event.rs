//! Events as programs get them: seats by number, and cards by name.

use serde::Serialize;

use crate::base::numbers::{serialize_all_plain, serialize_plain};
use crate::cards::Card;
use crate::engine::{Event, Flipped, OutBecause, Outcome, ZoneEnd};
use crate::rules::{Rules, Seat, minutes};

/// Something that happened in a game: one line of `play --format jsonl`, with the same fields.
///
/// Seats count from 1, lists of cards are top card first, and cards are spelt as in `10H`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each event's line covers its fields")]
pub enum GameEvent {
    /// A game is dealt. `game` counts from 1, and `piles` is by seat.
    #[non_exhaustive]
    Deal { game: usize, seed: u64, piles: Vec<Vec<String>>, set_aside: usize },
    /// `trick` runs on through the games of a match.
    #[non_exhaustive]
    TrickStart { trick: u64 },
    /// Flipped cards are compared, and `leaders` are the seats that nobody beats.
    #[non_exhaustive]
    Compare { hands: Vec<ComparedCards>, leaders: Vec<usize> },
    /// A war starts. `depth` is 1 for a trick's first.
    #[non_exhaustive]
    War { depth: u64, fighters: Vec<usize>, stake: usize },
    /// Cards are laid face down.
    #[non_exhaustive]
    Stake { stakes: Vec<StakedCards> },
    /// A script lays one card.
    #[non_exhaustive]
    Flip { seat: usize, card: String },
    /// A seat makes a choice. Numbers among the options are spelt as text.
    #[non_exhaustive]
    Choose { seat: usize, question: String, options: Vec<String>, answer: String },
    /// A won pile of `count` cards becomes the pile.
    #[non_exhaustive]
    TurnOver { seat: usize, count: usize, shuffled: bool },
    /// The pot is picked up, in this order.
    #[non_exhaustive]
    Take { seat: usize, cards: Vec<String> },
    /// Cards leave the game, from a seat or else from the pot.
    #[non_exhaustive]
    Discard { seat: Option<usize>, cards: Vec<String> },
    /// Nobody takes the pot of `count` cards.
    #[non_exhaustive]
    PotStays { count: usize },
    /// A script moves cards from one seat to another.
    #[non_exhaustive]
    Give { from: usize, to: usize, cards: Vec<String> },
    /// A script shuffles a seat's cards.
    #[non_exhaustive]
    Shuffle { seat: usize },
    /// A script moves cards between zones, to the top of `to` or else under it. A shared zone has no seat.
    #[non_exhaustive]
    Move {
        from: String,
        from_seat: Option<usize>,
        to: String,
        to_seat: Option<usize>,
        to_top: bool,
        cards: Vec<String>,
    },
    /// A script shuffles a zone.
    #[non_exhaustive]
    ShuffleZone { zone: String, seat: Option<usize> },
    /// A seat gets its own cards back from the pot, under `tie: back`.
    #[non_exhaustive]
    TakeBack { seat: usize, cards: Vec<String> },
    /// A seat that was out has enough cards to be in again.
    #[non_exhaustive]
    BackIn { seat: usize },
    /// A seat gains points, or loses them.
    #[non_exhaustive]
    Points { seat: usize, points: i64 },
    /// A seat goes out with these cards. `because` is `short_for_war` or `cannot_flip`.
    #[non_exhaustive]
    Out { seat: usize, because: &'static str, cards: Vec<String> },
    /// A script's `game.say`.
    #[non_exhaustive]
    Say { text: String },
    /// A script's `game.caption`. Only a [`View`](crate::View) has these.
    #[non_exhaustive]
    Caption { seat: Option<usize>, text: String },
    /// A script's `print`.
    #[non_exhaustive]
    Print { text: String },
    /// A script's `game.tally`.
    #[non_exhaustive]
    Tally { name: String, amount: i64 },
    /// A call of a hook, when calls are traced.
    #[non_exhaustive]
    Hook { hook: &'static str, arguments: String, answer: String, house_rule: Option<String> },
    /// Each seat's cards and points after the trick, and the table time.
    #[non_exhaustive]
    TrickEnd { counts: Vec<usize>, points: Vec<i64>, minutes: f64 },
    /// A game ends; a match may go on.
    #[non_exhaustive]
    GameEnd { game: usize, outcome: Outcome, winners: Vec<usize> },
}

/// One player's part in a [`GameEvent::Compare`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ComparedCards {
    /// Counted from 1.
    pub seat: usize,
    /// The flip.
    pub cards: Vec<String>,
    /// What it counts as; the first item, if that is a list.
    #[serde(serialize_with = "serialize_plain")]
    pub strength: f64,
    /// The whole list, or the one number.
    #[serde(serialize_with = "serialize_all_plain")]
    pub strengths: Vec<f64>,
    /// The text that a script gave with `labelled`.
    pub label: Option<String>,
    /// False for a player who fights on with the cards last shown.
    pub new: bool,
}

/// One player's part in a [`GameEvent::Stake`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct StakedCards {
    /// Counted from 1.
    pub seat: usize,
    /// In the order laid.
    pub cards: Vec<String>,
}

impl GameEvent {
    pub(crate) fn of(rules: &Rules, event: Event) -> Self {
        let spell = |cards: Vec<Card>| rules.ranks().spell_all(cards);
        let compared = |Flipped { seat, cards, strength, is_new, .. }| ComparedCards {
            seat: seat.number(),
            cards: spell(cards),
            strength: strength.number(),
            strengths: strength.list().map_or_else(|| vec![strength.number()], <[f64]>::to_vec),
            label: strength.label().map(String::from),
            new: is_new,
        };
        let staked = |(seat, cards): (Seat, Vec<Card>)| StakedCards { seat: seat.number(), cards: spell(cards) };
        match event {
            Event::Deal { game, seed, piles, set_aside } => {
                Self::Deal { game, seed, piles: piles.into_iter().map(spell).collect(), set_aside }
            }
            Event::TrickStart { number } => Self::TrickStart { trick: number },
            Event::Compare { hands, leaders } => {
                Self::Compare { hands: hands.into_iter().map(compared).collect(), leaders: leaders.numbers() }
            }
            Event::War { depth, fighters, stake } => Self::War { depth, fighters: fighters.numbers(), stake },
            Event::Stake { stakes } => Self::Stake { stakes: stakes.into_iter().map(staked).collect() },
            Event::Flip { seat, card } => Self::Flip { seat: seat.number(), card: rules.ranks().spell(card) },
            Event::Choose { choice, index, .. } => Self::Choose {
                seat: choice.seat.number(),
                question: choice.question.into_owned(),
                options: choice.options.iter().map(|option| option.spell(rules.ranks())).collect(),
                answer: choice.options[index].spell(rules.ranks()),
            },
            Event::TurnOver { seat, cards, shuffled } => Self::TurnOver { seat: seat.number(), count: cards, shuffled },
            Event::Take { seat, cards, .. } => Self::Take { seat: seat.number(), cards: spell(cards) },
            Event::Discard { seat, cards } => Self::Discard { seat: seat.map(Seat::number), cards: spell(cards) },
            Event::PotStays { cards } => Self::PotStays { count: cards },
            Event::Give { from, to, cards } => Self::Give { from: from.number(), to: to.number(), cards: spell(cards) },
            Event::Shuffle { seat } => Self::Shuffle { seat: seat.number() },
            Event::Move { from, to, end, cards, .. } => Self::Move {
                from: rules.zone_name(from).to_owned(),
                from_seat: from.seat().map(Seat::number),
                to: rules.zone_name(to).to_owned(),
                to_seat: to.seat().map(Seat::number),
                to_top: end == ZoneEnd::Top,
                cards: spell(cards),
            },
            Event::ShuffleZone { zone } => {
                Self::ShuffleZone { zone: rules.zone_name(zone).to_owned(), seat: zone.seat().map(Seat::number) }
            }
            Event::TakeBack { seat, cards, .. } => Self::TakeBack { seat: seat.number(), cards: spell(cards) },
            Event::BackIn { seat } => Self::BackIn { seat: seat.number() },
            Event::Points { seat, points } => Self::Points { seat: seat.number(), points },
            Event::Out { seat, because, cards } => {
                let because = if because == OutBecause::CannotFlip { "cannot_flip" } else { "short_for_war" };
                Self::Out { seat: seat.number(), because, cards: spell(cards) }
            }
            Event::Say { text } => Self::Say { text },
            Event::Caption { seat, text } => Self::Caption { seat: seat.map(Seat::number), text },
            Event::Moved(_) => unreachable!("only a view records moves, and it lists them apart"),
            Event::Print { text } => Self::Print { text },
            Event::Tally { name, amount } => Self::Tally { name, amount },
            Event::HookCall { hook, arguments, answer, house_rule } => {
                Self::Hook { hook, arguments, answer, house_rule }
            }
            Event::TrickEnd { cards, scores, millis } => {
                let points = scores.iter().map(|score| score.points).collect();
                Self::TrickEnd { counts: cards, points, minutes: minutes(millis) }
            }
            Event::GameEnd { game, ending, .. } => {
                Self::GameEnd { game, outcome: ending.outcome(), winners: ending.winners.numbers() }
            }
        }
    }

    /// The line that `play --format jsonl` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an event is plain data")
    }
}

use std::sync::Arc;

use super::{CardMove, Choice, Ending, Score, Strength, ZoneEnd};
use crate::cards::Card;
use crate::rules::{Seat, Seats, Zone};

/// Something that happened. Transcripts and JSON lines are both made from these alone.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// `game` counts from 1.
    Deal {
        game: usize,
        seed: u64,
        piles: Vec<Vec<Card>>,
        set_aside: usize,
    },
    /// `number` runs on through the games of a match.
    TrickStart {
        number: u64,
    },
    Compare {
        hands: Vec<Flipped>,
        leaders: Seats,
    },
    War {
        depth: u64,
        fighters: Seats,
        stake: usize,
    },
    /// By seat; only those who staked something.
    Stake {
        stakes: Vec<(Seat, Vec<Card>)>,
    },
    /// One card that a script flipped.
    Flip {
        seat: Seat,
        card: Card,
    },
    /// `index` is the answer's place among the options.
    Choose {
        choice: Choice,
        index: usize,
        /// Whether everyone is told at once.
        is_open: bool,
    },
    TurnOver {
        seat: Seat,
        cards: usize,
        shuffled: bool,
    },
    /// `order_seen_by` has the seats that can tell in which order the cards were picked up.
    Take {
        seat: Seat,
        cards: Vec<Card>,
        order_seen_by: Seats,
    },
    /// Cards that leave the game, from a player or else from the pot.
    Discard {
        seat: Option<Seat>,
        cards: Vec<Card>,
    },
    PotStays {
        cards: usize,
    },
    Give {
        from: Seat,
        to: Seat,
        cards: Vec<Card>,
    },
    Shuffle {
        seat: Seat,
    },
    /// `seen_by` has the seats that can see all the cards at one end or the other.
    Move {
        from: Zone,
        to: Zone,
        end: ZoneEnd,
        cards: Vec<Card>,
        seen_by: Seats,
    },
    ShuffleZone {
        zone: Zone,
    },
    /// Under `tie: back`.
    TakeBack {
        seat: Seat,
        cards: Vec<Card>,
        are_face_up: Vec<bool>,
    },
    /// A seat that was out has cards again.
    BackIn {
        seat: Seat,
    },
    Points {
        seat: Seat,
        points: i64,
    },
    Out {
        seat: Seat,
        because: OutBecause,
        cards: Vec<Card>,
    },
    Say {
        text: String,
    },
    Print {
        text: String,
    },
    /// Only while moves are recorded.
    Moved(Box<CardMove>),
    /// Words for the picture of the table, and not for the transcript. Only while moves are recorded.
    Caption {
        seat: Option<Seat>,
        text: String,
    },
    Tally {
        name: String,
        amount: i64,
    },
    HookCall {
        /// The name of the house rule whose hook it is.
        house_rule: Option<String>,
        hook: &'static str,
        arguments: String,
        answer: String,
    },
    /// By seat, after the trick.
    TrickEnd {
        cards: Vec<usize>,
        scores: Vec<Score>,
        millis: u64,
    },
    GameEnd {
        game: usize,
        ending: Ending,
        /// As the script gave it.
        reason: Option<Arc<str>>,
    },
}

/// One player's part in a comparison.
#[derive(Clone, Debug, PartialEq)]
pub struct Flipped {
    pub seat: Seat,
    pub cards: Vec<Card>,
    pub strength: Strength,
    /// The strength of each card, if they were added up.
    pub terms: Vec<Strength>,
    /// False for a player who fights on with the cards last shown.
    pub is_new: bool,
    /// False if a script named the leaders without a look at the strengths.
    pub counts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutBecause {
    CannotFlip,
    ShortForWar { needed: usize },
}

impl Event {
    /// Whether it is for a script's author, and no part of the game.
    pub fn is_for_debugging(&self) -> bool {
        matches!(self, Self::Print { .. } | Self::HookCall { .. })
    }
}

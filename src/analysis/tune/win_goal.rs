//! The goal that one side wins a certain share of games, and the handicaps that may bring it about.

use crate::analysis::simulate::{Totals, Z_95};
use crate::base::{Error, Result, text};
use crate::cards::Card;
use crate::rules::{Rules, Seat, Seats, yaml_line};
use crate::words::{self, percent};

/// How far from the share is near enough.
const TOLERANCE: f64 = 0.02;
/// More would be no fun for anyone.
const MOST_SURE_CARDS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct WinGoal {
    pub seat: Seat,
    pub side: Seats,
    pub share: f64,
}

impl WinGoal {
    pub fn new(seat: &str, share: f64, rules: &Rules) -> Result<Self> {
        let help = format!("the players are {}; the key `players` names them", text::list(&rules.names, "and"));
        let seat = Seat::parse(seat, &rules.names).map_err(|error| error.help(help))?;
        if !(0.0..=1.0).contains(&share) {
            return Err(Error::new("a share of wins is between none and all of the games"));
        }
        Ok(Self { seat, side: rules.side_of(seat), share })
    }

    /// How far above the share a run is.
    pub fn excess(self, run: &Totals) -> f64 {
        run.wins(self.side).fraction() - self.share
    }

    /// As a part of the share; 0 within the tolerance.
    pub fn shortfall(self, run: &Totals) -> f64 {
        (self.excess(run).abs() - TOLERANCE).max(0.0) / self.share.max(TOLERANCE)
    }

    pub fn is_met(self, run: &Totals) -> bool {
        run.wins(self.side).interval_at(Z_95).iter().all(|end| (end - self.share).abs() <= TOLERANCE)
    }

    /// Whether more games might show it to be met.
    pub fn may_be_met(self, run: &Totals) -> bool {
        let [low, high] = run.wins(self.side).interval_at(Z_95);
        low <= self.share + TOLERANCE && high >= self.share - TOLERANCE
    }

    pub fn wanted(self, rules: &Rules) -> String {
        format!("{} about {}% of games", words::side_wins(rules, self.side), words::decimal(100.0 * self.share, 2))
    }

    pub fn measured(self, run: &Totals) -> String {
        let wins = run.wins(self.side);
        let [low, high] = wins.interval_at(Z_95).map(percent);
        format!("{} {} ({low} to {high}) of games", words::side_wins(&run.rules, self.side), percent(wins.fraction()))
    }

    /// The fewest and the most extra cards that leave everyone something to flip.
    pub fn extra_cards(self, rules: &Rules) -> [i64; 2] {
        let spare = (rules.deal.share() - rules.flip) as i64;
        [-spare, spare * (rules.players() as i64 - 1)]
    }

    /// Handicaps that make the seat sure of a few of the highest cards, or of the lowest.
    pub fn sure_cards(self, rules: &Rules) -> Vec<String> {
        let ranks = rules.ranks();
        let mut cards: Vec<Card> = rules.deck.cards().into_iter().map(Card::without_suit).collect();
        cards.sort_by(|&a, &b| ranks.strength(a).total_cmp(&ranks.strength(b)));
        let list = |cards: &[Card]| {
            let names = cards.iter().map(|&card| yaml_line(&ranks.spell(card).into()));
            format!("[{}]", text::join(names, ","))
        };
        let counts = 1..=MOST_SURE_CARDS.min(rules.deal.share());
        counts.flat_map(|count| [list(&cards[cards.len() - count..]), list(&cards[..count])]).collect()
    }

    /// The settings that leave the seat with this handicap or none, and take away every other that the rules have.
    pub fn only_handicap(self, rules: &Rules, handicap: Option<String>) -> Vec<String> {
        let own_key = rules.handicap_key(self.seat);
        let mut settings = Vec::new();
        for seat in seats_with_handicaps(rules) {
            if seat != self.seat || handicap.is_none() {
                settings.push(format!("{}=null", rules.handicap_key(seat)));
            }
        }
        settings.extend(handicap.map(|handicap| format!("{own_key}={handicap}")));
        settings
    }
}

fn seats_with_handicaps(rules: &Rules) -> Vec<Seat> {
    let keys = rules.to_json();
    let Some(handicaps) = keys["handicap"].as_object() else { return Vec::new() };
    handicaps.keys().filter_map(|written| Seat::parse(written, &rules.names).ok()).collect()
}

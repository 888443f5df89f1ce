//! Turns a record into the plain data that passes between the parts of a job, and back.

use super::Record;
use super::leads::Leads;
use crate::analysis::runner::{Extras, PlainAnswer, PlainRecord};
use crate::cards::Card;
use crate::engine::{Answer, Choice, Counts, Cycle, Outcome};
use crate::rules::{Seat, Seats};

impl Record {
    /// Leaves out the index and the group.
    pub(super) fn into_plain(self) -> PlainRecord {
        let Self { index: _, group: _, outcome, winners, counts, cycle, points, tallies, leads, choices } = self;
        let Counts { tricks, flips, wars, millis } = counts;
        let Leads { changes, games_won, comebacks, late_comebacks } = leads;
        let plain_choice = |(Choice { seat, question, options }, picked): (Choice, usize)| {
            (seat.index(), question.into_owned(), options.into_iter().map(plain_answer).collect(), picked)
        };
        let extras = Extras {
            cycle: cycle.map(|cycle| (cycle.start, cycle.length)),
            points,
            tallies,
            leads: [changes, games_won, comebacks, late_comebacks],
            choices: choices.into_iter().map(plain_choice).collect(),
        };
        let extras = if extras == Extras::default() { None } else { Some(Box::new(extras)) };
        let winner_bits = winners.iter().map(|seat| 1 << seat.index()).sum();
        PlainRecord(outcome as usize, winner_bits, [tricks, flips, wars, millis], extras)
    }

    pub(super) fn from_plain(index: u64, plain: PlainRecord, seats: Seats) -> Self {
        let PlainRecord(outcome, winner_bits, [tricks, flips, wars, millis], extras) = plain;
        let Extras { cycle, points, tallies, leads, choices } = extras.map(|extras| *extras).unwrap_or_default();
        let [changes, games_won, comebacks, late_comebacks] = leads;
        let choice = |(seat, question, options, picked): (usize, String, Vec<PlainAnswer>, usize)| {
            let options = options.into_iter().map(answer).collect();
            (Choice { seat: Seat::from_index(seat), question: question.into(), options }, picked)
        };
        Self {
            index,
            outcome: Outcome::ALL[outcome],
            winners: seats.those(|seat| winner_bits & (1 << seat.index()) != 0),
            counts: Counts { tricks, flips, wars, millis },
            cycle: cycle.map(|(start, length)| Cycle { start, length }),
            points,
            tallies,
            leads: Leads { changes, games_won, comebacks, late_comebacks },
            group: None,
            choices: choices.into_iter().map(choice).collect(),
        }
    }
}

fn plain_answer(answer: Answer) -> PlainAnswer {
    match answer {
        Answer::Card(card) => PlainAnswer::Card(card.index()),
        Answer::Whole(number) => PlainAnswer::Whole(number),
        Answer::Decimal(number) => PlainAnswer::Decimal(number.to_bits()),
        Answer::Text(text) => PlainAnswer::Text(text),
    }
}

fn answer(plain: PlainAnswer) -> Answer {
    match plain {
        PlainAnswer::Card(index) => Answer::Card(Card::from_index(index)),
        PlainAnswer::Whole(number) => Answer::Whole(number),
        PlainAnswer::Decimal(bits) => Answer::Decimal(f64::from_bits(bits)),
        PlainAnswer::Text(text) => Answer::Text(text),
    }
}

//! Events as JSON lines.

use serde_json::{Value, json};

use super::summary_json::number;
use super::words;
use crate::cards::Card;
use crate::engine::{Event, Hand, OutBecause};
use crate::rules::{Rules, Seat, minutes};

pub fn json_lines(rules: &Rules, events: &[Event]) -> String {
    events.iter().map(|event| format!("{}\n", json(rules, event))).collect()
}

fn json(rules: &Rules, event: &Event) -> Value {
    let spell = |cards: &[Card]| rules.ranks().spell_all(cards.iter().copied());
    match event {
        Event::Deal { game, seed, piles, set_aside } => {
            let piles: Vec<_> = piles.iter().map(|pile| spell(pile)).collect();
            json!({ "event": "deal", "game": game, "seed": seed, "piles": piles, "set_aside": set_aside })
        }
        Event::TrickStart { number } => json!({ "event": "trick_start", "trick": number }),
        Event::Compare { hands, leaders } => {
            let hand = |hand: &Hand| {
                let strength = number(hand.strength);
                json!({ "seat": hand.seat.number(), "cards": spell(&hand.cards), "strength": strength, "new": hand.is_new })
            };
            json!({ "event": "compare", "hands": hands.iter().map(hand).collect::<Value>(), "leaders": leaders.numbers() })
        }
        Event::War { depth, fighters, stake } => {
            json!({ "event": "war", "depth": depth, "fighters": fighters.numbers(), "stake": stake })
        }
        Event::Stake { stakes } => {
            let stakes = stakes.iter().map(|(seat, cards)| json!({ "seat": seat.number(), "cards": spell(cards) }));
            json!({ "event": "stake", "stakes": stakes.collect::<Value>() })
        }
        Event::Flip { seat, card } => {
            json!({ "event": "flip", "seat": seat.number(), "card": rules.ranks().spell(*card) })
        }
        Event::TurnOver { seat, cards, shuffled } => {
            json!({ "event": "turn_over", "seat": seat.number(), "count": cards, "shuffled": shuffled })
        }
        Event::Take { seat, cards } => json!({ "event": "take", "seat": seat.number(), "cards": spell(cards) }),
        Event::Discard { seat, cards } => {
            json!({ "event": "discard", "seat": seat.map(Seat::number), "cards": spell(cards) })
        }
        Event::PotStays { cards } => json!({ "event": "pot_stays", "count": cards }),
        Event::Give { from, to, cards } => {
            json!({ "event": "give", "from": from.number(), "to": to.number(), "cards": spell(cards) })
        }
        Event::Shuffle { seat } => json!({ "event": "shuffle", "seat": seat.number() }),
        Event::Points { seat, points } => json!({ "event": "points", "seat": seat.number(), "points": points }),
        Event::Out { seat, because, cards } => {
            let because = if *because == OutBecause::CannotFlip { "cannot_flip" } else { "short_for_war" };
            json!({ "event": "out", "seat": seat.number(), "because": because, "cards": spell(cards) })
        }
        Event::Say { text } => json!({ "event": "say", "text": text }),
        Event::Print { text } => json!({ "event": "print", "text": text }),
        Event::Tally { name, amount } => json!({ "event": "tally", "name": name, "amount": amount }),
        Event::HookCall { hook, arguments, answer } => {
            json!({ "event": "hook", "hook": hook.name(), "arguments": arguments, "answer": answer })
        }
        Event::TrickEnd { cards, scores, millis } => {
            let points: Vec<i64> = scores.iter().map(|score| score.points).collect();
            json!({ "event": "trick_end", "counts": cards, "points": points, "minutes": minutes(*millis) })
        }
        Event::GameEnd { game, ending } => {
            json!({ "event": "game_end", "game": game, "outcome": words::outcome(ending.outcome()), "winners": ending.winners.numbers() })
        }
    }
}

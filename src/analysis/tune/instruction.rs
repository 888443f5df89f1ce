//! A change of one key, as something to do at the table.

use crate::base::text::{self, counted};
use crate::rules::{Destination, Order, Rules, Tie, WhenShort, minutes};
use crate::words::{self, plural_rank, spelt};

/// `Lay nine cards in a war, not three`. `setting` is the `key=value` that makes the difference.
pub fn instruction(setting: &str, before: &Rules, after: &Rules) -> String {
    let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
    let old = &before.deck;
    let new = &after.deck;
    let said = match text::snake_case(key).as_str() {
        "war.stake" => {
            Some(format!("Lay {} in a war, not {}", spelt_count(after.war.stake, "card"), spelt(before.war.stake)))
        }
        "deck.ranks" => ranks_taken_out(before, after),
        "deck.jokers" if new.jokers > old.jokers => {
            Some(format!("Add {}", spelt_count(new.jokers - old.jokers, "joker")))
        }
        "deck.jokers" => Some(format!("Take out {}", spelt_count(old.jokers - new.jokers, "joker"))),
        "deck.copies" => Some(format!("Play with {}, not {}", spelt_count(new.copies, "deck"), spelt(old.copies))),
        "deck.suits" => Some(format!("Play with {}, not {}", spelt_count(new.suits, "suit"), spelt(old.suits))),
        "end.after_minutes" => after.end.after_millis.map(|millis| {
            let time = counted(words::decimal(minutes(millis), 2), "minute");
            format!("Stop after {time}, and count {}s", words::measure(after.end.winner_by))
        }),
        other if other.starts_with("handicap") && after.deal.handicap.is_some() => {
            Some(words::handicap_steps(after).join(". "))
        }
        other if other.starts_with("handicap") => Some("Deal evenly, with no handicap".to_owned()),
        other => fixed_words(other, after).map(String::from),
    };
    said.unwrap_or_else(|| format!("Set {} to {}", text::clean(key), text::brief(value)))
}

fn fixed_words(key: &str, rules: &Rules) -> Option<&'static str> {
    Some(match key {
        "tie" => match rules.tie {
            Tie::War => "Settle a tie with a war",
            Tie::Discard => "Put tied cards out of the game, with no war",
            Tie::Carry => "Leave tied cards for whoever takes the next trick",
            Tie::Back => "Take back tied cards, with no war",
        },
        "war.when_short" => match rules.war.when_short {
            WhenShort::Out => "Put out whoever has too few cards for a war",
            WhenShort::StakeLess => "Let whoever has too few cards for a war lay fewer",
            WhenShort::LastCard => "Let whoever runs out in a war fight on with their last card",
            WhenShort::Draw => "Call it a draw when someone has too few cards for a war",
        },
        "pickup.order" => match rules.pickup.order {
            Order::Random => "Mix the cards that you win",
            Order::WinnerFirst => "Pick up your own cards first",
            Order::WinnerLast => "Pick up your own cards last",
            Order::HighFirst => "Pick up the highest cards first",
            _ => return None,
        },
        "pickup.to" => match rules.pickup.to {
            Destination::Bottom => "Put the cards that you win under your pile",
            Destination::WonPile => "Keep the cards that you win aside, and play them when your pile runs out",
            Destination::ScorePile => "Go through the deck only once, and then count",
        },
        "end.first_out" if rules.end.first_out => "Stop and count when the first player is out",
        "end.first_out" => "Play on until one side is left",
        _ => return None,
    })
}

/// `None` unless the ranks that are left are some of those that there were.
fn ranks_taken_out(before: &Rules, after: &Rules) -> Option<String> {
    let all = before.ranks().names();
    let kept = after.ranks().names();
    let is_numbered = kept.iter().zip(1_usize..).all(|(name, number)| *name == number.to_string());
    // Where only their order counts, ranks from 1 to N stand for any N of them.
    let is_by_order = before.ranks().own.is_none() && before.scripts().next().is_none() && before.flip == 1;
    let as_many = || all.get(..all.len().checked_sub(kept.len())?).filter(|_| is_numbered && is_by_order);
    let missing: Vec<String> = all.iter().filter(|name| !kept.contains(name)).cloned().collect();
    let gone = Some(&missing[..]).filter(|missing| missing.len() + kept.len() == all.len()).or_else(as_many)?;
    let out = match gone {
        [] => return None,
        [first, _, .., last] if all.windows(gone.len()).any(|run| run == gone) => {
            format!("{} to {}", plural_rank(first), plural_rank(last))
        }
        few => text::list(few.iter().map(|name| plural_rank(name)), "and"),
    };
    Some(format!("Take out the {out}"))
}

fn spelt_count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", if number == 0 { "no".into() } else { spelt(number) }, if number == 1 { "" } else { "s" })
}

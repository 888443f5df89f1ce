//! What stands out in a balance report. Each test allows for how many there are, so a fair game seldom has a finding.

use super::CardEffect;
use super::tallies::{OptionTally, Tallies};
use crate::analysis::simulate::{FEWEST_GAMES, Totals, Z_95, z_for_all};
use crate::base::text;
use crate::engine::{FLIP, PICK_UP};
use crate::words::{self, percent};

const MOST_OF_A_KIND: usize = 3;
/// A card stands out if it is surely stronger than this share of the kinds.
const USUAL_CARDS: f64 = 0.75;
/// An option is always right if it surely helps, and good play surely takes it this often.
const NEARLY_ALWAYS: f64 = 0.85;
/// Fewer games that never end are a curiosity.
const MANY_UNENDED: f64 = 0.01;

/// `experiment` has games of random choices.
pub fn of(totals: &Totals, tallies: &Tallies, experiment: Option<&Tallies>) -> Vec<String> {
    if totals.games() < FEWEST_GAMES {
        return Vec::new();
    }
    // Each of the three kinds gets a third of the chance of a false finding.
    let z = |tests: usize| z_for_all(3 * tests);
    let mut findings = Vec::from_iter(favoured_side(tallies, z(tallies.sides.len())));
    findings.extend(strong_cards(tallies, z(tallies.cards(0.0).len())));
    findings.extend(
        experiment.into_iter().flat_map(|experiment| right_options(tallies, experiment, z(tallies.options.len()))),
    );
    let never_ended = totals.never_ended();
    if totals.clear_interval(never_ended)[0] > MANY_UNENDED {
        findings.push(format!("{} of games never end.", percent(never_ended.fraction())));
    }
    findings
}

fn favoured_side(tallies: &Tallies, z: f64) -> Option<String> {
    let rules = &tallies.rules;
    let clear = rules
        .sides
        .iter()
        .zip(&tallies.sides)
        .filter(|(_, side)| side.edge.value().abs() > z * side.edge.error() + 1e-9);
    let (&seats, side) = clear.max_by(|(_, a), (_, b)| a.edge.value().total_cmp(&b.edge.value()))?;
    let verb = if seats.is_single() { "is" } else { "are" };
    let how = if side.edge.value() > 0.0 { "favoured" } else { "at a disadvantage" };
    let figure = if tallies.is_for_points() {
        format!(
            "{} points a game, where the mean of all is {}",
            words::decimal(side.points.value(), 3),
            words::decimal(side.points.value() - side.edge.value(), 3)
        )
    } else {
        format!("a share of {}, where {} is even", percent(side.share.value()), percent(1.0 / rules.sides.len() as f64))
    };
    Some(format!("{} {verb} {how}, with {figure}.", words::side(rules, seats)))
}

fn strong_cards(tallies: &Tallies, z: f64) -> Vec<String> {
    let cards = tallies.cards(z);
    let usual = cards
        .get(((1.0 - USUAL_CARDS) * cards.len() as f64).max(1.0) as usize)
        .map_or(0.0, |card| card.effect.max(0.0));
    let sentence = |card: &CardEffect| {
        let gain = match tallies.is_for_points() {
            true => format!("{} points a game", words::decimal(card.effect, 3)),
            false => format!("{} more wins in 100 games", words::rounded(100.0 * card.effect)),
        };
        format!("The card {} stands out: each one that a side is dealt brings {gain}.", card.name)
    };
    cards.iter().filter(|card| card.ci95[0] > usual + 1e-9).take(MOST_OF_A_KIND).map(sentence).collect()
}

fn right_options(tallies: &Tallies, experiment: &Tallies, z: f64) -> Vec<String> {
    let mut findings = Vec::new();
    for (key @ (question, option), tally) in &tallies.options {
        let helps = |tried: &OptionTally| {
            tried.effect.count() >= FEWEST_GAMES as f64 && tried.effect.value() > z * tried.effect.error() + 1e-9
        };
        let is_preferred = tally.rate.interval(Z_95, 0.25).is_some_and(|[low, _]| low > NEARLY_ALWAYS);
        if is_preferred && experiment.options.get(key).is_some_and(helps) {
            let choice = match question.as_str() {
                FLIP => format!("Playing {option}"),
                PICK_UP => format!("Picking up {option} first"),
                _ => format!("For \"{question}\", {option}"),
            };
            let rate = percent(tally.rate.value().unwrap_or(0.0));
            let taken = format!("it was taken {rate} of the times that it was offered");
            // The strategies do not bluff, so in a betting game their habits prove nothing.
            let finding = if tallies.is_for_points() {
                format!(
                    "{choice} is the computer's habit: {taken}. That need not be right, as an opponent can expect it."
                )
            } else {
                format!("{choice} is nearly always right: {taken}.")
            };
            findings.push(text::clean(&finding));
        }
    }
    findings.truncate(MOST_OF_A_KIND);
    findings
}

//! What a card of a variant's own shows to a player, on paper or on a screen.

use serde::Serialize;

use super::Card;
use super::own::{Cell, OwnCards, Ranking};
use super::table::{ANSWER_HEADINGS, is_a_sum};
use crate::base::numbers;

/// A column with longer text than this, such as a web address, is left off.
const LONGEST_TEXT: usize = 120;

/// What the faces of one deck show.
pub struct Faces {
    /// The places of the attributes that are shown.
    pub attributes: Vec<usize>,
}

/// A piece of a card's name, as it is set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
#[non_exhaustive]
pub enum NamePart {
    /// Text on the line.
    Text(String),
    /// A fraction, which is stacked: its top and its bottom.
    Fraction([String; 2]),
}

impl Faces {
    /// The column `value` is never shown. Where the names ask for something to be worked out, or are drawn, no other
    /// gives it away.
    pub fn of(own: &OwnCards, is_drawn: bool) -> Self {
        let is_question = |name: &str| {
            is_a_sum(name)
                || name.contains(['?', '=', '×', '÷', '+'])
                || name_parts(name).iter().any(|part| matches!(part, NamePart::Fraction(_)))
        };
        let has_answers = own.attributes.iter().any(|attribute| ANSWER_HEADINGS.contains(&attribute.name.as_str()));
        let asks = is_drawn
            || own.ranking == Ranking::Names
            || has_answers
            || own.cards.iter().any(|card| is_question(&card.name));
        let gives_away = |place: usize| {
            let attribute = &own.attributes[place];
            // A column of percentages, or one with a slip in it, is the answer too.
            let is_value = |cell: &Cell, value: f64| {
                cell.number()
                    .or_else(|| numbers::fraction(&cell.to_string()))
                    .is_some_and(|number| [number, number / 100.0].iter().any(|number| (number - value).abs() < 0.006))
            };
            let matches = own.cards.iter().filter(|card| is_value(&card.cells[place], card.value)).count();
            ANSWER_HEADINGS.contains(&attribute.name.as_str())
                || (asks && own.ranking != Ranking::Place && 2 * matches > own.cards.len())
        };
        let fits = |place: usize| {
            let is_unfit = |text: &str| text.chars().count() > LONGEST_TEXT || text.starts_with("http");
            !own.cards.iter().any(|card| matches!(&card.cells[place], Cell::Text(text) if is_unfit(text)))
        };
        let attributes = own.facts().filter(|&place| !gives_away(place) && fits(place)).collect();
        Self { attributes }
    }

    /// Each line under a card's name: a title and its text.
    pub fn lines(&self, own: &OwnCards, card: Card) -> Vec<(String, String)> {
        let line = |&place: &usize| (own.attributes[place].title.clone(), shown_text(own, card, place));
        self.attributes.iter().map(line).collect()
    }
}

/// As [`OwnCards::text`], with `-` for a blank, and a long decimal cut short.
pub fn shown_text(own: &OwnCards, card: Card, attribute: usize) -> String {
    let text = own.text(card, attribute);
    match own.cell(card, attribute) {
        Cell::Blank => "-".into(),
        Cell::Number(number) => {
            let decimals =
                |text: String| text.split_once('.').map(|(_, decimals)| format!(".{decimals}")).unwrap_or_default();
            let short = short_decimal(*number);
            // Rounding up to the next whole number would change the digits before the point too.
            let keeps_whole_part = short.parse::<f64>().is_ok_and(|short| short.trunc() == number.trunc());
            let long = decimals(number.to_string());
            if long.len() > 6 && keeps_whole_part { text.replacen(&long, &decimals(short), 1) } else { text }
        }
        Cell::Fraction(..) | Cell::Text(_) => text,
    }
}

/// To five figures, or three decimals if that is more.
fn short_decimal(number: f64) -> String {
    let places = if number == 0.0 { 0.0 } else { (4.0 - number.abs().log10().floor()).clamp(3.0, 15.0) } as usize;
    format!("{number:.places$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Splits a name at its fractions: `1 1/2 + x` is `1 `, a half, and ` + x`.
pub fn name_parts(name: &str) -> Vec<NamePart> {
    let mut parts = Vec::new();
    let mut rest = name;
    // A word with two slashes and no operator is a date, and is not split into fractions.
    let has_date = name.split(' ').any(|word| word.matches('/').count() >= 2 && !word.contains(['+', '-', '×', '÷']));
    while !has_date && let Some((before, after)) = rest.split_once(['/', '⁄']) {
        let start = before.trim_end_matches(|c: char| c.is_ascii_digit());
        let end = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let top = &before[start.len()..];
        let bottom = &after[..after.len() - end.len()];
        if top.is_empty() || bottom.is_empty() || start.ends_with(['.', ',']) || end.starts_with(['.', ',']) {
            parts.push(NamePart::Text(rest[..rest.len() - after.len()].to_owned()));
            rest = after;
        } else {
            parts.push(NamePart::Text(start.to_owned()));
            parts.push(NamePart::Fraction([top.to_owned(), bottom.to_owned()]));
            rest = end;
        }
    }
    parts.push(NamePart::Text(rest.to_owned()));
    parts.retain(|part| *part != NamePart::Text(String::new()));
    parts
}

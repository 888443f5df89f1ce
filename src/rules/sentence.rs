//! A rule in one line, with a blank for each of its params: `Steal {count:1..26} with {cards:cards}.`

use serde_json::{Map, Value};

use crate::base::{Error, Result, limits, numbers, text};
use crate::cards::{Card, Ranks, Suit, notation};

const KINDS: &str =
    "a blank is `{name:cards}`, `{name:suit}`, a range as in `{name:1..9}`, or words as in `{name:high|low}`";
/// Stands for every rank, unless a card has that name.
const ALL_CARDS: &str = "all";

#[derive(Clone, Debug)]
pub struct Sentence {
    pub written: String,
    pub parts: Vec<SentencePiece>,
}

#[derive(Clone, Debug)]
pub enum SentencePiece {
    Text(String),
    Blank { param: String, kind: Blank },
}

#[derive(Clone, Debug)]
pub enum Blank {
    Cards,
    Suit,
    /// It takes only whole numbers, unless an end is written with a point.
    Range {
        least: f64,
        most: f64,
        is_whole: bool,
    },
    Words(Vec<String>),
}

impl Sentence {
    pub fn parse(written: &str) -> Result<Self> {
        let written = text::clean(&text::join(written.split_whitespace(), " "));
        if written.chars().count() > limits::SENTENCE_CHARS {
            return Err(Error::new(format!("a `sentence` may have at most {} characters", limits::SENTENCE_CHARS)));
        }
        let mut parts = Vec::new();
        let mut rest = written.as_str();
        while let Some((before, after)) = rest.split_once('{') {
            let (inside, after) = after.split_once('}').ok_or_else(|| Error::new("this `{` has no `}`").help(KINDS))?;
            let wrong = || Error::new(format!("`{{{inside}}}` is no blank")).help(KINDS);
            let (param, kind) = inside.split_once(':').ok_or_else(wrong)?;
            parts.push(SentencePiece::Text(before.to_owned()));
            parts.push(SentencePiece::Blank {
                param: param.trim().to_owned(),
                kind: Blank::parse(kind.trim()).ok_or_else(wrong)?,
            });
            rest = after;
        }
        parts.push(SentencePiece::Text(rest.to_owned()));
        Ok(Self { written, parts })
    }

    pub fn blanks(&self) -> impl Iterator<Item = (&str, &Blank)> {
        self.parts.iter().filter_map(|part| match part {
            SentencePiece::Blank { param, kind } => Some((param.as_str(), kind)),
            SentencePiece::Text(_) => None,
        })
    }

    /// Checks the param of each blank, and gives a suit or a word its standard spelling. Errors call it `{prefix}.{name}`.
    pub fn check(&self, params: &mut Map<String, Value>, ranks: &Ranks, prefix: &str) -> Result<()> {
        for (param, kind) in self.blanks() {
            let Some(value) = params.get_mut(param) else {
                let error = Error::new(format!("the `sentence` has a blank for `{param}`, which has no value"));
                return Err(error.help(format!("add `{param}` under `params`, with its default")));
            };
            *value = kind.checked(value, ranks, &format!("{prefix}.{param}"))?;
        }
        Ok(())
    }
}

impl Blank {
    fn parse(written: &str) -> Option<Self> {
        if let Some((from, to)) = written.split_once("..") {
            let least = numbers::decimal(from.trim())?;
            let most = numbers::decimal(to.trim())?;
            return (least <= most).then(|| Self::Range {
                least,
                most,
                is_whole: !from.contains('.') && !to.contains('.'),
            });
        }
        let words: Vec<String> = written.split('|').map(|word| word.trim().to_owned()).collect();
        match written {
            "cards" => Some(Self::Cards),
            "suit" => Some(Self::Suit),
            _ if words.len() > 1 && words.iter().all(|word| !word.is_empty()) => Some(Self::Words(words)),
            _ => None,
        }
    }

    fn checked(&self, value: &Value, ranks: &Ranks, path: &str) -> Result<Value> {
        let written = plain(value);
        let wrong = |wanted: &str| Error::new(format!("`{path}` must be {wanted}, not `{}`", text::brief(&written)));
        match self {
            Self::Cards => {
                named_cards(value, ranks).map_err(|error| error.note(format!("in `{path}`")))?;
                Ok(value.clone())
            }
            Self::Suit => {
                let suit = Suit::from_word(&written.to_lowercase()).ok_or_else(|| wrong("S, H, D or C"))?;
                Ok(suit.letter().into())
            }
            &Self::Range { least, most, is_whole } => {
                let number = value.as_f64().filter(|_| value.is_i64() || !is_whole);
                if number.is_some_and(|number| (least..=most).contains(&number)) {
                    return Ok(value.clone());
                }
                let kind = if is_whole { "a whole number" } else { "a number" };
                let error = wrong(&format!("{kind} from {} to {}", text::thousands(least), text::thousands(most)));
                let is_quoted_number = value.as_str().is_some_and(|quoted| quoted.parse::<f64>().is_ok());
                Err(if is_quoted_number { error.help("in quotes it is text; leave them out") } else { error })
            }
            Self::Words(words) => {
                let place = Self::place_among(words, value).ok_or_else(|| wrong(&text::list(words, "or")))?;
                Ok(if value.is_string() { words[place].as_str().into() } else { value.clone() })
            }
        }
    }

    /// YAML has made `true` of the word `yes`, and a number of `2`.
    pub fn place_among(words: &[String], value: &Value) -> Option<usize> {
        let spellings: Vec<String> = match value {
            Value::Bool(true) => ["true", "yes", "on"].map(String::from).into(),
            Value::Bool(false) => ["false", "no", "off"].map(String::from).into(),
            _ => vec![text::snake_case(&plain(value))],
        };
        words.iter().position(|word| spellings.contains(&text::snake_case(word)))
    }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

pub fn is_all_cards(value: &Value, ranks: &Ranks) -> bool {
    value.as_str().is_some_and(|word| word.trim().eq_ignore_ascii_case(ALL_CARDS) && ranks.card(word.trim()).is_none())
}

/// The cards that a param names: one, several with commas or spaces between them, a list, or `all`. There is at least one.
pub fn named_cards(value: &Value, ranks: &Ranks) -> Result<Vec<Card>> {
    let card = |name: &str| named_card(name.trim(), ranks);
    let several = |names: &str| {
        let separators: &[char] = if names.contains(',') || ranks.own.is_some() { &[','] } else { &[' '] };
        names.split(separators).filter(|name| !name.trim().is_empty()).map(card).collect::<Result<_>>()
    };
    let cards: Vec<Card> = match value {
        _ if is_all_cards(value, ranks) => (0..=ranks.names().len()).map(|place| Card::new(place, None)).collect(),
        Value::Array(names) => names.iter().map(|name| card(&plain(name))).collect::<Result<_>>()?,
        Value::String(names) => card(names).map(|only| vec![only]).or_else(|_| several(names))?,
        other => vec![card(&plain(other))?],
    };
    if cards.is_empty() {
        return Err(Error::new("no card is named").help("name one, as in `7`, or a list, as in `[J, Q, K]`"));
    }
    Ok(cards)
}

/// As in a deal, but `twos` is every two, and not the two of spades.
fn named_card(name: &str, ranks: &Ranks) -> Result<Card> {
    let read = |name: &str| match notation::read_pile(ranks, name).as_deref() {
        Ok(&[only]) => Some(only),
        _ => None,
    };
    let found = ranks.card_by_any_name(name).or_else(|| read(name));
    if ranks.own.is_some() || found.is_some_and(|card| card.suit().is_none()) {
        return found.ok_or_else(|| ranks.not_a_card(name));
    }
    let lower = name.to_lowercase();
    let singulars = ["s", "es"].into_iter().filter_map(|ending| lower.strip_suffix(ending));
    let mut words = singulars.filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
    if let Some(rank) = words.find_map(|word| ranks.card_by_any_name(word).or_else(|| read(word))) {
        return Ok(rank.without_suit());
    }
    match (found, name.strip_suffix('s')) {
        (Some(_), Some(rank)) if ranks.card(rank).is_some() => {
            let error = Error::new(format!("`{name}` could be every {rank}, or the {rank} of spades"));
            Err(error.help(format!("write `{rank}` or `{rank}S`")))
        }
        _ => found.ok_or_else(|| ranks.not_a_card(name).help("for several, write a list, as in `[J, Q, K]`")),
    }
}

//! House rules as data, and in words.

use serde::Serialize;
use serde_json::{Map, Value};

use super::Variant;
use crate::base::{Files, Result, text};
use crate::cards::{Card, Ranks, Suit};
use crate::rules::sentence::{Blank, Sentence, SentencePiece, is_all_cards, named_cards};
use crate::rules::{AddedRule, Change, Draft, presets, yaml_line};
use crate::words;

/// A rule that is added to a game, or that can be.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HouseRule {
    /// Its name under `house_rules`.
    pub name: String,
    /// The heading that a built-in one is listed under.
    pub group: Option<&'static str>,
    /// For a rule with no entry of its own: the house rule that brings it.
    pub brought_by: Option<String>,
    /// The rule in words, with its params as they are set.
    pub text: String,
    /// Its `sentence` as it is written, if it has one.
    pub sentence: Option<String>,
    /// The same in pieces, for a form.
    pub parts: Vec<SentencePart>,
    /// Its script, if it has one.
    pub script: Option<String>,
    /// Its params, each written as in `count=5`.
    pub params: Vec<String>,
    /// The keys that it sets, each written as in `deck.jokers=2`.
    pub settings: Vec<String>,
}

/// A piece of a [`HouseRule`]'s sentence. In each, `text` is how it reads.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each kind's line covers its fields")]
pub enum SentencePart {
    /// Words between the blanks.
    #[non_exhaustive]
    Text { text: String },
    /// Some cards, by their spellings; none for all cards.
    #[non_exhaustive]
    Cards { text: String, param: String, cards: Vec<String> },
    /// `S`, `H`, `D` or `C`.
    #[non_exhaustive]
    Suit { text: String, param: String, suit: String },
    /// A number within these bounds.
    #[non_exhaustive]
    Number { text: String, param: String, number: f64, least: f64, most: f64, is_whole: bool },
    /// One of some words, which `text` is.
    #[non_exhaustive]
    Word { text: String, param: String, words: Vec<String> },
}

impl HouseRule {
    /// In the order in which they are listed, with their defaults in the words of the usual deck.
    pub fn built_in() -> Result<Vec<Self>> {
        let usual = Draft::open(None, None, Files::default())?;
        let rules = usual.clone().finish()?;
        let mut all = Vec::new();
        for (group, names) in presets::house_rule_groups() {
            for name in names {
                let mut draft = usual.clone();
                draft.apply(&[Change::adding("rule", name)?])?;
                all.push(Self {
                    group: Some(group),
                    ..Self::of(&draft.added_rules()?[0], rules.ranks(), String::new())
                });
            }
        }
        Ok(all)
    }

    /// `comments` are the words for a rule that has neither a sentence nor a description.
    fn of(rule: &AddedRule, ranks: &Ranks, comments: String) -> Self {
        let parts = rule.sentence.as_ref().map(|sentence| parts(sentence, &rule.params, ranks)).unwrap_or_default();
        let wordings = [in_words(&parts), comments, rule.description.clone()];
        Self {
            name: rule.name.clone(),
            group: None,
            brought_by: rule.brought_by.clone(),
            text: wordings.into_iter().find(|words| !words.is_empty()).unwrap_or_default(),
            sentence: rule.sentence.as_ref().map(|sentence| sentence.written.clone()),
            parts,
            script: rule.script.as_ref().map(|script| script.text.clone()),
            params: rule.params.iter().map(|(name, value)| format!("{name}={}", yaml_line(value))).collect(),
            settings: rule.keys.iter().map(|(path, value)| format!("{path}={}", yaml_line(value))).collect(),
        }
    }
}

impl Variant {
    /// In the order in which they run.
    pub fn house_rules(&self) -> Vec<HouseRule> {
        let rules = self.rules();
        let comments = |place: usize| {
            let script = self.script().iter().find(|script| script.house_rule == Some(place));
            script.map(|script| script.doc_comments().join(" ")).unwrap_or_default()
        };
        rules
            .house_rules
            .iter()
            .enumerate()
            .map(|(place, rule)| HouseRule::of(rule, rules.ranks(), comments(place)))
            .collect()
    }

    /// A copy with a house rule added: a built-in rule, a preset, or the path of a rule file or a script. Its params
    /// are then set as in `house_rules.steal.count=3`.
    ///
    /// ```
    /// use war_sandbox::{Game, Variant};
    ///
    /// let rules = Variant::from_yaml("deal: 2 / A")?.with_house_rule("beats")?;
    /// assert_eq!(rules.house_rules()[0].text, "A two beats an ace.");
    /// assert_eq!(Game::new(&rules, 1)?.finish()?.winners, [1]);
    /// # Ok::<(), war_sandbox::Error>(())
    /// ```
    pub fn with_house_rule(&self, rule: &str) -> Result<Self> {
        self.with_changes(&[Change::adding("rule", rule)?])
    }
}

impl SentencePart {
    fn text_mut(&mut self) -> &mut String {
        let (Self::Text { text }
        | Self::Cards { text, .. }
        | Self::Suit { text, .. }
        | Self::Number { text, .. }
        | Self::Word { text, .. }) = self;
        text
    }
}

/// A sentence with its blanks filled in.
pub fn sentence_in_words(sentence: &Sentence, params: &Map<String, Value>, ranks: &Ranks) -> String {
    in_words(&parts(sentence, params, ranks))
}

fn in_words(parts: &[SentencePart]) -> String {
    parts.iter().cloned().map(|mut part| std::mem::take(part.text_mut())).collect()
}

fn parts(sentence: &Sentence, params: &Map<String, Value>, ranks: &Ranks) -> Vec<SentencePart> {
    let mut parts: Vec<SentencePart> = Vec::new();
    for piece in &sentence.parts {
        let follows_one = matches!(parts.last(), Some(SentencePart::Number { number: 1.0, .. }));
        match piece {
            SentencePiece::Text(words) if words.is_empty() => {}
            SentencePiece::Text(words) if follows_one => parts.push(SentencePart::Text { text: singular(words) }),
            SentencePiece::Text(words) => parts.push(SentencePart::Text { text: words.clone() }),
            SentencePiece::Blank { param, kind } => {
                parts.push(filled(param, kind, params.get(param).unwrap_or(&Value::Null), ranks));
            }
        }
    }
    // A word is left as its blank lists it.
    if let Some(first) = parts.first_mut().filter(|first| !matches!(first, SentencePart::Word { .. })) {
        *first.text_mut() = words::capitalised(first.text_mut());
    }
    parts
}

/// For the words after the number 1.
fn singular(words: &str) -> String {
    let rest = |noun: &'static str| Some((noun, words.strip_prefix(noun)?.strip_prefix('s')?));
    let found = [" card", " trick", " war", " point", " time"].into_iter().find_map(rest);
    found.map_or_else(|| words.to_owned(), |(noun, rest)| format!("{noun}{rest}"))
}

fn filled(param: &str, kind: &Blank, value: &Value, ranks: &Ranks) -> SentencePart {
    let param = param.to_owned();
    match kind {
        Blank::Cards if is_all_cards(value, ranks) => {
            SentencePart::Cards { text: "any card".into(), param, cards: Vec::new() }
        }
        Blank::Cards => {
            let cards = named_cards(value, ranks).unwrap_or_default();
            let text = text::list(cards.iter().map(|&card| a_card(ranks, card)), "or");
            SentencePart::Cards { text, param, cards: ranks.spell_all(cards) }
        }
        Blank::Suit => {
            let suit = value.as_str().unwrap_or("").to_owned();
            SentencePart::Suit { text: suit_name(&suit).into(), param, suit }
        }
        &Blank::Range { least, most, is_whole } => {
            let number = value.as_f64().unwrap_or(least);
            SentencePart::Number { text: text::thousands(number), param, number, least, most, is_whole }
        }
        Blank::Words(words) => {
            let text = words[Blank::place_among(words, value).unwrap_or(0)].clone();
            SentencePart::Word { text, param, words: words.clone() }
        }
    }
}

/// `a two`, `the queen of spades`, `Otter`
fn a_card(ranks: &Ranks, card: Card) -> String {
    let any = match ranks.name(card).parse() {
        Ok(8) if ranks.own.is_none() => "an eight".to_owned(),
        Ok(number @ 2..=10) if ranks.own.is_none() => format!("a {}", words::spelt(number)),
        _ => words::some_cards(ranks, &[card]),
    };
    match (card.suit().map(Suit::letter), any.split_once(' ')) {
        (Some(suit), Some((_, rank))) => format!("the {rank} of {}", suit_name(suit)),
        _ => any,
    }
}

fn suit_name(letter: &str) -> &'static str {
    match letter {
        "S" => "spades",
        "H" => "hearts",
        "D" => "diamonds",
        _ => "clubs",
    }
}

//! `game.choose`, and what a strategy's `view` may not read.

use super::function::Function;
use super::function::Owner::Game;
use super::host::{Host, Permission};
use super::values::{self, kind_of};
use crate::base::{Error, Result, limits, text};
use crate::engine::{Answer, Choice, Hook, Laid, Value};
use crate::rules::{Edition, Zone};

pub const CHOICE_PROPERTIES: &[&str] = &["question", "options"];

pub(super) const FUNCTIONS: &[Function] = &[
    Game.method("choose", 3, |host, _, arguments| host.choose(arguments, false)),
    Game.method("choose_openly", 3, |host, _, arguments| host.choose(arguments, true)),
];

pub(super) const SEAT: Function = Game.property("seat", |host, _, _| {
    host.viewer().map(Value::from).ok_or_else(|| Error::new("only a strategy's `view` has a seat"))
});

impl Host<'_> {
    /// If the answer is not known yet, the error is `waiting`.
    fn choose(&mut self, arguments: &[Value], is_open: bool) -> Result<Value> {
        let seat = &arguments[0];
        let question = &arguments[1];
        let list = &arguments[2];
        self.require(Permission::Effect, "call `game.choose`")?;
        let seat = self.seat(seat)?;
        let question =
            question.as_text().ok_or_else(|| Error::new(format!("a question is text, not {}", kind_of(question))))?;
        let options = list.items().ok_or_else(|| {
            Error::new(format!("the options are a list, not {}", kind_of(list)))
                .help("write them out, as in `[1, 2, 3]`, or take a zone's `.cards`")
        })?;
        if !(1..=limits::OPTIONS).contains(&options.len()) {
            let count = text::counted(options.len(), "option");
            let most = text::thousands(limits::OPTIONS);
            return Err(Error::new(format!("this choice has {count}, and a choice has 1 to {most}")));
        }
        options.clone().try_for_each(|option| check_option(&option))?;
        // A saved game of the first edition may have had more, where nobody had to be asked.
        if options.len() > 1 && (self.table.rules.edition != Edition::First || self.table.may_be_played_again()) {
            self.table.count_script_choice()?;
        }
        let choice = || Choice {
            seat,
            question: text::brief(&question).into(),
            options: options.clone().filter_map(|option| to_answer(&option)).collect(),
        };
        let Some(index) = self.table.choose(seat, options.len(), is_open, choice) else {
            return Err(self.table.wait_for(choice()));
        };
        let hides_state = match self.table.rules.edition {
            Edition::First => false,
            Edition::Second => options.len() > 1 && !self.is_in(Hook::OnStart),
            Edition::Current => true,
        };
        if !is_open && hides_state {
            self.table.note_secret(seat);
        }
        Ok(list.item(index).into())
    }

    #[inline]
    pub(super) fn require_visible(&self, zone: Zone) -> Result<()> {
        let Some(viewer) = self.viewer() else { return Ok(()) };
        if self.table.is_visible_to(Some(viewer), zone) {
            return Ok(());
        }
        if zone == Zone::Pot {
            return Err(hidden_stake());
        }
        let name = self.table.rules.zone_name(zone);
        let (what, count) = match zone.seat() {
            Some(seat) => (format!("the zone `{name}` of seat {seat}"), format!("\"{name}\", {seat}")),
            None => (format!("the zone `{name}`"), format!("\"{name}\"")),
        };
        Err(Error::new(format!("a strategy cannot see {what}: its cards are hidden from seat {viewer}"))
            .help(format!("`view.zone({count}).len` gives their number")))
    }

    #[inline]
    pub(super) fn visible<'a>(&self, laid: impl Iterator<Item = &'a Laid>) -> Result<Value> {
        let mut are_face_up = true;
        let cards: Value = laid.inspect(|laid| are_face_up &= laid.is_face_up).map(|laid| laid.card).collect();
        if are_face_up || self.viewer().is_none() { Ok(cards) } else { Err(hidden_stake()) }
    }
}

fn hidden_stake() -> Error {
    Error::new("a strategy cannot see a stake: its cards are hidden until the pickup")
        .help("`view.shown(seat)` gives a flip, and `view.zone(\"pot\").len` the size of the pot")
}

fn check_option(value: &Value) -> Result<()> {
    let is_number = value.as_number().is_some_and(f64::is_finite);
    match value.as_text() {
        Some(words) if words.trim().is_empty() || words.chars().count() > limits::NAME_CHARS => {
            Err(Error::new(format!("an option that is text has 1 to {} characters", limits::NAME_CHARS)))
        }
        None if !is_number && !matches!(value, Value::Char(_)) && value.as_card().is_none() => {
            let found: String =
                if value.as_number().is_some() { values::to_dynamic(value).to_string() } else { kind_of(value).into() };
            Err(Error::new(format!("an option is a card, a number or text, not {found}"))
                .help("offer words, as in `[\"yes\", \"no\"]`, and compare the answer with them"))
        }
        _ => Ok(()),
    }
}

fn to_answer(value: &Value) -> Option<Answer> {
    let words = |words: &str| Answer::Text(text::clean(words.trim()));
    match value {
        Value::Whole(number) => Some(Answer::Whole(*number)),
        Value::Decimal(number) => Some(Answer::Decimal(number.get())),
        Value::Char(letter) => Some(words(&letter.get().to_string())),
        _ => value.as_card().map(Answer::Card).or_else(|| value.as_text().as_deref().map(words)),
    }
}

pub(super) fn from_answer(answer: &Answer) -> Value {
    match answer {
        Answer::Card(card) => (*card).into(),
        Answer::Whole(number) => (*number).into(),
        Answer::Decimal(number) => (*number).into(),
        Answer::Text(text) => text.as_str().into(),
    }
}

/// A strategy's `choice`.
pub fn from_choice(choice: &Choice) -> Value {
    let options: Value = choice.options.iter().map(from_answer).collect();
    Value::map([("options".into(), options), ("question".into(), choice.question.as_ref().into())])
}

/// The place of a strategy's answer among the options. A card with no suit matches any of its rank.
pub fn option_index(choice: &Choice, value: &Value) -> Option<usize> {
    let answer = to_answer(value)?;
    let is_alike = |option: &Answer| match (answer.card(), option.card()) {
        (Some(wanted), Some(card)) => wanted == card.without_suit() || wanted.without_suit() == card,
        _ => answer.number().is_some() && answer.number() == option.number(),
    };
    choice.options.iter().position(|option| *option == answer).or_else(|| choice.options.iter().position(is_alike))
}

//! `value.name` and `value[index]`.

use std::rc::Rc;

use super::by_card::ByCard;
use super::code::{Code, Form};
use super::compiler::Compiler;
use super::frame::Frame;
use crate::cards::Card;
use crate::engine::Value;
use crate::script::api::{self, Owner};

/// What one name means for each kind of value.
struct Property {
    name: String,
    key: Value,
    /// By card. Empty if cards have no such property.
    of_cards: Rc<[Value]>,
    reads_suit: bool,
    of_game: Option<api::Run>,
    of_trick: Option<api::Run>,
    of_zone: Option<api::Run>,
}

impl Property {
    #[inline(always)]
    fn read(&self, frame: &mut Frame<'_>, owner: Value) -> Option<Value> {
        match owner {
            Value::Card(card) | Value::AnySuit(card) if !self.of_cards.is_empty() => {
                if self.reads_suit {
                    frame.table.note_suit_read();
                }
                self.of_cards.get(card.get().index()).cloned()
            }
            Value::Game => frame.ask(self.of_game?, &owner, &[]),
            _ => self.read_other(frame, &owner),
        }
    }

    #[inline(never)]
    fn read_other(&self, frame: &mut Frame<'_>, owner: &Value) -> Option<Value> {
        match (owner, owner.list_len()) {
            (Value::Trick(_), _) => frame.ask(self.of_trick?, owner, &[]),
            (Value::Zone(_), _) => frame.ask(self.of_zone?, owner, &[]),
            (_, Some(length)) if self.name == "len" => Some(length.into()),
            _ if owner.entries().is_some() => owner.get(&self.key),
            _ if owner.as_card().is_some() => index(frame, owner, &self.key),
            _ => frame.ask_rhai(&format!("get${}", self.name), owner, &[], false),
        }
    }
}

impl Compiler<'_> {
    pub fn property(&mut self, owner: Code, name: &str) -> Code {
        let key = Value::from(name);
        match owner.form {
            Form::Variable(slot) if name == "state" => return Form::State(slot).into(),
            Form::State(slot) => return Code::new(move |frame| frame.state_of(slot)?.get(&key)),
            _ => {}
        }
        if let Some(value) = owner.as_constant().and_then(|map| map.get(&key)) {
            return Code::constant(value);
        }
        let rules = self.runtime.rules.clone();
        let of_cards = api::card_property(rules.ranks(), name);
        let by_card = |property: &api::CardProperty| {
            let cards = (0..Card::table_size(rules.ranks().names().len() + 1)).map(Card::from_index);
            cards.map(|card| (property.read)(rules.ranks(), card)).collect()
        };
        let table = self.card_properties.entry(name.to_owned());
        let of = |owner: Owner| api::find(name, None).find(|found| found.owner == owner).map(|found| found.run);
        let property = Property {
            name: name.to_owned(),
            key,
            of_cards: table.or_insert_with(|| of_cards.as_ref().map_or_else(Rc::default, by_card)).clone(),
            reads_suit: of_cards.is_some_and(|property| property.reads_suit),
            of_game: of(Owner::Game),
            of_trick: of(Owner::Trick),
            of_zone: of(Owner::Zone),
        };
        let ranks_cards = self.runtime.functions().iter_functions().any(|function| function.name == "rank_card");
        if ranks_cards && !rules.house_rules.is_empty() && api::means_strength(rules.ranks(), name) {
            return Code::new(move |frame| {
                let owner = owner.run(frame)?;
                let so_far = owner.as_card().and_then(|card| api::strength_so_far(frame.table, card));
                so_far.or_else(|| property.read(frame, owner))
            });
        }
        let table = match owner.form {
            Form::Variable(slot) if !property.of_cards.is_empty() => {
                Some(ByCard { slot, values: property.of_cards.clone(), reads_suit: property.reads_suit })
            }
            _ => None,
        };
        let code = Code::new(move |frame| {
            let owner = owner.run(frame)?;
            property.read(frame, owner)
        });
        code.with_table(table)
    }
}

/// The key runs first, as in Rhai.
pub fn indexing(owner: Code, key: Code) -> Code {
    if let Some(item) = owner.as_constant().zip(key.as_constant()).and_then(|(owner, key)| owner.get(key)) {
        return Code::constant(item);
    }
    if let Form::State(slot) = owner.form {
        return Code::new(move |frame| key.run(frame).and_then(|key| frame.state_of(slot)?.get(&key)));
    }
    let table = owner.as_constant().zip(key.by_card.as_ref()).and_then(|(owner, keys)| keys.then(|key| owner.get(key)));
    let code = Code::new(move |frame| {
        let key = key.run(frame)?;
        // The owner is copied only if it has no such item of its own.
        match owner.peek(frame, |owner| owner.get(&key).ok_or_else(|| owner.clone()))? {
            Ok(item) => Some(item),
            Err(owner) => index(frame, &owner, &key),
        }
    });
    code.with_table(table)
}

/// Of anything but a list or a map.
#[inline(never)]
fn index(frame: &mut Frame<'_>, owner: &Value, key: &Value) -> Option<Value> {
    if let Some(text) = owner.as_text() {
        frame.check(owner)?;
        return text.chars().nth(key.as_whole()?.try_into().ok()?).map(|letter| Value::Char(letter.into()));
    }
    frame.check(key)?;
    frame.checked(api::attribute(frame.table.rules.ranks(), owner.as_card()?, &key.as_text()?, false).ok()?)
}

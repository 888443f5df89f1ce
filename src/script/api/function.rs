//! A method or a property that works on the table, and how Rhai is given one.

use std::any::TypeId;

use rhai::{Dynamic, Engine};

use super::host::{Host, SharedLoan};
use super::values::{self, Answer, GameHandle, TrickHandle, raise};
use crate::base::Result;
use crate::engine::Value;
use crate::rules::Zone;

/// Takes the value before the dot, and then the arguments. They may be of any kind, so that a wrong one
/// gets this program's message and not Rhai's. After an error the game is as it was.
pub type Run = fn(&mut Host<'_>, &Value, &[Value]) -> Result<Value>;

pub struct Function {
    pub owner: Owner,
    pub name: &'static str,
    /// `None` for a property.
    pub arguments: Option<usize>,
    pub run: Run,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Game,
    Trick,
    Zone,
}

impl Owner {
    #[inline]
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Game => Some(Self::Game),
            Value::Trick(_) => Some(Self::Trick),
            Value::Zone(_) => Some(Self::Zone),
            _ => None,
        }
    }

    pub(super) const fn property(self, name: &'static str, run: Run) -> Function {
        Function { owner: self, name, arguments: None, run }
    }

    pub(super) const fn method(self, name: &'static str, arguments: usize, run: Run) -> Function {
        Function { owner: self, name, arguments: Some(arguments), run }
    }
}

impl Function {
    pub(super) fn register(&self, engine: &mut Engine, loan: &SharedLoan) {
        let mut types = vec![TypeId::of::<Dynamic>(); 1 + self.arguments.unwrap_or(0)];
        types[0] = match self.owner {
            Owner::Game => TypeId::of::<GameHandle>(),
            Owner::Trick => TypeId::of::<TrickHandle>(),
            Owner::Zone => TypeId::of::<Zone>(),
        };
        let name = if self.arguments.is_some() { self.name.to_owned() } else { format!("get${}", self.name) };
        let run = self.run;
        let loan = loan.clone();
        engine.register_raw_fn(name, types, move |_, arguments: &mut [&mut Dynamic]| -> Answer<Dynamic> {
            let arguments: Vec<Value> = arguments.iter().map(|argument| values::from_dynamic(argument)).collect();
            let answer = loan.borrow_mut().answer(|host| run(host, &arguments[0], &arguments[1..]));
            answer.map(|answer| values::to_dynamic(&answer)).map_err(raise)
        });
    }
}

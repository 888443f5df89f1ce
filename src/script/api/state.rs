//! `game.state` in Rhai, which reads the whole map, changes its copy, and writes it back, even after a
//! mere method call.

use rhai::{Dynamic, Engine, FuncRegistration};

use super::host::{Loan, Permission, SharedLoan};
use super::values::{self, Answer, GameHandle, kind_of, raise};
use crate::base::{Error, Result, limits, text};
use crate::engine::Value;

pub(super) fn register(engine: &mut Engine, loan: &SharedLoan) {
    let for_get = loan.clone();
    let for_set = loan.clone();
    engine.register_get("state", move |_: &mut GameHandle| {
        let loan = for_get.borrow();
        let mut copy = values::to_dynamic(&loan.table.state);
        copy.set_tag(loan.state_version.into());
        copy
    });
    let set = move |_: &mut GameHandle, copy: Dynamic| -> Answer<()> {
        write(&mut for_set.borrow_mut(), &copy).map_err(raise)
    };
    // Pure, because the handle itself does not change, and inside a closure it is read-only.
    FuncRegistration::new_setter("state").with_purity(true).register_into_engine(engine, set);
}

fn write(loan: &mut Loan, copy: &Dynamic) -> Result<()> {
    let mut state = values::from_dynamic(copy);
    let Some(entries) = state.entries() else {
        return Err(Error::new(format!("`game.state` is a map, not {}", kind_of(&state))));
    };
    let size = state.size();
    if size.unstorable > 0 || size.values > limits::STATE_VALUES || size.depth > limits::NESTING {
        Room(limits::STATE_VALUES).take_entries(entries, 0)?;
        // A card that the script made is stored as any other.
        state = state.map_cards(&|card| card);
    }
    if state == loan.table.state {
        return Ok(());
    }
    loan.host().require(Permission::Effect, "change `game.state`")?;
    // A map that the script made itself has the tag 0.
    let is_stale = copy.tag() != 0 && i64::from(copy.tag()) != i64::from(loan.state_version);
    if is_stale {
        let error = Error::new("`game.state` changed while a copy of it was in use, and that change would be lost");
        return Err(error.help("loop with `for`, or copy the list first: `let list = game.state.list;`"));
    }
    loan.table.state = state;
    // After the largest version comes 1, since 0 is no version.
    loan.state_version = loan.state_version % i16::MAX + 1;
    Ok(())
}

/// Finds the first value that `game.state` has no room for, or cannot hold.
struct Room(usize);

impl Room {
    /// Text takes the room of one more value for every 16 bytes.
    fn take_text(&mut self, text: &str) -> Result<()> {
        self.0 = self.0.checked_sub(1 + text.len() / 16).ok_or_else(|| {
            Error::new(format!("`game.state` may hold at most {}", text::counted(limits::STATE_VALUES, "value")))
                .help("keep a count or the latest few, not the whole history")
        })?;
        Ok(())
    }

    fn take_entries(&mut self, entries: &[(Value, Value)], depth: usize) -> Result<()> {
        entries.iter().try_for_each(|(key, value)| {
            self.take_text(key.as_text().as_deref().unwrap_or_default())?;
            self.take(value, depth + 1)
        })
    }

    fn take(&mut self, value: &Value, depth: usize) -> Result<()> {
        // A list or a map is a level, even if it is empty.
        let is_level = value.items().is_some() || value.entries().is_some();
        if depth + usize::from(is_level) > limits::NESTING {
            return Err(Error::new(format!("`game.state` may nest at most {} deep", limits::NESTING)));
        }
        self.take_text("")?;
        if let Some(text) = value.as_text() {
            self.take_text(&text)
        } else if let Some(mut items) = value.items() {
            items.try_for_each(|item| self.take(&item, depth + 1))
        } else if let Some(entries) = value.entries() {
            self.take_entries(entries, depth)
        } else if value.size().unstorable == 0 || value.as_card().is_some() {
            Ok(())
        } else {
            Err(Error::new(format!("`game.state` cannot hold {}", kind_of(value)))
                .help("it holds (), true and false, numbers, text, cards, lists and maps"))
        }
    }
}

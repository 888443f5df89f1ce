//! The finished trick, and the verdicts `win` and `draw`.

use std::sync::Arc;

use rhai::{Dynamic, Engine};

use super::function::Function;
use super::function::Owner::Trick;
use super::values::{self, Answer, raise};
use crate::base::text;
use crate::engine::{Value, Verdict};

pub const TRICK_PROPERTIES: &[&str] = &["winner", "wars", "cards"];

pub(super) const FUNCTIONS: &[Function] = &[
    Trick.property("winner", |_, trick, _| {
        Ok(if let Value::Trick(winner) = trick { winner.get() } else { None }.into())
    }),
    Trick.property("wars", |host, _, _| Ok(Value::Whole(host.table.depth() as i64))),
    Trick.property("cards", |host, _, _| {
        Ok(host.table.pot.laid_by(host.table.rules.seats()).map(|laid| laid.card).collect())
    }),
];

pub(super) fn register_verdicts(engine: &mut Engine, players: usize) {
    let win = move |seat: Dynamic, reason: Option<Arc<str>>| -> Answer<Verdict> {
        let seat = values::to_seat(&values::from_dynamic(&seat), players).map_err(raise)?;
        Ok(Verdict { winner: Some(seat), reason })
    };
    engine
        .register_fn("draw", || Verdict { winner: None, reason: None })
        .register_fn("draw", |reason: &str| Verdict { winner: None, reason: as_reason(reason) })
        .register_fn("win", move |seat: Dynamic| win(seat, None))
        .register_fn("win", move |seat: Dynamic, reason: &str| win(seat, as_reason(reason)));
}

/// The closing line adds its own full stop.
fn as_reason(words: &str) -> Option<Arc<str>> {
    let reason = text::brief(words.trim().trim_end_matches('.'));
    (!reason.is_empty()).then(|| reason.into())
}

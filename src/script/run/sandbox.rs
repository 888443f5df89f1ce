//! A Rhai engine with no files, no clock, no sleep, and no unbounded step.

use std::rc::Rc;

use rhai::module_resolvers::DummyModuleResolver;
use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
    BasicStringPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Array, Dynamic, Engine, EvalAltResult, ImmutableString, OptimizationLevel, Position};

use super::budget::Budget;
use crate::base::{Error, limits};
use crate::script::api::values::{Answer, raise};

pub fn engine(budget: &Rc<Budget>) -> Engine {
    let mut engine = Engine::new_raw();
    // Rhai's core package is left out because it has `sleep`.
    for package in [
        ArithmeticPackage::new().as_shared_module(),
        BasicStringPackage::new().as_shared_module(),
        BasicIteratorPackage::new().as_shared_module(),
        BasicFnPackage::new().as_shared_module(),
        LogicPackage::new().as_shared_module(),
        BasicMathPackage::new().as_shared_module(),
        BasicArrayPackage::new().as_shared_module(),
        BasicMapPackage::new().as_shared_module(),
        MoreStringPackage::new().as_shared_module(),
    ] {
        engine.register_global_module(package);
    }
    for symbol in ["import", "export", "eval"] {
        engine.disable_symbol(symbol);
    }
    let meter = budget.clone();
    engine
        .set_module_resolver(DummyModuleResolver::new())
        // The optimiser folds constants with no limit on their size, and hides dead code from `lint`.
        .set_optimization_level(OptimizationLevel::None)
        // These default to lower figures in a debug build. Rhai counts the call of a hook as two levels.
        .set_max_call_levels(limits::SCRIPT_CALL_DEPTH + 1)
        .set_max_expr_depths(limits::SCRIPT_EXPRESSION_DEPTH, limits::SCRIPT_EXPRESSION_DEPTH)
        .set_max_string_size(limits::SCRIPT_TEXT_BYTES)
        .set_max_array_size(limits::SCRIPT_LIST)
        .set_max_map_size(limits::SCRIPT_LIST)
        .on_progress(move |_| (!meter.allows_more()).then_some(Dynamic::UNIT));
    bound_padding(&mut engine, budget.clone());
    bound_replacing(&mut engine);
    engine
}

fn check_text_size(bytes: usize) -> Answer<()> {
    if bytes > limits::SCRIPT_TEXT_BYTES {
        Err(EvalAltResult::ErrorDataTooLarge("Length of string".into(), Position::NONE).into())
    } else {
        Ok(())
    }
}

/// Rhai's `pad` never returns for empty padding, and copies a large item without counting operations.
fn bound_padding(engine: &mut Engine, budget: Rc<Budget>) {
    engine.register_fn("pad", |text: &mut ImmutableString, length: i64, padding: &str| -> Answer<()> {
        if padding.is_empty() {
            return Err(raise(Error::new("`pad` cannot pad with empty text")));
        }
        let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
        check_text_size(missing)?;
        *text += padding.chars().cycle().take(missing).collect::<String>();
        Ok(())
    });
    engine.register_fn("pad", move |list: &mut Array, length: i64, item: Dynamic| {
        while (list.len() as i64) < length && budget.allows_more() {
            list.push(item.clone());
        }
    });
}

/// Rhai's `replace` checks the size of its result only after building it.
fn bound_replacing(engine: &mut Engine) {
    fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Answer<()> {
        let found = text.matches(old).count();
        check_text_size(text.len() - found * old.len() + found.saturating_mul(new.len()))?;
        *text = text.replace(old, new).into();
        Ok(())
    }
    engine.register_fn("replace", replace);
    engine.register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
}

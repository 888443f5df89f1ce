//! List functions that Rhai lacks, or has with a trap in them.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, Engine, FnPtr, NativeCallContext};

use super::values::{Answer, kind_of_dynamic, raise};
use crate::base::Error;

pub fn register(engine: &mut Engine) {
    engine.register_fn("sort", sort).register_fn("sort_by", sort);
    let sorted = |context: NativeCallContext<'_>, mut list: Array, comparer: FnPtr| {
        sort(context, &mut list, comparer).map(|()| list)
    };
    engine.register_fn("order", sorted).register_fn("order_by", sorted).register_fn("dedup", dedup);
    for (suffix, is_descending) in [("", false), ("_desc", true)] {
        engine.register_fn(format!("sort{suffix}"), move |list: &mut Array| sort_plainly(list, is_descending));
        engine.register_fn(format!("order{suffix}"), move |list: &mut Array| -> Answer<Array> {
            let mut copy = list.clone();
            sort_plainly(&mut copy, is_descending)?;
            Ok(copy)
        });
    }
    for (name, function, start) in [("sum", "+", Some(0)), ("max", "max", None), ("min", "min", None)] {
        // The greatest or least of an empty list is `()`.
        engine.register_fn(name, move |context: NativeCallContext<'_>, list: &mut Array| -> Answer<Dynamic> {
            let mut numbers =
                start.map(Dynamic::from_int).into_iter().chain(list.iter().cloned()).map(|item| number(name, item));
            let first = numbers.next().unwrap_or(Ok(Dynamic::UNIT))?;
            numbers.try_fold(first, |so_far, next| context.call_native_fn(function, (so_far, next?)))
        });
    }
}

fn number(function: &str, item: Dynamic) -> Answer<Dynamic> {
    if item.is_int() || item.is_float() {
        return Ok(item);
    }
    let error =
        Error::new(format!("`{function}` needs a list of numbers, and this one has {}", kind_of_dynamic(&item)));
    Err(raise(error.help(format!("for cards, write `cards.map(|card| card.rank).{function}()`"))))
}

/// Rhai's own refuses a list that has both whole numbers and decimals.
fn sort_plainly(list: &mut Array, is_descending: bool) -> Answer<()> {
    let is_all = |test: fn(&Dynamic) -> bool| list.iter().all(test);
    let compare: fn(&Dynamic, &Dynamic) -> Ordering = if is_all(Dynamic::is_int) {
        |a, b| a.as_int().cmp(&b.as_int())
    } else if is_all(|item| item.is_int() || item.is_float()) {
        |a, b| as_decimal(a).total_cmp(&as_decimal(b))
    } else if is_all(|item| item.is_string() || item.is_char()) || is_all(Dynamic::is_bool) || is_all(Dynamic::is_unit)
    {
        |a, b| a.to_string().cmp(&b.to_string())
    } else if list.len() < 2 {
        return Ok(());
    } else {
        let error = Error::new("this list has no order of its own");
        return Err(raise(error.help("say how, as in `cards.sort(|a, b| a.rank - b.rank)`")));
    };
    list.sort_by(|a, b| if is_descending { compare(b, a) } else { compare(a, b) });
    Ok(())
}

/// Adding zero makes `-0.0` equal to `0.0`.
fn as_decimal(number: &Dynamic) -> f64 {
    number.as_float().unwrap_or_else(|_| number.as_int().unwrap_or(0) as f64) + 0.0
}

/// Rhai's `sort` swallows a comparer's errors, and its order for an inconsistent comparer is up to the Rust version.
fn sort(context: NativeCallContext<'_>, list: &mut Array, comparer: FnPtr) -> Answer<()> {
    let is_in_order = |a: &Dynamic, b: &Dynamic| -> Answer<bool> {
        let answer: Dynamic = comparer.call_within_context(&context, (a.clone(), b.clone()))?;
        let order = answer.as_int().map(|order| order <= 0).or(answer.as_float().map(|order| order <= 0.0));
        order.or(answer.as_bool()).map_err(|_| {
            let error =
                Error::new(format!("the function that sorts must return a number, not {}", kind_of_dynamic(&answer)));
            raise(error.help("for low to high, write `cards.sort(|a, b| a.rank - b.rank)`"))
        })
    };
    insertion_sort(list, is_in_order)
}

/// Stable, and always asks the same questions in the same order.
pub fn insertion_sort<T, E>(list: &mut [T], mut is_in_order: impl FnMut(&T, &T) -> Result<bool, E>) -> Result<(), E> {
    for next in 1..list.len() {
        let mut low = 0;
        let mut high = next;
        while low < high {
            let middle = low.midpoint(high);
            if is_in_order(&list[middle], &list[next])? { low = middle + 1 } else { high = middle }
        }
        list[low..=next].rotate_right(1);
    }
    Ok(())
}

/// Rhai's `dedup` swallows errors too.
fn dedup(context: NativeCallContext<'_>, list: &mut Array, is_same: FnPtr) -> Answer<()> {
    let mut kept = Array::new();
    for item in list.iter() {
        let Some(last) = kept.last() else {
            kept.push(item.clone());
            continue;
        };
        let answer: Dynamic = is_same.call_within_context(&context, (last.clone(), item.clone()))?;
        let Ok(is_repeat) = answer.as_bool() else {
            let found = kind_of_dynamic(&answer);
            let error = Error::new(format!("the function given to `dedup` must return true or false, not {found}"));
            return Err(raise(error));
        };
        if !is_repeat {
            kept.push(item.clone());
        }
    }
    *list = kept;
    Ok(())
}

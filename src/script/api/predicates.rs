//! The methods that put a question to each item. Rhai's own take any answer but `true` for `false`.

use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, Map, NativeCallContext};

use super::values::{Answer, kind_of_dynamic, raise};
use crate::base::Error;

type Context<'a> = NativeCallContext<'a>;

pub(super) fn register(engine: &mut Engine) {
    // A pure function can be called on a constant.
    let pure = |name: &str| FuncRegistration::new(name).with_purity(true);
    pure("filter").register_into_engine(engine, |context: Context<'_>, list: &mut Array, test: FnPtr| {
        partition(&context, list.clone(), &test).map(|(accepted, _)| accepted)
    });
    pure("some").register_into_engine(engine, |context: Context<'_>, list: &mut Array, test: FnPtr| {
        position(&context, list, &test, 0, true).map(|place| place.is_some())
    });
    pure("all").register_into_engine(engine, |context: Context<'_>, list: &mut Array, test: FnPtr| {
        position(&context, list, &test, 0, false).map(|place| place.is_none())
    });
    pure("index_of").register_into_engine(engine, index_of);
    pure("index_of").register_into_engine(engine, |context: Context<'_>, list: &mut Array, test: FnPtr| {
        index_of(context, list, test, 0)
    });
    pure("find").register_into_engine(engine, find);
    pure("find").register_into_engine(engine, |context: Context<'_>, list: &mut Array, test: FnPtr| {
        find(context, list, test, 0)
    });
    pure("filter").register_into_engine(engine, |context: Context<'_>, map: &mut Map, test: FnPtr| {
        partition_map(&context, map.clone(), &test).map(|(accepted, _)| accepted)
    });
    // Each keeps one part, and returns the other.
    for (name, keeps_accepted) in [("retain", true), ("drain", false)] {
        engine.register_fn(name, move |context: Context<'_>, list: &mut Array, test: FnPtr| {
            partition(&context, list.clone(), &test).map(|parts| keep(list, parts, keeps_accepted))
        });
        engine.register_fn(name, move |context: Context<'_>, map: &mut Map, test: FnPtr| {
            partition_map(&context, map.clone(), &test).map(|parts| keep(map, parts, keeps_accepted))
        });
    }
}

fn keep<T>(kept: &mut T, (accepted, others): (T, T), keeps_accepted: bool) -> T {
    let (stays, goes) = if keeps_accepted { (accepted, others) } else { (others, accepted) };
    *kept = stays;
    goes
}

/// No answer, as from an `if` with no `else`, counts as false.
fn truth(method: &str, answer: &Dynamic) -> Answer<bool> {
    if answer.is_unit() {
        return Ok(false);
    }
    answer.as_bool().map_err(|_| {
        let found = kind_of_dynamic(answer);
        let error = Error::new(format!("the function given to `{method}` must return true or false, not {found}"));
        raise(error.help("compare it with something, as in `|x| x % 2 == 1`"))
    })
}

/// The function gets the item as `this` or as its first parameter, and may also take its index.
fn accepts(context: &Context<'_>, test: &FnPtr, item: &mut Dynamic, index: usize) -> Answer<bool> {
    let index = Dynamic::from_int(index as i64);
    let answer = test.call_raw_with_extra_args(context.fn_name(), context, Some(item), [], [index], Some(0))?;
    truth(context.fn_name(), &answer)
}

/// The first place from `start` on at which the answer is `wanted`. A negative `start` counts from the end.
fn position(context: &Context<'_>, list: &mut Array, test: &FnPtr, start: i64, wanted: bool) -> Answer<Option<usize>> {
    let start = if start < 0 { (start + list.len() as i64).max(0) } else { start };
    for (index, item) in list.iter_mut().enumerate().skip(usize::try_from(start).unwrap_or(usize::MAX)) {
        if accepts(context, test, item, index)? == wanted {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn index_of(context: Context<'_>, list: &mut Array, test: FnPtr, start: i64) -> Answer<i64> {
    Ok(position(&context, list, &test, start, true)?.map_or(-1, |place| place as i64))
}

fn find(context: Context<'_>, list: &mut Array, test: FnPtr, start: i64) -> Answer<Dynamic> {
    Ok(position(&context, list, &test, start, true)?.map_or(Dynamic::UNIT, |place| list[place].clone()))
}

/// The items that are accepted, and the others.
fn partition(context: &Context<'_>, list: Array, test: &FnPtr) -> Answer<(Array, Array)> {
    let mut accepted = Array::new();
    let mut others = Array::new();
    for (index, mut item) in list.into_iter().enumerate() {
        let part = if accepts(context, test, &mut item, index)? { &mut accepted } else { &mut others };
        part.push(item);
    }
    Ok((accepted, others))
}

/// The function gets each key, and its value as `this` or as its second parameter.
fn partition_map(context: &Context<'_>, map: Map, test: &FnPtr) -> Answer<(Map, Map)> {
    let mut accepted = Map::new();
    let mut others = Map::new();
    for (key, mut value) in map {
        let name = context.fn_name();
        let answer =
            test.call_raw_with_extra_args(name, context, Some(&mut value), [key.as_str().into()], [], Some(1))?;
        let part = if truth(name, &answer)? { &mut accepted } else { &mut others };
        part.insert(key, value);
    }
    Ok((accepted, others))
}

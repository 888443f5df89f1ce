//! The library, as the page calls it. Data crosses as JSON, and an error is thrown as a `Diagnostic`.

mod question;
mod rules;
mod table;

use serde::Serialize;
use tsify::Tsify;
use war_sandbox::{CountingAllocator, DeckTopic, HouseRule, Preset, RuleKey, ScriptName};
use wasm_bindgen::prelude::*;

/// Gives scripts their limit on memory.
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// What JavaScript catches.
pub struct Thrown(JsValue);

type Result<T> = std::result::Result<T, Thrown>;

impl From<war_sandbox::Error> for Thrown {
    fn from(error: war_sandbox::Error) -> Self {
        Self(to_js(&error.diagnostic()))
    }
}

impl From<serde_json::Error> for Thrown {
    fn from(error: serde_json::Error) -> Self {
        Self(JsError::from(error).into())
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = JSON, js_name = parse)]
    fn parse_json(text: &str) -> JsValue;
}

fn to_js(data: &impl Serialize) -> JsValue {
    parse_json(&serde_json::to_string(data).expect("plain data"))
}

/// What the page offers before any rules are loaded.
#[derive(Serialize, Tsify)]
struct Catalog {
    presets: Vec<Preset>,
    house_rules: Vec<HouseRule>,
    topics: Vec<DeckTopic>,
    keys: Vec<RuleKey>,
    names: Vec<ScriptName>,
}

#[wasm_bindgen(unchecked_return_type = "Catalog")]
pub fn catalog() -> Result<JsValue> {
    Ok(to_js(&Catalog {
        presets: Preset::all()?,
        house_rules: HouseRule::built_in()?,
        topics: DeckTopic::all(),
        keys: RuleKey::all(),
        names: ScriptName::all(),
    }))
}

/// The text of a file such as `rules/peace.yaml`.
#[wasm_bindgen(js_name = builtInFile)]
pub fn built_in_file(path: &str) -> Option<String> {
    Preset::file(path)
}

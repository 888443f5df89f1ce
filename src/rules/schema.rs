//! A JSON Schema for rule files, made from the table of keys.

use serde_json::{Value, json};

use super::keys::{KEYS, Key, Kind};
use super::zones_key::FIELDS as ZONE_FIELDS;
use crate::base::limits;

/// Describes each key's standard spelling. The program itself reads looser ones too.
pub fn json_schema() -> Value {
    let section = || json!({ "type": ["object", "null"], "additionalProperties": false, "properties": {} });
    let mut root = section();
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root["title"] = json!("war-sandbox rule file");
    for key in KEYS {
        let (parent, name) = key.section_and_name();
        let holder = match parent {
            Some(parent) => &mut root["properties"][parent],
            None => &mut root,
        };
        if holder.is_null() {
            *holder = section();
        }
        holder["properties"][name] = describe(key);
    }
    // The dotted form works in a file too.
    for key in KEYS.iter().filter(|key| key.path.contains('.')) {
        let pointer = key.path.replace('.', "/properties/");
        root["properties"][key.path] = json!({ "$ref": format!("#/properties/{pointer}") });
    }
    let zone = "#/properties/zones/anyOf/0/additionalProperties";
    root["patternProperties"] = json!({ r"^params\..": {}, r"^house_rules\..": {}, r"^handicap\..": {}, r"^deck\.edits\..": {}, r"^zones\.[^.]+$": { "$ref": zone } });
    for field in ZONE_FIELDS {
        let pattern = format!(r"^zones\.[^.]+\.{field}$");
        root["patternProperties"][pattern] = json!({ "$ref": format!("{zone}/properties/{field}") });
    }
    root
}

fn describe(key: &Key) -> Value {
    let whole = |least: i64, most: i64| json!({ "type": "integer", "minimum": least, "maximum": most });
    let list = |items: Value, least: usize, most: usize| json!({ "type": "array", "items": items, "minItems": least, "maxItems": most });
    let count_or_names = |least: usize, most: usize| {
        vec![whole(least as i64, most as i64), list(json!({ "type": ["string", "integer"] }), least, most)]
    };
    let mut forms = match key.kind {
        Kind::Text => vec![json!({ "type": "string" })],
        Kind::Flag => vec![json!({ "type": "boolean" })],
        Kind::Word(words) => vec![json!({ "enum": words })],
        Kind::Whole(least, most) => vec![whole(least, most)],
        Kind::Decimal(least, most) => vec![json!({ "type": "number", "minimum": least, "maximum": most })],
        Kind::Players => count_or_names(2, limits::PLAYERS),
        Kind::Ranks => count_or_names(1, limits::RANKS),
        Kind::Teams => {
            let member = json!({ "anyOf": [whole(1, limits::PLAYERS as i64), { "type": "string" }] });
            vec![list(list(member, 1, limits::PLAYERS), 0, limits::PLAYERS)]
        }
        Kind::Cards => {
            let field = json!({ "type": ["string", "number", "boolean", "null"] });
            let card =
                json!({ "type": ["string", "number", "object"], "required": ["name"], "additionalProperties": field });
            vec![json!({ "type": "string" }), list(card, 1, limits::CARDS)]
        }
        Kind::Make => {
            let number = json!({ "type": ["number", "string", "null"] });
            let properties = json!({
                "patterns": { "type": ["string", "array"], "items": { "type": ["string", "number"] } },
                "least": number,
                "most": number,
                "whole": { "type": ["boolean", "null"] },
                "cards": { "anyOf": [whole(2, limits::RANKS as i64), { "type": "null" }] },
            });
            vec![json!({ "type": "object", "properties": properties, "additionalProperties": false })]
        }
        Kind::Headings => vec![json!({ "type": ["string", "array"], "items": { "type": "string" } })],
        Kind::Edits => vec![json!({ "type": "object", "additionalProperties": { "type": ["object", "null"] } })],
        Kind::Handicap => vec![
            json!({ "type": "object", "additionalProperties": { "type": ["integer", "string", "array", "null"] } }),
        ],
        Kind::Deal => vec![json!({ "type": ["string", "array"] })],
        Kind::Zones => {
            let fields = json!({
                "face": { "enum": ["up", "down", "owner", null] },
                "each_player": { "type": ["boolean", "null"] },
                "cards": { "type": ["string", "integer", "array", "null"] },
            });
            let zone = json!({ "type": ["object", "null"], "additionalProperties": false, "properties": fields });
            vec![json!({ "type": "object", "maxProperties": limits::ZONES, "additionalProperties": zone })]
        }
        Kind::Strategies => {
            let text = json!({ "type": "string" });
            let fields = json!({ "name": text, "script_text": text });
            let script = json!({ "type": "object", "additionalProperties": false, "properties": fields });
            vec![list(json!({ "anyOf": [text, script] }), 1, limits::PLAYERS), text]
        }
        Kind::Tests => {
            let fields = json!({
                "name": { "type": "string" },
                "deal": { "type": ["string", "array"] },
                "seed": { "type": "integer", "minimum": 0 },
                "set": { "type": ["string", "array"], "items": { "type": "string" } },
                "choices": { "type": ["string", "number", "array"] },
                "expect": { "type": "object" },
            });
            vec![list(
                json!({ "type": "object", "additionalProperties": false, "properties": fields }),
                0,
                limits::TESTS,
            )]
        }
        Kind::HouseRules => {
            let with_params = json!({ "type": "object", "properties": { "rule": { "type": ["string", "object"] } } });
            let entry = json!({ "anyOf": [with_params, { "enum": ["on", "off", true, false, null] }] });
            let names = list(json!({ "type": "string" }), 0, limits::HOUSE_RULES);
            vec![json!({ "type": "object", "additionalProperties": entry }), names]
        }
        Kind::Params => vec![json!({ "type": "object" })],
    };
    forms.push(json!({ "type": "null" }));
    json!({ "description": key.meaning, "default": key.default(), "anyOf": forms })
}

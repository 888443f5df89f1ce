//! What the rules say about reading a table.

use crate::base::text;

/// The keys of the rule file that bear on reading a table.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub name_from: Vec<String>,
    pub value_from: Option<String>,
    pub count_from: Option<String>,
    pub ignore: Vec<String>,
    pub in_order: bool,
    /// Whether a name such as `9:40` is a time.
    pub reads_times: bool,
    /// Whether a flip has several cards.
    pub adds_values: bool,
    pub script: ScriptUse,
    /// The script and its params, in lower case. Empty if there is no script.
    pub script_text: String,
}

impl Settings {
    /// The headings that name the cards, rank them or count them.
    pub fn headings(&self) -> Vec<&str> {
        self.name_from.iter().chain(&self.value_from).chain(&self.count_from).map(String::as_str).collect()
    }

    /// Whether the script names this attribute, or goes through them all.
    pub fn script_plays_on(&self, attribute: &str) -> bool {
        let words = self.script_text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let script = format!("_{}_", text::join(words, "_"));
        [attribute, "attributes", "number_facts"].iter().any(|name| script.contains(&format!("_{name}_")))
    }
}

/// What the rules' script makes of the cards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScriptUse {
    pub ranks_cards: bool,
    pub reads_values: bool,
}

impl ScriptUse {
    /// Whether the cards need no values.
    pub fn ranks_without_values(self) -> bool {
        self.ranks_cards && !self.reads_values
    }
}

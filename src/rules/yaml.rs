//! The one place that reads YAML: into a bounded tree, and again to find where a value stands.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::node::Node;
use crate::base::{Error, Place, Result, Source, limits, text};

/// The way to a value: at each level, the index of a map's entry or of a list's item.
pub type Route = Vec<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Key,
    Value,
}

#[derive(Debug)]
pub struct Document {
    pub source: Arc<Source>,
    /// Which of the file's `---` parts has the content.
    index: usize,
    /// The places found so far. Finding one reads the whole file, and each test loads the same rules again.
    places: Mutex<HashMap<(Route, Part), Option<Place>>>,
}

impl Document {
    fn new(source: Arc<Source>, index: usize) -> Self {
        Self { source, index, places: Mutex::default() }
    }

    pub fn parse(source: &Source) -> Result<(Self, Node)> {
        let source = Source::new(&source.name, tidy(&source.text));
        if let Some((at, _)) = source.text.match_indices(['[', '{']).nth(limits::YAML_BRACKETS) {
            let most = text::counted(limits::YAML_BRACKETS, "opening bracket");
            return Err(Error::new(format!("a rule file may have at most {most}")).at(source.word_at(at)));
        }
        let budget = Budget { values: limits::YAML_VALUES.into(), bytes: TEXT_BYTES.into() };
        let mut index = 0;
        let mut root = Node::Null;
        for (at, part) in serde_yaml::Deserializer::from_str(&source.text).enumerate() {
            let reader = Reader { text: &source.text, budget: &budget, depth: 0 };
            match (reader.deserialize(part).map_err(|fault| explain(&source, &fault))?, &root) {
                (Node::Null, _) => {}
                (node, Node::Null) => {
                    index = at;
                    root = node;
                }
                _ => {
                    let place = Self::new(source.clone(), at).locate(&[], Part::Value);
                    let error = Error::new("this file has a second set of rules, after a `---` line");
                    return Err(error.at(place).help("remove the `---`, or give each set its own file"));
                }
            }
        }
        if let Some(part) = serde_yaml::Deserializer::from_str(&source.text).nth(index) {
            NumberSpellings(&mut root).deserialize(part).map_err(|fault| explain(&source, &fault))?;
        }
        root.apply_merge_keys();
        Ok((Self::new(source, index), root))
    }

    pub fn locate(&self, route: &[usize], part: Part) -> Option<Place> {
        let mut places = self.places.lock().unwrap_or_else(PoisonError::into_inner);
        places.entry((route.to_vec(), part)).or_insert_with(|| self.seek(route, part)).clone()
    }

    /// serde_yaml gives places only with errors, so this reads again and fails on purpose.
    fn seek(&self, route: &[usize], part: Part) -> Option<Place> {
        let document = serde_yaml::Deserializer::from_str(&self.source.text).nth(self.index)?;
        let found = Seeker { route, part }.deserialize(document).err()?.location()?;
        let start = self.source.offset(found.line(), found.column());
        let line = self.source.text[start..].lines().next().unwrap_or("");
        let line = line.split(" #").next().unwrap_or(line);
        let ends: &[char] = match part {
            Part::Key => &[':'],
            Part::Value if line.starts_with(['[', '{', '"', '\'']) || !line.contains('}') => &[],
            Part::Value => &[',', '}'],
        };
        Some(self.source.place(start..start + line.split(ends).next().unwrap_or(line).trim_end().len()))
    }
}

/// Undoes what editors and web pages do to indentation, where that has only one reading.
fn tidy(written: &str) -> String {
    let written = written.replace('\u{a0}', " ");
    let has_spaces = written.lines().any(|line| line.starts_with(' ') && !line.trim().is_empty());
    let untab = |line: &str| {
        let rest = line.trim_start_matches('\t');
        match line.trim() {
            "" => "\n".to_owned(),
            _ if has_spaces => line.to_owned(),
            _ => "  ".repeat(line.len() - rest.len()) + rest,
        }
    };
    written.split_inclusive('\n').map(untab).collect()
}

fn explain(source: &Arc<Source>, fault: &serde_yaml::Error) -> Error {
    let full = fault.to_string();
    let message = full.split(" at line ").next().unwrap_or(&full);
    if message.starts_with("repetition limit") {
        return Error::new(format!("`{}` repeats its aliases too often", source.name)).help("write the values out");
    }
    let Some(found) = fault.location() else {
        let offset = source.text.find(|c: char| c.is_control() && !c.is_whitespace());
        return Error::new(format!("`{}` is not valid YAML: {message}", source.name))
            .at(offset.map(|at| source.word_at(at)));
    };
    let mut place = source.word_at(source.offset(found.line(), found.column()));
    if let Some((_, limit)) = message.split_once(PAST_LIMIT) {
        return Error::new(format!("{PAST_LIMIT}{limit}")).at(place);
    }
    if message.contains(NO_VALUE) {
        let help = "inside `{ }` a comma ends a value: write 1200 or 1.2 without one, put quotes round text that has \
                    one, and write each entry as `key: value`";
        return Error::new(NO_VALUE).at(place).help(help);
    }
    let line = place.whole_line().to_owned();
    let help = if message.contains("control characters") {
        place = source.word_at(found.index());
        "remove the invisible character"
    } else if line.trim_start_matches(' ').starts_with('\t') {
        "this line is indented with a tab and others with spaces; use spaces throughout"
    } else if line.starts_with("```") {
        "remove the lines of backticks, which are left over from copying"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\") in place of the curly ones"
    } else if message.contains("escape") || message.contains("hexadecimal") {
        "a backslash is special inside double quotes; use single quotes, or `/` in a path"
    } else if place.rest_of_line().starts_with('*') || message.contains("alphabetic or numeric") {
        "put quotes round a value that starts with `*` or `&`"
    } else if full.contains("flow") || full.contains("quoted scalar") {
        "a bracket or a quote that opens here or above is not closed"
    } else {
        "write `key: value` with a space after the colon, line up the keys of a section, and quote text that has `: ` in it"
    };
    Error::new(format!("this is not valid YAML: {message}")).at(place).help(help)
}

const TEXT_BYTES: usize = 2 * limits::FILE_BYTES + limits::TABLE_BYTES;
const NO_VALUE: &str = "this is read as a key with no value";
const PAST_LIMIT: &str = "a rule file may ";

/// How much more may be read. Aliases count each time they are used, so a small file cannot expand without end.
struct Budget {
    values: Cell<usize>,
    bytes: Cell<usize>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    budget: &'a Budget,
    depth: usize,
}

type Read<T, E> = std::result::Result<T, E>;

impl Reader<'_> {
    fn spend<E: de::Error>(self, bytes: usize) -> Read<(), E> {
        let too_much = || {
            let values = text::counted(limits::YAML_VALUES, "value");
            let size = TEXT_BYTES >> 10;
            E::custom(format!("{PAST_LIMIT}hold at most {values} and {size} KB of text, with its aliases written out"))
        };
        self.budget.values.set(self.budget.values.get().checked_sub(1).ok_or_else(too_much)?);
        self.budget.bytes.set(self.budget.bytes.get().checked_sub(bytes).ok_or_else(too_much)?);
        Ok(())
    }

    fn scalar<E: de::Error>(self, node: Node) -> Read<Node, E> {
        self.spend(0)?;
        Ok(node)
    }

    fn text<E: de::Error>(self, text: &str, quoted: bool) -> Read<Node, E> {
        self.spend(text.len())?;
        let curly =
            text.strip_prefix(['“', '‘', '„']).and_then(|rest| rest.strip_suffix(['”', '’', '“'])).filter(|_| !quoted);
        Ok(Node::Text { text: curly.unwrap_or(text).to_owned(), quoted: quoted || curly.is_some() })
    }

    fn inside<E: de::Error>(self) -> Read<Self, E> {
        if self.depth == limits::NESTING {
            return Err(E::custom(format!("{PAST_LIMIT}nest at most {} deep", limits::NESTING)));
        }
        self.spend(0)?;
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Read<Node, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a plain value; quote text that starts with `!`")
    }

    fn visit_unit<E: de::Error>(self) -> Read<Node, E> {
        self.scalar(Node::Null)
    }

    fn visit_none<E: de::Error>(self) -> Read<Node, E> {
        self.scalar(Node::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Read<Node, E> {
        self.scalar(Node::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Read<Node, E> {
        self.scalar(Node::Whole(value.into(), String::new()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Read<Node, E> {
        self.scalar(Node::Whole(value.into(), String::new()))
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Read<Node, E> {
        self.scalar(Node::Whole(value, String::new()))
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Read<Node, E> {
        self.scalar(Node::Decimal(value as f64, String::new()))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Read<Node, E> {
        self.scalar(Node::Decimal(value, String::new()))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Read<Node, E> {
        self.text(value, true)
    }

    /// Borrowed text is a slice of the file, so the character before it shows if it was quoted.
    fn visit_borrowed_str<E: de::Error>(self, value: &'de str) -> Read<Node, E> {
        let before = self.text.get(..(value.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize));
        self.text(value, before.is_some_and(|before| before.ends_with(['"', '\''])))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Read<Node, A::Error> {
        let inside = self.inside()?;
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(inside)? {
            list.push(item);
        }
        Ok(Node::List(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Read<Node, A::Error> {
        let inside = self.inside()?;
        let mut map = Vec::new();
        while let Some(key) = entries.next_key_seed(KeyReader { text: self.text })? {
            self.spend(key.len())?;
            map.push((key.trim_matches(['“', '”', '‘', '’']).to_owned(), entries.next_value_seed(inside)?));
        }
        Ok(Node::Map(map))
    }
}

/// Reads a key, and refuses one with no colon after it. In `{name: A, pop: 1,200}`, YAML takes `200` for a key.
struct KeyReader<'a> {
    text: &'a str,
}

impl<'de> DeserializeSeed<'de> for KeyReader<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Read<String, D::Error> {
        input.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for KeyReader<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Read<String, E> {
        // A key that needed no unescaping is a slice of the file.
        let start = (key.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize);
        let after = self.text.get(start.saturating_add(key.len())..).unwrap_or("");
        if after.trim_start_matches(['"', '\'']).trim_start().starts_with([',', '}']) {
            return Err(E::custom(NO_VALUE));
        }
        Ok(key.to_owned())
    }
}

/// Reads a document again for the text of its numbers, which serde_yaml gives only when asked for text.
struct NumberSpellings<'a>(&'a mut Node);

impl<'de> DeserializeSeed<'de> for NumberSpellings<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Read<(), D::Error> {
        match self.0 {
            Node::Whole(_, written) | Node::Decimal(_, written) => {
                *written = de::Deserialize::deserialize(input)?;
                Ok(())
            }
            Node::List(_) | Node::Map(_) => input.deserialize_any(self),
            _ => input.deserialize_ignored_any(IgnoredAny).map(drop),
        }
    }
}

impl<'de> Visitor<'de> for NumberSpellings<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("what was read before")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Read<(), A::Error> {
        let Node::List(items) = self.0 else { return Ok(()) };
        for item in items {
            input.next_element_seed(NumberSpellings(item))?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Read<(), A::Error> {
        let Node::Map(entries) = self.0 else { return Ok(()) };
        for (_, value) in entries {
            input.next_key::<IgnoredAny>()?;
            input.next_value_seed(NumberSpellings(value))?;
        }
        Ok(())
    }
}

/// Follows a route, and fails at its end. The error's location is then the place of that key or value.
#[derive(Clone, Copy)]
struct Seeker<'a> {
    route: &'a [usize],
    part: Part,
}

impl<'de> DeserializeSeed<'de> for Seeker<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Read<(), D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seeker<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the way to a value")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Read<(), A::Error> {
        let Some((&index, route)) = self.route.split_first() else { return Err(de::Error::custom("found")) };
        for _ in 0..index {
            items.next_element::<IgnoredAny>()?;
        }
        items.next_element_seed(Self { route, ..self }).map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Read<(), A::Error> {
        let Some((&index, route)) = self.route.split_first() else { return Err(de::Error::custom("found")) };
        for _ in 0..index {
            entries.next_entry::<IgnoredAny, IgnoredAny>()?;
        }
        let onward = Self { route, ..self };
        if route.is_empty() && self.part == Part::Key {
            return entries.next_key_seed(onward).map(drop);
        }
        // An entry that `<<` brought in is not written here.
        entries.next_key::<IgnoredAny>()?.ok_or_else(|| de::Error::custom("found"))?;
        entries.next_value_seed(onward)
    }
}

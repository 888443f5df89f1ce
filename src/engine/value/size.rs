//! How large a value is. Lists and maps keep a running total, so that a limit is checked without a walk.

use std::hash::{Hash, Hasher};

use super::{Object, Value};

/// It follows from a value's contents, so it takes no part in equality.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    /// As `game.state` counts them.
    pub values: usize,
    pub text_bytes: usize,
    /// How many of the values `game.state` cannot hold as they are.
    pub unstorable: usize,
    /// Lists and maps inside one another. It may be too high after something deep was taken out.
    pub depth: usize,
}

impl Size {
    pub(super) const ONE: Self = Self { values: 1, text_bytes: 0, unstorable: 0, depth: 0 };
    /// Of a list or a map with nothing in it.
    pub(super) const EMPTY: Self = Self { depth: 1, ..Self::ONE };

    pub(super) fn of_key(key: &Value) -> Self {
        Self { values: key.size().values - 1, ..Self::default() }
    }

    fn of_text(bytes: usize) -> Self {
        Self { values: 2 + bytes / 16, text_bytes: bytes, ..Self::ONE }
    }

    #[inline]
    pub(super) fn add(&mut self, part: Self) {
        self.values += part.values;
        self.text_bytes += part.text_bytes;
        self.unstorable += part.unstorable;
        self.depth = self.depth.max(part.depth + 1);
    }

    #[inline]
    pub(super) fn subtract(&mut self, part: Self) {
        self.values -= part.values;
        self.text_bytes -= part.text_bytes;
        self.unstorable -= part.unstorable;
    }
}

impl PartialEq for Size {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Size {}

impl Hash for Size {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Value {
    #[inline]
    pub fn size(&self) -> Size {
        match self {
            Self::Nothing | Self::False | Self::True => Size::ONE,
            Self::Whole(_) | Self::Decimal(_) | Self::Char(_) | Self::Card(_) => Size::ONE,
            Self::ShortText(packed) => Size::of_text(packed.len()),
            Self::Numbers(packed) | Self::Cards(packed) => Size { values: 1 + packed.len(), ..Size::EMPTY },
            Self::Object(object) => object.size(),
            _ => Size { unstorable: 1, ..Size::ONE },
        }
    }
}

impl Object {
    #[inline]
    fn size(&self) -> Size {
        match self {
            Self::Text(text) => Size::of_text(text.len()),
            Self::List(list) => list.size,
            Self::Map(map) => map.size,
            Self::Labelled { strength, .. } => labelled_size(strength),
            Self::Verdict(_) => Size { unstorable: 1, ..Size::ONE },
            // Over every limit, as nothing is known of what it holds.
            Self::Opaque { .. } => Size { values: 1 << 24, unstorable: 1, ..Size::ONE },
        }
    }
}

#[inline(never)]
fn labelled_size(strength: &Value) -> Size {
    let mut size = Size { unstorable: 1, ..Size::ONE };
    size.add(strength.size());
    size
}

//! Values that are lists.

use super::word::Packed;
use super::{Object, Size, Value};
use crate::cards::Card;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct List {
    pub(super) items: Vec<Value>,
    pub(super) size: Size,
}

impl Value {
    #[inline]
    pub fn empty_list() -> Self {
        Self::Numbers(Packed::default())
    }

    /// `None` unless it is a list.
    #[inline]
    pub fn list_len(&self) -> Option<usize> {
        match (self, self.as_object()) {
            (Self::Numbers(packed) | Self::Cards(packed), _) => Some(packed.len()),
            (_, Some(Object::List(list))) => Some(list.items.len()),
            _ => None,
        }
    }

    #[inline]
    pub fn item(&self, index: usize) -> Option<Self> {
        match (self, self.as_object()) {
            (Self::Numbers(packed), _) => packed.get(index).map(|byte| Self::Whole(byte.into())),
            (Self::Cards(packed), _) => packed.get(index).map(|byte| Card::from_index(byte.into()).into()),
            (_, Some(Object::List(list))) => list.items.get(index).cloned(),
            _ => None,
        }
    }

    #[inline]
    pub fn items(&self) -> Option<impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone> {
        Some((0..self.list_len()?).map(|index| self.item(index).unwrap_or_default()))
    }

    /// Where `index` is in a list. A negative one counts from the end.
    #[inline]
    pub fn place_of(&self, index: i64) -> Option<usize> {
        let length = self.list_len()?;
        usize::try_from(if index < 0 { index + length as i64 } else { index }).ok().filter(|&place| place < length)
    }

    /// `None` unless it is a list.
    #[inline]
    pub fn push(&mut self, item: Self) -> Option<()> {
        if let Some(packed) = self.packed_with(&item) {
            *self = packed;
        } else if let Some(Object::List(list)) = self.as_object_mut() {
            list.size.add(item.size());
            list.items.push(item);
        } else {
            let items: Vec<Self> = self.items()?.chain([item]).collect();
            *self = Self::unpacked(items);
        }
        Some(())
    }

    /// `None` unless it is a list with an item.
    pub fn pop(&mut self) -> Option<Self> {
        match self.as_object_mut() {
            Some(Object::List(list)) if list.items.len() > Packed::CAPACITY + 1 => {
                list.items.pop().inspect(|item| list.size.subtract(item.size()))
            }
            _ => self.edit_items(Vec::pop)?,
        }
    }

    /// `None` unless it is a list. It takes time by the list's length, whatever `change` does.
    pub fn edit_items<T>(&mut self, change: impl FnOnce(&mut Vec<Self>) -> T) -> Option<T> {
        let mut items = match self.as_object_mut() {
            Some(Object::List(list)) => std::mem::take(&mut list.items),
            _ => self.items()?.collect(),
        };
        let result = change(&mut items);
        *self = if items.len() > Packed::CAPACITY { Self::unpacked(items) } else { items.into_iter().collect() };
        Some(result)
    }

    /// Returns the item that was there.
    pub(super) fn replace_item(&mut self, place: usize, item: Self) -> Option<Self> {
        match self.as_object_mut() {
            Some(Object::List(list)) if list.items.len() > Packed::CAPACITY => {
                list.size.add(item.size());
                let old = std::mem::replace(&mut list.items[place], item);
                list.size.subtract(old.size());
                Some(old)
            }
            _ => {
                let old = self.item(place);
                let changed = self.items()?.zip(0..).map(|(kept, at)| if at == place { item.clone() } else { kept });
                *self = changed.collect();
                old
            }
        }
    }

    /// This list with one more item, if that can be packed.
    #[inline]
    fn packed_with(&self, item: &Self) -> Option<Self> {
        let card = |list: Packed, card: Card| list.with(card.index().try_into().ok()?).map(Self::Cards);
        match (self, item) {
            (Self::Numbers(list), Self::Whole(number)) => list.with((*number).try_into().ok()?).map(Self::Numbers),
            (Self::Cards(list), Self::Card(item)) => card(*list, item.get()),
            (Self::Numbers(list), Self::Card(item)) if list.len() == 0 => card(*list, item.get()),
            _ => None,
        }
    }

    fn unpacked(items: Vec<Self>) -> Self {
        let mut size = Size::EMPTY;
        for item in items.iter() {
            size.add(item.size());
        }
        Object::List(List { items, size }).into()
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::empty_list();
        let mut rest = items.into_iter().map(T::into);
        while let Some(item) = rest.next() {
            let Some(longer) = list.packed_with(&item) else {
                let mut items = Vec::with_capacity(Packed::CAPACITY + 1 + rest.size_hint().0);
                items.extend(list.items().into_iter().flatten());
                items.push(item);
                items.extend(rest);
                return Self::unpacked(items);
            };
            list = longer;
        }
        list
    }
}

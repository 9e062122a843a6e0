//! Lists, which keep count of their weight as they change.

use std::ops::Deref;

use smallvec::SmallVec;
use triomphe::{Arc, UniqueArc};

use super::{Object, Value};

/// So many items need no allocation of their own.
const INLINE: usize = 7;

#[derive(Debug, Default)]
pub(crate) struct List {
    items: SmallVec<[Value; INLINE]>,
    /// The weight of the objects among its items.
    nested: usize,
}

impl Clone for List {
    fn clone(&self) -> Self {
        Self { items: self.items.iter().cloned().collect(), nested: self.nested }
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        &self.items
    }
}

impl List {
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        Self { items: SmallVec::with_capacity(capacity), nested: 0 }
    }

    #[inline]
    pub fn weight(&self) -> usize {
        self.items.len() + self.nested
    }

    #[inline(always)]
    pub fn push(&mut self, item: Value) {
        self.nested += item.weight_within();
        self.items.push(item);
    }

    pub fn insert(&mut self, place: usize, item: Value) {
        self.nested += item.weight_within();
        self.items.insert(place, item);
    }

    pub fn append(&mut self, items: &[Value]) {
        self.extend(items.iter().cloned());
    }

    #[inline]
    pub fn remove(&mut self, place: usize) -> Value {
        let item = self.items.remove(place);
        self.nested -= item.weight_within();
        item
    }

    /// Lets an item be changed or replaced.
    #[inline]
    pub fn edit<T>(&mut self, place: usize, change: impl FnOnce(&mut Value) -> T) -> T {
        let item = &mut self.items[place];
        self.nested -= item.weight_within();
        let result = change(item);
        self.nested += item.weight_within();
        result
    }

    /// The items, only to be put in another order, or for a number to replace a number.
    pub fn reorder(&mut self) -> &mut [Value] {
        &mut self.items
    }
}

impl<T: Into<Value>> Extend<T> for List {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let items = items.into_iter();
        if items.size_hint().0 > INLINE {
            self.items.reserve(items.size_hint().0);
        }
        for item in items {
            self.push(item.into());
        }
    }
}

impl<T: Into<Value>> FromIterator<T> for List {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        list.extend(items);
        list
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        List::from_iter(items).into()
    }
}

impl From<List> for Value {
    #[inline(always)]
    fn from(list: List) -> Self {
        if list.is_empty() { Self::EmptyList } else { Object::List(list).into() }
    }
}

impl Value {
    /// Fills a list where it is to stay, which saves moving it there. `build` must add something.
    #[inline(always)]
    pub fn list_built<E>(capacity: usize, build: impl FnOnce(&mut List) -> Result<(), E>) -> Result<Self, E> {
        let mut object = UniqueArc::new(Object::List(List::default()));
        if let Object::List(list) = &mut *object {
            if capacity > INLINE {
                list.items.reserve(capacity);
            }
            build(list)?;
        }
        Ok(Self::Shared(object.shareable()))
    }

    /// The list, if nothing else holds it.
    #[inline(always)]
    pub fn own_list(&mut self) -> Option<&mut List> {
        if let Object::List(list) = self.own_object()? { Some(list) } else { None }
    }

    #[inline(always)]
    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Self::Shared(object) => match &**object {
                Object::List(list) => Some(list),
                _ => None,
            },
            Self::EmptyList => Some(&[]),
            _ => None,
        }
    }

    /// The items of a list, or else the value alone.
    #[inline]
    pub fn one_or_many(&self) -> &[Value] {
        self.as_list().unwrap_or(std::slice::from_ref(self))
    }

    /// The list, to be changed. One that is held elsewhere is copied first.
    #[inline]
    pub fn list_mut(&mut self) -> Option<&mut List> {
        if let Self::EmptyList = self {
            *self = Object::List(List::default()).into();
        }
        match self {
            Self::Shared(object) if matches!(**object, Object::List(_)) => match Arc::make_mut(object) {
                Object::List(list) => Some(list),
                _ => None,
            },
            _ => None,
        }
    }
}

/// A change to a stretch of a list: so many items from `start` give way to others.
#[derive(Clone, Copy)]
pub(crate) struct Splice<'a> {
    pub start: usize,
    pub removed: usize,
    pub added: &'a [Value],
}

impl<'a> Splice<'a> {
    /// The one stretch in which two lists differ.
    pub fn between(old: &[Value], new: &'a [Value]) -> Self {
        let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let (old, new) = (&old[start..], &new[start..]);
        let same_ending = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        Self { start, removed: old.len() - same_ending, added: &new[..new.len() - same_ending] }
    }

    #[inline]
    pub fn places(self) -> std::ops::Range<usize> {
        self.start..self.start + self.removed
    }

    /// The stretch must lie within the list.
    #[inline]
    pub fn apply(self, list: &mut List) {
        match (self.removed, self.added) {
            (1, [item]) => list.edit(self.start, |own| *own = item.clone()),
            (0, added) if self.start == list.len() => list.append(added),
            _ => {
                self.places().for_each(|_| drop(list.remove(self.start)));
                self.added.iter().enumerate().for_each(|(offset, item)| list.insert(self.start + offset, item.clone()));
            }
        }
    }
}

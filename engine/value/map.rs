//! Maps. Most have a few keys that are words, and are searched by pointer.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use triomphe::{Arc, UniqueArc};

use super::{Object, Text, Value, Word};

const MOST_IN_A_ROW: usize = 16;

#[derive(Debug, Clone, Default)]
pub(crate) struct Map {
    entries: Entries,
    /// The weight of the objects among its keys and items.
    nested: usize,
    /// It counts resources, so `+` and `-` go key by key. Equality takes no notice.
    pub is_amounts: bool,
}

/// Neither form is in order: whoever shows a map's order calls [`Map::sorted`].
#[derive(Debug, Clone)]
enum Entries {
    Row(SmallVec<[(Word, Value); 5]>),
    Table(FxHashMap<Text, Value>),
}

impl Default for Entries {
    #[inline]
    fn default() -> Self {
        Self::Row(SmallVec::new())
    }
}

#[inline]
fn place_in(row: &[(Word, Value)], key: &Text) -> Option<usize> {
    match key.as_word() {
        Some(word) => row.iter().position(|(other, _)| *other == word),
        None => row.iter().position(|(other, _)| other.as_str() == key.as_str()),
    }
}

impl Map {
    #[inline]
    pub fn len(&self) -> usize {
        match &self.entries {
            Entries::Row(row) => row.len(),
            Entries::Table(table) => table.len(),
        }
    }

    #[inline]
    pub fn weight(&self) -> usize {
        2 * self.len() + self.nested
    }

    #[inline]
    pub fn get_word(&self, key: Word) -> Option<&Value> {
        match &self.entries {
            Entries::Row(row) => row.iter().find(|(other, _)| *other == key).map(|(_, item)| item),
            Entries::Table(_) => self.get(&key.into()),
        }
    }

    pub fn get(&self, key: &Text) -> Option<&Value> {
        match &self.entries {
            Entries::Row(row) => place_in(row, key).map(|place| &row[place].1),
            Entries::Table(table) => table.get(key),
        }
    }

    /// Adds a key that it does not have.
    #[inline(always)]
    pub fn add_new(&mut self, key: Word, item: Value) {
        match &mut self.entries {
            Entries::Row(row) if row.len() < MOST_IN_A_ROW => {
                self.nested += item.weight_within();
                row.push((key, item));
            }
            _ => self.insert(key.into(), item),
        }
    }

    #[inline(never)]
    pub fn insert(&mut self, key: Text, item: Value) {
        self.edit(key, |own| *own = item);
    }

    /// Lets an item be changed or replaced. A new key starts with nothing.
    #[inline]
    pub fn edit<T>(&mut self, key: Text, change: impl FnOnce(&mut Value) -> T) -> T {
        let item = self.entries.entry(key, &mut self.nested);
        self.nested -= item.weight_within();
        let result = change(item);
        self.nested += item.weight_within();
        result
    }

    pub fn remove(&mut self, key: &Text) -> Option<Value> {
        let item = match &mut self.entries {
            Entries::Row(row) => row.swap_remove(place_in(row, key)?).1,
            Entries::Table(table) => {
                let (key, item) = table.remove_entry(key)?;
                self.nested -= key.as_value().weight_within();
                item
            }
        };
        self.nested -= item.weight_within();
        Some(item)
    }

    /// Visits each entry, in no set order.
    #[inline(always)]
    pub fn try_each<'a, E>(&'a self, mut visit: impl FnMut(&Text, &'a Value) -> Result<(), E>) -> Result<(), E> {
        match &self.entries {
            Entries::Row(row) => {
                for (key, item) in row {
                    visit(&(*key).into(), item)?;
                }
                Ok(())
            }
            Entries::Table(table) => try_each_in(table, &mut visit),
        }
    }

    /// Its entries, in no set order.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Value)> {
        let (row, table) = match &self.entries {
            Entries::Row(row) => (&row[..], None),
            Entries::Table(table) => (&[][..], Some(table)),
        };
        let in_table = table.into_iter().flatten().map(|(key, item)| (key.as_str(), item));
        row.iter().map(|(key, item)| (key.as_str(), item)).chain(in_table)
    }

    /// Its entries, by key.
    pub fn sorted(&self) -> Vec<(Text, &Value)> {
        let mut entries: Vec<(Text, &Value)> = match &self.entries {
            Entries::Row(row) => row.iter().map(|(key, item)| ((*key).into(), item)).collect(),
            Entries::Table(table) => table.iter().map(|(key, item)| (key.clone(), item)).collect(),
        };
        entries.sort_unstable_by(|(a, _), (b, _)| a.as_str().cmp(b.as_str()));
        entries
    }

    /// Adds another's entries, which replace its own.
    pub fn merge(&mut self, other: &Self) {
        let Ok(()) = other.try_each(|key, item| {
            self.insert(key.clone(), item.clone());
            Ok::<(), std::convert::Infallible>(())
        });
    }
}

#[inline(never)]
fn try_each_in<'a, E>(
    table: &'a FxHashMap<Text, Value>,
    visit: &mut dyn FnMut(&Text, &'a Value) -> Result<(), E>,
) -> Result<(), E> {
    table.iter().try_for_each(|(key, item)| visit(key, item))
}

impl Entries {
    fn entry(&mut self, key: Text, nested: &mut usize) -> &mut Value {
        let mut place = None;
        if let Self::Row(row) = self {
            place = place_in(row, &key);
            match (place, key.as_word()) {
                (Some(_), _) => {}
                (None, Some(word)) if row.len() < MOST_IN_A_ROW => {
                    place = Some(row.len());
                    row.push((word, Value::Nothing));
                }
                (None, _) => *self = Self::Table(row.drain(..).map(|(key, item)| (key.into(), item)).collect()),
            }
        }
        match self {
            Self::Row(row) => &mut row[place.expect("a row without the key has become a table")].1,
            Self::Table(table) => table.entry(key).or_insert_with_key(|key| {
                *nested += key.as_value().weight_within();
                Value::Nothing
            }),
        }
    }
}

impl<K: Into<Text>> FromIterator<(K, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, Value)>>(entries: I) -> Self {
        let mut map = Self::default();
        entries.into_iter().for_each(|(key, item)| map.insert(key.into(), item));
        map
    }
}

impl From<Map> for Value {
    #[inline]
    fn from(map: Map) -> Self {
        Object::Map(map).into()
    }
}

impl Value {
    /// Fills a map where it is to stay, which saves moving it there.
    #[inline(always)]
    pub fn map_built<E>(build: impl FnOnce(&mut Map) -> Result<(), E>) -> Result<Self, E> {
        let mut object = UniqueArc::new(Object::Map(Map::default()));
        if let Object::Map(map) = &mut *object {
            build(map)?;
        }
        Ok(Self::Shared(object.shareable()))
    }

    pub fn map<K: Into<Text>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        Map::from_iter(entries).into()
    }

    #[inline(always)]
    pub fn as_map(&self) -> Option<&Map> {
        if let Object::Map(map) = self.object()? { Some(map) } else { None }
    }

    pub fn is_amounts(&self) -> bool {
        self.as_map().is_some_and(|map| map.is_amounts)
    }

    /// The map, to be changed. One that is held elsewhere is copied first.
    #[inline]
    pub fn map_mut(&mut self) -> Option<&mut Map> {
        match self {
            Self::Shared(object) if matches!(**object, Object::Map(_)) => match Arc::make_mut(object) {
                Object::Map(map) => Some(map),
                _ => None,
            },
            _ => None,
        }
    }
}

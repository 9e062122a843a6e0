//! What a key of a TOML file is, and what may stand under it: by `keys.toml`, and by the game's own fields.

use super::analysis::Analysis;
use crate::definition::Type;
use crate::files::{KeyType, key_entries, segments};

/// One step from a table to something in it.
pub(super) struct Descent {
    pub key: KeyRole,
    pub item: KeyType,
}

pub(super) enum KeyRole {
    /// One of those that this table of `keys.toml` takes.
    Fixed(String),
    /// The author has chosen it.
    Chosen(KeyType),
}

impl Analysis {
    /// A list of tables counts as one of them.
    pub fn descend(&self, from: &KeyType, key: &str) -> Option<Descent> {
        let own = |sort: &str, item| Some(Descent { key: KeyRole::Chosen(KeyType::Name(sort.into())), item });
        let game = self.game();
        match from {
            KeyType::List(item) => self.descend(item, key),
            KeyType::Map { key: role, .. } if **role == KeyType::Path => {
                let item = self.follow(&segments(key).unwrap_or_default()).1;
                Some(Descent { key: KeyRole::Chosen(KeyType::Path), item })
            }
            KeyType::Map { key: role, item } => {
                Some(Descent { key: KeyRole::Chosen((**role).clone()), item: (**item).clone() })
            }
            KeyType::Table(table) => match (key_entries(table).get(key), table.as_str()) {
                (Some(entry), _) => Some(Descent { key: KeyRole::Fixed(table.clone()), item: entry.of.clone() }),
                (None, "card") if game.cards.scripts.contains_key(key) => own("card_field", KeyType::Script),
                (None, "card") => own("card_field", self.type_of_own(key)),
                (None, "design") => own("piece_field", self.type_of_own(key)),
                _ => None,
            },
            _ => None,
        }
    }

    /// What stands under some keys, each within the last.
    pub fn type_under(&self, table: &str, keys: &[&str]) -> Option<KeyType> {
        keys.iter().try_fold(KeyType::Table(table.into()), |of, key| Some(self.descend(&of, key)?.item))
    }

    /// Each part of a mod's path, as far as it is understood, and what it leads to. Here an item of a list has a name.
    pub fn follow(&self, parts: &[&str]) -> (Vec<KeyRole>, KeyType) {
        if let [option] = parts
            && !key_entries("file").contains_key(*option)
        {
            return (vec![KeyRole::Chosen(KeyType::Name("option".into()))], self.type_of_own(option));
        }
        let (mut roles, mut of) = (Vec::new(), KeyType::Table("file".into()));
        for part in parts {
            let descent = match of {
                KeyType::List(item) => Some(Descent { key: KeyRole::Chosen(KeyType::Text), item: *item }),
                _ => self.descend(&of, part),
            };
            let Some(Descent { key, item }) = descent else { return (roles, KeyType::Any) };
            roles.push(key);
            of = item;
        }
        (roles, of)
    }

    /// Of a field or an option.
    fn type_of_own(&self, name: &str) -> KeyType {
        let game = self.game();
        let field = game.cards.fields.get(name).map(|field| &field.shape);
        match (self.words_of(name), field.or(game.options.get(name).map(|option| &option.shape))) {
            (words, _) if !words.is_empty() => KeyType::Words(words.into_iter().collect()),
            (_, Some(shape)) if shape.kind == Type::Flag => KeyType::Flag,
            (_, Some(shape)) if shape.kind == Type::Number => KeyType::Formula,
            (_, Some(shape)) if shape.kind == Type::Cell => KeyType::Name("cell".into()),
            (_, Some(shape)) if shape.counts_resources() => KeyType::Name("resource".into()),
            _ => KeyType::Any,
        }
    }
}

/// A hook may be written as its script alone.
pub(super) fn is_script(of: &KeyType) -> bool {
    match of {
        KeyType::List(item) => is_script(item),
        KeyType::Table(table) => table == "hook" || table == "choosers",
        _ => *of == KeyType::Script,
    }
}

//! The functions and properties that a game's scripts can name.

use std::collections::{BTreeMap, BTreeSet};

use super::kinds::Inference;
use crate::language::standard_library;
use crate::language::tree::{Expr, Kind, LinkKind, ScriptFunction};
use crate::mechanics::declaration::Form;
use crate::mechanics::names::NameKind;
use crate::mechanics::rulebook::Rulebook;
use crate::mechanics::{api, choose, offer, routes};
use crate::value::{Key, Value};

/// How many values each function can take.
pub(crate) type Arities<'a> = BTreeMap<&'a str, BTreeSet<usize>>;

#[derive(Default)]
pub(crate) struct Vocabulary<'a> {
    /// The standard library, the host's functions and the cards' scripts.
    pub native: Arities<'a>,
    pub scripted: Arities<'a>,
    /// The properties of anything but a map.
    pub properties: BTreeSet<&'a str>,
    /// Scripts have no types, so any key of any map in the game may follow any dot.
    pub keys: BTreeSet<&'a str>,
    /// The ids that scripts give to choices and other maps.
    pub own_ids: BTreeSet<&'a str>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(book: &'a Rulebook, loose: &'a [ScriptFunction], kinds: &mut Inference) -> Self {
        let mut vocabulary = Self::default();
        vocabulary.learn_functions(book);
        vocabulary.learn_content(book);
        for function in book.program.functions.iter().chain(loose) {
            function.routine.body.walk(&mut |expr| vocabulary.learn_keys(function, expr, kinds));
        }
        vocabulary
    }

    pub fn has_property(&self, name: &str) -> bool {
        self.properties.contains(name) || self.keys.contains(name)
    }

    /// Everything that may follow a dot, in order.
    pub fn after_a_dot(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.properties.union(&self.keys).copied()
    }

    fn learn_functions(&mut self, book: &'a Rulebook) {
        let standard = standard_library();
        self.native =
            standard.functions.iter().map(|(name, counts)| (name.as_str(), counts.iter().copied().collect())).collect();
        self.properties.extend(standard.properties.iter().map(String::as_str));
        for declaration in api::declarations() {
            match declaration.form {
                Form::Function => self.native.entry(declaration.name).or_default().insert(declaration.parameters.len()),
                Form::Property => self.properties.insert(declaration.name),
            };
        }
        for (name, script) in &book.game.cards.scripts {
            self.native.entry(name).or_default().insert(1 + script.params.len());
        }
        for (name, count, _) in book.program.names.iter() {
            self.scripted.entry(name).or_default().insert(count);
        }
    }

    fn learn_content(&mut self, book: &'a Rulebook) {
        let game = &book.game;
        let event_fields = game.events.values().flat_map(|event| &event.fields);
        self.properties.extend(book.names(NameKind::Property).iter());
        self.properties
            .extend(game.options.keys().chain(game.constants.keys()).chain(event_fields.clone()).map(String::as_str));
        self.keys.extend(event_fields.map(String::as_str).chain(api::RESULT_KEYS));
        let cells = game.charts.values().flat_map(|chart| chart.cells.iter().flatten().map(|cell| &cell.value));
        let fields =
            game.cards.kinds.values().flat_map(|card| &card.fields.values).chain(game.boards.fields.values().flatten());
        let sides = game.designs.values().flat_map(|design| &design.sides).flat_map(|side| &side.fields.values);
        let starts = game.classes().flat_map(|class| game.values(class).values()).map(|value| &value.start);
        game.constants
            .values()
            .chain(cells)
            .chain(fields)
            .chain(sides)
            .chain(starts)
            .for_each(|value| self.learn_value(value));
    }

    fn learn_value(&mut self, value: &'a Value) {
        value.as_list().into_iter().flatten().for_each(|item| self.learn_value(item));
        for (key, item) in value.as_map().into_iter().flat_map(|map| map.entries()) {
            self.keys.insert(key);
            self.own_ids.extend(item.as_str().filter(|_| key == Key::Id.word().as_str()));
            self.learn_value(item);
        }
    }

    fn learn_keys(&mut self, function: &ScriptFunction, expr: &'a Expr, kinds: &mut Inference) {
        match &expr.kind {
            Kind::Constant(value) => self.learn_value(value),
            Kind::Map(entries, _) => {
                for (key, value) in entries {
                    self.keys.insert(key.as_str());
                    self.own_ids.extend(value.as_literal_text().filter(|_| key.key() == Some(Key::Id)));
                }
            }
            Kind::Assign { target, operator: None, .. } => {
                let Kind::Chain(chain) = &target.kind else { return };
                let holder = kinds.of_part(function, chain, chain.links.len() - 1);
                let key = match &chain.links[chain.links.len() - 1].kind {
                    LinkKind::Property(name) => Some(name.as_str()),
                    LinkKind::Index(index) => index.as_literal_text(),
                    LinkKind::Method(_) => None,
                };
                let is_the_engines = |key| {
                    [&choose::SETTINGS[..], &offer::KEYS, &api::MODIFIER_KEYS, &api::ATTACHMENT_KEYS, &routes::TERMS]
                        .concat()
                        .contains(&key)
                };
                self.keys.extend(
                    key.filter(|key| holder.may_be_map() || holder.handles().is_none() && is_the_engines(*key)),
                );
            }
            _ => {}
        }
    }
}

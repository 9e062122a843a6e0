//! The names in TOML files and sheets.

use super::gathering::{Gathering, Purpose};
use crate::dice::Dice;
use crate::files::{Data, DataNode, KeyType, SourceSpan, extension, segments};
use crate::lookup::key_paths::{KeyRole, is_script};
use crate::lookup::lines::is_word_letter;
use crate::lookup::things::{Sort, Thing};

pub(super) fn gather(gathering: &mut Gathering) {
    let analysis = gathering.analysis;
    // Each file by itself, since the game's tree lacks what mods replace, and their own keys.
    for file in 0..analysis.sources.count() {
        let source = analysis.sources.get(file);
        if source.dialect.is_none() && extension(&source.name) == "toml" && gathering.may_be_in(gathering.whole(file)) {
            let tree = DataNode::parse(&analysis.sources, file, &mut Vec::new());
            let of = KeyType::Table(analysis.root_table(&source.name).into());
            DataWalk { gathering, is_of_sheets: false, new: Purpose::Defines }.node(&tree, &of);
        }
    }
    if analysis.game().sheets.is_empty() {
        return;
    }
    let mut walk = DataWalk { gathering, is_of_sheets: true, new: Purpose::Defines };
    walk.node(&analysis.tree, &KeyType::Table("file".into()));
    for sheet in &analysis.game().sheets {
        let Some(table) = sheet.row_table() else { continue };
        for column in &sheet.columns {
            column.fields.iter().for_each(|field| walk.heading(table, field, column.span));
        }
    }
}

struct DataWalk<'g, 'a> {
    gathering: &'g mut Gathering<'a>,
    /// It notes only what sheets hold, and otherwise only what TOML files do.
    is_of_sheets: bool,
    /// What a new name does: under a mod's `[set]`, it only leads to something.
    new: Purpose,
}

impl DataWalk<'_, '_> {
    fn node(&mut self, node: &DataNode, of: &KeyType) {
        match (&node.data, of) {
            (Data::Table(table), _) => table.iter().for_each(|(key, item)| self.entry(of, key, item)),
            (Data::List(items), KeyType::List(item)) => items.iter().for_each(|node| self.node(node, item)),
            (Data::List(items), _) => items.iter().for_each(|node| self.node(node, of)),
            (_, KeyType::List(item)) => self.node(node, item),
            (Data::Text(text) | Data::Loose(text), _) if self.is_noted(node.span) => self.text(text, node.span, of),
            _ => {}
        }
    }

    fn is_noted(&self, span: SourceSpan) -> bool {
        self.gathering.analysis.sources.get(span.file).dialect.is_some() == self.is_of_sheets
    }

    fn entry(&mut self, table: &KeyType, key: &str, item: &DataNode) {
        let Some(descent) = self.gathering.analysis.descend(table, key) else { return self.node(item, &KeyType::Any) };
        // In a sheet, a row's id is the only key that has a cell of its own.
        let is_written = !self.is_of_sheets || matches!(descent.key, KeyRole::Chosen(KeyType::New(_)));
        if is_written && self.is_noted(item.key) {
            self.key(&descent.key, key, item.key);
        }
        let outer = self.new;
        if matches!(descent.key, KeyRole::Chosen(KeyType::Path)) {
            self.new = Purpose::Uses;
        }
        self.node(item, &descent.item);
        self.new = outer;
    }

    fn key(&mut self, role: &KeyRole, key: &str, span: SourceSpan) {
        match role {
            KeyRole::Fixed(table) if self.gathering.wants(key, span) => {
                self.gathering.note(Thing::Key { table: table.clone(), key: key.to_owned() }, span, Purpose::Uses);
            }
            KeyRole::Fixed(_) => {}
            KeyRole::Chosen(of) => self.text(key, span, of),
        }
    }

    /// A field such as `after.attack` is a table within the row.
    fn heading(&mut self, table: &str, field: &str, span: SourceSpan) {
        let mut of = KeyType::Table(table.into());
        for key in field.split('.') {
            let Some(descent) = self.gathering.analysis.descend(&of, key) else { return };
            self.key(&descent.key, key, span);
            of = descent.item;
        }
    }

    fn text(&mut self, text: &str, span: SourceSpan, of: &KeyType) {
        let (gathering, new) = (&mut *self.gathering, self.new);
        let is_in_test = !gathering.analysis.is_played(span.file);
        match of {
            KeyType::New(sort) => gathering.note_name(Sort::called(sort), text, gathering.narrowed(span, text), new),
            KeyType::Name(sort) => self.name(Sort::called(sort), text, span),
            KeyType::Audience if gathering.analysis.game().teams.list.contains_key(text) => {
                self.name(Sort::Team, text, span);
            }
            KeyType::Roll => gathering.note(Thing::Roll(text.to_owned()), span, Purpose::Uses),
            KeyType::Formula => self.formula(text, span),
            KeyType::Calls => self.calls(text, span),
            KeyType::Path => self.path(text, span),
            // The game's own scripts are in its resolved tree.
            _ if is_script(of) && is_in_test && gathering.may_be_in(span) => {
                gathering.loose.push((text.to_owned(), span));
            }
            KeyType::Any => {
                let purpose = if is_in_test { Purpose::Uses } else { Purpose::Perhaps };
                gathering.note_id(text, gathering.narrowed(span, text), purpose);
                if gathering.wants(text, span) && text.parse::<Dice>().is_ok_and(|dice| dice.has_dice()) {
                    gathering.note(Thing::Roll(text.to_owned()), span, Purpose::Perhaps);
                }
            }
            _ => {}
        }
    }

    fn name(&mut self, sort: Sort, written: &str, span: SourceSpan) {
        // A test may start at `phase.step`.
        let written = if sort == Sort::Phase { written.split('.').next().unwrap_or(written) } else { written };
        if sort == Sort::Resource {
            // As in `2 wood, 1 stone`.
            let words = written.split(|letter: char| !letter.is_alphabetic() && letter != '_');
            for (word, span) in self.placed(written, span, words.filter(|word| !word.is_empty())) {
                self.gathering.note_name(sort, word, span, Purpose::Uses);
            }
            return;
        }
        let span = self.gathering.narrowed(span, written);
        if sort == Sort::Cell {
            let cell = self.gathering.analysis.game().boards.labels.iter().find(|(_, label)| *label == written);
            let name = cell.map_or(written, |(cell, _)| self.gathering.analysis.game().boards.short_name(*cell));
            return self.gathering.note_name(sort, name, span, Purpose::Uses);
        }
        if self.is_of_sheets && self.gathering.wants(written, span) {
            let names = self.gathering.analysis.names(sort);
            let name = names.get(written).or_else(|| names.iter().find(|name| name.eq_ignore_ascii_case(written)));
            return self.gathering.note_name(sort, name.map_or(written, |name| name), span, Purpose::Uses);
        }
        self.gathering.note_name(sort, written, span, Purpose::Uses);
    }

    fn formula(&mut self, text: &str, span: SourceSpan) {
        let game = self.gathering.analysis.game();
        for (word, span) in self.placed(text, span, text.split(|letter| !is_word_letter(letter))) {
            if game.options.contains_key(word) {
                self.gathering.note_name(Sort::Option, word, span, Purpose::Uses);
            } else if game.constants.contains_key(word) {
                self.gathering.note_name(Sort::Constant, word, span, Purpose::Uses);
            }
        }
    }

    fn calls(&mut self, text: &str, span: SourceSpan) {
        let names = text.split(';').map(|call| call.split('(').next().unwrap_or(call).trim());
        for (name, span) in self.placed(text, span, names) {
            self.gathering.note_name(Sort::Effect, name, span, Purpose::Uses);
        }
    }

    fn path(&mut self, text: &str, span: SourceSpan) {
        let parts = segments(text).unwrap_or_default();
        let (roles, outer) = (self.gathering.analysis.follow(&parts).0, self.new);
        self.new = Purpose::Uses;
        for (role, (part, span)) in roles.iter().zip(self.placed(text, span, parts.into_iter())) {
            self.key(role, part, span);
        }
        self.new = outer;
    }

    /// Where some pieces of a text stand in the file. They must be slices of it.
    fn placed<'t>(
        &self,
        text: &'t str,
        span: SourceSpan,
        pieces: impl Iterator<Item = &'t str>,
    ) -> Vec<(&'t str, SourceSpan)> {
        let placement = self.gathering.analysis.sources.placement(span, text);
        let place = |piece: &'t str| {
            let start = piece.as_ptr() as usize - text.as_ptr() as usize;
            (piece, placement.span(start..start + piece.len()))
        };
        pieces.map(place).collect()
    }
}

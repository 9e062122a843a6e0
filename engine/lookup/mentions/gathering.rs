//! Keeps the mentions that are sought, of all that a walk comes by.

use std::collections::HashMap;

use crate::files::SourceSpan;
use crate::lookup::analysis::Analysis;
use crate::lookup::lines::find_word;
use crate::lookup::things::{Sort, Thing};
use crate::mechanics::check::HANDLES;
use crate::value::HandleKind;

#[derive(Debug, Clone, PartialEq)]
pub(in crate::lookup) struct Mention {
    pub thing: Thing,
    pub span: SourceSpan,
    pub purpose: Purpose,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::lookup) enum Purpose {
    Defines,
    Uses,
    /// Of several functions that override each other, the one whose name stands there.
    Calls(SourceSpan),
    /// It is a text that is spelt like the thing's name.
    Perhaps,
}

#[derive(Clone, Copy)]
pub(super) enum Sought<'a> {
    At { file: usize, offset: usize },
    Called(&'a str),
}

pub(super) struct Gathering<'a> {
    pub analysis: &'a Analysis,
    pub found: Vec<Mention>,
    /// The scripts that are no part of the game, such as a test's, and that may hold what is sought.
    pub loose: Vec<(String, SourceSpan)>,
    /// By name, each holder that has such a property.
    properties: HashMap<&'a str, Vec<(HandleKind, Sort)>>,
    sought: Sought<'a>,
}

impl<'a> Gathering<'a> {
    pub fn new(analysis: &'a Analysis, sought: Sought<'a>) -> Self {
        let mut properties = HashMap::<_, Vec<_>>::new();
        for holder in HANDLES {
            for (sort, name) in analysis.properties(holder) {
                properties.entry(name).or_default().push((holder, sort));
            }
        }
        Self { analysis, found: Vec::new(), loose: Vec::new(), properties, sought }
    }

    pub fn may_be_in(&self, span: SourceSpan) -> bool {
        match self.sought {
            Sought::At { file, offset } => span.file == file && (span.start..=span.end).contains(&offset),
            Sought::Called(name) => self.analysis.sources.text(span).contains(name),
        }
    }

    pub fn whole(&self, file: usize) -> SourceSpan {
        SourceSpan::new(file, 0..self.analysis.sources.get(file).text.len())
    }

    /// Whether a name that stands there is worth working out.
    pub fn wants(&self, name: &str, span: SourceSpan) -> bool {
        match self.sought {
            Sought::At { .. } => self.may_be_in(span),
            Sought::Called(sought) => name.eq_ignore_ascii_case(sought),
        }
    }

    pub fn note(&mut self, thing: Thing, span: SourceSpan, purpose: Purpose) {
        if self.wants(thing.name(), span) && !self.found.iter().rev().take(8).any(|old| old.is(&thing, span)) {
            self.found.push(Mention { thing, span, purpose });
        }
    }

    pub fn note_name(&mut self, sort: Sort, name: &str, span: SourceSpan, purpose: Purpose) {
        let name = if sort == Sort::Cell { name.rsplit('.').next().unwrap_or(name) } else { name };
        if !self.wants(name, span) {
            return;
        }
        match sort {
            Sort::Property | Sort::DerivedValue => _ = self.note_property(name, span, &HANDLES),
            Sort::Function => {
                for (_, count, _) in self.analysis.book.program.names.iter().filter(|(own, ..)| *own == name) {
                    self.note(Thing::Function(name.to_owned(), count), span, purpose);
                }
            }
            _ => self.note(Thing::Named(sort, name.to_owned()), span, purpose),
        }
    }

    /// Gives whether any of the holders has it from the game.
    pub fn note_property(&mut self, name: &str, span: SourceSpan, holders: &[HandleKind]) -> bool {
        let mut meanings = self.properties.get(name).cloned().unwrap_or_default();
        meanings.retain(|(holder, _)| holders.contains(holder));
        meanings.iter().for_each(|(_, sort)| self.note(Thing::Named(*sort, name.to_owned()), span, Purpose::Uses));
        !meanings.is_empty()
    }

    /// Notes a text that nothing says the meaning of, if it is the id of a card or a piece.
    pub fn note_id(&mut self, text: &str, span: SourceSpan, purpose: Purpose) {
        let game = self.analysis.game();
        if game.cards.kinds.contains_key(text) {
            self.note_name(Sort::Card, text, span, purpose);
        } else if game.designs.contains_key(text) {
            self.note_name(Sort::Piece, text, span, purpose);
        }
    }

    /// Where a word first stands within a span; or all of that, if it is written there in some other way.
    pub fn narrowed(&self, span: SourceSpan, word: &str) -> SourceSpan {
        let at = find_word(self.analysis.sources.text(span), word).map(|at| span.start + at);
        at.map_or(span, |at| SourceSpan::new(span.file, at..at + word.len()))
    }
}

impl Mention {
    fn is(&self, thing: &Thing, span: SourceSpan) -> bool {
        self.span == span && self.thing == *thing
    }
}

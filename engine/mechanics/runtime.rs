//! A game's scripts, compiled. Each thread has its own, so that threads share nothing that changes.

use std::sync::Arc;

use super::derive::Depth;
use super::play::{Context, Pilot, Play, Scratch, Tabletop};
use super::rulebook::Rulebook;
use super::{api, bind};
use crate::language::tree::GLOBALS;
use crate::language::{CompiledProgram, standard_library};
use crate::state::{Observer, World};

pub(crate) struct Runtime {
    book: Arc<Rulebook>,
    code: CompiledProgram<Tabletop>,
    scratch: Scratch,
}

impl Runtime {
    pub fn new(book: &Arc<Rulebook>) -> Self {
        Self {
            book: book.clone(),
            code: CompiledProgram::new(&book.program, bind::bindings(book)),
            scratch: Scratch::default(),
        }
    }

    pub fn is_for(&self, book: &Arc<Rulebook>) -> bool {
        Arc::ptr_eq(&self.book, book)
    }

    /// Lends the world to the scripts for the length of `work`.
    pub fn enter<T>(
        &mut self,
        world: &mut World,
        pilot: Option<&mut dyn Pilot>,
        work: impl FnOnce(&mut Play) -> T,
    ) -> T {
        self.scratch.derived.forget();
        self.scratch.printed.clear();
        let observer = if world.reads.is_some() { Observer::Watched } else { Observer::Rules };
        let context = Context {
            book: &self.book,
            game: &self.book.game,
            world,
            scratch: &mut self.scratch,
            pilot: pilot.map(|pilot| pilot as &mut dyn Pilot),
            observer,
            stage: Depth::WHOLE,
            in_force: Default::default(),
            events: Vec::new(),
            last_known: Vec::new(),
            running: None,
        };
        Play::run(&self.code, context, work)
    }

    pub fn forget_dice(&mut self) {
        self.scratch.dice = Default::default();
    }

    /// What scripts have printed since the runtime was last entered.
    pub fn take_printed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.scratch.printed)
    }
}

impl Rulebook {
    /// Every function, property and global that a script can name.
    pub fn script_words(&self) -> Vec<String> {
        let (game, standard) = (&self.game, standard_library());
        let fields = game.events.values().flat_map(|event| &event.fields);
        let declared = game.options.keys().chain(game.constants.keys()).chain(game.cards.scripts.keys()).chain(fields);
        (standard.functions.keys().chain(&standard.properties).chain(declared).map(String::as_str))
            .chain(api::declarations().map(|declaration| declaration.name))
            .chain(self.names(super::names::NameKind::Property).iter())
            .chain(self.program.names.iter().map(|(name, ..)| name))
            .chain(GLOBALS.map(|(name, _)| name))
            .map(str::to_owned)
            .collect()
    }
}

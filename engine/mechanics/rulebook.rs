//! What is worked out once from a definition, and shared by every thread that plays it.

use std::sync::Arc;

use super::in_force::Concerns;
use super::lines::LinkLines;
use super::names::{NameKind, Names};
use super::properties::{self, Meanings};
use super::{api, check};
use crate::definition::Definition;
use crate::files::Problem;
use crate::language::Program;
use crate::value::{Key, Text, Value, Word};

/// The highest number whose name is made beforehand.
const COMMON_NUMBERS: usize = 100;

#[derive(Debug)]
pub(crate) struct Rulebook {
    pub game: Arc<Definition>,
    pub program: Program,
    /// Something in the game may be known to one seat and not to another.
    pub has_secrets: bool,
    /// Rules can store something that a view does not show.
    pub has_unshown_state: bool,
    /// Some bot asks what its seat has seen.
    pub needs_memory: bool,
    pub(super) has_hidden_pieces: bool,
    /// It has those, or any cards.
    pub(super) has_hidden_things: bool,
    names: Vec<Names>,
    /// The length of the longest list of names.
    pub(super) most_names: usize,
    pub(super) meanings: Meanings,
    pub(super) concerns: Concerns,
    /// By link.
    pub(super) lines: Vec<Option<LinkLines>>,
    /// By event.
    pub(super) event_fields: Vec<Vec<Word>>,
    /// By kind of card.
    pub(super) card_names: Vec<Text>,
    pub(super) card_texts: Vec<Text>,
    pub(super) card_fields: Vec<CardField>,
    pub wording: StockWords,
}

#[derive(Debug)]
pub(super) struct CardField {
    pub by_kind: Vec<Value>,
    /// The only words that it can hold; empty if it can hold any.
    pub words: Vec<Value>,
}

/// The engine's own words and choices.
#[derive(Debug)]
pub(crate) struct StockWords {
    pub pass: Value,
    pub done: Text,
    pub yes: Value,
    pub no: Value,
    /// Between the items of a list, and before its last.
    pub joiners: [Value; 2],
    /// An open step's choices: one for each action, whose value is its place, and two whose value is nothing.
    pub actions: Vec<Value>,
    pub ready: Value,
    pub keep_waiting: Value,
    /// From 0.
    numbers: Vec<Text>,
}

impl Rulebook {
    pub fn new(game: Arc<Definition>, problems: &mut Vec<Problem>) -> Self {
        let program = Program::link(&game.sources, &game.layers, &game.snippets, problems);
        let names: Vec<Names> = NameKind::ALL.into_iter().map(|kind| names_of(&game, kind)).collect();
        let cards = || game.cards.kinds.values();
        let has_secret_call =
            api::declarations().any(|declared| declared.keeps_secrets && check::calls(&program, declared.name));
        // A view gives a lasting effect's label, and not its amount or how long it lasts.
        let has_lasting_call = ["modify", "attach"].iter().any(|name| check::calls(&program, name));
        Self {
            has_secrets: game.declares_secrets() || has_secret_call,
            has_unshown_state: game.has_unshown_state() || has_lasting_call,
            needs_memory: ["cards_seen", "answers_seen"].iter().any(|name| check::calls(&program, name)),
            has_hidden_pieces: game.has_hidden_pieces(),
            has_hidden_things: game.has_hidden_pieces() || !game.cards.kinds.is_empty(),
            most_names: names.iter().map(|names| names.iter().len()).max().unwrap_or(0),
            meanings: Meanings::of(&game, &names[NameKind::Property as usize]),
            concerns: Concerns::of(&game),
            lines: game.boards.links.values().map(|leads_to| LinkLines::of(leads_to)).collect(),
            event_fields: game
                .events
                .values()
                .map(|event| event.fields.iter().map(|field| Word::new(field)).collect())
                .collect(),
            card_names: cards().map(|card| Text::lasting(&card.name)).collect(),
            card_texts: cards().map(|card| Text::lasting(&card.text)).collect(),
            card_fields: game
                .cards
                .fields
                .values()
                .enumerate()
                .map(|(place, field)| CardField {
                    by_kind: cards().map(|card| card.fields.values[place].clone()).collect(),
                    words: field.shape.one_of.iter().map(|word| Value::text(word)).collect(),
                })
                .collect(),
            wording: StockWords::of(&game),
            names,
            program,
            game,
        }
    }

    /// The names of the parameters that bots ask for. `None` if some name is worked out, and so could be any.
    pub fn bot_parameters(&self) -> Option<Vec<String>> {
        check::first_arguments(&self.program, "parameter")
    }

    #[inline(always)]
    pub fn names(&self, kind: NameKind) -> &Names {
        &self.names[kind as usize]
    }
}

impl StockWords {
    #[inline]
    pub(super) fn number(&self, number: i64) -> Text {
        let common = usize::try_from(number).ok().and_then(|place| self.numbers.get(place));
        common.cloned().unwrap_or_else(|| number.to_string().into())
    }

    fn of(game: &Definition) -> Self {
        let choice = |id: &str, value: Value, words: &[(Key, &str)]| {
            let words = words.iter().map(|(key, text)| (key.word(), Value::text(text)));
            Value::map([(Key::Id.word(), Value::text(id)), (Key::Value.word(), value)].into_iter().chain(words))
        };
        let actions = game.actions.iter().enumerate().map(|(place, (id, action))| {
            let mut words = vec![(Key::Label, action.label.as_str()), (Key::About, &action.about)];
            words.extend(action.confirm.as_deref().map(|question| (Key::Confirm, question)));
            choice(id, place.into(), &words)
        });
        Self {
            pass: Key::Pass.word().into(),
            done: Text::lasting("Done"),
            yes: choice("yes", Value::True, &[]),
            no: choice("no", Value::False, &[]),
            joiners: [", ", " and "].map(Value::text),
            numbers: (0..=COMMON_NUMBERS).map(|number| Text::lasting(&number.to_string())).collect(),
            actions: actions.collect(),
            ready: choice("ready", Value::Nothing, &[(Key::Label, "Ready")]),
            keep_waiting: choice("ready", Value::Nothing, &[(Key::Label, "Keep waiting")]),
        }
    }
}

fn names_of(game: &Definition, kind: NameKind) -> Names {
    match kind {
        NameKind::Phase => Names::new(kind, game.phases.keys()),
        NameKind::Card => Names::new(kind, game.cards.kinds.keys()),
        NameKind::Cell => Names::new(kind, game.boards.cells.keys()),
        NameKind::Link => Names::new(kind, game.boards.links.keys()),
        NameKind::CellField => Names::new(kind, game.boards.fields.keys()),
        NameKind::PieceKind => Names::new(kind, game.pieces.keys().chain(game.designs.keys())),
        NameKind::Chart => Names::new(kind, game.charts.keys()),
        NameKind::Event => Names::new(kind, game.events.keys()),
        NameKind::Effect => Names::new(kind, game.effects.keys()),
        NameKind::Verb => Names::new(kind, &game.about.verbs),
        NameKind::Layer => Names::new(kind, &game.about.layers),
        NameKind::Region => Names::new(kind, game.boards.regions.keys()),
        NameKind::Feature => Names::new(kind, &game.boards.features),
        NameKind::Team => Names::new(kind, game.teams.list.keys()),
        NameKind::Property => {
            let declared =
                game.classes().flat_map(|class| properties::declared(game, class)).map(|declared| declared.name);
            Names::new(kind, declared.collect::<indexmap::IndexSet<_>>())
        }
    }
}

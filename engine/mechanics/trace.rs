//! Notes which effects fire: counted for `sim`, and logged for `--trace`.

use super::in_force::Active;
use super::play::Play;
use crate::definition::Definition;
use crate::files::Code;
use crate::state::{Audience, Level};
use crate::value::{Text, text};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    /// Modifiers and vetoes run again whenever they are needed, and are traced once in a step.
    Reading,
    Acting,
}

#[inline]
pub(super) fn fired(play: &mut Play, active: &Active, occasion: Occasion, words: impl FnOnce() -> Text) {
    if let Some(usage) = &mut play.world().usage {
        usage.fired[active.index] = true;
    }
    note(play, active, occasion, words);
}

#[inline]
pub(super) fn held_back(play: &mut Play, active: &Active, condition: Code, words: impl FnOnce() -> Text) {
    let game = play.game();
    note(play, active, Occasion::Reading, || text!["does not ", words(), ": ", falsehood(game, condition)]);
}

pub(super) fn falsehood(game: &Definition, condition: Code) -> String {
    let snippet = &game.snippets[condition.0];
    format!("`{}` is false ({})", snippet.text.trim(), game.sources.place(snippet.span))
}

#[inline]
pub(super) fn note(play: &mut Play, active: &Active, occasion: Occasion, words: impl FnOnce() -> Text) {
    if play.world().traced.is_some() {
        add_line(play, active, occasion, words());
    }
}

#[cold]
fn add_line(play: &mut Play, active: &Active, occasion: Occasion, words: Text) {
    let line = text!["trace: ", active.source_name(play), " ", words];
    let world = play.world();
    let traced = world.traced.get_or_insert_default();
    if occasion == Occasion::Acting || !traced.iter().any(|other| other == line.as_str()) {
        traced.push(line.to_string());
        world.note(Level::Normal, Audience::ALL, |_| line);
    }
}

//! How bots are named: `money`, `search:50`, `mine.bot`, and with parameters `money(card=baker, most=2)`.

use crate::files::{LEARNT, Problem, extension};

/// A bot's name, taken apart.
pub(super) struct BotName<'a> {
    pub head: &'a str,
    pub parameters: Vec<(&'a str, &'a str)>,
}

impl<'a> BotName<'a> {
    pub fn of(name: &'a str) -> Result<Self, Problem> {
        let name = name.trim();
        let Some((head, inside)) = name.split_once('(').filter(|_| !is_file(name)) else {
            return Ok(Self { head: name, parameters: Vec::new() });
        };
        let miswritten = |fault: &str| {
            Problem::new(format!("the bot `{name}` {fault}")).hint("write it like \"money(card=baker, most=2)\"")
        };
        let inside = inside.strip_suffix(')').ok_or_else(|| miswritten("has no closing bracket"))?;
        let mut parameters = Vec::new();
        for parameter in split(inside).into_iter().filter(|parameter| !parameter.is_empty()) {
            let (key, value) = parameter.split_once('=').ok_or_else(|| miswritten("has a parameter with no value"))?;
            if parameters.iter().any(|(earlier, _)| *earlier == key.trim()) {
                return Err(miswritten(&format!("is given `{}` twice", key.trim())));
            }
            parameters.push((key.trim(), value.trim().trim_matches(['"', '\''])));
        }
        Ok(Self { head: head.trim(), parameters })
    }
}

pub(super) fn is_learnt(name: &str) -> bool {
    extension(name) == LEARNT
}

fn is_file(name: &str) -> bool {
    is_learnt(name) || name.ends_with(".rhai")
}

/// Splits a list at the commas that are outside brackets.
pub(crate) fn split(list: &str) -> Vec<&str> {
    let mut depth = 0usize;
    let is_between = |letter| {
        match letter {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        letter == ',' && depth == 0
    };
    list.split(is_between).map(str::trim).collect()
}

/// The file that a bot's name speaks of, if any.
pub(crate) fn file_of(name: &str) -> Option<&str> {
    let call = BotName::of(name).ok()?;
    match call.parameters.iter().find(|(key, _)| *key == super::PLAYOUTS && call.head.starts_with("search")) {
        Some((_, guide)) => file_of(guide),
        None => is_file(call.head).then_some(call.head),
    }
}

/// Whether a choice's name speaks of a card, as `ace`, `ace#2`, `ace+a1` and `play:ace` do.
pub(crate) fn mentions(choice: &str, card: &str) -> bool {
    choice.split(['+', '#', ':', ' ']).any(|part| part == card)
}

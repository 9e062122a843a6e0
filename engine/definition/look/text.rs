//! The marks in a card's or a piece's text: `{power}`, `:wood:` and `**bold**`.

use std::collections::HashSet;

use serde::Serialize;

use super::Look;
use crate::definition::fields::{Fields, Filled};
use crate::definition::{CardKind, Definition, EffectUse, name_at};
use crate::files::{DataNode, DataReader, did_you_mean, nearest, suggest};
use crate::value::Value;

/// Shorter ones, such as `{T}`, are more likely a game's own symbols than slips.
const SHORTEST_SLIP: usize = 3;
const LONGEST_NAME: usize = 80;

/// A stretch of text that is all drawn alike.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Run {
    pub text: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bold: bool,
    /// The icon that stands for these words, where icons can be drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
}

/// A mark that stays as it was written.
enum Slip<'t> {
    Unknown(&'t str),
    Blank(&'t str),
    Icon(&'t str),
}

/// What the text of one card or piece can speak of.
pub(crate) struct TextSubject<'a> {
    pub game: &'a Definition,
    pub id: &'a str,
    pub name: &'a str,
    pub fields: &'a Fields,
    pub filled: &'a Filled,
    pub effects: &'a [EffectUse],
}

pub(crate) fn plain_words(runs: &[Run]) -> String {
    let mut words = String::new();
    for (place, run) in runs.iter().enumerate() {
        let touches_icon = run.icon.is_some() || place > 0 && runs[place - 1].icon.is_some();
        if touches_icon && words.ends_with(char::is_alphanumeric) && run.text.starts_with(char::is_alphanumeric) {
            words.push(' ');
        }
        words += &run.text;
    }
    words
}

/// The name that some text starts with, between two signs, and what follows.
fn enclosed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(open)?;
    let end = inside.find(|letter: char| !letter.is_alphanumeric() && !"_-.".contains(letter))?;
    let is_name = inside.starts_with(char::is_alphabetic) && end <= LONGEST_NAME;
    Some((&inside[..end], inside[end..].strip_prefix(close)?)).filter(|_| is_name)
}

fn same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl<'a> TextSubject<'a> {
    pub fn card(game: &'a Definition, card: &'a CardKind) -> Self {
        let (id, name, fields) = (&card.id, &card.name, &game.cards.fields);
        Self { game, id, name, fields, filled: &card.fields, effects: &card.effects }
    }

    /// Each name with its value, those that hide others first.
    fn known(&self) -> impl Iterator<Item = (String, Value)> {
        let game = self.game;
        let fields =
            self.fields.keys().enumerate().map(|(place, name)| (name.clone(), self.filled.shown(place).clone()));
        let arguments = self.effects.iter().flat_map(move |used| {
            let effect = name_at(&game.effects, used.effect);
            let given = game.effects[used.effect].params.iter().zip(&used.arguments);
            given.flat_map(move |(name, value)| {
                [(name.clone(), value.clone()), (format!("{effect}.{name}"), value.clone())]
            })
        });
        let own = [("name", self.name), ("id", self.id)].map(|(name, text)| (name.to_owned(), Value::text(text)));
        let options = game.options.iter().map(|(name, option)| (format!("options.{name}"), option.value.clone()));
        let constants = game.constants.iter().map(|(name, value)| (format!("constants.{name}"), value.clone()));
        fields.chain(arguments).chain(own).chain(options).chain(constants)
    }

    /// A blank field gives way to an effect's argument of the same name.
    fn number<'t>(&self, name: &'t str) -> Result<String, Slip<'t>> {
        let values: Vec<Value> = self.known().filter(|(own, _)| same(own, name)).map(|(_, value)| value).collect();
        match values.iter().find(|value| !value.is_nothing()) {
            Some(value) => Ok(value.plain()),
            None if values.is_empty() => Err(Slip::Unknown(name)),
            None => Err(Slip::Blank(name)),
        }
    }

    /// A resource with no icon is its name.
    fn icons(&self) -> impl Iterator<Item = &String> {
        let Look { icons, icon_pictures, .. } = &self.game.look;
        icons.keys().chain(icon_pictures.keys()).chain(&self.game.about.resources)
    }

    pub fn runs(&self, written: &str) -> Vec<Run> {
        self.read(written, &mut |_| {})
    }

    /// With its numbers filled in, and its other marks as they stand.
    pub fn filled_in(&self, written: &str) -> String {
        let mut pieces = written.split('{');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |done, piece| {
            let filled = piece.split_once('}').and_then(|(name, rest)| Some(self.number(name).ok()? + rest));
            done + &*filled.unwrap_or_else(|| format!("{{{piece}"))
        })
    }

    fn read<'t>(&self, written: &'t str, slip: &mut dyn FnMut(Slip<'t>)) -> Vec<Run> {
        let (mut runs, mut rest, mut bold) = (Vec::new(), written, false);
        let last_stars = written.rfind("**").map_or(0, |at| written.len() - at);
        while let Some(letter) = rest.chars().next() {
            let number = enclosed(rest, '{', '}')
                .and_then(|(name, after)| Some((self.number(name).map_err(&mut *slip).ok()?, after)));
            let icon = enclosed(rest, ':', ':').and_then(|(name, after)| {
                let known = self.icons().find(|icon| same(icon, name)).ok_or(Slip::Icon(name));
                Some((known.map_err(&mut *slip).ok()?, after))
            });
            if let Some(after) = rest.strip_prefix("**").filter(|after| bold || after.len() >= last_stars) {
                (bold, rest) = (!bold, after);
            } else if let Some((number, after)) = number {
                add_words(&mut runs, &number, bold);
                rest = after;
            } else if let Some((icon, after)) = icon {
                runs.push(Run { text: icon.replace(['_', '-'], " "), bold, icon: Some(icon.clone()) });
                rest = after;
            } else {
                add_words(&mut runs, &rest[..letter.len_utf8()], bold);
                rest = &rest[letter.len_utf8()..];
            }
        }
        runs
    }

    /// Its text as a terminal shows it, with a warning for each mark that means nothing and is not among those `told` of.
    fn checked(&self, reader: &DataReader, node: &DataNode, told: &mut HashSet<String>) -> String {
        let written = node.text().unwrap_or_default();
        let span = |name: &str| {
            let start = name.as_ptr() as usize - written.as_ptr() as usize;
            reader.sources.placement(node.span, written).span(start - 1..start + name.len() + 1)
        };
        let names = || self.known().map(|(name, _)| name).collect::<Vec<_>>();
        let runs = self.read(written, &mut |slip| match slip {
            Slip::Unknown(name) if name.len() < SHORTEST_SLIP => {}
            Slip::Unknown(name) | Slip::Icon(name) if !told.insert(name.to_owned()) => {}
            Slip::Unknown(name) => {
                let qualified = names().into_iter().find(|own| own.ends_with(&format!(".{name}")));
                let hint = suggest(&qualified.unwrap_or(name.into()), names());
                reader.warn(span(name), format!("`{{{name}}}` is not filled in, and is shown as it stands"), hint);
            }
            Slip::Blank(name) => {
                let message = format!("`{}` has no `{name}` to put here", self.name);
                reader.warn(span(name), message, "fill that field in, or reword the text");
            }
            Slip::Icon(name) => {
                let meant = nearest(name, self.icons()).map(|icon| did_you_mean(&format!(":{icon}:")));
                let hint = meant.unwrap_or_else(|| format!("add `{name}` under [look.icons]"));
                reader.warn(span(name), format!("there is no icon `{name}`"), hint);
            }
        });
        plain_words(&runs)
    }
}

fn add_words(runs: &mut Vec<Run>, words: &str, bold: bool) {
    match runs.last_mut().filter(|last| last.bold == bold && last.icon.is_none()) {
        Some(last) => last.text += words,
        None => runs.push(Run { text: words.to_owned(), bold, icon: None }),
    }
}

/// Puts the text of each card and piece into plain words. The look must have been read.
pub(in crate::definition) fn word_texts(reader: &DataReader, root: &DataNode, game: &mut Definition) {
    if reader.readings.takes_text_literally() {
        return;
    }
    let mut told = HashSet::new();
    let marked = |path: &[&str]| {
        let node = path.iter().try_fold(root, |node, key| node.get(key))?;
        node.text().is_some_and(|text| text.contains(['{', ':', '*'])).then_some(node)
    };
    for place in 0..game.cards.kinds.len() {
        let card = &game.cards.kinds[place];
        if let Some(node) = marked(&["cards", &card.id, "text"]) {
            game.cards.kinds[place].text = TextSubject::card(game, card).checked(reader, node, &mut told);
        }
    }
    for place in 0..game.designs.len() {
        let (id, design) = (name_at(&game.designs, place), &game.designs[place]);
        if let Some(node) = marked(&["pieces", name_at(&game.pieces, design.kind), "list", id, "text"]) {
            let (fields, filled) = (&game.pieces[design.kind].fields, &design.sides[0].fields);
            let subject = TextSubject { game, id, name: &design.name, fields, filled, effects: &design.effects };
            game.designs[place].text = subject.checked(reader, node, &mut told);
        }
    }
}

//! One possible answer, as a script gives it: a plain value, or a map that says more. It is named and worded on demand.

use num_traits::ToPrimitive;
use smol_str::{SmolStr, format_smolstr};

use super::names::NameKind;
use super::play::{Fallible, Fault, Play};
use super::risk;
use crate::definition::{ARE_YOU_SURE, sentences};
use crate::dice::{fraction, percent};
use crate::files::suggest;
use crate::state::{Choice, Risk, Viewer};
use crate::value::{Cell, Key, Map, Seat, Text, Value, text};

pub(crate) const KEYS: [&str; 12] =
    ["id", "at", "from", "turns", "value", "label", "about", "forbidden", "verb", "target", "risks", "confirm"];

#[derive(Clone, Copy)]
pub(crate) struct Offer<'q> {
    /// What the question gives if this is chosen.
    pub value: &'q Value,
    /// What it is named and labelled after.
    pub subject: &'q Value,
    pub(super) label: Option<&'q Value>,
    /// The map that it was written as.
    pub(super) details: Option<&'q Map>,
    pub(super) naming: OfferNaming,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum OfferNaming {
    /// By its subject's id.
    Own,
    /// Likewise. Its subject is what moves, and the cell that it moves to.
    Move,
    /// As the second or a later card of its kind on offer, from 2.
    Copy(u32),
    /// A card that the seat cannot see goes by its place in its zone, from 1.
    Place(u32),
    /// It is or holds something that the seat cannot see. `copy` tells it from others that look the same, from 1.
    Blind { seat: u8, copy: u32 },
}

/// What an offer written as a map says of whether it is allowed.
#[derive(Default)]
pub(super) struct Conditions<'q> {
    pub forbidden: Option<&'q Value>,
    pub verb: Option<usize>,
    pub target: Option<&'q Value>,
}

#[cold]
pub(super) fn unknown_key(what: &str, key: &Text, keys: &[&str]) -> Fault {
    format!("{what} has no `{key}`: {}", suggest(key.as_str(), keys)).into()
}

/// A setting's value, if it `fits`. `()` counts as left out.
#[inline(always)]
pub(super) fn typed<'v>(value: &'v Value, fits: bool, key: &Text, wanted: &str) -> Fallible<Option<&'v Value>> {
    #[cold]
    fn misfit(value: &Value, key: &Text, wanted: &str) -> Fault {
        format!("`{key}` must be {wanted}, not {}", value.kind()).into()
    }
    match value {
        _ if fits => Ok(Some(value)),
        Value::Nothing => Ok(None),
        _ => Err(misfit(value, key, wanted)),
    }
}

#[inline]
pub(super) fn verb_in(play: &Play, value: &Value, key: &Text) -> Fallible<Option<usize>> {
    typed(value, value.is_text(), key, "text")?.map(|verb| play.book().names(NameKind::Verb).find(verb)).transpose()
}

pub(super) fn can_be_clicked(value: &Value) -> bool {
    matches!(value, Value::Cell(_) | Value::Card(_) | Value::Piece(_) | Value::Seat(_))
}

impl<'q> Offer<'q> {
    #[inline(always)]
    pub fn plain(value: &'q Value) -> Self {
        Self { value, subject: value, label: None, details: None, naming: OfferNaming::Own }
    }

    #[inline]
    pub fn labelled(name: &'q Value, label: &'q Text, value: &'q Value) -> Self {
        Self { value, label: Some(label.as_value()), ..Self::plain(name) }
    }

    #[inline(always)]
    pub(super) fn read(play: &Play, item: &'q Value) -> Fallible<(Self, Conditions<'q>)> {
        let mut conditions = Conditions::default();
        let Some(details) = item.as_map() else {
            item.check_storable()?;
            return Ok((Self::plain(item), conditions));
        };
        let (mut id, mut value, mut label) = (None, None, None);
        details.try_each(
            #[inline(always)]
            |key, given| {
                match key.key() {
                    Some(Key::Id) => id = Some(given),
                    Some(Key::Value) => value = Some(given),
                    Some(Key::Label) => label = typed(given, given.is_text(), key, "text")?,
                    Some(Key::About) => _ = typed(given, given.is_text(), key, "text")?,
                    Some(Key::Forbidden) => {
                        conditions.forbidden = typed(given, given.is_text(), key, "the reason, as text")?
                    }
                    Some(Key::Verb) => conditions.verb = verb_in(play, given, key)?,
                    Some(Key::Target) => conditions.target = Some(given),
                    Some(Key::At) => _ = typed(given, can_be_clicked(given), key, "a cell, card, piece or seat")?,
                    Some(Key::From) => {
                        _ = typed(given, matches!(given, Value::Cell(_) | Value::Piece(_)), key, "a cell or a piece")?
                    }
                    Some(Key::Turns) => _ = typed(given, matches!(given, Value::Number(_)), key, "a number")?,
                    Some(Key::Confirm) => {
                        _ = typed(given, given.is_text() || given.as_flag().is_some(), key, "a question, or true")?
                    }
                    Some(Key::Risks) => _ = typed(given, given.as_map().is_some(), key, "a map from words to chances")?,
                    _ => return Err(unknown_key("a choice", key, &KEYS)),
                }
                Ok(())
            },
        )?;
        let value = value.or(id).ok_or("a choice written as a map needs an `id` or a `value`")?;
        let subject = id.unwrap_or(value);
        subject.check_storable()?;
        Ok((Self { value, subject, label, details: Some(details), naming: OfferNaming::Own }, conditions))
    }

    /// What a question gives if this item is chosen.
    pub(super) fn value_of(item: &Value) -> Option<&Value> {
        let Some(details) = item.as_map() else { return Some(item) };
        details.get_word(Key::Value.word()).or_else(|| details.get_word(Key::Id.word()))
    }

    /// What stands for it on the table, other than a cell. An `at` counts only if the seat can tell where it is.
    pub fn shown_as(self, play: &Play, seat: Seat) -> &'q Value {
        let (game, state) = (play.game(), play.state());
        let is_in_sight = |at: &&Value| match **at {
            _ if !state.has(game, at) => false,
            Value::Card(card) => state.card_audience(game, card).has(seat) || state.has_fixed_place(game, card),
            Value::Piece(piece) => state.piece_audience(game, piece).has(seat),
            Value::Seat(_) => true,
            _ => false,
        };
        self.detail(Key::At).filter(is_in_sight).unwrap_or(self.subject)
    }

    pub fn detail(self, key: Key) -> Option<&'q Value> {
        self.details?.get_word(key.word())
    }

    /// The stable name by which it is given and saved.
    #[inline]
    pub fn name(self, play: &Play) -> SmolStr {
        let (game, state) = (play.game(), play.state());
        match (self.naming, self.subject) {
            (OfferNaming::Copy(number), Value::Card(card)) => {
                format_smolstr!("{}#{number}", state.card_kind(game, *card).id)
            }
            (OfferNaming::Place(place), Value::Card(card)) => {
                format_smolstr!("{}#{place}", game.zone_id(state.zone_of(*card)))
            }
            (OfferNaming::Blind { seat, copy }, subject) => {
                let id = state.blind_id(game, subject, Seat::at(seat.into()));
                if copy > 1 || matches!(subject, Value::Piece(_)) { format_smolstr!("{id}#{copy}") } else { id }
            }
            _ => state.id(game, self.subject),
        }
    }

    /// Whether the first release gave it this name, which told a secret. Saves and tests may still hold it.
    pub(super) fn was_named(self, play: &Play, name: &str) -> bool {
        matches!(self.naming, OfferNaming::Blind { .. }) && play.state().id(play.game(), self.subject) == name
    }

    #[inline]
    pub(super) fn is_named(self, play: &Play, name: &str) -> bool {
        match self.subject {
            Value::Word(word) => word.as_str() == name,
            Value::Cell(cell) => play.game().boards.name(*cell) == name,
            _ => self.name(play) == name,
        }
    }

    /// Its name, for a script.
    pub fn name_as_text(self, play: &Play) -> Text {
        match (self.naming, self.subject) {
            (OfferNaming::Own, Value::Cell(cell)) => play.book().names(NameKind::Cell).text(cell.index()),
            (OfferNaming::Own, Value::Card(card)) => {
                play.book().names(NameKind::Card).text(play.state().cards[card.index()].kind)
            }
            (OfferNaming::Blind { .. }, _) => self.name(play).as_str().into(),
            (_, Value::Number(number)) => play.book().wording.number(*number),
            (_, subject) => subject.as_text().unwrap_or_else(|| self.name(play).as_str().into()),
        }
    }

    /// Whether the seat that is asked cannot see all of its subject.
    pub fn is_blind(self) -> bool {
        matches!(self.naming, OfferNaming::Place(_) | OfferNaming::Blind { .. })
    }

    /// Its risks, each with its chance in a hundred, apart from any that cannot be worked out.
    pub fn percents(self, play: &mut Play) -> Vec<(Text, f32)> {
        let risks = self.detail(Key::Risks).and_then(Value::as_map).map(Map::sorted).unwrap_or_default();
        let percent = |(what, chance)| Some((what, 100.0 * risk::probability(play, chance).ok()?.to_f32()?));
        risks.into_iter().filter_map(percent).collect()
    }

    pub(super) fn own_label(self) -> Option<Text> {
        self.label?.as_text()
    }

    pub fn label(self, play: &Play, viewer: Viewer) -> String {
        let (game, state) = (play.game(), play.state());
        match (self.own_label(), self.subject) {
            (Some(label), _) => state.render(game, &label, viewer),
            (None, _) if let (OfferNaming::Move, [mover, to]) = (self.naming, self.subject.one_or_many()) => {
                let from = if let Value::Piece(piece) = mover { state.pieces[piece.index()].cell } else { None };
                let from = from.map_or_else(Text::default, |cell| text![" ", cell]);
                state.render(game, &text![mover.clone(), from, " → ", to.clone()], viewer)
            }
            (None, Value::Card(card)) if self.naming != OfferNaming::Own => {
                format!(
                    "{} (in {})",
                    state.label(game, self.subject, viewer),
                    state.wording(game).zone_label(state.zone_of(*card))
                )
            }
            (None, subject) => state.label(game, subject, viewer),
        }
    }

    /// All but the place of its card, which is quicker to find for all the choices together.
    pub(super) fn describe(self, play: &mut Play, seat: Seat) -> Fallible<Choice> {
        let viewer = seat.into();
        let risks = self.risks(play, viewer)?;
        let (game, state) = (play.game(), play.state());
        let shown = self.shown_as(play, seat);
        let about = match (self.detail(Key::About).and_then(Value::as_text), shown) {
            (Some(about), _) => state.render(game, &about, viewer),
            (None, Value::Card(card)) if state.card_audience(game, *card).includes(viewer) => {
                game.cards.describe(state.card_kind(game, *card))
            }
            (None, Value::Piece(piece)) if state.piece_audience(game, *piece).includes(viewer) => {
                let piece = &state.pieces[piece.index()];
                piece.side(game).map(|side| sentences([&side.face, &piece.about(game)])).unwrap_or_default()
            }
            _ => String::new(),
        };
        let (mover, place) = match (self.naming, self.subject.one_or_many()) {
            (OfferNaming::Move, [mover, to]) => (Some(mover), to),
            _ => (self.detail(Key::From), self.subject),
        };
        let mover = mover.filter(|mover| mover.as_holder().is_some_and(|own| state.audience(game, own).has(seat)));
        let name_of = |cell: Cell| game.boards.name(cell).to_string();
        let cell = match (self.detail(Key::At), place) {
            (Some(Value::Cell(cell)), _) | (_, Value::Cell(cell)) => Some(name_of(*cell)),
            _ => None,
        };
        let from = match mover {
            Some(Value::Piece(piece)) => state.pieces[piece.index()].cell.map(name_of),
            Some(Value::Cell(cell)) => Some(name_of(*cell)),
            _ => None,
        };
        let is_holder = matches!(shown, Value::Seat(_) | Value::Piece(_)) && self.naming == OfferNaming::Own;
        let holder = mover.filter(|mover| matches!(mover, Value::Piece(_))).or(is_holder.then_some(shown));
        let holder = holder.map(|holder| state.id(game, holder).into());
        Ok(Choice {
            name: self.name(play).into(),
            label: self.label(play, viewer),
            about,
            confirm: self.detail(Key::Confirm).and_then(|asked| match asked.as_text() {
                Some(question) => Some(state.render(game, &question, viewer)),
                None => (asked.as_flag() == Some(true)).then(|| ARE_YOU_SURE.into()),
            }),
            risks,
            cell,
            holder,
            from,
            turns: self.detail(Key::Turns).and_then(Value::as_number),
            ..Choice::default()
        })
    }

    fn risks(self, play: &mut Play, viewer: Viewer) -> Fallible<Vec<Risk>> {
        let risks = self.detail(Key::Risks).and_then(Value::as_map).map(Map::sorted).unwrap_or_default();
        let risk = |(what, chance): (Text, &Value)| {
            if chance.as_chance().is_none() {
                return Err(format!("a risk must come from `chance(...)`, but `{what}` is {}", chance.kind()).into());
            }
            let probability = risk::probability(play, chance)?;
            let what = play.state().render(play.game(), &what, viewer);
            Ok(Risk { what, chance: fraction(&probability), percent: percent(&probability) })
        };
        risks.into_iter().map(risk).collect()
    }
}

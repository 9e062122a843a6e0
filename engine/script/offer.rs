//! One possible answer, as a script gives it: a plain value, or a map that says more.

use rhai::{Dynamic, ImmutableString, Map};
use smol_str::SmolStr;

use super::convert::{kind_of, to_value};
use super::host::{Call, Fault, Outcome};
use super::risk::Chance;
use crate::definition::{Cell, Value, suggest};
use crate::dice::{fraction, percent};
use crate::state::{Choice, Risk, Viewer};

const KEYS: [&str; 9] = ["id", "at", "value", "label", "about", "forbidden", "verb", "target", "risks"];

#[derive(Default)]
pub(crate) struct Offer {
    /// What the question gives if this is chosen.
    pub value: Dynamic,
    /// What it is named and labelled after.
    pub(super) subject: Value,
    /// Given only where the subject's own id will not do.
    pub(super) name: Option<SmolStr>,
    pub(super) extras: Option<Box<Extras>>,
}

#[derive(Default)]
pub(super) struct Extras {
    pub label: Option<ImmutableString>,
    pub about: Option<ImmutableString>,
    pub forbidden: Option<String>,
    pub warning: Option<String>,
    pub verb: Option<usize>,
    pub target: Option<Dynamic>,
    risks: Map,
    /// The cell that stands for it on a drawn board.
    at: Option<Cell>,
}

pub(super) fn unknown_key(what: &str, key: &str, keys: &[&str]) -> Fault {
    format!("{what} has no `{key}`: {}", suggest(key, keys)).into()
}

/// A setting's value. `()` counts as left out.
pub(super) fn typed<T: 'static>(value: Dynamic, key: &str, wanted: &str) -> Outcome<Option<T>> {
    let cast = |value: Dynamic| {
        value.try_cast_result().map_err(|value| format!("`{key}` must be {wanted}, not {}", kind_of(&value)).into())
    };
    Some(value).filter(|value| !value.is_unit()).map(cast).transpose()
}

impl Offer {
    pub fn labelled(name: &str, label: &str, value: Dynamic) -> Self {
        Self {
            value,
            subject: Value::text(name),
            name: None,
            extras: Some(Box::new(Extras { label: Some(label.into()), ..Extras::default() })),
        }
    }

    #[must_use]
    pub fn about(mut self, about: &str) -> Self {
        self.extras.get_or_insert_default().about = Some(about.into());
        self
    }

    pub(super) fn read(call: Call, item: Dynamic) -> Outcome<Self> {
        if !item.is_map() {
            return Ok(Self { subject: to_value(&item)?, value: item, ..Self::default() });
        }
        let (mut id, mut value, mut extras) = (None, None, Extras::default());
        for (key, given) in item.flatten().cast::<Map>() {
            match key.as_str() {
                "id" => id = Some(given),
                "value" => value = Some(given),
                "label" => extras.label = typed(given, &key, "text")?,
                "about" => extras.about = typed(given, &key, "text")?,
                "forbidden" => {
                    extras.forbidden = typed::<ImmutableString>(given, &key, "the reason, as text")?.map(Into::into)
                }
                "verb" => {
                    extras.verb =
                        typed::<ImmutableString>(given, &key, "text")?.map(|verb| call.verb(&verb)).transpose()?
                }
                "target" => extras.target = Some(given),
                "at" => extras.at = typed(given, &key, "a cell")?,
                "risks" => extras.risks = typed(given, &key, "a map from words to chances")?.unwrap_or_default(),
                _ => return Err(unknown_key("a choice", &key, &KEYS)),
            }
        }
        let value = value.or_else(|| id.clone()).ok_or("a choice written as a map needs an `id` or a `value`")?;
        let subject = to_value(id.as_ref().unwrap_or(&value))?;
        Ok(Self { value, subject, name: None, extras: Some(extras.into()) })
    }

    pub fn name(&self, call: Call) -> SmolStr {
        self.name.clone().unwrap_or_else(|| call.state().id(call.game(), &self.subject))
    }

    pub(super) fn label(&self, call: Call, viewer: Viewer) -> String {
        let (game, state) = (call.game(), call.state());
        match (self.extras.as_ref().and_then(|extras| extras.label.as_ref()), &self.subject) {
            (Some(label), _) => state.render(game, label, viewer),
            (None, Value::Card(card)) if self.name.is_some() => {
                format!("{} (in {})", state.label(game, &self.subject, viewer), game.zone_label(state.zone_of(*card)))
            }
            (None, subject) => state.label(game, subject, viewer),
        }
    }

    pub(super) fn describe(&self, call: Call, viewer: Viewer) -> Outcome<Choice> {
        let (game, no_extras) = (call.game(), Extras::default());
        let extras = self.extras.as_deref().unwrap_or(&no_extras);
        let risk = |(what, chance): (&_, &Dynamic)| {
            let chance = chance
                .read_lock::<Chance>()
                .ok_or_else(|| format!("a risk must come from `chance(...)`, but `{what}` is {}", kind_of(chance)))?;
            let probability = call.probability(&chance)?;
            Ok(Risk { what: format!("{what}"), chance: fraction(&probability), percent: percent(&probability) })
        };
        let risks = extras.risks.iter().map(risk).collect::<Outcome<_>>()?;
        let state = call.state();
        let about = match (&extras.about, &self.subject) {
            (Some(about), _) => state.render(game, about, viewer),
            (None, Value::Card(card)) if state.card_audience(game, *card).includes(viewer) => {
                game.cards.describe(state.card_kind(game, *card))
            }
            _ => String::new(),
        };
        let warning = extras.warning.as_ref().map(|warning| state.render(game, warning, viewer));
        let mut choice = Choice {
            name: self.name(call).into(),
            label: self.label(call, viewer),
            about,
            warning,
            risks,
            ..Choice::default()
        };
        choice.cell = extras.at.map(|cell| game.board.name(cell).to_string());
        match self.subject {
            Value::Card(card) => {
                let zone = state.zone_of(card);
                let place = state.cards_as_shown(game, zone, viewer).iter().position(|other| *other == card);
                choice.card = place.map(|place| (game.zone_id(zone).into(), place));
            }
            Value::Cell(cell) => drop(choice.cell.get_or_insert(game.board.name(cell).to_string())),
            Value::Seat(_) | Value::Piece(_) => choice.holder = Some(state.id(game, &self.subject).into()),
            _ => {}
        }
        Ok(choice)
    }
}

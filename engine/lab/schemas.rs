//! What an editor needs in order to complete names.

use serde_json::Value as Json;

use crate::definition::{Definition, Type};
use crate::files::{self, OwnNames};
use crate::flow::Rules;

/// The kinds of TOML file that have a [`schema`].
pub const SCHEMAS: [&str; 3] = files::SCHEMAS;

/// The JSON Schema of one of [`SCHEMAS`], and `None` for any other kind. With a game, it knows that game's own names.
pub fn schema(kind: &str, rules: Option<&Rules>) -> Option<Json> {
    SCHEMAS.contains(&kind).then(|| files::schema(kind, rules.map(|rules| own_names(&rules.game)).as_ref()))
}

impl Rules {
    /// The text of a Rhai definition file, with all that this game's scripts can name.
    pub fn script_definitions(&self) -> String {
        crate::mechanics::definitions(&self.game)
    }
}

/// The script API as Markdown, as the `reference` command prints it.
pub fn script_reference() -> String {
    crate::mechanics::reference()
}

fn own_names(game: &Definition) -> OwnNames {
    OwnNames { card_fields: card_fields(game), teams: game.teams.list.keys().cloned().collect() }
}

/// Each with its type and description, as `keys.toml` would give them.
fn card_fields(game: &Definition) -> Vec<(String, String)> {
    let kind = |shape: Type| match shape {
        Type::Number => "formula",
        Type::Flag => "flag",
        Type::Text => "text",
        _ => "any",
    };
    let fields = game
        .cards
        .fields
        .iter()
        .map(|(name, field)| (name.clone(), format!("{}: {}", kind(field.shape.kind), field.label)));
    fields
        .chain(
            game.cards
                .scripts
                .keys()
                .map(|name| (name.clone(), "script: One of this game's scripts for a card.".into())),
        )
        .collect()
}

//! What editors that have no language server can read: JSON Schemas, and a Rhai definition file.

use serde_json::Value as Json;

use super::analysis::Analysis;
use super::project::GAME_NOTE;
use crate::definition::{Definition, Type};
use crate::files::{Content, KeyEntry, KeyType, OwnNames, SCHEMAS};
use crate::flow::Rules;
use crate::mechanics::definitions;

/// The JSON Schema of a `game`, `mod` or `test` file. With rules, it knows their card fields and teams.
pub fn schema(kind: &str, rules: Option<&Rules>) -> Option<Json> {
    let own = rules.map(|rules| own_names(&rules.game));
    SCHEMAS.contains(&kind).then(|| crate::files::schema(kind, own.as_ref()))
}

impl Content {
    /// The paths and texts of the `.editor` folder: the schemas, the Rhai definitions, and for a mod the name of its
    /// game. A faulty game gives them for as much of it as can be read.
    pub fn editor_files(&self) -> Vec<(String, String)> {
        let analysis = Analysis::of_saved(self.clone());
        let own = own_names(analysis.game());
        let schema = |kind| format!("{:#}\n", crate::files::schema(kind, Some(&own)));
        let mut files = Vec::from(SCHEMAS.map(|kind| (format!(".editor/{kind}.schema.json"), schema(kind))));
        files.push((".editor/turnwright.d.rhai".into(), definitions(analysis.game())));
        files.extend((!self.mods.is_empty()).then(|| (GAME_NOTE.into(), format!("{}\n", self.game.name))));
        files
    }
}

fn own_names(game: &Definition) -> OwnNames {
    let of_type = |shape: Type| match shape {
        Type::Number => KeyType::Formula,
        Type::Flag => KeyType::Flag,
        Type::Text => KeyType::Text,
        _ => KeyType::Any,
    };
    let mut card_fields = Vec::new();
    for (name, field) in &game.cards.fields {
        card_fields.push((name.clone(), KeyEntry { of: of_type(field.shape.kind), about: field.label.clone() }));
    }
    for name in game.cards.scripts.keys() {
        let about = "One of this game's scripts for a card.".to_owned();
        card_fields.push((name.clone(), KeyEntry { of: KeyType::Script, about }));
    }
    OwnNames { card_fields, teams: game.teams.list.keys().cloned().collect() }
}

/// The script API as Markdown, as the `reference` command prints it.
pub fn script_reference() -> String {
    crate::mechanics::reference()
}

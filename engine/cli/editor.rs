//! What editors and shells need in order to complete names.

use clap::CommandFactory;
use serde_json::json;

use super::args::{Arguments, Editor, Variant};
use super::{Done, load, output, usage};
use crate::definition::{Definition, Type};
use crate::disk;
use crate::files::{OwnNames, Problem, SCHEMAS, schema};

const FOLDER: &str = ".editor";
/// Read by Taplo, and so by the editor extensions built on it. A later rule wins.
const TAPLO: &str = r#"[[rule]]
include = ["**/*.toml"]
exclude = [".taplo.toml"]
schema.path = ".editor/game.schema.json"

[[rule]]
include = ["**/mod.toml"]
schema.path = ".editor/mod.schema.json"

[[rule]]
include = ["**/tests/*.toml"]
schema.path = ".editor/test.schema.json"
"#;

pub(super) fn editor(arguments: &Editor, json: bool) -> Done {
    let dir = arguments.dir.to_string_lossy();
    let content = match &arguments.game {
        Some(game) => Variant { mods: vec![dir.into()], ..Variant::default() }.content(game)?,
        None if !arguments.dir.join("game.toml").is_file() => {
            return Err(usage(
                Problem::new("this is not a game's folder").in_file(dir).hint("for a mod, name its game with --game"),
            ));
        }
        None => Variant::default().content(&arguments.dir.join(".").to_string_lossy())?,
    };
    let rules = load::load(content)?;
    let own = own_names(&rules.game);
    let schemas =
        SCHEMAS.map(|kind| (format!("{FOLDER}/{kind}.schema.json"), format!("{:#}\n", schema(kind, Some(&own)))));
    let definitions = (format!("{FOLDER}/turnwright.d.rhai"), crate::mechanics::definitions(&rules.game));
    let settings = (!arguments.dir.join(".taplo.toml").exists()).then(|| (".taplo.toml".to_owned(), TAPLO.to_owned()));
    let files: Vec<_> = schemas.into_iter().chain([definitions]).chain(settings).collect();
    files.iter().try_for_each(|(path, text)| disk::write_within(&arguments.dir.join(path), text))?;
    let paths: Vec<&str> = files.iter().map(|(path, _)| path.as_str()).collect();
    if json {
        output::json(&json!({ "files": paths }))
    } else {
        say!("Wrote {}.", paths.join(", "))
    }
    Ok(())
}

pub(super) fn print_schema(kind: &str, game: Option<&str>) -> Done {
    let rules = game.map(|game| Variant::default().load(game)).transpose()?;
    output::json(&schema(kind, rules.map(|rules| own_names(&rules.game)).as_ref()));
    Ok(())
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

pub(super) fn completions(shell: clap_complete::Shell) {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "turnwright", &mut script);
    say!("{}", String::from_utf8_lossy(&script));
}

//! What editors and shells need in order to complete names.

use clap::CommandFactory;
use serde_json::json;

use super::args::{Arguments, Editor, Variant};
use super::{Done, load, output, usage};
use crate::disk;
use crate::files::{Problem, SCHEMAS, schema};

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
    let schemas = SCHEMAS.map(|kind| (format!("{FOLDER}/{kind}.schema.json"), format!("{:#}\n", schema(kind))));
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

pub(super) fn completions(shell: clap_complete::Shell) {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "turnwright", &mut script);
    say!("{}", String::from_utf8_lossy(&script));
}

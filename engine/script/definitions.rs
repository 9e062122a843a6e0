//! The script API as a Rhai definition file, from which editors complete names.

use super::{api, properties};
use crate::definition::Definition;

/// The game's own values, zones, fields, options and constants are in it too.
pub(crate) fn definitions(game: &Definition) -> String {
    let mut api = api::built_in();
    properties::declare(&mut api, game, &mut Vec::new());
    let mut file = String::from(
        "module static;\n\nlet game: game;\nlet seats: Array;\nlet options: options;\nlet constants: constants;\n",
    );
    let mut about = "";
    for entry in &api.entries {
        about = if entry.about.is_empty() { about } else { entry.about };
        let (call, result) = entry.signature.split_once(" -> ").unwrap_or((entry.signature, "()"));
        let result = match result {
            "number" => "int",
            "flag" => "bool",
            "text" => "String",
            "list" => "Array",
            "map" => "Map",
            "()" | "seat" | "card" | "piece" | "cell" | "zone" | "chance" => result,
            _ => "?",
        };
        file += &match (entry.name.strip_prefix("get$"), call.split_once('(')) {
            (Some(name), _) if call.is_empty() => format!("\nfn get {name}(holder: ?) -> ?;\n"),
            (Some(name), _) => format!(
                "\n/// {about}\nfn get {name}(holder: {}) -> {result};\n",
                call.split('.').next().unwrap_or("?")
            ),
            (None, Some((name, parameters))) => {
                let typed = |parameter: &str| {
                    if parameter.starts_with('|') { "closure: FnPtr".into() } else { format!("{parameter}: ?") }
                };
                let parameters: Vec<String> = parameters
                    .trim_end_matches(')')
                    .split(", ")
                    .filter(|parameter| !parameter.is_empty())
                    .map(typed)
                    .collect();
                format!("\n/// {about}\nfn {name}({}) -> {result};\n", parameters.join(", "))
            }
            _ => continue,
        };
    }
    file
}

//! The keys that each kind of table takes, and the JSON Schemas that tell an editor of them.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

/// The kinds of file that have a schema.
pub(crate) const SCHEMAS: [&str; 3] = ["game", "mod", "test"];

/// Of one card.
pub(crate) const MOST_COPIES: i64 = 1_000;
/// What a `source` may be, and whether that is a stand-in.
pub(crate) const SOURCES: [(&str, bool); 3] = [("published", false), ("original", false), ("stand-in", true)];

/// For each kind of table, each key's "type: description".
static TABLES: LazyLock<IndexMap<String, IndexMap<String, String>>> = LazyLock::new(|| {
    let mut tables: IndexMap<String, IndexMap<String, String>> = IndexMap::new();
    for (name, table) in include_str!("keys.toml").parse::<toml::Table>().expect("it is valid") {
        let entries = table.as_table().into_iter().flatten().flat_map(|(key, entry)| match entry.as_array() {
            Some(others) => {
                others.iter().filter_map(toml::Value::as_str).flat_map(|other| tables[other].clone()).collect()
            }
            None => vec![(key.clone(), entry.as_str().unwrap_or_default().to_owned())],
        });
        let entries = entries.collect();
        tables.insert(name, entries);
    }
    tables
});

pub(crate) fn keys(table: &str) -> Vec<&'static str> {
    TABLES[table].keys().map(String::as_str).collect()
}

fn of_type(name: &str) -> Json {
    match (name, name.strip_prefix('[').or(name.strip_prefix('{')).map(|rest| of_type(&rest[..rest.len() - 1]))) {
        // One item stands for a list of one. With `anyOf`, a slip would be reported as fitting neither, and go unnamed.
        (_, Some(item)) if name.starts_with('[') => {
            json!({ "if": { "type": "array" }, "then": { "items": item }, "else": item })
        }
        (_, Some(item)) => json!({ "type": "object", "additionalProperties": item }),
        ("text", _) => json!({ "type": ["string", "integer"] }),
        ("script", _) => json!({ "type": ["string", "integer", "boolean"] }),
        ("formula", _) => json!({ "type": ["integer", "string"] }),
        ("flag", _) => json!({ "type": "boolean" }),
        ("any", _) => json!({}),
        _ if name.contains('|') => json!({ "enum": name.split('|').collect::<Vec<_>>() }),
        _ => json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] }),
    }
}

fn property(entry: &str) -> Json {
    let (kind, description) = entry.split_once(": ").expect("each has both");
    let mut schema = of_type(kind);
    schema["description"] = json!(description);
    schema
}

fn of_table(name: &str) -> Json {
    let properties: Json = TABLES[name].iter().map(|(key, entry)| (key, property(entry))).collect();
    let mut schema = json!({ "type": "object", "properties": properties, "additionalProperties": matches!(name, "card" | "design") });
    match name {
        "value" => schema["type"] = json!(["object", "integer", "boolean", "string", "array"]),
        "hook" | "choosers" => schema["type"] = json!(["object", "string", "integer", "boolean"]),
        "test_step" => {
            schema["patternProperties"] = json!({ "^seat[0-9]+$": { "description": "This seat's answers." } })
        }
        _ => {}
    }
    schema
}

/// What one game adds to the schemas.
pub(crate) struct OwnNames {
    /// Each with its "type: description".
    pub card_fields: Vec<(String, String)>,
    pub teams: Vec<String>,
}

/// `kind` is one of [`SCHEMAS`]. Without a game, a card may have any key, and any team may see a thing.
pub(crate) fn schema(kind: &str, game: Option<&OwnNames>) -> Json {
    let mut schema = of_table(&if kind == "game" { "file".into() } else { format!("{kind}_file") });
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(format!("Turnwright {kind} file"));
    schema["definitions"] =
        TABLES.keys().filter(|name| !name.ends_with("file")).map(|name| (name, of_table(name))).collect();
    let audiences = ["all", "owner", "others", "nobody", "team"].map(String::from);
    schema["definitions"]["audience"] = json!({ "type": "string", "examples": audiences });
    if let Some(OwnNames { card_fields: fields, teams }) = game {
        schema["definitions"]["audience"] = json!({ "enum": ([&audiences[..], teams].concat()) });
        let card = &mut schema["definitions"]["card"];
        fields.iter().for_each(|(name, entry)| card["properties"][name] = property(entry));
        card["additionalProperties"] = json!(false);
    }
    schema
}

//! The JSON Schemas that tell an editor of the keys.

use serde_json::{Value as Json, json};

use super::keys::{AUDIENCES, KeyEntry, KeyType, key_entries, table_names};

/// The kinds of file that have a schema.
pub const SCHEMAS: [&str; 3] = ["game", "mod", "test"];

fn of_type(of: &KeyType) -> Json {
    match of {
        // One item stands for a list of one. With `anyOf`, a slip would be reported as fitting neither, and go unnamed.
        KeyType::List(item) => {
            json!({ "if": { "type": "array" }, "then": { "items": of_type(item) }, "else": of_type(item) })
        }
        KeyType::Map { item, .. } => json!({ "type": "object", "additionalProperties": of_type(item) }),
        KeyType::Text | KeyType::Roll | KeyType::Calls | KeyType::Path | KeyType::New(_) | KeyType::Name(_) => {
            json!({ "type": ["string", "integer"] })
        }
        KeyType::Script => json!({ "type": ["string", "integer", "boolean"] }),
        KeyType::Formula => json!({ "type": ["integer", "string"] }),
        KeyType::Flag => json!({ "type": "boolean" }),
        KeyType::Any => json!({}),
        KeyType::Words(words) => json!({ "enum": words }),
        KeyType::Audience => json!({ "allOf": [{ "$ref": "#/definitions/audience" }] }),
        KeyType::Table(name) => json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] }),
    }
}

fn property(entry: &KeyEntry) -> Json {
    let mut schema = of_type(&entry.of);
    schema["description"] = json!(entry.about);
    schema
}

fn of_table(name: &str) -> Json {
    let properties: Json = key_entries(name).iter().map(|(key, entry)| (key, property(entry))).collect();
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
    pub card_fields: Vec<(String, KeyEntry)>,
    pub teams: Vec<String>,
}

/// `kind` is one of [`SCHEMAS`]. Without a game, a card may have any key, and any team may see a thing.
pub(crate) fn schema(kind: &str, game: Option<&OwnNames>) -> Json {
    let mut schema = of_table(&if kind == "game" { "file".into() } else { format!("{kind}_file") });
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(format!("Turnwright {kind} file"));
    schema["definitions"] =
        table_names().filter(|name| !name.ends_with("file")).map(|name| (name, of_table(name))).collect();
    let audiences = AUDIENCES.map(String::from);
    schema["definitions"]["audience"] = json!({ "type": "string", "examples": audiences });
    if let Some(OwnNames { card_fields: fields, teams }) = game {
        schema["definitions"]["audience"] = json!({ "enum": ([&audiences[..], teams].concat()) });
        let card = &mut schema["definitions"]["card"];
        fields.iter().for_each(|(name, entry)| card["properties"][name] = property(entry));
        card["additionalProperties"] = json!(false);
    }
    schema
}

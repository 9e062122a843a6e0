use serde_json::Value;
use turnwright::{Content, Rules};

use crate::support::{Desk, files_in, run};

/// Where each call and property stands in a script, outside comments and strings.
fn names(script: &str) -> Vec<std::ops::Range<usize>> {
    let (mut found, mut skip_until, mut start) = (Vec::new(), None, None);
    for (at, letter) in script.char_indices() {
        match skip_until {
            Some(end) => skip_until = skip_until.filter(|_| letter != end),
            None if letter.is_alphanumeric() || letter == '_' => drop(start.get_or_insert(at)),
            None => {
                found.extend(start.take().map(|start| start..at).filter(|word| {
                    let (before, word) = (&script[..word.start], &script[word.clone()]);
                    let is_used =
                        letter == '(' && !before.ends_with("fn ") || before.ends_with('.') && !before.ends_with("..");
                    is_used && word.len() > 2 && word.starts_with(char::is_alphabetic)
                }));
                skip_until = script[at..]
                    .starts_with("//")
                    .then_some('\n')
                    .or(Some(letter).filter(|quote| "\"`".contains(*quote)));
            }
        }
    }
    found
}

#[test]
fn nineteen_misspellings_in_twenty_are_caught_on_their_line() {
    let (mut tried, mut missed) = (0, Vec::new());
    for game in turnwright::built_in_games() {
        let folder = format!("content/{game}/");
        let is_played = |path: &str| !path.starts_with("tests/") && !path.starts_with("mods/");
        let read = |path: std::path::PathBuf| {
            (path.to_str().unwrap().split_once(&folder).unwrap().1.to_owned(), std::fs::read_to_string(&path).unwrap())
        };
        let files: Vec<_> = files_in(&folder).into_iter().map(read).filter(|(path, _)| is_played(path)).collect();
        let words = files
            .iter()
            .filter(|(path, _)| path.ends_with(".rhai"))
            .flat_map(|(path, script)| names(script).into_iter().map(move |word| (path, script, word)));
        for (path, script, word) in words.step_by(23) {
            // A letter is dropped, doubled, or swapped with the next.
            let (mut letters, at) = (script.as_bytes().to_vec(), word.start + 1 + tried % (word.len() - 2));
            match tried % 3 {
                0 => drop(letters.remove(at)),
                1 if letters[at] != letters[at + 1] => letters.swap(at, at + 1),
                _ => letters.insert(at, letters[at]),
            }
            let misspelt = String::from_utf8(letters).unwrap();
            let content = Content::from_files(
                game,
                files
                    .iter()
                    .map(|(other, text)| (other.as_str(), if other == path { &misspelt } else { text }.as_str())),
            );
            let line = script[..at].matches('\n').count() + 1;
            let is_caught = Rules::load(content).is_err_and(|problems| {
                problems.iter().any(|problem| problem.file.ends_with(path) && problem.line == line)
            });
            tried += 1;
            missed.extend((!is_caught).then(|| format!("{game}/{path}:{line}: {}", &script[word])));
        }
    }
    println!("{} of {tried} missed", missed.len());
    assert!(tried > 150 && missed.len() * 20 <= tried, "of {tried}: {missed:#?}");
}

#[test]
fn names_in_strings_and_silent_traps_are_reported() {
    for (code, words) in [
        ("seat.hand.cards.push(1);", "changes only a copy"),
        ("let sum = 0; seats.for_each(|| sum += 1);", "own copy of `sum`"),
        ("let list = []; seats.map(|other| list.push(other));", "own copy of `list`"),
        ("switch seat { 0 => 1 };", "never matches"),
        ("total(seat.hand, \"powr\");", "did you mean `power`?"),
        ("seat.hand.having(\"id\", \"gaint\");", "did you mean `giant`?"),
        ("seat.hand.top.id == \"gaint\";", "did you mean `giant`?"),
        ("seat.hnad;", "did you mean `hand`?"),
        ("constants.hand_sise;", "did you mean `hand_size`?"),
        ("emit(\"dawn\");", "no event `dawn`"),
        ("seat.tag;", "property `tag`"),
    ] {
        let output = Desk::with_starter().edit("g/scripts/round.rhai", "seat.points += 1;", code).run("check g");
        assert!(output.stderr.contains(words) && output.stderr.contains("round.rhai:28"), "{code}: {}", output.stderr);
    }
}

/// As much of JSON Schema as ours use.
fn fits(value: &Value, schema: &Value, root: &Value) -> bool {
    let kind = match value {
        Value::Object(_) => "object",
        Value::Array(_) => "array",
        Value::String(_) => "string",
        Value::Bool(_) => "boolean",
        _ => "integer",
    };
    let list = |key: &str| schema[key].as_array();
    let fits_key = |(key, item): (&String, &Value)| {
        let by_pattern = schema["patternProperties"]
            .get("^seat[0-9]+$")
            .filter(|_| key.trim_end_matches(char::is_numeric) == "seat");
        fits(item, schema["properties"].get(key).or(by_pattern).unwrap_or(&schema["additionalProperties"]), root)
    };
    *schema != false
        && schema["$ref"].as_str().is_none_or(|path| fits(value, root.pointer(&path[1..]).unwrap(), root))
        && (schema["type"].is_null()
            || schema["type"] == kind
            || list("type").is_some_and(|kinds| kinds.contains(&kind.into())))
        && list("enum").is_none_or(|allowed| allowed.contains(value))
        && list("anyOf").is_none_or(|schemas| schemas.iter().any(|schema| fits(value, schema, root)))
        && list("allOf").is_none_or(|schemas| schemas.iter().all(|schema| fits(value, schema, root)))
        && (schema["items"].is_null()
            || value.as_array().is_none_or(|items| items.iter().all(|item| fits(item, &schema["items"], root))))
        && (schema["additionalProperties"].is_null()
            || value.as_object().is_none_or(|table| table.iter().all(fits_key)))
}

#[test]
fn the_schemas_accept_every_shipped_file_and_refuse_a_slip() {
    let [game, a_mod, test] = ["game", "mod", "test"].map(|kind| run(&format!("schema {kind}")).ok().json());
    let json = |text: &str| serde_json::to_value(text.parse::<toml::Table>().unwrap()).unwrap();
    for path in files_in("content").iter().filter(|path| path.extension().unwrap() == "toml") {
        let schema = if path.ends_with("mod.toml") {
            &a_mod
        } else if path.parent().unwrap().ends_with("tests") {
            &test
        } else {
            &game
        };
        assert!(fits(&json(&std::fs::read_to_string(path).unwrap()), schema, schema), "{}", path.display());
    }
    for slip in ["zones.hand.seen_by = 'ownr'", "zones.hand.shufled = true", "phases.game.steps = [{ rn = 'deal' }]"] {
        assert!(!fits(&json(slip), &game, &game), "{slip}");
    }
}

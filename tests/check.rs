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

/// As much of JSON Schema as ours use. Gives the path of each value or key that does not fit.
fn misfits(value: &Value, schema: &Value, root: &Value, path: &str) -> Vec<String> {
    let kind = match value {
        Value::Object(_) => "object",
        Value::Array(_) => "array",
        Value::String(_) => "string",
        Value::Bool(_) => "boolean",
        _ => "integer",
    };
    let list = |key: &str| schema[key].as_array();
    let is_of_type = schema["type"].is_null()
        || schema["type"] == kind
        || list("type").is_some_and(|all| all.contains(&kind.into()));
    if *schema == false || !is_of_type || list("enum").is_some_and(|allowed| !allowed.contains(value)) {
        return vec![path.to_owned()];
    }
    assert!(schema["anyOf"].is_null() && schema["oneOf"].is_null(), "editors do not name the key under these");
    let branch =
        schema.get("if").map(|test| &schema[if misfits(value, test, root, path).is_empty() { "then" } else { "else" }]);
    let linked = schema["$ref"].as_str().map(|link| root.pointer(&link[1..]).unwrap());
    let others = list("allOf").into_iter().flatten().chain(linked).chain(branch);
    let mut found: Vec<String> = others.flat_map(|other| misfits(value, other, root, path)).collect();
    for item in value.as_array().into_iter().flatten().filter(|_| !schema["items"].is_null()) {
        found.extend(misfits(item, &schema["items"], root, path));
    }
    for (key, item) in value.as_object().into_iter().flatten().filter(|_| !schema["additionalProperties"].is_null()) {
        let by_pattern = schema["patternProperties"].get("^seat[0-9]+$");
        let by_pattern = by_pattern.filter(|_| key.trim_end_matches(char::is_numeric) == "seat");
        let own = schema["properties"].get(key).or(by_pattern).unwrap_or(&schema["additionalProperties"]);
        found.extend(misfits(item, own, root, &format!("{path}.{key}")));
    }
    found
}

fn misfits_of(toml: &str, schema: &Value) -> Vec<String> {
    misfits(&serde_json::to_value(toml.parse::<toml::Table>().unwrap()).unwrap(), schema, schema, "")
}

#[test]
fn the_schemas_accept_every_shipped_file() {
    for id in turnwright::built_in_games() {
        let [game, test] = ["game", "test"].map(|kind| run(&format!("schema {kind} --game {id}")).ok().json());
        let a_mod = run("schema mod").ok().json();
        for path in files_in(format!("content/{id}")).iter().filter(|path| path.extension().unwrap() == "toml") {
            let schema = if path.ends_with("mod.toml") {
                &a_mod
            } else if path.parent().unwrap().ends_with("tests") {
                &test
            } else {
                &game
            };
            assert_eq!(misfits_of(&std::fs::read_to_string(path).unwrap(), schema), [""; 0], "{}", path.display());
        }
    }
}

#[test]
fn a_schema_names_a_slip_once() {
    let desk = Desk::with_starter();
    desk.run("editor g").ok();
    let schema: Value = serde_json::from_str(&desk.read("g/.editor/game.schema.json")).unwrap();
    assert_eq!(schema, desk.run("schema game --game g").ok().json());
    for (slip, path) in [
        ("zones.hand.seen_by = 'ownr'", ".zones.hand.seen_by"),
        ("zones.hand.shufled = true", ".zones.hand.shufled"),
        ("phases.game.steps = [{ rn = 'deal' }]", ".phases.game.steps.rn"),
        ("cards.ace = { power = 1, copis = 2 }", ".cards.ace.copis"),
        ("cards.ace = { powr = 1 }", ".cards.ace.powr"),
        ("cards.ace.modifiers = { value = 'strength', ad = 1 }", ".cards.ace.modifiers.ad"),
        ("cards.ace.after.hit = { run = 'x', priorty = 1 }", ".cards.ace.after.hit.priorty"),
    ] {
        assert_eq!(misfits_of(slip, &schema), [path]);
    }
}

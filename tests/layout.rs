//! How the engine's source is laid out. It needs only `std`, so it also runs alone:
//! `CARGO_MANIFEST_DIR=$PWD rustc --edition 2024 --test tests/layout.rs -o target/layout && target/layout`.

#[path = "layout/source.rs"]
mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::{Source, engine, home_of, is_word};

/// Each may use only those before it. None has any output.
const LAYERS: [&str; 18] = [
    "stop",
    "value",
    "dice",
    "files",
    "definition",
    "language",
    "state",
    "mechanics",
    "flow",
    "bots",
    "encoding",
    "lab",
    "lookup",
    "starters",
    "scene",
    "page",
    "print",
    "hosting",
];
/// These come after the layers and `disk`. `python/` is a crate of its own, so the compiler keeps it to public items.
const SHELLS: [&str; 3] = ["server", "editor", "cli"];

fn is_shell(source: &Source) -> bool {
    SHELLS.contains(&source.layer())
}

fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: BTreeSet<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "\n{}\n", Vec::from_iter(faults).join("\n"));
}

fn texts_in(source: &Source, forbidden: &[&str]) -> Vec<String> {
    let found = forbidden.iter().filter(|text| source.text.contains(**text));
    found.map(|text| format!("{} has `{text}`", source.file)).collect()
}

#[test]
fn paths_are_read_however_they_are_written() {
    let text = r#"
        use crate::{Rules, flow::{self, Game as Match}};
        use super::super::super::state::*;
        // crate::in_a_comment
        pub(in crate::cli) fn f<'a>(_: &'a str) { ('"', "crate::in_a_text", crate::lab::run::<u8>(), flow::quoted()); }
        mod tests { use super::f; }"#;
    let source = Source::new("cli/play/seat.rs", text);
    let paths: Vec<String> = source.mentions.iter().map(|mention| mention.path.join("::")).collect();
    assert_eq!(paths, ["Rules", "flow", "flow::Game", "state::*", "lab::run", "flow::quoted", "cli::play::seat::f"]);
}

#[test]
fn each_layer_uses_only_those_above_it() {
    let (sources, order) = (engine(), [&LAYERS[..], &["disk"], &SHELLS].concat());
    let rank = |source: &Source| order.iter().position(|layer| *layer == source.layer());
    let mut faults = Vec::new();
    for source in sources.iter().filter(|source| !["", "build", "main", "python"].contains(&source.layer())) {
        let place = rank(source).unwrap_or_else(|| panic!("{} is in no layer", source.file));
        faults.extend(order[place + 1..].iter().flat_map(|later| texts_in(source, &[&format!("crate::{later}")])));
        let homes = source.mentions.iter().filter_map(|mention| home_of(sources, &mention.path));
        let later = homes.filter(|home| rank(home) > rank(source));
        faults.extend(later.map(|home| format!("{} uses {}", source.file, home.file)));
        if source.layer() != "language" {
            faults.extend(texts_in(source, &["rhai::"]));
        }
    }
    assert_none(faults);
}

#[test]
fn only_shells_have_output() {
    let sources = engine();
    let layered = sources.iter().filter(|source| LAYERS.contains(&source.layer()));
    let forbidden = ["crate::disk", "println!", "std::net", "fs::write", "File::create"];
    assert_none(layered.flat_map(|source| texts_in(source, &forbidden)));
}

#[test]
fn hosting_has_no_files_threads_or_clock() {
    let sources = engine();
    let hosting = sources.iter().filter(|source| ["hosting", "scene"].contains(&source.layer()));
    let forbidden = ["Instant", "SystemTime", "std::fs", "std::thread", "tokio", "read_again"];
    assert_none(hosting.flat_map(|source| texts_in(source, &forbidden)));
}

#[test]
fn host_functions_reach_the_game_only_through_its_reader_and_writer() {
    let sources = engine();
    let api = sources.iter().filter(|source| source.file.starts_with("mechanics/api/"));
    assert_none(api.flat_map(|source| texts_in(source, &[".world", ".state()", ".host"])));
}

/// What `lib.rs` gives to other crates.
fn public_names(sources: &[Source]) -> BTreeSet<&str> {
    let root = sources.iter().find(|source| source.file == "lib.rs").unwrap();
    let items = root.mentions.iter().filter(|mention| mention.is_published);
    let modules = root.places_of(&["pub", "mod"]).into_iter().map(|at| root.token(at + 2));
    items.filter_map(|mention| mention.imported_as.as_deref()).chain(modules).collect()
}

#[test]
fn shells_use_only_hosting_and_public_items() {
    let sources = engine();
    let mut allowed = public_names(sources);
    allowed.extend(SHELLS.into_iter().chain(["hosting", "disk", "page"]));
    let mut faults = Vec::new();
    for source in sources.iter().filter(|source| is_shell(source)) {
        for path in source.mentions.iter().map(|mention| &mention.path) {
            let home = home_of(sources, path).map_or("", Source::layer);
            let is_passed_on = ["hosting", "disk"].contains(&path[0].as_str()) && home != path[0];
            if !allowed.contains(path[0].as_str()) || is_passed_on {
                faults.push(format!("{} uses crate::{}", source.file, path.join("::")));
            }
        }
    }
    assert_none(faults);
}

/// A field or a method.
struct Member<'a> {
    owner: &'a str,
    name: &'a str,
    is_method: bool,
    /// It is `pub(crate)`, and so the compiler would let a shell use it.
    is_for_crate: bool,
}

fn members(source: &Source) -> Vec<Member<'_>> {
    let mut members = Vec::new();
    for start in [source.places_of(&["struct"]), source.places_of(&["impl"])].concat() {
        let (body, is_method) = (source.body_after(start), source.token(start) == "impl");
        let is_type = |token: &&str| token.len() > 1 && token.starts_with(char::is_uppercase);
        let Some(owner) = (start..body.start).map(|at| source.token(at)).find(is_type) else { continue };
        for at in body {
            let is_field = is_word(source.token(at)) && source.token(at + 1) == ":";
            if is_method && source.token(at) == "fn" || !is_method && is_field {
                let is_for_crate = source.token(at - 2) == "crate";
                members.push(Member {
                    owner,
                    name: source.token(at + usize::from(is_method)),
                    is_method,
                    is_for_crate,
                });
            }
        }
    }
    members
}

/// Those that shells use, and that a crate-private method is called like.
const METHODS_OF_STD: [&str; 1] = ["kind"];

/// It has no types to go by. A name that a shell could also mean otherwise counts only after a word that names its
/// owner, as in `rules.game`, `rules().game` and `Rules::read`.
#[test]
fn shells_use_no_private_field_or_method_of_a_public_type() {
    let sources = engine();
    let public = public_names(sources);
    let (mut private, mut permitted) = (Vec::new(), BTreeSet::from(METHODS_OF_STD.map(|name| (name, true))));
    for source in sources {
        let is_shells_own = is_shell(source) || ["hosting", "disk"].contains(&source.layer());
        for member in members(source) {
            let is_public_types = public.contains(member.owner) || source.layer() == "dice";
            if is_public_types && member.is_for_crate && !is_shell(source) {
                private.push(member);
            } else if is_public_types || is_shells_own {
                permitted.insert((member.name, member.is_method));
            }
        }
    }
    assert!(private.iter().any(|member| (member.owner, member.name) == ("Game", "state")), "members are found");
    let mut faults = Vec::new();
    for source in sources.iter().filter(|source| is_shell(source)) {
        for at in [source.places_of(&["."]), source.places_of(&["::"])].concat() {
            let (name, is_path) = (source.token(at + 1), source.token(at) == "::");
            let is_method = is_path || ["(", "::"].contains(&source.token(at + 2));
            let before = source.token(if source.token(at - 1) == ")" { at - 3 } else { at - 1 });
            // `arguments.game` holds flags, and is no `Game`.
            let is_flag = source.token(at.wrapping_sub(3)) == "arguments";
            for member in private.iter().filter(|member| (member.name, member.is_method) == (name, is_method)) {
                let is_unmistakable = !is_path && !permitted.contains(&(name, is_method));
                if is_unmistakable || before.eq_ignore_ascii_case(member.owner) && !is_flag {
                    faults.push(format!("{} uses {}::{name}", source.file, member.owner));
                }
            }
        }
    }
    assert_none(faults);
}

#[test]
fn no_dead_code_is_allowed() {
    let lints = ["dead_code", "unused_imports", "allow(unused"];
    assert_none(engine().iter().flat_map(|source| texts_in(source, &lints)));
}

/// The shortest way by which a file comes to import itself, if there is one.
fn circle_from<'a>(start: &'a str, imports: &BTreeMap<&'a str, BTreeSet<&'a str>>) -> Option<Vec<&'a str>> {
    let (mut ways, mut seen) = (std::collections::VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        for &next in imports.get(way[way.len() - 1]).into_iter().flatten() {
            let longer = [&way[..], &[next]].concat();
            if next == start {
                return Some(longer);
            }
            if seen.insert(next) {
                ways.push_back(longer);
            }
        }
    }
    None
}

#[test]
fn definition_and_lab_have_no_circles_of_imports() {
    let sources = engine();
    let mut imports = BTreeMap::new();
    for source in sources.iter().filter(|source| ["definition", "lab"].contains(&source.layer())) {
        // To name a module is not yet to use anything in it.
        let items = source.mentions.iter().filter(|mention| sources.iter().all(|other| other.module != mention.path));
        let homes = items.filter_map(|mention| home_of(sources, &mention.path)).map(|home| home.file.as_str());
        imports.insert(source.file.as_str(), homes.filter(|home| *home != source.file).collect());
    }
    assert_none(imports.keys().filter_map(|file| circle_from(file, &imports)).map(|circle| circle.join(" -> ")));
}

/// An alias that only fills in the parameters of its namesake means the same, and so do the Python module's wrappers.
#[test]
fn no_two_types_share_a_name() {
    let mut homes: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for source in engine().iter().filter(|source| source.layer() != "python") {
        let impls: Vec<_> = source.places_of(&["impl"]).into_iter().map(|at| source.body_after(at)).collect();
        let traits: Vec<_> = source.places_of(&["trait"]).into_iter().map(|at| source.body_after(at)).collect();
        let is_own_alias = |at: &usize| {
            let mut meaning = source.tokens[at + 2..].iter().take_while(|token| *token != ";");
            !impls.iter().chain(&traits).any(|body| body.contains(at))
                && meaning.all(|word| word != source.token(at + 1))
        };
        let aliases = source.places_of(&["type"]).into_iter().filter(is_own_alias);
        let declared = ["struct", "enum", "trait"].into_iter().flat_map(|word| source.places_of(&[word]));
        for name in
            declared.chain(aliases).map(|at| source.token(at + 1)).filter(|name| name.starts_with(char::is_uppercase))
        {
            homes.entry(name).or_default().push(&source.file);
        }
    }
    let shared = homes.iter().filter(|(_, files)| files.len() > 1);
    assert_none(shared.map(|(name, files)| format!("{name} is in {}", files.join(" and "))));
}

//! The script API for people and for editors, written from its declarations.

use std::fmt::Write;

use super::api::{self, SECTIONS};
use super::declaration::{Conduct, Declaration, Form, Parameter};
use super::parameters::ParameterType;
use super::properties;
use crate::definition::Definition;

/// The script API as Markdown tables.
pub(crate) fn reference() -> String {
    let mut page = String::new();
    for section in SECTIONS.iter() {
        let _ = write!(page, "\n## {}\n\n| | | May |\n|---|---|---|\n", section.title);
        for group in section.declarations.chunk_by(|_, next| next.about.is_empty()) {
            let signatures: Vec<_> = group.iter().map(|declaration| format!("`{}`", declaration.signature())).collect();
            let conduct = match group[0].conduct {
                Conduct::Reads => "read",
                Conduct::Writes => "write",
                Conduct::Asks => "ask",
            };
            let (signatures, about) = (signatures.join("<br>").replace('|', "\\|"), group[0].about.replace('|', "\\|"));
            let _ = writeln!(page, "| {signatures} | {about} | {conduct} |");
        }
    }
    page
}

/// What the manual says of a declaration: its own words, or those that it shares with the one before it.
pub(crate) fn manual_entry(declaration: &Declaration) -> &'static str {
    let mut about = "";
    for other in api::declarations() {
        about = if other.about.is_empty() { about } else { &other.about };
        if std::ptr::eq(other, declaration) {
            break;
        }
    }
    about
}

/// The script API as a Rhai definition file, from which editors complete names. The game's own values, zones, fields,
/// options and constants are in it too.
pub(crate) fn definitions(game: &Definition) -> String {
    let mut file = String::from(
        "module static;\n\nlet game: game;\nlet seats: Array;\nlet options: options;\nlet constants: constants;\n",
    );
    for declaration in api::declarations() {
        let _ = write!(file, "\n/// {}\n{};\n", manual_entry(declaration), definition(declaration));
    }
    let of_holders = game.classes().flat_map(|class| properties::declared(game, class)).map(|declared| declared.name);
    let others =
        game.options.keys().chain(game.constants.keys()).chain(game.events.values().flat_map(|event| &event.fields));
    for name in of_holders.chain(others.map(String::as_str)).collect::<indexmap::IndexSet<_>>() {
        let _ = write!(file, "\nfn get {name}(holder: ?) -> ?;\n");
    }
    file
}

fn definition(declaration: &Declaration) -> String {
    let (name, result) = (declaration.name, type_name(declaration.result));
    match declaration.form {
        Form::Property => format!("fn get {name}(holder: {}) -> {result}", type_name(declaration.parameters[0].takes)),
        Form::Function => {
            let written = |parameter: &Parameter| match parameter.takes {
                ParameterType::Function => "closure: FnPtr".to_owned(),
                _ => format!("{}: ?", parameter.name),
            };
            let parameters = declaration.parameters.iter().map(written);
            format!("fn {name}({}) -> {result}", parameters.collect::<Vec<_>>().join(", "))
        }
    }
}

fn type_name(of: ParameterType) -> &'static str {
    match of {
        ParameterType::Any | ParameterType::Wanted | ParameterType::Sum => "?",
        ParameterType::Nothing => "()",
        ParameterType::Flag => "bool",
        ParameterType::Number => "int",
        ParameterType::Text | ParameterType::Name(_) | ParameterType::Notation | ParameterType::Stoppable => "String",
        ParameterType::List => "Array",
        ParameterType::Map | ParameterType::Settings => "Map",
        ParameterType::Function => "FnPtr",
        ParameterType::Chance | ParameterType::Handle(_) => of.noun(),
    }
}

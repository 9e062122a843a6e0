//! The forms of the call that is being written.

use super::analysis::Analysis;
use super::hover::without_links;
use super::script_cursor::ScriptCursor;
use crate::mechanics::{Form, declarations_named, manual_entry};

pub(super) struct Signature {
    pub label: String,
    pub parameters: Vec<String>,
    /// In Markdown.
    pub about: String,
}

pub(super) struct CallHelp {
    pub signatures: Vec<Signature>,
    /// Which value is being written, from 0.
    pub argument: usize,
}

impl Signature {
    fn plain(name: &str, parameters: Vec<String>) -> Self {
        Self { label: format!("{name}({})", parameters.join(", ")), parameters, about: String::new() }
    }
}

impl Analysis {
    /// `script` ends at the cursor.
    pub fn help_in_script(&self, script: &str) -> Option<CallHelp> {
        let cursor = ScriptCursor::after(script);
        let call = cursor.brackets().take_while(|bracket| bracket.sign != "{").find(|bracket| bracket.is_call())?;
        let own = self.own_signatures(call.after);
        if !own.is_empty() {
            return Some(CallHelp { signatures: own, argument: call.texts.len() - 1 });
        }
        let signatures = self.native_signatures(call.after);
        (!signatures.is_empty()).then(|| CallHelp { signatures, argument: call.native_argument() })
    }

    /// `calls` is a card's `effect`, up to the cursor.
    pub fn help_in_effects(&self, calls: &str) -> Option<CallHelp> {
        let (name, arguments) = calls.rsplit(';').next()?.split_once('(').filter(|(_, rest)| !rest.contains(')'))?;
        let parameters = self.game().effects.get(name.trim())?.params.clone();
        Some(CallHelp {
            signatures: vec![Signature::plain(name.trim(), parameters)],
            argument: arguments.matches(',').count(),
        })
    }

    /// Of the game's functions of this name that nothing overrides.
    pub fn own_signatures(&self, name: &str) -> Vec<Signature> {
        let program = &self.book.program;
        let mut signatures = Vec::new();
        for function in
            program.functions.iter().filter(|function| function.name.is_some_and(|own| own.as_str() == name))
        {
            let parameters = &function.routine.parameters;
            if program.names.find(name, parameters.len()) == Some(function.routine.id) {
                let names = parameters.iter().map(|parameter| function.variables[parameter.0].name.to_string());
                let about = self.describe_function(function.site.span());
                signatures.push(Signature { about, ..Signature::plain(name, names.collect()) });
            }
        }
        signatures
    }

    pub fn native_signatures(&self, name: &str) -> Vec<Signature> {
        if let Some(script) = self.game().cards.scripts.get(name) {
            return vec![Signature::plain(
                name,
                ["card".to_owned()].into_iter().chain(script.params.clone()).collect(),
            )];
        }
        let forms = declarations_named(name).filter(|form| form.form == Form::Function);
        let signatures = forms.map(|form| Signature {
            label: form.signature(),
            parameters: form.parameter_names().into_iter().map(String::from).collect(),
            about: without_links(manual_entry(form)),
        });
        signatures.collect()
    }
}

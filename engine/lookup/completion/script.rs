//! Completes a script. What is typed so far is finished with a mark and the missing brackets, and resolved as any other
//! script is. So the variables in scope, and what stands before a dot, are known as `check` would know them.

use super::items::{Completions, Suggestion, SuggestionKind, cells, last_word, names, quoted, words};
use super::typing::HalfScript;
use crate::dice::Dice;
use crate::files::SourceSpan;
use crate::language::standard_library;
use crate::language::tree::{GLOBALS, Kind, ScriptFunction};
use crate::lookup::analysis::Analysis;
use crate::lookup::hover::{describe_native, entries};
use crate::lookup::script_cursor::{Amid, Bracket, ScriptCursor};
use crate::lookup::things::{Sort, is_only_a_global};
use crate::mechanics::check::{HANDLES, Inference, Kinds, Vocabulary, keys_taken};
use crate::mechanics::{CHOICE_KEYS, Declaration, Form, ParameterType, declarations, declarations_named};
use crate::value::HandleKind;

const PROPERTY_MARK: &str = "at_the_cursor";
/// The resolved tree lists the variables that are in scope at this call.
const SCOPE_MARK: &str = "is_def_var(0)";
const KEYWORDS: [&str; 15] = [
    "let", "if", "else", "for", "in", "while", "switch", "return", "break", "continue", "true", "false", "fn", "throw",
    "try",
];

pub(super) fn complete(analysis: &Analysis, script: &HalfScript) -> Completions {
    let cursor = ScriptCursor::after(&script.text);
    let is_number = cursor.typed.starts_with(|letter: char| letter.is_ascii_digit());
    let is_at_key = cursor.inner().sign == "#{" && ["#{", ","].contains(&cursor.before(1));
    let takes_amounts =
        |form: &Declaration| form.parameters[cursor.inner().native_argument()].takes == ParameterType::Sum;
    if cursor.amid == Amid::Text && forms(cursor.inner()).any(takes_amounts) {
        return Completions::of(last_word(cursor.typed), names(analysis, Sort::Resource)).in_text(true);
    }
    let resources = analysis.resources_of(cursor.before(2));
    let items = match (cursor.amid, cursor.before(1)) {
        (Amid::Text, _) => texts(analysis, &cursor),
        (Amid::Prose, _) | (_, "fn" | "let" | "const" | "for") => Vec::new(),
        _ if is_number => Vec::new(),
        _ if is_at_key => keys(analysis, &cursor),
        (_, ".") if cursor.before(3) == "." && !resources.is_empty() => words(resources, SuggestionKind::Property),
        (_, ".") => after_dot(analysis, script),
        (_, "::") => own_functions(analysis),
        _ => {
            let mut items = quoted(texts(analysis, &cursor));
            items.extend(variables(analysis, script));
            items.extend(own_functions(analysis));
            items.extend(native_functions(analysis, |_| true));
            items.extend(words(KEYWORDS, SuggestionKind::Keyword));
            items.extend(standard_functions());
            items
        }
    };
    Completions::of(cursor.typed, items).in_text(cursor.amid == Amid::Text)
}

/// The script, with a mark in place of the word that is being typed. If an earlier line of it is broken, only its first
/// and last are kept.
fn finished(analysis: &Analysis, script: &HalfScript, mark: &str) -> Option<Vec<ScriptFunction>> {
    let variables: Vec<&str> = script.variables.iter().map(String::as_str).collect();
    let ends = script.text.split_once('\n').zip(script.text.rsplit_once('\n'));
    let shortened = ends.map(|((first, _), (_, last))| format!("{first}\n{last}"));
    [&script.text].into_iter().chain(&shortened).find_map(|text| {
        let cursor = ScriptCursor::after(text);
        let whole = format!("{}{mark}{}", &text[..text.len() - cursor.typed.len()], cursor.closers());
        analysis.draft(&whole, SourceSpan::default(), &variables)
    })
}

fn variables(analysis: &Analysis, script: &HalfScript) -> Vec<Suggestion> {
    let mut names = script.variables.clone();
    for function in finished(analysis, script, SCOPE_MARK).iter().flatten() {
        function.routine.body.walk(&mut |expr| {
            if let Kind::IsDefined(_, in_scope) = &expr.kind {
                names = in_scope.iter().rev().map(ToString::to_string).collect();
            }
        });
    }
    words(names.into_iter().chain(GLOBALS.map(|(name, _)| name.to_owned())), SuggestionKind::Variable)
}

fn after_dot(analysis: &Analysis, script: &HalfScript) -> Vec<Suggestion> {
    let draft = finished(analysis, script, PROPERTY_MARK).unwrap_or_default();
    let mut inference = Inference::hopeful(&analysis.book);
    inference.add_draft(&draft);
    let mut kinds = Kinds::default();
    for function in &draft {
        function.routine.body.walk(&mut |expr| {
            let Kind::Chain(chain) = &expr.kind else { return };
            if expr.last_property().is_some_and(|name| name.as_str() == PROPERTY_MARK) {
                kinds = inference.of_part(function, chain, chain.links.len() - 1);
            }
        });
    }
    let holders: Vec<HandleKind> = kinds.likely_handles().collect();
    if !holders.is_empty() {
        return of_holders(analysis, &holders);
    }
    let mut items = Vec::new();
    if !kinds.is_list() {
        let holders = HANDLES.into_iter().filter(|kind| !kinds.is_map() && !is_only_a_global(*kind));
        items.extend(holders.flat_map(|holder| properties(analysis, holder)));
        let mut keys = Vocabulary::new(&analysis.book, &draft, &mut inference).keys;
        keys.remove(PROPERTY_MARK);
        items.extend(keys.into_iter().map(|key| Suggestion::new(key, SuggestionKind::Property, "key of a map")));
    }
    items.extend(native_functions(analysis, |form| !form.parameters.is_empty()));
    items.extend(standard_functions());
    items
}

/// Their properties, and then the functions that take one first.
fn of_holders(analysis: &Analysis, holders: &[HandleKind]) -> Vec<Suggestion> {
    let mut items: Vec<Suggestion> = holders.iter().flat_map(|holder| properties(analysis, *holder)).collect();
    let takes_one = |form: &Declaration| {
        form.parameters.first().is_some_and(|first| match first.takes {
            ParameterType::Handle(kind) => holders.contains(&kind),
            _ => holders.contains(&HandleKind::Zone) && ["things", "cards"].contains(&first.name),
        })
    };
    let is_card = holders.contains(&HandleKind::Card);
    let functions = native_functions(analysis, takes_one).into_iter();
    items.extend(functions.filter(|item| is_card || !analysis.game().cards.scripts.contains_key(&item.label)));
    items
}

fn properties(analysis: &Analysis, holder: HandleKind) -> Vec<Suggestion> {
    let own = analysis.properties(holder).into_iter().map(|(sort, name)| Suggestion {
        about: analysis.describe_named(sort, name).unwrap_or_default(),
        ..Suggestion::new(name, SuggestionKind::Property, sort.noun())
    });
    let is_the_holders =
        |form: &&Declaration| form.form == Form::Property && form.parameters[0].takes == ParameterType::Handle(holder);
    let built_in = declarations().filter(is_the_holders).map(|form| Suggestion {
        about: entries(&[form]),
        ..Suggestion::new(form.name, SuggestionKind::Property, form.signature())
    });
    own.chain(built_in).collect()
}

fn own_functions(analysis: &Analysis) -> Vec<Suggestion> {
    let mut names = analysis.names(Sort::Function);
    names.sort();
    let item = |name: String| {
        let signature = analysis.own_signatures(&name).into_iter().next()?;
        Some(Suggestion { about: signature.about, ..Suggestion::new(name, SuggestionKind::Function, signature.label) })
    };
    names.into_iter().filter_map(item).collect()
}

/// The cards' scripts, and those of Turnwright's functions that pass a test.
fn native_functions(analysis: &Analysis, is_wanted: impl Fn(&Declaration) -> bool) -> Vec<Suggestion> {
    let scripts = analysis.game().cards.scripts.keys().flat_map(|name| {
        let signatures = analysis.native_signatures(name).into_iter();
        signatures.map(move |signature| Suggestion::new(name, SuggestionKind::Function, signature.label))
    });
    let host = declarations().filter(|form| form.form == Form::Function && is_wanted(form)).map(|form| Suggestion {
        about: describe_native(form.name),
        ..Suggestion::new(form.name, SuggestionKind::Function, form.signature())
    });
    scripts.chain(host).collect()
}

fn standard_functions() -> impl Iterator<Item = Suggestion> {
    let names = standard_library().functions.keys();
    names.map(|name| Suggestion::new(name, SuggestionKind::Function, "Rhai's standard library"))
}

/// The forms of a host function that have a parameter where the cursor is.
fn forms(call: &Bracket) -> impl Iterator<Item = &'static Declaration> + use<> {
    let (is_call, argument) = (call.is_call(), call.native_argument());
    declarations_named(call.after)
        .filter(move |form| is_call && form.form == Form::Function && argument < form.parameters.len())
}

/// What a text could be here: by the parameter that it is for, or by the property that it is compared with.
fn texts(analysis: &Analysis, cursor: &ScriptCursor) -> Vec<Suggestion> {
    let call = cursor.inner();
    if ["==", "!="].contains(&cursor.before(1)) && cursor.before(3) == "." {
        return values_of(analysis, cursor.before(2));
    }
    // The cases of `switch card.id {`.
    if call.sign == "{" && call.is_after_dot && cursor.amid == Amid::Text {
        return values_of(analysis, call.after);
    }
    if !["(", ","].contains(&cursor.before(1)) {
        return Vec::new();
    }
    let of_form = |form: &Declaration| match form.parameters[call.native_argument()].takes {
        ParameterType::Name(kind) => {
            let mut items = names(analysis, Sort::of(kind));
            items.extend(words(["id"].into_iter().filter(|_| Sort::of(kind) == Sort::Property), SuggestionKind::Name));
            items
        }
        ParameterType::Stoppable => {
            words(["turn", "step"], SuggestionKind::Name).into_iter().chain(names(analysis, Sort::Phase)).collect()
        }
        ParameterType::Wanted => values_of(analysis, call.texts.iter().rev().nth(1).unwrap_or(&"")),
        _ if form.name == "cell_on" && call.native_argument() == 1 => cells(analysis),
        _ => Vec::new(),
    };
    forms(call).flat_map(of_form).collect()
}

fn values_of(analysis: &Analysis, property: &str) -> Vec<Suggestion> {
    match property {
        "id" => [Sort::Card, Sort::Piece].into_iter().flat_map(|sort| names(analysis, sort)).collect(),
        "team" => names(analysis, Sort::Team),
        _ => words(analysis.words_of(property), SuggestionKind::Name),
    }
}

/// Of a map that is written in a call: a question's settings, a chart's inputs, an event's fields and the like.
fn keys(analysis: &Analysis, cursor: &ScriptCursor) -> Vec<Suggestion> {
    let Some(call) = cursor.brackets().skip(1).find(|bracket| bracket.sign != "[") else { return Vec::new() };
    let texts: Vec<&str> = call.is_after_dot.then_some("").into_iter().chain(call.texts.iter().copied()).collect();
    let mut keys = Vec::new();
    for form in forms(call) {
        let parameter = form.parameters[call.native_argument()];
        let known = keys_taken(analysis.game(), form, call.native_argument(), &texts);
        let of_choices = CHOICE_KEYS.into_iter().filter(|_| parameter.name == "choices");
        keys.extend(known.into_iter().flatten().chain(of_choices).map(String::from));
        let rolls = form.parameters.iter().zip(&texts).filter(|(given, _)| given.takes == ParameterType::Notation);
        keys.extend(rolls.filter_map(|(_, text)| text.parse::<Dice>().ok()).flat_map(|dice| dice.names().to_vec()));
    }
    words(keys, SuggestionKind::Key)
}

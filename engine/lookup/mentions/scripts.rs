//! The names in scripts, from their resolved trees.

use std::collections::HashMap;

use super::gathering::{Gathering, Purpose};
use crate::files::{SourceSpan, extension};
use crate::language::Site;
use crate::language::tree::{
    Call, Chain, Expr, Kind, LinkKind, Pattern, RoutineId, ScriptFunction, Switch, VariableId, VariableRole,
};
use crate::lookup::things::{Sort, Thing, is_only_a_global};
use crate::mechanics::ParameterType;
use crate::mechanics::check::{HANDLES, Inference, built_in_property, calls_at, count_given, host_forms};
use crate::value::{HandleKind, Word};

/// A text's site is its opening quote, which within TOML or a sheet takes up to so many bytes.
const LONGEST_QUOTE: usize = 2;

pub(super) fn gather(gathering: &mut Gathering) {
    let (analysis, program) = (gathering.analysis, &gathering.analysis.book.program);
    let searched: Vec<bool> =
        (0..analysis.sources.count()).map(|file| gathering.may_be_in(gathering.whole(file))).collect();
    for file in (0..analysis.sources.count()).filter(|file| searched[*file] && !analysis.is_played(*file)) {
        let source = analysis.sources.get(file);
        if extension(&source.name) == "rhai" {
            gathering.loose.push((source.text.to_string(), gathering.whole(file)));
        }
    }
    let seats = analysis.seat_variables();
    let seats: Vec<&str> = seats.iter().map(String::as_str).collect();
    let drafts: Vec<Vec<ScriptFunction>> =
        gathering.loose.iter().filter_map(|(text, span)| analysis.draft(text, *span, &seats)).collect();
    let sites = program.functions.iter().map(|function| (function.routine.id, function)).collect();
    let mut walk = ScriptWalk { gathering, kinds: Inference::hopeful(&analysis.book), functions: sites };
    for function in program.functions.iter().filter(|function| searched[function.site.span().file]) {
        walk.function(function);
    }
    // A snippet that is only a function's name has no tree of its own.
    for entrance in program.entrances.iter().filter(|entrance| searched[entrance.site.span().file]) {
        let Some(called) = entrance.routine.and_then(|routine| walk.functions.get(&routine).copied()) else { continue };
        if let Some(name) = called.name {
            let span = walk.gathering.narrowed(entrance.site.span(), name.as_str());
            let thing = Thing::Function(name.to_string(), called.routine.parameters.len());
            walk.gathering.note(thing, span, Purpose::Calls(called.site.span()));
        }
    }
    for draft in &drafts {
        walk.kinds.add_draft(draft);
        draft.iter().for_each(|function| walk.function(function));
    }
}

struct ScriptWalk<'g, 'a, 'k> {
    gathering: &'g mut Gathering<'a>,
    kinds: Inference<'k>,
    /// The game's own.
    functions: HashMap<RoutineId, &'k ScriptFunction>,
}

impl ScriptWalk<'_, '_, '_> {
    fn function(&mut self, function: &ScriptFunction) {
        if let Some(name) = function.name {
            let thing = Thing::Function(name.to_string(), function.routine.parameters.len());
            self.gathering.note(thing, function.site.span(), Purpose::Defines);
        }
        for variable in (0..function.variables.len()).map(VariableId) {
            if let Some(span) = self.declaration(function, variable) {
                self.variable(function, variable, span, Purpose::Defines);
            }
        }
        function.routine.body.walk(&mut |expr| self.expr(function, expr));
    }

    /// None for what the engine gives to a snippet.
    fn declaration(&self, function: &ScriptFunction, id: VariableId) -> Option<SourceSpan> {
        let (variable, is_snippet) = (&function.variables[id.0], function.name.is_none());
        let site = variable.site.span();
        match variable.role {
            VariableRole::This => None,
            VariableRole::Parameter if is_snippet && function.routine.parameters.contains(&id) => None,
            // Rhai tells only where their function, closure or `try` starts.
            VariableRole::Parameter | VariableRole::Caught => {
                let start = if function.routine.parameters.contains(&id) { site.end } else { site.start };
                let rest = SourceSpan { start, ..self.gathering.whole(site.file) };
                Some(self.gathering.narrowed(rest, variable.name.as_str())).filter(|span| *span != rest)
            }
            _ => Some(site),
        }
    }

    fn variable(&mut self, function: &ScriptFunction, id: VariableId, span: SourceSpan, purpose: Purpose) {
        let variable = &function.variables[id.0];
        if self.gathering.wants(variable.name.as_str(), span) {
            let holders = self.kinds.of_variable(function, id).likely_handles();
            let holds = holders.map(|kind| ParameterType::Handle(kind).noun()).collect::<Vec<_>>().join(" or ");
            let thing = Thing::Variable { name: variable.name.to_string(), home: variable.site.span(), holds };
            self.gathering.note(thing, span, purpose);
        }
    }

    fn expr(&mut self, function: &ScriptFunction, expr: &Expr) {
        calls_at(expr).for_each(|(call, site)| self.call(call, site));
        match &expr.kind {
            Kind::Variable(variable) => self.variable(function, *variable, expr.site.span(), Purpose::Uses),
            Kind::Chain(chain) => self.properties(function, chain),
            Kind::Switch(switch) => self.cases(switch),
            Kind::Binary(_, left, right) => {
                self.compared(left, right);
                self.compared(right, left);
            }
            // `card.id in ["ace", "king"]`
            Kind::Call(call) if let [list, item] = &call.arguments[..] => {
                list.each_child(|listed| self.compared(item, listed));
            }
            Kind::Constant(_) if let Some((text, span)) = self.literal(expr) => self.unexplained(text, span),
            _ => {}
        }
    }

    fn literal<'e>(&self, expr: &'e Expr) -> Option<(&'e str, SourceSpan)> {
        let (text, site) = (expr.as_literal_text()?, expr.site.span());
        let file = &self.gathering.analysis.sources.get(site.file).text;
        let end = file.ceil_char_boundary(site.start + LONGEST_QUOTE + text.len());
        Some((text, self.gathering.narrowed(SourceSpan { end, ..site }, text)))
    }

    /// A text may be a name that is passed on through the game's own functions.
    fn unexplained(&mut self, text: &str, span: SourceSpan) {
        if self.gathering.wants(text, span) && self.gathering.found.iter().rev().take(8).all(|old| old.span != span) {
            let game = self.gathering.analysis.game();
            self.gathering.note_id(text, span, Purpose::Perhaps);
            for (sort, is_one) in
                [(Sort::Chart, game.charts.contains_key(text)), (Sort::Event, game.events.contains_key(text))]
            {
                if is_one {
                    self.gathering.note_name(sort, text, span, Purpose::Perhaps);
                }
            }
        }
    }

    fn compared(&mut self, subject: &Expr, other: &Expr) {
        if let Some((text, span)) = self.literal(other).filter(|_| is_id(subject)) {
            self.gathering.note_id(text, span, Purpose::Uses);
        }
    }

    /// Rhai keeps no place for a pattern, which stands between the subject and the last arm.
    fn cases(&mut self, switch: &Switch) {
        let Some(last) = switch.arms.last().filter(|_| is_id(&switch.subject)) else { return };
        let patterns = SourceSpan { end: last.body.site.span().start, ..switch.subject.site.span() };
        for (pattern, _) in &switch.cases {
            if let Pattern::Value(value) = pattern
                && let Some(id) = value.as_str()
            {
                let span = self.gathering.narrowed(patterns, id);
                if span != patterns {
                    self.gathering.note_id(id, span, Purpose::Uses);
                }
            }
        }
    }

    fn properties(&mut self, function: &ScriptFunction, chain: &Chain) {
        for (place, link) in chain.links.iter().enumerate() {
            let (LinkKind::Property(name), span) = (&link.kind, link.site.span()) else { continue };
            if !self.gathering.wants(name.as_str(), span) {
                continue;
            }
            if let Some(LinkKind::Property(holder)) = chain.links[..place].last().map(|link| &link.kind)
                && self.gathering.analysis.resources_of(holder.as_str()).contains(name.as_str())
            {
                self.gathering.note_name(Sort::Resource, name.as_str(), span, Purpose::Uses);
                continue;
            }
            let kinds = self.kinds.of_part(function, chain, place);
            // What is likely may be wrong, and then any holder's property of that name is taken to be meant.
            if !self.property(*name, span, kinds.likely_handles().collect()) && !kinds.is_map() {
                self.property(*name, span, HANDLES.into_iter().filter(|kind| !is_only_a_global(*kind)).collect());
            }
        }
    }

    /// Gives whether any of the holders has it.
    fn property(&mut self, name: Word, span: SourceSpan, mut holders: Vec<HandleKind>) -> bool {
        if self.gathering.note_property(name.as_str(), span, &holders) {
            return true;
        }
        holders.retain(|holder| built_in_property(*holder, name).is_some());
        for holder in &holders {
            self.gathering.note(Thing::NativeProperty(*holder, name.to_string()), span, Purpose::Uses);
        }
        !holders.is_empty()
    }

    fn call(&mut self, call: &Call, site: Site) {
        let (name, span, analysis) = (call.name.as_str(), site.span(), self.gathering.analysis);
        let own = Thing::Function(name.to_owned(), call.arguments.len());
        match call.script.map(|routine| self.functions.get(&routine)) {
            // An operator, such as `in`.
            _ if analysis.sources.text(span) != name => {}
            Some(Some(called)) => self.gathering.note(own, span, Purpose::Calls(called.site.span())),
            Some(None) => self.gathering.note(own, span, Purpose::Uses),
            None if analysis.game().cards.scripts.contains_key(name) => {
                self.gathering.note_name(Sort::CardField, name, span, Purpose::Uses);
            }
            None if analysis.is_native(name) => {
                self.gathering.note(Thing::NativeFunction(name.to_owned(), count_given(call)), span, Purpose::Uses);
            }
            // A test may call a function of the `tests` folder.
            None => self.gathering.note(own, span, Purpose::Uses),
        }
        if call.script.is_none() {
            self.arguments(call);
        }
    }

    fn arguments(&mut self, call: &Call) {
        let mut field = "";
        for form in host_forms(call) {
            let parameters = form.parameters.iter().skip(count_given(call) - call.arguments.len());
            for (parameter, argument) in parameters.zip(&call.arguments) {
                let Some((text, span)) = self.literal(argument) else { continue };
                match parameter.takes {
                    ParameterType::Name(kind) => self.gathering.note_name(Sort::of(kind), text, span, Purpose::Uses),
                    ParameterType::Stoppable => self.gathering.note_name(Sort::Phase, text, span, Purpose::Uses),
                    ParameterType::Notation => self.gathering.note(Thing::Roll(text.to_owned()), span, Purpose::Uses),
                    ParameterType::Wanted if field == "id" => self.gathering.note_id(text, span, Purpose::Uses),
                    _ if form.name == "cell_on" => self.gathering.note_name(Sort::Cell, text, span, Purpose::Uses),
                    _ => {}
                }
                field = text;
            }
        }
    }
}

fn is_id(expr: &Expr) -> bool {
    expr.last_property().is_some_and(|name| name.as_str() == "id")
}

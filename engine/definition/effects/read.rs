//! Reads the `[effects]` section, and the effects that a card or a piece has of its own.

use super::{Amount, Effect, EffectUse, Modifier, OPERATIONS, OWN_EFFECT, Operation, Reach, Veto};
use crate::definition::timing::read_hooks;
use crate::definition::{Definition, Type, ValueDef};
use crate::files::{Data, DataNode, DataReader, DataTable, keys, suggest, whole_number};
use crate::value::{Class, Value};
use indexmap::IndexMap;

pub(in crate::definition) fn read_effects(
    reader: &DataReader,
    section: Option<&DataNode>,
    game: &Definition,
) -> IndexMap<String, Effect> {
    let keys = keys("effect");
    let read = |(name, node): (&str, &DataNode)| {
        reader.check_id(name, node.key);
        let table = reader.table(node, &keys);
        let always = table.get("always").is_some_and(|node| {
            if node.text().is_some() { reader.formula(node, 0..=1) == Some(1) } else { table.is("always") }
        });
        if always {
            table.forbid(&["params", "played", "while_in"], "an effect that is always in force has no card");
        }
        (
            name.to_owned(),
            Effect {
                label: table.label(name),
                always,
                is_switched_off: !always && table.get("always").is_some(),
                ..read_effect(reader, table, table.names("params"), always, game)
            },
        )
    };
    reader.entries(section).map(read).collect()
}

/// The effects that a card or a piece names, and then the one that it gives directly, which is added to the game's.
pub(in crate::definition) fn read_own_effects(
    reader: &DataReader,
    row: DataTable,
    id: &str,
    name: &str,
    game: &mut Definition,
) -> Vec<EffectUse> {
    let mut effects = row.get("effect").map_or_else(Vec::new, |node| read_uses(reader, node, &game.effects));
    if keys("hooks").iter().any(|key| row.get(key).is_some()) {
        let effect = Effect { label: name.to_owned(), ..read_effect(reader, row, Vec::new(), false, game) };
        let effect = game.effects.insert_full(format!("{OWN_EFFECT}{id}"), effect).0;
        effects.push(EffectUse { effect, arguments: Vec::new() });
    }
    effects
}

fn read_effect(reader: &DataReader, table: DataTable, params: Vec<String>, always: bool, game: &Definition) -> Effect {
    let variables = |own: &[&'static str]| -> Vec<&str> {
        ["card", "owner"].iter().chain(own).copied().chain(params.iter().map(String::as_str)).collect()
    };
    let modifier = |node| read_modifier(reader, node, &variables(&["target"]), always, game);
    Effect {
        while_in: table.get("while_in").and_then(|node| reader.find(node, "zone", game.zones.kinds.keys())),
        played: table.code("played", &variables(&["target"])),
        hooks: read_hooks(reader, table, &variables(&["event"]), &game.events),
        modifiers: table.items("modifiers").iter().filter_map(modifier).collect(),
        vetoes: table
            .items("vetoes")
            .iter()
            .filter_map(|node| read_veto(reader, node, &variables(&["actor", "target"]), game))
            .collect(),
        params: params.clone(),
        ..Effect::default()
    }
}

fn read_modifier(
    reader: &DataReader,
    node: &DataNode,
    variables: &[&str],
    always: bool,
    game: &Definition,
) -> Option<Modifier> {
    let table = reader.table(node, &keys("modifier"));
    let value_node = table.require("value", "\"speed\"")?;
    let name = reader.text(value_node)?;
    let derived = || {
        game.classes()
            .flat_map(|class| game.values(class).iter().enumerate().map(move |(slot, entry)| (class, slot, entry)))
            .filter(|(.., (_, value))| value.derived)
    };
    let found: Vec<(Class, usize, &ValueDef)> = derived()
        .filter(|(.., (other, _))| *other == name)
        .map(|(class, slot, (_, value))| (class, slot, value))
        .collect();
    let Some(&(class, _, value)) = found.first() else {
        let is_stored = game.classes().any(|class| game.values(class).contains_key(name));
        let hint = if is_stored {
            format!("give `{name}` a `base`: only a derived value can be modified")
        } else {
            suggest(name, derived().map(|(.., (name, _))| name))
        };
        return reader.error(value_node.span, format!("there is no derived value `{name}`"), hint);
    };
    let given: Vec<_> = OPERATIONS.iter().filter_map(|(key, operation)| Some((*operation, table.get(key)?))).collect();
    let &[(operation, amount)] = given.as_slice() else {
        return reader.error(
            node.span,
            "a modifier does exactly one thing",
            "give one of set, add, multiply, at_least and at_most",
        );
    };
    if operation != Operation::Set && value.shape.kind != Type::Number {
        return reader.error(amount.key, format!("`{name}` is not a number"), "use `set`");
    }
    let amount = match (
        &amount.data,
        amount.text().and_then(|text| variables.iter().skip(3).position(|param| *param == text.trim())),
    ) {
        (_, Some(argument)) => Amount::Argument(argument),
        (Data::Loose(text), _) if whole_number(text).is_some() => Amount::Fixed(reader.value(amount)),
        (Data::Text(_) | Data::Loose(_), _) => Amount::Script(reader.code(amount, variables)?),
        _ if operation == Operation::Set => Amount::Fixed(value.shape.value(reader, amount)?),
        _ => Amount::Fixed(Value::Number(reader.number(amount)?)),
    };
    let usual = match class {
        _ if always => Reach::All,
        Class::Card => Reach::Itself,
        Class::Table | Class::Cell => Reach::All,
        Class::Seat | Class::Piece(_) => Reach::Owner,
    };
    Some(Modifier {
        values: found.iter().map(|(class, slot, _)| (*class, *slot)).collect(),
        layer: table.get("layer").and_then(|node| reader.find(node, "layer", &game.about.layers)).unwrap_or(0),
        operation,
        amount,
        on: table
            .one_of(
                "on",
                &[("itself", Reach::Itself), ("owner", Reach::Owner), ("others", Reach::Others), ("all", Reach::All)],
            )
            .unwrap_or(usual),
        when: table.code("when", variables),
    })
}

fn read_veto(reader: &DataReader, node: &DataNode, variables: &[&str], game: &Definition) -> Option<Veto> {
    let table = reader.table(node, &keys("veto"));
    let verbs = table
        .require("verb", "\"attack\"")?
        .items()
        .iter()
        .filter_map(|verb| reader.find(verb, "verb", &game.about.verbs))
        .collect();
    let reason = reader.template(table.require("reason", "\"${target} is under cover\"")?, variables)?;
    Some(Veto { verbs, when: table.code("when", variables), reason, warn: table.code("warn", variables) })
}

/// Reads `boost(2, 1); taunt`: named effects with their numbers or words.
fn read_uses(reader: &DataReader, node: &DataNode, effects: &IndexMap<String, Effect>) -> Vec<EffectUse> {
    let read = |item: &DataNode, call: &str| {
        let (name, arguments) = match call.split_once('(') {
            Some((name, rest)) => (
                name.trim(),
                rest.strip_suffix(')').or_else(|| {
                    reader.error(
                        item.span,
                        format!("`{call}` needs a closing bracket"),
                        "write it like boost(2, 1), with `;` between effects",
                    )
                })?,
            ),
            None => (call, ""),
        };
        let effect = reader.find(
            &DataNode::new(Data::Text(name.into()), item.span),
            "effect",
            effects.keys().filter(|name| !name.starts_with(OWN_EFFECT)),
        )?;
        let arguments = arguments
            .split(',')
            .map(|argument| argument.trim().trim_matches(['"', '\'']))
            .filter(|argument| !argument.is_empty());
        let arguments: Vec<Value> =
            arguments.map(|argument| reader.value(&DataNode::new(Data::Loose(argument.into()), item.span))).collect();
        let params = &effects[effect].params;
        if arguments.len() != params.len() {
            let message = format!("`{name}` takes {} value(s), but is given {}", params.len(), arguments.len());
            return reader.error(item.span, message, format!("write it as {name}({})", params.join(", ")));
        }
        Some(EffectUse { effect, arguments })
    };
    let calls = node
        .items()
        .iter()
        .filter_map(|item| Some((item, reader.text(item)?)))
        .flat_map(|(item, text)| text.split(';').map(move |call| (item, call.trim())));
    calls.filter(|(_, call)| !call.is_empty()).filter_map(|(item, call)| read(item, call)).collect()
}

//! A mod that starts from one card as it stands.

use toml::Value as Toml;

use super::{Starter, template};
use crate::definition::{CardKind, Definition, OWN_EFFECT, name_at};
use crate::files::{Assembly, DataNode, DataReader, Problem, Problems, Sources, suggest};
use crate::flow::Rules;

impl Starter {
    /// A mod that starts from one card as it stands. `wanted` is the card's id or name.
    pub fn mod_of_card(id: &str, rules: &Rules, wanted: &str) -> Result<Self, Problems> {
        let (game, kinds) = (&rules.game, &rules.game.cards.kinds);
        let card = kinds.get(wanted).or_else(|| kinds.values().find(|kind| kind.name.eq_ignore_ascii_case(wanted)));
        let unknown =
            || Problem::new(format!("{} has no card `{wanted}`", rules.name())).hint(suggest(wanted, kinds.keys()));
        let card = card.ok_or_else(unknown)?;
        let assembly = Assembly::of(&rules.content, Sources::default(), Vec::new());
        let line = |key: &str, value: &Toml| format!("{} = {value}\n", Toml::from(key));
        let fields = || game.cards.fields.keys().zip(card.fields.json()).map(|(name, value)| (name, to_toml(value)));

        let mut own = vec![("name", Toml::from(card.name.as_str())), ("text", card.written_text.as_str().into())];
        let expected: String = own
            .iter()
            .take(1)
            .map(|(key, value)| (*key, Some(value.clone())))
            .chain(fields().map(|(name, value)| (name.as_str(), value)))
            .map(|(key, value)| line(&format!("card.{key}"), &value.unwrap_or("none".into())))
            .collect();
        own.extend(fields().filter_map(|(name, value)| Some((name.as_str(), value?))));
        let node = assembly.root.get("cards").and_then(|cards| cards.get(&card.id));
        own.extend(node.is_none_or(|node| node.get("copies").is_none()).then_some(("copies", 1.into())));
        for (key, value) in node.into_iter().flat_map(DataNode::entries) {
            if own.iter().all(|(other, _)| *other != key) {
                own.extend(to_toml(DataReader::new(&assembly.sources).json(value)).map(|value| (key, value)));
            }
        }
        let set: String = own.iter().map(|(key, value)| line(&format!("cards.{}.{key}", card.id), value)).collect();
        let blanks = [
            ("GAME", rules.id()),
            ("CARD", &card.id),
            ("SET", &set),
            ("EFFECTS", &effects(game, card, &assembly)),
            ("EXPECTED", &expected),
        ];
        Self::of(&template("card-mod", id, &blanks))
    }
}

/// TOML cannot write nothing.
fn to_toml(value: serde_json::Value) -> Option<Toml> {
    Toml::try_from(value).ok()
}

/// The named effects that the card has, as comments that can be made into changes.
fn effects(game: &Definition, card: &CardKind, assembly: &Assembly) -> String {
    let mut text = String::new();
    for name in
        card.effects.iter().map(|used| name_at(&game.effects, used.effect)).filter(|name| !name.starts_with(OWN_EFFECT))
    {
        let Some(node) = assembly.root.get("effects").and_then(|effects| effects.get(name)) else { continue };
        text += &format!(
            "\n# The effect `{name}`, from {}. To change it for every card that has it, remove the #:\n",
            assembly.sources.place(node.key)
        );
        for (key, value) in node.entries() {
            let line = to_toml(DataReader::new(&assembly.sources).json(value))
                .map(|value| format!("\"effects.{name}.{key}\" = {value}\n"));
            text.extend(line.unwrap_or_default().split_inclusive('\n').map(commented));
        }
    }
    text
}

fn commented(line: &str) -> String {
    if line.trim().is_empty() { format!("#{line}") } else { format!("# {line}") }
}

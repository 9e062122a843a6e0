//! The declared type of a value, a card field or an option.

use crate::files::{Data, Node, Reader, Table, suggest};
use crate::value::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Flag,
    Text,
    List,
    Seat,
    Card,
    Piece,
    Cell,
}

const TYPES: [(&str, Type); 8] = [
    ("number", Type::Number),
    ("flag", Type::Flag),
    ("text", Type::Text),
    ("list", Type::List),
    ("seat", Type::Seat),
    ("card", Type::Card),
    ("piece", Type::Piece),
    ("cell", Type::Cell),
];

#[derive(Debug, Clone)]
pub(crate) struct Shape {
    pub kind: Type,
    pub min: i64,
    pub max: i64,
    /// If not empty, the only text allowed, alone or in a list.
    pub one_of: Vec<String>,
}

impl Shape {
    pub fn of(kind: Type) -> Self {
        Self { kind, min: i64::MIN, max: i64::MAX, one_of: Vec::new() }
    }

    /// The type of a value like this one.
    pub fn like(example: &Node) -> Self {
        Self::of(match example.data {
            Data::Flag(_) => Type::Flag,
            Data::Text(_) | Data::Loose(_) => Type::Text,
            Data::List(_) => Type::List,
            Data::Nothing | Data::Number(_) | Data::Table(_) => Type::Number,
        })
    }

    /// Reads `type`, `min`, `max` and `one_of`. Without `type`, it goes by the example.
    pub fn read(table: Table, example: Option<&Node>) -> Self {
        let one_of = table.words("one_of");
        let implied = example
            .map_or(if one_of.is_empty() { Type::Number } else { Type::Text }, |example| Self::like(example).kind);
        // A default from the command line has no type of its own.
        let is_bounded = table.get("min").or(table.get("max")).is_some();
        let is_loose = example.is_some_and(|example| matches!(example.data, Data::Loose(_)));
        let kind = table.one_of("type", &TYPES).unwrap_or(if is_bounded && is_loose { Type::Number } else { implied });
        if kind != Type::Number {
            table.forbid(&["min", "max"], "only a number has bounds");
        }
        if !matches!(kind, Type::Text | Type::List) {
            table.forbid(&["one_of"], "only text and lists take `one_of`");
        }
        let min = table.formula("min", i64::MIN..=i64::MAX).unwrap_or(i64::MIN);
        Self { kind, min, max: table.formula("max", min..=i64::MAX).unwrap_or(i64::MAX), one_of }
    }

    pub fn blank(&self) -> Value {
        match self.kind {
            Type::Number => Value::Number(0.clamp(self.min, self.max)),
            Type::Flag => Value::False,
            Type::Text => Value::text(self.one_of.first().map_or("", String::as_str)),
            Type::List => Value::EmptyList,
            _ => Value::Nothing,
        }
    }

    /// Reads a value of this shape from a file.
    pub fn value(&self, reader: &Reader, node: &Node) -> Option<Value> {
        let word = |node: &Node| match self.one_of.is_empty() {
            true => reader.word(node).map(|word| Value::text(&word)),
            false => {
                let spelt = Node::new(
                    if let Data::Number(number) = node.data {
                        Data::Text(number.to_string())
                    } else {
                        node.data.clone()
                    },
                    node.span,
                );
                reader.find(&spelt, "such choice as", &self.one_of).map(|place| Value::text(&self.one_of[place]))
            }
        };
        let item = |node: &Node| if self.one_of.is_empty() { Some(reader.value(node)) } else { word(node) };
        let value = match (self.kind, &node.data) {
            (Type::Number, Data::Text(_)) => Value::Number(reader.formula(node, i64::MIN..=i64::MAX)?),
            (Type::Number, _) => Value::Number(reader.number(node)?),
            (Type::Flag, _) => reader.flag(node)?.into(),
            (Type::Text, _) => word(node)?,
            (Type::List, Data::Loose(text)) => {
                let parts = text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty());
                parts.map(|part| item(&Node::new(Data::Loose(part.into()), node.span))).collect::<Option<_>>()?
            }
            (Type::List, _) => node.items().iter().map(item).collect::<Option<_>>()?,
            _ => {
                return reader.error(
                    node.span,
                    "a seat, card, piece or cell cannot be given here",
                    "it starts as nothing: set it in a script",
                );
            }
        };
        match self.refuses(&value) {
            Some(reason) => reader.error(node.span, format!("this {reason}"), "change it to fit"),
            None => Some(value),
        }
    }

    /// Why a value does not fit, as words to follow its name.
    #[inline]
    pub fn refuses(&self, value: &Value) -> Option<String> {
        match (self.kind, value) {
            (Type::Number, Value::Number(number)) if (self.min..=self.max).contains(number) => None,
            (Type::Flag, Value::True | Value::False)
            | (Type::Seat, Value::Seat(_) | Value::Nothing)
            | (Type::Card, Value::Card(_) | Value::Nothing)
            | (Type::Piece, Value::Piece(_) | Value::Nothing)
            | (Type::Cell, Value::Cell(_) | Value::Nothing) => None,
            _ => self.refuses_other(value),
        }
    }

    fn refuses_other(&self, value: &Value) -> Option<String> {
        match (self.kind, value, value.as_list()) {
            (Type::Number, Value::Number(number), _) if *number < self.min => {
                Some(format!("must be at least {}, not {number}", self.min))
            }
            (Type::Number, Value::Number(number), _) => Some(format!("must be at most {}, not {number}", self.max)),
            (Type::Text, ..) if value.is_text() && self.one_of.is_empty() => None,
            (Type::Text, ..) if value.is_text() => self.refuses_word(value.as_str()?),
            (Type::List, _, Some(items)) => self.refuses_items(items),
            _ => Some(format!("is of type {}, so it cannot be {}", self.type_name(), value.kind())),
        }
    }

    /// The same, for items of a list.
    pub fn refuses_items(&self, items: &[Value]) -> Option<String> {
        if self.one_of.is_empty() { None } else { items.iter().find_map(|item| self.refuses_word(&item.plain())) }
    }

    pub fn refuses_word(&self, word: &str) -> Option<String> {
        let fits = self.one_of.is_empty() || self.one_of.iter().any(|allowed| allowed == word);
        (!fits).then(|| format!("is never \"{word}\": {}", suggest(word, &self.one_of)))
    }

    pub fn type_name(&self) -> &'static str {
        TYPES.iter().find(|(_, kind)| *kind == self.kind).map_or("", |(name, _)| name)
    }
}

//! The declared type of a value, a card field or an option.

use super::amounts::{Amounts, MOST_RESOURCES, ResourceSet};
use crate::files::{Data, DataNode, DataReader, DataTable, suggest, whole_number};
use crate::value::{Key, Map, Text, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Flag,
    Text,
    List,
    Map,
    /// A map with a count for each of some resources.
    Resources,
    /// The same, where a choice may be left to the payer.
    Cost,
    Seat,
    Card,
    Piece,
    Cell,
}

const TYPES: [(&str, Type); 11] = [
    ("number", Type::Number),
    ("flag", Type::Flag),
    ("text", Type::Text),
    ("list", Type::List),
    ("map", Type::Map),
    ("resources", Type::Resources),
    ("cost", Type::Cost),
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
    /// Those of them that are written in digits are numbers, as on a die with both kinds of face.
    pub has_numbers: bool,
    /// The resources that it counts, if it counts any.
    pub resources: Vec<Text>,
    /// Those of them that can be spent as any other.
    pub wild: ResourceSet,
}

impl Shape {
    pub fn of(kind: Type) -> Self {
        let (one_of, resources) = Default::default();
        Self { kind, min: i64::MIN, max: i64::MAX, one_of, has_numbers: false, resources, wild: 0 }
    }

    /// The value that one of its `one_of` stands for.
    pub fn word_value(&self, word: &str) -> Value {
        whole_number(word).filter(|_| self.has_numbers).map_or_else(|| Value::text(word), Value::Number)
    }

    /// The type of a value like this one.
    pub fn like(example: &DataNode) -> Self {
        Self::of(match example.data {
            Data::Flag(_) => Type::Flag,
            Data::Text(_) | Data::Loose(_) => Type::Text,
            Data::List(_) => Type::List,
            Data::Table(_) => Type::Map,
            Data::Nothing | Data::Number(_) => Type::Number,
        })
    }

    /// Reads `type`, `min`, `max` and `one_of`. Without `type`, it goes by the example.
    pub fn read(reader: &DataReader, table: DataTable, example: Option<&DataNode>) -> Self {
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
        if matches!(kind, Type::Resources | Type::Cost) {
            return Self::of(kind).counting(reader, table, one_of);
        }
        table.forbid(&["wild"], "it is for `type = \"resources\"`");
        if !matches!(kind, Type::Text | Type::List) {
            table.forbid(&["one_of"], "only text and lists take `one_of`");
        }
        let min = table.formula("min", i64::MIN..=i64::MAX).unwrap_or(i64::MIN);
        Self { kind, min, max: table.formula("max", min..=i64::MAX).unwrap_or(i64::MAX), one_of, ..Self::of(kind) }
    }

    fn counting(self, reader: &DataReader, table: DataTable, own: Vec<String>) -> Self {
        let names = if own.is_empty() { reader.resources.clone() } else { own };
        if !(1..=MOST_RESOURCES).contains(&names.len()) {
            let hint = "list them as `resources = [\"wood\", \"stone\"]` under [game], or as its own `one_of`";
            reader.complain(table.node.key, format!("this needs from 1 to {MOST_RESOURCES} resources to count"), hint);
            return Self::of(Type::Map);
        }
        for (place, name) in names.iter().enumerate() {
            let is_writable = name.chars().all(|letter| letter.is_alphabetic() || letter == '_');
            if !is_writable || name == Key::Any.word().as_str() || names[..place].contains(name) {
                let hint = "give each a name of its own, in letters and `_`, and not `any`";
                reader.complain(table.node.key, format!("`{name}` cannot be the name of a resource"), hint);
            }
        }
        let wild = table.items("wild").iter().filter_map(|item| reader.find(item, "resource", &names));
        let wild = wild.fold(0, |set, place| set | 1 << place);
        Self { resources: names.iter().map(|name| Text::lasting(name)).collect(), wild, ..self }
    }

    #[inline]
    pub fn counts_resources(&self) -> bool {
        matches!(self.kind, Type::Resources | Type::Cost)
    }

    /// Text or a map, as the map that a value which counts resources holds.
    pub fn as_amounts(&self, value: &Value) -> Result<Value, String> {
        let amounts = Amounts::read(value, &self.resources)?;
        if self.kind == Type::Resources && !amounts.open.is_empty() {
            return Err("only a cost can leave a choice of resources".into());
        }
        Ok(amounts.to_value(&self.resources, self.kind == Type::Cost))
    }

    /// `None` unless it counts resources.
    pub fn amounts_in_words(&self, value: &Value) -> Option<String> {
        self.counts_resources()
            .then(|| Amounts::read(value, &self.resources).ok())?
            .map(|all| all.words(&self.resources))
    }

    pub fn blank(&self) -> Value {
        match self.kind {
            Type::Number => Value::Number(0.clamp(self.min, self.max)),
            Type::Flag => Value::False,
            Type::Text => Value::text(self.one_of.first().map_or("", String::as_str)),
            Type::List => Value::EmptyList,
            Type::Map => Map::default().into(),
            Type::Resources | Type::Cost => self.as_amounts(&Value::Nothing).unwrap_or_default(),
            _ => Value::Nothing,
        }
    }

    /// Reads a value of this shape from a file.
    pub fn value(&self, reader: &DataReader, node: &DataNode) -> Option<Value> {
        let word = |node: &DataNode| match self.one_of.is_empty() {
            true => reader.word(node).map(|word| Value::text(&word)),
            false => {
                let spelt = DataNode::new(
                    if let Data::Number(number) = node.data {
                        Data::Text(number.to_string())
                    } else {
                        node.data.clone()
                    },
                    node.span,
                );
                reader.find(&spelt, "such choice as", &self.one_of).map(|place| self.word_value(&self.one_of[place]))
            }
        };
        let item = |node: &DataNode| if self.one_of.is_empty() { Some(reader.value(node)) } else { word(node) };
        let value = match (self.kind, &node.data) {
            (Type::Number, Data::Text(_)) => Value::Number(reader.formula(node, i64::MIN..=i64::MAX)?),
            (Type::Number, _) => Value::Number(reader.number(node)?),
            (Type::Flag, _) => reader.flag(node)?.into(),
            (Type::Text, _) => word(node)?,
            (Type::List, Data::Loose(text)) => {
                let parts = text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty());
                parts.map(|part| item(&DataNode::new(Data::Loose(part.into()), node.span))).collect::<Option<_>>()?
            }
            (Type::List, _) => node.items().iter().map(item).collect::<Option<_>>()?,
            (Type::Map, Data::Table(_)) => reader.value(node),
            (Type::Map, _) => return reader.expected(node, "a table", "{ key = value }"),
            (Type::Resources | Type::Cost, _) => {
                let hint = format!("write amounts like \"2 {}\", with commas between them", self.resources[0]);
                self.as_amounts(&reader.value(node)).map_err(|fault| reader.complain(node.span, fault, hint)).ok()?
            }
            (Type::Cell, _) if !reader.cells.is_empty() => reader.cell(node)?.0.into(),
            _ => {
                return reader.error(
                    node.span,
                    format!("a {} cannot be given here", self.type_name()),
                    "a value starts as nothing: set it in a script. For a field, use text",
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
            (Type::Text, Value::Number(number), _) if self.has_numbers => self.refuses_word(&number.to_string()),
            (Type::Text, ..) if value.is_text() && self.one_of.is_empty() => None,
            (Type::Text, ..) if value.is_text() => self.refuses_word(value.as_str()?),
            (Type::List, _, Some(items)) => self.refuses_items(items),
            (Type::Map, ..) if value.as_map().is_some() => None,
            (Type::Resources | Type::Cost, ..) => {
                self.as_amounts(value).err().map(|fault| format!("cannot be that: {fault}"))
            }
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

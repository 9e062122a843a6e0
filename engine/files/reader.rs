//! Typed reading of the tree. It notes each problem and carries on, so that one pass finds them all.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::code::{Code, Snippet};
use super::problem::{Problem, ProblemKind, suggest};
use super::readings::Readings;
use super::source::{SourceSpan, Sources};
use super::tree::{Data, DataNode, whole_number};
use crate::dice::{Dice, DiceError};
use crate::value::{Cell, Text, Value};

/// The newest version of the game and mod file format.
const FORMAT: i64 = 1;
/// Of card fields, cell fields and links, or declared values, each counted once for every card or cell that has it.
const MOST_ENTRIES: usize = 4_000_000;

pub(crate) struct DataReader<'a> {
    pub sources: &'a Sources,
    pub problems: RefCell<Vec<Problem>>,
    pub snippets: RefCell<Vec<Snippet>>,
    pub script_names: RefCell<Vec<(String, SourceSpan)>>,
    /// What a formula may name: `players`, and the options and constants that are numbers or flags.
    pub numbers: IndexMap<String, i64>,
    /// The names of the game's teams, which a `seen_by` may give, and of its resources.
    pub teams: Vec<String>,
    pub resources: Vec<String>,
    /// The cells that a field or a value may name, by their spellings in lower case, with what players read.
    pub cells: IndexMap<String, (Cell, String)>,
    pub readings: Readings,
    /// Past this many, only a first error is noted.
    pub most_problems: usize,
}

impl<'a> DataReader<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let (problems, snippets, script_names, numbers, teams, resources, cells, readings) = Default::default();
        Self {
            sources,
            problems,
            snippets,
            script_names,
            numbers,
            teams,
            resources,
            cells,
            readings,
            most_problems: usize::MAX,
        }
    }

    pub fn report(&self, problem: Problem) {
        self.problems.borrow_mut().push(problem);
    }

    /// Notes an error. Gives `None`, for the value that could not be read.
    pub fn error<T>(&self, span: SourceSpan, message: impl Into<String>, hint: impl Into<String>) -> Option<T> {
        if !self.is_full() || !self.problems.borrow().last().is_some_and(Problem::is_error) {
            self.report(self.sources.problem(span, message).hint(hint));
        }
        None
    }

    pub fn complain(&self, span: SourceSpan, message: impl Into<String>, hint: impl Into<String>) {
        self.error::<()>(span, message, hint);
    }

    pub fn warn(&self, span: SourceSpan, message: impl Into<String>, hint: impl Into<String>) {
        if !self.is_full() {
            self.report(self.sources.problem(span, message).hint(hint).warning());
        }
    }

    pub fn is_full(&self) -> bool {
        self.problems.borrow().len() >= self.most_problems
    }

    pub fn error_count(&self) -> usize {
        self.problems.borrow().iter().filter(|problem| problem.is_error()).count()
    }

    pub fn expected<T>(&self, node: &DataNode, wanted: &str, example: &str) -> Option<T> {
        let found = node.text().map_or_else(|| node.kind().to_owned(), |text| format!("`{text}`"));
        self.error(node.span, format!("expected {wanted}, but found {found}"), format!("write it like {example}"))
    }

    /// A table whose keys the author chooses.
    pub fn entries<'n>(&self, node: Option<&'n DataNode>) -> impl Iterator<Item = (&'n str, &'n DataNode)> + use<'n> {
        let table = node.and_then(|node| {
            if node.table().is_some() { Some(node) } else { self.expected(node, "a table", "{ key = value }") }
        });
        table.into_iter().flat_map(DataNode::entries)
    }

    /// A table with fixed keys; any other key is an error.
    pub fn table<'n>(&'n self, node: &'n DataNode, keys: &[&str]) -> DataTable<'n> {
        for (key, value) in self.entries(Some(node)).filter(|(key, _)| !keys.contains(key)) {
            self.complain(value.key, format!("unknown key `{key}`"), suggest(key, keys));
        }
        DataTable { reader: self, node }
    }

    /// A table whose keys have been checked already.
    pub fn any_table<'n>(&'n self, node: &'n DataNode) -> DataTable<'n> {
        DataTable { reader: self, node }
    }

    pub fn text<'n>(&self, node: &'n DataNode) -> Option<&'n str> {
        node.text().or_else(|| self.expected(node, "text", "\"this\", in quotes"))
    }

    /// Text, or a number standing for its digits.
    pub fn word(&self, node: &DataNode) -> Option<String> {
        if let Data::Number(number) = node.data { Some(number.to_string()) } else { self.text(node).map(str::to_owned) }
    }

    pub fn flag(&self, node: &DataNode) -> Option<bool> {
        match &node.data {
            Data::Flag(flag) => Some(*flag),
            Data::Loose(text) if ["true", "yes", "y", "x", "on", "1"].contains(&text.to_lowercase().as_str()) => {
                Some(true)
            }
            Data::Loose(text) if ["false", "no", "n", "off", "0"].contains(&text.to_lowercase().as_str()) => {
                Some(false)
            }
            _ => self.expected(node, "true or false", "true, without quotes"),
        }
    }

    pub fn number(&self, node: &DataNode) -> Option<i64> {
        match &node.data {
            Data::Number(number) => Some(*number),
            Data::Loose(text) => whole_number(text),
            _ => None,
        }
        .or_else(|| match node.text().filter(|_| self.sources.get(node.span.file).dialect.is_some()) {
            Some(text) => {
                let means = format!("`means = {{ {} = NUMBER }}`", toml::Value::from(text));
                let hint = format!(
                    "write a number, or say what this counts as: {means} in the sheet's section, such as [sheets.cards]"
                );
                self.error(node.span, format!("expected a whole number, but found `{text}`"), hint)
            }
            None => self.expected(node, "a whole number", "3, without quotes"),
        })
    }

    /// A number, or arithmetic on `players`, options and constants, such as `"players + 1"`.
    pub fn formula(&self, node: &DataNode, allowed: RangeInclusive<i64>) -> Option<i64> {
        let names_a_number = |text: &str| {
            text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .any(|word| self.numbers.contains_key(word))
        };
        let number = match &node.data {
            // Arithmetic alone is not tried on a sheet's cell: "1-2" there is a mistake, not -1.
            Data::Loose(text) if !names_a_number(text) => self.number(node)?,
            Data::Text(_) | Data::Loose(_) => {
                let formula = self.dice(node)?;
                if let Some(name) = formula.names().iter().find(|name| !self.numbers.contains_key(*name)) {
                    return self.error(
                        node.span,
                        format!("`{name}` is not a number that a formula can use"),
                        suggest(name, self.numbers.keys()),
                    );
                }
                formula
                    .calculate(&|name| self.numbers.get(name).copied())
                    .map_err(|error| self.dice_error(node, error))
                    .ok()?
            }
            _ => self.number(node)?,
        };
        if !allowed.contains(&number) {
            return self.error(
                node.span,
                format!("{number} is out of range"),
                format!("use a number from {} to {}", allowed.start(), allowed.end()),
            );
        }
        Some(number)
    }

    pub fn dice(&self, node: &DataNode) -> Option<Dice> {
        let dice =
            Dice::parse(self.text(node)?, self.readings.d66()).map_err(|error| self.dice_error(node, error)).ok()?;
        dice.notes().iter().for_each(|note| self.report(self.in_dice(node, note.clone()).warning()));
        Some(dice)
    }

    pub fn dice_error(&self, node: &DataNode, error: DiceError) {
        self.report(self.in_dice(node, error));
    }

    fn in_dice(&self, node: &DataNode, error: DiceError) -> Problem {
        let span = self.sources.placement(node.span, node.text().unwrap_or("")).span(error.span);
        self.sources.problem(span, error.message)
    }

    /// The place of a name among those that exist.
    pub fn find<S: AsRef<str>>(
        &self,
        node: &DataNode,
        what: &str,
        known: impl IntoIterator<Item = S> + Clone,
    ) -> Option<usize> {
        let name = self.text(node)?;
        let is_loose = matches!(node.data, Data::Loose(_));
        let place = known
            .clone()
            .into_iter()
            .position(|other| other.as_ref() == name || is_loose && other.as_ref().eq_ignore_ascii_case(name));
        place.or_else(|| self.error(node.span, format!("there is no {what} `{name}`"), suggest(name, known)))
    }

    /// A spreadsheet drops the nought of `0304`.
    pub fn cell(&self, node: &DataNode) -> Option<&(Cell, String)> {
        let written = self.word(node)?;
        let found =
            [written.to_lowercase(), format!("{written:0>4}")].into_iter().find_map(|name| self.cells.get(&name));
        found.or_else(|| {
            let hint = suggest(&written, self.cells.keys());
            self.error(node.span, format!("`{written}` is not the name or the label of exactly one cell"), hint)
        })
    }

    /// Any value, typed by how it is written.
    pub fn value(&self, node: &DataNode) -> Value {
        match &node.data {
            Data::Nothing => Value::Nothing,
            Data::Number(number) => Value::Number(*number),
            Data::Flag(flag) => (*flag).into(),
            Data::Text(text) => Value::text(text),
            Data::Loose(text) => whole_number(text)
                .map(Value::Number)
                .or(text.parse().ok().map(|flag: bool| flag.into()))
                .unwrap_or_else(|| Value::text(text)),
            Data::List(items) => items.iter().map(|item| self.value(item)).collect(),
            Data::Table(table) => Value::map(table.iter().map(|(key, item)| (Text::lasting(key), self.value(item)))),
        }
    }

    /// As [`value`](Self::value), with each table's keys in the order written.
    pub fn json(&self, node: &DataNode) -> serde_json::Value {
        match &node.data {
            Data::List(items) => items.iter().map(|item| self.json(item)).collect(),
            Data::Table(table) => table.iter().map(|(key, item)| (key, self.json(item))).collect(),
            _ => self.value(node).plain_json(),
        }
    }

    /// Rhai written in a string, which can use the given variables.
    pub fn code(&self, node: &DataNode, variables: &[&str]) -> Option<Code> {
        let text = match &node.data {
            Data::Number(_) | Data::Flag(_) => self.sources.text(node.span),
            _ => self.text(node)?,
        };
        Some(self.snippet(text, node.span, variables, false))
    }

    /// Text that may have `${...}` in it.
    pub fn template(&self, node: &DataNode, variables: &[&str]) -> Option<Code> {
        Some(self.snippet(self.text(node)?, node.span, variables, true))
    }

    fn snippet(&self, text: &str, span: SourceSpan, variables: &[&str], is_template: bool) -> Code {
        let mut snippets = self.snippets.borrow_mut();
        snippets.push(Snippet {
            text: text.to_owned(),
            span,
            variables: variables.iter().map(|name| (*name).to_owned()).collect(),
            is_template,
        });
        Code(snippets.len() - 1)
    }

    /// Notes a name that scripts will write after a dot, to be checked with them.
    pub fn check_property_name(&self, name: &str, key: SourceSpan) {
        self.script_names.borrow_mut().push((name.to_owned(), key));
    }

    /// Refuses a table of things by cards or cells that would not fit in memory.
    pub fn has_room(&self, entries: usize, what: &str, span: SourceSpan) -> bool {
        if entries > MOST_ENTRIES {
            let message = format!("this makes {entries} {what} in all, and the most is {MOST_ENTRIES}");
            let hint = "each counts once for every card or cell: declare fewer";
            self.report(self.sources.problem(span, message).kind(ProblemKind::Limit).hint(hint));
        }
        entries <= MOST_ENTRIES
    }

    /// Checks an id that saves and paths will hold.
    pub fn check_id(&self, id: &str, key: SourceSpan) {
        if !is_id(id) {
            self.complain(key, format!("`{id}` cannot be an id"), "use letters, digits, `-` and `_`");
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct DataTable<'a> {
    reader: &'a DataReader<'a>,
    pub node: &'a DataNode,
}

impl<'a> DataTable<'a> {
    pub fn get(&self, key: &str) -> Option<&'a DataNode> {
        self.node.get(key)
    }

    pub fn require(&self, key: &str, example: &str) -> Option<&'a DataNode> {
        self.node.table()?;
        self.get(key).or_else(|| {
            self.reader.error(
                self.node.key,
                format!("this needs `{key}`"),
                format!("add something like `{key} = {example}`"),
            )
        })
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.reader.text(self.get(key)?)
    }

    pub fn string(&self, key: &str) -> String {
        self.text(key).unwrap_or_default().to_owned()
    }

    /// The `label`, or else the name made readable.
    pub fn label(&self, name: &str) -> String {
        self.text("label").map_or_else(|| readable(name), str::to_owned)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.reader.flag(self.get(key)?)
    }

    pub fn is(&self, key: &str) -> bool {
        self.flag(key).unwrap_or(false)
    }

    pub fn formula(&self, key: &str, allowed: RangeInclusive<i64>) -> Option<i64> {
        self.reader.formula(self.get(key)?, allowed)
    }

    pub fn items(&self, key: &str) -> &'a [DataNode] {
        self.get(key).map_or(&[], DataNode::items)
    }

    pub fn words(&self, key: &str) -> Vec<String> {
        self.items(key).iter().filter_map(|item| self.reader.word(item)).collect()
    }

    /// A list of names that scripts will use as variables or properties.
    pub fn names(&self, key: &str) -> Vec<String> {
        let checked = |item: &DataNode| {
            self.reader.text(item).inspect(|name| self.reader.check_property_name(name, item.span)).map(str::to_owned)
        };
        self.items(key).iter().filter_map(checked).collect()
    }

    pub fn one_of<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Option<T> {
        self.reader
            .find(self.get(key)?, &format!("`{key}` called"), choices.iter().map(|(name, _)| name))
            .map(|place| choices[place].1)
    }

    pub fn code(&self, key: &str, variables: &[&str]) -> Option<Code> {
        self.reader.code(self.get(key)?, variables)
    }

    /// Refuses the manifest of a game or mod that is written for a later release.
    pub fn check_format(&self) {
        let Some(node) = self.get("format") else { return };
        if let Some(format) = self.reader.formula(node, 1..=i64::MAX).filter(|format| *format > FORMAT) {
            self.reader.complain(
                node.span,
                format!("this is written in format {format}, and this Turnwright reads up to format {FORMAT}"),
                "update Turnwright",
            );
        }
    }

    /// Refuses keys that mean nothing here.
    pub fn forbid(&self, keys: &[&str], reason: &str) {
        for (key, node) in keys.iter().filter_map(|key| Some((key, self.get(key)?))) {
            self.reader.complain(node.key, format!("`{key}` means nothing here"), reason);
        }
    }
}

pub(super) fn is_id(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
}

/// `high-card` as "High card".
pub(crate) fn readable(name: &str) -> String {
    let spaced = name.replace(['_', '-'], " ");
    let mut letters = spaced.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

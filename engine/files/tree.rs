//! One tree for everything written in TOML or a card sheet, with the place that each value came from.

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::problem::{Problem, ProblemKind};
use super::source::{SourceSpan, Sources};

#[derive(Debug, Clone)]
pub(crate) struct DataNode {
    pub data: Data,
    pub span: SourceSpan,
    /// Where its key stands; its own span if it has none.
    pub key: SourceSpan,
    /// In a sheet's row, where each blank cell stands.
    pub blanks: Vec<(String, SourceSpan)>,
    /// What the cell says, if the sheet's `means` gave it this value.
    pub printed: Option<Box<str>>,
}

#[derive(Debug, Clone)]
pub(crate) enum Data {
    /// A blank cell of a plain table.
    Nothing,
    Number(i64),
    Flag(bool),
    Text(String),
    /// Text from a card sheet or the command line, which takes the type that its place expects.
    Loose(String),
    List(Vec<DataNode>),
    Table(IndexMap<String, DataNode>),
}

impl DataNode {
    pub fn new(data: Data, span: SourceSpan) -> Self {
        Self { data, span, key: span, blanks: Vec::new(), printed: None }
    }

    /// A table of one entry.
    pub fn holding(key: &str, value: DataNode) -> Self {
        let span = value.key;
        Self::new(Data::Table([(key.to_owned(), value)].into()), span)
    }

    pub fn empty_table(span: SourceSpan) -> Self {
        Self::new(Data::Table(IndexMap::new()), span)
    }

    /// Parses a TOML file, giving whatever could be read along with its problems.
    pub fn parse(sources: &Sources, file: usize, problems: &mut Vec<Problem>) -> Self {
        let (table, errors) = DeTable::parse_recoverable(&sources.get(file).text);
        // Later errors are mostly echoes of the first.
        if let Some(error) = errors.iter().min_by_key(|error| error.span().map(|span| span.start)) {
            let span = SourceSpan::new(file, error.span().unwrap_or(0..0));
            let problem = sources.problem(span, format!("this is not valid TOML: {}", error.message()));
            let line = sources.get(file).text.lines().nth(problem.line - 1).unwrap_or("");
            problems.push(problem.kind(ProblemKind::Toml).hint(syntax_hint(error.message(), line)));
            return Self::empty_table(SourceSpan::new(file, 0..0));
        }
        let mut converter = Converter { sources, file, problems };
        converter.convert(Spanned::new(0..0, DeValue::Table(table.into_inner())))
    }

    /// Parses one TOML value that stands inside a longer line.
    pub fn parse_value(sources: &Sources, span: SourceSpan) -> Option<Self> {
        let mut problems = Vec::new();
        let value = DeValue::parse(sources.text(span)).ok()?;
        let mut node = Converter { sources, file: span.file, problems: &mut problems }.convert(value);
        node.shift(span.start);
        problems.is_empty().then_some(node)
    }

    fn shift(&mut self, by: usize) {
        for span in [&mut self.span, &mut self.key] {
            *span = SourceSpan::new(span.file, span.start + by..span.end + by);
        }
        match &mut self.data {
            Data::List(items) => items.iter_mut().for_each(|item| item.shift(by)),
            Data::Table(table) => table.values_mut().for_each(|item| item.shift(by)),
            _ => {}
        }
    }

    pub fn table(&self) -> Option<&IndexMap<String, DataNode>> {
        if let Data::Table(table) = &self.data { Some(table) } else { None }
    }

    pub fn table_mut(&mut self) -> Option<&mut IndexMap<String, DataNode>> {
        if let Data::Table(table) = &mut self.data { Some(table) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&DataNode> {
        self.table()?.get(key)
    }

    pub fn take(&mut self, key: &str) -> Option<DataNode> {
        self.table_mut()?.shift_remove(key)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &DataNode)> {
        self.table().into_iter().flatten().map(|(key, node)| (key.as_str(), node))
    }

    pub fn text(&self) -> Option<&str> {
        if let Data::Text(text) | Data::Loose(text) = &self.data { Some(text) } else { None }
    }

    /// A list's items; a single value counts as a list of one.
    pub fn items(&self) -> &[DataNode] {
        if let Data::List(items) = &self.data { items } else { std::slice::from_ref(self) }
    }

    pub fn kind(&self) -> &'static str {
        match self.data {
            Data::Nothing => "nothing",
            Data::Number(_) => "a number",
            Data::Flag(_) => "true or false",
            Data::Text(_) | Data::Loose(_) => "text",
            Data::List(_) => "a list",
            Data::Table(_) => "a table",
        }
    }

    /// Adds another tree's entries to this one. `clash` hears of each value that both give, and the later one stands.
    pub fn merge(&mut self, other: DataNode, path: &str, clash: &mut dyn FnMut(&str, &DataNode, &DataNode)) {
        match (&mut self.data, other.data) {
            (Data::Table(table), Data::Table(added)) => {
                for (key, node) in added {
                    match table.get_mut(&key) {
                        Some(present) => {
                            present.merge(node, &if path.is_empty() { key } else { format!("{path}.{key}") }, clash)
                        }
                        None => drop(table.insert(key, node)),
                    }
                }
            }
            (_, data) => {
                let later = DataNode { key: other.key, printed: other.printed, ..DataNode::new(data, other.span) };
                clash(path, self, &later);
                *self = later;
            }
        }
    }
}

fn syntax_hint(message: &str, line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\"), not the curly ones that word processors type"
    } else if line.contains('\u{a0}') {
        "this line has a no-break space: type an ordinary space over it"
    } else if message.contains("duplicate") {
        "a key or a [heading] may be given only once: remove or rename one"
    } else {
        "a line is `key = value` or a `[heading]`; text needs quotes, and every quote and bracket must be closed"
    }
}

struct Converter<'a> {
    sources: &'a Sources,
    file: usize,
    problems: &'a mut Vec<Problem>,
}

impl Converter<'_> {
    fn convert(&mut self, value: Spanned<DeValue>) -> DataNode {
        let span = SourceSpan::new(self.file, value.span());
        let data = match value.into_inner() {
            DeValue::String(text) => Data::Text(printable(&text)),
            DeValue::Boolean(flag) => Data::Flag(flag),
            DeValue::Integer(number) => self.number(i64::from_str_radix(number.as_str(), number.radix()).ok(), span),
            DeValue::Float(number) => self.number(whole_float(number.as_str()), span),
            DeValue::Datetime(date) => Data::Text(date.to_string()),
            DeValue::Array(items) => Data::List(items.into_iter().map(|item| self.convert(item)).collect()),
            DeValue::Table(table) => {
                let keyed = table.into_iter().map(|(key, value)| {
                    let node = DataNode { key: SourceSpan::new(self.file, key.span()), ..self.convert(value) };
                    (key.into_inner().into_owned(), node)
                });
                Data::Table(keyed.collect())
            }
        };
        DataNode::new(data, span)
    }

    fn number(&mut self, number: Option<i64>, span: SourceSpan) -> Data {
        if number.is_none() {
            let problem = self.sources.problem(span, "this is not a whole number that fits in 64 bits");
            self.problems
                .push(problem.hint("games count in whole numbers: use halves or tenths as the unit if you need them"));
        }
        Data::Number(number.unwrap_or(0))
    }
}

/// In TOML a point is always a decimal point, so `3.000` is 3.
fn whole_float(text: &str) -> Option<i64> {
    let exact = || text.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
    whole_number(text).or_else(|| exact().map(|number| number as i64))
}

/// A whole number as people and spreadsheets write it: `3`, `+3`, `−3`, `3.0`, `3,0` or `3.00E+00`.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    let text = text.trim().trim_start_matches('\'').replace(['−', '–'], "-");
    if text.contains(['e', 'E']) {
        return text
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e15 && text.contains(['+', '.']))
            .map(|number| number as i64);
    }
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((&text, ""));
    // A spreadsheet's arithmetic leaves noise that it does not show, as in 55.00000000000001 or 2.9999999999999996.
    let is_digits = decimals.bytes().all(|digit| digit.is_ascii_digit());
    if is_digits && decimals.starts_with("0000000000") {
        return whole.parse().ok();
    }
    if is_digits && decimals.starts_with("9999999999") {
        return whole.parse::<i64>().ok()?.checked_add(if whole.starts_with('-') { -1 } else { 1 });
    }
    // "1,000" could be one or a thousand.
    (decimals.len() != 3 && decimals.chars().all(|digit| digit == '0')).then(|| whole.parse().ok())?
}

/// Content is not trusted with the terminal's control codes.
pub(crate) fn printable(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.to_owned();
    }
    text.replace(|letter: char| letter.is_control() && letter != '\n' && letter != '\t', "")
}

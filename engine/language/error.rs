//! What can go wrong in a script. It is put into words only when it is shown or caught.

use rhai::{EvalAltResult, Position};

use super::display::{plain_text, plain_type, type_name};
use super::site::Site;
use crate::files::{Problem, ProblemKind};
use crate::value::{Text, Value, Word};

/// Why a script did not finish.
#[derive(Debug)]
pub(crate) enum Fault<Exit> {
    /// A way out that the host has taken, which is no error and which no script can catch.
    Exit(Exit),
    Error(Box<Error>),
}

#[derive(Debug)]
pub(crate) struct Error {
    pub kind: ErrorKind,
    pub site: Option<Site>,
    /// The calls that led here, innermost first.
    pub trace: Vec<(Callee, Option<Site>)>,
}

#[derive(Debug)]
pub(crate) enum Callee {
    Function(Word),
    /// Something that the host was doing, such as "the effect of Ace".
    Host(String),
}

/// Types are named as `type_of` names them.
#[derive(Debug)]
pub(crate) enum ErrorKind {
    Thrown(Value),
    /// The host's own words.
    Refused(Text),
    /// Something that play would take to be false.
    Unlike(&'static str, &'static str),
    NoFunction {
        name: String,
        given: Vec<&'static str>,
    },
    NoProperty {
        name: Word,
        holder: &'static str,
    },
    NotWritable {
        name: Word,
        holder: &'static str,
    },
    NoKey(Text),
    Mismatch {
        wanted: &'static str,
        given: &'static str,
    },
    OutOfBounds {
        of: Indexed,
        length: usize,
        index: i64,
    },
    NotIndexed {
        holder: &'static str,
        index: &'static str,
    },
    NotIterable,
    UnboundThis,
    Constant(Word),
    /// From Rhai's own library: its name for the error, and its words.
    Library {
        name: String,
        message: String,
    },
    /// A loose script that cannot be run.
    Unfit(Box<Problem>),
    TooLong,
    TooLarge,
    TextTooLong,
    TooDeep,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Indexed {
    List,
    Text,
    Bits,
}

impl<Exit> From<ErrorKind> for Fault<Exit> {
    #[cold]
    fn from(kind: ErrorKind) -> Self {
        Self::Error(Error { kind, site: None, trace: Vec::new() }.into())
    }
}

impl<Exit> From<Text> for Fault<Exit> {
    #[cold]
    fn from(message: Text) -> Self {
        ErrorKind::Refused(message).into()
    }
}

impl<Exit> From<String> for Fault<Exit> {
    #[cold]
    fn from(message: String) -> Self {
        Text::from(message).into()
    }
}

impl<Exit> From<&str> for Fault<Exit> {
    #[cold]
    fn from(message: &str) -> Self {
        Text::from(message).into()
    }
}

impl<Exit> Fault<Exit> {
    /// Adds a line to an error's chain of calls.
    #[cold]
    pub fn during(mut self, what: impl FnOnce() -> String) -> Self {
        if let Self::Error(error) = &mut self {
            error.trace.push((Callee::Host(what()), None));
        }
        self
    }

    /// Gives an error a site, unless it has one.
    #[cold]
    pub fn at(mut self, site: Site) -> Self {
        if let Self::Error(error) = &mut self {
            error.site.get_or_insert(site);
        }
        self
    }
}

impl Error {
    /// Notes the node that the error comes out of: where it arose, or else where its latest call was made.
    pub(super) fn locate(&mut self, site: Site) {
        match (&self.site, self.trace.last_mut()) {
            (None, _) => self.site = Some(site),
            (_, Some((_, called_at @ None))) => *called_at = Some(site),
            _ => {}
        }
    }

    pub(super) fn is_catchable(&self) -> bool {
        self.kind.problem_kind() != ProblemKind::Limit && !matches!(self.kind, ErrorKind::Unfit(_))
    }

    /// What `catch` gets: what was thrown, the host's words, or a map as Rhai makes it.
    pub(super) fn caught(&self) -> Value {
        let field = |key: &str, value: Value| (Word::new(key), value);
        let (name, mut fields) = match &self.kind {
            ErrorKind::Thrown(value) => return value.clone(),
            ErrorKind::Refused(_) | ErrorKind::Unlike(..) => return self.kind.words().0.into(),
            ErrorKind::NoFunction { name, given } => {
                ("ErrorFunctionNotFound", vec![field("function", format!("{name} ({})", given.join(", ")).into())])
            }
            ErrorKind::NoProperty { name, .. } | ErrorKind::NotWritable { name, .. } => {
                ("ErrorDotExpr", vec![field("property", (*name).into())])
            }
            ErrorKind::NoKey(key) => ("ErrorPropertyNotFound", vec![field("variable", key.clone().into())]),
            ErrorKind::Mismatch { wanted, given } => {
                ("ErrorMismatchDataType", vec![field("requested", (*wanted).into()), field("actual", (*given).into())])
            }
            ErrorKind::OutOfBounds { of, length, index } => {
                let name = ["ErrorArrayBounds", "ErrorStringBounds", "ErrorBitFieldBounds"][*of as usize];
                (name, vec![field("length", (*length).into()), field("index", (*index).into())])
            }
            ErrorKind::NotIndexed { holder, index } => {
                ("ErrorIndexingType", vec![field("type", format!("{holder} [{index}]").into())])
            }
            ErrorKind::NotIterable => ("ErrorFor", Vec::new()),
            ErrorKind::UnboundThis => ("ErrorUnboundThis", Vec::new()),
            ErrorKind::Constant(name) => ("ErrorAssignmentToConstant", vec![field("variable", (*name).into())]),
            ErrorKind::Library { name, .. } => (name.as_str(), Vec::new()),
            _ => unreachable!("a limit cannot be caught"),
        };
        let site = self.site.unwrap_or_default();
        fields.extend([
            field("error", name.into()),
            field("message", self.kind.words().0.into()),
            field("line", i64::from(site.line).into()),
            field("position", i64::from(site.column).into()),
        ]);
        Value::map(fields)
    }
}

impl ErrorKind {
    #[cold]
    pub(super) fn mismatch(wanted: &'static str, given: &Value) -> Self {
        Self::Mismatch { wanted, given: type_name(given) }
    }

    #[cold]
    pub(super) fn no_function<'a>(name: &str, given: impl IntoIterator<Item = &'a Value>) -> Self {
        Self::NoFunction { name: name.to_owned(), given: given.into_iter().map(type_name).collect() }
    }

    pub fn problem_kind(&self) -> ProblemKind {
        match self {
            Self::Thrown(_) => ProblemKind::Thrown,
            Self::Refused(_) => ProblemKind::Refused,
            Self::Unlike(..) => ProblemKind::UnlikeComparison,
            Self::NoFunction { .. } => ProblemKind::Arguments,
            Self::NoProperty { .. } | Self::NoKey(_) => ProblemKind::UnknownProperty,
            Self::NotWritable { .. } | Self::Constant(_) => ProblemKind::ReadOnly,
            Self::UnboundThis => ProblemKind::UnknownVariable,
            Self::Mismatch { .. } | Self::NotIndexed { .. } | Self::NotIterable => ProblemKind::WrongValue,
            Self::OutOfBounds { .. } | Self::Library { .. } => ProblemKind::WrongValue,
            Self::Unfit(problem) => problem.kind,
            Self::TooLong | Self::TooLarge | Self::TextTooLong | Self::TooDeep => ProblemKind::Limit,
        }
    }

    /// Its message and hint.
    pub fn words(&self) -> (Text, Option<String>) {
        let in_rhais_words = |error: EvalAltResult| (error.to_string(), None);
        let (message, hint): (String, Option<String>) = match self {
            Self::Thrown(value) => return (plain_text(value), None),
            Self::Refused(message) => return (message.clone(), None),
            Self::Unlike(left, right) => (format!("{left} cannot be compared with {right}"), None),
            Self::NoFunction { name, given } if name == "len" && *given == ["zone"] => {
                ("a zone has no `len()`".into(), Some("write `.count`".into()))
            }
            Self::NoFunction { name, given }
                if ["ceil", "ceiling", "floor", "round"].contains(&name.as_str()) && *given == ["i64"] =>
            {
                (
                    format!("`{name}` cannot be used on (number)"),
                    Some("`a / b` has dropped the fraction already; write divide_up(a, b), divide_down or divide_nearest".into()),
                )
            }
            Self::NoFunction { name, given } => {
                let given: Vec<&str> = given.iter().map(|name| plain_type(name)).collect();
                match name.starts_with("anon$") {
                    true => (format!("this closure needs a parameter for each of ({})", given.join(", ")), None),
                    false => (format!("`{name}` cannot be used on ({})", given.join(", ")), None),
                }
            }
            Self::NoProperty { name, holder: "()" } => {
                (format!("this is nothing, so it has no `{name}`"), Some("test for `()` first, or use `?.`".into()))
            }
            Self::NoProperty { name, holder } => (format!("a {} has no `{name}`", plain_type(holder)), None),
            Self::NotWritable { name, holder } if ["options", "constants"].contains(&plain_type(holder)) => {
                (format!("`{}.{name}` cannot be assigned", plain_type(holder)), None)
            }
            Self::NotWritable { name, holder } => {
                (format!("`{name}` of a {} cannot be assigned", plain_type(holder)), None)
            }
            Self::NoKey(key) => {
                (format!("this map has no `{key}`"), Some(format!("`.get(\"{key}\")` gives `()` for a missing key")))
            }
            Self::Mismatch { wanted, given } => {
                (format!("expected {}, but got {}", plain_type(wanted), plain_type(given)), None)
            }
            Self::OutOfBounds { of, length, index } => in_rhais_words(match of {
                Indexed::List => EvalAltResult::ErrorArrayBounds(*length, *index, Position::NONE),
                Indexed::Text => EvalAltResult::ErrorStringBounds(*length, *index, Position::NONE),
                Indexed::Bits => EvalAltResult::ErrorBitFieldBounds(*length, *index, Position::NONE),
            }),
            Self::NotIndexed { holder, index } => {
                in_rhais_words(EvalAltResult::ErrorIndexingType(format!("{holder} [{index}]"), Position::NONE))
            }
            Self::NotIterable => in_rhais_words(EvalAltResult::ErrorFor(Position::NONE)),
            Self::UnboundThis => in_rhais_words(EvalAltResult::ErrorUnboundThis(Position::NONE)),
            Self::Constant(name) => {
                in_rhais_words(EvalAltResult::ErrorAssignmentToConstant(name.to_string(), Position::NONE))
            }
            Self::Library { message, .. } => (message.clone(), None),
            Self::Unfit(problem) => (problem.message.clone(), problem.hint.clone()),
            Self::TooLong => ("this step ran for too long: look for a loop that never ends".into(), None),
            Self::TooLarge => {
                ("this step took too much memory: look for a list, map or text that keeps growing".into(), None)
            }
            Self::TextTooLong => {
                (format!("this text is too large: the most is {} bytes", crate::value::LONGEST_TEXT), None)
            }
            Self::TooDeep => (
                "functions, events or derived values call one another too deeply, or without end".into(),
                Some("look for one that leads back to itself".into()),
            ),
        };
        (message.into(), hint)
    }
}

//! Rhai from outside the game's own files: a test's expression, or what `run` is given.

use std::sync::Arc;

use super::check;
use super::play::{Fallible, Play};
use crate::files::{SourceSpan, Sources};
use crate::language::{ErrorKind, LARGEST_SCRIPT};
use crate::value::Value;

#[derive(Debug, Clone)]
pub(crate) struct Script {
    pub text: String,
    pub sources: Arc<Sources>,
    /// The TOML string that holds it, or the whole of a file.
    pub span: SourceSpan,
    pub variables: Vec<(String, Value)>,
    /// Scripts among the same sources whose functions it may call, the latest last.
    pub earlier: Vec<SourceSpan>,
}

/// What a loose script leaves.
pub(crate) struct Ran {
    pub result: Value,
    pub variables: Vec<(String, Value)>,
    /// The names of its functions, and of the earlier scripts'.
    pub functions: Vec<String>,
}

impl Script {
    pub fn run(&self, play: &mut Play) -> Fallible<Ran> {
        if self.text.len() > LARGEST_SCRIPT {
            return Err(format!("a script may have at most {} KB", LARGEST_SCRIPT >> 10).into());
        }
        let book = play.book();
        let seats: Vec<(String, Value)> =
            book.game.seats().map(|seat| (format!("seat{}", seat.0), seat.into())).collect();
        let (names, values): (Vec<&str>, Vec<Value>) =
            seats.iter().chain(&self.variables).map(|(name, value)| (name.as_str(), value.clone())).unzip();
        let loose = crate::language::with_room_for_trees(|| {
            let loose = book.program.link_loose(&self.sources, (&self.text, self.span), &self.earlier, &names)?;
            check::of_loose(book, &self.sources, &loose, &values).map_or(Ok(loose), Err)
        });
        let loose = loose.map_err(|problem| ErrorKind::Unfit(problem.into()))?;
        let (result, left) = play.run_loose(&loose, values)?;
        let is_kept = |(name, value): &(String, Value)| {
            value.check_storable().is_ok() && !seats.contains(&(name.clone(), value.clone()))
        };
        let variables = left.into_iter().map(|(name, value)| (name.to_string(), value)).filter(is_kept).collect();
        Ok(Ran { result, variables, functions: loose.function_names().map(|name| name.to_string()).collect() })
    }
}

//! `check`: every problem in a game's files.

use serde_json::json;

use super::args::GameArgs;
use super::load::blame;
use super::{CommandFailure, Done, output};
use crate::Rules;
use crate::hosting::contents::is_callers_fault;

pub(super) fn check(arguments: &GameArgs, json: bool) -> Done {
    let content = arguments.variant.content(&arguments.game)?;
    let problems = content.check();
    if problems.iter().any(is_callers_fault)
        && let Err(wrong_call @ CommandFailure::Usage(_)) = Rules::load(content.clone()).map_err(blame)
    {
        return Err(wrong_call);
    }
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    if json {
        output::json(&json!({ "ok": errors == 0, "problems": problems }));
    } else {
        output::report(&problems);
        arguments.variant.name_idle_mods(&content);
        say!("{}: {errors} error(s), {} warning(s)", arguments.game, problems.len() - errors);
    }
    if errors == 0 { Ok(()) } else { Err(CommandFailure::Reported) }
}

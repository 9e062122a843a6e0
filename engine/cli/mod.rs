//! The command line.

/// Prints a line on stdout, if anybody is still reading.
macro_rules! say {
    ($($arguments:tt)*) => { $crate::cli::output::print_line(&format!($($arguments)*)) };
}

mod args;
mod check;
mod compare;
mod editor;
mod findings;
mod fuzz;
mod help;
mod input;
mod learn;
mod list;
mod load;
mod merge;
mod new;
mod odds;
mod output;
mod play;
mod print;
mod progress;
mod replay;
mod roll;
mod rows;
mod run;
mod saves;
#[cfg(feature = "server")]
mod serve;
mod show;
mod signals;
mod sim;
mod test;
mod tree;
mod tune;
mod watch;
mod worth;

use std::process::ExitCode;

use clap::FromArgMatches;

use crate::{Problem, Problems};
use args::{Arguments, Command};

/// Why a command did not succeed.
enum CommandFailure {
    /// The content, a test, a save or a game is at fault: exit 1.
    Content(Problems),
    /// The call is wrong: exit 2.
    Usage(Problems),
    /// The command has already said what is wrong with the content: exit 1.
    Reported,
    /// A signal has cut it short, and it has said so.
    Stopped,
}

type Done<T = ()> = Result<T, CommandFailure>;

impl From<Problems> for CommandFailure {
    fn from(problems: Problems) -> Self {
        Self::Content(problems)
    }
}

impl From<Problem> for CommandFailure {
    fn from(problem: Problem) -> Self {
        Self::Content(problem.into())
    }
}

fn usage(problem: Problem) -> CommandFailure {
    CommandFailure::Usage(problem.into())
}

/// Runs the `turnwright` command.
pub fn main() -> ExitCode {
    let Arguments { mut command, json } =
        Arguments::from_arg_matches(&help::command().get_matches()).unwrap_or_else(|error| error.exit());
    command.mend_bots();
    let outcome = match command {
        Command::List => list::list(json),
        Command::New(arguments) => new::new(&arguments, json),
        Command::Check(arguments) => {
            watch::repeat(arguments.watch, &arguments.game, || check::check(&arguments.game, json))
        }
        Command::Show(arguments) => show::show(&arguments, json),
        Command::Play(arguments) => play::play(&arguments, json),
        Command::Print(arguments) => print::print(&arguments, json),
        Command::Replay(arguments) => replay::replay(&arguments, json),
        Command::Run(arguments) => run::run(&arguments, json),
        Command::Roll(arguments) => roll::roll(&arguments, json),
        Command::Odds(arguments) => odds::odds(&arguments, json),
        Command::Test(arguments) => watch::repeat(arguments.watch, &arguments.game, || test::test(&arguments, json)),
        Command::Fuzz(arguments) => fuzz::fuzz(&arguments, json),
        Command::Compare(arguments) => compare::compare(&arguments, json),
        Command::Learn(arguments) => learn::learn(&arguments, json),
        Command::Worth(arguments) => worth::worth(&arguments, json),
        Command::Tune(arguments) => tune::tune(&arguments, json),
        Command::Merge(arguments) => merge::merge(&arguments, json),
        #[cfg(feature = "server")]
        Command::Serve(arguments) => serve::serve(&arguments, json),
        Command::Editor(arguments) => editor::editor(&arguments, json),
        Command::Lsp { .. } => editor::lsp(),
        Command::Schema { kind, game } => editor::print_schema(&kind, game.as_deref()),
        Command::Completions { shell } => {
            help::completions(shell);
            Ok(())
        }
        Command::Sim(arguments) => sim::sim(&arguments, json),
        Command::Tree(arguments) => tree::tree(&arguments, json),
        Command::Reference => {
            say!("{}", crate::script_reference());
            Ok(())
        }
    };
    let (problems, code) = match outcome {
        Ok(()) if !output::has_failed() => return ExitCode::SUCCESS,
        Ok(()) | Err(CommandFailure::Reported) => return ExitCode::FAILURE,
        Err(CommandFailure::Stopped) => return ExitCode::from(signals::STOPPED),
        Err(CommandFailure::Content(problems)) => (problems, 1),
        Err(CommandFailure::Usage(problems)) => (problems, 2),
    };
    output::report(problems.iter());
    if json {
        output::json(&serde_json::json!({ "ok": false, "problems": problems.iter().collect::<Vec<_>>() }));
    }
    ExitCode::from(code)
}

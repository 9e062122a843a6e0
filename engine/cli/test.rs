//! `test`: a game's scenario tests, and how well they bite.

use super::args::TestArgs;
use super::load;
use super::{CommandFailure, Done, output};
use crate::{Content, Lab, TestReport, TestResult};

/// A failure shows this much of the end of its log.
const LOG_LINES: usize = 40;

pub(super) fn test(arguments: &TestArgs, json: bool) -> Done {
    let content = arguments.game.variant.content(&arguments.game.game)?;
    load::load(content.clone())?;
    let only = if arguments.mutate { "" } else { &arguments.only };
    let report = Lab::default().test(content.clone(), only, arguments.trace)?;
    if report.tests.is_empty() && !arguments.only.is_empty() {
        return Err(super::usage(crate::Problem::new(format!(
            "no test's name, file or rule ids contain `{}`",
            arguments.only
        ))));
    }
    if arguments.mutate && report.failed == 0 {
        return flip_operators(content, arguments, json);
    }
    if json {
        output::json(&report)
    } else {
        arguments.game.variant.name_idle_mods(&content);
        print_report(&report, content.name(), arguments)
    }
    if report.failed == 0 { Ok(()) } else { Err(CommandFailure::Reported) }
}

fn print_report(report: &TestReport, game: &str, arguments: &TestArgs) {
    let mods: String = arguments.game.variant.mods.iter().map(|name| format!(" --mod {name}")).collect();
    for TestResult { name, place, failure, log, .. } in report.tests.iter().filter(|test| !test.ok || arguments.trace) {
        match failure {
            Some(failure) => say!("FAILED {name} ({place})\n{failure}"),
            None => say!("passed {name} ({place})"),
        }
        let skipped = if arguments.trace { 0 } else { log.len().saturating_sub(LOG_LINES) };
        if !log.is_empty() {
            say!("log{}:", if skipped > 0 { format!(", after {skipped} earlier lines") } else { String::new() });
        }
        log[skipped..].iter().for_each(|line| say!("    {line}"));
        say!(
            "{}",
            if arguments.trace {
                String::new()
            } else {
                format!("again: turnwright test {game}{mods} --trace --only '{}'\n", name.replace('\'', r"'\''"))
            }
        );
    }
    if !report.uncovered.is_empty() {
        say!("{}", output::style().hang("Rules that no test covers: ", &report.uncovered.join(", ")));
    }
    let skipped = if report.skipped > 0 { format!(", {} skipped by a mod", report.skipped) } else { String::new() };
    say!("{} passed, {} failed{skipped}", report.passed, report.failed);
}

fn flip_operators(content: Content, arguments: &TestArgs, json: bool) -> Done {
    let (seed, bar) = (arguments.game.variant.seed.unwrap_or(0), output::progress_bar(0));
    let count_flip = |flips| {
        bar.set_length(flips);
        bar.inc(1);
    };
    let report = Lab::default().mutate(content, &arguments.only, arguments.sample, seed, &count_flip)?;
    drop(bar);
    if report.flips == 0 {
        return Err(super::usage(crate::Problem::new("no rule script that matches has an operator to flip")));
    }
    if json {
        output::json(&report);
    } else {
        report.missed.iter().for_each(|flip| say!("{flip}"));
        say!("The tests notice {} of {} flips.", report.caught, report.flips);
    }
    Ok(())
}

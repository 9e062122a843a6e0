//! `test`: a game's scenario tests, and how well they bite.

use super::args::Test;
use super::load;
use super::{Done, Failure, output};
use crate::lab::{Suite, TestReport, TestResult, mutate, on_threads};

/// A failure shows this much of the end of its log.
const LOG_LINES: usize = 40;

pub(super) fn test(arguments: &Test, json: bool) -> Done {
    let content = arguments.game.variant.content(&arguments.game.game)?;
    let rules = load::load(content.clone())?;
    let mut suite = Suite::read(content.strict())?;
    suite.trace = arguments.trace;
    let report = on_threads(None, || suite.run(if arguments.mutate { "" } else { &arguments.only }))?;
    if report.tests.is_empty() && !arguments.only.is_empty() {
        return Err(super::usage(crate::Problem::new(format!(
            "no test's name, file or rule ids contain `{}`",
            arguments.only
        ))));
    }
    if arguments.mutate && report.failed == 0 {
        return flip_operators(&suite, arguments, json);
    }
    if json {
        output::json(&report)
    } else {
        super::check::name_idle_mods(&rules.content.idle_mods());
        print_report(&report, &rules.content.game.name, arguments)
    }
    if report.failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn print_report(report: &TestReport, game: &str, arguments: &Test) {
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
        say!("{}", output::hang("Rules that no test covers: ", &report.uncovered.join(", ")));
    }
    let skipped = if report.skipped > 0 { format!(", {} skipped by a mod", report.skipped) } else { String::new() };
    say!("{} passed, {} failed{skipped}", report.passed, report.failed);
}

fn flip_operators(suite: &Suite, arguments: &Test, json: bool) -> Done {
    let flips =
        mutate::flips(&suite.content, &arguments.only, arguments.sample, arguments.game.variant.seed.unwrap_or(0))?;
    if flips.is_empty() {
        return Err(super::usage(crate::Problem::new("no rule script that matches has an operator to flip")));
    }
    let bar = output::progress_bar(flips.len() as u64);
    let report = on_threads(None, || mutate::try_flips(suite, &flips, || bar.inc(1)))?;
    drop(bar);
    if json {
        output::json(&report);
    } else {
        report.missed.iter().for_each(|flip| say!("{flip}"));
        say!("The tests notice {} of {} flips.", report.caught, report.flips);
    }
    Ok(())
}

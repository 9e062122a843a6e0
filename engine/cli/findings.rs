//! Gives out what a study found.

use std::path::Path;

use super::{CommandFailure, Done, output};
use crate::disk::writing::write_atomically;
use crate::hosting::studies::Findings;

/// Prints a report as JSON or as text, and writes its web page too if that is wanted.
pub(super) fn deliver(findings: &Findings, html: Option<&Path>, json: bool, in_full: bool) -> Done {
    if json {
        say!("{}", findings.json);
    } else {
        findings.lines(output::style(), in_full).iter().for_each(|line| say!("{line}"));
    }
    Ok(html.into_iter().try_for_each(|path| write_atomically(path, findings.html()))?)
}

pub(super) fn verdict(findings: &Findings) -> Done {
    if findings.has_failures { Err(CommandFailure::Reported) } else { Ok(()) }
}

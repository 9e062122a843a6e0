//! How a game's tests went.

use serde::Serialize;

/// How one scenario test went.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TestResult {
    /// Its name.
    pub name: String,
    /// It passed.
    pub ok: bool,
    /// The ids of the rules that it tests.
    pub covers: Vec<String>,
    /// `file:line`.
    pub place: String,
    /// Why it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// The whole log of a test that failed, or was traced.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<String>,
}

/// What [`Lab::test`](crate::Lab::test) found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TestReport {
    /// How many passed.
    pub passed: usize,
    /// How many failed.
    pub failed: usize,
    /// The game's tests that a mod has made untrue.
    pub skipped: usize,
    /// Each that was run, in the order in which they are written.
    pub tests: Vec<TestResult>,
    /// The rule ids in RULES.md that no test covers.
    pub uncovered: Vec<String>,
}

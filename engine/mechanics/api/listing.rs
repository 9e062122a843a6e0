//! The table of host functions, for the tests that must cover all of it.

use std::collections::BTreeSet;

use crate::mechanics::declaration::{Conduct, Form};

pub(crate) struct HostCall {
    pub name: &'static str,
    pub is_property: bool,
    pub only_reads: bool,
    /// Each one's name, and the noun for its type.
    pub parameters: Vec<(&'static str, &'static str)>,
}

pub(crate) fn host_calls() -> impl Iterator<Item = HostCall> {
    super::declarations().map(|declared| HostCall {
        name: declared.name,
        is_property: declared.form == Form::Property,
        only_reads: declared.conduct == Conduct::Reads,
        parameters: declared.parameters.iter().map(|parameter| (parameter.name, parameter.takes.noun())).collect(),
    })
}

/// A game may not take the first release's names, and may take any other. So a new one needs its `since`.
#[test]
fn only_the_first_releases_names_are_reserved() {
    let first = super::declarations().filter(|declared| declared.since == 1);
    let reserved: BTreeSet<String> = first
        .map(|declared| match declared.form {
            Form::Function => format!("{}/{}", declared.name, declared.parameters.len()),
            Form::Property => format!("{}.{}", declared.parameters[0].takes.noun(), declared.name),
        })
        .collect();
    let released = include_str!("../../../tests/fixtures/first-release/names.txt");
    assert_eq!(reserved, released.lines().map(String::from).collect());
}

//! The engine's mechanisms are tested as content, in a game that exists only for that.

use crate::support::{fixture, run};

#[test]
fn effects_flow_zones_boards_and_the_library() {
    let output = run(&format!("test {}", fixture("workbench"))).ok().stdout;
    assert!(!output.starts_with("0 passed"), "{output}");
}

#[test]
fn the_library_passes_its_scenarios() {
    let report = run(&format!("test {} --json", fixture("library"))).ok().json();
    assert!(report["passed"].as_u64() > Some(40));
}

//! The engine's mechanisms are tested as content, in a game that exists only for that.

use crate::support::{fixture, run};

#[test]
fn effects_flow_zones_boards_and_the_library() {
    let output = run(&format!("test {}", fixture("workbench"))).ok().stdout;
    assert!(!output.starts_with("0 passed"), "{output}");
}

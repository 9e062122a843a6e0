//! The engine's mechanisms are tested as content, in games that exist only for that.

use crate::support::{Desk, fixture};

#[test]
fn effects_flow_zones_boards_and_the_library() {
    Desk::new().assert_scenarios_pass(&fixture("workbench"));
}

#[test]
fn the_library_passes_its_scenarios() {
    Desk::new().assert_scenarios_pass(&fixture("library"));
}

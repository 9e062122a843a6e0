//! Finding out about a game: scenario tests, simulation and fuzzing.

mod checking;
pub(crate) mod compare;
mod fuzz;
mod fuzzing;
mod leaks;
pub(crate) mod learn;
mod learning;
mod mutate;
pub(crate) mod odds;
mod orders;
pub(crate) mod plan;
mod ratings;
mod report;
mod rows;
pub(crate) mod scenario;
#[cfg(test)]
mod secrecy;
pub(crate) mod shards;
mod showing;
pub(crate) mod sim;
#[cfg(feature = "cli")]
pub(crate) mod sim_shard;
mod statistics;
mod studies;
mod subject;
pub(crate) mod sweep;
mod tally;
mod threads;
mod tree;
pub(crate) mod tune;
mod workbench;
pub(crate) mod worth;
#[cfg(feature = "cli")]
pub(crate) mod write_up;

pub use fuzz::FuzzFailure;
pub use fuzzing::FuzzReport;
pub use mutate::FlipReport;
pub use odds::{ExactOdds, odds_of_roll};
pub use orders::Workers;
pub use plan::{Aims, Change, Plan};
pub use report::{CardReport, Coverage, Report};
pub use scenario::{TestReport, TestResult};
pub use sim::Study;
pub use statistics::{Mean, Rate};
pub use studies::Lab;
pub use subject::Subject;
pub use sweep::sweep_values;
pub use tally::Mishap;
pub use workbench::{Evaluation, Workbench};
pub use worth::Method;

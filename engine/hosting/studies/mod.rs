//! The lab's studies as commands run them: in parts, with progress, and with a report even if they are stopped.

mod compare;
mod findings;
pub(crate) mod flags;
mod learn;
mod merge;
mod sim;
mod sitting;
mod tune;
mod worth;

pub(crate) use compare::Contrast;
pub(crate) use findings::Findings;
pub(crate) use learn::{Headway, Schooling};
pub(crate) use merge::Merger;
pub(crate) use sim::row_headings;
pub(crate) use sitting::{Portion, Sitting};
pub(crate) use tune::Tuner;
pub(crate) use worth::Appraisal;

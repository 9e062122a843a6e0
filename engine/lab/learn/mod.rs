//! Teaches a bot by self-play: policy gradient, with a critic. Games are played in batches and their lessons added up in
//! order, so the number of threads changes nothing.

mod census;
mod critic;
mod descent;
pub(super) mod habits;
mod learner;
mod practice;
pub(super) mod review;

pub(crate) use learner::{Course, Learner};
pub(crate) use review::BotReview;

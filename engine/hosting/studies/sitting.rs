//! Which of its games a study plays now, and where.

use crate::lab::Lab;
use crate::lab::shards::Place;

/// The share of a study that `--shard` names.
#[derive(Clone, Copy)]
pub(crate) struct Portion(Place);

/// One go at a study, or at a portion of it.
pub(crate) struct Sitting<'a> {
    pub lab: &'a Lab<'a>,
    pub portion: Option<Portion>,
    /// Hears how many games are done.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Portion {
    pub fn typed(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(part, parts)| Some((part.parse::<u64>().ok()?, parts.parse::<u64>().ok()?)));
        let (part, parts) = numbers
            .filter(|(part, parts)| part <= parts && *parts > 0)
            .ok_or("write it like 2/8, for the second part of eight")?;
        Ok(Self(Place { part: if part == 0 { parts } else { part }, parts }))
    }

    /// How many of a study's games are played. With no portion, all are.
    pub fn share(portion: Option<Self>, games: u64) -> u64 {
        portion.map_or(games, |portion| portion.0.share_of(games))
    }
}

impl Sitting<'_> {
    pub(super) fn place(&self) -> Place {
        self.portion.map_or(Place::WHOLE, |portion| portion.0)
    }

    /// `planned` is for the whole study.
    pub(super) fn is_cut_short(&self, played: u64, planned: u64) -> bool {
        self.lab.stop.is_requested() && played < Portion::share(self.portion, planned)
    }
}

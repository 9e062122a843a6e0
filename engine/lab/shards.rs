//! A study in parts, for many machines.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::files::Problem;

/// Which of how many parts.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Place {
    /// From 1.
    pub part: u64,
    pub parts: u64,
}

impl Place {
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    /// The numbers of its share of a study's games.
    pub fn games(self, games: u64) -> Range<u64> {
        let end = |part: u64| (u128::from(games) * u128::from(part) / u128::from(self.parts.max(1))) as u64;
        end(self.part.saturating_sub(1))..end(self.part)
    }

    /// How many those are.
    pub fn share_of(self, games: u64) -> u64 {
        self.games(games).end - self.games(games).start
    }
}

/// The totals of one part, to which those of the next can be added.
pub(crate) trait Shard: Sized {
    fn place(&self) -> Place;

    /// How many games the whole study has.
    fn planned(&self) -> u64;

    /// How many this part has played.
    fn played(&self) -> u64;

    fn is_of_same_study(&self, other: &Self) -> bool;

    fn absorb(&mut self, next: Self);

    /// Each shard comes with the name of its file.
    fn merge(mut shards: Vec<(String, Self)>) -> Result<Self, Problem> {
        shards.sort_by_key(|(_, shard)| shard.place().part);
        let (first_file, first) = shards.first().ok_or_else(|| Problem::new("there is nothing to merge"))?;
        let parts = first.place().parts;
        for (at, (file, shard)) in shards.iter().enumerate() {
            let (part, games) = (shard.place().part, shard.place().share_of(shard.planned()));
            let fault = if !shard.is_of_same_study(first) || shard.place().parts != parts {
                format!(
                    "this is part of another study than {first_file}: the game, flags, seed and number of parts must be the same"
                )
            } else if at > 0 && shards[at - 1].1.place().part == part {
                format!("part {part} is given twice")
            } else if shard.played() != games {
                format!("part {part} stopped after {} of its {games} games", shard.played())
            } else {
                continue;
            };
            return Err(Problem::new(fault).in_file(file));
        }
        if let Some(missing) = (1..=parts).find(|part| shards.iter().all(|(_, shard)| shard.place().part != *part)) {
            return Err(Problem::new(format!("part {missing} of {parts} is missing"))
                .hint(format!("run it with --shard {missing}/{parts}")));
        }
        let mut shards = shards.into_iter().map(|(_, shard)| shard);
        let mut whole = shards.next().expect("there is a first");
        shards.for_each(|next| whole.absorb(next));
        Ok(whole)
    }
}

//! The inputs of a game, and the one source that all chance goes through.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};

use super::{ChanceRequest, Interrupt, Random, World};
use crate::definition::{Definition, Seat, Zone};

/// One thing that came into a game from outside its rules. A game is its files, its seed and these.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected an answer, a chance outcome or a timer")]
#[non_exhaustive]
pub enum Input {
    /// A seat's answer.
    Answer {
        /// Who answered, from 0.
        seat: usize,
        /// The name of the choice.
        answer: SmolStr,
    },
    /// A die, a draw or a random pick.
    Chance {
        /// What was left to chance, such as `d6` or `seat0.deck`.
        chance: SmolStr,
        /// What came up.
        outcome: SmolStr,
    },
    /// A timer ran out.
    Timer {
        /// Its name.
        timer: SmolStr,
    },
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer { seat, answer } => write!(f, "seat{seat} answers `{answer}`"),
            Self::Chance { chance, outcome } => write!(f, "{chance} gives `{outcome}`"),
            Self::Timer { timer } => write!(f, "the timer `{timer}` runs out"),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tape {
    pub inputs: Vec<Input>,
    /// How many have been used.
    pub cursor: usize,
    /// Where new chance outcomes come from. Without it, the game waits to be told each one.
    pub seed: Option<u64>,
}

impl Tape {
    pub fn peek(&self) -> Option<&Input> {
        self.inputs.get(self.cursor)
    }

    pub fn record(&mut self, input: Input) {
        self.inputs.insert(self.cursor, input);
        self.cursor += 1;
    }
}

/// Each zone has its own stream, so that one more die roll does not change every later draw.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stream {
    Dice,
    Picks,
    Zone(Zone),
}

impl Stream {
    pub(super) fn count(game: &Definition) -> usize {
        2 + game.zones.all.len()
    }

    fn index(self) -> usize {
        match self {
            Self::Dice => 0,
            Self::Picks => 1,
            Self::Zone(zone) => 2 + zone.index(),
        }
    }
}

impl World {
    /// The seat's next recorded answer. It stays on the tape until the caller has checked it.
    pub fn recorded_answer(&self, seat: Seat) -> Result<Option<SmolStr>, Interrupt> {
        match self.tape.peek() {
            Some(Input::Answer { seat: answering, answer }) if *answering == seat.index() => Ok(Some(answer.clone())),
            // A later actor may have answered a sealed step first.
            Some(Input::Answer { .. }) if matches!(self.access, super::Access::Sealed(_)) => Ok(None),
            Some(_) => Err(Interrupt::Misfit(format!("the rules ask seat{} a question here", seat.0))),
            None => Ok(None),
        }
    }

    /// One of `count` equally likely slots. Slots with one name are one outcome, and give the first of them.
    pub fn chance(
        &mut self,
        stream: Stream,
        label: SmolStr,
        count: usize,
        name: &dyn Fn(&World, usize) -> SmolStr,
    ) -> Result<usize, Interrupt> {
        self.write()?;
        let find = |world: &World, outcome: &str| (0..count).find(|slot| name(world, *slot) == outcome);
        let counter = self.state.stream_counts[stream.index()];
        let slot = match (self.tape.peek(), self.tape.seed) {
            (Some(Input::Chance { chance, outcome }), _) if *chance == label => {
                let slot = find(self, outcome)
                    .ok_or_else(|| Interrupt::Misfit(format!("{label} cannot give `{outcome}` here")))?;
                self.tape.cursor += 1;
                slot
            }
            (Some(_), _) => return Err(Interrupt::Misfit(format!("the rules leave {label} to chance here"))),
            (None, Some(seed)) => {
                let stream_name = match stream {
                    Stream::Dice => "dice",
                    Stream::Picks => "picks",
                    Stream::Zone(_) => &label,
                };
                let slot = Random::new(seed, stream_name, counter.into()).below(count);
                let outcome = name(self, slot);
                let slot = if stream == Stream::Dice { slot } else { find(self, &outcome).unwrap_or(slot) };
                self.tape.record(Input::Chance { chance: label, outcome });
                slot
            }
            (None, None) => {
                let mut outcomes = indexmap::IndexMap::<String, usize>::new();
                (0..count).for_each(|slot| *outcomes.entry(name(self, slot).into()).or_default() += 1);
                self.chance_request = Some(ChanceRequest {
                    label: label.into(),
                    is_die: stream == Stream::Dice,
                    outcomes: outcomes.into_iter().collect(),
                });
                return Err(Interrupt::Waiting);
            }
        };
        self.state.stream_counts[stream.index()] += 1;
        self.state.news += 1;
        Ok(slot)
    }

    pub fn throw_die(&mut self, lowest: i64, highest: i64) -> Result<i64, Interrupt> {
        let label = if lowest == 1 { format_smolstr!("d{highest}") } else { "dF".into() };
        let slot = self.chance(Stream::Dice, label, (highest - lowest + 1) as usize, &|_, slot| {
            format_smolstr!("{}", lowest + slot as i64)
        })?;
        if self.log.is_some() {
            self.thrown.push(lowest + slot as i64);
        }
        Ok(lowest + slot as i64)
    }
}

//! The inputs of a game, and the one source that all chance goes through.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};

use super::names::number_name;
use super::{Audience, ChanceRequest, Guesses, Interrupt, Random, State, World, Writer};
use crate::definition::Definition;
use crate::dice::Faces;
use crate::value::{Seat, Value, Zone};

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

impl Input {
    /// The seat, if it is an answer.
    pub(crate) fn answerer(&self) -> Option<usize> {
        if let Self::Answer { seat, .. } = self { Some(*seat) } else { None }
    }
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
    /// How many inputs the game had before these.
    pub earlier: usize,
    /// Where new chance outcomes come from. Without it, the game waits to be told each one.
    pub seed: Option<u64>,
    /// Takes the place of the seed while a game is retold.
    pub guesses: Option<Box<Guesses>>,
}

impl Tape {
    pub fn peek(&self) -> Option<&Input> {
        self.inputs.get(self.cursor)
    }

    #[inline(always)]
    pub fn record(&mut self, input: Input) {
        if self.cursor == self.inputs.len() {
            self.inputs.push(input)
        } else {
            self.inputs.insert(self.cursor, input)
        }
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

/// Equally likely slots, of which chance is to pick one. Slots with one name are one outcome, and give the first of them.
pub(crate) trait Lots {
    fn count(&self) -> usize;

    /// The card, face or other thing in a slot.
    fn thing(&self, state: &State, slot: usize) -> Value;

    fn name(&self, game: &Definition, state: &State, slot: usize) -> SmolStr;

    /// The first slot with this name.
    fn find(&self, game: &Definition, state: &State, name: &str) -> Option<usize> {
        (0..self.count()).find(|slot| self.name(game, state, *slot) == name)
    }

    /// The first slot that has the same name as this one.
    fn first_like(&self, game: &Definition, state: &State, slot: usize) -> usize {
        self.find(game, state, &self.name(game, state, slot)).unwrap_or(slot)
    }
}

impl Lots for Faces<'_> {
    fn count(&self) -> usize {
        self.len()
    }

    fn thing(&self, _: &State, slot: usize) -> Value {
        Value::Number(self.at(slot))
    }

    fn name(&self, _: &Definition, _: &State, slot: usize) -> SmolStr {
        number_name(self.at(slot))
    }

    fn find(&self, _: &Definition, _: &State, name: &str) -> Option<usize> {
        let face = name.parse().ok().filter(|face| number_name(*face) == name)?;
        match *self {
            Self::Run { lowest, highest } => (lowest..=highest).contains(&face).then(|| (face - lowest) as usize),
            Self::Listed(faces) => faces.iter().position(|listed| *listed == face),
        }
    }

    fn first_like(&self, _: &Definition, _: &State, slot: usize) -> usize {
        match *self {
            Self::Run { .. } => slot,
            Self::Listed(faces) => faces.iter().position(|face| *face == faces[slot]).unwrap_or(slot),
        }
    }
}

impl World {
    /// The seat's next recorded answer. It stays on the tape until the caller has checked it.
    #[inline]
    pub fn recorded_answer(&self, seat: Seat) -> Result<Option<&SmolStr>, Interrupt> {
        match self.tape.peek() {
            Some(Input::Answer { seat: answering, answer }) if *answering == seat.index() => Ok(Some(answer)),
            // A later actor may have answered a sealed step first.
            Some(Input::Answer { .. }) if matches!(self.access, super::Access::Sealed(_)) => Ok(None),
            Some(_) => Err(Interrupt::Misfit(format!("the rules ask seat{} a question here", seat.0))),
            None => Ok(None),
        }
    }

    /// Moves past the recorded answer, which has been checked.
    #[inline]
    pub fn take_answer(&mut self) {
        if self.log_from == Some(self.tape.cursor) {
            self.log = Some(Vec::new());
        }
        self.tape.cursor += 1;
    }
}

#[cold]
fn request(game: &Definition, state: &State, stream: Stream, label: &str, lots: &dyn Lots) -> ChanceRequest {
    let mut outcomes = indexmap::IndexMap::<String, usize>::new();
    (0..lots.count()).for_each(|slot| *outcomes.entry(lots.name(game, state, slot).into()).or_default() += 1);
    ChanceRequest { label: label.into(), is_die: stream == Stream::Dice, outcomes: outcomes.into_iter().collect() }
}

impl Writer<'_> {
    /// The one source of chance.
    pub fn chance(&mut self, stream: Stream, label: SmolStr, lots: &impl Lots) -> Result<usize, Interrupt> {
        let World { game, state, tape, chance_request, log, .. } = &mut *self.world;
        let slot = match (tape.peek(), tape.seed) {
            (Some(Input::Chance { chance, outcome }), _) if *chance == label => {
                let misfit = || Interrupt::Misfit(format!("{label} cannot give `{outcome}` here"));
                let slot = lots.find(game, state, outcome).ok_or_else(misfit)?;
                tape.cursor += 1;
                slot
            }
            (Some(_), _) => return Err(Interrupt::Misfit(format!("the rules leave {label} to chance here"))),
            (None, Some(seed)) => {
                let counter = state.stream_counts[stream.index()].into();
                let mut luck = match stream {
                    Stream::Dice => Random::new(seed, "dice", counter),
                    Stream::Picks => Random::new(seed, "picks", counter),
                    Stream::Zone(_) => Random::new(seed, &label, counter),
                };
                let slot = lots.first_like(game, state, luck.below(lots.count()));
                tape.record(Input::Chance { chance: label, outcome: lots.name(game, state, slot) });
                slot
            }
            (None, None) => {
                let Some(guesses) = &mut tape.guesses else {
                    *chance_request = Some(request(game, state, stream, &label, lots));
                    return Err(Interrupt::Waiting);
                };
                let logged = log.as_ref().map_or(0, Vec::len);
                let slot = guesses.guess(lots.count(), logged, |slot| lots.thing(state, slot), |_| 0);
                tape.record(Input::Chance { chance: label, outcome: lots.name(game, state, slot) });
                slot
            }
        };
        state.stream_counts[stream.index()] += 1;
        state.news += 1;
        Ok(slot)
    }

    pub fn throw_die(&mut self, seen_by: Audience, faces: Faces) -> Result<i64, Interrupt> {
        let label = match faces {
            Faces::Run { lowest: 1, highest: 6 } => SmolStr::new_static("d6"),
            Faces::Run { lowest: 1, highest } => format_smolstr!("d{highest}"),
            Faces::Run { .. } => SmolStr::new_static("dF"),
            Faces::Listed(faces) => {
                format_smolstr!("d{{{}}}", faces.iter().map(i64::to_string).collect::<Vec<_>>().join(","))
            }
        };
        let tape = &mut self.world.tape;
        if let Some(face) = tape.guesses.as_mut().and_then(|guesses| guesses.seen_face(seen_by)) {
            tape.inputs.push(Input::Chance { chance: label.clone(), outcome: number_name(face) });
        }
        let face = faces.at(self.chance(Stream::Dice, label, &faces)?);
        if self.world.log.is_some() {
            self.world.thrown.push(face);
        }
        Ok(face)
    }
}

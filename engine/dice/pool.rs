//! Like dice that are thrown together, and what their modifiers do.

use std::ops::Range;

use num_rational::Rational64;

use super::expr::{DiceError, DiceExpr, Relation};

pub(super) const MOST_DICE: i64 = 1_000;
pub(super) const MOST_SIDES: i64 = 1_000_000;

/// The equally likely faces of one die.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Faces<'a> {
    Run { lowest: i64, highest: i64 },
    Listed(&'a [i64]),
}

impl Faces<'_> {
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Run { lowest, highest } => (highest - lowest + 1) as usize,
            Self::Listed(faces) => faces.len(),
        }
    }

    #[inline]
    pub fn at(self, place: usize) -> i64 {
        match self {
            Self::Run { lowest, .. } => lowest + place as i64,
            Self::Listed(faces) => faces[place],
        }
    }

    pub(super) fn iter(self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(move |place| self.at(place))
    }

    pub(super) fn highest(self) -> i64 {
        match self {
            Self::Run { highest, .. } => highest,
            Self::Listed(faces) => faces.iter().copied().max().unwrap_or(0),
        }
    }
}

/// What follows the `d`.
#[derive(Debug, Clone)]
pub(super) enum DieKind {
    /// From 1 to its number of sides.
    Numbered,
    Fudge,
    Listed(Vec<i64>),
    /// `d66`: a d6 for each digit. It holds every result.
    Digits(Vec<i64>),
}

/// A test of one die, such as `>=8`.
#[derive(Debug, Clone, Copy)]
pub(super) struct FaceTest(pub Relation, pub i64);

impl FaceTest {
    pub fn passes(self, face: i64) -> bool {
        self.0.holds(face, self.1)
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Rerolls {
    /// A face that passes any of these never stands.
    pub always: Vec<FaceTest>,
    pub once: Vec<FaceTest>,
}

impl Rerolls {
    pub fn never_stands(&self, face: i64) -> bool {
        self.always.iter().any(|test| test.passes(face))
    }

    pub fn gives_second_try(&self, face: i64) -> bool {
        self.once.iter().any(|test| test.passes(face))
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Explosion {
    /// Without one, the highest face explodes.
    pub test: Option<FaceTest>,
    /// How many times over.
    pub depth: u32,
    /// Each new throw is a die of its own, and is not added to the one that exploded.
    pub adds_dice: bool,
}

impl Explosion {
    pub fn is_set_off(self, face: i64, faces: Faces) -> bool {
        self.test.map_or_else(|| face == faces.highest(), |test| test.passes(face))
    }
}

#[derive(Debug, Clone)]
pub(super) struct Select {
    pub keep: bool,
    pub highest: bool,
    pub count: DiceExpr,
}

impl Select {
    pub fn checked_count(&self, count: Rational64) -> Result<usize, DiceError> {
        let refusal = || DiceError::new(&self.count.span, format!("cannot keep or drop {count} dice"));
        usize::try_from(*count.numer()).ok().filter(|_| count.is_integer()).ok_or_else(refusal)
    }
}

/// Each die is rerolled, exploded and raised to its floor; then some are kept, and summed or counted.
#[derive(Debug, Clone)]
pub(super) struct Pool {
    pub count: DiceExpr,
    pub sides: DiceExpr,
    pub die: DieKind,
    pub rerolls: Rerolls,
    pub explosion: Option<Explosion>,
    pub floor: Option<i64>,
    /// Each acts on the dice that those before it have left.
    pub selects: Vec<Select>,
    pub successes: Option<FaceTest>,
}

impl Pool {
    pub fn checked_count(&self, count: Rational64) -> Result<usize, DiceError> {
        if count.is_integer() && (0..=MOST_DICE).contains(count.numer()) {
            return Ok(*count.numer() as usize);
        }
        Err(DiceError::new(
            &self.count.span,
            format!("cannot roll {count} dice: use a whole number from 0 to {MOST_DICE}"),
        ))
    }

    pub fn checked_faces(&self, sides: Rational64, span: &Range<usize>) -> Result<Faces<'_>, DiceError> {
        if !sides.is_integer() || !(1..=MOST_SIDES).contains(sides.numer()) {
            let message = format!("a die cannot have {sides} sides: use a whole number from 1 to {MOST_SIDES}");
            return Err(DiceError::new(&self.sides.span, message));
        }
        let faces = match &self.die {
            DieKind::Numbered => Faces::Run { lowest: 1, highest: *sides.numer() },
            DieKind::Fudge => Faces::Run { lowest: -1, highest: 1 },
            DieKind::Listed(faces) | DieKind::Digits(faces) => Faces::Listed(faces),
        };
        if !self.rerolls.always.is_empty() && faces.iter().all(|face| self.rerolls.never_stands(face)) {
            return Err(DiceError::new(span, "this rerolls every face, so it would never end"));
        }
        if self.explosion.is_some_and(|explosion| faces.iter().all(|face| explosion.is_set_off(face, faces))) {
            return Err(DiceError::new(span, "every face of this die explodes, so it would never end"));
        }
        Ok(faces)
    }

    /// Which of `count` dice are kept, as places in ascending order of value. `chosen` has each select's count.
    pub fn kept(&self, count: usize, chosen: &[usize]) -> Range<usize> {
        let mut kept = 0..count;
        for (select, chosen) in self.selects.iter().zip(chosen) {
            let (Range { start, end }, chosen) = (kept.clone(), kept.len().min(*chosen));
            kept = match (select.keep, select.highest) {
                (true, true) => end - chosen..end,
                (true, false) => start..start + chosen,
                (false, true) => start..end - chosen,
                (false, false) => start + chosen..end,
            };
        }
        kept
    }

    /// What a kept die adds to the total.
    pub fn worth(&self, value: i64) -> i64 {
        self.successes.map_or(value, |test| test.passes(value).into())
    }

    pub fn raised(&self, value: i64) -> i64 {
        self.floor.map_or(value, |floor| value.max(floor))
    }
}

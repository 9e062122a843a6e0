//! Rolls parsed dice, taking each face from the caller.

use std::fmt;

use num_rational::Rational64;

use super::expr::{Dice, DiceError, DiceExpr, DiceKind, NamedNumbers};
use super::pool::{DieKind, Faces, Pool};

/// Rerolls and explosions count too, so that no roll runs long.
const MOST_THROWS: usize = 100_000;

/// The result of a roll.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roll {
    /// The value of the whole expression.
    pub total: i64,
    /// Every die, in the order thrown.
    pub dice: Vec<RolledDie>,
}

/// One die of a [`Roll`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct RolledDie {
    /// Its value after rerolls, explosions and any floor.
    pub value: i64,
    /// False if keep or drop left it out.
    pub kept: bool,
}

impl fmt::Display for RolledDie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kept { write!(f, "{}", self.value) } else { write!(f, "({} dropped)", self.value) }
    }
}

impl Dice {
    /// Rolls the dice. `names` gives each named number, and `throw(lowest, highest)` gives one face. For a die whose
    /// faces are listed, it gives the place of one, from 1.
    pub fn roll<E: From<DiceError>>(
        &self,
        names: &dyn Fn(&str) -> Option<i64>,
        throw: &mut dyn FnMut(i64, i64) -> Result<i64, E>,
    ) -> Result<Roll, E> {
        let mut throw = |faces: Faces| match faces {
            Faces::Run { lowest, highest } => throw(lowest, highest),
            Faces::Listed(listed) => {
                let count = listed.len() as i64;
                Ok(listed[throw(1, count)?.clamp(1, count) as usize - 1])
            }
        };
        self.roll_counting(names, &mut throw, &mut 0)
    }

    /// The same, adding to `work` what checking its odds has taken.
    pub(crate) fn roll_counting<E: From<DiceError>>(
        &self,
        names: NamedNumbers,
        throw: &mut dyn FnMut(Faces) -> Result<i64, E>,
        work: &mut u64,
    ) -> Result<Roll, E> {
        if self.bare_division.is_some() {
            // Refused whatever the dice show, so that the fault does not wait for an odd roll.
            self.odds_counting(names, work)?;
        }
        let mut roller = Roller { names, throw, throws: 0, dice: Vec::new() };
        let total = roller.value(self.reading(names))?.to_integer();
        Ok(Roll { total, dice: roller.dice })
    }

    /// The value of notation that has no dice in it.
    pub(crate) fn calculate(&self, names: NamedNumbers) -> Result<i64, DiceError> {
        let mut no_dice = |_, _| Err(DiceError::new(&self.root.span, "dice cannot be rolled here"));
        Ok(self.roll(names, &mut no_dice)?.total)
    }
}

struct Roller<'a, E> {
    names: NamedNumbers<'a>,
    throw: &'a mut dyn FnMut(Faces) -> Result<i64, E>,
    throws: usize,
    dice: Vec<RolledDie>,
}

impl<E: From<DiceError>> Roller<'_, E> {
    fn value(&mut self, expr: &DiceExpr) -> Result<Rational64, E> {
        Ok(match &expr.kind {
            DiceKind::Number(number) => *number,
            DiceKind::Name(name) => expr.look_up(name, self.names)?,
            DiceKind::Unary(unary, operand) => unary.apply(self.value(operand)?),
            DiceKind::Binary(binary, left, right) => binary.apply(self.value(left)?, self.value(right)?, &expr.span)?,
            DiceKind::Pool(pool) => self.pool(pool, expr)?.into(),
        })
    }

    fn pool(&mut self, pool: &Pool, expr: &DiceExpr) -> Result<i64, E> {
        let count = pool.checked_count(self.value(&pool.count)?)?;
        let faces = pool.checked_faces(self.value(&pool.sides)?, &expr.span)?;
        let mut chosen = Vec::new();
        for select in &pool.selects {
            chosen.push(select.checked_count(self.value(&select.count)?)?);
        }
        let first = self.dice.len();
        for _ in 0..count {
            self.add_die(pool, faces, expr)?;
        }
        let dice = &mut self.dice[first..];
        if !chosen.is_empty() {
            let kept = pool.kept(dice.len(), &chosen);
            let mut ascending: Vec<_> = dice.iter_mut().collect();
            ascending.sort_by_key(|die| die.value);
            ascending.into_iter().enumerate().for_each(|(place, die)| die.kept = kept.contains(&place));
        }
        Ok(dice.iter().filter(|die| die.kept).map(|die| pool.worth(die.value)).sum())
    }

    /// Adds a die, and any that it explodes into.
    fn add_die(&mut self, pool: &Pool, faces: Faces, expr: &DiceExpr) -> Result<(), E> {
        let mut face = self.standing_face(pool, faces, expr)?;
        let mut value = face;
        if let Some(explosion) = pool.explosion {
            for _ in 0..explosion.depth {
                if !explosion.is_set_off(face, faces) {
                    break;
                }
                if explosion.adds_dice {
                    self.dice.push(RolledDie { value: pool.raised(std::mem::take(&mut value)), kept: true });
                }
                face = self.standing_face(pool, faces, expr)?;
                value += face;
            }
        }
        self.dice.push(RolledDie { value: pool.raised(value), kept: true });
        Ok(())
    }

    fn standing_face(&mut self, pool: &Pool, faces: Faces, expr: &DiceExpr) -> Result<i64, E> {
        let mut has_second_try = true;
        loop {
            let face = self.face(pool, faces, expr)?;
            if pool.rerolls.never_stands(face) {
                continue;
            }
            if !(has_second_try && pool.rerolls.gives_second_try(face)) {
                return Ok(face);
            }
            has_second_try = false;
        }
    }

    fn face(&mut self, pool: &Pool, faces: Faces, expr: &DiceExpr) -> Result<i64, E> {
        self.throws += 1;
        if self.throws > MOST_THROWS {
            return Err(DiceError::new(&expr.span, format!("this needs more than {MOST_THROWS} throws")).into());
        }
        let DieKind::Digits(results) = &pool.die else { return (self.throw)(faces) };
        let mut face = 0;
        for _ in 0..results.len().ilog(6) {
            face = face * 10 + (self.throw)(Faces::Run { lowest: 1, highest: 6 })?;
        }
        Ok(face)
    }
}

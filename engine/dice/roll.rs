//! Rolls parsed dice, taking each face from the caller.

use std::fmt;

use num_rational::Rational64;

use super::expr::{Dice, DiceError, Expr, Kind, Names, Pool};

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
    /// Rolls the dice. `names` gives each named number, and `throw(lowest, highest)` gives one face.
    pub fn roll<E: From<DiceError>>(
        &self,
        names: &dyn Fn(&str) -> Option<i64>,
        throw: &mut dyn FnMut(i64, i64) -> Result<i64, E>,
    ) -> Result<Roll, E> {
        self.roll_counting(names, throw, &mut 0)
    }

    /// The same, adding to `work` what checking its odds has taken.
    pub(crate) fn roll_counting<E: From<DiceError>>(
        &self,
        names: Names,
        throw: &mut dyn FnMut(i64, i64) -> Result<i64, E>,
        work: &mut u64,
    ) -> Result<Roll, E> {
        if self.bare_division.is_some() {
            // Refused whatever the dice show, so that the fault does not wait for an odd roll.
            self.odds_counting(names, work)?;
        }
        let mut roller = Roller { names, throw, throws: 0, dice: Vec::new() };
        let total = roller.value(&self.root)?.to_integer();
        Ok(Roll { total, dice: roller.dice })
    }

    /// The value of notation that has no dice in it.
    pub(crate) fn calculate(&self, names: Names) -> Result<i64, DiceError> {
        let mut no_dice = |_, _| Err(DiceError::new(&self.root.span, "dice cannot be rolled here"));
        Ok(self.roll(names, &mut no_dice)?.total)
    }
}

struct Roller<'a, E> {
    names: Names<'a>,
    throw: &'a mut dyn FnMut(i64, i64) -> Result<i64, E>,
    throws: usize,
    dice: Vec<RolledDie>,
}

impl<E: From<DiceError>> Roller<'_, E> {
    fn value(&mut self, expr: &Expr) -> Result<Rational64, E> {
        Ok(match &expr.kind {
            Kind::Number(number) => (*number).into(),
            Kind::Name(name) => expr.look_up(name, self.names)?,
            Kind::Unary(unary, operand) => unary.apply(self.value(operand)?),
            Kind::Binary(binary, left, right) => binary.apply(self.value(left)?, self.value(right)?, &expr.span)?,
            Kind::Pool(pool) => self.pool(pool, expr)?.into(),
        })
    }

    fn pool(&mut self, pool: &Pool, expr: &Expr) -> Result<i64, E> {
        let count = pool.checked_count(self.value(&pool.count)?)?;
        let sides = pool.checked_sides(self.value(&pool.sides)?, &expr.span)?;
        let first = self.dice.len();
        for _ in 0..count {
            let value = self.die(pool, pool.faces(sides).end - 1, expr)?;
            self.dice.push(RolledDie { value, kept: true });
        }
        let dice = &mut self.dice[first..];
        if pool.select.is_some() {
            let mut ascending: Vec<_> = dice.iter_mut().collect();
            ascending.sort_by_key(|die| die.value);
            let kept = pool.kept(count);
            ascending.into_iter().enumerate().for_each(|(place, die)| die.kept = kept.contains(&place));
        }
        Ok(dice.iter().filter(|die| die.kept).map(|die| pool.worth(die.value)).sum())
    }

    fn die(&mut self, pool: &Pool, highest: i64, expr: &Expr) -> Result<i64, E> {
        let mut total = 0;
        for _ in 0..=pool.explosions {
            let mut face = self.face(pool.lowest, highest, expr)?;
            while let Some(reroll) = pool.reroll.filter(|reroll| reroll.test.passes(face)) {
                face = self.face(pool.lowest, highest, expr)?;
                if reroll.once {
                    break;
                }
            }
            total += face;
            if face != highest {
                break;
            }
        }
        Ok(pool.raised(total))
    }

    fn face(&mut self, lowest: i64, highest: i64, expr: &Expr) -> Result<i64, E> {
        self.throws += 1;
        if self.throws > MOST_THROWS {
            return Err(DiceError::new(&expr.span, format!("this needs more than {MOST_THROWS} throws")).into());
        }
        (self.throw)(lowest, highest)
    }
}

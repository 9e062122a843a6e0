//! Exact odds of a pool of like dice, without listing every throw.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::distribution::Distribution;
use super::expr::{DiceError, Pool};
use super::odds::{Budget, MAP_STEP};

type Totals = Distribution<i64>;

pub(super) fn pool_odds(
    pool: &Pool,
    count: usize,
    sides: i64,
    budget: &mut Budget,
    span: &Range<usize>,
) -> Result<Totals, DiceError> {
    let mut spend = |work: usize| budget.spend(work as u64, span);
    spend(sides as usize * (1 + pool.explosions as usize).pow(2) * 4 * MAP_STEP as usize)?;
    let die = exploded(pool, sides).map(|value| pool.raised(value));
    let totals = match pool.select {
        Some(_) => selected(pool, &die, count, &mut spend)?,
        None => summed(&die.map(|value| pool.worth(value)), count, &mut spend)?,
    };
    // Reducing each fraction costs more as its digits grow.
    spend(totals.weights.len() * (totals.total.bits() as usize / 8 + MAP_STEP as usize))?;
    Ok(totals)
}

fn rerolled(pool: &Pool, sides: i64) -> Totals {
    let again = |face| pool.reroll.is_some_and(|reroll| reroll.test.passes(face));
    let rerolls = pool.faces(sides).filter(|face| again(*face)).count() as u64;
    let once = pool.reroll.is_some_and(|reroll| reroll.once);
    let size = sides as u64;
    let mut die = Totals::empty(if once { size * size } else { size - rerolls }.into());
    for face in pool.faces(sides) {
        let stands = u64::from(!again(face));
        die.add(face, if once { stands * size + rerolls } else { stands }.into());
    }
    die
}

fn exploded(pool: &Pool, sides: i64) -> Totals {
    let throw = rerolled(pool, sides);
    let highest = pool.faces(sides).end - 1;
    (0..pool.explosions).fold(throw.clone(), |rest, _| {
        let mut die = Totals::empty(&throw.total * &rest.total);
        for (face, weight) in &throw.weights {
            if *face == highest {
                rest.weights.iter().for_each(|(more, more_weight)| die.add(face + more, weight * more_weight));
            } else {
                die.add(*face, weight * &rest.total);
            }
        }
        die
    })
}

fn summed(
    die: &Totals,
    count: usize,
    spend: &mut impl FnMut(usize) -> Result<(), DiceError>,
) -> Result<Totals, DiceError> {
    let lowest = die.weights.keys().next().copied().unwrap_or(0);
    let spread = die.weights.keys().next_back().map_or(0, |highest| (highest - lowest) as usize);
    let is_fair = die.weights.len() == spread + 1 && die.weights.values().all(One::is_one);
    let words = 1 + die.total.bits() as usize * count / 4096;
    spend(count * (count * spread / 2 + 1) * if is_fair { 2 } else { die.weights.len() } * words)?;
    let mut sums = vec![BigUint::one()];
    for _ in 0..count {
        let mut next = vec![BigUint::zero(); sums.len() + spread];
        if is_fair {
            // Each new weight is the sum of a window of the old ones.
            let mut window = BigUint::zero();
            for (at, slot) in next.iter_mut().enumerate() {
                if let Some(entering) = sums.get(at) {
                    window += entering;
                }
                if at > spread {
                    window -= &sums[at - spread - 1];
                }
                slot.clone_from(&window);
            }
        } else {
            for (value, weight) in &die.weights {
                let shifted = &mut next[(value - lowest) as usize..];
                shifted.iter_mut().zip(&sums).for_each(|(slot, sum)| *slot += sum * weight);
            }
        }
        sums = next;
    }
    let mut totals = Totals::empty(die.total.pow(count as u32));
    (lowest * count as i64..).zip(sums).for_each(|(total, weight)| totals.add(total, weight));
    Ok(totals)
}

/// Deals out the values from the lowest, tracking how many dice have a value so far and what the kept ones are worth.
fn selected(
    pool: &Pool,
    die: &Totals,
    count: usize,
    spend: &mut impl FnMut(usize) -> Result<(), DiceError>,
) -> Result<Totals, DiceError> {
    let kept = pool.kept(count);
    let mut by_placed = vec![Totals::empty(die.total.pow(count as u32)); count + 1];
    by_placed[0].add(0, BigUint::one());
    for (value, weight) in &die.weights {
        for placed in (0..count).rev() {
            let (before, after) = by_placed.split_at_mut(placed + 1);
            let (sums, left) = (&before[placed].weights, count - placed);
            spend((sums.len() + 1) * left * MAP_STEP as usize)?;
            let mut ways = BigUint::one();
            for showing in 1..=left {
                ways = ways * (left - showing + 1) / showing * weight;
                let counted = (placed + showing).min(kept.end).saturating_sub(placed.max(kept.start));
                let gain = counted as i64 * pool.worth(*value);
                sums.iter().for_each(|(sum, sum_weight)| after[showing - 1].add(sum + gain, sum_weight * &ways));
            }
        }
    }
    Ok(by_placed.swap_remove(count))
}

//! Exact odds of a pool of like dice, without listing every throw.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::distribution::Distribution;
use super::expr::DiceError;
use super::odds::{Budget, MAP_STEP};
use super::pool::{Explosion, Faces, Pool};

type TotalOdds = Distribution<i64>;

/// Takes work from the budget, or refuses it.
type Spend<'a> = &'a mut dyn FnMut(usize) -> Result<(), DiceError>;

/// `chosen` has the count of each of the pool's selects.
pub(super) fn pool_odds(
    pool: &Pool,
    count: usize,
    faces: Faces,
    chosen: &[usize],
    budget: &mut Budget,
    span: &Range<usize>,
) -> Result<TotalOdds, DiceError> {
    let spend: Spend = &mut |work| budget.spend(work as u64, span);
    spend(faces.len() * 4 * MAP_STEP as usize)?;
    let (throw, worth) = (rerolled(pool, faces), |value| pool.worth(pool.raised(value)));
    let totals = match pool.explosion {
        Some(explosion) if explosion.adds_dice && pool.selects.is_empty() => {
            summed(&exploded(&throw, explosion, faces, &worth, spend)?, count, spend)?
        }
        Some(explosion) if explosion.adds_dice => {
            let (bursting, calm) = split(&throw, explosion, faces);
            let mut totals = TotalOdds::empty(throw.total.pow(count as u32 * (explosion.depth + 1)));
            for (counts, ways) in pool_sizes(count, explosion.depth, &throw.total, spend)? {
                let kept = pool.kept(counts[0] + counts[1], chosen);
                let part = selected([&bursting, &calm], counts, kept, &worth, spend)?;
                part.weights.into_iter().for_each(|(total, weight)| totals.add(total, weight * &ways));
            }
            totals
        }
        explosion => {
            let die = match explosion {
                Some(explosion) => exploded(&throw, explosion, faces, &|face| face, spend)?,
                None => throw,
            };
            if pool.selects.is_empty() {
                summed(&die.map(worth), count, spend)?
            } else {
                selected(
                    [&die, &TotalOdds::empty(BigUint::one())],
                    [count, 0],
                    pool.kept(count, chosen),
                    &worth,
                    spend,
                )?
            }
        }
    };
    // Reducing each fraction costs more as its digits grow.
    spend(totals.weights.len() * (totals.total.bits() as usize / 8 + MAP_STEP as usize))?;
    Ok(totals)
}

fn rerolled(pool: &Pool, faces: Faces) -> TotalOdds {
    let standing = || faces.iter().filter(|face| !pool.rerolls.never_stands(*face));
    let size = standing().count() as u64;
    let second_tries = standing().filter(|face| pool.rerolls.gives_second_try(*face)).count() as u64;
    let scale = if second_tries > 0 { size } else { 1 };
    let mut die = TotalOdds::empty((size * scale).into());
    for face in standing() {
        die.add(face, (u64::from(!pool.rerolls.gives_second_try(face)) * scale + second_tries).into());
    }
    die
}

/// The sum of what each throw of one exploding die is worth.
fn exploded(
    throw: &TotalOdds,
    explosion: Explosion,
    faces: Faces,
    worth: &dyn Fn(i64) -> i64,
    spend: Spend,
) -> Result<TotalOdds, DiceError> {
    let (bursting, calm) = split(throw, explosion, faces);
    let mut rest = throw.clone().map(worth);
    for _ in 0..explosion.depth {
        spend((bursting.weights.len() * rest.weights.len() + calm.weights.len()) * 4 * MAP_STEP as usize)?;
        let mut die = TotalOdds::empty(&throw.total * &rest.total);
        for (face, weight) in &bursting.weights {
            rest.weights.iter().for_each(|(more, more_weight)| die.add(worth(*face) + more, weight * more_weight));
        }
        calm.weights.iter().for_each(|(face, weight)| die.add(worth(*face), weight * &rest.total));
        rest = die;
    }
    Ok(rest)
}

/// The faces that explode, and those that do not.
fn split(throw: &TotalOdds, explosion: Explosion, faces: Faces) -> (TotalOdds, TotalOdds) {
    let (bursting, calm) = throw.weights.clone().into_iter().partition(|(face, _)| explosion.is_set_off(*face, faces));
    (
        TotalOdds { weights: bursting, total: throw.total.clone() },
        TotalOdds { weights: calm, total: throw.total.clone() },
    )
}

/// In how many ways a pool that adds dice ends with so many that show an exploding face, and so many that do not.
/// Each throw that is not made counts as all its `faces`, so that every way has the same total weight.
fn pool_sizes(
    count: usize,
    depth: u32,
    faces: &BigUint,
    spend: Spend,
) -> Result<BTreeMap<[usize; 2], BigUint>, DiceError> {
    let ended_calmly = (0..=depth).map(|bursts| ([bursts as usize, 1], faces.pow(depth - bursts)));
    let one_die: Vec<_> = ended_calmly.chain([([depth as usize + 1, 0], BigUint::one())]).collect();
    let mut sizes = BTreeMap::from([([0, 0], BigUint::one())]);
    for _ in 0..count {
        spend(sizes.len() * one_die.len() * MAP_STEP as usize)?;
        let mut larger = BTreeMap::<_, BigUint>::new();
        for ([bursting, calm], ways) in &sizes {
            for (added, own_ways) in &one_die {
                *larger.entry([bursting + added[0], calm + added[1]]).or_default() += ways * own_ways;
            }
        }
        sizes = larger;
    }
    Ok(sizes)
}

fn summed(die: &TotalOdds, count: usize, spend: Spend) -> Result<TotalOdds, DiceError> {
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
    let mut totals = TotalOdds::empty(die.total.pow(count as u32));
    (lowest * count as i64..).zip(sums).for_each(|(total, weight)| totals.add(total, weight));
    Ok(totals)
}

/// The worth of the kept dice, among so many of each of two sorts that share no value. It deals out the values from the
/// lowest, tracking how many dice of each sort have a value so far and what the kept ones are worth.
fn selected(
    sorts: [&TotalOdds; 2],
    counts: [usize; 2],
    kept: Range<usize>,
    worth: &dyn Fn(i64) -> i64,
    spend: Spend,
) -> Result<TotalOdds, DiceError> {
    let nothing = TotalOdds::empty(sorts[0].total.pow(counts[0] as u32) * sorts[1].total.pow(counts[1] as u32));
    let mut by_placed = BTreeMap::from([([0, 0], TotalOdds::certain(0))]);
    let values: BTreeMap<i64, usize> =
        (0..2).flat_map(|sort| sorts[sort].weights.keys().map(move |value| (*value, sort))).collect();
    for (value, sort) in values {
        // The highest value of a sort takes all the dice that are left.
        let is_last = sorts[sort].weights.keys().next_back() == Some(&value);
        let mut next = BTreeMap::new();
        for (placed, sums) in &by_placed {
            let (below, left) = (placed[0] + placed[1], counts[sort] - placed[sort]);
            spend((if is_last { 1 } else { sums.weights.len() + 1 } * left + sums.weights.len()) * MAP_STEP as usize)?;
            let mut ways = BigUint::one();
            for showing in 0..=left {
                if showing == left || !is_last {
                    let counted = (below + showing).min(kept.end).saturating_sub(below.max(kept.start));
                    let (gain, mut placed) = (counted as i64 * worth(value), *placed);
                    placed[sort] += showing;
                    let totals: &mut TotalOdds = next.entry(placed).or_insert_with(|| TotalOdds::empty(BigUint::one()));
                    sums.weights.iter().for_each(|(sum, weight)| totals.add(sum + gain, weight * &ways));
                }
                ways = ways * (left - showing) / (showing + 1) * &sorts[sort].weights[&value];
            }
        }
        by_placed = next;
    }
    Ok(TotalOdds { weights: by_placed.remove(&counts).map(|sums| sums.weights).unwrap_or_default(), ..nothing })
}

//! Exact distributions: whole-number weights over a common total.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

#[derive(Debug, Clone)]
pub(super) struct Distribution<T> {
    pub weights: BTreeMap<T, BigUint>,
    pub total: BigUint,
}

impl<T: Ord + Copy> Distribution<T> {
    pub fn empty(total: BigUint) -> Self {
        Self { weights: BTreeMap::new(), total }
    }

    pub fn certain(value: T) -> Self {
        Self { weights: [(value, BigUint::one())].into(), total: BigUint::one() }
    }

    pub fn add(&mut self, value: T, weight: BigUint) {
        if !weight.is_zero() {
            *self.weights.entry(value).or_default() += weight;
        }
    }

    pub fn map<U: Ord + Copy>(self, change: impl Fn(T) -> U) -> Distribution<U> {
        let mut mapped = Distribution::empty(self.total);
        self.weights.into_iter().for_each(|(value, weight)| mapped.add(change(value), weight));
        mapped
    }

    /// One of several distributions, picked by weight.
    pub fn mix(parts: Vec<(BigUint, Self)>) -> Self {
        let common = parts.iter().fold(BigUint::one(), |common, (_, part)| common.lcm(&part.total));
        let mut mixed = Self::empty(parts.iter().map(|(share, _)| share).sum::<BigUint>() * &common);
        for (share, part) in parts {
            let scale = share * (&common / &part.total);
            part.weights.into_iter().for_each(|(value, weight)| mixed.add(value, weight * &scale));
        }
        mixed
    }
}

/// The exact odds of every total of a roll.
#[derive(Debug, Clone)]
pub struct Odds(pub(super) Distribution<i64>);

impl Odds {
    /// Each possible total, lowest first, with its probability in lowest terms.
    pub fn outcomes(&self) -> impl Iterator<Item = (i64, BigRational)> {
        self.0
            .weights
            .iter()
            .map(|(total, weight)| (*total, BigRational::new(weight.clone().into(), self.0.total.clone().into())))
    }

    /// The probability that the total passes `test`.
    pub fn chance(&self, test: impl Fn(i64) -> bool) -> BigRational {
        let passing: BigUint = self.0.weights.iter().filter(|(total, _)| test(**total)).map(|(_, weight)| weight).sum();
        BigRational::new(passing.into(), self.0.total.clone().into())
    }

    /// The average total.
    pub fn mean(&self) -> BigRational {
        let sum = self.0.weights.iter().map(|(total, weight)| num_bigint::BigInt::from(weight.clone()) * total).sum();
        BigRational::new(sum, self.0.total.clone().into())
    }
}

/// Writes a ratio as `p/q`, even when it is whole.
pub fn fraction(ratio: &BigRational) -> String {
    format!("{}/{}", ratio.numer(), ratio.denom())
}

/// Writes a probability as a whole percentage, never rounding a real risk to 0% or 100%.
pub fn percent(chance: &BigRational) -> String {
    match (chance.to_f64().unwrap_or(0.0) * 100.0).round() as i64 {
        0 if !chance.is_zero() => "<1%".into(),
        100 if !chance.is_one() => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

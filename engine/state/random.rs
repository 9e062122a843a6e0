//! The one pinned generator. Saves and digests depend on every bit of it.

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128_with_seed};

#[derive(Debug, Clone)]
pub(crate) struct Random(Pcg64Mcg);

impl Random {
    /// The generator for one place in one named stream.
    #[inline]
    pub fn new(seed: u64, stream: &str, counter: u64) -> Self {
        Self::within(Self::stream(seed, stream), counter)
    }

    /// The part of [`new`](Self::new) that is the same for every place in a stream.
    #[inline]
    pub fn stream(seed: u64, name: &str) -> u64 {
        xxh3_64_with_seed(name.as_bytes(), seed)
    }

    #[inline]
    pub fn within(stream: u64, counter: u64) -> Self {
        Self(Pcg64Mcg::new(xxh3_128_with_seed(&counter.to_le_bytes(), stream)))
    }

    /// A number from 0 to `count - 1`. Not `rand`'s own ranges, which may change between its versions.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// `None` if there are no items.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// From 0 up to 1.
    pub fn fraction(&mut self) -> f32 {
        const STEPS: usize = 1 << f32::MANTISSA_DIGITS;
        self.below(STEPS) as f32 / STEPS as f32
    }

    /// A place among chances that add up to 1.
    pub fn weighted(&mut self, chances: &[f32]) -> usize {
        let mut left = self.fraction();
        let is_reached = |chance: &f32| {
            left -= chance;
            left < 0.0
        };
        chances.iter().position(is_reached).unwrap_or(chances.len() - 1)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|place| items.swap(place, self.below(place + 1)));
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// A seed for another game, small enough to survive JSON readers that use floats.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64() >> 11
    }
}

//! Finds the choices that repeat an earlier one, in time that grows no faster than their number.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// More than this are kept in a table.
const MOST_SCANNED: usize = 128;

type ByMark = FxHashMap<u64, SmallVec<[usize; 2]>>;

/// Things go by a mark, which is the same for twins and seldom for others.
pub(super) struct Twins {
    /// A bit for each mark seen, so that most new things are known to be new at once.
    seen: [u64; 16],
    by_mark: Option<ByMark>,
}

impl Twins {
    #[inline]
    pub fn among(most: usize) -> Self {
        Self { seen: [0; 16], by_mark: (most > MOST_SCANNED).then(FxHashMap::default) }
    }

    /// With many, it pays to make marks that tell more things apart.
    pub fn are_many(&self) -> bool {
        self.by_mark.is_some()
    }

    /// The place of a thing's twin. If it has none, it is counted in at `place`, which comes after all the others.
    #[inline(always)]
    pub fn find_or_add(&mut self, mark: u64, place: usize, is_twin: impl Fn(usize) -> bool) -> Option<usize> {
        if let Some(by_mark) = &mut self.by_mark {
            return find_or_add_among_many(by_mark, mark, place, &is_twin);
        }
        let bit = (mark.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize;
        let (word, mask) = (&mut self.seen[bit / 64], 1 << (bit % 64));
        let may_have_twin = *word & mask != 0;
        *word |= mask;
        if may_have_twin { (0..place).find(|other| is_twin(*other)) } else { None }
    }
}

#[inline(never)]
fn find_or_add_among_many(
    by_mark: &mut ByMark,
    mark: u64,
    place: usize,
    is_twin: &dyn Fn(usize) -> bool,
) -> Option<usize> {
    let places = by_mark.entry(mark).or_default();
    let twin = places.iter().copied().find(|other| is_twin(*other));
    places.extend(twin.is_none().then_some(place));
    twin
}

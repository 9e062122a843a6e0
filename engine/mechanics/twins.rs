//! Finds the choices that repeat an earlier one, in time that grows no faster than their number.

/// More than this are kept in a table.
const MOST_SCANNED: usize = 64;
/// Spreads marks over all 64 bits.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Things go by a mark, which is the same for twins and seldom for others.
pub(super) struct Twins {
    /// A bit for each mark seen, so that most new things are known to be new at once.
    seen: [u64; 16],
    /// For many things, each one's place plus one, in the first free slot from its mark. It is never more than half
    /// full.
    table: Vec<u32>,
}

impl Twins {
    /// There may be one more than `most`, for passing.
    #[inline]
    pub fn among(most: usize) -> Self {
        Self {
            seen: [0; 16],
            table: if most > MOST_SCANNED { vec![0; (2 * most + 2).next_power_of_two()] } else { Vec::new() },
        }
    }

    /// With many, it pays to make marks that tell more things apart.
    #[inline]
    pub fn are_many(&self) -> bool {
        !self.table.is_empty()
    }

    /// The place of a thing's twin. If it has none, it is counted in at `place`, which comes after all the others.
    #[inline(always)]
    pub fn find_or_add(&mut self, mark: u64, place: usize, is_twin: impl Fn(usize) -> bool) -> Option<usize> {
        let mark = (mark.wrapping_mul(SPREAD) >> 32) as usize;
        if self.are_many() {
            return self.find_or_add_in_table(mark, place, &is_twin);
        }
        let (word, mask) = (&mut self.seen[mark >> 28], 1 << (mark >> 22 & 63));
        let may_have_twin = *word & mask != 0;
        *word |= mask;
        if may_have_twin { (0..place).find(|other| is_twin(*other)) } else { None }
    }

    #[inline(never)]
    fn find_or_add_in_table(&mut self, mark: usize, place: usize, is_twin: &dyn Fn(usize) -> bool) -> Option<usize> {
        let mut slot = (mark * self.table.len()) >> 32;
        while let Some(other) = self.table[slot].checked_sub(1) {
            if is_twin(other as usize) {
                return Some(other as usize);
            }
            slot = (slot + 1) & (self.table.len() - 1);
        }
        self.table[slot] = place as u32 + 1;
        None
    }
}

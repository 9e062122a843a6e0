//! Room on the native stack. It grows by segments as scripts call deeper, so any thread can run any script.

/// What is kept free at every call: enough for the deepest expression, and for dropping or printing the deepest value.
const SPARE: usize = 1 << 20;
const SEGMENT: usize = 8 << 20;
/// A backstop. The count of calls stops all but contrived scripts well before this.
const MOST_SEGMENTS: usize = 16;
/// A thread with this much never grows its stack for an ordinary game.
pub(crate) const THREAD_STACK: usize = 8 << 20;

/// For work that recurses over a script's tree or Rhai's own values, whose frames are large.
pub(crate) fn with_room_for_trees<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(6 << 20, 2 * SEGMENT, work)
}

/// For running scripts.
pub(super) fn with_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(SPARE + SPARE / 4, SEGMENT, work)
}

#[derive(Clone, Copy)]
pub(super) struct StackRoom {
    /// A call from below this address needs a new segment.
    floor: usize,
    segments: usize,
}

#[inline(always)]
fn here() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr() as usize
}

impl StackRoom {
    /// Of the segment that is in use.
    pub fn measure(segments: usize) -> Self {
        Self { floor: here().saturating_sub(stacker::remaining_stack().unwrap_or(0)) + SPARE, segments }
    }

    #[inline(always)]
    pub fn is_short(self) -> bool {
        here() < self.floor
    }

    /// Runs work on a new segment, unless there are too many.
    pub fn grow<T>(self, work: impl FnOnce(Self) -> T) -> Option<T> {
        (self.segments < MOST_SEGMENTS).then(|| stacker::grow(SEGMENT, || work(Self::measure(self.segments + 1))))
    }
}

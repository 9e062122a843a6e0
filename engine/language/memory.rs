//! Counts the memory that each thread holds, so that a script which hoards it can be stopped.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
}

/// Bytes that this thread has taken and not given back. Without [`Metered`], only the log counts.
#[inline]
pub(crate) fn memory_held() -> isize {
    HELD.get()
}

/// Counts so many bytes for some work, whatever it takes.
pub(crate) fn count_memory_as(bytes: usize, work: impl FnOnce()) {
    let before = HELD.get();
    work();
    HELD.set(before.wrapping_add(bytes as isize));
}

#[inline(always)]
fn count(bytes: isize) {
    HELD.set(HELD.get().wrapping_add(bytes));
}

/// An allocator that lets the sandbox limit a script's memory. A program that runs strangers' games should install it:
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: turnwright::Metered<std::alloc::System> = turnwright::Metered(std::alloc::System);
/// ```
#[derive(Debug)]
pub struct Metered<A>(pub A);

// SAFETY: every call goes to the inner allocator unchanged, and counting neither allocates nor panics.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Metered<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { self.0.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { self.0.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { self.0.realloc(pointer, layout, size) }
    }
}

//! Counts allocated bytes, which is the only way to stop every kind of runaway growth in a script.

#![allow(unsafe_code, reason = "a global allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// A thread reports to the shared total only in steps of this size, so that threads do not contend.
const STEP: isize = 256 << 10;

static PROCESS: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    /// This thread's bytes, and how many of them `PROCESS` includes.
    static THREAD: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

/// Bytes allocated and not yet freed. Both are 0 unless [`CountingAllocator`] is installed.
#[derive(Clone, Copy)]
pub struct MemoryUse {
    pub thread: isize,
    pub process: isize,
}

/// The system's allocator, with the count that limits a script's memory. Only a program can choose its allocator, so
/// install this one if you run other people's scripts:
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: war_sandbox::CountingAllocator = war_sandbox::CountingAllocator;
/// # fn main() {}
/// ```
pub struct CountingAllocator;

#[inline]
pub fn memory_use() -> MemoryUse {
    MemoryUse { thread: THREAD.get().0, process: PROCESS.load(Relaxed) }
}

#[inline]
fn count(change: isize) {
    let (bytes, mut reported) = THREAD.get();
    let bytes = bytes.wrapping_add(change);
    if bytes.abs_diff(reported) > STEP as usize {
        PROCESS.fetch_add(bytes.wrapping_sub(reported), Relaxed);
        reported = bytes;
    }
    THREAD.set((bytes, reported));
}

// SAFETY: every call goes to `System` with its arguments unchanged. `count` cannot allocate or
// panic: its thread-local is constant-initialised and has no destructor.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, new_size) }
    }
}

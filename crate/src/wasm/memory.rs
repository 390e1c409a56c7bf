//! The usual allocator grows the memory 64 KiB at a time, and a JavaScript engine may collect its garbage at each
//! growth. Growing ahead makes the first load of a large world about twice as fast.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;

const PAGE_BYTES: usize = 1 << 16;
/// On top of what was asked for, the memory grows by so many pages, and by this fraction of its size.
const HEADROOM_PAGES: usize = 12;
const HEADROOM_DIVISOR: usize = 100;

#[global_allocator]
static ALLOCATOR: GrowingAhead = GrowingAhead;

struct GrowingAhead;

#[inline]
fn with_headroom(allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let pages = memory_size(0);
    let block = allocate();
    if memory_size(0) != pages {
        grow_ahead();
    }
    block
}

/// Wasm memory never shrinks, so a block that is freed at once stays with the allocator.
#[cold]
fn grow_ahead() {
    let pages = HEADROOM_PAGES + memory_size(0) / HEADROOM_DIVISOR;
    let Ok(layout) = Layout::array::<u8>(pages * PAGE_BYTES) else { return };
    // SAFETY: the size is not zero, and the block is freed with its own layout.
    unsafe {
        let block = System.alloc(layout);
        if !block.is_null() {
            System.dealloc(block, layout);
        }
    }
}

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for GrowingAhead {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        with_headroom(|| unsafe { System.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        with_headroom(|| unsafe { System.realloc(block, layout, size) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

//! The allocator of the five binaries. Where Rust would abort for want of memory, it ends the run
//! with a message.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use super::crash;
use crate::memory;

/// The system's allocator, but a run that gets no more memory ends with a message and status 2.
pub struct Allocator;

#[inline]
fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() && !memory::may_fail() {
        crash::end("this needs more memory than the system allows");
    }
    block
}

// SAFETY: each method passes its arguments, and so its contract, to the system's allocator or to
// `padded`, by the alignment alone. It returns what that gives or does not return. `checked` does
// not unwind, and takes no memory.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(match padded::outer(layout) {
            Some(outer) => unsafe { padded::place(System.alloc(outer), layout) },
            None => unsafe { System.alloc(layout) },
        })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(match padded::outer(layout) {
            Some(outer) => unsafe { padded::place(System.alloc_zeroed(outer), layout) },
            None => unsafe { System.alloc_zeroed(layout) },
        })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(match padded::outer(layout) {
            Some(outer) => unsafe { padded::resize(memory, layout, outer, size) },
            None => unsafe { System.realloc(memory, layout, size) },
        })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        match padded::outer(layout) {
            Some(outer) => unsafe { System.dealloc(memory.sub(padded::offset(memory)), outer) },
            None => unsafe { System.dealloc(memory, layout) },
        }
    }
}

/// Blocks that are aligned for vectors, such as the engines' large lists.
///
/// The system can grow an ordinary block by moving its pages, but must copy an aligned one, which
/// takes time and twice the memory. So an aligned block is placed in a larger ordinary one, and the
/// byte before it says how far in.
mod padded {
    use super::{GlobalAlloc, Layout, System};

    /// The layout of the ordinary block to ask for, if `layout` is aligned too strictly.
    #[inline]
    pub fn outer(layout: Layout) -> Option<Layout> {
        (32..=128).contains(&layout.align()).then_some(())?;
        Layout::from_size_align(layout.size() + layout.align(), 1).ok()
    }

    /// How far into its ordinary block the aligned block starts: from 1 to the alignment.
    fn offset_in(outer: *mut u8, layout: Layout) -> usize {
        layout.align() - outer.addr() % layout.align()
    }

    /// # Safety
    /// `outer` is null, or a block of the size that [`outer`] gives for `layout`.
    pub unsafe fn place(outer: *mut u8, layout: Layout) -> *mut u8 {
        if outer.is_null() {
            return outer;
        }
        let offset = offset_in(outer, layout);
        unsafe {
            outer.add(offset - 1).write(offset as u8);
            outer.add(offset)
        }
    }

    /// # Safety
    /// `memory` came from [`place`].
    pub unsafe fn offset(memory: *mut u8) -> usize {
        unsafe { memory.sub(1).read().into() }
    }

    /// # Safety
    /// The contract of `realloc` holds. The block came from [`place`], and lies in an ordinary
    /// block whose layout is `outer`.
    pub unsafe fn resize(memory: *mut u8, layout: Layout, outer: Layout, size: usize) -> *mut u8 {
        if size > isize::MAX as usize - 2 * layout.align() {
            return std::ptr::null_mut();
        }
        unsafe {
            let before = offset(memory);
            let block = System.realloc(memory.sub(before), outer, size + layout.align());
            if !block.is_null() && offset_in(block, layout) != before {
                block
                    .add(before)
                    .copy_to(block.add(offset_in(block, layout)), size.min(layout.size()));
            }
            place(block, layout)
        }
    }
}

#[cfg(test)]
#[global_allocator]
static UNDER_TEST: Allocator = Allocator;

#[test]
fn aligned_lists_keep_their_items_and_alignment_as_they_grow_and_shrink() {
    #[repr(align(64))]
    struct Item(usize);
    let (mut list, mut obstacles) = (Vec::new(), Vec::new());
    for length in (1..40).chain([100_000, 300_000, 7]) {
        list.truncate(length);
        list.reserve_exact(length - list.len());
        list.extend((list.len()..length).map(Item));
        list.shrink_to_fit();
        obstacles.push(vec![0u8; 8 * length % 1000 + 1]);
        assert!(list.as_ptr().is_aligned() && list.iter().map(|item| item.0).eq(0..length));
    }
}

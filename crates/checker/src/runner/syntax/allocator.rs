//! Gives tree-sitter's C code Rust's allocator in WebAssembly. The allocator that comes with
//! tree-sitter assumes that it owns all of the memory, so `.ci/page` has the linker replace it.
#![expect(unsafe_code, reason = "C calls these functions")]

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ptr::null_mut;

/// Each block starts with a header that holds its size. This is also the alignment that C expects.
const HEADER_BYTES: usize = 16;

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.checked_add(HEADER_BYTES)?, HEADER_BYTES).ok()
}

#[unsafe(no_mangle)]
extern "C" fn __wrap_malloc(size: usize) -> *mut u8 {
    let Some(layout) = layout(size) else { return null_mut() };
    // SAFETY: the layout is never empty, and has room for the header.
    unsafe {
        let header = alloc_zeroed(layout);
        if header.is_null() {
            return header;
        }
        header.cast::<usize>().write(size);
        header.add(HEADER_BYTES)
    }
}

#[unsafe(no_mangle)]
extern "C" fn __wrap_calloc(count: usize, size: usize) -> *mut u8 {
    __wrap_malloc(count.saturating_mul(size))
}

/// # Safety
/// `block` must be null, or a block from these functions that has not been freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_free(block: *mut u8) {
    if block.is_null() {
        return;
    }
    // SAFETY: the header lies just before the block, and gives the layout that was allocated.
    unsafe {
        if let Some(layout) = layout(block_size(block)) {
            dealloc(block.sub(HEADER_BYTES), layout);
        }
    }
}

/// # Safety
/// `block` must be null, or a block from these functions that has not been freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_realloc(block: *mut u8, size: usize) -> *mut u8 {
    let new_block = __wrap_malloc(size);
    if !block.is_null() && !new_block.is_null() {
        // SAFETY: the two blocks are distinct, and each holds at least the bytes that are copied.
        unsafe {
            new_block.copy_from_nonoverlapping(block, size.min(block_size(block)));
            __wrap_free(block);
        }
    }
    new_block
}

/// # Safety
/// `block` must be a block from these functions that has not been freed.
unsafe fn block_size(block: *mut u8) -> usize {
    // SAFETY: the header lies just before the block.
    unsafe { block.sub(HEADER_BYTES).cast::<usize>().read() }
}

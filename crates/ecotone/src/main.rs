//! The `ecotone` command.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

/// The system's allocator, but it ends with a message where Rust would abort.
struct Explaining;

fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        // Nothing here may allocate.
        let _ = std::io::stderr().write_all(
            b"error: this needs more memory than there is; a run keeps its last save\n  \
              help: make the map coarser or smaller, or lower the founders or `max_animals`\n",
        );
        signal_hook::low_level::exit(1);
    }
    block
}

// SAFETY: every call goes to the system's allocator unchanged.
#[expect(unsafe_code, reason = "stable Rust has no other hook for a failed allocation")]
unsafe impl GlobalAlloc for Explaining {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Explaining = Explaining;

fn main() -> std::process::ExitCode {
    ecotone::cli::main(std::env::args_os()).into()
}

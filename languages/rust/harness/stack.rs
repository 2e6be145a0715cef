//! Lists the calls in progress by address, which is quick. The judge finds their lines.

use std::ffi::{c_int, c_void};

/// The innermost calls are enough, and a recursion may be a million deep.
const MAX_FRAMES: usize = 64;
const GO_ON: c_int = 0;
const END_OF_STACK: c_int = 5;

/// C's `Dl_info`, whose other fields are not needed.
#[repr(C)]
#[derive(Default)]
struct Loaded {
    file: usize,
    base: usize,
    symbol: [usize; 2],
}

/// Of a fixed size, since the stack may have overflowed inside the allocator.
#[repr(C)]
struct Stack {
    offsets: [[u8; 4]; MAX_FRAMES],
    kept: usize,
    seen: usize,
}

type Visit = extern "C" fn(frame: *mut c_void, stack: &mut Stack) -> c_int;

unsafe extern "C" {
    safe fn _Unwind_Backtrace(visit: Visit, stack: &mut Stack) -> c_int;
    fn _Unwind_GetIP(frame: *mut c_void) -> usize;
    safe fn dladdr(address: usize, loaded: &mut Loaded) -> c_int;
}

/// Returns four bytes for each call in the solution's library, innermost first: its offset there.
pub fn send<T>(take: impl FnOnce(&[u8]) -> T) -> T {
    let mut stack = Stack { offsets: [[0; 4]; MAX_FRAMES], kept: 0, seen: 0 };
    _Unwind_Backtrace(visit, &mut stack);
    take(stack.offsets[..stack.kept].as_flattened())
}

extern "C" fn visit(frame: *mut c_void, stack: &mut Stack) -> c_int {
    // SAFETY: the unwinder passes a live frame.
    let return_address = unsafe { _Unwind_GetIP(frame) };
    // The call itself is just before it.
    let address = return_address.saturating_sub(1);
    let library = base_of(visit as Visit as usize);
    if base_of(address) == library {
        stack.offsets[stack.kept] = ((address - library) as u32).to_le_bytes();
        stack.kept += 1;
    }
    stack.seen += 1;
    if stack.seen < MAX_FRAMES { GO_ON } else { END_OF_STACK }
}

fn base_of(address: usize) -> usize {
    let mut loaded = Loaded::default();
    dladdr(address, &mut loaded);
    loaded.base
}

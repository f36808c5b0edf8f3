//! The WebAssembly exports. The page's script writes a request into the buffer that [`room`]
//! returns, calls [`answer`], and reads the reply. After a panic, the reply is the panic's message.
#![expect(unsafe_code, reason = "an export has to keep its name")]

use std::cell::RefCell;

use super::tab::BrowserTab;
use nqueens_engine::{Algorithm, Search, count};

thread_local! {
    static TAB: RefCell<BrowserTab> = {
        std::panic::set_hook(Box::new(|panic| REPLY.set(panic.to_string().into_bytes())));
        RefCell::new(BrowserTab::new())
    };
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static REPLY: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
extern "C" fn room(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn answer() {
    REPLY.set(TAB.with_borrow_mut(|tab| tab.handle_message(&REQUEST.take())));
}

#[unsafe(no_mangle)]
extern "C" fn reply_start() -> *const u8 {
    REPLY.with_borrow(Vec::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn reply_length() -> usize {
    REPLY.with_borrow(Vec::len)
}

/// Counts the solutions for a board size. Only the benchmark calls this function.
#[unsafe(no_mangle)]
extern "C" fn count_solutions(n: usize, is_portable: bool) -> f64 {
    count::by_kernel(&Search::new(n, Algorithm::default()), is_portable) as f64
}

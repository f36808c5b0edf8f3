//! Ctrl-C and Ctrl-Break on Windows, which would otherwise end the process with nothing put right.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

/// Set once either has been pressed. From the first call on, they do nothing else.
pub fn flag() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        // With no console there is no such key to catch.
        let _ = ctrlc::set_handler(|| FLAG.store(true, Ordering::Relaxed));
        Arc::default()
    });
    FLAG.clone()
}

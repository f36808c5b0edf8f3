//! Catches Ctrl-C and Ctrl-Break on Windows, which would otherwise end the process without any
//! cleanup.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

/// Returns a flag that is set when Ctrl-C or Ctrl-Break is pressed. After the first call, those
/// keys no longer end the process.
pub fn interrupted_flag() -> Arc<AtomicBool> {
    static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        // Setting the handler can fail if there is no console, but then there are no keys to catch.
        let _ = ctrlc::set_handler(|| FLAG.store(true, Ordering::Relaxed));
        Arc::default()
    });
    FLAG.clone()
}

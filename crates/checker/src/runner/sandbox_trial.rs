//! Finds out whether the sandbox works on this system, by trying to write outside it.

use std::io;
use std::sync::OnceLock;
use std::time::Duration;

use super::process::{self, ProcessSpec, ScratchFolder, Streams};
use super::sandbox::Sandbox;

const TIME_LIMIT: Duration = Duration::from_secs(5);

/// Returns `Sandbox::On` only if a trial has shown that the sandbox works. The trial runs only
/// once.
pub fn available_sandbox() -> Sandbox {
    // The page's worker is the sandbox.
    if process::IS_IN_BROWSER {
        return Sandbox::On;
    }
    static RESULT: OnceLock<Sandbox> = OnceLock::new();
    *RESULT.get_or_init(|| match sandbox_blocks_outside_write() {
        Ok(true) => Sandbox::On,
        Ok(false) | Err(_) => Sandbox::Off,
    })
}

/// The trial passes if a write outside the sandbox fails, and a later write inside it shows that
/// the script ran.
fn sandbox_blocks_outside_write() -> io::Result<bool> {
    let own_folder = ScratchFolder::new()?;
    let other_folder = ScratchFolder::new()?;
    let outside = other_folder.path().join("trial");
    let script = r#"(echo > "$1"); echo > inside"#;
    let words =
        vec!["/bin/sh".into(), "-c".into(), script.into(), "sh".into(), outside.clone().into()];
    let launch = ProcessSpec {
        command_line: words,
        variables: Vec::new(),
        readable: Vec::new(),
        sandbox: Sandbox::On,
    };
    let streams = Streams::new(&own_folder, "")?;
    process::supervise(&launch, &own_folder, &streams, TIME_LIMIT, || true)?;
    Ok(own_folder.path().join("inside").exists() && !outside.exists())
}

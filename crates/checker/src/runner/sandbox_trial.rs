//! Finds out whether the sandbox works on this system, by trying to write outside it.

use std::io;
use std::sync::OnceLock;
use std::time::Duration;

use super::process::{self, Launch, Scratch, Streams};
use super::sandbox::Sandbox;

const TIME_LIMIT: Duration = Duration::from_secs(5);

/// `Sandbox::On` only if the trial has shown that it works. The trial is made once.
pub fn available_sandbox() -> Sandbox {
    static RESULT: OnceLock<Sandbox> = OnceLock::new();
    *RESULT.get_or_init(|| match passes_trial() {
        Ok(true) => Sandbox::On,
        Ok(false) | Err(_) => Sandbox::Off,
    })
}

/// The write outside has to fail. A write inside, after it, shows that the trial ran at all.
fn passes_trial() -> io::Result<bool> {
    let own_folder = Scratch::new()?;
    let other_folder = Scratch::new()?;
    let outside = other_folder.path().join("trial");
    let script = r#"(echo > "$1"); echo > inside"#;
    let words =
        vec!["/bin/sh".into(), "-c".into(), script.into(), "sh".into(), outside.clone().into()];
    let launch =
        Launch { words, variables: Vec::new(), readable: Vec::new(), sandbox: Sandbox::On };
    let streams = Streams::new(&own_folder, "")?;
    process::supervise(&launch, &own_folder, &streams, TIME_LIMIT, || true)?;
    Ok(own_folder.path().join("inside").exists() && !outside.exists())
}

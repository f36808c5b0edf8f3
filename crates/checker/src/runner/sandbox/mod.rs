//! Keeps a process away from the user's files, the network and other processes.
//!
//! Each system has a `command` function, and a `Restriction` that the new process applies to itself
//! before it runs anything. docs/sandbox.md says what is enforced where.

mod access;
mod environment;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod linux;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod seatbelt;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod seccomp;

use std::ffi::OsString;
use std::io;
use std::process::Command;

pub use access::AllowedPaths;
pub use environment::{environment, path_variable_starting_with};
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
use linux as system;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
use seatbelt as system;
pub use system::Restriction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sandbox {
    On,
    Off,
}

/// Returns the command that runs `words`, and the restriction to apply in the new process. It is an
/// error to ask for a sandbox on a system that has none.
pub fn command(
    sandbox: Sandbox,
    words: &[OsString],
    access: &AllowedPaths,
) -> io::Result<(Command, Option<Restriction>)> {
    if sandbox == Sandbox::On {
        return system::command(words, access);
    }
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    Ok((command, None))
}

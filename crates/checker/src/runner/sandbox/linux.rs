//! The sandbox on Linux: Landlock for files and signals, and seccomp for the rest.

use std::ffi::OsString;
use std::io;
use std::process::Command;

use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::access::AllowedPaths;
use super::seccomp::Filters;

/// The newest version of Landlock whose access rights are used. An older kernel enforces the rights
/// that it supports.
const LANDLOCK: ABI = ABI::V6;

pub struct Restriction {
    ruleset: RulesetCreated,
    filters: Filters,
}

pub fn command(
    words: &[OsString],
    access: &AllowedPaths,
) -> io::Result<(Command, Option<Restriction>)> {
    let ruleset = ruleset(access).map_err(io::Error::other)?;
    let filters = Filters::new(landlock_limits_signals()).map_err(io::Error::other)?;
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    Ok((command, Some(Restriction { ruleset, filters })))
}

fn ruleset(access: &AllowedPaths) -> Result<RulesetCreated, RulesetError> {
    let everything = AccessFs::from_all(LANDLOCK);
    // A link or a device in the program's folder could lead the checker to a file outside that
    // folder.
    let in_own_folder =
        everything & !(AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock);
    Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(access.all_readable(), AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(["/dev/null"], everything))?
        .add_rules(path_beneath_rules([access.writable], in_own_folder))
}

/// Returns whether Landlock can restrict signals, which it can from Linux 6.12 on.
fn landlock_limits_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}

impl Restriction {
    /// Restricts the calling process. This runs after `fork`, so it must not allocate text for its
    /// errors.
    pub fn apply(mut self) -> io::Result<()> {
        let status = self.ruleset.restrict_self().map_err(|_| io::Error::last_os_error())?;
        if status.ruleset == RulesetStatus::NotEnforced {
            return Err(io::ErrorKind::Unsupported.into());
        }
        // Without this, a process run by root could still load a module, set the clock or restart
        // the machine.
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets { effective: none, permitted: none, inheritable: none },
        )?;
        self.filters.apply()
    }
}

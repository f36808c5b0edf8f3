//! The sandbox on macOS: Seatbelt, through `sandbox-exec`. Other systems that use this module lack
//! that program, and so have no sandbox.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;

use super::access::AllowedPaths;

const SANDBOX_EXEC: &str = "/usr/bin/sandbox-exec";
/// The Seatbelt profile. Everything that it does not allow is denied, including the network.
const PROFILE: &str = r#"
(version 1)
(deny default)
(allow process-fork process-exec)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read file-read-metadata ipc-posix-sem)
(allow sysctl-write (sysctl-name "kern.grade_cputype"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* (literal "/"))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
(allow file-read* file-write* (subpath (param "WRITABLE")))
"#;

/// `sandbox-exec` applies the profile, so the new process has nothing to apply itself.
pub enum Restriction {}

impl Restriction {
    pub fn apply(self) -> io::Result<()> {
        match self {}
    }
}

pub fn command(
    words: &[OsString],
    access: &AllowedPaths,
) -> io::Result<(Command, Option<Restriction>)> {
    if !cfg!(target_os = "macos") {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let mut command = Command::new(SANDBOX_EXEC);
    let mut profile = PROFILE.to_owned();
    command.arg(parameter("WRITABLE", access.writable));
    // Seatbelt compares real paths. Passing them as parameters avoids any quoting.
    for (index, path) in access.all_readable().flat_map(Path::canonicalize).enumerate() {
        let name = format!("READABLE_{index}");
        profile += &format!("(allow file-read* (subpath (param \"{name}\")))\n");
        command.arg(parameter(&name, &path));
    }
    command.arg("-p").arg(profile).arg("--").args(words);
    Ok((command, None))
}

fn parameter(name: &str, path: &Path) -> OsString {
    let mut option = OsString::from(format!("-D{name}="));
    option.push(path);
    option
}

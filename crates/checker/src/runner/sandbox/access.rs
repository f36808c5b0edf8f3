//! The files that a process in the sandbox may use.

use std::path::{Path, PathBuf};

/// The system files that every process may read. `/opt`, `/usr/src` and `/var` are left out, since
/// people keep their work there.
#[rustfmt::skip]
const SYSTEM_PATHS: &[&str] = &[
    "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc",
    "/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec", "/usr/include",
    "/usr/share", "/usr/local/bin", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec",
    "/usr/local/include", "/dev/random", "/dev/urandom", "/dev/zero", "/nix/store",
    // Linux
    "/proc", "/sys/devices/system", "/sys/fs/cgroup", "/sys/kernel/mm", "/gnu/store", "/snap",
    // macOS. The user's own files also appear under /System/Volumes/Data.
    "/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot", "/Library/Apple",
    "/Library/Developer", "/Library/Frameworks", "/Library/Java", "/Applications/Xcode.app",
    "/private/var/db/dyld", "/private/var/db/timezone", "/private/var/select",
];

pub struct AllowedPaths<'a> {
    /// The process's own temporary folder.
    pub writable: &'a Path,
    /// The process's toolchain, and the folder in which the program was built.
    pub readable: &'a [PathBuf],
}

impl AllowedPaths<'_> {
    /// Returns every path that the process may read and run. Some of these paths may not exist.
    pub fn all_readable(&self) -> impl Iterator<Item = &Path> {
        SYSTEM_PATHS.iter().map(Path::new).chain(self.readable.iter().map(PathBuf::as_path))
    }
}

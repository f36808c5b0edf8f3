//! A file is written whole or not at all, and never over another unless that is asked for.

use std::io::{self, Write};
use std::path::Path;

use crate::text::{Message, msg};

fn exists(path: &Path) -> Message {
    msg!("error.exists", file = path.display().to_string())
}

/// Lets a command refuse before it does its work. [`write`] looks again.
pub fn refuse_existing(path: &Path) -> Result<(), Message> {
    if path.symlink_metadata().is_ok() { Err(exists(path)) } else { Ok(()) }
}

pub fn write(path: &Path, bytes: &[u8], overwrite: bool) -> Result<(), Message> {
    let attempt = || -> io::Result<()> {
        let mut builder = tempfile::Builder::new();
        // As for any new file; a temporary one would be private.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        folder.metadata()?;
        let mut file = builder.prefix(".nqueens").tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        if overwrite { file.persist(path) } else { file.persist_noclobber(path) }?;
        Ok(())
    };
    attempt().map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => exists(path),
        _ => msg!("error.unwritable", file = path.display().to_string(), cause = error.to_string()),
    })
}

/// Writes to the current folder, with a number after the name if that is taken. Returns the name.
pub fn write_beside(name: &str, ending: &str, bytes: &[u8]) -> Result<String, Message> {
    let mut file = format!("{name}.{ending}");
    for number in 2.. {
        if refuse_existing(file.as_ref()).is_ok() {
            break;
        }
        file = format!("{name}-{number}.{ending}");
    }
    write(file.as_ref(), bytes, false).map(|()| file)
}

//! A file is written whole or not at all, and never over another unless that is asked for.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use nqueens_text::{Lang, Message, msg};

fn exists(path: &Path) -> Message {
    msg!("error.exists", file = path.display().to_string())
}

/// Lets a command refuse before it does its work. [`write`] looks again.
pub fn refuse_existing(path: &Path) -> Result<(), Message> {
    if path.symlink_metadata().is_ok() { Err(exists(path)) } else { Ok(()) }
}

/// Says that an interrupted command has not replaced a file with its partial result.
pub fn report_kept(path: &Path, lang: Lang) {
    let said = msg!("error.kept", file = path.display().to_string());
    let _ = writeln!(io::stderr(), "nqueens: {}", said.text(lang));
}

/// Lets a command find out before its work that the file's folder cannot be written to.
pub fn check_folder(path: &Path) -> Result<(), Message> {
    tempfile::tempfile_in(folder_of(path)).map(drop).map_err(|error| unwritable(path, &error))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn write(path: &Path, content: impl Read, overwrite: bool) -> Result<(), Message> {
    attempt(path, content, overwrite).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => exists(path),
        _ => unwritable(path, &error),
    })
}

pub fn unwritable(path: &Path, error: &io::Error) -> Message {
    // The temporary file's name, which its errors end with, means nothing to the user.
    let cause = error.to_string();
    msg!(
        "error.unwritable",
        file = path.display().to_string(),
        cause = cause.split(" at path ").next().unwrap_or_default()
    )
}

fn attempt(path: &Path, mut content: impl Read, overwrite: bool) -> io::Result<()> {
    let old = path.metadata().ok().filter(|_| overwrite);
    // A device or a pipe cannot be replaced, and a link to nothing has nothing to lose.
    if overwrite && old.as_ref().map_or(path.is_symlink(), |old| !old.is_file()) {
        return io::copy(&mut content, &mut File::create(path)?).map(drop);
    }
    let path =
        if old.is_some() && path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
    let mut builder = tempfile::Builder::new();
    // As for any new file; a temporary one would be private.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(".nqueens").tempfile_in(folder_of(&path))?;
    io::copy(&mut content, &mut file)?;
    file.as_file().sync_all()?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    if overwrite { file.persist(path) } else { file.persist_noclobber(path) }?;
    Ok(())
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

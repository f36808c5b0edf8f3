//! Writes files atomically. An existing file is overwritten only on request.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use nqueens_text::{Lang, Message, msg};

fn already_exists_error(path: &Path) -> Message {
    msg!("error.exists", file = path.display().to_string())
}

/// Returns an error if the file exists, so that a command can fail before doing its work.
/// [`write()`] checks again.
pub fn check_not_existing(path: &Path) -> Result<(), Message> {
    if path.symlink_metadata().is_ok() { Err(already_exists_error(path)) } else { Ok(()) }
}

/// Tells the user that an interrupted command has kept the old file instead of writing a partial
/// result.
pub fn report_old_file_kept(path: &Path, lang: Lang) {
    let message = msg!("error.kept", file = path.display().to_string());
    let _ = writeln!(io::stderr(), "nqueens: {}", message.text(lang));
}

/// Returns an error if the file's folder is not writable, so that a command can fail before doing
/// its work.
pub fn check_folder_writable(path: &Path) -> Result<(), Message> {
    tempfile::tempfile_in(folder_of(path))
        .map(drop)
        .map_err(|error| write_error_message(path, &error))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn write(path: &Path, content: impl Read, overwrite: bool) -> Result<(), Message> {
    write_atomically(path, content, overwrite).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => already_exists_error(path),
        _ => write_error_message(path, &error),
    })
}

pub fn write_error_message(path: &Path, error: &io::Error) -> Message {
    // Errors from tempfile end with the temporary file's path, which means nothing to the user.
    let cause = error.to_string();
    msg!(
        "error.unwritable",
        file = path.display().to_string(),
        cause = cause.split(" at path ").next().unwrap_or_default()
    )
}

fn write_atomically(path: &Path, mut content: impl Read, overwrite: bool) -> io::Result<()> {
    let old = if overwrite { path.metadata().ok() } else { None };
    // Write directly, without a temporary file, to a device or a pipe, which cannot be replaced by
    // renaming, and to a dangling symbolic link, which has no old content to lose.
    let must_write_directly = match &old {
        Some(metadata) => !metadata.is_file(),
        None => overwrite && path.is_symlink(),
    };
    if must_write_directly {
        return io::copy(&mut content, &mut File::create(path)?).map(drop);
    }
    let path =
        if old.is_some() && path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
    let mut builder = tempfile::Builder::new();
    // Use the usual permissions of a new file, since a temporary file is private by default.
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

/// Writes a new file in the current folder, adding a number to the name if the name is taken.
/// Returns the name that was used.
pub fn write_with_unused_name(
    name: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<String, Message> {
    let mut file = format!("{name}.{extension}");
    for number in 2.. {
        if check_not_existing(file.as_ref()).is_ok() {
            break;
        }
        file = format!("{name}-{number}.{extension}");
    }
    write(file.as_ref(), bytes, false).map(|()| file)
}

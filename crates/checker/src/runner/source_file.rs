//! Reads a program's source file, in whichever encoding it was saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::analysis::program::{Language, MAX_SOURCE_BYTES, Source, notebook};
use nqueens_text::amounts::format_bytes;
use nqueens_text::{Message, decode_text, msg};

pub fn read(path: &Path) -> Result<Source, Message> {
    let language = Language::of(path);
    let text = if let Err(error) = path.metadata() {
        Err(unreadable_file_message(error))
    } else if notebook::is_notebook(path) {
        read_text(path, notebook::MAX_BYTES).and_then(|text| notebook::extract_code(&text))
    } else if language.is_some() {
        read_text(path, MAX_SOURCE_BYTES)
    } else if is_executable(path) {
        Ok(String::new())
    } else {
        Err(msg!("program.unknown-kind"))
    };
    Ok(Source::new(
        path.to_owned(),
        language,
        text.map_err(|why| prefix_with_file_name(path, why))?,
    ))
}

/// Reads a text file. A file of more than `max_bytes` is rejected, without being read if its size
/// is known.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String, Message> {
    let too_large = || msg!("error.too-large", limit = format_bytes(max_bytes));
    let file = File::open(path).map_err(unreadable_file_message)?;
    if file.metadata().is_ok_and(|file| file.len() > max_bytes) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(max_bytes + 1).read_to_end(&mut bytes).map_err(unreadable_file_message)?;
    if bytes.len() as u64 > max_bytes {
        return Err(too_large());
    }
    Ok(decode_text(&bytes))
}

pub fn unreadable_file_message(error: io::Error) -> Message {
    msg!("error.unreadable", cause = error.to_string())
}

/// Prefixes an error message with the name of the file that it is about.
pub fn prefix_with_file_name(path: &Path, what: Message) -> Message {
    msg!("error.in-file", file = path.display().to_string(), what = what)
}

/// Returns a path's extension in lower case, without the dot.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub fn is_executable(path: &Path) -> bool {
    path.is_file() && ["exe", "bat", "cmd"].contains(&extension(path).as_str())
}

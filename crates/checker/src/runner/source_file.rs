//! Reads a program's source file, as people save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::analysis::program::{Language, MAX_SOURCE_BYTES, Source, notebook};
use nqueens_text::amounts::size_text;
use nqueens_text::{Message, decode, msg};

pub fn read(path: &Path) -> Result<Source, Message> {
    let language = Language::of(path);
    let text = if let Err(error) = path.metadata() {
        Err(unreadable(error))
    } else if notebook::is_one(path) {
        read_text(path, notebook::MAX_BYTES).and_then(|text| notebook::code(&text))
    } else if language.is_some() {
        read_text(path, MAX_SOURCE_BYTES)
    } else if is_executable(path) {
        Ok(String::new())
    } else {
        Err(msg!("program.unknown-kind"))
    };
    Ok(Source::new(path.to_owned(), language, text.map_err(|why| in_file(path, why))?))
}

/// A file of more than `most_bytes` is refused, without being read if its size is known.
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String, Message> {
    let too_large = || msg!("error.too-large", limit = size_text(most_bytes));
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().is_ok_and(|file| file.len() > most_bytes) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(most_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > most_bytes {
        return Err(too_large());
    }
    Ok(decode(&bytes))
}

pub fn unreadable(error: io::Error) -> Message {
    msg!("error.unreadable", cause = error.to_string())
}

/// An error in a file, under the file's name.
pub fn in_file(path: &Path, what: Message) -> Message {
    msg!("error.in-file", file = path.display().to_string(), what = what)
}

/// In lower case, without its dot.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub fn is_executable(path: &Path) -> bool {
    path.is_file() && ["exe", "bat", "cmd"].contains(&ending(path).as_str())
}

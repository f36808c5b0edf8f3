//! Files and standard input, read as people save them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::decode::decode;
use crate::text::{Message, msg};

/// A file, or standard input where there is no name or the name is `-`.
#[derive(Clone, Copy)]
pub struct Source<'a>(Option<&'a Path>);

impl<'a> Source<'a> {
    pub fn new(path: Option<&'a Path>) -> Source<'a> {
        Source(path.filter(|&path| path != Path::new("-")))
    }

    pub fn file(self) -> Option<&'a Path> {
        self.0
    }

    /// Its text. It is refused as soon as it is known to be over `most` bytes.
    pub fn read(self, most: u64) -> Result<String, Message> {
        let unreadable = |error: io::Error| msg!("error.unreadable", cause = error.to_string());
        let limit = if most >= 1 << 20 {
            format!("{} MiB", most >> 20)
        } else {
            format!("{} KiB", most >> 10)
        };
        let too_large = Err(msg!("error.too-large", limit = limit));
        let source: Box<dyn Read> = match self.0 {
            None if io::stdin().is_terminal() => return Err(msg!("error.no-input")),
            None => Box::new(io::stdin().lock()),
            Some(path) if path.metadata().is_ok_and(|metadata| metadata.len() > most) => {
                return too_large;
            }
            Some(path) => Box::new(File::open(path).map_err(unreadable)?),
        };
        let mut bytes = Vec::new();
        source.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > most { too_large } else { Ok(decode(&bytes)) }
    }

    /// An error in it, under its name.
    pub fn in_file(self, what: Message) -> Message {
        match self.0 {
            Some(path) => msg!("error.in-file", file = path.display().to_string(), what = what),
            None => msg!("error.in-file", file = msg!("word.stdin"), what = what),
        }
    }
}

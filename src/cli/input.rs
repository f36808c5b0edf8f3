//! Files and standard input, read as people save them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use nqueens_checker::runner::source_file::{self, read_error};
use nqueens_text::amounts::format_bytes;
use nqueens_text::decode_text;
use nqueens_text::{Message, msg};

/// A file, or standard input where there is no name or the name is `-`.
#[derive(Clone, Copy)]
pub struct TextSource<'a>(Option<&'a Path>);

impl<'a> TextSource<'a> {
    pub fn new(path: Option<&'a Path>) -> TextSource<'a> {
        TextSource(path.filter(|&path| path != Path::new("-")))
    }

    pub fn file(self) -> Option<&'a Path> {
        self.0
    }

    /// Its text. It is refused as soon as it is known to be over `most` bytes.
    pub fn read(self, most: u64) -> Result<String, Message> {
        if let Some(path) = self.0 {
            return source_file::read_text(path, most);
        }
        let bytes = self.bytes(most + 1)?;
        if bytes.len() as u64 > most {
            return Err(msg!("error.too-large", limit = format_bytes(most)));
        }
        Ok(decode_text(&bytes))
    }

    /// The text of its first `most` bytes, and whether that is all of it.
    pub fn read_start(self, most: u64) -> Result<(String, bool), Message> {
        let mut bytes = self.bytes(most + 1)?;
        let is_whole = bytes.len() as u64 <= most;
        bytes.truncate(most as usize);
        Ok((decode_text(&bytes), is_whole))
    }

    fn bytes(self, most: u64) -> Result<Vec<u8>, Message> {
        let source: Box<dyn Read> = match self.0 {
            None if io::stdin().is_terminal() => return Err(msg!("error.no-input")),
            None => Box::new(io::stdin().lock()),
            Some(path) => Box::new(File::open(path).map_err(read_error)?),
        };
        let mut bytes = Vec::new();
        source.take(most).read_to_end(&mut bytes).map_err(read_error)?;
        Ok(bytes)
    }

    /// An error in it, under its name.
    pub fn in_file(self, what: Message) -> Message {
        match self.0 {
            Some(path) => source_file::error_in_file(path, what),
            None => msg!("error.in-file", file = msg!("word.stdin"), what = what),
        }
    }
}

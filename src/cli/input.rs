//! Reads text from a file or standard input, in whichever encoding it was saved.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use nqueens_checker::runner::source_file::{self, unreadable_file_message};
use nqueens_text::amounts::format_bytes;
use nqueens_text::decode_text;
use nqueens_text::{Message, msg};

/// A source of text: a file, or standard input if the path is missing or is `-`.
#[derive(Clone, Copy)]
pub struct TextSource<'a>(Option<&'a Path>);

impl<'a> TextSource<'a> {
    pub fn new(path: Option<&'a Path>) -> TextSource<'a> {
        TextSource(path.filter(|&path| path != Path::new("-")))
    }

    pub fn file(self) -> Option<&'a Path> {
        self.0
    }

    /// Reads all the text. Fails as soon as the input is known to be larger than `max_bytes`.
    pub fn read(self, max_bytes: u64) -> Result<String, Message> {
        if let Some(path) = self.0 {
            return source_file::read_text(path, max_bytes);
        }
        let bytes = self.read_bytes(max_bytes + 1)?;
        if bytes.len() as u64 > max_bytes {
            return Err(msg!("error.too-large", limit = format_bytes(max_bytes)));
        }
        Ok(decode_text(&bytes))
    }

    /// Reads at most `max_bytes` bytes. Returns their text, and whether that was the whole input.
    pub fn read_up_to(self, max_bytes: u64) -> Result<(String, bool), Message> {
        let mut bytes = self.read_bytes(max_bytes + 1)?;
        let is_complete = bytes.len() as u64 <= max_bytes;
        bytes.truncate(max_bytes as usize);
        Ok((decode_text(&bytes), is_complete))
    }

    fn read_bytes(self, max_bytes: u64) -> Result<Vec<u8>, Message> {
        let source: Box<dyn Read> = match self.0 {
            None if io::stdin().is_terminal() => return Err(msg!("error.no-input")),
            None => Box::new(io::stdin().lock()),
            Some(path) => Box::new(File::open(path).map_err(unreadable_file_message)?),
        };
        let mut bytes = Vec::new();
        source.take(max_bytes).read_to_end(&mut bytes).map_err(unreadable_file_message)?;
        Ok(bytes)
    }

    /// Prefixes a message with the name of the file, or with the words for standard input.
    pub fn label_with_source_name(self, message: Message) -> Message {
        match self.0 {
            Some(path) => source_file::prefix_with_file_name(path, message),
            None => msg!("error.in-file", file = msg!("word.stdin"), what = message),
        }
    }
}

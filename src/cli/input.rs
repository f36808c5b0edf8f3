//! Files and standard input, read as people save them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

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
        if bytes.len() as u64 > most { too_large } else { Ok(decode(bytes)) }
    }

    /// An error in it, under its name.
    pub fn in_file(self, what: Message) -> Message {
        match self.0 {
            Some(path) => msg!("error.in-file", file = path.display().to_string(), what = what),
            None => msg!("error.in-file", file = msg!("word.stdin"), what = what),
        }
    }
}

/// UTF-8, UTF-16 or CP949, with or without a byte-order mark, as text whose lines end in `\n`.
pub fn decode(bytes: Vec<u8>) -> String {
    let zeros = |first: usize| {
        bytes.iter().take(512).skip(first).step_by(2).filter(|&&byte| byte == 0).count()
    };
    let (encoding, mark) =
        Encoding::for_bom(&bytes).unwrap_or_else(|| match (zeros(0), zeros(1)) {
            (even, odd) if even.max(odd) * 16 >= bytes.len().clamp(1, 512) => {
                (if odd >= even { UTF_16LE } else { UTF_16BE }, 0)
            }
            _ if std::str::from_utf8(&bytes).is_ok() => (UTF_8, 0),
            _ if EUC_KR.decode_without_bom_handling_and_without_replacement(&bytes).is_some() => {
                (EUC_KR, 0)
            }
            _ => (UTF_8, 0),
        });
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        match c {
            '\r' if matches!(characters.peek(), Some('\r' | '\n')) => {}
            '\r' => plain.push('\n'),
            // A program's colours.
            '\x1b' if characters.next_if_eq(&'[').is_some() => {
                while characters.next_if(|c| c.is_ascii_digit() || ";?".contains(*c)).is_some() {}
                characters.next_if(char::is_ascii_alphabetic);
            }
            // A byte-order mark turns up inside files that were joined; Ctrl-Z ends old DOS ones.
            '\u{feff}' | '\u{200b}' | '\u{1a}' => {}
            '\u{a0}' | '\u{3000}' => plain.push(' '),
            c => plain.push(c),
        }
    }
    plain
}

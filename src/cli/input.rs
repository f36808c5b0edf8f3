//! Files and standard input, read as people save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::text::{Message, msg};

/// UTF-8, UTF-16 or CP949, with or without a byte-order mark, as text whose lines end in `\n`.
pub fn decode(bytes: Vec<u8>) -> String {
    let zeros = |first: usize| {
        bytes.iter().take(512).skip(first).step_by(2).filter(|&&byte| byte == 0).count()
    };
    let (encoding, mark) =
        Encoding::for_bom(&bytes).unwrap_or_else(|| match (zeros(0), zeros(1)) {
            (even, odd) if even.max(odd) * 8 >= bytes.len().clamp(1, 512) => {
                (if odd >= even { UTF_16LE } else { UTF_16BE }, 0)
            }
            _ if std::str::from_utf8(&bytes).is_ok() => (UTF_8, 0),
            _ if EUC_KR.decode_without_bom_handling_and_without_replacement(&bytes).is_some() => {
                (EUC_KR, 0)
            }
            _ => (UTF_8, 0),
        });
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    // A byte-order mark turns up in the middle of files that were joined; Ctrl-Z ends old DOS ones.
    text.replace('\r', "\n").replace(['\u{feff}', '\u{200b}', '\u{1a}'], "")
}

/// The text of a file, which is refused unread if it is over `most` bytes.
pub fn read_file(path: &Path, most: u64) -> Result<String, Message> {
    let read = || {
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().is_ok_and(|metadata| metadata.len() > most) {
            Err(too_large(most))
        } else {
            read(file, most)
        }
    };
    read().map_err(|what| in_file(path, what))
}

fn read(source: impl Read, most: u64) -> Result<String, Message> {
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > most { Err(too_large(most)) } else { Ok(decode(bytes)) }
}

pub fn in_file(path: &Path, what: Message) -> Message {
    msg!("error.in-file", file = path.display().to_string(), what = what)
}

fn unreadable(error: io::Error) -> Message {
    msg!("error.unreadable", cause = error.to_string())
}

fn too_large(most: u64) -> Message {
    msg!(
        "error.too-large",
        limit = if most >= 1 << 20 {
            format!("{} MiB", most >> 20)
        } else {
            format!("{} KiB", most >> 10)
        }
    )
}

//! What a terminal answers to our questions. Answers arrive among the keys.

use crate::drawing::Rgb;

#[derive(Clone, Debug, PartialEq)]
pub enum Response {
    /// Every terminal answers this, and in its turn, so it ends each round of questions.
    Attributes {
        has_sixel: bool,
    },
    /// With its version.
    Name(String),
    /// The width and the height in pixels.
    CellSize(u16, u16),
    Background(Rgb),
    /// How many a sixel picture may have.
    Colours(u32),
    Kitty {
        is_supported: bool,
    },
    /// Whether it has kept the colour that it was given in RGB.
    TrueColour(bool),
    /// Shaped like an answer, and of no use.
    Other,
}

#[derive(Debug, PartialEq)]
pub enum Start {
    /// With its length.
    Reply(usize, Response),
    /// Too short to tell from a key.
    Unclear,
    Unfinished,
    Other,
}

/// No answer is longer. Past this, it has lost its end.
pub const MAX_LENGTH: usize = 256;
const BEL: u8 = 7;
/// No key sends any of these after an Esc, but for `[6;` from Page Down with a modifier.
const OPENINGS: [&str; 7] = ["[?", "[6;", "]11;", "P>|", "P0$r", "P1$r", "_G"];

/// What some bytes start with, the Esc before them left out. A Windows console leaves every Esc out.
pub fn start(bytes: &[u8]) -> Start {
    let Some(opening) = OPENINGS.iter().find(|opening| bytes.starts_with(opening.as_bytes()))
    else {
        let is_unclear = OPENINGS.iter().any(|opening| opening.as_bytes().starts_with(bytes));
        return if is_unclear { Start::Unclear } else { Start::Other };
    };
    let rest = &bytes[opening.len()..];
    let end = if opening.starts_with('[') {
        rest.iter().position(|byte| !(0x20..0x40).contains(byte))
    } else {
        rest.iter().position(|byte| [BEL, b'\\'].contains(byte))
    };
    let Some(end) = end else {
        let is_lost = rest.len() > MAX_LENGTH;
        return if is_lost {
            Start::Reply(bytes.len(), Response::Other)
        } else {
            Start::Unfinished
        };
    };
    let text = String::from_utf8_lossy(&rest[..end]);
    let text = text.trim_end_matches('\x1b');
    let numbers: Vec<u32> = text.split(';').flat_map(str::parse).collect();
    let reply = match (*opening, rest[end], &numbers[..]) {
        // The first number is the kind of terminal, and the others are what it can do.
        ("[?", b'c', _) => {
            Response::Attributes { has_sixel: numbers.iter().skip(1).any(|&it| it == 4) }
        }
        ("[?", b'S', &[1, 0, colours]) => Response::Colours(colours),
        ("[6;", b't', &[height @ ..=0xffff, width @ ..=0xffff]) => {
            Response::CellSize(width as u16, height as u16)
        }
        ("[6;", b't', _) => Response::Other,
        ("[6;", ..) | ("[?", ..0x20, _) => return Start::Other,
        ("]11;", ..) => colour(text).map_or(Response::Other, Response::Background),
        ("P>|", ..) => Response::Name(text.to_owned()),
        ("P1$r", ..) => Response::TrueColour(text.replace(';', ":").ends_with(":1:2:3m")),
        ("_G", ..) => Response::Kitty { is_supported: text.ends_with(";OK") },
        _ => Response::Other,
    };
    Start::Reply(opening.len() + end + 1, reply)
}

/// `rgb:1616/1616/1a1a`, with two or four digits a channel.
fn colour(text: &str) -> Option<Rgb> {
    let mut channels = text.split_once(':')?.1.split('/');
    let mut next = || u8::from_str_radix(channels.next()?.get(..2)?, 16).ok();
    Some([next()?, next()?, next()?])
}

//! Parses the terminal's responses to queries. Responses arrive in the same stream as key presses.

use std::ops::Range;

use crate::drawing::Rgb;

#[derive(Clone, Debug, PartialEq)]
pub enum TerminalResponse {
    /// The primary device attributes. Every terminal answers this query, and answers queries in
    /// order, so this response ends each round of queries.
    Attributes {
        has_sixel: bool,
    },
    /// The terminal's name and version.
    Name(String),
    /// The width and the height of a cell, in pixels.
    CellSize(u16, u16),
    Background(Rgb),
    /// The number of colours that a sixel image may use.
    SixelColours(u32),
    Kitty {
        is_supported: bool,
    },
    /// Whether the terminal kept an RGB colour exactly as it was set.
    TrueColour(bool),
    /// A sequence that has the form of a response but carries nothing useful.
    Other,
}

/// The result of looking for a response at the start of some input bytes.
#[derive(Debug, PartialEq)]
pub enum ResponseParseResult {
    /// The bytes start with a complete response of this length.
    Complete(usize, TerminalResponse),
    /// There are too few bytes to tell a response from a key press.
    Ambiguous,
    Incomplete,
    NotAResponse,
}

/// No response is longer than this many bytes. A longer sequence must have lost its terminator.
pub const MAX_LENGTH: usize = 256;
const BEL: u8 = 7;
/// A terminal lists this number among its device attributes if it supports sixels.
const SIXEL_ATTRIBUTE: u32 = 4;
/// The parameter and intermediate bytes of a control sequence, which come before its final byte.
pub const PARAMETER_BYTES: Range<u8> = 0x20..0x40;
/// The bytes that follow Esc at the start of a response. No key sends these, except that Page Down
/// with a modifier sends `[6;`.
const PREFIXES: [&str; 7] = ["[?", "[6;", "]11;", "P>|", "P0$r", "P1$r", "_G"];

/// Parses the response at the start of `bytes`, which must not include the leading Esc. A Windows
/// console omits every Esc.
pub fn parse(bytes: &[u8]) -> ResponseParseResult {
    let Some(prefix) = PREFIXES.iter().find(|prefix| bytes.starts_with(prefix.as_bytes())) else {
        let is_ambiguous = PREFIXES.iter().any(|prefix| prefix.as_bytes().starts_with(bytes));
        return if is_ambiguous {
            ResponseParseResult::Ambiguous
        } else {
            ResponseParseResult::NotAResponse
        };
    };
    let rest = &bytes[prefix.len()..];
    let end = if prefix.starts_with('[') {
        rest.iter().position(|byte| !PARAMETER_BYTES.contains(byte))
    } else {
        rest.iter().position(|byte| [BEL, b'\\'].contains(byte))
    };
    let Some(end) = end else {
        let is_too_long = rest.len() > MAX_LENGTH;
        return if is_too_long {
            ResponseParseResult::Complete(bytes.len(), TerminalResponse::Other)
        } else {
            ResponseParseResult::Incomplete
        };
    };
    let text = String::from_utf8_lossy(&rest[..end]);
    let text = text.trim_end_matches('\x1b');
    let numbers: Vec<u32> = text.split(';').flat_map(str::parse).collect();
    let response = match (*prefix, rest[end], &numbers[..]) {
        // The first number identifies the kind of terminal, and the other numbers list its
        // features.
        ("[?", b'c', _) => TerminalResponse::Attributes {
            has_sixel: numbers.iter().skip(1).any(|&feature| feature == SIXEL_ATTRIBUTE),
        },
        ("[?", b'S', &[1, 0, colours]) => TerminalResponse::SixelColours(colours),
        ("[6;", b't', &[height @ ..=0xffff, width @ ..=0xffff]) => {
            TerminalResponse::CellSize(width as u16, height as u16)
        }
        ("[6;", b't', _) => TerminalResponse::Other,
        ("[6;", ..) | ("[?", ..0x20, _) => return ResponseParseResult::NotAResponse,
        ("]11;", ..) => {
            parse_colour(text).map_or(TerminalResponse::Other, TerminalResponse::Background)
        }
        ("P>|", ..) => TerminalResponse::Name(text.to_owned()),
        ("P1$r", ..) => TerminalResponse::TrueColour(text.replace(';', ":").ends_with(":1:2:3m")),
        ("_G", ..) => TerminalResponse::Kitty { is_supported: text.ends_with(";OK") },
        _ => TerminalResponse::Other,
    };
    ResponseParseResult::Complete(prefix.len() + end + 1, response)
}

/// Parses a colour such as `rgb:1616/1616/1a1a`, which has two or four hex digits per channel.
fn parse_colour(text: &str) -> Option<Rgb> {
    let mut channels = text.split_once(':')?.1.split('/');
    let mut next_channel = || u8::from_str_radix(channels.next()?.get(..2)?, 16).ok();
    Some([next_channel()?, next_channel()?, next_channel()?])
}

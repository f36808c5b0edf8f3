//! Decodes the bytes from a Unix terminal into keys, clicks, pastes and responses. crossterm's
//! reader is not used, because it mistakes the delayed second half of an escape sequence for keys,
//! and blocks after a sequence that it does not know.

use std::time::Duration;

use ratatui::layout::Position;

use super::input::Input;
use super::response::{self, PARAMETER_BYTES, ResponseParseResult};
use crate::app::keys::Key;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// An Esc byte counts as the Esc key once nothing has followed it for this long.
const ESC_TIMEOUT: Duration = Duration::from_millis(30);
/// On a slow connection, the rest of an escape sequence can be delayed by this long.
const SEQUENCE_TIMEOUT: Duration = Duration::from_millis(500);
/// How long to wait for the rest of the terminal's response to a query. The wait can be long,
/// because the start of a response cannot be mistaken for a key press.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct InputDecoder {
    pending: Vec<u8>,
    /// Whether the Esc at the start of the pending bytes has already been reported as a key.
    is_esc_reported: bool,
}

impl InputDecoder {
    /// Returns how long to wait for more bytes before calling [`InputDecoder::handle_timeout`].
    /// `None` means no time limit.
    pub fn next_byte_timeout(&self, is_response_pending: bool) -> Option<Duration> {
        match &self.pending[..] {
            [] => None,
            [ESC] if !self.is_esc_reported && !is_response_pending => Some(ESC_TIMEOUT),
            [ESC, rest @ ..] if response::parse(rest) == ResponseParseResult::Incomplete => {
                Some(RESPONSE_TIMEOUT)
            }
            _ => Some(SEQUENCE_TIMEOUT),
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        // After a pause, the new bytes belong to the preceding Esc only if they continue an escape
        // sequence.
        let may_continue_sequence = matches!(bytes.first(), Some(b'[' | b'O'))
            || matches!(
                response::parse(bytes),
                ResponseParseResult::Complete(..) | ResponseParseResult::Incomplete
            );
        if self.is_esc_reported && self.pending == [ESC] && !may_continue_sequence {
            *self = InputDecoder::default();
        }
        self.pending.extend(bytes);
        let mut inputs = Vec::new();
        let mut consumed = 0;
        while let Some((length, input)) = decode_next(&self.pending[consumed..]) {
            self.is_esc_reported = false;
            inputs.extend(input);
            consumed += length;
        }
        self.pending.drain(..consumed);
        inputs
    }

    /// Handles a pause in the input. A pending Esc is reported as a key, but is kept a while longer
    /// in case it does start an escape sequence.
    pub fn handle_timeout(&mut self) -> Vec<Input> {
        let was_reported = std::mem::take(&mut self.is_esc_reported);
        let keys = match std::mem::take(&mut self.pending)[..] {
            [ESC] | [ESC, ESC] if !was_reported => {
                self.pending = vec![ESC];
                self.is_esc_reported = true;
                vec![Key::Esc]
            }
            // The user pressed Esc and then a bracket key.
            [ESC, b'['] if was_reported => vec![Key::Char('[')],
            [ESC, b']'] => vec![Key::Esc, Key::Char(']')],
            _ => Vec::new(),
        };
        keys.into_iter().map(Input::Key).collect()
    }
}

/// Decodes the first key or escape sequence in `bytes`. Returns its length and its input event, if
/// it has any, or `None` if it is incomplete.
fn decode_next(bytes: &[u8]) -> Option<(usize, Option<Input>)> {
    let key = |length, key| Some((length, Some(Input::Key(key))));
    if let [ESC, rest @ ..] = bytes {
        match response::parse(rest) {
            ResponseParseResult::Complete(length, response) => {
                return Some((1 + length, Some(Input::Response(response))));
            }
            ResponseParseResult::Ambiguous | ResponseParseResult::Incomplete => return None,
            ResponseParseResult::NotAResponse => {}
        }
    }
    match *bytes {
        [] | [ESC, ESC] | [ESC, b'O'] | [ESC, ESC, b'['] => None,
        // This is the Esc key, followed immediately by a terminal response.
        [ESC, ESC, b'[', b'?', ..] => key(1, Key::Esc),
        // macOS terminals send Option with an arrow key in either of these two forms.
        [ESC, ESC, b'[' | b'O', ..] => Some((1, None)),
        [ESC, b'b' | b'f', ..] => Some((2, None)),
        [ESC, b'[', ..] => decode_control_sequence(bytes),
        [ESC, b'O', last, ..] => Some((3, key_for_sequence("", last).map(Input::Key))),
        [ESC, ..] => key(1, Key::Esc),
        [b'\r' | b'\n', ..] => key(1, Key::Enter),
        [b'\t', ..] => key(1, Key::Tab),
        [0x08 | 0x7f, ..] => key(1, Key::Backspace),
        [control @ 1..=26, ..] => key(1, Key::Ctrl((b'a' + control - 1).into())),
        _ => {
            let start = &bytes[..bytes.len().min(4)];
            match start.utf8_chunks().next()?.valid().chars().next() {
                Some(c) => key(c.len_utf8(), Key::Char(c)),
                None => std::str::from_utf8(start).err()?.error_len().map(|length| (length, None)),
            }
        }
    }
}

/// Decodes a control sequence. `bytes` must start with `ESC [`.
fn decode_control_sequence(bytes: &[u8]) -> Option<(usize, Option<Input>)> {
    if let Some(pasted) = bytes.strip_prefix(PASTE_START) {
        let length = pasted.windows(PASTE_END.len()).position(|window| window == PASTE_END)?;
        let text = String::from_utf8_lossy(&pasted[..length]).into_owned();
        return Some((PASTE_START.len() + length + PASTE_END.len(), Some(Input::Paste(text))));
    }
    match bytes[2..] {
        // The Linux console sends its function keys as `ESC [ [` and a letter.
        [b'['] => return None,
        [b'[', b'E', ..] => return Some((4, Some(Input::Key(Key::F5)))),
        [b'[', _, ..] => return Some((4, None)),
        // An X10 mouse report has three raw bytes, each offset by 32.
        [b'M', button, x, y, ..] => {
            let [button, x, y] = [button, x, y].map(|byte| u16::from(byte.saturating_sub(32)));
            return Some((6, decode_mouse(button, x, y)));
        }
        [b'M', ..] => return None,
        _ => {}
    }
    let end = 2 + bytes[2..].iter().position(|byte| !PARAMETER_BYTES.contains(byte))?;
    let parameters = String::from_utf8_lossy(&bytes[2..end]);
    let last = bytes[end];
    let input = match (parameters.strip_prefix('<'), last) {
        // If an invalid byte interrupts the sequence, that byte is left to be decoded next.
        (_, ..0x40 | 0x7f..) => return Some((end, None)),
        (Some(report), b'M') => {
            match report.split(';').flat_map(str::parse).collect::<Vec<u16>>()[..] {
                [button, x, y] => decode_mouse(button, x, y),
                _ => None,
            }
        }
        _ => {
            key_for_sequence(parameters.split(';').next().unwrap_or_default(), last).map(Input::Key)
        }
    };
    Some((end + 1, input))
}

/// Returns the key for an escape sequence, given its first parameter and its final byte. Modifiers
/// are ignored.
fn key_for_sequence(number: &str, last: u8) -> Option<Key> {
    Some(match (number, last) {
        (_, b'A') => Key::Up,
        (_, b'B') => Key::Down,
        (_, b'C') => Key::Right,
        (_, b'D') => Key::Left,
        (_, b'H') | ("1" | "7", b'~') => Key::Home,
        (_, b'F') | ("4" | "8", b'~') => Key::End,
        (_, b'Z') => Key::BackTab,
        ("", b'M') => Key::Enter,
        ("3", b'~') => Key::Backspace,
        ("5", b'~') => Key::PageUp,
        ("6", b'~') => Key::PageDown,
        ("15", b'~') => Key::F5,
        _ => return None,
    })
}

/// Decodes a mouse report, whose coordinates start at 1. Only the left button and the wheel are
/// handled.
fn decode_mouse(button: u16, x: u16, y: u16) -> Option<Input> {
    const MODIFIERS: u16 = 4 | 8 | 16;
    const LEFT_PRESS: u16 = 0;
    const LEFT_DRAG: u16 = 32;
    const WHEEL_UP: u16 = 64;
    const WHEEL_DOWN: u16 = 65;
    let position = Position::new(x.checked_sub(1)?, y.checked_sub(1)?);
    match button & !MODIFIERS {
        LEFT_PRESS => Some(Input::MousePress(position)),
        LEFT_DRAG => Some(Input::MouseDrag(position.x)),
        WHEEL_UP => Some(Input::MouseWheel(position, -1)),
        WHEEL_DOWN => Some(Input::MouseWheel(position, 1)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::terminal::response::TerminalResponse;
    use nqueens_testing::seeded_proptest_config;

    #[test]
    fn a_split_or_delayed_sequence_decodes_as_one_key() {
        for (text, key) in [
            ("\x1b[6~", Key::PageDown),
            ("\x1bOA", Key::Up),
            ("\x1b\x1b[A", Key::Up),
            ("\x1b[1;3D", Key::Left),
            ("ㅂ", Key::Char('ㅂ')),
        ] {
            for (cut, is_late) in (1..text.len()).flat_map(|cut| [(cut, false), (cut, true)]) {
                let mut decoder = InputDecoder::default();
                let mut inputs = decoder.feed(&text.as_bytes()[..cut]);
                if is_late && decoder.next_byte_timeout(false) == Some(ESC_TIMEOUT) {
                    assert_eq!(decoder.handle_timeout(), [Input::Key(Key::Esc)]);
                }
                inputs.extend(decoder.feed(&text.as_bytes()[cut..]));
                assert_eq!(inputs, [Input::Key(key)], "{text:?} {cut}");
            }
        }
    }

    #[test]
    fn esc_is_reported_once_and_does_not_change_the_next_key() {
        for key in ['l', '[', ']', 'b', 'f'] {
            let mut decoder = InputDecoder::default();
            let inputs = [
                decoder.feed(&[ESC]),
                decoder.handle_timeout(),
                decoder.feed(&[key as u8]),
                decoder.handle_timeout(),
            ];
            assert!(
                inputs.into_iter().flatten().eq([Key::Esc, Key::Char(key)].map(Input::Key)),
                "{key}"
            );
        }
    }

    #[test]
    fn a_split_response_is_decoded_without_affecting_the_keys_around_it() {
        for (text, response) in [
            ("\x1b[?63;1;4;22c", TerminalResponse::Attributes { has_sixel: true }),
            ("\x1b[6;19;9t", TerminalResponse::CellSize(9, 19)),
            ("\x1b[?1;0;256S", TerminalResponse::SixelColours(256)),
            ("\x1b]11;rgb:1616/1717/1a1a\x07", TerminalResponse::Background([0x16, 0x17, 0x1a])),
            ("\x1bP>|foot(1.16)\x1b\\", TerminalResponse::Name("foot(1.16)".into())),
            ("\x1bP1$r0;48;2;1;2;3m\x1b\\", TerminalResponse::TrueColour(true)),
            ("\x1b_Gi=31;OK\x1b\\", TerminalResponse::Kitty { is_supported: true }),
        ] {
            for cut in 1..text.len() {
                let mut decoder = InputDecoder::default();
                let mut inputs = decoder.feed(format!("l{}", &text[..cut]).as_bytes());
                assert!(decoder.next_byte_timeout(true) >= Some(SEQUENCE_TIMEOUT));
                inputs.extend(decoder.feed(format!("{}h", &text[cut..]).as_bytes()));
                let [before, after] = ['l', 'h'].map(|c| Input::Key(Key::Char(c)));
                assert_eq!(
                    inputs,
                    [before, Input::Response(response.clone()), after],
                    "{text:?} {cut}"
                );
            }
        }
        let inputs = InputDecoder::default().feed(b"\x1b\x1b[?62c\x1b[6;5~");
        assert_eq!(inputs[0], Input::Key(Key::Esc));
        assert_eq!(inputs[2], Input::Key(Key::PageDown));
    }

    proptest! {
        #![proptest_config(seeded_proptest_config(300))]

        #[test]
        fn a_key_is_decoded_after_any_bytes_and_a_pause(bytes in prop::collection::vec(prop::sample::select(&b"\x1b\x1b[[O<M;2001~\xe3\x85\xffa"[..]), 0..12)) {
            let mut decoder = InputDecoder::default();
            decoder.feed(&bytes);
            decoder.handle_timeout();
            decoder.handle_timeout();
            prop_assert_eq!(decoder.feed(b"l"), [Input::Key(Key::Char('l'))]);
        }
    }
}

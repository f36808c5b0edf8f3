//! The bytes from a Unix terminal as keys, clicks, pastes and answers. crossterm's own reader takes
//! the second half of a late escape sequence for keys, and blocks after one that it does not know.

use std::time::Duration;

use ratatui::layout::Position;

use super::input::Input;
use super::response::{self, Start};
use crate::app::keys::Key;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// A lone Esc is a key once nothing has followed it for this long.
const ESC_WAIT: Duration = Duration::from_millis(30);
/// On a slow link, the rest of a sequence can be this late.
const REST_WAIT: Duration = Duration::from_millis(500);
/// What has begun as an answer is no key, however slowly it comes.
const ANSWER_WAIT: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Decoder {
    pending: Vec<u8>,
    /// Whether the Esc that `pending` starts with has been given out as a key already.
    is_esc_given: bool,
}

impl Decoder {
    /// How long to wait for more bytes before calling [`Decoder::time_out`]; `None` is for ever.
    pub fn patience(&self, is_answer_due: bool) -> Option<Duration> {
        match &self.pending[..] {
            [] => None,
            [ESC] if !self.is_esc_given && !is_answer_due => Some(ESC_WAIT),
            [ESC, rest @ ..] if response::start(rest) == Start::Unfinished => Some(ANSWER_WAIT),
            _ => Some(REST_WAIT),
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        // After a pause, only a sequence can belong to the Esc before it.
        let may_go_on = matches!(bytes.first(), Some(b'[' | b'O'))
            || matches!(response::start(bytes), Start::Reply(..) | Start::Unfinished);
        if self.is_esc_given && self.pending == [ESC] && !may_go_on {
            *self = Decoder::default();
        }
        self.pending.extend(bytes);
        let (mut inputs, mut done) = (Vec::new(), 0);
        while let Some((length, input)) = first(&self.pending[done..]) {
            self.is_esc_given = false;
            inputs.extend(input);
            done += length;
        }
        self.pending.drain(..done);
        inputs
    }

    /// An Esc is given out, and kept a while longer in case it does start a sequence.
    pub fn time_out(&mut self) -> Vec<Input> {
        let was_given = std::mem::take(&mut self.is_esc_given);
        let keys = match std::mem::take(&mut self.pending)[..] {
            [ESC] | [ESC, ESC] if !was_given => {
                (self.pending, self.is_esc_given) = (vec![ESC], true);
                vec![Key::Esc]
            }
            // The user pressed Esc, and then this key.
            [ESC, b'['] if was_given => vec![Key::Char('[')],
            [ESC, b']'] => vec![Key::Esc, Key::Char(']')],
            _ => Vec::new(),
        };
        keys.into_iter().map(Input::Key).collect()
    }
}

/// The length of the first thing in `bytes`, and what it means if anything. `None` if it is not whole.
fn first(bytes: &[u8]) -> Option<(usize, Option<Input>)> {
    let key = |length, key| Some((length, Some(Input::Key(key))));
    if let [ESC, rest @ ..] = bytes {
        match response::start(rest) {
            Start::Reply(length, reply) => return Some((1 + length, Some(Input::Response(reply)))),
            Start::Unclear | Start::Unfinished => return None,
            Start::Other => {}
        }
    }
    match *bytes {
        [] | [ESC, ESC] | [ESC, b'O'] | [ESC, ESC, b'['] => None,
        // The key, and an answer right after it.
        [ESC, ESC, b'[', b'?', ..] => key(1, Key::Esc),
        // Option with an arrow, in one of its two forms or the other.
        [ESC, ESC, b'[' | b'O', ..] => Some((1, None)),
        [ESC, b'b' | b'f', ..] => Some((2, None)),
        [ESC, b'[', ..] => sequence(bytes),
        [ESC, b'O', last, ..] => Some((3, named("", last).map(Input::Key))),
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

/// `bytes` starts with `ESC [`.
fn sequence(bytes: &[u8]) -> Option<(usize, Option<Input>)> {
    if let Some(pasted) = bytes.strip_prefix(PASTE_START) {
        let length = pasted.windows(PASTE_END.len()).position(|window| window == PASTE_END)?;
        let text = String::from_utf8_lossy(&pasted[..length]).into_owned();
        return Some((PASTE_START.len() + length + PASTE_END.len(), Some(Input::Paste(text))));
    }
    match bytes[2..] {
        // The function keys of the Linux console.
        [b'['] => return None,
        [b'[', last, ..] => return Some((4, (last == b'E').then_some(Input::Key(Key::F5)))),
        // The oldest form of a mouse report has three raw bytes.
        [b'M', button, x, y, ..] => {
            let [button, x, y] = [button, x, y].map(|byte| u16::from(byte.saturating_sub(32)));
            return Some((6, mouse(button, x, y)));
        }
        [b'M', ..] => return None,
        _ => {}
    }
    let end = 2 + bytes[2..].iter().position(|byte| !(0x20..0x40).contains(byte))?;
    let (parameters, last) = (String::from_utf8_lossy(&bytes[2..end]), bytes[end]);
    let input = match (parameters.strip_prefix('<'), last) {
        // A sequence that is broken off leaves the byte that broke it.
        (_, ..0x40 | 0x7f..) => return Some((end, None)),
        (Some(report), b'M') => {
            match report.split(';').flat_map(str::parse).collect::<Vec<u16>>()[..] {
                [button, x, y] => mouse(button, x, y),
                _ => None,
            }
        }
        _ => named(parameters.split(';').next().unwrap_or_default(), last).map(Input::Key),
    };
    Some((end + 1, input))
}

/// A key by its sequence's first number and last byte. Modifiers make no difference.
fn named(number: &str, last: u8) -> Option<Key> {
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

/// Only the left button counts. A report counts its cells from 1.
fn mouse(button: u16, x: u16, y: u16) -> Option<Input> {
    const MODIFIERS: u16 = 4 | 8 | 16;
    const MOVED: u16 = 32;
    match button & !MODIFIERS {
        0 => Some(Input::Press(Position::new(x.checked_sub(1)?, y.checked_sub(1)?))),
        MOVED => Some(Input::Drag(x.checked_sub(1)?)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::terminal::response::Response;
    use nqueens_testing::seeded;

    #[test]
    fn a_sequence_is_one_key_wherever_it_is_cut_and_however_late_its_rest() {
        for (text, key) in [
            ("\x1b[6~", Key::PageDown),
            ("\x1bOA", Key::Up),
            ("\x1b\x1b[A", Key::Up),
            ("\x1b[1;3D", Key::Left),
            ("ㅂ", Key::Char('ㅂ')),
        ] {
            for (cut, is_late) in (1..text.len()).flat_map(|cut| [(cut, false), (cut, true)]) {
                let mut decoder = Decoder::default();
                let mut inputs = decoder.feed(&text.as_bytes()[..cut]);
                if is_late && decoder.patience(false) == Some(ESC_WAIT) {
                    assert_eq!(decoder.time_out(), [Input::Key(Key::Esc)]);
                }
                inputs.extend(decoder.feed(&text.as_bytes()[cut..]));
                assert_eq!(inputs, [Input::Key(key)], "{text:?} {cut}");
            }
        }
    }

    #[test]
    fn a_key_after_esc_is_that_key_and_esc_comes_once() {
        for key in ['l', '[', ']', 'b', 'f'] {
            let mut decoder = Decoder::default();
            let inputs = [
                decoder.feed(&[ESC]),
                decoder.time_out(),
                decoder.feed(&[key as u8]),
                decoder.time_out(),
            ];
            assert!(
                inputs.into_iter().flatten().eq([Key::Esc, Key::Char(key)].map(Input::Key)),
                "{key}"
            );
        }
    }

    #[test]
    fn an_answer_is_no_key_wherever_it_is_cut_and_leaves_the_keys_around_it() {
        for (text, answer) in [
            ("\x1b[?63;1;4;22c", Response::Attributes { has_sixel: true }),
            ("\x1b[6;19;9t", Response::CellSize(9, 19)),
            ("\x1b[?1;0;256S", Response::Colours(256)),
            ("\x1b]11;rgb:1616/1717/1a1a\x07", Response::Background([0x16, 0x17, 0x1a])),
            ("\x1bP>|foot(1.16)\x1b\\", Response::Name("foot(1.16)".into())),
            ("\x1bP1$r0;48;2;1;2;3m\x1b\\", Response::TrueColour(true)),
            ("\x1b_Gi=31;OK\x1b\\", Response::Kitty { is_supported: true }),
        ] {
            for cut in 1..text.len() {
                let mut decoder = Decoder::default();
                let mut inputs = decoder.feed(format!("l{}", &text[..cut]).as_bytes());
                assert!(decoder.patience(true) >= Some(REST_WAIT));
                inputs.extend(decoder.feed(format!("{}h", &text[cut..]).as_bytes()));
                let [before, after] = ['l', 'h'].map(|c| Input::Key(Key::Char(c)));
                assert_eq!(
                    inputs,
                    [before, Input::Response(answer.clone()), after],
                    "{text:?} {cut}"
                );
            }
        }
        let inputs = Decoder::default().feed(b"\x1b\x1b[?62c\x1b[6;5~");
        assert_eq!(inputs[0], Input::Key(Key::Esc));
        assert_eq!(inputs[2], Input::Key(Key::PageDown));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn after_any_bytes_and_a_pause_a_key_arrives(bytes in prop::collection::vec(prop::sample::select(&b"\x1b\x1b[[O<M;2001~\xe3\x85\xffa"[..]), 0..12)) {
            let mut decoder = Decoder::default();
            decoder.feed(&bytes);
            decoder.time_out();
            decoder.time_out();
            prop_assert_eq!(decoder.feed(b"l"), [Input::Key(Key::Char('l'))]);
        }
    }
}

//! Reads input from a Windows console. The module's unit tests run on every platform.
#![cfg_attr(not(windows), expect(dead_code))]

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::input::Input;
use super::response::{self, ResponseParseResult};
use crate::app::keys::Key;

/// Characters that arrive within this time of each other are pasted, since neither typing nor key
/// repeat is this fast.
const BURST_TIMEOUT: Duration = Duration::from_millis(8);
/// The reader waits this long for the rest of an incomplete response from the terminal.
const RESPONSE_TIMEOUT: Duration = Duration::from_millis(500);
/// The reader checks for Ctrl-Break at this interval.
const BREAK_CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// Starts the thread that reads the console. Ctrl-Break sets `is_interrupted`, because it does not
/// arrive as a key even in raw mode.
pub fn spawn_reader(sender: Sender<Input>, is_interrupted: Arc<AtomicBool>) {
    std::thread::spawn(move || {
        while !is_interrupted.load(Ordering::Relaxed)
            && let Ok(burst) = read_input_burst()
        {
            for input in detect_paste(burst) {
                sender.send(input)?;
            }
        }
        sender.send(Input::Closed)
    });
}

/// Reads the next input event and, if it is a character, the events that follow immediately.
fn read_input_burst() -> io::Result<Vec<Input>> {
    let mut burst = Vec::new();
    let mut timeout = BREAK_CHECK_INTERVAL;
    while event::poll(timeout)? {
        burst.extend(translate_event(event::read()?));
        let is_incomplete = replace_keys_with_response(&mut burst);
        if burst
            .last()
            .is_some_and(|input| input_byte(input).is_none() && input_char(input).is_none())
        {
            break;
        }
        timeout = if is_incomplete { RESPONSE_TIMEOUT } else { BURST_TIMEOUT };
    }
    Ok(burst)
}

/// If a burst ends with a complete terminal response, replaces those keys with the response.
/// Returns true if the burst ends with an incomplete response. Responses arrive as key events,
/// usually without their Esc.
fn replace_keys_with_response(burst: &mut Vec<Input>) -> bool {
    let mut bytes: Vec<u8> =
        burst.iter().rev().take(response::MAX_LENGTH).map_while(input_byte).collect();
    bytes.reverse();
    for first in 0..bytes.len() {
        match response::parse(&bytes[first..]) {
            ResponseParseResult::Complete(length, response) if first + length == bytes.len() => {
                burst.truncate(burst.len() - length);
                if bytes[..first].ends_with(b"\x1b") {
                    burst.pop();
                }
                burst.push(Input::Response(response));
                return false;
            }
            ResponseParseResult::Incomplete => return true,
            _ => {}
        }
    }
    false
}

fn input_byte(input: &Input) -> Option<u8> {
    match *input {
        Input::Key(Key::Esc) => Some(0x1b),
        Input::Key(Key::Ctrl('g')) => Some(0x07),
        Input::Key(Key::Char(c)) => c.try_into().ok(),
        _ => None,
    }
}

fn input_char(input: &Input) -> Option<char> {
    match input {
        Input::Key(Key::Char(c)) => Some(*c),
        Input::Key(Key::Enter) => Some('\n'),
        Input::Key(Key::Tab) => Some('\t'),
        _ => None,
    }
}

/// Turns a burst of several characters into a paste. The console does not mark a paste, but sends
/// its text as key events all at once.
fn detect_paste(mut burst: Vec<Input>) -> Vec<Input> {
    let text: String = burst.iter().filter_map(input_char).collect();
    if text.chars().count() > 1 {
        burst.retain(|input| input_char(input).is_none());
        burst.insert(0, Input::Paste(text));
    }
    burst
}

fn translate_event(event: Event) -> Vec<Input> {
    match event {
        Event::Key(event) => translate_key(event).into_iter().map(Input::Key).collect(),
        Event::Paste(text) => vec![Input::Paste(text)],
        Event::Mouse(mouse) => {
            let position = Position::new(mouse.column, mouse.row);
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => vec![Input::MousePress(position)],
                MouseEventKind::Drag(MouseButton::Left) => vec![Input::MouseDrag(position.x)],
                MouseEventKind::ScrollUp => vec![Input::MouseWheel(position, -1)],
                MouseEventKind::ScrollDown => vec![Input::MouseWheel(position, 1)],
                _ => vec![],
            }
        }
        Event::Resize(..) => vec![Input::Resize],
        _ => vec![],
    }
}

fn translate_key(event: KeyEvent) -> Vec<Key> {
    // Windows also reports key releases, which are ignored.
    if event.kind == KeyEventKind::Release {
        return vec![];
    }
    // Windows reports AltGr, which types `[` on many keyboard layouts, as Ctrl with Alt.
    let modifiers = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let key = match event.code {
        KeyCode::Char(c) if modifiers == KeyModifiers::CONTROL => Key::Ctrl(c),
        // When Esc and a letter arrive together, the console reports Alt with that letter.
        KeyCode::Char(c) if modifiers == KeyModifiers::ALT => return vec![Key::Esc, Key::Char(c)],
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Tab if event.modifiers.contains(KeyModifiers::SHIFT) => Key::BackTab,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace | KeyCode::Delete => Key::Backspace,
        KeyCode::Esc => Key::Esc,
        KeyCode::F(5) => Key::F5,
        _ => return vec![],
    };
    vec![key]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn key_presses_and_repeats_are_read_and_releases_are_ignored() {
        let kinds = [KeyEventKind::Press, KeyEventKind::Repeat, KeyEventKind::Release];
        let counts = kinds.map(|kind| {
            translate_key(KeyEvent::new_with_kind(KeyCode::Right, KeyModifiers::NONE, kind)).len()
        });
        assert_eq!(counts, [1, 1, 0]);
    }

    #[test]
    fn a_burst_of_characters_is_a_paste() {
        let typed = |text: &str| text.chars().map(|c| Input::Key(Key::Char(c))).collect::<Vec<_>>();
        assert_eq!(detect_paste(typed("see the tree")), [Input::Paste("see the tree".into())]);
        assert_eq!(detect_paste(typed("e")), typed("e"));
    }

    #[test]
    fn a_response_is_extracted_from_the_keys_with_or_without_its_esc() {
        use crate::terminal::response::TerminalResponse;
        for (text, response) in [
            ("l[?61;4;6c", TerminalResponse::Attributes { has_sixel: true }),
            ("l\x1b[6;20;10t", TerminalResponse::CellSize(10, 20)),
            ("l]11;rgb:0c0c/0c0c/0c0c\\", TerminalResponse::Background([12; 3])),
            ("l\x1b]11;rgb:ffff/ffff/ffff\x1b\\", TerminalResponse::Background([255; 3])),
        ] {
            let mut burst = Vec::new();
            let mut waits = Vec::new();
            for c in text.chars() {
                burst.push(Input::Key(if c == '\x1b' { Key::Esc } else { Key::Char(c) }));
                waits.push(replace_keys_with_response(&mut burst));
            }
            assert!(waits.ends_with(&[true, true, true, false]) && !waits[1], "{text:?}");
            let inputs = [Input::Key(Key::Char('l')), Input::Response(response)];
            assert_eq!(detect_paste(burst), inputs);
        }
    }

    #[test]
    fn alt_gr_types_its_character() {
        let event = KeyEvent::new(KeyCode::Char('['), KeyModifiers::CONTROL | KeyModifiers::ALT);
        assert_eq!(translate_key(event), [Key::Char('[')]);
    }
}

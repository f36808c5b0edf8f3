//! Reads a Windows console. The tests of its rules run everywhere.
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
use super::response::{self, Start};
use crate::app::keys::Key;

/// No typist is this quick, and no key repeats this fast.
const BURST_GAP: Duration = Duration::from_millis(8);
/// The rest of an answer from the terminal can be this late.
const ANSWER_GAP: Duration = Duration::from_millis(500);
/// How often the reader looks whether Ctrl-Break has been pressed.
const BREAK_CHECK: Duration = Duration::from_millis(100);

/// `is_broken` is set by Ctrl-Break, which is no key even in raw mode.
pub fn listen(sender: Sender<Input>, is_broken: Arc<AtomicBool>) {
    std::thread::spawn(move || {
        while !is_broken.load(Ordering::Relaxed)
            && let Ok(burst) = read_burst()
        {
            for input in as_typed_or_pasted(burst) {
                sender.send(input)?;
            }
        }
        sender.send(Input::Closed)
    });
}

/// The next input, and whatever follows a character at once.
fn read_burst() -> io::Result<Vec<Input>> {
    let (mut burst, mut wait) = (Vec::new(), BREAK_CHECK);
    while event::poll(wait)? {
        burst.extend(translate(event::read()?));
        let is_unfinished = take_answer(&mut burst);
        if burst.last().is_some_and(|input| byte(input).is_none() && character(input).is_none()) {
            break;
        }
        wait = if is_unfinished { ANSWER_GAP } else { BURST_GAP };
    }
    Ok(burst)
}

/// The terminal's answers come as keys, mostly without their Esc. Puts the answer that a burst ends
/// with in place of its keys, or else returns whether it ends with the start of one.
fn take_answer(burst: &mut Vec<Input>) -> bool {
    let mut bytes: Vec<u8> =
        burst.iter().rev().take(response::MAX_LENGTH).map_while(byte).collect();
    bytes.reverse();
    for first in 0..bytes.len() {
        match response::start(&bytes[first..]) {
            Start::Reply(length, answer) if first + length == bytes.len() => {
                let has_esc = bytes[..first].ends_with(b"\x1b");
                burst.truncate(burst.len() - length - usize::from(has_esc));
                burst.push(Input::Response(answer));
                return false;
            }
            Start::Unfinished => return true,
            _ => {}
        }
    }
    false
}

fn byte(input: &Input) -> Option<u8> {
    match *input {
        Input::Key(Key::Esc) => Some(0x1b),
        Input::Key(Key::Ctrl('g')) => Some(0x07),
        Input::Key(Key::Char(c)) => c.try_into().ok(),
        _ => None,
    }
}

fn character(input: &Input) -> Option<char> {
    match input {
        Input::Key(Key::Char(c)) => Some(*c),
        Input::Key(Key::Enter) => Some('\n'),
        Input::Key(Key::Tab) => Some('\t'),
        _ => None,
    }
}

/// The console has no mark for a paste. It sends the text as keys, all at once.
fn as_typed_or_pasted(mut burst: Vec<Input>) -> Vec<Input> {
    let text: String = burst.iter().filter_map(character).collect();
    if text.chars().count() > 1 {
        burst.retain(|input| character(input).is_none());
        burst.insert(0, Input::Paste(text));
    }
    burst
}

fn translate(event: Event) -> Vec<Input> {
    match event {
        Event::Key(event) => keys(event).into_iter().map(Input::Key).collect(),
        Event::Paste(text) => vec![Input::Paste(text)],
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            vec![Input::Press(Position::new(mouse.column, mouse.row))]
        }
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Drag(MouseButton::Left) => {
            vec![Input::Drag(mouse.column)]
        }
        Event::Resize(..) => vec![Input::Resize],
        _ => vec![],
    }
}

fn keys(event: KeyEvent) -> Vec<Key> {
    // Windows sends releases too.
    if event.kind == KeyEventKind::Release {
        return vec![];
    }
    // AltGr, which types `[` on many layouts, is Ctrl with Alt on Windows.
    let modifiers = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let key = match event.code {
        KeyCode::Char(c) if modifiers == KeyModifiers::CONTROL => Key::Ctrl(c),
        // Esc and a letter that arrive together are read as Alt with that letter.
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
    fn presses_and_repeats_count_and_releases_do_not() {
        let kinds = [KeyEventKind::Press, KeyEventKind::Repeat, KeyEventKind::Release];
        let counts = kinds.map(|kind| {
            keys(KeyEvent::new_with_kind(KeyCode::Right, KeyModifiers::NONE, kind)).len()
        });
        assert_eq!(counts, [1, 1, 0]);
    }

    #[test]
    fn a_burst_of_characters_is_a_paste() {
        let typed = |text: &str| text.chars().map(|c| Input::Key(Key::Char(c))).collect::<Vec<_>>();
        assert_eq!(
            as_typed_or_pasted(typed("see the tree")),
            [Input::Paste("see the tree".into())]
        );
        assert_eq!(as_typed_or_pasted(typed("e")), typed("e"));
    }

    #[test]
    fn an_answer_is_taken_from_among_the_keys_with_or_without_its_esc() {
        use crate::terminal::response::Response;
        for (text, answer) in [
            ("l[?61;4;6c", Response::Attributes { has_sixel: true }),
            ("l\x1b[6;20;10t", Response::CellSize(10, 20)),
            ("l]11;rgb:0c0c/0c0c/0c0c\\", Response::Background([12; 3])),
            ("l\x1b]11;rgb:ffff/ffff/ffff\x1b\\", Response::Background([255; 3])),
        ] {
            let (mut burst, mut waits) = (Vec::new(), Vec::new());
            for c in text.chars() {
                burst.push(Input::Key(if c == '\x1b' { Key::Esc } else { Key::Char(c) }));
                waits.push(take_answer(&mut burst));
            }
            assert!(waits.ends_with(&[true, true, true, false]) && !waits[1], "{text:?}");
            let inputs = [Input::Key(Key::Char('l')), Input::Response(answer)];
            assert_eq!(as_typed_or_pasted(burst), inputs);
        }
    }

    #[test]
    fn alt_gr_types_its_character() {
        let event = KeyEvent::new(KeyCode::Char('['), KeyModifiers::CONTROL | KeyModifiers::ALT);
        assert_eq!(keys(event), [Key::Char('[')]);
    }
}

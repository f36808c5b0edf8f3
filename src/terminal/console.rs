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
use crate::app::keys::Key;

/// No typist is this quick, and no key repeats this fast.
const BURST_GAP: Duration = Duration::from_millis(8);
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
        if burst.last().is_some_and(|input| character(input).is_none()) {
            break;
        }
        wait = BURST_GAP;
    }
    Ok(burst)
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
    fn alt_gr_types_its_character() {
        let event = KeyEvent::new(KeyCode::Char('['), KeyModifiers::CONTROL | KeyModifiers::ALT);
        assert_eq!(keys(event), [Key::Char('[')]);
    }
}

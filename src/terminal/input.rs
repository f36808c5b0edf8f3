//! Reads the terminal on a thread of its own. When a terminal closes, crossterm's reader spins
//! and never returns, so the main loop must not be the one that waits in it.

use std::sync::mpsc::Sender;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::app::keys::Key;

pub enum Input {
    Key(Key),
    Paste(String),
    Resize,
    /// The left button went down.
    Press(Position),
    /// It was moved to this column while down.
    Drag(u16),
    #[cfg(unix)]
    Signal(i32),
    Closed,
}

pub fn listen(sender: Sender<Input>) {
    std::thread::spawn(move || {
        while let Ok(event) = event::read() {
            if translate(event).into_iter().any(|input| sender.send(input).is_err()) {
                return;
            }
        }
        let _ = sender.send(Input::Closed);
    });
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
    fn alt_gr_types_its_character() {
        let event = KeyEvent::new(KeyCode::Char('['), KeyModifiers::CONTROL | KeyModifiers::ALT);
        assert_eq!(keys(event), [Key::Char('[')]);
    }
}

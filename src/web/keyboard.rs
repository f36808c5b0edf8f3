//! Decides which key presses belong to the app, and which to the browser.

use crate::app::keys::Key;
use crate::app::{Action, App};

/// Converts the browser's name for a key. F5 is left to the browser, so a presenter's remote cannot
/// start playback.
pub fn parse_key(name: &str) -> Option<Key> {
    Some(match name {
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Home" => Key::Home,
        "End" => Key::End,
        "Tab" => Key::Tab,
        "BackTab" => Key::BackTab,
        "Enter" => Key::Enter,
        "Backspace" => Key::Backspace,
        "Escape" => Key::Esc,
        other => Key::Char(other.parse().ok()?),
    })
}

/// Returns true if the browser should move the keyboard focus instead of the app handling the
/// action. Tab steps through the views, and then moves on to the buttons.
pub fn should_release_focus(app: &App, action: Action) -> bool {
    let Some(screen) = app.screen() else { return false };
    let views = screen.views();
    let view = screen.panes().map(|panes| panes.view);
    match action {
        Action::NextView => view.as_ref() == views.last(),
        Action::PreviousView => view.as_ref() == views.first(),
        _ => false,
    }
}

//! A key, the situations that have keys of their own, and one row of the key table.

use strum::IntoStaticStr;

use crate::app::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    /// Stands for all ten, in the table only.
    Digits,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    Home,
    End,
    Tab,
    BackTab,
    Enter,
    Backspace,
    Esc,
    F5,
}

impl Key {
    pub fn label(self) -> String {
        match self {
            Key::Char(' ') => "Space".into(),
            Key::Char(c) => c.into(),
            Key::Ctrl(c) => format!("Ctrl-{}", c.to_ascii_uppercase()),
            Key::Digits => "0-9".into(),
            Key::Left => "←".into(),
            Key::Right => "→".into(),
            Key::Up => "↑".into(),
            Key::Down => "↓".into(),
            Key::BackTab => "Shift-Tab".into(),
            Key::PageUp => "PgUp".into(),
            Key::PageDown => "PgDn".into(),
            named => format!("{named:?}"),
        }
    }
}

/// A situation with keys of its own. Several are live at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Scope {
    /// Something that plays and steps.
    Run,
    /// One search, on the whole screen.
    Watch,
    /// The program on screen is wrong.
    Bug,
    /// Some of its lines are left out.
    Without,
    /// The pointer is on a line that can be left out.
    Switching,
    /// A student's own program, traced or replayed.
    Program,
    /// Its source is at hand.
    Traced,
    Goto,
    Until,
    /// The arrows move a pointer, which may be asking why.
    Pointer,
    Why,
    /// Something has just been clicked.
    Clicked,
    /// Queens are placed by hand, and a search waits.
    WhatIf,
    Menu,
    Help,
    Gallery,
    Manual,
    /// A question is waiting for its answer.
    Question,
    /// The search is on its way to a question, or is playing out the answer.
    Playout,
    Quiz,
    /// The quiz is over.
    Score,
    Lesson,
    /// The page's own question is waiting for its answer.
    Choosing,
    /// A lesson waits while something else is looked at.
    Away,
    Views,
    /// Its lines are known.
    Lines,
    /// The search is one of ours.
    Ours,
    /// Something else may be started.
    Setup,
    /// No dialog is open.
    Screen,
    Always,
    Terminal,
}

impl Scope {
    /// A dialog takes every key but those that always work.
    pub fn is_dialog(self) -> bool {
        matches!(self, Scope::Goto | Scope::Until | Scope::Menu | Scope::Gallery)
    }
}

pub struct Binding {
    pub scope: Scope,
    pub keys: &'static [Key],
    pub action: Action,
    /// Its line in the help is `key.<name>` in the catalogs.
    pub name: &'static str,
    /// If it is in the footer, that is `hint.<hint>`. Neighbours with one hint share an entry.
    pub hint: Option<&'static str>,
}

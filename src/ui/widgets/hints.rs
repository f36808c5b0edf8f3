//! The bottom line: the most useful of the live keys, or else a notice.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::app::{App, keys};
use crate::text::width;
use crate::ui::context::Context;

/// These lead to all the rest, so they are the last to go.
const KEPT: [&str; 6] = ["by-lines", "by-steps", "views", "menu", "help", "quit"];
/// A mode's first few hints matter more than the menu's.
const FIRST_FEW: usize = 3;

pub struct Hints<'a> {
    pub ui: Context,
    pub app: &'a App,
}

struct Hint {
    name: &'static str,
    keys: String,
    label: &'static str,
}

impl Hints<'_> {
    fn all(&self) -> Vec<Hint> {
        let is_playing =
            self.app.screen().running().playback().is_some_and(|playback| playback.is_playing());
        let (is_by_lines, mut hints) = (self.app.screen().is_by_lines(), Vec::new());
        for group in keys::live(&self.app.scopes()).chunk_by(|a, b| a.0.hint == b.0.hint) {
            let Some(name) = group[0].0.hint else { continue };
            let name = match name {
                "play" if is_playing => "pause",
                "step" if is_by_lines => "line",
                "by-lines" if is_by_lines => "by-steps",
                name => name,
            };
            let keys: Vec<_> = group.iter().map(|(_, keys)| keys[0].label()).collect();
            let glue = if keys.iter().all(|key| width(key) == 1) { "" } else { "/" };
            hints.push(Hint {
                name,
                keys: keys.join(glue),
                label: self.ui.word(&format!("hint.{name}")),
            });
        }
        hints
    }
}

impl Widget for Hints<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let theme = self.ui.theme;
        if let Some(notice) = &self.app.notice {
            return Text::from(self.ui.wrapped(notice, theme.warning, u16::MAX))
                .render(area, buffer);
        }
        let mut hints = self.all();
        while hints.iter().map(|hint| width(&hint.keys) + width(hint.label) + 3).sum::<usize>()
            > usize::from(area.width) + 2
        {
            let spare = hints
                .iter()
                .rposition(|hint| !KEPT.contains(&hint.name))
                .filter(|&index| index >= FIRST_FEW);
            let Some(index) = spare.or(hints.len().checked_sub(3)) else { break };
            hints.remove(index);
        }
        let spans = |hint: Hint| {
            [
                Span::styled(hint.keys, theme.accent),
                Span::styled(format!(" {}  ", hint.label), theme.dim),
            ]
        };
        Line::from_iter(hints.into_iter().flat_map(spans)).render(area, buffer);
    }
}

//! The bottom line: the most useful of the live keys, or else a notice.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::app::App;
use crate::app::keys::{self, Scope};
use crate::ui::context::Context;
use nqueens_text::display_width;

/// More would be a wall of keys. The rest are in the help.
const MOST: usize = 7;
/// These lead to all the rest, so they are the last to go.
const KEPT: [&str; 4] = ["views", "menu", "help", "quit"];
/// A mode's first few hints matter more than those of the views and the menu.
const FIRST_FEW: usize = 3;

pub struct KeyHints<'a> {
    pub ui: Context,
    pub app: &'a App,
}

/// The names of the hints that some scopes have room for, in their order.
pub fn chosen(scopes: &[Scope]) -> Vec<&'static str> {
    let mut names: Vec<_> = keys::live(scopes).iter().filter_map(|(row, _)| row.hint).collect();
    names.dedup();
    while names.len() > MOST {
        names.remove(least_needed(&names));
    }
    names
}

fn least_needed(names: &[&str]) -> usize {
    let spare = names.iter().rposition(|name| !KEPT.contains(name));
    spare.filter(|&index| index >= FIRST_FEW).unwrap_or(names.len().saturating_sub(3))
}

impl KeyHints<'_> {
    fn line(&self, names: &[&'static str], gap: &'static str) -> Line<'static> {
        let ui = self.ui;
        let live = keys::live(&self.app.scopes());
        let is_playing = self.app.is_playing();
        let is_by_lines = self.app.watched().is_some_and(|watch| watch.is_by_lines());
        let mut line = Line::default();
        for &name in names {
            let mut groups = live.chunk_by(|a, b| a.0.hint == b.0.hint);
            let group = groups.find(|group| group[0].0.hint == Some(name)).unwrap_or_default();
            let keys: Vec<_> = group.iter().map(|(_, keys)| keys[0].label()).collect();
            let glue = if keys.iter().all(|key| display_width(key) == 1) { "" } else { "/" };
            let word = match name {
                "play" if is_playing => "pause",
                "step" if is_by_lines => "line",
                "by-lines" if is_by_lines => "by-steps",
                name => name,
            };
            if !line.spans.is_empty() {
                line.push_span(gap);
            }
            line.push_span(Span::styled(keys.join(glue), ui.theme.accent));
            line.push_span(Span::styled(
                format!(" {}", ui.word(&format!("hint.{word}"))),
                ui.theme.dim,
            ));
        }
        line
    }
}

impl Widget for KeyHints<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if let Some(notice) = &self.app.notice {
            return Text::from(self.ui.wrapped(notice, self.ui.theme.warning, u16::MAX))
                .render(area, buffer);
        }
        let mut names = chosen(&self.app.scopes());
        let mut line = self.line(&names, "   ");
        while line.width() > area.width.into() && !names.is_empty() {
            line = self.line(&names, "  ");
            names.remove(least_needed(&names));
        }
        line.render(area, buffer);
    }
}

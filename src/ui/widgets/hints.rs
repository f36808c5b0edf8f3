//! The hint bar on the bottom line, which shows the most useful active keys or a notice.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::app::App;
use crate::app::keys::{self, KeyScope};
use crate::ui::context::UiContext;
use nqueens_text::display_width;

/// More hints than this would be hard to scan. The remaining keys are listed in the help.
const MAX_HINTS: usize = 7;
/// The user can reach every other feature through these keys, so their hints are the last to be
/// dropped when the bar is full.
const ESSENTIAL_HINTS: [&str; 4] = ["views", "menu", "help", "quit"];
/// This many of a mode's first hints take priority over the hints for the views and the menu.
const PRIORITY_HINT_COUNT: usize = 3;

pub struct KeyHints<'a> {
    pub ui: UiContext,
    pub app: &'a App,
}

/// Returns the names of the hints to show for the given key scopes, in display order.
pub fn select_hints(scopes: &[KeyScope]) -> Vec<&'static str> {
    let mut names: Vec<_> =
        keys::active_bindings(scopes).iter().filter_map(|(row, _)| row.hint).collect();
    names.dedup();
    while names.len() > MAX_HINTS {
        names.remove(least_important_index(&names));
    }
    names
}

/// Returns the index of the hint to drop first when there are too many hints.
fn least_important_index(names: &[&str]) -> usize {
    let last_optional = names.iter().rposition(|name| !ESSENTIAL_HINTS.contains(name));
    match last_optional {
        Some(index) if index >= PRIORITY_HINT_COUNT => index,
        // The last two hints, which are normally for help and quitting, are kept the longest.
        _ => names.len().saturating_sub(3),
    }
}

impl KeyHints<'_> {
    fn line(&self, names: &[&'static str], gap: &'static str) -> Line<'static> {
        let ui = self.ui;
        let live = keys::active_bindings(&self.app.key_scopes());
        let is_playing = self.app.is_playing();
        let is_stepping_by_lines =
            self.app.watch_screen().is_some_and(|watch| watch.is_stepping_by_lines());
        let mut line = Line::default();
        for &name in names {
            let mut groups = live.chunk_by(|a, b| a.0.hint == b.0.hint);
            let group = groups.find(|group| group[0].0.hint == Some(name)).unwrap_or_default();
            let keys: Vec<_> = group.iter().map(|(_, keys)| keys[0].label()).collect();
            let separator = if keys.iter().all(|key| display_width(key) == 1) { "" } else { "/" };
            let word = match name {
                "play" if is_playing => "pause",
                "step" if is_stepping_by_lines => "line",
                "by-lines" if is_stepping_by_lines => "by-steps",
                name => name,
            };
            if !line.spans.is_empty() {
                line.push_span(gap);
            }
            line.push_span(Span::styled(keys.join(separator), ui.theme.accent));
            line.push_span(Span::styled(
                format!(" {}", ui.translate(&format!("hint.{word}"))),
                ui.theme.dim,
            ));
        }
        line
    }
}

impl Widget for KeyHints<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut names = select_hints(&self.app.key_scopes());
        let mut line = self.line(&names, "   ");
        while line.width() > area.width.into() && !names.is_empty() {
            line = self.line(&names, "  ");
            names.remove(least_important_index(&names));
        }
        line.render(area, buffer);
    }
}

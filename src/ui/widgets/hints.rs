//! The hint bar on the bottom line, which shows the most useful active keys or a notice.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::app::keys::{self, KeyScope};
use crate::app::{Action, App};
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
    /// Returns the names of the hints that fit in `width` columns, and the gap between them.
    fn fitting_hints(&self, width: u16) -> (Vec<&'static str>, &'static str) {
        let mut names = select_hints(&self.app.key_scopes());
        let fits = |names: &[&'static str], gap| self.line(names, gap).width() <= width.into();
        if fits(&names, "   ") {
            return (names, "   ");
        }
        while !fits(&names, "  ") {
            names.remove(least_important_index(&names));
        }
        (names, "  ")
    }

    /// Returns the action of the hint at column `x` of a bar that is `width` columns wide. A hint
    /// for several keys stands for the key that is clicked, or else for its last key.
    pub fn action_at(&self, x: u16, width: u16) -> Option<Action> {
        let (names, gap) = self.fitting_hints(width);
        let x = usize::from(x);
        let index = (0..names.len()).find(|&end| x < self.line(&names[..=end], gap).width())?;
        let start = self.line(&names[..=index], gap).width()
            - self.line(&names[index..=index], gap).width();
        let mut live = keys::active_bindings(&self.app.key_scopes());
        live.retain(|(binding, _)| binding.hint == Some(names[index]));
        let (binding, _) = live.get(x.checked_sub(start)?).or(live.last())?;
        // A digit needs its key, and a stray click must not end the program.
        if matches!(binding.action, Action::Digit(_) | Action::Quit) {
            return None;
        }
        Some(binding.action)
    }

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
        let (names, gap) = self.fitting_hints(area.width);
        self.line(&names, gap).render(area, buffer);
    }
}

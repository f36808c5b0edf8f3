//! The explicit stack: a line for each call, with how far its loop has come.

use crate::engine::{Event, Run};
use crate::ui::board::piece;
use crate::ui::canvas::{Canvas, window};

pub fn draw(pane: &mut Canvas, run: &Run) {
    let (theme, n, order) = (pane.theme, run.search().n, run.search().order);
    let mut inner = pane.frame(pane.word("pane.stack"));
    let top = run.focus().map_or(0, |square| order.locate(square).0);
    let digits = (n - 1).to_string().len();
    for (y, level) in window(top + 1, inner.height(), top).enumerate() {
        let square = if level == top { run.focus() } else { run.queens().get(level).copied() };
        let style = if level == top { theme.strong } else { theme.page };
        inner.put(0, y, if level == top { "▸" } else { " " }, theme.accent);
        inner.put(1, y, &format!("set({level})"), style);
        let Some((_, choice)) = square.map(|square| order.locate(square)) else { continue };
        let left = inner.put(7 + digits, y, &format!("i={choice:<digits$}"), style) + 2;
        let pitch = (inner.width().saturating_sub(left) / n).min(3);
        for i in (0..n).filter(|_| pitch > 0) {
            let (symbol, style) = match run.last().filter(|_| level == top) {
                _ if i < choice => ("×", theme.dim),
                _ if i > choice => ("·", theme.dim),
                Some(Event::Reject(..)) => ("✗", theme.bad),
                Some(Event::Unplace(_)) => ("♕", theme.warning),
                _ => (piece(run.search()), theme.good),
            };
            inner.put(left + i * pitch, y, symbol, style);
        }
    }
}

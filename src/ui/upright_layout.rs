//! Where the panes go in a window that is too narrow for any to stand beside another.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::pane::Pane;
use super::shown::Shown;
use super::widgets::board::Scale;
use crate::app::App;

/// What a pane that scrolls or scales asks for, before the board has had its share.
const LEAST_ROWS: u16 = 11;

/// The board, and under it the `text` of a question, and one `other` pane.
pub fn panes(
    app: &App,
    shown: &Shown,
    text: Option<Pane>,
    other: Option<Pane>,
    body: Rect,
) -> Vec<(Pane, Rect)> {
    let (n, width) = (shown.search.n, body.width.saturating_sub(2));
    let text_rows = text.map_or(0, |pane| pane.height(app, shown, width));
    let other_rows = other.map_or(0, |pane| pane.height(app, shown, width).min(LEAST_ROWS));
    let room = Size::new(body.width, body.height.saturating_sub(text_rows + other_rows));
    let board_rows = Scale::fit(shown.ui, n, room).size(n).height;
    let heights =
        [Length(board_rows.min(body.height.saturating_sub(text_rows))), Length(text_rows), Fill(1)];
    let [board, middle, rest] = Layout::vertical(heights).areas(body);
    let indented = |area: Rect| Rect { x: area.x + 1, width, ..area };
    let below =
        [text.map(|pane| (pane, indented(middle))), other.map(|pane| (pane, indented(rest)))];
    [(Pane::Board, board)].into_iter().chain(below.into_iter().flatten()).collect()
}
